"""The options that say how a fractal puzzle is shown, and which part of it."""

import re
from collections.abc import Mapping
from decimal import Decimal
from typing import Annotated, TypedDict

from onceword.core.captions import digits
from onceword.core.errors import InputError
from onceword.core.option import File, Option, declared
from onceword.core.options import RequestOptions, parse_size
from onceword.core.view_options import ViewOptions

FORMATS = ("text", "json", "pdf", "svg", "png")

_USUAL = declared(ViewOptions) | declared(RequestOptions)


def parse_place(place: object) -> tuple[int, int]:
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


class FractalViewOptions(TypedDict, total=False):
    """The keyword arguments of `fractal.dumps` and `fractal.save`."""

    format: Annotated[str, Option("text", _USUAL["format"].help, choices=FORMATS)]
    solution: Annotated[bool, _USUAL["solution"]]
    hide_rules: Annotated[bool, Option("switch", "Show level 2 alone, without the rules.")]
    paper: Annotated[str, _USUAL["paper"]]
    name_line: Annotated[bool, _USUAL["name_line"]]
    font: Annotated[File, _USUAL["font"]]
    lowercase: Annotated[bool, _USUAL["lowercase"]]
    wording: Annotated[Mapping[str, str], _USUAL["wording"]]


class PartOptions(TypedDict, total=False):
    """A part of a puzzle: a window of some level, or a word's descent."""

    level: Annotated[int, Option("integer", "Show a window of this level.", least=1)]
    at: Annotated[
        str | tuple[int, int],
        Option(
            "parsed",
            "The window's top left cell, counted from 1. [default: 1,1]",
            "ROW,COL",
            parse=parse_place,
        ),
    ]
    size: Annotated[
        int | str | tuple[int, int],
        Option(
            "parsed",
            "The window's rows and columns. [default: up to 30]",
            "N|RxC",
            parse=parse_size,
        ),
    ]
    word: Annotated[str, Option("text", "Show this word's descent, level by level.", "WORD")]


class ShowOptions(PartOptions, FractalViewOptions, total=False):
    """The keyword arguments of `fractal.show`."""

    encoding: Annotated[str, _USUAL["encoding"]]
    time_limit: Annotated[float, _USUAL["time_limit"]]
