"""What a layout under construction looks like, as the masks by which a new word is judged."""

from collections import defaultdict

from onceword.core.bitboard import Mask, Plane
from onceword.core.geometry import Placement
from onceword.core.rules import Step


class Fabric:
    """It is told of each word that is laid or lifted, and of the words that this one meets."""

    def __init__(self, plane: Plane) -> None:
        self._plane, self._axes = plane, plane.board.axes
        self._on_axis: dict[Step, Mask] = defaultdict(int)
        self._flanks: dict[Step, Mask] = {}
        self._cells_of: dict[int, Mask] = {}
        self._meetings: dict[int, int] = {}
        self.lone_cells: Mask = 0
        self.lone_words = 0

    def lay(self, word: int, placement: Placement, met: list[int]) -> None:
        self._cells_of[word] = self._plane.mask_over(placement.path)
        self._meetings[word] = len(met)
        self._toggle(word, placement, met, +1)

    def lift(self, word: int, placement: Placement, met: list[int]) -> None:
        self._toggle(word, placement, met, -1)

    def flank(self, step: Step) -> Mask:
        """The cells of the words on the step's axis, and those that share an edge with them."""
        axis = self._axes[step]
        if axis not in self._flanks:
            cells = self._on_axis[axis]
            self._flanks[axis] = cells | self._plane.beside(cells)
        return self._flanks[axis]

    def _toggle(self, word: int, placement: Placement, met: list[int], change: int) -> None:
        axis = self._axes[placement.step]
        self._on_axis[axis] ^= self._cells_of[word]
        self._flanks.pop(axis, None)
        if not met:
            self.lone_cells ^= self._cells_of[word]
            self.lone_words += change
        for other in met:
            before = self._meetings[other]
            self._meetings[other] += change
            if not (before and self._meetings[other]):
                self.lone_cells ^= self._cells_of[other]
                self.lone_words -= change
