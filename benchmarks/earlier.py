"""CPU time against an earlier release of Onceword, with the same commands and default options.

The releases take turns. A tiny run is subtracted from each time, which takes start-up out.
"""

import argparse
import json
import shutil
import sys
from dataclasses import dataclass
from pathlib import Path
from statistics import mean, median
from tempfile import TemporaryDirectory

from measure import print_header, print_row, read_words, run, some, succeed, times_as_fast

TORUS = ("--directions", "any", "--wrap")
PUZZLES_A_BOOK = 100
AMPLE_SECONDS = 600


@dataclass(frozen=True)
class Release:
    python: str
    scratch: Path

    @property
    def command(self) -> tuple[str, ...]:
        """The earlier release is isolated, so that no path can lead it to today's code."""
        isolated = () if self.python == sys.executable else ("-I",)
        return (self.python, *isolated, "-m", "onceword")

    def book_of_tori(self, pool: list[str], seed: int) -> float:
        book, words = self.scratch / "book", self.scratch / "pool.txt"
        words.write_text("\n".join(pool), "utf-8")
        seconds = []
        for puzzles in (1, 1 + PUZZLES_A_BOOK):
            cost = succeed(
                *(*self.command, "book", "--format", "json", "--jobs", 1, "-o", book, *TORUS),
                *("--words", words, "--puzzles", puzzles, "--size", 15, "--count", 20),
                *("--seed", seed),
            )
            seconds.append(cost.cpu)
            shutil.rmtree(book)
        return seconds[1] - seconds[0]

    def puzzle(self, words: list[str], seed: int, *options: object) -> float:
        generate = (*self.command, "generate", "--seed", seed, "--time-limit", AMPLE_SECONDS)
        return succeed(*generate, *words, *options).cpu - succeed(*generate, "cat", "dog").cpu

    def words_fitted(self, words: list[str], size: object, seed: int) -> int:
        file = self.scratch / "fitted.json"
        file.unlink(missing_ok=True)
        succeed(
            *(*self.command, "generate", *words, "--size", size, "--seed", seed),
            *("--fit", "--time-limit", 10, "-o", file),
        )
        return len(json.loads(file.read_bytes())["words"])


def print_rounds(name: str, rounds: list[list[float]], target: float) -> None:
    times = [f"{median(side):.2f} s" for side in zip(*rounds, strict=True)]
    print_row([name, *times, times_as_fast([then / now for now, then in rounds]), target])


def print_hard_cases(releases: list[Release], cases: Path, seeds: range) -> None:
    """A seed's luck decides these, so the means are compared, and not each seed's two runs."""
    names = (cases / "mathematicians.txt").read_text("utf-8").split()
    runs = [[each.puzzle(names, seed, "--size", "12x13") for each in releases] for seed in seeds]
    now, then = map(mean, zip(*runs, strict=True))
    print_row(
        ["27 mathematicians in 12×13", f"{now:.2f} s", f"{then:.2f} s", f"{then / now:.2f}", 2]
    )
    dense = json.loads((cases / "dense.json").read_bytes())
    counts = [
        f"{sum(each.words_fitted(case['words'], case['size'], 1) for case in dense)} words"
        for each in releases
    ]
    print_row([f"`--fit` on {len(dense)} dense lists, 10 s each", *counts, "", "No fewer"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("words", type=Path, help="common words, one a line")
    parser.add_argument("cases", type=Path, help="holds dense.json and mathematicians.txt")
    parser.add_argument("--earlier-python", required=True, help="a Python with that release")
    parser.add_argument("--rounds", type=int, default=3, help="for the tori")
    parser.add_argument(
        "--seeds", type=int, default=5, help="for the names; 0 skips them and --fit"
    )
    arguments = parser.parse_args()
    if run(arguments.earlier_python, "-I", "-m", "onceword", "--version").status:
        parser.error(f"{arguments.earlier_python} does not have Onceword")
    common, rounds = read_words(arguments.words, 4, 8), range(1, arguments.rounds + 1)
    with TemporaryDirectory() as scratch:
        pythons = sys.executable, arguments.earlier_python
        releases = [Release(python, Path(scratch)) for python in pythons]
        print_header("Job", "Now", "Earlier", "Times as fast", "Target")
        books = [[each.book_of_tori(common, seed) for each in releases] for seed in rounds]
        print_rounds(f"A book of {PUZZLES_A_BOOK} tori, 15×15, 20 words", books, 1.5)
        large = [
            [each.puzzle(some(common, 150, seed), seed, "--size", 50, *TORUS) for each in releases]
            for seed in rounds
        ]
        print_rounds("150 words on a 50×50 torus", large, 4)
        if arguments.seeds:
            print_hard_cases(releases, arguments.cases, range(1, arguments.seeds + 1))


if __name__ == "__main__":
    main()
