"""A puzzle as plain text or CSV, and the lining up of text in a fixed-width font."""

import csv
import io
from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from functools import partial
from math import ceil
from typing import NamedTuple

from onceword.catalog.wording import COUNTED_STEPS, DIRECTIONS, Wording
from onceword.core.captions import cell_in_words, rules_in_words, step_in_words
from onceword.core.outline import NO_CELL
from onceword.core.puzzle import PlacedWord, Puzzle
from onceword.render.message import instruction, typed_blanks
from onceword.render.passage import passage_lines, reference_of
from onceword.render.places import step_phrase
from onceword.render.task import banked
from onceword.render.view import (
    NUMBERED,
    Rows,
    View,
    in_order,
    labelled,
    length_of,
    listed_lines,
    one_line,
    rules_for_a_shape,
    rules_for_one_reading,
    shown_rows,
)

_LEAST_WIDTH = 48
_BLANKS_WIDTH = 72
_GAP = 3
_HIDDEN = "·"

_FORMULA_STARTS = tuple("=+-@＝＋－＠")

_Arrangement = Callable[[list[str]], list[str]]


class _Block(NamedTuple):
    """Some lines, over a grid or a table."""

    lines: Sequence[str] = ()
    grid: Rows = ()
    table: Sequence[tuple[str, str]] = ()


def puzzle_text(puzzle: Puzzle, view: View) -> str:
    room = max(_LEAST_WIDTH, *map(width, _grid(shown_rows(puzzle, view))))
    listed, arranged = listed_lines(puzzle, view), partial(in_columns, room=room)
    if view.list in NUMBERED:
        line = "_" * (2 + max(map(length_of, puzzle.words), default=0))
        listed = _aligned([(question, line) for question in listed])
    else:
        listed = arranged(listed)
    blocks = _blocks(puzzle, view, listed, arranged)
    texts = ("\n".join([*lines, *_grid(grid), *_aligned(table)]) for lines, grid, table in blocks)
    return "\n\n".join(texts) + "\n"


def puzzle_csv(puzzle: Puzzle, view: View) -> bytes:
    """One cell of the grid to a field, and an empty row between blocks."""
    texts = (
        as_csv([*([line] for line in lines), *grid, *table])
        for lines, grid, table in _blocks(puzzle, view, listed_lines(puzzle, view), list)
    )
    # Without a BOM, Excel reads the file in the system's own code page.
    return "\r\n".join(texts).encode("utf-8-sig")


def _blocks(
    puzzle: Puzzle, view: View, listed: list[str], arranged: _Arrangement
) -> Iterator[_Block]:
    """The title, grid, list, rules and blanks; then any hints and solution."""
    if puzzle.title.strip():
        yield _Block([one_line(puzzle.title)])
    yield _Block(grid=_dotted(shown_rows(puzzle, view), puzzle))
    yield from _task(puzzle, view, listed, arranged)
    yield _Block(_particulars(puzzle, view))
    if puzzle.message:
        blanks = typed_blanks(puzzle, view, _BLANKS_WIDTH)
        yield _Block(["Hidden message:", one_line(instruction(puzzle, view)), *blanks])
    if view.hints:
        yield _Block(["Hints:"], table=_hint_rows(puzzle, view))
    if view.solution and view.list in NUMBERED:
        answers = [(label, one_line(word.text)) for label, word in labelled(puzzle, view)]
        yield _Block(["Answers:"], table=answers)
    if view.solution:
        yield _Block(["Solution:"], grid=_dotted(shown_rows(puzzle, view, hide_fill=True), puzzle))
        yield _Block(["Key:"], table=_key_rows(puzzle, view))
        if puzzle.message:
            yield _Block([f"Message: {one_line(puzzle.message)}"])


def _task(
    puzzle: Puzzle, view: View, listed: list[str], arranged: _Arrangement
) -> Iterator[_Block]:
    """The passage or the list, and any word bank."""
    if passage := passage_lines(puzzle, view):
        marked = ("".join(f"*{p.text}*" if p.letters else p.text for p in line) for line in passage)
        yield _Block(["Passage:", *map(one_line, marked)])
        if reference := reference_of(puzzle):
            yield _Block([f"Reference: {reference}"])
    elif view.list != "none":  # By this heading, a reader of the file tells words from clues.
        yield _Block([f"{view.list.replace('-', ' ').capitalize()}:", *listed])
    if bank := banked(puzzle, view):
        yield _Block(["Word bank:", *arranged([one_line(word.text) for word in bank])])


