"""The puzzles in any file, read by whichever reader suits its content."""

from onceword.core.files import Source, decoded, read_bytes, source_name
from onceword.reading.pages import TextPage
from onceword.reading.recognise.puzzles import recognise
from onceword.reading.sighting import Reading
from onceword.reading.sources.text import text_pages

_OWN_REPORT = "<title>Onceword check</title>"


def read_puzzles(
    source: Source, encoding: str = "utf-8", *, any_size: bool = False, has_grid: bool = False
) -> Reading:
    """Every puzzle in a file. With `any_size`, even a single row of letters counts as a grid.

    With `has_grid`, so small a grid counts only if the file holds no other.
    """
    data, name = read_bytes(source), source_name(source)
    if data[:1024].lstrip().startswith(b"%PDF-"):
        from onceword.reading.sources.pdf import pdf_pages

        return recognise(pdf_pages(data, name))
    content = _content(data, name, encoding)
    if isinstance(content, Reading):
        return content
    reading = recognise(content, any_size=any_size)
    if has_grid and not (reading.sightings or reading.unreadable):
        return recognise(content, any_size=True)
    return reading


def _content(data: bytes, name: str, encoding: str) -> Reading | list[TextPage]:
    """The puzzles of a structured file, or else the pages to look for them in."""
    if data.startswith(b"PK\x03\x04"):
        from onceword.reading.sources.office import office_pages

        return office_pages(data, name)
    text = decoded(data, name, encoding)
    if text.lstrip().startswith(("{", "[")):
        from onceword.reading.sources.json_puzzles import looks_like_json, read_json_puzzles

        if looks_like_json(text):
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
