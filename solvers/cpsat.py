"""The one adapter to CP-SAT: Boolean models, written in the text format of its `CpModelProto`.

That is three times as fast as building them from expression objects. A literal is the
index of a variable, and `~literal` is its negation, as in the proto itself.
"""

import threading
from collections.abc import Collection, Iterator
from importlib import import_module
from typing import TYPE_CHECKING

from onceword.core import prices
from onceword.core.budget import Budget
from onceword.solvers import Verdict

if TYPE_CHECKING:
    from ortools.sat.python.cp_model import CpModel, CpSolver

Literal = int

_FIELDS_A_PIECE = 10_000
_BRIEF = 0.3  # Seconds of work that Ctrl-C can wait for.

_thread = threading.local()


def load() -> None:
    """Import ortools now. It takes about half a second, which no time limit should count."""
    import_module("ortools.sat.python.cp_model")


class Model:
    """Boolean variables and constraints. `when` makes a constraint hold only if it is true."""

    def __init__(self) -> None:
        self._size = 0
        self._constraints: list[str] = []
        self._domains: dict[Literal, tuple[int, int]] = {}
        self._hint = ""
        self._objective = ""
        self._is_relaxed = False
        self._solution: list[int] = []

    def new_literals(self, count: int) -> range:
        self._size += count
        return range(self._size - count, self._size)

    def new_literal(self) -> Literal:
        self._size += 1
        return self._size - 1

    def fix(self, variable: Literal, value: bool) -> None:
        """Give a variable a value, until it is given another."""
        self._domains[variable] = int(value), int(value)

    def any_of(self, literals: list[Literal]) -> None:
        self._constraints.append(f"constraints{{bool_or{{literals:{literals}}}}}")

    def all_of(self, literals: list[Literal], when: Literal) -> None:
        self._constraints.append(
            f"constraints{{enforcement_literal:{when} bool_and{{literals:{literals}}}}}"
        )

    def exactly_one(self, literals: list[Literal]) -> None:
        self._constraints.append(f"constraints{{exactly_one{{literals:{literals}}}}}")

    def at_most_one(self, literals: list[Literal]) -> None:
        self._constraints.append(f"constraints{{at_most_one{{literals:{literals}}}}}")

    def between(
        self, variables: list[Literal], least: int, most: int | None, when: Literal
    ) -> None:
        """Bound the number of the variables that are true. None of them may be negated."""
        if most is None and least == len(variables):
            self.all_of(variables, when)
            return
        domain = [least, max(least, len(variables)) if most is None else most]
        self._constraints.append(
            f"constraints{{enforcement_literal:{when}"
            f" linear{{vars:{variables} coeffs:{[1] * len(variables)} domain:{domain}}}}}"
        )

    def distance_from(self, variables: list[Literal], least: int, most: int | None) -> Literal:
        """A whole number that is no less than the count of true variables is outside the bounds."""
        distance, far = self.new_literal(), least + len(variables)
        self._domains[distance] = 0, far
        sides = [(+1, least, 2 * far)] * bool(least) + [(-1, -far, most)] * (most is not None)
        self._constraints += [
            f"constraints{{linear{{vars:{[*variables, distance]}"
            f" coeffs:{[1] * len(variables) + [sign]} domain:{domain}}}}}"
            for sign, *domain in sides
        ]
        return distance

    def minimise(self, costs: dict[Literal, int], *, relaxed: bool = False) -> None:
        """Seek the least total cost of the true variables. None of them may be negated.

        If `relaxed`, a linear relaxation gives the bound, which pays only on larger searches.
        """
        self._is_relaxed = relaxed
        self._objective = f"objective{{vars:{list(costs)} coeffs:{list(costs.values())}}}"

    def hint(self, true: Collection[Literal], *, whole: bool) -> None:
        """Suggest that these variables are true and, if `whole`, that all others are false."""
        variables = list(range(self._size)) if whole else sorted(true)
        values = [1 if variable in true else 0 for variable in variables]
        self._hint = f"solution_hint{{vars:{variables} values:{values}}}"

    def text(self) -> Iterator[str]:
        """The model in protobuf's text format, in pieces short enough for Ctrl-C to cut in."""
        fields = ["variables{domain:[0,1]}"] * self._size
        for variable, (least, most) in self._domains.items():
            fields[variable] = f"variables{{domain:[{least},{most}]}}"
        fields += self._constraints
        fields.append(self._hint + self._objective)
        for start in range(0, len(fields), _FIELDS_A_PIECE):
            yield "\n".join(fields[start : start + _FIELDS_A_PIECE]) + "\n"

    def dump(self, comments: list[str], *, binary: bool) -> bytes:
        """A `CpModelProto` file. The binary form has no comments, so they become its name."""
        if not binary:
            return "".join([*(f"# {line}\n" for line in comments), *self.text()]).encode()
        from pathlib import Path
        from tempfile import TemporaryDirectory

        from ortools.sat.python.cp_model import CpModel

        model = CpModel()
        model.name = "\n".join(comments)
        with TemporaryDirectory() as folder:
            file = Path(folder, "model.pb")
            parsed = all(map(model.proto.merge_text_format, self.text()))
            if not (parsed and model.export_to_file(str(file))):
                raise AssertionError("CP-SAT could not write the model")
            return file.read_bytes()

    def solve(self, budget: Budget, seed: int) -> Verdict:
        """Search until the budget ends, repeatably: on one worker, by deterministic time."""
        from ortools.sat.python import cp_model

        loading = prices.CPSAT_CALL + sum(map(len, self._constraints)) * prices.CPSAT_CHARACTER
        budget.charge(loading)
        if budget.exhausted:
            return Verdict.UNKNOWN
        solver, model = cp_model.CpSolver(), _carrier()
        model.proto.parse_text_format("")
        if not all(map(model.proto.merge_text_format, self.text())):
            raise AssertionError("CP-SAT could not parse the model")
        _configure(solver, budget, seed)
        if self._is_relaxed:
            solver.parameters.linearization_level = 2
        if loading + budget.left < _BRIEF:
            solver.solve(model)
        else:
            _solve_interruptibly(solver, model)
        response = solver.response_proto
        budget.charge(response.deterministic_time * prices.CPSAT_TIME_UNIT)
        if response.status == cp_model.MODEL_INVALID:
            raise AssertionError(model.validate())
        if response.status in (cp_model.OPTIMAL, cp_model.FEASIBLE):
            self._solution = list(response.solution)
            return Verdict.FEASIBLE
        return Verdict.INFEASIBLE if response.status == cp_model.INFEASIBLE else Verdict.UNKNOWN

    def true_among(self, variables: range) -> list[Literal]:
        """The variables that are true in the last solution."""
        solution = self._solution
        return [variable for variable in variables if solution[variable]]


