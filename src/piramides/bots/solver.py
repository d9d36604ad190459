"""The exact fewest moves that form cards, for someone who plays alone."""

from collections.abc import Sequence

from piramides.bots.kernel import encoding, layout, module
from piramides.rules import Card, Move, Rules, Table


def solve(
    table: Table,
    cards: Sequence[Card],
    rules: Rules,
    *,
    locks: bool = False,
    limit: int = layout.MAX_SOLUTION,
) -> list[Move] | None:
    """Return a shortest list of moves that shows up to three cards, or None if over `limit`.

    The table's lock holds for the first move. With `locks`, as in a puzzle, each move also locks
    what it moved. Without, it is as if the others passed.

    >>> from piramides.rules import STANDARD_DECK
    >>> from piramides.rules.table import LOOSE
    >>> solve(LOOSE, [STANDARD_DECK.card("bee")], Rules())
    [<Move k3-y3>, <Move y2-k3:bee>]
    """
    job = layout.Solving(
        game=encoding.empty_game(table, rules, players=1),
        locks=locks,
        limit=min(limit, layout.MAX_SOLUTION),
    )
    job.game.hands[0][: len(cards)] = [*map(encoding.pack_card, cards)]
    length = module.run("solve", job)
    return None if length < 0 else [encoding.unpack_move(m, cards) for m in job.solution[:length]]
