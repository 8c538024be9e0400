"""Covering every cell: each word goes through the bare cell that is the most hemmed in."""

from collections.abc import Iterator, Sequence
from random import Random

from onceword.core.bitboard import plane_for
from onceword.core.geometry import Cell, Placement
from onceword.core.request import Request
from onceword.gen.packing.chooser import Chooser
from onceword.gen.packing.partial_layout import PartialLayout

_CELLS_GIVEN_UP = 3
_CELLS_COMPARED, _WORDS_COMPARED = 40, 6
_NOISE = 0.5  # Bare neighbours a letter, so that the same gap is not always paved alike.
_PER_CROSSING = 1.0
_PER_POCKET = 2.0


class Paver:
    """Lays words so that the cells which stay bare lie together, where other words can fit."""

    def __init__(
        self, request: Request, partial: PartialLayout, chooser: Chooser, rng: Random
    ) -> None:
        self._cells, self._plane = request.shape.cells, plane_for(request.board)
        self._partial, self._chooser, self._rng = partial, chooser, rng

    def bare_cells(self) -> list[Cell]:
        words_at = self._partial.words_at
        return [cell for cell in self._cells if not words_at[cell]]

    def pave(self, waiting: Sequence[int]) -> list[int]:
        """Lay some of these words, the earlier ones first. Returns those that were laid."""
        laid: list[int] = []
        hopeless: set[Cell] = set()
        while len(hopeless) < _CELLS_GIVEN_UP and (cell := self._hemmed_in(hopeless)) is not None:
            words = [word for word in waiting if word not in laid]
            if ways := list(self._ways_through(cell, words)):
                word, placement = min(ways, key=lambda way: self._raggedness(way[1]))
                self._partial.lay(word, placement)
                laid.append(word)
            else:
                hopeless.add(cell)
        return laid

    def _hemmed_in(self, passed_over: set[Cell]) -> Cell | None:
        plane, bare = self._plane, self._plane.everywhere ^ self._partial.used
        cells = [cell for cell in self.bare_cells() if cell not in passed_over][:_CELLS_COMPARED]
        self._chooser.charge(len(cells))
        return min(
            cells, key=lambda cell: plane.count(plane.around(plane.bit(cell)) & bare), default=None
        )

    def _ways_through(self, cell: Cell, words: list[int]) -> Iterator[tuple[int, Placement]]:
        compared = 0
        for word in words:
            placements = self._chooser.through(word, cell, len(words))
            yield from ((word, placement) for placement in placements)
            compared += bool(placements)
            if compared == _WORDS_COMPARED:
                return

    def _raggedness(self, placement: Placement) -> float:
        """The bare cells that the word would leave beside it and cut off, less what it crosses."""
        plane, used = self._plane, self._partial.used
        path = plane.mask_over(placement.path)
        bare = plane.everywhere & ~(used | path)
        beside = plane.beside(path) & bare
        pockets = plane.count(beside & ~plane.beside(bare))
        cost = (
            plane.count(beside) + _PER_POCKET * pockets - _PER_CROSSING * plane.count(path & used)
        )
        return cost / len(placement.path) + _NOISE * self._rng.random()
