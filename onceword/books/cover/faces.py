"""Where the back, the spine and the front lie on a cover's sheet."""

from dataclasses import dataclass

from onceword.books.pages.edition import Edition
from onceword.render.drawing import INCH, Box


@dataclass(frozen=True)
class Faces:
    """The parts of the sheet once it is trimmed. A book bound on the right has its front left."""

    sheet: Box
    back: Box
    spine: Box
    front: Box
    barcode: Box

    @staticmethod
    def of(edition: Edition, pages: int) -> "Faces":
        press = edition.press
        width, height = (side * INCH for side in edition.trim)
        bleed, margin = press.bleed * INCH, press.cover_margin * INCH
        left = Box(bleed, bleed, width, height)
        spine = Box(left.right, bleed, press.spine(pages, edition.paper_colour), height)
        right = Box(spine.right, bleed, width, height)
        sheet = Box(0, 0, right.right + bleed, right.bottom + bleed)
        across, down = (side * INCH for side in press.barcode)
        top = left.bottom - margin - down
        if edition.bound_on_right:
            return Faces(sheet, right, spine, left, Box(right.x + margin, top, across, down))
        barcode = Box(left.right - margin - across, top, across, down)
        return Faces(sheet, left, spine, right, barcode)

    def with_bleed(self, face: Box) -> Box:
        """The front or the back, from the spine's fold to the edges of the sheet."""
        bleed = face.y
        x = 0 if face.x < self.spine.x else face.x
        return Box(x, 0, face.width + bleed, self.sheet.height)


def meet(one: Box, other: Box) -> bool:
    across = one.x < other.right and other.x < one.right
    return across and one.y < other.bottom and other.y < one.bottom
