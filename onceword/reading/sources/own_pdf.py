"""The panels of a PDF that Onceword drew.

Each is drawn in one order: a heading, a frame, any shading, the letters, their numbers, a list and
a legend. Letters, lists and titles are black; numbers, captions and legends are dark grey.
"""

import ctypes
from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from itertools import pairwise
from math import ceil, floor
from typing import Any

import pypdfium2.raw as raw

from onceword.core.rules import COMPASS, COMPASS_NAMES
from onceword.reading.pages import TextPage
from onceword.reading.recognise.own import PLACE, Panel
from onceword.reading.sighting import Pair
from onceword.reading.sources.pdf import each_page, opened, text_page
from onceword.reading.sources.pdf_marks import Bounds, Figure, Point, Writing, marks_of

_DARK_GREY, _GREY, _LIGHT_GREY, _WHITE = 85, 140, 224, 255
# From one baseline to the next, in multiples of the type size.
_TURNOVER, _ITEM = 1.2, 1.45
_MOST_CELLS = 250_000

Marks = Sequence[Figure | Writing]


@dataclass
class _Drawn:
    """A frame with what it holds, and all that follows until the next frame."""

    frame: Bounds
    shading: list[Figure]
    rows: list[Writing] = field(default_factory=list)
    after: list[Figure | Writing] = field(default_factory=list)


def own_panels(data: bytes, name: str) -> tuple[list[Panel], list[TextPage]] | None:
    """The panels, and the pages that have none. None unless the file is Onceword's puzzles."""
    panels: list[Panel] = []
    others: list[TextPage] = []
    with opened(data, name) as document, closing(each_page(document)) as pages:
        if not _is_ours(document):
            return None
        for number, page, text in pages:
            found = _panels(marks_of(page, text), number, first=not panels)
            if found is None:
                return None
            panels += found
            if not found:
                others.append(text_page(number, page, text))
    return (panels, others) if panels else None


def _is_ours(document: Any) -> bool:
    """By its maker's name or, as a tool that joins files drops that, by its first font."""
    if document.get_metadata_value("Creator") == "Onceword":
        return True
    name = ctypes.create_string_buffer(64)
    if page := raw.FPDF_LoadPage(document.raw, 0):
        parts = (raw.FPDFPage_GetObject(page, at) for at in range(raw.FPDFPage_CountObjects(page)))
        if font := next(filter(None, map(raw.FPDFTextObj_GetFont, parts)), None):
            raw.FPDFFont_GetBaseFontName(font, name, len(name))
        raw.FPDF_ClosePage(page)
    return b"FiraGO" in name.value


def _panels(marks: Marks, page: int, *, first: bool) -> list[Panel] | None:
    """None if the file's `first` grid is no puzzle: a cover and a fractal have grids too."""
    before, grids = _framed(marks)
    if not grids:
        return [] if first else _hint_panels(_without_foot(before, None), page)
    grids[-1].after = _without_foot(grids[-1].after, grids[-1].frame)
    titles = [
        _take_heading(text, grid.frame)
        for text, grid in zip([before, *(grid.after for grid in grids)], grids, strict=False)
    ]
    panels = [_panel(grid, title, page) for grid, title in zip(grids, titles, strict=True)]
    ticks = any(_is_tick(mark) for grid in grids for mark in grid.after)
    unlisted = not panels[0].lines and (panels[0].legend or len(panels) == 1)
    if first and not (panels[0].kind == "puzzle" and (ticks or unlisted)):
        return None
    return panels


def _framed(marks: Marks) -> tuple[list[Figure | Writing], list[_Drawn]]:
    """What comes before the first grid; and the grids. A frame is what the next letters lie in."""
    before: list[Figure | Writing] = []
    grids: list[_Drawn] = []
    figures: list[Figure] = []
    for mark in marks:
        if isinstance(mark, Figure):
            figures.append(mark)
            continue
        if figures and figures[-1].grey == _WHITE:  # The label of a letter in a solution.
            figures.pop()
            continue
        home = None
        if not mark.grey:
            centre = mark.bounds.centre
            home = next((grid for grid in reversed(grids) if grid.frame.holds(centre)), None)
            if not home and (frame := _frame(figures)) and frame[1].holds(centre):
                (grids[-1].after if grids else before).extend(figures[: frame[0]])
                shading = [figure for figure in figures if figure.grey == _LIGHT_GREY]
                grids.append(home := _Drawn(frame[1], shading))
        if home:
            home.rows.append(mark)
        else:
            (grids[-1].after if grids else before).extend([*figures, mark])
        figures = []
    return before, grids


