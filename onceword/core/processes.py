"""How many processes to work in, and a pool of them that never outlives its command."""

import os
import signal
import sys
import threading
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from functools import partial
from itertools import chain, islice
from queue import SimpleQueue
from typing import TYPE_CHECKING, Any, TypeVar

from onceword.core.errors import OncewordError, Unknown

if TYPE_CHECKING:
    from multiprocessing.connection import Connection
    from multiprocessing.process import BaseProcess

Progress = Callable[[int, int], object]
"""Called with the number done so far and the number in all."""
T = TypeVar("T")

_MOST_ON_WINDOWS = 61  # Python can wait for no more there.


def worker_count(jobs: int | None, tasks: int) -> int:
    """The processes to use for so many tasks: `jobs`, or else one for each core."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(jobs or cores or 1, tasks, _MOST_ON_WINDOWS if sys.platform == "win32" else tasks)


@contextmanager
def process_pool(jobs: int) -> Iterator[Executor]:
    """However the block ends, the workers are killed and not waited for."""
    pool = _Pool(jobs)
    try:
        with _interrupt_deferred():
            for _ in range(jobs):
                pool.add_worker()
        yield pool
    finally:
        with _interrupt_deferred():
            pool.kill()


class _Pool(Executor):
    """Each worker has a pipe of its own, so it can die at any moment and block nobody.

    The workers of a `ProcessPoolExecutor` share theirs, and one that is killed as it writes
    leaves the parent waiting for ever.
    """

    def __init__(self, jobs: int) -> None:
        self._workers: list[BaseProcess] = []
        self._idle: SimpleQueue[Connection] = SimpleQueue()
        self._couriers = ThreadPoolExecutor(jobs)  # They start at the first task, after the forks.

    def add_worker(self) -> None:
        from multiprocessing import Pipe, Process

        ours, theirs = Pipe()
        with theirs, _interrupt_blocked():
            worker = Process(target=_work, args=(theirs,), daemon=True)
            worker.start()
        self._workers.append(worker)
        self._idle.put(ours)

    def submit(self, fn: Callable[..., T], /, *args: Any, **kwargs: Any) -> Future[T]:
        with _interrupt_deferred():
            return self._couriers.submit(self._run, partial(fn, *args, **kwargs))

    def map(
        self, fn: Callable[..., T], *iterables: Iterable[Any], chunksize: int = 1, **options: Any
    ) -> Iterator[T]:
        calls = (partial(fn, *arguments) for arguments in zip(*iterables, strict=False))
        chunks = iter(lambda: list(islice(calls, chunksize)), [])
        return chain.from_iterable(super().map(_call_each, chunks, **options))

    def kill(self) -> None:
        self._couriers.shutdown(wait=False, cancel_futures=True)
        for worker in self._workers:
            worker.kill()
        for worker in self._workers:
            worker.join()

    def _run(self, task: Callable[[], T]) -> T:
        pipe = self._idle.get()
        try:
            pipe.send(task)
            answer: tuple[T, Exception | None] = pipe.recv()
        except (EOFError, OSError):
            raise Unknown("a worker process died; run the command again") from None
        finally:
            self._idle.put(pipe)
        result, error = answer
        if error:
            raise error
        return result


def _call_each(calls: list[Callable[[], T]]) -> list[T]:
    return [call() for call in calls]


def depend_on_the_parent() -> None:
    """For a worker: it leaves Ctrl-C to its parent, and ends when that does."""
    from multiprocessing import parent_process

    def end_with_the_parent() -> None:
        if parent := parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=end_with_the_parent, daemon=True).start()


def _work(pipe: "Connection") -> None:
    from traceback import format_exc

    depend_on_the_parent()
    with suppress(EOFError, OSError):  # The parent is gone.
        while True:
            task = pipe.recv()
            try:
                pipe.send((task(), None))
            except Exception as error:
                if not isinstance(error, OncewordError):
                    error.add_note(f"In a worker process:\n{format_exc()}")
                pipe.send((None, error))


@contextmanager
def _interrupt_blocked() -> Iterator[None]:
    """A child inherits the block, so Ctrl-C cannot reach it while it starts."""
    from multiprocessing import get_start_method, resource_tracker

    if sys.platform == "win32":
        yield
        return
    if get_start_method() != "fork":
        resource_tracker.ensure_running()  # Starting it lifts the block.
    mask = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, mask)


@contextmanager
def _interrupt_deferred() -> Iterator[None]:
    """Hold Ctrl-C back until the block ends, so that no process or thread is left half started."""
    handler = signal.getsignal(signal.SIGINT)
    if threading.current_thread() is not threading.main_thread() or not callable(handler):
        yield
        return
    heard = []
    signal.signal(signal.SIGINT, lambda *_: heard.append(True))
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, handler)
        if heard:
            handler(signal.SIGINT, None)
