"""Rows of cells, and the separators that make them of text."""

import csv
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from onceword.core.errors import InputError
from onceword.core.files import require_plain_text

SEPARATORS = "\t;,"
"""In order of trust: a comma may be part of an entry, but a tab hardly ever is."""

SEP_LINE = re.compile(r'"?sep=([^\w"])"?[\s;,]*', re.IGNORECASE)
"""The first line by which Excel names a separator."""

_PADDING = SEPARATORS + ' "\u3000\u200b'
_SPACES = re.compile(r"[^\S\u3000]+")

Holding = Literal["text", "paragraph", "date", "error", "unsaved formula"]
"""A "paragraph" is a document's text that stands outside its tables."""

_REFUSALS: dict[Holding, str] = {
    "date": "is stored as a date or time ({}); retype it with ' in front",
    "error": "holds the error {}",
    "unsaved formula": "holds a formula with no saved value; "
    "open the file in a spreadsheet program, recalculate it and save it",
}


class Cell(NamedTuple):
    """A filled cell. Its row and column count from 1; `heading` says that it is shown as one."""

    row: int
    column: int
    text: str
    origin: str
    bold: bool = False
    heading: bool = False
    holds: Holding = "text"

    @property
    def line(self) -> str:
        """The text on one line. An ideographic space is kept, as it is wider."""
        return _SPACES.sub(" ", self.text).strip()

    @property
    def bare(self) -> str:
        """The text without the quotes and empty fields that a spreadsheet puts round a line."""
        return self.text.strip(_PADDING)


Row = list[Cell]


@dataclass(frozen=True)
class Sheet:
    """The rows that hold something. `name` is for messages, and `tab` is a worksheet's own.

    What parts a line of text depends on what the text is. So each line stays in one cell
    until a reader splits it, and `marks` holds the separators that are still possible.
    """

    name: str
    rows: list[Row]
    marks: str = ""
    tab: str = ""
    tabular: bool = True
    """Whether it claims to be a table, by its format, its name, its first line or its tabs."""
    hidden_columns: tuple[int, ...] = ()

    @property
    def cells(self) -> Row:
        return [cell for row in self.rows for cell in row]

    @property
    def lines(self) -> list[str]:
        return [row[0].text for row in self.rows]

    @property
    def is_lines(self) -> bool:
        return all(len(row) == 1 for row in self.rows) and len(columns_of(self.rows)) < 2

    @property
    def has_fields(self) -> bool:
        """Whether it was saved by a spreadsheet."""
        return bool(self.tab) or self.name.lower().endswith((".csv", ".tsv"))

    def split(self, mark: str) -> "Sheet":
        """The sheet with a cell for each CSV field. A quoted field may run over several lines."""
        lines, rows = self.lines, []
        reader = csv.reader((line + "\n" for line in lines), delimiter=mark, skipinitialspace=True)
        while (start := reader.line_num) < len(lines):
            number, _, line, origin, *_ = self.rows[start][0]
            try:
                fields = next(reader)
            except csv.Error as error:
                raise InputError(f"{origin}: {error}") from error
            quotes = "".join(lines[start : reader.line_num]).count('"')
            if quotes % 2 and any("\n" in field for field in fields):
                raise InputError(f"{origin}: a quotation mark is never closed")
            if reader.line_num == start + 1:
                fields = split_fields(line, mark)
            texts = enumerate(map(str.strip, fields), 1)
            rows.append([Cell(number, column, text, origin) for column, text in texts if text])
        return replace(self, rows=[row for row in rows if row], marks="")


def text_sheet(text: str, name: str) -> Sheet:
    """The lines of a text or CSV file that hold something."""
    require_plain_text(text, name)
    # Joined files have a BOM inside, and a line end converted twice is still one line end.
    lines = text.replace("\ufeff", "").replace("\r\r\n", "\n").replace("\xa0", " ").splitlines()
    cells = (Cell(n, 1, line, f"{name}, line {n}") for n, line in enumerate(lines, 1))
    rows = [[cell] for cell in cells if cell.bare.strip()]
    if declared := rows and SEP_LINE.fullmatch(rows[0][0].text):
        return Sheet(name, rows[1:], declared[1])
    tabular = are_tabbed(rows) or name.lower().endswith((".csv", ".tsv"))
    return Sheet(name, rows, SEPARATORS, tabular=tabular)


def are_tabbed(rows: list[Row]) -> bool:
    return 2 * sum("\t" in row[0].bare for row in rows) > len(rows) > 1


def refuse_cells(cells: Iterable[Cell], *holdings: Holding) -> None:
    """Name the first cell that holds one of these."""
    for cell in cells:
        if cell.holds in holdings:
            raise InputError(f"{cell.origin} {_REFUSALS[cell.holds].format(cell.text)}")


def sniff(
    lines: Sequence[str],
    parts: Callable[[str, str], object],
    marks: str = SEPARATORS,
    fewest: Mapping[str, int] = {},
) -> str | None:
    """The most trusted mark that parts nearly as many of these lines as any other does.

    `parts(line, mark)` tells whether a mark cuts a line into what the reader looks for.
    A mark counts only if it parts its `fewest` lines.
    """
    votes = {}
    for mark in marks:
        count = len([line for line in lines if mark in line and parts(line, mark)])
        if count >= fewest.get(mark, 1):
            votes[mark] = count
    return next((mark for mark in votes if 4 * votes[mark] >= 3 * max(votes.values())), None)


def split_fields(line: str, mark: str) -> list[str]:
    """The trimmed fields of one line. Quotes that are not CSV quoting stay in the text."""
    fields = line.split(mark)
    if '"' in line:
        tidy = re.sub(rf'" +(?={re.escape(mark)}|$)', '"', line)
        with suppress(csv.Error):
            (fields,) = csv.reader([tidy], delimiter=mark, skipinitialspace=True, strict=True)
    return list(map(str.strip, fields))


def columns_of(rows: list[Row]) -> list[Row]:
    """The filled cells of each column that has any, left to right."""
    columns: dict[int, Row] = {}
    for row in rows:
        for cell in row:
            columns.setdefault(cell.column, []).append(cell)
    return [columns[number] for number in sorted(columns)]
