"""The direct searcher: every occurrence of every word. It uses no solver and no model."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import cached_property, lru_cache
from operator import itemgetter

from onceword.core.bitboard import Mask, plane_for, positions
from onceword.core.geometry import Board, Cell, Path, Placement
from onceword.core.letters import Letters
from onceword.core.rules import Step
from onceword.solvers.search.lines import Lines, lexicon_for, sketch

Hit = tuple[int, Placement]
"""The index of a word, and a place where it stands."""

_CELLS_PER_SWEEP = 16  # About what one word's sweep costs, in cells times word length.


class Searcher:
    """Searches one grid, given in reading order with None for a hole or an empty cell.

    With `through`, it may skip the occurrences that pass through none of those cells.
    """

    def __init__(
        self, board: Board, cells: Sequence[str | None], through: Collection[Cell] | None = None
    ) -> None:
        self._board = board
        self._cells = cells
        self._through = through
        self._sketch = sketch(cells)
        self._masks: dict[str, Mask] = {}

    def find(
        self, words: tuple[Letters, ...], *, counted: bool = False, known: int = 0
    ) -> Iterator[Hit]:
        """Each occurrence on the rules' own steps; if `counted`, on the compass as well.

        The first `known` words stand in the grid, and one that does so just once may be skipped.
        """
        board, through = self._board, self._through
        steps = board.counted_steps if counted else board.steps
        hits: Iterator[Hit]
        if board.rules.classic:
            hits = (hit for hit in self._along_lines(words, known) if hit[1].step in steps)
        elif through and board.rules.wrap and _few_enough(through, words):
            hits = self._round_cells(through, list(map(sketch, words)), steps)
        else:
            hits = self._sweep(words, counted)
        return self._confirmed(words, hits)

    def find_on_compass(self, words: tuple[Letters, ...]) -> Iterator[Hit]:
        """Each occurrence in the 8 directions without wrapping, whatever the rules."""
        return self._confirmed(words, self._along_lines(words))

    def tally(self, texts: Iterable[str]) -> list[int]:
        """How often each text can be read in the 8 directions without wrapping; 2 stands for more.

        It is quick, as it traces no cells. It is blind to marks, and reads a palindrome twice.
        """
        find = self._lines.text.find
        return [0 if (at := find(text)) < 0 else 1 + (find(text, at + 1) > 0) for text in texts]

    def tally_many(self, words: tuple[Letters, ...]) -> Counter[Letters]:
        """The same in full, for a long list that is sought in many grids, such as a blocklist."""
        matches = lexicon_for(words).both_ways.matches(self._lines.forwards)
        return Counter([words[index % len(words)] for index, _ in matches])

    def _confirmed(self, words: tuple[Letters, ...], hits: Iterator[Hit]) -> Iterator[Hit]:
        """The hits whose marks match too, a palindrome's two readings counted as one."""
        cells = self._cells
        palindromes: set[tuple[int, Path]] = set()
        for index, placement in hits:
            word, path = words[index], placement.path
            if tuple([cells[cell] for cell in path]) != word:
                continue
            if word == word[::-1]:
                if (index, path[::-1]) in palindromes:
                    continue
                palindromes.add((index, path))
            yield index, placement

    def _along_lines(self, words: tuple[Letters, ...], known: int = 0) -> Iterator[Hit]:
        known = known if self._through is None else 0  # The known copy may be on a skipped line.
        for index, position in lexicon_for(words).matches(self._lines.text, known):
            yield index, self._lines.placement(position, len(words[index]))

    def _round_cells(
        self, cells: Collection[Cell], words: Sequence[str], steps: tuple[Step, ...]
    ) -> Iterator[Hit]:
        """On a torus, join the lines through each of a few cells into one text, and read that."""
        board, reach = self._board, max(map(len, words)) - 1
        lines_through = _lines_through_the_corner(board, steps, reach)
        found: set[tuple[int, int, Cell]] = set()
        for cell in cells:
            text = "".join(lines_through(_rolled(self._sketch, board.shape.cols, cell)))
            for index, word in enumerate(words):
                position = text.find(word) if self._sketch[cell] in word else -1
                while position >= 0:
                    line, first = divmod(position, 2 * reach + 1)
                    if first <= reach < first + len(word):
                        down, across = steps[line]
                        start = board.walk(cell, (-down, -across), reach - first + 1)[-1]
                        found.add((index, line, start))
                    position = text.find(word, position + 1)
        for index, line, start in sorted(found):
            yield index, Placement(board.walk(start, steps[line], len(words[index])), steps[line])

    def _sweep(self, words: tuple[Letters, ...], counted: bool) -> Iterator[Hit]:
        """Try each step from every start at once, the word's rarest letters first."""
        plane = plane_for(self._board)
        news = None if self._through is None else {self._cells[cell] for cell in self._through}
        for index, word in enumerate(words):
            if news is not None and news.isdisjoint(word):
                continue
            letters = sketch(word)
            order = sorted(range(len(word)), key=[self._tally[c] for c in letters].__getitem__)
            if not self._tally[letters[order[0]]]:
                continue
            masks = [(at, self._mask(letters[at])) for at in order]
            for step, shifts in plane.sweep(len(word), counted=counted):
                starts = plane.window
                for at, mask in masks:
                    starts &= mask >> shifts[at]
                    if not starts:
                        break
                else:
                    for position in positions(starts & plane.reach(step, len(word))):
                        yield index, plane.placement(position, step, len(word))

    def _mask(self, letter: str) -> Mask:
        if letter not in self._masks:
            flags = {ord(other): "01"[other == letter] for other in self._tally}
            self._masks[letter] = plane_for(self._board).mask_of(self._sketch.translate(flags))
        return self._masks[letter]

    @cached_property
    def _tally(self) -> Counter[str]:
        return Counter(self._sketch)

    @cached_property
    def _lines(self) -> Lines:
        return Lines(self._sketch, self._board.shape.cols, self._through)


def _few_enough(cells: Collection[Cell], words: tuple[Letters, ...]) -> bool:
    """Whether searching round these cells is quicker than sweeping the grid."""
    return len(cells) * max(map(len, words), default=0) < _CELLS_PER_SWEEP * len(words)


@lru_cache(maxsize=4)
def _lines_through_the_corner(
    board: Board, steps: tuple[Step, ...], reach: int
) -> "itemgetter[tuple[Cell, ...]]":
    """Picks, for each step in turn, the cells from `reach` before cell 0 to `reach` after it."""
    cells: list[Cell] = []
    for down, across in steps:
        first = board.walk(0, (-down, -across), reach + 1)[-1]
        cells += board.walk(first, (down, across), 2 * reach + 1)
    return itemgetter(*cells)


def _rolled(grid: str, cols: int, cell: Cell) -> str:
    """The grid moved round until this cell is its first."""
    row, col = divmod(cell, cols)
    rows = [grid[at : at + cols] for at in range(0, len(grid), cols)]
    return "".join([line[col:] + line[:col] for line in rows[row:] + rows[:row]])
