"""The turn that decided a game. It needs a few points of the review's graph, and no search."""

from dataclasses import dataclass
from typing import Literal

from piramides.bots import story
from piramides.bots.goals import goal_of, winning_moves
from piramides.bots.review import win_probabilities
from piramides.rules import Card, Game

_MOST_TURNS_SEARCHED = 600


@dataclass(frozen=True, slots=True)
class DecidingTurn:
    turn: int
    """How many turns had been played."""

    why: Literal["missed_win", "conceded", "scored"]
    seat: int
    """Who scored the card, or could have."""

    card: Card


def deciding_turn(game: Game, loser: int | None = None, open_hands: bool = False) -> DecidingTurn:
    """Find the winner's weightiest goal or, for a loser, the turn that could have changed most."""
    assert game.outcome
    winner, history = game.outcome.winner, game.history
    if loser is not None and (missed := _missed_win(game, loser)):
        return missed

    def chance(turns: int) -> float:
        return win_probabilities(game.rewound(max(0, turns)), open_hands=open_hands)[winner]

    goals = [(n, one.goal) for n, one in enumerate(history) if one.goal and one.seat == winner]
    goals.sort(key=lambda goal: chance(goal[0] - game.players) - chance(goal[0] + 1))
    for scored, card in goals:
        if loser is not None and (told := story.setback(game, scored, loser, open_hands)).stop:
            return DecidingTurn(told.turn, "conceded", winner, card)
    return DecidingTurn(goals[0][0], "scored", winner, goals[0][1])


def _missed_win(game: Game, seat: int) -> DecidingTurn | None:
    for turn in reversed(range(len(game.history))[-_MOST_TURNS_SEARCHED:]):
        if game.history[turn].seat == seat:
            view = game.rewound(turn).view(seat)
            if card := next((goal_of(view, move) for move in winning_moves(view)), None):
                return DecidingTurn(turn, "missed_win", seat, card)
    return None
