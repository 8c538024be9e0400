"""The small grids of an any-angle key, against the stored puzzle."""

from collections.abc import Iterator, Sequence
from statistics import fmean

from onceword.checking.audit import expected
from onceword.checking.audit.expected import Settings, Trace
from onceword.checking.audit.misprints import Misprint, fault
from onceword.checking.audit.panels import text_end
from onceword.core.puzzle import Puzzle
from onceword.reading.sources.ink import Line

_ASTRAY = 0.3  # From a number to the middle of its column, in heights of a line.


def trace_faults(
    number: int, puzzle: Puzzle, pages: dict[int, Sequence[Line]], settings: Settings
) -> Iterator[Misprint]:
    """`pages` has the lines of each page that should hold some of the puzzle's small grids."""
    for trace in expected.traces(puzzle, settings):
        captioned = [
            (page, lines[end:])
            for page, lines in pages.items()
            for at in range(len(lines))
            if (end := _caption_end(trace, lines, at))
        ]
        if not captioned:
            finding = fault("has no small grid with its start and step", trace.word)
            yield Misprint(number, min(pages, default=None), finding)
        elif not any(_shows(trace, lines) for _, lines in captioned):
            finding = fault("is not numbered where it stands in its small grid", trace.word)
            yield Misprint(number, captioned[0][0], finding)


def _caption_end(trace: Trace, lines: Sequence[Line], at: int) -> int:
    for text in trace.caption:
        if not (at := text_end(text, lines, at)):
            return 0
    return at


def _shows(trace: Trace, lines: Sequence[Line]) -> bool:
    """A line numbers the word's columns. Then each of its rows has its own number and letters'."""
    numbers = {cell: trace.path.index(cell) + 1 for cell in trace.path}
    rows, cols = (sorted(set(each)) for each in zip(*trace.path, strict=True))
    if len(lines) <= len(rows) or not (heads := _middles([c + 1 for c in cols], lines[0])):
        return False
    for r, line in zip(rows, lines[1:], strict=False):
        due = [(x, numbers[r, c]) for c, x in zip(cols, heads, strict=True) if (r, c) in numbers]
        seen = _middles([r + 1, *(number for _, number in due)], line)
        if not seen or any(
            abs(x - place) > _ASTRAY * line.height
            for x, (place, _) in zip(seen[1:], due, strict=True)
        ):
            return False
    return True


def _middles(numbers: Sequence[int], line: Line) -> list[float]:
    """Where each number stands, if the line is just these."""
    if line.text != "".join(map(str, numbers)):
        return []
    xs = iter(line.xs)
    return [fmean([next(xs) for _ in str(number)]) for number in numbers]