def _frame(figures: list[Figure]) -> tuple[int, Bounds] | None:
    """Where a frame starts among the figures, and its bounds: a box, or a shape's many sides."""
    end = next((at for at, each in enumerate(figures) if each.grey == _LIGHT_GREY), len(figures))
    lines = [at for at in range(end) if not (figures[at].grey or figures[at].filled)]
    if not lines:
        return None
    last = figures[lines[-1]]
    if not last.is_line:
        return lines[-1], last.bounds
    lines = [at for at in lines if abs(figures[at].bounds.side - last.bounds.side) < 0.5]
    left, top, right, bottom = zip(*(figures[at].bounds for at in lines), strict=True)
    return lines[0], Bounds(min(left), min(top), max(right), max(bottom))


def _black(marks: Marks) -> list[Writing]:
    return [mark for mark in marks if isinstance(mark, Writing) and not mark.grey]


def _is_tick(mark: Figure | Writing) -> bool:
    """Whether it is the ring in front of an item of a puzzle's list."""
    return isinstance(mark, Figure) and mark.grey == _GREY and not (mark.filled or mark.is_line)


def _drop(above: Writing, below: Writing) -> float:
    """How far one line stands under another of its size, in multiples of that size."""
    alike = abs(above.size - below.size) < 0.01
    return (below.baseline - above.baseline) / below.size if alike and below.size else -1000


def _without_foot(marks: list[Figure | Writing], frame: Bounds | None) -> list[Figure | Writing]:
    """Less the page's number, which stands below all else and is no item of a list."""
    lines = _black(marks)
    if not (lines and lines[-1].text.isdecimal() and len(lines[-1].text) < 4):
        return marks
    *rest, last = lines
    at = marks.index(last)
    ticked = at > 0 and _is_tick(marks[at - 1])
    listed = any(-0.01 < _drop(each, last) < _ITEM + 0.01 for each in rest)
    if frame and not rest:  # A list of one item stands beside its grid, or under its middle.
        off_centre = abs(last.bounds.centre[0] - frame.centre[0])
        listed = last.baseline < frame.bottom or off_centre < 2 * last.size
    return marks if ticked or listed else marks[:at]


def _take_heading(marks: list[Figure | Writing], frame: Bounds) -> str:
    """A grid's title. Its heading, and any header over that, are cut from the marks' end."""
    title: list[Writing] = []
    while marks and isinstance(line := marks[-1], Writing):
        below = title[0].baseline if title else frame.top
        if not frame.top - 16 * line.size < line.baseline < below:
            break
        if title and (line.grey or abs(_drop(line, title[0]) - 1.22) > 0.01):
            break
        if not title and below - line.baseline > 0.25 * frame.side + 6 * line.size:
            break
        title[:0] = [] if line.grey else [line]
        marks.pop()
    if marks and isinstance(rule := marks[-1], Figure) and rule.is_line and not rule.grey:
        del marks[-3:]  # The puzzle's number and its solution's page, over a rule.
    return " ".join(line.text for line in title)


def _items(lines: list[Writing]) -> list[str]:
    """The lines, with each that an item has run on to joined to it."""
    items = [line.text for line in lines[:1]]
    for above, line in pairwise(lines):
        if abs(_drop(above, line) - _TURNOVER) < 0.01:
            items[-1] += " " + line.text
        else:
            items.append(line.text)
    return items


def _hint_panels(marks: Marks, page: int) -> list[Panel]:
    """Each run of hints, which a heading parts from the next."""
    panels = [Panel("hints", page)]
    for item in _items(_black(marks)):
        if PLACE.fullmatch(item):
            panels[-1].lines.append(item)
        elif panels[-1].lines:
            panels.append(Panel("hints", page))
    return [panel for panel in panels if panel.lines]


