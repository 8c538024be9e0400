"""Lines of text as blocks, and blocks poured into pages."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import count

from onceword.books.pages.edition import Edition, Frame
from onceword.books.pages.leaves import Leaf
from onceword.render.drawing import (
    BLACK,
    CAP_MIDDLE,
    GREY,
    LEAST_LINE,
    Align,
    Box,
    Colour,
    Line,
    Mark,
    Text,
)
from onceword.render.layout import DoesNotFit

LEADING = 1.45
_TIGHT_LEADING = 1.2


@dataclass(frozen=True)
class Block:
    """A strip that is never split. `draw` takes its box; a gap draws nothing."""

    height: float
    draw: Callable[[Box], Iterable[Mark]] | None = None
    keep_with_next: bool = False


@dataclass(frozen=True)
class Style:
    size: float
    bold: bool = False
    align: Align = "left"
    colour: Colour = BLACK
    leading: float = LEADING

    def text(self, text: str, box: Box) -> Text:
        """One line, in the middle of the box's height."""
        x = box.x + box.width * {"left": 0, "right": 1}.get(self.align, 0.5)
        baseline = box.y + box.height / 2 + CAP_MIDDLE * self.size
        return Text(x, baseline, text, self.size, self.bold, self.align, self.colour)

    def line(self, text: str) -> Block:
        return Block(self.size * self.leading, lambda box: [self.text(text, box)])


def lines(edition: Edition, text: str, width: float, style: Style) -> list[Block]:
    """A text's lines. Its own line breaks are kept, and an empty line is a gap."""
    from onceword.render.font import reads_right_to_left

    if style.align == "left" and reads_right_to_left(text):
        style = replace(style, align="right")
    blocks: list[Block] = []
    for typed in text.strip().splitlines():
        if typed.strip():
            wrapped = edition.typeface.wrap(" ".join(typed.split()), style.size, width, style.bold)
            blocks += map(style.line, wrapped)
        else:
            blocks.append(Block(0.7 * style.size))
    return blocks


def prose(edition: Edition, text: str, width: float, style: Style) -> list[Block]:
    """Paragraphs. A line that goes on in small letters was broken by an editor, and is joined."""
    joined = re.sub(
        r"(?<=\S)[ \t]*\r?\n[ \t]*(\w)", lambda m: f" {m[1]}" if m[1].islower() else m[0], text
    )
    return lines(edition, joined, width, style)


def display(edition: Edition, text: str, room: Box, style: Style) -> list[Block]:
    """A title in even lines, as large as the style and the room allow with no word broken."""
    face, least = edition.typeface, edition.size(9)
    widest = max((face.width(word, 1, style.bold) for word in text.split()), default=1)
    size = max(least, min(style.size, int(room.width / max(widest, 1))))
    while True:
        fitted = replace(style, size=size, leading=_TIGHT_LEADING)
        blocks = lines(edition, text, room.width, fitted)
        if height_of(blocks) <= room.height or size <= least:
            break
        size = max(least, size - 1)
    for share in (0.6, 0.7, 0.8, 0.9) if len(blocks) > 1 else ():
        if room.width * share >= widest * size:
            narrow = lines(edition, text, room.width * share, fitted)
            if len(narrow) == len(blocks):
                return narrow
    return blocks


def heading(edition: Edition, text: str, box: Box) -> list[Block]:
    """The title of a text page, over a rule."""
    if not text:
        return []
    size = 2 * edition.body_size
    title = display(edition, text, replace(box, height=4 * size), Style(size, bold=True))
    return [*title, Block(size / 2, lambda strip: [rule(strip, 1.5, BLACK)]), Block(size / 2)]


def rule(box: Box, weight: float = LEAST_LINE, colour: Colour = GREY) -> Line:
    """A line along the foot of a box."""
    return Line(box.x + weight / 2, box.bottom, box.right - weight / 2, box.bottom, weight, colour)


def height_of(blocks: Iterable[Block]) -> float:
    return sum(block.height for block in blocks)


def stacked(blocks: Sequence[Block], box: Box, what: str, *, at: float = 0) -> list[Mark]:
    """Blocks in one box. `at` is the share of the spare height that goes above them."""
    spare = box.height - height_of(blocks)
    if spare < -0.01:
        raise DoesNotFit(f"{what} is too long to fit: shorten it, or choose a larger --trim")
    marks: list[Mark] = []
    y = box.y + spare * at
    for block in blocks:
        if block.draw:
            marks += block.draw(Box(box.x, y, box.width, block.height))
        y += block.height
    return marks


def split(blocks: Sequence[Block], height: float) -> list[list[Block]]:
    """The blocks of each page. A gap at the top of a later page is dropped."""
    pages: list[list[Block]] = [[]]
    for block in blocks:
        page = pages[-1]
        if page and height_of(page) + block.height > height:
            if not block.draw:
                continue
            carried = [block]
            while len(page) > 1 and page[-1].keep_with_next:
                carried.insert(0, page.pop())
            pages.append(carried)
        else:
            page.append(block)
    return pages


def flowed(blocks: Sequence[Block], frame: Frame, first: int, what: str) -> list[Leaf]:
    """As many pages as the blocks need, from page `first` on."""
    pages = split(blocks, frame.box(first).height)
    return [
        Leaf(stacked(page, frame.box(number), what), running_title="")
        for number, page in zip(count(first), pages)
    ]
