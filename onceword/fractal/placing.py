"""Draw a placement for a word on its level, and trace the cells from which it descends."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from itertools import combinations, cycle, islice
from math import lcm
from random import Random

from onceword.core.letters import Letters
from onceword.core.request import Word
from onceword.core.rules import COMPASS
from onceword.fractal.puzzle import Fractal, Point
from onceword.fractal.request import FractalRequest

_DEEPEST_CHAIN = 7  # Deeper words descend from a corner.
_CYCLE_LENGTHS = range(2, 14)
_DRAWS = 4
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


def draw_placement(word: Word, request: FractalRequest, rng: Random) -> Placement:
    """A random place for a word that is no longer than its level is wide."""
    length, level, block = len(word.letters), request.levels[word], request.block
    if level > _DEEPEST_CHAIN and length > 2:
        return _round_a_corner(word, request, rng)
    # The more cells of level 1 a word needs, the less likely they are to meet again by chance.
    drawn = [_across_an_edge(length, level, request.size, block, rng) for _ in range(_DRAWS)]
    enough = 3 if level > 3 and length < 6 else 2

    def merit(placement: Placement) -> tuple[int, int]:
        descent = placement.descent(1, block)
        # Each cell of the descent takes up an entry of the rules, and those are few.
        return min(enough, len(descent[0])), -sum(map(len, descent[1:]))

    return max(drawn, key=merit)


def _across_an_edge(length: int, level: int, size: int, block: int, rng: Random) -> Placement:
    """A line that crosses between cells of level 1, unless the level's own edge stops it."""
    scale: int = block ** (level - 1)

    def line(step: int) -> list[int]:
        if not step:
            return [rng.randrange(size * scale)] * length
        start = rng.randrange(1, size) * scale - rng.randrange(1, length)
        start = max(0, min(start, size * scale - length))
        return list(range(start, start + length))[::step]

    down, across = rng.choice(_STEPS)
    return Placement(level, tuple(zip(line(down), line(across), strict=True)))


def _round_a_corner(word: Word, request: FractalRequest, rng: Random) -> Placement:
    """A diagonal that just misses a corner, and so descends from three of the cells round it."""
    length, level, block = len(word.letters), request.levels[word], request.block
    flips = rng.random() < 0.5, rng.random() < 0.5

    def turned(row: int, col: int) -> Point:
        return -1 - row if flips[0] else row, -1 - col if flips[1] else col

    # A letter on a cycle is of little use to other words, so the least needed ones are taken.
    uses = Counter(x for each, n in request.levels.items() if n > 1 for x in each.letters)
    spare = sorted(request.weights, key=lambda letter: uses[letter] + 2 * rng.random())
    way = rng.choice((1, -1))
    letters = word.letters[::way]
    before = min(rng.choices(range(1, length - 1), k=3), key=lambda n: uses[letters[n]])
    supply = cycle([letter for letter in spare if letter != letters[before]] or spare)
    first, middle, last = rng.sample(_cycle_lengths(level), 3)
    # The middle cell's cycle ends in the word itself.
    touching = list(islice(supply, middle - 1))
    touching.insert((level - 1) % middle, letters[before])
    tail = next(n for n in range(1, length) if block**n >= max(before + 1, length - before))
    corner = Corner(
        point=(rng.randrange(1, request.size), rng.randrange(1, request.size)),
        level=level - tail,
        cycles={
            turned(-1, 0): tuple(touching),
            turned(-1, -1): tuple(islice(supply, first)),
            turned(0, 0): tuple(islice(supply, last)),
        },
    )
    offsets = [turned(n - 1, n) for n in range(-before, length - before)][::way]
    return Placement(level, tuple(corner.cell(offset, level, block) for offset in offsets), corner)


@cache
def _cycle_lengths(level: int) -> tuple[int, ...]:
    """The shortest three cycles that do not come round together before this level."""
    return min((trio for trio in combinations(_CYCLE_LENGTHS, 3) if lcm(*trio) >= level), key=sum)
