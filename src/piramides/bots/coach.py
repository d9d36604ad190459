"""Hints: a move from the master's playouts, with a reason that the rules or the solver confirm."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from piramides.bots import expert, master
from piramides.bots.budget import SECONDS, Budget
from piramides.bots.goals import (
    goal_of,
    is_the_last_turn,
    scoring_moves,
    winning_moves,
    wins_anyway,
    wins_with,
)
from piramides.bots.halving import best_move
from piramides.bots.kernel.knowledge import infer, with_open_hands
from piramides.bots.kernel.position import Position
from piramides.bots.solver import solve
from piramides.bots.steps import Steps, finish
from piramides.bots.tuning import MASTER_POLICY, OPPONENT_MODEL
from piramides.rules import Card, Exchange, IllegalMoveError, Move, Piece, Place, Table, Turn, View
from piramides.rules.scoring import goals_scored

Hands = Sequence[Sequence[Card]]

_LIKELY = 0.4
_POSSIBLE = 0.15
_MOST_MOVES_COUNTED = 3
_MOST_MOVES_SOLVED = 8


@dataclass(frozen=True, slots=True)
class Hint:
    """A suggested move, the reason for it, and whatever the reason names."""

    move: Move
    why: str
    """`wins`, `scores`, `blocks`, `one_away`, `builds`, `uncovers`, `exchange`, `pass`, or else
    `imagined`: it only did best in the search. A game's last turn also has `wins_anyway` and
    `too_late`."""

    card: Card | None = None
    rival: int | None = None
    """Who may hold the blocked card."""

    is_certain: bool = False
    """Whether the rival is seen to hold it."""

    moves_left: int | None = None
    """The fewest moves that then form the card, if nobody interferes."""

    piece: Piece | None = None
    """The pyramid that is being uncovered."""

    is_by_lock: bool = False
    """Whether it blocks only because what moved is locked for a turn."""

    @property
    def message(self) -> str:
        """The key of the reason in the catalogues."""
        return (
            f"coach.why.{self.why}" + "_certainly" * self.is_certain + "_by_lock" * self.is_by_lock
        )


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
    move = yield from best_move(position, candidates(view, open_hands), budget.playouts, deadline)
    return explain(view, move, open_hands)


def position_of(view: View, seed: int, open_hands: Hands | None = None) -> Position:
    """Set up the master's playouts, with what the seat knows of the other hands."""
    if open_hands is None:
        return master.position(view, infer(view, OPPONENT_MODEL), seed)
    knowledge = with_open_hands(view, open_hands)
    return Position(view, knowledge, MASTER_POLICY, seed, knowledge.beliefs)


def candidates(view: View, open_hands: Hands | None = None) -> Sequence[Move]:
    """List the moves that the coach may advise. If any wins, they all do."""
    if wins := winning_moves(view):
        return scoring_moves(wins) or wins
    return view.legal_moves() if open_hands is None else _safest_moves(view, open_hands)


def explain(view: View, move: Move, open_hands: Hands | None = None) -> Hint:
    """Find the best true reason for a move."""
    if wins_anyway(view):
        return Hint(move, "wins_anyway")
    if is_the_last_turn(view) and not goal_of(view, move) and not winning_moves(view):
        return Hint(move, "too_late")
    if isinstance(move, Exchange):
        return Hint(move, "exchange", view.deck.card(str(move.card)))
    if not isinstance(move, Place):
        return Hint(move, "pass")
    if goal := goal_of(view, move):
        return Hint(move, "wins" if wins_with(view, view.turn, goal) else "scores", goal)
    probability, block = max(_blocks(view, move, open_hands), key=lambda b: b[0], default=(0, None))
    if block and probability >= _LIKELY:
        return block
    return _progress(view, move) or block or Hint(move, "imagined")


def _safest_moves(view: View, hands: Hands) -> tuple[Move, ...]:
    """Drop the moves that leave the next seat a goal without scoring, or leave it a win."""
    rival = (view.turn + 1) % view.players

    def risk(move: Move) -> tuple[bool, bool]:
        table, goal = view.table.unlocked(), goal_of(view, move)
        if isinstance(move, Place):
            table = table.after(move)
            table = table.taken_apart(table.tower_of(goal.figure[0])) if goal else table
        then = _after(view, move, goal)
        left = _formable(table, hands[rival], view) if then.most_turns(rival) else []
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


def _blocks(view: View, move: Place, open_hands: Hands | None) -> Iterator[tuple[float, Hint]]:
    """Yield each card that the move stops a rival from scoring, and how probably they hold it."""
    after = view.table.after(move)
    if not (threats := _formable(view.table.unlocked(), view.unseen(), view)):
        return
    beliefs = expert.beliefs(view)
    for rival in filter(view.most_turns, beliefs):
        # The lock is gone by the turn of any seat but the next.
        is_next = rival == (view.turn + 1) % view.players
        remaining = _formable(after if is_next else after.unlocked(), threats, view)
        for card in threats:
            probability = beliefs[rival][card] if open_hands is None else card in open_hands[rival]
            if card not in remaining and probability >= _POSSIBLE:
                block = Hint(move, "blocks", card, rival, is_certain=open_hands is not None)
                is_by_lock = bool(_formable(after.unlocked(), [card], view))
                yield probability, replace(block, is_by_lock=is_by_lock)


def _progress(view: View, move: Place) -> Hint | None:
    """Name the nearest card that the move brings nearer, by the exact solver, if there is time."""
    before, after = view.table.unlocked(), view.table.after(move).unlocked()
    nearer, limit = [], int(min(_MOST_MOVES_SOLVED, view.most_turns(view.turn) - 1))
    for card in view.hand:
        rest = solve(after, [card], view.rules, limit=limit)
        if rest and not solve(before, [card], view.rules, limit=len(rest)):
            nearer.append((len(rest), card))
    for moves, card in sorted(nearer, key=lambda pair: pair[0]):
        if moves <= _MOST_MOVES_COUNTED:
            return Hint(move, "one_away" if moves == 1 else "builds", card, moves_left=moves)
        for piece in reversed(card.figure):
            if len(after.lifted_with(piece)) < len(before.lifted_with(piece)):
                return Hint(move, "uncovers", card, piece=piece)
    return None


def _formable(table: Table, cards: Sequence[Card], view: View) -> list[Card]:
    """Return those of the cards that one move on this table would score."""
    places, claim = table.places(view.rules.lock), view.rules.claim
    near = [card for card in cards if any(table.shows(join) for join in card.joins)]
    scored = {card for move in places for card in goals_scored(table, move, near, claim)}
    return [card for card in near if card in scored]
