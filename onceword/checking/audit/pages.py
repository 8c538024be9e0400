"""One page of a book's PDF against the stored puzzles that it should show."""

import re
from collections.abc import Collection, Iterator, Sequence
from functools import partial

from onceword.catalog.languages import load_language
from onceword.checking.audit import expected
from onceword.checking.audit.disguises import with_disguises
from onceword.checking.audit.expected import Item, Settings
from onceword.checking.audit.messages import answer_faults, blank_faults
from onceword.checking.audit.misprints import Misprint, Puzzles, fault, name_of
from onceword.checking.audit.panels import (
    SeenGrid,
    entries_end,
    entry_faults,
    find_grid,
    grid_at,
    grid_fault,
    index_of,
    outline_faults,
    overprints,
    spans_in,
)
from onceword.checking.audit.tasks import (
    first_letter_faults,
    instruction_faults,
    level_faults,
    passage_faults,
)
from onceword.checking.report import Finding
from onceword.core.letters import is_leftward, visible
from onceword.core.puzzle import Puzzle
from onceword.reading.sources.ink import Ink, Line


def page_faults(
    ink: Ink, page: int, kind: str, numbers: Sequence[int], puzzles: Puzzles, settings: Settings
) -> Iterator[Misprint]:
    numbers = [number for number in numbers if number in puzzles]
    if kind == "traces":  # A puzzle's may take several pages, which are compared together.
        return
    if kind == "hints":
        yield from hint_faults(ink.lines, [page] * (len(ink.lines) + 1), numbers, puzzles, settings)
        return
    grids: dict[int, SeenGrid] = {}
    end = 0
    for number in numbers:
        own = settings.of_puzzle(number)
        hidden = own.hide_fill and kind == "solution"
        rows = expected.grid_rows(puzzles[number], lowercase=own.lowercase, hide_fill=hidden)
        if seen := find_grid(rows, ink.lines, end):
            grids[number], end = seen, seen.end
        else:
            yield Misprint(
                number, page, fault(f"the grid of {name_of(kind, [number])} is not there")
            )
    ends = [*(seen.start for seen in grids.values()), len(ink.lines)][1:]
    for (number, seen), end in zip(grids.items(), ends, strict=True):
        own = settings.of_puzzle(number)
        for finding in _panel_faults(ink, kind, puzzles[number], seen, end, own):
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
        own = with_disguises(puzzles[number], settings.of_puzzle(number), lines[at:])
        items = expected.hints(puzzles[number], own)
        if (end := entries_end(items, lines, at)) is not None:
            at = end
            continue
        page = pages[min(at + 1, len(lines))]
        for finding in _list_faults(items, lines[at:], "the hints", settings):
            yield Misprint(number, page, finding)


def _panel_faults(
    ink: Ink, kind: str, puzzle: Puzzle, seen: SeenGrid, end: int, settings: Settings
) -> Iterator[Finding]:
    solved, after = kind == "solution", ink.lines[seen.end : end]
    if seen.lattice:
        yield from overprints(puzzle, seen, ink.lines)
        spans = spans_in(puzzle, seen.lattice, ink.outlines)
        yield from outline_faults(expected.outlines(puzzle) if solved else [], spans)
        are_due = settings.first_letters and not solved
        yield from first_letter_faults(puzzle, seen.lattice, ink, are_due=are_due)
    else:
        yield grid_fault(seen, "the solution" if solved else "the grid")
    if settings.tiled and puzzle.rules.wrap and not solved:
        border = expected.border_rows(puzzle, settings)
        if not grid_at(border, after, 0):
            yield fault("the border does not repeat the opposite sides")
    if not (solved or _has_title(puzzle, ink.lines[: seen.start], settings)):
        yield fault(f"the title {puzzle.title!r} is not there")
    if solved and not settings.is_early:
        yield from answer_faults(puzzle, after)
    elif not settings.is_early:
        yield from blank_faults(puzzle, ink, seen.end, end, settings)
    yield from level_faults(settings, ink, ink.lines[: seen.start], solved=solved)
    if not solved:
        yield from instruction_faults(settings, ink.lines[: seen.start])
    yield from _entry_faults(puzzle, after, with_disguises(puzzle, settings, after), solved=solved)


def _entry_faults(
    puzzle: Puzzle, lines: Sequence[Line], settings: Settings, *, solved: bool
) -> Iterator[Finding]:
    """Of the key; or of the passage, or the list and the word bank that follows it."""
    if solved:
        parts = {"the key": _key(puzzle, lines, settings)}
    elif expected.has_passage(puzzle, settings):
        yield from passage_faults(puzzle, lines)
        return
    else:
        parts = {
            "the list": _as_cased(puzzle, expected.listed(puzzle, settings), lines),
            "the word bank": _as_cased(puzzle, expected.bank(puzzle, settings), lines),
        }
    for what, items in parts.items():
        if entries_end(items, lines, lined=settings.is_numbered and what == "the list") is None:
            yield from _list_faults(items, lines, what, settings)


def _has_title(puzzle: Puzzle, above: Sequence[Line], settings: Settings) -> bool:
    """True also where the book's wording may leave it out, or the line is turned about."""
    if settings.forms is not None or "{title}" not in settings.wording.phrase("book_numbered"):
        return True
    text = "".join(line.text for line in above)
    uncounted = re.sub(r" \d+$", "", puzzle.title)  # A book shows no count of a list's puzzles.
    return visible(uncounted) in text or any(map(is_leftward, text))


def _as_cased(puzzle: Puzzle, typed: list[Item], lines: Sequence[Line]) -> list[Item]:
    """As typed, or in capitals, whichever the page is nearer to."""
    raised = partial(load_language(puzzle.language).in_capitals, keep_accents=puzzle.keep_accents)
    capitals = [item._replace(text=raised(item.text)) for item in typed]
    firsts = {line.text for line in lines}
    return max(typed, capitals, key=lambda items: sum(_begun(each, firsts) for each in items))


def _begun(item: Item, lines: Collection[str]) -> bool:
    text = visible(item.text)
    return any(text[:end] in lines for end in range(len(text), 1, -1))


def _key(puzzle: Puzzle, lines: Sequence[Line], settings: Settings) -> list[Item]:
    """A worksheet's key has every word's place, if there is room. So an answer has its question."""
    if settings.is_numbered:
        paired, short = (expected.key(puzzle, settings, paired=each) for each in (True, False))
        is_paired = any(index_of(item, lines) is not None for item in set(paired) - set(short))
        return paired if is_paired else short
    if settings.worksheets:
        full = expected.key(puzzle, settings, full=True)
        if any(index_of(item, lines) is not None for item in full):
            return full
        if settings.forms is not None and puzzle.rules.classic:  # It may be in other words.
            return []
    return expected.key(puzzle, settings)


def _list_faults(
    items: Sequence[Item], lines: Sequence[Line], what: str, settings: Settings
) -> list[Finding]:
    """Why the lines are not just these items."""
    known = list(filter(settings.knows, items))
    faults = entry_faults(known, lines, what)
    if faults or len(known) < len(items):
        return faults
    return [fault(f"the entries of {what} are not just the stored ones")]
