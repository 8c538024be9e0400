"""What a style adds to a page: rules, frames, grounds and borders. None of it is text."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import partial
from itertools import pairwise

from onceword.catalog.pictures import NO_PICTURE
from onceword.render.art import Art, art_for, stock_art
from onceword.render.blocks import Block
from onceword.render.drawing import (
    BLACK,
    LEAST_LINE,
    WHITE,
    Box,
    Circle,
    Colour,
    Curve,
    Group,
    Line,
    Mark,
    Rect,
    diamond,
    polygon,
    underline,
)
from onceword.render.view import View
from onceword.spec.style_keys import brightness

_BORDER = 0.052  # The side of a border's picture, as a share of the page's width.
_BORDER_PITCH = 1.45  # From one picture to the next, in their sides.
_TILTS = (-12, 8, -4, 14, 0)
_LIGHT = 150  # A ground at least this bright takes black text.


def ink_on(ground: Colour) -> Colour:
    return BLACK if brightness(ground) > _LIGHT else WHITE


def is_centred(view: View) -> bool:
    """Whether the style's ornament suits a title in the middle."""
    return view.design.title.ornament in ("diamond", "dots")


def ornament(view: View, size: float, *, centred: bool, art: Art | None = None) -> Block:
    """What stands under a title of this size. A centred one may hold a picture."""
    kind, colours = view.design.title.ornament, view.design.colours
    height = size * (1.15 if art else 0.6)

    def draw(box: Box) -> Iterator[Mark]:
        x, y = box.centre
        clear = height * min(art.aspect, 2) / 2 + 0.35 * size if art else 0.4 * size
        if art:
            yield from art.marks(Box(x - height, box.y, 2 * height, height), colours.picture)
        elif kind == "diamond":
            yield diamond(x, y, 0.2 * size, colours.accent)
        if kind == "dots":
            for n in (-2, -1, 1, 2) if art else range(-2, 3):
                dot = x + n * size / 2 + (clear * n / abs(n) if art else 0)
                yield Circle(dot, y, size * (0.13 - 0.03 * abs(n)), colours.accent, None)
        elif kind == "diamond" or art:
            reach = min(4.5 * size, box.width / 2 - 1)
            for way in -1, 1:
                yield Line(x + way * clear, y, x + way * reach, y, stroke=colours.accent)
        elif kind == "bar":
            width = 2.4 * size
            start = box.right - width if view.language.right_to_left else box.x
            bar = Box(x - width / 2 if centred else start, y - 0.08 * size, width, 0.16 * size)
            yield Rect(bar, 0, colours.accent, None)
        else:
            yield underline(replace(box, height=0.8 * height), colours.accent, 1.5)

    return Block(height, draw)


def ring(box: Box, weight: float, colour: Colour) -> Curve:
    """A square-cornered frame just inside the box. It is filled, so no reader takes it for a
    line round a word."""
    outer, inner = box.corners, box.inset(weight).corners[::-1]
    return Curve((*polygon(outer), *polygon(inner)), colour, None)


def ruled_frame(box: Box, colour: Colour) -> list[Mark]:
    return [ring(box, 2, colour), ring(box.inset(4.5), LEAST_LINE, colour)]


def ground(box: Box, colour: Colour, radius: float = 0) -> Group:
    """A flat colour. On a page with bleed, it runs on from the type area to the edges."""
    return Group("ground", [Rect(box, radius, colour, None)])


def border_depth(width: float) -> float:
    """How much a border takes from each side of a box this wide."""
    return 1.4 * _BORDER * width


def border_for(view: View, title: str) -> Callable[[Box], Iterable[Mark]] | None:
    """What draws the border of a puzzle's page, if it has one."""
    if not view.design.page.border or view.picture == NO_PICTURE:
        return None
    return partial(border, view, art_for(view, title))


def border(view: View, art: Art | None, box: Box) -> Iterator[Mark]:
    """Pictures all round the inside of the box."""
    side = _BORDER * box.width
    corners = box.inset(side / 2).corners
    places = [
        (x1 + (x2 - x1) * n / count, y1 + (y2 - y1) * n / count)
        for (x1, y1), (x2, y2) in pairwise([*corners, corners[0]])
        for count in [max(1, round((abs(x2 - x1) + abs(y2 - y1)) / (_BORDER_PITCH * side)))]
        for n in range(count)
    ]
    for index, (x, y) in enumerate(places):
        square, tilt = Box(x - side / 2, y - side / 2, side, side), _TILTS[index % len(_TILTS)]
        yield from (art or stock_art()).marks(square, view.design.colours.picture, index + 1, tilt)
