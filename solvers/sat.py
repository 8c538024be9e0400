"""The one adapter to python-sat. A literal is a variable from 1, or its negative."""

import threading
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property
from itertools import takewhile
from typing import Any, Self

from onceword.core import prices
from onceword.core.budget import Budget
from onceword.solvers import Verdict

_CONFLICTS_PER_SLICE = 2_000  # CaDiCaL cannot be interrupted, so it runs in short slices.


@contextmanager
def _leaving_ctrl_c_to_python() -> Iterator[None]:
    """Have python-sat act as it does off the main thread, where it sets no signal handler.

    Its handler jumps out of whatever is running, `malloc` included, and leaves Ctrl-C blocked.
    """
    from pysat.solvers import MainThread

    if threading.current_thread() is not threading.main_thread():
        yield
        return
    check = MainThread.check
    try:
        MainThread.check = lambda: False
        yield
    finally:
        MainThread.check = staticmethod(check)


def cardinality(
    variables: list[int], least: int, most: int, top: int
) -> tuple[int, list[list[int]]]:
    """The new top variable, and clauses by which `least` to `most` of the variables are true."""
    from pysat.card import CardEnc, EncType

    clauses = []
    encoding = EncType.seqcounter if most == 1 else EncType.kmtotalizer
    for encode, bound, idle in (CardEnc.atleast, least, 0), (CardEnc.atmost, most, len(variables)):
        if bound != idle:
            with _leaving_ctrl_c_to_python():
                encoded = encode(variables, bound, top_id=top, encoding=encoding)
            top = max(top, encoded.nv)
            clauses += encoded.clauses
    return top, clauses


class Formula:
    """Clauses in an incremental CaDiCaL. Use it in a `with` block."""

    def __init__(self, *, with_proof: bool = False) -> None:
        self._with_proof = with_proof
        self._size = 0

    @cached_property
    def _solver(self) -> Any:
        """It is made for the first clause, as many a fill has no clash."""
        from pysat.solvers import Cadical195

        return Cadical195(with_proof=self._with_proof)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        if "_solver" in vars(self):
            self._solver.delete()

    def new_variables(self, count: int) -> range:
        self._size += count
        return range(self._size - count + 1, self._size + 1)

    def add(self, clause: Sequence[int]) -> None:
        self._solver.add_clause(clause)

    def prefer(self, literals: Sequence[int]) -> None:
        """Have the search try these values first."""
        self._solver.set_phases(literals)

    def solve(self, budget: Budget, assumptions: Sequence[int] = ()) -> Verdict:
        """Feasible or infeasible; raises `Unknown` if the budget ends first."""
        budget.charge(len(assumptions) * prices.SAT_ASSUMPTION)
        while True:
            self._solver.conf_budget(_CONFLICTS_PER_SLICE)
            with _leaving_ctrl_c_to_python():
                answer = self._solver.solve_limited(assumptions=assumptions)
            if answer is not None:
                return Verdict.FEASIBLE if answer else Verdict.INFEASIBLE
            budget.spend(prices.SAT_SLICE)

    def true_variables(self) -> set[int]:
        return {literal for literal in self._solver.get_model() if literal > 0}

    def proof(self) -> list[str]:
        """The lines of a DRAT proof that the clauses have no model. Needs `with_proof`."""
        lines: list[str] = self._solver.get_proof()
        # The empty clause ends a proof. CaDiCaL may write deletions after it, or leave it out.
        return [*takewhile(lambda line: line.strip() != "0", lines), "0"]

    def core(self) -> list[int]:
        """Assumptions that together made the last answer infeasible."""
        return sorted(self._solver.get_core() or ())


def dump_cnf(variables: int, clauses: Sequence[Sequence[int]], comments: Iterable[str]) -> bytes:
    """A formula in DIMACS CNF."""
    lines = [f"c {comment}\n" for comment in comments]
    lines.append(f"p cnf {variables} {len(clauses)}\n")
    lines += (f"{' '.join(map(str, clause))} 0\n" for clause in clauses)
    return "".join(lines).encode()


def dump_drat(steps: Iterable[str]) -> bytes:
    """A proof in text DRAT."""
    return "".join(f"{step}\n" for step in steps).encode()
