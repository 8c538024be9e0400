"""A worker process that takes one task at a time, keeps its caches, and can be stopped."""

import multiprocessing
import os
import traceback
from contextlib import suppress
from importlib import import_module
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from pathlib import Path
from threading import Lock
from time import monotonic
from typing import Any

from onceword.core.errors import OncewordError
from onceword.core.files import CONFINEMENT
from onceword.core.processes import depend_on_the_parent

_TICK = 0.05
_SECONDS_TO_YIELD = 1.5  # A task that is no longer wanted has so long before its worker is killed.


class Stopped(Exception):
    """The task was cancelled, or a newer one took its place."""


class Lane:
    """`progress` is that of the task at hand. The server imports nothing that a task does."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._turn = Lock()
        self._worker: tuple[BaseProcess, Connection] | None = None
        self._wanted: object = None
        self._cancels = 0
        self.progress: tuple[int, int] | None = None

    def call(self, task: str, /, *arguments: object, about: object = None) -> Any:
        """Run "module.function" of `tasks`. Calls that are `about` anything else give way."""
        self._wanted, cancels = about, self._cancels
        with self._turn:
            if (self._wanted, self._cancels) != (about, cancels):
                raise Stopped
            try:
                pipe = self._started()
                pipe.send((task, arguments))
                result, error = self._answer(pipe, about, cancels)
            except (EOFError, OSError):
                self._kill()
                raise OncewordError("a worker process died; try again") from None
            finally:
                self.progress = None
        if error:
            raise error
        return result

    def warm(self) -> None:
        """Start the worker, unless it is at work already."""
        if self._turn.acquire(blocking=False):
            try:
                self._started()
            finally:
                self._turn.release()

    def cancel(self) -> None:
        self._cancels += 1

    def close(self) -> None:
        self.cancel()
        if worker := self._worker:
            worker[0].kill()

    def _answer(self, pipe: Connection, about: object, cancels: int) -> tuple[Any, Any]:
        deadline = None
        while True:
            if pipe.poll(_TICK):
                is_last, value = pipe.recv()
                if is_last:
                    return value  # type: ignore[no-any-return]
                self.progress = value
            if self._wanted != about and deadline is None:
                deadline = monotonic() + _SECONDS_TO_YIELD
                pipe.send(None)
            if self._cancels != cancels or (deadline and monotonic() > deadline):
                self._kill()
                raise Stopped

    def _started(self) -> Connection:
        if not self._worker:
            context = multiprocessing.get_context("spawn")  # The server has threads.
            ours, theirs = context.Pipe()
            with theirs:
                process = context.Process(target=_work, args=(theirs, self._folder))
                process.start()
            self._worker = process, ours
        return self._worker[1]

    def _kill(self) -> None:
        if self._worker:
            (process, pipe), self._worker = self._worker, None
            process.kill()
            process.join()
            pipe.close()


def _work(pipe: Connection, folder: Path) -> None:
    def progress(done: int, total: int) -> None:
        if pipe.poll():
            pipe.recv()
            raise Stopped
        pipe.send((False, (done, total)))

    depend_on_the_parent()
    multiprocessing.set_start_method(None, force=True)  # A build's own workers start as usual.
    os.chdir(folder)
    CONFINEMENT.set(folder)
    context = import_module("onceword.studio.tasks.context")
    context.PROGRESS.set(progress)
    with suppress(EOFError, OSError):  # The server is gone.
        while True:
            if message := pipe.recv():  # None asked the last task to yield, and came too late.
                pipe.send((True, _outcome(*message)))


def _outcome(task: str, arguments: tuple[object, ...]) -> tuple[object, Exception | None]:
    module, name = task.split(".")
    try:
        return getattr(import_module(f"onceword.studio.tasks.{module}"), name)(*arguments), None
    except (OncewordError, Stopped) as error:
        return None, error
    except Exception as error:
        traceback.print_exc()
        return None, OncewordError(f"this is a bug in Onceword ({error!r}); see the terminal")
