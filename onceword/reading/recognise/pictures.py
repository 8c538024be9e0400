"""What pictures add to a reading: doubts, puzzles that cannot be read, and mere art."""

import re
from collections.abc import Sequence
from dataclasses import replace

from onceword.core.errors import InputError, Note
from onceword.core.puzzle import Grid
from onceword.reading.pages import TextPage
from onceword.reading.pictured import SURE, AsRead, Glimpse, Picture
from onceword.reading.recognise.lists import has_word_list
from onceword.reading.recognise.rows import lines_of
from onceword.reading.sighting import Pair, Reading, Sighting

_WORD = re.compile(r"\w+")


def pictures_reading(
    pages: Sequence[TextPage], gridless: Sequence[TextPage], puzzles: Sequence[Sighting]
) -> Reading:
    """`gridless` are the pages with a picture, on which no grid was found."""
    doubts = {page.number: page.doubtful for page in pages if page.doubtful is not None}
    typeset = [each.page or 0 for each in puzzles if not (doubts and _glimpses(each.grid))]
    kept, unreadable, art = [], [], []
    for puzzle in puzzles:
        picture = _picture_of(puzzle) if doubts else None
        is_a_cover = typeset and not typeset[0] <= (puzzle.page or 0) <= typeset[-1]
        if picture and is_a_cover and not puzzle.words:
            art.append(puzzle.page)
        elif picture and picture.fault:
            unreadable.append((puzzle.page, InputError(picture.fault)))
        else:
            kept.append(_with_doubts(puzzle, doubts) if doubts else puzzle)
    numbers = [puzzle.page or 0 for puzzle in puzzles] or [0]
    for page in gridless:
        is_amid = numbers[0] < (page.number or 0) < numbers[-1]
        if fault := _fault(page, is_amid):
            unreadable.append((page.number, InputError(fault + page.advice)))
        elif is_amid or (puzzles and page.doubtful is not None):
            art.append(page.number)
    named = ", ".join(map(str, sorted(filter(None, art))))
    told = f"page{'s' * (len(art) > 1)} {named}: a picture with no list is taken for art"
    return Reading(tuple(kept), tuple(unreadable), (Note("read-as", told),) if named else ())


def _fault(page: TextPage, is_amid: bool) -> str:
    was_read = page.doubtful is not None
    if page.fault:
        return page.fault
    if has_word_list(lines_of(page.tokens)):
        grid = "grid that can be made out" if was_read else "grid of text"
        return f"it has a word list and a picture, but no {grid}"
    if page.is_scan and was_read and page.number:
        return "nothing on it can be made out"
    if page.is_unsure and page.advice and not page.has_pictures:
        return "its font does not say which letters it shows"
    return "it may be a scan, as it is all picture" if is_amid and page.is_scan else ""


def _with_doubts(puzzle: Sighting, doubts: dict[int | None, frozenset[str]]) -> Sighting:
    """The puzzle in plain letters. Its list may stand on the page after it."""
    cells, solved = _glimpses(puzzle.grid), _glimpses(puzzle.solution or ())
    if not (cells or solved):
        return puzzle
    pages = puzzle.page, puzzle.page and puzzle.page + 1
    texts = " ".join(text for number in pages for text in doubts.get(number, ()))
    doubtful = set(_WORD.findall(texts))
    listed = [each.text for each in puzzle.words or puzzle.key]
    picture = _picture_of(puzzle)
    as_read = AsRead(
        confidences={at: cell.confidence for at, cell in cells.items()},
        listed=tuple(listed),
        doubtful_words=tuple(each for each in listed if doubtful.intersection(_WORD.findall(each))),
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


def _picture_of(puzzle: Sighting) -> Picture | None:
    return next((cell.picture for cell in _glimpses(puzzle.grid).values()), None)


def _glimpses(grid: Grid) -> dict[Pair, Glimpse]:
    cells = (((r, c), cell) for r, row in enumerate(grid) for c, cell in enumerate(row))
    return {at: cell for at, cell in cells if isinstance(cell, Glimpse)}


def _plain(grid: Grid) -> Grid:
    return tuple(tuple(cell and str(cell) for cell in row) for row in grid)
