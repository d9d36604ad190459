"""An independent check of what a hint says. It has its own rules and search, and runs none of ours.

A table is a map from each pyramid to what it stands on, and a move changes one entry.
"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Any

Step = tuple[str, str]
"""A pyramid, and where it lands: on another, or on the table, which is ""."""


@dataclass(frozen=True)
class Board:
    under: dict[str, str]
    locked: tuple[str, ...]
    claim: str
    lock: str

    @classmethod
    def of(cls, game: Any) -> "Board":
        under = {str(up): str(low) for one in game.towers for low, up in pairwise(("", *one))}
        return cls(under, tuple(map(str, game.locked)), game.rules.claim, game.rules.lock)

    def free(self) -> "Board":
        return replace(self, locked=())

    def loads(self) -> dict[str, tuple[str, ...]]:
        """Give each pyramid with all that stands on it."""
        over, loads = {low: up for up, low in self.under.items()}, dict[str, tuple[str, ...]]()
        for top in self.under.keys() - over.keys():
            piece, load = top, tuple[str, ...]()
            while piece:
                loads[piece] = load = (piece, *load)
                piece = self.under[piece]
        return loads

    def steps(self) -> Iterator[Step]:
        loads = self.loads()
        tops = [piece for piece, load in loads.items() if len(load) == 1]
        for piece, load in loads.items():
            is_held = load == self.locked if self.lock == "unit" else {*load} & {*self.locked}
            if len(load) in (1, 3) and not is_held:
                yield from ((piece, top) for top in tops if top != load[-1] and top[1] >= piece[1])
                if self.under[piece]:
                    yield piece, ""

    def after(self, step: Step) -> "Board":
        return replace(self, under=self.under | {step[0]: step[1]}, locked=self.loads()[step[0]])

    def fallen(self, step: Step) -> "Board":
        """Give the table after a scoring step, whose whole tower is taken apart."""
        built = self.after(step)
        tower = max((load for load in built.loads().values() if step[0] in load), key=len)
        return replace(built, under=built.under | dict.fromkeys(tower, ""))

    def scores(self, step: Step, card: Any) -> bool:
        under = self.under | {step[0]: step[1]}
        is_whole = all(under[up] == low for up, low in _joins(card))
        return is_whole and (self.claim == "standing" or step in _joins(card))

    def within(self, card: Any, moves: int, failed: set[object] | None = None) -> bool:
        """Whether so many moves can score the card. The lock holds only for the first."""
        failed = set() if failed is None else failed
        key = (moves, self.locked, *self.under.values())
        if moves < max(1, self._at_least(card)) or key in failed:
            return False
        for step in self.steps():
            if self.scores(step, card):
                return True
            then = Board(self.under | {step[0]: step[1]}, (), self.claim, self.lock)
            if moves > 1 and then.within(card, moves - 1, failed):
                return True
        failed.add(key)
        return False

    def is_at(self, card: Any, moves: int) -> bool:
        return self.within(card, moves) and not self.within(card, moves - 1)

    def _at_least(self, card: Any) -> int:
        """Count the pyramids that must change what they stand on."""
        missing = {up: low for up, low in _joins(card) if self.under[up] != low}
        return sum(up in missing or low in missing.values() for up, low in self.under.items())


def _joins(card: Any) -> list[Step]:
    bottom, middle, top = card.figure
    return [(middle, bottom), (top, middle)]


def _step(move: Any) -> Step:
    piece, onto = str(move).split(":")[0].split("-")
    return piece, "" if onto == "t" else onto


class _Claims:
    """The position before a hint's move and after it, with one method for each reason."""

    def __init__(self, game: Any, hint: Any, is_open: bool) -> None:
        self.game, self.hint, self.is_open = game, hint, is_open
        self.seat, self.next = game.turn, (game.turn + 1) % game.players
        self.now, self.text = Board.of(game), str(hint.move)
        self.step = None if self.text.startswith(("x:", "pass")) else _step(hint.move)
        self.left = self.now.after(self.step) if self.step else self.now.free()
        self.before, self.after = self.now.free(), self.left.free()
        self.hand = game.hands[self.seat]
        seen = {*self.hand, *(card for won in game.won for card in won)}
        self.unseen = [card for card in game.deck if card not in seen]
        self.goals = [card for card in self.hand if self.step and self.now.scores(self.step, card)]

    def turns_after(self, seat: int) -> int:
        game, played = self.game, len(self.game.history)
        if not game.rules.rounds or not any(game.won):
            return 999
        later = range(played + 1, game.rules.rounds * game.players)
        return sum((game.first + turn) % game.players == seat for turn in later)

    def ends(self, frame: str) -> bool:
        frames, rules = (
            Counter([frame, *(c.frame for c in self.game.won[self.seat])]),
            self.game.rules,
        )
        has_four = rules.four_colours and len(frames) >= 4
        return bool(max(frames.values()) >= 3 or has_four or frames.total() >= rules.goals)

    def winner_by_the_limit(self, does_score: bool) -> int | None:
        game = self.game
        scorers = [turn.seat for turn in game.history if turn.goal] + [self.seat] * does_score
        if not scorers or len(game.history) + 1 < (game.rules.rounds or 999) * game.players:
            return None
        most = max(Counter(scorers).values())
        return int(
            next(one for n, one in enumerate(scorers) if scorers[: n + 1].count(one) == most)
        )

    def has_won_with(self, card: Any) -> bool:
        return self.ends(card.frame) or self.winner_by_the_limit(True) == self.seat

    def may_hold(self, seat: int) -> list[Any]:
        cards = self.game.hands[seat] if self.is_open else self.unseen
        return list(cards) if seat != self.seat and self.game.hands[seat] else []

    def is_own_at(self, card: Any, moves: int) -> bool:
        is_kept = card in self.hand and self.text != f"x:{card.id}"
        return is_kept and moves <= self.turns_after(self.seat) and self.after.is_at(card, moves)

    def is_set_back(self, card: Any, rival: int, moves: int) -> bool:
        table = self.left if rival == self.next else self.after
        is_live = card in self.may_hold(rival) and self.turns_after(rival) >= moves
        return is_live and self.before.is_at(card, moves) and not table.within(card, moves)

    def leads_to(self, card: Any, moves: int) -> bool:
        """Whether the move drawn as the danger is a first step of a shortest way to the card."""
        step = _step(self.hint.danger)
        if step not in self.before.steps():
            return False
        return self.before.scores(step, card) or self.before.after(step).free().within(
            card, moves - 1
        )

    def wins(self) -> bool:
        return self.hint.card in self.goals and self.has_won_with(self.hint.card)

    def scores(self) -> bool:
        return self.hint.card in self.goals and not self.has_won_with(self.hint.card)

    def wins_anyway(self) -> bool:
        return bool(self.winner_by_the_limit(False) == self.seat)

    def too_late(self) -> bool:
        ready = [card for card in self.hand if self.now.within(card, 1)]
        is_lost = self.winner_by_the_limit(False) not in (None, self.seat)
        return is_lost and not any(map(self.has_won_with, ready))

    def blocks(self, moves: int = 1) -> bool:
        hint = self.hint
        return (
            self.is_set_back(hint.card, hint.rival, moves)
            and self.leads_to(hint.card, moves)
            and hint.is_certain == self.is_open
            and hint.is_by_lock == self.after.within(hint.card, moves)
        )

    def spoils(self) -> bool:
        return self.blocks(2)

    def delays(self) -> bool:
        card, seats = self.hint.card, range(self.game.players)
        is_delayed = any(self.is_set_back(card, seat, 3) for seat in seats)
        return is_delayed and self.leads_to(card, 3) and not self.after.within(card, 3)

    def guards(self) -> bool:
        cards = [c for c in self.unseen if any(self.is_set_back(c, self.next, n) for n in (1, 2))]
        is_named = self.hint.card in cards and self.leads_to(self.hint.card, 2)
        return is_named and 0 < self.hint.count <= len(cards)

    def puts_off(self) -> bool:
        card, other, now = self.hint.card, self.hint.other, self.now
        ways = [step for step in now.steps() if now.scores(step, card)]
        is_own = card in self.hand and _step(self.hint.danger) in ways
        is_safe = other in self.may_hold(self.next) and not self.left.within(other, 1)
        return is_own and is_safe and all(now.fallen(way).within(other, 1) for way in ways)

    def builds(self) -> bool:
        card, moves = self.hint.card, self.hint.moves_left
        return self.is_own_at(card, moves) and not self.before.within(card, moves)

    def one_away(self) -> bool:
        return self.hint.moves_left == 1 and self.builds()

    def one_away_unseen(self) -> bool:
        return self.one_away() and self.step not in _joins(self.hint.card) and not self.is_open

    def two_threats(self) -> bool:
        other = self.hint.other
        return self.one_away() and other != self.hint.card and self.is_own_at(other, 1)

    def uncovers(self) -> bool:
        card, piece = self.hint.card, self.hint.piece
        is_needed = card in self.hand and piece in card.figure
        return is_needed and len(self.after.loads()[piece]) < len(self.before.loads()[piece])

    def frees(self) -> bool:
        return self.uncovers() and len(self.after.loads()[self.hint.piece]) == 1

    def waits(self, form: str, card: Any) -> bool:
        moves, now = self.hint.moves_left, self.now
        if not (self.is_own_at(card, moves) and self.before.is_at(card, moves)):
            return False
        if form == "for_the_lock":
            return moves == 1 and not now.within(card, 1)
        steps = [one for one in now.steps() if now.after(one).free().within(card, moves - 1)]
        if form == "held_up":
            return not steps
        if form == "unseen":
            return _step(self.hint.danger) in steps and {*steps} <= {*_joins(card)}
        safe = [one for one in self.may_hold(self.next) if not self.left.within(one, 1)]
        gives = all(any(now.after(step).within(one, 1) for one in safe) for step in steps)
        return form == "safely" and _step(self.hint.danger) in steps and gives

    def exchange(self, form: str) -> bool:
        hint, card, table = self.hint, self.hint.card, self.before
        if self.text != f"x:{card.id}" or card not in self.hand:
            return False
        if form == "no_time":
            return not table.within(card, min(self.turns_after(self.seat), 5))
        if form == "colour":
            count = sum(self.ends(one.frame) for one in self.unseen)
            return not self.game.rules.rounds and not self.ends(card.frame) and hint.count == count
        if form == "given_away":
            own = []
            for n, turn in reversed([*enumerate(self.game.history)]):
                if turn.seat == self.seat and card not in self.game.rewound(n).hands[self.seat]:
                    break
                own += [str(turn.move)] * (turn.seat == self.seat)
            return not self.is_open and any("-" in m and _step(m) in _joins(card) for m in own)
        if form == "spare":
            return not table.within(card, 3) and self.is_own_at(hint.other, hint.moves_left)
        if form == "far":
            nearer = sum(table.within(one, hint.moves_left) for one in self.unseen)
            return not table.within(card, hint.moves_left) and nearer >= hint.count
        return not form or self.waits(form, hint.other)


def is_true(game: Any, hint: Any, is_open: bool) -> bool:
    """Whether a hint's move is legal, and all that its message says holds in this game."""
    claims = _Claims(game, hint, is_open)
    if claims.step and claims.step not in claims.now.steps():
        return False
    if claims.goals and hint.why not in ("wins", "scores", "wins_anyway"):
        return False
    if hint.why == "pass":
        return not any(claims.now.steps()) and not (game.pile and claims.hand)
    if hint.why == "exchange":
        return claims.exchange(hint.detail)
    if hint.why == "waits":
        return claims.waits(hint.detail, hint.card)
    name = "_".join(filter(None, [hint.why, hint.detail]))
    return hint.why == "imagined" or bool(getattr(claims, name)())
