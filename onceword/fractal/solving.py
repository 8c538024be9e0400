"""Find each word's least level, by searching backwards from it. No level is ever built.

A *pattern* gives a set of letters for each of some cells. It stands on one level exactly when one
of its parent patterns, one for each way of lying across the blocks, stands on the level above.
Patterns soon shrink to three cells or fewer, so there are only so many: once no new one turns
up, the word is proved never to appear.

This verifies every generated puzzle, so it uses no solver and no model.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import chain, islice, product
from typing import NamedTuple

from onceword.core import prices
from onceword.core.bitboard import positions
from onceword.core.budget import Budget
from onceword.core.errors import Note, Unknown
from onceword.core.letters import Letters, graphemes
from onceword.core.rules import COMPASS, Step
from onceword.fractal.puzzle import Fractal, FractalSolution, FractalWord, Point

Pattern = tuple[tuple[int, int, int], ...]
"""Row, column and a bit for each allowed letter; the least row and the least column are 0."""

_MOST_PATTERNS = 2_000_000


def solve(fractal: Fractal, budget: Budget) -> FractalSolution:
    """Each word's least level. The words must be in the letters of the rules."""
    top = fractal.at_first_level()
    searcher, words = FractalSearcher(top), []
    for word in top.words:
        try:
            words.append(searcher.find(graphemes(word), budget))
        except Unknown:
            raise Unknown(
                f"the search for {word} ended with neither a level nor a proof that there is none"
            ) from None
    used = {cell for word in words for cell in word.ancestors}
    cells = ((r, c, letter) for r, row in enumerate(top.grid) for c, letter in enumerate(row))
    leftover = [letter for r, c, letter in cells if (r, c) not in used]
    unsearched = f"the levels above {top.level} cannot be worked out, so they are not searched"
    notes = [Note("search", unsearched)] if top.level > 1 else []
    message = _message(top, leftover)
    if top.blanks and not message:
        notes.append(Note("fault", "the letters left over do not spell the puzzle's message"))
    return FractalSolution(
        fractal=top,
        words=tuple(words),
        leftover="".join(leftover),
        message=message,
        notes=tuple(notes),
    )


def _message(fractal: Fractal, leftover: list[str]) -> str:
    """The letters in words, or nothing if they miss the blanks or the message that is stated."""
    if len(leftover) != sum(fractal.blanks):
        return ""
    letters = iter(leftover)
    spelt = " ".join("".join(islice(letters, length)) for length in fractal.blanks)
    return spelt if fractal.message in ("", spelt) else ""


class Link(NamedTuple):
    """How many copies of the word descend from a pattern, and the way down to one of them."""

    copies: int
    child: "Link | None"
    offset: Point
    """Where the child begins in its block; for the word itself, where it begins in its pattern."""
    step: Step


Layer = dict[Pattern, Link]
"""The patterns from which a word would descend in some number of levels."""


class FractalSearcher:
    """Any `free` letters may stand for one another as names of blocks."""

    def __init__(self, fractal: Fractal, *, free: Iterable[str] = ()) -> None:
        self._block, self._level = fractal.block, fractal.level
        self._rows, self._cols = fractal.size_at(fractal.level)
        self._bit = {letter: 1 << index for index, letter in enumerate(fractal.rules)}
        self._free = sum(self._bit[letter] for letter in free)
        self._blocks = list(fractal.rules.values())
        self._cells_of = dict.fromkeys(fractal.rules, 0)
        for cell, letter in enumerate(chain(*fractal.grid)):
            self._cells_of[letter] |= 1 << cell
        self._makers = cache(self._makers_of)
        self._holding = cache(self._cells_holding)
        self._starts = cache(self._starts_within)

    def find(self, word: Letters, budget: Budget) -> FractalWord:
        """Where the word first stands. It has no level if it is proved never to."""
        for level, layer in enumerate(self._layers(word, budget), self._level):
            if any(map(self._matches, layer)):
                return self._found("".join(word), level, layer)
        return FractalWord(letters="".join(word))

    def appears(self, word: Letters, budget: Budget) -> bool:
        """Whether the word stands on any level."""
        return any(any(map(self._matches, layer)) for layer in self._layers(word, budget))

    def has_parent(self, word: Letters) -> bool:
        """Whether some arrangement of blocks spells the word."""
        return bool(self._parents(dict(self._as_patterns(word))))

    def _layers(self, word: Letters, budget: Budget) -> Iterator[Layer]:
        """The word itself, then its parents, then theirs, until there is no new pattern."""
        layer = dict(self._as_patterns(word))
        seen = set(layer)
        while layer:
            yield layer
            # A pattern seen before could only lead to a copy on a level above this one.
            layer = {p: link for p, link in self._parents(layer).items() if p not in seen}
            seen.update(layer)
            price = sum(map(len, layer)) * self._block**2 * prices.FRACTAL_PATTERN_CELL
            budget.spend(price if len(seen) < _MOST_PATTERNS else budget.left)

    def _as_patterns(self, word: Letters) -> Iterator[tuple[Pattern, Link]]:
        """Readings of a palindrome give one pattern, which keeps the last step: a forward one."""
        last = len(word) - 1
        for step in sorted(COMPASS.values()) if last else [(0, 1)]:
            row, col = max(0, -step[0] * last), max(0, -step[1] * last)
            cells = [
                (row + i * step[0], col + i * step[1], self._bit[x]) for i, x in enumerate(word)
            ]
            yield tuple(sorted(cells)), Link(1, None, (row, col), step)

    def _parents(self, layer: Layer) -> Layer:
        parents: Layer = {}
        for pattern, link in layer.items():
            for offset in product(range(self._block), range(self._block)):
                if parent := self._parent(pattern, *offset):
                    if known := parents.get(parent):
                        parents[parent] = known._replace(copies=known.copies + link.copies)
                    else:
                        parents[parent] = Link(link.copies, link, offset, link.step)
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

    def _found(self, letters: str, level: int, layer: Layer) -> FractalWord:
        """The copies under all the patterns that stand in the grid, and the way to the first."""
        hits = [
            (divmod(cell, self._cols), pattern)
            for pattern in layer
            for cell in positions(self._matches(pattern))
        ]
        (row, col), pattern = min(hits)
        link = layer[pattern]
        while link.child:
            row, col = row * self._block + link.offset[0], col * self._block + link.offset[1]
            link = link.child
        ancestors = {(top + r, left + c) for (top, left), cells in hits for r, c, _ in cells}
        return FractalWord(
            letters=letters,
            level=level,
            row=row + link.offset[0],
            col=col + link.offset[1],
            step=link.step,
            count=sum(layer[pattern].copies for _, pattern in hits),
            ancestors=tuple(sorted(ancestors)),
        )

    def _matches(self, pattern: Pattern) -> int:
        """A bit for each cell of the grid at which the pattern begins."""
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
        letters = self._widened(letters)
        return sum(cells for letter, cells in self._cells_of.items() if self._bit[letter] & letters)

    def _widened(self, letters: int) -> int:
        return letters | self._free if letters & self._free else letters

    def _starts_within(self, last_row: int, last_col: int) -> int:
        line = (1 << max(0, self._cols - last_col)) - 1
        return sum(line << row * self._cols for row in range(self._rows - last_row))
