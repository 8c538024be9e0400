"""Smooth loops round any set of cells, as if a band were drawn tight."""

from collections.abc import Iterator
from functools import partial

from onceword.core.clearance import clear_of, stretches_near

_CLEARANCE = 0.52  # From the band to a letter's middle, or to the line that joins two neighbours.
_SLACK = 0.55  # How far a point may leave the cells' edge, so that notches stay open.
_ROUNDS = 20
_POINTS_A_ROUND = 8  # A small hole gets fewer rounds, or it would close.
_SIDES = (1, 1j, -1, -1j)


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
    near = [stretches_near(home, cells, _CLEARANCE + _SLACK) for home in homes]
    cleared = partial(clear_of, clearance=_CLEARANCE)
    points = list(map(cleared, homes, near))
    for _ in range(min(_ROUNDS, len(homes) // _POINTS_A_ROUND)):
        beside = zip([points[-1], *points[:-1]], points, [*points[1:], points[0]], strict=True)
        drawn = [(before + 2 * point + after) / 4 for before, point, after in beside]
        points = list(map(cleared, map(_tethered, drawn, homes), near))
    return points


def _tethered(point: complex, home: complex) -> complex:
    strayed = abs(point - home)
    return point if strayed <= _SLACK else home + (point - home) * _SLACK / strayed
