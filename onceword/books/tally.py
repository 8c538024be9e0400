"""A book's puzzles as they are solved, and all that is then known of them."""

import json
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Sequence
from concurrent.futures import Executor
from dataclasses import asdict
from hashlib import sha256
from typing import TYPE_CHECKING, Any

from onceword.books.folder import puzzle_file
from onceword.books.outputs import own_look
from onceword.books.plan import Plan
from onceword.books.records import PuzzleFile, checksum
from onceword.books.repeats import WordCount
from onceword.books.solving import Result, Workplace, rating_of, solved
from onceword.books.topics import Planned, Topic
from onceword.core.errors import Impossible, Note, OncewordError, Unknown
from onceword.core.geometry import Shape
from onceword.core.processes import Progress
from onceword.render.book_puzzle import BookPuzzle

if TYPE_CHECKING:
    from onceword.books.pages.preflight import Failure

_MOST_REMAKINGS = 3  # Of a section in which a grid outgrew the others.


def tallied(
    plan: Plan, run: Workplace, executor: Executor | None, progress: Progress | None
) -> "Tally":
    tally = Tally(plan, run, solved(plan, run, executor, progress))
    for _ in range(_MOST_REMAKINGS):
        if tally.failures or not plan.grow_to_match(tally.new_sides):
            break
        tally = Tally(plan, run, solved(plan, run, executor, progress))
    return tally


class Tally:
    """Hands each puzzle to the folder and remembers little of it, unless it is to be printed."""

    def __init__(self, plan: Plan, run: Workplace, results: Iterable[Result]) -> None:
        self._plan, self._lines = plan, list[bytes]()
        self.kept, self.words = 0, WordCount(plan)
        self.content = sha256()
        """Of all that a book shows of its puzzles."""
        self.is_as_before = len(plan) == len(run.folder.puzzle_files)
        self.entries: list[BookPuzzle] = []
        self.topics: dict[int, Topic] = {}
        """Of each of the entries, by its number."""
        self.looks: dict[str, object] = {}
        self.new_sides: defaultdict[Hashable, Counter[int]] = defaultdict(Counter)
        """By group, how many new grids of an open size have each side."""
        self.remade: list[str] = []
        self.notes: dict[Note, None] = {}
        self.failures: list[tuple[Planned, OncewordError]] = []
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
                self.failures.append((planned, outcome.within(str(planned))))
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
        proved = any(isinstance(failure, Impossible) for _, failure in self.failures)
        total = len(self._plan)
        summary = f"{total - len(self.failures):,} of {total:,} puzzles are stored"
        causes = "\n".join(
            [*(str(each) for _, each in self.failures), f"{summary}; no book was written"]
        )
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
            self.topics[planned.number] = planned.topic
            self.entries.append(self._plan.entry(planned, puzzle, shown.level if shown else ""))
        line = {"seed": puzzle.seed, "verdict": "solved", "file": puzzle_file(planned.number)}
        if spec.format == "json" and planned.topic.caption:
            line["caption"] = planned.topic.caption
        line |= {"worksheet_level": planned.topic.level} if planned.topic.level else {}
        line |= rating._asdict() if rating else {}
        return line | ({"warnings": puzzle.notes} if puzzle.notes else {})


def _json(value: object) -> bytes:
    return json.dumps(value, ensure_ascii=False).encode()
