"""One puzzle's grid, outlines and entries, sought among the lines of a page."""

import math
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from statistics import fmean
from typing import NamedTuple

from onceword.checking.audit.expected import Item, Row, Span
from onceword.checking.audit.misprints import (
    fault,
)
from onceword.checking.report import Finding
from onceword.core.captions import cell_in_words
from onceword.core.letters import is_leftward, is_mark, visible
from onceword.core.puzzle import Puzzle
from onceword.reading.sources.ink import Line, Outline

# In cells.
_ASTRAY = 0.25  # From a letter to its place.
_BASELINE = 0.19  # Under the middle of a cell, give or take 0.07.
_CLEAR = 0.2  # From the middle of a cell to an outline that holds it.

# In heights of a line.
_NEXT_ENTRY = 1.35
_NEXT_QUESTION = 1.75  # It leaves room to write.

_LABEL = re.compile(r"[\d.]+")
_UNMIRRORED = str.maketrans(")]}>»›", "([{<«‹")


class Lattice(NamedTuple):
    """The middle of the top left cell, and the side of a cell."""

    x: float
    y: float
    pitch: float

    def cell(self, x: float, y: float) -> tuple[float, float]:
        return (y - self.y) / self.pitch, (x - self.x) / self.pitch


@dataclass(frozen=True)
class SeenGrid:
    """The lines from `start` to `end`. They have a lattice if they are the grid, and no other."""

    start: int
    end: int
    lattice: Lattice | None
    wrong: Sequence[tuple[Row, Line]] = ()


def grid_at(rows: Sequence[Row], lines: Sequence[Line], start: int) -> SeenGrid | None:
    """The grid, if every letter of it is in its place."""
    seen = lines[start : start + len(rows)]
    if len(seen) < len(rows) or not all(map(_spells, seen, rows)):
        return None
    lattice = _lattice(rows, seen)
    return lattice and SeenGrid(start, start + len(rows), lattice)


def find_grid(rows: Sequence[Row], lines: Sequence[Line], first: int = 0) -> SeenGrid | None:
    """The grid; or else the lines that are most of it."""
    starts = range(first, len(lines))
    if exact := next(filter(None, (grid_at(rows, lines, start) for start in starts)), None):
        return exact
    start = max(starts, key=lambda at: sum(map(_spells, lines[at:], rows)), default=first)
    wrong = [pair for pair in zip(rows, lines[start:], strict=False) if not _spells(*pair[::-1])]
    if 2 * (min(len(rows), len(lines) - start) - len(wrong)) < len(rows):
        return None
    return SeenGrid(start, start + len(rows), None, wrong)


def grid_fault(seen: SeenGrid, what: str) -> Finding:
    """Why the lines are not the grid."""
    if not seen.wrong:
        return fault(f"the letters of {what} are not all in their places")
    row, line = seen.wrong[0]
    if len(row) == len(line.text):
        (r, c, due), got = next(p for p in zip(row, line.text, strict=True) if p[0][2] != p[1])
        return fault(f"{what} has {got} for {due} in {cell_in_words(r, c)}", cells=[(r, c)])
    return fault(f"row {row[0][0] + 1} of {what} is not the stored one")


def overprints(puzzle: Puzzle, seen: SeenGrid, lines: Sequence[Line]) -> Iterator[Finding]:
    """Letters within the grid that are none of its own."""
    assert seen.lattice
    x, _, pitch = seen.lattice
    left, right = x - pitch / 2, x + (puzzle.cols - 0.5) * pitch
    for line in (*lines[: seen.start], *lines[seen.end :]):
        if line.xs[-1] < left or line.xs[0] > right:
            continue
        row = round(seen.lattice.cell(0, line.y)[0] - _BASELINE)
        if 0 <= row < puzzle.rows and not (puzzle.rules.any_angle and _LABEL.fullmatch(line.text)):
            within = [
                pair for pair in zip(line.xs, line.text, strict=True) if left < pair[0] < right
            ]
            for x, letter in within[:1]:
                col = int((x - left) / pitch)
                place = cell_in_words(row, col)
                yield fault(f"{letter} is printed over {place}", cells=[(row, col)])


def spans_in(puzzle: Puzzle, lattice: Lattice, outlines: Iterable[Outline]) -> list[Span]:
    """The cells within each outline that holds any."""
    (x, y, pitch), spans = lattice, []
    last_x, last_y = x + (puzzle.cols - 1) * pitch, y + (puzzle.rows - 1) * pitch
    for each in outlines:
        if each.right < x or each.left > last_x or each.bottom < y or each.top > last_y:
            continue
        top, left = [math.ceil(side + _CLEAR) for side in lattice.cell(each.left, each.top)]
        bottom, right = [
            math.floor(side - _CLEAR) for side in lattice.cell(each.right, each.bottom)
        ]
        if top <= bottom and left <= right:
            spans.append((top, left, bottom, right, each.slope * (top < bottom and left < right)))
    if frame := next((span for span in spans if _is_frame(span, puzzle)), None):
        spans.remove(frame)
    return spans


def _is_frame(span: Span, puzzle: Puzzle) -> bool:
    """A shape's outline may be lopsided, and need not reach an empty row. It is drawn first."""
    if not any(None in row for row in puzzle.grid):
        return span == (0, 0, puzzle.rows - 1, puzzle.cols - 1, 0)
    top, left, bottom, right, _ = span
    cells = ((r, c) for r, row in enumerate(puzzle.grid) for c, letter in enumerate(row) if letter)
    return all(top <= r <= bottom and left <= c <= right for r, c in cells)


