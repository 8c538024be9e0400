"""Show, save and load puzzles."""

from collections.abc import Callable, Collection, Sequence
from functools import cache, partial
from pathlib import Path
from typing import Any, Unpack

from onceword.catalog.languages import load_language
from onceword.checking.found import Found, found_json, found_text
from onceword.core.book import BookPuzzle
from onceword.core.errors import InputError
from onceword.core.files import (
    Source,
    check_destination,
    write_atomically,
)
from onceword.core.limits import longest_side
from onceword.core.option import checked, only
from onceword.core.options import ConfigKeys, ConfigOption, RenderOptions, is_smallest, parse_size
from onceword.core.puzzle import Puzzle
from onceword.core.rules import Rules
from onceword.core.view_options import ViewOptions
from onceword.core.wording import Wording
from onceword.puzzle_file import dump_puzzle
from onceword.render.drawing import Page
from onceword.render.fonts import load_typeface
from onceword.render.formats.text import puzzle_text
from onceword.render.view import View
from onceword.spec.settings import Settings, with_config
from onceword.words import given_words


def drawn(format: str, pages: Sequence[Page], view: View, title: str) -> bytes:
    """The pages as a PDF, SVG or PNG file."""
    if format == "pdf":
        from onceword.render.formats.pdf import write_pdf

        return write_pdf(pages, view.typeface, title=title)
    if format == "svg":
        from onceword.render.formats.svg import write_svg

        return write_svg(pages, view.typeface, title=title)
    from onceword.render.formats.png import write_png

    return write_png(pages, view.typeface)


def _sheet(format: str, puzzle: Puzzle, view: View) -> bytes:
    from onceword.render.sheet import sheet_pages

    return drawn(format, sheet_pages(puzzle, view, cropped=format != "pdf"), view, puzzle.title)


def _csv(puzzle: Puzzle, view: View) -> bytes:
    from onceword.render.formats.csv import puzzle_csv

    return puzzle_csv(puzzle, view)


def _docx(puzzle: Puzzle, view: View) -> bytes:
    from onceword.render.formats.docx import puzzle_docx

    return puzzle_docx(puzzle, view)


def _html(puzzle: Puzzle, view: View) -> bytes:
    from onceword.player.page import player_html

    return player_html([BookPuzzle(number=1, puzzle=puzzle)], lambda _: view, puzzle.title)


_WRITERS: dict[str, Callable[[Puzzle, View], bytes]] = {
    "text": lambda puzzle, view: puzzle_text(puzzle, view).encode(),
    "json": lambda puzzle, _: dump_puzzle(puzzle).encode(),
    "csv": _csv,
    "pdf": partial(_sheet, "pdf"),
    "svg": partial(_sheet, "svg"),
    "png": partial(_sheet, "png"),
    "docx": _docx,
    "html": _html,
}
_DRAWN = ("pdf", "svg", "png")
_EXTENSIONS = {"": "text", "txt": "text"}


def dumps(puzzle: Puzzle, **options: Unpack[RenderOptions]) -> bytes:
    """The content of the puzzle's file in some `format`, text by default. Text is UTF-8."""
    settings = with_config(checked(options, RenderOptions))
    return _rendered(puzzle, format_for(None, settings), settings)


def save(puzzle: Puzzle, path: Source, **options: Unpack[RenderOptions]) -> None:
    """Write the puzzle, whole or not at all, in the format that the file's extension names."""
    settings = with_config(checked(options, RenderOptions))
    write_atomically(path, _rendered(puzzle, format_for(path, settings), settings))


def describe(found: Found, *, tiled: bool = False, json: bool = False, colour: bool = False) -> str:
    """What `onceword find` prints for a search."""
    return found_json(found) if json else found_text(found, tiled=tiled, colour=colour)


def settings_for_output(path: Source | None, flags: Settings, *inputs: Source) -> dict[str, Any]:
    """A command's flags over its config, refused before any solving if nothing can be written."""
    flags = checked(only(flags, ConfigKeys), ConfigKeys) | checked(
        only(flags, ConfigOption), ConfigOption
    )
    settings = with_config(flags)
    format = format_for(path, settings)
    if path and path != "-":
        named = [flags.get("config"), *map(settings.get, ("words_file", "font", "shape"))]
        named += settings.get("blocklist", ())
        piped = [word for word in settings.get("words", ()) if word == "-"]
        check_destination(path, filter(None, [*inputs, *named, *piped]))
    if format in _DRAWN:
        _refuse_unprintable(settings)
        _refuse_oversized(settings)
    return settings


def format_for(path: Source | None, settings: Settings, known: Collection[str] = _WRITERS) -> str:
    """The format asked for, or else the one that the file's extension names."""
    extension = Path(path or "").suffix.removeprefix(".").lower()
    name: str = settings.get("format") or _EXTENSIONS.get(extension, extension)
    if name not in known:
        raise InputError(
            f"{path}: no format has the extension .{extension};"
            f" use --format with one of {', '.join(known)}"
        )
    return name


def player_file(puzzles: Sequence[BookPuzzle], settings: Settings, title: str = "") -> bytes:
    """The browser player for several puzzles, each of which may have its own language."""
    from onceword.player.page import player_html

    view_in = cache(partial(view_for, settings))
    title = title or (puzzles[0].puzzle.title if len(puzzles) == 1 else "")
    return player_html(puzzles, lambda puzzle: view_in(puzzle.language), title)


def view_for(settings: Settings, language_code: str) -> View:
    """How the settings would show a puzzle in this language."""
    plain = only(settings, ViewOptions)
    for name in ("format", "font", "wording"):
        plain.pop(name, None)
    plain.setdefault("name_line", "paper" in settings)
    return View(
        language=load_language(language_code),
        typeface=load_typeface(settings),
        wording=Wording(settings.get("wording", {})),
        **plain,
    )


def _refuse_unprintable(settings: Settings) -> None:
    """Check the font against the texts that are sure to be printed."""
    texts = [settings.get("title", "")]
    file = settings.get("words_file")
    rereadable = "-" not in settings.get("words", ()) and (not file or Path(file).is_file())
    if rereadable and "count" not in settings and settings.get("list", "words") == "words":
        texts += [entry.text for entry in given_words(settings).entries]
    load_typeface(settings).require(texts)


def _refuse_oversized(settings: Settings) -> None:
    """Check that a grid of the given size would fit the given paper, even with no words."""
    if "paper" not in settings or "size" not in settings:
        return
    from onceword.render.sheet import sheet_pages

    if is_smallest(settings["size"]):
        return
    rows, cols = parse_size(settings["size"])
    if max(rows, cols) <= longest_side(Rules()):  # A longer side is refused as past the limit.
        blank = Puzzle(grid=(("0",) * cols,) * rows, words=())
        sheet_pages(blank, view_for(settings, blank.language))


def _rendered(puzzle: Puzzle, format: str, settings: Settings) -> bytes:
    return _WRITERS[format](puzzle, view_for(settings, puzzle.language))
