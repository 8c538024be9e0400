"""Solving many orders on any `concurrent.futures` executor, and getting them back in order."""

from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import BrokenExecutor, CancelledError, Executor, Future
from contextlib import contextmanager
from copy import copy
from functools import partial
from itertools import islice
from typing import TypeVar

from onceword.core.errors import Impossible, Unknown
from onceword.core.processes import process_pool, worker_count
from onceword.core.puzzle import Puzzle
from onceword.core.request import Order
from onceword.gen.fulfil import fulfil
from onceword.solvers import cpsat
from onceword.spec.book import BookSpec

Outcome = Puzzle | Impossible | Unknown
Tag = TypeVar("Tag")

_LARGEST_CHUNK = 20  # Sending a task can cost more than solving a puzzle, so they go in chunks.
_CHUNKS_UNDER_WAY = 64


def attempt(order: Order) -> Outcome:
    try:
        return fulfil(order)
    except (Impossible, Unknown) as failure:
        return copy(failure)  # Without the traceback, which holds the models.


def attempt_all(orders: list[Order]) -> list[Outcome]:
    return list(map(attempt, orders))


def solve_in_order(
    tasks: Iterable[tuple[Tag, Order | Puzzle]], total: int, executor: Executor | None
) -> Iterator[tuple[Tag, Outcome]]:
    """The outcome of each task. One that is a puzzle already only keeps its place in line."""
    if executor is None:
        for tag, task in tasks:
            yield tag, attempt(task) if isinstance(task, Order) else task
        return
    size = max(1, min(_LARGEST_CHUNK, total // _CHUNKS_UNDER_WAY))
    waiting = iter(tasks)
    under_way: deque[tuple[list[tuple[Tag, Order | Puzzle]], Future[list[Outcome]] | None]] = (
        deque()
    )
    try:
        while True:
            while len(under_way) < _CHUNKS_UNDER_WAY and (chunk := list(islice(waiting, size))):
                orders = [task for _, task in chunk if isinstance(task, Order)]
                under_way.append(
                    (chunk, executor.submit(partial(attempt_all, orders)) if orders else None)
                )
            if not under_way:
                return
            chunk, future = under_way.popleft()
            outcomes = iter(future.result() if future else ())
            for tag, task in chunk:
                yield tag, next(outcomes) if isinstance(task, Order) else task
    except (BrokenExecutor, CancelledError):  # From the caller's own executor.
        raise Unknown("the workers were lost; run the command again to resume") from None
    finally:
        for _, future in under_way:
            if future:
                future.cancel()


@contextmanager
def executor_for(spec: BookSpec, puzzles: int) -> Iterator[Executor | None]:
    """Dask's executor, a pool of processes, or None to solve in this process."""
    if spec.scheduler:
        from onceword.books.cluster import cluster

        with cluster(spec.scheduler) as executor:
            yield executor
    elif (jobs := worker_count(spec.jobs, puzzles)) > 1:
        cpsat.load()  # Forked workers then share the one import.
        with process_pool(jobs) as executor:
            yield executor
    else:
        yield None
