"""The panels on a page that Onceword drew.

Its tags say which part each mark plays. What the marks say is read from what can be seen.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import groupby, pairwise
from math import ceil, floor
from statistics import median
from typing import NamedTuple, cast, get_args

from onceword.core.errors import Note
from onceword.core.letters import is_leftward
from onceword.core.roles import PanelRole, Role
from onceword.core.rules import COMPASS, COMPASS_NAMES
from onceword.reading.pages import TextPage
from onceword.reading.recognise.own import Panel
from onceword.reading.sighting import Pair
from onceword.reading.sources.pdf import tokens_of
from onceword.reading.sources.pdf_marks import (
    WITHIN_WORD,
    Bounds,
    Figure,
    Point,
    Tag,
    Writing,
    joined_lines,
)
from onceword.reading.sources.pdf_page import ShownPage

_PANELS = get_args(PanelRole)
_ASTRAY = 0.3  # From a letter to the middle of its cell, in cells.
_WITHIN = 0.3  # From the frame to a cell's middle, at least. A shape's tip reaches further out.
_MOST_CELLS = 250_000
_MOST_QUOTED = 200


class OwnPage(NamedTuple):
    panels: list[Panel]
    rest: TextPage
    """What someone has added outside the grids and lists. It may be a puzzle of their own."""
    notes: list[Note]


class _Parts:
    """The marks of one panel, by their innermost role."""

    def __init__(self) -> None:
        self.writings = defaultdict[Role, list[Writing]](list)
        self.figures = defaultdict[Role, list[Figure]](list)

    def frame(self) -> Bounds | None:
        """By its points, since PDFium's bounds reach far beyond a sharp corner."""
        points = [point for figure in self.figures["frame"] for point in figure.points()]
        if not points:
            return None
        xs, ys = zip(*points, strict=True)
        return Bounds(min(xs), min(ys), max(xs), max(ys))

    def takes(self, added: Writing) -> bool:
        """Take in text that was typed over a cell, or in line with the list's items."""
        frame = self.frame()
        if frame and frame.holds(*added.mark.bounds.centre):
            self.writings["letters"].append(added)
        elif any(_in_one_list(added, item) for item in self.writings["item"]):
            self.writings["item"].append(added)
        else:
            return False
        return True


def own_page(page: ShownPage) -> OwnPage | None:
    """None for a page without our tags, one turned over, or one with a grid that is no puzzle's."""
    panels, added = defaultdict[Tag, _Parts](_Parts), []
    if not any(writing.mark.tags for writing in page.writings):
        return None
    for writing in sorted(page.writings, key=lambda each: each.mark.order):
        tags = writing.mark.tags
        if not tags:
            added.append(writing)
        elif (panel := _panel_of(tags)) and not writing.turn:
            panels[panel].writings[cast(Role, tags[-1].role)].append(writing)
        elif panel or tags[-1].role == "letters":
            return None
    for figure in page.figures:
        if panel := _panel_of(tags := figure.mark.tags):
            panels[panel].figures[cast(Role, tags[-1].role)].append(figure)
    rest = [each for each in added if not any(parts.takes(each) for parts in panels.values())]
    quoted = _text(rest)[:_MOST_QUOTED]
    note = Note("reading", f"page {page.number}: {quoted!r} was added, and is in no grid or list")
    has_puzzle = any(tag.role == "puzzle" for tag in panels)  # Its verdict tells what is ignored.
    return OwnPage(
        [_panel(cast(PanelRole, tag.role), parts, page.number) for tag, parts in panels.items()],
        TextPage(page.number, tokens_of([*rest, *page.transcript])),
        [note] if rest and not has_puzzle else [],
    )


def _panel_of(tags: tuple[Tag, ...]) -> Tag | None:
    return next((tag for tag in tags if tag.role in _PANELS), None)


def _in_one_list(added: Writing, item: Writing) -> bool:
    """Whether they start or end in line, at most one blank line apart."""
    one, other = added.mark.bounds, item.mark.bounds
    aside = min(abs(one.left - other.left), abs(one.right - other.right))
    return aside < item.height and abs(added.y - item.y) < 2 * item.height


def _text(writings: Iterable[Writing]) -> str:
    return " ".join(line.text for line in joined_lines(writings))


def _panel(kind: PanelRole, parts: _Parts, page: int) -> Panel:
    writings = parts.writings
    panel = Panel(
        kind,
        page,
        _text(writings["title"]),
        lines=_entries([*writings["disguise"], *writings["item"]]),
        disguised=bool(writings["disguise"]),
        bank=_entries(writings["bank"]),
        passage=_passage([*writings["passage"], *writings["item"]]),
        reference=_text(writings["reference"]),
        legend=_text(writings["legend"]),
        arrows=_arrows(parts.figures["arrow"]),
        numbered=bool(writings["row-numbers"] or writings["column-numbers"]),
        blanks=len(parts.figures["blanks"]),
        message=_text(writings["message"]),
    )
    if kind != "hints":
        _fill_in(panel, parts)
    return panel


def _entries(writings: Iterable[Writing]) -> list[str]:
    entries = groupby(writings, lambda each: each.mark.tags or round(each.y))
    return [_text(entry) for _, entry in entries]


