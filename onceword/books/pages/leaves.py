"""A book's pages when they are laid out, but not drawn."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from statistics import mode
from typing import overload

from onceword.books.pages.edition import Edition
from onceword.render.blocks import Block
from onceword.render.book_puzzle import BookPuzzle
from onceword.render.drawing import DARK_GREY, INCH, Align, Box, Page, Text
from onceword.render.panel import Panel


@dataclass(frozen=True)
class Leaf:
    """One page. Those of the kinds "puzzle", "hints", "solution" and "traces" show `puzzles`."""

    kind: str
    body: Block
    running_title: str | None = ""
    """At the foot, opposite the number. "" is the book's title; with None there is no foot."""
    listed_as: str | None = None
    """The line of the contents that leads here."""
    puzzles: Sequence[BookPuzzle] = ()
    per_page: int = 1
    panels: Sequence[Panel] = ()
    """One for each of the puzzles, except on a page of traces."""


@dataclass(frozen=True)
class Pages(Sequence[Page]):
    """A bound book or a set of worksheets. `pages[index]` draws that page, and no other."""

    leaves: Sequence[Leaf]
    draw: Callable[[int], Page]

    def __len__(self) -> int:
        return len(self.leaves)

    @overload
    def __getitem__(self, index: int) -> Page: ...
    @overload
    def __getitem__(self, index: slice) -> list[Page]: ...
    def __getitem__(self, index: int | slice) -> Page | list[Page]:
        chosen = range(len(self))[index]
        return self.draw(chosen) if isinstance(chosen, int) else list(map(self.draw, chosen))

    def index_of(self, kind: str, number: int | None = None) -> int:
        """The first page of a kind, or the one for this puzzle. `KeyError` if there is none."""
        return self._indices[kind, number]

    def panels(self, kind: str) -> list[Panel]:
        """Each puzzle's panel of that kind, which has its type sizes."""
        return [panel for leaf in self.leaves if leaf.kind == kind for panel in leaf.panels]

    @property
    def solutions_per_page(self) -> int:
        """What most puzzles have; a section may differ."""
        solutions = (leaf for leaf in self.leaves if leaf.kind == "solution")
        return mode(leaf.per_page for leaf in solutions for _ in leaf.puzzles)

    @cached_property
    def _indices(self) -> dict[tuple[str, int | None], int]:
        return {
            (leaf.kind, number): index
            for index, leaf in reversed(list(enumerate(self.leaves)))
            for number in (None, *(entry.number for entry in leaf.puzzles))
        }


@dataclass(frozen=True)
class Draft:
    """A bound book as far as it is laid out, with a binding that takes `gutter` points."""

    edition: Edition
    puzzles: Sequence[BookPuzzle]
    gutter: float
    leaves: Sequence[Leaf] = ()

    @cached_property
    def pages(self) -> Pages:
        return Pages(self.leaves, self._drawn)

    def page_of(self, kind: str, number: int | None = None) -> int:
        """The number that is printed on the page."""
        return self.pages.index_of(kind, number) + 1

    @cached_property
    def room(self) -> Box:
        """The type area of a page to the right of the binding. Those to the left mirror it."""
        edition, margin = self.edition, self._margin
        inside = self.gutter + margin - 0.25 * INCH
        clearance = 8 if edition.view.large_print else 15
        height = self._baseline - edition.small.size - clearance - margin
        return Box(inside, margin, edition.width - inside - margin, height)

    @property
    def _margin(self) -> float:
        """Large print and small pages give the grid most of what the printer allows."""
        tight = self.edition.view.large_print or self.edition.trim[0] < 6
        return (0.375 if tight else 0.5 if self.edition.trim[0] < 8 else 0.625) * INCH

    @property
    def _baseline(self) -> float:
        """Of the page number."""
        return self.edition.height - min(self._margin, 0.5 * INCH)

    def _drawn(self, index: int) -> Page:
        edition, leaf, number = self.edition, self.leaves[index], index + 1
        box = self.room if number % 2 else replace(self.room, x=self._margin)
        marks = leaf.body.marks(box)
        if leaf.running_title is not None:
            marks += self._foot(box, number, leaf.running_title or edition.title)
        return Page(edition.width, edition.height, marks)

    def _foot(self, box: Box, number: int, title: str) -> Iterator[Text]:
        """The page number at the outer edge, and the title at the inner if there is room."""
        small = self.edition.small
        ends: list[tuple[float, Align]] = [(box.x, "left"), (box.right, "right")]
        inner, outer = ends if number % 2 else ends[::-1]
        yield Text(
            outer[0],
            self._baseline,
            str(number),
            small.size,
            True,
            outer[1],
            typeface=small.typeface,
        )
        if small.width(f"{title}{number}") + 2 * small.size <= box.width:
            yield Text(
                inner[0],
                self._baseline,
                title,
                small.size,
                False,
                inner[1],
                DARK_GREY,
                typeface=small.typeface,
            )
