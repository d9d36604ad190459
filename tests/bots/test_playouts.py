"""How seats block in a playout, how haste is priced, and the fits behind the numbers."""

from functools import partial

import numpy as np
import pytest

from benchmarks import beliefs, factors, tune
from benchmarks.matches import Result, following, level, played
from piramides import STANDARD_DECK, Exchange, Game, Rules
from piramides.bots.kernel.knowledge import with_open_hands
from piramides.bots.kernel.position import Position
from piramides.bots.tuning import COACH_POLICY, changed
from piramides.bots.urgency import haste
from tests.positions import after, after_goals, played_out, position


def chance_of_scoring(towers, suspected, rounds=None, **policy):
    """Seat 0 makes the Bee's base. Return its result three turns on, when any goal wins."""
    hands = "bee rainbow cherries whale cactus poppy"
    game = position(towers, hand=hands, locked="g2", goals=1, rounds=rounds)
    view, row = game.view(0), [suspected.get(card.id, 0) for card in STANDARD_DECK]
    short = changed(COACH_POLICY, depth=-2, lead_log_odds=0, **policy)
    sampler = Position(view, with_open_hands(view, game.hands), short, 1, [row, [0] * len(row)])
    return sampler.win_probabilities([view.check("k3-y3")], 2000)[0][0]


def test_a_seat_blocks_what_it_suspects_so_a_bluff_lets_a_threat_through():
    assert chance_of_scoring("", {"bee": 0.2}) < 0.6
    assert chance_of_scoring("", {}) > 0.9
    plain, bluffed = (chance_of_scoring("b3 g3", {"bee": 0.2, "frog": frog}) for frog in (0, 0.9))
    assert bluffed > plain + 0.05


def test_a_spectator_who_sees_the_hands_plays_out_an_exchange_as_its_seat_does():
    game = position()
    moves = [move for move in game.view(0).legal_moves() if isinstance(move, Exchange)]
    unsuspected = [[0] * len(STANDARD_DECK)] * 2
    own, watched = (
        Position(view, with_open_hands(view, game.hands), COACH_POLICY, 1, unsuspected)
        for view in (game.view(0), game.view())
    )
    chances = watched.win_probabilities(moves, 100)
    assert chances == own.win_probabilities(moves, 100)
    assert chances[0] != chances[1]


@pytest.mark.parametrize("rounds", [None, 50])
def test_haste_raises_only_the_result_of_a_seat_that_scores(rounds):
    calm, hasty = (chance_of_scoring("", {}, rounds, haste=one) for one in (0, 2))
    assert hasty == pytest.approx(3 * calm, rel=0.05)


def test_haste_cannot_be_waited_out_and_fades_at_a_limit():
    start = Game.new(rules=Rules(start="loose"))
    late = after(start, "r1-r2 g1-g2 r1-t g1-t " * 45)
    assert haste(late.view(0)) == haste(start.view(0)) > 0
    assert haste(after_goals("G.", rounds=2).view(0)) == 0


def test_the_shipped_beliefs_beat_a_model_that_learns_nothing_and_a_fit_improves_that():
    replays = [beliefs.replay(played_out(seed)) for seed in range(6)]
    shipped = beliefs.shipped_numbers()
    blank = shipped.copy()
    blank[3:] = 0
    loss = beliefs.log_loss(replays, blank)
    assert beliefs.log_loss(replays, shipped) < 0.95 * loss
    assert beliefs.log_loss(replays, beliefs.improved(replays, blank)) < loss


def test_a_fit_finds_that_a_lead_and_a_near_card_are_worth_something():
    samples = [one for seed in range(20) for one in tune.samples_of(played_out(seed))]
    assert tune.fitted_lead(samples)["lead_log_odds"] > 0
    worths = tune.fitted_worths(samples)["hidden_worth"]
    assert worths[0] > worths[-1]


def test_the_factorial_experiment_is_centred_on_the_master():
    def moves(bot):
        return played([bot] * 2, 0, max_turns=12).moves

    def scaled_by(scale):
        scales = dict.fromkeys(factors.NAMES, scale)
        return following(partial(factors.choose, scales=scales, playouts=500))

    assert moves(scaled_by(1)) == moves(level("master", 500)) != moves(scaled_by(2))


def test_the_factorial_experiment_finds_planted_effects():
    """The first number wins the game when only one bot has it raised. The second adds turns."""
    rng, trials = np.random.default_rng(0), []
    for signs in rng.choice([-1.0, 1.0], (2000, 2, 3)):
        winner = int(np.argmax(signs[:, 0] + rng.random(2)))
        turns = round(100 * np.exp(0.15 * signs[:, 1].mean()))
        trials.append(factors.Trial(signs, Result(winner, turns)))
    wins, length = factors.effects_on_wins(trials), factors.effects_on_length(trials)
    assert [effect for effect, _ in wins] == pytest.approx([0.5, 0, 0], abs=0.04)
    assert [effect for effect, _ in length] == pytest.approx([0, 0.3, 0], abs=0.01)
