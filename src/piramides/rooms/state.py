"""Describing a room for one device, with no other seat's secrets."""

from dataclasses import dataclass, replace

from piramides.rooms import models, scene, scene_models, take_back
from piramides.rooms.play import RECENT_MOVES, CardsPlay, table_of
from piramides.rooms.room import Room


@dataclass(frozen=True, slots=True)
class Viewer:
    """Who is looking at which room."""

    room_id: str
    key: str | None = None
    """The hash of the device's token. A spectator has none."""
    seat: int | None = None
    """Which of its seats a device with several asks to see."""

    def seat_in(self, room: Room) -> int | None:
        """Return the seat whose secrets are shown: the one asked for, or the device's only one."""
        mine = room.seating.seats_of(self.key)
        return self.seat if self.seat in mine else mine[0] if len(mine) == 1 else None


def public_scene(room: Room) -> scene_models.PublicTable | scene_models.PublicCards:
    """Describe the room's game as everyone sees it."""
    play, open_hands = room.play, room.open_hands
    hands = [*map(scene.ids, open_hands)] if open_hands else None
    if isinstance(play, CardsPlay):
        return scene.public_cards(play.game.view(), RECENT_MOVES, hands)
    table = scene.public_table(play.game.view(), play.log[-RECENT_MOVES:], hands)
    if limit := room.limit_if_called:
        table = replace(table, limit=limit)
    return table if room.status == "playing" else replace(table, turn=None, outcome=room.outcome)


def room_state(
    room: Room,
    public: scene_models.PublicTable | scene_models.PublicCards,
    seats: list[models.Seat],
    viewer: Viewer,
) -> models.State:
    """Add the room's own facts, and this viewer's secrets, to what everyone sees."""
    facts = _facts(room, seats, viewer)
    # Until every seat is taken, someone could look at a hand and then change seats.
    seat = facts.seat if room.seating.is_full else None
    if isinstance(room.play, CardsPlay):
        cards = scene.cards_secrets(room.play.game.view(seat), can_move=not room.stopped)
        return models.CardsState(**vars(facts), **vars(public), **vars(cards))
    secrets = scene.table_secrets(room.play.game.view(seat), can_move=not room.is_cut_short)
    undo = take_back.last_decision(room, viewer.key)
    return models.TableState(
        **vars(facts),
        **vars(public),
        **vars(secrets),
        allows_hints=room.allows_hints,
        take_back_seats=room.play.turns.seats_since(undo) if isinstance(undo, int) else [],
        take_back_obstacle=None if isinstance(undo, int) else undo,
        take_back=_take_back(room, viewer.key),
    )


def _facts(room: Room, seats: list[models.Seat], viewer: Viewer) -> models.RoomFacts:
    seating, key = room.seating, viewer.key
    mine = seating.places_of(key) if room.has_ended else seating.seats_of(key)
    return models.RoomFacts(
        id=room.id,
        version=room.version,
        status=room.status,
        seats=seats,
        seat=viewer.seat_in(room),
        mine=mine,
        is_host=key == seating.host,
        host_candidates=sorted({*seating.host_votes.values()}),
        host_vote=seating.host_votes.get(key or ""),
        one_device=seating.is_on_one_device,
        options=room.options,
        code=room.code,
        ending=room.ending,
        gathering=room.gathering if room.is_organised else None,
        rematch=room.rematch,
        rematch_of=room.rematch_of,
        is_practice=room.is_practice,
        # A name that a player has given up is not for whoever has the link.
        news=room.news if key else tuple(replace(one, name="") for one in room.news),
        phrases=room.phrases,
        deadline=room.deadline,
        is_over_days=room.options.is_over_days,
    )


def _take_back(room: Room, key: str | None) -> models.TakeBack | None:
    play = table_of(room.play)
    if not (asked := play.take_back):
        return None
    silent = room.seating.keys.difference(asked.agreed)
    return models.TakeBack(
        seat=asked.seat,
        turns=asked.turns,
        agreed=key in asked.agreed,
        seats=play.turns.seats_since(asked.turns),
        waiting_for=[n for n, seat in enumerate(room.seating.seats) if seat.holder in silent],
    )
