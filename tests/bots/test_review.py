import asyncio
import random
from dataclasses import replace
from pathlib import Path

import pytest

from piramides import Player, Record, Rules, load_record, possible_game, save_record
from piramides.app import replays
from piramides.bots import review
from tests.positions import after, dealt, played_out

OPEN_HANDS = Path(__file__).parents[1] / "data" / "record-v1-open-hands.json"
"""On its third turn Ana fails to block Luis's Taxi, which none of his moves has given away."""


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
    record = Record([Player(level="easy"), Player("Ana")], played_out(seed=7))
    turns = [review.judge(*step) for step in review.turns_to_judge(record)]
    highlights = review.highlights(turns)
    assert [(one.seat, one.is_mistake) for one in highlights] == [(1, True)] * 3 + [(1, False)]
    for one in highlights:
        before, after = (turn.win_probabilities[1] for turn in turns[one.turn : one.turn + 2])
        assert (one.before, one.after, one.is_mistake) == (before, after, after < before)


def test_a_threat_that_only_open_hands_show_costs_much_only_with_open_hands():
    game = load_record(OPEN_HANDS).game
    before, played = game.rewound(2), game.moves[2]
    # Unseen, it is one card in nine, and ignoring it risks half of that.
    assert review.judge(before, played).loss < 1 / 9 / 2
    turn = review.judge(before, played, open_hands=True)
    assert (turn.advice.why, str(turn.advice.card), turn.advice.is_certain) == (
        "blocks",
        "taxi",
        True,
    )
    assert turn.loss > 0.3


def test_with_open_hands_the_graph_gives_no_credit_for_a_hidden_plan():
    start = load_record(OPEN_HANDS).game.rewound(2)  # Luis's Taxi is one move away.
    hidden, seen = (review.judge(start, None, is_open) for is_open in (False, True))
    assert seen.win_probabilities[1] < hidden.win_probabilities[1] - 0.03


class JobsInThisProcess:
    async def run(self, job):
        return job()


@pytest.mark.parametrize("is_open", [False, True])
def test_the_page_and_the_terminal_review_a_record_as_it_was_played(is_open, run):
    record = replace(load_record(OPEN_HANDS), open_hands=is_open)

    async def turning_points():
        lines = [line async for line in replays.review_stream(record, JobsInThisProcess())]
        return lines[-1].turning_points

    assert any(one.why == "blocks" for one in asyncio.run(turning_points())) == is_open
    save_record(record, "g.json")
    prose = run("replay", "g.json", "--review").prose
    assert ("blocks the Taxi, which Luis could score" in prose) == is_open
    assert ("Ana missed it." in prose, "Ana could not have known" in prose) == (
        is_open,
        not is_open,
    )
    assert "Turn 3 decided the game: it let Luis score the Taxi." in prose
