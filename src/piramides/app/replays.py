"""Looking back over a record: its positions, and the coach's review."""

from collections.abc import AsyncIterator
from functools import partial

from pydantic_core import to_json

from piramides.app import results
from piramides.app.backend import Jobs
from piramides.bots import review, story
from piramides.bots.kernel import module
from piramides.formats import Record
from piramides.rooms import scene, scene_models
from piramides.rooms.events import Seat
from piramides.rooms.names import shown_seats
from piramides.rules import Exchange, Game, Turn

ReviewStream = AsyncIterator[results.ReviewProgress | results.Review]


def replay(record: Record, seat: int | None = None) -> results.Replay:
    """Describe every position of a game: with all hands open, or as one seat saw it."""
    # A record holds no keys, but a seat with neither a key nor a level would be open.
    seats = [Seat(name=one.name, level=one.level, key="?") for one in record.players]
    return results.Replay(
        seats=shown_seats(seats),
        deck=scene.cards(record.game.deck),
        scenes=[_scene(game, seat) for game in review.positions(record.game)],
    )


def replay_of_file(data: bytes, max_moves: int) -> results.Encoded[results.Replay]:
    return results.Encoded(to_json(replay(Record.from_json(data, max_moves=max_moves))))


def record_to_review(data: bytes, max_moves: int) -> Record:
    """Read a record, and check that the coach can run before its review starts to stream."""
    record = Record.from_json(data, max_moves=max_moves)
    module.load()
    return record


async def review_stream(record: Record, jobs: Jobs) -> ReviewStream:
    """Judge each turn, yielding the progress after each, and last the whole review."""
    game, turns = record.game, []
    for position, played in review.turns_to_judge(record):
        turns.append(await jobs.run(partial(review.judge, position, played, record.open_hands)))
        yield results.ReviewProgress(done=len(turns) - 1, total=len(game.history))
    setbacks = [
        await jobs.run(partial(story.setback, game, scored, seat, record.open_hands))
        for scored, seat in review.goals_to_tell(record)
    ]
    yield results.Review(
        chances=[turn.win_probabilities for turn in turns],
        turning_points=[_turning_point(game, one) for one in review.highlights(turns, setbacks)],
        setbacks=[_setback(game, one) for one in setbacks],
    )


def _turning_point(game: Game, highlight: review.Highlight) -> results.TurningPoint:
    played = game.moves[highlight.turn]
    return results.TurningPoint(
        **vars(scene.hint(game.rewound(highlight.turn).view(highlight.seat), highlight.advice)),
        seat=highlight.seat,
        is_mistake=highlight.is_mistake,
        before=highlight.before,
        after=highlight.after,
        exchanged=played.card if isinstance(played, Exchange) else None,
    )


def _setback(game: Game, told: story.Setback) -> results.Setback:
    table, stop = game.history[told.turn].before, told.stop
    return results.Setback(
        turns=told.turn,
        seat=told.seat,
        scorer=told.scorer,
        card=told.card.id,
        scored=told.scored,
        seen=told.seen,
        verdict=told.verdict,
        probability=told.probability,
        is_opened=told.is_opened,
        danger=scene.turn(0, Turn(told.scorer, told.danger, table)) if told.danger else None,
        stop=scene.turn(told.turn + 1, Turn(told.seat, stop, table)) if stop else None,
    )


def _scene(game: Game, seat: int | None) -> scene_models.TableScene:
    view = game.view(seat)
    last_move = [scene.turn(len(view.history), turn) for turn in game.view().history[-1:]]
    hands = [scene.ids(game.view(one).hand) for one in range(game.players)]
    return scene.table_scene(view, last_move, hands if seat is None else None)
