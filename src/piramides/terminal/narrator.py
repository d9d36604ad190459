"""Showing a game's turns, table, scores and hands."""

from collections.abc import Sequence

from rich.table import Table as Grid
from rich.text import Text

from piramides.rules import Card, Exchange, Place, Reason, Turn, View
from piramides.rules.ending import races
from piramides.rules.limit import Limit
from piramides.terminal import drawing
from piramides.terminal.screen import Screen
from piramides.terminal.spelling import spelled


class Narrator:
    """Prints the parts of a game. It is given only views, so it cannot reveal a hidden card."""

    def __init__(self, screen: Screen, names: Sequence[str]) -> None:
        self._screen = screen
        self._words = screen.words
        self._names = names

    def show_turn(self, number: int, turn: Turn) -> None:
        """Show a turn as one line. For a goal, also show the card and the tower before it fell."""
        self._screen.show(self._turn_line(number, turn))
        if goal := turn.goal:
            scene = Grid.grid(padding=(0, 2))
            scene.add_column(width=14, vertical="bottom")
            scene.add_column(vertical="bottom")
            standing = drawing.tower(turn.fallen, goal.figure, "<")
            scene.add_row(standing, drawing.cards([goal], self._words, with_ids=False))
            self._screen.show("")
            self._screen.say("turn.goal", "bold", name=self._names[turn.seat], card=goal)
            self._screen.show(scene)
            self._screen.say("turn.falls")
            self._screen.show("")

    def show_last_turns(self, view: View) -> None:
        """Show the last round: the previous move of the seat on turn, and every move since."""
        numbered = list(enumerate(view.history, start=1))
        self._screen.show(*(self._turn_line(*pair) for pair in numbered[-view.players :]))

    def show_position(self, view: View) -> None:
        """Show the scores and the table."""
        self._screen.show("")
        self.show_seats(view)
        self.show_table(view)

    def show_table(self, view: View) -> None:
        self._screen.show(
            "",
            drawing.table(view.table, self._screen),
            drawing.legend(self._words, any_locked=bool(view.locked)),
        )

    def show_seats(self, view: View) -> None:
        """Show each player's progress towards each way of winning, and the cards they have won."""
        grid = Grid(box=None, padding=(0, 1), pad_edge=False, header_style="dim")
        grid.add_column(self._words("table.pile", count=view.pile_size), max_width=22)
        for race in races((), view.rules):
            grid.add_column(self._words(f"race.{race.reason}"), justify="center", no_wrap=True)
        grid.add_column(self._words("terminal.shown"), overflow="fold")
        for seat, won in enumerate(view.won):
            on_turn = seat == view.turn and not view.outcome
            name = Text(f"{'>' if on_turn else ' '} {self._names[seat]}", "bold" * on_turn)
            progress = [f"{race.have}/{race.need}" for race in races(won, view.rules)]
            grid.add_row(name, *progress, Text(", ").join(map(self._shown_card, won)))
        self._screen.show(grid)
        if (limit := view.limit) and not view.outcome:
            self._screen.show(self._limit_line(limit))

    def show_hand(self, view: View) -> None:
        """Show the hand, and point out any figure that stands on the table but does not score."""
        if not view.hand:
            self._screen.say("table.no_cards")
            return
        self._screen.show(drawing.cards(view.hand, self._words))
        if view.rules.claim == "formed":
            for card in view.hand:
                if view.table.shows(card.figure):
                    self._screen.say("table.stands_unformed", card=card)

    def show_ending(self, view: View) -> None:
        """Show the scores, and who won or that the game is unfinished."""
        self._screen.show("")
        self.show_seats(view)
        self._screen.show("")
        if outcome := view.outcome:
            name, count = self._names[outcome.winner], len(view.won[outcome.winner])
            key = f"outcome.{outcome.reason}"
            if outcome.reason is Reason.MOST_GOALS and (limit := view.limit):
                key += "_overtime" * limit.is_overtime + "_tied" * limit.is_tied
            self._screen.say(key, "bold", name=name, count=count)
        else:
            self._screen.say("outcome.unfinished", count=len(view.history))

    def _limit_line(self, limit: Limit) -> str:
        if limit.is_overtime:
            return f"{self._words('limit.none_left')}. {self._words('limit.overtime')}."
        left = self._words("limit.left", count=limit.rounds_left)
        if limit.leader is None:
            return f"{left}. {self._words('limit.nobody')}."
        key = "limit.tied" if limit.is_tied else "limit.leads"
        return f"{left}. {self._words(key, name=self._names[limit.leader])}."

    def _shown_card(self, card: Card) -> Text:
        label = self._words("terminal.shown_card", card=card, colour=card.frame)
        return drawing.painted(label, card.frame)

    def _turn_line(self, number: int, turn: Turn) -> Text:
        name = self._names[turn.seat]
        match turn.move:
            case Place(piece, onto):
                what = "trio" if len(turn.lifted) > 1 else "piece"
                key = f"turn.{what}_to_{'tower' if onto else 'table'}"
                sentence = self._screen.words_without_notation(
                    key, name=name, piece=piece, onto=onto
                )
            case Exchange():
                sentence = self._words("turn.exchange", name=name)
            case _:
                sentence = self._words("turn.pass", name=name)
        move = spelled(turn.move, [turn.goal] if turn.goal else [], self._words.language)
        return Text.assemble((f"{number:>3}. ", "dim"), (f"{move:<5}", "bold"), " ", sentence)
