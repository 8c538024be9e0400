"""A list set in columns."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from math import ceil

from onceword.render.blocks import Block
from onceword.render.drawing import CAP_MIDDLE, GREY, Align, Box, Circle, Group, Mark, Text
from onceword.render.view import View

# In multiples of the type size.
PITCH = 1.45  # From one item to the next.
TURNOVER = 1.2  # From one line of an item to the next.
_GAP = 1.3
_WIDEST_GAP = 5.0
_TICK = 1.15
_NARROWEST = 8.0


@dataclass(frozen=True)
class Listing:
    """Columns of these widths, each of `depth` items. With `ticks`, each has a ring to tick."""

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
            way, gap = -1 if self.view.language.right_to_left else 1, self.gap(spread)
            x = box.centre[0] - way * (sum(self.widths) + (len(self.widths) - 1) * gap) / 2
            for index, width in enumerate(self.widths):
                column = items[index * self.depth : (index + 1) * self.depth]
                yield from self._column(column, x, box.y, width, way)
                x += way * (width + gap)

        return Block(self.height, draw)

    def _column(
        self, items: Sequence[str], x: float, top: float, width: float, way: int
    ) -> Iterator[Mark]:
        size, y = self.size, top + self.size
        align: Align = "left" if way > 0 else "right"
        tick = self.ticks * _TICK * size
        for item in items:
            if self.ticks:
                yield Circle(x + way * 0.36 * size, y - CAP_MIDDLE * size, 0.29 * size, stroke=GREY)
            lines = []
            for line in self.view.typeface.wrap(item, size, width - tick + 0.01):
                lines.append(
                    Text(x + way * tick, y, line, size, align=align, typeface=self.view.typeface)
                )
                y += TURNOVER * size
            yield Group("item", lines)
            y += (PITCH - TURNOVER) * size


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
    if not items:
        return Listing(view, size, ticks)
    tick, gap = ticks * _TICK * size, _GAP * size
    widths = [width + tick for width in view.typeface.widths(items, size)]
    most = min(ceil(len(items) / 2), max(4, int(room / (_NARROWEST * size))))
    if len(items) * PITCH * size <= tall:
        most = 1
    plain = None
    for count in range(most, 0, -1):
        depth = ceil(len(items) / count)
        columns = tuple(max(widths[i : i + depth]) for i in range(0, len(items), depth))
        stray = count > 3 and 2 * (len(items) - (len(columns) - 1) * depth) < depth
        if not stray and sum(columns) + (len(columns) - 1) * gap <= room:
            plain = Listing(view, size, ticks, columns, depth, depth * PITCH * size)
            break
    if plain and count >= min(most, 3):
        return plain
    words = [word for item in items for word in item.split() or "-"]
    longest = tick + max(view.typeface.widths(words, size))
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
    turns = [len(view.typeface.wrap(item, size, text_room)) - 1 for item in items]
    columns = [turns[i : i + depth] for i in range(0, len(items), depth)]
    measured = [[max(turns[row::depth]) for row in range(depth)]] if table else columns
    height = max(sum(PITCH + TURNOVER * turn for turn in column) for column in measured)
    return Listing(view, size, ticks, (width,) * len(columns), depth, height * size)
