"""A fractal puzzle's sections laid out on pages."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import groupby
from math import ceil

from onceword.core.puzzle import Puzzle
from onceword.fractal.sections import Blanks, Card, Example, Part, Patch, RuleTable, Section, Words
from onceword.render.blocks import Block, DoesNotFit, height_of, paginate, row, stack
from onceword.render.drawing import (
    BLACK,
    CAP_MIDDLE,
    DARK_GREY,
    LEAST_TEXT,
    LIGHT_GREY,
    Box,
    Line,
    Mark,
    Page,
    Rect,
    arrow,
)
from onceword.render.grid import GridPlan
from onceword.render.lettering import Lettering, sizes_down
from onceword.render.listing import set_list
from onceword.render.masthead import heading
from onceword.render.message import blanks_block
from onceword.render.sheet import sheet_for
from onceword.render.view import View

_LARGEST_TEXT = 11.0
_ENTRY_SIZE = 9.0
_CARD_WIDTH = 165.0
_LEAST_CARD_CELL = 10.0
_GAP = 14.0


def section_pages(section: Section, view: View, *, cropped: bool, name_line: bool) -> list[Page]:
    """As many pages as the section needs. Only the first has the name line."""
    fit = partial(_blocks, section, view)
    sheet, blocks = sheet_for(fit, view, name_line=name_line, cropped=cropped)
    first, *rest = (stack(*page) for page in paginate(blocks, sheet.room.height))
    return [sheet.page(first), *map(replace(sheet, head=Block(sheet.head.height)).page, rest)]


def _blocks(section: Section, view: View, box: Box) -> list[Block]:
    top = heading(section.title, section.caption, box.width, view, 26, LEAST_TEXT)
    blocks = [stack(top, _parts(section, view, box.below(top.height)))]
    setter = _Setter(view, box, _ENTRY_SIZE)
    for _, run in groupby(section.items, type):
        items = list(run)
        for text in (item for item in items if isinstance(item, str)):
            blocks += [*setter.prose(text), Block(_GAP)]
        if cards := [item for item in items if isinstance(item, Card)]:
            blocks += setter.cards(cards)
    return blocks


def _parts(section: Section, view: View, box: Box) -> Block:
    """The parts in the largest type that leaves the grid's letters at least as large."""
    grids = {i: part for i, part in enumerate(section.parts) if isinstance(part, Patch)}
    for size in sizes_down(_LARGEST_TEXT, LEAST_TEXT):
        blocks, gap = [*map(_Setter(view, box, size).part, section.parts)], Block(1.1 * size)
        spare = box.height - height_of(blocks) - len(blocks) * gap.height
        if all(spare >= 1.75 * size * len(grid.rows) for grid in grids.values()):
            break
    setter = _Setter(view, replace(box, height=spare), size)
    for i, grid in grids.items():
        blocks[i] = stack(blocks[i], setter.patch(grid, 26 if section.items else 40))
    return stack(*(each for block in blocks for each in (block, gap)))


