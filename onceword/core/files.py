"""Reading bytes and text from a file or standard input, and writing a file whole or not at all."""

import json
import os
import re
import shutil
import sys
from collections.abc import Iterable, Iterator
from contextlib import suppress
from contextvars import ContextVar
from pathlib import Path
from typing import Any

import webencodings

from onceword.core.errors import InputError

Source = str | os.PathLike[str]
"""The path of a file, or "-" for standard input."""

BOOK_FORMAT = "onceword-book"
MOST_MEGABYTES = 64
_MOST_BYTES = MOST_MEGABYTES << 20
CONFINEMENT: ContextVar[Path | None] = ContextVar("confinement", default=None)
"""A folder outside which nothing is read, whatever a config, a sheet or a style names."""
_SMALL_FILE = 1 << 14

_NOT_TEXT = {
    b"PK\x03\x04": "a spreadsheet, document or archive (XLSX, DOCX, ODS or ZIP)",
    b"\xd0\xcf\x11\xe0": "an Excel or Word file (XLS or DOC)",
    b"%PDF-": "a PDF",
    b"{\\rtf": "a rich text (RTF) document",
    b"\x89PNG": "a PNG image",
    b"\xff\xd8\xff": "a JPEG image",
    b"\x1f\x8b": "a gzip archive",
}
_OF_A_BOOK = re.compile(
    r"(?i)(manifest|report|puzzles/[0-9]{4,6})\.json|(book|cover)\.(pdf|pptx)|book\.html"
    r"|assets/([0-9]{4,6}-(puzzle|solution)\.(svg|png)|merge\.csv|merge-indesign\.txt)"
)
_STREAMS = {"/dev/stdout": 1, "/dev/fd/1": 1, "/dev/stderr": 2, "/dev/fd/2": 2}


def source_name(source: Source) -> str:
    """What a message calls this source."""
    return "standard input" if source == "-" else os.fspath(source)


def within(folder: Path, source: Source) -> Path:
    """The real path of a file that is named from this real folder, unless it leads out of it."""
    is_a_name = source != "-" and "\0" not in os.fspath(source)
    if not (is_a_name and (path := Path(os.path.realpath(folder / source))).is_relative_to(folder)):
        fault = f"{source_name(source)} is outside the project's folder; copy it into the folder"
        raise InputError(fault, kind="file")
    return path


def read_bytes(source: Source) -> bytes:
    """All that a source holds, unless that is past the limit."""
    name = source_name(source)
    if confinement := CONFINEMENT.get():
        within(confinement, source if source == "-" else Path(source).absolute())
    try:
        if source == "-":
            if sys.stdin is None:
                raise InputError("standard input is closed", kind="file")
            data = sys.stdin.buffer.read(_MOST_BYTES + 1)
        elif not name or "\0" in name:
            raise InputError(f"{name!r} is not the name of a file", kind="file")
        else:
            with open(source, "rb") as file:  # noqa: PTH123 - a Path costs more than a small read
                data = file.read(_SMALL_FILE)
                if len(data) == _SMALL_FILE:
                    data += file.read(_MOST_BYTES)
    except IsADirectoryError:
        raise InputError(f"{name} is a folder, not a file", kind="file") from None
    except OSError as error:
        raise _cannot("read", name, error) from error
    if len(data) > _MOST_BYTES:
        raise InputError(f"{name} is larger than the limit of {MOST_MEGABYTES} MB", kind="limit")
    return data


def read_text(source: Source, encoding: str = "utf-8") -> str:
    """The text of a source, in the encoding that its BOM names or else in `encoding`."""
    return decoded(read_bytes(source), source_name(source), encoding)


def decoded(data: bytes, name: str, encoding: str) -> str:
    """The text of bytes that were read from `name`."""
    _refuse_other_formats(data, name)
    try:
        text: str = webencodings.decode(data, encoding, errors="strict")[0]
    except LookupError as error:
        raise InputError(
            f"--encoding {encoding!r} is not a known encoding; "
            "try a name such as utf-8, utf-16le, cp1252, latin1 or shift_jis"
        ) from error
    except UnicodeDecodeError as error:
        codec = encoding if error.encoding == "charmap" else error.encoding
        before = error.object[: error.start].decode(error.encoding, "replace")
        raise InputError(
            f"{name}, line {len((before + '.').splitlines())}: this is not {codec} text; save the "
            "file as UTF-8, or name its encoding with --encoding (cp1252 is usual on Windows)",
            option="encoding",
        ) from error
    return text


def require_plain_text(text: str, name: str) -> None:
    """Refuse what could be decoded and yet is not text."""
    _refuse_other_formats(text[:8].encode("latin-1", "replace"), name)
    if "\0" in text:
        raise InputError(
            f"{name} holds NUL bytes, so it is not plain text; "
            "if it is UTF-16 with no BOM, pass --encoding utf-16le",
            option="encoding",
        )


def is_json(text: str) -> bool:
    return bool(re.match(r'\s*(\[\s*["\[{]|\[\s*\]\s*$|\{\s*["}])', text))


