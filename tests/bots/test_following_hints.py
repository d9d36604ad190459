"""What the coach says of a game in which the first seat followed every hint against the master."""

from dataclasses import replace
from pathlib import Path

import pytest

from benchmarks.hint_check import is_true
from piramides import Game, load_record
from piramides.bots import coach, review, story
from piramides.puzzles import own
from piramides.rules import Exchange
from tests.positions import after

GAME = load_record(Path(__file__).parents[1] / "data" / "game-by-hints.json").game


def reason(turn):
    return coach.explain(GAME.rewound(turn).view(0), GAME.moves[turn])


@pytest.mark.parametrize(
    ("turn", "card", "other"), [(57, "lighthouse", "traffic-light"), (181, "train", "island")]
)
def test_a_hint_says_why_it_passes_over_a_goal(turn, card, other):
    hint, then = reason(turn), GAME.rewound(turn)
    assert (hint.why, hint.card.id, hint.other.id) == ("puts_off", card, other)
    assert is_true(then, hint, is_open=False)
    assert not is_true(then, replace(hint, other=GAME.deck.card("rocket")), is_open=False)


def test_an_exchange_says_why_it_passes_over_a_goal():
    then = GAME.rewound(181)
    hint = coach.explain(then.view(0), Exchange("storm"))
    assert (hint.why, hint.card.id, hint.other.id) == ("puts_off", "train", "island")
    assert is_true(then, hint, is_open=False)


def test_a_hint_does_not_go_round_in_a_circle():
    game = after(
        Game.new(seed=3),
        "y1-r3 b3-k3 g3-b3 b2-g2 x:cherries b1-b2 k3-y3 b1-k2 k3-t y1-b2 r3-g3 r2-y3 r1-r2 r3-t "
        "x:submarine r1-r3 r2-g3 x:rooster b3-t x:pineapple b3-k3 k1-y3 b3-t k1-t",
    )
    assert game.towers == game.rewound(20).towers
    for seed in range(5):
        assert coach.hint(game.view(0), seed, 4000).move != game.moves[20]


def test_a_hint_repeats_a_block_that_is_still_needed():
    game = after(
        Game.new(seed=168),
        "r3-k3 y1-r2 k2-g3 k1-b3 y1-k1 k2-t x:flower y3-g3 k2-y3 y2-r2 y1-t b2-t y2-t r2-y2 b1-r1 "
        "k2-r2 y3-t b1-k1 y1-g3 r1-y1 b1-r1 k2-t r2-t b1-r2 k1-r3 g3-y3 k3-b3 g3-t k3-t g3-y3 "
        "k3-b3 g3-t k3-t g3-y3",
    )
    assert game.towers == game.rewound(30).towers
    hint = coach.hint(game.view(0), 1, 4000)
    assert (hint.move, hint.why) == (game.moves[30], "spoils")


def test_a_goal_that_would_lose_the_game_is_not_taken_for_granted_or_called_missed():
    before, then = (review.win_probabilities(GAME.rewound(turn))[0] for turn in (181, 182))
    assert before == pytest.approx(then, abs=0.1)
    tables = {own.read(one).game().towers for one in own.missed_goals(GAME.rewound(182), [0])}
    assert tables
    assert not tables & {GAME.rewound(turn).towers for turn in (57, 181)}


def test_joins_from_before_a_card_was_drawn_do_not_give_it_away():
    hint = reason(143)
    assert (hint.card.id, hint.detail) == ("rainbow", "")
    assert not is_true(GAME.rewound(143), replace(hint, detail="given_away"), is_open=False)


def test_a_move_that_the_coach_rates_as_highly_as_a_block_is_not_blamed():
    told = story.setback(GAME, scored=214, seat=0)
    assert (told.card.id, told.verdict) == ("sunflower", "as_good")
