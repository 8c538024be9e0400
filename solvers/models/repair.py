"""The CP-SAT model that changes the fewest cells of a grid, given candidates and known clashes."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from onceword.core.budget import Budget
from onceword.core.geometry import Cell, Placement
from onceword.core.letters import Letters
from onceword.core.request import Layout, Request
from onceword.solvers import Verdict
from onceword.solvers.clashes import Clash
from onceword.solvers.cpsat import Literal
from onceword.solvers.models.layout import LayoutModel, Spot


class Proposal(NamedTuple):
    """The placement of each word that has not strayed, and what each changed cell may hold."""

    layout: Layout
    changes: dict[Cell, list[str]]


class RepairModel(LayoutModel):
    """The rules of a layout, and a Boolean for each changed cell and each letter named for it.

    A changed cell with none of its named letters holds any other letter of the fill. A word in
    `strays` may stand off its shortlist, at no cost in cells, which makes the model a relaxation.
    """

    def __init__(
        self,
        request: Request,
        cells: Sequence[str | None],
        shortlists: Sequence[Collection[Placement]],
        clashes: Iterable[Clash],
        strays: Collection[int] = (),
    ) -> None:
        super().__init__(request, shortlists)
        self._cells = cells
        self._strayed = {word: self._model.new_literal() for word in strays}
        self._changed: dict[Cell, Literal] = {}
        self._named: dict[Cell, dict[str, Literal]] = defaultdict(dict)
        self._one_placement_per_word(unless=self._strayed)
        self._words_lay_their_letters()
        self._no_word_inside_another()
        for clash in clashes:
            self._no_clash(clash)
        if request.message is not None:
            self._free_cells_spell(request.message)
        self._one_letter_per_cell()

    def solve(self, budget: Budget, most: int | None = None) -> Proposal | Verdict:
        """The cheapest proposal found, of at most so many cells; on a tie, with fewest strays."""
        model, changed = self._model, list(self._changed.values())
        if most is not None:
            always = model.new_literal()
            model.fix(always, True)
            model.between(changed, 0, most, when=always)
        strayed = dict.fromkeys(self._strayed.values(), 1)
        model.minimise(dict.fromkeys(changed, len(strayed) + 1) | strayed, relaxed=True)
        verdict = model.solve(budget, seed=0)
        if verdict is not Verdict.FEASIBLE:
            return verdict
        true = set(model.true_among(range(model.new_literal())))
        cells = sorted(cell for cell, literal in self._changed.items() if literal in true)
        return Proposal(self._chosen(), {cell: self._choices(cell, true) for cell in cells})

    def _words_lay_their_letters(self) -> None:
        layers: dict[tuple[int, Spot], list[Literal]] = defaultdict(list)
        for literal, (word, (path, _)) in enumerate(self._candidates):
            for spot in dict.fromkeys(zip(path, self._request.words[word].letters, strict=True)):
                layers[word, spot].append(literal)
        # One constraint for all of a word's candidates gives a tighter bound than one for each.
        for (_, spot), literals in layers.items():
            self._model.at_most_one([~self._holds(*spot), *literals])

    def _no_clash(self, clash: Clash) -> None:
        unspelt = [~self._holds(*spot) for spot in zip(clash.path, clash.letters, strict=True)]
        self._model.any_of([*unspelt, *self._excuses(clash)])

    def _free_cells_spell(self, message: Letters) -> None:
        """Walk the cells in order. `read[n]` is true where n letters of the message lie behind."""
        model, users = self._model, self._users()
        read = model.new_literals(len(message) + 1)
        model.fix(read[0], True)
        for cell in self._request.shape.cells:
            covered, after = model.new_literal(), model.new_literals(len(read))
            self._covered_if_used(covered, users[cell], unless=self._strayed.values())
            for before, same in zip(read, after, strict=True):
                model.any_of([~before, ~covered, same])
            for count, letter in enumerate(message):
                model.any_of([~read[count], covered, after[count + 1]])
                model.any_of([~read[count], covered, self._holds(cell, letter)])
            model.any_of([~read[-1], covered])
            read = after
        for unfinished in read[:-1]:
            model.fix(unfinished, False)

    def _one_letter_per_cell(self) -> None:
        for cell, changed in self._changed.items():
            limit = self._model.at_most_one if self._unnamed(cell) else self._model.exactly_one
            limit([~changed, *self._named[cell].values()])

    def _choices(self, cell: Cell, true: set[Literal]) -> list[str]:
        named = [letter for letter, literal in self._named[cell].items() if literal in true]
        return named or self._unnamed(cell)

    def _unnamed(self, cell: Cell) -> list[str]:
        taken = {self._cells[cell], *self._named[cell]}
        return [letter for letter, _ in self._request.fill if letter not in taken]

    def _holds(self, cell: Cell, letter: str) -> Literal:
        if cell not in self._changed:
            self._changed[cell] = self._model.new_literal()
        if letter == self._cells[cell]:
            return ~self._changed[cell]
        if letter not in self._named[cell]:
            self._named[cell][letter] = self._model.new_literal()
        return self._named[cell][letter]
