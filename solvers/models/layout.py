"""The rules of a layout in CP-SAT, which the models for placing and for repairing both build on."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from functools import cache

from onceword.core.geometry import Cell, Path, Placement, same_path
from onceword.core.letters import Letters
from onceword.core.request import Layout, Request
from onceword.solvers.clashes import Clash
from onceword.solvers.cpsat import Literal, Model

Spot = tuple[Cell, str]
"""A letter in a cell."""


class LayoutModel:
    """One Boolean for each candidate on each word's shortlist.

    CP-SAT's answer depends on the order of variables and constraints, and a seed's puzzle with it.
    So each subclass adds the rules itself, in its own order.
    """

    def __init__(self, request: Request, shortlists: Sequence[Collection[Placement]]) -> None:
        self._request = request
        self._model = Model()
        # Candidates are the first variables, so a candidate's literal is its index here.
        self._candidates = [(word, each) for word, some in enumerate(shortlists) for each in some]
        self._literals_of = [self._model.new_literals(len(some)) for some in shortlists]
        self._suppliers = suppliers = self._index_suppliers()
        # Sets are quick to intersect, but a small model needs too few to be worth making them all.
        self._supplier_set = cache(lambda spot: set(suppliers.get(spot, ())))

    def _one_placement_per_word(self, unless: Mapping[int, Literal]) -> None:
        """A word takes one of its candidates, or else its literal in `unless` is true."""
        for word, literals in enumerate(self._literals_of):
            self._model.exactly_one([*literals, unless[word]] if word in unless else [*literals])

    def _no_word_inside_another(self) -> None:
        laying = self._suppliers
        for literal, (word, (path, _)) in enumerate(self._candidates):
            letters = self._request.words[word].letters
            # A host lays both ends of the word too, and most candidates have no such rival.
            if len(laying[path[0], letters[0]]) > 1 and len(laying[path[-1], letters[-1]]) > 1:
                hosts = self._hosts(path, letters)
                if others := [~host for host in hosts if self._candidates[host][0] != word]:
                    self._model.all_of(others, when=literal)

    def _covered_if_used(
        self, covered: Literal, users: list[Literal], unless: Iterable[Literal] = ()
    ) -> None:
        """A cell is covered just when a candidate uses it, though `unless` may cover it too."""
        self._model.any_of([~covered, *users, *unless])
        self._model.all_of([~user for user in users], when=~covered)

    def _excuses(self, clash: Clash) -> Iterator[Literal]:
        """The candidates that each make the clash harmless: it is their own path, or inside it."""
        for host in self._hosts(clash.path, clash.letters) if clash.kind != "absent" else ():
            word, (path, _) = self._candidates[host]
            if clash.kind == "blocked" or word != clash.word or same_path(path, clash.path):
                yield host

    def _hosts(self, path: Path, letters: Letters) -> list[Literal]:
        """The candidates that lay all these letters in these cells."""
        return sorted(set.intersection(*map(self._supplier_set, zip(path, letters, strict=True))))

    def _users(self) -> dict[Cell, list[Literal]]:
        """The candidates that cover each cell."""
        users: dict[Cell, list[Literal]] = defaultdict(list)
        for (cell, _), suppliers in self._suppliers.items():
            users[cell] += suppliers
        return users

    def _chosen(self) -> Layout:
        """The layout of the last solution."""
        chosen = self._model.true_among(range(len(self._candidates)))
        return dict(self._candidates[literal] for literal in chosen)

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
