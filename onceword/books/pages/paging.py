"""The order of a bound book's pages, or of loose worksheets.

A new kind of page is a function from the `Draft` to its `Leaf`s, and a line in `_front` or `_body`.
Its number, its foot and its line in the contents follow from the leaf.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from onceword.books.outputs import PANEL_KINDS
from onceword.books.pages.contents import contents
from onceword.books.pages.edition import Edition
from onceword.books.pages.grid_pages import (
    fit_all,
    hint_pages,
    puzzle_pages,
    sections,
    solution_pages,
    with_panels,
)
from onceword.books.pages.how_to_play import how_to_play, rule_sentences
from onceword.books.pages.leaves import Draft, Leaf, Pages
from onceword.books.pages.openings import part_title, title_page
from onceword.books.pages.text_pages import (
    copyright_page,
    notes_page,
    own_pages,
)
from onceword.core.errors import InputError
from onceword.render.blocks import Block, DoesNotFit
from onceword.render.book_puzzle import BookPuzzle
from onceword.render.sheet import puzzle_sheets, trace_sheets
from onceword.render.typeface import Typeface
from onceword.render.view import View, listed_lines

_DIVIDERS = ("section-title", "solutions-title")
_BLANK = Leaf("blank", Block(0), None)


def lay_out(edition: Edition, puzzles: Sequence[BookPuzzle]) -> Pages:
    """The pages, with none drawn. One `InputError` names all that cannot be printed."""
    if not puzzles:
        raise InputError("a book needs at least one puzzle")
    problems, printable = _missing_glyphs(edition, puzzles)
    if printable:
        try:
            pages = (_worksheets if edition.worksheets else _interior)(edition, printable)
        except DoesNotFit as error:
            raise DoesNotFit("\n".join([*problems, str(error)])) from None
    if problems:
        raise InputError("\n".join(problems))
    return pages


def lay_out_alone(edition: Edition, entry: BookPuzzle, pages: int) -> Pages:
    """One puzzle's own pages, with no foot, as a book so thick would have them."""
    if edition.worksheets:
        return lay_out(edition, [entry])
    draft = Draft(edition, [entry], edition.press.gutter(pages))
    leaves = [*puzzle_pages(draft, [entry]), *hint_pages(draft), *solution_pages(draft)]
    leaves = with_panels(replace(draft, leaves=leaves))
    return replace(draft, leaves=[replace(leaf, running_title=None) for leaf in leaves]).pages


def _worksheets(edition: Edition, puzzles: Sequence[BookPuzzle]) -> Pages:
    """Every sheet first, to be handed out, and then the hints and the keys."""
    # Sheets with one title are numbered, so that each can be matched with its key.
    alike = len({(entry.title, entry.level) for entry in puzzles}) < len(puzzles)
    fits, traces = {}, {}
    for entry in puzzles:
        view = replace(edition.view_of(entry), solution=True)
        name = edition.name_of(entry) if alike else entry.title
        title = " – ".join(filter(None, [name, entry.caption]))
        fits["puzzle", entry.number] = partial(puzzle_sheets, entry.puzzle, view, title)
        traces["solution", entry.number] = partial(trace_sheets, entry.puzzle, view, title)
    sets, leaves, sheets = list(fit_all(fits).values()), [], []
    following = fit_all(traces)
    for kind in PANEL_KINDS:
        for entry, each in zip(puzzles, sets, strict=True):
            if kind not in each:
                continue
            sheet, panel = each[kind]
            leaves.append(Leaf(kind, panel, None, puzzles=[entry], panels=[panel]))
            sheets.append(sheet)
            for sheet, body in following.get((kind, entry.number), ()):
                leaves.append(Leaf("traces", body, None, puzzles=[entry]))
                sheets.append(sheet)
    return Pages(leaves, lambda index: sheets[index].page(leaves[index].body))


def _missing_glyphs(
    edition: Edition, puzzles: Sequence[BookPuzzle]
) -> tuple[list[str], list[BookPuzzle]]:
    """A message for each such character, and the puzzles that can be laid out all the same."""
    messages: dict[str, str] = {}
    tried = defaultdict[Typeface, set[str]](set)
    lacking = defaultdict[Typeface, set[str]](set)
    edition.typeface.require([""])  # A fault of the whole font is told once.

    def prints(place: str, text: str, typeface: Typeface = edition.typeface) -> bool:
        characters = set(text)
        for character in sorted(characters - tried[typeface]):
            try:
                typeface.require([character])
            except InputError as error:
                messages.setdefault(character, f"{place}: {error}")
                lacking[typeface].add(character)
        tried[typeface].update(characters)
        return characters.isdisjoint(lacking[typeface])

    own = {
        "title": edition.title,
        "subtitle": edition.subtitle or "",
        "author": edition.author,
        "copyright": edition.copyright,
        "isbn": edition.isbn,
        "blurb": edition.blurb,
        "wording": "".join(edition.view.wording.replaced.values()),
        "pages": "".join(page.title + (page.text or "") for page in edition.pages),
    }
    faulty = [place for place, text in own.items() if not prints(place, text)]
    printable = [
        entry
        for entry, view in zip(puzzles, map(edition.view_of, puzzles), strict=True)
        if prints(f"puzzle {entry.number}", _text_of(entry, view), view.typeface)
    ]
    return list(messages.values()), [] if faulty else printable


