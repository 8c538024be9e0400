"""What pictures add to a reading: doubts, puzzles that cannot be read, and mere art."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from math import inf
from statistics import median

from onceword.core.errors import InputError, Note
from onceword.core.puzzle import Entry, Grid
from onceword.reading.pages import TextPage, Token
from onceword.reading.pictured import SURE, AsRead, Glimpse, Picture
from onceword.reading.recognise.lists import has_word_list
from onceword.reading.recognise.rows import are_in_line, lines_of, middle
from onceword.reading.recognise.wording import case_of, kind_of, unmarked
from onceword.reading.sighting import Pair, Reading, Sighting

_WORD = re.compile(r"\w+")


def pictures_reading(
    pages: Sequence[TextPage], gridless: Sequence[TextPage], puzzles: Sequence[Sighting]
) -> Reading:
    """`gridless` are the pages with a picture, on which no grid was found."""
    scans = {page.number: page for page in pages if page.was_scanned}
    shown_on = {
        token.text.picture: page
        for page in scans.values()
        for token in page.tokens
        if isinstance(token.text, Glimpse)
    }
    typeset = [each.page or 0 for each in puzzles if not (scans and _glimpses(each.grid))]
    kept, unreadable, art = [], [], []
    for puzzle in puzzles:
        picture = _picture_of(puzzle) if scans else None
        is_a_cover = typeset and not typeset[0] <= (puzzle.page or 0) <= typeset[-1]
        if picture and is_a_cover and not (puzzle.words or puzzle.key):
            art.append(puzzle.page)
        elif picture and (fault := picture.fault or _if_cut_up(puzzle.grid, picture)):
            unreadable.append((puzzle.page, InputError(fault)))
        else:
            kept.append(_with_doubts(puzzle, scans, shown_on) if scans else puzzle)
    numbers = [puzzle.page or 0 for puzzle in puzzles] or [0]
    for page in gridless:
        is_amid = numbers[0] < (page.number or 0) < numbers[-1]
        if fault := _fault(page, is_amid):
            unreadable.append((page.number, InputError(fault + page.advice)))
        elif is_amid or (puzzles and page.was_scanned):
            art.append(page.number)
    named = ", ".join(map(str, sorted(filter(None, art))))
    told = f"page{'s' * (len(art) > 1)} {named}: a picture with no list is taken for art"
    return Reading(tuple(kept), tuple(unreadable), (Note("read-as", told),) if named else ())


def _if_cut_up(grid: Grid, picture: Picture) -> str:
    """A grid has the size that was seen, less any border that only repeats its sides."""
    lost = picture.size[0] - len(grid), picture.size[1] - len(grid[0])
    is_whole = lost == (0, 0) or all(each >= 4 and each % 2 == 0 for each in lost)
    return "" if is_whole else "its grid cannot be told from the letters round it"


def _fault(page: TextPage, is_amid: bool) -> str:
    if page.fault:
        return page.fault
    if has_word_list(lines_of(page.tokens)):
        grid = "grid that can be made out" if page.was_scanned else "grid of text"
        return f"it has a word list and a picture, but no {grid}"
    if page.is_scan and page.was_scanned and page.number:
        return "nothing on it can be made out"
    if page.is_unsure and page.advice and not page.has_pictures:
        return "its font does not say which letters it shows"
    return "it may be a scan, as it is all picture" if is_amid and page.is_scan else ""


def _with_doubts(
    puzzle: Sighting, scans: dict[int | None, TextPage], shown_on: dict[Picture, TextPage]
) -> Sighting:
    """The puzzle in plain letters. Its list may stand on the next page, or with its solution."""
    cells, solved = _glimpses(puzzle.grid), _glimpses(puzzle.solution or ())
    if not (cells or solved or puzzle.page in scans):
        return puzzle
    near = [scans[at] for at in (puzzle.page, puzzle.page and puzzle.page + 1) if at in scans]
    far = [shown_on[each] for each in {cell.picture for cell in solved.values()}]
    lines = [token.text for page in near for token in page.tokens]
    doubtful = _doubtful_on(near) | (_doubtful_on(far) - _words_of(lines))
    shaky = _words_of(text for page in near for text in page.shaky)
    picture, maybe = _picture_of(puzzle), dict[str, None]()
    if picture and puzzle.words:  # Then they are checked, saved and corrected with the rest.
        maybe = dict.fromkeys([*puzzle.doubtful, *_amid_the_list(puzzle, shown_on[picture])])
        ignored = tuple(text for text in puzzle.ignored if text not in maybe)
        words = tuple(dict.fromkeys([*puzzle.words, *map(Entry, maybe)]))
        puzzle = replace(puzzle, words=words, ignored=ignored, doubtful=())
    listed = [each.text for each in puzzle.words or puzzle.key]
    as_read = AsRead(
        confidences={at: cell.confidence for at, cell in cells.items()},
        listed=tuple(listed),
        doubtful_words=tuple(
            each for each in listed if each in maybe or doubtful & _words_of([each])
        ),
        shaky_words=tuple(
            each for each in listed if shaky & _words_of([each]) or _is_joined(each, lines)
        ),
        doubtful_in_solution=frozenset(
            at for at, cell in solved.items() if cell.confidence < SURE or cell.picture.fault
        ),
        is_key_doubtful=bool(puzzle.key and doubtful),
        view=picture.view if picture else b"",
    )
    return replace(
        puzzle,
        grid=_plain(puzzle.grid),
        solution=puzzle.solution and _plain(puzzle.solution),
        as_read=as_read,
        picture=picture,
        centres={at: cell.centre for at, cell in cells.items()},
    )


def _amid_the_list(puzzle: Sighting, page: TextPage) -> list[str]:
    """What was ignored, but stands as a further entry would, and in their case.

    In a picture, sizes and weights are measured too roughly to set a line apart by themselves.
    """
    texts = [token for token in page.tokens if not isinstance(token.text, Glimpse)]
    entries = {entry.text for entry in puzzle.words}
    listed = [token for token in texts if unmarked(token.text) in entries]
    gaps = [_gap(token, listed) for token in listed]
    if not (gaps := [gap for gap in gaps if gap < inf]):
        return []
    cases, tallest = {case_of(token.text) for token in listed}, 1.5 * listed[0].height
    rest = [t for t in texts if t.text in puzzle.ignored and kind_of(t.text) == "entry"]
    rest = [t for t in rest if case_of(t.text) in cases and t.height < tallest]
    amid: list[Token] = []
    for token in sorted(rest, key=lambda each: _gap(each, listed)):
        if _gap(token, listed + amid) < 1.2 * median(gaps):
            amid.append(token)
    return [token.text for token in amid]


def _gap(token: Token, others: list[Token]) -> float:
    """To the nearest of them that is above it or below it."""
    column = (t for t in others if t is not token and are_in_line(t, token))
    return min((abs(middle(t) - middle(token)) for t in column), default=inf)


def _is_joined(entry: str, lines: list[str]) -> bool:
    """Two entries may seem one that runs on, where the gap between them is measured short."""
    return " " in entry and not any(entry in line for line in lines)


def _doubtful_on(pages: Iterable[TextPage]) -> set[str]:
    return _words_of(text for page in pages for text in page.doubtful or ())


def _words_of(texts: Iterable[str]) -> set[str]:
    return set(_WORD.findall(" ".join(texts)))


def _picture_of(puzzle: Sighting) -> Picture | None:
    return next((cell.picture for cell in _glimpses(puzzle.grid).values()), None)


def _glimpses(grid: Grid) -> dict[Pair, Glimpse]:
    cells = (((r, c), cell) for r, row in enumerate(grid) for c, cell in enumerate(row))
    return {at: cell for at, cell in cells if isinstance(cell, Glimpse)}


def _plain(grid: Grid) -> Grid:
    return tuple(tuple(cell and str(cell) for cell in row) for row in grid)
