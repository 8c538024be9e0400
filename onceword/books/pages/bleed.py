"""A page made larger by the bleed, with its grounds run out to the edges."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from onceword.render.drawing import WHITE, Box, Colour, Group, Mark, Rect

_TOUCHING = 0.5  # In points.


def bled(marks: Sequence[Mark], room: Box, sheet: Box) -> Iterator[Mark]:
    """Each ground runs across the sheet, and up to its top if it heads the type area."""
    for mark in marks:
        match mark:
            case Group("ground", [Rect(box) as rect]):
                yield Group("ground", [replace(rect, box=_run_out(box, room, sheet), radius=0)])
            case Group(role, inner):
                yield Group(role, list(bled(inner, room, sheet)))
            case _:
                yield mark


def mount(window: Box, sheet: Box, colour: Colour, radius: float) -> Group:
    """A colour from the sheet's edges in to a white window."""
    return Group("ground", [Rect(sheet, 0, colour, None), Rect(window, radius, WHITE, None)])


def _run_out(box: Box, room: Box, sheet: Box) -> Box:
    top = sheet.y if box.y - room.y < _TOUCHING else box.y
    return Box(sheet.x, top, sheet.width, box.bottom - top)
