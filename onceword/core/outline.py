"""A silhouette, and the cells that it gives at any size."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

from onceword.core.geometry import Shape
from onceword.core.sketch import LEAST_SKETCHED_SIDE, Sketch

Span = tuple[int, int]
"""The first filled pixel of a run, and the one after its last."""

CELL, NO_CELL = "#", "."
LEAST_CLEAR_SIDE = 12
"""Below this, few silhouettes can be recognised."""


@dataclass(frozen=True, kw_only=True)
class Outline:
    """A two-tone picture, as the filled runs of each row. At least one pixel is filled."""

    width: int
    spans: tuple[tuple[Span, ...], ...]
    has_own_size: bool = False
    """Whether each pixel was drawn as one cell."""
    stretches: bool = True
    """Whether it gives up its proportions to fill an oblong size."""
    least_side: int = LEAST_CLEAR_SIDE
    """The longer side at which it starts, where the size is left open."""
    sketch: Sketch | None = None
    """A built-in's drawing. The pixels are then its cells at its least good size."""

    @staticmethod
    def of(rows: Sequence[str], *, has_own_size: bool = False, stretches: bool = True) -> "Outline":
        """The outline drawn by rows of `CELL` and `NO_CELL`."""
        spans = tuple(tuple(run.span() for run in re.finditer(f"{CELL}+", row)) for row in rows)
        width = max(map(len, rows))
        return Outline(width=width, spans=spans, has_own_size=has_own_size, stretches=stretches)

    @property
    def height(self) -> int:
        return len(self.spans)

    def shape(self, rows: int, cols: int) -> Shape:
        """The largest shape within this size."""
        as_drawn = (rows, cols) == (self.height, self.width)
        if not (as_drawn or (self.stretches and rows != cols)):
            scale = min(rows / self.height, cols / self.width)
            rows, cols = max(1, round(self.height * scale)), max(1, round(self.width * scale))
        if self.sketch and min(rows, cols) >= LEAST_SKETCHED_SIDE:
            return self.sketch.shape(rows, cols)
        return _scaled(self, rows, cols)


def mask_rows(shape: Shape) -> tuple[str, ...]:
    """A shape as the rows of a text mask."""
    marks = [NO_CELL if cell in shape.holes else CELL for cell in range(shape.rows * shape.cols)]
    return tuple("".join(filter(None, row)) for row in shape.grid(marks))


@lru_cache(maxsize=64)
def _scaled(outline: Outline, rows: int, cols: int) -> Shape:
    """The cells that are half covered. Areas are whole numbers, so symmetry is kept exactly."""
    cover = [0] * (rows * cols)
    for y, spans in enumerate(outline.spans):
        across = [part for span in spans for part in _overlaps(span, outline.width, cols)]
        for row, height in _overlaps((y, y + 1), outline.height, rows):
            for col, width in across:
                cover[row * cols + col] += height * width
    cells = {cell for cell, area in enumerate(cover) if 2 * area >= outline.width * outline.height}
    lines = [range(row * cols, (row + 1) * cols) for row in range(rows)]
    lines += [range(col, rows * cols, cols) for col in range(cols)]
    # A tip or a stem thinner than half a cell keeps its best cells, rather than vanish.
    for line in [line for line in lines if cells.isdisjoint(line)]:
        if best := max(cover[cell] for cell in line):
            cells.update(cell for cell in line if cover[cell] == best)
    return Shape(rows, cols, frozenset(cell for cell in range(rows * cols) if cell not in cells))


def _overlaps(span: Span, pixels: int, cells: int) -> Iterator[tuple[int, int]]:
    """Each cell that a run reaches, and by how much, if a cell is `pixels` long."""
    start, end = span[0] * cells, span[1] * cells
    for cell in range(start // pixels, (end - 1) // pixels + 1):
        yield cell, min(end, (cell + 1) * pixels) - max(start, cell * pixels)
