"""Fractal puzzles from random words, as whole runs of the command."""

import argparse
import json
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from measure import ONCEWORD, Cost, print_header, print_row, read_words, run, some

SHALLOW = (1, 1, 2, 2, 3, 3, 4, 4, 5, 6)
LIKE_KISMANS = (*[1] * 16, 2, 3, 4, 86)
MESSAGE = ("--message", "look deeper to find the heart")
PROFILE_SEEDS = range(5)
JOBS = {
    "Ten words on levels 1 to 6, 10×10": (SHALLOW, (), 5),
    "One more on level 86": ((*SHALLOW, 86), (), 15),
    "16 words on level 1, four on 2, 3, 4 and 86, a message of 24 letters": (
        LIKE_KISMANS,
        MESSAGE,
        60,
    ),
}


def generate(words: list[str], levels: tuple[int, ...], flags: tuple[str, ...], seed: int) -> Cost:
    pairs = (f"{word}:{level}" for word, level in zip(words, levels, strict=True))
    with TemporaryDirectory() as folder:
        output = Path(folder, "puzzle.json")
        return run(*ONCEWORD, "fractal", "generate", *pairs, *flags, "--seed", seed, "-o", output)


def report(name: str, target: int, costs: list[Cost]) -> None:
    made = sum(cost.status == 0 and cost.wall <= target for cost in costs)
    walls = [cost.wall for cost in costs]
    print_row(
        [name, target, f"{made} of {len(costs)}", f"{median(walls):.2f}", f"{max(walls):.2f}"]
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("words", type=Path, help="common words, one a line")
    parser.add_argument("--lists", type=int, default=20, help="how many random lists")
    parser.add_argument("--profile", type=Path, help='a fractal whose "expected" levels to remake')
    arguments = parser.parse_args()
    common, seeds = read_words(arguments.words, 4, 10), range(arguments.lists)
    print_header("Job", "Target, s", "Made in time", "Median, s", "Slowest, s")
    for name, (levels, flags, target) in JOBS.items():
        costs = [generate(some(common, len(levels), seed), levels, flags, seed) for seed in seeds]
        report(name, target, costs)
    if arguments.profile:
        wanted = json.loads(arguments.profile.read_text("utf-8"))["expected"]
        flags = *MESSAGE, "--block", "4"
        costs = [generate([*wanted], (*wanted.values(),), flags, seed) for seed in PROFILE_SEEDS]
        report(f"The profile's {len(wanted)} words and a message, blocks of 4×4", 60, costs)


if __name__ == "__main__":
    main()
