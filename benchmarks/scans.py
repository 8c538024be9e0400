"""How well, how fast and in how much memory pictures of puzzles are read."""

import argparse
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from time import process_time

import pypdfium2
from measure import ONCEWORD, print_header, print_row, run, succeed
from PIL import Image, ImageOps

import onceword

sys.path.append(str(Path(__file__).resolve().parents[1] / "tests"))
from photographs import FONTS, degraded, drawn, sample

PICTURES = 100
PAGES = 100
COLUMNS = (
    "Pictures",
    "Exact grids",
    "Refused",
    "Wrong size",
    "Wrong cells, not flagged",
    "Words read",
    "Faulty, with status 0",
    "Sound, with status 0",
    "Sound, with an error",
    "CPU s, mean",
    "Slowest",
)
COLOURS = [("black", "white")] * 3 + [("white", "navy"), ("darkred", "lightyellow")]

Case = tuple[Image.Image, list[list[str]], list[str]]


def real(folder: Path, turn: str) -> Iterator[Case]:
    for file in sorted(folder.glob("*.[pj]*g")):
        rows, words = file.with_suffix(".txt").read_text("utf-8").split("\n\n")
        picture = Image.open(file).convert("RGB")
        picture = picture.rotate({"sideways": 90, "upside down": 180}.get(turn, 0), expand=True)
        picture = ImageOps.invert(picture) if turn == "light on dark" else picture
        yield picture, list(map(list, rows.split())), words.split()


def made(cell: int, *, as_photos: bool) -> Iterator[Case]:
    """Half have a planted fault. The reader was developed on other seeds."""
    for seed in range(10_000, 10_000 + PICTURES):
        random = Random(seed)
        rows, words, _ = sample(seed, 12, 8, (None, "missing", None, "duplicate")[seed % 4])
        ink, paper = random.choice(COLOURS)
        look = {name: random.random() < 0.3 for name in ("ruled", "beside", "small")}
        boxes = random.choice(["", "", "round", "square"])
        page = drawn(
            rows, words, random.choice(FONTS), cell=cell, ink=ink, paper=paper, boxes=boxes, **look
        )
        page = degraded(page, seed, tilt=10) if as_photos else page
        yield page.rotate(90 * random.randrange(4), expand=True), rows, words


def measured(cases: Iterator[Case], file: Path) -> list[object]:
    count, seconds = Counter[str](), []
    for picture, rows, words in cases:
        picture.save(file, compress_level=1)
        started = process_time()
        report = onceword.check(file)
        seconds.append(process_time() - started)
        kind = "sound" if onceword.check(rows, words).ok else "faulty"
        count.update([kind, f"{kind} {report.status}"], words=len(words))
        count["erring"] += kind == "sound" and any(each.has_errors for each in report.puzzles)
        if len(report.puzzles) != 1:
            count["refused"] += 1
            continue
        (puzzle,) = report.puzzles
        count["read"] += len(set(words) & {each.upper() for each in puzzle.as_read.listed})
        if (puzzle.rows, puzzle.cols) != (len(rows), len(rows[0])):
            count["size"] += 1
            continue
        cells = ((r, c) for r, row in enumerate(rows) for c in range(len(row)))
        wrong = {(r, c) for r, c in cells if (puzzle.grid[r][c] or "").upper() != rows[r][c]}
        count.update(exact=not wrong, unflagged=len(wrong - set(puzzle.as_read.doubtful)))
    return [
        f"{count['exact']} of {len(seconds)}",
        *(count[key] for key in ("refused", "size", "unflagged")),
        f"{count['read'] / count['words']:.1%}",
        *(f"{count[f'{kind} 0']} of {count[kind]}" for kind in ("faulty", "sound")),
        count["erring"],
        f"{sum(seconds) / len(seconds):.2f}",
        f"{max(seconds):.2f}",
    ]


def scanned_book(folder: Path) -> Path:
    """A page for each puzzle, in grey at 300 dpi."""
    onceword.book(folder, collection="all", puzzles=PAGES, preset="adult", seed=2, jobs=1)
    numbers = [each.page - 1 for each in onceword.check(folder / "book.pdf").puzzles]
    with pypdfium2.PdfDocument(folder / "book.pdf") as book:
        for number in numbers:
            page = book[number].render(300 / 72, grayscale=True).to_pil()
            page = page.rotate(
                Random(number).uniform(-1, 1), Image.Resampling.BILINEAR, fillcolor=255
            )
            page.save(folder / "scan.pdf", append=number != numbers[0], resolution=300, quality=60)
    return folder / "scan.pdf"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scans", type=Path, help="pictures, each with its grid and words as text")
    scans = parser.parse_args().scans
    with TemporaryDirectory() as scratch:
        file = Path(scratch, "picture.png")
        drawn(*sample(1)[:2]).save(file)
        start_up = succeed(*ONCEWORD, "check", file)
        onceword.check(file)
        print_header(*COLUMNS)
        for turn in "upright", "sideways", "upside down", "light on dark":
            print_row([f"Real, {turn}", *measured(real(scans, turn), file)])
        for name, as_photos in ("Exports", False), ("Photos", True):
            for cell in 48, 26:
                cases = made(cell, as_photos=as_photos)
                print_row([f"{name}, cells of {cell} pixels", *measured(cases, file)])
        print()
        print_header("Command, with start-up", "Status", "CPU s", "MB")
        book = run(*ONCEWORD, "check", scanned_book(Path(scratch, "book")), "--expect", PAGES)
        for name, cost in ("One small picture", start_up), (f"A scan of {PAGES} pages", book):
            print_row([name, cost.status, f"{cost.cpu:.1f}", f"{cost.megabytes:.0f}"])


if __name__ == "__main__":
    main()
