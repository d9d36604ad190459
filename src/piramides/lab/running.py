"""Spreading a plan's games over processes, or over a Dask cluster."""

import multiprocessing
import os
from collections.abc import Iterator
from concurrent.futures import (
    FIRST_COMPLETED,
    BrokenExecutor,
    Executor,
    Future,
    ProcessPoolExecutor,
    wait,
)
from contextlib import contextmanager
from itertools import islice

from piramides.bots.levels import takes_a_budget
from piramides.lab.plan import Batch, Plan, play_batch
from piramides.processes import follow_the_parent
from piramides.rules import GameError

_DEALS_PER_BATCH = 2
_BATCHES_PER_WORKER = 2
"""How many batches are pending per worker, so that memory does not grow with the game count."""

Workers = tuple[Executor, int]
"""An executor and its number of workers."""


def batches(plan: Plan, workers: Workers) -> Iterator[Batch]:
    """Play the plan's games on the workers, and yield each batch as it finishes."""
    executor, count = workers
    size = 1 if any(takes_a_budget(one.level) for one in plan.entrants) else _DEALS_PER_BATCH
    todo = (range(first, min(first + size, plan.deals)) for first in range(0, plan.deals, size))
    pending: set[Future[Batch]] = set()
    try:
        while True:
            free_slots = count * _BATCHES_PER_WORKER - len(pending)
            pending |= {
                executor.submit(play_batch, plan, deals) for deals in islice(todo, free_slots)
            }
            if not pending:
                return
            # With a timeout, Ctrl-C gets through on Windows too.
            done, pending = wait(pending, timeout=0.5, return_when=FIRST_COMPLETED)
            for future in done:
                yield future.result()
    except BrokenExecutor:
        raise GameError("worker_died", simulation=plan.seed) from None


@contextmanager
def local_workers(plan: Plan, jobs: int | None) -> Iterator[Workers]:
    """Start a pool of `jobs` processes, or one per core."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    count = min(jobs or cores or 1, plan.deals, 61)  # Windows allows at most 61 workers.
    others = set(multiprocessing.active_children())
    # Forking a process that has threads, such as the progress bar's, can deadlock.
    spawn = multiprocessing.get_context("spawn")
    pool = ProcessPoolExecutor(count, spawn, follow_the_parent)
    try:
        yield pool, count
    except BaseException:
        for worker in set(multiprocessing.active_children()) - others:
            worker.terminate()  # A user's bot may never return.
        raise
    finally:
        pool.shutdown(cancel_futures=True)


@contextmanager
def dask_workers(address: str) -> Iterator[Workers]:
    """Connect to a Dask scheduler, and report the cluster's failures as `GameError`."""
    try:
        from distributed import Client, KilledWorker
    except ImportError:
        raise GameError("missing_extra", extra="dask") from None
    try:
        client = Client(address, timeout=10, set_as_default=False)
    except (OSError, ValueError) as error:
        raise GameError("no_scheduler", address=address, reason=str(error)) from None
    with client:
        try:
            yield client.get_executor(pure=False), max(4, sum(client.nthreads().values()))
        except (KilledWorker, ImportError, RuntimeError) as error:
            raise GameError("cluster_failed", reason=str(error).partition("\n")[0]) from None
