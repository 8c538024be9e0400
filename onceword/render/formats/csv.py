"""A puzzle as CSV, one cell of the grid to a field."""

import csv
import io
from collections.abc import Container, Sequence

from onceword.core.puzzle import Puzzle
from onceword.render.formats.text import covered, hint_rows, key_rows, list_heading, particulars
from onceword.render.view import View, listed_lines, one_line

_FORMULA_STARTS = tuple("=+-@＝＋－＠")

Rows = Sequence[Sequence[str]]


def puzzle_csv(puzzle: Puzzle, view: View) -> bytes:
    """The blocks of the text format, with an empty row between them."""
    listed = [list_heading(view), *listed_lines(puzzle, view)]
    blocks: list[Rows] = [
        [[one_line(puzzle.title)]] if puzzle.title.strip() else [],
        _grid(puzzle, view),
        [] if view.list == "none" else [[line] for line in listed],
        [[line] for line in particulars(puzzle)],
    ]
    if view.hints:
        blocks.append([["Hints:"], *hint_rows(puzzle, view)])
    if view.solution:
        blocks.append([["Solution:"], *_grid(puzzle, view, only=covered(puzzle))])
        blocks.append([["Key:"], *key_rows(puzzle)])
    # Without a BOM, Excel reads the file in the system's own code page.
    return "\r\n".join(_written(block) for block in blocks if block).encode("utf-8-sig")


def _grid(puzzle: Puzzle, view: View, only: Container[tuple[int, int]] | None = None) -> Rows:
    return [
        [
            view.letter(cell) if cell and (only is None or (r, c) in only) else ""
            for c, cell in enumerate(row)
        ]
        for r, row in enumerate(puzzle.grid)
    ]


def _written(rows: Rows) -> str:
    text = io.StringIO()
    for row in rows:
        # Where a spreadsheet splits at semicolons, one outside quotes would start a new cell.
        quoted = any(";" in field for field in row)
        csv.writer(text, quoting=csv.QUOTE_ALL if quoted else csv.QUOTE_MINIMAL).writerow(
            map(_as_text, row)
        )
    return text.getvalue()


def _as_text(field: str) -> str:
    """The field, with an apostrophe in front if a spreadsheet would take it for a formula."""
    return f"'{field}" if field.startswith(_FORMULA_STARTS) else field
