"""Loose sheets for a class: every sheet first, to be handed out, and then the hints and keys."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from statistics import mode

from onceword.books.pages.edition import Edition
from onceword.books.pages.misfits import Misfits
from onceword.core.book import BookPuzzle
from onceword.render.drawing import Letters, Page, Text
from onceword.render.panel import Sizes
from onceword.render.sheet import sheet_pages


@dataclass(frozen=True)
class Worksheets:
    """`sets` holds each puzzle's pages: its sheet first, and its key last."""

    sets: list[list[Page]]
    solutions_per_page = 1

    @property
    def puzzles(self) -> list[Sizes]:
        return [_sizes_on(pages[0]) for pages in self.sets]

    @property
    def solutions(self) -> list[Sizes]:
        return [_sizes_on(pages[-1]) for pages in self.sets]

    @property
    def page_count(self) -> int:
        return sum(map(len, self.sets))

    def pages(self) -> Iterator[Page]:
        return (page for kind in zip(*self.sets, strict=True) for page in kind)


def lay_out_worksheets(edition: Edition, puzzles: Sequence[BookPuzzle]) -> Worksheets:
    """Sheets with one title are numbered, so that each can be matched with its key."""
    sets, misfits = [], Misfits()
    alike = len({entry.puzzle.title for entry in puzzles}) < len(puzzles)
    for entry in puzzles:
        view = replace(edition.view_of(entry.puzzle.language), solution=True)
        name = edition.name_of(entry) if alike else entry.puzzle.title
        heading = " – ".join(filter(None, [name, entry.caption]))
        with misfits.noting(entry.number):
            sets.append(sheet_pages(entry.puzzle, view, heading=heading))
    misfits.raise_any()
    return Worksheets(sets)


def _sizes_on(page: Page) -> Sizes:
    """The size of the grid's letters, and the size that most lines of text have."""
    letters = max(mark.size for mark in page.marks if isinstance(mark, Letters))
    return Sizes(letters, mode([mark.size for mark in page.marks if isinstance(mark, Text)] or [0]))
