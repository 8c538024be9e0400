"""A book's folder as it stands: its manifest, its stored puzzles and its finished files."""

import json
import re
import sys
from collections.abc import Container, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from functools import cached_property
from pathlib import Path
from typing import Any

from onceword.books.records import PuzzleFile, Rating, Stored, digest
from onceword.catalog.builtin import builtin_text
from onceword.core.errors import InputError
from onceword.core.files import (
    BOOK_FORMAT,
    Source,
    parse_json,
    read_bytes,
    read_text,
    write_atomically,
)
from onceword.spec.look import BOOK_STYLE, PLAIN

FORMAT, VERSION = BOOK_FORMAT, 2
MANIFEST, REPORT = "manifest.json", "report.json"
ASSETS, FONTS = "assets", "fonts"
FILES_OF = {
    "pdf": ("book.pdf", "cover.pdf"),
    "html": ("book.html",),
    "pptx": ("book.pptx", "cover.pptx"),
    "assets": (f"{ASSETS}/merge.csv", f"{ASSETS}/merge-indesign.txt"),
}
"""What each format may write under a fixed name. `format_of` knows the rest."""
WORK, STAGE, WORK_IN_VERSION_1 = ".onceword", ".onceword/new", ".unnumbered"
LOCK = ".onceword.lock"

_PUZZLE = re.compile(r"puzzles/([0-9]{4,6})\.json")
_MORE_FILES_OF = {
    "pptx": re.compile(rf"{FONTS}/[A-Za-z-]+\.ttf"),
    "assets": re.compile(rf"{ASSETS}/[0-9]{{4,6}}-(puzzle|solution)\.(svg|png)"),
}
_IN_VERSION_1 = (REPORT, *FILES_OF["pdf"], *FILES_OF["html"])
_LITTER = re.compile(
    r"(?i)\.onceword.*|\._.*|\.(ds_store|localized|directory|gitkeep|keep)|thumbs\.db|desktop\.ini"
)


