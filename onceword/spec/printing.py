"""The options of how a book is printed. None of them changes a puzzle."""

import re
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from onceword.core.errors import InputError
from onceword.core.files import Source
from onceword.spec.edge import (
    checked,
)
from onceword.spec.look import PAPERS, PanelSpec, PlayerSpec, parse_colour
from onceword.spec.option import PRINTED, Spec, option

SOLUTIONS_PER_PAGE: tuple[int, ...] = (1, 2, 4, 6)
OPTIONAL_PAGES = ("contents", "how-to-play", "dividers")

_BOUND = ("book",)
_SIZES_THE_GRID = ("book", "assets")
_OF_A_DRAWN_COVER: dict[str, Any] = {"outputs": _BOUND, "unless": "cover_wrap"}
_NAMED_TRIMS = {"a4": "210x297mm", "a5": "148x210mm", "b5": "176x250mm", "letter": "8.5x11"}
_TO_AN_INCH = {"cm": 2.54, "mm": 25.4}
_LENGTH = r"""(\d{1,3}(?:[.,]\d{1,4})?)\s*("|″|in|inch|inches|cm|mm)?"""
_SIDES = (3, 24)
"""The inches between which a page can be laid out at all; preflight is stricter."""


def _trim(trim: str | tuple[float, float]) -> tuple[float, float]:
    text = "x".join(map(str, trim)) if isinstance(trim, list | tuple) else str(trim)
    text = text.strip().lower()
    match = re.fullmatch(rf"{_LENGTH}\s*[x×*]\s*{_LENGTH}", _NAMED_TRIMS.get(text, text))
    if not match:
        raise InputError(
            f"{trim!r} is not a width and height, such as 6x9 in inches, 21x29.7cm or 148x210mm,"
            f" nor one of {', '.join(_NAMED_TRIMS)}"
        )
    across, first_unit, down, last_unit = match.groups()
    width, height = _inches(across, first_unit or last_unit), _inches(down, last_unit or first_unit)
    least, most = _SIDES
    if min(width, height) < least or max(width, height) > most:
        raise InputError(
            f"{text} is {width:g}x{height:g} in inches, and each side must be from {least} to"
            f" {most}" + "; for a metric size, add cm or mm" * (not (first_unit or last_unit))
        )
    return width, height


def _inches(number: str, unit: str | None) -> float:
    """Printers list metric sizes to a hundredth of an inch: A4 is 8.27x11.69."""
    length = float(number.replace(",", "."))
    return round(length / _TO_AN_INCH[unit], 2) if unit in _TO_AN_INCH else length


def _optional_pages(text: str) -> tuple[str, ...]:
    names = []
    for typed in filter(None, map(str.strip, text.split(","))):
        name = re.sub(r"[\s_-]+", "-", typed.lower())
        if name not in OPTIONAL_PAGES:
            raise InputError(f"{typed!r} is not one of {', '.join(OPTIONAL_PAGES)}")
        names.append(name)
    return tuple(names)


class TextPageSpec(Spec):
    """One table of `pages`."""

    title: str = option("text", "The page's heading.", default="")
    text: str | None = option("text", "Its text; an empty line starts a paragraph.")
    file: Source | None = option(
        "file", "A file that holds the text, or a PDF or an image of finished pages."
    )
    place: str = option(
        "text",
        "Before the puzzles, or after the solutions.",
        choices=("front", "back"),
        default="front",
    )


def _text_page(table: Mapping[str, str]) -> TextPageSpec:
    if not isinstance(table, Mapping):
        raise InputError(f"expected a table with a title and a text or file, not {table!r}")
    name = f"the page {table.get('title', '')!r}"
    page = TextPageSpec(**checked(TextPageSpec, table, lambda key: f"{name}: {key}"))
    if (page.text is None) == (page.file is None):
        raise InputError(f"give {name} either a text or a file")
    return page


def _located_page(page: TextPageSpec, folder: Path) -> TextPageSpec:
    return replace(page, file=page.file and folder / page.file)


class BookPanelSpec(PanelSpec, heading="Printing"):
    """How one puzzle of a book is shown."""

    puzzles_per_page: int = option(
        "integer", "Puzzles on each page.", choices=(1, 2), default=1, outputs=_SIZES_THE_GRID
    )
    solutions_per_page: int | None = option(
        "integer",
        "Solutions on each page.",
        choices=SOLUTIONS_PER_PAGE,
        unset="the most that are easy to read",
        outputs=_BOUND,
        met=(("worksheets", 1),),
    )


