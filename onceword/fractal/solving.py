"""Solve a whole fractal puzzle."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cache
from itertools import product
from typing import NamedTuple

from onceword.core import prices
from onceword.core.bitboard import positions
from onceword.core.budget import Budget
from onceword.core.errors import Unknown
from onceword.core.letters import Letters, graphemes
from onceword.core.rules import COMPASS, Step
from onceword.fractal.puzzle import Fractal, FractalSolution, FractalWord, Point, blocks_of


def solve(fractal: Fractal, budget: Budget) -> FractalSolution:
    """Each word's least level. The words must be in the letters of the rules."""
    top = first_level_of(fractal)
    searcher = FractalSearcher(top)
    words = tuple(_solved(searcher, word, top.level, budget) for word in top.words)
    used = {cell for word in words for cell in word.ancestors}
    cells = ((r, c, letter) for r, row in enumerate(top.grid) for c, letter in enumerate(row))
    leftover = "".join(letter for r, c, letter in cells if (r, c) not in used)
    notes = (f"the levels above {top.level} cannot be worked out, so they are not searched",)
    return FractalSolution(
        fractal=top, words=words, leftover=leftover, notes=notes * (top.level > 1)
    )


def first_level_of(fractal: Fractal) -> Fractal:
    """The same puzzle shown at level 1, or as near it as the grid has only one reading."""
    side, blocks = fractal.block, list(fractal.rules.values())
    maker = {block: letter for letter, block in fractal.rules.items() if blocks.count(block) == 1}
    while fractal.level > 1 and not (len(fractal.grid) % side or len(fractal.grid[0]) % side):
        rows = blocks_of(fractal.grid, side)
        if not all(block in maker for row in rows for block in row):
            break
        above = tuple(tuple(maker[block] for block in row) for row in rows)
        fractal = replace(fractal, grid=above, level=fractal.level - 1)
    return fractal


def _solved(searcher: "FractalSearcher", word: str, level: int, budget: Budget) -> FractalWord:
    try:
        first = searcher.first_level(graphemes(word), budget)
    except Unknown:
        raise Unknown(
            f"the search for {word} ended with neither a level nor a proof that there is none"
        ) from None
    if not first:
        return FractalWord(letters=word)
    return FractalWord(
        letters=word,
        level=level + first.depth,
        row=first.row,
        col=first.col,
        step=first.step,
        count=first.copies,
        ancestors=first.ancestors,
    )


Pattern = tuple[tuple[int, int, int], ...]
"""Row, column and a bit for each allowed letter; the least row and the least column are 0."""

_MOST_PATTERNS = 2_000_000


class Descent(NamedTuple):
    """A pattern's link to its child, the number of words below it, and one of those words."""

    copies: int
    child: "Descent | None"
    offset: Point
    """Where the child begins in its block; for the word itself, where it begins in its pattern."""
    step: Step


@dataclass(frozen=True)
class FirstLevel:
    """One of the word's `copies`, `depth` levels below the grid."""

    depth: int
    row: int
    col: int
    step: Step
    copies: int
    ancestors: tuple[Point, ...]


