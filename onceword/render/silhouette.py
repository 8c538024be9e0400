"""The outline of a shaped grid."""

from collections.abc import Iterator
from functools import lru_cache

from onceword.core.geometry import Shape
from onceword.core.puzzle import Puzzle
from onceword.render.contour import contours
from onceword.render.drawing import Box, Curve, Mark, PathStep

OVERHANG = 0.6
"""How far an outline may reach beyond the box of its cells, in cells."""


def silhouette(puzzle: Puzzle, cells: Box, weight: float, *, tiled: bool = False) -> list[Mark]:
    """The outline round the letters. If the grid is `tiled`, it keeps within the cells' box."""
    cell = cells.width / puzzle.cols
    corner = (cells.x, cells.y)
    steps = tuple(
        (operator, tuple([corner[i % 2] + n * cell for i, n in enumerate(numbers)]))
        for operator, numbers in _traced(Shape.of(puzzle.grid))
    )
    return [Curve(steps, weight=weight)]


@lru_cache(maxsize=64)
def _traced(shape: Shape) -> tuple[PathStep, ...]:
    middles = frozenset(complex(c + 0.5, r + 0.5) for r, c in shape.points_of(shape.cells))
    return tuple(step for loop in contours(middles) for step in _through(loop))


def _through(loop: list[complex]) -> Iterator[PathStep]:
    """A closed Catmull-Rom spline."""
    yield "move", (loop[0].real, loop[0].imag)
    for i, start in enumerate(loop):
        before, end, after = (loop[(i + offset) % len(loop)] for offset in (-1, 1, 2))
        points = start + (end - before) / 6, end - (after - start) / 6, end
        yield "curve", tuple(n for point in points for n in (point.real, point.imag))
    yield "close", ()
