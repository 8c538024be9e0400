"""A grid as one text, tiled three by three: with copies if words wrap, and else with gaps.

A *point* is an index into that text. The letter that follows two points `a` and `b` of the middle
tile is at `2 * b - a`, whatever the step.
"""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import chain
from typing import TYPE_CHECKING, TypeVar

from onceword.core.geometry import Board, Cell, Placement
from onceword.solvers.search.lines import GAP

if TYPE_CHECKING:
    from numpy import intp
    from numpy.typing import NDArray

Point = int
Points = TypeVar("Points", Point, "NDArray[intp]")
Pair = tuple[Point, Point]


class Tiling:
    """What all the grids of one board share. Get one from `tiling_for`."""

    def __init__(self, board: Board, counted: bool) -> None:
        self._board = board
        self._rows, self._cols = board.shape.rows, board.shape.cols
        self._width = 3 * self._cols
        self._steps = board.counted_steps if counted else board.steps
        self._ranks = {board.residue(step): rank for rank, step in enumerate(self._steps)}
        self._moves: dict[tuple[int, int], list[int]] = {}

    def moves(self, length: int, way: int) -> list[int]:
        """What each step short enough for a word adds to a point, or takes off if `way` is -1."""
        span = 0 if self._board.rules.wrap else length - 1
        if (span, way) not in self._moves:
            self._moves[span, way] = [
                way * (down * self._width + across)
                for down, across in self._ranks
                if abs(down) * span < self._rows and abs(across) * span < self._cols
            ]
        return self._moves[span, way]

    def point(self, cell: Cell) -> Point:
        """The cell's point in the middle tile."""
        return (self._rows + cell // self._cols) * self._width + self._cols + cell % self._cols

    def points(self) -> Iterator[Point]:
        """The middle tile."""
        firsts = map(self.point, range(0, self._rows * self._cols, self._cols))
        return chain.from_iterable([range(first, first + self._cols) for first in firsts])

    def home(self, point: Points) -> Points:
        """The point of the same cell in the middle tile."""
        rows, cols, width = self._rows, self._cols, self._width
        return (rows + point // width % rows) * width + cols + point % cols

    def text(self, sketch: str) -> str:
        rows = [sketch[at : at + self._cols] for at in range(0, len(sketch), self._cols)]
        if self._board.rules.wrap:
            return "".join([row * 3 for row in rows]) * 3
        side, tiles = GAP * self._cols, GAP * self._rows * self._width
        return tiles + "".join([side + row + side for row in rows]) + tiles

    def starts(self, pairs: Iterable[Pair], at: int, way: int) -> Iterator[tuple[int, Cell]]:
        """The rank of the step and the word's first cell, for each pair on an allowed step."""
        rows, cols = self._rows, self._cols
        for anchor, partner in pairs:
            (row, col), (row2, col2) = divmod(anchor, self._width), divmod(partner, self._width)
            down, across = way * (row2 - row), way * (col2 - col)
            if (rank := self._ranks.get(self._board.residue((down, across)))) is not None:
                yield rank, (row - at * down) % rows * cols + (col - at * across) % cols

    def placement(self, rank: int, start: Cell, length: int) -> Placement:
        return Placement(self._board.walk(start, self._steps[rank], length), self._steps[rank])


@lru_cache(maxsize=8)
def tiling_for(board: Board, counted: bool) -> Tiling:
    return Tiling(board, counted)
