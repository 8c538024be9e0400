"""Sample pages of styles, for choosing one or for editing one's own."""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from onceword.books.cover.drawn import DrawnCover
from onceword.books.plan import Plan
from onceword.books.printing import Printed, edition_for
from onceword.books.solving import solve
from onceword.core.files import Source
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
    plan = Plan(book_spec(_BOOK))
    puzzles = [plan.entry(planned, solve(planned), "") for planned in plan]
    pages: list[Page] = []
    for style in styles:
        title = f"The {Path(style).stem.title()} Style"
        printed = Printed(edition_for(replace(plan.spec, style=style), title), puzzles)
        assert isinstance(printed.cover, DrawnCover)
        pages.append(printed.cover.page(printed.pages))
        pages += (printed.pages[printed.pages.index_of(kind)] for kind in _SHOWN)
    return write_pdf(pages, title="Onceword styles")
