"""Seats as they are written on the command line: a name, or `bot:` and a level or a class."""

import math
from collections.abc import Iterable

from piramides.bots.own import is_own
from piramides.cli.failures import UsageError
from piramides.formats import Player, clean_name


def read_seat(text: str) -> Player:
    """Read a seat: a person's name, or a bot's level with its `playouts` or `seconds`.

    >>> read_seat("bot:expert,playouts=500")
    Player(name='', level='expert', playouts=500, seconds=None)
    >>> read_seat("bot:my.module:Joiner").level
    'my.module:Joiner'
    """
    if not text.lower().startswith("bot:"):
        return Player(clean_name(text))
    if is_own(own := text[len("bot:") :]):
        return Player(own.rpartition(":")[2], level=own)
    level, *settings = (part.strip() for part in text[len("bot:") :].lower().split(","))
    playouts = seconds = None
    for setting in settings:
        option, _, value = setting.partition("=")
        if option == "playouts":
            playouts = int(_read_positive(option, value, int))
        elif option == "seconds":
            seconds = _read_positive(option, value, float)
        else:
            raise UsageError("bot_option", level=level, option=option)
    return Player(level=level, playouts=playouts, seconds=seconds)


def own_bots(players: Iterable[Player]) -> list[str]:
    """List the `package.module:Class` of each of the user's own bots, once."""
    levels = (player.level for player in players)
    return [*dict.fromkeys(level for level in levels if level and is_own(level))]


def _read_positive(option: str, text: str, kind: type[int] | type[float]) -> float:
    try:
        if 0 < (number := kind(text)) < math.inf:
            return number
    except ValueError:
        pass
    raise UsageError("bot_option_value", option=option, value=text)
