"""Make many puzzles, and have the brute-force twin of the tests judge each one."""

import argparse
import json
import sys
from collections import Counter
from collections.abc import Callable
from functools import partial
from pathlib import Path
from time import process_time

from measure import print_header, print_row, read_words, some

import onceword
from onceword.catalog.languages import load_language

sys.path.append(str(Path(__file__).resolve().parents[1] / "tests"))
import twin

PRESETS = ("easy", "medium", "hard", "adult", "expert", "wrap", "knight", "torus")


def fill_letters(puzzle: onceword.Puzzle) -> list[str]:
    covered = {
        ((word.row + i * word.step[0]) % puzzle.rows, (word.col + i * word.step[1]) % puzzle.cols)
        for word in puzzle.words
        for i in range(len(word.letters))
    }
    cells = ((r, c, cell) for r, row in enumerate(puzzle.grid) for c, cell in enumerate(row))
    return [cell for r, c, cell in cells if cell and (r, c) not in covered]


def report(name: str, make: Callable[..., onceword.Puzzle], count: int, rude: list[str]) -> None:
    started = process_time()
    puzzles = [make(seed=seed) for seed in range(count)]
    milliseconds = (process_time() - started) / count * 1000
    verdicts = [
        {kind for kind, _ in twin.faults(json.loads(onceword.dumps(puzzle, format="json")), rude)}
        for puzzle in puzzles
    ]
    fill = Counter(letter for puzzle in puzzles for letter in fill_letters(puzzle))
    table = dict(load_language("en").frequencies)
    gap = max(abs(fill[letter] / fill.total() * 100 - share) for letter, share in table.items())
    faulty = sum(bool(kinds - {"blocked"}) for kinds in verdicts)
    rudeness = sum("blocked" in kinds for kinds in verdicts) / count
    print_row([name, f"{milliseconds:.1f}", faulty, f"{rudeness:.1%}", f"{gap:.2f}"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("words", type=Path, help="common words, one a line")
    parser.add_argument("rude", type=Path, help="someone else's list of rude words")
    parser.add_argument("--puzzles", type=int, default=1000)
    arguments = parser.parse_args()
    lines = arguments.rude.read_text("utf-8").upper().splitlines()
    rude = [line for line in lines if line.isalpha() and len(line) >= 3]
    short = read_words(arguments.words, 3, 4)

    def torus(seed: int) -> onceword.Puzzle:
        words = some(short, 20, seed)
        return onceword.generate(words, size=13, wrap=True, directions="any", seed=seed)

    onceword.generate(["start"])
    print_header("Job", "CPU ms", "Faulty", "With a rude word", "Worst letter, points off")
    for preset in PRESETS:
        report(preset, partial(onceword.generate, preset=preset), arguments.puzzles, rude)
    report("13×13, any angle, 20 words of 3–4", torus, arguments.puzzles, rude)


if __name__ == "__main__":
    main()
