"""Looking back over a record: its positions, and the coach's review."""

from collections.abc import AsyncIterator
from functools import partial

from pydantic_core import to_json

from piramides import bots
from piramides.app import results
from piramides.app.host import Jobs
from piramides.bots import review
from piramides.bots.kernel import module
from piramides.formats import Player, Record
from piramides.locales import printable
from piramides.rooms import models, scene
from piramides.rules import Exchange, Game

ReviewStream = AsyncIterator[results.ReviewProgress | results.Review]


def replay(record: Record, seat: int | None = None) -> results.Replay:
    """Describe every position of a game: with all hands open, or as one seat saw it."""
    return results.Replay(
        seats=[_seat(player) for player in record.players],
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
    yield results.Review(
        chances=[turn.win_probabilities for turn in turns],
        turning_points=[_turning_point(game, one) for one in review.highlights(turns)],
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


def _seat(player: Player) -> models.Seat:
    return models.Seat(
        kind="bot" if player.is_bot else "human",
        name=printable(player.name),
        level=player.level if player.level in bots.LEVELS else None,
    )


def _scene(game: Game, seat: int | None) -> models.Scene:
    view = game.view()
    last_move = [scene.turn(len(view.history), turn) for turn in view.history[-1:]]
    public = scene.public_scene(view, last_move)
    if seat is not None:
        return models.Scene(**vars(public), **vars(scene.secrets(game.view(seat))), hands=None)
    hands = [scene.ids(game.view(one).hand) for one in range(game.players)]
    return models.Scene(**vars(public), **vars(scene.NO_SECRETS), hands=hands)
