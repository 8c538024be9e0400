"""Parallel runs that are interrupted, killed or deserted. The clocks here only catch a hang."""

import os
import signal
import socket
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import pytest

import onceword
from onceword.core.processes import process_pool, worker_count

psutil = pytest.importorskip("psutil")
pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals")

BOOK = ("-m", "onceword", "book", "--theme", "space", "--format", "json", "--seed", 1, "-o", "b")
LONG = ("--puzzles", 800)
LOOPBACK = ("--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0")


@pytest.fixture
def python(tmp_path, monkeypatch):
    """Start Python in a process group of its own, which is killed after the test."""
    monkeypatch.chdir(tmp_path)
    started = []

    def start(*arguments, stderr=subprocess.PIPE):
        process = subprocess.Popen(
            [sys.executable, *map(str, arguments)],
            stderr=stderr,
            text=True,
            start_new_session=True,
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        )
        started.append(process)
        return process

    yield start
    for process in started:
        with process, suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)


def once(condition):
    deadline = time.monotonic() + 90
    while not (value := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.002)
    return value


def ending(process):
    """Standard error closes only when every worker has ended too."""
    errors = process.communicate(timeout=90)[1]
    return process.returncode, errors.strip()


def workers_of(process):
    return psutil.Process(process.pid).children(recursive=True)


def stored():
    return len(list(Path("b").glob(".onceword/*.json")))


def resumed(puzzles=3):
    return onceword.book("b", theme="space", puzzles=puzzles, format="json", jobs=1)


@pytest.mark.parametrize("send", ["kill", "killpg"])
@pytest.mark.parametrize("moment", ["importing", "forking", "solving"])
def test_ctrl_c_ends_a_parallel_book(python, moment, send):
    run = python(*BOOK, *LONG, "--jobs", 3)
    once(
        {"importing": Path("b").exists, "forking": lambda: workers_of(run), "solving": stored}[
            moment
        ]
    )
    getattr(os, send)(run.pid, signal.SIGINT)
    assert ending(run) == (130, "Interrupted.")


def test_ctrl_c_ends_a_parallel_check(python):
    sheet = onceword.dumps(onceword.generate(theme="space", seed=1), format="pdf")
    for number in range(300):
        Path(f"{number}.pdf").write_bytes(sheet)
    run = python("-m", "onceword", "check", ".", "--jobs", 3)
    once(lambda: workers_of(run))
    os.killpg(run.pid, signal.SIGINT)
    assert ending(run) == (130, "Interrupted.")


SWALLOWING = """
import signal, time
import onceword.cli.commands
from onceword.cli.main import run

class Finaliser:
    def __del__(self):
        signal.raise_signal(signal.SIGINT)

def main(**_):
    Finaliser()
    time.sleep(600)

onceword.cli.commands.main = main
run()
"""


def test_ctrl_c_ends_the_command_even_if_a_finaliser_swallows_it(python):
    assert ending(python("-c", SWALLOWING)) == (130, "Interrupted.")


PIGEONS = """
import os, subprocess
from itertools import combinations
from onceword.core.budget import Budget
from onceword.solvers.sat import Formula

heard = 0
for _ in range(3):
    with Formula() as formula:
        pigeons = [formula.new_variables(14) for _ in range(15)]
        for holes in pigeons:
            formula.add(list(holes))
        for hole in zip(*pigeons):
            for one, other in combinations(hole, 2):
                formula.add([-one, -other])
        try:
            subprocess.Popen(["sh", "-c", f"sleep 0.2; kill -INT {os.getpid()}"])
            formula.solve(Budget(20))
        except KeyboardInterrupt:
            heard += 1
assert heard == 3
"""


def test_ctrl_c_works_again_after_it_hit_the_sat_solver(python):
    assert ending(python("-c", PIGEONS)) == (0, "")


def test_a_worker_that_dies_is_status_3_and_leaves_the_folder_locked_until_the_end(python):
    run = python(*BOOK, *LONG, "--jobs", 2)
    once(lambda: stored() >= 3)
    run.send_signal(signal.SIGSTOP)
    workers_of(run)[-1].kill()
    with pytest.raises(onceword.InputError, match="in use"):
        resumed()
    run.send_signal(signal.SIGCONT)
    assert ending(run) == (3, "Unknown: a worker process died; run the command again")
    assert resumed().kept == 3


def test_the_workers_of_a_killed_book_do_not_hold_its_folder_and_end(python):
    run = python(*BOOK, *LONG, "--jobs", 2)
    once(lambda: stored() >= 3)
    workers = workers_of(run)
    for worker in workers:
        worker.suspend()  # As if deep in a solver.
    run.kill()
    run.wait()
    assert resumed().kept == 3
    for worker in workers:
        with suppress(psutil.NoSuchProcess):
            worker.resume()
    assert ending(run) == (-signal.SIGKILL, "")


def test_a_pool_keeps_the_order_and_hands_back_errors():
    with process_pool(2) as pool:
        assert list(pool.map(abs, range(0, -50, -1), chunksize=7)) == list(range(50))
        with pytest.raises(ValueError, match="cat"):
            pool.submit(int, "cat").result()


def test_windows_gets_at_most_61_workers(monkeypatch):
    assert (worker_count(100, 500), worker_count(100, 5)) == (100, 5)
    monkeypatch.setattr(sys, "platform", "win32")
    assert worker_count(100, 500) == 61


class TestDask:
    @pytest.fixture(autouse=True)
    def _scheduler(self, python):
        pytest.importorskip("distributed")
        with socket.socket() as probe:
            probe.bind(("127.0.0.1", 0))
            port = probe.getsockname()[1]
        self.address = f"tcp://127.0.0.1:{port}"
        self.dask = lambda *words: python(
            "-m", "dask", *words, *LOOPBACK, stderr=subprocess.DEVNULL
        )
        self.scheduler = self.dask("scheduler", "--port", port, "--scheduler-file", "up")
        once(Path("up").exists)
        self.run = python(*BOOK, *LONG, "--scheduler", self.address)

    def late_worker(self):
        once(Path("b").exists)
        worker = self.dask("worker", self.address, "--nthreads", 1, "--no-nanny")
        once(lambda: stored() >= 3)
        return worker

    def assert_ends_with(self, cause):
        status, errors = ending(self.run)
        assert status == 3 and cause in errors and "\n" not in errors, errors

    @pytest.mark.parametrize("how", ["terminate", "kill"])
    def test_a_scheduler_that_stops(self, how):
        self.late_worker()
        getattr(self.scheduler, how)()
        self.assert_ends_with("has stopped")
        assert resumed().kept == 3

    def test_no_workers(self):
        self.assert_ends_with("has no workers")

    def test_the_last_worker_dies(self):
        self.late_worker().kill()
        self.assert_ends_with("has no workers")
        assert resumed().kept == 3

    def test_ctrl_c(self):
        self.late_worker()
        self.run.send_signal(signal.SIGINT)
        assert ending(self.run) == (130, "Interrupted.")
