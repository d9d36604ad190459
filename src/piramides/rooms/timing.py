"""How long things take in a room."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Timing:
    """Durations, in seconds."""

    bot_turn: float = 1.1
    """The least that a bot's turn takes while a page is watching."""

    goal: float = 2.6
    """How much longer a bot waits after a goal, while pages celebrate it."""

    thinking: float = 0.5
    """The most that the expert and the coach think about one move."""

    presence: float = 60
    """How long a device counts as present after a request."""

    page_presence: float = 10
    """How long a page counts as present after its socket closes, or after it polls."""

    stand_in: float = 120
    """How long a player must be away before a stand-in, or a new host, may take their place."""

    transfer: float = 600
    """How long a link that moves a seat works."""

    idle_room: float = 600
    """How long an unused room stays in memory."""

    alarm: float = 1
    """How often turns that have run out, and pushes that are due, are looked for."""

    pulse: float = 10
    """How often a backend notes that it is running, while any clock is."""

    push: float = 10
    """How long a push waits, in case the player sees the change on the page."""

    sweep: float = 2
    """How often absences and idle rooms are looked for."""
