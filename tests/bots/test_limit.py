"""Bots and the coach under a limit of rounds."""

from functools import cache

import pytest

from piramides import Game, Rules, bots
from piramides.bots import review
from piramides.bots.goals import winning_moves
from piramides.bots.levels import takes_a_budget
from piramides.bots.solver import solve
from piramides.rooms.reading import read
from tests.positions import after, after_goals, dealt, legal

LOOKING_AHEAD = ["normal", "skilled", "expert", "veteran", "master", "coach"]
PLAYOUTS = 60_000
"""A loose table has over 100 moves, and one that wins 8% of the time must be told from 3%."""


def choices(level, game):
    view = game.view(game.turn)
    if level == "coach":
        return [bots.hint(view, seed, PLAYOUTS).move for seed in range(3)]
    playouts = PLAYOUTS if takes_a_budget(level) else None
    return [bots.create(level, seed, playouts=playouts).choose(view) for seed in range(3)]


@cache
def last_turns():
    """The positions of the last two rounds of some short games, and of their overtime."""
    found = []
    for seed in range(24):
        players, rounds = 2 + seed % 3, 2 + seed % 5
        rules = Rules(start="loose", goals=3, rounds=rounds)
        game, bot = Game.new(players, seed=seed, first=1, rules=rules), bots.create("easy", seed)
        while not game.outcome:
            if game.view().limit.rounds_left <= 2:
                found.append(game)
            game = game.play(bot.choose(game.view(game.turn)))
    return found


def test_the_winning_moves_are_those_after_which_the_mover_has_won():
    for game in last_turns():
        outcomes = {move: game.play(move).outcome for move in game.legal_moves()}
        wins = [move for move, end in outcomes.items() if end and end.winner == game.turn]
        assert winning_moves(game.view(game.turn)) == wins


@pytest.mark.parametrize("is_open", [False, True])
def test_what_the_coach_says_is_true(is_open):
    said = set()
    for game in last_turns():
        view = game.view(game.turn)
        hint = bots.hint(view, 1, 300, open_hands=game.hands if is_open else None)
        then = game.play(hint.move)
        said.add(hint.why)
        has_won = bool(then.outcome and then.outcome.winner == game.turn)
        assert (hint.why in ("wins", "wins_anyway")) == has_won == bool(winning_moves(view))
        if hint.why == "too_late":
            assert then.outcome
        if hint.why == "blocks":
            assert then.view().most_turns(hint.rival)
        if hint.moves_left:
            assert hint.moves_left <= then.view().most_turns(game.turn)
    assert said >= {"wins", "wins_anyway", "too_late", "blocks", "one_away", "scores"}


def test_the_review_is_certain_of_the_last_turn_and_blames_no_move_that_changed_nothing():
    games = [after_goals(turns, rounds=2) for turns in ("GG G", ".G .")]
    for game, chances in zip(games, ([1, 0], [0, 1]), strict=True):
        turn = review.judge(game, game.legal_moves()[0])
        assert (turn.win_probabilities, turn.loss) == (chances, 0)


def test_a_lead_counts_for_more_as_the_rounds_run_out():
    far, near = (review.win_probabilities(after_goals("G. ..", rounds=n))[0] for n in (30, 7))
    assert 0.5 < far < near < 1


def test_a_reading_says_that_any_card_wins_only_for_a_seat_that_would_take_the_lead():
    for turns, seats in (("GG", [1]), ("G.", [])):
        wins_for = read(after_goals(turns, rounds=2).view(0), None, False).wins_for
        assert {tuple(one) for one in wins_for.values()} == {tuple(seats)}


def threatened(players, moves, rounds):
    """Seat 0 is to play, in the fourth round. Seat 1 has plainly built the Bee's base."""
    hands = ["island cactus poppy", "rainbow bee boat", "sunflower house whale"][:players]
    rules = Rules(start="loose", rounds=rounds)
    return after(dealt(f"{' '.join(hands)} flower cherries fish", players, rules=rules), moves)


def is_a_block(game, move):
    return "y2-k3:bee" not in legal(game.play(move))


@pytest.mark.parametrize("level", LOOKING_AHEAD)
def test_near_the_end_the_leader_blocks(level):
    game = threatened(2, "y2-b2 y1-b1 g2-y2 r1-y1 x:poppy k3-y3", rounds=5)
    assert all(is_a_block(game, move) for move in choices(level, game))


@pytest.mark.parametrize("level", LOOKING_AHEAD)
def test_with_no_turn_to_spare_a_seat_that_trails_builds_instead(level):
    moves = "x:poppy x:boat y1-g1  y2-b2 x:rainbow k1-y1  g2-y2 k3-y3 x:house"
    unlimited, game = (threatened(3, moves, rounds) for rounds in (None, 5))
    assert all(is_a_block(unlimited, move) for move in choices("normal", unlimited))
    for move in choices(level, game):
        table = game.play(move).table.unlocked()
        assert any(solve(table, [card], game.rules, limit=1) for card in game.hands[0])
