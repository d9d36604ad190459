"""The name and the picture with which each seat is shown."""

from collections.abc import Sequence

from piramides import bots
from piramides.art.avatar import AVATARS
from piramides.formats import distinct_names, visible_name
from piramides.locales import Language, Words, printable
from piramides.rooms import models, scene_models
from piramides.rooms.events import Seat

_RESERVED = ("You", "Tú", "Tu")
"""In either language, a player with such a name would be taken for the reader."""


def shown_seats(seats: Sequence[Seat]) -> list[models.Seat]:
    names = zip(_names(seats, "es"), _names(seats, "en"), strict=True)
    return [
        models.Seat(
            kind=seat.kind,
            name=visible_name(seat.name),
            shown=scene_models.Names(es=spanish, en=english),
            level=seat.level if seat.level in bots.LEVELS else None,
            stand_in=seat.stand_in,
            resigned=seat.resigned,
            invited=seat.invited,
            picture=picture,
        )
        for seat, (spanish, english), picture in zip(seats, names, _pictures(seats), strict=True)
    ]


def _names(seats: Sequence[Seat], language: Language) -> list[str]:
    words = Words(language)

    def usual(seat: Seat, number: int) -> str:
        if not seat.level or seat.stand_in:
            return words("name.numbered", number=number)
        return words(f"rival.{seat.level}.name" if seat.level in bots.LADDER else "name.bot")

    names = [
        printable(visible_name(seat.name)) or usual(seat, n) for n, seat in enumerate(seats, 1)
    ]
    return distinct_names(names, _RESERVED)


def _pictures(seats: Sequence[Seat]) -> list[str]:
    """Give each person the picture that they chose, or a spare one if it is missing or taken."""
    chosen = [seat.picture for seat in seats]
    spare = (picture for picture in AVATARS if picture not in chosen)
    pictures: list[str] = []
    for seat in seats:
        if seat.level and not seat.stand_in:
            pictures.append(seat.level if seat.level in bots.LADDER else "bot")
        elif seat.kind == "open":
            pictures.append("")
        else:
            pictures.append(seat.picture if seat.picture not in ("", *pictures) else next(spare))
    return pictures
