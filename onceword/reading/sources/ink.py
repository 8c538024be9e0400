"""Each page of a PDF as lines and outlines, in the order in which they were drawn. y runs down."""

from bisect import bisect
from collections.abc import Sequence
from dataclasses import dataclass
from operator import add, sub
from typing import NamedTuple

from onceword.core.letters import is_leftward, visible
from onceword.core.roles import Role
from onceword.reading.sources.pdf_file import read_pages
from onceword.reading.sources.pdf_marks import Figure, Writing, joined_lines
from onceword.reading.sources.pdf_page import ShownPage


@dataclass(slots=True)
class Line:
    """Text on one baseline, from left to right and without spaces."""

    text: str
    xs: Sequence[float]
    """The middle of each character's glyph."""
    widths: Sequence[float]
    """Of each glyph."""
    y: float
    height: float
    stressed: Sequence[str] = ()
    """Each hidden word that a passage sets apart in it."""


class Outline(NamedTuple):
    """A stroked path that is more than one straight line."""

    left: float
    top: float
    right: float
    bottom: float
    slope: int
    """1 if it is longest along the falling diagonal, -1 along the rising one, and else 0."""


class Stroke(NamedTuple):
    """A level straight line, drawn `after` so many of the page's lines of text."""

    left: float
    right: float
    y: float
    after: int


class Ink(NamedTuple):
    lines: list[Line]
    outlines: list[Outline]
    strokes: list[Stroke]
    spots: list[tuple[float, float, float]]
    """The middle and the width of each that is drawn for a first letter."""
    level_corners: int
    """How many points the mark of a sheet's level has, if there is one."""


def pdf_ink(data: bytes, name: str) -> list[Ink]:
    return read_pages(data, name, _ink)


def _ink(page: ShownPage) -> Ink:
    read = [(each.mark.order, _line(each)) for each in joined_lines(page.writings)]
    lines = {order: line for order, line in read if line.text}
    for each in page.writings:
        if [tag.role for tag in each.mark.tags[-2:]] == ["passage", "item"] and lines:
            line = lines[max(order for order in lines if order <= each.mark.order)]
            line.stressed = [*line.stressed, each.text]
    spots = [each.mark.bounds for each in _playing("first-letters", page)]
    corners = {point for each in _playing("level", page) for point in each.points()}
    outlines = [_outline(each) for each in page.figures if each.is_stroked and not each.is_line]
    orders, strokes = list(lines), []
    for figure in page.figures:
        if figure.is_line and all(tag.role != "fact" for tag in figure.mark.tags):
            (x1, y1), (x2, y2) = figure.ends()
            if y1 == y2:
                strokes.append(
                    Stroke(min(x1, x2), max(x1, x2), y1, bisect(orders, figure.mark.order))
                )
    return Ink(
        list(lines.values()),
        outlines,
        strokes,
        [(*each.centre, each.right - each.left) for each in spots],
        len(corners),
    )


def _playing(role: Role, page: ShownPage) -> list[Figure]:
    return [each for each in page.figures if any(tag.role == role for tag in each.mark.tags)]


def _outline(figure: Figure) -> Outline:
    xs, ys = zip(*figure.points(), strict=True)
    falls, rises = (max(map(way, xs, ys)) - min(map(way, xs, ys)) for way in (add, sub))
    return Outline(
        min(xs), min(ys), max(xs), max(ys), (falls > 1.1 * rises) - (rises > 1.1 * falls)
    )


def _line(writing: Writing) -> Line:
    glyphs = writing.from_the_left()
    xs, widths = [each.middle for each in glyphs], [each.right - each.left for each in glyphs]
    texts = [each.text for each in glyphs]
    text = "".join(texts)
    if text.isascii() and len(text) == len(xs):
        return Line(text, xs, widths, writing.y, writing.height)
    shown = [each[::-1] if any(map(is_leftward, each)) else each for each in map(visible, texts)]
    places = [x for x, each in zip(xs, shown, strict=True) for _ in each]
    return Line("".join(shown), places, widths, writing.y, writing.height)
