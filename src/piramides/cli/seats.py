"""Seats as they are written on the command line: a name, or `bot:LEVEL[,playouts=N]`."""

import math

from piramides.cli.failures import UsageError
from piramides.formats import Player, clean_name


def read_seat(text: str) -> Player:
    """Read a seat: a person's name, or a bot's level with its `playouts` or `seconds`.

    >>> read_seat("bot:expert,playouts=500")
    Player(name='', level='expert', playouts=500, seconds=None)
    """
    if not text.lower().startswith("bot:"):
        return Player(clean_name(text))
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


def _read_positive(option: str, text: str, kind: type[int] | type[float]) -> float:
    try:
        if 0 < (number := kind(text)) < math.inf:
            return number
    except ValueError:
        pass
    raise UsageError("bot_option_value", option=option, value=text)
