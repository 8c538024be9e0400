"""The filled cells of a CSV file or of each worksheet in an XLSX file."""

import datetime
import io
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, NamedTuple

from onceword.core.errors import InputError
from onceword.core.files import MAX_MEGABYTES
from onceword.tables.lines import SEPARATORS, filled_lines, records, split_fields

MAX_CELLS = 2_000_000


class Cell(NamedTuple):
    """A filled cell. Its row and column count from 1."""

    row: int
    column: int
    text: str
    origin: str
    bold: bool = False

    @property
    def line(self) -> str:
        """The text on one line."""
        return " ".join(self.text.split())


Row = list[Cell]


@dataclass(frozen=True)
class Sheet:
    """The rows that hold something. `name` is for messages, and `tab` is a worksheet's own."""

    name: str
    rows: list[Row]
    tab: str = ""


def parse_csv(text: str, name: str) -> Sheet:
    """The sheet in separated text. A quoted field may run over several lines."""
    lines, separator = filled_lines(text, name)
    votes = {
        mark: sum(len(split_fields(line.text, mark)) > 1 for line in lines[:50])
        for mark in SEPARATORS
    }
    separator = separator or next(m for m in SEPARATORS if 2 * votes[m] >= max(votes.values()))
    rows = [
        [
            Cell(line.number, n, field, line.where(name))
            for n, field in enumerate(fields, 1)
            if field
        ]
        for line, fields in records(lines, name, separator)
    ]
    return Sheet(name, [row for row in rows if row])


def is_xlsx(data: bytes) -> bool:
    return data.startswith(b"PK\x03\x04") and b"xl/workbook.xml" in data


def parse_xlsx(data: bytes, name: str, *, strict: bool = True) -> tuple[list[Sheet], list[str]]:
    """The visible worksheets that hold something, and notes on the hidden ones.

    If `strict`, a date or an error in any cell is refused, as it may once have been a word.
    """
    with office_file(data, name, "XLSX"):
        return _worksheets(data, name, strict)


@contextmanager
def office_file(data: bytes, name: str, kind: str) -> Iterator[None]:
    """Refuse an archive that unpacks past the limit, or that its library then fails to read."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(part.file_size for part in archive.infolist()) > MAX_MEGABYTES << 20:
                raise InputError(f"{name} unpacks to more than the limit of {MAX_MEGABYTES} MB")
        with warnings.catch_warnings():
            # openpyxl warns of each style and extension that it does not keep.
            warnings.simplefilter("ignore")
            yield
    except InputError:
        raise
    except Exception as error:  # Neither library has an error class for a damaged file.
        raise InputError(f"{name} is not a readable {kind} file ({error}); save it anew") from error


def _worksheets(data: bytes, name: str, strict: bool) -> tuple[list[Sheet], list[str]]:
    from openpyxl import load_workbook

    book = load_workbook(io.BytesIO(data), read_only=True, data_only=True)
    sheets, notes = [], []
    for page in book.worksheets:
        where = f"{name}, sheet {page.title!r}" if len(book.worksheets) > 1 else name
        if page.sheet_state != "visible":
            notes.append(f"{where}: skipped, as it is hidden")
        elif rows := [row for row in _rows(page, where, strict) if row]:
            sheets.append(Sheet(where, rows, page.title))
    if not sheets:
        raise InputError(f"{name} holds no words")
    return sheets, notes


def _rows(page: Any, where: str, strict: bool) -> Iterator[Row]:
    # Some programs store a wrong extent, which would cut the sheet short.
    page.reset_dimensions()
    seen = 0
    for row in page.iter_rows():
        if (seen := seen + max(len(row), 1)) > MAX_CELLS:
            raise InputError(f"{where} has more than the limit of {MAX_CELLS:,} cells")
        cells = [_cell(cell, where, strict) for cell in row if cell.value is not None]
        yield [cell for cell in cells if cell.text]


def _cell(cell: Any, where: str, strict: bool) -> Cell:
    origin, value = f"{where}, cell {cell.coordinate}", cell.value
    if strict and cell.data_type == "e":
        raise InputError(f"{origin} holds the error {value}")
    if strict and isinstance(value, datetime.date | datetime.time | datetime.timedelta):
        raise InputError(f"{origin} is stored as a date or time; retype it with ' in front")
    if isinstance(value, bool):
        value = str(value).upper()
    elif isinstance(value, int | float) and float(value).is_integer():
        zeros = cell.number_format if set(cell.number_format) == {"0"} else ""
        value = str(int(value)).zfill(len(zeros))
    text = str(value).replace("\xa0", " ").strip()
    return Cell(cell.row, cell.column, text, origin, bool(cell.font and cell.font.b))


def columns_of(rows: list[Row]) -> list[Row]:
    """The filled cells of each column that has any, left to right."""
    columns: dict[int, Row] = {}
    for row in rows:
        for cell in row:
            columns.setdefault(cell.column, []).append(cell)
    return [columns[number] for number in sorted(columns)]