@dataclass(frozen=True)
class _Setter:
    """Makes blocks that fit the box, with text of this size."""

    view: View
    box: Box
    size: float

    def part(self, part: Part) -> Block:
        """The part, or only the label of a patch, whose size depends on the rest."""
        match part:
            case str():
                return stack(*self.prose(part))
            case Patch():
                return self._labelled(part.label) if part.label else Block(0)
            case RuleTable():
                return self._labelled(part.label, self._rules(part))
            case Words():
                items = list(map(self.view.letter, part.words))
                listing = set_list(items, self.size + 1, self.box.width, self.view, ticks=True)
                return self._labelled(part.label, listing.block(items, 0.9 * self.box.width))
            case Example():
                return self._labelled(part.label, self._example(part))
            case Blanks():
                return blanks_block(part.stand_in, self.view, self.box, LEAST_TEXT)

    def prose(self, text: str, *, bold: bool = False) -> list[Block]:
        typeface, colour = self.view.typeface, BLACK if bold else DARK_GREY
        lettering = Lettering(typeface, self.size, bold, "center", colour, leading=1.3, baseline=1)
        # Numbers longer than a line are cut beforehand: measuring them digit by digit is slow.
        count = max(1, int(self.box.width / max(typeface.widths("0123456789", self.size))))
        text = re.sub(rf"(\d{{{count}}})(?=\d)", r"\1 ", text)
        return [*map(lettering.line, lettering.wrap(text, self.box.width))]

    def patch(self, patch: Patch, largest_cell: float) -> Block:
        """The patch as large as the box allows."""
        plan = self._plan(patch)
        cell = min(largest_cell, plan.cell_within(self.box.width, self.box.height))
        if plan.letter_size(cell, LEAST_TEXT) < LEAST_TEXT:
            size = f"{plan.puzzle.rows}×{plan.puzzle.cols}"
            raise DoesNotFit(f"a {size} grid does not fit with letters of {LEAST_TEXT:g} pt")
        grid = plan.block(cell, plan.letter_size(cell, max(LEAST_TEXT, 0.85 * self.size)))
        return stack(Block(0, lambda box: _under(patch, plan.cells(box, cell), cell)), grid)

    def cards(self, cards: Sequence[Card]) -> Iterator[Block]:
        """Rows of cards, as many to a row as the widest allows."""
        widest = max(len(card.patch.rows[0]) + 1 for card in cards) * _LEAST_CARD_CELL
        count = max(1, int(self.box.width / max(_CARD_WIDTH, widest + _GAP)))
        width = self.box.width / count
        column = replace(self, box=replace(self.box, width=width).inset(_GAP / 3))
        for start in range(0, len(cards), count):
            block = row([(width, column._card(card)) for card in cards[start : start + count]])
            if block.height > self.box.height:
                raise DoesNotFit(f"the window for {cards[start].label} does not fit")
            yield from (block, Block(_GAP))

    def _card(self, card: Card) -> Block:
        lines = [block for line in card.lines for block in self.prose(line)]
        patch, gap = self.patch(card.patch, 1.6 * self.size), Block(self.size / 3)
        return stack(*self.prose(card.label, bold=True), gap, patch, gap, *lines)

    def _rules(self, table: RuleTable) -> Block:
        """Each letter over its block, in rows of even length."""
        cell = 1.25 * self.size
        patches = [(self.view.letter(letter), Patch(rows)) for letter, rows in table.rules.items()]
        side = self._plan(patches[0][1]).extent(cell)[0]
        lines = ceil(len(patches) / max(1, int(self.box.width / (side + 0.5 * self.size))))
        count = ceil(len(patches) / lines)
        pitch = min(self.box.width / count, side + 2 * self.size)
        column = self._narrowed(pitch)
        cards = [
            (pitch, stack(*column.prose(letter, bold=True), column.patch(patch, cell)))
            for letter, patch in patches
        ]
        blocks = []
        for start in range(0, len(cards), count):
            blocks += [row(cards[start : start + count]), Block(0.3 * self.size)]
        return stack(*blocks[:-1])

    def _example(self, example: Example) -> Block:
        """The cards side by side, with an arrow from each to the next."""
        cell, gap = 1.3 * self.size, 4.5 * self.size
        sizes = [self._plan(card.patch).extent(cell) for card in example.cards]
        tallest = max(height for _, height in sizes)

        def onward(box: Box) -> list[Line]:
            x, y = box.centre
            return arrow((x - gap / 4, y), (x + gap / 4, y), 4)

        columns: list[tuple[float, Block]] = []
        for card, (width, height) in zip(example.cards, sizes, strict=True):
            column, pad = self._narrowed(width + gap), Block((tallest - height) / 2)
            block = stack(pad, column.patch(card.patch, cell), pad, *column.prose(card.label))
            columns += (width + gap, block), (0, Block(tallest, onward))
        return row(columns[:-1])

    def _labelled(self, label: str, *blocks: Block) -> Block:
        """The blocks under a thin line that the label interrupts."""
        size = self.size
        half = min(self.box.width / 2, self.view.typeface.width(label, size, True) / 2 + size)

        def line(box: Box) -> list[Line]:
            middle, y = box.centre[0], box.y + (1 - CAP_MIDDLE) * size
            ends = (box.x, middle - half), (middle + half, box.right)
            return [Line(x1, y, x2, y, stroke=LIGHT_GREY) for x1, x2 in ends]

        return stack(Block(0, line), *self.prose(label, bold=True), Block(size / 2), *blocks)

    def _narrowed(self, width: float) -> "_Setter":
        return replace(self, box=replace(self.box, width=width))

    def _plan(self, patch: Patch) -> GridPlan:
        puzzle = Puzzle(grid=patch.rows, words=(patch.word,) if patch.word else ())
        return GridPlan(puzzle, self.view, bool(patch.word), LEAST_TEXT * patch.numbered)


def _under(patch: Patch, cells: Box, cell: float) -> Iterator[Mark]:
    """The shading of marked cells, and the lines between blocks."""
    for r, c in () if patch.word else sorted(patch.marked):
        box = Box(cells.x + c * cell, cells.y + r * cell, cell, cell)
        yield Rect(box.inset(0.04 * cell), 0.18 * cell, LIGHT_GREY, None)
    if patch.block:
        for r in range(patch.block, len(patch.rows), patch.block):
            y = cells.y + r * cell
            yield Line(cells.x, y, cells.right, y, stroke=LIGHT_GREY)
        for c in range(patch.block, len(patch.rows[0]), patch.block):
            x = cells.x + c * cell
            yield Line(x, cells.y, x, cells.bottom, stroke=LIGHT_GREY)
