"""What the coach says of a game in which the first seat followed every hint against the master."""

from dataclasses import replace
from pathlib import Path

import pytest

from benchmarks.hint_check import is_true
from piramides import load_record
from piramides.bots import coach, review, story
from piramides.puzzles import own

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


def test_a_goal_that_would_lose_the_game_is_not_taken_for_granted_or_called_missed():
    before, after = (review.win_probabilities(GAME.rewound(turn))[0] for turn in (181, 182))
    assert before == pytest.approx(after, abs=0.1)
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
