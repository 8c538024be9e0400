"""The outline of a shaped grid: a built-in's own drawing, or else a line traced round the cells."""

from collections.abc import Iterable, Iterator
from functools import lru_cache

from onceword.catalog.shapes import builtin_sketch, shape_names
from onceword.core.clearance import middles
from onceword.core.geometry import Shape
from onceword.core.puzzle import Puzzle
from onceword.core.sketch import Stroke
from onceword.render.contour import contours
from onceword.render.drawing import BLACK, GREY, Box, Curve, Line, Mark, PathStep

_LARGEST_SPOT = 0.47  # Its radius, which is less than that of any loop round a letter.

Steps = tuple[PathStep, ...]


def silhouette(puzzle: Puzzle, cells: Box, weight: float, *, tiled: bool = False) -> list[Mark]:
    """The outline round the letters. If the grid is `tiled`, it keeps to the cells' box."""
    shape, cell = Shape.of(puzzle.grid), cells.width / puzzle.cols
    lines, spots = (not tiled and _sketched(shape)) or _traced(shape)
    marks: list[Mark] = []
    if puzzle.rules.wrap:
        marks += _rectangle(cells.inset(0 if tiled else -overhang(puzzle) * cell))
    marks.append(Curve(_placed(lines, cells, cell), weight=weight))
    if spots:
        marks.append(Curve(_placed(spots, cells, cell), fill=BLACK, stroke=None))
    return marks


def overhang(puzzle: Puzzle) -> float:
    """How far the outline reaches beyond the box of its cells, in cells."""
    return _overhang(Shape.of(puzzle.grid))


@lru_cache(maxsize=256)
def _overhang(shape: Shape) -> float:
    box = Curve((_sketched(shape) or _traced(shape))[0]).box
    return max(0, -box.x, -box.y, box.right - shape.cols, box.bottom - shape.rows)


def _rectangle(box: Box) -> list[Line]:
    """The edges over which words wrap."""
    level = [Line(box.x, y, box.right, y, stroke=GREY) for y in (box.y, box.bottom)]
    return level + [Line(x, box.y, x, box.bottom, stroke=GREY) for x in (box.x, box.right)]


def _placed(steps: Steps, cells: Box, cell: float) -> Steps:
    corner = cells.x, cells.y
    return tuple(
        (operator, tuple([corner[i % 2] + n * cell for i, n in enumerate(numbers)]))
        for operator, numbers in steps
    )


@lru_cache(maxsize=256)
def _sketched(shape: Shape) -> tuple[Steps, Steps] | None:
    """The lines and the spots of the built-in that gives just these cells, if there is one."""
    sketches = map(builtin_sketch, shape_names())
    if sketch := next((each for each in sketches if each.gives(shape)), None):
        drawn = sketch.round(shape)
        return _joined((*drawn.edges, *drawn.details)), _joined(drawn.spots)
    return None


def _joined(strokes: Iterable[Stroke]) -> Steps:
    return tuple(
        ("line" if index else "move", (point.real, point.imag))
        for stroke in strokes
        for index, point in enumerate(stroke)
    )


@lru_cache(maxsize=64)
def _traced(shape: Shape) -> tuple[Steps, Steps]:
    """The lines and the spots. A hole of one cell is a spot, since a ring would read as an O."""
    cells = middles(shape)
    lines, spots = list[PathStep](), list[PathStep]()
    for loop in contours(cells):
        middle = sum(loop) / len(loop)
        is_spot = all(abs(point - middle) < _LARGEST_SPOT for point in loop)
        (spots if is_spot else lines).extend(_through(loop))
    return tuple(lines), tuple(spots)


def _through(loop: list[complex]) -> Iterator[PathStep]:
    """A closed Catmull-Rom spline."""
    yield "move", (loop[0].real, loop[0].imag)
    for i, start in enumerate(loop):
        before, end, after = (loop[(i + offset) % len(loop)] for offset in (-1, 1, 2))
        points = start + (end - before) / 6, end - (after - start) / 6, end
        yield "curve", tuple(n for point in points for n in (point.real, point.imag))
    yield "close", ()
