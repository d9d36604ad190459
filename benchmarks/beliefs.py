"""Fit the model by which bots infer each other's cards, and print it for `bots/tuning.py`.

Bots play, a spectator's beliefs are scored against their true hands, and Fisher scoring finds the
numbers with the least log loss. Every fifth game is kept out of the fit, to check it.
"""

import argparse
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from benchmarks.matches import level, played
from piramides import Game
from piramides.bots.kernel import knowledge, layout, module
from piramides.bots.review import positions
from piramides.bots.tuning import OPPONENT_MODEL

Array = NDArray[np.float64]

LINE_UPS = (
    *[("master", "master")] * 3,
    ("master", "expert"),
    ("master", "normal"),
    ("veteran", "careful"),
    ("master", "normal", "easy"),
)
"""The plain builders stand in for people, who hide less than the master does."""

PLAYOUTS = 1500
TURNS_BETWEEN_SAMPLES = 9
ITERATIONS = 4
RIDGE = 5.0
"""Holds the numbers of rare cases near to where they were."""


@dataclass(frozen=True)
class Replay:
    """A game as a spectator saw it, in batches of turns, and who held what after each batch."""

    start: layout.Inference
    batches: list[bytes]
    held: Array


def replay(game: Game) -> Replay:
    view, step = game.view(), TURNS_BETWEEN_SAMPLES
    turns, _ = knowledge.seen_turns_and_pile(view)
    packed = [bytes(layout.SeenTurn(*turn)) for turn in turns]
    batches = [b"".join(packed[end - step : end]) for end in range(step, len(turns), step)]
    sampled = list(positions(game))[step:-1:step]
    held = [card in hand for one in sampled for hand in one.hands for card in view.deck]
    return Replay(knowledge.before_the_first_turn(view, OPPONENT_MODEL), batches, np.array(held))


def _beliefs(replays: Sequence[Replay], numbers: Array) -> Iterator[Array]:
    for one in replays:
        job = layout.Inference.from_buffer_copy(one.start)
        np.frombuffer(job.model)[1:] = np.exp(numbers)
        beliefs = np.ctypeslib.as_array(job.beliefs)[: job.game.players, : job.deck_size]
        for batch in one.batches:
            job.turns_left = TURNS_BETWEEN_SAMPLES
            memoryview(job.turns).cast("B")[: len(batch)] = batch
            module.run("update_beliefs", job)
            yield beliefs.flatten()


def beliefs(replays: Sequence[Replay], numbers: Array) -> Array:
    """Replay the games with the model of which these numbers are the logarithms."""
    return np.asarray(np.concatenate([*_beliefs(replays, numbers)]).clip(1e-4, 1 - 1e-4))


def log_loss(replays: Sequence[Replay], numbers: Array) -> float:
    said, held = beliefs(replays, numbers), np.concatenate([one.held for one in replays])
    return float(-np.log(np.where(held, said, 1 - said)).mean())


def improved(replays: Sequence[Replay], numbers: Array) -> Array:
    """Take one step of Fisher scoring, with slopes by finite differences."""
    said, held = beliefs(replays, numbers), np.concatenate([one.held for one in replays])
    nudges = 0.01 * np.eye(len(numbers))
    slopes = np.array([(beliefs(replays, numbers + nudge) - said) / 0.01 for nudge in nudges])
    weighted = slopes / (said * (1 - said) + 0.002)
    curvature = weighted @ slopes.T + RIDGE * np.eye(len(numbers))
    return np.asarray(numbers + np.linalg.solve(curvature, weighted @ (held - said)).clip(-1, 1))


def shipped_numbers() -> Array:
    """Return the logarithms of all but the first, which is the length of a bot's memory."""
    return np.log(np.frombuffer(bytes(OPPONENT_MODEL))[1:])


def fit(games: Sequence[Game], iterations: int = ITERATIONS) -> None:
    replays, numbers = [*map(replay, games)], shipped_numbers()
    unseen, seen = replays[::5], [one for n, one in enumerate(replays) if n % 5]
    print(f"Log loss on the other games, as shipped: {log_loss(unseen, numbers):.4f}")
    for _ in range(iterations):
        numbers = improved(seen, numbers)
        print(f"After a step: {log_loss(unseen, numbers):.4f}", flush=True)
    values = iter(float(f"{value:.3g}") for value in np.exp(numbers))
    for name, *_ in layout.OpponentModel._fields_[1:]:
        shape = np.shape(getattr(OPPONENT_MODEL, name))
        rows = np.fromiter(values, float, int(np.prod(shape))).reshape(shape).tolist()
        print(f"    {name}={rows},".replace("[", "(").replace("]", ")"))


def play(number: int) -> Game:
    return played([level(name, PLAYOUTS) for name in LINE_UPS[number % len(LINE_UPS)]], 6 * number)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=210)
    with ProcessPoolExecutor() as pool:
        fit(list(pool.map(play, range(parser.parse_args().games))))


if __name__ == "__main__":
    main()
