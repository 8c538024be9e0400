"""A book from end to end: spec, plan, puzzles, pages, files."""

from concurrent.futures import Executor
from contextlib import nullcontext
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from onceword.books.folder import REPORT, BookFolder
from onceword.books.outputs import PageRecord, outputs_after
from onceword.books.plan import Plan
from onceword.books.preview import measured, preview_text
from onceword.books.repeats import Repeats
from onceword.books.tally import Tally, tallied
from onceword.books.transaction import Transaction, transaction
from onceword.books.workers import executor_for
from onceword.core.errors import Note
from onceword.core.files import Source, check_book_destination
from onceword.core.processes import Progress
from onceword.spec.book import BookSpec
from onceword.spec.look import BOOK_STYLE

if TYPE_CHECKING:
    from onceword.books.pages.edition import Edition


@dataclass(frozen=True, kw_only=True)
class Book:
    """What a run of `book` did."""

    folder: Path
    seed: int
    puzzles: int
    kept: int
    """How many puzzles were there already."""
    remade: tuple[str, ...]
    """Each puzzle that was solved in a folder that an earlier run had finished."""
    removed: int
    pages: int | None
    preflight: tuple[str, ...]
    """Each print rule that the book breaks, with the change that mends it."""
    refused: bool
    """Whether `strict` was asked for and preflight failed."""
    repeats: Repeats | None
    """None for a single puzzle, for numbers, and for worksheets of whole lists."""
    notes: tuple[Note, ...]


def build(
    spec: BookSpec, path: Source, executor: Executor | None = None, progress: Progress | None = None
) -> Book:
    """Write the book. All that can be refused without solving is refused first."""
    check_book_destination(path, spec.inputs())
    with transaction(path) as run:
        plan = Plan(spec, run.folder)
        if edition := _edition(plan, run.folder):
            measured(plan, edition)
        run.begin(plan.seed, plan.every_theme)
        to_solve = len(plan) - len(plan.kept)
        with nullcontext(executor) if executor else executor_for(spec, to_solve) as workers:
            tally = tallied(plan, run, workers, progress)
        if tally.failures:
            if not (run.folder.checksums or run.folder.stored):  # An earlier book stays as it is.
                run.add(REPORT, tally.report())
                run.commit({})
            raise tally.error()
        return _finished(plan, run, tally, edition)


def dry_run(spec: BookSpec, path: Source | None) -> tuple[str, bool]:
    """What `build` would make, keep and remove; and whether `strict` would refuse the book."""
    if path:
        check_book_destination(path, spec.inputs())
    folder = BookFolder(path) if path else None
    plan = Plan(spec, folder)
    printed = measured(plan, edition) if (edition := _edition(plan, folder)) else None
    text = preview_text(plan, printed, folder)
    return text, bool(spec.strict and printed and printed.preflight())


def _finished(plan: Plan, run: Transaction, tally: Tally, edition: "Edition | None") -> Book:
    """Print the book, and put it in place."""
    spec, before = plan.spec, len(run.folder.puzzle_files)
    files: dict[str, bytes] = {}
    pages, preflight, notes, records = None, None, [], list[PageRecord]()
    if edition:
        from onceword.books.printing import Printed

        printed = Printed(edition, tally.entries)
        files, failures, records = printed.files()
        pages, notes = (
            None if spec.format == "assets" else len(printed.pages),
            list(printed.notes()),
        )
        preflight = failures if printed.cover else None
    elif spec.format == "html":
        from onceword.player.page import player_html

        files = {"book.html": player_html(tally.entries, spec, plan.title, spec.author)}
    for name, data in (files | {REPORT: tally.report(pages, preflight)}).items():
        run.add(name, data)
    content = tally.content.hexdigest()[:20]
    run.commit(outputs_after(plan, content, records, run.folder, tally.is_as_before, tally.looks))
    return Book(
        folder=run.folder.path,
        seed=plan.seed,
        puzzles=len(plan),
        kept=tally.kept,
        remade=tuple(tally.remade),
        removed=max(0, before - len(plan)),
        pages=pages,
        preflight=tuple(f"{each.problem}: {each.remedy}" for each in preflight or ()),
        refused=bool(preflight and spec.strict),
        repeats=tally.words.repeats(),
        notes=(*plan.notes, *tally.notes, *notes, *run.notes),
    )


def _edition(plan: Plan, folder: BookFolder | None) -> "Edition | None":
    if not plan.spec.has_pages:
        return None
    from onceword.books.printing import edition_for  # Other formats start faster without it.

    return edition_for(plan.spec, plan.title, folder.usual_style if folder else BOOK_STYLE)
