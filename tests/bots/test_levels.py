import re
import time
from pathlib import Path

import pytest
from hypothesis import assume, given, settings

from piramides import Exchange, Game, GameError, Words, bots
from piramides.bots.levels import takes_a_budget
from piramides.envs.pettingzoo import env
from piramides.lab.entrants import Entrant
from tests.fair_play import bot_turn_in_a_room, with_other_unseen_cards
from tests.positions import after, bee_in_the_making, games, position, with_cards

QUICK_LEVELS = [level for level in bots.LEVELS if not takes_a_budget(level)]


def choices(level, game, seeds=20):
    return [bots.create(level, seed).choose(game.view(game.turn)) for seed in range(seeds)]


@settings(max_examples=12)
@given(games())
def test_cards_that_a_seat_cannot_see_never_change_a_seeded_bots_move(game):
    assume(not game.outcome)
    other = with_other_unseen_cards(game)
    for level in QUICK_LEVELS:
        views, move = bot_turn_in_a_room(game, level)
        assert (views, move) == bot_turn_in_a_room(other, level)
        assert move in game.legal_moves()


@pytest.mark.parametrize("level", ["easy", "normal"])
def test_a_bot_takes_a_goal(level):
    assert {str(move) for move in choices(level, position("y3 k3"))} == {"y2-k3:bee"}


def test_normal_takes_the_goal_that_wins():
    game = position("y3 k3, b3 g3", won="lighthouse fish")
    assert {str(move) for move in choices("normal", game)} == {"g2-g3:frog"}


def test_normal_builds_the_card_that_brings_an_ending_nearer():
    game = position(hand="bee frog taxi", won="lighthouse fish")
    assert {str(move) for move in choices("normal", game)} == {"g3-b3"}


def test_normal_blocks_a_win_that_the_last_moves_give_away_and_easy_does_not():
    game = position(
        "k3 r1, y2 b1", hand="bee rainbow cherries frog cactus poppy", won="storm island"
    )
    game = after(game, "r1-t r2-b2 b1-t k2-r2 k3-y3")

    def blocks(level):
        outcomes = (game.play(move) for move in choices(level, game))
        return sum("y2-k3:bee" not in map(str, then.legal_moves()) for then in outcomes)

    assert blocks("normal") == 20
    assert blocks("easy") < 10


def test_normal_exchanges_a_hopeless_card():
    game = position("y3 k3 b3 g3 y2 g2 r2 b2", hand="bee frog taxi", locked="b2")
    assert all(isinstance(move, Exchange) for move in choices("normal", game))


@pytest.mark.parametrize("level", QUICK_LEVELS)
def test_a_bot_plays_on_with_no_cards_and_passes_when_it_must(level):
    empty = with_cards(position(), hands=((), ()), pile=())
    assert choices(level, empty, 1)[0] in empty.legal_moves()
    stuck = position("r3 y3 g3 b3 k3 r2 y2 g2 b2 k2 r1 y1 g1 b1 k1", locked="k1")
    assert str(choices(level, with_cards(stuck, pile=()), 1)[0]) == "pass"


@pytest.mark.parametrize("players", [2, 5])
@pytest.mark.parametrize("level", ["easy", "normal"])
def test_a_table_of_bots_finishes(level, players):
    game, bot = Game.new(players, seed=players), bots.create(level, 1)
    while not game.outcome and len(game.history) < 400:
        game = game.play(bot.choose(game.view(game.turn)))
    assert game.outcome


def test_mistakes_in_using_a_bot_are_named():
    with pytest.raises(GameError, match="no bot “hard”"):
        bots.create("hard")
    with pytest.raises(GameError, match="no option “playouts”"):
        bots.create("easy", playouts=5)
    with pytest.raises(GameError, match="seat on turn"):
        bots.create("easy").choose(Game.new().view(1))


def test_the_ladder_runs_from_a_beginner_to_the_master():
    assert 8 <= len(bots.LADDER) <= 10
    assert [level for level in bots.LADDER if level in ("easy", "normal", "expert", "master")] == [
        "easy",
        "normal",
        "expert",
        "master",
    ]
    assert [*filter(takes_a_budget, bots.LADDER)] == [*bots.LADDER[bots.LADDER.index("expert") :]]


@pytest.mark.parametrize("level", QUICK_LEVELS)
def test_a_level_under_the_expert_plays_the_same_on_a_slow_device(level, monkeypatch):
    game, hours = bee_in_the_making(), iter(range(0, 10**9, 3600))
    usual = choices(level, game, 3)
    monkeypatch.setattr(time, "perf_counter", lambda: next(hours))
    assert choices(level, game, 3) == usual


@pytest.mark.parametrize("level", bots.LADDER)
def test_every_level_has_a_name_and_plays_in_the_terminal_the_lab_and_an_environment(level, run):
    assert all(Words(language)(f"level.{level}") for language in ("en", "es"))
    seat = f"bot:{level}" + ",playouts=100" * takes_a_budget(level)
    assert " 2. " in run("play", "Ana", seat, typed="r3-t\n").out
    assert Entrant(level).create(1).choose(Game.new().view(0))
    table = env(2, bots={0: level})
    table.reset(seed=1)
    assert table.agent_selection == "player_1"


def test_nothing_outside_the_bots_tests_for_a_levels_name():
    source, names = Path(bots.__file__).parents[1], "|".join(bots.LADDER)
    files = [path for path in source.rglob("*.[pj][ys]") if "bots" not in path.parts]
    assert not [path for path in files if re.search(f'[=!]= "({names})"', path.read_text("utf-8"))]
