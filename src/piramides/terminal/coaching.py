"""Hints and the review, in the terminal."""

from collections.abc import Sequence

from rich.progress import track
from rich.text import Text

from piramides import bots
from piramides.bots import review, story
from piramides.bots.deciding import deciding_turn
from piramides.bots.goals import goal_of
from piramides.formats import Record, display_names
from piramides.puzzles.own import missed_goals
from piramides.rules import Game, View
from piramides.terminal import drawing
from piramides.terminal.screen import Screen
from piramides.terminal.spelling import spelled

_BARS, _ASCII_BARS = "▁▂▃▄▅▆▇█", "0123456789"
_NAME_WIDTH = 14


def show_hint(view: View, names: Sequence[str], screen: Screen, seed: int | None) -> None:
    """Show the coach's move and its reason, with its card numbered on the table.

    With a seed, the hint is repeatable.
    """
    hint = bots.hint(view, seed, playouts=None if seed is None else 100_000)
    move = spelled(hint.move, view.hand, screen.words.language)
    screen.say("terminal.hint", "bold", move=move, why=_reason(hint, names, screen))
    if hint.subject and not goal_of(view, hint.move):
        screen.show(drawing.table(view.table, screen, hint.subject.figure))
        screen.say("terminal.numbered", card=hint.subject)
    if hint.danger:
        screen.say("terminal.danger", move=spelled(hint.danger, (), screen.words.language))
    if hint.card and hint.card not in view.hand:
        screen.show(drawing.cards([hint.card], screen.words, with_ids=False))


def show_review(record: Record, screen: Screen) -> None:
    """Show each player's chances, the goals against them, and their worst and best moves."""
    names, steps = display_names(record.players, screen.words), list(review.turns_to_judge(record))
    working = screen.words("coach.working")
    turns = [
        review.judge(game, played, record.open_hands)
        for game, played in track(steps, working, console=screen.console, transient=True)
    ]
    _show_graph(turns, names, screen)
    setbacks = [
        story.setback(record.game, scored, seat, record.open_hands)
        for scored, seat in review.goals_to_tell(record)
    ]
    if setbacks:
        screen.show("")
        screen.say("terminal.setbacks", "bold")
    for setback in setbacks:
        _show_setback(setback, record.game, names, screen)
    highlights = review.highlights(turns, setbacks)
    mistakes = [one for one in highlights if one.is_mistake]
    screen.show("")
    screen.say("coach.mistakes" if mistakes else "coach.no_mistakes", "bold")
    for number, highlight in enumerate(highlights):
        if number == len(mistakes):
            screen.show("")
            screen.say("coach.best_moves", "bold", count=len(highlights) - number)
        _show_highlight(highlight, record.game, names, screen)
    _show_what_to_try(record, names, screen)


def _show_setback(told: story.Setback, game: Game, names: Sequence[str], screen: Screen) -> None:
    words, name, number = screen.words, names[told.seat], told.turn + 1
    percent = int(100 * told.probability)
    parts = [
        words("coach.story.goal", number=told.scored + 1, name=names[told.scorer], card=told.card),
        told.seen is not None and words("coach.story.seen", number=told.seen + 1),
        words(f"coach.story.{told.verdict}", name=name, number=number, percent=percent),
        told.is_opened and words("coach.story.opened"),
    ]
    if told.stop:
        move = spelled(told.stop, game.deck, words.language)
        parts.append(f"{words('coach.story.stop', number=number)} {move}.")
    screen.show(Text(" ".join(part for part in parts if part)))


def _show_what_to_try(record: Record, names: Sequence[str], screen: Screen) -> None:
    """Name the deciding turn, and give the missed goals as puzzles."""
    game, people = record.game, [n for n, one in enumerate(record.players) if not one.is_bot]
    if game.outcome:
        loser = next((seat for seat in people if seat != game.outcome.winner), None)
        found = deciding_turn(game, loser, record.open_hands)
        key, name = f"coach.decided.{found.why}", names[found.seat]
        screen.show("")
        screen.say(key, "bold", number=found.turn + 1, name=name, card=found.card)
    if puzzles := missed_goals(game, people, record.open_hands):
        screen.show("")
        screen.say("terminal.own_puzzles", "bold")
    for puzzle_id in puzzles:
        screen.show_unwrapped(f"piramides puzzle {puzzle_id}")


def _show_graph(turns: Sequence[review.TurnReview], names: Sequence[str], screen: Screen) -> None:
    screen.say("coach.graph", "bold")
    bars = _ASCII_BARS if screen.console.options.ascii_only else _BARS
    width = min(len(turns), screen.width - _NAME_WIDTH - 1)
    sampled = [turns[round(n * (len(turns) - 1) / max(1, width - 1))] for n in range(width)]
    for seat, name in enumerate(names):
        heights = (int(one.win_probabilities[seat] * len(bars)) for one in sampled)
        label = Text(name)
        label.truncate(_NAME_WIDTH, overflow="ellipsis", pad=True)
        screen.show(Text.assemble(label, " ", *(bars[min(n, len(bars) - 1)] for n in heights)))


def _show_highlight(
    highlight: review.Highlight, game: Game, names: Sequence[str], screen: Screen
) -> None:
    words, name = screen.words, names[highlight.seat]
    before, after = (round(100 * chance) for chance in (highlight.before, highlight.after))
    key = "coach.fell" if highlight.is_mistake else "coach.rose"
    heading = words(key, number=highlight.turn + 1, name=name, before=before, after=after)
    played = spelled(game.moves[highlight.turn], game.deck, words.language)
    parts = [heading, words("terminal.played", move=played)]
    if highlight.is_mistake:
        if goal := game.history[highlight.turn].goal:
            parts.append(words("coach.it_scored", card=goal))
        better = spelled(highlight.advice.move, game.deck, words.language)
        parts.append(words("terminal.better", move=better))
    screen.show(Text(" ".join([*parts, _reason(highlight.advice, names, screen)])))


def _reason(hint: bots.Hint, names: Sequence[str], screen: Screen) -> str:
    rival = "" if hint.rival is None else names[hint.rival]
    return screen.words(
        hint.message,
        card=hint.card,
        other=hint.other,
        name=rival,
        moves=hint.moves_left,
        count=hint.count,
        piece=hint.piece,
    )
