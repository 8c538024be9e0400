"""Variants of a request, each put to the pipeline for a bounded time."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from onceword.core import prices
from onceword.core.budget import Budget
from onceword.core.errors import Impossible, Unknown
from onceword.core.request import Request
from onceword.gen.pipeline import make_puzzle
from onceword.solvers import Verdict

Item = TypeVar("Item")

_SECONDS_A_TRIAL = 0.4
_SECONDS_A_WORD = 2e-3
_CHUNKS_FROM = 8  # Fewer items than this are deleted one by one.


def trial(request: Request, budget: Budget) -> Verdict:
    """Whether the request has a puzzle, so far as a portion of the budget can tell."""
    try:
        budget.spend(prices.setup(request))
        make_puzzle(
            request, budget.portion(_SECONDS_A_TRIAL + _SECONDS_A_WORD * len(request.words))
        )
    except Impossible:
        return Verdict.INFEASIBLE
    except Unknown:
        return Verdict.UNKNOWN
    return Verdict.FEASIBLE


def shrunk(
    items: Sequence[Item], suffice: Callable[[list[Item]], bool], budget: Budget
) -> list[Item]:
    """The items less all that the others `suffice` without. Earlier ones are deleted first."""
    kept, chunk = list(items), len(items) + 1
    while chunk > 1 and not budget.exhausted:
        chunk = min(chunk, len(kept)) // 2 if len(kept) >= _CHUNKS_FROM else 1
        kept = _without_chunks(kept, chunk, suffice, budget)
    return kept


def _without_chunks(
    kept: list[Item], chunk: int, suffice: Callable[[list[Item]], bool], budget: Budget
) -> list[Item]:
    start = 0
    while start < len(kept) and not budget.exhausted:
        if suffice(rest := kept[:start] + kept[start + chunk :]):
            kept = rest
        else:
            start += chunk
    return kept
