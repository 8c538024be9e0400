"""Giveaways: the letters and pairs of a word that stand so seldom that they lead straight to it."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice, pairwise

from onceword.core.geometry import Board, Cell, Path
from onceword.core.letters import Letters

Trace = Letters
"""One letter of a word, or two neighbouring ones in alphabetical order."""


def traces_of(words: Iterable[Letters]) -> list[Trace]:
    """Each letter and each pair of these words, once."""
    traces: list[Trace] = []
    for word in words:
        traces += [(letter,) for letter in word]
        traces += [tuple(sorted(pair)) for pair in pairwise(word)]
    return list(dict.fromkeys(traces))


class Census:
    """A grid that knows where each letter and each pair stands."""

    def __init__(self, board: Board, cells: Sequence[str | None]) -> None:
        self._board = board
        self._steps = {
            way for down, right in board.steps for way in [(down, right), (-down, -right)]
        }
        self._near: dict[Cell, list[Cell]] = {}
        self.cells = list(cells)
        self.cells_of: dict[str | None, list[Cell]] = defaultdict(list)
        for cell, letter in enumerate(cells):
            self.cells_of[letter].append(cell)

    def write(self, cell: Cell, letter: str | None) -> None:
        self.cells_of[self.cells[cell]].remove(cell)
        self.cells_of[letter].append(cell)
        self.cells[cell] = letter

    def near(self, cell: Cell) -> list[Cell]:
        """The other cells that are a step from this one, either way round."""
        if cell not in self._near:
            paths = (self._board.path(cell, step, 2) for step in self._steps)
            self._near[cell] = sorted({path[1] for path in paths if path} - {cell})
        return self._near[cell]

    def places(self, trace: Trace, most: int) -> list[Path]:
        """Where the trace stands, up to so many places."""
        return list(islice(self._places(trace), min(most, len(self.cells) ** 2)))

    def giveaways(self, word: Letters, least: int) -> dict[Trace, list[Path]]:
        """The traces of the word that have too few places, with those places."""
        found = {trace: self.places(trace, least) for trace in traces_of([word])}
        return {trace: places for trace, places in found.items() if len(places) < least}

    def _places(self, trace: Trace) -> Iterator[Path]:
        rarer, *others = sorted(trace, key=lambda letter: len(self.cells_of[letter]))
        for cell in self.cells_of[rarer]:
            if not others:
                yield (cell,)
                continue
            for other in self.near(cell):
                # A doubled letter is met from both of its cells.
                if self.cells[other] == others[0] and (others[0] != rarer or cell < other):
                    yield cell, other
