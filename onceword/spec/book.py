"""The options of a book: its sections, how it is printed, and how it is run."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from onceword.catalog.themes import theme_name
from onceword.core.errors import InputError, Note
from onceword.core.files import Source
from onceword.spec.config import Config
from onceword.spec.edge import (
    Place,
    Values,
    checked,
    config_values,
    idle_options,
    overlaid,
    read_config,
    refuse_idle,
)
from onceword.spec.look import PAPERS, PageSpec, PanelSpec, PlayerSpec, parse_colour
from onceword.spec.option import PRINTED, Spec, option
from onceword.spec.puzzle import ConfigSpec, GridSpec, JobsSpec

SOLUTIONS_PER_PAGE: tuple[int, ...] = (1, 2, 4, 6)
OPTIONAL_PAGES = ("contents", "how-to-play", "dividers")

_BOUND = ("book",)
_OF_A_DRAWN_COVER: dict[str, Any] = {"outputs": _BOUND, "unless": "cover_wrap"}
_INCHES = r"""(\d{1,3}(?:[.,]\d{1,4})?)\s*(?:"|″|in|inch|inches)?"""
_SIDES = (3, 24)
"""The inches between which a page can be laid out at all; preflight is stricter."""


def _trim(trim: str | tuple[float, float]) -> tuple[float, float]:
    text = "x".join(map(str, trim)) if isinstance(trim, list | tuple) else str(trim)
    match = re.fullmatch(rf"{_INCHES}\s*[x×*]\s*{_INCHES}", text.strip().lower())
    if not match:
        raise InputError(f"{trim!r} is not a width and height in inches, such as 6x9 or 8.5x11")
    width, height = (float(side.replace(",", ".")) for side in match.groups())
    least, most = _SIDES
    if min(width, height) < least or max(width, height) > most:
        raise InputError(f"{width:g}x{height:g}: each side is in inches, from {least} to {most}")
    return width, height


def _themes(names: str) -> tuple[str, ...]:
    return tuple(map(theme_name, names.strip(", ").split(",")))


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
    file: Source | None = option("file", "A file that holds the text.")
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


def _section(table: Mapping[str, Any]) -> Mapping[str, Any]:
    """The table as it is. Its keys are checked when they are laid over the book's."""
    if not isinstance(table, Mapping):
        raise InputError("write each section as a [[sections]] table")
    return table


class SectionSpec(GridSpec, PanelSpec, heading="Words"):
    """Where a run of puzzles gets its words, and how many there are."""

    theme: tuple[tuple[str, ...], ...] = option(
        "text",
        "A built-in theme to draw from, or several with commas.",
        "NAME",
        parse=_themes,
        repeatable=True,
    )
    pool: Source | None = option(
        "file", "Draw every puzzle's words from the lists in this file or folder."
    )
    puzzles: int | None = option(
        "integer",
        "Make N puzzles, shared evenly by the lists.",
        least=1,
        unset="one each",
        heading="Contents",
    )
    caption: str | None = option("text", "A line under each puzzle's title.", heading="Contents")

    @property
    def names_words(self) -> bool:
        """If it does not, it draws from every theme."""
        return bool(self.has_words or self.pool or self.theme)


class PlayedBookSpec(PlayerSpec, heading="Printing"):
    """How a book looks on a screen."""

    author: str = option(
        "text",
        "The name under the book's title, and in its file's properties.",
        "NAME",
        default="",
        outputs=(*PRINTED, "html book"),
    )


class PrintSpec(PageSpec, PlayedBookSpec, heading="Printing"):
    """How a book looks on paper. None of it changes a puzzle."""

    trim: tuple[float, float] = option(
        "parsed",
        "The page size in inches.",
        "WxH",
        default=(8.5, 11.0),
        unset="8.5x11",
        parse=_trim,
        outputs=_BOUND,
    )
    paper_colour: str = option(
        "text",
        "The paper, which sets the spine's width.",
        choices=("white", "cream"),
        default="white",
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
    puzzles_per_page: int = option(
        "integer", "Puzzles on each page.", choices=(1, 2), default=1, outputs=_BOUND
    )
    solutions_per_page: int | None = option(
        "integer",
        "Solutions on each page.",
        choices=SOLUTIONS_PER_PAGE,
        unset="the most that are easy to read",
        outputs=_BOUND,
        met=(("worksheets", 1),),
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
    pages: tuple[TextPageSpec, ...] = option(
        "parsed",
        "Your own text pages: title, text or file, and place (front or back).",
        parse=_text_page,
        locate=_located_page,
        outputs=_BOUND,
        repeatable=True,
        flag="",
    )

    def has(self, pages: str) -> bool:
        """Whether the book keeps these, of the `OPTIONAL_PAGES`."""
        return not any(pages in names for names in self.without)


class BookSpec(SectionSpec, PrintSpec, JobsSpec, ConfigSpec, heading="Contents"):
    """A whole book. Each of its `sections` already holds all that it takes from the book."""

    outputs = (*PRINTED, "html book", "json book")

    sections: tuple[SectionSpec, ...] = option(
        "parsed",
        "Sections, each with options of its own.",
        parse=_section,
        repeatable=True,
        flag="",
    )
    order: str = option(
        "text",
        "Within a section: list by list, or easiest first.",
        choices=("lists", "difficulty"),
        default="lists",
    )
    show_difficulty: bool = option("switch", "Print each puzzle's level by its title.")
    format: str = option(
        "text",
        "html is a book to play; json, the puzzles alone.",
        choices=("pdf", "html", "json"),
        default="pdf",
        heading="Printing",
    )
    strict: bool = option(
        "switch", "Exit with status 1 if preflight fails.", heading="Printing", outputs=_BOUND
    )
    scheduler: str | None = option("text", "Solve on a Dask cluster.", "ADDRESS", heading="Solving")
    notes: tuple[Note, ...] = ()
    """On each key of its config that this output leaves unused."""

    @property
    def output(self) -> str:
        if self.format == "pdf":
            return "worksheets" if self.worksheets else "book"
        return f"{self.format} book"

    def facts(self) -> dict[str, bool]:
        """What holds for any one section holds for the book."""
        each = [section.facts() | {"pool": bool(section.pool)} for section in self.sections]
        return {name: any(facts[name] for facts in each) for name in each[0]}

    @property
    def is_rated(self) -> bool:
        return self.order == "difficulty" or self.show_difficulty


def book_spec(given: Values, place: Place = str) -> BookSpec:
    """What is given lies over a section's own keys, and those over the top of the config."""
    above = checked(BookSpec, given, place)
    config = read_config(above["config"]) if "config" in above else Config("sections", {})
    below = config_values(BookSpec, config)
    book = overlaid(below, above)
    stated = book.get("sections") or [{}]
    tables = [config.table("sections", number, table) for number, table in enumerate(stated, 1)]
    owns = list(map(_own_keys, tables))
    shares = _shares_left(book.get("puzzles"), [own.get("puzzles") for own in owns])
    sections = (
        SectionSpec(
            **overlaid(overlaid(_inherited(below), _inherited(own)), _inherited(above)),
            title=own.get("title"),
            puzzles=own.get("puzzles") or next(shares),
        )
        for own in owns
    )
    spec = replace(BookSpec(**book), sections=tuple(sections))
    notes = list(refuse_idle(spec, spec.output, above, place))
    for table, own, section in zip(tables, owns, spec.sections, strict=True):
        for name, why in idle_options(section, spec.output, str).items():
            if name in own:
                notes.append(Note("option", f"{table.where(name)}: {name} {why}", name))
    return replace(spec, notes=tuple(notes))


def shared_evenly(total: int, parts: int) -> list[int]:
    return [total // parts + (part < total % parts) for part in range(parts)]


def _own_keys(section: Config) -> dict[str, Any]:
    if "seed" in section.values:
        raise InputError(
            f"{section.where('seed')}: the seed belongs to the whole book",
            kind="option",
            option="seed",
        )
    return config_values(SectionSpec, section)


def _inherited(values: Values) -> dict[str, Any]:
    names = SectionSpec.options.keys() - {"title", "puzzles", "seed"}
    return {name: value for name, value in values.items() if name in names}


def _shares_left(total: int | None, counts: list[int | None]) -> Iterator[int | None]:
    """What the book's count of puzzles leaves for each section that names no count."""
    open_ones = counts.count(None)
    if total is None:
        return iter([None] * open_ones)
    left = total - sum(filter(None, counts))
    if left < open_ones or (left and not open_ones):
        raise InputError(
            f"{total} puzzles were asked for, but the sections' own counts come to"
            f" {total - left + open_ones}{' or more' * bool(open_ones)}",
            kind="option",
            option="puzzles",
        )
    return iter(shared_evenly(left, open_ones))
