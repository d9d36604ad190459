"""Hints: a move from the master's search, with a reason that the rules or the solver confirm."""

import random
from collections.abc import Sequence
from dataclasses import replace

from piramides.bots import master
from piramides.bots.budget import SECONDS, Budget
from piramides.bots.goals import (
    goal_of,
    scoring_moves,
    winning_moves,
    wins_with,
)
from piramides.bots.halving import best_move
from piramides.bots.kernel.knowledge import infer, with_open_hands
from piramides.bots.kernel.position import Position
from piramides.bots.reasons import Hint, explain
from piramides.bots.steps import Steps, finish
from piramides.bots.threats import Hands, formable, table_for
from piramides.bots.tuning import COACH_POLICY, OPPONENT_MODEL
from piramides.rules import Card, IllegalMoveError, Move, Turn, View

__all__ = ["Hands", "Hint", "candidates", "explain", "hint", "hint_in_steps", "position_of"]

LEAST_LOSS = 0.03
"""The least win probability whose loss is called a mistake."""

_PLAYOUTS_IN_REVIEW = 12_000
_WORLDS_TO_COMPARE = 2000


def hint(
    view: View,
    seed: int | None = None,
    playouts: int | None = None,
    *,
    seconds: float = SECONDS,
    open_hands: Hands | None = None,
) -> Hint:
    """Suggest a move for the seat on turn. With a seed and `playouts`, it is repeatable.

    Pass `open_hands` if the seat can see everyone's cards.

    >>> from piramides import Game, Rules
    >>> view = Game.new(seed=7, rules=Rules(start="loose")).view(0)
    >>> hint(view, seed=1, playouts=1000).move in view.legal_moves()
    True
    """
    return finish(hint_in_steps(view, Budget(seconds, playouts), open_hands, seed))


def hint_in_steps(
    view: View, budget: Budget, open_hands: Hands | None, seed: int | None = None
) -> Steps[Hint]:
    """Search for a hint, pausing between batches of playouts."""
    if not view.is_on_turn:
        raise IllegalMoveError("not_on_turn")
    deadline, bits = budget.deadline(), random.Random(seed).getrandbits(64)
    position = position_of(view, bits, open_hands)
    # So that hints do not circle, a repeat is marked down, by less than the review calls a mistake.
    moves, repeats = candidates(view, open_hands), dict.fromkeys(_repeats(view), -LEAST_LOSS)
    move = yield from best_move(position, moves, budget.playouts, deadline, repeats)
    return explain(view, move, open_hands)


def better_move(
    view: View, played: Move, moves: Sequence[Move], open_hands: Hands | None
) -> tuple[Move, float]:
    """Return the best of some moves, and the win probability lost by playing another."""
    position = position_of(view, len(view.history), open_hands)
    best = finish(best_move(position, moves, _PLAYOUTS_IN_REVIEW))
    # Compare in new worlds: the search's own estimate of the move that it picked is biased upward.
    with_best, with_played = position.win_probabilities([best, played], _WORLDS_TO_COMPARE)
    return best, with_best[view.turn] - with_played[view.turn]


def position_of(view: View, seed: int, open_hands: Hands | None = None) -> Position:
    """Set up the coach's playouts, with what the seat knows of the other hands."""
    if open_hands is None:
        return master.position(view, infer(view, OPPONENT_MODEL), seed, COACH_POLICY)
    knowledge = with_open_hands(view, open_hands)
    return Position(view, knowledge, COACH_POLICY, seed, knowledge.beliefs)


def candidates(view: View, open_hands: Hands | None = None) -> Sequence[Move]:
    """List the moves that the coach may advise. If any wins, they all do."""
    if wins := winning_moves(view):
        return scoring_moves(wins) or wins
    return view.legal_moves() if open_hands is None else _safest_moves(view, open_hands)


def _repeats(view: View) -> list[Move]:
    """List the moves that the seat on turn has made from these same towers since the last goal."""
    recent = view.history[len(view.history) - view.turns_without_goal() :]
    return [t.move for t in recent if t.seat == view.turn and t.before.towers == view.table.towers]


def _safest_moves(view: View, hands: Hands) -> tuple[Move, ...]:
    """Drop the moves that leave the next seat a goal without scoring, or leave it a win."""
    rival = (view.turn + 1) % view.players

    def risk(move: Move) -> tuple[bool, bool]:
        table, goal = table_for(rival, view, move), goal_of(view, move)
        then = _after(view, move, goal)
        left = formable(table, hands[rival], view.rules) if then.most_turns(rival) else []
        return any(wins_with(then, rival, card) for card in left), bool(left) and not goal

    risks = {move: risk(move) for move in view.legal_moves()}
    least = min(risks.values())
    return tuple(move for move in risks if risks[move] == least)


def _after(view: View, move: Move, goal: Card | None) -> View:
    """Count a move in the history and the score, on which a limit of rounds depends."""
    won = [*view.won]
    won[view.turn] += (goal,) if goal else ()
    history = (*view.history, Turn(view.turn, move, view.table, goal))
    return replace(view, won=tuple(won), history=history)
