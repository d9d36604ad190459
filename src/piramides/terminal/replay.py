"""Showing a record from start to end."""

from piramides.formats import Record, display_names
from piramides.locales import rulebook
from piramides.terminal import drawing
from piramides.terminal.narrator import Narrator
from piramides.terminal.screen import Screen


def show_replay(record: Record, screen: Screen) -> None:
    """Show every turn of a record, the final table and the outcome.

    Hands are shown only if the game is over, since an unfinished one may be resumed.
    """
    view = record.game.view()
    names = display_names(record.players, screen.words)
    narrator = Narrator(screen, names)
    screen.say("terminal.title", "bold", names=names)
    screen.show(*rulebook.house_rules(view.rules, screen.words))
    for number, turn in enumerate(view.history, start=1):
        narrator.show_turn(number, turn)
    screen.show("", drawing.table(view.table, screen))
    if view.outcome:
        for seat, name in enumerate(names):
            if hand := record.game.view(seat).hand:
                screen.say("terminal.held", name=name, cards=hand)
    narrator.show_ending(view)
