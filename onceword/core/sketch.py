"""A line drawing of a shape, and the cells whose letters stand clear within it at any size."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import chain, pairwise
from math import ceil, floor

from onceword.core.clearance import clear_of, middles, stretches_near
from onceword.core.geometry import Shape

Stroke = tuple[complex, ...]
"""Points joined by straight lines, in cells from the grid's top left corner."""

LEAST_SKETCHED_SIDE = 8
"""On a smaller grid, a drawing would leave room for few letters."""

MOST_OVERHANG = 0.6
"""How far a drawing may reach beyond its cells, so that a sharp tip still holds a letter."""

_LEAST_OVERHANG = 0.05
_LETTER_ROOM = 0.485  # From a letter's middle to any line.
_WORD_ROOM = 0.46  # From the middle of a word's capsule to any line.
_STEP = 0.1  # Between the points at which a line is tested.
_TIE = 1e-6
_NEIGHBOURS = (1, 1 + 1j, 1j, -1 + 1j, -1, -1 - 1j, -1j, 1 - 1j)


@dataclass(frozen=True)
class Sketch:
    """A drawing over a grid of this size. An edge within an edge is a hole; a spot is solid ink."""

    rows: int
    cols: int
    edges: tuple[Stroke, ...]
    spots: tuple[Stroke, ...]
    details: tuple[Stroke, ...]

    def shape(self, rows: int, cols: int) -> Shape:
        return _shape(self, rows, cols)

    def gives(self, shape: Shape) -> bool:
        """Whether these are its cells at their size."""
        rows, cols = shape.rows, shape.cols
        return (
            min(rows, cols) >= LEAST_SKETCHED_SIDE
            and middles(shape) <= _enclosed(self.scaled(rows, cols))  # Quick, and seldom so.
            and shape == self.shape(rows, cols)
        )

    def round(self, shape: Shape) -> "Sketch":
        """The drawing round cells that it gives, with each notch eased where a word may pass."""
        cells = middles(shape)
        return self.scaled(shape.rows, shape.cols)._with(lambda stroke: _eased(stroke, cells))

    def scaled(self, rows: int, cols: int) -> "Sketch":
        """The drawing over another grid, which it overhangs by as much as it does its own."""
        points = list(chain(*self.strokes))
        across = _scaling([point.real for point in points], self.cols, cols)
        down = _scaling([point.imag for point in points], self.rows, rows)
        moved = self._with(
            lambda stroke: tuple(complex(across(p.real), down(p.imag)) for p in stroke)
        )
        return replace(moved, rows=rows, cols=cols)

    @property
    def strokes(self) -> tuple[Stroke, ...]:
        return self.edges + self.spots + self.details

    def _with(self, change: Callable[[Stroke], Stroke]) -> "Sketch":
        parts = (tuple(map(change, part)) for part in (self.edges, self.spots, self.details))
        return Sketch(self.rows, self.cols, *parts)


def _scaling(places: list[float], drawn: int, wanted: int) -> Callable[[float], float]:
    low, high = min(places), max(places)
    before, after = (min(max(n, _LEAST_OVERHANG), MOST_OVERHANG) for n in (-low, high - drawn))
    return lambda place: (place - low) * (before + wanted + after) / (high - low) - before


@lru_cache(maxsize=256)
def _shape(sketch: Sketch, rows: int, cols: int) -> Shape:
    sketch = sketch.scaled(rows, cols)
    points = [p for stroke in sketch.strokes for a, b in pairwise(stroke) for p in _along(a, b)]
    touched = {cell for p in points if abs(p - (cell := _cell_at(p))) < _LETTER_ROOM}
    clear = _enclosed(sketch) - touched
    # No word may cross a line, so of two cells on either side of one, the nearer goes.
    halfway = {cell + step / 2 for cell in clear for step in _NEIGHBOURS if cell + step in clear}
    parted = {
        cell
        for point in points
        if complex(round(2 * point.real), round(2 * point.imag)) / 2 in halfway
        for ends in stretches_near(point, clear, _STEP)
        for cell in ends
        if abs(point - cell) < min(abs(point - end) for end in ends) + _TIE
    }
    kept = clear - parted
    joined = (cell for cell in kept if any(cell + step in kept for step in _NEIGHBOURS))
    cells = {floor(cell.imag) * cols + floor(cell.real) for cell in joined}
    return Shape(rows, cols, frozenset(range(rows * cols)) - cells)


def _enclosed(sketch: Sketch) -> frozenset[complex]:
    """The cells whose middles lie within the edges and in no spot."""
    crossings = defaultdict(list)
    for a, b in chain.from_iterable(map(pairwise, sketch.edges + sketch.spots)):
        for row in _between(*sorted((a.imag, b.imag))):
            crossings[row].append(a.real + (b - a).real * (row + 0.5 - a.imag) / (b - a).imag)
    return frozenset(
        complex(col + 0.5, row + 0.5)
        for row, xs in ((row, sorted(xs)) for row, xs in crossings.items())
        for left, right in zip(xs[::2], xs[1::2], strict=True)
        for col in _between(left, right)
    )


def _between(start: float, end: float) -> range:
    """The rows or columns whose middles lie from `start` up to `end`."""
    return range(ceil(start - 0.5), ceil(end - 0.5))


def _cell_at(point: complex) -> complex:
    return complex(floor(point.real) + 0.5, floor(point.imag) + 0.5)


def _along(start: complex, end: complex) -> Iterator[complex]:
    pieces = max(1, ceil(abs(end - start) / _STEP - _TIE))
    return (start + (end - start) * i / pieces for i in range(pieces + 1))


def _eased(stroke: Stroke, cells: frozenset[complex]) -> Stroke:
    eased = []
    for start, end in pairwise(stroke):
        points = list(_along(start, end))
        moved = [clear_of(p, stretches_near(p, cells, _WORD_ROOM), _WORD_ROOM) for p in points]
        eased += [start] if moved == points else moved[:-1]
    return (*eased, moved[-1])
