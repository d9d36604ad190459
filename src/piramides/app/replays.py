"""Looking back over a record: its positions, and the coach's review."""

from collections.abc import AsyncIterator
from functools import partial

from pydantic_core import to_json

from piramides import bots
from piramides.app import results
from piramides.app.host import Jobs
from piramides.bots import expert, review
from piramides.formats import Player, Record
from piramides.locales import printable
from piramides.rooms import models, scene
from piramides.rules import Game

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


def game_to_review(data: bytes, max_moves: int) -> Game:
    """Read a record, and check that the coach can run before its review starts to stream."""
    game = Record.from_json(data, max_moves=max_moves).game
    expert.check_available()
    return game


async def review_stream(game: Game, jobs: Jobs) -> ReviewStream:
    """Judge each turn, yielding the progress after each, and last the whole review."""
    moments, turning_points = [], []
    for position, played in zip(review.positions(game), [*game.moves, None], strict=True):
        moment = await jobs.run(partial(review.judge, position, played))
        moments.append(moment)
        if moment.better:
            hint = scene.hint(position.view(moment.seat), moment.better)
            point = results.TurningPoint(**vars(hint), seat=moment.seat, loss=moment.loss)
            turning_points.append(point)
        yield results.ReviewProgress(done=moment.turn, total=len(game.history))
    chosen = {moment.turn for moment in review.turning_points(moments)}
    yield results.Review(
        chances=[moment.win_probabilities for moment in moments],
        turning_points=[point for point in turning_points if point.turns in chosen],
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
