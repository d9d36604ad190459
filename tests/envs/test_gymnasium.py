import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from hypothesis import given

from piramides import Rules, SetupError, bots
from piramides.envs import encoding, outcomes, pettingzoo
from piramides.envs.gymnasium import env, moves, observation, potential
from tests.fair_play import with_other_unseen_cards
from tests.positions import games


def play_as(level, table):
    """Play the learner's seat with a bot, and return each step's result."""
    bot, steps = bots.create(level, 1), []
    while not steps or not any(steps[-1][2:4]):
        actions = {move: action for action, move in moves(table.view()).items()}
        assert sorted(actions.values()) == [*np.flatnonzero(table.action_masks())]
        steps.append(table.step(actions[bot.choose(table.view())]))
    return steps


@pytest.mark.filterwarnings("error", "ignore:.*not having a spec")
@pytest.mark.parametrize(
    "options",
    [{}, {"opponents": ["easy", "random"], "move_outcomes": True, "progress_reward": 1}],
    ids=["plain", "rich"],
)
def test_gymnasiums_own_check_passes(options):
    check_env(env(**options, render_mode="ansi"))


def test_observations_and_masks_are_those_of_the_pettingzoo_environment():
    table, other = env(["easy"]), pettingzoo.env(2)
    deal = {"order": table.view().deck[::-1], "first": 0}
    seen, info = table.reset(options=deal)
    other.reset(options=deal)
    assert np.array_equal(seen, other.observe("player_0")["observation"])
    assert np.array_equal(info["action_mask"], other.observe("player_0")["action_mask"])


@pytest.mark.parametrize(
    ("own", "rival", "reward"), [("normal", "random", 1), ("random", "easy", -1)]
)
def test_only_the_ending_is_rewarded_by_default(own, rival, reward):
    table = env([rival], rules=Rules(goals=2))
    table.reset(seed=1)
    *earlier, last = play_as(own, table)
    assert {step[1] for step in earlier} == {0}
    assert (last[1], last[2], last[4]["is_success"]) == (reward, True, reward == 1)


@pytest.mark.parametrize("level", ["random", "easy", "normal"])
def test_the_discounted_rewards_for_progress_are_the_same_however_a_game_goes(level):
    table = env(["easy"], rules=Rules(goals=2), progress_reward=3, gamma=0.97)
    table.reset(seed=1)
    at_the_start = potential(table.view())
    rewards = [step[1] for step in play_as(level, table)]
    rewards[-1] -= 1 if table.view().outcome.winner == 0 else -1
    assert len(set(rewards)) > 2
    assert sum(0.97**n * one for n, one in enumerate(rewards)) == pytest.approx(-3 * at_the_start)


def test_an_illegal_action_changes_nothing_and_cannot_go_on_for_ever():
    table = env(max_turns=5)
    table.reset(seed=1, options={"first": 0})
    before, illegal = table.view(), np.flatnonzero(~table.action_masks())[0]
    steps = [table.step(illegal) for _ in range(5)]
    assert table.view() == before
    assert [(step[3], step[4]["illegal"]) for step in steps[3:]] == [(False, True), (True, True)]


@given(games())
def test_move_outcomes_match_the_rules_and_depend_on_no_unseen_card(game):
    view = game.view(game.turn)
    facts = observation(view, move_outcomes=True)["moves"]
    other = with_other_unseen_cards(game).view(game.turn)
    assert np.array_equal(facts, outcomes.move_outcomes(other))
    scoring = {action for action, move in moves(view).items() if getattr(move, "goal", None)}
    assert {*np.flatnonzero(facts[:, :, outcomes.FACTS.index("scores")].any(1))} == scoring
    assert not facts[encoding.action_mask(moves(view)) == 0].any()


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"opponents": ["wizard"]}, "no bot"),
        ({"opponents": []}, "2 to 5"),
        ({"max_turns": 0}, "max"),
    ],
)
def test_bad_options_are_refused_at_once(options, cause):
    with pytest.raises(SetupError, match=cause):
        env(**options)


def test_the_action_space_samples_legal_actions_from_the_mask():
    table = env(["easy"])
    table.action_space.seed(1)
    _, info = table.reset(seed=1)
    for _ in range(3):
        *_, info = table.step(table.action_space.sample(info["action_mask"]))
        assert not info["illegal"]
