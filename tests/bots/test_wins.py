"""Who takes a win in one move. The rules alone say which moves win."""

import random
import re
from functools import cache
from pathlib import Path

import pytest

from piramides import Game, Rules, bots
from piramides.bots import beginner, review
from piramides.bots.goals import winning_moves
from piramides.bots.levels import takes_a_budget
from piramides.rules.ending import Reason
from tests.positions import position

DOCS = Path(__file__).parents[2] / "docs" / "bots.md"
FORGETFUL_LEVELS = ["beginner", "novice"]
GAMES = 48
USUAL_ENDINGS = set(Reason) - {Reason.MOST_GOALS}


def goals(game):
    return [move for move in game.legal_moves() if getattr(move, "goal", None)]


def wins(game):
    return [move for move in goals(game) if game.play(move).outcome]


def wins_in_one_of(seed):
    """Yield the first few positions of a game that offer a win, by never taking it."""
    rng = random.Random(seed)
    rules = Rules(
        claim=rng.choice(["formed", "standing"]),
        lock=rng.choice(["pieces", "unit"]),
        four_colours=rng.random() < 0.7,
        goals=rng.choice([1, 2, 3, 4, 5, 5]),
        start=rng.choice(["nests", "loose"]),
    )
    game = Game.new(2 + seed % 4, seed=seed, rules=rules if seed % 3 else None)
    builder, found = bots.create("easy", seed), 0
    while found < 3:
        if winning := wins(game):
            yield game
            found += 1
            game = game.play(rng.choice([one for one in game.legal_moves() if one not in winning]))
        else:
            game = game.play(builder.choose(game.view(game.turn)))


def two_goals(hand="bee frog taxi"):
    """The Frog wins, and the Bee only scores."""
    return position("y3 k3, b3 g3", hand=hand, won="lighthouse fish")


@cache
def wins_in_one():
    played = [game for seed in range(GAMES) for game in wins_in_one_of(seed)]
    return [*played, *[two_goals(), two_goals("frog bee taxi")] * 4]


def share_passed_over(choose, tries=1):
    games = wins_in_one() * tries
    return sum(not game.play(choose(game)).outcome for game in games) / len(games)


def move_by(bot):
    return lambda game: bot.choose(game.view(game.turn))


def test_the_positions_cover_every_table_size_ending_and_house_rule():
    games = wins_in_one()
    endings = {(game.players, game.play(wins(game)[0]).outcome.reason) for game in games}
    assert endings == {(players, reason) for players in range(2, 6) for reason in USUAL_ENDINGS}
    for rule in ("claim", "lock", "four_colours", "goals", "start"):
        assert len({getattr(game.rules, rule) for game in games}) > 1
    assert any(wins(game) != goals(game) for game in games if game.history)
    assert any(game.view().turns_without_goal() > 12 for game in games)


def test_the_winning_moves_are_those_that_end_the_game():
    for game in wins_in_one():
        for now in (game, game.rewound(max(0, len(game.history) - 1))):
            assert winning_moves(now.view(now.turn)) == wins(now)


@pytest.mark.parametrize("level", [one for one in bots.LADDER if one not in FORGETFUL_LEVELS])
def test_a_level_takes_every_win(level):
    bot = bots.create(level, 1, playouts=100 if takes_a_budget(level) else None)
    assert share_passed_over(move_by(bot)) == 0


@pytest.mark.parametrize("level", [*FORGETFUL_LEVELS, "random"])
def test_a_level_overlooks_a_win_as_often_as_the_docs_say(level):
    [said] = re.findall(rf"^\| `{level}` \| about (\d+)% \|$", DOCS.read_text("utf-8"), re.M)
    share = share_passed_over(move_by(bots.create(level, 1)), tries=4)
    assert share == pytest.approx(int(said) / 100, abs=0.04)


def test_a_forgetful_level_takes_the_win_on_a_turn_when_it_forgets_nothing():
    rng = random.Random(1)
    assert share_passed_over(lambda game: beginner.choose(game.view(game.turn), rng, 0)) == 0


@pytest.mark.parametrize("is_open", [False, True])
def test_a_hint_is_the_win(is_open):
    for game in wins_in_one():
        hint = bots.hint(game.view(game.turn), 1, 100, open_hands=game.hands if is_open else None)
        assert (hint.why, hint.move in wins(game)) == ("wins", True)


def test_a_review_names_a_win_that_was_passed_over_and_counts_it_as_certain():
    for game in wins_in_one()[::3]:
        winning = wins(game)
        others = [move for move in (*goals(game), *game.legal_moves()) if move not in winning]
        turn = review.judge(game, others[0])
        assert (turn.advice.why, turn.advice.move in winning) == ("wins", True)
        assert turn.win_probabilities[game.turn] == 1
        taken = review.judge(game, winning[-1])
        assert (taken.advice.move, taken.loss) == (winning[-1], 0)
