"""A report as a web page with no script: the verdict, the pages to mend, and their grids."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from html import escape
from importlib.resources import files
from pathlib import Path
from typing import NamedTuple

from onceword.checking.report import CheckedPuzzle, Finding, Report, ignored_places, totals
from onceword.core.captions import counted
from onceword.core.files import Source

_TITLE = "<title>Onceword check</title>"
_LARGEST_DRAWN = 60  # Rows or columns. Of a larger grid, only the part round a fault is drawn.
_MOST_ON_A_GRID = 6
_MOST_NAMED = 4
_LEGEND = """<p class="legend"><span><i class="at first">A</i> the first letter of a place,
with the number of its fault</span> <span><i class="at">B</i> the rest of it</span>
<span><i class="wrong">X<u>C</u></i> a wrong letter, and the one that the word needs</span>
<span>Rows and columns count from 1.</span></p>"""
_ON_READINGS = """What is <mark>marked</mark> may be misread. To correct it, use the studio, or save
the reading with <code>onceword render FILE -o reading.txt</code> and check that."""


class _Entry(NamedTuple):
    """A puzzle's errors, its uncertain findings, or its other warnings."""

    anchor: str
    name: str
    puzzle: CheckedPuzzle
    findings: Sequence[Finding]


def report_html(report: Report) -> str:
    errors, doubts, warnings = (
        list(_entries(report, group)) for group in ("error", "uncertain", "warning")
    )
    style = files("onceword.checking").joinpath("report.css").read_text("utf-8")
    verdict = "Not fully checked" if (report.unreadable or doubts) and not errors else "Not passed"
    parts = [
        '<!doctype html><html lang="en"><meta charset="utf-8">',
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        f"{_TITLE}<style>{style}</style>",
        f'<h1 class="status-{report.status}">{"Passed" if report.ok else verdict}</h1>',
        f"<p>{escape(_sources(report))}</p><p>{escape(totals(report))}</p>",
    ]
    if errors:
        parts += [f"<h2>{counted(len(errors), 'puzzle')} to mend</h2>", _index(errors)]
    if warnings:
        parts.append(
            '<p>Warnings fail no check. They are <a href="#warnings">folded below</a>.</p>'
        )
    if report.unreadable:
        items = "".join(f"<li>{escape(str(each))}</li>" for each in report.unreadable)
        parts.append(f"<h2>Not checked</h2><ul>{items}</ul>")
    if errors:
        parts.append(f'<div class="error"><h2>Errors</h2>{_LEGEND}{_sections(errors)}</div>')
    if doubts:
        body = f"{_index(doubts)}{_LEGEND}{_sections(doubts)}"
        parts.append(f'<div class="warning"><h2>Uncertain</h2>{body}</div>')
    if readings := "".join(_readings(report)):
        parts.append(f"<h2>Pictures, as they were read</h2><p>{_ON_READINGS}</p>{readings}")
    if warnings:
        count = counted(sum(len(each.findings) for each in warnings), "warning")
        told = f"{count} in {counted(len(warnings), 'puzzle')}"
        body = f"{_index(warnings)}{_LEGEND}{_sections(warnings)}"
        parts.append(
            f'<details id="warnings" class="warning"><summary>{told}</summary>{body}</details>'
        )
    if ignored := ignored_places(report):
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


def _sources(report: Report) -> str:
    names = list(dict.fromkeys(each.source for each in report.puzzles))
    return counted(len(names), "file") if len(names) > 1 else "".join(names)


def _entries(report: Report, group: str) -> Iterator[_Entry]:
    def group_of(finding: Finding) -> str:
        return "uncertain" if finding.kind == "uncertain" else finding.severity

    for number, (name, puzzle) in enumerate(named_puzzles(report), 1):
        if findings := [each for each in puzzle.findings if group_of(each) == group]:
            yield _Entry(f"{group}-{number}", name, puzzle, findings)


def named_puzzles(report: Report) -> Iterator[tuple[str, CheckedPuzzle]]:
    """Each is named by its page first. The file is named only where there are several."""
    are_several = len({puzzle.source for puzzle in report.puzzles}) > 1
    for number, puzzle in enumerate(report.puzzles, 1):
        page = f"Page {puzzle.page}" if puzzle.page else ""
        place = ", ".join(filter(None, [page, puzzle.source if are_several else ""]))
        yield place or (f"Puzzle {number}" if len(report.puzzles) > 1 else puzzle.source), puzzle


