"""All that is known of a book apart from its puzzles, and the measures of its pages."""

from collections.abc import Callable
from dataclasses import dataclass, field

from onceword.books.pages.press import Press, Trim
from onceword.core.book import BookPuzzle
from onceword.render.drawing import INCH, Box, Colour, Mark
from onceword.render.panel import Panel
from onceword.render.typeface import Typeface
from onceword.render.view import View


@dataclass(frozen=True)
class TextPage:
    """The publisher's own text, before the puzzles or at the back."""

    title: str
    text: str
    at_back: bool = False


@dataclass(frozen=True, kw_only=True)
class Edition:
    """`view` serves the book's own text, and `view_of` a puzzle in some language."""

    press: Press
    trim: Trim
    view: View
    view_of: Callable[[str], View]
    title: str
    subtitle: str | None
    author: str
    copyright: str
    isbn: str
    blurb: str
    text_pages: tuple[TextPage, ...]
    puzzles_per_page: int
    solutions_per_page: int | None
    paper_colour: str
    cover_colour: Colour
    cover_picture: bytes | None

    @property
    def width(self) -> float:
        return self.trim[0] * INCH

    @property
    def height(self) -> float:
        return self.trim[1] * INCH

    @property
    def typeface(self) -> Typeface:
        return self.view.typeface

    @property
    def body_size(self) -> float:
        return self.size(13 if self.trim[0] >= 7 else 11)

    @property
    def small_size(self) -> float:
        return self.size(10 if self.trim[0] >= 7 else 9)

    def size(self, points: float) -> float:
        """A type size, raised to the least that this book allows."""
        press = self.press
        least = press.large_print_points if self.view.large_print else press.least_text_points
        return max(points, least)

    def say(self, key: str, **fields: object) -> str:
        return self.view.wording.say(key, **fields)

    def subtitle_for(self, count: int) -> str:
        if self.subtitle is not None:
            return self.subtitle
        return self.say("book_subtitle_one" if count == 1 else "book_subtitle", count=count)

    def name_of(self, entry: BookPuzzle) -> str:
        """A puzzle's number and title."""
        if entry.puzzle.title:
            return self.say("book_numbered", number=entry.number, title=entry.puzzle.title)
        return self.say("book_puzzle", number=entry.number)


@dataclass(frozen=True)
class Frame:
    """The mirrored margins of a book whose binding takes `gutter` points."""

    edition: Edition
    gutter: float

    @property
    def margin(self) -> float:
        """Large print and small pages give the grid most of what the printer allows."""
        tight = self.edition.view.large_print or self.edition.trim[0] < 6
        return (0.375 if tight else 0.5 if self.edition.trim[0] < 8 else 0.625) * INCH

    @property
    def foot(self) -> float:
        """The baseline of the page number."""
        return self.edition.height - min(self.margin, 0.5 * INCH)

    def box(self, number: int) -> Box:
        """The type area of a page. Odd pages lie to the right of the binding."""
        inside = self.gutter + self.margin - 0.25 * INCH
        width = self.edition.width - inside - self.margin
        clearance = 8 if self.edition.view.large_print else 15
        height = self.foot - self.edition.small_size - clearance - self.margin
        return Box(inside if number % 2 else self.margin, self.margin, width, height)


@dataclass(frozen=True)
class Leaf:
    """A page whose grids are not drawn yet. With no `running_title` it shows no number."""

    marks: list[Mark]
    panels: list[Panel] = field(default_factory=list)
    running_title: str | None = None
