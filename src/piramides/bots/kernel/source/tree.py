"""Information-set Monte Carlo tree search: one tree of moves, walked in a new world each time.

Below the root, the tree holds no goals. So a node has the same table, and the same legal moves, in
every world. A playout leaves the tree when a seat scores.
"""

import math

import numpy as np

from piramides.bots.kernel.layout import MAX_MOVES, MAX_NODES, NO_MOVE, NOBODY, NONE, Node, Tree
from piramides.bots.kernel.source.compiler import bit_length, compiled, inlined
from piramides.bots.kernel.source.game import legal_moves
from piramides.bots.kernel.source.playouts import (
    playout_turns,
    policy_move,
    with_its_goal,
)
from piramides.bots.kernel.source.search import (
    add_win_probabilities,
    new_world,
    return_to_the_world,
)
from piramides.bots.kernel.source.threats import play_in_sight

_ROOT = 0


@compiled
def grow_tree(tree: Tree) -> int:
    """Add a playout to the tree for each of the search's `worlds`."""
    job = tree.search
    if tree.node_count == 0:
        tree.node_count = 1
        _add_children(tree, tree.nodes[_ROOT], job.move_count)
    for _ in range(job.worlds):
        job.playout_rng.state = np.uint64(new_world(job))
        return_to_the_world(job)
        _back_up(tree, _play_out(tree))
    return 0


@inlined
def _play_out(tree: Tree) -> int:
    """Play down the tree and then by the policy. Return how many nodes that put in `path`."""
    job, game, path = tree.search, tree.search.game, tree.path
    path[0] = _select(tree, tree.nodes[_ROOT], NO_MOVE)
    play_in_sight(job, tree.nodes[path[0]].move)
    depth, is_in_the_tree = 1, True
    for _ in range(1, playout_turns(job)):
        if game.winner != NOBODY:
            break
        move, parent = policy_move(job), tree.nodes[path[depth - 1]]
        is_in_the_tree = is_in_the_tree and not _is_a_goal(move) and _expand(tree, parent)
        if is_in_the_tree:
            path[depth] = _select(tree, parent, move)
            move = with_its_goal(game, tree.nodes[path[depth]].move)
            depth, is_in_the_tree = depth + 1, not _is_a_goal(move)
        play_in_sight(job, move)
    return depth


@inlined
def _is_a_goal(move: int) -> bool:
    return move & 15 != NONE and move >> 8 != 0


@inlined
def _expand(tree: Tree, node: Node) -> bool:
    """Give children to a node that is due them, if there is room. Return whether it has any."""
    has_room = tree.node_count + MAX_MOVES <= MAX_NODES
    if node.child_count == 0 and node.visits >= tree.policy.visits_to_expand and has_room:
        moves = tree.search.moves
        count = legal_moves(tree.search.game, moves)
        for n in range(count):
            if _is_a_goal(moves[n]):
                moves[n] &= 255  # In other worlds, the same move scores nothing.
        _add_children(tree, node, count)
    return bool(node.child_count > 0)


@inlined
def _add_children(tree: Tree, node: Node, count: int) -> None:
    """Add a child for each of the search's first `count` moves."""
    node.first_child, node.child_count = tree.node_count, count
    for n in range(count):
        tree.nodes[tree.node_count + n].move = tree.search.moves[n]
    tree.node_count += count


@compiled
def _select(tree: Tree, parent: Node, policys_move: int) -> int:
    """Pick the child with the highest upper confidence bound, with a bias to the policy's move."""
    policy, seat = tree.policy, tree.search.game.turn
    is_ours = seat == tree.search.world.turn
    # Each child starts as if it had one visit, with the seat's average result.
    prior = tree.win_totals[seat] / (tree.nodes[_ROOT].visits + 1)
    # The bit length stands in for a logarithm, which WebAssembly lacks.
    exploration = policy.exploration * math.sqrt(bit_length(parent.visits))
    bias = (policy.own_bias if is_ours else policy.rival_bias) / math.sqrt(parent.visits + 1)
    best, best_bound = parent.first_child, -1.0
    for index in range(parent.first_child, parent.first_child + parent.child_count):
        child = tree.nodes[index]
        share = 1 / (child.visits + 1)
        bound = (child.win_total + prior) * share + exploration * math.sqrt(share)
        if child.visits == 0 and policys_move == NO_MOVE:
            return index
        if child.move == policys_move:
            bound += bias
        if bound > best_bound:
            best, best_bound = index, bound
    return int(best)


@inlined
def _back_up(tree: Tree, depth: int) -> None:
    """Credit each node on the path with the playout's result for the seat that made its move."""
    world = tree.search.world
    for seat in range(world.players):
        tree.results[seat] = 0.0
    add_win_probabilities(tree.search, tree.results)
    tree.nodes[_ROOT].visits += 1
    for seat in range(world.players):
        # Haste spreads the results, and the bounds are meant for those of a probability.
        tree.results[seat] /= 1 + tree.search.policy.haste / 2
        tree.win_totals[seat] += tree.results[seat]
    for turn in range(depth):
        node = tree.nodes[tree.path[turn]]
        node.visits += 1
        node.win_total += tree.results[(world.turn + turn) % world.players]
