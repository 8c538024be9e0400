"""CPU time a puzzle, against word-search-generator and py-wordsearch-gen on the same word lists.

Onceword deals the lists, solves them with all four stages and stores the puzzles; the peers are
then given those lists. A run of one puzzle is subtracted from each, which takes start-up out.
The programs take turns, and each figure is the median over the rounds.
"""

import argparse
import json
import shutil
from dataclasses import dataclass
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from measure import ONCEWORD, print_header, print_row, read_words, run, succeed, times_as_fast

PEERS = {
    "word-search-generator": """
import random, sys
from word_search_generator import WordSearch
random.seed(1)
for words in open(sys.argv[1], encoding="utf-8").read().splitlines():
    WordSearch(words, level=3, size=int(sys.argv[2]))
""",
    "py-wordsearch-gen": """
import random, sys
from py_wordsearch_gen.wordsearch import build_search, fill_grid
random.seed(1)
size = int(sys.argv[2])
for words in open(sys.argv[1], encoding="utf-8").read().splitlines():
    grid, _ = build_search(True, True, (size, size), words.upper().split(","))
    fill_grid(grid, [])
""",
}
PEERS_ARE_RIGHT = """
from importlib.metadata import version
assert version("word-search-generator") == "5.1.0"
assert version("py-wordsearch-gen") == "2025.7.2"
"""
CLASSIC, TORUS = ("--directions", "all"), ("--directions", "any", "--wrap")


@dataclass(frozen=True)
class Job:
    """The peers have no `options`, and always make classic puzzles."""

    name: str
    size: int
    words: int
    puzzles: int
    options: tuple[str, ...]
    target: float | None = None
    """How many times as fast as word-search-generator Onceword is to be."""


JOBS = (
    Job("15×15, 20 words, knit", 15, 20, 300, CLASSIC, 1.5),
    Job("15×15, 20 words, loose", 15, 20, 300, (*CLASSIC, "--weave", "loose"), 2.5),
    Job("30×30, 100 words, knit", 30, 100, 40, CLASSIC, 4),
    Job("15×15, 20 words, wrapping at any angle", 15, 20, 100, TORUS),
)

Seconds = list[float]
"""Onceword's, and then each peer's."""


@dataclass(frozen=True)
class Race:
    pool: Path
    peer_python: str

    def per_puzzle(self, job: Job) -> Seconds:
        sides = zip(self._books(job, 1), self._books(job, 1 + job.puzzles), strict=True)
        return [(more - one) / job.puzzles for one, more in sides]

    def start_up(self) -> Seconds:
        ours = succeed(*ONCEWORD, "generate", "cat", "dog", "--size", 5, "--seed", 1)
        return [ours.cpu, *self._peers(["cat,dog"], 5)]

    def _books(self, job: Job, puzzles: int) -> Seconds:
        book = self.pool.with_name("book")
        ours = succeed(
            *(*ONCEWORD, "book", "--format", "json", "--jobs", 1, "--seed", 1, "-o", book),
            *("--words", self.pool, "--puzzles", puzzles),
            *("--size", job.size, "--count", job.words, *job.options),
        )
        lists = list(map(words_of, sorted(book.glob("puzzles/*.json"))))
        shutil.rmtree(book)
        return [ours.cpu, *self._peers(lists, job.size)]

    def _peers(self, lists: list[str], size: int) -> Seconds:
        file = self.pool.with_name("lists.txt")
        file.write_text("\n".join(lists), "utf-8")
        return [succeed(self.peer_python, "-c", code, file, size).cpu for code in PEERS.values()]


def words_of(puzzle: Path) -> str:
    return ",".join(word["text"] for word in json.loads(puzzle.read_bytes())["words"])


def print_rounds(name: str, rounds: list[Seconds], target: float | None = None) -> None:
    times = [f"{1000 * median(side):.1f}" for side in zip(*rounds, strict=True)]
    ratios = zip(*([peer / ours for peer in peers] for ours, *peers in rounds), strict=True)
    first, second = map(times_as_fast, ratios)
    print_row([name, times[0], times[1], first, target or "", times[2], second])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("words", type=Path, help="common words, one a line")
    parser.add_argument("--peer-python", required=True, help="a Python with both peers")
    parser.add_argument("--rounds", type=int, default=5)
    arguments = parser.parse_args()
    if run(arguments.peer_python, "-c", PEERS_ARE_RIGHT).status:
        parser.error("that Python needs word-search-generator 5.1.0 and py-wordsearch-gen 2025.7.2")
    common, rounds = read_words(arguments.words, 4, 8), range(arguments.rounds)
    with TemporaryDirectory() as scratch:
        race = Race(Path(scratch, "pool.txt"), arguments.peer_python)
        race.pool.write_text("\n".join(common), "utf-8")
        first, second = ((f"{peer}, CPU ms", "Times as fast") for peer in PEERS)
        print_header("Puzzle", "Onceword, CPU ms", *first, "Target", *second)
        print_rounds("Start-up and one tiny puzzle", [race.start_up() for _ in rounds])
        for job in JOBS:
            print_rounds(job.name, [race.per_puzzle(job) for _ in rounds], job.target)


if __name__ == "__main__":
    main()
