import random

import pytest

from piramides import Player, Record, Rules, possible_game
from piramides.bots import review
from tests.positions import after, dealt, played_out


def test_a_missed_win_is_found_and_judged_on_what_the_seat_knew():
    game = after(dealt("taxi", rules=Rules(goals=1)), "y3-k3 r3-t")
    missed = game.view(0).check("r2-g3")
    turn = review.judge(game, missed)
    assert (str(turn.advice.move), turn.advice.why, turn.loss > 0) == ("g3-y3:taxi", "wins", True)
    assert sum(turn.win_probabilities) == pytest.approx(1)
    elsewhere = review.judge(possible_game(game.view(0), random.Random(1)), missed)
    assert (elsewhere.advice, elsewhere.loss) == (turn.advice, turn.loss)
    assert review.judge(game, turn.advice.move).loss == 0


def test_a_finished_games_chances_are_certain():
    game = played_out()
    assert review.judge(game, None).win_probabilities[game.outcome.winner] == 1


def test_a_review_is_about_the_person_mistakes_first_and_agrees_with_its_graph():
    record = Record([Player(level="easy"), Player("Ana")], played_out())
    turns = [review.judge(*step) for step in review.turns_to_judge(record)]
    highlights = review.highlights(turns)
    assert [(one.seat, one.is_mistake) for one in highlights] == [(1, True)] * 3 + [(1, False)]
    for one in highlights:
        before, after = (turn.win_probabilities[1] for turn in turns[one.turn : one.turn + 2])
        assert (one.before, one.after, one.is_mistake) == (before, after, after < before)
