"""How a call is carried. Its route, its limits and the page's retries all follow from this."""

from dataclasses import dataclass
from typing import Literal

Access = Literal["public", "room", "watcher", "member"]
"""A `public` call is about no room. A `room` call checks any token itself. A `watcher` of a room
may have a token, and a `member` must."""

Cost = Literal["rooms", "joins", "codes", "jobs", "long_jobs"]
"""The rate limit that a call counts against."""


@dataclass(frozen=True, slots=True)
class Policy:
    access: Access = "public"
    cost: Cost | None = None
    api: str | None = None
    """The method and the path that are promised to programs. Any other call is at `/ui/NAME`."""
    constant: str | None = None
    """If the result depends only on the language, the file in which the static site has it."""
    is_job: bool = False
    """Whether it is slow and safe to drop. It stops when its caller leaves, who shows that it
    is working, and does not blame the connection."""
    seconds: int | None = None
    """How long the page waits for each try, if that is longer than usual."""
    megabytes: int | None = None
    """The limit on its body, if that is a file."""
    refusal_if_repeated: str | None = None
    """The code that a retry gets when an earlier try did arrive. The page does not show it."""


JOB = Policy(cost="jobs", is_job=True, seconds=60)
