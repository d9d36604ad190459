"""A room as one device may see it."""

from dataclasses import dataclass

from piramides.server import scene
from piramides.server.rooms import take_back
from piramides.server.rooms.room import Room
from piramides.server.scene import Json


@dataclass(frozen=True, slots=True)
class Viewer:
    key: str | None = None
    seat: int | None = None
    """Which of its seats a device with several asks for."""


class States:
    """Builds what all viewers of one version share only once."""

    def __init__(self, room: Room, previous: "States | None" = None) -> None:
        self._room: Room = room
        self._private: dict[int | None, Json] = {}
        status = room.status
        # Until every seat is taken, someone could look at a hand and then change seats.
        shows_hands = room.has_ended or (room.options.open_hands and room.is_full)
        seats = range(len(room.seats))
        view, told = room.game.view(), ()
        if previous and previous._room.version + 1 == room.version:
            is_one_turn_on = previous._shared["turns"] + 1 == len(view.history)
            told = previous._shared["moves"] if is_one_turn_on else ()
        self._shared: Json = scene.public(view, told=told) | {
            "id": room.id,
            "version": room.version,
            "status": status,
            "turn": room.game.turn if status == "playing" else None,
            "seats": seat_list(room),
            "hands": [scene.ids(room.game.view(n).hand) for n in seats] if shows_hands else None,
            "options": room.options.model_dump(),
            "allows_hints": room.allows_hints,
            "code": room.code,
            "one_device": room.is_on_one_device,
            "rematch": room.rematch,
        }

    def of(self, viewer: Viewer) -> Json:
        room, key = self._room, viewer.key
        mine = room.seats_of(key)
        seat = viewer.seat if viewer.seat in mine else mine[0] if len(mine) == 1 else None
        asked = room.take_back
        return {
            **self._shared,
            **self._secrets(seat),
            "seat": seat,
            "mine": mine,
            "is_host": key == room.host,
            "can_take_back": not asked and take_back.last_decision(room, key) is not None,
            "take_back": asked
            and {"seat": asked.seat, "turns": asked.turns, "agreed": key in asked.agreed},
        }

    def _secrets(self, seat: int | None) -> Json:
        if seat not in self._private:
            room = self._room
            secrets = scene.private(
                None if seat is None or not room.is_full else room.game.view(seat)
            )
            self._private[seat] = (
                secrets | {"legal_moves": [], "lifts": []} if room.stopped else secrets
            )
        return self._private[seat]


def seat_list(room: Room) -> list[Json]:
    return [
        {"kind": seat.kind, "name": seat.name, "level": seat.level, "stand_in": seat.stand_in}
        for seat in room.seats
    ]
