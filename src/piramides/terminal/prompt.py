"""Asking a person for a move."""

from collections.abc import Callable, Iterable, Mapping
from itertools import groupby

from rich.text import Text

from piramides.formats.deck_terms import normalised_words
from piramides.locales import rulebook
from piramides.rules import Exchange, GameError, Move, View
from piramides.terminal.screen import Screen
from piramides.terminal.spelling import EXCHANGE_WORDS, as_notation, spelled

# The English and Spanish words both work, whatever the chosen language.
_COMMANDS = {
    "help": ("help", "ayuda", "h", "?"),
    "moves": ("moves", "jugadas", "movimientos"),
    "rules": ("rules", "reglas"),
    "table": ("table", "mesa"),
    "hint": ("hint", "pista"),
    "undo": ("undo", "deshacer", "atras"),
    "solution": ("solution", "solucion"),
    "exchange": EXCHANGE_WORDS,
    "quit": ("quit", "salir", "exit", "q"),
}
_STYLES = {"ruling": "italic", "house": "bold italic"}


class QuitError(Exception):
    """The person asked to stop."""


def ask_move(
    current_view: Callable[[], View],
    name: str,
    screen: Screen,
    commands: Mapping[str, Callable[[], None]],
) -> Move:
    """Prompt until the person gives a legal move, answering commands and explaining errors.

    `commands` are the caller's own, and may change the view. Raises `QuitError` if the person
    quits, and `EOFError` if input runs out.
    """
    while True:
        line = screen.ask(f"{name}>")
        command, view = command_named(line), current_view()
        if command == "quit":
            raise QuitError
        if command and command in commands:
            commands[command]()
        elif command == "moves":
            legal = _spell(view.legal_moves(), view, screen)
            for _, moves in groupby(legal, key=lambda move: move[:2]):
                screen.show(Text("  ".join(moves)))
        elif command == "exchange" and view.hand:
            exchanges = (Exchange(card.id) for card in view.hand)
            screen.say("terminal.which_card", moves=_spell(exchanges, view, screen))
        elif command == "rules":
            _show_rules(view, screen)
        elif line:
            try:
                return view.check(as_notation(line, view))
            except GameError as error:
                _explain(error, view, screen)


def command_named(line: str) -> str | None:
    """Return the command that a line asks for, whatever its case, accents or punctuation."""
    term = " ".join(normalised_words(line)) or line
    return next((command for command, terms in _COMMANDS.items() if term in terms), None)


def _spell(moves: Iterable[Move], view: View, screen: Screen) -> list[str]:
    return [spelled(move, view.hand, screen.words.language) for move in moves]


def _explain(error: GameError, view: View, screen: Screen) -> None:
    """Show why a move was refused, with any moves to choose from as the person would type them."""
    if isinstance(moves := error.params.get("moves"), list):
        error = GameError(error.code, **{**error.params, "moves": _spell(moves, view, screen)})
    place = "" if screen.is_interactive else screen.words("terminal.line", line=screen.lines_read)
    screen.show(Text(f"{place} {screen.words.error(error)}".lstrip(), "bold"))
    if error.code == "unreadable_move":
        screen.say("terminal.commands")


def _show_rules(view: View, screen: Screen) -> None:
    for section in rulebook.in_force(view.rules):
        screen.show("")
        screen.say(f"rules.{section.name}.title", "bold")
        for part in section.paragraphs:
            screen.show(Text(part.text(view.rules, screen.words), _STYLES.get(part.kind, "")))
    screen.show("")
    screen.say("rules.credits", "dim")
