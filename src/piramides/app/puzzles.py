"""Puzzles for the page. It keeps the moves, so the backend keeps nothing."""

from piramides import puzzles
from piramides.app import bodies, results
from piramides.rooms import scene, scene_models
from piramides.rules import Turn


def chapters() -> list[results.Chapter]:
    return [
        results.Chapter(name=name, puzzles=[puzzle.id for puzzle in own])
        for name, own in puzzles.chapters().items()
    ]


def position(attempt: bodies.PuzzleAttempt) -> results.PuzzlePosition:
    puzzle = puzzles.find(attempt.id)
    view = puzzle.game(attempt.moves).view(0)
    turns = [scene.turn(number, turn) for number, turn in enumerate(view.history, start=1)]
    return results.PuzzlePosition(
        id=puzzle.id,
        scene=scene.table_scene(view, turns),
        cards=scene.cards(puzzle.cards),
        solution=[*map(str, puzzle.solution)],
        stars=puzzle.stars(len(turns), attempt.had_a_hint) if view.outcome else None,
    )


def hint(attempt: bodies.PuzzleAttempt) -> scene_models.Turn | None:
    puzzle = puzzles.find(attempt.id)
    view = puzzle.game(attempt.moves).view(0)
    move = puzzle.hint(view)
    return scene.turn(len(view.history) + 1, Turn(0, move, view.table)) if move else None
