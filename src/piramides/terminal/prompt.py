"""Asking a person for a move."""

import re
from collections.abc import Callable
from itertools import groupby

from rich.text import Text

from piramides.formats.deck_terms import normalised_words
from piramides.locales import rulebook
from piramides.rules import GameError, Move, View
from piramides.terminal.narrator import Narrator
from piramides.terminal.screen import Screen

# The English and Spanish words both work, whatever the chosen language.
_COMMANDS = {
    "help": ("help", "ayuda", "h", "?"),
    "moves": ("moves", "jugadas", "movimientos"),
    "rules": ("rules", "reglas"),
    "table": ("table", "mesa"),
    "hint": ("hint", "pista"),
    "exchange": ("x", "exchange", "cambiar"),
    "quit": ("quit", "salir", "exit", "q"),
}
_STYLES = {"ruling": "italic", "house": "bold italic"}
_EXCHANGE = re.compile(r"(?:x|exchange|cambiar)\s*[:\s]\s*(.+)")
_PLACE = re.compile(r"([rygbk][123])[\s>-]*([rygbk][123]|t|table|mesa)\s*(?::(.+))?")


class QuitError(Exception):
    """The person asked to stop."""


def ask_move(
    view: View, name: str, screen: Screen, narrator: Narrator, hint: Callable[[], None]
) -> Move:
    """Prompt until the person gives a legal move, answering commands and explaining errors.

    Raises `QuitError` if they quit, and `EOFError` if input runs out.
    """
    while True:
        line = screen.ask(f"{name}>")
        command = next((key for key, terms in _COMMANDS.items() if line.lower() in terms), None)
        if command == "quit":
            raise QuitError
        if command == "help":
            screen.say("terminal.help")
        elif command == "moves":
            for _, moves in groupby(map(str, view.legal_moves()), key=lambda move: move[:2]):
                screen.show(Text("  ".join(moves)))
        elif command == "hint":
            hint()
        elif command == "exchange" and view.hand:
            screen.say("terminal.which_card", moves=[f"x:{card}" for card in view.hand])
        elif command == "rules":
            _show_rules(view, screen)
        elif command == "table":
            narrator.show_position(view)
            narrator.show_hand(view)
        elif line:
            try:
                return view.check(as_notation(line, view))
            except GameError as error:
                screen.show(Text(screen.words.error(error), "bold"))
                if error.code == "unreadable_move":
                    screen.say("terminal.commands")


def as_notation(line: str, view: View) -> str:
    """Convert informal input to notation: `r3 g3`, `pasar`, or a card's name for its id."""
    text = line.lower()
    if text in ("pasar", "paso"):
        return "pass"
    if found := _EXCHANGE.fullmatch(text):
        return f"x:{_card_id(found[1], view)}"
    if found := _PLACE.fullmatch(text):
        piece, onto, goal = found.groups()
        return f"{piece}-{onto}" + (f":{_card_id(goal, view)}" if goal else "")
    return line


def _card_id(text: str, view: View) -> str:
    """Return the id of the one card in hand with this name, or else the text unchanged."""
    if any(card.id == text.strip() for card in view.hand):
        return text
    named = [
        card.id
        for card in view.hand
        if normalised_words(text)
        in (normalised_words(card.name("es")), normalised_words(card.name("en")))
    ]
    return named[0] if len(named) == 1 else text


def _show_rules(view: View, screen: Screen) -> None:
    for section in rulebook.in_force(view.rules):
        screen.show("")
        screen.say(f"rules.{section.name}.title", "bold")
        for part in section.paragraphs:
            screen.show(Text(part.text(view.rules, screen.words), _STYLES.get(part.kind, "")))
    screen.show("")
    screen.say("rules.credits", "dim")