def _carrier() -> "CpModel":
    """This thread's `CpModel`. Making one costs as much as solving a small model, so it is kept."""
    if not hasattr(_thread, "model"):
        from ortools.sat.python.cp_model import CpModel

        _thread.model = CpModel()
    model: CpModel = _thread.model
    return model


def _configure(solver: "CpSolver", budget: Budget, seed: int) -> None:
    parameters = solver.parameters
    parameters.num_workers = 1
    parameters.random_seed = seed
    parameters.max_deterministic_time = budget.left / prices.CPSAT_TIME_UNIT
    parameters.max_time_in_seconds = max(0.0, budget.clock_left)
    parameters.catch_sigint_signal = False
    # On these purely Boolean models each of the following costs more than it saves.
    parameters.cp_model_presolve = False
    parameters.linearization_level = 0
    parameters.symmetry_level = 0
    parameters.cp_model_probing_level = 0


def _solve_interruptibly(solver: "CpSolver", model: "CpModel") -> None:
    """Solve in a thread, since Python handles Ctrl-C only between its own instructions."""
    done = threading.Event()

    def run() -> None:
        try:
            solver.solve(model)
        finally:
            done.set()

    threading.Thread(target=run, daemon=True).start()
    try:
        while not done.wait(0.1):
            pass
    except BaseException:
        del _thread.model  # The solver may read it a little longer.
        solver.stop_search()
        done.wait(_BRIEF)
        raise
