"""Stage 1: the CP-SAT model that chooses a placement for each word from its shortlist."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from functools import cached_property

from onceword.core import prices
from onceword.core.budget import Budget
from onceword.core.geometry import Cell, Placement
from onceword.core.request import Bounds, Crossings, Layout, Quota, Request
from onceword.core.rules import Step
from onceword.solvers import Verdict
from onceword.solvers.clashes import Nogood
from onceword.solvers.cpsat import Literal
from onceword.solvers.models.layout import LayoutModel, Spot

Shortlists = Sequence[Sequence[Placement]]
"""The candidate placements of each word."""


def price_of(shortlists: Shortlists, nogoods: int) -> float:
    """The work of building a model."""
    letters = sum(len(each) * len(each[0].path) for each in shortlists if each)
    return letters * prices.MODEL_LETTER + nogoods * prices.MODEL_NOGOOD


class PlacementModel(LayoutModel):
    """The rules of a layout, and a switch for each of the request's demands."""

    def __init__(self, request: Request, shortlists: Shortlists) -> None:
        super().__init__(request, shortlists)
        self._shortlists = shortlists
        optional = [index for index, word in enumerate(request.words) if word.optional]
        self._placed = {word: self._model.new_literal() for word in optional}
        self._one_placement_per_word(unless={word: ~self._placed[word] for word in optional})
        self._holds = self._one_letter_per_cell()
        self._no_word_inside_another()
        self._crossings = self._shared_spots()
        self._covered = self._covered_cells() if request.cover else {}
        self._switches = {each: self._bound(each) for each in request.demands}

    def solve(
        self,
        required: Collection[Bounds],
        budget: Budget,
        hint: Layout | None = None,
        seed: int = 0,
    ) -> Layout | Verdict:
        """A layout that meets the required bounds, or the verdict on why there is none."""
        for bounds, switch in self._switches.items():
            self._model.fix(switch, bounds in required)
        self._suggest(hint or {}, required)
        verdict = self._model.solve(budget, seed)
        return self._chosen() if verdict is Verdict.FEASIBLE else verdict

    def forbid(self, nogood: Nogood) -> None:
        """Rule out every layout to which the nogood applies."""
        if nogood.layout is not None:
            self._forbid_layout(nogood.layout)
            return
        if not all(spot in self._holds for spot in nogood.letters):
            return  # No candidate lays those letters.
        clause = {~self._holds[spot] for spot in nogood.letters}
        for clash in nogood.clashes:
            clause.update(self._excuses(clash))
            if clash.kind == "duplicate" and clash.word in self._placed:
                clause.add(~self._placed[clash.word])
        if nogood.free:
            fill = dict(self._request.fill)
            for (cell, letter), suppliers in self._suppliers.items():
                if cell in nogood.free and letter not in fill:
                    clause.update(suppliers)
        self._model.any_of(sorted(clause))

    def _forbid_layout(self, layout: Layout) -> None:
        if all(placement in self._shortlists[word] for word, placement in layout.items()):
            moved = [~self._literal(word, placement) for word, placement in layout.items()]
            added = [literal for word, literal in self._placed.items() if word not in layout]
            self._model.any_of(moved + added)

    def _literal(self, word: int, placement: Placement) -> Literal:
        return self._literals_of[word][self._shortlists[word].index(placement)]

    def _one_letter_per_cell(self) -> dict[Spot, Literal]:
        """Returns a literal for each spot that is true if a chosen candidate lays it."""
        holds = {}
        rivals: dict[Cell, list[Literal]] = defaultdict(list)
        for spot, suppliers in self._suppliers.items():
            literal = suppliers[0]
            if len(suppliers) > 1:
                literal = self._model.new_literal()
                self._model.all_of([~supplier for supplier in suppliers], when=~literal)
            holds[spot] = literal
            rivals[spot[0]].append(literal)
        for literals in rivals.values():
            if len(literals) > 1:
                self._model.at_most_one(literals)
        return holds

    def _shared_spots(self) -> dict[Spot, Literal]:
        """A literal for each spot that two words could share, as exact as the bounds need."""
        bounds = [each for each in self._request.bounds if isinstance(each, Crossings)]
        least, most = any(b.least for b in bounds), any(b.most is not None for b in bounds)
        shared = {}
        for spot, suppliers in self._suppliers.items() if least or most else ():
            if self._candidates[suppliers[0]][0] != self._candidates[suppliers[-1]][0]:
                shared[spot] = self._model.new_literal()
                if least:
                    self._model.between(suppliers, 2, None, when=shared[spot])
                if most:
                    self._model.between(suppliers, 0, 1, when=~shared[spot])
        return shared

    def _covered_cells(self) -> dict[Cell, Literal]:
        """A literal for each cell that is true exactly when some word covers it."""
        users = self._users()
        covered = {cell: self._model.new_literal() for cell in users}
        for cell, literal in covered.items():
            self._covered_if_used(literal, users[cell])
        return covered

    def _bound(self, bounds: Bounds) -> Literal:
        """Returns the switch that makes the bounds hold."""
        switch = self._model.new_literal()
        self._model.between(self._counted(bounds), bounds.least, bounds.most, when=switch)
        return switch

    def _counted(self, bounds: Bounds) -> list[Literal]:
        if isinstance(bounds, Crossings):
            return list(self._crossings.values())
        if not isinstance(bounds, Quota):
            return list(self._covered.values())
        return [
            literal
            for step, literals in self._by_step.items()
            if bounds.admits(step)
            for literal in literals
            if not bounds.wrapped
            or bounds.counts(self._request.board, self._candidates[literal][1])
        ]

    def _suggest(self, hint: Layout, required: Collection[Bounds]) -> None:
        """Hint a whole layout at every variable, so that CP-SAT need only check it."""
        true = {self._switches[bounds] for bounds in required}
        laid: set[Spot] = set()
        for word, placement in hint.items():
            if placement not in self._shortlists[word]:
                continue
            true.add(self._literal(word, placement))
            if word in self._placed:
                true.add(self._placed[word])
            spots = set(zip(placement.path, self._request.words[word].letters, strict=True))
            true.update(self._crossings[spot] for spot in spots & laid if spot in self._crossings)
            laid |= spots
        true.update(self._holds[spot] for spot in laid)
        true.update(self._covered[cell] for cell, _ in laid if self._covered)
        is_full = all(
            word in hint or word in self._placed for word in range(len(self._literals_of))
        )
        self._model.hint(true, whole=is_full and not self._request.wishes)

    @cached_property
    def _by_step(self) -> dict[Step, list[Literal]]:
        by_step: dict[Step, list[Literal]] = defaultdict(list)
        for literal, (_, placement) in enumerate(self._candidates):
            by_step[placement.step].append(literal)
        return by_step
