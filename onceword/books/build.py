"""A book from end to end: spec, plan, puzzles, pages, files."""

import json
from collections.abc import Iterable, Sequence
from concurrent.futures import Executor
from contextlib import nullcontext
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

from onceword.books.folder import REPORT, BookFolder, puzzle_file
from onceword.books.plan import Plan, Planned
from onceword.books.preview import measured, preview_text
from onceword.books.records import Recorded
from onceword.books.solving import Result, rating_of, solved
from onceword.books.workers import executor_for
from onceword.core.errors import Impossible, Note, OncewordError, Unknown
from onceword.core.files import Source
from onceword.core.processes import Progress
from onceword.core.puzzle import BookPuzzle
from onceword.spec.book import BookSpec

if TYPE_CHECKING:
    from onceword.books.pages.edition import Edition
    from onceword.books.pages.preflight import Failure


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
    notes: tuple[Note, ...]


def build(
    spec: BookSpec, path: Source, executor: Executor | None = None, progress: Progress | None = None
) -> Book:
    """Write the book. All that can be refused without solving is refused first."""
    folder = BookFolder(path)
    plan = Plan(spec, folder)
    if edition := _edition(plan):
        measured(plan, edition)
    folder.begin(plan.seed, plan.every_theme)
    to_solve = len(plan) - len(plan.kept)
    with nullcontext(executor) if executor else executor_for(spec, to_solve) as workers:
        tally = _Tally(plan, folder, solved(plan, folder, workers, progress))
    if tally.failures:
        if not folder.stored:  # An earlier book stays as it is.
            folder.add(REPORT, tally.report())
            folder.finish()
        raise tally.error()
    files: dict[str, bytes] = {}
    pages, preflight, notes = None, None, []
    if edition:
        from onceword.books.printing import Printed

        printed = Printed(edition, tally.entries)
        files, failures = printed.files()
        pages, notes = len(printed.pages), list(printed.notes())
        preflight = failures if printed.cover else None
    elif spec.format == "html":
        from onceword.player.page import player_html

        files = {"book.html": player_html(tally.entries, spec, plan.title)}
    for name, content in (files | {REPORT: tally.report(pages, preflight)}).items():
        folder.add(name, content)
    return Book(
        folder=folder.path,
        seed=plan.seed,
        puzzles=len(plan),
        kept=tally.kept,
        remade=tuple(tally.remade),
        removed=folder.finish(),
        pages=pages,
        preflight=tuple(f"{each.problem}: {each.remedy}" for each in preflight or ()),
        refused=bool(preflight and spec.strict),
        notes=(*plan.notes, *tally.notes, *notes),
    )


def dry_run(spec: BookSpec, path: Source | None) -> str:
    """What `build` would make: the lists as read, the sizes and the pages."""
    plan = Plan(spec, BookFolder(path) if path else None)
    edition = _edition(plan)
    return preview_text(plan, measured(plan, edition) if edition else None)


def _edition(plan: Plan) -> "Edition | None":
    if plan.spec.format != "pdf":
        return None
    from onceword.books.printing import edition_for  # Other formats start faster without it.

    return edition_for(plan.spec, plan.title)


class _Tally:
    """Hands each puzzle to the folder and remembers little of it, unless it is to be printed."""

    def __init__(self, plan: Plan, folder: BookFolder, results: Iterable[Result]) -> None:
        self._plan, self._lines = plan, list[bytes]()
        self.kept = 0
        self.entries: list[BookPuzzle] = []
        self.remade: list[str] = []
        self.notes: dict[Note, None] = {}
        self.failures: list[OncewordError] = []
        for planned, outcome, file, solved_now in results:
            line: dict[str, Any] = {"number": planned.number, "title": planned.title}
            if isinstance(outcome, Recorded):
                folder.add_puzzle(planned.number, outcome, file)
                line |= self._add(planned, outcome)
                if folder.was_finished and not planned.kept:
                    self.remade.append(str(planned))
                else:
                    self.kept += not solved_now
            else:
                self.failures.append(outcome.within(str(planned)))
                line |= {"seed": planned.seed, "verdict": outcome.kind, "cause": str(outcome)}
            self._lines.append(_json(line))

    def report(
        self, pages: int | None = None, failures: Sequence["Failure"] | None = None
    ) -> bytes:
        """It has no timing, and nothing on what was kept. With no preflight, `failures` is None."""
        head = {"format": "onceword-book-report", "version": 1, "seed": self._plan.seed}
        preflight = {"ok": not failures, "failures": list(map(asdict, failures or ()))}
        head |= {"pages": pages, "preflight": None if failures is None else preflight}
        fields = [b'  "%s": %s,\n' % (key.encode(), _json(value)) for key, value in head.items()]
        lines = b",\n    ".join(self._lines)
        return b"".join([b"{\n", *fields, b'  "puzzles": [\n    ', lines, b"\n  ]\n}\n"])

    def error(self) -> OncewordError:
        proved = any(isinstance(failure, Impossible) for failure in self.failures)
        total = len(self._plan)
        summary = f"{total - len(self.failures):,} of {total:,} puzzles are stored"
        causes = "\n".join([*map(str, self.failures), f"{summary}; no book was written"])
        return (Impossible if proved else Unknown)(causes)

    def _add(self, planned: Planned, recorded: Recorded) -> dict[str, Any]:
        """Take in a finished puzzle. Returns what the report says of it."""
        puzzle, rating, spec = recorded.puzzle, recorded.rating, self._plan.spec
        warnings = (note for note in puzzle.notes if note.kind != "score")
        self.notes.update(dict.fromkeys(note.within(planned.topic.name) for note in warnings))
        if spec.format != "json":
            shown = rating or (rating_of(puzzle) if spec.format == "html" else None)
            self.entries.append(self._plan.entry(planned, puzzle, shown.level if shown else ""))
        line = {"seed": puzzle.seed, "verdict": "solved", "file": puzzle_file(planned.number)}
        line |= rating._asdict() if rating else {}
        return line | ({"warnings": puzzle.notes} if puzzle.notes else {})


def _json(value: object) -> bytes:
    return json.dumps(value, ensure_ascii=False).encode()
