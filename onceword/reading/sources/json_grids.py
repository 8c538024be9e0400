"""The shapes that a grid takes in JSON."""

import re
from collections import Counter
from functools import lru_cache
from math import isqrt
from typing import Any, NamedTuple

from onceword.core.errors import InputError
from onceword.core.files import by_plain_name, plain_name
from onceword.core.letters import graphemes
from onceword.core.limits import check_count, check_size
from onceword.core.puzzle import Grid
from onceword.core.rules import Rules
from onceword.reading.sources.json_keys import labelled_point
from onceword.tables.xlsx import MOST_CELLS

_GRID_NAME = re.compile("grid|board|matrix|puzzle$|^rows$|^cells$|^letters$|^solution$|^solved$")
_LETTER_NAMES = ("letter", "char", "character", "value", "text")
_BETWEEN_CELLS = re.compile(r"\s*[,;|]\s*|\s+")

Rows = list[list[str]]


class RawGrid(NamedTuple):
    """Rows that may be ragged. They are not `sure` if they could also be words or an alphabet."""

    rows: Rows
    sure: bool = True

    def grid(self) -> Grid:
        width = Counter(map(len, self.rows)).most_common(1)[0][0]
        check_size(len(self.rows), width, Rules(), finding=True)
        for number, row in enumerate(self.rows, 1):
            if len(row) != width:
                raise InputError(f"row {number} of the grid has {len(row)} cells, not {width}")
            if long := next((cell for cell in row if not _is_single(cell)), None):
                raise InputError(f"row {number} of the grid has {long[:20]!r} in one cell")
        return tuple(tuple(map(_letter_or_hole, row)) for row in self.rows)


def letters_in(value: Any, name: str = "") -> RawGrid | None:
    """The rows of a value that looks like a grid. Its name only settles a doubt."""
    named = bool(_GRID_NAME.search(plain_name(name)))
    if isinstance(value, str):
        found = _of_lines(value.strip("\r\n").splitlines(), named) or (
            _of_one_run(list(graphemes(value))) if named and value.isupper() else None
        )
    elif not isinstance(value, list) or len(value) < 2:
        return None
    elif all(isinstance(row, list) for row in value):
        found = _of_lists(value)
    elif all(isinstance(row, dict) for row in value):
        found = _of_placed_cells(value)
    elif not all(isinstance(row, str) for row in value):
        return None
    elif all(map(_is_single, value)):
        found = _of_one_run(value) if named else None
    else:
        found = _of_lines(value, named)
    return found if found and any(c.isalpha() for row in found.rows for c in row) else None


def _of_lists(rows: list[list[Any]]) -> RawGrid | None:
    cells = [list(map(_cell_text, row)) for row in rows]
    total = sum(map(len, cells))
    check_count(total, MOST_CELLS, "cells")
    singles = sum(_is_single(cell) for row in cells for cell in row)
    # Lists such as ["CAT", 0, 3, "E"] are a key, and not a damaged grid.
    all_start_long = not any(row and _is_single(row[0]) for row in cells)
    return RawGrid(cells) if 3 * singles > 2 * total and not all_start_long else None


def _of_lines(lines: list[str], named: bool) -> RawGrid | None:
    if len(lines) < 2:
        return None
    check_count(sum(map(len, lines)) // 2, MOST_CELLS, "cells")
    split = [_BETWEEN_CELLS.split(line.strip()) for line in lines]
    if all(_is_single(cell) for row in split for cell in row):
        spaced = all(set(line[1::2]) <= {" "} for line in lines)
        has_gaps = spaced and any(" " in line.rstrip()[::2] for line in lines)
        if not has_gaps:
            return RawGrid(split)
        width = max(len(line.rstrip()) for line in lines)
        return RawGrid([list(line[:width].ljust(width)[::2]) for line in lines])
    rows = [list(graphemes(line)) for line in lines]
    width, even = Counter(map(len, rows)).most_common(1)[0]
    if named and 2 * even >= len(rows):
        return RawGrid(rows)
    is_block = len(rows) > 2 and width > 2 and 5 * even >= 4 * len(rows)
    return RawGrid(rows, sure=False) if is_block else None


def _of_one_run(cells: list[str]) -> RawGrid | None:
    side = isqrt(len(cells))
    if side < 4 or side * side != len(cells):
        return None
    return RawGrid([cells[at : at + side] for at in range(0, len(cells), side)], sure=False)


def _of_placed_cells(items: list[dict[str, Any]]) -> RawGrid | None:
    """The rows of cells that each name their own row and column."""
    at = {}
    for item in items:
        text, point = _cell_text(item), labelled_point(by_plain_name(item))
        if point is None or not _is_single(text):
            return None
        at[point.pair if point.labelled else point.pair[::-1]] = text
    rows, cols = (range(min(axis), max(axis) + 1) for axis in zip(*at, strict=True))
    check_count((rows.stop - rows.start) * (cols.stop - cols.start), MOST_CELLS, "cells")
    return RawGrid([[at.get((row, col), "") for col in cols] for row in rows])


def _cell_text(cell: Any) -> str:
    if isinstance(cell, dict):
        fields = by_plain_name(cell)
        named = (fields[name] for name in _LETTER_NAMES if name in fields)
        texts = (text for text in cell.values() if isinstance(text, str) and _is_single(text))
        cell = next(named, next(texts, "{…}"))
    if isinstance(cell, list | dict):
        return "[…]"
    return str(cell).strip() if cell else ""


def _is_single(text: str) -> bool:
    return len(text) < 2 or (not text.isascii() and len(text) < 20 and len(graphemes(text)) == 1)


@lru_cache(maxsize=1024)
def _letter_or_hole(cell: str) -> str | None:
    return graphemes(cell)[0] if cell[:1].isalnum() else None