class BookFolder:
    """Only reads. It refuses a folder that holds other things and is not a book.

    Once a run has staged its manifest, its book is the folder's, even if some of its files are yet
    to be moved into place. `before_the_swap` gives the book that they replace.
    """

    def __init__(self, path: Source, *, before_the_swap: bool = False) -> None:
        self.path = Path(path)
        with file_errors(self.path):
            self.is_swapping = not before_the_swap and (self.path / STAGE / MANIFEST).is_file()
            self._manifest = self._read_manifest()
        self.seed: int | None = self._manifest.get("seed")
        self.themes: Sequence[str] = self._manifest.get("themes", ())
        self.outputs: Mapping[str, Mapping[str, Any]] = self._manifest.get("outputs", {})
        """For each format whose files are here, what they show and by which settings."""

    def file(self, name: str) -> Path:
        staged = self.path / STAGE / name
        return staged if self.is_swapping and staged.exists() else self.path / name

    @cached_property
    def checksums(self) -> Mapping[str, str]:
        """Of each file of the book, by its name in the folder. Empty until a run has ended."""
        if self._manifest.get("version") == 1:
            return self._checksums_in_version_1()
        listed: Mapping[str, str] = self._manifest.get("files", {})
        return {n: listed[n] for n in listed if n == REPORT or _PUZZLE.fullmatch(n) or format_of(n)}

    @cached_property
    def usual_style(self) -> str:
        """For a run that names none. The folder keeps it, so that no release restyles a book."""
        style: str | None = self._manifest.get("style")
        return style or (PLAIN if FILES_OF["pdf"][0] in self.checksums else BOOK_STYLE)

    def is_as_written(self, name: str) -> bool:
        file = self.file(name)
        return file.is_file() and digest(file.read_bytes()) == self.checksums.get(name)

    def finished_files(self, but: Container[str]) -> list[str]:
        """The formats' files that are as they were written, except those of some formats."""
        names = (name for name in self.checksums if (of := format_of(name)) and of not in but)
        return list(filter(self.is_as_written, names))

    @cached_property
    def puzzle_files(self) -> list[Path]:
        """Those that the book has or, by its report, should have."""
        numbers = {int(match[1]) for name in self.checksums if (match := _PUZZLE.fullmatch(name))}
        first = self._reported[0].get("number") if self._reported else 1
        first = first if isinstance(first, int) else 1
        numbers.update(range(first, first + len(self._reported)))
        return [self.file(puzzle_file(number)) for number in sorted(numbers)]

    @cached_property
    def stored(self) -> list[Stored]:
        """The puzzles whose grids and keys are as they were verified, in order."""
        files = self.puzzle_files + sorted(self.path.glob(f"{WORK_IN_VERSION_1}/*.json"))
        ratings = {  # A folder of version 1 has them only in its report.
            self.path / str(line["file"]): Rating(line["score"], line["level"])
            for line in self._reported
            if {"file", "score", "level"} <= line.keys()
        }
        return [
            Stored(
                file,
                each.record,
                each.rating if each.record else ratings.get(file),
                each.puzzle.title,
                tuple(sys.intern(word.text) for word in each.puzzle.words),
                hash(each.puzzle.grid),
                max(each.puzzle.rows, each.puzzle.cols),
                each.redone,
            )
            for file in files
            if (each := read_puzzle_file(file))
        ]

    @cached_property
    def report(self) -> Mapping[str, Any]:
        """That of the last run, or nothing if it cannot be read."""
        with suppress(ValueError, TypeError):
            return dict(json.loads(read_text(self.file(REPORT))))
        return {}

    @cached_property
    def _reported(self) -> list[dict[str, Any]]:
        """The report's line for each puzzle."""
        with suppress(ValueError, LookupError, TypeError):
            return [dict(line) for line in self.report["puzzles"]]
        return []

    def _checksums_in_version_1(self) -> dict[str, str]:
        """It has none, so its standard files count as ours: of the puzzles, those not edited."""
        count = max(len(self._reported), len(list(self.path.glob("puzzles/*.json"))))
        puzzles = [puzzle_file(number + 1) for number in range(count)]
        names = [*_IN_VERSION_1, *(name for name in puzzles if read_puzzle_file(self.path / name))]
        return {n: digest(file.read_bytes()) for n in names if (file := self.path / n).is_file()}

    def _read_manifest(self) -> Mapping[str, Any]:
        if not self.path.exists():
            return {}
        manifest = self.file(MANIFEST)
        data = parse_json(read_text(manifest), str(manifest)) if manifest.is_file() else None
        if not (isinstance(data, dict) and data.get("format") == FORMAT):
            if self.path.is_dir() and all(_LITTER.fullmatch(f.name) for f in self.path.iterdir()):
                return {}
            raise InputError(f"{self.path} was not written by Onceword; name a new or empty folder")
        if data.get("version") not in range(1, VERSION + 1):
            raise InputError(
                f"{manifest}: version {data.get('version')} needs a newer Onceword than this,"
                f" which reads up to version {VERSION}"
            )
        kinds = {"seed": int, "themes": list, "style": str, "outputs": dict, "files": dict}
        for key in ("seed", *data.keys() & kinds):
            if not isinstance(data.get(key), kinds[key]):
                raise InputError(f"{manifest} is damaged: its {key!r} cannot be read")
        return data


@contextmanager
def file_errors(folder: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        cause = f"cannot use {error.filename or folder}: {error.strerror}"
        raise InputError(cause, kind="file") from None


def format_of(name: str) -> str | None:
    """The format that writes a file of this name, if any does."""
    for format, names in FILES_OF.items():
        if name in names or (format in _MORE_FILES_OF and _MORE_FILES_OF[format].fullmatch(name)):
            return format
    return None


def read_puzzle_file(file: Path) -> PuzzleFile | None:
    return PuzzleFile.parse(read_bytes(file)) if file.is_file() else None


def puzzle_file(number: int) -> str:
    """A puzzle's name inside its book's folder."""
    return f"puzzles/{number:04}.json"


def write_example(path: Path) -> Path:
    """Write the example config as this file, or as book.toml in this folder."""
    target = path if path.suffix.lower() == ".toml" else path / "book.toml"
    try:
        if target.exists():
            raise InputError(f"{target} exists already; name another file", kind="file")
        target.parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"cannot write {target}: {error.strerror}", kind="file") from None
    write_atomically(target, builtin_text("configs", "books", "example", "toml").encode())
    return target
