"""The puzzles that the panels of Onceword's own PDF or DOCX show.

There, the part that each text plays is known from how it is set, so nothing is guessed.
"""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain
from typing import Literal

from onceword.core.errors import InputError, Note
from onceword.core.puzzle import Entry, Grid
from onceword.reading.recognise.keys import MOVES, step_of
from onceword.reading.recognise.stated import rules_of_legend
from onceword.reading.sighting import Hint, KeyLine, Pair, Reading, Sighting, Stated

PLACE = re.compile(rf"(.*): (?=.)(?:row (\d{{1,4}}), column (\d{{1,4}}))?(?:; )?({MOVES})?")
"""A line of a key or of the hints."""

_CLUE = re.compile(r".* \((\d{1,4})\)")
_LENGTH = re.compile(r"(\d{1,4}) (\D+)")
_ASIDE = re.compile(r"(.*) \((\D+)\)")
_NUMBER = re.compile(r"^\d+\. ")
_MOST_WRONG = 0.15  # Of a solution's letters. Unrelated grids differ in nine of ten.


@dataclass
class Panel:
    """A puzzle, its hints or its solution, as it is printed."""

    kind: Literal["puzzle", "hints", "solution"]
    page: int | None
    title: str = ""
    grid: Grid = ()
    lines: list[str] = field(default_factory=list)
    """The list, the hints or the key."""
    legend: str = ""
    arrows: tuple[str, ...] = ()
    """The compass directions that are drawn beside the legend."""
    numbered: bool = False
    margins: tuple[int, int, int, int] = (0, 0, 0, 0)
    """Rows and columns that only their numbers show: at the top, left, bottom and right."""
    shaded: frozenset[Pair] = frozenset()
    fault: str = ""


def own_reading(panels: Sequence[Panel]) -> Reading:
    """Each puzzle with its hints and its solution, which come in the same order."""
    unreadable = [(panel.page, InputError(panel.fault)) for panel in panels if panel.fault]
    puzzles, hints, solutions = (
        [panel for panel in panels if panel.kind == kind and not panel.fault]
        for kind in ("puzzle", "hints", "solution")
    )
    solved, strays = _paired(puzzles, solutions)
    unreadable += [(each.page, InputError("this solution has no puzzle")) for each in strays]
    if hints and len(hints) != len(puzzles):
        fault = f"there are hints for {len(hints)} of {len(puzzles)} puzzles"
        unreadable.append((hints[0].page, InputError(fault)))
        hints = []
    sightings = [
        _sighting(puzzle, hints[at].lines if hints else [], solved.get(at))
        for at, puzzle in enumerate(puzzles)
    ]
    unread = [s for s in solutions if s.numbered and not all(map(PLACE.fullmatch, s.lines))]
    notes = [
        Note("reading", f"page {each.page}: the key's rows and columns are not checked")
        for each in unread[:1]
    ]
    return Reading(tuple(sightings), tuple(unreadable), tuple(notes))


def _paired(puzzles: list[Panel], solutions: list[Panel]) -> tuple[dict[int, Panel], list[Panel]]:
    """Each puzzle's solution, by its letters or else by its turn; and those left over."""
    solved: dict[int, Panel] = {}
    waiting, strays = dict(enumerate(puzzles)), []
    for solution in solutions:
        at = next((at for at in waiting if _agrees(solution.grid, waiting[at].grid)), None)
        if at is None:
            strays.append(solution)
        else:
            solved[at] = solution
            del waiting[at]
    return solved | dict(zip(waiting, strays, strict=False)), strays[len(waiting) :]


def _agrees(part: Grid, whole: Grid) -> bool:
    if (len(part), len(part[0])) != (len(whole), len(whole[0])):
        return False
    pairs = zip(chain.from_iterable(part), chain.from_iterable(whole), strict=True)
    same = [shown == letter for shown, letter in pairs if shown]
    return same.count(False) <= _MOST_WRONG * len(same)


def _sighting(puzzle: Panel, hints: list[str], solution: Panel | None) -> Sighting:
    rules, count, understood = rules_of_legend(puzzle.legend, puzzle.arrows)
    # Only a numbered grid can have other rules than those that its arrows show.
    known = understood or not puzzle.numbered
    key = [_key_line(line, solution, rules.any_angle or not known) for line in _lines(solution)]
    named = {line.text for line in key}
    lengths = _lengths(puzzle.lines)
    words = [line for line in puzzle.lines if line in named or line not in lengths]
    unnamed = [lengths[line] for line in puzzle.lines if line not in words] + [0] * count
    key = [_maybe_secret(line, words, has_unnamed=bool(unnamed) or not words) for line in key]
    margins = tuple(map(max, puzzle.margins, (solution or puzzle).margins))
    top, left = margins[:2]
    return Sighting(
        grid=_padded(puzzle.grid, *margins),
        words=tuple(map(Entry, words)),
        unnamed=tuple(unnamed) if puzzle.lines or understood else None,
        key=tuple(key),
        hints=tuple(_hints(hints, words, lengths)),
        title=puzzle.title,
        page=puzzle.page,
        solution=_padded(solution.grid, *margins) if solution else None,
        shaded=frozenset((r + top, c + left) for r, c in solution.shaded) if solution else None,
        stated=Stated(rules=rules, rules_are_known=known, language=None, key_is_exact=True),
    )


def _lines(panel: Panel | None) -> list[str]:
    return panel.lines if panel else []


def _lengths(lines: list[str]) -> dict[str, int]:
    """The length that each line gives in the place of a word: as a clue's, or all alone."""
    bare = [found for line in lines if (found := _LENGTH.fullmatch(line))]
    units = {found[2] for found in bare}
    if len(bare) == len(lines) and len(units) == 1 and (len(lines) > 1 or "letters" in units):
        return {found[0]: int(found[1]) for found in bare}
    return {line: int(found[1]) for line in lines if (found := _CLUE.fullmatch(line))}


def _key_line(line: str, solution: Panel | None, counted: bool) -> KeyLine:
    line = _NUMBER.sub("", line) if counted else line
    if not (solution and solution.numbered):
        return KeyLine(text=line, points=())
    if found := PLACE.fullmatch(line):
        return KeyLine(text=found[1], points=_start(found), step=step_of(found[4]))
    return KeyLine(text=line.rpartition(": ")[0] or line, points=())


def _maybe_secret(line: KeyLine, listed: list[str], *, has_unnamed: bool) -> KeyLine:
    """Beside a whole list, any aside after an unlisted name is the wording for "secret"."""
    found = _ASIDE.fullmatch(line.text)
    if found and line.text not in listed and (found[2] == "secret" or not has_unnamed):
        return replace(line, text=found[1], secret=True)
    return line


def _hints(lines: list[str], words: list[str], lengths: dict[str, int]) -> Iterable[Hint]:
    for found in filter(None, map(PLACE.fullmatch, lines)):
        label = found[1]
        length = None if label in words else (lengths or _lengths([label])).get(label)
        yield Hint(KeyLine(text=label, points=_start(found), step=step_of(found[4])), length)


def _start(place: re.Match[str]) -> tuple[Pair, ...]:
    return ((int(place[2]) - 1, int(place[3]) - 1),) if place[2] else ()


def _padded(grid: Grid, top: int, left: int, bottom: int, right: int) -> Grid:
    blank = ((None,) * (left + len(grid[0]) + right),)
    rows = tuple((None,) * left + row + (None,) * right for row in grid)
    return blank * top + rows + blank * bottom
