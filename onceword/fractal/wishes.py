"""Letters that the solver is asked for, as left to itself it repeats a few rare ones."""

from collections.abc import Iterable
from random import Random

from onceword.core import prices
from onceword.core.budget import Budget
from onceword.solvers import Verdict
from onceword.solvers.sat import Formula


class Wishes:
    """For each place, its variables from the most wanted. A wish that fails yields to the next."""

    def __init__(self, formula: Formula, places: Iterable[list[int]], rng: Random) -> None:
        self._formula, self._rng = formula, rng
        self._places = [(frozenset(order), order) for order in places]

    def granted(self, fixed: list[int], budget: Budget) -> bool:
        """Whether the `fixed` variables can be true. If so, the formula holds such a model."""
        taken = set(fixed)
        free = [order for variables, order in self._places if taken.isdisjoint(variables)]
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
