"""A Dask cluster as an executor that gives up, and says why, where Dask's own would wait."""

import logging
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, Executor, Future
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from time import monotonic
from typing import Any, TypeVar

from onceword.core.errors import InputError, Unknown

T = TypeVar("T")

_SECONDS_TO_CONNECT = 10
_SECONDS_FOR_A_WORKER = 10
_SECONDS_FOR_A_REPLY = 30
_SECONDS_TO_CLOSE = 0.5


@contextmanager
def cluster(address: str) -> Iterator[Executor]:
    try:
        from distributed import Client
    except ImportError:
        raise InputError(
            "--scheduler needs Dask: install Onceword with its extra [cluster]",
            kind="option",
            option="scheduler",
        ) from None
    with ExitStack() as ending:
        # Dask logs a lost connection with tracebacks.
        for log in map(logging.getLogger, ("distributed", "distributed.client")):
            ending.callback(log.setLevel, log.level)
            log.setLevel(logging.CRITICAL + 1)
        try:
            client = Client(address, timeout=_SECONDS_TO_CONNECT, set_as_default=False)
        except (OSError, ValueError) as error:
            fault = f"cannot reach the Dask scheduler at {address}: {error}"
            raise InputError(fault, kind="option", option="scheduler") from None
        try:
            yield _Cluster(client, address)
        finally:
            with suppress(OSError, CancelledError):
                client.close(timeout=_SECONDS_TO_CLOSE)


class _Cluster(Executor):
    def __init__(self, client: Any, address: str) -> None:
        self._client, self._address = client, address

    def submit(self, fn: Callable[..., T], /, *args: Any, **kwargs: Any) -> Future[T]:
        with self._losses():
            remote = self._client.submit(partial(fn, *args, **kwargs), pure=False)
        return _Awaited(partial(self._result, remote))

    def _result(self, remote: Any) -> Any:
        had_workers = monotonic()
        with self._losses():
            while not remote.done():
                with suppress(TimeoutError):
                    remote.exception(timeout=1)
                    break
                if self._client.nthreads(callback_timeout=_SECONDS_FOR_A_REPLY):
                    had_workers = monotonic()
                elif monotonic() - had_workers > _SECONDS_FOR_A_WORKER:
                    raise self._lost(
                        f"has no workers: start one with `dask worker {self._address}`"
                    )
            return remote.result()

    @contextmanager
    def _losses(self) -> Iterator[None]:
        from distributed import KilledWorker

        try:
            yield
        except KilledWorker:
            raise self._lost("lost each worker that it gave a puzzle to") from None
        except Exception as error:
            # Dask's error depends on what it was doing when the connection broke.
            if isinstance(error, OSError | CancelledError) or self._client.status != "running":
                raise self._lost("has stopped or cannot be reached") from None
            raise

    def _lost(self, how: str) -> Unknown:
        fault = f"the Dask scheduler at {self._address} {how}; run the command again to resume"
        return Unknown(fault, option="scheduler")


class _Awaited(Future[T]):
    """A task whose `result` is fetched by the thread that asks for it."""

    def __init__(self, fetch: Callable[[], T]) -> None:
        super().__init__()
        self._fetch = fetch

    def result(self, timeout: float | None = None) -> T:
        return self._fetch()
