"""Hints and the review, in the terminal."""

from collections.abc import Sequence

from rich.progress import track
from rich.text import Text

from piramides.bots import coach, review
from piramides.bots.kernel import loading
from piramides.formats import Record, display_names
from piramides.rules import View
from piramides.terminal.screen import Screen
from piramides.terminal.spelling import spelled

_BARS = "▁▂▃▄▅▆▇█"
_NAME_WIDTH = 14


def wait_for_the_expert(screen: Screen) -> None:
    """Load the expert's search kernel if it is not ready, and tell the user of the wait."""
    if not loading.is_loaded():
        loading.check_numba()
        screen.say("coach.warming_up", "dim")
        loading.load()


def show_hint(view: View, names: Sequence[str], screen: Screen, seed: int | None) -> None:
    """Show the coach's move and its reason. With a seed, the hint is repeatable."""
    wait_for_the_expert(screen)
    hint = coach.hint(view, seed, playouts=None if seed is None else 100_000)
    move = spelled(hint.move, view.hand, screen.words.language)
    screen.say("terminal.hint", "bold", move=move, why=_hint_reason(hint, names, screen))


def show_review(record: Record, screen: Screen) -> None:
    """Show a graph of each player's probability of winning, then the turning points."""
    wait_for_the_expert(screen)
    game, names = record.game, display_names(record.players, screen.words)
    played = [*game.moves, None]
    steps = zip(review.positions(game), played, strict=True)
    working = screen.words("coach.working")
    moments = [
        review.judge(now, move)
        for now, move in track(steps, working, len(played), console=screen.console, transient=True)
    ]
    screen.say("coach.graph", "bold")
    width = min(len(moments), screen.width - _NAME_WIDTH - 1)
    sampled = [moments[round(n * (len(moments) - 1) / max(1, width - 1))] for n in range(width)]
    for seat, name in enumerate(names):
        bars = (
            _BARS[min(int(one.win_probabilities[seat] * len(_BARS)), len(_BARS) - 1)]
            for one in sampled
        )
        label = Text(name)
        label.truncate(_NAME_WIDTH, overflow="ellipsis", pad=True)
        screen.show(Text.assemble(label, " ", "".join(bars)))
    points = review.turning_points(moments)
    screen.show("")
    screen.say("coach.turning_points" if points else "coach.no_mistakes", "bold")
    for point in points:
        assert point.better
        heading = screen.words(
            "coach.turning_point",
            number=point.turn + 1,
            name=names[point.seat],
            loss=round(100 * point.loss),
        )
        why = _hint_reason(point.better, names, screen)
        screen.say(
            "terminal.better",
            heading=heading,
            played=spelled(game.moves[point.turn], game.deck, screen.words.language),
            move=spelled(point.better.move, game.deck, screen.words.language),
            why=why,
        )


def _hint_reason(hint: coach.Hint, names: Sequence[str], screen: Screen) -> str:
    rival = "" if hint.rival is None else names[hint.rival]
    return screen.words(f"coach.why.{hint.why}", card=hint.card, name=rival)
