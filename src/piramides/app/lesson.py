"""The lesson's game. It is played on the real rules, so it cannot teach a wrong move."""

from piramides.formats import Player, Record
from piramides.rules import STANDARD_DECK, Game

_HAND = ("traffic-light", "toucan", "boat")
_MOVES = ("y3-g3", "b3-t", "y2-b3", "k3-t", "r1-k3", "k2-t", "r3-y3", "b2-t", "x:boat")


def lesson_record() -> Record:
    order = [*_HAND, *(card.id for card in STANDARD_DECK if card.id not in _HAND)]
    game = Game.new(order=order)
    for move in _MOVES:
        game = game.play(move)
    return Record((Player(), Player(level="easy")), game)
