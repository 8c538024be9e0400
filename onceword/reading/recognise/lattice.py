"""Rows of letters set on a lattice, as a grid of cells."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import chain, pairwise
from statistics import median_low
from typing import NamedTuple

from onceword.core.puzzle import Grid
from onceword.reading.pages import BLANK, Token
from onceword.reading.recognise.rows import HOLES, Row, between, middle
from onceword.reading.recognise.stated import is_stated

OFF_LATTICE = 0.2  # Of a cell.
_MOST_CELLS = 4_100_000
_LEAST_BORDER = 2
_MENDING = "give every row the same number of cells, with . for a cell outside the shape"


class Placed(NamedTuple):
    """A grid and the middles of its outer cells; or, if it cannot be read, no cells and why."""

    grid: Grid
    left: float
    top: float
    right: float
    bottom: float
    fault: str = ""
    fault_y: float = 0

    def spoilt(self, fault: str, y: float) -> "Placed":
        return self._replace(fault=fault, fault_y=y)

    def ragged(self, rows: Iterable[tuple[float, list[str]]], width: int) -> "Placed":
        """Spoilt by the first of the rows, each given with its y, that has another width."""
        y, cells = next(row for row in rows if len(row[1]) != width)
        return self.spoilt(f"a row of a grid has {len(cells)} cells, not {width}; {_MENDING}", y)


def columns_of(rows: list[Row]) -> list[float]:
    """The x of each column that holds a cell."""
    if all(row.xs is rows[0].xs for row in rows):
        return list(rows[0].xs)
    xs = sorted(set(chain.from_iterable(row.xs for row in rows)))
    slack = 0.3 * min(row.height for row in rows)
    return xs[:1] + [b for a, b in pairwise(xs) if b - a > slack]


def pitch_of(places: Sequence[float]) -> float:
    return median_low([b - a for a, b in pairwise(places)] or [1.0])


def is_rectangle(rows: list[Row]) -> bool:
    """Whether the rows are plainly one full grid, as they mostly are in text."""
    xs, top = rows[0].xs, rows[0].y
    return all(row.xs is xs and row.y == top + index for index, row in enumerate(rows))


def is_full(rows: list[Row]) -> bool:
    """Whether lines of text or of a table all have a letter in each of the same columns."""
    xs = tuple(rows[0].xs)
    return all(r.height == 1 and tuple(r.xs) == xs and HOLES.isdisjoint(r.cells) for r in rows)


def place(rows: list[Row], text: list[Token]) -> Placed:
    if plain := is_rectangle(rows):
        columns = list(rows[0].xs)
        width, usual, pitch = len(columns), len(rows), 1.0
    else:
        columns = columns_of(rows)
        width, usual = Counter(len(row.cells) for row in rows).most_common(1)[0]
        pitch = pitch_of([row.y for row in rows])
    placed = Placed((), columns[0], rows[0].y, columns[-1], rows[-1].y)
    for token in between(text, placed.top - 1.2 * pitch, placed.bottom + 2.2 * pitch):
        if _is_broken_row(token, width) and token.x <= placed.right:
            return placed.spoilt(
                f"{token.text[:40]!r} is not a row of single letters", middle(token)
            )
    cells = [row.cells for row in rows] if plain else _on_lattice(rows, columns)
    if cells and _has_stray_lines(rows, len(cells), text):
        cells = [row for row in cells if not HOLES.issuperset(row)]
    if usual == len(rows) and (cells is None or _is_staggered(rows, columns)):
        cells = [row.cells for row in rows]
    elif usual < len(rows) and (cells is None or (width > 1 and _is_ragged(rows, usual))):
        return placed.ragged([(row.y, row.cells) for row in rows], width)
    if cells is None:
        return placed.spoilt("the letters of a grid do not stand in rows and columns", placed.top)
    return placed._replace(grid=_untiled(grid_of(cells)))


def _has_stray_lines(rows: list[Row], height: int, text: list[Token]) -> bool:
    """Whether the empty lines amid full rows are slips, rather than part of a shape."""
    if not (len(rows) < height <= 1.5 * len(rows) and is_full(rows)):
        return False
    width = len(rows[0].cells)
    return len(rows) == width or not (is_stated(text) or height == width)


def _is_broken_row(token: Token, width: int) -> bool:
    parts = token.text.replace(";", " ").split(maxsplit=width + 1)
    if not (width > 2 and width - 2 <= len(parts) <= width + 1):
        return False
    return (
        2 * sum(len(part) == 1 for part in parts) >= len(parts) > 1
        and width <= len("".join(parts)) <= width + 1
    )


def _is_staggered(rows: list[Row], columns: list[float]) -> bool:
    """Whether rows are indented by part of a cell, so that their letters fall between columns."""
    if len(columns) == len(rows[0].xs) or len(rows[0].xs) < 2:
        return False
    pitches = {b - a for row in rows for a, b in pairwise(row.xs)}
    return len(pitches) == 1 and pitches.pop() > pitch_of(columns)


def _is_ragged(rows: list[Row], usual: int) -> bool:
    """Whether a rectangle has lost or gained a few letters at the ends of rows."""
    if usual < 0.66 * len(rows):
        return False
    longest = max((row.xs for row in rows), key=len)
    return all(
        abs(row.xs[end] - longest[end]) < 0.3 * row.height
        for row in rows
        for end in (0, len(row.xs) - 1)
    )


def _on_lattice(rows: list[Row], columns: list[float]) -> list[list[str]] | None:
    across, down = _indices(columns), _indices([row.y for row in rows])
    if not across or not down or (across[-1] + 1) * (down[-1] + 1) > _MOST_CELLS:
        return None
    width = across[-1] + 1
    cells = [[BLANK] * width] * (down[-1] + 1)
    for index, row in zip(down, rows, strict=True):
        if len(row.cells) == width:
            cells[index] = row.cells
            continue
        places = [across[bisect_right(columns, x) - 1] for x in row.xs]
        at = dict(zip(places, row.cells, strict=True))
        if len(at) < len(places):
            return None
        cells[index] = [at.get(column, BLANK) for column in range(width)]
    return cells


def _indices(places: list[float]) -> list[int] | None:
    """Each place in steps from the first, if the steps are even."""
    pitch, indices = pitch_of(places), [0]
    for a, b in pairwise(places):
        steps = round((b - a) / pitch)
        if not steps or abs((b - a) / pitch - steps) > 1.5 * OFF_LATTICE:
            return None
        indices.append(indices[-1] + steps)
    return indices


def grid_of(rows: list[list[str]]) -> Grid:
    return tuple(
        tuple(row) if HOLES.isdisjoint(row) else tuple(None if c in HOLES else c for c in row)
        for row in rows
    )


def _untiled(grid: Grid) -> Grid:
    """The grid without a border that only repeats its opposite sides."""

    def depth(lines: Sequence[Sequence[object]]) -> int:
        depths = range(_LEAST_BORDER, len(lines) // 4 + 2)
        return next(
            (d for d in depths if 3 * d < len(lines) and lines[: 2 * d] == lines[-2 * d :]), 0
        )

    if not ((above := depth(grid)) and (beside := depth(list(zip(*grid, strict=False))))):
        return grid
    inner = tuple(row[beside:-beside] for row in grid[above:-above])
    return inner if len(set(chain.from_iterable(inner))) > 4 else grid
