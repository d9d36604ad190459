"""Reviewing a game: each seat's chances turn by turn, and the people's costliest and best moves.

The chances take every hand into account. A move is judged only on what its seat knew,
which is every hand if they were open.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from piramides.bots import coach, story
from piramides.bots.coach import LEAST_LOSS
from piramides.bots.goals import scoring_moves, winning_moves
from piramides.bots.kernel.knowledge import infer, with_open_hands
from piramides.bots.kernel.position import Position
from piramides.bots.tuning import COACH_POLICY, OPPONENT_MODEL, REVIEW_SHARPNESS, changed
from piramides.formats import Record
from piramides.rules import Game, Move, View

_WORLDS_FOR_THE_GRAPH = 2400
_MOST_MISTAKES = 3


@dataclass(frozen=True, slots=True)
class TurnReview:
    """The review of one position, and of the move that was played from it if that was judged."""

    turn: int
    """How many turns had been played."""

    seat: int
    win_probabilities: list[float]
    advice: coach.Hint | None = None
    """A better move than the one played, or else that one, with its reason."""

    loss: float = 0
    """How much win probability the played move gave up, as far as its seat could tell."""


@dataclass(frozen=True, slots=True)
class Highlight:
    """A turn worth looking at. `before` and `after` are its seat's chances on the graph."""

    turn: int
    seat: int
    is_mistake: bool
    before: float
    after: float
    advice: coach.Hint


def positions(game: Game) -> Iterator[Game]:
    """Yield every position of the game, from the deal to the latest."""
    yield (now := game.rewound())
    for move in game.moves:
        yield (now := now.play(move))


def seats_to_judge(record: Record) -> list[int]:
    """List the people's seats or, among bots alone, every seat."""
    people = [seat for seat, player in enumerate(record.players) if not player.is_bot]
    return people or list(range(record.game.players))


def goals_to_tell(record: Record) -> list[tuple[int, int]]:
    """List the turn of each goal, in order, with each judged seat that it went against."""
    game, seats = record.game, seats_to_judge(record)
    return sorted((turn, seat) for seat in seats for turn in story.goals_against(game, seat))


def turns_to_judge(record: Record) -> Iterator[tuple[Game, Move | None]]:
    """Yield each position, with its move if its seat is judged."""
    seats = seats_to_judge(record)
    for game, move in zip(positions(record.game), [*record.game.moves, None], strict=True):
        yield game, move if game.turn in seats else None


def judge(game: Game, played: Move | None, open_hands: bool = False) -> TurnReview:
    """Estimate the win probabilities in a position, and judge the played move, if given."""
    turn, chances = len(game.history), win_probabilities(game, open_hands=open_hands)
    if played is None:
        return TurnReview(turn, game.turn, chances)
    advice, loss = _advice(game.view(game.turn), played, game.hands if open_hands else None)
    return TurnReview(turn, game.turn, chances, advice, loss)


def win_probabilities(
    game: Game, sharpness: float = REVIEW_SHARPNESS, *, open_hands: bool = False
) -> list[float]:
    """Estimate each seat's chances from all the hands, and from what each has given away."""
    if wins := winning_moves(game.view(game.turn)):
        game = game.play(wins[0])  # A playout would take the first goal that it found.
    view, seats, first = game.view(), range(game.players), _first_move(game, open_hands)
    knowledge = with_open_hands(view, game.hands)
    suspicions = (knowledge if open_hands else infer(view, OPPONENT_MODEL)).beliefs
    estimates = []
    # Playouts stop on each seat's turn equally often, or the graph would zigzag with the turn.
    for extra in seats:
        policy = changed(COACH_POLICY, depth=COACH_POLICY.depth + extra)
        position = Position(view, knowledge, policy, extra, suspicions)
        estimates += position.win_probabilities([first], _WORLDS_FOR_THE_GRAPH // game.players)
    weights = [math.fsum(column) ** sharpness for column in zip(*estimates, strict=True)]
    return [weight / sum(weights) for weight in weights]


def _first_move(game: Game, open_hands: bool) -> Move | None:
    """Return the coach's move if it puts off a goal. A playout would take even one that loses."""
    view, hands = game.view(game.turn), game.hands if open_hands else None
    if not (goals := scoring_moves(view.legal_moves())):
        return None
    advice, _ = _advice(view, goals[0], hands)
    return advice.move if advice.why == "puts_off" else None


def highlights(
    turns: Sequence[TurnReview], setbacks: Sequence[story.Setback] = ()
) -> list[Highlight]:
    """Pick each seat's costliest mistakes, in the order of play, and then its best move.

    A mistake is listed only if the graph fell with it, and a best move only if the graph rose.
    """
    judged = [
        Highlight(
            now.turn,
            now.seat,
            is_mistake=now.loss > 0,
            before=now.win_probabilities[now.seat],
            after=then.win_probabilities[now.seat],
            advice=now.advice,
        )
        for now, then in pairwise(turns)
        if now.advice and all(_agrees(now, one) for one in setbacks if one.turn == now.turn)
    ]
    mistakes, best = [], []
    for seat in sorted({one.seat for one in judged}):
        own = [one for one in judged if one.seat == seat]
        own.sort(key=lambda one: one.after - one.before)
        fell = [one for one in own if one.is_mistake and one.before - one.after >= LEAST_LOSS]
        rose = [one for one in own if not one.is_mistake and one.after - one.before >= 0.01]
        mistakes += fell[:_MOST_MISTAKES]
        best += rose[-1:]
    return [*sorted(mistakes, key=lambda one: one.turn), *best]


def _agrees(turn: TurnReview, setback: story.Setback) -> bool:
    """Whether a turn's advice can stand beside the goal that followed, and point at no other."""
    advice = turn.advice
    if advice is None or setback.seat != turn.seat or advice.why == "wins":
        return True
    if not turn.loss:
        return advice.why == "scores"
    return setback.verdict == "missed" and (advice.why, advice.card) == ("blocks", setback.card)


def _advice(view: View, played: Move, open_hands: coach.Hands | None) -> tuple[coach.Hint, float]:
    """Return the coach's move and what was lost by not playing it.

    If that is little, and no win was passed over, return the played move.
    """
    best, loss = coach.better_move(view, played, coach.candidates(view, open_hands), open_hands)
    wins = winning_moves(view)
    if loss >= LEAST_LOSS or (wins and played not in wins):
        return coach.explain(view, best, open_hands), loss
    return coach.explain(view, played, open_hands), 0
