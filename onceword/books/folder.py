"""A book's folder: its manifest, its stored puzzles and its finished files.

A stored puzzle names its own request, so the folder makes sense wherever a run is killed.
New puzzles wait in a hidden folder under that name, and get their numbers last.
"""

import json
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path

from onceword.core.digest import digest
from onceword.core.errors import InputError
from onceword.core.files import Source, parse_json, read_text, write_atomically
from onceword.core.puzzle import Puzzle
from onceword.puzzle_file import dump_puzzle, parse_puzzle

FORMAT, VERSION = "onceword-book", 1
MANIFEST, REPORT = "manifest.json", "report.json"
BOOK_FILES = ("book.pdf", "cover.pdf", "book.html")

_NUMBERED = re.compile(r"\d{4,}\.json")
_HALF_WRITTEN = ".onceword-*.tmp"


class BookFolder:
    """Refuses a folder that holds anything but is not a book. Nothing is written before `open`."""

    def __init__(self, path: Source) -> None:
        self.path = Path(path)
        self._numbered = self.path / "puzzles"
        self._waiting = self.path / ".unnumbered"
        self._names: dict[str, str] = {}  # The numbered file of each digest.
        with self._file_errors():
            self.seed = self._saved_seed()

    @property
    def was_used(self) -> bool:
        return self.seed is not None

    @property
    def was_finished(self) -> bool:
        """Whether an earlier run came to its end, with or without a book."""
        return (self.path / REPORT).exists()

    def open(self, seed: int) -> None:
        """Claim the folder, save the seed, and see what earlier runs have left."""
        manifest = {"format": FORMAT, "version": VERSION, "seed": seed}
        with self._file_errors():
            self.path.mkdir(parents=True, exist_ok=True)
            write_atomically(self.path / MANIFEST, json.dumps(manifest).encode() + b"\n")
            for folder in (self.path, self._numbered, self._waiting):
                folder.mkdir(exist_ok=True)
                for leftover in folder.glob(_HALF_WRITTEN):
                    leftover.unlink()
            for name in self._numbered_names():
                with suppress(InputError, ValueError, LookupError, TypeError):
                    self._names[json.loads(read_text(self._numbered / name))["book"]["request"]] = (
                        name
                    )

    def fetch(self, request: str) -> Puzzle | None:
        """The puzzle stored for this digest, unless it has been changed since it was verified."""
        path = self._place_of(request)
        with suppress(InputError, ValueError, LookupError, TypeError):
            if path.exists():
                text = read_text(path)
                puzzle, stamp = parse_puzzle(text, path.name), json.loads(text)["book"]
                if stamp["checksum"] == _checksum(puzzle):
                    return replace(puzzle, notes=tuple(stamp["warnings"]))
        return None

    def store(self, request: str, puzzle: Puzzle) -> None:
        stamp = {"request": request, "checksum": _checksum(puzzle), "warnings": puzzle.notes}
        text = dump_puzzle(puzzle, {"book": stamp})
        write_atomically(self._waiting / f"{request}.json", text.encode())

    def number(self, requests: Sequence[str | None]) -> int:
        """Give these puzzles the numbers from 1, None leaving a gap. Returns how many went."""
        with self._file_errors():
            before = self._numbered_names()
            staying = {
                name
                for number, request in enumerate(requests, 1)
                if request in self._names
                and self._place_of(request) == self._numbered / (name := _name(number))
            }
            if not len(staying) == len(before) == len(requests):
                self._remove(BOOK_FILES)  # They show other puzzles now.
            for made in filter(None, requests):
                if made in self._names and (place := self._place_of(made)).name not in staying:
                    place.replace(self._waiting / f"{made}.json")
            for name in self._numbered_names():
                if name not in staying:
                    (self._numbered / name).unlink()
            for number, request in enumerate(requests, 1):
                if request and _name(number) not in staying:
                    (self._waiting / f"{request}.json").replace(self._numbered / _name(number))
            for unused in self._waiting.iterdir():
                unused.unlink()
            self._waiting.rmdir()
        return max(0, len(before) - len(requests))

    def write(self, files: Mapping[str, bytes]) -> None:
        """Write finished files. A PDF that has no cover with it leaves no old cover behind."""
        for name, content in files.items():
            write_atomically(self.path / name, content)
        if "book.pdf" in files and "cover.pdf" not in files:
            self._remove(["cover.pdf"])

    def _place_of(self, request: str) -> Path:
        waiting = self._waiting / f"{request}.json"
        if request in self._names and not waiting.exists():
            return self._numbered / self._names[request]
        return waiting

    def _numbered_names(self) -> list[str]:
        return sorted(f.name for f in self._numbered.iterdir() if _NUMBERED.fullmatch(f.name))

    def _remove(self, names: Iterable[str]) -> None:
        for name in names:
            (self.path / name).unlink(missing_ok=True)

    def _saved_seed(self) -> int | None:
        if not self.path.exists():
            return None
        manifest = self.path / MANIFEST
        data = parse_json(read_text(manifest), str(manifest)) if manifest.is_file() else None
        if not (isinstance(data, dict) and data.get("format") == FORMAT):
            if self.path.is_dir() and all(f.match(_HALF_WRITTEN) for f in self.path.iterdir()):
                return None
            raise InputError(f"{self.path} was not written by Onceword; name a new or empty folder")
        if data.get("version") != VERSION:
            raise InputError(
                f"{manifest}: version {data.get('version')} needs a newer Onceword than this,"
                f" which reads version {VERSION}"
            )
        if not isinstance(seed := data.get("seed"), int):
            raise InputError(f"{manifest}: the seed is not a whole number")
        return seed

    @contextmanager
    def _file_errors(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise InputError(
                f"cannot use {error.filename or self.path}: {error.strerror}"
            ) from None


def is_book_folder(path: Source) -> bool:
    with suppress(InputError, ValueError, LookupError, TypeError, OSError):
        manifest = Path(path, MANIFEST)
        return manifest.is_file() and json.loads(read_text(manifest))["format"] == FORMAT
    return False


def stored_files(folder: Path) -> list[Path]:
    """The puzzle files that a book has or, by its report, should have."""
    names = {path.name for path in folder.glob("puzzles/*.json") if _NUMBERED.fullmatch(path.name)}
    with suppress(InputError, ValueError, LookupError, TypeError):
        count = len(json.loads(read_text(folder / REPORT))["puzzles"])
        names.update(map(_name, range(1, count + 1)))
    return [folder / "puzzles" / name for name in sorted(names, key=lambda name: (len(name), name))]


def puzzle_file(number: int) -> str:
    """A puzzle's path inside its book's folder."""
    return f"puzzles/{_name(number)}"


def _name(number: int) -> str:
    return f"{number:04}.json"


def _checksum(puzzle: Puzzle) -> str:
    words = [(w.text, w.letters, w.row, w.col, w.step, w.secret, w.clue) for w in puzzle.words]
    rules = puzzle.rules.directions, puzzle.rules.wrap, puzzle.rules.max_step
    return digest(json.dumps([puzzle.grid, words, rules]))
