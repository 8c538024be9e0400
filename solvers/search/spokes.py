"""Search a wrapping grid round a few cells, by joining the lines through each into one text."""

from collections.abc import Collection, Iterator, Sequence
from functools import lru_cache
from operator import itemgetter

from onceword.core.geometry import Board, Cell, Placement
from onceword.core.rules import Step


def find_through(
    board: Board, grid: str, steps: Sequence[Step], words: Sequence[str], cells: Collection[Cell]
) -> Iterator[tuple[int, Placement]]:
    """Each word's index and each place where it covers one of the cells, by step and start."""
    reach = max(map(len, words)) - 1
    spokes, length = _spokes(board, tuple(steps), reach), 2 * reach + 1
    found: set[tuple[int, int, Cell]] = set()
    for cell in cells:
        text = "".join(spokes(_rolled(grid, board.shape.cols, cell)))
        for index, word in enumerate(words):
            for position in _positions(word, text) if grid[cell] in word else ():
                spoke, first = divmod(position, length)
                if first <= reach < first + len(word):
                    down, across = steps[spoke]
                    start = board.walk(cell, (-down, -across), reach - first + 1)[-1]
                    found.add((index, spoke, start))
    for index, spoke, start in sorted(found):
        yield index, Placement(board.walk(start, steps[spoke], len(words[index])), steps[spoke])


@lru_cache(maxsize=4)
def _spokes(board: Board, steps: tuple[Step, ...], reach: int) -> "itemgetter[tuple[Cell, ...]]":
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


def _positions(word: str, text: str) -> Iterator[int]:
    position = -1
    while (position := text.find(word, position + 1)) >= 0:
        yield position
