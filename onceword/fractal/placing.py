"""Draw a placement for a word below level 1, and trace the cells from which it descends."""

from collections import Counter
from collections.abc import Collection, Mapping, Set
from dataclasses import dataclass
from functools import cache
from itertools import combinations, cycle, islice
from math import ceil, lcm
from random import Random

from onceword.core import prices
from onceword.core.budget import Budget
from onceword.core.geometry import Shape
from onceword.core.letters import Letters
from onceword.core.request import Word
from onceword.core.rules import COMPASS
from onceword.fractal.puzzle import Fractal, Point
from onceword.fractal.request import FractalRequest

_DEEPEST_CHAIN = 7  # Deeper words descend from a corner.
_CYCLE_LENGTHS = range(2, 14)
_CORNER_CELLS = 3
_DRAWS, _TRIES = 4, 200
_STEPS = sorted(COMPASS.values())


@dataclass(frozen=True)
class Cause:
    """Cells of level 1 and entries of the rules, with the letters by which they make something."""

    cells: Mapping[Point, str]
    entries: Mapping[tuple[str, Point], str]


@dataclass(frozen=True)
class Corner:
    """Three cells round a `point` between the cells of level 1, followed down to `level`."""

    point: Point
    level: int
    cycles: Mapping[Point, Letters]
    """Each cell's side of the point, in -1 and 0, and the letters that it goes round."""

    @property
    def cycling(self) -> set[tuple[Point, str]]:
        """Each letter of a cycle, with its side of the point."""
        return {(side, letter) for side, letters in self.cycles.items() for letter in letters}

    def cell(self, side: Point, level: int, block: int) -> Point:
        scale: int = block ** (level - 1)
        return self.point[0] * scale + side[0], self.point[1] * scale + side[1]


