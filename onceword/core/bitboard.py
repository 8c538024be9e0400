"""Sets of cells as the bits of one integer, so that a word is tried at every start at once.

A *mask* holds the cells that have some property, such as a letter. `mask >> shift` brings the
cell that a word's n-th letter would cover under the bit of its start, so the starts at which
a word fits are an AND of shifted masks. On a wrapping board a mask holds the grid four times,
two by two, and the shifts stay inside that tiling.
"""

from collections.abc import Iterable, Iterator
from functools import cached_property, lru_cache
from random import Random

from onceword.core.geometry import Board, Cell, Placement
from onceword.core.rules import Step

Mask = int
Starts = int
"""A set of first cells: one bit each, with no tiling."""

Shifts = tuple[int, ...]


class Plane:
    """The bit layout of one board. Get one from `plane_for`, so that its tables are shared."""

    def __init__(self, board: Board) -> None:
        self.board = board
        self._rows, self._cols, self._wrap = board.shape.rows, board.shape.cols, board.rules.wrap
        self._width = 2 * self._cols if self._wrap else self._cols
        # Masks of a flat board sit one grid higher than starts do, so that no shift is negative.
        self._lift = self._rows * self._width
        self._unit = self._tile(1)
        self._first_column = int(("0" * (self._width - 1) + "1") * self._rows, 2)
        self.window: Starts = self._rectangle(range(self._rows), range(self._cols))
        self._past_the_first: Mask = self._tile(self.window & ~self._first_column)
        self._tracks: dict[tuple[Step, int], tuple[Starts, Shifts]] = {}
        self._sweeps: dict[int, list[tuple[Step, Shifts]]] = {}

    @cached_property
    def everywhere(self) -> Mask:
        """The cells of the shape."""
        shape = self.board.shape
        flags = ("0" if cell in shape.holes else "1" for cell in range(shape.rows * shape.cols))
        return self.mask_of("".join(flags))

    def bit(self, cell: Cell) -> Mask:
        return self._unit << self._position(cell)

    def start_bit(self, cell: Cell) -> Starts:
        return 1 << self._position(cell)

    def mask_of(self, flags: str) -> Mask:
        """The mask given by a "0" or a "1" for each cell in reading order."""
        if self._wrap:
            rows = (flags[at : at + self._cols] for at in range(0, len(flags), self._cols))
            flags = ("0" * self._cols).join(rows)
        return self._tile(int(flags[::-1], 2))

    def mask_over(self, cells: Iterable[Cell]) -> Mask:
        cols, gap, bits = self._cols, self._width - self._cols, 0
        for cell in cells:
            bits |= 1 << cell + cell // cols * gap
        return self._tile(bits)

    def count(self, mask: Mask) -> int:
        return (mask & self.window if self._wrap else mask).bit_count()

    def beside(self, mask: Mask) -> Mask:
        """The cells that share an edge with one of these, over the grid's edges if it wraps."""
        return (self._sideways(mask) | self._up_and_down(mask)) & self.everywhere

    def around(self, mask: Mask) -> Mask:
        """These cells and the eight round each."""
        mask |= self._sideways(mask)
        return (mask | self._up_and_down(mask)) & self.everywhere

    def squares(self, mask: Mask, side: int) -> Starts:
        """The top left corner of each square of this side that lies in the mask and in view."""
        corners = mask if self._wrap else mask >> self._lift
        for stride in (1, self._width):
            span = 1
            while span < side:
                corners &= corners >> min(span, side - span) * stride
                span *= 2
        return corners & self.unwrapped((1, 1), side)

    def track(self, step: Step, length: int) -> tuple[Starts, Shifts]:
        """The starts from which the whole path exists, and the shift of each letter."""
        if (known := self._tracks.get((step, length))) is None:
            starts, shifts = self.reach(step, length), self._shifts(step, length)
            if starts and self.board.shape.holes:
                for shift in shifts:
                    starts &= self.everywhere >> shift
            known = self._tracks[step, length] = starts, shifts
        return known

    def sweep(self, length: int) -> list[tuple[Step, Shifts]]:
        """Each allowed step that is short enough for a word, with its shifts."""
        if length not in self._sweeps:
            self._sweeps[length] = [
                (step, self._shifts(step, length))
                for step in self.board.steps
                if self._wrap or all(self._spans(step, length))
            ]
        return self._sweeps[length]

    def reach(self, step: Step, length: int) -> Starts:
        """The starts from which the rules let the word run, holes aside."""
        return self.window if self._wrap else self.unwrapped(step, length)

    def unwrapped(self, step: Step, length: int) -> Starts:
        """The starts from which the word stays inside the rectangle."""
        return self._rectangle(*self._spans(step, length))

    def placement(self, position: int, step: Step, length: int) -> Placement:
        """The placement that starts at a bit taken from its track's starts."""
        row, col = divmod(position, self._width)
        return Placement(self.board.walk(row * self._cols + col, step, length), step)

    def _sideways(self, mask: Mask) -> Mask:
        if self._wrap:
            return self._tile((mask >> 1 | mask >> self._cols - 1) & self.window)
        return (mask & self._past_the_first) >> 1 | mask << 1 & self._past_the_first

    def _up_and_down(self, mask: Mask) -> Mask:
        if self._wrap:
            return self._tile(
                (mask >> self._width | mask >> self._lift - self._width) & self.window
            )
        return mask >> self._width | mask << self._width

    def _position(self, cell: Cell) -> int:
        return cell + cell // self._cols * (self._width - self._cols)

    def _tile(self, bits: int) -> Mask:
        if not self._wrap:
            return bits << self._lift
        bits |= bits << self._cols
        return bits | bits << self._lift

    def _shifts(self, step: Step, length: int) -> Shifts:
        (down, across), rows, cols, width = step, self._rows, self._cols, self._width
        if self._wrap:
            return tuple([at * down % rows * width + at * across % cols for at in range(length)])
        return tuple([self._lift + at * (down * width + across) for at in range(length)])

    def _spans(self, step: Step, length: int) -> tuple[range, range]:
        down, across = step[0] * (length - 1), step[1] * (length - 1)
        return (
            range(max(0, -down), self._rows - max(0, down)),
            range(max(0, -across), self._cols - max(0, across)),
        )

    def _rectangle(self, rows: range, cols: range) -> Starts:
        if not (rows and cols):
            return 0
        column = self._first_column >> (self._rows - len(rows)) * self._width
        return ((column << cols.stop) - (column << cols.start)) << rows.start * self._width


@lru_cache(maxsize=16)
def plane_for(board: Board) -> Plane:
    return Plane(board)


def positions(bits: int) -> Iterator[int]:
    """The position of each set bit, lowest first."""
    if bits.bit_count() <= 16:
        while bits:
            yield (bits & -bits).bit_length() - 1
            bits &= bits - 1
        return
    digits = f"{bits:b}"[::-1]
    position = -1
    while (position := digits.find("1", position + 1)) >= 0:
        yield position


def random_position(bits: int, rng: Random) -> int:
    """The position of one set bit, each as likely as the next."""
    rank, offset = int(rng.random() * bits.bit_count()), 0
    while rank > 6:
        half = bits.bit_length() // 2
        low = bits & ((1 << half) - 1)
        if rank < (below := low.bit_count()):
            bits = low
        else:
            bits, rank, offset = bits >> half, rank - below, offset + half
    for _ in range(rank):
        bits &= bits - 1
    return offset + (bits & -bits).bit_length() - 1
