"""Each thing that the tactics lesson says, checked against the rules."""

from piramides import STANDARD_DECK, Piece, Rules
from piramides.app.lessons import tactics
from piramides.bots.solver import solve
from tests.bots.exhaustive import can_score, fewest_moves

GAMES = {name: record.game for name, record in tactics().items()}


def could_score(name, turns, card, ignoring_the_lock=False):
    table = GAMES[name].rewound(turns).table
    table = table.unlocked() if ignoring_the_lock else table
    return can_score(table, STANDARD_DECK.card(card), Rules())


def test_each_table_has_every_pyramid_once():
    for game in GAMES.values():
        assert sorted(sum(game.rewound().towers, ())) == sorted(Piece)


def test_only_the_lighthouse_starts_with_that_join_and_covering_it_blocks():
    assert [card.id for card in STANDARD_DECK if ("b3", "r2") in card.joins] == ["lighthouse"]
    game = GAMES["block"]
    assert STANDARD_DECK.card("lighthouse") in game.hands[1]
    assert could_score("block", 1, "lighthouse", ignoring_the_lock=True)
    assert not could_score("block", 2, "lighthouse", ignoring_the_lock=True)
    for card in game.hands[0]:  # "That move did nothing for your own cards."
        before, after = (solve(game.rewound(n).table.unlocked(), [card], Rules()) for n in (1, 2))
        assert len(after) >= len(before)


def test_the_lock_alone_blocks_and_the_same_move_builds_the_island():
    assert not could_score("lock", 2, "lighthouse")
    assert could_score("lock", 2, "lighthouse", ignoring_the_lock=True)
    assert [could_score("lock", n, "island", ignoring_the_lock=True) for n in (1, 2)] == [0, 1]


def test_one_move_makes_two_threats_and_the_block_stops_only_one():
    threats = [
        [could_score("double", n, card, ignoring_the_lock=True) for card in ("lighthouse", "whale")]
        for n in range(3)
    ]
    assert threats == [[False, False], [True, True], [False, True]]
    assert GAMES["double"].history[-1].goal.id == "whale"


def test_a_pair_cannot_finish_but_the_hidden_trio_does():
    assert not could_score("trio", 0, "campfire")
    last = GAMES["trio"].history[-1]
    assert (last.goal.id, len(last.lifted)) == ("campfire", 3)


def test_the_exchanged_card_is_far_and_the_others_are_near():
    start = GAMES["exchange"].rewound()
    near, nearish, far = start.hands[0]
    assert [fewest_moves(start.table, card, Rules(), 3) for card in (near, nearish)] == [2, 3]
    assert (far.id, solve(start.table, [far], Rules(), limit=5)) == ("volcano", None)
