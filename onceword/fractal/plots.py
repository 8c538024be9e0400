"""Where a word is to be planted, and the cells from which it descends."""

from collections.abc import Mapping
from dataclasses import dataclass

from onceword.core.letters import Letters
from onceword.fractal.puzzle import Fractal, Point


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
class Plot:
    """A word's cells on its level. A deep word descends from a `corner`."""

    level: int
    cells: tuple[Point, ...]
    corner: Corner | None = None

    def lineage(self, top: int, block: int) -> list[list[Point]]:
        """The cells from which these descend on each level from `top`, and at last themselves."""
        levels = [list(self.cells)]
        for _ in range(self.level - top):
            levels.append(sorted({parent_of(cell, block)[0] for cell in levels[-1]}))
        return levels[::-1]

    def cause(self, fractal: Fractal, fewest: int = 1) -> Cause:
        """What makes these cells, from level 1 or from where they have under `fewest` ancestors."""
        top, *below = self.lineage(1, fractal.block)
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
