"""The public functions. Each turns its keywords into a spec, and makes one call.

A subject is imported when it is first called for, so that a program loads only what it uses.
"""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Unpack

from onceword.catalog.collections import collection_names, every_collection
from onceword.core.files import Source, check_destination, write_atomically
from onceword.spec.book import BookSpec, book_spec
from onceword.spec.edge import refuse_idle, spec_from, takes, with_words
from onceword.spec.look import PlayerSpec
from onceword.spec.puzzle import (
    CheckSpec,
    ExportSpec,
    FindSpec,
    LoadSpec,
    PuzzleSpec,
    RenderSpec,
    RepairSpec,
)
from onceword.wordlists.given import given_words

if TYPE_CHECKING:
    from concurrent.futures import Executor

    from onceword.books.build import Book
    from onceword.checking.found import Found
    from onceword.checking.repairing import Repair
    from onceword.checking.report import Report
    from onceword.checking.sources import Subject
    from onceword.core.errors import Note
    from onceword.core.processes import Progress
    from onceword.core.puzzle import Puzzle
    from onceword.reading.reader import Rows
    from onceword.spec import keywords


@takes(PuzzleSpec)
def generate(words: Iterable[str] = (), **options: Unpack[keywords.Puzzle]) -> Puzzle:
    """A verified puzzle in which every word stands exactly once.

    Raises `Impossible` if the request is proved to have no puzzle, `Unknown` if the budget ends
    first, and `InputError` on bad input.
    """
    from onceword.single import make

    spec = spec_from(PuzzleSpec, with_words(words, options))
    notes = refuse_idle(spec, None, options)
    puzzle = make(spec, given_words(spec))
    return replace(puzzle, notes=(*notes, *puzzle.notes))


@takes(ExportSpec)
def export(
    words: Iterable[str],
    path: Source,
    *,
    format: str | None = None,
    **options: Unpack[keywords.Export],
) -> tuple[Note, ...]:
    """Write the whole request as "dimacs" or "cpsat", unsolved. Returns the warnings."""
    from onceword.single import write_formula

    spec = spec_from(ExportSpec, with_words(words, options))
    return (*refuse_idle(spec, "formula", options), *write_formula(spec, path, format))


@takes(RenderSpec)
def dumps(puzzle: Puzzle, **options: Unpack[keywords.Render]) -> bytes:
    """The content of the puzzle's file in some `format`, text by default. Text is UTF-8."""
    from onceword.writers import format_for, rendered

    look = spec_from(RenderSpec, options)
    refuse_idle(look, format_for(None, look.format), options, wrap=puzzle.rules.wrap)
    return rendered(puzzle, look)


@takes(RenderSpec)
def save(puzzle: Puzzle, path: Source, **options: Unpack[keywords.Render]) -> tuple[Note, ...]:
    """Write the puzzle, whole or not at all, in the format that the file's extension names.

    Returns a note for each key of a config that the format leaves unused, and any on the pages.
    """
    from onceword.writers import format_for, notes_on_pages, rendered

    look = spec_from(RenderSpec, options)
    notes = refuse_idle(look, format_for(path, look.format), options, wrap=puzzle.rules.wrap)
    check_destination(path, look.inputs())
    write_atomically(path, rendered(puzzle, look, path))
    return (*notes, *notes_on_pages(puzzle, look, path))


@takes(LoadSpec)
def load(source: Source, **options: Unpack[keywords.Load]) -> Puzzle:
    """The puzzle in a file, or on one `page` of it; "-" is standard input.

    For another generator's file the key is worked out from the grid, by the rules in the
    options, and `notes` names any faults.
    """
    from onceword.checking.loading import load_puzzle

    return load_puzzle(source, spec_from(LoadSpec, options))


@takes(PlayerSpec)
def play(
    subject: Puzzle | Source, path: Source | None = None, **options: Unpack[keywords.Player]
) -> tuple[Path, bool]:
    """Write the player for a puzzle, a puzzle's file or a book's folder, and open it.

    Returns the page's path, a temporary one unless `path` is given, and whether a browser
    took it. A page that is there already, or a folder's book.html, is opened as it is.
    """
    from onceword.player.opening import open_player

    return open_player(subject, path, spec_from(PlayerSpec, options) if options else None)


