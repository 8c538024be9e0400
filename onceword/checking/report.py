"""The report of a check: its findings and verdicts, and its forms as JSON, text and a web page."""

import json
import re
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field
from html import escape
from pathlib import Path
from typing import Any, Literal

from onceword.core.captions import counted
from onceword.core.errors import ErrorKind, InputError, Note
from onceword.core.files import Source
from onceword.core.puzzle import Grid, Occurrence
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
]

_COLOURS = {"error": 31, "warning": 33}
_CONTROL = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f\ud800-\udfff]")
_LARGEST_DRAWN = 60  # Rows or columns. Of a larger grid, only the part round the fault is drawn.
_TITLE = "<title>Onceword check</title>"
_STYLE = """
:root { color-scheme: light dark; font: 16px/1.45 system-ui, sans-serif }
body { max-width: 70rem; margin: 2rem auto; padding: 0 1rem; overflow-wrap: anywhere }
h2 { font-size: 1.1rem; margin-top: 2.5rem; padding-top: .6rem; border-top: 1px solid #8886 }
details { margin-top: 2.5rem } small { color: #888 }
.faults { display: flex; flex-wrap: wrap; gap: 1.5rem 2.5rem }
figure { margin: 0; width: min-content; min-width: 16rem; max-width: 100%; overflow-x: auto }
figcaption { margin-bottom: .5rem; font-size: .9rem }
.error { --mark: #c62828 } .warning { --mark: #9a5b00 }
b.kind { background: var(--mark); color: #fff; padding: .05em .45em; border-radius: .3em }
table { border-collapse: collapse; font: 13px ui-monospace, monospace; overflow-wrap: normal }
th, td { min-width: 1.55em; height: 1.55em; padding: 0; text-align: center }
th { color: #888; font-weight: normal; font-size: 9px; min-width: 2.24em }
td.at { background: var(--mark); color: #fff; font-weight: bold; border-radius: 50% }
td.first { border-radius: 15% }
b.kind, td.at { print-color-adjust: exact }
"""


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
    kind: ErrorKind = "input"
    names_its_file: bool = field(default=False, repr=False)
    """Whether the reason does."""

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
        """The command's exit status: 2 if anything went unchecked, else 1 for a fault, else 0."""
        if self.unreadable or not self.puzzles:
            return 2
        miscounted = self.expected not in (None, len(self.puzzles))
        return int(miscounted or not all(puzzle.ok for puzzle in self.puzzles))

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
            for puzzle in report.puzzles
        ],
        "unreadable": [_fields(each, "source", "page", "reason") for each in report.unreadable],
    }
    return json.dumps(data) + "\n"


def report_text(report: Report, *, colour: bool = False) -> str:
    """Each puzzle that has findings, then what went unchecked or ignored, then the totals."""
    lines = []
    for puzzle in report.puzzles:
        if puzzle.findings:
            lines.append(_clean(_heading(puzzle)))
        for finding in puzzle.findings:
            label = f"{finding.severity}: {finding.kind}"
            if colour:
                label = f"\x1b[{_COLOURS[finding.severity]}m{label}\x1b[0m"
            lines.append(f"  {label}: {_clean(_sentence(finding))}")
    lines += [_clean(f"Not checked: {_unchecked(each)}") for each in report.unreadable]
    if ignored := _ignored(report):
        lines.append(_clean(f"Ignored {counted(len(ignored), 'piece')} of text: {quoted(ignored)}"))
    return "\n".join([*lines, *[""] * bool(lines), _totals(report)]) + "\n"


def report_html(report: Report) -> str:
    """One page with no script, on which each fault is drawn on its grid."""
    parts = [
        '<!doctype html><html lang="en"><meta charset="utf-8">',
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        f"{_TITLE}<style>{_STYLE}</style>",
        f"<h1>{'Passed' if report.ok else 'Not passed'}</h1><p>{escape(_totals(report))}</p>",
    ]
    if report.unreadable:
        items = "".join(f"<li>{escape(_unchecked(each))}</li>" for each in report.unreadable)
        parts.append(f"<h2>Not checked</h2><ul>{items}</ul>")
    for puzzle in sorted(report.puzzles, key=lambda puzzle: puzzle.ok):
        if puzzle.findings:
            figures = "".join(_figure(puzzle, finding) for finding in puzzle.findings)
            parts.append(f'<h2>{escape(_heading(puzzle))}</h2><div class="faults">{figures}</div>')
    if ignored := _ignored(report):
        items = "".join(
            f"<li>{escape(text)} <small>{escape(place)}</small></li>"
            for text, place in ignored.items()
        )
        told = f"Ignored {counted(len(ignored), 'piece')} of text"
        parts.append(f"<details><summary>{told}</summary><ul>{items}</ul></details>")
    return "\n".join([*parts, "</html>\n"])


