"""A book's PDF against its stored puzzles: which pages it has, and what is on each."""

from collections.abc import Iterator, Mapping, Sequence
from difflib import SequenceMatcher
from typing import NamedTuple

from onceword.books.outputs import PANEL_KINDS, PageRecord, text_digest
from onceword.checking import due
from onceword.checking.due import Item, Settings
from onceword.checking.panels import (
    SeenGrid,
    entries_end,
    entry_faults,
    fault,
    find_grid,
    grid_at,
    grid_fault,
    index_of,
    outline_faults,
    overprints,
    spans_in,
)
from onceword.checking.report import Finding
from onceword.core.letters import is_leftward, visible
from onceword.core.puzzle import Puzzle
from onceword.reading.sources.ink import Ink, Line

Puzzles = Mapping[int, Puzzle]
"""By number."""

_NAMES = {"puzzle": "puzzle {}", "hints": "the hints of puzzle {}", "solution": "solution {}"}


class Misprint(NamedTuple):
    """`number` is the puzzle's, and 0 for a fault that is no one puzzle's."""

    number: int
    page: int | None
    finding: Finding


def name_of(kind: str, numbers: Sequence[int]) -> str:
    if kind not in _NAMES:
        return f"the {kind.replace('-', ' ')} page"
    return " and ".join(map(_NAMES[kind].format, numbers))


def by_the_record(
    inks: Sequence[Ink], records: Sequence[PageRecord], puzzles: Puzzles, settings: Settings
) -> tuple[dict[int, int], list[Misprint]]:
    """The page of each puzzle, and every fault."""
    digests = [text_digest("".join(line.text for line in ink.lines)) for ink in inks]
    indices = _identified(digests, [record.digest for record in records])
    faults = list(_out_of_place(indices, records))
    pages: dict[int, int] = {}
    for page, (ink, digest, index) in enumerate(zip(inks, digests, indices, strict=True), 1):
        if index is None or index in indices[: page - 1]:
            continue
        kind, numbers, _ = record = records[index]
        pages |= dict.fromkeys(numbers if kind == "puzzle" else (), page)
        found = list(page_faults(ink, page, kind, numbers, puzzles, settings))
        if digest != record.digest and not found:
            detail = f"the text of {name_of(kind, numbers)} is not as it was printed"
            found = [Misprint(min(numbers, default=0), page, fault(detail))]
        faults += found
    recorded = {(record.kind, number) for record in records for number in record.numbers}
    kinds = [kind for kind in PANEL_KINDS if kind != "hints" or settings.hints]
    faults += [
        Misprint(number, None, fault(f"no page has {name_of(kind, [number])}"))
        for number in puzzles
        for kind in kinds
        if (kind, number) not in recorded
    ]
    return pages, faults


def displaced(order: Sequence[int]) -> list[int]:
    """The places of the few items without which the rest would rise."""
    blocks = SequenceMatcher(None, order, sorted(order), autojunk=False).get_matching_blocks()
    return sorted(set(range(len(order))) - {a + n for a, _, size in blocks for n in range(size)})


def page_faults(
    ink: Ink, page: int, kind: str, numbers: Sequence[int], puzzles: Puzzles, settings: Settings
) -> Iterator[Misprint]:
    numbers = [number for number in numbers if number in puzzles]
    if kind == "hints":
        yield from hint_faults(ink.lines, [page] * (len(ink.lines) + 1), numbers, puzzles, settings)
        return
    grids: dict[int, SeenGrid] = {}
    hidden, end = settings.hide_fill and kind == "solution", 0
    for number in numbers:
        rows = due.grid_rows(puzzles[number], lowercase=settings.lowercase, hide_fill=hidden)
        if seen := find_grid(rows, ink.lines, end):
            grids[number], end = seen, seen.end
        else:
            yield Misprint(
                number, page, fault(f"the grid of {name_of(kind, [number])} is not there")
            )
    ends = [*(seen.start for seen in grids.values()), len(ink.lines)][1:]
    for (number, seen), end in zip(grids.items(), ends, strict=True):
        for finding in _panel_faults(ink, kind, puzzles[number], seen, end, settings):
            yield Misprint(number, page, finding)


def hint_faults(
    lines: Sequence[Line],
    pages: Sequence[int],
    numbers: Sequence[int],
    puzzles: Puzzles,
    settings: Settings,
) -> Iterator[Misprint]:
    """`pages` has the page of each line, and one more."""
    at = 0
    for number in numbers:
        items = due.hints(puzzles[number], settings)
        if (end := entries_end(items, lines, at)) is not None:
            at = end
            continue
        page = pages[min(at + 1, len(lines))]
        for finding in _list_faults(items, lines[at:], "the hints", settings):
            yield Misprint(number, page, finding)


def _identified(seen: Sequence[str], recorded: Sequence[str]) -> list[int | None]:
    """Which page of the record each is. One that is like none is taken for the next that is due."""
    index_of = {digest: index for index, digest in enumerate(recorded)}
    present, indices, last = set(seen), list[int | None](), -1
    for digest in seen:
        expected = recorded[last + 1] if last + 1 < len(recorded) else digest[::-1]
        is_next = digest == expected or not (digest in index_of or expected in present)
        index = last + 1 if is_next and last + 1 < len(recorded) else index_of.get(digest)
        indices.append(index)
        last = last if index is None else index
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


def _panel_faults(
    ink: Ink, kind: str, puzzle: Puzzle, seen: SeenGrid, end: int, settings: Settings
) -> Iterator[Finding]:
    solved, after = kind == "solution", ink.lines[seen.end : end]
    if seen.lattice:
        yield from overprints(puzzle, seen, ink.lines)
        spans = spans_in(puzzle, seen.lattice, ink.outlines)
        yield from outline_faults(due.outlines(puzzle) if solved else [], spans)
    else:
        yield grid_fault(seen, "the solution" if solved else "the grid")
    if settings.tiled and puzzle.rules.wrap and not solved:
        border = due.border_rows(puzzle, due.grid_rows(puzzle, lowercase=settings.lowercase))
        if not grid_at(border, after, 0):
            yield fault("the border does not repeat the opposite sides")
    if not (solved or _has_title(puzzle, ink.lines[: seen.start], settings)):
        yield fault(f"the title {puzzle.title!r} is not there")
    items = _key(puzzle, after, settings) if solved else due.listed(puzzle, settings)
    if entries_end(items, after) is None:
        yield from _list_faults(items, after, "the key" if solved else "the list", settings)


def _has_title(puzzle: Puzzle, above: Sequence[Line], settings: Settings) -> bool:
    """True also where the book's wording may leave it out, or the line is turned about."""
    if settings.forms is not None or "{title}" not in settings.wording.phrase("book_numbered"):
        return True
    text = "".join(line.text for line in above)
    return visible(puzzle.title) in text or any(map(is_leftward, text))


def _key(puzzle: Puzzle, lines: Sequence[Line], settings: Settings) -> list[Item]:
    """A worksheet's key has every word's place, if there is room."""
    if settings.worksheets:
        full = due.key(puzzle, settings, full=True)
        if any(index_of(item, lines) is not None for item in full):
            return full
        if settings.forms is not None and puzzle.rules.classic:  # It may be in other words.
            return []
    return due.key(puzzle, settings)


def _list_faults(
    items: Sequence[Item], lines: Sequence[Line], what: str, settings: Settings
) -> list[Finding]:
    """Why the lines are not just these items."""
    known = list(filter(settings.knows, items))
    faults = entry_faults(known, lines, what)
    if faults or len(known) < len(items):
        return faults
    return [fault(f"the entries of {what} are not just the stored ones")]
