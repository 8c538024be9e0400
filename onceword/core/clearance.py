"""How to keep a drawn line off the letters, and off the capsule round any word.

Units are cells. A point is a complex number whose real part is x, and a cell is its middle.
"""

from math import ceil, floor

from onceword.core.geometry import Shape

Stretch = tuple[complex, complex]
"""From a cell to a neighbour, as a word may run; or to itself."""

_ONWARD = (0, 1, 1 + 1j, 1j, -1 + 1j)


def middles(shape: Shape) -> frozenset[complex]:
    return frozenset(complex(col + 0.5, row + 0.5) for row, col in shape.points_of(shape.cells))


def stretches_near(point: complex, cells: frozenset[complex], reach: float) -> list[Stretch]:
    xs, ys = (
        range(ceil(n - reach - 1.5), floor(n + reach + 1.5)) for n in (point.real, point.imag)
    )
    around = cells.intersection([complex(x + 0.5, y + 0.5) for x in xs for y in ys])
    stretches = (
        (cell, cell + step)
        for cell in sorted(around, key=lambda cell: (cell.imag, cell.real))
        for step in _ONWARD
        if cell + step in around
    )
    return [each for each in stretches if abs(point - _nearest(point, each)) < reach]


def clear_of(point: complex, stretches: list[Stretch], clearance: float) -> complex:
    """The point, pushed straight away from each stretch that is too near."""
    for stretch in stretches:
        nearest = _nearest(point, stretch)
        if 0 < (distance := abs(point - nearest)) < clearance:
            point = nearest + (point - nearest) * clearance / distance
    return point


def _nearest(point: complex, stretch: Stretch) -> complex:
    start, end = stretch
    share = ((point - start) / (end - start)).real if end != start else 0
    return start + (end - start) * min(max(share, 0), 1)