class FractalSearcher:
    """Any `free` letters may stand for one another as names of blocks."""

    def __init__(self, fractal: Fractal, *, free: Iterable[str] = ()) -> None:
        self._block = fractal.block
        self._rows, self._cols = len(fractal.grid), len(fractal.grid[0])
        self._bit = {letter: 1 << index for index, letter in enumerate(fractal.rules)}
        self._free = sum(self._bit[letter] for letter in free)
        self._blocks = list(fractal.rules.values())
        self._cells_of = [0] * len(self._bit)
        for cell, letter in enumerate(letter for row in fractal.grid for letter in row):
            self._cells_of[self._bit[letter].bit_length() - 1] |= 1 << cell
        self._makers = cache(self._makers_of)
        self._holding = cache(self._cells_holding)
        self._starts = cache(self._starts_within)

    def first_level(self, word: Letters, budget: Budget) -> FirstLevel | None:
        """Where the word first stands, or None on a proof that it never does."""
        layer = dict(self._as_patterns(word))
        seen, depth = set(layer), 0
        while layer:
            if found := self._found(layer, depth):
                return found
            # A pattern seen before could only lead to a copy on a level above this one.
            layer = {p: descent for p, descent in self._parents(layer).items() if p not in seen}
            seen.update(layer)
            cells = sum(map(len, layer)) * self._block**2
            budget.spend(
                cells * prices.FRACTAL_PATTERN_CELL if len(seen) < _MOST_PATTERNS else budget.left
            )
            depth += 1
        return None

    def has_parent(self, word: Letters) -> bool:
        """Whether some arrangement of blocks spells the word."""
        return bool(self._parents(dict(self._as_patterns(word))))

    def _as_patterns(self, word: Letters) -> Iterator[tuple[Pattern, Descent]]:
        """Readings of a palindrome give one pattern, which keeps the last step: a forward one."""
        last = len(word) - 1
        for step in sorted(COMPASS.values()) if last else [(0, 1)]:
            row, col = max(0, -step[0] * last), max(0, -step[1] * last)
            cells = [
                (row + i * step[0], col + i * step[1], self._bit[x]) for i, x in enumerate(word)
            ]
            yield tuple(sorted(cells)), Descent(1, None, (row, col), step)

    def _parents(self, layer: dict[Pattern, Descent]) -> dict[Pattern, Descent]:
        parents: dict[Pattern, Descent] = {}
        for pattern, descent in layer.items():
            for offset in product(range(self._block), range(self._block)):
                if parent := self._parent(pattern, *offset):
                    if known := parents.get(parent):
                        parents[parent] = known._replace(copies=known.copies + descent.copies)
                    else:
                        parents[parent] = Descent(descent.copies, descent, offset, descent.step)
        return parents

    def _parent(self, pattern: Pattern, down: int, across: int) -> Pattern | None:
        cells: dict[Point, int] = defaultdict(lambda: -1)
        for row, col, letters in pattern:
            top, line = divmod(row + down, self._block)
            left, place = divmod(col + across, self._block)
            cells[top, left] &= self._makers(line, place, letters)
            if not cells[top, left]:
                return None
        return tuple(sorted([(row, col, letters) for (row, col), letters in cells.items()]))

    def _found(self, layer: dict[Pattern, Descent], depth: int) -> FirstLevel | None:
        hits = [
            (divmod(cell, self._cols), pattern)
            for pattern in layer
            for cell in positions(self._matches(pattern))
        ]
        if not hits:
            return None
        (row, col), pattern = min(hits)
        descent = layer[pattern]
        while descent.child:
            row, col = row * self._block + descent.offset[0], col * self._block + descent.offset[1]
            descent = descent.child
        ancestors = {(top + r, left + c) for (top, left), cells in hits for r, c, _ in cells}
        return FirstLevel(
            depth=depth,
            row=row + descent.offset[0],
            col=col + descent.offset[1],
            step=descent.step,
            copies=sum(layer[pattern].copies for _, pattern in hits),
            ancestors=tuple(sorted(ancestors)),
        )

    def _matches(self, pattern: Pattern) -> int:
        starts = self._starts(pattern[-1][0], max([col for _, col, _ in pattern]))
        for row, col, letters in pattern:
            starts &= self._holding(letters) >> row * self._cols + col
        return starts

    def _makers_of(self, line: int, place: int, letters: int) -> int:
        """The letters whose blocks have one of these letters in this place."""
        blocks = enumerate(self._blocks)
        return self._widened(
            sum(1 << index for index, block in blocks if self._bit[block[line][place]] & letters)
        )

    def _cells_holding(self, letters: int) -> int:
        return sum(self._cells_of[index] for index in positions(self._widened(letters)))

    def _widened(self, letters: int) -> int:
        return letters | self._free if letters & self._free else letters

    def _starts_within(self, last_row: int, last_col: int) -> int:
        line = (1 << max(0, self._cols - last_col)) - 1
        return sum(line << row * self._cols for row in range(self._rows - last_row))
