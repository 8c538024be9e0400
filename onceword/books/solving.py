"""From a plan to its puzzles: those that are kept are read, and the others solved and saved."""

from collections import defaultdict, deque
from collections.abc import Iterable, Iterator
from concurrent.futures import Executor
from dataclasses import replace
from itertools import groupby
from math import inf
from pathlib import Path
from typing import NamedTuple, Protocol

from onceword.books.folder import BookFolder, read_puzzle_file
from onceword.books.keeping import TRIES_FOR_A_NEW_GRID, read_stored
from onceword.books.plan import Plan
from onceword.books.records import PuzzleFile, Rating, Redone, digest
from onceword.books.topics import Planned
from onceword.books.workers import Outcome, attempt, solve_in_order
from onceword.core.errors import Impossible, Unknown
from onceword.core.files import write_atomically
from onceword.core.processes import Progress
from onceword.core.puzzle import Puzzle
from onceword.core.request import Order
from onceword.gen.fulfil import fulfil
from onceword.solvers.difficulty import difficulty


class Workplace(Protocol):
    """Where puzzles are put as they are solved. If it `resumes`, some may be there already."""

    folder: BookFolder

    @property
    def resumes(self) -> bool: ...
    def work_file(self, name: str) -> Path: ...
    def add_puzzle(self, number: int, recorded: PuzzleFile, file: Path | None) -> None: ...


class Result(NamedTuple):
    """How a planned puzzle ended. `file` holds just this outcome, if any file does."""

    planned: Planned
    outcome: PuzzleFile | Impossible | Unknown
    file: Path | None = None
    solved_now: bool = True


def solve(planned: Planned) -> Puzzle:
    """One puzzle by itself. Only `solved` sees to it that no two grids of a book are the same."""
    if planned.order:
        return fulfil(planned.order)
    assert planned.kept
    puzzle = planned.topic.as_now_typed(read_stored(planned.kept.file).puzzle)
    return replace(puzzle, title=planned.title)


def solved(
    plan: Plan, run: Workplace, executor: Executor | None, progress: Progress | None = None
) -> Iterator[Result]:
    """Each puzzle's result, in the book's order and under its title there."""
    results = _saved(plan, run, executor, progress)
    for result in _in_order(results):
        outcome, title = result.outcome, result.planned.title
        if isinstance(outcome, PuzzleFile) and outcome.puzzle.title != title:
            retitled = replace(outcome, puzzle=replace(outcome.puzzle, title=title))
            result = result._replace(outcome=retitled, file=None)
        yield result


def rating_of(puzzle: Puzzle) -> Rating:
    found = difficulty(puzzle)
    return Rating(found.score, found.level)


def _saved(
    plan: Plan, run: Workplace, executor: Executor | None, progress: Progress | None
) -> Iterator[Result]:
    """The results in the plan's order. Each is in a file, from which a run can resume."""
    rated = plan.spec.is_rated
    grids = {*plan.series.grids, *(each.grid for each in plan.stored.values())}
    tasks = (_task(planned, run) for planned in plan)
    for (planned, file, earlier), outcome in solve_in_order(tasks, len(plan), executor):
        if planned.order and isinstance(outcome, Puzzle) and hash(outcome.grid) in grids:
            outcome, earlier = _another(planned.order, grids), None
        if isinstance(outcome, Puzzle):
            grids.add(hash(outcome.grid))
            rating = planned.kept.rating if planned.kept and rated else None
            puzzle = planned.topic.as_now_typed(outcome) if earlier else outcome
            if planned.replaces and not earlier:
                puzzle = _leaving_out_as(read_stored(planned.replaces.file).puzzle, puzzle)
            now = PuzzleFile(
                puzzle,
                planned.record,
                rating or (rating_of(puzzle) if rated else None),
                _redone(planned),
            )
            if now != earlier:
                file = run.work_file(f"kept-{file.name}") if planned.kept else file
                write_atomically(file, now.dump())
            yield Result(planned, now, file, solved_now=not earlier)
        else:
            yield Result(planned, outcome)
        if progress:
            progress(planned.number - plan.spec.first_number + 1, len(plan))


def _leaving_out_as(was: Puzzle, redone: Puzzle) -> Puzzle:
    """A redone puzzle still names the words that --fit found no room for."""
    notes = (note for note in was.notes if note.kind == "left-out")
    return replace(redone, unplaced=was.unplaced, notes=(*redone.notes, *notes))


def _redone(planned: Planned) -> Redone | None:
    if not (was := planned.replaces):
        return planned.kept and planned.kept.redone
    times, score = was.redone or (0, None)
    return Redone(times + 1, was.rating.score if score is None and was.rating else score)


def _in_order(results: Iterable[Result]) -> Iterator[Result]:
    def section_of(result: Result) -> tuple[int, str]:
        topic = result.planned.topic
        return topic.home.section_number, "lists" if topic.level else topic.spec.order

    for (_, order), section in groupby(results, section_of):
        yield from (_easiest_first if order == "difficulty" else iter)(section)


def _easiest_first(section: Iterable[Result]) -> Iterator[Result]:
    """A section's results by rising score, failures last. Numbers and titles stay in order.

    Puzzles are read back from their files, so that a long section is never held in memory.
    """
    waiting: list[tuple[float, Planned, Path | Impossible | Unknown, bool]] = []
    titles: dict[str, deque[str]] = defaultdict(deque)
    for planned, outcome, file, solved_now in section:
        titles[planned.topic.name].append(planned.title)
        planned = replace(planned, order=None)
        if isinstance(outcome, PuzzleFile):
            assert outcome.rating and file
            score = outcome.redone.score if outcome.redone else None
            waiting.append(
                (outcome.rating.score if score is None else score, planned, file, solved_now)
            )
        else:
            waiting.append((inf, planned, outcome, solved_now))
    first = waiting[0][1].number
    waiting.sort(key=lambda each: each[0])
    for number, (_, dealt, held, solved_now) in enumerate(waiting, first):
        planned = replace(dealt, number=number, title=titles[dealt.topic.name].popleft())
        if isinstance(held, Path):
            yield Result(planned, read_stored(held), held, solved_now)
        else:
            yield Result(planned, held)


def _task(
    planned: Planned, run: Workplace
) -> tuple[tuple[Planned, Path, PuzzleFile | None], Order | Puzzle]:
    """The puzzle's file and what that holds, with the puzzle or else the order for it."""
    if planned.kept:
        kept = read_stored(planned.kept.file)
        return (planned, planned.kept.file, kept), kept.puzzle
    assert planned.order
    order = planned.order
    on_offer = (*order.request.words, *(order.draw.spares if order.draw else ()))
    dealt = [planned.record.stated, planned.seed, [word.text for word in on_offer]]
    dealt.append(str(order.request.shape))
    file = run.work_file(f"{digest(repr(dealt))}.json")
    earlier = read_puzzle_file(file) if run.resumes else None
    return (planned, file, earlier), earlier.puzzle if earlier else order


def _another(order: Order, grids: set[int]) -> Outcome:
    for extra in range(1, TRIES_FOR_A_NEW_GRID + 1):
        request = replace(order.request, seed=order.request.seed + extra)
        outcome = attempt(replace(order, request=request))
        if not (isinstance(outcome, Puzzle) and hash(outcome.grid) in grids):
            return outcome
    return Unknown("no grid was found that differs from the earlier ones; try a larger size")
