"""The report of a check: its findings and verdicts, and its forms as JSON and as text."""

import json
import re
from collections import Counter
from dataclasses import dataclass, field
from typing import Any, Literal

from onceword.core.captions import counted
from onceword.core.errors import ErrorKind, InputError, Note
from onceword.core.outline import NO_CELL
from onceword.core.puzzle import Grid, Occurrence
from onceword.reading.pictured import AsRead
from onceword.wordlists.named_lists import quoted

FindingKind = Literal[
    "missing",
    "duplicate",
    "absent-present",
    "key-mismatch",
    "message-mismatch",
    "giveaway",
    "blocked",
    "sensitive",
    "nested",
    "uncertain",
]

_COLOURS = {"error": 31, "warning": 33}
_CONTROL = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f\ud800-\udfff]")


@dataclass(frozen=True, kw_only=True)
class Finding:
    """One fault. `word` is in grid letters, and is empty for a fault of the whole grid."""

    kind: FindingKind
    severity: Literal["error", "warning"] = "error"
    word: str = ""
    occurrences: tuple[Occurrence, ...] = ()
    nearest: Occurrence | None = None
    """Where a missing word almost stands."""
    detail: str = ""
    cells: tuple[tuple[tuple[int, int], ...], ...] = field(default=(), repr=False)
    """The row and column of each cell to look at, one run for each place."""
    wrong_letter: tuple[tuple[int, int], str] | None = field(default=None, repr=False)
    """The one cell that spoils a near miss, with the letter that the word needs there."""

    @property
    def sentence(self) -> str:
        return f"{self.word} {self.detail}".strip()


@dataclass(frozen=True, kw_only=True)
class CheckedPuzzle:
    """The verdict on one puzzle. `words` is how many were checked."""

    source: str
    page: int | None
    title: str
    rows: int
    cols: int
    words: int
    findings: tuple[Finding, ...]
    grid: Grid = field(repr=False)
    ignored: tuple[str, ...] = ()
    """The text on its page that was not read as grid, list, key or title."""
    as_read: AsRead | None = None
    """If its grid was a picture."""

    @property
    def has_errors(self) -> bool:
        return any(finding.severity == "error" for finding in self.findings)

    @property
    def ok(self) -> bool:
        """Whether no finding is an error, and none is uncertain."""
        return not self.has_errors and all(each.kind != "uncertain" for each in self.findings)

    @property
    def rows_as_text(self) -> list[str]:
        return ["".join(cell or NO_CELL for cell in row) for row in self.grid]


@dataclass(frozen=True)
class Unreadable:
    """A file, or a page of one, that could not be checked."""

    source: str
    page: int | None
    reason: str
    kind: ErrorKind = "input"
    names_its_file: bool = field(default=False, repr=False)
    """Whether the reason does."""

    def __str__(self) -> str:
        place = _place(self.source, self.page)
        return self.reason if self.names_its_file else f"{place}: {self.reason}"

    @staticmethod
    def of_file(source: str, error: InputError) -> "Unreadable":
        """For an error from reading a whole file, as each of those names the file at fault."""
        return Unreadable(source, None, str(error), error.kind, names_its_file=True)

    @staticmethod
    def of(source: str, page: int | None, error: InputError) -> "Unreadable":
        return Unreadable(source, page, str(error), error.kind)


@dataclass(frozen=True, kw_only=True)
class Report:
    """The verdict on all that was checked."""

    puzzles: tuple[CheckedPuzzle, ...] = ()
    unreadable: tuple[Unreadable, ...] = ()
    expected: int | None = None
    notes: tuple[Note, ...] = ()

    @property
    def findings(self) -> tuple[Finding, ...]:
        return tuple(finding for puzzle in self.puzzles for finding in puzzle.findings)

    @property
    def status(self) -> int:
        """The command's exit status: 2 if anything went unchecked, else 1 for a fault, else 0.

        An uncertain finding gives 2, unless an error is certain.
        """
        if self.unreadable or not self.puzzles:
            return 2
        miscounted = self.expected not in (None, len(self.puzzles))
        if miscounted or any(puzzle.has_errors for puzzle in self.puzzles):
            return 1
        return 0 if all(puzzle.ok for puzzle in self.puzzles) else 2

    @property
    def ok(self) -> bool:
        return self.status == 0


