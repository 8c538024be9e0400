"""A book from end to end: spec, plan, puzzles, pages, files."""

import json
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Sequence
from concurrent.futures import Executor
from contextlib import nullcontext
from dataclasses import asdict, dataclass
from hashlib import sha256
from pathlib import Path
from typing import TYPE_CHECKING, Any

from onceword.books.folder import REPORT, BookFolder, puzzle_file
from onceword.books.outputs import PageRecord, outputs_after, own_look
from onceword.books.plan import Plan
from onceword.books.preview import measured, preview_text
from onceword.books.records import PuzzleFile, checksum
from onceword.books.repeats import Repeats, WordCount
from onceword.books.solving import Result, rating_of, solved
from onceword.books.topics import Planned
from onceword.books.transaction import Transaction, transaction
from onceword.books.workers import executor_for
from onceword.core.errors import Impossible, Note, OncewordError, Unknown
from onceword.core.files import Source, check_book_destination
from onceword.core.geometry import Shape
from onceword.core.processes import Progress
from onceword.render.book_puzzle import BookPuzzle
from onceword.spec.book import BookSpec
from onceword.spec.look import BOOK_STYLE

if TYPE_CHECKING:
    from onceword.books.pages.edition import Edition
    from onceword.books.pages.preflight import Failure

_MOST_REMAKINGS = 3  # Of a section in which a grid outgrew the others.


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
            tally = _Tally(plan, run, solved(plan, run, workers, progress))
            for _ in range(_MOST_REMAKINGS):
                if tally.failures or not plan.grow_to_match(tally.new_sides):
                    break
                tally = _Tally(plan, run, solved(plan, run, workers, progress))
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


def _finished(plan: Plan, run: Transaction, tally: "_Tally", edition: "Edition | None") -> Book:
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


class _Tally:
    """Hands each puzzle to the folder and remembers little of it, unless it is to be printed."""

    def __init__(self, plan: Plan, run: Transaction, results: Iterable[Result]) -> None:
        self._plan, self._lines = plan, list[bytes]()
        self.kept, self.words = 0, WordCount(plan)
        self.content = sha256()
        """Of all that a book shows of its puzzles."""
        self.is_as_before = len(plan) == len(run.folder.puzzle_files)
        self.entries: list[BookPuzzle] = []
        self.looks: dict[str, object] = {}
        self.new_sides: defaultdict[Hashable, Counter[int]] = defaultdict(Counter)
        """By group, how many new grids of an open size have each side."""
        self.remade: list[str] = []
        self.notes: dict[Note, None] = {}
        self.failures: list[OncewordError] = []
        for planned, outcome, file, solved_now in results:
            line: dict[str, Any] = {"number": planned.number, "title": planned.title}
            if isinstance(outcome, PuzzleFile):
                run.add_puzzle(planned.number, outcome, file)
                line |= self._add(planned, outcome)
                was = planned.kept and (
                    planned.kept.file.stem,
                    planned.kept.title,
                    planned.kept.texts,
                )
                texts = tuple(word.text for word in outcome.puzzle.words)
                self.is_as_before &= was == (f"{planned.number:04}", planned.title, texts)
                if run.folder.checksums and not planned.kept:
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
        if self._plan.spec.format == "json" and self._plan.title:  # No page shows it.
            head["title"] = self._plan.title
        fields = [b'  "%s": %s,\n' % (key.encode(), _json(value)) for key, value in head.items()]
        lines = b",\n    ".join(self._lines)
        return b"".join([b"{\n", *fields, b'  "puzzles": [\n    ', lines, b"\n  ]\n}\n"])

    def error(self) -> OncewordError:
        proved = any(isinstance(failure, Impossible) for failure in self.failures)
        total = len(self._plan)
        summary = f"{total - len(self.failures):,} of {total:,} puzzles are stored"
        causes = "\n".join([*map(str, self.failures), f"{summary}; no book was written"])
        return (Impossible if proved else Unknown)(causes)

    def _add(self, planned: Planned, recorded: PuzzleFile) -> dict[str, Any]:
        """Take in a finished puzzle. Returns what the report says of it."""
        puzzle, rating, spec = recorded.puzzle, recorded.rating, self._plan.spec
        warnings = (note for note in puzzle.notes if note.kind != "score")
        self.notes.update(dict.fromkeys(note.within(planned.topic.name) for note in warnings))
        home = planned.topic.home
        self.words.add(planned.topic, puzzle.words)
        if planned.topic.resolver.is_size_open and not (planned.kept or planned.replaces):
            self.new_sides[planned.topic.size_group][max(puzzle.rows, puzzle.cols)] += 1
            self._plan.note_size(planned.topic, Shape(puzzle.rows, puzzle.cols))
        self.content.update(_json([puzzle.title, home.section, planned.topic.caption]))
        self.content.update(checksum(puzzle).encode())
        self.content.update(f"{puzzle.passage or ''}{puzzle.reference or ''}".encode())
        if spec.format != "json":
            if own := own_look(planned.topic.look, spec):
                self.looks[str(planned.number)] = own
                self.content.update(_json(own))
            shown = rating or (rating_of(puzzle) if spec.format == "html" else None)
            self.entries.append(self._plan.entry(planned, puzzle, shown.level if shown else ""))
        line = {"seed": puzzle.seed, "verdict": "solved", "file": puzzle_file(planned.number)}
        if spec.format == "json" and planned.topic.caption:
            line["caption"] = planned.topic.caption
        line |= {"worksheet_level": planned.topic.level} if planned.topic.level else {}
        line |= rating._asdict() if rating else {}
        return line | ({"warnings": puzzle.notes} if puzzle.notes else {})


def _json(value: object) -> bytes:
    return json.dumps(value, ensure_ascii=False).encode()
