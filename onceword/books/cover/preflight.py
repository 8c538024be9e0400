"""A drawn cover's marks held against the printer's rules."""

from collections.abc import Iterator

from onceword.books.cover.faces import Faces, meet
from onceword.books.pages.edition import Edition
from onceword.books.pages.preflight import Failure, dots_per_inch, extent_of, holds
from onceword.render.drawing import INCH, Letters, Page, Picture, Text


def check_cover(edition: Edition, cover: Page, pages: int) -> Iterator[Failure]:
    faces, press = Faces.of(edition, pages), edition.press
    safe = [face.inset(press.cover_margin * INCH) for face in (faces.back, faces.front)]
    for mark in cover.marks:
        if isinstance(mark, Picture):
            yield from _check_resolution(mark, press.least_dpi)
        elif isinstance(mark, Text | Letters):
            box = extent_of(mark)
            on_spine = isinstance(mark, Text) and mark.turned
            areas = [faces.spine] if on_spine else safe
            if not any(holds(area, box) for area in areas) or meet(box, faces.barcode):
                what = repr(mark.text) if isinstance(mark, Text) else "the art"
                problem = f"{what} on the cover is too near an edge or the barcode"
                yield Failure("cover", problem, "shorten the text there, or use a larger --trim")


def _check_resolution(picture: Picture, least: int) -> Iterator[Failure]:
    box, dpi = picture.box, dots_per_inch(picture)
    if dpi < least:
        across, down = (int(side / INCH * least) + 1 for side in (box.width, box.height))
        yield Failure(
            "image",
            f"the cover picture prints at {dpi} dpi, and the least is {least}",
            f"use a picture of at least {across}×{down} pixels",
        )
