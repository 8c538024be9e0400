"""A fractal word search: each letter becomes a square block of letters, level after level."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from onceword.core.errors import InputError, Note
from onceword.core.letters import Letters, graphemes
from onceword.core.rules import Step

Rows = tuple[Letters, ...]
"""A rectangle of letters."""

Point = tuple[int, int]
"""A row and a column, counted from 0."""

MOST_LETTERS, LARGEST_BLOCK, LARGEST_GRID, DEEPEST_LEVEL = 256, 8, 200, 100_000


@dataclass(frozen=True, kw_only=True)
class Fractal:
    """`grid` shows `level`. With no `rules`, they are for the solver to find."""

    rules: Mapping[str, Rows]
    grid: Rows
    words: tuple[str, ...] = ()
    level: int = 1
    title: str = ""
    seed: int | None = None
    message: str = ""
    """What the letters left over spell, with a space between its words."""
    blanks: tuple[int, ...] = ()
    """The length of each word of the message, which is all that a solver's copy knows of it."""
    notes: tuple[Note, ...] = field(default=(), compare=False)

    @cached_property
    def block(self) -> int:
        """The side of a block."""
        if not self.rules:
            raise InputError("the puzzle has no rules; `onceword fractal recover` can find them")
        return len(next(iter(self.rules.values())))

    def size_at(self, level: int) -> tuple[int, int]:
        scale: int = self.block ** (level - self.level)
        return len(self.grid) * scale, len(self.grid[0]) * scale

    def expanded(self, rows: Rows) -> Rows:
        """The next level of any rectangle of letters."""
        return tuple(
            tuple(letter for parent in row for letter in self.rules[parent][line])
            for row in rows
            for line in range(self.block)
        )

    def at_first_level(self) -> "Fractal":
        """The same puzzle shown at level 1, or as near it as the grid has only one reading."""
        side, blocks = self.block, list(self.rules.values())
        maker = {block: letter for letter, block in self.rules.items() if blocks.count(block) == 1}
        grid, level = self.grid, self.level
        while level > 1 and not (len(grid) % side or len(grid[0]) % side):
            rows = blocks_of(grid, side)
            if not all(block in maker for row in rows for block in row):
                break
            grid, level = tuple(tuple(maker[block] for block in row) for row in rows), level - 1
        return replace(self, grid=grid, level=level)

    def with_message(self, words: Sequence[Letters]) -> "Fractal":
        return replace(self, message=" ".join(map("".join, words)), blanks=tuple(map(len, words)))

    def with_words(self, words: tuple[str, ...]) -> "Fractal":
        """Other words leave other letters over, so any message goes."""
        return replace(self.with_message(()), words=words)

    def without_rules(self) -> "Fractal":
        """The solver's copy of a puzzle that shows level 1 or 2: level 2 alone.

        The seed goes too, as the rules could be made again from it.
        """
        grid = self.expanded(self.grid) if self.level == 1 else self.grid
        return replace(self, rules={}, grid=grid, level=2, seed=None, message="")

    def window(self, level: int, rows: range, cols: range) -> Rows:
        """A part of any level, for which only the same part of each level above is built."""
        cuts = []  # What to keep of each level's expansion. The spans themselves can be huge.
        for _ in range(level - self.level):
            cuts.append((self._in_its_blocks(rows), self._in_its_blocks(cols)))
            rows, cols = self._parents(rows), self._parents(cols)
        shown = _cut(self.grid, rows, cols)
        for cut in reversed(cuts):
            shown = _cut(self.expanded(shown), *cut)
        return shown

    def _in_its_blocks(self, span: range) -> range:
        first = span.start % self.block
        return range(first, first + span.stop - span.start)

    def _parents(self, span: range) -> range:
        return range(span.start // self.block, (span.stop - 1) // self.block + 1)


@dataclass(frozen=True, kw_only=True)
class FractalWord:
    """Where a word first stands, counted from 0. `level` is None if it is proved never to."""

    letters: str
    level: int | None = None
    row: int | None = None
    col: int | None = None
    step: Step | None = None
    count: int = 0
    """How often it stands on that level."""
    ancestors: tuple[Point, ...] = ()
    """The cells of the first level from which its copies there descend."""

    @property
    def path(self) -> tuple[Point, ...]:
        """Its cells on its level, or none."""
        if self.row is None or self.col is None or self.step is None:
            return ()
        (down, across), length = self.step, len(graphemes(self.letters))
        return tuple((self.row + i * down, self.col + i * across) for i in range(length))


@dataclass(frozen=True, kw_only=True)
class FractalSolution:
    """`fractal` is the puzzle at its first level; `leftover` is what no word descends from."""

    fractal: Fractal
    words: tuple[FractalWord, ...]
    leftover: str
    message: str = ""
    """The leftover letters in words, if they spell the puzzle's message."""
    notes: tuple[Note, ...] = ()


def blocks_of(grid: Rows, side: int) -> list[list[Rows]]:
    """The grid cut into square blocks. Its sides must be multiples of theirs."""
    return [
        [
            tuple(row[col : col + side] for row in grid[top : top + side])
            for col in range(0, len(grid[0]), side)
        ]
        for top in range(0, len(grid), side)
    ]


def _cut(grid: Rows, rows: range, cols: range) -> Rows:
    return tuple(row[cols.start : cols.stop] for row in grid[rows.start : rows.stop])
