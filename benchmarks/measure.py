"""What the benchmarks share: word lists, tables, and the cost of a child process."""

import os
import subprocess
import sys
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from random import Random
from statistics import median
from time import perf_counter

ONCEWORD = (sys.executable, "-m", "onceword")


@dataclass(frozen=True)
class Cost:
    status: int
    cpu: float
    wall: float
    megabytes: float


def run(*command: object) -> Cost:
    """Run a command quietly. Its CPU time includes the children that it waited for."""
    started = perf_counter()
    quiet = subprocess.DEVNULL
    with subprocess.Popen(list(map(str, command)), stdout=quiet, stderr=quiet) as child:
        _, status, usage = os.wait4(child.pid, 0)
        child.returncode = os.waitstatus_to_exitcode(status)
    cpu = usage.ru_utime + usage.ru_stime
    return Cost(child.returncode, cpu, perf_counter() - started, usage.ru_maxrss / 1024)


def succeed(*command: object) -> Cost:
    cost = run(*command)
    if cost.status:
        raise SystemExit(f"status {cost.status} from: {' '.join(map(str, command))[:400]}")
    return cost


def times_as_fast(ratios: Sequence[float]) -> str:
    """The median over the rounds, with their range."""
    return f"{median(ratios):.2f} ({min(ratios):.2f} to {max(ratios):.2f})"


def read_words(path: Path, shortest: int, longest: int) -> list[str]:
    return [word for word in path.read_text("utf-8").split() if shortest <= len(word) <= longest]


def some(words: Sequence[str], count: int, seed: int) -> list[str]:
    return Random(seed).sample(words, count)


def print_header(*names: str) -> None:
    print_row(names)
    print_row(["---"] * len(names))


def print_row(cells: Iterable[object]) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)
