"""Time the PettingZoo environment against Connect Four, and measure how `simulate` scales."""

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


def steps_per_second(environment: Any) -> float:
    rng, steps, start = random.Random(0), 0, time.process_time()
    while steps < STEPS:
        environment.reset(seed=steps)
        for _ in environment.agent_iter():
            observation, _, terminated, truncated, _ = environment.last()
            legal = observation["action_mask"].nonzero()[0].tolist()
            environment.step(None if terminated or truncated else rng.choice(legal))
            steps += 1
    return steps / (time.process_time() - start)


def measure_simulation(games: int, jobs: int) -> tuple[float, float]:
    """Run `simulate`, and return its seconds and the peak megabytes of all its processes."""
    options = f"simulate bot:easy bot:easy --games {games} --jobs {jobs} --seed 1 --json"
    command, start, peak_bytes = (
        [sys.executable, "-m", "piramides", *options.split()],
        time.perf_counter(),
        0,
    )
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as child:
        while child.poll() is None:
            with contextlib.suppress(psutil.Error, subprocess.TimeoutExpired):
                parent = psutil.Process(child.pid)
                peak_bytes = max(
                    peak_bytes, sum(one.memory_info().rss for one in (parent, *parent.children()))
                )
                child.wait(0.3)
    assert child.returncode == 0
    return time.perf_counter() - start, peak_bytes / 1e6


def main() -> None:
    rounds = [
        (steps_per_second(env()), steps_per_second(connect_four_v3.env())) for _ in range(ROUNDS)
    ]
    ours, theirs = map(median, zip(*rounds, strict=True))
    print(f"Steps a second: {ours:,.0f}, connect_four_v3 {theirs:,.0f} ({ours / theirs:.2f}x)")
    few, many, alone = (
        measure_simulation(GAMES, 2),
        measure_simulation(10 * GAMES, 2),
        measure_simulation(10 * GAMES, 1),
    )
    print(
        f"{10 * GAMES} games: one job {alone[0]:.1f} s, two {many[0]:.1f} s "
        f"({alone[0] / many[0]:.2f}x)"
    )
    print(
        f"Ten times the games: {many[0] / few[0]:.1f}x the time, {many[1] / few[1]:.2f}x the memory"
    )


if __name__ == "__main__":
    main()
