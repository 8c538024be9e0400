"""The SAT model of rules and a grid: a variable for each letter of each rule entry and cell."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import combinations, product
from random import Random

from onceword.core import prices
from onceword.core.budget import Budget
from onceword.core.geometry import Shape
from onceword.core.letters import Letters
from onceword.core.request import Word
from onceword.fractal.placing import Cause, Corner, Placement, parent_of
from onceword.fractal.puzzle import Fractal, Point
from onceword.fractal.request import FractalRequest
from onceword.solvers import Verdict
from onceword.solvers.sat import Formula

Choice = dict[str, int]
"""A variable for each letter that may stand in one place."""


class FractalModel:
    """A placed word has a *switch*, on which all that it asks for depends."""

    def __init__(
        self, formula: Formula, request: FractalRequest, shape: Shape, rng: Random
    ) -> None:
        self._formula, self._rng = formula, rng
        self._weights, self._shows_every_letter = request.weights, request.hide_rules
        self._shape, self._block = shape, request.block
        self.placements: dict[Word, Placement] = {}
        self._owned: dict[Word, range] = {}  # A word's own variables. The first is its switch.
        self._kept: list[int] = []
        self._message = Cause({}, {})
        self._clauses = self._variables = 0
        self._places = list(product(range(self._block), repeat=2))
        cells = product(range(shape.rows), range(shape.cols))
        self._grid = {cell: self._one_letter() for cell in cells}
        self._rules = {key: self._one_letter() for key in product(self._weights, self._places)}
        choices = (*self._grid.values(), *self._rules.values())
        self._wishes = [self._natural_letters(choice) for choice in choices]
        if self._shows_every_letter:
            for letter in self._weights:
                self._add([choice[letter] for choice in self._grid.values()])

    def place(self, word: Word, placement: Placement) -> None:
        """Make the word descend from level 1 to these cells."""
        (switch,) = self._new_variables(1)
        level, above = 1, self._grid
        if placement.corner:
            level, above = placement.corner.level, self._cycles(placement.corner, switch)
        for cells in placement.descent(level, self._block)[1:-1]:
            below = {cell: self._some_letter(switch) for cell in cells}
            for cell, child in below.items():
                parent, place = parent_of(cell, self._block)
                self._link(above[parent], place, child)
            above = below
        for cell, letter in zip(placement.path, word.letters, strict=True):
            if placement.level == 1:
                self._add([-switch, self._grid[cell][letter]])
            else:
                parent, place = parent_of(cell, self._block)
                self._link(above[parent], place, {letter: switch})
        self._owned[word] = range(switch, self._variables + 1)
        self.placements[word], self._kept = placement, []

    def spell(self, message: Mapping[Point, str]) -> None:
        """Hold these cells of level 1 to these letters, in place of any that were held before."""
        self._message, self._kept = Cause(message, {}), []

    def lift(self, word: Word) -> None:
        del self.placements[word]
        for variable in self._owned.pop(word):
            self._add([-variable])

    def forbid(self, cause: Cause, word: Word | None = None) -> None:
        """Not all of these cells and rule entries may keep their letters, while any word stays."""
        switch = [self._owned[word].start] if word else []
        self._add([-variable for variable in self._held(cause) + switch])

    def solve(self, budget: Budget) -> Fractal | None:
        """Rules and a grid with every placed word, or None if the `clashing` leave no room."""
        price = self._clauses * prices.FRACTAL_CLAUSE + self._variables * prices.FRACTAL_VARIABLE
        budget.spend(price)
        self._clauses, fixed = 0, [variables.start for variables in self._owned.values()]
        fixed += self._held(self._message)
        if self._kept and self._grant_wishes(fixed + self._kept, budget):
            return self._answer()
        if self._formula.solve(budget, fixed) is Verdict.INFEASIBLE:
            return None
        bare = self._answer()
        self._kept = self._needed_in(bare)
        return self._answer() if self._grant_wishes(fixed + self._kept, budget) else bare

    def clashing(self) -> list[Word]:
        """The words that could not all stay where they are, in the order of their placing."""
        core = self._formula.core()
        return [word for word, variables in self._owned.items() if variables.start in core]

    def _grant_wishes(self, fixed: list[int], budget: Budget) -> bool:
        """Whether the `fixed` variables can be true. If so, the formula holds such a model.

        Left to itself the solver repeats a few rare letters, so each free place wishes for one.
        A wish that fails yields to the next.
        """
        taken = set(fixed)
        free = [order for order in self._wishes if taken.isdisjoint(order)]
        refusals = [0] * len(free)
        while True:
            budget.spend(prices.FRACTAL_WISHES)
            wishes = {order[0]: n for n, order in enumerate(free) if refusals[n] < len(order)}
            if self._formula.solve(budget, [*fixed, *wishes]) is Verdict.FEASIBLE:
                return True
            refused = [wishes[variable] for variable in self._formula.core() if variable in wishes]
            if not refused:
                return False
            place = self._rng.choice(refused)
            refusals[place] += 1
            free[place].append(free[place].pop(0))

    def _needed_in(self, draft: Fractal) -> list[int]:
        """The variables that make the words and the message; all other letters are free."""
        causes = [self._message, *(each.cause(draft) for each in self.placements.values())]
        if self._shows_every_letter:
            cells = self._rng.sample(list(self._grid), len(self._grid))
            cells += [cell for cause in causes for cell in cause.cells]
            one_each = {draft.grid[row][col]: (row, col) for row, col in cells}
            causes.append(Cause({cell: letter for letter, cell in one_each.items()}, {}))
        return sorted({variable for cause in causes for variable in self._held(cause)})

    def _held(self, cause: Cause) -> list[int]:
        cells = [self._grid[cell][letter] for cell, letter in cause.cells.items()]
        return cells + [self._rules[entry][letter] for entry, letter in cause.entries.items()]

    def _natural_letters(self, choice: Choice) -> list[int]:
        """The variables in a random order that favours common letters."""
        order = sorted(choice, key=lambda letter: self._rng.expovariate(self._weights[letter]))
        return [choice[letter] for letter in order]

    def _answer(self) -> Fractal:
        true = self._formula.true_variables()

        def read(choices: Iterable[Choice]) -> Letters:
            return tuple(next(x for x, v in choice.items() if v in true) for choice in choices)

        rows, cols, side = range(self._shape.rows), range(self._shape.cols), range(self._block)
        return Fractal(
            rules={
                letter: tuple(read(self._rules[letter, (r, c)] for c in side) for r in side)
                for letter in sorted(self._weights)
            },
            grid=tuple(read(self._grid[r, c] for c in cols) for r in rows),
        )

    def _cycles(self, corner: Corner, switch: int) -> dict[Point, Choice]:
        """The corner's cells on its last level, after each has gone round a cycle of letters."""
        last = {}
        for side, cycle in corner.cycles.items():
            place = parent_of(side, self._block)[1]
            self._add([-switch, self._grid[corner.cell(side, 1, self._block)][cycle[0]]])
            for phase, child in enumerate(cycle):
                # No letter but the one before it leads into a cycle.
                for letter in self._weights:
                    entry = self._rules[letter, place][child]
                    self._add([-switch, entry if letter == cycle[phase - 1] else -entry])
            letter = cycle[(corner.level - 1) % len(cycle)]
            last[corner.cell(side, corner.level, self._block)] = {letter: switch}
        self._bar_other_corners(corner, switch)
        return last

    def _bar_other_corners(self, corner: Corner, switch: int) -> None:
        """Letters of all three cycles meet nowhere else, so no corner runs ahead of this one."""
        cycles = corner.cycles.items()
        for row, col in product(range(1, self._shape.rows), range(1, self._shape.cols)):
            if (row, col) != corner.point:
                self._not_all([(self._grid[row + r, col + c], x) for (r, c), x in cycles], switch)
        for down, across in self._places[1:]:
            parts: dict[Point, list[tuple[Point, Letters]]] = {}
            for (row, col), cycle in cycles:
                parent, place = parent_of((down + row, across + col), self._block)
                parts.setdefault(parent, []).append((place, cycle))
            part = max(parts.values(), key=len)
            for letter in self._weights:
                self._not_all([(self._rules[letter, place], x) for place, x in part], switch)

    def _not_all(self, pairs: Sequence[tuple[Choice, Letters]], switch: int) -> None:
        """Some place holds none of the letters that it is paired with."""
        flags = self._new_variables(len(pairs))
        for flag, (choice, letters) in zip(flags, pairs, strict=True):
            for letter in letters:
                self._add([-switch, -choice[letter], flag])
        self._add([-switch, *(-flag for flag in flags)])

    def _link(self, parent: Choice, place: Point, child: Choice) -> None:
        """The parent's block has the child in this place."""
        for letter, above in parent.items():
            entry = self._rules[letter, place]
            for below, variable in child.items():
                self._add([-above, -variable, entry[below]])

    def _one_letter(self) -> Choice:
        choice = self._some_letter()
        for first, second in combinations(choice.values(), 2):
            self._add([-first, -second])
        return choice

    def _some_letter(self, switch: int | None = None) -> Choice:
        order = self._rng.sample(list(self._weights), len(self._weights))
        variables = self._new_variables(len(order))
        self._add([*variables, -switch] if switch else list(variables))
        return dict(zip(order, variables, strict=True))

    def _new_variables(self, count: int) -> list[int]:
        variables = list(self._formula.new_variables(count))
        self._variables += count
        return variables

    def _add(self, clause: Sequence[int]) -> None:
        self._clauses += 1
        self._formula.add(clause)
