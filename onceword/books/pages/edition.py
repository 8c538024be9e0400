"""All that is known of a book apart from its puzzles, and the rules of the press that prints it."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from operator import le
from statistics import mode
from typing import Any, NamedTuple

from onceword.books.pages.own_files import OwnPage
from onceword.catalog.languages import load_language
from onceword.core.files import Source
from onceword.core.puzzle import Puzzle
from onceword.render.book_puzzle import BookPuzzle
from onceword.render.drawing import INCH
from onceword.render.lettering import Lettering
from onceword.render.typeface import Typeface
from onceword.render.view import View, for_numbers
from onceword.spec.look import PLAIN, PanelSpec
from onceword.spec.printing import BookPanelSpec, PrintSpec
from onceword.spec.style import Style, load_style

Trim = tuple[float, float]
"""A page's width and height in inches."""


@dataclass(frozen=True, kw_only=True)
class Press:
    """A print-on-demand service's rules. configs/print.toml holds the figures and their units."""

    trims: Sequence[Sequence[float]]
    widths: Sequence[float]
    heights: Sequence[float]
    least_pages: int
    most_pages: int
    most_pages_by_trim: Sequence[Mapping[str, Any]]
    gutters: Sequence[Sequence[float]]
    least_margin: float
    least_text_points: float
    large_print_points: float
    least_line_points: float
    least_grey: float
    least_dpi: int
    bleed: float
    cover_margin: float
    spine_text_above_pages: int
    barcode: Sequence[float]
    page_thickness: Mapping[str, float]

    def prints(self, trim: Trim) -> bool:
        width, height = trim
        return (
            self.widths[0] <= width <= self.widths[1]
            and self.heights[0] <= height <= self.heights[1]
        )

    def page_limit(self, trim: Trim, paper_colour: str) -> int:
        rows = self.most_pages_by_trim
        holding = (row for row in rows if all(map(le, trim, row["trim"])))
        return int(next(holding, rows[-1])[paper_colour])

    def gutter(self, pages: int) -> float:
        """The least inside margin of so thick a book, in points."""
        widths = (width for most, width in self.gutters if pages <= most)
        return next(widths, self.gutters[-1][1]) * INCH

    def spine(self, pages: int, paper_colour: str) -> float:
        """The spine's width in points."""
        return pages * self.page_thickness[paper_colour] * INCH


class WrapFile(NamedTuple):
    """The publisher's own cover. A PDF is measured in points, and an image in pixels."""

    name: str
    data: bytes
    is_pdf: bool
    width: float
    height: float
    pages: int = 1


class Edition(PrintSpec):
    """The spec, with its files read: each of its `pages` has its text, or `own_pages`.

    `view` serves the book's own text. Its style is in force even where `style` names none.
    """

    press: Press
    view: View
    has_stated_language: bool
    is_of_numbers: bool
    title: str
    cover_image: bytes | None
    wrap_file: WrapFile | None
    own_pages: Mapping[Source, Sequence[OwnPage]]
    """Those of each file of `pages` that is a PDF or an image."""
    format: str
    other_styles: Mapping[Source, Sequence[Style]]
    """Each style that a section has to itself, and then its plainer forms."""
    plainness: int = 0

    @property
    def width(self) -> float:
        return self.trim[0] * INCH

    @property
    def height(self) -> float:
        return self.trim[1] * INCH

    @property
    def bound_on_right(self) -> bool:
        """Then the odd pages lie on the left."""
        return self.view.language.right_to_left

    def lies_on_the_right(self, page: int) -> bool:
        return page % 2 != self.bound_on_right

    @property
    def bleed_points(self) -> float:
        """How far a page reaches beyond its trim at the top, the foot and the outside."""
        return self.press.bleed * INCH * self.bleed

    @property
    def typeface(self) -> Typeface:
        return self.view.typeface

    @property
    def body(self) -> Lettering:
        return self.lettering(self._scaled(13 if self.trim[0] >= 7 else 11))

    @property
    def small(self) -> Lettering:
        return self.lettering(self._scaled(10 if self.trim[0] >= 7 else 9))

    def _scaled(self, points: float) -> float:
        return round(2 * points * self.view.design.text.scale) / 2

    def suited_to(self, puzzles: Sequence[Puzzle]) -> "Edition":
        """Unless its language is stated, a book runs the way that most of its puzzles do."""
        usual = mode(puzzle.language for puzzle in puzzles) if puzzles else ""
        view = self.view if self.has_stated_language or not usual else self.view_in(usual)
        return replace(self, view=view.suited_to(puzzles))

    def view_in(self, language: str) -> View:
        return replace(self.view, language=load_language(language))

    def plainer(self) -> Iterator["Edition"]:
        """This edition, and then those to try where its pages have no room for all of its style.

        A style that nobody asked for gives way altogether.
        """
        views = [*self.view.plainer()]
        views += views[-1:] * (max(map(len, self.other_styles.values()), default=0) - len(views))
        if not self.style and views[-1].design != load_style(PLAIN):
            views.append(self.view.restyled(load_style(PLAIN)))
        return (replace(self, view=view, plainness=at) for at, view in enumerate(views))

    def look_of(self, entry: BookPuzzle) -> BookPanelSpec:
        return entry.look or self

    def view_of(self, entry: BookPuzzle) -> View:
        """The book's view, with what is the puzzle's own."""
        look = self.look_of(entry)
        own = {name: getattr(look, name) for name in PanelSpec.options}
        view = replace(
            self.view_in(entry.puzzle.language),
            usual_pictures=entry.usual_pictures,
            level=entry.level,
            **own,
        )
        if designs := self.other_styles.get(look.style or ""):
            return view.restyled(designs[: self.plainness + 1][-1])
        has_its_font = (look.font, look.font_face) != (self.font, self.font_face)
        return view.restyled(view.design).suited_to([entry.puzzle]) if has_its_font else view

    def lettering(self, points: float, bold: bool = False) -> Lettering:
        return Lettering(self.typeface, self.size(points), bold)

    def size(self, points: float) -> float:
        """A type size, raised to the least that this book allows."""
        press = self.press
        least = press.large_print_points if self.view.large_print else press.least_text_points
        return max(points, least)

    def say(self, key: str, **fields: object) -> str:
        wording = self.view.wording
        return wording.say(for_numbers(key, wording) if self.is_of_numbers else key, **fields)

    def subtitle_for(self, count: int) -> str:
        if self.subtitle is not None:
            return self.subtitle
        return self.say("book_subtitle_one" if count == 1 else "book_subtitle", count=count)

    def name_of(self, entry: BookPuzzle) -> str:
        """A puzzle's number and title."""
        if entry.title:
            return self.say("book_numbered", number=entry.number, title=entry.title)
        return self.say("book_puzzle", number=entry.number)
