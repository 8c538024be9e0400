"""Stages 2 and 3 in turn: draw the free cells by weight, and prove each clash avoidable."""

from collections import Counter, defaultdict
from itertools import islice
from math import sqrt
from random import Random

from onceword.core import prices
from onceword.core.budget import Budget
from onceword.core.geometry import Cell
from onceword.core.request import Layout, Request
from onceword.gen.decoys import decoys
from onceword.solvers.clashes import Clash, ClashSearch, Nogood
from onceword.solvers.models.uniqueness import UniquenessModel
from onceword.solvers.sat import Formula

# The solver's letters ignore the weights, so it takes over only if redrawing does not settle.
_REDRAWING_ROUNDS = 80
_MOST_CLASHES_A_ROUND = 5_000
# Redrawing a few cells leaves the weights as they were; redrawing many starves a busy letter.
_MANY_CELLS_IN_CLASHES = 50
_FAIR_SHARE = 0.9
_BALANCING_ROUNDS = 60
# Avoided words give way to the promises: the later rounds of redrawing take no notice of them.
_AVOIDING_ROUNDS = _REDRAWING_ROUNDS // 2


class Filler:
    """Fills the cells that one layout leaves free. `cells` is the grid in reading order."""

    def __init__(self, request: Request, layout: Layout, rng: Random) -> None:
        self._request = request
        self._rng = rng
        self._clash_search = ClashSearch(request, layout)
        self._layout = layout
        self._laid = request.letters_fixed(layout)
        self._weights = dict(request.fill)
        self._seen_at: dict[Cell, list[Clash]] = defaultdict(list)
        self.cells = request.bare_grid(layout)

    def fill(self, budget: Budget) -> list[Nogood]:
        """Complete the grid without a clash, or return the reasons why that cannot be done."""
        with Formula() as formula:
            model = UniquenessModel(formula, self._laid, list(self._weights))
            self._draw(self._free_cells())
            if self._request.decoys:
                self._lay_decoys(budget)
            changed: list[Cell] | None = None
            rounds = 0
            while True:
                clashes = self._clashes(changed, budget)
                avoided = self._avoidable(changed) if rounds < _AVOIDING_ROUNDS else []
                for clash in clashes:
                    model.forbid(clash)
                if clashes and (nogoods := model.nogoods(budget)):
                    return self._sound(nogoods)
                if not (clashes or avoided):
                    self._balance(budget)
                    return []
                if budget.exhausted and not clashes:
                    return []  # An avoided word is no reason to lose the puzzle.
                budget.spend()
                rounds += 1
                if rounds < _REDRAWING_ROUNDS:
                    redrawn = self._redraw(clashes) + self._avoid(avoided)
                    changed = redrawn if len(clashes) < _MOST_CLASHES_A_ROUND else None
                else:
                    model.refill(self.cells, budget)
                    changed = None

    def _clashes(self, changed: list[Cell] | None, budget: Budget) -> list[Clash]:
        found = list(islice(self._clash_search.clashes(self.cells, changed), _MOST_CLASHES_A_ROUND))
        searching = prices.clash_search(self._request, None if changed is None else len(changed))
        budget.charge(searching + len(found) * prices.FILL_CLASH)
        return found

    def _sound(self, nogoods: list[Nogood]) -> list[Nogood]:
        """The nogoods, less any that rests on a message's letters: those blame the whole layout."""
        if not self._request.message:
            return nogoods
        by_words = self._request.letters_laid(self._layout).items()
        return [nogood for nogood in nogoods if nogood.letters <= by_words] or [
            Nogood(layout=self._layout)
        ]

    def _free_cells(self) -> list[Cell]:
        return [cell for cell in self._request.shape.cells if cell not in self._laid]

    def _draw(self, free: list[Cell]) -> None:
        drawn = self._rng.choices(list(self._weights), list(self._weights.values()), k=len(free))
        for cell, letter in zip(free, drawn, strict=True):
            self.cells[cell] = letter

    def _lay_decoys(self, budget: Budget) -> None:
        budget.spend((len(self._request.shape.cells) - len(self._laid)) * prices.DECOY_CELL)
        for cell, letter in decoys(self._request, self._layout, self._laid, self._rng).items():
            self.cells[cell] = letter

    def _redraw(self, clashes: list[Clash]) -> list[Cell]:
        """Break each clash in one free cell, by a letter that brings back no earlier clash."""
        redrawn = []
        for clash in clashes:
            for cell in clash.path:
                self._seen_at[cell].append(clash)
        for clash in clashes:
            free = [cell for cell in clash.path if cell not in self._laid]
            cell = self._rng.choice(free)
            if self._completes(clash, cell) == self.cells[cell]:
                barred = {self._completes(seen, cell) for seen in self._seen_at[cell]}
                letters = [each for each in self._weights if each not in barred]
                letters = letters or list(self._weights)
                weights = [self._weights[letter] for letter in letters]
                (self.cells[cell],) = self._rng.choices(letters, weights)
                redrawn.append(cell)
        return redrawn

    def _avoidable(self, changed: list[Cell] | None) -> list[list[Cell]]:
        """The free cells of each avoided word that has any."""
        paths = self._clash_search.avoided(self.cells, changed)
        return [free for path in paths if (free := [c for c in path if c not in self._laid])]

    def _avoid(self, avoidable: list[list[Cell]]) -> list[Cell]:
        """Redraw one cell of each."""
        redrawn = [self._rng.choice(cells) for cells in avoidable]
        self._draw(redrawn)
        return redrawn

    def _balance(self, budget: Budget) -> None:
        """Give letters back the share that redrawing took, wherever that makes no clash."""
        if len(self._seen_at) < _MANY_CELLS_IN_CLASHES or self._request.decoys:
            return
        free = self._free_cells()
        scale = len(free) / sum(self._weights.values())
        due = {letter: weight * scale for letter, weight in self._weights.items()}
        for _ in range(_BALANCING_ROUNDS):
            held = Counter(self.cells[cell] for cell in free)
            starved = max(due, key=lambda letter: _FAIR_SHARE * due[letter] - held[letter])
            lacking = int(_FAIR_SHARE * due[starved] - held[starved])
            if lacking <= sqrt(due[starved]) / 2 or budget.exhausted:
                return
            plentiful = {letter for letter in due if held[letter] > due[letter]}
            spare = [cell for cell in free if self.cells[cell] in plentiful]
            self._change(self._rng.sample(spare, min(lacking, len(spare))), starved, budget)

    def _change(self, cells: list[Cell], letter: str, budget: Budget) -> None:
        """Write the letter in those cells where it makes no clash and no avoided word."""
        before = {cell: self.cells[cell] for cell in cells}
        for cell in cells:
            self.cells[cell] = letter
        changed = cells
        while before:
            paths = [clash.path for clash in self._clashes(changed, budget)]
            paths += self._clash_search.avoided(self.cells, changed)
            if not (changed := sorted(before.keys() & set().union(*paths))):
                break
            for cell in changed:
                self.cells[cell] = before.pop(cell)

    def _completes(self, clash: Clash, cell: Cell) -> str | None:
        """The letter that would make the clash in this cell, if the rest of it stands."""
        spelt = zip(clash.path, clash.letters, strict=True)
        if all(other == cell or self.cells[other] == letter for other, letter in spelt):
            return clash.letters[clash.path.index(cell)]
        return None
