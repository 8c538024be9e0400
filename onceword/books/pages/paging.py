"""Puzzles laid out as a bound book or as loose worksheets, or refused with every reason."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from onceword.books.pages.edition import Edition
from onceword.books.pages.grid_pages import fit_all
from onceword.books.pages.interior import interior
from onceword.books.pages.leaves import Leaf, Pages
from onceword.core.errors import InputError
from onceword.core.puzzle import BookPuzzle
from onceword.render.blocks import DoesNotFit
from onceword.render.sheet import puzzle_sheets
from onceword.render.view import listed_lines


def lay_out(edition: Edition, puzzles: Sequence[BookPuzzle], *, worksheets: bool = False) -> Pages:
    """The pages, with none drawn. One `InputError` names all that cannot be printed."""
    if not puzzles:
        raise InputError("a book needs at least one puzzle")
    problems, printable = _missing_glyphs(edition, puzzles)
    if printable:
        try:
            pages = (_worksheets if worksheets else interior)(edition, printable)
        except DoesNotFit as error:
            raise DoesNotFit("\n".join([*problems, str(error)])) from None
    if problems:
        raise InputError("\n".join(problems))
    return pages


def _worksheets(edition: Edition, puzzles: Sequence[BookPuzzle]) -> Pages:
    """Every sheet first, to be handed out, and then the hints and the keys."""
    # Sheets with one title are numbered, so that each can be matched with its key.
    alike = len({entry.puzzle.title for entry in puzzles}) < len(puzzles)
    fits = {}
    for entry in puzzles:
        view = replace(edition.view_of(entry.puzzle.language), solution=True)
        name = edition.name_of(entry) if alike else entry.puzzle.title
        title = " – ".join(filter(None, [name, entry.caption]))
        fits["puzzle", entry.number] = partial(puzzle_sheets, entry.puzzle, view, title)
    sets, leaves, sheets = list(fit_all(fits).values()), [], []
    for kind in sets[0]:
        for entry, each in zip(puzzles, sets, strict=True):
            sheet, panel = each[kind]
            leaves.append(Leaf(kind, panel, None, puzzles=[entry], panels=[panel]))
            sheets.append(sheet)
    return Pages(leaves, lambda index: sheets[index].page(leaves[index].body))


def _missing_glyphs(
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
