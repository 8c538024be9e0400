"""A book's parts for a design tool: each grid as a picture, and its texts as a row of a table."""

import csv
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from io import StringIO
from pathlib import Path

from onceword.books.folder import ASSETS, FILES_OF
from onceword.books.pages.edition import Edition
from onceword.books.pages.leaves import Pages
from onceword.core.passage import without_marks
from onceword.core.processes import worker_count
from onceword.render.book_puzzle import BookPuzzle
from onceword.render.drawing import LEAST_TEXT, Box, Group, Letters, Mark, Page
from onceword.render.formats.png import transparent_png
from onceword.render.formats.svg import write_svg
from onceword.render.formats.text import as_csv
from onceword.render.grid import GridPlan
from onceword.render.panel import puzzle_plan
from onceword.render.places import hint_lines, key_lines
from onceword.render.view import View, in_order, listed_lines, one_line

_KINDS, _SUFFIXES = ("puzzle", "solution"), ("png", "svg")
_MARGIN = 2.0  # In points, so that no stroke touches the picture's edge.


def asset_files(edition: Edition, pages: Pages) -> dict[str, bytes]:
    """By their names in the folder. Each grid is as large as these pages print it."""
    files: dict[str, bytes] = {}
    grids: dict[str, Page] = {}
    rows = []
    for entry, letters in _printed_grids(pages):
        view = edition.view_of(entry)
        rows.append(_row(entry, view, edition.title))
        for kind, grid in zip(_KINDS, _grids(entry, view, letters), strict=True):
            svg = write_svg([grid], title=edition.name_of(entry), on_white=False)
            files[f"{ASSETS}/{_name(entry, kind, 'svg')}"] = svg
            grids[f"{ASSETS}/{_name(entry, kind, 'png')}"] = grid
    # Threads suffice, as packing a PNG lets go of the GIL.
    with ThreadPoolExecutor(worker_count(None, len(grids))) as threads:
        files |= zip(grids, threads.map(transparent_png, grids.values()), strict=True)
    header = list(dict.fromkeys(name for row in rows for name in row))
    table = [[one_line(row.get(name, "")) for name in header] for row in rows]
    merge, for_indesign = FILES_OF["assets"]
    return files | {
        merge: as_csv([header, *table]).encode("utf-8-sig"),
        for_indesign: _for_indesign(header, table),
    }


def _printed_grids(pages: Pages) -> Iterator[tuple[BookPuzzle, Letters]]:
    for index, leaf in enumerate(pages.leaves):
        if leaf.kind == "puzzle":
            yield from zip(leaf.puzzles, _letters_in(pages[index].drawing), strict=True)


def _letters_in(marks: Sequence[Mark]) -> Iterator[Letters]:
    for mark in marks:
        match mark:
            case Group("letters", [Letters() as letters, *_]):
                yield letters
            case Group(_, inner):
                yield from _letters_in(inner)


def _grids(entry: BookPuzzle, view: View, printed: Letters) -> Iterator[Page]:
    """The puzzle and its solution at one size, so that they fit the same frame."""
    puzzle, cell = puzzle_plan(entry.puzzle, view), printed.cell
    solution = GridPlan(entry.puzzle, view, True, puzzle.numbers)
    sizes = printed.size, min(printed.size, solution.letter_size(cell, LEAST_TEXT))
    width, height = (
        max(sides) + 2 * _MARGIN
        for sides in zip(puzzle.extent(cell), solution.extent(cell), strict=True)
    )
    for plan, size in zip((puzzle, solution), sizes, strict=True):
        block = plan.block(cell, size)
        box = Box(0, (height - block.height) / 2, width, block.height)
        yield Page(width, height, block.marks(box))


def _name(entry: BookPuzzle, kind: str, suffix: str) -> str:
    return f"{entry.number:04}-{kind}.{suffix}"


def _row(entry: BookPuzzle, view: View, book: str) -> dict[str, str]:
    """The list comes last, an entry to a column, since a field cannot hold a line break."""
    puzzle, listed = entry.puzzle, listed_lines(entry.puzzle, view)
    return {
        "number": str(entry.number),
        "title": entry.title,
        "section": entry.section,
        "caption": entry.caption,
        "fact": view.fact or "",
        "words": ", ".join(word.text for word in in_order(puzzle)),
        "passage": without_marks(puzzle.passage or ""),
        "reference": puzzle.reference or "",
        "message": puzzle.message or "",
        "hints": " | ".join(hint_lines(puzzle, view).shown) if view.hints else "",
        "key": " | ".join(key_lines(puzzle, view, full=True).shown),
        "picture": Path(view.picture or "").name,
        "book": book,
        **{f"{kind}_{end}": _name(entry, kind, end) for end in _SUFFIXES for kind in _KINDS},
        **{f"list_{number}": line for number, line in enumerate(listed, 1)},
    }


def _for_indesign(header: Sequence[str], table: Sequence[Sequence[str]]) -> bytes:
    """Data Merge's Unicode is UTF-16, and it places the files of a column whose name has an @.

    A spreadsheet would take that name for a formula, and so this is a file of its own.
    """
    text = StringIO()
    names = ["@" * name.endswith(_SUFFIXES) + name for name in header]
    csv.writer(text, csv.excel_tab).writerows([names, *table])
    return f"\ufeff{text.getvalue()}".encode("utf-16-le")
