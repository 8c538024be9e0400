"""Smooth loops round any set of cells, as if a band were drawn tight. Units are cells.

A point is a complex number, with x as its real part. A cell is named by its middle.
"""

from collections.abc import Iterator

Stretch = tuple[complex, complex]

_CLEARANCE = 0.52  # From the band to a letter's middle, or to the line that joins two neighbours.
_SLACK = 0.55  # How far a point may leave the cells' edge, so that notches stay open.
_ROUNDS = 20
_POINTS_A_ROUND = 8  # A small hole gets fewer rounds, or it would close.
_SIDES = (1, 1j, -1, -1j)
_ONWARD = (1, 1 + 1j, 1j, -1 + 1j)


def contours(cells: frozenset[complex]) -> list[list[complex]]:
    """One loop for each piece and each hole."""
    return [_tightened(loop, cells) for loop in _edges(cells)]


def _edges(cells: frozenset[complex]) -> Iterator[list[complex]]:
    """The middles of the bounding sides, in order. Cells that meet at a corner are one piece."""
    ordered = sorted(cells, key=lambda cell: (cell.imag, cell.real))
    seen = set()
    for cell, outward in ((c, side) for c in ordered for side in _SIDES if c + side not in cells):
        loop = []
        while (cell, outward) not in seen:
            seen.add((cell, outward))
            loop.append(cell + outward / 2)
            ahead = outward * 1j
            if cell + ahead + outward in cells:
                cell, outward = cell + ahead + outward, -ahead
            elif cell + ahead in cells:
                cell += ahead
            else:
                outward = ahead
        if loop:
            yield loop


def _tightened(edge: list[complex], cells: frozenset[complex]) -> list[complex]:
    """Each point is drawn towards its neighbours again and again, and kept off the letters."""
    homes = [p for a, b in zip(edge, [*edge[1:], edge[0]], strict=True) for p in (a, (a + b) / 2)]
    near = [list(_stretches_near(home, cells)) for home in homes]
    points = list(map(_clear_of, homes, near))
    for _ in range(min(_ROUNDS, len(homes) // _POINTS_A_ROUND)):
        beside = zip([points[-1], *points[:-1]], points, [*points[1:], points[0]], strict=True)
        drawn = [(before + 2 * point + after) / 4 for before, point, after in beside]
        points = list(map(_clear_of, map(_tethered, drawn, homes), near))
    return points


def _stretches_near(home: complex, cells: frozenset[complex]) -> Iterator[Stretch]:
    """Where a word may run, within reach of a point that starts here."""
    x, y = round(home.real), round(home.imag)
    around = (complex(x + i, y + j) for i in range(-2, 3) for j in range(-2, 3))
    for cell in filter(cells.__contains__, around):
        ends = [cell + step for step in _ONWARD if cell + step in cells] or [cell]
        for stretch in ((cell, end) for end in ends):
            if abs(home - _nearest(home, stretch)) < _CLEARANCE + _SLACK:
                yield stretch


def _tethered(point: complex, home: complex) -> complex:
    strayed = abs(point - home)
    return point if strayed <= _SLACK else home + (point - home) * _SLACK / strayed


def _clear_of(point: complex, stretches: list[Stretch]) -> complex:
    for stretch in stretches:
        nearest = _nearest(point, stretch)
        if 0 < (distance := abs(point - nearest)) < _CLEARANCE:
            point = nearest + (point - nearest) * _CLEARANCE / distance
    return point


def _nearest(point: complex, stretch: Stretch) -> complex:
    start, end = stretch
    share = ((point - start) / (end - start)).real if end != start else 0
    return start + (end - start) * min(max(share, 0), 1)
