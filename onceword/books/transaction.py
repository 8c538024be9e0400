"""How a run changes a book's folder: all at once, or not at all.

It holds a lock, and works in a hidden subfolder from which it can resume. Staging its manifest
commits it; the files are then swapped in, by the next run if this one is cut short. Only a file
that is still as Onceword wrote it is ever replaced or deleted.
"""

import json
import shutil
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from onceword.books.folder import (
    FILES_OF,
    FONTS,
    FORMAT,
    LOCK,
    MANIFEST,
    STAGE,
    VERSION,
    WORK,
    WORK_IN_VERSION_1,
    BookFolder,
    file_errors,
    format_of,
    puzzle_file,
)
from onceword.books.records import PuzzleFile, digest
from onceword.core.errors import InputError, Note
from onceword.core.files import Source, write_atomically

_EARLIER = "earlier"
_UNCOMMITTED = "manifest.next"
_SECONDS_FOR_THE_LOCK = 1  # The workers of a killed run hold it for a moment longer.


@contextmanager
def transaction(path: Source) -> Iterator["Transaction"]:
    with ExitStack() as held, file_errors(Path(path)):
        yield Transaction(Path(path), held)


class Transaction:
    """`folder` is the book before the run. A new folder is not made before `begin`."""

    def __init__(self, path: Path, held: ExitStack) -> None:
        self._path, self._stage, self._held = path, path / STAGE, held
        self._files: dict[str, Path] = {}  # Each file of the new book, and where it is now.
        self._grids: set[int] = set()
        self.notes: list[Note] = []
        self.folder = BookFolder(path)
        self._head: dict[str, object] = {}
        self._is_locked = False
        if path.exists():
            self._lock()
            self._swap()
            self.folder = BookFolder(path)

    def begin(self, seed: int, themes: Sequence[str]) -> None:
        """A first run saves its seed at once, so that it can be resumed."""
        self._head = {"format": FORMAT, "version": VERSION, "seed": seed}
        self._head |= {"style": self.folder.usual_style}
        self._head |= {"themes": themes} if themes else {}
        if not self._is_locked:
            self._path.mkdir(parents=True, exist_ok=True)
            self._lock()
            if BookFolder(self._path).seed is not None:
                raise self._in_use()
        if not (self.folder.checksums or self.folder.stored):
            write_atomically(self._path / MANIFEST, _dumped(self._head))
        shutil.rmtree(self._stage, ignore_errors=True)
        (self._stage / "puzzles").mkdir(parents=True)

    @property
    def resumes(self) -> bool:
        return self.folder.seed is not None

    def work_file(self, name: str) -> Path:
        """A file that outlasts a run that fails."""
        return self._path / WORK / name

    def add(self, name: str, content: bytes) -> None:
        """Make a file part of the new book."""
        self._files[name] = self._stage / name
        self._files[name].parent.mkdir(exist_ok=True)
        write_atomically(self._files[name], content)

    def add_puzzle(self, number: int, recorded: PuzzleFile, file: Path | None) -> None:
        """`file` holds just this already, if any does."""
        name = puzzle_file(number)
        self._grids.add(hash(recorded.puzzle.grid))
        if file and file in (self._path / name, self.work_file(file.name)):
            self._files[name] = file
        else:
            self.add(name, recorded.dump())

    def commit(self, outputs: Mapping[str, Mapping[str, Any]]) -> None:
        """Put the new book in place. Of `outputs`, a format that was not added stays as it is."""
        folder, checksums = self.folder, self._checksums_of_the_other_formats(outputs)
        stale = folder.finished_files(but=outputs)
        for name in sorted({name.partition("/")[0] for name in stale} - {FONTS}):
            what = f"what Onceword wrote in {self._path / name}" * (name not in stale)
            fate = "is removed, as it shows the book as it was"
            self.notes.append(Note("file", f"{what or self._path / name} {fate}"))
        for name, file in self._files.items():
            is_left = file == self._path / name and name in folder.checksums
            checksums[name] = folder.checksums[name] if is_left else digest(file.read_bytes())
        if stale or self._drops_a_grid() or self._may_drop_a_users_file(checksums):
            self._stage_the_earlier_book()
        for subfolder in {"puzzles", *_subfolders(self._files)}:
            (self._path / subfolder).mkdir(exist_ok=True)
        manifest = self._head | {"outputs": outputs, "files": dict(sorted(checksums.items()))}
        # All is written before any work file moves, so that a full disk costs no solved puzzle.
        write_atomically(self._stage / _UNCOMMITTED, _dumped(manifest))
        for name, file in self._files.items():
            if file != self._path / name:
                file.replace(self._stage / name)
        (self._stage / _UNCOMMITTED).replace(self._stage / MANIFEST)
        try:
            self._swap()
        except KeyboardInterrupt:
            self._swap()
            raise

    def _drops_a_grid(self) -> bool:
        """A puzzle whose file was edited is not `stored`, and counts as dropped."""
        kept = sum(each.grid in self._grids for each in self.folder.stored)
        written = sum(name.startswith("puzzles/") for name in self.folder.checksums)
        return kept < max(len(self.folder.stored), written)

    def _may_drop_a_users_file(self, checksums: Mapping[str, str]) -> bool:
        """Version 1 recorded nothing of its finished files, so any of them may be the user's."""
        return any(
            name in self.folder.checksums and self.folder.checksums[name] != checksums.get(name)
            for format, names in FILES_OF.items()
            if "settings" not in self.folder.outputs.get(format, {})
            for name in names
        )

    def _checksums_of_the_other_formats(self, formats: Iterable[str]) -> dict[str, str]:
        others = {each for each in formats if FILES_OF[each][0] not in self._files}
        return {name: of for name, of in self.folder.checksums.items() if format_of(name) in others}

    def _stage_the_earlier_book(self) -> None:
        copy = self._stage / _EARLIER
        (copy / "puzzles").mkdir(parents=True)
        puzzles = (file.relative_to(self._path) for file in self.folder.puzzle_files)
        for name in {MANIFEST, *self.folder.checksums, *(file.as_posix() for file in puzzles)}:
            if (self._path / name).is_file():
                (copy / name).parent.mkdir(exist_ok=True)
                shutil.copyfile(self._path / name, copy / name)
        (self._path / _EARLIER).mkdir(exist_ok=True)

    def _swap(self) -> None:
        """Move a committed book into place. Every step can be done again."""
        new, old = BookFolder(self._path), BookFolder(self._path, before_the_swap=True)
        if not new.is_swapping:
            return
        if (self._stage / _EARLIER).exists():
            copy = _first_free(self._path / _EARLIER / str(number) for number in count(1))
            (self._stage / _EARLIER).rename(copy)
            self.notes.append(Note("file", f"the book as it was is kept in {copy}"))
        for name in {**old.checksums, **new.checksums}:
            staged, place = self._stage / name, self._path / name
            if staged.exists() or name not in new.checksums:
                self._set_aside_unless_ours(name, old)
                if staged.exists():
                    staged.replace(place)
                else:
                    place.unlink(missing_ok=True)
        for subfolder in _subfolders(old.checksums) - _subfolders(new.checksums) - {"puzzles"}:
            with suppress(OSError):  # It stays if the user has files in it.
                (self._path / subfolder).rmdir()
        shutil.rmtree(self._path / WORK_IN_VERSION_1, ignore_errors=True)
        (self._stage / MANIFEST).replace(self._path / MANIFEST)
        shutil.rmtree(self._path / WORK)

    def _set_aside_unless_ours(self, name: str, old: BookFolder) -> None:
        place = self._path / name
        if place.exists() and not old.is_as_written(name):
            stems = (f"{place.stem}.yours{f'-{n}' if n > 1 else ''}" for n in count(1))
            aside = place.rename(_first_free(map(place.with_stem, stems)))
            why = "was changed since Onceword wrote it" if name in old.checksums else "is your own"
            self.notes.append(Note("file", f"{place} {why}, so it is kept as {aside.name}"))

    def _lock(self) -> None:
        try:
            self._held.enter_context(FileLock(self._path / LOCK, timeout=_SECONDS_FOR_THE_LOCK))
        except Timeout:
            raise self._in_use() from None
        self._is_locked = True

    def _in_use(self) -> InputError:
        return InputError(
            f"{self._path} is in use by another build; wait for it to end", kind="file"
        )


def _subfolders(names: Iterable[str]) -> set[str]:
    return {name.partition("/")[0] for name in names if "/" in name}


def _first_free(paths: Iterator[Path]) -> Path:
    return next(path for path in paths if not path.exists())


def _dumped(manifest: Mapping[str, Any]) -> bytes:
    return json.dumps(manifest, ensure_ascii=False, indent=1).encode() + b"\n"
