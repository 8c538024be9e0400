"""Telling from a sheet's cells which way its lists run."""

import re
from itertools import pairwise

from onceword.tables.sheet import Cell, Row, columns_of
from onceword.wordlists.columns import are_clues
from onceword.wordlists.entries import is_packed
from onceword.wordlists.headers import column_role, stand_apart

_FEWEST_USUAL_WORDS = 8


def guess_layout(rows: list[Row]) -> str | None:
    """The layout of a sheet that has no column names, or None if it could be read either way."""
    columns = columns_of(rows)
    if len(columns) == 1 or (len(rows) == 1 and not is_packed(rows[0][-1:])):
        return "list"
    if any(map(names_clues, rows[0][1:2])):
        return "columns"
    if len(columns[0]) == 1 and look_like_titles(rows[0][1:], [c for row in rows[1:] for c in row]):
        return "columns"
    if len(columns) <= 3 and _are_themes(columns[0], columns[1]):
        return "pairs"
    if len(columns) == 2 and is_packed(columns[1]):
        return "rows"
    if len(columns) == 2 and are_clues(columns[1], columns[0]):
        return "list"
    return titled_side(rows) or _by_gaps(rows, columns) or _by_length(len(rows), len(columns))


def titled_side(rows: list[Row]) -> str | None:
    """The layout, if either the top row or the first column looks unlike the other cells."""
    top, side = rows[0][1:], [row[0] for row in rows[1:]]
    inner = [cell for row in rows[1:] for cell in row[1:]]
    sides = [
        name for name, edge in (("columns", top), ("rows", side)) if look_like_titles(edge, inner)
    ]
    return sides[0] if len(sides) == 1 else None


def look_like_titles(cells: Row, words: Row) -> bool:
    if not cells or not words:
        return False
    bold = all(cell.bold for cell in cells) and 2 * sum(word.bold for word in words) < len(words)
    numbered = all(column_role(cell.text) == "theme" and cell.text[-1].isdigit() for cell in cells)
    return bold or numbered or stand_apart([c.text for c in cells], [w.text for w in words])


def names_clues(cell: Cell) -> bool:
    return bool(re.fullmatch(r"(?i)(clue|hint|definition)s?", cell.text))


def _are_themes(first: Row, second: Row) -> bool:
    """Whether a column repeats its cells, or has one only now and then."""
    if 3 * len({cell.text.casefold() for cell in first}) <= 2 * len(first):
        return True
    starts = {cell.row for cell in first}
    beside = [cell.row in starts for cell in second]
    sparse = 2 * len(first) <= len(second) and not any(a and b for a, b in pairwise(beside))
    return sparse and first[0].row <= second[0].row


def _by_gaps(rows: list[Row], columns: list[Row]) -> str | None:
    """Lists of unequal length leave gaps at their ends, and so in the middle of the other way."""
    row_numbers = [row[0].row for row in rows]
    column_numbers = [column[0].column for column in columns]
    down = sum(column[-1].row != row_numbers[len(column) - 1] for column in columns)
    across = sum(row[-1].column != column_numbers[len(row) - 1] for row in rows)
    if bool(down) == bool(across):
        return None
    layout = "rows" if down else "columns"
    # One empty cell inside a list looks the same, so the lengths must not say otherwise.
    return layout if _by_length(len(rows), len(columns)) in (None, layout) else None


def _by_length(height: int, width: int) -> str | None:
    """The longer way, if the shorter would give too few words for a puzzle."""
    short, long = sorted((height - 1, width - 1))
    if short >= _FEWEST_USUAL_WORDS or long < 2 * short or long == short:
        return None
    return "columns" if height > width else "rows"
