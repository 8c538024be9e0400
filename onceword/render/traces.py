"""The key of an any-angle puzzle, word by word: a small grid on which its letters are numbered.

The rows and columns that a word uses are wide enough for a number, and carry their own. The others
share what is left, so a small grid stays small and legible however large the puzzle is.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import accumulate, pairwise
from typing import NamedTuple

from onceword.core.puzzle import Puzzle
from onceword.render.blocks import Block, DoesNotFit, paginate, row, stack
from onceword.render.drawing import (
    BLACK,
    CAP_MIDDLE,
    DARK_GREY,
    LIGHT_GREY,
    Box,
    Colour,
    Line,
    Mark,
    Rect,
    Text,
)
from onceword.render.lettering import Lettering
from onceword.render.masthead import heading
from onceword.render.places import key_names, step_phrase, widest_step
from onceword.render.view import View, cells_of, length_of, sayer

_RULING: Colour = (195, 195, 195)
_LARGEST_TYPE = 10
_LEAST_RULED = 2.0  # In points. Narrower rows are not ruled apart.
# In multiples of the type size.
_NARROW = 0.36  # An unused row or column.
_MOST_NARROW = 4.0  # All of them together.
_GAP = 1.3
_LEADING = 1.2


class Trace(NamedTuple):
    """One word's name, start and step, and the number of the letter in each of its cells."""

    caption: tuple[str, str, str]
    numbers: dict[tuple[int, int], int]

    def used(self, axis: int) -> list[int]:
        """The word's rows, or its columns."""
        return sorted({cell[axis] for cell in self.numbers})


def traces_of(puzzle: Puzzle, view: View) -> list[Trace]:
    """In the order of the key. A cell that a word passes twice keeps its first number."""
    traces, paths = [], dict(cells_of(puzzle))
    for name, word in key_names(puzzle, view):
        cells = paths[word]
        start = view.wording.say("start", row=word.row + 1, column=word.col + 1)
        numbers = {cell: cells.index(cell) + 1 for cell in cells}
        traces.append(Trace((name, start, step_phrase(word.step, view.wording)), numbers))
    return traces


def has_traces(puzzle: Puzzle) -> bool:
    return puzzle.rules.any_angle and bool(puzzle.words)


