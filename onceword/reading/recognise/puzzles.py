"""Putting each grid together with its title, word list, key and solution."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import chain, takewhile

from onceword.core.errors import InputError, Note
from onceword.core.puzzle import Entry
from onceword.reading.pages import TextPage, Token
from onceword.reading.recognise.columns import down_the_columns
from onceword.reading.recognise.grids import find_grids
from onceword.reading.recognise.keys import split_off_key
from onceword.reading.recognise.lattice import Placed
from onceword.reading.recognise.lists import Listing, besides, listing_of, overflow
from onceword.reading.recognise.messages import give_messages, split_off_messages
from onceword.reading.recognise.panels import Panel, heading_of, panels_of
from onceword.reading.recognise.pictures import pictures_reading
from onceword.reading.recognise.questions import ANSWERS, with_task
from onceword.reading.recognise.rows import Line, lines_of, middle
from onceword.reading.recognise.solutions import with_solutions
from onceword.reading.recognise.stated import statement
from onceword.reading.recognise.wording import kind_of
from onceword.reading.sighting import Reading, Sighting

_entry = lru_cache(maxsize=1 << 13)(Entry)  # Puzzles in bulk share most of their words.
_KEY_HEADINGS = ("answer key", "key", "solution", "answers")
_HELP = ("Hints:", ANSWERS)
_FEWEST_FOOTERS = 3


def recognise(
    pages: Sequence[TextPage], *, any_size: bool = False, known: Reading | None = None
) -> Reading:
    """The puzzles on some pages. With `any_size`, even a single row of letters is a grid.

    `known` is the reading of what Onceword drew in the file, which the pages leave out.
    """
    known = known or Reading(())
    ours, notes = list(known.sightings), list(known.notes)
    our_pages = {sighting.page: at for at, sighting in enumerate(ours)}
    seen: list[Sighting] = []
    unreadable = list(known.unreadable)
    pictures: list[TextPage] = []
    list_end: list[Line] = []
    for page in pages:
        messages, tokens = split_off_messages(page.tokens)
        shelves, text = find_grids(tokens, any_size)
        own_tops: dict[int, float] = {}
        for panel in panels_of(shelves, text):
            try:
                sighting, list_end = _sighting(panel, page)
                own_tops |= {len(seen): panel[0].top} if sighting.stated else {}
                seen.append(sighting)
            except InputError as error:
                unreadable.append((page.number, error))
        give_messages(messages, seen, own_tops)
        if any_size and len(seen) == 1 and not seen[0].stated and shelves:
            notes += _skipped(shelves[0][0], text, page)
        if shelves:
            continue
        if (at := our_pages.get(page.number)) is not None:
            added = besides(lines_of(text), [word.text for word in ours[at].words])
            ours[at] = _accounted(ours[at], added)
            continue
        follows = seen and page.number and seen[-1].page == page.number - 1
        may_continue = follows and not (page.fault or (page.has_pictures and seen[-1].words))
        if may_continue and (longer := _continued(seen[-1], list_end, lines_of(text))) != seen[-1]:
            seen[-1] = longer
        elif page.has_pictures or page.is_unsure:
            pictures.append(page)
    puzzles = _without_footers(sorted([*ours, *with_solutions(seen)], key=lambda s: s.page or 0))
    if pictures or any(page.was_scanned for page in pages):
        pictured = pictures_reading(pages, pictures, puzzles)
        puzzles = pictured.sightings
        unreadable += pictured.unreadable
        notes += pictured.notes
    unreadable.sort(key=lambda fault: fault[0] or 0)
    return Reading(puzzles, tuple(unreadable), tuple(notes))


def _skipped(placed: Placed, text: list[Token], page: TextPage) -> tuple[Note, ...]:
    """The lines that a bare grid was taken to end at, in case they were meant as rows."""
    above = [token for token in text if middle(token) < placed.top]
    below = [token for token in text if middle(token) > placed.bottom]
    return tuple(
        Note("reading", f"line {page.first_line + int(t.y)}: {t.text[:40]!r} is not taken as a row")
        for t in (*above[-1:], *below[:1])
        if page.first_line
    )


def _sighting(panel: Panel, page: TextPage) -> tuple[Sighting, list[Line]]:
    """The puzzle, and the last line of its list."""
    placed, above, below = panel
    if placed.fault:
        line = page.first_line and page.first_line + int(placed.fault_y)
        raise InputError(f"line {line}: {placed.fault}" if line else placed.fault)
    stated, end = statement(below) or (None, 0)
    hints = next((at for at in range(end, len(below)) if below[at][0].text in _HELP), len(below))
    if stated:
        key, rest = split_off_key(below[end + 1 : hints])
        is_listed = below[0][0].text == "Words:"
        words = down_the_columns(below[1:end]) if is_listed else []
        listing = besides([line for line in rest if line[0].text[:9] != "Language:"], words)
        listing.words = words
        listing.ignore([token.text for line in above for token in line])
    else:
        key, rest = split_off_key(above + _with_notes_aside(below[:hints], placed))
        listing = listing_of(rest + below[hints:], placed.top)
    title = _title(above, listing) if above else ""
    read = {title, *(text for text in listing.ignored if key and _heads_a_key(text))}
    listing.ignored = [text for text in listing.ignored if text not in read]
    sighting = Sighting(
        grid=placed.grid,
        words=tuple(map(_entry, listing.words)),
        key=key,
        title=title,
        page=page.number,
        blanks=0 if stated else None,
        stated=stated,
    )
    if stated:
        sighting = with_task(sighting, below[:end], below[hints:])
    return _accounted(sighting, listing), listing.lines[-1:]


def _title(above: list[Line], listing: Listing) -> str:
    """The heading over the grid; or, where a list or prose comes between, the first line."""
    listed = {line[0].y for line in listing.lines}
    lines = list(takewhile(lambda line: line[0].y not in listed, above))
    lines = [line for line in lines if kind_of(line[0].text) != "words" and _says(line)]
    lines = [line for line in lines if not line[0].text.endswith((".", "_"))] or lines
    heading = heading_of(lines) or heading_of(lines[:1])
    return heading[0][0].text if heading else ""


def _says(line: Line) -> bool:
    return any(map(str.isalnum, line[0].text))


def _heads_a_key(text: str) -> bool:
    return text.lower().rstrip(":") in _KEY_HEADINGS


def _accounted(sighting: Sighting, listing: Listing) -> Sighting:
    if not (listing.ignored or listing.doubtful):
        return sighting
    return replace(
        sighting,
        ignored=(*sighting.ignored, *listing.ignored),
        doubtful=(*sighting.doubtful, *listing.doubtful),
    )


def _with_notes_aside(lines: list[Line], placed: Placed) -> list[Line]:
    """The lines, with any column beside the grid that only repeats itself marked as an aside."""
    columns: defaultdict[float, list[str]] = defaultdict(list)
    for token in chain.from_iterable(lines):
        if token.whole and token.y < placed.bottom:
            columns[token.x].append(token.text)
    repeating = {x: set(texts) for x, texts in columns.items() if 2 * len(set(texts)) <= len(texts)}

    def marked(token: Token) -> Token:
        return token._replace(style="aside") if token.text in repeating.get(token.x, ()) else token

    return [list(map(marked, line)) for line in lines] if repeating else lines


def _continued(sighting: Sighting, list_end: list[Line], lines: list[Line]) -> Sighting:
    """A puzzle whose list may stand on the next page, or run on to it."""
    if sighting.stated:
        return sighting
    lines = split_off_key(lines)[1]
    if list_end:
        more = overflow(lines, [word.text for word in sighting.words], list_end[0][0])
        return _accounted(sighting, Listing(ignored=more, doubtful=more))
    listing = listing_of(lines)
    listed = replace(sighting, words=tuple(map(_entry, listing.words)))
    return _accounted(listed, listing) if listing.words else sighting


def _without_footers(puzzles: list[Sighting]) -> tuple[Sighting, ...]:
    """The puzzles, with no doubt about a text that stands beside nearly all of them."""
    if len(puzzles) < _FEWEST_FOOTERS:
        return tuple(puzzles)
    counts = Counter(text for puzzle in puzzles for text in set(puzzle.doubtful))
    lists = len({puzzle.words for puzzle in puzzles})
    least = max(_FEWEST_FOOTERS, 0.8 * len(puzzles))
    footers = {text for text, count in counts.items() if min(count, lists) >= least}
    return tuple(
        replace(each, doubtful=tuple(t for t in each.doubtful if t not in footers))
        for each in puzzles
    )