def _panel(drawn: _Drawn, title: str, page: int) -> Panel:
    grey = [mark for mark in drawn.after if isinstance(mark, Writing) and mark.grey == _DARK_GREY]
    count = next((at for at, mark in enumerate(grey) if not mark.text.isdecimal()), len(grey))
    panel = Panel(
        "solution" if drawn.shading else "puzzle",
        page,
        title,
        lines=_items(_black(drawn.after)),
        legend=" ".join(mark.text for mark in grey[count:]),
        arrows=_arrows(drawn.after),
        numbered=count > 0,
    )
    _fill_in(panel, drawn, grey[:count])
    return panel


def _arrows(marks: Marks) -> tuple[str, ...]:
    """The compass directions of a legend's arrows, each a shaft and two barbs."""
    lines = [mark for mark in marks if isinstance(mark, Figure) and not mark.grey and mark.is_line]
    names = set()
    for shaft in lines[::3]:
        (x1, y1), (x2, y2) = shaft.ends()
        length = max(abs(x2 - x1), abs(y2 - y1)) or 1
        names.add(COMPASS_NAMES.get((round((y2 - y1) / length), round((x2 - x1) / length))))
    return tuple(name for name in COMPASS if name in names)


def _fill_in(panel: Panel, drawn: _Drawn, numbers: list[Writing]) -> None:
    """Set each letter in its cell. The frame fixes the lattice, however few letters are shown."""
    letters = [(text, x, row.baseline) for row in drawn.rows for text, x in row.letters()]
    tops = [number for number in numbers if number.baseline == numbers[0].baseline]
    sides = numbers[len(tops) :]
    size, frame = drawn.rows[0].size, drawn.frame
    across, down = [x for _, x, _ in letters], [y for *_, y in letters]
    pitch = _pitch([across, down, [number.baseline for number in sides]], size) or frame.side
    # A frame stands clear of its cells by less than half of one.
    cols = max(1, int((frame.right - frame.left) / pitch + 0.1))
    rows = max(1, int((frame.bottom - frame.top) / pitch + 0.1))
    centre = frame.centre

    def cell(x: float, y: float) -> Point:
        return (y - centre[1]) / pitch + (rows - 1) / 2, (x - centre[0]) / pitch + (cols - 1) / 2

    cells: dict[Pair, str] = {}
    for text, x, y in letters:
        row, col = cell(x, y - 0.31 * size)
        if abs(row - round(row)) < 0.3 and abs(col - round(col)) < 0.3:
            cells[round(row), round(col)] = text
    inside = sum(0 <= row < rows and 0 <= col < cols for row, col in cells)
    if inside < len(letters) or rows * cols > _MOST_CELLS:
        panel.fault = "the letters of a grid do not stand in rows and columns"
        return
    panel.grid = tuple(tuple([cells.get((r, c)) for c in range(cols)]) for r in range(rows))
    strokes = ([cell(*end) for end in figure.ends()] for figure in drawn.shading)
    panel.shaded = frozenset(point for start, end in strokes for point in _under(start, end))
    if tops and sides:
        top = -round(cell(*sides[0].bounds.centre)[0])
        left = int(tops[0].text) - 1 - round(cell(*tops[0].bounds.centre)[1])
        margins = top, left, len(sides) - top - rows, int(tops[-1].text) - left - cols
        top, left, bottom, right = (min(max(0, margin), 1000) for margin in margins)
        panel.margins = top, left, bottom, right


def _pitch(axes: list[list[float]], size: float) -> float:
    """The side of a cell: the least gap between two places, made exact over the widest span."""
    ordered = [sorted(set(places)) for places in axes if places]
    gaps = [b - a for places in ordered for a, b in pairwise(places) if b - a > size]
    if not gaps:
        return 0
    span = max(places[-1] - places[0] for places in ordered)
    least = sorted(gap for gap in gaps if gap < 1.3 * min(gaps))
    return span / round(span / least[len(least) // 2])


def _under(start: Point, end: Point) -> Iterator[Pair]:
    """The cells whose middles a stroke passes over. Its ends are rows and columns, not whole."""
    along = max((0, 1), key=lambda axis: abs(end[axis] - start[axis]))
    low, high = sorted((start[along], end[along]))
    slope = (end[1 - along] - start[1 - along]) / (end[along] - start[along] or 1)
    for step in range(ceil(low - 0.2), floor(min(high, low + 1000) + 0.2) + 1):
        other = round(start[1 - along] + slope * (step - start[along]))
        yield (other, step) if along else (step, other)
