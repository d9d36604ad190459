"""What a room needs of its game, and the two kinds of game that provide it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import reduce
from typing import Protocol, Self

from piramides.rooms import events, models, scene
from piramides.rooms.errors import RefusedError
from piramides.rules import Deck, Game, Outcome, Rules
from piramides.rules.cards_only import CardMove, CardsOnlyGame

RECENT_MOVES = 20


@dataclass(frozen=True, slots=True)
class Played:
    """A stored move, with what only its room knows of it."""

    event: events.Moved
    version: int
    by_stand_in: bool


class Dealt(Protocol):
    """What every kind of game has."""

    @property
    def deck(self) -> Deck: ...

    @property
    def rules(self) -> Rules: ...

    @property
    def outcome(self) -> Outcome | None: ...


class Play(Protocol):
    """A room's game. Like the room, it is a value."""

    @property
    def game(self) -> Dealt: ...

    @property
    def turn(self) -> int | None:
        """The seat that must move next, if the game has turns."""

    def full_game(self) -> Game:
        """Return the game that bots, hints, take-backs and records need, or refuse."""

    def is_stale(self, seen: int, latest: int, seats: Sequence[int]) -> bool:
        """Whether these seats must look again before moving, having seen that version."""

    def checked(self, seats: Sequence[int], move: str) -> events.Moved:
        """Return the event of a move by one of these seats, or raise the reason against it."""

    def after(self, moves: Sequence[Played]) -> Self: ...

    def public_scene(self) -> models.PublicScene: ...

    def secrets(self, seat: int) -> models.Secrets: ...


@dataclass(frozen=True, slots=True)
class FullPlay:
    """The whole game, with its towers."""

    game: Game
    log: tuple[models.Turn, ...] = ()
    """The turns as everyone saw them. Each is described once, when it is played."""

    @property
    def turn(self) -> int:
        return self.game.turn

    def full_game(self) -> Game:
        return self.game

    def is_stale(self, seen: int, latest: int, seats: Sequence[int]) -> bool:
        return seen != latest

    def checked(self, seats: Sequence[int], move: str) -> events.Moved:
        if self.game.outcome or self.turn not in seats:
            raise RefusedError("game_over" if self.game.outcome else "not_your_turn")
        return events.Moved(move=str(self.game.view(self.turn).check(move)))

    def after(self, moves: Sequence[Played]) -> Self:
        game = reduce(Game.play, (played.event.move for played in moves), self.game)
        new = enumerate(zip(game.history[len(self.log) :], moves, strict=True), len(self.log) + 1)
        described = (scene.turn(n, turn, played.by_stand_in) for n, (turn, played) in new)
        return replace(self, game=game, log=(*self.log, *described))

    def rewound(self, turns: int) -> Self:
        return replace(self, game=self.game.rewound(turns), log=self.log[:turns])

    def public_scene(self) -> models.PublicScene:
        return scene.public_scene(self.game.view(), self.log[-RECENT_MOVES:])

    def secrets(self, seat: int) -> models.Secrets:
        return scene.secrets(self.game.view(seat))


@dataclass(frozen=True, slots=True)
class CardsPlay:
    """Only the cards, for a table with real pyramids."""

    game: CardsOnlyGame
    moved_at: tuple[int, ...]
    """The room's version at each seat's latest move."""

    @property
    def turn(self) -> None:
        return None

    def full_game(self) -> Game:
        raise RefusedError("cards_only")

    def is_stale(self, seen: int, latest: int, seats: Sequence[int]) -> bool:
        """Other seats' moves do not count, since two may come at once. A retry still fails."""
        return not max((self.moved_at[seat] for seat in seats), default=1) <= seen <= latest

    def checked(self, seats: Sequence[int], move: str) -> events.Moved:
        """On a shared device, the move is by whichever of its seats has the card."""
        if not seats:
            raise RefusedError("not_your_seat")
        wanted, views = CardMove.parse(move), [self.game.view(seat) for seat in seats]
        holders = (one for one in views if wanted.card in scene.cards_secrets(one).hand)
        view = next((one for one in views if wanted in one.legal_moves()), next(holders, views[0]))
        if self.game.outcome and wanted.action != "withdraw":
            raise RefusedError("game_over")
        view.check(wanted)
        return events.Moved(move=str(wanted), seat=view.seat)

    def after(self, moves: Sequence[Played]) -> Self:
        game, moved_at = self.game, list(self.moved_at)
        for played in moves:
            seat = played.event.seat
            assert seat is not None
            game, moved_at[seat] = (
                game.play(seat, CardMove.parse(played.event.move)),
                played.version,
            )
        return replace(self, game=game, moved_at=tuple(moved_at))

    def public_scene(self) -> models.PublicScene:
        return scene.cards_scene(self.game.view(), RECENT_MOVES)

    def secrets(self, seat: int) -> models.Secrets:
        return scene.cards_secrets(self.game.view(seat))


def begin(game: Game, options: events.Options) -> Play:
    """Start the kind of game that the options ask for, with this one's deal."""
    if options.cards_only:
        return CardsPlay(CardsOnlyGame.dealt_as(game), moved_at=(1,) * game.players)
    return FullPlay(game)
