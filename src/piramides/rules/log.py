"""An immutable sequence that grows in constant time."""

from typing import Generic, TypeVar

T = TypeVar("T")


class Log(Generic[T]):
    """What has happened so far, in order. `plus` returns a longer log and leaves this one as it is.

    Adding to a tuple copies it, which would make replaying a game quadratic in its length. A log
    only links to the one before it, and is copied when its items are asked for.

    >>> short = Log().plus("a")
    >>> short.plus("b").items(), short.items()
    (('a', 'b'), ('a',))
    """

    __slots__ = ("_length", "_parts")

    def __init__(self, items: tuple[T, ...] = (), earlier: "Log[T] | None" = None) -> None:
        self._parts = (earlier, items)
        self._length: int = len(items) + (len(earlier) if earlier else 0)

    def plus(self, item: T) -> "Log[T]":
        return Log((item,), self)

    def items(self) -> tuple[T, ...]:
        earlier, oldest = self._parts
        newest_first: list[T] = []
        while earlier is not None:
            newest_first += reversed(oldest)
            earlier, oldest = earlier._parts
        items = oldest + tuple(reversed(newest_first))
        self._parts = (None, items)  # Frees the earlier logs, and saves walking them again.
        return items

    def __len__(self) -> int:
        return self._length

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Log) and self.items() == other.items()

    def __hash__(self) -> int:
        return hash(self.items())

    def __reduce__(self) -> tuple[object, ...]:
        """Pickle and copy the items, since a long chain of links would overflow the stack."""
        return Log, (self.items(),)