def outline_faults(due: Sequence[tuple[str, Span]], spans: Iterable[Span]) -> list[Finding]:
    left, lost = Counter(spans), {}
    for word, span in due:
        left[span] -= 1
        if left[span] < 0:
            lost[word] = fault("is not outlined where it stands", word, _ends(span))
    stray = [
        fault(
            "an outline from row {}, column {} marks no word".format(*(n + 1 for n in ends[0])),
            cells=ends,
        )
        for ends in map(_ends, +left)
    ]
    return list(lost.values()) or stray


def entries_end(
    items: Sequence[Item], lines: Sequence[Line], first: int = 0, *, lined: bool = False
) -> int | None:
    """Where the lines end that are these items, in any order and with no other among them."""
    if not items:
        return first
    for start in range(first, len(lines)):
        left, at, last = list(items), start, start
        while found := next(((i, e) for i in left if (e := text_end(i.text, lines, at))), None):
            left.remove(found[0])
            last, at = at, found[1]
        heads_a_column = at < len(lines) and abs(lines[at].y - lines[start].y) < 0.05
        reach = _NEXT_QUESTION if lined else _NEXT_ENTRY
        if not (
            left
            or heads_a_column
            or _is_next(lines, start, start - 1, reach)
            or _is_next(lines, at, last, reach)
        ):
            return at
    return None


def index_of(item: Item, lines: Sequence[Line], first: int = 0) -> int | None:
    return next((at for at in range(first, len(lines)) if text_end(item.text, lines, at)), None)


def entry_faults(items: Sequence[Item], lines: Sequence[Line], what: str) -> list[Finding]:
    """The items that the lines lack."""
    left, at = list(items), 0
    while left and at < len(lines):
        found = next(((i, end) for i in left if (end := text_end(i.text, lines, at))), None)
        if found:
            left.remove(found[0])
        at = found[1] if found else at + 1
    if len(left) == len(items) > 1:
        return [fault(f"nothing of {what} is there")]
    return [fault(f"is not in {what} as {' '.join(i.text.split())!r}", i.word) for i in left]


def _ends(span: Span) -> list[tuple[int, int]]:
    top, left, bottom, right, slope = span
    return [(top, right), (bottom, left)] if slope < 0 else [(top, left), (bottom, right)]


def _spells(line: Line, row: Row) -> bool:
    """The characters of one cell may come in any order."""
    text = "".join([letter for _, _, letter in row])
    if len(text) == len(row) or len(text) != len(line.text):
        return text == line.text
    seen = iter(line.text)
    return all(sorted(letter) == sorted([next(seen) for _ in letter]) for _, _, letter in row)


def _lattice(rows: Sequence[Row], lines: Sequence[Line]) -> Lattice | None:
    cols, xs = list[int](), list[float]()
    for row, line in zip(rows, lines, strict=True):
        cols += [c for _, c, _ in row]
        if len(row) == len(line.xs):
            xs += line.xs
        else:
            each = iter(line.xs)
            xs += [fmean([next(each) for _ in letter]) for _, _, letter in row]
    down, across = rows[-1][0][0] - rows[0][0][0], max(cols) - min(cols)
    pitch = (lines[-1].y - lines[0].y) / down if down else (max(xs) - min(xs)) / max(1, across)
    # The letters of a word of text stand closer than those of any grid.
    if pitch <= (0 if down else 1.05 * fmean(lines[0].widths)):
        return None
    lefts = [x - col * pitch for x, col in zip(xs, cols, strict=True)]
    tops = [line.y - row[0][0] * pitch for row, line in zip(rows, lines, strict=True)]
    if max(max(each) - min(each) for each in (lefts, tops)) > 2 * _ASTRAY * pitch:
        return None
    return Lattice(fmean(lefts), fmean(tops) - _BASELINE * pitch, pitch)


def _is_next(lines: Sequence[Line], at: int, head: int, reach: float) -> bool:
    """Whether a line follows the entry that begins at `head` as the entries of a column do."""
    if not 0 < at < len(lines):
        return False
    upper, lower = lines[at - 1], lines[at]
    edges = (
        [line.xs[end] + way * line.widths[end] / 2 for line in (lines[head], lower)]
        for end, way in ((0, -1), (-1, 1))
    )
    return (
        abs(upper.height - lower.height) < 0.01 * lower.height
        and 0 < lower.y - upper.y < reach * lower.height
        and any(abs(one - other) < 0.05 for one, other in edges)
    )


@lru_cache(maxsize=1 << 12)
def _sought(text: str) -> tuple[str, bool]:
    return visible(text), not text.isascii() and any(map(is_leftward, text))


def text_end(text: str, lines: Sequence[Line], at: int) -> int:
    """Where the lines from `at` end if they are this text, however it is broken; or else 0."""
    (plain, is_turned), done = _sought(text), 0
    while done < len(plain):
        if at >= len(lines):
            return 0
        seen = lines[at].text
        if not (_is_shown(text, done, seen) if is_turned else plain.startswith(seen, done)):
            return 0
        done, at = done + len(seen), at + 1
    return at


def _is_shown(text: str, done: int, seen: str) -> bool:
    """Whether a line is the next part of a text that has right-to-left letters."""
    seen = seen.translate(_UNMIRRORED)
    if sorted(_sought(text)[0][done : done + len(seen)].translate(_UNMIRRORED)) != sorted(seen):
        return False
    from bidi import get_display

    part, count = "", 0
    for character in text:
        part += character * (done <= count < done + len(seen))
        count += len(visible(character))
    due = visible(str(get_display(part.strip()))).translate(_UNMIRRORED)
    return [c for c in due if not is_mark(c)] == [c for c in seen if not is_mark(c)]
