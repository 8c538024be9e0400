"""The inner loop of the search by pairs in numpy, which is loaded only when pairs are many."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from onceword.solvers.search.tiling import Pair, Point, Tiling

Points = NDArray[np.intp]

_FEW_PAIRS = 16  # Plain Python is quicker for these.


class Sieve:
    """Narrows down the pairs of one tiled grid, a letter at a time."""

    def __init__(self, tiling: Tiling, text: str) -> None:
        self._tiling = tiling
        self._codes = np.array([text]).view(np.uint32)

    def likely_pairs(
        self,
        anchors: Sequence[Point],
        partners: Sequence[Point],
        moves: list[int],
        ahead: str,
        behind: str,
    ) -> list[Pair]:
        """At least the pairs from which these letters run on ahead, and those back."""
        column = np.array(anchors, np.intp)[:, None]
        if len(moves) < len(partners):
            by = np.array(moves, np.intp)
            rows, steps = self._holding(ahead[0], column + by)
            a = column[rows, 0]
            b = self._tiling.home(a + by[steps])
        else:
            row = np.array(partners, np.intp)
            if ahead[1:]:
                rows, cols = self._holding(ahead[1], 2 * row - column)
            elif behind:
                rows, cols = self._holding(behind[0], 2 * column - row)
            else:
                rows, cols = self._holding(ahead[0], row + 0 * column)
            a, b = column[rows, 0], row[cols]
        b, a = self._running_on(b, a, behind)
        a, b = self._running_on(a, b, ahead[1:])
        return list(zip(a.tolist(), b.tolist(), strict=True))

    def _holding(self, letter: str, table: Points) -> tuple[Points, Points]:
        """The row and column of each of the table's points that holds the letter."""
        return np.divmod(np.flatnonzero(self._codes.take(table) == ord(letter)), table.shape[1])

    def _running_on(self, a: Points, b: Points, letters: str) -> tuple[Points, Points]:
        before, last = a, b
        for letter in letters:
            if len(a) <= _FEW_PAIRS:
                break
            points = last + last - before
            (kept,) = (self._codes.take(points) == ord(letter)).nonzero()
            a, b = a[kept], b[kept]
            if len(a) > _FEW_PAIRS:
                before, last = last[kept], self._tiling.home(points[kept])
        return a, b