def _dotted(rows: Rows, puzzle: Puzzle) -> Rows:
    """With a dot for each place outside a shape, if blanks would hide where the grid ends."""
    lines = (*puzzle.grid, *zip(*puzzle.grid, strict=True))
    if all(map(any, lines)) and not puzzle.rules.wrap:
        return rows
    return [[NO_CELL if cell is None else cell for cell in row] for row in rows]


def _particulars(puzzle: Puzzle, view: View) -> list[str]:
    """The lines that state the rules, the language and the seed."""
    lines = [f"Rules: {rules_in_words(puzzle.rules)}."]
    if puzzle.language != "en" or puzzle.keep_accents:
        lines.append(f"Language: {puzzle.language}{', accents kept' * puzzle.keep_accents}")
    lines += rules_for_a_shape(puzzle, view)
    lines += rules_for_one_reading(puzzle, view)
    if puzzle.seed is not None:
        lines.append(f"Seed: {puzzle.seed}")
    return lines


def _key_rows(puzzle: Puzzle, view: View) -> list[tuple[str, str]]:
    """Each word with its start and step, in fixed words so that `check` can read them.

    Where the user has other words for steps, the points of the compass stand in for English ones.
    """
    is_translated = view.wording.replaces([*COUNTED_STEPS, *DIRECTIONS.values()])

    def place(word: PlacedWord) -> str:
        step = step_in_words(word.step) if is_translated else step_phrase(word.step, Wording())
        return f"{cell_in_words(word.row, word.col)}, {step}{' (secret)' * word.secret}"

    return [(one_line(word.text), place(word)) for word in in_order(puzzle, secret=True)]


def _hint_rows(puzzle: Puzzle, view: View) -> list[tuple[str, str]]:
    """What the list says of each word, with its start or its step."""

    def hint(word: PlacedWord) -> str:
        if view.hints == "steps":
            return step_phrase(word.step, view.wording)
        return view.wording.say("start", row=word.row + 1, column=word.col + 1)

    return [(label, hint(word)) for label, word in labelled(puzzle, view)]


def _grid(rows: Rows) -> list[str]:
    return grid_lines([[" " if cell is None else cell or _HIDDEN for cell in row] for row in rows])


def _aligned(rows: Sequence[tuple[str, str]]) -> list[str]:
    column = max((width(label) for label, _ in rows), default=0)
    return [f"{padded(label, column)}   {text}" for label, text in rows]


def width(text: str) -> int:
    """The columns that a terminal gives the text."""
    if text.isascii():
        return len(text)
    from rich.cells import cell_len

    return cell_len(text)


def padded(text: str, columns: int) -> str:
    return text + " " * (columns - width(text))


def grid_lines(rows: Sequence[Sequence[str]], between: str = " ") -> list[str]:
    """The rows with every cell as wide as the widest."""
    cells = {cell for row in rows for cell in row}
    widest = max(map(width, cells), default=0)
    shown = {cell: padded(cell, widest) for cell in cells}
    return [between.join(map(shown.__getitem__, row)) for row in rows]


def marked_lines(
    rows: Iterable[Iterable[str | None]], marked: Container[tuple[int, int]]
) -> list[str]:
    """The rows, with brackets round the letter in each marked row and column."""
    cells = [
        [f"[{x}]" if (r, c) in marked else f" {x or ' '} " for c, x in enumerate(row)]
        for r, row in enumerate(rows)
    ]
    return grid_lines(cells, between="")


def in_columns(items: Sequence[str], room: int) -> list[str]:
    """The items down as many columns as fit."""
    column = max(map(width, items), default=0) + _GAP
    depth = ceil(len(items) / max(1, (room + _GAP) // column))
    return [
        "".join(padded(item, column) for item in items[row::depth]).rstrip() for row in range(depth)
    ]


def as_csv(rows: Rows) -> str:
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
