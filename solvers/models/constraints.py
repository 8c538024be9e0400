"""Boolean constraints that belong to no solver, and their forms as CNF and for CP-SAT."""

from collections.abc import Iterable, Sequence

from onceword.core.budget import Budget
from onceword.core.errors import InputError, VerificationError
from onceword.solvers import Verdict, cpsat, sat

TRUE = 1
"""The variable that is always true. A literal is a variable from 1, or its negative."""

MOST_LITERALS = 5_000_000

Clause = Sequence[int]


def check_literals(count: int) -> None:
    if count > MOST_LITERALS:
        raise InputError(
            f"the formula would have {count:,} literals or more, past the limit of"
            f" {MOST_LITERALS:,}, so nothing was written. Try a smaller --size, fewer words or"
            " --no-blocklist",
            kind="limit",
        )


class Constraints:
    """Clauses, and bounds on how many of some variables are true."""

    def __init__(self) -> None:
        self._size = TRUE
        self._literals = 0
        self._clauses: list[Clause] = [(TRUE,)]
        self._counts: list[tuple[list[int], int, int]] = []

    def new_variable(self) -> int:
        self._size += 1
        return self._size

    def require(self, *literals: int) -> None:
        """At least one of the literals is true."""
        self._grow(len(literals))
        # Not every reader of DIMACS accepts an empty clause.
        self._clauses.append(tuple(dict.fromkeys(literals)) or (-TRUE,))

    def between(self, variables: Iterable[int], least: int, most: int | None) -> None:
        counted = list(variables)
        most = len(counted) if most is None else min(most, len(counted))
        self._grow(len(counted))
        if max(least, 0) > most:
            self.require()
        elif least or most < len(counted):
            self._counts.append((counted, least, most))

    def either(self, literals: Sequence[int]) -> int:
        """A new variable that is true exactly when one of the literals is."""
        result = self.new_variable()
        self.require(-result, *literals)
        for literal in literals:
            self.require(-literal, result)
        return result

    def both(self, one: int, other: int) -> int:
        """A literal that is true exactly when these two are."""
        return -self.either([-one, -other])

    def cnf(self) -> tuple[int, list[Clause]]:
        """The number of variables and the clauses, with each count spelt out in clauses."""
        size, clauses = self._size, list(self._clauses)
        for variables, least, most in self._counts:
            size, more = sat.cardinality(variables, least, most, size)
            clauses += more
        return size, clauses

    def cpsat_model(self) -> cpsat.Model:
        """The same constraints on variables of the same numbers."""
        model = cpsat.Model()
        model.new_literals(self._size + 1)
        model.fix(0, False)
        for clause in self._clauses:
            model.any_of([literal if literal > 0 else ~-literal for literal in clause])
        for variables, least, most in self._counts:
            if least == most == 1:
                model.exactly_one(variables)
            else:
                model.between(variables, least, most, when=TRUE)
        return model

    def _grow(self, literals: int) -> None:
        self._literals += literals
        check_literals(self._literals)


def refutation(clauses: list[Clause], budget: Budget) -> list[str]:
    """The lines of a DRAT proof. Raises `Unknown` if the budget ends first."""
    with sat.Formula(with_proof=True) as formula:
        for clause in clauses:
            formula.add(clause)
        if formula.solve(budget) is Verdict.FEASIBLE:
            raise VerificationError(
                "the request was called impossible, yet its formula has a model."
                " This is a bug in Onceword; nothing was written"
            )
        return formula.proof()
