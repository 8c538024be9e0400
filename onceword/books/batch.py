"""The batch: keep the puzzles that are stored, solve the others, and store those."""

from collections.abc import Iterator
from concurrent.futures import Executor
from dataclasses import replace
from typing import NamedTuple

from onceword.books.dealing import Deal, Place, Slot
from onceword.books.folder import BookFolder
from onceword.books.workers import Outcome, attempt, solve_in_order
from onceword.core.digest import order_digests
from onceword.core.errors import Unknown
from onceword.core.order import Order
from onceword.core.puzzle import Puzzle

_TRIES_FOR_A_NEW_GRID = 50


class Result(NamedTuple):
    """How a slot ended. `request` is the digest under which its puzzle is stored."""

    place: Place
    outcome: Outcome
    request: str | None
    kept: bool


def run_batch(
    deal: Deal, folder: BookFolder, executor: Executor | None, *, retitles: bool
) -> Iterator[Result]:
    """Each slot's result in order, its puzzle safely stored.

    Unless it `retitles`, a puzzle that was stored before keeps the title that it had.
    """
    grids: set[int] = set()
    tasks = (_task(slot, folder) for slot in deal)
    for (slot, stored_as), outcome in solve_in_order(tasks, len(deal), executor):
        if isinstance(outcome, Puzzle) and hash(outcome.grid) in grids:
            outcome, stored_as = _another(slot.order, grids), None
        if not isinstance(outcome, Puzzle):
            yield Result(slot.place, outcome, None, kept=False)
            continue
        grids.add(hash(outcome.grid))
        request = stored_as or _digest_of(slot.order, outcome)
        if not stored_as or (retitles and outcome.title != slot.order.title):
            outcome = replace(outcome, title=slot.order.title)
            folder.store(request, outcome)
        yield Result(slot.place, outcome, request, kept=bool(stored_as))


def _task(slot: Slot, folder: BookFolder) -> tuple[tuple[Slot, str | None], Order | Puzzle]:
    for request in order_digests(slot.order) if folder.was_used else ():
        if puzzle := folder.fetch(request):
            return (slot, request), puzzle
    return (slot, None), slot.order


def _digest_of(order: Order, puzzle: Puzzle) -> str:
    """Spares count only where they were used, so that a change to one remakes nothing else."""
    digests = order_digests(order)
    dealt = {word.text for word in order.request.words}
    return next(digests) if all(word.text in dealt for word in puzzle.words) else [*digests][-1]


def _another(order: Order, grids: set[int]) -> Outcome:
    """A puzzle from a later seed, for a small grid that came out the same as an earlier one."""
    for extra in range(1, _TRIES_FOR_A_NEW_GRID + 1):
        request = replace(order.request, seed=order.request.seed + extra)
        outcome = attempt(replace(order, request=request))
        if not (isinstance(outcome, Puzzle) and hash(outcome.grid) in grids):
            return outcome
    return Unknown("no grid was found that differs from the earlier ones; try a larger size")