def parse_json(text: str, name: str) -> Any:
    """The value that JSON text holds."""
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        place = f"{name}, line {error.lineno}, column {error.colno}"
        raise InputError(f"{place}: this is not valid JSON ({error.msg})") from error
    except (RecursionError, ValueError) as error:
        raise InputError(f"{name}: its JSON is nested too deeply or has a huge number") from error


def plain_name(name: str) -> str:
    """A JSON key in small letters, with nothing between its words."""
    return name.lower().replace("_", "").replace("-", "").replace(" ", "")


def by_plain_name(item: dict[str, Any]) -> dict[str, Any]:
    return {plain_name(name): value for name, value in item.items()}


def words_beside(source: Source) -> str:
    """NAME.words, which may hold the list of the puzzle in this file."""
    return os.path.splitext(source)[0] + ".words"  # noqa: PTH122 (Path is slow to make)


def files_in(source: Source, *, deep: bool) -> Iterator[Source]:
    """The source itself and, if it is a folder, its files."""
    yield source
    for folder, _, names in os.walk(source) if source != "-" else ():
        yield from (Path(folder, name) for name in names)
        if not deep:
            return


def is_book_folder(path: Source) -> bool:
    with suppress(ValueError, LookupError, TypeError, OSError):
        manifest = Path(path, "manifest.json")
        return manifest.is_file() and json.loads(read_text(manifest))["format"] == BOOK_FORMAT
    return False


def check_destination(path: Source, inputs: Iterable[Source]) -> None:
    """Refuse a file whose folder is missing, or whose writing would destroy an input or a book."""
    try:
        if not Path(path).parent.is_dir():
            raise _cannot("write", path, "its folder does not exist")
        if not Path(path).is_file():
            return
    except OSError as error:
        raise _cannot("write", path, error) from error
    if any(_is_same(path, source) for source in inputs):
        raise _cannot("write", path, "it is also an input; choose another name")
    for book in filter(is_book_folder, _folders_claiming(path)):
        raise _cannot("write", path, f"it is part of the book in {book}; choose another name")


def check_book_destination(folder: Source, inputs: Iterable[Source]) -> None:
    """Refuse a book's folder if a run could replace one of the inputs there."""
    for source in inputs:
        if any(_is_same(book, Path(folder)) for book in _folders_claiming(source)):
            raise _cannot("write", source, "it is also an input; choose another folder")


def _folders_claiming(path: Source) -> Iterator[Path]:
    """Each folder of whose book this file would be a part, by its own name or through a link."""
    for file in (
        Path(os.path.realpath(Path(path).parent), Path(path).name),
        Path(os.path.realpath(path)),
        Path(path),
    ):
        for folder in file.parents[:2]:
            if _OF_A_BOOK.fullmatch(file.relative_to(folder).as_posix()):
                yield folder


def _is_same(path: Source, source: Source) -> bool:
    try:
        return os.path.samestat(
            Path(path).stat(), os.fstat(0) if source == "-" else Path(source).stat()
        )
    except OSError:
        return False


def write_atomically(path: Source, data: bytes) -> None:
    """Replace a file's content in one step. A device or a pipe is simply written to."""
    target, slashed = Path(path), os.fspath(path).endswith(("/", os.sep))
    try:
        if descriptor := _STREAMS.get(os.fspath(path)):
            # Opening it anew would empty a file that the shell is appending to.
            with os.fdopen(descriptor, "wb", closefd=False) as stream:
                stream.write(data)
        elif not (slashed or os.path.lexists(target)):
            _replace(target, data, existed=False)
        elif slashed or target.is_dir():
            raise _cannot("write", os.fspath(path), "that names a folder, not a file")
        elif target.exists() and not target.is_file():
            target.write_bytes(data)
        else:
            real = Path(os.path.realpath(target)) if target.is_symlink() else target
            _replace(real, data, existed=real.exists())
    except FileNotFoundError as error:
        raise _cannot("write", target, "its folder does not exist") from error
    except OSError as error:
        raise _cannot("write", target, error) from error


def _replace(target: Path, data: bytes, *, existed: bool) -> None:
    if existed and not os.access(target, os.W_OK):
        raise _cannot("write", target, "the file is read-only")
    temporary = target.with_name(f".onceword-{os.urandom(8).hex()}.tmp")
    try:
        with temporary.open("xb") as file:
            if existed:
                shutil.copymode(target, temporary)
            file.write(data)
        temporary.replace(target)
    except BaseException:
        temporary.unlink(missing_ok=True)
        raise


def _refuse_other_formats(data: bytes, name: str) -> None:
    for signature, kind in _NOT_TEXT.items():
        if data.startswith(signature):
            raise InputError(f"{name} is {kind}, not plain text; save it as text or CSV")


def _cannot(verb: str, name: Source, why: OSError | str) -> InputError:
    cause = why if isinstance(why, str) else (why.strerror or str(why)).lower()
    return InputError(f"cannot {verb} {name}: {cause}", kind="file")
