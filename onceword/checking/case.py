"""A puzzle made ready to be judged, and the verdict on it."""

from dataclasses import dataclass, field
from typing import Literal

from onceword.core.language import Language
from onceword.core.puzzle import Grid, Occurrence
from onceword.core.request import Request
from onceword.reading.sighting import KeyLine, Sighting

Kind = Literal[
    "missing",
    "duplicate",
    "absent-present",
    "key-mismatch",
    "message-mismatch",
    "blocked",
    "nested",
]


@dataclass(frozen=True, kw_only=True)
class Case:
    """A sighting in grid letters, with the request that it is held to."""

    sighting: Sighting
    request: Request
    cells: list[str | None]
    """The grid in reading order, its case and accents folded."""
    copies: tuple[int, ...]
    """How often each of the request's words is to stand."""
    key: tuple[tuple[int, KeyLine], ...] = ()
    """Each line of the key, with the index of its word."""
    solution: Grid | None = None
    language: Language
    keep_accents: bool = False


@dataclass(frozen=True, kw_only=True)
class Finding:
    """One fault. `word` is in grid letters, and is empty for a fault of the whole grid."""

    kind: Kind
    severity: Literal["error", "warning"] = "error"
    word: str = ""
    occurrences: tuple[Occurrence, ...] = ()
    nearest: Occurrence | None = None
    """Where a missing word almost stands."""
    detail: str = ""
    cells: tuple[tuple[tuple[int, int], ...], ...] = field(default=(), repr=False)
    """The row and column of each cell to look at, one run for each place."""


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

    @property
    def ok(self) -> bool:
        """Whether no finding is an error."""
        return all(finding.severity != "error" for finding in self.findings)


@dataclass(frozen=True)
class Unreadable:
    """A file, or a page of one, that could not be checked."""

    source: str
    page: int | None
    reason: str


@dataclass(frozen=True, kw_only=True)
class Report:
    """The verdict on all that was checked."""

    puzzles: tuple[CheckedPuzzle, ...] = ()
    unreadable: tuple[Unreadable, ...] = ()
    expected: int | None = None
    notes: tuple[str, ...] = ()

    @property
    def findings(self) -> tuple[Finding, ...]:
        return tuple(finding for puzzle in self.puzzles for finding in puzzle.findings)

    @property
    def status(self) -> int:
        """The command's exit status: 2 if anything went unchecked, else 1 for a fault, else 0."""
        if self.unreadable or not self.puzzles:
            return 2
        miscounted = self.expected not in (None, len(self.puzzles))
        return int(miscounted or not all(puzzle.ok for puzzle in self.puzzles))

    @property
    def ok(self) -> bool:
        return self.status == 0
