"""A book as slides, with the fonts that they need."""

from collections.abc import Iterator, Mapping
from functools import cache
from io import BytesIO

import uharfbuzz as hb
from fontTools.ttLib import TTFont

from onceword.books.folder import FONTS
from onceword.books.pages.edition import Edition
from onceword.catalog.fonts import FAMILIES, family_file
from onceword.render.drawing import Letters, Page, Text
from onceword.render.face import faces_in
from onceword.render.font import Font
from onceword.render.formats.pptx import write_pptx

_WEIGHTS = {"Regular": 400, "Bold": 700}
_SELECTION = {"Regular": 0x40, "Bold": 0x20}  # Bits of fsSelection, in the OS/2 table.


def slide_files(edition: Edition, decks: Mapping[str, list[Page]]) -> dict[str, bytes]:
    """Each deck by its name, and the built-in fonts that they use, for the user to install.

    LibreOffice 7 reads no font from within a PPTX.
    """
    files = {
        name: write_pptx(pages, title=edition.title, author=edition.author)
        for name, pages in decks.items()
    }
    used = {font.name for pages in decks.values() for page in pages for font in _fonts(page)}
    for family in filter(used.__contains__, FAMILIES):
        for style in _WEIGHTS:
            files[f"{FONTS}/{family.replace(' ', '')}-{style}.ttf"] = _static_font(family, style)
    return files


@cache
def _static_font(family: str, style: str) -> bytes:
    """Office programs show or export a variable font at its default weight alone."""
    weight = _WEIGHTS[style]
    data = family_file(family, weight)
    (face,) = faces_in(data, family)
    if not (axes := face.axes_at(weight)):
        return data
    wanted = hb.SubsetInput()
    wanted.keep_everything()
    wanted.flags |= hb.SubsetFlags.SET_OVERLAPS_FLAG
    for axis, value in axes.items():
        wanted.pin_axis_location(face.tables, axis, value)
    font = TTFont(BytesIO(hb.subset(face.tables, wanted).blob.data), recalcTimestamp=False)
    # It still has the names of the default weight. The numbers are those of OpenType's names.
    postscript = f"{family.replace(' ', '')}-{style}"
    for number in (1, 2, 3, 4, 6, 16, 17, 25):
        font["name"].removeNames(nameID=number)
    names = {1: family, 2: style, 3: postscript, 4: f"{family} {style}", 6: postscript}
    for number, name in names.items():
        font["name"].setName(name, number, platformID=3, platEncID=1, langID=0x409)
    font["OS/2"].fsSelection = font["OS/2"].fsSelection & ~0x60 | _SELECTION[style]
    font["head"].macStyle = int(style == "Bold")
    del font["STAT"]
    file = BytesIO()
    font.save(file)
    return file.getvalue()


def _fonts(page: Page) -> Iterator[Font]:
    for mark in page.marks:
        if isinstance(mark, Letters):
            yield mark.sole_typeface().font(mark.bold)
        elif isinstance(mark, Text):
            yield from (glyph.font for glyph in mark.typeface.shape(mark.text, mark.bold).glyphs)
