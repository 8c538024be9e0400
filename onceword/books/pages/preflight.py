"""A book's marks held against the printer's rules."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from onceword.books.pages.edition import Edition
from onceword.books.pages.leaves import Leaf
from onceword.books.pages.own_files import OwnPage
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
    broken: dict[tuple[str, str], list[int]] = {}
    for number, page in enumerate(pages, 1):
        area = _within_the_margins(edition, number, len(pages))
        marks = _without_grounds(page.drawing) if edition.bleed else page.marks
        faults = (fault for mark in marks for fault in _faults(edition, mark, area))
        for fault in dict.fromkeys(faults):
            broken.setdefault(fault, []).append(number)
    for (rule, problem), numbers in broken.items():
        yield Failure(rule, f"{problem} on {_pages_in_words(numbers)}", _REMEDIES[rule])


def check_own_pages(edition: Edition, leaves: Sequence[Leaf]) -> Iterator[Failure]:
    """One failure for each rule that a file of the publisher's breaks, naming the book's pages."""
    broken: dict[Failure, list[int]] = {}
    for number, leaf in enumerate(leaves, 1):
        for failure in _own_faults(edition, leaf.own, number, len(leaves)) if leaf.own else ():
            broken.setdefault(failure, []).append(number)
    for failure, numbers in broken.items():
        yield replace(failure, problem=f"{failure.problem}, on {_pages_in_words(numbers)}")


def _own_faults(edition: Edition, own: OwnPage, number: int, pages: int) -> Iterator[Failure]:
    press, name, ink = edition.press, own.name, own.ink
    if ink.dpi < press.least_dpi:
        problem = f"{name} prints a picture at {ink.dpi} dpi, where the least is {press.least_dpi}"
        yield Failure("image", problem, _REMEDIES["image"])
    for font in ink.missing_fonts:
        problem = f"{name} does not embed the font {font!r}"
        yield Failure("fonts", problem, "export it for print, with its fonts embedded")
    if ink.text_size < press.least_text_points - _SLACK:
        problem = f"{name} has text smaller than {press.least_text_points:g} pt"
        yield Failure("text size", problem, "make that text larger")
    if ink.text:
        at = own.placed(edition.bleed_points, on_the_right=edition.lies_on_the_right(number)).box
        text = replace(ink.text, x=at.x + ink.text.x, y=at.y + ink.text.y)
        if not holds(_within_the_margins(edition, number, pages), text):
            remedy = (
                f"keep it {press.least_margin:g} inches inside the trim,"
                f" and {press.gutter(pages) / INCH:g} from the binding"
            )
            yield Failure("margins", f"{name} has text in the margin", remedy)


def _within_the_margins(edition: Edition, number: int, pages: int) -> Box:
    """Of the page with this number, in a book so thick."""
    gutter, margin = edition.press.gutter(pages), edition.press.least_margin * INCH
    edge = margin + edition.bleed_points
    left = gutter if edition.lies_on_the_right(number) else edge
    return Box(left, edge, edition.width - gutter - margin, edition.height - 2 * margin)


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
