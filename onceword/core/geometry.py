"""Shapes, steps and paths. Wrapping, angles and holes are all settled here."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import product
from math import gcd, lcm
from typing import NamedTuple

from onceword.core.errors import InputError
from onceword.core.puzzle import Grid, Occurrence
from onceword.core.rules import COMPASS, COMPASS_NAMES, Rules, Step

Cell = int
"""A cell's number in reading order: row * cols + col."""

Path = tuple[Cell, ...]
"""The cells that a word covers, from its first letter to its last."""


class Placement(NamedTuple):
    """A path with the step that walks it."""

    path: Path
    step: Step


@dataclass(frozen=True)
class Shape:
    """A rectangle, less the cells that do not exist."""

    rows: int
    cols: int
    holes: frozenset[Cell] = frozenset()

    @staticmethod
    def of(grid: Grid) -> "Shape":
        cols = len(grid[0])
        holes = frozenset(
            r * cols + c
            for r, row in enumerate(grid)
            if None in row
            for c, letter in enumerate(row)
            if letter is None
        )
        return Shape(len(grid), cols, holes)

    @cached_property
    def cells(self) -> tuple[Cell, ...]:
        return tuple(cell for cell in range(self.rows * self.cols) if cell not in self.holes)

    def grid(self, letters: Sequence[str | None]) -> Grid:
        """The rows made by letters that are given in reading order."""
        starts = range(0, self.rows * self.cols, self.cols)
        return tuple(tuple(letters[start : start + self.cols]) for start in starts)

    def points_of(self, cells: Iterable[Cell]) -> tuple[tuple[int, int], ...]:
        """The row and column of each cell."""
        return tuple([divmod(cell, self.cols) for cell in cells])

    def __str__(self) -> str:
        return f"{self.rows}×{self.cols}"