def _passage(writings: list[Writing]) -> str:
    """With its line breaks as they were typed, and its hidden words marked."""

    def line_of(writing: Writing) -> Tag | None:
        return next((tag for tag in writing.mark.tags if tag.role == "passage"), None)

    text, last = "", None
    for each in sorted(filter(line_of, writings), key=lambda each: each.mark.order):
        if last and line_of(last) != line_of(each):
            text += "\n"
        elif last and _are_apart(last, each):
            text += " "
        text += f"*{each.text}*" if each.mark.tags[-1].role == "item" else each.text
        last = each
    text = text.replace("\N{RIGHT-TO-LEFT MARK}", "")
    # In right-to-left text, a piece alone does not tell which way its bracket faces.
    return re.sub(r"(?<=\S\*)\(", ")", text) if any(map(is_leftward, text)) else text


def _are_apart(one: Writing, other: Writing) -> bool:
    (a, *_, b), (c, *_, d) = (2 * each.from_the_left() for each in (one, other))
    gap = max(c.left - b.right, a.left - d.right)
    return abs(one.y - other.y) > one.height / 2 or gap > WITHIN_WORD * one.height


def _arrows(figures: list[Figure]) -> tuple[str, ...]:
    names = set()
    for _, (shaft, *_) in groupby(figures, lambda figure: figure.mark.tags):
        (x1, y1), (x2, y2) = shaft.ends()
        length = max(abs(x2 - x1), abs(y2 - y1)) or 1
        names.add(COMPASS_NAMES.get((round((y2 - y1) / length), round((x2 - x1) / length))))
    return tuple(name for name in COMPASS if name in names)


def _fill_in(panel: Panel, parts: _Parts) -> None:
    """Set each letter in its cell. The frame fixes the lattice, however few letters are shown."""
    frame, lines = parts.frame(), parts.writings["letters"]
    if not (frame and lines):
        panel.fault = "a grid has lost its letters or its frame"
        return
    drawn = [line for line in lines if line.mark.tags] or lines
    axes = [[glyph_x for line in drawn for _, glyph_x in line.letters()]]
    axes += [[line.y for line in each] for each in (drawn, parts.writings["row-numbers"])]
    width, height = frame.right - frame.left, frame.bottom - frame.top
    pitch = _pitch(axes, drawn[0].height / 2) or max(width, height)
    middle = drawn[0].y + median(line.mark.bounds.centre[1] - line.y for line in drawn)
    first_y, rows = _cells_between(frame.top, frame.bottom, middle, pitch)
    first_x, cols = _cells_between(frame.left, frame.right, next(iter(axes[0]), frame.left), pitch)

    def cell(x: float, y: float) -> Point:
        return (y - first_y) / pitch, (x - first_x) / pitch

    cells: dict[Pair, str] = {}
    is_regular = rows * cols <= _MOST_CELLS
    for line in lines:
        y = line.mark.bounds.centre[1]
        for letter, x in line.letters():
            down, across = cell(x, y)
            row, col = round(down), round(across)
            is_regular &= abs(down - row) < _ASTRAY and abs(across - col) < _ASTRAY
            is_regular &= 0 <= row < rows and 0 <= col < cols and (row, col) not in cells
            cells[row, col] = letter
    if not is_regular:
        panel.fault = "the letters of a grid do not stand one to a cell, in rows and columns"
        return
    panel.grid = tuple(tuple([cells.get((r, c)) for c in range(cols)]) for r in range(rows))
    shading = [*parts.figures["shading"], *parts.figures["first-letters"]]
    strokes = ([cell(*end) for end in figure.ends()] for figure in shading)
    panel.shaded = frozenset(point for start, end in strokes for point in _under(start, end))
    (top, bottom), (left, right) = (
        _margins([(n.text, cell(*n.mark.bounds.centre)[axis]) for n in numbers], count)
        for axis, numbers, count in (
            (0, parts.writings["row-numbers"], rows),
            (1, parts.writings["column-numbers"], cols),
        )
    )
    panel.margins = top, left, bottom, right


def _cells_between(start: float, end: float, middle: float, pitch: float) -> tuple[float, int]:
    """The first cell's middle and the number of cells, given the middle of any one."""
    before = max(0, floor((middle - start) / pitch - _WITHIN))
    after = max(0, floor((end - middle) / pitch - _WITHIN))
    return middle - before * pitch, before + 1 + after


def _margins(numbers: list[tuple[str, float]], count: int) -> Pair:
    """How many more rows or columns the numbers show, before and after the `count` in the frame."""
    read = [(int(text), round(at)) for text, at in numbers if text.isdecimal() and len(text) < 4]
    if not read:
        return 0, 0
    (first, place), (last, _) = read[0], read[-1]
    before = min(max(0, first - 1 - place), last)
    return before, max(0, last - before - count)


def _pitch(axes: list[list[float]], least_gap: float) -> float:
    """The side of a cell: the least gap between two places, made exact over the widest span."""
    ordered = [sorted(set(places)) for places in axes if places]
    gaps = [b - a for places in ordered for a, b in pairwise(places) if b - a > least_gap]
    if not gaps:
        return 0
    span, narrowest = max(places[-1] - places[0] for places in ordered), min(gaps)
    least = sorted(gap for gap in gaps if gap < 1.3 * narrowest)
    return span / round(span / least[len(least) // 2])


def _under(start: Point, end: Point) -> Iterator[Pair]:
    """The cells whose middles a stroke passes over. Its ends are rows and columns, not whole."""
    along = max((0, 1), key=lambda axis: abs(end[axis] - start[axis]))
    low, high = sorted((start[along], end[along]))
    slope = (end[1 - along] - start[1 - along]) / (end[along] - start[along] or 1)
    for step in range(ceil(low - 0.2), floor(min(high, low + 1000) + 0.2) + 1):
        other = round(start[1 - along] + slope * (step - start[along]))
        yield (other, step) if along else (step, other)
