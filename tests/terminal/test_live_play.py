"""Through a real pseudo-terminal, read back by a terminal emulator."""

import os
import sys

import pytest

from piramides import Game, load_record

pytestmark = pytest.mark.skipif(os.name == "nt", reason="needs a pseudo-terminal")

ANA, LUIS = ([card.name() for card in hand] for hand in Game.new(seed=7).hands)


class Terminal:
    def __init__(self, **environment):
        import pexpect
        import pyte

        arguments = ["-m", "piramides", "play", "Ana", "Luis", "--seed", "7", "--save", "g.json"]
        environment = os.environ | {"TERM": "xterm-256color"} | environment
        self.child = pexpect.spawn(
            sys.executable, arguments, env=environment, dimensions=(12, 80), encoding="utf-8"
        )
        self.screen = pyte.HistoryScreen(80, 12, history=10_000)
        self._stream = pyte.Stream(self.screen)

    def wait_for(self, text):
        """All that a person could then read, on screen or by scrolling back."""
        self.child.expect_exact(text, timeout=60)
        self._stream.feed(self.child.before + self.child.after)
        past = ["".join(line[x].data for x in range(80)) for line in self.screen.history.top]
        return "\n".join(past + self.screen.display)

    def lift_curtain(self, name):
        self.wait_for("press Enter")
        self.child.sendline()
        return self.wait_for(f"{name}>")


def test_the_curtain_removes_a_hand_from_the_screen_and_the_scrollback():
    terminal = Terminal()
    assert ANA[0] in terminal.lift_curtain("Ana")
    terminal.child.sendline("x:toucan")
    readable = terminal.wait_for("Luis is next")
    assert "Ana exchanges a card" in readable
    assert not [name for name in (*ANA, *LUIS) if name.lower() in readable.lower()]
    readable = terminal.lift_curtain("Luis")
    assert [name for name in (*ANA, *LUIS) if name in readable] == LUIS


def test_ctrl_c_hides_the_hand_and_loses_nothing():
    terminal = Terminal()
    terminal.lift_curtain("Ana")
    terminal.child.sendline("r3-t")
    terminal.lift_curtain("Luis")
    terminal.child.sendintr()
    assert LUIS[0] not in terminal.wait_for("--resume g.json")
    assert terminal.child.wait() == 130
    assert len(load_record("g.json").game.moves) == 1


@pytest.mark.parametrize(("environment", "painted"), [({}, True), ({"NO_COLOR": "1"}, False)])
def test_pyramids_are_painted_unless_no_color_is_set(environment, painted):
    terminal = Terminal(**environment)
    terminal.lift_curtain("Ana")
    paints = {cell.bg for line in terminal.screen.buffer.values() for cell in line.values()}
    assert len(paints - {"default"}) == (5 if painted else 0)
