"""Sample pages of styles, for choosing one or for editing one's own."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cache
from pathlib import Path

from onceword.books.cover.drawn import DrawnCover
from onceword.books.plan import Plan
from onceword.books.printing import Printed, edition_for
from onceword.books.solving import solve
from onceword.core.files import Source
from onceword.render.book_puzzle import BookPuzzle
from onceword.render.drawing import Page
from onceword.render.formats.pdf import write_pdf
from onceword.spec.book import book_spec

_BOOK = {
    "theme": "ocean",
    "puzzles": 6,
    "size": "13",
    "count": 12,
    "fact": "An octopus has three hearts, and its blood is blue.",
    "seed": 1,
}
_SHOWN = "puzzle", "solution"


def style_samples(styles: Iterable[Source]) -> bytes:
    """A PDF of one small book in each style: its cover, a puzzle and a page of keys."""
    pages = [page for style in styles for page in sample_pages(style)]
    return write_pdf(pages, title="Onceword styles")


def sample_pages(style: Source) -> Iterator[Page]:
    plan, puzzles = _sample_book()
    title = f"The {Path(style).stem.title()} Style"
    printed = Printed(edition_for(replace(plan.spec, style=style), title), puzzles)
    assert isinstance(printed.cover, DrawnCover)
    yield printed.cover.page(printed.pages)
    yield from (printed.pages[printed.pages.index_of(kind)] for kind in _SHOWN)


@cache
def _sample_book() -> tuple[Plan, list[BookPuzzle]]:
    plan = Plan(book_spec(_BOOK))
    return plan, [replace(plan.entry(planned, solve(planned), ""), look=None) for planned in plan]
