"""A book's settings turned into an edition, with its files read."""

import tomllib
from dataclasses import replace
from functools import cache
from importlib.resources import files
from pathlib import Path

from onceword.books.pages.cover import COVER_COLOUR
from onceword.books.pages.edition import Edition, Press, TextPage, Trim
from onceword.catalog.languages import load_language
from onceword.core.errors import InputError
from onceword.core.files import read_bytes, read_text
from onceword.core.option import why_not_text
from onceword.core.print_options import parse_colour, parse_text_page, parse_trim
from onceword.render.drawing import Box, Picture
from onceword.spec.settings import Settings
from onceword.writers import view_for

_SIDES = (3, 24)
"""The inches between which a page can be laid out at all; preflight is stricter."""


def edition_for(settings: Settings) -> Edition:
    if settings.get("worksheets"):
        settings = {"paper": "letter", **settings}
    elif "paper" in settings:
        raise InputError("--paper is for --worksheets; a book's page size is --trim, such as 6x9")
    view = view_for(settings, settings.get("language", "en"))
    colour = settings.get("cover_colour")
    return Edition(
        press=_press(),
        trim=_trim(settings),
        view=view,
        view_of=cache(lambda code: replace(view, language=load_language(code))),
        title=settings.get("title") or view.wording.say("book_title"),
        subtitle=settings.get("subtitle"),
        author=settings.get("author", ""),
        copyright=settings.get("copyright", ""),
        isbn=settings.get("isbn", ""),
        blurb=settings.get("blurb", ""),
        text_pages=tuple(_text_page(table, settings) for table in settings.get("pages", ())),
        puzzles_per_page=settings.get("puzzles_per_page", 1),
        solutions_per_page=settings.get("solutions_per_page"),
        paper_colour=settings.get("paper_colour", "white"),
        cover_colour=parse_colour(colour) if colour else COVER_COLOUR,
        cover_picture=_picture(settings) if "cover_picture" in settings else None,
    )


@cache
def _press() -> Press:
    return Press(**tomllib.loads((files("onceword.configs") / "print.toml").read_text("utf-8")))


def _trim(settings: Settings) -> Trim:
    width, height = trim = parse_trim(settings.get("trim", "8.5x11"))
    least, most = _SIDES
    if min(trim) < least or max(trim) > most:
        raise InputError(
            f"--trim {width:g}x{height:g}: each side is in inches, from {least} to {most}"
        )
    return trim


def _text_page(table: object, settings: Settings) -> TextPage:
    keys = parse_text_page(table)
    text = keys.get("text", "")
    if "file" in keys:
        path = Path(settings.get("config_folder", "")) / keys["file"]
        text = read_text(path, settings.get("encoding", "utf-8"))
        for number, line in enumerate(text.splitlines(), 1):
            if fault := why_not_text(line):
                raise InputError(f"{path}, line {number}: {fault}")
    return TextPage(keys.get("title", ""), text, keys.get("place") == "back")


def _picture(settings: Settings) -> bytes:
    from onceword.render.pictures import as_jpeg

    data = read_bytes(settings["cover_picture"])
    try:
        as_jpeg(Picture(Box(0, 0, 1, 1), data))
    except InputError as error:
        raise InputError(f"{settings['cover_picture']}: {error}") from None
    return data
