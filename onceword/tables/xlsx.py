"""The visible worksheets of an XLSX file as rows of cells."""

import datetime
import io
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from onceword.core.errors import InputError, Note
from onceword.core.files import MOST_MEGABYTES
from onceword.tables.sheet import Cell, Row, Sheet, columns_of

MOST_CELLS = 2_000_000


def is_xlsx(data: bytes) -> bool:
    return data.startswith(b"PK\x03\x04") and b"xl/workbook.xml" in data


def parse_xlsx(data: bytes, name: str, *, strict: bool = True) -> tuple[list[Sheet], list[Note]]:
    """The visible worksheets that hold something, and notes on the hidden ones.

    If `strict`, a date or an error in any cell is refused, as it may once have been a word.
    """
    from openpyxl import load_workbook

    sheets, notes = [], []
    with office_file(data, name, "XLSX"):
        book = load_workbook(io.BytesIO(data), read_only=True, data_only=True)
        for page in book.worksheets:
            where = f"{name}, sheet {page.title!r}" if len(book.worksheets) > 1 else name
            if page.sheet_state != "visible":
                notes.append(Note("reading", f"{where}: skipped, as it is hidden"))
            elif rows := [row for row in _rows(page, where, strict) if row]:
                sheets.append(_sheet(where, rows, page.title))
    if not sheets:
        raise InputError(f"{name} holds no words")
    return sheets, notes


@contextmanager
def office_file(data: bytes, name: str, kind: str) -> Iterator[None]:
    """Refuse an archive that unpacks past the limit, or that its library then fails to read."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(part.file_size for part in archive.infolist()) > MOST_MEGABYTES << 20:
                limit = f"the limit of {MOST_MEGABYTES} MB"
                raise InputError(f"{name} unpacks to more than {limit}", kind="limit")
        with warnings.catch_warnings():
            # openpyxl warns of each style and extension that it does not keep.
            warnings.simplefilter("ignore")
            yield
    except InputError:
        raise
    except Exception as error:  # Neither library has an error class for a damaged file.
        raise InputError(f"{name} is not a readable {kind} file ({error}); save it anew") from error


def _sheet(name: str, rows: list[Row], tab: str) -> Sheet:
    """A lone column is like lines of text, with bold cells and the tab's name as headings."""
    cells, *others = columns_of(rows)
    if others:
        return Sheet(name, rows, tab=tab)
    if not all(cell.bold for cell in cells):
        rows = [[c._replace(heading=c.bold or (c is cells[0] and c.text == tab))] for c in cells]
    # A comma in a cell belongs to its entry, except after a label: "Pets: cat, dog".
    labelled = all(":" in cell.text for cell in cells if "," in cell.text)
    return Sheet(name, rows, ";," if labelled else ";", tab, tabular=False)


def _rows(page: Any, where: str, strict: bool) -> Iterator[Row]:
    # Some programs store a wrong extent, which would cut the sheet short.
    page.reset_dimensions()
    seen = 0
    for row in page.iter_rows():
        if (seen := seen + max(len(row), 1)) > MOST_CELLS:
            raise InputError(
                f"{where} has more than the limit of {MOST_CELLS:,} cells", kind="limit"
            )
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
