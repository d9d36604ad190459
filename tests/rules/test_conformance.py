"""Cases from a separate implementation of the rules."""

import json
from pathlib import Path

import pytest

from piramides import Card, Game, Rules

CASES = json.loads((Path(__file__).parents[1] / "data" / "conformance.json").read_text("utf-8"))


def start(case):
    deck = [Card.new(card["id"], card["frame"], card["figure"]) for card in case.get("deck", [])]
    return Game.new(
        case["players"], order=case["order"], deck=deck or None, rules=Rules(**case["rules"])
    )


def perft(game, depth):
    moves = game.legal_moves()
    return len(moves) if depth == 1 else sum(perft(game.play(move), depth - 1) for move in moves)


def texts(items):
    return [str(item) for item in items]


@pytest.mark.parametrize("case", CASES["perft"])
def test_move_sequences_are_counted_alike(case):
    assert [perft(start(case), depth) for depth in (1, 2, 3)] == case["counts"][:3]


@pytest.mark.parametrize("case", CASES["games"], ids=lambda case: case["name"])
def test_games_replay_to_the_same_position(case):
    game = start(case)
    for move, count in zip(case["moves"], case["legal_counts"], strict=True):
        assert len(game.legal_moves()) == count
        assert move in texts(game.legal_moves())
        game = game.play(move)
    outcome = game.outcome and {"winner": game.outcome.winner, "reason": str(game.outcome.reason)}
    assert case["final"] == {
        "towers": sorted(texts(tower) for tower in game.towers),
        "hands": [sorted(texts(hand)) for hand in game.hands],
        "won": [texts(won) for won in game.won],
        "pile": texts(game.pile),
        "locked": texts(game.locked),
        "outcome": outcome,
        "legal_moves": sorted(texts(game.legal_moves())),
    }
