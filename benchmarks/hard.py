"""Dense grids, messages and quotas, on cases with known answers. Start-up is left out."""

import argparse
import json
from collections.abc import Sequence
from pathlib import Path
from time import process_time
from typing import Any

from measure import print_header, print_row, read_words, some

import onceword
from onceword.catalog.themes import theme_names


def timed(words: Sequence[str], **options: Any) -> tuple[onceword.Puzzle | None, float]:
    started = process_time()
    try:
        return onceword.generate(words, **options), process_time() - started
    except onceword.Unknown:
        return None, process_time() - started


def report(name: str, runs: list[tuple[onceword.Puzzle | None, float]]) -> None:
    solved = [seconds for puzzle, seconds in runs if puzzle]
    slowest = f"{max(solved):.2f}" if solved else "-"
    print_row([name, f"{len(solved)} of {len(runs)} solved", slowest])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("words", type=Path, help="common words, one a line")
    parser.add_argument(
        "cases", type=Path, help="holds dense.json, message.json, mathematicians.txt"
    )
    arguments = parser.parse_args()
    common, cases, seeds = read_words(arguments.words, 4, 8), arguments.cases, range(5)
    names = (cases / "mathematicians.txt").read_text().split()
    onceword.generate(["start"])
    print_header("Job", "Result", "Slowest, CPU s")

    messages = json.loads((cases / "message.json").read_text())
    report("Hidden messages", [timed(**case, seed=seed) for case in messages for seed in seeds])
    report(
        "One FOX in 30×30 of F, O and X",
        [timed(["fox"], size=30, alphabet="fox", seed=seed) for seed in seeds],
    )
    torus = {"size": 12, "wrap": True, "directions": "any", "max_step": 3}
    quotas = {"min_wrapped": 18, "min_skewed": 18, "min_crossings": 15}
    runs = [timed(some(common, 18, seed), seed=seed, **torus, **quotas) for seed in seeds]
    report("18 words in 12×12, all wrapped and skewed, 15 crossings", runs)
    for preset in ("adult", "wrap", "torus", "fiendish"):
        runs = [
            timed((), theme=theme, preset=preset, camouflage=4, seed=seed)
            for seed, theme in enumerate(theme_names())
        ]
        report(f"--camouflage 4 on `{preset}`, every theme", runs)
    runs = [timed(some(common, 20, seed), no_fill=True, seed=seed) for seed in seeds]
    report("--no-fill, 20 words", runs)
    for size in ("13x13", "12x13"):
        runs = [timed(names, size=size, seed=seed) for seed in seeds]
        report(f"27 mathematicians in {size.replace('x', '×')}", runs)

    dense = json.loads((cases / "dense.json").read_text())
    runs = [
        timed(case["words"], size=case["size"], fit=True, time_limit=10, seed=1) for case in dense
    ]
    placed = sum(len(puzzle.words) for puzzle, _ in runs if puzzle)
    best = sum(case["best_known"] for case in dense)
    slowest = max(seconds for _, seconds in runs)
    print_row(["--fit, 10 s a case", f"{placed} words; best known {best}", f"{slowest:.2f}"])


if __name__ == "__main__":
    main()
