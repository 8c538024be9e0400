"""Smooth loops round any set of cells."""

from collections.abc import Iterator
from functools import partial
from itertools import groupby

from onceword.core.clearance import clear_of, stretches_near

_CLEARANCE = 0.48  # From the loop to a letter's middle, or to the line that joins two neighbours.
_ROOMY = 0.56  # The same while it is shaped, so that the last push leaves no bump.
_SLACK = 0.55  # How far a point may leave the cells' edge, so that notches stay open.
_ROUNDS = 40
_SPRING = 0.1  # Over an eighth, the loop would shake more with each round.
_SMALL_LOOP = 8  # Sides. Such a hole would only shrink.
_WALL = 3  # Sides in line.
_SIDES = (1, 1j, -1, -1j)


def contours(cells: frozenset[complex]) -> list[list[complex]]:
    """One loop for each piece and each hole."""
    return [_faired(loop, cells) for loop in _edges(cells)]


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


def _faired(edge: list[complex], cells: frozenset[complex]) -> list[complex]:
    """The loop is straightened again and again, like a springy strip that the letters hold off."""
    near = [stretches_near(home, cells, _ROOMY + _SLACK) for home in edge]
    points, slacks = edge, list(_slacks(edge))
    for _ in range(_ROUNDS if len(edge) > _SMALL_LOOP else 1):
        sprung = (p - _SPRING * b for p, b in zip(points, _bends(_bends(points)), strict=True))
        tethered = map(_tethered, sprung, edge, slacks)
        points = list(map(partial(clear_of, clearance=_ROOMY), tethered, near))
    # A point between each two keeps the curve off the letters there as well.
    bends = _bends(points)
    finer = (
        point
        for i, end in enumerate(points)
        for point in ((points[i - 1] + end) / 2 - (bends[i - 1] + bends[i]) / 16, end)
    )
    return [clear_of(p, stretches_near(p, cells, _CLEARANCE), _CLEARANCE) for p in finer]


def _slacks(edge: list[complex]) -> Iterator[float]:
    """How far each point may move. Two walls that meet in a corner stay straight."""
    upright = [point.real.is_integer() for point in edge]
    runs = [len(list(run)) for _, run in groupby(upright)]
    # The loop may start part of the way along a run.
    is_split = upright[0] == upright[-1]
    whole = [runs[0] + runs[-1], *runs[1:-1]] if is_split else runs
    for index, length in enumerate(runs):
        before, own, after = (whole[(index + offset) % len(whole)] for offset in (-1, 0, 1))
        is_wall = own >= _WALL and max(before, after) >= _WALL
        yield from [0 if is_wall else _SLACK] * length


def _bends(loop: list[complex]) -> list[complex]:
    """The second difference at each point."""
    beside = zip([loop[-1], *loop[:-1]], loop, [*loop[1:], loop[0]], strict=True)
    return [before - 2 * point + after for before, point, after in beside]


def _tethered(point: complex, home: complex, slack: float) -> complex:
    strayed = abs(point - home)
    return point if strayed <= slack else home + (point - home) * slack / strayed