@dataclass(frozen=True)
class Board:
    """A shape under some rules. Get one from `board_for`, so that its tables are shared."""

    shape: Shape
    rules: Rules

    @cached_property
    def steps(self) -> tuple[Step, ...]:
        """The steps that the rules allow, each in its shortest form."""
        if not self.rules.any_angle:
            return self._distinct([COMPASS[name] for name in self.rules.compass])
        rows, cols, limit = self.shape.rows, self.shape.cols, self.rules.max_step
        if self.rules.wrap and (limit is None or limit > 2 * max(rows, cols)):
            # Some coprime pair walks the same cells as (dr, dc) exactly when this gcd is 1.
            residues = product(range(rows), range(cols))
            every = self._distinct([step for step in residues if gcd(*step, rows, cols) == 1])
            if limit is None or all(max(map(abs, step)) <= limit for step in every):
                return every
        down, across = self._reach(rows), self._reach(cols)
        pairs = product(range(-down, down + 1), range(-across, across + 1))
        return self._distinct([step for step in pairs if gcd(*step) == 1])

    @cached_property
    def allowed_steps(self) -> frozenset[Step]:
        return frozenset(self.steps)

    @cached_property
    def counted_steps(self) -> tuple[Step, ...]:
        """The steps on which a copy counts: a reader also circles one along the compass."""
        return tuple(dict.fromkeys(self.steps + self._distinct(list(COMPASS.values()))))

    @cached_property
    def gapless_steps(self) -> tuple[Step, ...]:
        """The steps on which a word does not seem to skip cells. Words are laid on these first."""
        return tuple(step for step in self.steps if gcd(*self._nearest(step)) == 1)

    @cached_property
    def gapped_steps(self) -> frozenset[Step]:
        return self.allowed_steps.difference(self.gapless_steps)

    @cached_property
    def axes(self) -> dict[Step, Step]:
        """For each allowed step, something that is the same for it and its reverse."""
        return {step: max(step, self.shortest((-step[0], -step[1]))) for step in self.steps}

    @property
    def paths_can_fold(self) -> bool:
        """Whether another step may walk a path's cells in another order."""
        return self.rules.wrap

    def can_fold(self, length: int) -> bool:
        """The same for a path of this length, which must come within one cell of a circuit."""
        return self.paths_can_fold and length + 1 >= self._shortest_circuit

    @cached_property
    def _shortest_circuit(self) -> int:
        rows, cols = self.shape.rows, self.shape.cols
        return min(lcm(rows // gcd(r, rows), cols // gcd(c, cols)) for r, c in self.steps)

    def shortest(self, step: Step) -> Step:
        """The least coprime pair that walks the same cells as a valid step."""
        if not self.rules.wrap:
            return step
        return _shortest_on_torus(*self.residue(step), self.shape.rows, self.shape.cols)

    def residue(self, step: Step) -> Step:
        """The same for all the steps that walk the same cells."""
        return (step[0] % self.shape.rows, step[1] % self.shape.cols) if self.rules.wrap else step

    def points(self, row: int, col: int, step: Step, length: int) -> list[tuple[int, int]]:
        """The row and column of each letter, brought back into the rectangle if words wrap."""
        points = [(row + i * step[0], col + i * step[1]) for i in range(length)]
        return list(map(self.residue, points)) if self.rules.wrap else points

    def walk(self, start: Cell, step: Step, length: int) -> Path:
        """The cells of a path that is known to exist."""
        rows, cols = self.shape.rows, self.shape.cols
        down, across = step
        if not self.rules.wrap:
            stride = down * cols + across
            return tuple(range(start, start + length * stride, stride))
        row, col = divmod(start, cols)
        return tuple(
            [(row + i * down) % rows * cols + (col + i * across) % cols for i in range(length)]
        )

    def path(self, start: Cell, step: Step, length: int) -> Path | None:
        """The cells walked from `start`, or None if one of them does not exist."""
        if not self.rules.wrap and self.leaves(start, step, length):
            return None
        cells = self.walk(start, step, length)
        return cells if self.shape.holes.isdisjoint(cells) else None

    def path_of(self, where: Occurrence, length: int) -> Path | None:
        """The cells of an occurrence, or None if one of them does not exist."""
        if not (0 <= where.row < self.shape.rows and 0 <= where.col < self.shape.cols):
            return None
        return self.path(where.row * self.shape.cols + where.col, where.step, length)

    def occurrence(self, placement: Placement) -> Occurrence:
        return Occurrence(*divmod(placement.path[0], self.shape.cols), placement.step)

    def reversed(self, placement: Placement) -> Placement:
        down, across = placement.step
        return Placement(placement.path[::-1], self.shortest((-down, -across)))

    def leaves(self, start: Cell, step: Step, length: int) -> bool:
        """Whether the walk runs off the rectangle, which makes a word a wrapped one."""
        rows, cols = self.shape.rows, self.shape.cols
        row, col = divmod(start, cols)
        last = length - 1
        return not (0 <= row + last * step[0] < rows and 0 <= col + last * step[1] < cols)

    def counted_step(self, first: Cell, second: Cell) -> Step | None:
        """The counted step that leads from one cell to the other, if there is one."""
        (r1, c1), (r2, c2) = divmod(first, self.shape.cols), divmod(second, self.shape.cols)
        return self._counted_by_residue.get(self.residue((r2 - r1, c2 - c1)))

    def copies_inside(self, path: Path, host: Sequence[str], word: Sequence[str]) -> Iterator[Path]:
        """Each path that spells `word` from the letters that `host` lays along `path`."""
        letter_at = dict(zip(path, host, strict=True))
        firsts = [cell for cell, letter in letter_at.items() if letter == word[0]]
        seconds = [cell for cell, letter in letter_at.items() if letter == word[1]]
        for first, second in product(firsts, seconds):
            step = self.counted_step(first, second)
            copy = step and self.path(first, step, len(word))
            if copy and [letter_at.get(cell) for cell in copy] == list(word):
                yield copy

    @cached_property
    def _counted_by_residue(self) -> dict[Step, Step]:
        return {self.residue(step): step for step in self.counted_steps}

    def _reach(self, side: int) -> int:
        limit = self.rules.max_step
        if self.rules.wrap and limit is not None:
            return limit
        return max(1, min(side - 1, limit or side))

    def _distinct(self, steps: list[Step]) -> tuple[Step, ...]:
        return tuple(dict.fromkeys(map(self.shortest, steps)))

    def _nearest(self, step: Step) -> Step:
        if not self.rules.wrap:
            return step
        down, across = self.residue(step)
        return min(down, self.shape.rows - down), min(across, self.shape.cols - across)


@lru_cache(maxsize=32)
def board_for(shape: Shape, rules: Rules) -> Board:
    return Board(shape, rules)


def parse_size(size: int | str | tuple[int, int]) -> tuple[int, int]:
    """Rows and columns, from 15, "15", "12x18" or (12, 18)."""
    text = "x".join(map(str, size)) if isinstance(size, list | tuple) else str(size)
    match = re.fullmatch(r"\s*(\d{1,9})\s*(?:[xX×*]\s*(\d{1,9})\s*)?", text)
    if not match:
        raise InputError(f"{size!r} is not a size such as 15, or 12x18 for rows and columns")
    rows, cols = int(match[1]), int(match[2] or match[1])
    if not (rows and cols):
        raise InputError("a grid has at least one row and one column")
    return rows, cols


def is_skewed(step: Step) -> bool:
    """Whether a step is off the compass."""
    return step not in COMPASS_NAMES


def same_path(one: Path, other: Path) -> bool:
    """A path and its reverse are the same path."""
    return one == other or one == other[::-1]


@lru_cache(maxsize=1 << 16)
def _shortest_on_torus(down: int, across: int, rows: int, cols: int) -> Step:
    """The coprime pair with these residues and the least length; the greater on a tie."""
    radius = max(rows, cols) // 2 + 1
    while True:
        pairs = product(
            range((down + radius) % rows - radius, radius + 1, rows),
            range((across + radius) % cols - radius, radius + 1, cols),
        )
        ranked = [(r * r + c * c, -r, -c) for r, c in pairs if gcd(r, c) == 1]
        # A pair outside the square searched is longer than its radius.
        if ranked and (best := min(ranked))[0] <= radius * radius:
            return -best[1], -best[2]
        radius *= 2