def _readings(report: Report) -> Iterator[str]:
    for name, puzzle in named_puzzles(report):
        if read := puzzle.as_read:
            words = (
                f"<mark>{escape(text)}</mark>" if text in read.doubtful_words else escape(text)
                for text in read.listed
            )
            yield (
                f'<figure class="reading">{_heading(name, puzzle)}'
                f'<img src="{read.address}" alt="The picture">'
                f"<div>{_grid(puzzle, (), 0)}<p>{', '.join(words)}</p></div></figure>"
            )


def _heading(name: str, puzzle: CheckedPuzzle) -> str:
    about = f"{puzzle.rows}×{puzzle.cols}, {counted(puzzle.words, 'word')}"
    return f"<h3>{escape(name)} <bdi>{escape(puzzle.title)}</bdi> <small>{about}</small></h3>"


def _index(entries: Sequence[_Entry]) -> str:
    rows = (
        f'<tr><th scope="row"><a href="#{anchor}">{escape(name)}</a>'
        f"<td><bdi>{escape(puzzle.title)}</bdi><td>{escape(_in_brief(findings))}"
        for anchor, name, puzzle, findings in entries
    )
    return f'<table class="index">{"".join(rows)}</table>'


def _in_brief(findings: Sequence[Finding]) -> str:
    """Such as "missing: CAT, DOG; duplicate: HEN"."""
    parts = []
    for kind in dict.fromkeys(each.kind for each in findings):
        words = list(dict.fromkeys(f.word for f in findings if f.kind == kind and f.word))
        named = ", ".join(words[:_MOST_NAMED])
        if len(words) > _MOST_NAMED:
            named += f" and {len(words) - _MOST_NAMED} more"
        parts.append(f"{kind}: {named}" if words else kind)
    return "; ".join(parts)


def _sections(entries: Sequence[_Entry]) -> str:
    return "".join(
        f'<section id="{each.anchor}">{"".join(_figures(each))}</section>' for each in entries
    )


def _figures(entry: _Entry) -> Iterator[str]:
    """A few findings to each copy of the grid. The heading stays on the first one's page."""
    _, name, puzzle, findings = entry
    heading = _heading(name, puzzle)
    most = _MOST_ON_A_GRID if max(puzzle.rows, puzzle.cols) <= _LARGEST_DRAWN else 1
    for first in range(0, len(findings), most):
        some = findings[first : first + most]
        items = "".join(
            f'<li><b class="kind">{each.kind}</b> {escape(each.sentence)}</li>' for each in some
        )
        grid = _grid(puzzle, some, first + 1)
        yield f'<figure>{heading}{grid}<ol start="{first + 1}">{items}</ol></figure>'
        heading = ""


def _grid(puzzle: CheckedPuzzle, findings: Sequence[Finding], first: int) -> str:
    numbers: dict[tuple[int, int], list[int]] = {}
    marked = {point for each in findings for run in each.cells for point in run}
    doubtful = puzzle.as_read.doubtful if puzzle.as_read else ()
    needed: dict[tuple[int, int], str] = {}
    for point, letter in filter(None, (each.wrong_letter for each in findings)):
        needed[point] = f"{needed[point]}/{letter}" if point in needed else letter
    for number, each in enumerate(findings, first):
        for run in filter(None, each.cells):
            numbers.setdefault(run[0], []).append(number)

    def cell(row: int, col: int) -> str:
        point, text = (row, col), escape(puzzle.grid[row][col] or "")
        if point in doubtful:
            text = f"<mark>{text}</mark>"
        if point in numbers:
            text += f"<sup>{','.join(map(str, dict.fromkeys(numbers[point])))}</sup>"
        if point in needed:
            return f'<td class="wrong">{text}<u>{escape(needed[point])}</u>'
        if point not in marked:
            return f"<td>{text}"
        return f'<td class="{"at first" if point in numbers else "at"}">{text}'

    row, col = next(iter(numbers), (0, 0))
    rows, cols = _window(row, puzzle.rows), _window(col, puzzle.cols)
    lines = ["<tr><th>" + "".join(f"<th>{c + 1}" for c in cols)]
    lines += [f"<tr><th>{r + 1}{''.join(cell(r, c) for c in cols)}" for r in rows]
    side = max(len(rows), len(cols)) + 1
    return f'<table class="grid" dir="ltr" style="--side: {side}">{"".join(lines)}</table>'


def _window(middle: int, side: int) -> range:
    start = max(0, min(middle - _LARGEST_DRAWN // 2, side - _LARGEST_DRAWN))
    return range(start, min(side, start + _LARGEST_DRAWN))
