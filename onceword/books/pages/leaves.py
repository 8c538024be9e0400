"""A book's pages when they are laid out, but not drawn."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from statistics import mode
from typing import overload

from onceword.books.pages.bleed import bled, mount
from onceword.books.pages.edition import Edition
from onceword.books.pages.own_files import OwnPage
from onceword.render.blocks import Block
from onceword.render.book_puzzle import BookPuzzle
from onceword.render.drawing import BLACK, INCH, Align, Box, Page, Text
from onceword.render.ornaments import ink_on
from onceword.render.panel import Panel

# In points.
_MOUNT_GAP = 7
_MOUNT_CORNERS = 40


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
    reference: str = ""
    """At the foot too: where this page's solution is."""
    is_framed: bool = False
    """Whether a frame or a border runs round it. With bleed, the page is tinted outside that."""
    own: OwnPage | None = None
    """The publisher's finished page, to which nothing is added."""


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

    @cached_property
    def _margin(self) -> float:
        """Large print and small pages give the grid most of what the printer allows."""
        edition = self.edition
        if edition.view.large_print or edition.trim[0] < 6:
            return 0.375 * INCH
        usual = 0.5 if edition.trim[0] < 8 or edition.view.design.page.border else 0.625
        return usual * INCH + edition.view.design.page.margin * edition.width

    @property
    def _baseline(self) -> float:
        """Of the page number."""
        return self.edition.height - min(self._margin, 0.5 * INCH)

    def _drawn(self, index: int) -> Page:
        edition, leaf, number = self.edition, self.leaves[index], index + 1
        is_right, bleed = edition.lies_on_the_right(number), edition.bleed_points
        sheet = Box(0, 0, edition.width + bleed, edition.height + 2 * bleed)
        if leaf.own:
            return Page(
                sheet.width, sheet.height, [], leaf.own.placed(bleed, on_the_right=is_right)
            )
        x = self.room.x if is_right else bleed + self._margin
        box = replace(self.room, x=x, y=self.room.y + bleed)
        marks = leaf.body.marks(box)
        if bleed and not leaf.is_framed:
            marks = list(bled(marks, box, sheet))
        elif bleed:
            design = edition.view.design
            radius = design.grid.corners * _MOUNT_CORNERS
            marks.insert(0, mount(box.inset(-_MOUNT_GAP), sheet, design.colours.tint, radius))
        if leaf.running_title is not None:
            marks += self._foot(box, self._baseline + bleed, number, leaf)
        return Page(sheet.width, sheet.height, marks)

    def _foot(self, box: Box, y: float, number: int, leaf: Leaf) -> Iterator[Text]:
        """The page number, and as much of the running title and the reference as has room."""
        edition, small, design = self.edition, self.edition.small, self.edition.view.design
        ends: list[tuple[float, Align]] = [(box.x, "left"), (box.right, "right")]
        inner, outer = ends if edition.lies_on_the_right(number) else ends[::-1]
        title, taken = (
            leaf.running_title or edition.title,
            small.width(str(number)) + 2 * small.size,
        )
        beside = (box.width - taken) / 2
        places: list[tuple[str, tuple[float, Align], float]]
        if design.page.footer == "centre" and small.width(leaf.reference) <= beside:
            places = [(title, inner, beside), (leaf.reference, outer, beside)]
            outer = box.centre[0], "center"
        else:
            places = [(leaf.reference or title, inner, box.width - taken)]
        ink = ink_on(design.colours.tint) if edition.bleed and leaf.is_framed else BLACK
        quiet = design.colours.quiet if ink == BLACK else ink
        yield Text(
            outer[0], y, str(number), small.size, True, outer[1], ink, typeface=small.typeface
        )
        for text, (x, align), room in places:
            if text and small.width(text) <= room:
                yield Text(x, y, text, small.size, False, align, quiet, typeface=small.typeface)