class PlayedBookSpec(PlayerSpec, heading="Printing"):
    """How a book looks on a screen."""

    author: str = option(
        "text",
        "The name under the book's title, and in its file's properties.",
        "NAME",
        default="",
        outputs=("book", "worksheets", "html book"),
    )


class PrintSpec(BookPanelSpec, PlayedBookSpec, heading="Printing"):
    """How a book looks on paper. None of it changes a puzzle."""

    trim: tuple[float, float] = option(
        "parsed",
        "The page size, such as 6x9 in inches, 21x29.7cm, 148x210mm, a4, a5, b5 or letter.",
        "WxH",
        default=(8.5, 11.0),
        unset="8.5x11",
        parse=_trim,
        outputs=_SIZES_THE_GRID,
    )
    paper_colour: str = option(
        "text",
        "The paper, which sets the spine's width.",
        choices=("white", "cream"),
        default="white",
        spellings=("paper_color",),
        outputs=_BOUND,
    )
    subtitle: str | None = option("text", "A line under the book's title.", outputs=_BOUND)
    copyright: str = option("text", "The text of the copyright page.", default="", outputs=_BOUND)
    isbn: str = option(
        "text", "The ISBN, for the copyright page.", "NUMBER", default="", outputs=_BOUND
    )
    blurb: str = option(
        "text",
        "The text on the back cover. A line that starts with - is a bullet.",
        default="",
        **_OF_A_DRAWN_COVER,
    )
    cover_picture: Source | None = option(
        "file", "A picture for the front cover.", unset="art from a puzzle", **_OF_A_DRAWN_COVER
    )
    cover_colour: tuple[int, int, int] | None = option(
        "text",
        "The cover's colour, such as #1d4e89.",
        "HEX",
        parse=parse_colour,
        spellings=("cover_color",),
        **_OF_A_DRAWN_COVER,
    )
    cover_puzzle: int | None = option(
        "integer",
        "The puzzle that is the cover's art and its first sample page.",
        least=1,
        **_OF_A_DRAWN_COVER,
    )
    cover_wrap: Source | None = option(
        "file",
        "Your own finished cover, as a PDF or an image. Its size is checked.",
        outputs=_BOUND,
    )
    bleed: bool = option(
        "switch", "Art runs to the page's edge, and the page grows by the bleed.", outputs=_BOUND
    )
    without: tuple[tuple[str, ...], ...] = option(
        "text",
        "Leave these pages out: contents, how-to-play or dividers, with commas.",
        "PAGES",
        parse=_optional_pages,
        repeatable=True,
        outputs=_BOUND,
    )
    worksheets: bool = option(
        "switch",
        "Loose sheets for a class, then their keys, instead of a book.",
        outputs=("worksheets",),
    )
    paper: str | None = option(
        "text",
        "The size of the sheets; a book's is --trim.",
        choices=tuple(PAPERS),
        unset="letter",
        outputs=("worksheets",),
    )
    name_line: bool | None = option(
        "switch", "A line for name and date.", negatable=True, unset="on", outputs=("worksheets",)
    )
    pages: tuple[TextPageSpec, ...] = option(
        "parsed",
        "Your own pages: title, text or file (text, PDF or image), and place (front or back).",
        parse=_text_page,
        locate=_located_page,
        outputs=_BOUND,
        repeatable=True,
        flag="",
    )

    def has(self, pages: str) -> bool:
        """Whether the book keeps these, of the `OPTIONAL_PAGES`."""
        return not any(pages in names for names in self.without)


class OutputSpec(PrintSpec, heading="Printing"):
    """Which files are made of a book."""

    outputs = (*PRINTED, "html book", "json book")

    format: str = option(
        "text",
        "Pages to print (pdf), slides to edit (pptx), each grid as a picture with a table of"
        " texts (assets), a book to play (html), or the puzzles alone (json).",
        choices=("pdf", "pptx", "assets", "html", "json"),
        default="pdf",
    )
    strict: bool = option("switch", "Exit with status 1 if preflight fails.", outputs=_BOUND)

    @property
    def has_pages(self) -> bool:
        return self.format not in ("html", "json")

    @property
    def output(self) -> str:
        if self.format in ("pdf", "pptx"):
            return "worksheets" if self.worksheets else "book"
        return "assets" if self.format == "assets" else f"{self.format} book"
