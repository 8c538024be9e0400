"""A book's folder: its manifest, its stored puzzles and its finished files.

A run writes only into a hidden subfolder, from which it can resume, and moves its files into place
at the end. It first notes the moves there, so that the next run can finish them if it is cut short.
"""

import json
import re
import shutil
import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from functools import cached_property
from pathlib import Path
from typing import Any

from onceword.books.records import Rating, Recorded, Stored
from onceword.catalog.builtin import builtin_text
from onceword.core.errors import InputError
from onceword.core.files import Source, parse_json, read_bytes, read_text, write_atomically

FORMAT, VERSION = "onceword-book", 2
MANIFEST, REPORT = "manifest.json", "report.json"

_BOOK_FILES = ("book.pdf", "cover.pdf", "book.html")
_NUMBERED = re.compile(r"\d{4,}\.json")
_HALF_WRITTEN = ".onceword-*.tmp"
_WORK_IN_VERSION_1 = ".unnumbered"


class BookFolder:
    """Refuses a folder that holds anything but is not a book. Nothing is written before `begin`."""

    def __init__(self, path: Source) -> None:
        self.path = Path(path)
        self._work = self.path / ".work"
        self._moves = self._work / "moves.json"
        self._files: dict[str, Path] = {}  # Each file of the new book, and where it is now.
        with self._file_errors():
            self._finish_moving()
            manifest = self._manifest()
            self.was_finished = (self.path / REPORT).exists()
        self.seed: int | None = manifest.get("seed")
        self.themes: Sequence[str] = manifest.get("themes", ())

    @cached_property
    def stored(self) -> list[Stored]:
        """The puzzles that are as they were written, in order."""
        files = _numbered(self.path) + sorted(self.path.glob(f"{_WORK_IN_VERSION_1}/*.json"))
        ratings = {  # A folder of version 1 has them only in its report.
            self.path / line["file"]: Rating(line["score"], line["level"])
            for line in _reported(self.path)
            if {"file", "score", "level"} <= line.keys()
        }
        return [
            Stored(
                file,
                each.record and each.record._replace(statement=sys.intern(each.record.statement)),
                each.rating if each.record else ratings.get(file),
                tuple(sys.intern(word.text) for word in each.puzzle.words),
                hash(each.puzzle.grid),
            )
            for file in files
            if (each := read_recorded(file))
        ]

    def begin(self, seed: int, themes: Sequence[str]) -> None:
        """Claim the folder. A first run saves its seed at once, so that it can be resumed."""
        manifest = {"format": FORMAT, "version": VERSION, "seed": seed}
        content = json.dumps(manifest | ({"themes": themes} if themes else {})).encode() + b"\n"
        with self._file_errors():
            self.path.mkdir(parents=True, exist_ok=True)
            if not self.stored:
                write_atomically(self.path / MANIFEST, content)
            self._work.mkdir(exist_ok=True)
            for leftover in self.path.glob(_HALF_WRITTEN):
                leftover.unlink()
        self.add(MANIFEST, content)

    def work_file(self, name: str) -> Path:
        return self._work / name

    def add(self, name: str, content: bytes) -> None:
        """Make a file part of the new book."""
        self._files[name] = self.work_file("new-" + name.replace("/", "-"))
        write_atomically(self._files[name], content)

    def add_puzzle(self, number: int, recorded: Recorded, file: Path | None) -> None:
        """`file` holds just this already, if any does."""
        name = puzzle_file(number)
        if file and (file.parent == self._work or file == self.path / name):
            self._files[name] = file
        else:
            self.add(name, recorded.dump())

    def finish(self) -> int:
        """Put the new book in place of the old. Returns by how many puzzles it is shorter."""
        with self._file_errors():
            before = [f"puzzles/{file.name}" for file in _numbered(self.path)]
            after = [name for name in self._files if name.startswith("puzzles/")]
            moves = {n: file.name for n, file in self._files.items() if file.parent == self._work}
            stale = [*before, *("cover.pdf",) * ("book.pdf" in moves)]
            if before != after or not moves.keys().isdisjoint(after):
                stale += _BOOK_FILES  # They show other puzzles.
            plan = {"moves": moves, "stale": [name for name in stale if name not in self._files]}
            write_atomically(self._moves, json.dumps(plan).encode())
            self._finish_moving()
        return max(0, len(before) - len(after))

    def _finish_moving(self) -> None:
        if not self._moves.is_file():
            return
        plan = json.loads(self._moves.read_bytes())
        (self.path / "puzzles").mkdir(exist_ok=True)
        for name, source in plan["moves"].items():
            with suppress(FileNotFoundError):
                self.work_file(source).replace(self.path / name)
        for name in plan["stale"]:
            (self.path / name).unlink(missing_ok=True)
        shutil.rmtree(self.path / _WORK_IN_VERSION_1, ignore_errors=True)
        self._moves.unlink()
        shutil.rmtree(self._work)

    def _manifest(self) -> Mapping[str, Any]:
        if not self.path.exists():
            return {}
        manifest = self.path / MANIFEST
        data = parse_json(read_text(manifest), str(manifest)) if manifest.is_file() else None
        if not (isinstance(data, dict) and data.get("format") == FORMAT):
            if self.path.is_dir() and all(f.match(_HALF_WRITTEN) for f in self.path.iterdir()):
                return {}
            raise InputError(f"{self.path} was not written by Onceword; name a new or empty folder")
        if data.get("version") not in range(1, VERSION + 1):
            raise InputError(
                f"{manifest}: version {data.get('version')} needs a newer Onceword than this,"
                f" which reads up to version {VERSION}"
            )
        if not isinstance(data.get("seed"), int):
            raise InputError(f"{manifest}: the seed is not a whole number")
        return data

    @contextmanager
    def _file_errors(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            cause = f"cannot use {error.filename or self.path}: {error.strerror}"
            raise InputError(cause, kind="file") from None


def read_recorded(file: Path) -> Recorded | None:
    return Recorded.parse(read_bytes(file)) if file.is_file() else None


def is_book_folder(path: Source) -> bool:
    with suppress(ValueError, LookupError, TypeError, OSError):
        manifest = Path(path, MANIFEST)
        return manifest.is_file() and json.loads(read_text(manifest))["format"] == FORMAT
    return False


def stored_files(folder: Path) -> list[Path]:
    """The puzzle files that a book has or, by its report, should have."""
    reported = [folder / puzzle_file(number + 1) for number in range(len(_reported(folder)))]
    return sorted({*_numbered(folder), *reported}, key=lambda file: int(file.stem))


def puzzle_file(number: int) -> str:
    """A puzzle's path inside its book's folder."""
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


def _numbered(folder: Path) -> list[Path]:
    files = (file for file in folder.glob("puzzles/*.json") if _NUMBERED.fullmatch(file.name))
    return sorted(files, key=lambda file: int(file.stem))


def _reported(folder: Path) -> list[dict[str, Any]]:
    """The report's line for each puzzle."""
    with suppress(ValueError, LookupError, TypeError):
        return [dict(line) for line in json.loads(read_text(folder / REPORT))["puzzles"]]
    return []
