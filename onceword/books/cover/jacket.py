"""What every part of a drawn cover needs: its style, colours, measures and type."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from onceword.books.cover.faces import Faces
from onceword.books.cover.palette import Palette
from onceword.books.pages.edition import Edition
from onceword.render.blocks import Block
from onceword.render.book_puzzle import BookPuzzle
from onceword.render.drawing import Align, Colour
from onceword.render.lettering import Lettering
from onceword.render.titles import book_title, even_text
from onceword.render.typeface import reads_right_to_left
from onceword.spec.cover_style import CoverStyle

_UNITS_ACROSS = 30
_WIDEST = 0.78  # Against its height. On a squarer cover, the type is no larger.


@dataclass(frozen=True)
class Jacket:
    edition: Edition
    faces: Faces
    puzzles: Sequence[BookPuzzle]

    @property
    def style(self) -> CoverStyle:
        return self.edition.view.design.cover

    @cached_property
    def palette(self) -> Palette:
        return self.on(self.edition.cover_colour or self.style.colour)

    def on(self, ground: Colour) -> Palette:
        return Palette.on(ground, self.style)

    @property
    def breadth(self) -> float:
        """The width that type and ornaments are measured against."""
        return min(self.faces.front.width, self.faces.front.height * _WIDEST)

    @property
    def unit(self) -> float:
        return self.breadth / _UNITS_ACROSS

    @property
    def align(self) -> Align:
        if self.style.align == "centre":
            return "center"
        return "right" if reads_right_to_left(self.edition.title) else "left"

    def lettering(self, size: float, colour: Colour) -> Lettering:
        """Bold, in the face of titles."""
        face, size = self.edition.view.typefaces.title, self.edition.size(round(size))
        return Lettering(face, size, True, self.align, colour, leading=1.25)

    def title(self, size: float, colour: Colour, width: float, height: float) -> list[Block]:
        edition, lettering = self.edition, replace(self.lettering(size, colour), leading=1.1)
        least, wording = edition.size(9), edition.view.wording
        return book_title(edition.title, lettering, width, height, least, wording)

    def lines(
        self, text: str, size: float, colour: Colour, width: float, height: float
    ) -> list[Block]:
        """A subtitle or a name, in even lines."""
        lettering, edition = self.lettering(size, colour), self.edition
        return even_text(text, lettering, width, height, edition.size(9), edition.view.wording)
