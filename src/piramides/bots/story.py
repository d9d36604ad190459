"""The story of each goal against a seat: when it could be seen, and what would have stopped it.

What could be seen comes from the seat's own view. What would have worked comes from the real hands.
"""

from dataclasses import dataclass, replace
from typing import Literal

from piramides.bots import coach
from piramides.bots.goals import goal_of, winning_moves
from piramides.bots.threats import LIKELY, distance, first_step, formable, holders, table_for
from piramides.rules import Card, Game, Move, Place

Verdict = Literal[
    "missed",
    "hidden",
    "guess",
    "traded",
    "as_good",
    "could_have_won",
    "two_threats",
    "unstoppable",
    "others",
    "no_turn",
]

_IN_SIGHT = 3
"""A card that is more moves away than this is no threat yet."""

_CLEARLY_SAFER = 0.1


@dataclass(frozen=True, slots=True)
class Setback:
    """A goal against a seat. Each turn is given as the number of those before it."""

    seat: int
    scorer: int
    card: Card
    scored: int
    turn: int
    """The seat's last turn before the goal or, if it had none, the goal's."""

    verdict: Verdict
    probability: float = 0
    """That the scorer held the card, as far as the seat could tell on that turn."""

    seen: int | None = None
    """The seat's turn from which the card stayed likely and near."""

    stop: Move | None = None
    """A move on that turn that would have left the scorer no goal."""

    danger: Place | None = None
    """The move that would have scored the card on the table that the seat found, if one would."""

    @property
    def is_opened(self) -> bool:
        """Whether the seat's own move needlessly brought the card within one."""
        return self.stop is not None and self.danger is None


def goals_against(game: Game, seat: int) -> list[int]:
    """List the turns on which another seat scored."""
    return [n for n, turn in enumerate(game.history) if turn.goal and turn.seat != seat]


def setback(game: Game, scored: int, seat: int, open_hands: bool = False) -> Setback:
    """Tell what a seat could have done about the goal that another scored on this turn."""
    scorer, card = game.history[scored].seat, game.history[scored].goal
    assert card
    turn = scored - (scorer - seat) % game.players
    if turn < 0:
        return Setback(seat, scorer, card, scored, scored, "no_turn")
    then, played = game.rewound(turn), game.moves[turn]
    view, rules = then.view(seat), game.rules
    beliefs = holders(view, then.hands if open_hands else None)
    told = Setback(seat, scorer, card, scored, turn, "others", beliefs[scorer][card])
    told = replace(told, danger=first_step(view.table.unlocked(), card, rules, 1))
    if told.probability >= LIKELY:
        told = replace(told, seen=_first_seen(game, told, open_hands))
    if winning_moves(view):
        return replace(told, verdict="could_have_won")
    left = {
        move: formable(table_for(scorer, view, move), then.hands[scorer], rules)
        for move in view.legal_moves()
    }
    if card not in left[played]:
        return told
    if not (stops := [move for move in left if not left[move]]):
        is_certain = all(card in cards for cards in left.values())
        return replace(told, verdict="unstoppable" if is_certain else "two_threats")

    def danger(move: Move) -> float:
        return sum(
            held[one]
            for rival, held in beliefs.items()
            for one in formable(table_for(rival, view, move), list(held), rules)
        )

    def cost(move: Move) -> tuple[bool, float, bool, int]:
        table = table_for(seat, view, move)
        nearest = min((distance(table, one, rules, _IN_SIGHT) for one in view.hand), default=0)
        return not goal_of(view, move), round(danger(move), 1), not isinstance(move, Place), nearest

    stop = min(stops, key=cost)
    told = replace(told, stop=stop)
    is_the_end = bool(game.outcome) and scored == len(game.history) - 1
    if told.seen is None:
        return replace(told, verdict="hidden")
    if goal_of(view, played) and not goal_of(view, stop) and not is_the_end:
        return replace(told, verdict="traded")
    if danger(stop) >= danger(played) - _CLEARLY_SAFER:
        return replace(told, verdict="guess")
    _, loss = coach.better_move(view, played, stops, then.hands if open_hands else None)
    return replace(told, verdict="missed" if loss >= coach.LEAST_LOSS else "as_good")


def _first_seen(game: Game, told: Setback, open_hands: bool) -> int:
    """Go back through the seat's turns, for as long as the card was held, likely and near."""
    seen, card = told.turn, told.card
    while seen >= game.players:
        then = game.rewound(seen - game.players)
        if card not in then.hands[told.scorer]:
            break
        beliefs = holders(then.view(told.seat), then.hands if open_hands else None)
        moves = distance(then.table.unlocked(), card, game.rules, _IN_SIGHT)
        if beliefs[told.scorer][card] < LIKELY or moves > _IN_SIGHT:
            break
        seen -= game.players
    return seen
