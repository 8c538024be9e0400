"""Putting each grid together with its title, word list, key and solution."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from itertools import chain, pairwise

from onceword.core.errors import InputError, Note
from onceword.core.puzzle import Entry
from onceword.reading.pages import TextPage, Token
from onceword.reading.recognise.grids import find_grids
from onceword.reading.recognise.keys import split_off_key
from onceword.reading.recognise.lattice import Placed
from onceword.reading.recognise.lists import Shows, down_the_columns, shown_in, word_list
from onceword.reading.recognise.panels import Panel, drawn_panels
from onceword.reading.recognise.rows import Line, lines_of, middle
from onceword.reading.recognise.solutions import with_solutions
from onceword.reading.recognise.stated import statement
from onceword.reading.sighting import Reading, Sighting

_entry = lru_cache(maxsize=1 << 13)(Entry)  # Puzzles in bulk share most of their words.


def recognise(
    pages: Iterable[TextPage],
    *,
    any_size: bool = False,
    as_drawn: bool = False,
    known: Reading | None = None,
) -> Reading:
    """The puzzles on some pages. With `any_size`, even a single row of letters is a grid.

    With `as_drawn`, the order of the tokens parts the grids, on each page where it can.
    `known` is the reading of the file's other pages.
    """
    seen: list[Sighting] = []
    unreadable: list[tuple[int | None, InputError]] = []
    pictures: list[TextPage] = []
    notes: tuple[Note, ...] = ()
    for page in pages:
        if as_drawn and (panels := drawn_panels(page.tokens)):
            with suppress(InputError):  # The reading by places, below, reports the fault.
                seen += [_sighting(*panel, page) for panel in panels]
                continue
        shelves, text = find_grids(page.tokens, any_size)
        for panel in _panels_by_place(shelves, text):
            try:
                seen.append(_sighting(*panel, page))
            except InputError as error:
                unreadable.append((page.number, error))
        if any_size and len(seen) == 1 and not seen[0].stated and shelves:
            notes = _skipped(shelves[0][0], text, page)
        if not shelves and page.has_pictures:
            pictures.append(page)
        elif not shelves and seen and page.number and seen[-1].page == page.number - 1:
            seen[-1] = _continued(seen[-1], lines_of(text))
    known = known or Reading(())
    puzzles = sorted([*known.sightings, *with_solutions(seen)], key=lambda each: each.page or 0)
    unreadable += known.unreadable
    for page in pictures:
        if _hides_a_puzzle(page, puzzles):
            unreadable.append((page.number, InputError("it has a picture and no grid of text")))
    unreadable.sort(key=lambda fault: fault[0] or 0)
    return Reading(tuple(puzzles), tuple(unreadable), known.notes + notes)


def _skipped(placed: Placed, text: list[Token], page: TextPage) -> tuple[Note, ...]:
    """The lines that a bare grid was taken to end at, in case they were meant as rows."""
    above = [token for token in text if middle(token) < placed.top]
    below = [token for token in text if middle(token) > placed.bottom]
    return tuple(
        Note("reading", f"line {page.first_line + int(t.y)}: {t.text[:40]!r} is not taken as a row")
        for t in (*above[-1:], *below[:1])
        if page.first_line
    )


def _hides_a_puzzle(page: TextPage, puzzles: list[Sighting]) -> bool:
    """Whether a picture stands amid the puzzles, or has a list of short entries to it."""
    if puzzles and (puzzles[0].page or 0) < (page.number or 0) < (puzzles[-1].page or 0):
        return True
    entries = sum(token.text.isalpha() and len(token.text) > 2 for token in page.tokens)
    return entries >= 5 and 2 * entries > len(page.tokens)


def _panels_by_place(shelves: list[list[Placed]], text: list[Token]) -> Iterator[Panel]:
    tops = [min(placed.top for placed in shelf) for shelf in shelves]
    bands: list[list[Token]] = [[] for _ in range(len(shelves) + 1)]
    for token in text:
        bands[bisect_left(tops, token.y + 1.4 * token.height)].append(token)
    above = [_shared_out(band, shelf) for band, shelf in zip(bands, shelves, strict=False)]
    for level, shelf in enumerate(shelves):
        ahead = above[level + 1] if level + 1 < len(shelves) else []
        headings = {token for lines in ahead for line in _heading(lines) for token in line}
        below = _shared_out([token for token in bands[level + 1] if token not in headings], shelf)
        yield from zip(shelf, above[level], below, strict=True)


def _shared_out(tokens: list[Token], shelf: list[Placed]) -> list[list[Line]]:
    """For each of some grids side by side, the lines of the tokens that are nearest to it."""
    if len(shelf) == 1:
        return [lines_of(tokens)]
    borders = [(left.right + right.left) / 2 for left, right in pairwise(shelf)]
    shares: list[list[Token]] = [[] for _ in shelf]
    for token in tokens:
        shares[bisect_left(borders, token.x + token.width / 2)].append(token)
    return list(map(lines_of, shares))


def _heading(above: list[Line]) -> list[Line]:
    """The title over a grid, with the smaller lines under it."""
    if not above:
        return []
    last = range(len(above) - 1, max(-1, len(above) - 4), -1)
    index = max(last, key=lambda i: round(above[i][0].height))
    title, *beside = above[index]
    before = above[index - 1][0] if index else None
    set_off = (
        not before or title.y - before.y > 1.5 * title.height or title.height > 1.2 * before.height
    )
    return above[index:] if set_off and not beside else []


def _sighting(placed: Placed, above: list[Line], below: list[Line], page: TextPage) -> Sighting:
    if placed.fault:
        line = page.first_line and page.first_line + int(placed.fault_y)
        raise InputError(f"line {line}: {placed.fault}" if line else placed.fault)
    heading = _heading(above)
    title = heading[0][0].text if heading else ""
    stated, end = statement(below) or (None, 0)
    shows = shown_in(placed.grid)
    below = below if stated else _without_remarks(below, placed, shows)
    key, rest = split_off_key(_before_hints(below[end:]))
    if stated:
        words = down_the_columns(below[1:end]) if below[0][0].text == "Words:" else []
    else:
        words = word_list(rest, shows)
        if not words and above:
            words = word_list(split_off_key(above)[1], shows, certain=False)
    entries = tuple(map(_entry, words))
    return Sighting(
        grid=placed.grid, words=entries, key=key, title=title, page=page.number, stated=stated
    )


def _without_remarks(lines: list[Line], placed: Placed, shows: Shows) -> list[Line]:
    """The lines less any column beside the grid that repeats itself and names none of its words."""
    columns: defaultdict[float, list[str]] = defaultdict(list)
    for token in chain.from_iterable(lines):
        if token.whole and token.y < placed.bottom:
            columns[token.x].append(token.text)
    remarks = {
        (x, text)
        for x, texts in columns.items()
        if 2 * len(set(texts)) <= len(texts) and not any(map(shows, texts))
        for text in texts
    }
    if not remarks:
        return lines
    kept = ([token for token in line if (token.x, token.text) not in remarks] for line in lines)
    return list(filter(None, kept))


def _before_hints(lines: list[Line]) -> list[Line]:
    return lines[: next((i for i, line in enumerate(lines) if line[0].text == "Hints:"), None)]


def _continued(sighting: Sighting, lines: list[Line]) -> Sighting:
    """A puzzle with the list that has run on to the next page."""
    if sighting.words or sighting.stated:
        return sighting
    words = word_list(split_off_key(lines)[1], shown_in(sighting.grid), certain=False)
    return replace(sighting, words=tuple(map(_entry, words)))
