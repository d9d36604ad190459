import pytest
from hypothesis import assume, given

from piramides import Game, Place, bots
from piramides.bots import master
from piramides.bots.kernel import encoding, layout, module
from piramides.bots.kernel.knowledge import infer
from piramides.bots.tuning import OPPONENT_MODEL, TREE_POLICY, changed
from tests.positions import games, position

EAGER = changed(TREE_POLICY, visits_to_expand=2)


def position_of(game):
    view = game.view(game.turn)
    return master.position(view, infer(view, OPPONENT_MODEL), seed=1)


def grown(game, *batches):
    tree = position_of(game).tree(game.legal_moves(), EAGER)
    for tree.search.worlds in batches:
        module.run("grow_tree", tree)
    return tree


def children(tree, node):
    return tree.nodes[node.first_child : node.first_child + node.child_count]


def places(moves):
    return {encoding.pack_move(move) for move in moves if isinstance(move, Place)}


@given(games())
def test_the_replies_in_the_tree_are_the_legal_ones(game):
    assume(not game.outcome)
    tree = grown(game, 1000)
    for move, node in zip(game.legal_moves(), children(tree, tree.nodes[0]), strict=True):
        replies = {reply.move for reply in children(tree, node) if reply.move & 15 != layout.NONE}
        assert replies in (set(), places(game.play(move).legal_moves()))


def test_every_playout_is_counted_once_and_batches_change_nothing():
    tree = grown(position(), 500, 1500)
    moves = children(tree, tree.nodes[0])
    assert sum(node.visits for node in moves) == 2000
    assert sum(node.win_total for node in moves) == pytest.approx(tree.win_totals[0])
    assert any(reply.visits for node in moves for reply in children(tree, node))
    assert bytes(tree.nodes) == bytes(grown(position(), 2000).nodes)


def test_a_full_tree_stops_growing_and_the_search_goes_on():
    tree = grown(position(), 20_000)
    assert layout.MAX_NODES - layout.MAX_MOVES < tree.node_count <= layout.MAX_NODES
    assert tree.nodes[0].visits == 20_000


@pytest.mark.parametrize("playouts", [1, 100, 3000])
def test_the_master_takes_a_win_on_any_budget(playouts):
    game = position("y3 k3, b3 g3", won="lighthouse fish")
    move = bots.create("master", 1, playouts=playouts).choose(game.view(0))
    assert str(move) == "g2-g3:frog"


@pytest.mark.parametrize("players", [2, 3, 5])
def test_the_master_grows_a_tree_only_against_one_rival(players, monkeypatch):
    calls, run = [], module.run
    monkeypatch.setattr(module, "run", lambda name, block: calls.append(name) or run(name, block))
    bots.create("master", 1, playouts=100).choose(Game.new(players, seed=1).view(0))
    assert ("grow_tree" in calls) == (players == 2)
