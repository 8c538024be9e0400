"""The word bank: the answers in a box."""

from collections.abc import Iterator
from dataclasses import replace

from onceword.core.puzzle import Puzzle
from onceword.render.blocks import Block, stack
from onceword.render.drawing import Box, Mark, Rect
from onceword.render.lettering import Lettering
from onceword.render.listing import set_list
from onceword.render.task import banked
from onceword.render.view import View, in_list_case, one_line, sayer


def bank_block(puzzle: Puzzle, view: View, size: float, room: float) -> Block:
    """Empty if there is no bank."""
    words = in_list_case([one_line(word.text) for word in banked(puzzle, view)], puzzle, view)
    if not words:
        return Block(0)
    design, inside = view.design, room - 2 * size
    listing = replace(set_list(words, size, inside, view, False), role="bank")
    label = Lettering(view.typeface, size, True, "center", leading=1.3)
    named = label.lines(sayer(puzzle, view)("bank"), inside)
    lines = stack(Block(0.45 * size), *named, listing.block(words, inside), Block(0.3 * size))

    def draw(box: Box) -> Iterator[Mark]:
        yield Rect(box.inset(0.5), 2 * design.grid.corners * size, None, design.colours.accent, 1)
        yield from lines.marks(box)

    return Block(lines.height, draw)
