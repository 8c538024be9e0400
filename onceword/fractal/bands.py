"""The parts of a fractal puzzle's pages, each drawn as a band across the page."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from math import ceil
from typing import NamedTuple

from onceword.core.puzzle import Puzzle
from onceword.fractal.sections import Card, Example, Patch, RuleTable, WordList
from onceword.render.drawing import (
    BLACK,
    CAP_MIDDLE,
    DARK_GREY,
    LEAST_TEXT,
    LIGHT_GREY,
    Box,
    Line,
    Mark,
    Rect,
    Text,
)
from onceword.render.grid import GridPlan
from onceword.render.layout import DoesNotFit
from onceword.render.legend import arrow
from onceword.render.listing import set_list
from onceword.render.view import View

_LEADING = 1.3
_LARGEST_CELL = 40.0


class Band(NamedTuple):
    """`marks` draws it from a given top."""

    height: float
    marks: Callable[[float], Sequence[Mark]]


def stacked(bands: Sequence[Band]) -> Band:
    def marks(top: float) -> list[Mark]:
        drawn: list[Mark] = []
        for band in bands:
            drawn += band.marks(top)
            top += band.height
        return drawn

    return Band(sum(band.height for band in bands), marks)


def abreast(bands: Sequence[Band]) -> Band:
    height = max(band.height for band in bands)
    return Band(height, lambda top: [mark for band in bands for mark in band.marks(top)])


def space(height: float) -> Band:
    return Band(height, lambda _: [])


@dataclass(frozen=True)
class Setter:
    """Sets bands as wide as the box, with text of this size."""

    view: View
    box: Box
    size: float

    def prose(self, text: str, *, bold: bool = False) -> list[Band]:
        """A band for each line, so that a page may end after any."""
        typeface, size, room = self.view.typeface, self.size, self.box.width
        # Numbers longer than a line are cut beforehand: measuring them digit by digit is slow.
        count = max(1, int(room / max(typeface.widths("0123456789", size))))
        lines = typeface.wrap(re.sub(rf"(\d{{{count}}})(?=\d)", r"\1 ", text), size, room, bold)
        colour = BLACK if bold else DARK_GREY

        def marks(line: str, top: float) -> list[Mark]:
            return [Text(self.box.centre[0], top + size, line, size, bold, "center", colour)]

        return [Band(_LEADING * size, partial(marks, line)) for line in lines]

    def patch(self, patch: Patch, largest: float = _LARGEST_CELL) -> Band:
        """The patch as large as the box allows."""
        plan = self._plan(patch)
        cell = min(largest, plan.cell_within(self.box.width, self.box.height))
        if plan.letter_size(cell, LEAST_TEXT) < LEAST_TEXT:
            size = f"{plan.puzzle.rows}×{plan.puzzle.cols}"
            raise DoesNotFit(f"a {size} grid does not fit with letters of {LEAST_TEXT:g} pt")
        width, height = plan.extent(cell)
        left = self.box.centre[0] - width / 2
        return Band(height, lambda top: self._patch(patch, left, top, cell))

    def card(self, card: Card) -> Band:
        lines = [band for line in card.lines for band in self.prose(line)]
        patch, gap = self.patch(card.patch, 1.6 * self.size), space(self.size / 3)
        return stacked([*self.prose(card.label, bold=True), gap, patch, gap, *lines])

    def words(self, words: WordList) -> Band:
        items, box = list(map(self.view.letter, words.words)), self.box
        listing = set_list(items, self.size + 1, box.width, self.view, ticks=True)
        spread = 0.9 * box.width
        band = Band(listing.height, lambda top: listing.marks(items, box.centre[0], top, spread))
        return self.labelled(words.label, band)

    def rules(self, table: RuleTable) -> Band:
        """Each letter over its block, in rows of even length."""
        rules, cell = list(table.rules.items()), 1.25 * self.size
        side = self._plan(Patch(rules[0][1])).extent(cell)[0]
        lines = ceil(len(rules) / max(1, int(self.box.width / (side + 0.5 * self.size))))
        count = ceil(len(rules) / lines)
        pitch = min(self.box.width / count, side + 2 * self.size)
        bands = []
        for start in range(0, len(rules), count):
            row = rules[start : start + count]
            cards = [
                stacked([*one.prose(self.view.letter(x), bold=True), one.patch(Patch(block), cell)])
                for (x, block), one in zip(row, self.columns([pitch] * len(row)), strict=True)
            ]
            bands += [abreast(cards), space(0.3 * self.size)]
        return self.labelled(table.label, stacked(bands[:-1]))

    def example(self, example: Example) -> Band:
        """The cards side by side, with an arrow from each to the next."""
        cell, gap = 1.3 * self.size, 4.5 * self.size
        sizes = [self._plan(card.patch).extent(cell) for card in example.cards]
        tallest = max(height for _, height in sizes)
        pads = [space((tallest - height) / 2) for _, height in sizes]
        columns = self.columns([width + gap for width, _ in sizes])
        bands = [
            stacked([pad, one.patch(card.patch, cell), pad, *one.prose(card.label)])
            for card, one, pad in zip(example.cards, columns, pads, strict=True)
        ]

        def arrows(top: float) -> list[Line]:
            y, reach = top + tallest / 2, gap / 4
            joints = [column.box.x for column in columns[1:]]
            return [line for x in joints for line in arrow((x - reach, y), (x + reach, y), 4)]

        return self.labelled(example.label, abreast([*bands, Band(0, arrows)]))

    def columns(self, widths: Sequence[float]) -> list["Setter"]:
        """A setter for each of some columns, which stand together in the middle."""
        x, setters = self.box.centre[0] - sum(widths) / 2, []
        for width in widths:
            setters.append(Setter(self.view, Box(x, self.box.y, width, self.box.height), self.size))
            x += width
        return setters

    def labelled(self, label: str, band: Band) -> Band:
        """The band under a thin line that its label interrupts."""
        box, middle = self.box, self.box.centre[0]
        half = min(box.width / 2, self.view.typeface.width(label, self.size, True) / 2 + self.size)

        def lines(top: float) -> list[Mark]:
            y = top + (1 - CAP_MIDDLE) * self.size
            ends = (box.x, middle - half), (middle + half, box.right)
            return [Line(x1, y, x2, y, colour=LIGHT_GREY) for x1, x2 in ends]

        return stacked([Band(0, lines), *self.prose(label, bold=True), space(self.size / 2), band])

    def _plan(self, patch: Patch) -> GridPlan:
        puzzle = Puzzle(grid=patch.rows, words=(patch.word,) if patch.word else ())
        return GridPlan(puzzle, self.view, bool(patch.word), LEAST_TEXT * patch.numbered)

    def _patch(self, patch: Patch, left: float, top: float, cell: float) -> list[Mark]:
        plan = self._plan(patch)
        letters = plan.letter_size(cell, max(LEAST_TEXT, 0.85 * self.size))
        under = _under(patch, plan.cells(left, top, cell), cell)
        return [*under, *plan.marks(left, top, cell, letters)]


def _under(patch: Patch, cells: Box, cell: float) -> Iterator[Mark]:
    """The shading of marked cells, and the lines between blocks."""
    for row, col in () if patch.word else sorted(patch.marked):
        box = Box(cells.x + col * cell, cells.y + row * cell, cell, cell)
        yield Rect(box.inset(0.04 * cell), 0.18 * cell, LIGHT_GREY, None)
    if patch.block:
        for row in range(patch.block, len(patch.rows), patch.block):
            y = cells.y + row * cell
            yield Line(cells.x, y, cells.right, y, colour=LIGHT_GREY)
        for col in range(patch.block, len(patch.rows[0]), patch.block):
            x = cells.x + col * cell
            yield Line(x, cells.y, x, cells.bottom, colour=LIGHT_GREY)