def report_json(report: Report) -> str:
    """What `check --json` prints."""
    data = {
        "ok": report.ok,
        "expected": report.expected,
        "puzzles": [
            _fields(puzzle, "source", "page", "title", "rows", "cols", "words", "ok", "ignored")
            | {"findings": list(map(_finding_fields, puzzle.findings))}
            | _reading_fields(puzzle)
            for puzzle in report.puzzles
        ],
        "unreadable": [_fields(each, "source", "page", "reason") for each in report.unreadable],
    }
    return json.dumps(data) + "\n"


def report_text(report: Report, *, colour: bool = False) -> str:
    """Each puzzle that has findings, then what went unchecked or ignored, then the totals."""
    lines = []
    for puzzle in report.puzzles:
        read = puzzle.as_read
        if puzzle.findings or (read and len(report.puzzles) == 1):
            lines.append(_clean(_heading(puzzle)))
            if read and read.listed:
                lines.append(_clean(f"  read from a picture: {', '.join(read.listed)}"))
        for finding in puzzle.findings:
            label = f"{finding.severity}: {finding.kind}"
            if colour:
                label = f"\x1b[{_COLOURS[finding.severity]}m{label}\x1b[0m"
            lines.append(f"  {label}: {_clean(finding.sentence)}")
    lines += [_clean(f"Not checked: {each}") for each in report.unreadable]
    if any(each.kind == "uncertain" for each in report.findings):
        lines.append("To compare the reading with its picture, add --report FILE.html.")
    if ignored := ignored_places(report):
        lines.append(_clean(f"Ignored {counted(len(ignored), 'piece')} of text: {quoted(ignored)}"))
    return "\n".join([*lines, *[""] * bool(lines), totals(report)]) + "\n"


def ignored_places(report: Report) -> dict[str, str]:
    """Each different text that was ignored, with the first place where it stands."""
    places: dict[str, str] = {}
    for puzzle in report.puzzles:
        for text in puzzle.ignored:
            places.setdefault(text, _place(puzzle.source, puzzle.page))
    return places


def _fields(value: object, *names: str) -> dict[str, Any]:
    return {name: getattr(value, name) for name in names}


def _reading_fields(puzzle: CheckedPuzzle) -> dict[str, Any]:
    if not (read := puzzle.as_read):
        return {}
    confidence = [
        [cell and round(read.confidences.get((r, c), 1), 3) for c, cell in enumerate(row)]
        for r, row in enumerate(puzzle.grid)
    ]
    doubts = _fields(read, "listed", "doubtful", "doubtful_words")
    return {"grid": puzzle.rows_as_text} | doubts | {"confidence": confidence}


def _finding_fields(finding: Finding) -> dict[str, Any]:
    return _fields(finding, "kind", "severity", "word") | {
        "occurrences": [place._asdict() for place in finding.occurrences],
        **({"nearest": finding.nearest._asdict()} if finding.nearest else {}),
        "detail": finding.detail,
    }


def _heading(puzzle: CheckedPuzzle) -> str:
    title = f"{puzzle.title}, " if puzzle.title else ""
    about = f"{title}{puzzle.rows}×{puzzle.cols}, {counted(puzzle.words, 'word')}"
    return f"{_place(puzzle.source, puzzle.page)} ({about})"


def _place(source: str, page: int | None) -> str:
    return source if page is None else f"{source}, page {page}"


def totals(report: Report) -> str:
    severities = Counter[str](finding.severity for finding in report.findings)
    words = sum(puzzle.words for puzzle in report.puzzles)
    text = f"Checked {counted(len(report.puzzles), 'puzzle')} and {counted(words, 'word')}: "
    text += ", ".join(counted(severities[severity], severity) for severity in _COLOURS)
    if uncertain := sum(finding.kind == "uncertain" for finding in report.findings):
        text += f", of which {uncertain:,} uncertain"
    if report.unreadable:
        text += f"; {len(report.unreadable):,} could not be checked"
    if report.expected not in (None, len(report.puzzles)):
        text += f"; but --expect asked for {report.expected:,}"
    return f"{text}."


def _clean(text: str) -> str:
    """Someone else's file must not steer the terminal."""
    return _CONTROL.sub("\ufffd", text)
