"""The project's folder: every write to it, and the means to notice and undo one."""

import re
import shutil
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from hashlib import sha256
from itertools import chain, count
from pathlib import Path
from threading import RLock
from typing import Any, NamedTuple

from onceword.core.errors import InputError
from onceword.core.files import files_in, read_bytes, read_text, within, write_atomically
from onceword.spec.book import BookSpec
from onceword.spec.config import parse_config

CONFIG, BOOK, ART = "book.toml", "book", "files"
SCRATCH = ".studio"
UPLOADS, DOWNLOADS, GRIDS = (f"{SCRATCH}/{name}" for name in ("uploads", "downloads", "grids"))

Files = Mapping[str, bytes | None]
"""By name, the content of each; None for one that is not there."""

_FILE_KEYS = {"words", "file", *(n for n, each in BookSpec.options.items() if each.kind == "file")}
_NOT_IN_A_NAME = re.compile(r'[\x00-\x1f<>:"|?*/\\]|^[.\s]|^-$|[.\s]$')
_LONGEST_NAME = 200
_MOST_UNDONE = 200


class Changed(InputError):
    """The project is not as the edit supposed."""


class _Step(NamedTuple):
    before: Files
    after: Files


class Project:
    def __init__(self, folder: Path) -> None:
        try:
            folder.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise InputError(f"cannot make {folder}: {error.strerror}", kind="file") from None
        self.path = folder.resolve()
        self.done: list[_Step] = []
        self.undone: list[_Step] = []
        self._lock = RLock()
        for name in UPLOADS, GRIDS:  # What an earlier start left may be another release's.
            if self.file(name) == self.path / name:  # A link may lead to the user's own files.
                shutil.rmtree(self.path / name, ignore_errors=True)

    def file(self, name: str) -> Path:
        return within(self.path, name)

    def content(self, name: str) -> bytes | None:
        return read_bytes(self.file(name)) if self.file(name).is_file() else None

    def config_text(self) -> str:
        return read_text(self.file(CONFIG)) if self.file(CONFIG).exists() else ""

    def values(self) -> dict[str, Any]:
        return parse_config(self.config_text(), CONFIG).values

    def revision(self) -> str:
        """It changes with the config, and with any file that the config names."""
        with self._lock:
            config = b""
            with suppress(InputError):
                config = self.content(CONFIG) or b""
            return f"{_digest(config)}-{self._of_its_files()}"

    def of_the_book(self) -> str:
        """It changes whenever the book is built, here or by the command line."""
        return self._stats([f"{BOOK}/manifest.json"])

    def change(self, revision: str, edit: Callable[[], Files]) -> str:
        """Write what the edit gives, if the project is still at this revision. Returns the next."""
        with self._lock:
            self._require(revision)
            after = edit()
            before = {name: self.content(name) for name in after}
            self._require(revision)
            if before != after:
                self._write(after)
                self.done = [*self.done[-_MOST_UNDONE:], _Step(before, after)]
                self.undone = []
            return self.revision()

    def may_take_back(self, steps: list[_Step]) -> bool:
        """Whether the files are still as the last of these left them."""
        with self._lock, suppress(InputError):
            return bool(steps) and all(self.content(n) == c for n, c in steps[-1].after.items())
        return False

    def undo(self, revision: str, *, again: bool = False) -> None:
        """Take back the last edit; or `again`, the last undoing."""
        with self._lock:
            self._require(revision)
            source, target = (self.undone, self.done) if again else (self.done, self.undone)
            if not source:
                return
            if not self.may_take_back(source):
                raise InputError("that would undo an edit that was made elsewhere since")
            self._write(source[-1].before)
            before, after = source.pop()
            target.append(_Step(after, before))

    def add(self, folder: str, name: str, data: bytes) -> str:
        """Save an upload, under another name if a different file has its own. Returns the name."""
        if not name or _NOT_IN_A_NAME.search(name) or len(name.encode()) > _LONGEST_NAME:
            raise InputError(f"{name!r} cannot be the name of a file; rename it", kind="file")
        with self._lock:
            path = self.free_name(f"{folder}/{name}", unless_it_holds=data)
            self._write({path: data})
        return path

    def free_name(self, name: str, *, unless_it_holds: bytes | None = None) -> str:
        path = Path(name)
        others = (path.with_stem(f"{path.stem}-{number}").as_posix() for number in count(2))
        return next(
            each
            for each in chain([name], others)
            if not self.file(each).exists()
            or (unless_it_holds is not None and self.content(each) == unless_it_holds)
        )

    def _require(self, revision: str) -> None:
        if revision != self.revision():
            raise Changed("the project was changed elsewhere, so this edit was not saved")

    def _write(self, files: Files) -> None:
        """The config never names a list that is not there."""
        for name, content in sorted(files.items(), key=lambda f: (f[1] is None, f[0] == CONFIG)):
            file = self.file(name)
            try:
                file.parent.mkdir(parents=True, exist_ok=True)
                if content is None:
                    file.unlink(missing_ok=True)
                else:
                    write_atomically(file, content)
            except OSError as error:
                raise InputError(f"cannot write {name}: {error.strerror}", kind="file") from None

    def _of_its_files(self) -> str:
        with suppress(InputError):
            return self._stats(list(_named_files(self.values())))
        return ""

    def _stats(self, names: list[str]) -> str:
        seen = []
        for name in names:
            with suppress(InputError, OSError):
                stats = (Path(file).stat() for file in files_in(self.file(name), deep=False))
                seen.append([(each.st_size, each.st_mtime_ns) for each in stats])
        return _digest(repr(seen).encode())


def _named_files(value: object, key: str = "") -> Iterator[str]:
    if isinstance(value, dict):
        for name, each in value.items():
            yield from _named_files(each, name)
    elif isinstance(value, list) and key != "words":
        for each in value:
            yield from _named_files(each, key)
    elif isinstance(value, str) and key in _FILE_KEYS:
        yield value


def _digest(content: bytes) -> str:
    return sha256(content).hexdigest()[:12]
