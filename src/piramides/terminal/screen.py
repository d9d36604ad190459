"""Terminal input and output: printing, prompting, pausing and clearing."""

import codecs
import io
import sys
import time

from rich.console import Console, RenderableType
from rich.text import Text

from piramides.locales import Language, Words, printable

# Erase the screen, then the scrollback, where a hand would otherwise stay readable.
_ERASE_EVERYTHING = "\x1b[H\x1b[2J\x1b[3J"
_BLANK_LINES_TO_HIDE_A_HAND = 200
_MAX_WIDTH = 100
_ENCODING_OF_MARK = {codecs.BOM_UTF8: "utf-8", codecs.BOM_UTF16_LE: "utf-16-le"}


class Screen:
    """The terminal, with the messages of one language."""

    def __init__(self, language: Language) -> None:
        self.words = Words(language, notation=True)
        self.words_without_notation = Words(language)
        # With no markup or emoji codes, a name such as "[red]" or ":smile:" stays text.
        self.console = Console(markup=False, emoji=False, highlight=False)
        self.console.width = min(self.console.width, _MAX_WIDTH)
        self.is_interactive = sys.stdin.isatty() and sys.stdout.isatty()
        """Whether input and output are both a terminal."""

        self.lines_read = 0

    @property
    def width(self) -> int:
        return self.console.width

    def show(self, *blocks: RenderableType) -> None:
        for block in blocks:
            self.console.print(block)

    def say(self, key: str, /, style: str = "", **params: object) -> None:
        """Show the catalogue's message for this key, in a Rich style."""
        self.show(Text(self.words(key, **params), style))

    def show_unwrapped(self, line: str) -> None:
        """Show a line without wrapping it, so that a path or a command can be copied whole."""
        self.console.print(Text(printable(line)), soft_wrap=True)

    def ask(self, prompt: str) -> str:
        """Show the prompt and read one line. Raises `EOFError` at the end of input."""
        self.console.print(Text(f"{prompt} ", "bold"), end="")
        if not (self.lines_read or self.is_interactive):
            _obey_a_byte_order_mark()
        # input() keeps a history, where the next player could see which card was exchanged.
        line = sys.stdin.readline()
        if not line:
            raise EOFError
        self.lines_read += 1
        line = line.removeprefix("\N{BYTE ORDER MARK}").strip()
        if not self.is_interactive:
            self.show(Text(printable(line)))
        return line

    def pause(self, seconds: float) -> None:
        """Wait, unless input or output is redirected."""
        if self.is_interactive:
            time.sleep(seconds)

    def clear(self) -> None:
        """Erase the screen and the scrollback, or print blank lines where that is impossible."""
        if not sys.stdout.isatty():
            return
        cannot_erase = self.console.is_dumb_terminal or self.console.legacy_windows
        sys.stdout.write("\n" * _BLANK_LINES_TO_HIDE_A_HAND if cannot_erase else _ERASE_EVERYTHING)
        sys.stdout.flush()


def _obey_a_byte_order_mark() -> None:
    """Read piped input in the encoding that its mark names, as PowerShell and Notepad write it."""
    stream = sys.stdin
    if isinstance(stream, io.TextIOWrapper) and isinstance(stream.buffer, io.BufferedReader):
        for mark, encoding in _ENCODING_OF_MARK.items():
            if stream.buffer.peek().startswith(mark):
                stream.reconfigure(encoding=encoding, errors="replace")
