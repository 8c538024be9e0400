"""A PDF whose folder records neither its pages nor its settings, which are worked out from it.

A setting is what most of the book shows. A worded entry is compared only if the book has another
of its form, since the wording may be the publisher's.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby, product
from typing import NamedTuple, TypeVar

from onceword.catalog.wording import COUNTED_STEPS, Wording, phrases
from onceword.checking.audit import expected
from onceword.checking.audit.expected import Item, Row, Settings
from onceword.checking.audit.misprints import (
    Comparison,
    Misprint,
    Puzzles,
    displaced,
    fault,
    name_of,
)
from onceword.checking.audit.pages import hint_faults, page_faults
from onceword.checking.audit.panels import SeenGrid, find_grid, grid_at, index_of, spans_in
from onceword.core.letters import visible
from onceword.reading.sources.ink import Ink, Line

Each = TypeVar("Each")

_TRIES = 8  # Puzzles or entries that are looked at to settle one question.


class _Panel(NamedTuple):
    page: int
    kind: str
    number: int
    after: Sequence[Line]
    """The lines that follow its grid."""
    hides_fill: bool


def compare_unrecorded(
    inks: Sequence[Ink], puzzles: Puzzles, *, count: int | None, is_bound: bool, has_tasks: bool
) -> Comparison:
    """`count` is the number of pages, if it is known."""
    lowercase = _is_lowercase(inks, puzzles)
    panels = _panels(inks, puzzles, lowercase)
    solutions = [panel for panel in panels if panel.kind == "solution"]
    hidden = 2 * sum(panel.hides_fill for panel in solutions) > len(solutions)
    settings = Settings(
        lowercase=lowercase,
        hide_fill=hidden,
        worksheets=not is_bound,
        is_early=True,
        has_tasks=has_tasks,
    )
    panels = sorted([*panels, *_damaged(inks, puzzles, panels, settings)], key=lambda p: p.page)
    between = _between(len(inks), panels)
    lines = [line for page in between for line in inks[page - 1].lines]
    settings = _settled(settings, inks, puzzles, panels, lines)

    faults = list(_out_of_place(panels, puzzles))
    if not faults and count not in (None, len(inks)):
        faults.append(Misprint(0, None, fault(f"it has {len(inks)} pages, and had {count}")))
    if not faults and is_bound:
        faults += _misnumbered(inks, {panel.page for panel in panels})
    for (page, kind), some in groupby(panels, lambda panel: panel[:2]):
        numbers = [panel.number for panel in some]
        faults += page_faults(inks[page - 1], page, kind, numbers, puzzles, settings)
    if settings.hints:
        pages = [page for page in between for _ in inks[page - 1].lines]
        faults += hint_faults(lines, [*pages, pages[-1]], list(puzzles), puzzles, settings)
    return {p.number: p.page for p in reversed(panels) if p.kind == "puzzle"}, faults


def _letters(row: Row) -> str:
    return "".join(sorted("".join([letter for _, _, letter in row])))


def _is_lowercase(inks: Sequence[Ink], puzzles: Puzzles) -> bool:
    seen = {line.text for ink in inks for line in ink.lines}

    def rows_seen(lowercase: bool) -> int:
        some = list(puzzles.values())[:_TRIES]
        rows = (row for each in some for row in expected.grid_rows(each, lowercase=lowercase))
        return sum("".join(letter for _, _, letter in row) in seen for row in rows)

    return rows_seen(True) > rows_seen(False)


def _panels(inks: Sequence[Ink], puzzles: Puzzles, lowercase: bool) -> list[_Panel]:
    """Each whole grid. Outlines, or a hidden fill, tell a solution."""
    by_first_row = defaultdict[str, list[tuple[int, bool, list[Row]]]](list)
    for hidden, (number, puzzle) in product((False, True), puzzles.items()):
        rows = expected.grid_rows(puzzle, lowercase=lowercase, hide_fill=hidden)
        by_first_row[_letters(rows[0])].append((number, hidden, rows))
    panels, times = [], Counter[int]()
    for page, ink in enumerate(inks, 1):
        end = 0
        for at, line in enumerate(ink.lines):
            tried = by_first_row.get("".join(sorted(line.text)), []) if at >= end else []
            found = [(n, h, seen) for n, h, rows in tried if (seen := grid_at(rows, ink.lines, at))]
            if not found:
                continue
            # Solutions with no fill may be alike.
            number, hidden, seen = min(found, key=lambda each: (-each[2].end, times[each[0]]))
            assert seen.lattice
            solved = hidden or spans_in(puzzles[number], seen.lattice, ink.outlines)
            kind, end = "solution" if solved else "puzzle", seen.end
            panels.append(_Panel(page, kind, number, ink.lines[end:], hidden))
            times[number] += 1
    return panels


def _damaged(
    inks: Sequence[Ink], puzzles: Puzzles, panels: Sequence[_Panel], settings: Settings
) -> Iterator[_Panel]:
    """The grids of which only most is there, on the pages where they would be due."""
    pages = {(panel.kind, panel.number): panel.page for panel in panels}
    order = list(product(("puzzle", "solution"), puzzles))
    for at, (kind, number) in enumerate(order):
        if (kind, number) in pages:
            continue
        hidden = settings.hide_fill and kind == "solution"
        rows = expected.grid_rows(puzzles[number], lowercase=settings.lowercase, hide_fill=hidden)
        first = next((pages[each] for each in reversed(order[:at]) if each in pages), 1)
        last = next((pages[each] for each in order[at:] if each in pages), len(inks))
        for page in range(first, last + 1):
            seen: SeenGrid | None = find_grid(rows, inks[page - 1].lines)
            if seen and not seen.lattice:
                yield _Panel(page, kind, number, inks[page - 1].lines[seen.end :], hidden)
                pages[kind, number] = page
                break


def _between(count: int, panels: Sequence[_Panel]) -> list[int]:
    """The pages on which hints may stand: those with no grid, after the first puzzle."""
    taken = {panel.page for panel in panels}
    return [page for page in range(min(taken, default=count), count + 1) if page not in taken]


def _settled(
    settings: Settings,
    inks: Sequence[Ink],
    puzzles: Puzzles,
    panels: Sequence[_Panel],
    between: Sequence[Line],
) -> Settings:
    """The settings with the list, the hints, the border and the forms that the book shows."""
    unsolved = [panel for panel in panels if panel.kind == "puzzle"]
    clued = [p for p in unsolved if any(word.clue for word in puzzles[p.number].words)]
    tried = _spread(clued) or _spread(unsolved)

    def share(kind: str) -> float:
        seen = [
            index_of(item, panel.after) is not None
            for panel in tried
            for item in expected.listed(puzzles[panel.number], replace(settings, list=kind))
            if not item.text.isdecimal()  # It may be the number of a row.
        ]
        return sum(seen) / max(1, len(seen))

    kind = max(("words", "clues", "lengths"), key=share)
    if share(kind) <= 1 / 3:
        text = "".join(line.text for ink in inks for line in ink.lines)
        tasks = {"words": "Find each word of the list", "clues": "Solve each clue"}.items()
        kind = next((k for k, task in tasks if visible(task) in text), "none")
    settings = replace(settings, list=kind)

    counting = Wording({key: phrases()[key] for key in COUNTED_STEPS})  # As in "1 down 1 right".
    settings = max(
        (
            _with_forms(replace(settings, wording=wording), puzzles, panels, between)
            for wording in (counting, Wording())
        ),
        key=lambda each: len(each.forms or ()),
    )
    wrapping = _spread([panel for panel in unsolved if puzzles[panel.number].rules.wrap])

    def borders(each: Settings) -> int:
        rows = ((expected.border_rows(puzzles[p.number], each), p.after) for p in wrapping)
        return sum(grid_at(border, after, 0) is not None for border, after in rows)

    settings = max((replace(settings, least_border=least) for least in (True, False)), key=borders)
    return replace(settings, tiled=borders(settings) > 0)


def _with_forms(
    settings: Settings, puzzles: Puzzles, panels: Sequence[_Panel], between: Sequence[Line]
) -> Settings:
    """The settings with the hints and the forms that the book shows in their wording."""
    forms = _forms(
        (expected.listed(puzzles[p.number], settings), p.after)
        for p in panels
        if p.kind == "puzzle"
    )
    forms |= _forms(
        (expected.key(puzzles[p.number], settings), p.after) for p in panels if p.kind == "solution"
    )
    tried = _spread(list(puzzles.values()), 3 * _TRIES)
    for hints in ("starts", "steps"):
        hinted = replace(settings, hints=hints)
        if seen := _forms((expected.hints(puzzle, hinted), between) for puzzle in tried):
            settings, forms = hinted, forms | seen
    return replace(settings, forms=forms)


def _spread(items: Sequence[Each], count: int = _TRIES) -> Sequence[Each]:
    return items[:: len(items) // count + 1]


def _forms(lists: Iterable[tuple[Sequence[Item], Sequence[Line]]]) -> set[str]:
    """The forms of the items that stand in their lines."""
    seen, misses = set(), Counter[str]()
    for items, lines in lists:
        for form, item in {item.form: item for item in items}.items():
            if form not in seen and misses[form] < _TRIES:
                misses[form] += 1
                if index_of(item, lines) is not None:
                    seen.add(form)
    return seen


def _out_of_place(panels: Sequence[_Panel], puzzles: Puzzles) -> Iterator[Misprint]:
    pages: dict[tuple[str, int], int] = {}
    for page, kind, number, *_ in panels:
        if (kind, number) in pages:
            detail = f"it repeats {name_of(kind, [number])} from page {pages[kind, number]}"
            yield Misprint(number, page, fault(detail))
        pages.setdefault((kind, number), page)
    ranks = {each: at for at, each in enumerate(product(("puzzle", "solution"), puzzles))}
    for kind, number in ranks:
        if (kind, number) not in pages:
            yield Misprint(number, None, fault(f"no page has {name_of(kind, [number])}"))
    order = list(pages)
    for kind, number in map(order.__getitem__, displaced([ranks[each] for each in order])):
        detail = f"{name_of(kind, [number])} is out of order"
        yield Misprint(number, pages[kind, number], fault(detail))


def _misnumbered(inks: Sequence[Ink], pages: Iterable[int]) -> Iterator[Misprint]:
    for page in sorted(pages):
        foot = max(inks[page - 1].lines, key=lambda line: line.y).text
        if not (foot.endswith if page % 2 else foot.startswith)(str(page)):
            yield Misprint(0, page, fault("its foot does not have that number"))
