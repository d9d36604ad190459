"""Choosing a move by information-set Monte Carlo tree search."""

import time
from collections.abc import Sequence

from piramides.bots.budget import PLAYOUTS_PER_BATCH
from piramides.bots.kernel import module
from piramides.bots.kernel.layout import TreePolicy
from piramides.bots.kernel.position import Position
from piramides.bots.steps import Steps
from piramides.bots.tuning import TREE_POLICY
from piramides.rules import Move


def best_move(
    position: Position,
    moves: Sequence[Move],
    playouts: int | None,
    deadline: float = 0,
    policy: TreePolicy = TREE_POLICY,
) -> Steps[Move]:
    """Pick the most visited of these moves, within `playouts` or the deadline."""
    if len(moves) == 1:
        return moves[0]
    tree = position.tree(moves, policy)
    tree.search.worlds = max(playouts or PLAYOUTS_PER_BATCH, len(moves))
    module.run("grow_tree", tree)
    while not playouts and time.perf_counter() < deadline:
        yield
        module.run("grow_tree", tree)
    nodes = dict(zip(moves, tree.nodes[1 : 1 + len(moves)], strict=True))
    return max(moves, key=lambda move: (nodes[move].visits, nodes[move].win_total))