@dataclass(frozen=True)
class TracePlan:
    """The measures of a puzzle's small grids in type of one size. They are known before solving."""

    puzzle: Puzzle
    view: View
    size: float

    @cached_property
    def cell(self) -> float:
        """The side of a cell that holds a number."""
        largest = max(self.puzzle.rows, self.puzzle.cols, self._longest, 10)
        return self.view.typeface.width("0" * len(str(largest)), self.size) + 0.25 * self.size

    @cached_property
    def width(self) -> float:
        """Of a small grid with its numbers and its caption."""
        start = self.view.wording.say("start", row="00", column="00")
        captions = self.view.typeface.widths(
            [start, widest_step(self.puzzle, self.view)], self.size
        )
        return self.cell + max(self._side(self.puzzle.cols), *captions)

    def across(self, room: float) -> int:
        """How many stand side by side."""
        gap = _GAP * self.size
        if self.width > room:
            raise _refusal(self.size)
        return int((room + gap) // (self.width + gap))

    def bands(self, trace: Trace, axis: int) -> list[float]:
        """The height of each row, or the width of each column."""
        count, used = (self.puzzle.rows, self.puzzle.cols)[axis], trace.used(axis)
        side = self._side(count)
        if side >= count * self.cell:
            return [self.cell] * count
        narrow = (side - len(used) * self.cell) / (count - len(used))
        return [self.cell if index in used else narrow for index in range(count)]

    def strips(self, room: float) -> list[Block]:
        """The small grids, as many side by side as there is room for."""
        across, tiles = self.across(room), [*map(self._tile, traces_of(self.puzzle, self.view))]
        pitch = min(room / across, self.width + 3 * _GAP * self.size)
        tiles += [Block(0)] * (-len(tiles) % across if len(tiles) > across else 0)
        way = -1 if self.view.language.right_to_left else 1
        return [
            row([(pitch, tile) for tile in tiles[start : start + across]][::way])
            for start in range(0, len(tiles), across)
        ]

    @cached_property
    def _longest(self) -> int:
        return max(map(length_of, self.puzzle.words))

    def _side(self, count: int) -> float:
        wide = min(count, self._longest)
        if wide == count:
            return count * self.cell
        return wide * self.cell + min((count - wide) * _NARROW, _MOST_NARROW) * self.size

    def _tile(self, trace: Trace) -> Block:
        """The caption comes first in the drawing, but stands under the grid."""
        plain = Lettering(self.view.typeface, self.size, align="center", leading=_LEADING)
        name, *place = trace.caption
        lines = replace(plain, bold=True).lines(name, self.width - self.cell)
        caption = stack(*lines, *map(plain.line, place))
        grid_height = self.cell + self._side(self.puzzle.rows) + 0.3 * self.size

        def draw(box: Box) -> Iterator[Mark]:
            box = replace(box, x=box.x + self.cell / 2)
            yield from caption.marks(box.below(grid_height))
            left = box.centre[0] - self._side(self.puzzle.cols) / 2
            yield from self._grid(trace, left, box.y + self.cell)

        return Block(grid_height + caption.height + self.size, draw).playing("trace")

    def _grid(self, trace: Trace, left: float, top: float) -> Iterator[Mark]:
        ys = list(accumulate(self.bands(trace, 0), initial=top))
        xs = list(accumulate(self.bands(trace, 1), initial=left))
        for y in _ruled(ys):
            yield Line(left, y, xs[-1], y, stroke=_RULING)
        for x in _ruled(xs):
            yield Line(x, top, x, ys[-1], stroke=_RULING)
        yield Rect(Box(left, top, xs[-1] - left, ys[-1] - top), stroke=DARK_GREY)
        for (r, c), number in reversed(trace.numbers.items()):
            cell = Box(xs[c], ys[r], self.cell, self.cell)
            yield Rect(cell, 0, LIGHT_GREY, BLACK, 1.5 if number == 1 else 0.75)

        def text(number: int, x: float, y: float, *, bold: bool) -> Text:
            baseline = y + self.cell / 2 + CAP_MIDDLE * self.size
            colour = BLACK if bold else self.view.design.colours.quiet
            return Text(
                x + self.cell / 2,
                baseline,
                str(number),
                self.size,
                bold,
                "center",
                colour,
                typeface=self.view.typeface,
            )

        for c in trace.used(1):
            yield text(c + 1, xs[c], top - self.cell, bold=False)
        for r in trace.used(0):
            yield text(r + 1, left - self.cell - 1, ys[r], bold=False)
            for c in trace.used(1):
                if (r, c) in trace.numbers:
                    yield text(trace.numbers[r, c], xs[c], ys[r], bold=True)


def _refusal(size: float) -> DoesNotFit:
    return DoesNotFit(
        f"the key's small grids do not fit at {size:g} pt; use shorter words or a larger page"
    )


def _ruled(edges: Sequence[float]) -> list[float]:
    """The edges of each row or column that is wide enough to be told from its neighbours."""
    return sorted({edge for a, b in pairwise(edges) if b - a >= _LEAST_RULED for edge in (a, b)})


def trace_panels(puzzle: Puzzle, box: Box, view: View, title: str, least: float) -> list[Block]:
    """A block for each page that the small grids take, in the largest type that adds no page."""
    if not has_traces(puzzle):
        return []
    caption = sayer(puzzle, view)("traces")
    top = heading(title, caption, box.width, view, min(20, box.width // 26), least)

    def pages(size: float) -> list[Block]:
        strips = TracePlan(puzzle, view, size).strips(box.width)
        if top.height + max(strip.height for strip in strips) > box.height:
            raise _refusal(size)
        return [stack(top, *page) for page in paginate(strips, box.height - top.height)]

    best = pages(least)
    for size in range(int(least) + 1, _LARGEST_TYPE + 1):
        try:
            larger = pages(size)
        except DoesNotFit:
            break
        if len(larger) > len(best):
            break
        best = larger
    return best
