"""A check's report, for a terminal and as a web page."""

import re
from collections import Counter
from html import escape

from onceword.checking.case import CheckedPuzzle, Finding, Report, Unreadable
from onceword.core.captions import counted

_COLOURS = {"error": 31, "warning": 33}
_CONTROL = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f\ud800-\udfff]")
_LARGEST_DRAWN = 60  # Rows or columns. Of a larger grid, only the part round the fault is drawn.
_STYLE = """
:root { color-scheme: light dark; font: 16px/1.45 system-ui, sans-serif }
body { max-width: 70rem; margin: 2rem auto; padding: 0 1rem; overflow-wrap: anywhere }
h2 { font-size: 1.1rem; margin-top: 2.5rem; padding-top: .6rem; border-top: 1px solid #8886 }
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


def report_text(report: Report, *, colour: bool = False) -> str:
    """Each puzzle that has findings, then what went unchecked, then the totals."""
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
    return "\n".join([*lines, *[""] * bool(lines), _totals(report)]) + "\n"


def report_html(report: Report) -> str:
    """One page with no script, on which each fault is drawn on its grid."""
    parts = [
        '<!doctype html><html lang="en"><meta charset="utf-8">',
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        f"<title>Onceword check</title><style>{_STYLE}</style>",
        f"<h1>{'Passed' if report.ok else 'Not passed'}</h1><p>{escape(_totals(report))}</p>",
    ]
    if report.unreadable:
        items = "".join(f"<li>{escape(_unchecked(each))}</li>" for each in report.unreadable)
        parts.append(f"<h2>Not checked</h2><ul>{items}</ul>")
    for puzzle in sorted(report.puzzles, key=lambda puzzle: puzzle.ok):
        if puzzle.findings:
            figures = "".join(_figure(puzzle, finding) for finding in puzzle.findings)
            parts.append(f'<h2>{escape(_heading(puzzle))}</h2><div class="faults">{figures}</div>')
    return "\n".join([*parts, "</html>\n"])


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
    if item.page is None and item.source in item.reason:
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
