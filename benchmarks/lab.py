"""The PettingZoo environment beside Connect Four, and how `simulate` scales."""

import contextlib
import random
import subprocess
import sys
import time
from statistics import median
from typing import Any

import psutil
from pettingzoo.classic import connect_four_v3

from piramides.envs.pettingzoo import env

STEPS = 2000
ROUNDS = 25
GAMES = 300


def steps_per_second(table: Any) -> float:
    chance, steps, start = random.Random(0), 0, time.process_time()
    while steps < STEPS:
        table.reset(seed=steps)
        for _ in table.agent_iter():
            observation, _, terminated, truncated, _ = table.last()
            legal = observation["action_mask"].nonzero()[0].tolist()
            table.step(None if terminated or truncated else chance.choice(legal))
            steps += 1
    return steps / (time.process_time() - start)


def simulation(games: int, jobs: int) -> tuple[float, float]:
    """Its seconds, and the most megabytes that all its processes held at once."""
    options = f"simulate bot:easy bot:easy --games {games} --jobs {jobs} --seed 1 --json"
    command, start, most = (
        [sys.executable, "-m", "piramides", *options.split()],
        time.perf_counter(),
        0,
    )
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as child:
        while child.poll() is None:
            with contextlib.suppress(psutil.Error, subprocess.TimeoutExpired):
                parent = psutil.Process(child.pid)
                most = max(most, sum(one.memory_info().rss for one in (parent, *parent.children())))
                child.wait(0.3)
    assert child.returncode == 0
    return time.perf_counter() - start, most / 1e6


def main() -> None:
    rounds = [
        (steps_per_second(env()), steps_per_second(connect_four_v3.env())) for _ in range(ROUNDS)
    ]
    ours, theirs = map(median, zip(*rounds, strict=True))
    print(f"Steps a second: {ours:,.0f}, connect_four_v3 {theirs:,.0f} ({ours / theirs:.2f}x)")
    few, many, alone = simulation(GAMES, 2), simulation(10 * GAMES, 2), simulation(10 * GAMES, 1)
    print(
        f"{10 * GAMES} games: one job {alone[0]:.1f} s, two {many[0]:.1f} s "
        f"({alone[0] / many[0]:.2f}x)"
    )
    print(
        f"Ten times the games: {many[0] / few[0]:.1f}x the time, {many[1] / few[1]:.2f}x the memory"
    )


if __name__ == "__main__":
    main()
