"""The row that is stored with each of a room's events, so that a list of games replays none."""

from collections.abc import Iterable, Set
from contextlib import suppress
from typing import Self

from pydantic import BaseModel, ValidationError

from piramides.rooms import models
from piramides.rooms.events import Seat
from piramides.rooms.names import shown_seats
from piramides.rooms.room import Room


class SummaryRow(BaseModel, frozen=True, defer_build=True):
    """It follows from the events, so one that is missing or unreadable is simply made again."""

    status: models.Status
    turn: int | None
    changed_at: float
    seats: tuple[Seat, ...]
    host: str
    goals: list[int]
    ending: models.Ending | None
    cards_only: bool
    rematch: str | None
    deadline: float | None = None
    turn_seconds: int | None = None
    is_time_called: bool = False
    is_practice: bool = False
    table_version: int = 0
    """The room's version when its table last changed."""

    @classmethod
    def of(cls, room: Room) -> Self:
        return cls(
            status=room.status,
            turn=room.turn,
            changed_at=room.changed_at,
            seats=room.seating.seats,
            host=room.seating.host,
            goals=[len(won) for won in room.play.game.cards.won],
            ending=room.ending,
            cards_only=room.options.cards_only,
            rematch=room.rematch,
            deadline=room.deadline,
            turn_seconds=room.options.turn_seconds,
            is_time_called=room.called_after is not None,
            is_practice=room.is_practice,
            table_version=room.play.last_change_for([]),
        )

    def shown_to(
        self, room_id: str, keys: Set[str], rematch: Self | None, now: float
    ) -> models.Summary:
        """Describe the room for a device that has, or once had, these keys in it."""
        mine = [number for number, seat in enumerate(self.seats) if seat.holder in keys]
        has_a_place = any(seat.key in keys for seat in self.seats)
        return models.Summary(
            id=room_id,
            status=self.status,
            turn=self.turn,
            seats=shown_seats(self.seats),
            mine=mine,
            is_member=has_a_place or self.host in keys,
            has_resigned=has_a_place and not mine,
            seconds_left=self.deadline and max(0, self.deadline - now),
            goals=self.goals,
            ending=self.ending,
            cards_only=self.cards_only,
            changed_at=self.changed_at,
            is_practice=self.is_practice,
            is_rematch_waiting=rematch is not None and rematch.status == "waiting",
        )


def read_rows(stored: Iterable[tuple[str, str]]) -> dict[str, SummaryRow]:
    """Read each room's id and JSON, and leave out any that cannot be read."""
    rows = {}
    for room_id, text in stored:
        with suppress(ValidationError):
            rows[room_id] = SummaryRow.model_validate_json(text)
    return rows
