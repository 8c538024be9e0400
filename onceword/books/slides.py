"""A book as slides, with the fonts that they need."""

from collections.abc import Iterator, Mapping

from onceword.books.folder import FONTS
from onceword.books.pages.edition import Edition
from onceword.catalog.fonts import FAMILIES, family_file
from onceword.render.drawing import Letters, Page, Text
from onceword.render.font import Font
from onceword.render.formats.pptx import write_pptx

_WEIGHTS = (400, 700)


def slide_files(edition: Edition, decks: Mapping[str, list[Page]]) -> dict[str, bytes]:
    """Each deck by its name, and the built-in fonts that they use, for the user to install.

    LibreOffice before 25.8 reads no font from within a PPTX.
    """
    files = {
        name: write_pptx(pages, title=edition.title, author=edition.author)
        for name, pages in decks.items()
    }
    used = {font.name for pages in decks.values() for page in pages for font in _fonts(page)}
    for family in filter(used.__contains__, FAMILIES):
        for data in (family_file(family, weight) for weight in _WEIGHTS):
            is_bold = data != family_file(family, _WEIGHTS[0])
            files[f"{FONTS}/{family.replace(' ', '')}{'-Bold' * is_bold}.ttf"] = data
    return files


def _fonts(page: Page) -> Iterator[Font]:
    for mark in page.marks:
        if isinstance(mark, Letters):
            yield mark.sole_typeface().font(mark.bold)
        elif isinstance(mark, Text):
            yield from (glyph.font for glyph in mark.typeface.shape(mark.text, mark.bold).glyphs)
