"""Showing how balanced a deck is."""

from rich import box
from rich.table import Table as Grid
from rich.text import Text

from piramides import decks
from piramides.rules import Colour, Deck, GameError, Piece
from piramides.terminal.drawing import painted
from piramides.terminal.screen import Screen

_MAX_JOINS_SHOWN = 10


def show_balance(deck: Deck, warnings: list[GameError], screen: Screen) -> None:
    """Show a deck's frames and pyramids by colour, its most shared joins and its warnings."""
    balance, words = decks.balance(deck), screen.words
    screen.say("deck.valid", "bold", count=len(deck), most=balance.most_players)
    grid = Grid("", box=box.SIMPLE_HEAD)
    for heading in ("frames", "small", "medium", "large"):
        grid.add_column(words(f"deck.{heading}"), justify="right")
    for colour in Colour:
        uses = (str(balance.uses[piece]) for piece in Piece if piece.colour is colour)
        grid.add_row(
            painted(f" {words(f'colour.{colour}')} ", colour), str(balance.frames[colour]), *uses
        )
    screen.show(grid)
    screen.say("deck.shared_joins", count=len(balance.shared_joins))
    crowded_first = sorted(balance.shared_joins.items(), key=lambda pair: -len(pair[1]))
    for (lower, upper), cards in crowded_first[:_MAX_JOINS_SHOWN]:
        screen.say("deck.join", upper=str(upper), lower=str(lower), cards=cards)
    if len(crowded_first) > _MAX_JOINS_SHOWN:
        screen.say("deck.more_joins")
    for warning in warnings:
        screen.show(Text(words.error(warning), "bold"))
