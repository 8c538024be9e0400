"""The options of the fractal commands."""

import re
from decimal import Decimal

from onceword.core.captions import digits
from onceword.core.errors import InputError
from onceword.core.geometry import parse_size
from onceword.spec.look import FontSpec, SheetSpec, TextSpec
from onceword.spec.option import DRAWN, Spec, option
from onceword.spec.puzzle import EncodingSpec, LanguageSpec, MakingSpec, TimeSpec

FORMATS = ("text", "json", "pdf", "svg", "png")
USUAL_SIDE = 10
_SHOWN = ("text", *DRAWN)


def _place(place: str | tuple[int, int]) -> tuple[int, int]:
    """A row and a column counted from 1, from "3,14" or (3, 14). Either may be of any length."""
    parts = place if isinstance(place, list | tuple) else [place]
    text = ",".join(digits(part) if type(part) is int else str(part) for part in parts)
    match = re.fullmatch(r"\s*(\d+)\s*[,; ]\s*(\d+)\s*", text)
    if not match:
        raise InputError(f"{text[:40]!r} is not a row and a column, such as 3,14")
    row, col = (int(Decimal(number)) for number in match.groups())  # int() limits its digits.
    if not (row and col):
        raise InputError("rows and columns are counted from 1")
    return row, col


class FractalSolveSpec(EncodingSpec, TimeSpec):
    """What solving a fractal, or recovering its rules, takes."""


class HidingSpec(Spec, heading="Grid and rules"):
    hide_rules: bool = option(
        "switch", "Give level 2 alone, from which the rules can be worked out."
    )


class FractalSpec(MakingSpec, LanguageSpec, HidingSpec, heading="Grid and rules"):
    size: int | None = option(
        "integer", "The side of level 1.", least=2, unset=f"{USUAL_SIDE}, or what a message needs"
    )
    block: int = option("integer", "The side of a block.", least=2, default=2)
    message: str | None = option(
        "text", "The cells of level 1 that are no word's ancestor spell this, in reading order."
    )


class FractalLookSpec(TextSpec, FontSpec, SheetSpec, HidingSpec, heading="Appearance"):
    outputs = FORMATS

    solution: bool = option("switch", "Show the answers too.", outputs=_SHOWN)
    format: str | None = option(
        "text", "The output format.", choices=FORMATS, unset="by the name of -o"
    )


class FractalShowSpec(FractalLookSpec, FractalSolveSpec, heading="Contents"):
    """The sheet, or a part of the puzzle: a window of some level, or a word's descent."""

    level: int | None = option("integer", "Show a window of this level.", least=1, outputs=_SHOWN)
    at: tuple[int, int] | None = option(
        "parsed",
        "The window's top left cell, counted from 1.",
        "ROW,COL",
        unset="1,1",
        parse=_place,
        outputs=_SHOWN,
    )
    size: tuple[int, int] | None = option(
        "parsed",
        "The window's rows and columns.",
        "N|RxC",
        unset="up to 30",
        parse=parse_size,
        outputs=_SHOWN,
    )
    word: str | None = option(
        "text", "Show this word's descent, level by level.", "WORD", outputs=_SHOWN
    )
