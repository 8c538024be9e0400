"""A book's marks held against the printer's rules."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from onceword.books.pages.edition import Edition
from onceword.render.drawing import (
    INCH,
    Box,
    Capsule,
    Circle,
    Curve,
    Group,
    Letters,
    Line,
    Mark,
    Page,
    Picture,
    PlainMark,
    Rect,
    Stamp,
    Text,
)

_SLACK = 0.01
_ASCENT, _DESCENT = 0.8, 0.22
_REMEDIES = {
    "text size": "use smaller grids, fewer to a page, or a larger --trim",
    "line width": "use fewer grids to a page, or a larger --trim",
    "grey": "use a darker grey",
    "image": "use a picture with more pixels",
    "margins": "shorten the text there, or use a larger --trim",
}


@dataclass(frozen=True)
class Failure:
    """A rule that the book breaks, and the change that mends it."""

    rule: str
    problem: str
    remedy: str


def check_format(edition: Edition, pages: int) -> Iterator[Failure]:
    """The rules of trim and page count."""
    press, (width, height) = edition.press, edition.trim
    if not press.prints(edition.trim):
        common = ", ".join(f"{w:g}x{h:g}" for w, h in press.trims)
        yield Failure(
            "trim",
            f"a trim of {width:g}x{height:g} is outside {press.widths[0]:g} to {press.widths[1]:g}"
            f" inches wide and {press.heights[0]:g} to {press.heights[1]:g} high",
            f"set --trim within those, or to one of {common}",
        )
    if pages < press.least_pages:
        yield Failure(
            "page count",
            f"the book has {pages} pages, and the least is {press.least_pages}",
            f"add {press.least_pages - pages} pages, with more --puzzles or fewer solutions a page",
        )
    if pages > (limit := press.page_limit(edition.trim, edition.paper_colour)):
        yield Failure(
            "page count",
            f"the book has {pages} pages, and the most at this trim"
            f" on {edition.paper_colour} paper is {limit}",
            f"remove {pages - limit} pages, with fewer --puzzles or more solutions a page",
        )


def check_interior(edition: Edition, pages: Sequence[Page]) -> Iterator[Failure]:
    """One failure for each rule that some marks break, naming their pages."""
    press = edition.press
    gutter, edge = press.gutter(len(pages)), press.least_margin * INCH + edition.bleed_points
    broken: dict[tuple[str, str], list[int]] = {}
    for number, page in enumerate(pages, 1):
        left = gutter if edition.lies_on_the_right(number) else edge
        area = Box(left, edge, page.width - gutter - edge, page.height - 2 * edge)
        marks = _without_grounds(page.drawing) if edition.bleed else page.marks
        faults = (fault for mark in marks for fault in _faults(edition, mark, area))
        for fault in dict.fromkeys(faults):
            broken.setdefault(fault, []).append(number)
    for (rule, problem), numbers in broken.items():
        yield Failure(rule, f"{problem} on {_pages_in_words(numbers)}", _REMEDIES[rule])


def dots_per_inch(picture: Picture) -> int:
    from onceword.render.pictures import encoded

    return round(encoded(picture).width / picture.box.width * INCH)


def _without_grounds(marks: Iterable[Mark]) -> Iterator[PlainMark]:
    for mark in marks:
        if not isinstance(mark, Group):
            yield mark
        elif mark.role != "ground":
            yield from _without_grounds(mark.marks)


def _faults(edition: Edition, mark: PlainMark, area: Box) -> Iterator[tuple[str, str]]:
    press = edition.press
    if isinstance(mark, Text | Letters):
        if mark.size < press.least_text_points - _SLACK:
            yield "text size", f"text is smaller than {press.least_text_points:g} pt"
    elif isinstance(mark, Picture):
        if dots_per_inch(mark) < press.least_dpi:
            yield "image", f"a picture prints at under {press.least_dpi} dpi"
    elif not isinstance(mark, Stamp):
        if mark.stroke and mark.weight < press.least_line_points - _SLACK:
            yield "line width", f"a line is thinner than {press.least_line_points:g} pt"
        if mark.fill and 0 < 1 - sum(mark.fill) / (3 * 255) < press.least_grey:
            yield "grey", f"a grey fill is lighter than {press.least_grey:.0%}"
    if not holds(area, extent_of(mark)):
        yield "margins", "something is printed in the margin"


def extent_of(mark: PlainMark) -> Box:
    match mark:
        case Capsule(x1, y1, x2, y2, reach) | Line(x1, y1, x2, y2, reach):
            width, height = abs(x2 - x1) + 2 * reach, abs(y2 - y1) + 2 * reach
            return Box(min(x1, x2) - reach, min(y1, y2) - reach, width, height)
        case Text(x, y, text, size, bold):
            width, height = mark.typeface.width(text, size, bold), (_ASCENT + _DESCENT) * size
            if mark.turned:
                return Box(x - _DESCENT * size, y - mark.lead(width), height, width)
            return Box(x - mark.lead(width), y - _ASCENT * size, width, height)
        case Letters(x, y, cell, rows):
            return Box(x, y, cell * len(rows[0]), cell * len(rows))
        case Circle(x, y, radius):
            return Box(x - radius, y - radius, 2 * radius, 2 * radius)
        case Stamp():
            return mark.ink or mark.box
        case Rect() | Curve() | Picture():
            return mark.box


def holds(area: Box, box: Box) -> bool:
    spare = (box.x - area.x, box.y - area.y, area.right - box.right, area.bottom - box.bottom)
    return min(spare) >= -_SLACK


def _pages_in_words(numbers: Iterable[int]) -> str:
    first, *others = numbers
    return f"page {first} and {len(others)} more" if others else f"page {first}"
