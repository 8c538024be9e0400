"""What each style costs a book, and what the fonts and pictures add to an install."""

import argparse
from importlib.metadata import distribution, requires
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from measure import ONCEWORD, print_header, print_row, succeed, times_as_fast

STYLES = ("plain", "classic", "modern", "kids", "clear")
BOOK = ("book", "--preset", "adult", "--puzzles", 200, "--seed", 1, "--jobs", 1)


def installed_megabytes() -> float:
    required = [line.partition(">")[0] for line in requires("onceword") or ()]
    names = ["qtawesome", "qtpy", *(name for name in required if name.startswith("fontpkg"))]
    files = [file for name in names for file in distribution(name).files or ()]
    return sum(file.size or 0 for file in files) / 1e6


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=2)
    rounds = range(parser.parse_args().rounds)
    seconds: dict[str, list[float]] = {style: [] for style in STYLES}
    with TemporaryDirectory() as scratch:
        for round_ in rounds:
            for style in STYLES:
                folder = Path(scratch, f"{style}{round_}")
                seconds[style].append(succeed(*ONCEWORD, *BOOK, "--style", style, "-o", folder).cpu)
        print_header("Style", "CPU s", "Against `plain`", "PDF, MB")
        for style, own in seconds.items():
            ratios = [each / plain for each, plain in zip(own, seconds["plain"], strict=True)]
            size = Path(scratch, f"{style}0", "book.pdf").stat().st_size / 1e6
            print_row([f"`{style}`", f"{median(own):.1f}", times_as_fast(ratios), f"{size:.2f}"])
    print(f"The packages of fonts and pictures hold {installed_megabytes():.1f} MB.")


if __name__ == "__main__":
    main()
