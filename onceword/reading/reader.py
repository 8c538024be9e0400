"""The puzzles in any file, read by whichever source suits its content; or a grid in memory."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from onceword.core.errors import InputError, Note
from onceword.core.files import Source, decoded, is_json, read_bytes, source_name
from onceword.core.letters import graphemes
from onceword.core.processes import Progress
from onceword.core.puzzle import Grid, Puzzle
from onceword.reading.pages import TextPage
from onceword.reading.recognise.puzzles import recognise
from onceword.reading.sighting import Reading, Sighting
from onceword.reading.sources.scans import Scanner, is_picture
from onceword.reading.sources.text import text_pages

Rows = Sequence[Sequence[str | None]]
"""Each row is a string, or a list of cells with None outside the shape."""
Reader = Callable[..., Reading]
"""`read_puzzles`, or something that stands in for it."""

_HOLES = ("", " ", ".", None)
_OWN_REPORT = "<title>Onceword check</title>"


def read_puzzles(
    source: Source,
    encoding: str = "utf-8",
    *,
    any_size: bool = False,
    has_grid: bool = False,
    progress: Progress | None = None,
    page: int | None = None,
) -> Reading:
    """Every puzzle in a file. With `any_size`, even a single row of letters counts as a grid.

    With `has_grid`, so small a grid counts only if the file holds no other. `progress` counts the
    pages that are read as pictures. If just one `page` is wanted, few others are.
    """
    data, name = read_bytes(source), source_name(source)
    scanner = Scanner(name, progress, page)
    if data[:1024].lstrip().startswith(b"%PDF-"):
        return _pdf_reading(data, name, scanner)
    content = _content(data, name, encoding, scanner)
    if isinstance(content, Reading):
        return content
    reading = recognise(content, any_size=any_size)
    if has_grid and not (reading.sightings or reading.unreadable):
        reading = recognise(content, any_size=True)
    reading = _named(reading, name)
    if passed := [note for page in content for note in page.notes]:
        return replace(reading, notes=(*passed, *reading.notes))
    return reading


def _named(reading: Reading, name: str) -> Reading:
    notes = tuple(Note(note.kind, f"{name}, {note}") for note in reading.notes)
    return replace(reading, notes=notes) if notes else reading


def _pdf_reading(data: bytes, name: str, scanner: Scanner) -> Reading:
    """Page by page, since someone else's may have been bound in among ours."""
    from onceword.reading.recognise.own import own_reading
    from onceword.reading.sources.own_pdf import own_page
    from onceword.reading.sources.pdf import text_page
    from onceword.reading.sources.pdf_file import read_pages

    pages = read_pages(data, name, lambda page: own_page(page) or text_page(page))
    ours = [page for page in pages if not isinstance(page, TextPage)]
    others = [page for page in pages if isinstance(page, TextPage)]
    others = scanner.in_a_pdf(others, data, has_ours=bool(ours))
    others = sorted([*others, *(page.rest for page in ours)], key=lambda page: page.number or 0)
    known = own_reading([panel for page in ours for panel in page.panels])
    known = replace(known, notes=(*known.notes, *(note for page in ours for note in page.notes)))
    return _named(recognise(others, known=known), name)


def sighting_of(subject: object) -> Sighting:
    return Sighting.of(subject) if isinstance(subject, Puzzle) else Sighting(grid=_grid_of(subject))


def _grid_of(rows: object) -> Grid:
    if not (isinstance(rows, Sequence) and all(isinstance(row, Sequence) for row in rows)):
        raise InputError("a grid is a list of rows, each a string or a list of letters")
    cells = [graphemes(row) if isinstance(row, str) else row for row in rows]
    if not (cells and cells[0]):
        raise InputError("a grid has at least one cell")
    for number, row in enumerate(cells, 1):
        if len(row) != len(cells[0]):
            raise InputError(f"row {number} has {len(row)} cells, and row 1 has {len(cells[0])}")
        if not all(cell is None or isinstance(cell, str) for cell in row):
            raise InputError(f"row {number} has a cell that is neither text nor None")
    return tuple(tuple([None if cell in _HOLES else cell for cell in row]) for row in cells)


def is_excerpt(part: Grid, whole: Grid) -> bool:
    """Whether a grid is a smaller window on another."""
    height, width = len(part), len(part[0])
    return (height, width) != (len(whole), len(whole[0])) and any(
        all(row == whole[top + down][left : left + width] for down, row in enumerate(part))
        for top in range(len(whole) - height + 1)
        for left in range(len(whole[0]) - width + 1)
    )


def _content(data: bytes, name: str, encoding: str, scanner: Scanner) -> Reading | list[TextPage]:
    """The puzzles of a structured file, or else the pages to look for them in."""
    if is_picture(data):
        return scanner.of_a_picture(data)
    if data.startswith(b"PK\x03\x04"):
        from onceword.reading.sources.office import office_content

        content = office_content(data, name)
        if isinstance(content, Reading):
            return _named(content, name)
        return scanner.in_a_document(content)
    text = decoded(data, name, encoding)
    if is_json(text):
        from onceword.reading.sources.json_puzzles import read_json_puzzles

        return read_json_puzzles(text, name)
    if "<" in text:
        from onceword.reading.sources.html import looks_like_html

        if looks_like_html(text):
            return _html_content(text, name)
    return text_pages(text, name)


def _html_content(text: str, name: str) -> Reading | list[TextPage]:
    from onceword.puzzle_file import FORMAT
    from onceword.reading.sources.html import embedded_json, html_pages
    from onceword.reading.sources.json_puzzles import read_json_puzzles

    if own := [script for script in embedded_json(text) if f'"{FORMAT}"' in script]:
        reading = read_json_puzzles("\n".join(own), name)
        if reading.sightings or reading.unreadable:
            return reading
    # The grids in a report of `check` are pictures of faults.
    return Reading(()) if _OWN_REPORT in text[:1024] else html_pages(text, name)
