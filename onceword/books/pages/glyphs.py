"""Every character of a book that its font cannot print, found before any page is measured."""

from collections.abc import Sequence

from onceword.books.pages.edition import Edition
from onceword.core.book import BookPuzzle
from onceword.core.errors import InputError
from onceword.render.view import listed_lines


def missing_glyphs(
    edition: Edition, puzzles: Sequence[BookPuzzle]
) -> tuple[list[str], list[BookPuzzle]]:
    """A message for each such character, and the puzzles that can be laid out all the same."""
    messages: dict[str, str] = {}
    tried: set[str] = set()

    def prints(place: str, text: str) -> bool:
        characters = set(text)
        for character in sorted(characters - tried):
            try:
                edition.typeface.require([character])
            except InputError as error:
                messages[character] = f"{place}: {error}"
        tried.update(characters)
        return characters.isdisjoint(messages)

    own = {
        "title": edition.title,
        "subtitle": edition.subtitle or "",
        "author": edition.author,
        "copyright": edition.copyright,
        "isbn": edition.isbn,
        "blurb": edition.blurb,
        "wording": "".join(edition.view.wording.replaced.values()),
        "pages": "".join(page.title + page.text for page in edition.text_pages),
    }
    faulty = [place for place, text in own.items() if not prints(place, text)]
    printable = [e for e in puzzles if prints(f"puzzle {e.number}", _text_of(edition, e))]
    return list(messages.values()), [] if faulty else printable


def _text_of(edition: Edition, entry: BookPuzzle) -> str:
    puzzle, view = entry.puzzle, edition.view_of(entry.puzzle.language)
    letters = map(view.letter, filter(None, set().union(*puzzle.grid)))
    names = [entry.section, entry.topic, entry.caption, puzzle.title]
    return "".join([*names, *listed_lines(puzzle, view), *letters])
