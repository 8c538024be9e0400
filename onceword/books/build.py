"""Make a book: deal every puzzle, solve those that are not stored, number them, and print."""

from collections.abc import Iterable, Iterator
from concurrent.futures import Executor
from contextlib import nullcontext
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Unpack

from onceword.books.batch import Result, run_batch
from onceword.books.dealing import Deal
from onceword.books.folder import REPORT, BookFolder
from onceword.books.grading import Grading, easiest_first
from onceword.books.preview import measured, preview_text
from onceword.books.report import BookReport
from onceword.books.sections import Section, book_settings
from onceword.books.workers import executor_for
from onceword.catalog.builtin import builtin_text
from onceword.core.book import BookPuzzle
from onceword.core.book_options import BookOptions
from onceword.core.errors import Impossible, InputError, OncewordError, Unknown
from onceword.core.files import Source, write_atomically
from onceword.core.option import checked
from onceword.core.processes import Progress
from onceword.core.puzzle import Puzzle
from onceword.resolve import new_seed
from onceword.solvers.difficulty import difficulty
from onceword.spec.settings import Settings
from onceword.words import as_arguments
from onceword.writers import player_file

if TYPE_CHECKING:
    from onceword.books.printing import Printer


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
    notes: tuple[str, ...]


def book(
    folder: Source,
    words: Iterable[str] = (),
    *,
    executor: Executor | None = None,
    progress: Progress | None = None,
    **options: Unpack[BookOptions],
) -> Book:
    """Write a book into `folder`, keeping every puzzle there whose request has not changed.

    The options are the flags of `onceword book`. If puzzles fail, the others are stored, no
    book is printed, and `Impossible` or `Unknown` names them all.
    """
    settings, sections = book_settings(checked(options, BookOptions) | as_arguments(words))
    store = BookFolder(folder)
    seed = _seed(settings, store)
    deal, printer = _prepare(settings, sections, seed)
    grading = Grading.of(settings)
    if printer:
        measured(deal, printer, grading)
    store.open(seed)
    format = settings.get("format", "pdf")
    tally = _Tally(
        BookReport(seed), grading, keeps_puzzles=format != "json", names_remade=store.was_finished
    )
    with nullcontext(executor) if executor else executor_for(settings, len(deal)) as workers:
        results = run_batch(deal, store, workers, retitles=not grading.orders)
        results = _reported(results, progress, len(deal)) if progress else results
        for result in easiest_first(results, store) if grading.orders else results:
            tally.add(result)
    removed = store.number(tally.requests)
    plan, files = printer.print(tally.puzzles) if printer and not tally.failures else (None, {})
    if format == "html" and not tally.failures:
        title = settings.get("title", deal.title or "")
        files = {"book.html": player_file(tally.puzzles, settings, title)}
    checked_for_print = plan and not settings.get("worksheets")
    failures = [asdict(failure) for failure in plan.preflight] if plan else []
    report = tally.report.dump(
        plan.pages if plan else None, failures if checked_for_print else None
    )
    store.write(files | {REPORT: report})
    tally.raise_failures()
    return Book(
        folder=store.path,
        seed=seed,
        puzzles=len(deal),
        kept=tally.kept,
        remade=tuple(tally.remade),
        removed=removed,
        pages=plan.pages if plan else None,
        preflight=tuple(f"{each['problem']}: {each['remedy']}" for each in failures),
        refused=bool(failures and settings.get("strict")),
        notes=(*deal.notes, *tally.notes, *(plan.warnings if plan else ())),
    )


def preview_book(
    folder: Source | None = None, words: Iterable[str] = (), **options: Unpack[BookOptions]
) -> str:
    """What `book` would make: the lists as read, the sizes and the pages. Nothing is written."""
    settings, sections = book_settings(checked(options, BookOptions) | as_arguments(words))
    seed = _seed(settings, BookFolder(folder) if folder else None)
    deal, printer = _prepare(settings, sections, seed)
    return preview_text(deal, measured(deal, printer, Grading.of(settings)) if printer else None)


def init(path: Source = "book.toml") -> Path:
    """Write an example config that builds as it is. A folder gets a book.toml inside it."""
    target = Path(path)
    if target.suffix.lower() != ".toml":
        target /= "book.toml"
    try:
        if target.exists():
            raise InputError(f"{target} exists already; name another file")
        target.parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"cannot write {target}: {error.strerror}") from None
    write_atomically(target, builtin_text("configs", "books", "example", "toml").encode())
    return target


def _reported(results: Iterable[Result], progress: Progress, total: int) -> Iterator[Result]:
    for result in results:
        yield result
        progress(result.place.number, total)


def _seed(settings: Settings, store: BookFolder | None) -> int:
    seed: int | None = settings.get("seed", store.seed if store else None)
    return new_seed() if seed is None else seed


def _prepare(
    settings: Settings, sections: list[Section], seed: int
) -> tuple[Deal, "Printer | None"]:
    deal = Deal(sections, seed, settings.get("title") if settings.get("worksheets") else None)
    if settings.get("format", "pdf") != "pdf":
        return deal, None
    from onceword.books.printing import Printer  # Other commands start faster without it.

    return deal, Printer(({"title": deal.title} if deal.title else {}) | dict(settings))


@dataclass
class _Tally:
    """What is remembered of each result: little, unless the puzzles are to be printed."""

    report: BookReport
    grading: Grading
    keeps_puzzles: bool
    names_remade: bool
    kept: int = 0
    requests: list[str | None] = field(default_factory=list)
    puzzles: list[BookPuzzle] = field(default_factory=list)
    remade: list[str] = field(default_factory=list)
    notes: dict[str, None] = field(default_factory=dict)
    failures: list[OncewordError] = field(default_factory=list)

    def add(self, result: Result) -> None:
        place, outcome = result.place, result.outcome
        self.requests.append(result.request)
        if not isinstance(outcome, Puzzle):
            self.report.add(place.number, place.title, place.seed, outcome)
            self.failures.append(type(outcome)(f"{place}: {outcome}"))
            return
        asked = self.grading.orders or self.grading.shows
        rating = difficulty(outcome) if asked or self.keeps_puzzles else None
        reported = (rating.score, rating.level) if rating and asked else None
        self.report.add(place.number, place.title, place.seed, outcome, reported)
        self.kept += result.kept
        if self.names_remade and not result.kept:
            self.remade.append(str(place))
        name = f"{place.run.name}: " if place.run.name else ""
        warnings = [note for note in outcome.notes if getattr(note, "kind", None) != "score"]
        self.notes.update(dict.fromkeys(name + note for note in warnings))
        if rating and self.keeps_puzzles:
            self.puzzles.append(self.grading.entry(place, outcome, rating.level))

    def raise_failures(self) -> None:
        if self.failures:
            proved = any(isinstance(failure, Impossible) for failure in self.failures)
            made = len(self.requests) - len(self.failures)
            summary = f"{made:,} of {len(self.requests):,} puzzles are stored; no book was written"
            raise (Impossible if proved else Unknown)(
                "\n".join([*map(str, self.failures), summary])
            )
