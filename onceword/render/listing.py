"""A list set in columns."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from math import ceil
from typing import TypeVar

from onceword.render.blocks import Block
from onceword.render.drawing import (
    CAP_MIDDLE,
    GREY,
    LEAST_LINE,
    Align,
    Box,
    Circle,
    Group,
    Mark,
    Rect,
    Text,
)
from onceword.render.view import View

Each = TypeVar("Each")

# In multiples of the type size.
PITCH = 1.45  # From one item to the next.
TURNOVER = 1.2  # From one line of an item to the next.
_GAP = 1.3
_WIDEST_GAP = 5.0
_TICK = 1.15
_NARROWEST = 8.0


@dataclass(frozen=True)
class Listing:
    """Columns of these widths, each of `depth` items. With `ticks`, each has a ring or a box."""

    view: View
    size: float
    ticks: bool
    widths: tuple[float, ...] = ()
    depth: int = 0
    height: float = 0
    whole: bool = True
    """False if a word had to be broken."""

    @property
    def width(self) -> float:
        return sum(self.widths) + (len(self.widths) - 1) * _GAP * self.size

    def gap(self, spread: float) -> float:
        """The room between columns that are moved apart to fill `spread`."""
        gap = (spread - sum(self.widths)) / max(1, len(self.widths) - 1)
        return min(max(gap, _GAP * self.size), _WIDEST_GAP * self.size)

    def block(self, items: Sequence[str], spread: float = 0) -> Block:
        def draw(box: Box) -> Iterator[Mark]:
            way, widths = -1 if self.view.language.right_to_left else 1, self._spaced(spread)
            x = box.centre[0] - way * (sum(widths[:-1]) + self.widths[-1]) / 2
            columns = _columns(items, len(self.widths), self.view)
            for column, width, pitch in zip(columns, self.widths, widths, strict=False):
                yield from self._column(column, x, box.y, width, way)
                x += way * pitch

        return Block(self.height, draw if self.widths else None)

    def _spaced(self, spread: float) -> list[float]:
        """From the start of each column to that of the next."""
        *others, last = self.widths
        if self.view.design.list.even and others:
            pitch = min((spread - last) / len(others), max(others) + _WIDEST_GAP * self.size)
            if pitch >= max(others) + _GAP * self.size:
                return [pitch] * len(self.widths)
        return [width + self.gap(spread) for width in self.widths]

    def _column(
        self, items: Sequence[str], x: float, top: float, width: float, way: int
    ) -> Iterator[Mark]:
        size, y = self.size, top + self.size
        align: Align = "left" if way > 0 else "right"
        tick = self.ticks * _TICK * size
        for item in items:
            if self.ticks:
                yield self._tick(x + way * 0.36 * size, y - CAP_MIDDLE * size)
            lines = []
            for line in self.view.typefaces.list.wrap(item, size, width - tick + 0.01):
                lines.append(
                    Text(
                        x + way * tick,
                        y,
                        line,
                        size,
                        align=align,
                        typeface=self.view.typefaces.list,
                    )
                )
                y += TURNOVER * size
            yield Group("item", lines)
            y += (PITCH - TURNOVER) * size

    def _tick(self, x: float, y: float) -> Mark:
        design, half = self.view.design, 0.32 * self.size
        if design.list.ticks == "ring":
            return Circle(x, y, 0.9 * half, stroke=GREY)
        box, weight = Box(x, y, 0, 0).inset(-half), max(LEAST_LINE, self.size / 15)
        return Rect(box, design.grid.corners * half, None, design.colours.accent, weight)


def _columns(items: Sequence[Each], count: int, view: View) -> list[Sequence[Each]]:
    """At most `count` columns. Even ones differ by one item at most; else the last is short."""
    depth, longer = divmod(len(items), count)
    if view.design.list.even:
        starts = [n * depth + min(n, longer) for n in range(min(count, len(items)))]
    else:
        starts = list(range(0, len(items), depth + bool(longer)))
    return [items[start:end] for start, end in pairwise([*starts, len(items)])]


def set_list(
    items: Sequence[str],
    size: float,
    room: float,
    view: View,
    ticks: bool,
    tall: float = 0,
    table: bool = False,
) -> Listing:
    """The items in columns, or in one if that is no more than `tall`.

    An item runs on to a second line only where that saves much height. In a `table`, it takes
    its whole row with it.
    """
    ticks = ticks and view.design.list.ticks != "none"
    if not items:
        return Listing(view, size, ticks)
    tick, gap = ticks * _TICK * size, _GAP * size
    widths = [width + tick for width in view.typefaces.list.widths(items, size)]
    most = min(ceil(len(items) / 2), max(4, int(room / (_NARROWEST * size))))
    if len(items) * PITCH * size <= tall:
        most = 1
    plain = None
    for count in range(most, 0, -1):
        depth = ceil(len(items) / count)
        split = _columns(widths, count, view)
        columns, stray = tuple(map(max, split)), count > 3 and 2 * len(split[-1]) < depth
        if view.design.list.even and count > 3:  # So many uneven ones would run together.
            columns = (*[max(columns[:-1])] * (len(columns) - 1), columns[-1])
        if not stray and sum(columns) + (len(columns) - 1) * gap <= room:
            plain = Listing(view, size, ticks, columns, depth, depth * PITCH * size)
            break
    if plain and count >= min(most, 3):
        return plain
    words = [word for item in items for word in item.split() or "-"]
    longest = tick + max(view.typefaces.list.widths(words, size))
    most = max(1, min(most, 3 if ticks else 2, int((room + gap) / (longest + gap))))
    wrapped = min(
        (_wrapped(items, size, room, view, ticks, count, table) for count in range(1, most + 1)),
        key=lambda listing: listing.height * (1 + 0.1 * len(listing.widths)),
    )
    if plain and plain.height <= 1.4 * wrapped.height:
        return plain
    return replace(wrapped, whole=longest <= room)


def _wrapped(
    items: Sequence[str], size: float, room: float, view: View, ticks: bool, count: int, table: bool
) -> Listing:
    depth = ceil(len(items) / count)
    width = (room - (count - 1) * _GAP * size) / count
    text_room = width - ticks * _TICK * size
    turns = [len(view.typefaces.list.wrap(item, size, text_room)) - 1 for item in items]
    columns = _columns(turns, count, view)
    measured = [[max(turns[row::depth]) for row in range(depth)]] if table else columns
    height = max(sum(PITCH + TURNOVER * turn for turn in column) for column in measured)
    return Listing(view, size, ticks, (width,) * len(columns), depth, height * size)
