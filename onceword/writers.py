"""The writer of each output format, and the refusal of an output before any work is done."""

from collections.abc import Callable, Collection, Iterator, Sequence
from functools import partial
from pathlib import Path

from onceword.core.errors import InputError, Note
from onceword.core.files import Source, check_destination
from onceword.core.limits import longest_side
from onceword.core.puzzle import Puzzle, WordList
from onceword.core.rules import Rules
from onceword.puzzle_file import dump_puzzle
from onceword.render.book_puzzle import BookPuzzle
from onceword.render.drawing import Page
from onceword.render.formats.text import puzzle_csv, puzzle_text
from onceword.render.view import PLAINER, View, view_for, view_of
from onceword.spec.look import LookSpec
from onceword.spec.option import DRAWN
from onceword.spec.puzzle import GenerateSpec
from onceword.wordlists.clues import notes_on_clues


def drawn(format: str, pages: Sequence[Page], title: str) -> bytes:
    """The pages as a PDF, SVG or PNG file."""
    if format == "pdf":
        from onceword.render.formats.pdf import write_pdf

        return write_pdf(pages, title=title)
    if format == "svg":
        from onceword.render.formats.svg import write_svg

        return write_svg(pages, title=title)
    from onceword.render.formats.png import write_png

    return write_png(pages)


def _sheet(format: str, puzzle: Puzzle, view: View) -> bytes:
    from onceword.render.sheet import sheet_pages

    return drawn(format, sheet_pages(puzzle, view, cropped=format != "pdf"), puzzle.title)


def _docx(puzzle: Puzzle, view: View) -> bytes:
    from onceword.render.formats.docx import puzzle_docx

    return puzzle_docx(puzzle, view)


def _html(puzzle: Puzzle, view: View) -> bytes:
    from onceword.player.page import player_html

    return player_html([BookPuzzle(number=1, puzzle=puzzle)], view)


_WRITERS: dict[str, Callable[[Puzzle, View], bytes]] = {
    "text": lambda puzzle, view: puzzle_text(puzzle, view).encode(),
    "json": lambda puzzle, _: dump_puzzle(puzzle).encode(),
    "csv": puzzle_csv,
    "pdf": partial(_sheet, "pdf"),
    "svg": partial(_sheet, "svg"),
    "png": partial(_sheet, "png"),
    "docx": _docx,
    "html": _html,
}
_FOR_PROGRAMS = ("text", "json", "csv")
"""These are worded in English, whatever the language."""
_EXTENSIONS = {"": "text", "txt": "text"}


def rendered(puzzle: Puzzle, look: LookSpec, path: Source | None = None) -> bytes:
    """The content of the puzzle's file."""
    format = format_for(path, look.format)
    view = view_for(look, puzzle.language) if format in _FOR_PROGRAMS else view_of(puzzle, look)
    return _WRITERS[format](puzzle, view)


def notes_on_pages(puzzle: Puzzle, look: LookSpec, path: Source | None) -> Iterator[Note]:
    """Where the puzzle's file does not look as was asked."""
    if look.list == "clues":
        yield from notes_on_clues(puzzle.words)
    if (format := format_for(path, look.format)) not in _FOR_PROGRAMS:
        yield from look.wording.or_in(puzzle.page_language).notes()
    if look.style and look.paper and format in DRAWN:
        from onceword.render.sheet import sheds_its_style

        if sheds_its_style(puzzle, view_of(puzzle, look)):
            yield PLAINER


def format_for(path: Source | None, stated: str | None, known: Collection[str] = _WRITERS) -> str:
    """The format asked for, or else the one that the file's extension names."""
    extension = Path(path or "").suffix.removeprefix(".").lower()
    name = stated or _EXTENSIONS.get(extension, extension)
    if name not in known:
        raise InputError(
            f"{path}: no format has the extension .{extension};"
            f" use --format with one of {', '.join(known)}",
            kind="option",
            option="format",
        )
    return name


def refuse_unwritable(path: Source | None, look: LookSpec, *inputs: Source) -> None:
    """Refuse an output that has no format or no folder, or that would replace an input."""
    format_for(path, look.format)
    if path and path != "-":
        check_destination(path, [*inputs, *look.inputs()])


def refuse_unprintable(path: Source | None, spec: GenerateSpec, own: WordList) -> None:
    """Refuse a font that lacks a letter sure to be printed, or a grid too large for its paper."""
    if format_for(path, spec.format) not in DRAWN:
        return
    view = view_for(spec, "en")
    listed = own.entries if spec.list == "words" and not spec.count else ()
    view.typeface.require([spec.title or "", *(entry.text for entry in listed)])
    # A longer side is refused as past the limit.
    if spec.paper and isinstance(spec.size, tuple) and max(spec.size) <= longest_side(Rules()):
        from onceword.render.sheet import sheet_pages

        rows, cols = spec.size
        sheet_pages(Puzzle(grid=(("0",) * cols,) * rows, words=()), view)
