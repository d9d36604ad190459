import copy
import pickle
import random

import numpy as np
import pyspiel
import pytest
from open_spiel.python.algorithms import ismcts, mcts
from open_spiel.python.observation import make_observation

from piramides.envs import openspiel


def load(**params):
    return pyspiel.load_game("python_piramides", params)


@pytest.mark.parametrize("players", [2, 3, 4, 5])
def test_openspiels_own_test_passes(players):
    pyspiel.random_sim_test(load(players=players, max_turns=25), 2, serialize=True, verbose=False)


@pytest.mark.parametrize("players", [2, 5])
def test_resampling_changes_the_world_but_nothing_that_the_player_knows(players):
    state, rng = load(players=players, max_turns=90).new_initial_state(), random.Random(1)
    bot, resample, differing = openspiel.Bot("easy", 1), openspiel.resampler(1), 0
    while not state.is_terminal():
        if len(state.history()) % 5 == 4:
            player = rng.randrange(players)
            other = resample(state, player)
            for known in ("information_state_string", "observation_string", "observation_tensor"):
                assert getattr(other, known)(player) == getattr(state, known)(player)
            assert (
                other.legal_actions(player) == state.legal_actions(player) or state.is_chance_node()
            )
            rival = (player + 1) % players
            differing += other.information_state_string(rival) != state.information_state_string(
                rival
            )
        by_chance = state.is_chance_node() or rng.random() < 0.2
        legal = state.legal_actions()
        state.apply_action(rng.choice(legal[-4:]) if by_chance else bot.step(state))
    assert differing > 8


def test_ismcts_plays_whole_games_against_our_bot():
    game = load(goals=1, max_turns=30)

    def play(seed):
        numbers = np.random.RandomState(seed)
        rollouts = mcts.RandomRolloutEvaluator(1, numbers)
        searcher = ismcts.ISMCTSBot(game, rollouts, 2.0, 10, random_state=numbers)
        searcher.set_resampler(openspiel.resampler(seed))
        state = game.new_initial_state()
        seats = [searcher, openspiel.Bot("normal", seed)]
        while state.is_chance_node():
            state.apply_action(numbers.choice(state.legal_actions()))
        while not state.is_terminal():
            state.apply_action(seats[state.current_player()].step(state))
        return state.returns(), state.history()

    assert play(1) == play(1)
    assert [-1, 1] in [play(seed)[0] for seed in (2, 3)]


def test_the_start_is_a_parameter():
    state = load(start="loose").new_initial_state()
    while state.is_chance_node():
        state.apply_action(state.legal_actions()[0])
    assert len(state.view(0).towers) == 15
    assert len(openspiel.resampler(1)(state, 0).view(0).towers) == 15


def dealt(game):
    state = game.new_initial_state()
    while state.is_chance_node():
        state.apply_action(state.legal_actions()[0])
    return state


def test_a_game_and_a_state_survive_copying_whatever_the_decks_path(run):
    run("deck", "generate", "a,b=(1)%2C.csv", "--size", 13)
    game = load(players=3, deck="a,b=(1)%2C.csv")
    state = dealt(game)
    for twin in (copy.deepcopy(game), pickle.loads(pickle.dumps(game))):
        assert str(dealt(twin)) == str(state)
    assert str(pickle.loads(pickle.dumps(state))) == str(state)


@pytest.mark.parametrize("perfect_recall", [False, True])
@pytest.mark.parametrize("public", [False, True])
@pytest.mark.parametrize(
    ("private", "seats"), [("NONE", []), ("SINGLE_PLAYER", [1]), ("ALL_PLAYERS", [0, 1])]
)
def test_an_observer_shows_what_its_kind_asks_for(perfect_recall, public, private, seats):
    secrets = getattr(pyspiel.PrivateInfoType, private)
    kind = pyspiel.IIGObservationType(
        public_info=public, perfect_recall=perfect_recall, private_info=secrets
    )
    state, observer = dealt(load()), make_observation(load(), kind)

    def observed():
        observer.set_from(state, 1)
        return observer.string_from(state, 1), None if perfect_recall else observer.tensor.tolist()

    text, tensor = observed()
    assert [seat for seat in (0, 1) if state.view(seat).hand[0].id in text] == seats
    state.apply_action(state.legal_actions()[0])
    assert (observed()[0] != text) == public
    assert (observed()[1] != tensor) == (public and not perfect_recall)
