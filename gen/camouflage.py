"""Camouflage: rewrite a sound fill until no word has a giveaway letter or pair.

The free cells are annealed, and the cost is the number of copies still lacking. A clash that this
makes is undone and remembered, so the fill is sound again whenever nothing lacks.
"""

from collections import defaultdict
from collections.abc import Sequence
from math import exp
from random import Random

from onceword.core import prices
from onceword.core.budget import Budget
from onceword.core.geometry import Cell, Path
from onceword.core.request import Layout, Request
from onceword.solvers.clashes import ClashSearch
from onceword.solvers.giveaways import Census, Trace, traces_of

_TEMPERATURE = 0.22
_MOVES_A_COPY = 60  # For each copy that is demanded, before another layout is the better hope.
_SHARE_ANYWHERE = 0.05  # Of the moves for a pair: its letters may have no free cell beside them.
_SURPLUS_COUNTED = 12  # Copies above the demand. Counting every one is slow on a large torus.
_AVOIDING_ROUNDS = 20  # Avoided words are a wish, so later rounds take no notice of them.

_Spelling = list[tuple[Cell, str | None]]


def camouflaged(
    request: Request, layout: Layout, cells: list[str | None], rng: Random, budget: Budget
) -> list[str | None] | None:
    """The grid with the request's camouflage; or None if none was found, which proves nothing."""
    if request.camouflage <= 1:
        return cells
    disguise, search = _Disguise(request, layout, cells, rng), ClashSearch(request, layout)
    rounds = 0
    while disguise.anneal(budget):
        budget.spend(prices.clash_search(request))
        paths = [clash.path for clash in search.clashes(disguise.cells)]
        rounds += 1
        if rounds <= _AVOIDING_ROUNDS:
            paths += search.avoided(disguise.cells)
        if not disguise.undo(paths):
            return disguise.cells
    return None


class _Disguise:
    """A fill that is being rewritten, with the copies of each trace kept up to date."""

    def __init__(
        self, request: Request, layout: Layout, sound: Sequence[str | None], rng: Random
    ) -> None:
        self._least, self._rng, self._sound = request.camouflage, rng, sound
        self._census = Census(request.board, sound)
        self.cells = self._census.cells
        self._fixed = request.letters_fixed(layout)
        self._free = [cell for cell in request.shape.cells if cell not in self._fixed]
        self._alphabet = dict(request.fill)
        traces = traces_of(request.words[word].letters for word in sorted(layout))
        counted = self._least + _SURPLUS_COUNTED
        self._copies = {trace: len(self._census.places(trace, counted)) for trace in traces}
        self._lacking = {trace: None for trace in traces if self._copies[trace] < self._least}
        self._pairs_of: dict[str | None, dict[str | None, Trace]] = defaultdict(dict)
        for pair in (trace for trace in traces if len(trace) == 2):
            self._pairs_of[pair[0]][pair[1]] = self._pairs_of[pair[1]][pair[0]] = pair
        self._undone: dict[tuple[Cell, str | None], list[_Spelling]] = defaultdict(list)
        self._moves_left = _MOVES_A_COPY * self._least * len(traces) if self._free else 0
        self._move_price = prices.camouflage_move(request)

    def anneal(self, budget: Budget) -> bool:
        """Rewrite free cells until no copy lacks. False if the moves run out first."""
        while self._lacking and self._moves_left:
            self._moves_left -= 1
            budget.spend(self._move_price)
            cell, letter = self._proposal(self._rng.choice(list(self._lacking)))
            if self._may_write(cell, letter):
                change = self._change(cell, letter)
                cost = self._cost(change)
                if cost <= 0 or self._rng.random() < exp(-cost / _TEMPERATURE):
                    self._write(cell, letter, change)
        return not self._lacking

    def undo(self, paths: list[Path]) -> bool:
        """Break each path with a letter of the sound fill, for good. False if none needed it."""
        spellings = [[(cell, self.cells[cell]) for cell in path] for path in paths]
        broke_one = False
        for spelling in spellings:
            for spot in spelling:
                self._undone[spot].append(spelling)
            rewritten = [cell for cell, letter in spelling if letter != self._sound[cell]]
            if rewritten and all(self.cells[cell] == letter for cell, letter in spelling):
                cell = self._rng.choice(rewritten)
                self._write(cell, self._sound[cell], self._change(cell, self._sound[cell]))
                broke_one = True
        return broke_one

    def _proposal(self, trace: Trace) -> tuple[Cell, str]:
        """A cell and a letter that would give the trace another copy."""
        rng = self._rng
        letter, partner = (trace[0], trace[-1]) if rng.random() < 0.5 else (trace[-1], trace[0])
        if len(trace) == 1 or rng.random() < _SHARE_ANYWHERE:
            return rng.choice(self._free), letter
        near = self._census.near(rng.choice(self._census.cells_of[partner]))
        return rng.choice(near or self._free), letter

    def _may_write(self, cell: Cell, letter: str) -> bool:
        if cell in self._fixed or letter == self.cells[cell] or letter not in self._alphabet:
            return False
        return not any(
            all(other == cell or self.cells[other] == held for other, held in spelling)
            for spelling in self._undone.get((cell, letter), ())
        )

    def _change(self, cell: Cell, letter: str | None) -> dict[Trace, int]:
        """The copies that each trace would gain or lose by this letter."""
        around = [self.cells[other] for other in self._census.near(cell)]
        change: dict[Trace, int] = {}
        for each, gain in (self.cells[cell], -1), (letter, 1):
            if each and (pairs := self._pairs_of.get(each)):
                change[each,] = gain
                for pair in filter(None, map(pairs.get, around)):
                    change[pair] = change.get(pair, 0) + gain
        return change

    def _cost(self, change: dict[Trace, int]) -> int:
        """How many more copies would lack."""
        least, copies = self._least, self._copies
        return sum(
            min(least, copies[trace]) - min(least, copies[trace] + gain)
            for trace, gain in change.items()
        )

    def _write(self, cell: Cell, letter: str | None, change: dict[Trace, int]) -> None:
        self._census.write(cell, letter)
        for trace, gain in change.items():
            self._copies[trace] += gain
            if self._copies[trace] < self._least:
                self._lacking[trace] = None
            else:
                self._lacking.pop(trace, None)
