"""The "Did you know?" box under a puzzle."""

from collections.abc import Iterator
from dataclasses import replace

from onceword.render.blocks import Block, stack
from onceword.render.drawing import BLACK, Box, Mark, Rect, underline
from onceword.render.lettering import Lettering, sizes_down
from onceword.render.ornaments import ink_on
from onceword.render.view import View

_SHARE_OF_PAGE = 0.14  # A long fact shrinks, as far as it may, until it takes no more.


def fact_block(view: View, box: Box, least: float, most: float) -> Block:
    """The box, with a gap above. Empty if there is no fact."""
    if not (view.fact or "").strip():
        return Block(0)
    design, kind = view.design, view.design.fact.box
    ink = ink_on(design.colours.tint) if kind == "tint" else BLACK
    usual = round(design.text.scale * min(12, max(box.width, box.height) / 52))
    for size in sizes_down(min(usual, most), least):
        text = Lettering(view.typeface, size, False, "center", ink, 1.35)
        width, pad = box.width - 2.4 * size, Block(0.55 * size)
        label = replace(text, bold=True).lines(view.wording.say("fact"), width)
        lines = stack(pad, *label, *text.balanced(view.fact or "", width), pad)
        if lines.height <= _SHARE_OF_PAGE * box.height:
            break

    def draw(area: Box) -> Iterator[Mark]:
        radius = 2 * design.grid.corners * size
        if kind == "tint":
            yield Rect(area, radius, design.colours.tint, None)
        elif kind == "frame":
            weight = max(1, design.grid.frame / 2)
            yield Rect(area.inset(weight / 2), radius, None, design.colours.accent, weight)
        else:
            yield underline(replace(area, height=0), design.colours.accent)
            yield underline(replace(area, height=area.height - 1), design.colours.accent)
        yield from lines.marks(area)

    return stack(Block(0.7 * size), Block(lines.height, draw).playing("fact"))
