"""Describing a room for one device, with no other seat's secrets."""

from dataclasses import dataclass, replace

from piramides.art.avatar import AVATARS
from piramides.formats import visible_name
from piramides.rooms import models, scene, take_back
from piramides.rooms.room import Room


@dataclass(frozen=True, slots=True)
class Viewer:
    """Who is looking at which room."""

    room_id: str
    key: str | None = None
    """The hash of the device's token. A spectator has none."""

    seat: int | None = None
    """Which of its seats a device with several asks to see."""


def public_scene(room: Room) -> models.PublicScene:
    """Describe the room's game as everyone sees it."""
    public = room.play.public_scene()
    return public if room.status == "playing" else replace(public, turn=None)


def room_state(room: Room, public: models.PublicScene, viewer: Viewer) -> models.State:
    """Add the room's own facts, and this viewer's secrets, to its `public_scene`."""
    key, undo = viewer.key, take_back.last_decision(room, viewer.key)
    mine = room.seats_of(key)
    seat = viewer.seat if viewer.seat in mine else mine[0] if len(mine) == 1 else None
    return models.State(
        **vars(public),
        **vars(_secrets(room, seat)),
        hands=_hands(room) if room.are_hands_open else None,
        id=room.id,
        version=room.version,
        status=room.status,
        seats=_seats(room),
        seat=seat,
        mine=mine,
        is_host=key == room.host,
        one_device=room.is_on_one_device,
        allows_hints=room.allows_hints,
        takes_bots=room.has_turns,
        options=room.options,
        code=room.code,
        rematch=room.rematch,
        rematch_of=room.rematch_of,
        news=list(room.news),
        can_take_back=isinstance(undo, int),
        take_back_seats=room.seats_since(undo) if isinstance(undo, int) else [],
        take_back_obstacle=None if isinstance(undo, int) else undo,
        take_back=_take_back(room, key),
    )


def summary(room: Room, rematch: Room | None) -> models.Summary:
    public = room.play.public_scene()
    return models.Summary(
        id=room.id,
        status=room.status,
        seats=_seats(room),
        goals=[len(score.won) for score in public.scores],
        winner=public.outcome.winner if public.outcome else None,
        changed_at=room.changed_at,
        is_rematch_waiting=rematch is not None and rematch.status == "waiting",
    )


def damaged_summary(room_id: str) -> models.Summary:
    return models.Summary(
        id=room_id,
        status="closed",
        seats=[],
        goals=[],
        winner=None,
        changed_at=0,
        is_rematch_waiting=False,
        is_damaged=True,
    )


def _take_back(room: Room, key: str | None) -> models.TakeBack | None:
    if not (asked := room.take_back):
        return None
    silent = room.keys.difference(asked.agreed)
    return models.TakeBack(
        seat=asked.seat,
        turns=asked.turns,
        agreed=key in asked.agreed,
        seats=room.seats_since(asked.turns),
        waiting_for=[number for number, seat in enumerate(room.seats) if seat.key in silent],
    )


def _hands(room: Room) -> list[list[str]]:
    return [room.play.secrets(seat).hand for seat in range(len(room.seats))]


def _secrets(room: Room, seat: int | None) -> models.Secrets:
    # Until every seat is taken, someone could look at a hand and then change seats.
    if seat is None or not room.is_full:
        return scene.NO_SECRETS
    secrets = room.play.secrets(seat)
    return replace(secrets, legal_moves=[], lifts=[]) if room.stopped or room.rematch else secrets


def _seats(room: Room) -> list[models.Seat]:
    return [
        models.Seat(
            kind=seat.kind,
            name=visible_name(seat.name),
            level=seat.level,
            stand_in=seat.stand_in,
            invited=seat.invited,
            picture=picture,
        )
        for seat, picture in zip(room.seats, _pictures(room), strict=True)
    ]


def _pictures(room: Room) -> list[str]:
    """Give each person the picture that they chose, or a spare one if it is missing or taken."""
    chosen = [seat.picture for seat in room.seats]
    spare = (picture for picture in AVATARS if picture not in chosen)
    pictures: list[str] = []
    for seat in room.seats:
        if seat.kind == "open" or (seat.level and not seat.stand_in):
            pictures.append("bot" if seat.level else "")
        else:
            pictures.append(seat.picture if seat.picture not in ("", *pictures) else next(spare))
    return pictures
