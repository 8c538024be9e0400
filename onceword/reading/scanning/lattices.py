"""Finding grids in a picture: blobs of one size that stand in rows and columns, at any slant."""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import product

import cv2
import numpy as np

from onceword.reading.scanning.ink import Blobs, Pixels, block, ink_of

Index = tuple[int, int]
"""A column and a row."""

_FEWEST_CELLS = 16
_LEAST_SIDE = 4
_MOST_BLOBS = 8_000
_MOST_SEEDS = 400
_SMALLEST = 7  # Pixels.
_OFF_PLACE = 0.27  # Of a cell. Small letters and letters that are not centred stray so far.
_CROWDED = 0.64  # Of a cell. A blob with another so near is part of a word.
_NEIGHBOURS = [(1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (-1, -1), (1, -1), (-1, 1)]
_OVER_A_GAP = [(2, 0), (-2, 0), (0, 2), (0, -2)]


@dataclass(frozen=True)
class Lattice:
    """`indices` holds the column and row of each of `points`, from 0."""

    indices: Pixels
    points: Pixels

    @staticmethod
    def of(indices: Pixels, points: Pixels) -> "Lattice":
        return Lattice(indices - indices.min(axis=0), points)

    @property
    def size(self) -> Index:
        columns, rows = self.indices.max(axis=0) + 1
        return int(columns), int(rows)

    @property
    def fill(self) -> float:
        return float(len(self.indices) / np.prod(self.size))

    @cached_property
    def pitch(self) -> Pixels:
        """The pixels from one column to the next, and from one row to the next."""
        steps = self.locate(self.indices[:, None] + np.eye(2)) - self.locate(self.indices)[:, None]
        return np.linalg.norm(steps, axis=2).mean(axis=0)

    def is_set_like_text(self, letter: float) -> bool:
        return bool(self.pitch.min() < max(0.72 * self.pitch.max(), 1.25 * letter))

    def locate(self, indices: Pixels) -> Pixels:
        """The points of any columns and rows, whole or not, on a page that may be bent."""
        flat, view, bend = indices.reshape(-1, 2).astype(float), *self._fit
        points = viewed(flat, view) + self._powers(flat) @ bend
        return points.reshape(indices.shape)

    @cached_property
    def _fit(self) -> tuple[Pixels, Pixels]:
        view = view_between(self.indices, self.points)
        rest = self.points - viewed(self.indices, view)
        powers = self._powers(self.indices)
        damping = 0.05 * np.eye(powers.shape[1])
        return view, np.linalg.solve(powers.T @ powers + damping, powers.T @ rest)

    def _powers(self, indices: Pixels) -> Pixels:
        last = np.array(self.size) - 1
        x, y = np.clip(2 * indices / last - 1, -1, 1).T
        degree = min(4, len(self.indices) // 40)
        powers = product(range(degree + 1), repeat=2)
        return np.stack([x**a * y**b for a, b in powers if a + b <= degree], axis=1)


def view_between(flat: Pixels, seen: Pixels) -> Pixels:
    """The matrix of a perspective, or of a mere slant where that fits nearly as well."""
    flat = flat.astype(float)
    terms = np.column_stack([flat, np.ones(len(flat))])
    slant = np.vstack([np.linalg.lstsq(terms, seen)[0].T, [0, 0, 1]])
    perspective = cv2.findHomography(flat, seen)[0]
    if perspective is None:
        return slant
    slanted, full = (np.square(viewed(flat, each) - seen).mean() for each in (slant, perspective))
    return perspective if full < 0.8 * slanted else slant


def viewed(points: Pixels, view: Pixels) -> Pixels:
    flat = points.reshape(-1, 1, 2).astype(float)
    return cv2.perspectiveTransform(flat, view).reshape(points.shape)


def lattices_in(grey: Pixels) -> list[Lattice]:
    """The largest first, by the way of telling ink from paper that finds the most cells."""
    best: list[Lattice] = []
    for is_ink in _inkings(grey):
        found = _Growth(Blobs.of(is_ink)).lattices()
        best = max(best, found, key=lambda lattices: sum(len(each.points) for each in lattices))
        if best and all(each.fill > 0.98 for each in best):
            break
    return best


def _inkings(grey: Pixels) -> Iterator[Pixels]:
    side = max(grey.shape)
    stroke, reach = side / 50, side / 22
    ink = ink_of(cv2.GaussianBlur(grey, (0, 0), 0.8), stroke)
    yield ink.inked(reach)
    yield ink.inked(reach / 3, 0.35)  # Thin strokes hold together, and pale letters show.
    smooth = cv2.GaussianBlur(grey, (0, 0), side / 900)
    yield ink_of(smooth, stroke).inked(reach, 0.62)  # Specks and thin rules fade.
    for is_light in False, True:  # One of these finds the cells, where letters touch their rules.
        yield ink_of(smooth, 4 * stroke, is_light=is_light).inked(reach)


class _Growth:
    def __init__(self, blobs: Blobs) -> None:
        sizes = blobs.sizes.max(axis=1)
        fitting = np.flatnonzero((sizes >= _SMALLEST) & (sizes < min(blobs.labels.shape) / 4))
        chosen = np.sort(fitting[np.argsort(-sizes[fitting], kind="stable")[:_MOST_BLOBS]])
        self._places = blobs.centres[chosen] @ [1, 1j]  # As complex numbers.
        self._sizes = sizes[chosen]
        self._is_taken = np.zeros(len(chosen), bool)

    def lattices(self) -> list[Lattice]:
        """One that is set like text is a list of words of one length, if there is any other."""
        found = sorted(self._candidates(), key=lambda each: -len(each[0].points))
        return [each for each, is_text in found if not is_text or found[0][1]]

    def _candidates(self) -> Iterator[tuple[Lattice, bool]]:
        seeds = np.random.default_rng(0).permutation(len(self._places))[:_MOST_SEEDS]
        is_tried = self._is_taken.copy()
        for seed in seeds:
            if is_tried[seed] or not (steps := self._steps_at(seed)):
                continue
            cells = self._grown(seed, *steps)
            members, indices = np.array(list(cells.values())), np.array(list(cells))
            is_tried[members] = True
            points = np.c_[self._places[members].real, self._places[members].imag]
            kept = _without_strays(indices, points)
            if kept.sum() < _FEWEST_CELLS:
                continue
            lattice = Lattice.of(indices[kept], points[kept])
            is_text = lattice.is_set_like_text(float(np.median(self._sizes[members])))
            if min(lattice.size) >= _LEAST_SIDE and (lattice.fill > 0.95 or not is_text):
                self._is_taken[members[kept]] = True
                yield lattice, is_text

    def _alike(self, size: float) -> Pixels:
        return np.flatnonzero((self._sizes > 0.55 * size) & (self._sizes < 1.8 * size))

    def _steps_at(self, seed: int) -> tuple[complex, complex] | None:
        """The steps across and down, if the blob has all its eight neighbours."""
        offsets = self._places[self._alike(self._sizes[seed])] - self._places[seed]
        near = offsets[np.argsort(np.abs(offsets))[1:15]]
        if len(near) < len(_NEIGHBOURS) or not 0.9 < abs(near[0]) / self._sizes[seed] < 6:
            return None
        across = near[0]
        turns = near / across
        square = near[(turns.imag > 0.5) & (np.abs(turns.real) < 0.42 * turns.imag)]
        if not len(square) or abs(square[0]) > 2.6 * abs(across):
            return None
        wanted = np.array(_NEIGHBOURS) @ [across, square[0]]
        found = near[np.abs(wanted[:, None] - near).argmin(axis=1)]
        across, down = np.array(_NEIGHBOURS).T @ found / 6
        strays = np.abs(np.array(_NEIGHBOURS) @ [across, down] - found)
        return (across, down) if strays.max() < _OFF_PLACE * abs(across) else None

    def _grown(self, seed: int, across: complex, down: complex) -> dict[Index, int]:
        """Each cell's blob. A gap is crossed only when all the nearer cells are found."""
        around = np.abs(self._places - self._places[seed]) < 1.6 * abs(down)
        alike = self._alike(self._sizes[seed])
        alike = self._alike(float(np.median(self._sizes[alike[around[alike]]])))
        places, is_free = self._places[alike], ~self._is_taken[alike]
        is_free[alike == seed] = False
        cells = {(0, 0): seed}
        start = (0, 0), self._places[seed], across, down
        queue = deque([(start, _NEIGHBOURS), (start, _OVER_A_GAP)])
        later: deque[tuple[tuple[Index, complex, complex, complex], list[Index]]] = deque()
        while queue or later:
            ((column, row), place, across, down), moves = (queue or later).popleft()
            for right, below in moves:
                if (index := (column + right, row + below)) in cells:
                    continue
                expected = place + right * across + below * down
                blob = _lone_blob(places, expected, across, down)
                if blob is None or not is_free[blob]:
                    continue
                cells[index], is_free[blob] = alike[blob], False
                # Each blob corrects the lattice a little, which so follows a perspective.
                slip = places[blob] - expected
                steps = across + 0.12 * slip * np.sign(right), down + 0.12 * slip * np.sign(below)
                state = index, expected + 0.55 * slip, *steps
                queue.append((state, _NEIGHBOURS))
                later.append((state, _OVER_A_GAP))
        return cells


def _lone_blob(places: Pixels, expected: complex, across: complex, down: complex) -> int | None:
    offsets = places - expected
    area = (across.conjugate() * down).imag
    columns = (offsets.conjugate() * down).imag / area
    rows = (across.conjugate() * offsets).imag / area
    nearest = int(np.maximum(np.abs(columns), np.abs(rows)).argmin())
    column, row = columns[nearest], rows[nearest]
    is_alone = (np.maximum(np.abs(columns - column), np.abs(rows - row)) < _CROWDED).sum() == 1
    return nearest if is_alone and max(abs(column), abs(row)) < _OFF_PLACE else None


def _without_strays(indices: Pixels, points: Pixels) -> Pixels:
    """Which cells lie where the solid part of the lattice expects them, and on no islet."""
    indices = indices - indices.min(axis=0)
    cells = tuple(indices.T)
    is_there = np.zeros(indices.max(axis=0) + 1, np.uint8)
    is_there[cells] = 1
    is_solid = cv2.morphologyEx(is_there, cv2.MORPH_OPEN, block(3), borderValue=0)[cells] > 0
    if is_solid.sum() < len(_NEIGHBOURS):
        return is_solid
    solid = Lattice.of(indices[is_solid], points[is_solid])
    own = indices - indices[is_solid].min(axis=0)
    expected = solid.locate(own)
    is_in_place = np.linalg.norm(points - expected, axis=1) < _OFF_PLACE * solid.pitch.min()
    is_there[cells] = is_solid | is_in_place
    islands = Blobs.of(is_there)
    size = islands.sizes[islands.areas.argmax()]
    # Apart from a full rectangle, a few letters of a title or a list are in line only by chance.
    least = 0.5 * size.min() if islands.areas.max() > 0.95 * size.prod() else 0
    is_kept = (islands.areas >= _LEAST_SIDE) & (islands.sizes.max(axis=1) >= least)
    return islands.pixels_of(is_kept)[cells]