def _text_of(entry: BookPuzzle, view: View) -> str:
    puzzle = entry.puzzle
    letters = map(view.letter, filter(None, set().union(*puzzle.grid)))
    names = [
        entry.section,
        entry.topic,
        entry.caption,
        puzzle.title,
        puzzle.message or "",
        view.fact or "",
        puzzle.passage or "",
        puzzle.reference or "",
    ]
    return "".join([*names, *listed_lines(puzzle, view), *letters])


def _interior(edition: Edition, puzzles: Sequence[BookPuzzle]) -> Pages:
    """The book, or `DoesNotFit` naming every page.

    The blank pages before dividers give way where the book could not be printed with them.
    """
    press, spaced = edition.press, _guttered(edition, puzzles, blanks=True)
    count, limit = len(spaced.leaves), press.page_limit(edition.trim, edition.paper_colour)
    needed = count - spaced.leaves.count(_BLANK)
    if not needed <= limit < count:
        try:
            return replace(spaced, leaves=with_panels(spaced)).pages
        except DoesNotFit:
            if press.gutter(needed) == spaced.gutter:
                raise
    close = _guttered(edition, puzzles, blanks=False)
    return replace(close, leaves=with_panels(close)).pages


def _guttered(edition: Edition, puzzles: Sequence[BookPuzzle], *, blanks: bool) -> Draft:
    """The numbered pages, with the gutter that their count needs."""
    gutter = edition.press.gutter(
        len(puzzles) // max(edition.look_of(e).puzzles_per_page for e in puzzles)
    )
    while True:
        draft = _numbered(Draft(edition, puzzles, gutter), blanks=blanks)
        gutter = edition.press.gutter(len(draft.leaves))
        if gutter <= draft.gutter:
            return draft


def _front(draft: Draft) -> list[Leaf]:
    """These pages may name others, by `draft.page_of`."""
    return [
        title_page(draft),
        copyright_page(draft),
        *(contents(draft) if draft.edition.has("contents") else ()),
        *own_pages(draft, at_back=False),
        *(how_to_play(draft) if draft.edition.has("how-to-play") else ()),
    ]


def _body(draft: Draft) -> list[Leaf]:
    """These pages are made before any has a number."""
    return [
        *_sections(draft),
        *hint_pages(draft),
        *_solutions(draft),
        *own_pages(draft, at_back=True),
    ]


def _numbered(draft: Draft, *, blanks: bool) -> Draft:
    """The front names later pages, whose numbers depend on its length: set it until it settles."""
    body = _body(draft)

    def bound(front: list[Leaf]) -> Draft:
        leaves = _with_blanks(front + body) if blanks else front + body
        return replace(draft, leaves=[*leaves, notes_page(draft)] if len(leaves) % 2 else leaves)

    front: list[Leaf] = []
    while len(again := _front(bound(front))) > len(front):
        front = again
    return bound(again + [_BLANK] * (len(front) - len(again)))


def _with_blanks(leaves: Sequence[Leaf]) -> list[Leaf]:
    """A blank page stands before each divider that would fall on an even one."""
    spaced: list[Leaf] = []
    for leaf in leaves:
        if leaf.kind in _DIVIDERS and len(spaced) % 2:
            spaced.append(_BLANK)
        spaced.append(leaf)
    return spaced


def _solutions(draft: Draft) -> list[Leaf]:
    name, (first, *rest) = draft.edition.say("book_solutions"), solution_pages(draft)
    if draft.edition.has("dividers"):
        return [part_title(draft, "solutions-title", name), first, *rest]
    return [replace(first, listed_as=name), *rest]


def _sections(draft: Draft) -> Iterator[Leaf]:
    """Each section's puzzles, after a title page if the book has several."""
    edition, groups = draft.edition, sections(draft.puzzles)
    for members in groups:
        name, leaves = members[0].section, puzzle_pages(draft, members)
        if name and len(groups) > 1 and edition.has("dividers"):
            rules = {entry.puzzle.rules for entry in members}
            notes = rule_sentences(edition, *rules, puzzles=members) if len(rules) == 1 else []
            yield part_title(draft, "section-title", name, notes)
        else:
            leaves[0] = replace(leaves[0], listed_as=name or edition.say("book_puzzles"))
        yield from leaves
