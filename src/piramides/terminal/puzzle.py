"""Playing a puzzle in the terminal."""

from piramides.puzzles import Puzzle
from piramides.rules import Move
from piramides.terminal import drawing
from piramides.terminal.narrator import Narrator
from piramides.terminal.prompt import QuitError, ask_move
from piramides.terminal.screen import Screen
from piramides.terminal.spelling import spelled


class PuzzleSession:
    """Asks for moves until the puzzle is solved, the person quits or input runs out."""

    def __init__(self, puzzle: Puzzle, screen: Screen) -> None:
        self._puzzle = puzzle
        self._screen = screen
        self._name = screen.words("name.person")
        self._narrator = Narrator(screen, [self._name])
        self._game = puzzle.game()
        self._had_a_hint = False

    def play(self) -> None:
        puzzle, screen = self._puzzle, self._screen
        screen.say("terminal.puzzle.title", "bold", id=puzzle.id, par=puzzle.par)
        screen.say("terminal.puzzle.commands")
        commands = {
            "help": lambda: screen.say("terminal.puzzle.help"),
            "table": self._show_position,
            "hint": self._hint,
            "undo": self._undo,
            "solution": self._show_solution,
        }
        try:
            while not self._game.outcome:
                self._show_position()
                move = ask_move(lambda: self._game.view(0), self._name, screen, commands)
                self._game = self._game.play(move)
                self._narrator.show_turn(len(self._game.history), self._game.history[-1])
        except (QuitError, EOFError):
            screen.show("")
            return
        moves = len(self._game.history)
        stars = puzzle.stars(moves, self._had_a_hint)
        screen.say("terminal.puzzle.solved", "bold", count=moves, par=puzzle.par, stars=stars)

    def _show_position(self) -> None:
        view = self._game.view(0)
        self._narrator.show_table(view)
        self._screen.show(drawing.cards(view.hand, self._screen.words, with_ids=False))

    def _hint(self) -> None:
        self._had_a_hint = True
        if move := self._puzzle.hint(self._game.view(0)):
            self._screen.say("terminal.puzzle.hint", move=self._spelled(move))
        else:
            self._screen.say("page.puzzle.too_far")

    def _undo(self) -> None:
        self._game = self._game.rewound(max(0, len(self._game.history) - 1))
        self._show_position()

    def _show_solution(self) -> None:
        self._had_a_hint = True
        moves = "  ".join(map(self._spelled, self._puzzle.solution))
        self._screen.say("terminal.puzzle.solution", moves=moves)

    def _spelled(self, move: Move) -> str:
        return spelled(move, self._puzzle.cards, self._screen.words.language)