@dataclass(frozen=True)
class Placement:
    """A word's cells on its level. A deep word descends from a `corner`."""

    level: int
    path: tuple[Point, ...]
    corner: Corner | None = None

    def lies_in(self, other: "Placement") -> bool:
        return self.level == other.level and set(self.path) <= set(other.path)

    def descent(self, top: int, block: int) -> list[list[Point]]:
        """The cells from which these descend on each level from `top`, and at last themselves."""
        levels = [list(self.path)]
        for _ in range(self.level - top):
            levels.append(sorted({parent_of(cell, block)[0] for cell in levels[-1]}))
        return levels[::-1]

    def ancestors(self, block: int) -> frozenset[Point]:
        """The cells of level 1 from which these descend."""
        scale: int = block ** (self.level - 1)
        return frozenset((row // scale, col // scale) for row, col in self.path)

    def cause(self, fractal: Fractal, fewest: int = 1) -> Cause:
        """What makes these cells, from level 1 or from where they have under `fewest` ancestors."""
        top, *below = self.descent(1, fractal.block)
        cells = letters = {(row, col): fractal.grid[row][col] for row, col in top}
        entries: dict[tuple[str, Point], str] = {}
        for level in below:
            if len(letters) < fewest:
                cells, entries = {}, {}
            above, letters = letters, {}
            for cell in level:
                parent, (line, place) = parent_of(cell, fractal.block)
                letters[cell] = fractal.rules[above[parent]][line][place]
                entries[above[parent], (line, place)] = letters[cell]
        return Cause(cells, entries)


def parent_of(cell: Point, block: int) -> tuple[Point, Point]:
    """The cell on the level above, and the place in its block."""
    return (cell[0] // block, cell[1] // block), (cell[0] % block, cell[1] % block)


def usual_ancestors(word: Word, request: FractalRequest) -> int:
    """About how many cells of level 1 the word will descend from."""
    if _needs_a_corner(word, request):
        return _CORNER_CELLS
    scale: int = request.block ** (request.levels[word] - 1)
    return 1 + ceil((len(word.letters) - 1) / scale)


def _needs_a_corner(word: Word, request: FractalRequest) -> bool:
    return request.levels[word] > _DEEPEST_CHAIN and len(word.letters) > 2


class PlaceFinder:
    """Draws places below a level 1 of this shape."""

    def __init__(self, request: FractalRequest, shape: Shape, rng: Random) -> None:
        self._request, self._shape, self._rng = request, shape, rng
        deeper = (word for word, level in request.levels.items() if level > 1)
        self._uses = Counter(letter for word in deeper for letter in word.letters)

    def find(
        self,
        word: Word,
        others: Collection[Placement],
        free: Set[Point],
        share: int | None,
        budget: Budget,
    ) -> Placement:
        """A random place whose ancestors take `share` of the free cells, or as near as turns up.

        With no share they had best all be free, as the letter of a taken cell is settled.
        """
        cycling = {pair for other in others if other.corner for pair in other.corner.cycling}

        def miss(placement: Placement) -> int:
            ancestors = placement.ancestors(self._request.block)
            taken = len(ancestors - free)
            off = taken if share is None else abs(len(ancestors & free) - share)
            if corner := placement.corner:
                # Its cycles choose the letters of its cells, and share none with other cycles.
                off += _CORNER_CELLS * (taken + len(corner.cycling & cycling))
            return off

        drawn = []
        for _ in range(_TRIES):
            budget.charge(prices.FRACTAL_DRAW)
            is_deep = _needs_a_corner(word, self._request)
            drawn.append(self._round_a_corner(word, cycling) if is_deep else self._in_a_line(word))
            if not miss(drawn[-1]):
                return drawn[-1]
        return min(drawn, key=miss)

    def _in_a_line(self, word: Word) -> Placement:
        """A random place for a word that is no longer than its level is wide."""
        length, level = len(word.letters), self._request.levels[word]
        # The more cells of level 1 a word needs, the less likely they are to meet again by chance.
        drawn = [self._across_an_edge(length, level) for _ in range(_DRAWS)]
        enough = 3 if level > 3 and length < 6 else 2

        def merit(placement: Placement) -> tuple[int, int]:
            descent = placement.descent(1, self._request.block)
            # Each cell of the descent takes up an entry of the rules, and those are few.
            return min(enough, len(descent[0])), -sum(map(len, descent[1:]))

        return max(drawn, key=merit)

    def _across_an_edge(self, length: int, level: int) -> Placement:
        """A line that crosses between cells of level 1, unless the level's own edge stops it."""
        rng, shape = self._rng, self._shape
        scale: int = self._request.block ** (level - 1)

        def line(step: int, size: int) -> list[int]:
            if not step:
                return [rng.randrange(size * scale)] * length
            start = rng.randrange(1, size) * scale - rng.randrange(1, length)
            start = max(0, min(start, size * scale - length))
            return list(range(start, start + length))[::step]

        fits_upright = length <= shape.rows * scale
        down, across = rng.choice([step for step in _STEPS if fits_upright or not step[0]])
        rows, cols = line(down, shape.rows), line(across, shape.cols)
        return Placement(level, tuple(zip(rows, cols, strict=True)))

    def _round_a_corner(self, word: Word, cycling: Set[tuple[Point, str]]) -> Placement:
        """A diagonal that just misses a corner, and so descends from three cells round it."""
        rng, uses, block = self._rng, self._uses, self._request.block
        length, level = len(word.letters), self._request.levels[word]
        flips = rng.random() < 0.5, rng.random() < 0.5

        def turned(row: int, col: int) -> Point:
            return -1 - row if flips[0] else row, -1 - col if flips[1] else col

        way = rng.choice((1, -1))
        letters = word.letters[::way]
        before = min(rng.choices(range(1, length - 1), k=3), key=lambda n: uses[letters[n]])
        # A letter on a cycle is of little use to other words, so the least needed ones are taken.
        spare = sorted(self._request.weights, key=lambda letter: uses[letter] + 2 * rng.random())
        taken = Counter([letters[before]])

        def cycle_at(side: Point, count: int) -> Letters:
            order = sorted(spare, key=lambda letter: ((side, letter) in cycling, taken[letter]))
            chosen = tuple(islice(cycle(order), count))
            taken.update(chosen)
            return chosen

        first, middle, last = rng.sample(_cycle_lengths(level), 3)
        # The middle cell's cycle ends in the word itself.
        touching = list(cycle_at(turned(-1, 0), middle - 1))
        touching.insert((level - 1) % middle, letters[before])
        tail = next(n for n in range(1, length) if block**n >= max(before + 1, length - before))
        corner = Corner(
            point=(rng.randrange(1, self._shape.rows), rng.randrange(1, self._shape.cols)),
            level=level - tail,
            cycles={
                turned(-1, 0): tuple(touching),
                turned(-1, -1): cycle_at(turned(-1, -1), first),
                turned(0, 0): cycle_at(turned(0, 0), last),
            },
        )
        offsets = [turned(n - 1, n) for n in range(-before, length - before)][::way]
        path = tuple(corner.cell(offset, level, block) for offset in offsets)
        return Placement(level, path, corner)


@cache
def _cycle_lengths(level: int) -> tuple[int, ...]:
    """The shortest three cycles that do not come round together before this level."""
    return min((trio for trio in combinations(_CYCLE_LENGTHS, 3) if lcm(*trio) >= level), key=sum)
