"""The options that say how a puzzle is shown. None of them changes the puzzle."""

import re
from collections.abc import Mapping
from functools import partial
from typing import ClassVar

from onceword.catalog.builtin import located
from onceword.catalog.pictures import located_picture
from onceword.catalog.wording import Wording
from onceword.core.errors import InputError
from onceword.core.files import Source
from onceword.spec.option import DRAWN, PLAYED, PRINTED, SHOWN, Spec, option

PAPERS = {"a4": (595.276, 841.89), "letter": (612.0, 792.0)}
"""Width and height in points."""
FORMATS = ("text", "json", "csv", "pdf", "svg", "png", "docx", "html")

PLAIN = "plain"
"""The style of loose sheets, and the one from which every other takes what it leaves out."""
BOOK_STYLE = "classic"
"""That of a new book which names none."""

_ON_PAPER = (*DRAWN, "docx", *PRINTED)
_SIZED_FOR_PAPER = (*_ON_PAPER, "html book", "json book")
"""A book's grids suit its pages in every format, since its folder may be printed later."""
_DESIGNED = (*DRAWN, *PRINTED)


def parse_colour(colour: str) -> tuple[int, int, int]:
    match = re.fullmatch(r"#?([0-9a-f]{6})", colour.strip().lower())
    if not match:
        raise InputError(f'{colour!r} is not a colour of six hex digits, such as "#1d4e89"')
    red, green, blue = bytes.fromhex(match[1])
    return red, green, blue


def _wording(phrases: Mapping[str, str]) -> Wording:
    return Wording(phrases)


class CaseSpec(Spec, heading="Appearance"):
    lowercase: bool = option("switch", "Show small letters.", outputs=SHOWN)


class TextSpec(CaseSpec, heading="Appearance"):
    wording: Wording = option(
        "parsed",
        "Replacements for fixed phrases.",
        default=Wording(),
        parse=_wording,
        flag="",
        outputs=SHOWN,
    )


class FontSpec(Spec, heading="Appearance"):
    font: Source | None = option(
        "file", "Set all text in this TrueType or OpenType font.", outputs=_ON_PAPER
    )
    font_face: str | None = option(
        "text",
        "The face to use, where the font is a collection.",
        "NAME",
        unset="by the language",
        needs=("font",),
        outputs=_ON_PAPER,
    )


class TaskSpec(CaseSpec, heading="Help for the solver"):
    """What the solver of one puzzle is given, on paper or on a screen."""

    list: str = option(
        "text",
        "What stands beside the grid.",
        choices=("words", "clues", "lengths", "scrambled", "no-vowels", "none"),
        default="words",
        outputs=SHOWN,
    )
    word_bank: bool = option(
        "switch",
        "The answers in a box, shuffled, where the list does not name them.",
        outputs=tuple(output for output in SHOWN if output != "assets"),
        needs=("list",),
    )
    first_letters: bool = option(
        "switch",
        "Shade each listed word's first letter in the grid.",
        outputs=(*_ON_PAPER, *PLAYED),
    )
    no_reveal: bool = option("switch", "Leave out hints, reveal and the key.", outputs=PLAYED)

    def facts(self) -> dict[str, bool]:
        return super().facts() | {"list": self.list != "words"}


class PlayerSpec(TaskSpec, TextSpec, heading="Appearance"):
    """What also applies on a screen."""

    outputs: ClassVar[tuple[str, ...]] = ("html",)


class PanelSpec(TaskSpec, FontSpec, heading="Appearance"):
    """What may differ from one puzzle of a book to the next."""

    picture: Source | None = option(
        "file",
        "Art on the page: a built-in picture, an image, or none.",
        "NAME|FILE",
        unset="by the theme or title, if the style has pictures",
        locate=located_picture,
        outputs=_DESIGNED,
    )
    fact: str | None = option("text", 'A "Did you know?" box.', outputs=_DESIGNED)
    instruction: str | None = option(
        "text",
        "The line that tells pupils what to do. An empty one leaves it out.",
        unset="on a worksheet, one that suits the list",
        outputs=(*DRAWN, "docx", "worksheets"),
        heading="Help for the solver",
    )
    letter_size: float | None = option(
        "number",
        "Grid letters of at least this size.",
        "PT",
        least=7,
        most=72,
        outputs=_SIZED_FOR_PAPER,
    )
    style: Source | None = option(
        "file",
        "The whole look: classic, modern, kids, clear, plain, or a TOML file.",
        "NAME|FILE",
        unset="classic for a book, else plain",
        locate=partial(located, "styles"),
        outputs=_DESIGNED,
    )
    large_print: bool = option(
        "switch", "Grid letters of 20 pt or more, and lists of 16 pt.", outputs=_SIZED_FOR_PAPER
    )
    tiled: bool = option(
        "switch",
        "Repeat the opposite sides in grey round a wrapping grid.",
        outputs=(*DRAWN, *PRINTED),
        needs=("wrap",),
    )
    hints: str | None = option(
        "text",
        "Add a page of each word's start, or step.",
        choices=("starts", "steps"),
        bare="starts",
        heading="Help for the solver",
        outputs=("text", "csv", *_ON_PAPER),
    )
    hide_fill: bool = option(
        "switch",
        "In solutions, show only the words' letters.",
        outputs=_ON_PAPER,
        met=(("text", True), ("csv", True)),
        needs=("solution",),
    )


class SheetSpec(Spec, heading="Appearance"):
    """What a loose sheet has and a book's page has not."""

    paper: str | None = option(
        "text", "Make a worksheet on this paper.", choices=tuple(PAPERS), outputs=_ON_PAPER
    )
    name_line: bool | None = option(
        "switch",
        "A line for name and date.",
        negatable=True,
        unset="with --paper",
        outputs=_ON_PAPER,
    )


class LookSpec(PanelSpec, PlayerSpec, SheetSpec, heading="Appearance"):
    """How a single puzzle is shown."""

    outputs = FORMATS

    solution: bool = option(
        "switch",
        "Show the answers too, which JSON and HTML always hold.",
        outputs=("text", "csv", *_ON_PAPER),
        met=(("json", True), ("html", True)),
        unless="no_reveal",
    )
    format: str | None = option(
        "text",
        "The output format.",
        choices=FORMATS,
        unset="by the name of -o",
    )
