"""Pages with a picture and no grid of text: a puzzle that cannot be read, or just art."""

from onceword.core.errors import InputError, Note
from onceword.reading.pages import TextPage
from onceword.reading.recognise.lists import has_word_list
from onceword.reading.recognise.rows import lines_of
from onceword.reading.sighting import Reading, Sighting


def pictures_reading(pages: list[TextPage], puzzles: list[Sighting]) -> Reading:
    """Which of such pages go unchecked, and a note on the art that stands among the puzzles."""
    numbers = [puzzle.page or 0 for puzzle in puzzles] or [0]
    unreadable, art = [], []
    for page in pages:
        is_amid = numbers[0] < (page.number or 0) < numbers[-1]
        if has_word_list(lines_of(page.tokens)):
            fault = "it has a word list and a picture, but no grid of text"
            unreadable.append((page.number, InputError(fault)))
        elif is_amid and page.is_scan:
            unreadable.append((page.number, InputError("it may be a scan, as it is all picture")))
        elif is_amid:
            art.append(str(page.number))
    told = f"page{'s' * (len(art) > 1)} {', '.join(art)}: a picture with no list is taken for art"
    return Reading((), tuple(unreadable), (Note("read-as", told),) if art else ())
