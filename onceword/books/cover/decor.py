"""A cover's patterns, frames, cards and ornaments."""

from collections.abc import Iterator
from math import cos, pi, radians, sin

from onceword.books.cover.jacket import Jacket
from onceword.books.cover.palette import stands_out
from onceword.render.blocks import Block
from onceword.render.drawing import (
    Box,
    Capsule,
    Colour,
    Curve,
    Line,
    Mark,
    Point,
    Rect,
    diamond,
    polygon,
)

_FULLY_TILTED = 12  # In units. A taller card leans less, so that its corners reach no further.
_RAYS = 14
_RAY_STEPS = 24  # The points along the end of a ray, which may turn a corner of the face.


def pattern(jacket: Jacket) -> list[Mark]:
    draw = {"capsules": _capsules, "rays": _rays}.get(jacket.style.pattern)
    faces = jacket.faces.front, jacket.faces.back
    return [mark for face in faces for mark in draw(jacket, face)] if draw else []


def _capsules(jacket: Jacket, face: Box) -> Iterator[Mark]:
    """They slant off the outer edge, clear of the spine and the barcode."""
    tenth, is_left = face.width / 10, face.x < jacket.faces.spine.x
    edge, inwards = (face.x, 1) if is_left else (face.right, -1)
    front, back = [(8.6, 0.4), (4.5, 2), (3.5, 0.5)], [(2.5, 3.5), (3.2, 1.7)]
    for reach, rise in front if face is jacket.faces.front else back:
        x, y = edge + inwards * reach * tenth, face.bottom - rise * tenth
        end = edge - inwards * tenth
        yield Capsule(x, y, end, y + x - end, 0.7 * tenth, jacket.palette.pattern, None)


def _rays(jacket: Jacket, face: Box) -> Iterator[Mark]:
    box = jacket.faces.with_bleed(face)
    x, y = box.centre

    def on_edge(angle: float) -> Point:
        reach = 1 / max(abs(cos(angle)) / box.width, abs(sin(angle)) / box.height) / 2
        return x + reach * cos(angle), y + reach * sin(angle)

    for ray in range(_RAYS):
        angles = ((2 * ray - 0.5 + n / _RAY_STEPS) * pi / _RAYS for n in range(_RAY_STEPS + 1))
        yield Curve(polygon([(x, y), *map(on_edge, angles)]), jacket.palette.pattern, None)


def frame(jacket: Jacket, box: Box) -> list[Mark]:
    """A heavy rule and a light one, with a diamond at each corner of the inner."""
    if not jacket.style.frame:
        return []
    unit, colour = jacket.unit, jacket.palette.accent
    inner = box.inset(0.36 * unit)
    return [
        Rect(box, stroke=colour, weight=0.15 * unit),
        Rect(inner, stroke=colour),
        *(diamond(x, y, 0.36 * unit, colour) for x, y in inner.corners),
    ]


def card(jacket: Jacket, box: Box, colour: Colour, radius: float, lean: int = 1) -> list[Mark]:
    """With the style's tilt, it lies on a second card, which leans to the right or the left."""
    style, palette = jacket.style, jacket.palette
    edge = None if stands_out(colour, palette.ground) else palette.text
    marks: list[Mark] = [Rect(box, radius, colour, edge, weight=0.08 * jacket.unit)]
    if style.tilt:
        behind = style.accent if lean > 0 else style.dark
        tilt = lean * style.tilt * min(1, _FULLY_TILTED * jacket.unit / box.height)
        marks.insert(0, _tilted(box.inset(-0.15 * jacket.unit), radius, tilt, behind))
    elif style.frame:
        marks.append(Rect(box.inset(-0.3 * jacket.unit), radius, stroke=palette.accent))
    return marks


def _tilted(box: Box, radius: float, degrees: float, colour: Colour) -> Curve:
    """The round joins of a thick stroke make its corners."""
    inner, (x, y) = box.inset(radius), box.centre
    a, b = cos(radians(degrees)), sin(radians(degrees))
    u, v = inner.width / 2, inner.height / 2
    corners = [(-u, -v), (u, -v), (u, v), (-u, v)]
    steps = polygon([(x + a * dx - b * dy, y + b * dx + a * dy) for dx, dy in corners])
    return Curve(steps, colour, colour, 2 * radius)


def ornament(jacket: Jacket, size: float, colour: Colour) -> Block:
    """What parts a title from the lines below it. `size` is the height of a diamond."""

    def draw(box: Box) -> list[Mark]:
        half, y = (7 if jacket.style.ornament == "diamond" else 2.5) * size, box.centre[1]
        x = {"left": box.x + half, "center": box.centre[0], "right": box.right - half}[jacket.align]
        if jacket.style.ornament == "bar":
            return [Rect(Box(x - half, y - size / 4, 2 * half, size / 2), 0, colour, None)]
        rules = (Line(x + way * size, y, x + way * half, y, 1, colour) for way in (-1, 1))
        return [*rules, diamond(x, y, size / 2, colour)]

    return Block(0.6 * size) if jacket.style.ornament == "none" else Block(2.4 * size, draw)