def is_report(file: Source) -> bool:
    """Whether `report_html` wrote this file."""
    with suppress(OSError), Path(file).open("rb") as opened:
        return f"\n{_TITLE}<style>".encode() in opened.read(400)
    return False


def _ignored(report: Report) -> dict[str, str]:
    """Each different text that was ignored, with the first place where it stands."""
    places: dict[str, str] = {}
    for puzzle in report.puzzles:
        for text in puzzle.ignored:
            places.setdefault(text, _place(puzzle.source, puzzle.page))
    return places


def _fields(value: object, *names: str) -> dict[str, Any]:
    return {name: getattr(value, name) for name in names}


def _finding_fields(finding: Finding) -> dict[str, Any]:
    return _fields(finding, "kind", "severity", "word") | {
        "occurrences": [place._asdict() for place in finding.occurrences],
        **({"nearest": finding.nearest._asdict()} if finding.nearest else {}),
        "detail": finding.detail,
    }


def _figure(puzzle: CheckedPuzzle, finding: Finding) -> str:
    label = f'<b class="kind">{finding.severity}: {finding.kind}</b>'
    caption = f"<figcaption>{label} {escape(_sentence(finding))}</figcaption>"
    return f'<figure class="{finding.severity}">{caption}{_table(puzzle, finding)}</figure>'


def _table(puzzle: CheckedPuzzle, finding: Finding) -> str:
    runs = [run for run in finding.cells if run]
    marks = {point: ' class="at"' for run in runs for point in run}
    marks |= {run[0]: ' class="at first"' for run in runs}
    row, col = runs[0][0] if runs else (0, 0)
    rows, cols = _window(row, puzzle.rows), _window(col, puzzle.cols)
    lines = ["<tr><th>" + "".join(f"<th>{c + 1}" for c in cols)]
    for r in rows:
        cells = (f"<td{marks.get((r, c), '')}>{escape(puzzle.grid[r][c] or '')}" for c in cols)
        lines.append(f"<tr><th>{r + 1}{''.join(cells)}")
    return f'<table dir="ltr">{"".join(lines)}</table>'


def _window(middle: int, side: int) -> range:
    start = max(0, min(middle - _LARGEST_DRAWN // 2, side - _LARGEST_DRAWN))
    return range(start, min(side, start + _LARGEST_DRAWN))


def _heading(puzzle: CheckedPuzzle) -> str:
    title = f"{puzzle.title}, " if puzzle.title else ""
    about = f"{title}{puzzle.rows}×{puzzle.cols}, {counted(puzzle.words, 'word')}"
    return f"{_place(puzzle.source, puzzle.page)} ({about})"


def _unchecked(item: Unreadable) -> str:
    if item.names_its_file:
        return item.reason
    return f"{_place(item.source, item.page)}: {item.reason}"


def _place(source: str, page: int | None) -> str:
    return source if page is None else f"{source}, page {page}"


def _sentence(finding: Finding) -> str:
    return f"{finding.word} {finding.detail}".strip()


def _totals(report: Report) -> str:
    severities = Counter[str](finding.severity for finding in report.findings)
    words = sum(puzzle.words for puzzle in report.puzzles)
    text = f"Checked {counted(len(report.puzzles), 'puzzle')} and {counted(words, 'word')}: "
    text += ", ".join(counted(severities[severity], severity) for severity in _COLOURS)
    if report.unreadable:
        text += f"; {len(report.unreadable):,} could not be checked"
    if report.expected not in (None, len(report.puzzles)):
        text += f"; but --expect asked for {report.expected:,}"
    return f"{text}."


def _clean(text: str) -> str:
    """Someone else's file must not steer the terminal."""
    return _CONTROL.sub("\ufffd", text)
