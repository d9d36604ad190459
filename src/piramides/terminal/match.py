"""A game at one terminal, from the first turn to the last or until someone stops it."""

from collections.abc import Callable, Mapping

from piramides.bots import Bot
from piramides.formats import Record, display_names
from piramides.locales import rulebook
from piramides.rules import GameError, Move, View
from piramides.terminal.coaching import show_hint, wait_for_the_expert
from piramides.terminal.narrator import Narrator
from piramides.terminal.prompt import QuitError, ask_move
from piramides.terminal.screen import Screen

MOST_TURNS_OF_BOTS_ALONE = 1000
"""Random bots may never finish, and nobody is there to stop them."""

_SECONDS_PER_BOT_TURN = 0.6
_SECONDS_PER_GOAL = 1.5


class Match:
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
        self._people = len(record.players) - len(bots)
        self._allows_hints = hints or self._people < 2
        self._seed = seed
        self._hand_is_showing = False

    def play(self) -> None:
        """Returns at the end, on `quit` or at the end of input. `record` is always current."""
        self._introduce()
        started_at = len(self.record.game.history)
        try:
            while not (game := self.record.game).outcome:
                if not self._people and len(game.history) - started_at >= MOST_TURNS_OF_BOTS_ALONE:
                    break
                view = game.view(game.turn)
                bot = self._bots.get(game.turn)
                self._make(self._bot_move(bot, view) if bot else self._person_move(view))
        except (QuitError, EOFError):
            self._screen.show("")
        finally:
            self._hide_hand()
        self._narrator.ending(self.record.game.view())

    def _introduce(self) -> None:
        view = self.record.game.view()
        self._screen.say("terminal.title", "bold", names=self._names)
        self._screen.show(*rulebook.house_rules(view.rules, self._screen.words))
        if self._people and not view.outcome:
            self._screen.say("terminal.welcome")
            self._screen.say("terminal.commands")
        self._narrator.last_turns(view)

    def _bot_move(self, bot: Bot, view: View) -> Move:
        if self._people:
            self._screen.pause(_SECONDS_PER_BOT_TURN)
        if self.record.players[view.turn].level == "expert":
            wait_for_the_expert(self._screen)
        return bot.choose(view)

    def _person_move(self, view: View) -> Move:
        name = self._names[view.turn]
        if self._people > 1 and self._screen.is_live:
            self._screen.show("")
            answer = self._screen.ask(self._screen.words("terminal.curtain", name=name))
            if answer.lower() in ("quit", "salir"):
                raise QuitError
            self._screen.wipe()
            self._narrator.last_turns(view)
        self._narrator.position(view)
        self._hand_is_showing = True
        self._narrator.hand(view)
        return ask_move(view, name, self._screen, self._narrator, lambda: self._hint(view))

    def _hint(self, view: View) -> None:
        try:
            if not self._allows_hints:
                raise GameError("hints_need_flag")
            show_hint(view, self._names, self._screen, self._seed)
        except GameError as error:
            self._screen.show(self._screen.words.error(error))

    def _make(self, move: Move) -> None:
        self.record = Record(self.record.players, self.record.game.play(move))
        self._hide_hand()
        self._save(self.record)
        history = self.record.game.view().history
        self._narrator.turn(len(history), history[-1])
        if history[-1].goal and self._people:
            self._screen.pause(_SECONDS_PER_GOAL)

    def _hide_hand(self) -> None:
        if self._hand_is_showing and self._people > 1:
            self._screen.wipe()
        self._hand_is_showing = False
