"""A list set in columns."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import pairwise
from math import ceil
from typing import TypeVar

from onceword.core.roles import Role
from onceword.render.blocks import Block
from onceword.render.drawing import (
    CAP_MIDDLE,
    GREY,
    LEAST_LINE,
    Align,
    Box,
    Circle,
    Group,
    Line,
    Mark,
    Rect,
    Text,
)
from onceword.render.view import View

Each = TypeVar("Each")

# In multiples of the type size.
PITCH = 1.45  # From one item to the next.
TURNOVER = 1.2  # From one line of an item to the next.
_WRITING_PITCH = 1.9  # Of items that have a line to write on.
_HANDWRITING = 0.7  # The width of a letter.
_LEAST_BLANK = 5.0
_GAP = 1.3
_WIDEST_GAP = 5.0
_TICK = 1.15
_NARROWEST = 8.0
_NARROWEST_CLUE = 13.0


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
    role: Role = "item"
    indent: float = 0
    """Of an item's later lines, which clear its number."""
    blank: float = 0
    """The width that a line to write on takes at the end of each column."""

    @property
    def pitch(self) -> float:
        return _WRITING_PITCH if self.blank else PITCH

    def wrap(self, item: str, width: float) -> list[str]:
        """The item's lines, in a column of this width."""
        wrap = partial(self.view.typefaces.list.wrap, size=self.size)
        room = width - self.ticks * _TICK * self.size - self.blank + 0.01
        whole = wrap(item, room=room)
        return wrap(item, room=room - self.indent) if self.indent and whole[1:] else whole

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
        size, y = self.size, top + (1 + self.pitch - PITCH) * self.size
        align: Align = "left" if way > 0 else "right"
        tick = self.ticks * _TICK * size
        for item in items:
            if self.ticks:
                yield self._tick(x + way * 0.36 * size, y - CAP_MIDDLE * size)
            lines = []
            for turn, line in enumerate(self.wrap(item, width)):
                lines.append(
                    Text(
                        x + way * (tick + self.indent * bool(turn)),
                        y,
                        line,
                        size,
                        align=align,
                        typeface=self.view.typefaces.list,
                    )
                )
                y += TURNOVER * size
            yield Group(self.role, lines)
            if self.blank:
                start, foot = width - self.blank + 0.5 * size, y - (TURNOVER - 0.15) * size
                yield Line(x + way * start, foot, x + way * width, foot, stroke=GREY)
            y += (self.pitch - TURNOVER) * size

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


def set_questions(
    items: Sequence[str],
    size: float,
    room: float,
    view: View,
    letters: int,
    table: bool,
    role: Role,
) -> Listing:
    """Numbered items, each with a line on which to write so many `letters`, if any."""
    typeface, gap = view.typefaces.list, _GAP * size
    indent = typeface.width(f"{len(items)}. 0", size) - typeface.width("0", size)
    blank = min(max(_LEAST_BLANK, 1 + _HANDWRITING * letters) * size, 0.4 * room) * bool(letters)
    bare = Listing(view, size, False, role=role, indent=indent, blank=blank)
    if not items:
        return bare
    widest = max(typeface.widths(items, size)) + blank
    words = [word for item in items for word in item.split()]
    longest = 2 * indent + max(typeface.widths(words, size)) + blank
    least = min(
        widest, widest if role == "disguise" else max(longest, blank + _NARROWEST_CLUE * size)
    )

    def in_columns(count: int) -> Listing:
        width, depth = min(widest, (room + gap) / count - gap), ceil(len(items) / count)
        turns = [len(bare.wrap(item, width)) - 1 for item in items]
        columns = _columns(turns, count, view)
        measured = [[max(turns[row::depth]) for row in range(depth)]] if table else columns
        height = size * max(sum(bare.pitch + TURNOVER * turn for turn in c) for c in measured)
        widths = (width,) * len(columns)
        return replace(bare, widths=widths, depth=depth, height=height, whole=least <= room)

    most = max(1, min(4, ceil(len(items) / 2), int((room + gap) / (least + gap))))
    return min(
        map(in_columns, range(1, most + 1)),
        key=lambda listing: listing.height * (1 + 0.2 * len(listing.widths)),
    )
