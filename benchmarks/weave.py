"""How well the wishes of each weave are met, as judged by the tests' brute-force twin."""

import argparse
import json
import sys
from collections import Counter
from pathlib import Path
from statistics import fmean
from time import process_time
from typing import Any

from measure import print_header, print_row, read_words, some

import onceword

sys.path.append(str(Path(__file__).resolve().parents[1] / "tests"))
import twin


def measures(words: list[str], seed: int, options: dict[str, Any]) -> list[float]:
    start = process_time()
    puzzle = onceword.generate(words, seed=seed, **options)
    spent, paths = process_time() - start, twin.paths_of(puzzle)
    return [
        twin.crossings(dict(enumerate(path for path, _ in paths))),
        twin.lone(paths),
        twin.side_by_side(paths),
        twin.largest_patch(puzzle.rows, puzzle.cols, paths),
        max(Counter(step for _, step in paths).values()),
        1000 * spent,
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("words", type=Path, help="common words, one a line")
    parser.add_argument("lists", type=Path, help="JSON whose puzzles each have 24 words or more")
    parser.add_argument("--puzzles", type=int, default=100)
    arguments = parser.parse_args()
    common = read_words(arguments.words, 4, 8)
    food = [each["words"] for each in json.loads(arguments.lists.read_bytes())["puzzles"]]
    torus = {"wrap": True, "directions": "any"}
    jobs: dict[str, tuple[int, dict[str, Any]]] = {
        "Knit, 15×15, 20 words": (20, {"size": 15}),
        "Knit, 12×12, 15 words": (15, {"size": 12}),
        "Knit, 15×15 torus, 20 words": (20, {"size": 15, **torus}),
        "Knit, 16×16, 24 food entries": (0, {"size": 16, "count": 24}),
        "Tight, 15×15, 20 words": (20, {"size": 15, "weave": "tight"}),
        "Loose, 15×15, 20 words": (20, {"size": 15, "weave": "loose"}),
    }
    onceword.generate(["cat"])  # The solvers load.
    names = "Crossings", "Lone words", "Side by side", "Largest empty square"
    print_header("Job", *names, "Most in one direction", "CPU ms", "Slowest")
    for name, (count, options) in jobs.items():
        rows = [
            measures(some(common, count, seed) if count else food[seed % len(food)], seed, options)
            for seed in range(arguments.puzzles)
        ]
        *flaws, directions, times = zip(*rows, strict=True)
        means = [f"{fmean(each):.2f}" for each in flaws]
        print_row([name, *means, max(directions), f"{fmean(times):.1f}", f"{max(times):.0f}"])


if __name__ == "__main__":
    main()