@takes(FindSpec)
def find(
    grid: Source | Puzzle | Rows,
    words: Iterable[str] = (),
    *,
    output: Source | None = None,
    **options: Unpack[keywords.Find],
) -> Found:
    """Every occurrence of every word. `grid` is a file's name, a puzzle, or a list of rows.

    A file supplies its words where none are given; one of Onceword's own, its rules and language.
    If the grid is a picture, `output` names a copy of it to write, with the words drawn on it.
    """
    from onceword.checking.finding import find_words

    return find_words(grid, spec_from(FindSpec, with_words(words, options)), output)


def describe(found: Found, *, tiled: bool = False, json: bool = False, colour: bool = False) -> str:
    """What `onceword find` prints for a search."""
    from onceword.checking.found import described

    return described(found, tiled=tiled, json=json, colour=colour)


@takes(CheckSpec)
def check(
    subject: Subject,
    words: Iterable[str] = (),
    *,
    report: Source | None = None,
    progress: Progress | None = None,
    **options: Unpack[keywords.Check],
) -> Report:
    """The verdict on a grid, a puzzle, a file or folder, or a list of `Path`s.

    A grid is a list of rows, each a string or a list of letters. `words` is the list that was
    asked for. `report` names an HTML file to write, with each fault drawn on its grid.
    """
    from onceword.checking.sources import check_all

    return check_all(subject, spec_from(CheckSpec, with_words(words, options)), report, progress)


def summarise(report: Report, *, json: bool = False, colour: bool = False) -> str:
    """What `onceword check` prints."""
    from onceword.checking.report import report_json, report_text

    return report_json(report) if json else report_text(report, colour=colour)


@takes(RepairSpec)
def repair(source: Source, **options: Unpack[keywords.Repair]) -> list[Repair]:
    """Each puzzle of a file, made sound by changing the fewest cells. Nothing is written.

    One that cannot be read or mended has an `error`. `InputError` is for the file as a whole.
    """
    from onceword.checking.repairing import cases_to_repair, repairs

    spec = spec_from(RepairSpec, options)
    cases, reading = cases_to_repair(source, spec)
    return list(repairs(cases, reading, spec, reading.notes))


@takes(BookSpec)
def book(
    folder: Source,
    words: Iterable[str] = (),
    *,
    executor: Executor | None = None,
    progress: Progress | None = None,
    **options: Unpack[keywords.Book],
) -> Book:
    """Write a book into `folder`, keeping every puzzle there whose request has not changed.

    If puzzles fail, the others are stored, no book is printed, and `Impossible` or `Unknown`
    names them all.
    """
    from onceword.books.build import build

    return build(book_spec(with_words(words, options)), folder, executor, progress)


@takes(BookSpec)
def preview_book(
    folder: Source | None = None, words: Iterable[str] = (), **options: Unpack[keywords.Book]
) -> str:
    """What `book` would make: the lists as read, the sizes and the pages. Nothing is written."""
    from onceword.books.build import dry_run

    return dry_run(book_spec(with_words(words, options)), folder)[0]


def init(path: Source = "book.toml") -> Path:
    """Write an example config that builds as it is. A folder gets a book.toml inside it."""
    from onceword.books.folder import write_example

    return write_example(Path(path))


def styles() -> dict[str, str]:
    """Each built-in style's name, with its description."""
    from onceword.spec.style import load_style, style_names

    return {name: load_style(name).description for name in style_names()}


def collections() -> dict[str, str]:
    """Each built-in collection's name, with what it is about."""
    return {each.name: each.about for each in every_collection()}


def collection(name: str) -> dict[str, tuple[str, ...]]:
    """The entries of each list in a built-in collection, by its title."""
    from onceword.wordlists.collection import builtin_lists

    lists = (each for one in collection_names(name) for each in builtin_lists(one))
    return {each.name: tuple(entry.text for entry in each.words.entries) for each in lists}
