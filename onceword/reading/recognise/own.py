"""The puzzles that the panels of Onceword's own PDF or DOCX show.

There, the part that each text plays is known from its tag or style, so nothing is guessed.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain

from onceword.core.errors import InputError, Note
from onceword.core.letters import visible
from onceword.core.puzzle import Entry, Grid
from onceword.core.roles import PanelRole
from onceword.reading.recognise.keys import MOVES, step_of
from onceword.reading.recognise.questions import CLUE, by_number, questions_of, unnumbered
from onceword.reading.recognise.stated import rules_of_legend
from onceword.reading.recognise.translations import is_said, place_in_english
from onceword.reading.sighting import Hint, KeyLine, Pair, Reading, Sighting, Stated

PLACE = re.compile(rf"(.*): (?=.)(?:row (\d{{1,4}}), column (\d{{1,4}}))?(?:; )?({MOVES})?")
"""A line of a key or of the hints."""

_LENGTH = re.compile(r"(\d{1,4}) (\D+)")
_ASIDE = re.compile(r"(.*) \((\D+)\)")
_MOST_WRONG = 0.15  # Of a solution's letters. Unrelated grids differ in nine of ten.


@dataclass
class Panel:
    """A puzzle, its hints or its solution, as it is printed."""

    kind: PanelRole
    page: int | None
    title: str = ""
    grid: Grid = ()
    lines: list[str] = field(default_factory=list)
    """The list, the hints or the key."""
    disguised: bool = False
    """Whether the list is scrambled, or has no vowels."""
    bank: list[str] = field(default_factory=list)
    passage: str = ""
    reference: str = ""
    legend: str = ""
    arrows: tuple[str, ...] = ()
    """The compass directions that are drawn beside the legend."""
    numbered: bool = False
    margins: tuple[int, int, int, int] = (0, 0, 0, 0)
    """Rows and columns that only their numbers show: at the top, left, bottom and right."""
    shaded: frozenset[Pair] = frozenset()
    """A solution's words, or a puzzle's first letters."""
    blanks: int = 0
    message: str = ""
    fault: str = ""


def own_reading(panels: Sequence[Panel]) -> Reading:
    """Each puzzle with its hints and its solution, which come in the same order."""
    panels = list(map(_in_english, panels))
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


def _in_english(panel: Panel) -> Panel:
    has_places = panel.kind == "hints" or (panel.kind == "solution" and panel.numbered)
    return replace(panel, lines=list(map(place_in_english, panel.lines))) if has_places else panel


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
    asked = by_number(puzzle.lines)
    if not (puzzle.disguised or (1 in asked and len(asked) == len(puzzle.lines))):
        asked = {}
    key = [_unpaired(line, asked) for line in _key(solution)] if solution else []
    answers = by_number([line.text for line in key])
    if asked or rules.any_angle or not known:
        key = [replace(line, text=unnumbered(line.text)) for line in key]
    lines = [*map(unnumbered, puzzle.lines)] if asked else puzzle.lines
    named = {line.text for line in key}
    # A solution names all that a list alludes to. If it names none, the list is of words.
    alludes = not solution or not all(_ASIDE.fullmatch(text) for text in named)
    lengths = _lengths(lines) if alludes else {}
    if puzzle.disguised:
        lengths, named = dict.fromkeys(lines, 0), set()
    words = [line for line in lines if line in named or line not in lengths]
    unnamed = [lengths[line] for line in lines if line not in words] + [0] * count
    if puzzle.bank:
        words, unnamed = puzzle.bank, unnamed[len(puzzle.bank) :]
    wanted = len(words) + len(unnamed) if unnamed else 0
    key = [_maybe_secret(line, words, spare=at >= wanted) for at, line in enumerate(key)]
    margins = tuple(map(max, puzzle.margins, (solution or puzzle).margins))
    top, left = margins[:2]
    return Sighting(
        grid=_padded(puzzle.grid, *margins),
        words=tuple(map(Entry, words)),
        unnamed=tuple(unnamed) if lines or puzzle.bank or understood else None,
        key=tuple(key),
        hints=_hints(hints, words, asked, answers if puzzle.disguised else None),
        questions=questions_of(asked, answers, disguised=puzzle.disguised),
        firsts=frozenset((r + top, c + left) for r, c in puzzle.shaded),
        passage=puzzle.passage,
        reference=puzzle.reference,
        title=puzzle.title,
        page=puzzle.page,
        solution=_padded(solution.grid, *margins) if solution else None,
        shaded=frozenset((r + top, c + left) for r, c in solution.shaded) if solution else None,
        blanks=puzzle.blanks,
        stated=Stated(
            rules=rules,
            rules_are_known=known,
            language=None,
            message=(solution.message if solution else "") or None,
            key_is_exact=True,
        ),
    )


def _lengths(lines: list[str]) -> dict[str, int]:
    """The length that each line gives in the place of a word: as a clue's, or all alone."""
    bare = [found for line in lines if (found := _LENGTH.fullmatch(line))]
    units = {found[2] for found in bare}
    if (
        len(bare) == len(lines)
        and len(units) == 1
        and (len(lines) > 1 or is_said("length", lines[0]) or is_said("length_numbers", lines[0]))
    ):
        return {found[0]: int(found[1]) for found in bare}
    return {line: int(found[1]) for line in lines if (found := CLUE.fullmatch(line))}


def _key(solution: Panel) -> Iterator[KeyLine]:
    """The key's lines, which give places only beside a numbered grid."""
    for line in solution.lines:
        if not solution.numbered:
            yield KeyLine(text=line, points=())
        elif found := PLACE.fullmatch(line):
            yield _placed(found)
        else:
            yield KeyLine(text=line.rpartition(": ")[0] or line, points=())


def _unpaired(line: KeyLine, asked: Mapping[int, str]) -> KeyLine:
    """The line without the question that its number has in the list."""
    for number in by_number([line.text]).keys() & asked.keys():
        answer, dash, question = line.text.partition(" – ")
        if dash and sorted(visible(question)) == sorted(visible(asked[number])):
            return replace(line, text=answer)
    return line


def _maybe_secret(line: KeyLine, listed: list[str], *, spare: bool) -> KeyLine:
    """On a line that the list has no use for, any aside is the wording for "secret"."""
    found = _ASIDE.fullmatch(line.text)
    if found and line.text not in listed and (spare or is_said("secret", line.text)):
        return replace(line, text=found[1], secret=True)
    return line


def _hints(
    lines: list[str], words: list[str], asked: Mapping[int, str], answers: Mapping[int, str] | None
) -> tuple[Hint, ...]:
    """A disguised word is known by its number, among the `answers`."""
    placed = [_placed(found) for line in lines if (found := PLACE.fullmatch(line))]
    if answers is not None:
        numbered = ((line, n) for line in placed for n in by_number([line.text]) if n in answers)
        return tuple(Hint(replace(line, text=answers[n]), None) for line, n in numbered)
    if asked:
        placed = [replace(line, text=unnumbered(line.text)) for line in placed]
    lengths = _lengths([line.text for line in placed if line.text not in words])
    return tuple(Hint(line, lengths.get(line.text)) for line in placed)


def _placed(found: re.Match[str]) -> KeyLine:
    start = ((int(found[2]) - 1, int(found[3]) - 1),) if found[2] else ()
    return KeyLine(text=found[1], points=start, step=step_of(found[4]))


def _padded(grid: Grid, top: int, left: int, bottom: int, right: int) -> Grid:
    blank = ((None,) * (left + len(grid[0]) + right),)
    rows = tuple((None,) * left + row + (None,) * right for row in grid)
    return blank * top + rows + blank * bottom
