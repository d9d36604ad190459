"""A game at one terminal, from the first turn to the last or until someone stops it."""

from collections.abc import Callable, Mapping
from dataclasses import replace

from piramides.bots import Bot
from piramides.formats import Record, display_names
from piramides.locales import rulebook
from piramides.rules import GameError, Move, View
from piramides.terminal.coaching import show_hint
from piramides.terminal.narrator import Narrator
from piramides.terminal.prompt import QuitError, ask_move, command_named
from piramides.terminal.screen import Screen

MAX_BOT_ONLY_TURNS = 1000
"""The turn limit of a game with no people in it, since random bots may never finish."""

_SECONDS_PER_BOT_TURN = 0.6
_SECONDS_PER_GOAL = 1.5


class Match:
    """Runs a game: asks people and bots for moves, shows each turn and saves after it.

    `bots` maps seats to their bots. A lone person may always ask for hints; several people
    may only if `hints` is set. `seed` makes hints repeatable.
    """

    def __init__(
        self,
        record: Record,
        bots: Mapping[int, Bot],
        screen: Screen,
        save: Callable[[Record], None],
        hints: bool = False,
        seed: int | None = None,
    ) -> None:
        self.record = record
        self._bots = bots
        self._screen = screen
        self._save = save
        self._names = display_names(record.players, screen.words)
        self._narrator = Narrator(screen, self._names)
        self._people_count = len(record.players) - len(bots)
        self._allows_hints = hints or self._people_count < 2
        self._seed = seed
        self._hand_is_showing = False

    def play(self) -> None:
        """Play until the game ends, someone quits or input runs out. `record` stays up to date."""
        self._introduce()
        started_at = len(self.record.game.history)
        try:
            while not (game := self.record.game).outcome:
                if not self._people_count and len(game.history) - started_at >= MAX_BOT_ONLY_TURNS:
                    break
                view = game.view(game.turn)
                bot = self._bots.get(game.turn)
                self._play_move(self._bot_move(bot, view) if bot else self._person_move(view))
        except (QuitError, EOFError):
            self._screen.show("")
        finally:
            self._hide_hand()
        self._narrator.show_ending(self.record.game.view())

    def _introduce(self) -> None:
        view = self.record.game.view()
        self._screen.say("terminal.title", "bold", names=self._names)
        self._screen.show(*rulebook.house_rules(view.rules, self._screen.words))
        if self._people_count and not view.outcome:
            self._screen.say("terminal.welcome")
            self._screen.say("terminal.commands")
        self._narrator.show_last_turns(view)

    def _bot_move(self, bot: Bot, view: View) -> Move:
        if self._people_count:
            self._screen.pause(_SECONDS_PER_BOT_TURN)
        return bot.choose(view)

    def _person_move(self, view: View) -> Move:
        """Show a person the table and their hand, and ask for a move.

        When people share the terminal, it first waits for Enter, so the others can look away.
        """
        name = self._names[view.turn]
        if self._people_count > 1 and self._screen.is_interactive:
            self._screen.show("")
            answer = self._screen.ask(self._screen.words("terminal.curtain", name=name))
            if command_named(answer) == "quit":
                raise QuitError
            self._screen.clear()
            self._narrator.show_last_turns(view)
        self._show_table_and_hand(view)
        commands = {
            "help": lambda: self._screen.say("terminal.help"),
            "table": lambda: self._show_table_and_hand(view),
            "hint": lambda: self._hint(view),
        }
        return ask_move(lambda: view, name, self._screen, commands)

    def _show_table_and_hand(self, view: View) -> None:
        self._narrator.show_position(view)
        self._hand_is_showing = True
        self._narrator.show_hand(view)

    def _hint(self, view: View) -> None:
        try:
            if not self._allows_hints:
                raise GameError("hints_need_flag")
            show_hint(view, self._names, self._screen, self._seed)
        except GameError as error:
            self._screen.show(self._screen.words.error(error))

    def _play_move(self, move: Move) -> None:
        self.record = replace(self.record, game=self.record.game.play(move))
        self._hide_hand()
        self._save(self.record)
        history = self.record.game.view().history
        self._narrator.show_turn(len(history), history[-1])
        if history[-1].goal and self._people_count:
            self._screen.pause(_SECONDS_PER_GOAL)

    def _hide_hand(self) -> None:
        """Clear the screen if it shows a hand that another person must not see."""
        if self._hand_is_showing and self._people_count > 1:
            self._screen.clear()
        self._hand_is_showing = False
