"""Cutting a page into grids: of single letters, or else of lines with nothing between them."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain, groupby, pairwise
from operator import attrgetter, sub

from onceword.reading.pages import Token
from onceword.reading.recognise.lattice import (
    OFF_LATTICE,
    Placed,
    columns_of,
    grid_of,
    is_full,
    is_rectangle,
    pitch_of,
    place,
)
from onceword.reading.recognise.rows import (
    HOLES,
    Row,
    between,
    could_be_cells,
    is_number,
    letters_of,
    lines_of,
    middle,
    rows_and_text,
)
from onceword.reading.recognise.stated import is_stated

_LEAST_SIDE = 3
_LEAST_CELLS = 6
_LEAST_UNSPACED_SIDE = 4
_EXACT = 0.02  # Of a cell.
_TALLEST_SHAPE = 1.3  # Of its width.


def find_grids(tokens: Sequence[Token], any_size: bool) -> tuple[list[list[Placed]], list[Token]]:
    """The grids in shelves of those side by side, and the text that is no part of one.

    A very small grid counts only with `any_size`, or where the page states its rules.
    """
    rows, text = rows_and_text(tokens)
    if rows and is_rectangle(rows):
        blocks = [rows]
    else:
        rows = _straightened(rows)
        blocks = [b for part in _across(rows) for band in _down(part, text) for b in _across(band)]
    grids, strays = [], []
    for block in blocks:
        if is_grid(block):
            grids.append(place(block, text))
        else:
            strays += block
    if not grids:
        grids, text = _unspaced_grids(text, _LEAST_UNSPACED_SIDE)
    if not grids and (any_size or is_stated(tokens)):
        if blocks := list(filter(_has_letters, blocks)):
            grids = [place(largest := max(blocks, key=_count), text)]
            strays = [row for row in strays if row not in largest]
        else:
            grids, text = _unspaced_grids(text, 1)
    if letters := [_as_text(row) for row in strays if _has_letters([row])]:
        text = sorted([*text, *letters], key=middle)
    grids.sort(key=attrgetter("top"))
    level = float("-inf")
    shelves: list[list[Placed]] = []
    for placed in grids:
        if placed.top > level:
            shelves.append([])
            level = placed.bottom
        shelves[-1].append(placed)
    return [sorted(shelf, key=attrgetter("left")) for shelf in shelves], text


def _straightened(rows: list[Row]) -> list[Row]:
    """The rows, with each typed one that a stray space has pushed aside put back in line."""
    straight = rows[:]
    for at, row in enumerate(rows):
        near = rows[max(0, at - 2) : at] + rows[at + 1 : at + 3]
        if row.height == 1 and len(near) > 1 and all(each.xs == near[0].xs for each in near):
            xs = near[0].xs
            if len(xs) == len(row.xs) > 2 and xs[1] - xs[0] > 1 == abs(row.xs[-1] - xs[-1]):
                straight[at] = row._replace(xs=xs)
    return straight


def _as_text(row: Row) -> Token:
    """Single letters that are in no grid."""
    left, top = row.xs[0] - row.height / 2, row.y - row.height / 2
    width = row.xs[-1] - row.xs[0] + row.height
    return Token(" ".join(row.cells), left, top, width, row.height, style="aside")


def _count(rows: list[Row]) -> int:
    return sum(len(row.cells) for row in rows)


def is_grid(rows: list[Row]) -> bool:
    large = len(rows) >= _LEAST_SIDE and len(columns_of(rows)) >= _LEAST_SIDE
    return large and _count(rows) >= _LEAST_CELLS and _has_letters(rows)


def _has_letters(rows: list[Row]) -> bool:
    return any(not HOLES.issuperset(row.cells) for row in rows)


def is_solid(rows: list[Row]) -> bool:
    """Whether the rows could be a grid on their own, rather than a piece of a sparse one."""
    columns = len(columns_of(rows))
    return min(len(rows), columns) >= _LEAST_SIDE and _count(rows) > 0.55 * columns * len(rows)


def _are_apart(one: list[Row], other: list[Row], gap: float, pitch: float) -> bool:
    solid = is_solid(one), is_solid(other)
    off_lattice = abs(gap / pitch - round(gap / pitch)) > OFF_LATTICE
    return all(solid) or (any(solid) and gap > 2.5 * pitch) or off_lattice


def _across(rows: list[Row]) -> list[list[Row]]:
    """The rows, cut where grids stand side by side."""
    if not rows:
        return []
    columns = columns_of(rows)
    # The columns of stacked grids with cells of two sizes interleave, and seem closer than cells.
    nearest = min(chain.from_iterable(map(sub, row.xs[1:], row.xs) for row in rows), default=0)
    pitch, parts = max(pitch_of(columns), nearest), []
    for a, b in [pair for pair in pairwise(columns) if pair[1] - pair[0] > 1.4 * pitch][:50]:
        left, right = _cut(rows, (a + b) / 2)
        if (
            left
            and right
            and _are_apart(left, right, b - a, pitch)
            and not _run_on(rows, (a + b) / 2)
        ):
            parts.append(left)
            rows = right
    return [*parts, rows]


def _run_on(rows: list[Row], x: float) -> bool:
    """Whether rows cross here at their own even step, as in a large grid over a small one."""
    crossing = ((row.xs, bisect_left(row.xs, x)) for row in rows if len(row.xs) > _LEAST_SIDE)
    steps = [(xs[at] - xs[at - 1], pitch_of(xs)) for xs, at in crossing if 0 < at < len(xs)]
    return sum(step < 1.2 * usual for step, usual in steps) > max(2, len(steps) / 2)


def _cut(rows: list[Row], x: float) -> tuple[list[Row], list[Row]]:
    left, right = [], []
    for y, height, xs, cells in rows:
        if cut := bisect_left(xs, x):
            left.append(Row(y, height, xs[:cut], cells[:cut]))
        if cut < len(xs):
            right.append(Row(y, height, xs[cut:], cells[cut:]))
    return left, right


def _down(rows: list[Row], text: list[Token]) -> list[list[Row]]:
    """The rows, cut where one grid ends above another."""
    pitch = pitch_of([row.y for row in rows])
    left, right = min(row.xs[0] for row in rows), max(row.xs[-1] for row in rows)

    def parted(above: Row, below: Row) -> bool:
        slack = 0.4 * above.height
        amid = between(text, above.y + slack, below.y - slack)
        return any(token.x <= right and token.x + token.width >= left for token in amid)

    bands = [[rows[0]]]
    for above, below in pairwise(rows):
        gap = below.y - above.y
        if gap > 1.4 * pitch or (gap > 1.5 * above.height and parted(above, below)):
            bands.append([])
        bands[-1].append(below)
    joined = bands[:1]
    for band in bands[1:]:
        last = joined[-1]
        gap = band[0].y - last[-1].y
        apart = _are_apart(last, band, gap, pitch) and not (
            _are_pieces(last, band) or _are_one_shape(last, band, pitch, text)
        )
        if apart or _is_title(last, band) or parted(last[-1], band[0]):
            joined.append(band)
        else:
            last += band
    return joined


def _are_pieces(above: list[Row], below: list[Row]) -> bool:
    """Whether only an empty line parts full rows that are no likely pair of grids."""
    if below[0].y - above[-1].y != 2 or not is_full(above + below):
        return False
    width, heights = len(above[0].cells), (len(above), len(below))
    if heights[0] == heights[1]:
        return width - sum(heights) in (0, 1) and above[0].cells != below[0].cells
    return width not in heights


def _are_one_shape(above: list[Row], below: list[Row], pitch: float, text: list[Token]) -> bool:
    """Whether the space between two bands of rows is whole rows of holes in one shape."""
    steps = (below[0].y - above[-1].y) / pitch
    if abs(steps - round(steps)) > _EXACT:
        return False
    if above[0].height == 1:
        return is_stated(text)
    # A typeset page states nothing, but two grids would be far taller than they are wide.
    columns = columns_of(above + below)
    return below[-1].y - above[0].y < _TALLEST_SHAPE * (columns[-1] - columns[0])


def _is_title(above: list[Row], below: list[Row]) -> bool:
    """Whether spaced letters stand alone over a full rectangle of another width."""
    widths = {len(row.cells) for row in below}
    return len(above) == len(widths) == 1 < len(below) and len(above[0].cells) not in widths


def _unspaced_grids(text: list[Token], least: int) -> tuple[list[Placed], list[Token]]:
    """The first stack of lines of one length, and any later one of the same size."""
    grids: list[Placed] = []
    used: set[Token] = set()
    stacks = list(_stacks(text))
    if least == 1:
        stacks = [stack for stack in stacks if len(stack) > 1] or sorted(
            stacks, key=lambda s: -len(s[0].text)
        )
    for stack in stacks:
        rows = [letters_of(token.text) for token in stack]
        width = Counter(map(len, rows)).most_common(1)[0][0]
        fitting = [index for index, row in enumerate(rows) if len(row) == width]
        first, end = fitting[0], fitting[-1] + 1
        if min(width, len(fitting)) < least or len(fitting) < 0.66 * (end - first):
            continue
        # A line that is one letter off is a damaged row, unless the grid is square without it.
        if end - first != width:
            first -= first > 0 and abs(len(rows[first - 1]) - width) == 1
            end += end == len(rows) - 1 and abs(len(rows[end]) - width) == 1
        rows, stack = rows[first:end], stack[first:end]
        if grids and (len(rows), width) != (len(grids[0].grid), len((*grids[0].grid, ())[0])):
            continue
        top = stack[0]
        placed = Placed((), top.x, middle(top), top.x + top.width, middle(stack[-1]))
        if len(fitting) < len(rows):
            grids.append(placed.ragged(zip(map(middle, stack), rows, strict=True), width))
        elif not all(map(HOLES.issuperset, rows)):
            grids.append(placed._replace(grid=grid_of(rows)))
        used.update(stack)
        if damaged := _damaged_row(text, stack[-1], width):
            fault = f"{damaged.text[:40]!r} is not a row of letters"
            grids[-1:] = [placed.spoilt(fault, middle(damaged))]
    return grids, [token for token in text if token not in used]


def _damaged_row(text: list[Token], last: Token, width: int) -> Token | None:
    """A line just below a grid that would be a row but for a stray mark inside it."""
    below = between(text, middle(last), middle(last) + 1.5 * last.height)
    unbroken = (token for token in below if len(token.text) == width and " " not in token.text)
    return next((token for token in unbroken if not could_be_cells(token.text[:-1])), None)


def _stacks(text: list[Token]) -> Iterator[list[Token]]:
    """Evenly spaced lines that each begin with one unbroken run of letters in one case."""

    def kind(token: Token) -> bool | None:
        if " " in token.text or is_number(token.text) or not could_be_cells(token.text):
            return None
        return token.text.istitle() and token.text.isalpha() and len(token.text) > 2

    for titled, group in groupby((line[0] for line in lines_of(text)), kind):
        if titled is not False:
            continue
        tokens = list(group)
        pitch = pitch_of([token.y for token in tokens])
        stack = tokens[:1]
        for above, below in pairwise(tokens):
            if below.y - above.y > 1.4 * pitch:
                yield stack
                stack = []
            stack.append(below)
        yield stack
