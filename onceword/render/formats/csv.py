"""A puzzle as CSV, one cell of the grid to a field."""

import csv
import io

from onceword.core.puzzle import Puzzle
from onceword.render.formats.text import hint_rows, key_rows, list_heading, particulars
from onceword.render.key import Rows, shown_rows
from onceword.render.view import View, listed_lines, one_line

_FORMULA_STARTS = tuple("=+-@＝＋－＠")


def puzzle_csv(puzzle: Puzzle, view: View) -> bytes:
    """The blocks of the text format, with an empty row between them."""
    listed = [list_heading(view), *listed_lines(puzzle, view)]
    blocks: list[Rows] = [
        [[one_line(puzzle.title)]] if puzzle.title.strip() else [],
        shown_rows(puzzle, view),
        [] if view.list == "none" else [[line] for line in listed],
        [[line] for line in particulars(puzzle)],
    ]
    if view.hints:
        blocks.append([["Hints:"], *hint_rows(puzzle, view)])
    if view.solution:
        blocks.append([["Solution:"], *shown_rows(puzzle, view, hide_fill=True)])
        blocks.append([["Key:"], *key_rows(puzzle)])
    # Without a BOM, Excel reads the file in the system's own code page.
    return "\r\n".join(_written(block) for block in blocks if block).encode("utf-8-sig")


def _written(rows: Rows) -> str:
    text = io.StringIO()
    for row in rows:
        fields = [_as_text(field or "") for field in row]
        # Where a spreadsheet splits at semicolons, one outside quotes would start a new cell.
        quoted = any(";" in field for field in fields)
        csv.writer(text, quoting=csv.QUOTE_ALL if quoted else csv.QUOTE_MINIMAL).writerow(fields)
    return text.getvalue()


def _as_text(field: str) -> str:
    """The field, with an apostrophe in front if a spreadsheet would take it for a formula."""
    return f"'{field}" if field.startswith(_FORMULA_STARTS) else field
