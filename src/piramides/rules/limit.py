"""The limit of rounds: who leads, and how much of the game is left."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from piramides.rules.history import Turn


def leader(history: Iterable[Turn]) -> int | None:
    """Return the seat with the most shown cards or, of several, the first to have that many.

    Nobody leads until a card is shown.
    """
    shown, ahead, most = Counter[int](), None, 0
    for seat in (turn.seat for turn in history if turn.goal):
        shown[seat] += 1
        if shown[seat] > most:
            ahead, most = seat, shown[seat]
    return ahead


@dataclass(frozen=True, slots=True)
class Limit:
    """Where a game stands against its limit of rounds."""

    rounds_left: int
    """Counting the one under way."""

    turns_left: tuple[int, ...]
    """By seat, counting the one under way."""

    leader: int | None
    """Who would win if the rounds ran out now."""

    is_tied: bool
    """Whether another seat has as many cards as the leader, who had them first."""

    is_overtime: bool
    """Whether the rounds ran out with no card shown, so that the first one wins."""

    @classmethod
    def of(cls, rounds: int, history: Sequence[Turn], first: int, players: int) -> "Limit":
        done, begun = divmod(len(history), players)
        turns_left = tuple(
            max(0, rounds - done - ((seat - first) % players < begun)) for seat in range(players)
        )
        shown = Counter(turn.seat for turn in history if turn.goal)
        ahead = leader(history)
        return cls(
            rounds_left=max(turns_left),
            turns_left=turns_left,
            leader=ahead,
            is_tied=ahead is not None and list(shown.values()).count(shown[ahead]) > 1,
            is_overtime=len(history) >= rounds * players + (ahead is not None),
        )
