"""Text as blocks: lines, paragraphs, titles and headings."""

import re
from dataclasses import dataclass, replace

from onceword.render.blocks import Block, height_of
from onceword.render.drawing import BLACK, SHARE_BEFORE, Align, Box, Colour, Text
from onceword.render.typeface import Typeface, reads_right_to_left

_SOFT_BREAK = re.compile(r"(?<=\S)[ \t]*\r?\n[ \t]*(\w)")


@dataclass(frozen=True)
class Lettering:
    """How some text is set. `leading` and `baseline` are multiples of the size."""

    typeface: Typeface
    size: float
    bold: bool = False
    align: Align = "left"
    colour: Colour = BLACK
    leading: float = 1.45
    baseline: float | None = None
    """From the top of a line. Without it, capitals stand in the middle."""

    def width(self, text: str) -> float:
        return self.typeface.width(text, self.size, self.bold)

    def wrap(self, text: str, width: float) -> list[str]:
        return self.typeface.wrap(text, self.size, width, self.bold)

    def text(self, text: str, box: Box) -> Text:
        """One line in this box."""
        x = box.x + box.width * SHARE_BEFORE[self.align]
        middle = self.typeface.cap_middle
        top, drop = (box.y, self.baseline) if self.baseline else (box.centre[1], middle)
        return Text(
            x,
            top + drop * self.size,
            text,
            self.size,
            self.bold,
            self.align,
            self.colour,
            typeface=self.typeface,
        )

    def line(self, text: str) -> Block:
        return Block(self.size * self.leading, lambda box: [self.text(text, box)])

    def lines(self, text: str, width: float) -> list[Block]:
        """A block for each line. The text's own breaks are kept, and an empty line is a gap."""
        turned = self.align == "left" and reads_right_to_left(text)
        line = replace(self, align="right").line if turned else self.line
        blocks: list[Block] = []
        for typed in text.strip().splitlines():
            blocks += [*map(line, self.wrap(typed, width))] or [Block(0.7 * self.size)]
        return blocks

    def balanced(self, text: str, width: float) -> list[Block]:
        """The fewest lines, as even as may be."""
        lines = self.wrap(text, width)
        while len(lines) > 1 and width > self.size:
            width *= 0.93
            narrower = self.wrap(text, width)
            if len(narrower) > len(lines) or " ".join(narrower) != " ".join(lines):
                break
            lines = narrower
        return [*map(self.line, lines)]

    def prose(self, text: str, width: float) -> list[Block]:
        """Paragraphs. A line that goes on in small letters was broken by an editor: join it."""
        joined = _SOFT_BREAK.sub(lambda m: f" {m[1]}" if m[1].islower() else m[0], text)
        return self.lines(joined, width)

    def title(self, text: str, width: float, height: float, least: float) -> list[Block]:
        """Even lines, as large as the room allows with no word broken."""
        widest = max(map(replace(self, size=1).width, text.split()), default=1)
        for size in sizes_down(min(self.size, int(width / max(widest, 1))), least):
            fitted = replace(self, size=size, leading=1.2)
            blocks = fitted.lines(text, width)
            if height_of(blocks) <= height:
                break
        for share in (0.6, 0.7, 0.8, 0.9) if len(blocks) > 1 else ():
            if width * share >= widest * size:
                narrow = fitted.lines(text, width * share)
                if len(narrow) == len(blocks):
                    return narrow
        return blocks


def sizes_down(largest: float, least: float) -> list[float]:
    """The type sizes to try, a point apart. The least is always one."""
    return [*(largest - n for n in range(int(largest) + 1) if largest - n > least), least]
