import subprocess
import sys

import numpy as np
import pytest
from hypothesis import given
from pettingzoo.test import api_test, seed_test

from piramides import STANDARD_DECK, Card, IllegalMoveError, Rules, bots
from piramides.envs import encoding
from piramides.envs.pettingzoo import env
from tests.fair_play import with_other_unseen_cards
from tests.positions import dealt, games, position


# Its advice against dict observations does not apply to games with a mask.
@pytest.mark.filterwarnings("ignore:.*bservation:UserWarning")
@pytest.mark.parametrize("players", [2, 3, 4, 5])
def test_pettingzoos_own_tests_pass(players):
    api_test(env(players, max_turns=60, render_mode="ansi"), num_cycles=100)
    seed_test(lambda: env(players, bots={1: "easy"} if players > 3 else None), num_cycles=60)


@given(games())
def test_each_legal_move_has_its_own_action(game):
    view = game.view(game.turn)
    actions = encoding.actions(view)
    assert list(actions.values()) == list(view.legal_moves())
    for action, move in actions.items():
        assert 0 <= action < encoding.ACTIONS
        assert encoding.action_name(action).split(":")[0] == str(move).split(":")[0]


@given(games())
def test_unseen_cards_change_nothing_that_an_agent_is_given(game):
    def given_to_the_agent_on_turn(played):
        table = env(played.players, rules=played.rules, deck=played.deck)
        table.reset(options={"order": played.order, "first": played.first})
        for move in played.moves:
            table.step(table.action_for(move))
        observed, *rest = table.last()
        arrays = {name: array.tolist() for name, array in observed.items()}
        return arrays, rest, table.view(table.agent_selection)

    other = with_other_unseen_cards(game)
    assert given_to_the_agent_on_turn(game) == given_to_the_agent_on_turn(other)


def test_action_numbers_never_change():
    twins = [Card.new(name, "red", ["y3", "k3", "y2"]) for name in ("a", "b")]
    view = position("y3 k3", hand="bee a b", deck=[*STANDARD_DECK, *twins]).view(0)
    numbers = {str(move): action for action, move in encoding.actions(view).items()}
    wanted = {"r1-r2": 1, "k3-t": 239, "x:a": 241, "y2-k3:bee": 78, "y2-k3:a": 322, "y2-k3:b": 562}
    assert numbers.items() >= wanted.items()


def test_observations_are_relative_to_the_seat_and_show_its_hand():
    first = dealt("bee frog taxi boat house fish").play("r3-t")
    second = dealt("boat house fish bee frog taxi", first=1).play("r3-t")
    assert np.array_equal(encoding.observation(first.view(0)), encoding.observation(second.view(1)))
    assert not np.array_equal(
        encoding.observation(first.view(0)), encoding.observation(second.view(0))
    )


def test_a_goal_and_a_win_are_rewarded():
    table = env(3, rules=Rules(goals=1), goal_reward=0.25)
    table.reset(options={"order": dealt("taxi").order, "unknown": 1})
    for move in ("y3-k3", "r3-t", "b3-t", "g3-y3"):
        table.step(table.unwrapped.action_for(move))
    assert table.rewards == {"player_0": 1.25, "player_1": -0.5, "player_2": -0.5}
    assert all(table.terminations.values())


def test_a_game_is_truncated_and_an_illegal_action_changes_nothing():
    table = env(max_turns=1)
    table.reset(seed=1)
    with pytest.raises(IllegalMoveError, match="mask"):
        table.step(0)
    table.step(table.unwrapped.action_for("r3-t"))
    assert table.last()[1:4] == (0, False, True)


def test_our_bots_take_seats_inside_and_outside():
    table, outside = env(3, bots={0: "easy", 2: bots.create("easy", 1)}), bots.create("normal", 1)
    table.reset(seed=1)
    for agent in table.agent_iter():
        assert agent == "player_1"
        _, reward, terminated, truncated, _ = table.last()
        move = None if terminated or truncated else outside.choose(table.unwrapped.view(agent))
        table.step(move and table.unwrapped.action_for(move))
    assert reward in (1, -0.5)


@pytest.mark.parametrize(
    ("extra", "module"), [("pettingzoo", "gymnasium"), ("openspiel", "pyspiel")]
)
def test_a_missing_extra_says_what_to_install(extra, module):
    code = f"import sys; sys.modules['{module}'] = None; import piramides.envs.{extra}"
    said = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stderr
    assert f'pip install ".[{extra}]"' in said
    assert "piramides[" not in said


def test_a_loose_start_survives_a_reset():
    table = env(rules=Rules(start="loose"))
    table.reset(seed=1)
    expected = dealt("", rules=Rules(start="loose")).legal_moves()
    assert table.observe("player_0")["action_mask"].sum() == len(expected)
