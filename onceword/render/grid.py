"""A grid with its frame, its row and column numbers and its wrapped border."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import chain

from onceword.core.letters import graphemes
from onceword.core.puzzle import Puzzle
from onceword.render.answers import Answers
from onceword.render.blocks import Block
from onceword.render.drawing import (
    CAP_MIDDLE,
    GREY,
    LEAST_LINE,
    Box,
    Circle,
    Colour,
    Group,
    Letters,
    Mark,
    Rect,
    Text,
)
from onceword.render.ornaments import ring
from onceword.render.silhouette import overhang, silhouette
from onceword.render.task import first_cells
from onceword.render.typeface import Typeface
from onceword.render.view import Rows, View, is_shaped, shown_rows

_FIRST_LETTER: Colour = (200, 200, 200)  # Dark enough to survive a photocopier.
_SPOT = 0.46  # Its radius, in cells.
_LEAST_BORDER = 2
_PAD = 0.18  # Between the cells and their frame, in cells.
_STROKE = 0.04  # Room for the thickness of the frame, in cells.
_OVERHANG = 0.45  # Of the outline of a word that wraps, in cells.
_RULE_GAP = 0.17  # Between a ruled frame's two lines, in cells.
_FULL_CELL = 28.0  # In points. A smaller grid has a thinner frame than its style's.
# Type sizes, as shares of the cell.
_LARGE_PRINT = 0.8
_CROWDED = 0.86
_EASY_IN_A_KEY = 0.6
_CROWDED_IN_A_KEY = 0.82


@dataclass(frozen=True)
class GridPlan:
    """How a grid is drawn at any size. `numbers` is the type size of its numbers, or 0."""

    puzzle: Puzzle
    view: View
    solved: bool
    numbers: float

    def cell_within(self, width: float, height: float) -> float:
        """The largest cell with which the whole grid fits."""
        (across, down), (rows, cols) = self.labels, self._span
        return min((width - across) / cols, (height - down) / rows)

    def extent(self, cell: float) -> tuple[float, float]:
        (across, down), (rows, cols) = self.labels, self._span
        return across + cell * cols, down + cell * rows

    def letter_size(self, cell: float, least: float) -> float:
        """A size that suits the cell. It is crowded to reach `least`, but only so far."""
        view, share = self.view, self.view.design.grid.letters
        easy, crowded = max(share, _LARGE_PRINT * view.large_print), _CROWDED
        if self.solved:
            easy, crowded = min(0.9 * share, _EASY_IN_A_KEY), _CROWDED_IN_A_KEY
        if view.lowercase:
            easy *= 1.12
        crowded = min(crowded, (0.84 if self.solved else 0.92) / self._widest)
        return min(max(easy * cell, least), crowded * cell)

    def cells(self, box: Box, cell: float) -> Box:
        """Where the cells lie, inside the frame and the numbers, at the top centre of the box."""
        (across, down), (above, beside) = self.labels, self._margins
        x = box.centre[0] - self.extent(cell)[0] / 2 + across + beside * cell
        y = box.y + down + above * cell
        return Box(x, y, self.puzzle.cols * cell, self.puzzle.rows * cell)

    def block(self, cell: float, size: float) -> Block:
        """The grid with cells of this side, and letters of this size."""
        return Block(self.extent(cell)[1], lambda box: self._marks(box, cell, size))

    def _marks(self, box: Box, cell: float, size: float) -> list[Mark]:
        cells = self.cells(box, cell)
        x, y = cells.x, cells.y
        rows, typeface = self._shown(), self._typeface
        middle = typeface.small_middle if self.view.lowercase else typeface.cap_middle
        marks: list[Mark] = [Group("frame", list(self._frame(cells, cell)))]
        if self._is_ruled:
            outer = cells.inset(-(_PAD + _RULE_GAP) * cell)
            marks.append(ring(outer, self._weight(cell), self.view.design.colours.accent))
        if self.solved:
            marks += Answers(self.puzzle, x, y, cell).marks()
        elif firsts := first_cells(self.puzzle, self.view):
            centres = ((x + (c + 0.5) * cell, y + (r + 0.5) * cell) for r, c in firsts)
            spots = [Circle(*centre, _SPOT * cell, _FIRST_LETTER, None) for centre in centres]
            marks.append(Group("first-letters", spots))
        marks.append(
            Group(
                "letters",
                [Letters(x, y, cell, rows, size, middle=middle, typeface=typeface)],
            )
        )
        if self.tiled:
            above, beside = self._border
            border = _border(rows, above, beside)
            corner = x - beside * cell, y - above * cell
            marks.append(
                Letters(
                    *corner,
                    cell,
                    border,
                    size,
                    False,
                    GREY,
                    middle,
                    typeface=typeface,
                )
            )
        if self.numbers:
            marks.append(Group("column-numbers", list(self._column_numbers(cells, cell))))
            marks.append(Group("row-numbers", list(self._row_numbers(cells, cell))))
        return marks

    @property
    def tiled(self) -> bool:
        return self.view.tiled and self.puzzle.rules.wrap and not self.solved

    @cached_property
    def _border(self) -> tuple[int, int]:
        """The rows and the columns that are repeated on each side: as many as the longest step.

        That is the longest which the rules allow, so the border tells nothing of the answers.
        """
        puzzle, rules = self.puzzle, self.puzzle.rules

        def depth(axis: int, side: int) -> int:
            allowed = min(rules.max_step or side, side // 2) if rules.any_angle else 1
            return max(_LEAST_BORDER, allowed, *(abs(word.step[axis]) for word in puzzle.words))

        return depth(0, puzzle.rows), depth(1, puzzle.cols)

    @cached_property
    def _margins(self) -> tuple[float, float]:
        """The room above and beside the cells, in cells."""
        if self.tiled:
            return self._border
        margin = _OVERHANG if self.solved and not self.puzzle.rules.classic else _PAD + _STROKE
        if is_shaped(self.puzzle):
            margin = max(margin, overhang(self.puzzle) + _STROKE)
        margin += _RULE_GAP * self._is_ruled
        return margin, margin

    @property
    def _span(self) -> tuple[float, float]:
        """The height and the width with the margins, in cells."""
        above, beside = self._margins
        return self.puzzle.rows + 2 * above, self.puzzle.cols + 2 * beside

    @cached_property
    def labels(self) -> tuple[float, float]:
        """The room that the numbers take at the left and at the top."""
        if not self.numbers:
            return 0, 0
        digits = self.view.typeface.width("0" * len(str(self.puzzle.rows)), self.numbers)
        return digits + 0.4 * self.numbers, 1.2 * self.numbers

    @cached_property
    def _widest(self) -> float:
        """The width of the widest letter at size 1: a syllable may be twice a Latin capital."""
        words = [word.letters for word in self.puzzle.words if not word.letters.isascii()]
        letters = set(chain.from_iterable(map(graphemes, words)))
        return max([1, *(self._typeface.width(letter, 1) for letter in letters)])

    @cached_property
    def _typeface(self) -> Typeface:
        letters = filter(None, set().union(*self.puzzle.grid))
        typeface = self.view.typefaces.key if self.solved else self.view.typefaces.grid
        return typeface.for_letters(map(self.view.letter, letters))

    @cached_property
    def _is_ruled(self) -> bool:
        return self.view.design.grid.ruled and not (
            self.solved or self.tiled or is_shaped(self.puzzle)
        )

    def _weight(self, cell: float) -> float:
        """Of the frame."""
        full = self.view.design.grid.frame
        return max(
            LEAST_LINE, (min(full, 1.4) if self.solved else full) * min(1, cell / _FULL_CELL)
        )

    def _shown(self) -> Rows:
        return shown_rows(self.puzzle, self.view, hide_fill=self.solved and self.view.hide_fill)

    def _frame(self, cells: Box, cell: float) -> Iterator[Mark]:
        weight, design = LEAST_LINE if self._is_ruled else self._weight(cell), self.view.design
        if is_shaped(self.puzzle):
            yield from silhouette(self.puzzle, cells, weight, tiled=self.tiled)
        else:
            frame = cells.inset(0 if self.tiled else -_PAD * cell)
            yield Rect(frame, design.grid.corners * cell, None, design.colours.accent, weight)

    def _column_numbers(self, cells: Box, cell: float) -> Iterator[Text]:
        size, margin = self.numbers, self._margins[0] * cell
        widest = self.view.typeface.width("0" * len(str(self.puzzle.cols)), size)
        every = 1 if widest + 0.25 * size <= cell else 2 if widest < 1.5 * cell else 5
        for col in range(every, self.puzzle.cols + 1, every):
            x, y = cells.x + (col - 0.5) * cell, cells.y - margin - 0.35 * size
            yield Text(
                x,
                y,
                str(col),
                size,
                align="center",
                colour=self.view.design.colours.quiet,
                typeface=self.view.typeface,
            )

    def _row_numbers(self, cells: Box, cell: float) -> Iterator[Text]:
        size, margin = self.numbers, self._margins[1] * cell
        for row in range(1, self.puzzle.rows + 1):
            x, y = cells.x - margin - 0.4 * size, cells.y + (row - 0.5) * cell + CAP_MIDDLE * size
            yield Text(
                x,
                y,
                str(row),
                size,
                align="right",
                colour=self.view.design.colours.quiet,
                typeface=self.view.typeface,
            )


def _border(rows: Rows, above: int, beside: int) -> Rows:
    height, width = len(rows), len(rows[0])
    return [
        [
            None if 0 <= r < height and 0 <= c < width else rows[r % height][c % width]
            for c in range(-beside, width + beside)
        ]
        for r in range(-above, height + above)
    ]
