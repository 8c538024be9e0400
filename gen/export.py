"""A request as a formula for other solvers, and the proof that it has no model."""

from collections.abc import Iterator

from onceword.core.budget import Budget
from onceword.core.errors import VerificationError
from onceword.core.request import Request
from onceword.solvers import Verdict, sat
from onceword.solvers.models.cnf import RequestFormula, estimated_literals
from onceword.solvers.models.constraints import Clause, check_literals

_PREAMBLE = """\
A word search request, stated by Onceword. Its models are the request's puzzles.
It holds the placements, one letter a cell, no word inside another, each word exactly once,
the absent and blocked words, the fill's alphabet or the message, the pins and every bound.
To read a model, keep the lines below whose VARIABLE is true. Rows and columns count from 1.
  cell VARIABLE ROW COL LETTER
  word VARIABLE ROW COL DOWN RIGHT LETTERS"""


def check_formula_size(request: Request) -> None:
    check_literals(estimated_literals(request))


def stated(request: Request) -> tuple[RequestFormula, list[str]]:
    """The formula, and the comments by which its models are read."""
    formula = RequestFormula(request)
    return formula, [*_PREAMBLE.splitlines(), *_summary(request), *_legend(request, formula)]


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


def _summary(request: Request) -> Iterator[str]:
    rules = request.rules
    yield f"size {request.shape.rows} {request.shape.cols}"
    yield f"directions {'any' if rules.any_angle else ','.join(rules.compass)}"
    yield f"wrap {'yes' if rules.wrap else 'no'}"
    if rules.max_step:
        yield f"max-step {rules.max_step}"
    yield from (f"absent {''.join(word.letters)}" for word in request.absent)
    yield from (f"bound {bounds.name}" for bounds in request.demands)


def _legend(request: Request, formula: RequestFormula) -> Iterator[str]:
    for (cell, letter), variable in formula.holds.items():
        row, col = divmod(cell, request.shape.cols)
        yield f"cell {variable} {row + 1} {col + 1} {letter}"
    for variable, (word, placement) in formula.placements.items():
        row, col, (down, right) = request.board.occurrence(placement)
        letters = "".join(request.words[word].letters)
        yield f"word {variable} {row + 1} {col + 1} {down} {right} {letters}"
