"""What is played in a room: the whole game on a table, or only its cards. Each is a value."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import reduce
from itertools import starmap
from typing import Self

from piramides.rooms import events, scene, scene_models
from piramides.rooms.errors import RefusedError
from piramides.rules import Game, Move, Turn
from piramides.rules.cards_only import CardMove, CardsOnlyGame

RECENT_MOVES = 20


@dataclass(frozen=True, slots=True)
class Turns:
    """Who played each turn. It is known without playing the moves."""

    first: int
    players: int
    count: int = 0
    """How many have been played and not taken back."""
    by_stand_ins: int = 0
    """A bitmask of those that a bot played for a person. A set would be copied at every turn."""
    timed_out: int = 0
    """A bitmask of those among them for which the person's time ran out."""

    def seat_at(self, turn: int) -> int:
        """Return the seat that plays the turn with this index."""
        return (self.first + turn) % self.players

    def seats_since(self, turn: int) -> list[int]:
        """Return the seat of each turn from this index on."""
        return [self.seat_at(later) for later in range(turn, self.count)]

    def was_by_a_stand_in(self, turn: int) -> bool:
        return bool(self.by_stand_ins >> turn & 1)

    def was_timed_out(self, turn: int) -> bool:
        return turn >= 0 and bool(self.timed_out >> turn & 1)

    def plus_one(self, by_stand_in: bool, timed_out: bool) -> Self:
        by_bots = self.by_stand_ins | (by_stand_in or timed_out) << self.count
        late = self.timed_out | timed_out << self.count
        return type(self)(self.first, self.players, self.count + 1, by_bots, late)

    def cut_to(self, count: int) -> Self:
        kept = (1 << count) - 1
        by_bots, late = self.by_stand_ins & kept, self.timed_out & kept
        return replace(self, count=count, by_stand_ins=by_bots, timed_out=late)


@dataclass(frozen=True, slots=True)
class TablePlay:
    """The whole game, with its towers and turns."""

    game: Game
    turns: Turns
    changed_in: int = 1
    """The room's version when the table last changed."""
    take_back: events.TakeBackAsked | None = None
    refused_in: int = 0
    """The room's version when a take-back was last refused."""
    log: tuple[scene_models.Turn, ...] = ()
    """The turns as everyone saw them. Each is described once, when it is played."""

    def last_change_for(self, seats: Sequence[int]) -> int:
        """Return the version that these seats must have seen before they move."""
        return self.changed_in

    def checked(self, seats: Sequence[int], move: str) -> events.Moved:
        """Return the event of a move by one of these seats, or raise the reason against it."""
        if self.game.outcome or self.game.turn not in seats:
            raise RefusedError("game_over" if self.game.outcome else "not_your_turn")
        return events.Moved(move=str(self.game.check(move)))

    def after(self, moved: events.Moved) -> Self:
        """Play a move that `checked` gave, and that `turns` has already counted."""
        return self._with_game(self.game.after(Move.parse(moved.move)))

    def replayed(self, moves: Sequence[events.Moved]) -> Self:
        """Play stored moves, which `turns` has already counted. They may be damaged."""
        return self._with_game(reduce(Game.play, (moved.move for moved in moves), self.game))

    def _with_game(self, game: Game) -> Self:
        new = enumerate(game.history[len(self.log) :], len(self.log))
        return replace(self, game=game, log=(*self.log, *starmap(self._described, new)))

    def _described(self, index: int, played: Turn) -> scene_models.Turn:
        turn = scene.turn(index + 1, played)
        turn.by_stand_in = self.turns.was_by_a_stand_in(index)
        turn.timed_out = self.turns.was_timed_out(index)
        return turn

    def rewound(self, turns: int) -> Self:
        return replace(self, game=self.game.rewound(turns), log=self.log[:turns])


@dataclass(frozen=True, slots=True)
class CardsPlay:
    """Only the cards, for a table with real pyramids."""

    game: CardsOnlyGame
    changed_in: tuple[int, ...]
    """The room's version at each seat's latest move."""

    def last_change_for(self, seats: Sequence[int]) -> int:
        """Other seats' moves do not count, since two may come at once. A retry still fails."""
        return max((self.changed_in[seat] for seat in seats), default=1)

    def checked(self, seats: Sequence[int], move: str) -> events.Moved:
        """On a shared device, the move is by whichever of its seats has the card."""
        if not seats:
            raise RefusedError("not_your_seat")
        wanted, views = CardMove.parse(move), [self.game.view(seat) for seat in seats]
        holders = (one for one in views if wanted.card in scene.ids(one.hand))
        view = next((one for one in views if wanted in one.legal_moves()), next(holders, views[0]))
        if self.game.outcome and wanted.action != "withdraw":
            raise RefusedError("game_over")
        view.check(wanted)
        return events.Moved(move=str(wanted), seat=view.seat)

    def check_stored(self, moved: events.Moved) -> None:
        assert moved.seat is not None
        self.game.check(moved.seat, CardMove.parse(moved.move))

    def after(self, moved: events.Moved, version: int) -> Self:
        seat = moved.seat
        assert seat is not None
        changed_in = (*self.changed_in[:seat], version, *self.changed_in[seat + 1 :])
        game = self.game.after(seat, CardMove.parse(moved.move))
        return replace(self, game=game, changed_in=changed_in)


Play = TablePlay | CardsPlay


def begin(game: Game, options: events.Options, turns: int = 0) -> Play:
    """Start the kind of game that the options ask for, with this one's deal."""
    if options.cards_only:
        return CardsPlay(CardsOnlyGame.dealt_as(game), changed_in=(1,) * game.players)
    return TablePlay(game, Turns(game.first, game.players, turns))


def table_of(play: Play) -> TablePlay:
    """Return the game that bots, hints, take-backs and records need, or refuse."""
    if isinstance(play, CardsPlay):
        raise RefusedError("cards_only")
    return play
