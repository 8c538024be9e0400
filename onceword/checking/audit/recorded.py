"""A PDF whose folder records its pages and settings: each page must be there, once and in order."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from onceword.books.outputs import PANEL_KINDS, PageRecord, text_digest
from onceword.checking.audit.expected import Settings
from onceword.checking.audit.misprints import (
    Comparison,
    Misprint,
    Puzzles,
    displaced,
    fault,
    name_of,
)
from onceword.checking.audit.pages import page_faults
from onceword.checking.audit.traces import trace_faults
from onceword.reading.sources.ink import Ink, Line


def compare_recorded(
    inks: Sequence[Ink], records: Sequence[PageRecord], puzzles: Puzzles, settings: Settings
) -> Comparison:
    digests = [text_digest("".join(line.text for line in ink.lines)) for ink in inks]
    indices = _identified(digests, [record.digest for record in records])
    faults = list(_out_of_place(indices, records))
    pages: dict[int, int] = {}
    traced = defaultdict[int, dict[int, Sequence[Line]]](dict)
    for page, (ink, digest, index) in enumerate(zip(inks, digests, indices, strict=True), 1):
        if index is None or index in indices[: page - 1]:
            continue
        kind, numbers, _ = record = records[index]
        pages |= dict.fromkeys(numbers if kind == "puzzle" else (), page)
        for number in numbers if kind == "traces" else ():
            traced[number][page] = ink.lines
        found = list(page_faults(ink, page, kind, numbers, puzzles, settings))
        if digest != record.digest and not found:
            detail = f"the text of {name_of(kind, numbers)} is not as it was printed"
            found = [Misprint(min(numbers, default=0), page, fault(detail))]
        faults += found
    for number, puzzle in puzzles.items():
        faults += trace_faults(number, puzzle, traced[number], settings.of_puzzle(number))
    recorded = {(record.kind, number) for record in records for number in record.numbers}
    faults += [
        Misprint(number, None, fault(f"no page has {name_of(kind, [number])}"))
        for number in puzzles
        for kind in PANEL_KINDS
        if (kind, number) not in recorded and (kind != "hints" or settings.of_puzzle(number).hints)
    ]
    return pages, faults


def _identified(seen: Sequence[str], recorded: Sequence[str]) -> list[int | None]:
    """Which page of the record each is. One that is like none is taken for the next that is due.

    One that is like several, as a blank page is, is taken for the nearest.
    """
    alike = defaultdict[str, list[int]](list)
    for at, digest in enumerate(recorded):
        alike[digest].append(at)
    present, indices, due = set(seen), list[int | None](), 0
    for digest in seen:
        index = min(alike[digest], key=lambda at: abs(at - due), default=None)
        if due < len(recorded):
            is_altered = index is None and recorded[due] not in present
            if digest == recorded[due] or is_altered:
                index = due
        indices.append(index)
        if index is not None:
            due = index + 1
    return indices


def _out_of_place(indices: list[int | None], records: Sequence[PageRecord]) -> Iterator[Misprint]:
    def misprint(index: int, page: int | None, detail: str) -> Misprint:
        kind, numbers, _ = records[index]
        detail = detail.format(page=index + 1, name=name_of(kind, numbers))
        return Misprint(min(numbers, default=0), page, fault(detail))

    pages: dict[int, int] = {}
    for page, index in enumerate(indices, 1):
        if index is None:
            yield Misprint(0, page, fault("this is no page of the book"))
        elif pages.setdefault(index, page) != page:
            yield misprint(index, page, f"it repeats page {pages[index]} ({{name}})")
    for index in sorted(set(range(len(records))) - pages.keys()):
        yield misprint(index, None, "page {page} ({name}) is missing")
    order = list(pages)
    for index in map(order.__getitem__, displaced(order)):
        yield misprint(
            index, pages[index], "it is out of order, and should be page {page} ({name})"
        )
