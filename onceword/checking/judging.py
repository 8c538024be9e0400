"""From cases to the parts of a report."""

from collections.abc import Sequence
from dataclasses import replace

from onceword.checking.report import CheckedPuzzle, Report, Unreadable
from onceword.checking.validator import Case, findings
from onceword.core.errors import InputError
from onceword.reading.sighting import Reading
from onceword.spec.settings import Settings


def judged(case: Case, source: str, settings: Settings) -> CheckedPuzzle:
    found = findings(case)
    if settings.get("strict"):
        found = [replace(finding, severity="error") for finding in found]
    shape, sighting = case.request.shape, case.sighting
    return CheckedPuzzle(
        source=source,
        page=sighting.page,
        title=sighting.title,
        rows=shape.rows,
        cols=shape.cols,
        words=len(case.request.words),
        findings=tuple(found),
        grid=sighting.grid,
    )


def judged_all(cases: Sequence[Case], reading: Reading, source: str, settings: Settings) -> Report:
    puzzles, unreadable = [], [Unreadable.of(source, *page) for page in reading.unreadable]
    for case in cases:
        try:
            puzzles.append(judged(case, source, settings))
        except InputError as error:
            unreadable.append(Unreadable.of(source, case.sighting.page, error))
    return Report(puzzles=tuple(puzzles), unreadable=tuple(unreadable), notes=reading.notes)
