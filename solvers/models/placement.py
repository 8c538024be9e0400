"""Stage 1: the CP-SAT model that chooses a placement for each word from a pool of candidates."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence

from onceword.core.budget import Budget
from onceword.core.geometry import Cell, Placement, same_path
from onceword.core.request import Bounds, Crossings, Layout, Quota, Request
from onceword.core.rules import Step
from onceword.solvers import Verdict
from onceword.solvers.clashes import Clash, Nogood
from onceword.solvers.cpsat import Literal, Model

Shortlists = Sequence[Sequence[Placement]]
"""The candidate placements of each word."""

Spot = tuple[Cell, str]
"""A letter in a cell."""


class PlacementModel:
    """One Boolean for each candidate. Each of the request's bounds has a switch."""

    def __init__(self, request: Request, pool: Shortlists) -> None:
        self._request = request
        self._pool = pool
        self._model = Model()
        # Candidates are the first variables, so a candidate's literal is its index here.
        self._candidates = [(word, each) for word, some in enumerate(pool) for each in some]
        self._options = [self._model.new_literals(len(some)) for some in pool]
        self._suppliers = self._index_suppliers()
        self._placed = self._one_placement_per_word()
        self._holds = self._one_letter_per_cell()
        self._no_word_inside_another()
        self._crossings = self._shared_spots()
        self._by_step = self._index_steps()
        self._covered = self._covered_cells() if request.cover else {}
        self._switches: dict[Bounds, Literal] = {
            bounds: self._bound(bounds) for bounds in request.demands + request.wishes
        }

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
        if verdict is not Verdict.FEASIBLE:
            return verdict
        chosen = self._model.true_among(range(len(self._candidates)))
        return dict(self._candidates[literal] for literal in chosen)

    def forbid(self, nogood: Nogood) -> None:
        """Rule out every layout to which the nogood applies."""
        if nogood.layout is not None:
            self._forbid_layout(nogood.layout)
            return
        if not all(spot in self._holds for spot in nogood.letters):
            return  # Nothing in this pool lays those letters.
        clause = {~self._holds[spot] for spot in nogood.letters}
        for clash in nogood.clashes:
            clause.update(self._excuses(clash))
        if nogood.free:
            fill = dict(self._request.fill)
            for (cell, letter), suppliers in self._suppliers.items():
                if cell in nogood.free and letter not in fill:
                    clause.update(suppliers)
        self._model.any_of(sorted(clause))

    def _forbid_layout(self, layout: Layout) -> None:
        if all(placement in self._pool[word] for word, placement in layout.items()):
            moved = [~self._literal(word, placement) for word, placement in layout.items()]
            added = [literal for word, literal in self._placed.items() if word not in layout]
            self._model.any_of(moved + added)

    def _literal(self, word: int, placement: Placement) -> Literal:
        return self._options[word][self._pool[word].index(placement)]

    def _one_placement_per_word(self) -> dict[int, Literal]:
        """Returns the literal "is placed" of each optional word."""
        placed = {}
        for index, word in enumerate(self._request.words):
            options = list(self._options[index])
            if word.optional:
                placed[index] = self._model.new_literal()
                options.append(~placed[index])
            self._model.exactly_one(options)
        return placed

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

    def _no_word_inside_another(self) -> None:
        for literal, (word, placement) in enumerate(self._candidates):
            path, letters = placement.path, self._request.words[word].letters
            shared = len(self._suppliers[path[-1], letters[-1]]) > 1
            if shared and (hosts := self._hosts(path, letters, but=word)):
                self._model.all_of([~host for host in hosts], when=literal)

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
        users: dict[Cell, list[Literal]] = defaultdict(list)
        for (cell, _), suppliers in self._suppliers.items():
            users[cell] += suppliers
        covered = {cell: self._model.new_literal() for cell in users}
        for cell, literal in covered.items():
            self._model.any_of([~literal, *users[cell]])
            self._model.all_of([~user for user in users[cell]], when=~literal)
        return covered

    def _bound(self, bounds: Bounds) -> Literal:
        """Returns the switch that makes the bounds hold."""
        if isinstance(bounds, Crossings):
            counted = list(self._crossings.values())
        elif not isinstance(bounds, Quota):
            counted = list(self._covered.values())
        else:
            counted = [
                literal
                for step, literals in self._by_step.items()
                if bounds.admits(step)
                for literal in literals
                if not bounds.wrapped
                or bounds.counts(self._request.board, self._candidates[literal][1])
            ]
        switch = self._model.new_literal()
        self._model.between(counted, bounds.least, bounds.most, when=switch)
        return switch

    def _excuses(self, clash: Clash) -> Iterator[Literal]:
        """The literals that each make the clash harmless."""
        if clash.kind == "blocked":
            yield from self._hosts(clash.path, clash.letters)
        elif clash.kind == "duplicate":
            yield from self._hosts(clash.path, clash.letters, but=clash.word)
            for literal in self._hosts(clash.path, clash.letters):
                word, placement = self._candidates[literal]
                if word == clash.word and same_path(placement.path, clash.path):
                    yield literal
            if clash.word in self._placed:
                yield ~self._placed[clash.word]

    def _hosts(self, path: Sequence[Cell], letters: Sequence[str], but: int = -1) -> list[Literal]:
        """The candidates, of any word but one, that lay all these letters in these cells."""
        hosts = [
            literal
            for literal in self._suppliers.get((path[0], letters[0]), ())
            if self._candidates[literal][0] != but
        ]
        for at in range(1, len(path)):
            if not hosts:
                break
            hosts = sorted(
                set(hosts).intersection(self._suppliers.get((path[at], letters[at]), ()))
            )
        return hosts

    def _suggest(self, hint: Layout, required: Collection[Bounds]) -> None:
        """Hint a whole layout at every variable, so that CP-SAT need only check it."""
        true = {self._switches[bounds] for bounds in required}
        laid: set[Spot] = set()
        for word, placement in hint.items():
            if placement not in self._pool[word]:
                continue
            true.add(self._literal(word, placement))
            if word in self._placed:
                true.add(self._placed[word])
            spots = set(zip(placement.path, self._request.words[word].letters, strict=True))
            true.update(self._crossings[spot] for spot in spots & laid if spot in self._crossings)
            laid |= spots
        true.update(self._holds[spot] for spot in laid)
        true.update(self._covered[cell] for cell, _ in laid if self._covered)
        whole = all(word in hint or word in self._placed for word in range(len(self._options)))
        self._model.hint(true, whole=whole)

    def _index_suppliers(self) -> dict[Spot, list[Literal]]:
        """The candidates that lay each spot, in the order of their words."""
        suppliers: dict[Spot, list[Literal]] = {}
        for literal, (word, placement) in enumerate(self._candidates):
            for spot in zip(placement.path, self._request.words[word].letters, strict=True):
                if (known := suppliers.get(spot)) is None:
                    suppliers[spot] = [literal]
                elif known[-1] != literal:  # A word that reuses a cell lays the spot twice.
                    known.append(literal)
        return suppliers

    def _index_steps(self) -> dict[Step, list[Literal]]:
        by_step: dict[Step, list[Literal]] = defaultdict(list)
        for literal, (_, placement) in enumerate(self._candidates):
            by_step[placement.step].append(literal)
        return by_step
