"""What a move does, in terms that the rules or the exact solver confirm."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from piramides.bots import expert
from piramides.bots.goals import (
    goal_of,
    is_the_last_turn,
    scoring_moves,
    winning_moves,
    wins_anyway,
    wins_with,
)
from piramides.bots.master import public
from piramides.bots.threats import LIKELY, Hands, distance, first_step, formable, holders, table_for
from piramides.rules import Card, Exchange, Move, Piece, Place, Table, View

_POSSIBLE = 0.15
_NEAR = 3
"""The most moves that a player can be expected to see ahead."""

_FAR = 5
_MOST_MOVES_SOLVED = 8


@dataclass(frozen=True, slots=True)
class Hint:
    """A suggested move, the reason for it, and whatever the reason names."""

    move: Move
    why: str
    """One of the reasons in docs/coach.md, or else `imagined`: it only did best in the search."""

    card: Card | None = None
    rival: int | None = None
    """Who may hold the card that is held back."""

    is_certain: bool = False
    """Whether the rival is seen to hold it."""

    moves_left: int | None = None
    """The fewest moves that then form the card, if nobody interferes. A far one needs more."""

    piece: Piece | None = None
    """The pyramid that is being uncovered."""

    is_by_lock: bool = False
    """Whether it holds the card back only because what moved is locked for a turn."""

    detail: str = ""
    """Which form of the reason it is, if there are several."""

    other: Card | None = None
    """A second card that the reason names."""

    count: int | None = None
    """How many cards the reason counts."""

    danger: Place | None = None
    """The move, on the table as it stands, that this one forestalls or avoids."""

    @property
    def has_a_reason(self) -> bool:
        """Whether there is more to say than that it did best in the search."""
        return bool(self.detail) or self.why not in ("imagined", "exchange")

    @property
    def message(self) -> str:
        """The key of the reason in the catalogues."""
        forms = [self.detail, "certainly" * self.is_certain, "by_lock" * self.is_by_lock]
        return "_".join([f"coach.why.{self.why}", *filter(None, forms)])

    @property
    def subject(self) -> Card | None:
        """The card whose pyramids to number on the table."""
        return self.other if self.why == "exchange" and self.other else self.card


def explain(view: View, move: Move, open_hands: Hands | None = None) -> Hint:
    """Find the best true reason for a move."""
    if wins_anyway(view):
        return Hint(move, "wins_anyway")
    if goal := goal_of(view, move):
        return Hint(move, "wins" if wins_with(view, view.turn, goal) else "scores", goal)
    if is_the_last_turn(view) and not winning_moves(view):
        return Hint(move, "too_late")
    if isinstance(move, Exchange):
        card = view.deck.card(str(move.card))
        reasons = _Effects(view, move, open_hands).of_an_exchange(card)
        return next(reasons, Hint(move, "exchange", card))
    if isinstance(move, Place):
        return next(_Effects(view, move, open_hands).of_a_place(), Hint(move, "imagined"))
    return Hint(move, "pass")


class _Effects:
    """What a move that does not score changes, for its own seat and for the others."""

    def __init__(self, view: View, move: Move, open_hands: Hands | None) -> None:
        self._view, self._move, self._rules = view, move, view.rules
        self._open_hands = open_hands
        self._before, self._after = view.table.unlocked(), table_for(view.turn, view, move)
        self._turns_left = int(min(_MOST_MOVES_SOLVED, view.most_turns(view.turn) - 1))

    def of_a_place(self) -> Iterator[Hint]:
        """Yield the true reasons, from the one that matters most."""
        yield from self._putting_off_a_goal()
        yield from self._setbacks("blocks", 1, LIKELY)
        yield from self._two_threats()
        yield from self._progress(_NEAR)
        yield from self._setbacks("spoils", 2, LIKELY)
        yield from self._uncovering(is_nearer=True)
        yield from self._setbacks("blocks", 1, _POSSIBLE)
        yield from self._setbacks("spoils", 2, _POSSIBLE)
        yield from self._progress(_FAR)
        yield from self._waiting_for_the_lock()
        yield from self._delaying()
        yield from self._guarding()
        yield from self._holding_back()
        yield from self._uncovering(is_nearer=False)

    def of_an_exchange(self, card: Card) -> Iterator[Hint]:
        """Yield what is wrong with the card, or else why it is well to leave the table alone."""
        view, hint = self._view, Hint(self._move, "exchange", card)
        yield from self._putting_off_a_goal()
        if not self._turns_left:
            return
        moves = distance(self._before, card, self._rules, min(_FAR - 1, self._turns_left))
        if moves > self._turns_left:
            yield replace(hint, detail="no_time")
        # A limit of rounds changes which colours win from turn to turn.
        frames = [] if self._rules.rounds else view.winning_frames(view.turn)
        if card.frame not in frames and (count := sum(c.frame in frames for c in view.unseen())):
            yield replace(hint, detail="colour", count=count)
        for wait in self._waiting_for_the_lock():
            yield replace(wait, why="exchange", card=card, other=wait.card)
        if self._is_given_away(card):
            yield replace(hint, detail="given_away")
        count = sum(
            distance(self._before, c, self._rules, moves - 1) < moves for c in view.unseen()
        )
        if moves > 2 and count > 1 and 3 * count >= len(view.unseen()):
            yield replace(hint, detail="far", moves_left=moves - 1, count=count)
        for wait in self._holding_back():
            yield replace(wait, why="exchange", card=card, other=wait.card)
        for after, _, other in self._plans:
            if 1 < after <= _NEAR < moves:
                yield replace(hint, detail="spare", other=other, moves_left=after)

    @cached_property
    def _holders(self) -> dict[int, dict[Card, float]]:
        return holders(self._view, self._open_hands)

    @cached_property
    def _plans(self) -> list[tuple[int, int, Card]]:
        """Each own card that there is time for, nearest first: its moves after, and before."""
        plans = []
        for card in self._view.hand:
            after = distance(self._after, card, self._rules, self._turns_left)
            if after <= self._turns_left and self._move != Exchange(card.id):
                plans.append((after, distance(self._before, card, self._rules, after), card))
        return sorted(plans, key=lambda plan: plan[0])

    def _is_given_away(self, card: Card) -> bool:
        """Whether the seat has joined two pyramids for this card, and a spectator expects it."""
        view = self._view
        since = max((draw.turn + 1 for draw in view.draws if draw.card == card), default=0)
        own = [one.move for one in view.history[since:] if one.seat == view.turn]
        is_begun = any(_joins(move, card) for move in own)
        if self._open_hands is not None or not is_begun:
            return False
        return expert.beliefs(public(view))[view.turn][card] >= LIKELY

    def _putting_off_a_goal(self) -> Iterator[Hint]:
        """Name a card that could be scored now, if doing so opens one for the next seat."""
        view = self._view
        goals = [] if winning_moves(view) else scoring_moves(view.legal_moves())
        for goal in goals:
            ways = [self._gifts(way) for way in goals if way.goal == goal.goal]
            opened = set.intersection(*ways) - self._gifts(self._move)
            beliefs = self._holders.get((view.turn + 1) % view.players, {})
            other = max((c for c in beliefs if c in opened), key=beliefs.__getitem__, default=None)
            if other and beliefs[other] > _POSSIBLE:
                card, danger = goal_of(view, goal), Place(goal.piece, goal.onto)
                yield Hint(self._move, "puts_off", card, other=other, danger=danger)

    def _two_threats(self) -> Iterator[Hint]:
        ready = [(before, card) for after, before, card in self._plans if after == 1]
        ready.sort(key=lambda pair: -pair[0])
        if len(ready) > 1 and ready[0][0] > 1:
            yield Hint(self._move, "two_threats", ready[0][1], other=ready[1][1], moves_left=1)

    def _progress(self, most: int) -> Iterator[Hint]:
        for after, before, card in self._plans:
            if after == 1 < before:
                is_plain = self._open_hands is not None or _joins(self._move, card)
                detail = "" if is_plain else "unseen"
                yield Hint(self._move, "one_away", card, moves_left=1, detail=detail)
            elif after < before and after <= most:
                yield Hint(self._move, "builds", card, moves_left=after)

    def _uncovering(self, is_nearer: bool) -> Iterator[Hint]:
        """Name a pyramid that has fewer above it, if its card is nearer, or else none at all."""
        for after, before, card in self._plans:
            for piece in reversed(card.figure):
                now, was = (len(one.lifted_with(piece)) for one in (self._after, self._before))
                if now < was and is_nearer and after < before:
                    yield Hint(self._move, "uncovers", card, piece=piece)
                elif now == 1 < was and not is_nearer and after == before <= _FAR:
                    yield Hint(self._move, "frees", card, piece=piece)

    def _set_back(self, moves: int, least: float) -> Iterator[tuple[float, int, Card, Place]]:
        """Yield each rival's card that was so many moves away and no longer is, with its step."""
        for rival, beliefs in self._holders.items():
            if self._view.most_turns(rival) < moves:
                continue
            left = table_for(rival, self._view, self._move)
            for card in (card for card in beliefs if beliefs[card] > least):
                step = first_step(self._before, card, self._rules, moves)
                if step and distance(left, card, self._rules, moves) > moves:
                    yield beliefs[card], rival, card, step

    def _setbacks(self, why: str, moves: int, least: float) -> Iterator[Hint]:
        for _, rival, card, step in sorted(self._set_back(moves, least), key=lambda one: -one[0]):
            is_by_lock = distance(self._after, card, self._rules, moves) <= moves
            hint = Hint(self._move, why, card, rival, self._open_hands is not None, danger=step)
            yield replace(hint, is_by_lock=is_by_lock)

    def _delaying(self) -> Iterator[Hint]:
        for _, _, card, step in sorted(self._set_back(_NEAR, LIKELY), key=lambda one: -one[0]):
            if distance(self._after, card, self._rules, _NEAR) > _NEAR:
                yield Hint(self._move, "delays", card, danger=step)

    def _guarding(self) -> Iterator[Hint]:
        """With no suspect, name cards that the move sets back, if it lessens the whole danger."""
        rival = (self._view.turn + 1) % self._view.players
        found = [one for moves in (1, 2) for one in self._set_back(moves, 0.01) if one[1] == rival]
        if not found:
            return
        left, beliefs = table_for(rival, self._view, self._move), self._holders[rival]

        def danger(table: Table) -> float:
            return sum(p * (3 - distance(table, one, self._rules, 2)) for one, p in beliefs.items())

        if danger(left) < danger(self._before):
            _, _, card, step = max(found, key=lambda one: one[0])
            yield Hint(self._move, "guards", card, count=len(found), danger=step)

    def _waiting_for_the_lock(self) -> Iterator[Hint]:
        for after, before, card in self._plans:
            if after == before == 1 and not formable(self._view.table, [card], self._rules):
                yield Hint(self._move, "waits", card, moves_left=1, detail="for_the_lock")

    def _holding_back(self) -> Iterator[Hint]:
        """Say what is wrong with every move that would bring the nearest card nearer."""
        if not self._plans or scoring_moves(self._view.legal_moves()):
            return
        view, (after, before, card) = self._view, self._plans[0]
        if not 1 < after == before <= _FAR:
            return
        steps = [
            move
            for move in view.table.places(self._rules.lock)
            if distance(self._before.after(move).unlocked(), card, self._rules, after - 1) < after
        ]
        hint = Hint(self._move, "waits", card, moves_left=after)
        if not steps:
            yield replace(hint, detail="held_up")
        elif all(self._gifts(step) - self._gifts(self._move) for step in steps):
            yield replace(hint, detail="safely", danger=steps[0])
        elif self._open_hands is None and all(_joins(step, card) for step in steps):
            yield replace(hint, detail="unseen", danger=steps[0])

    def _gifts(self, move: Move) -> set[Card]:
        """Return the cards that the next seat may hold, and could score after a move."""
        rival = (self._view.turn + 1) % self._view.players
        cards = [card for card, belief in self._holders.get(rival, {}).items() if belief > 0.01]
        return set(formable(table_for(rival, self._view, move), cards, self._rules))


def _joins(move: Move, card: Card) -> bool:
    """Whether the move puts two of the card's pyramids together, as rivals will notice."""
    return isinstance(move, Place) and (move.onto, move.piece) in card.joins
