"""The order of a book's pages, and their numbers."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain, groupby
from statistics import mode

from onceword.books.pages.contents import Listing, contents_pages, section_listings
from onceword.books.pages.edition import Edition, Frame
from onceword.books.pages.grid_pages import GridPages
from onceword.books.pages.how_to_play import how_to_play, rule_sentences
from onceword.books.pages.leaves import Leaf, Pages
from onceword.books.pages.misfits import Misfits
from onceword.books.pages.text_pages import (
    copyright_page,
    notes_page,
    part_title,
    text_pages,
    title_page,
)
from onceword.core.book import BookPuzzle
from onceword.render.drawing import DARK_GREY, Align, Mark, Page, Text

_CONTENTS_PAGE = 3
_Run = tuple[int, list[BookPuzzle]]
"""So many solutions a page, for these puzzles."""


@dataclass(frozen=True)
class _Pagination:
    """Where everything after the front matter falls. The dicts are by puzzle number."""

    sections: list[tuple[str, int, list[BookPuzzle]]]
    puzzles: dict[int, int]
    hints: dict[int, int]
    solutions: dict[int, int]

    @property
    def solutions_title(self) -> int:
        return min(self.solutions.values()) - 1


def interior(edition: Edition, puzzles: Sequence[BookPuzzle]) -> Pages:
    """The book with the gutter that its page count needs, or `DoesNotFit` naming every page."""
    gutter = edition.press.gutter(len(puzzles) // edition.puzzles_per_page)
    while True:
        pages = _lay_out(Frame(edition, gutter), puzzles)
        needed = edition.press.gutter(len(pages))
        if needed <= gutter:
            return pages
        gutter = needed


def _lay_out(frame: Frame, puzzles: Sequence[BookPuzzle]) -> Pages:
    edition = frame.edition
    grids = GridPages(frame, Misfits())
    runs = _solution_runs(grids, puzzles)
    hints_per_page = grids.hints_per_page(puzzles) if edition.view.hints else 0
    # The front matter names later pages, whose numbers depend on its own length.
    leaves: list[Leaf] = []
    front = -1
    while len(leaves) > front:
        front = len(leaves)
        where = _paginate(edition, puzzles, front + 1, hints_per_page, runs)
        leaves = _front_matter(frame, puzzles, where)
    for name, first, members in where.sections:
        if first < where.puzzles[members[0].number]:
            rules = {entry.puzzle.rules for entry in members}
            notes = rule_sentences(edition, *rules) if len(rules) == 1 else []
            leaves.append(part_title(frame, first, name, notes))
        leaves += grids.puzzles(members, where.puzzles, where.solutions)
    if where.hints:
        leaves += grids.hints(puzzles, where.hints, where.puzzles, hints_per_page)
    leaves.append(part_title(frame, where.solutions_title, edition.say("book_solutions")))
    solutions = [
        leaf
        for count, run in runs
        for leaf in grids.solutions(run, where.solutions, where.puzzles, count)
    ]
    grids.misfits.raise_any()
    leaves += solutions
    leaves += _own_pages(frame, len(leaves) + 1, at_back=True)[0]
    if len(leaves) % 2:
        leaves.append(notes_page(frame, len(leaves) + 1))
    per_page = mode(count for count, run in runs for _ in run)

    def draw(index: int) -> Page:
        leaf = leaves[index]
        drawn = [mark for panel in leaf.panels.values() for mark in panel.marks()]
        foot = _foot(frame, index + 1, leaf.running_title)
        return Page(edition.width, edition.height, [*leaf.marks, *drawn, *foot])

    return Pages(leaves, draw, per_page)


def _sections(puzzles: Sequence[BookPuzzle]) -> list[tuple[str, list[BookPuzzle]]]:
    return [(name, list(run)) for name, run in groupby(puzzles, lambda entry: entry.section)]


def _solution_runs(grids: GridPages, puzzles: Sequence[BookPuzzle]) -> list[_Run]:
    """Sections with as many solutions a page share their pages."""
    counted = groupby((members for _, members in _sections(puzzles)), grids.solutions_per_page)
    return [(count, list(chain.from_iterable(sections))) for count, sections in counted]


def _paginate(
    edition: Edition,
    puzzles: Sequence[BookPuzzle],
    first: int,
    hints_per_page: int,
    solution_runs: Sequence[_Run],
) -> _Pagination:
    def spread(entries: Sequence[BookPuzzle], start: int, per_page: int) -> dict[int, int]:
        return {entry.number: start + index // per_page for index, entry in enumerate(entries)}

    runs = _sections(puzzles)
    sections, pages = [], dict[int, int]()
    for name, members in runs:
        sections.append((name, first, members))
        has_title_page = bool(name) and len(runs) > 1
        pages |= spread(members, first + has_title_page, edition.puzzles_per_page)
        first = pages[members[-1].number] + 1
    hints = spread(puzzles, first, hints_per_page) if hints_per_page else {}
    solutions_title = max(hints.values(), default=first - 1) + 1
    solutions: dict[int, int] = {}
    for per_page, members in solution_runs:
        solutions |= spread(members, max(solutions.values(), default=solutions_title) + 1, per_page)
    return _Pagination(sections, pages, hints, solutions)


def _front_matter(frame: Frame, puzzles: Sequence[BookPuzzle], where: _Pagination) -> list[Leaf]:
    edition = frame.edition
    later: list[Listing] = []
    for name, first, members in where.sections:
        pages = [where.puzzles[entry.number] for entry in members]
        later += section_listings(name or edition.say("book_puzzles"), first, members, pages)
    if where.hints:
        later.append(Listing(edition.say("hints"), min(where.hints.values())))
    later.append(Listing(edition.say("book_solutions"), where.solutions_title))
    later += _own_pages(frame, max(where.solutions.values()) + 1, at_back=True)[1]

    def with_contents_of(length: int) -> tuple[list[Leaf], list[Leaf]]:
        own, listings = _own_pages(frame, _CONTENTS_PAGE + length, at_back=False)
        first = _CONTENTS_PAGE + length + len(own)
        listings += [Listing(edition.say("play_title"), first), *later]
        rest = own + how_to_play(frame, first, puzzles, where.solutions_title)
        return contents_pages(frame, _CONTENTS_PAGE, listings), rest

    contents, rest = with_contents_of(1)
    if len(contents) > 1:
        contents, rest = with_contents_of(len(contents))
    return [title_page(frame, len(puzzles)), copyright_page(frame), *contents, *rest]


def _own_pages(frame: Frame, first: int, *, at_back: bool) -> tuple[list[Leaf], list[Listing]]:
    leaves: list[Leaf] = []
    listings = []
    for page in frame.edition.text_pages:
        if page.at_back == at_back:
            if page.title:
                listings.append(Listing(page.title, first + len(leaves)))
            leaves += text_pages(frame, first + len(leaves), page)
    return leaves, listings


def _foot(frame: Frame, number: int, running_title: str | None) -> list[Mark]:
    """The page number at the outer edge, and at the inner the part's name or the book's."""
    if running_title is None:
        return []
    edition, box = frame.edition, frame.box(number)
    size, title = edition.small_size, running_title or edition.title
    ends: list[tuple[float, Align]] = [(box.x, "left"), (box.right, "right")]
    inner, outer = ends if number % 2 else ends[::-1]
    folio = Text(outer[0], frame.foot, str(number), size, True, outer[1])
    if edition.typeface.width(title + folio.text, size) + 2 * size > box.width:
        return [folio]
    return [folio, Text(inner[0], frame.foot, title, size, False, inner[1], DARK_GREY)]
