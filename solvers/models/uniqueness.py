"""Stage 2: the SAT model that says whether a layout has a fill without clashes."""

from collections.abc import Mapping, Sequence

from onceword.core.budget import Budget
from onceword.core.geometry import Cell
from onceword.solvers import Verdict
from onceword.solvers.clashes import Clash, Nogood
from onceword.solvers.sat import Formula


class UniquenessModel:
    """A clause for each clash seen so far, and a variable for each free letter that one names.

    Clashes only ever forbid letters, so a cell needs at least one letter but not at most one.
    That needs a clause only once clashes name every letter of the cell.
    Each clause has a switch, and a core of switches names the clashes that cannot be avoided.
    """

    def __init__(self, formula: Formula, laid: Mapping[Cell, str], alphabet: Sequence[str]) -> None:
        self._formula = formula
        self._laid = laid
        self._alphabet = alphabet
        self._choices: dict[Cell, dict[str, int]] = {}
        self._clashes: dict[int, Clash] = {}

    def forbid(self, clash: Clash) -> None:
        """Some free cell of the path must hold another letter."""
        (switch,) = self._formula.new_variables(1)
        self._clashes[switch] = clash
        spelt = zip(clash.path, clash.letters, strict=True)
        free = [-self._holds(cell, letter) for cell, letter in spelt if cell not in self._laid]
        self._formula.add([-switch, *free])

    def nogoods(self, budget: Budget) -> list[Nogood]:
        """The separate reasons why no fill exists; none if one avoids all clashes so far."""
        switches, found = list(self._clashes), []
        while self._formula.solve(budget, switches) is Verdict.INFEASIBLE:
            core = self._formula.core()
            found.append(self._nogood(tuple(self._clashes[switch] for switch in core)))
            switches = sorted(set(switches).difference(core))
        return found

    def refill(self, cells: list[str | None], budget: Budget) -> None:
        """Change the drawn letters into a fill that avoids all clashes so far."""
        self._formula.prefer(
            [
                variable if letter == cells[cell] else -variable
                for cell, choice in self._choices.items()
                for letter, variable in choice.items()
            ]
        )
        self._formula.solve(budget, list(self._clashes))
        true = self._formula.true_variables()
        for cell, choice in self._choices.items():
            allowed = [c for c in self._alphabet if c not in choice or choice[c] in true]
            if cells[cell] not in allowed:
                cells[cell] = allowed[0]

    def _holds(self, cell: Cell, letter: str) -> int:
        choice = self._choices.setdefault(cell, {})
        if letter not in choice:
            (choice[letter],) = self._formula.new_variables(1)
            if len(choice) == len(self._alphabet):
                self._formula.add(list(choice.values()))
        return choice[letter]

    def _nogood(self, clashes: tuple[Clash, ...]) -> Nogood:
        cells = {cell for clash in clashes for cell in clash.path}
        letters = frozenset((cell, self._laid[cell]) for cell in cells if cell in self._laid)
        return Nogood(clashes, letters, frozenset(cell for cell in cells if cell not in self._laid))
