"""The worksheets of an XLSX file as rows of cells, as they are shown."""

import io
import re
from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby
from typing import Any

from openpyxl import load_workbook
from openpyxl.utils.cell import get_column_letter
from openpyxl.utils.escape import unescape

from onceword.core.errors import InputError, Note
from onceword.tables.archive import office_file
from onceword.tables.number_formats import Moment, shown
from onceword.tables.sheet import Cell, Row, Sheet, columns_of
from onceword.tables.xlsx_view import Place, View, view_of

MOST_CELLS = 2_000_000

_MOST_NAMED = 5
_UNCALCULATED = re.compile(rb'fullCalcOnLoad="(1|true)"')


def parse_xlsx(data: bytes, name: str) -> tuple[list[Sheet], list[Note]]:
    """The visible worksheets that hold something, and notes on what is hidden.

    Rows close up over hidden ones. Columns keep their numbers, as users name them by letter.
    """
    sheets, notes = [], []
    with office_file(data, name, "XLSX") as archive:
        book = load_workbook(io.BytesIO(data), read_only=True, data_only=True)
        is_uncalculated = bool(_UNCALCULATED.search(archive.read("xl/workbook.xml")))
        pages: list[Any] = book.worksheets
        for page in pages:
            where = f"{name}, sheet {page.title!r}" if len(pages) > 1 else name
            if page.sheet_state != "visible":
                notes.append(Note("reading", f"{where}: skipped, as it is hidden"))
                continue
            with page._get_source() as source:  # openpyxl has no public way to a sheet's XML.
                view = view_of(source, is_uncalculated=is_uncalculated)
            cells = {(cell.row, cell.column): cell for cell in _cells(page, where, view)}
            places = view.places(cells)
            if hidden := [place for place in cells if place not in places and view.hides(place)]:
                notes.append(_about_hidden(hidden, view).within(where))
            if rows := _rows(cells, places, view):
                sheet = _sheet(where, rows, page.title)
                sheets.append(replace(sheet, hidden_columns=tuple(sorted(view.hidden_columns))))
    if not sheets:
        raise InputError("\n  ".join([f"{name} holds no words", *notes]))
    return sheets, notes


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


def _rows(cells: dict[Place, Cell], places: dict[Place, Place], view: View) -> list[Row]:
    hidden = sorted(view.hidden_rows)
    seen = sorted(
        cells[place]._replace(row=row - bisect_left(hidden, row), column=column)
        for place, (row, column) in places.items()
    )
    return [list(row) for _, row in groupby(seen, lambda cell: cell.row)]


def _cells(page: Any, where: str, view: View) -> Iterator[Cell]:
    # Some programs store a wrong extent, which would cut the sheet short.
    page.reset_dimensions()
    count = 0
    for row in page.iter_rows():
        if (count := count + max(len(row), 1)) > MOST_CELLS:
            raise InputError(
                f"{where} has more than the limit of {MOST_CELLS:,} cells", kind="limit"
            )
        filled = (_cell(cell, where) for cell in row if cell.value is not None)
        yield from (c for c in filled if c.text and (c.row, c.column) not in view.unsaved)
    for number, column in view.unsaved:
        origin = f"{where}, cell {get_column_letter(column)}{number}"
        yield Cell(number, column, "?", origin, holds="unsaved formula")


def _cell(cell: Any, where: str) -> Cell:
    origin, value = f"{where}, cell {cell.coordinate}", cell.value
    if cell.data_type == "e":
        return Cell(cell.row, cell.column, value, origin, holds="error")
    text = shown(_unescaped(value) if isinstance(value, str) else value, cell.number_format)
    return Cell(
        cell.row,
        cell.column,
        text.replace("\xa0", " ").strip(),
        origin,
        bold=bool(cell.font and cell.font.b),
        holds="date" if isinstance(value, Moment) else "text",
    )


def _unescaped(text: str) -> str:
    """An escape such as _x000D_ is one unit of UTF-16. A carriage return shows as no new line."""
    if "_x" in text:
        text = unescape(text).encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    return re.sub(r" *\r+(\n)|[ \r]*\r *", lambda found: found[1] or " ", text)


def _about_hidden(places: list[Place], view: View) -> Note:
    rows = sorted({row for row, _ in places} & view.hidden_rows)
    columns = sorted({column for _, column in places} & view.hidden_columns)
    named = [
        f"{kind}{'s' * (len(names) > 1)} {', '.join(names[:_MOST_NAMED])}"
        + f" and {len(names) - _MOST_NAMED:,} more" * (len(names) > _MOST_NAMED)
        for kind, names in (
            ("row", list(map(str, rows))),
            ("column", list(map(get_column_letter, columns))),
        )
        if names
    ]
    return Note("reading", f"skipped what is hidden: {'; '.join(named)}")
