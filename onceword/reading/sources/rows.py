"""A grid that a program hands over in memory."""

from collections.abc import Sequence

from onceword.core.errors import InputError
from onceword.core.letters import graphemes
from onceword.core.puzzle import Grid, Puzzle
from onceword.reading.sighting import Sighting

Rows = Sequence[Sequence[str | None]]
"""Each row is a string, or a list of cells with None outside the shape."""

_HOLES = ("", " ", ".", None)


def sighting_of(subject: object) -> Sighting:
    return Sighting.of(subject) if isinstance(subject, Puzzle) else Sighting(grid=grid_of(subject))


def grid_of(rows: object) -> Grid:
    if not (isinstance(rows, Sequence) and all(isinstance(row, Sequence) for row in rows)):
        raise InputError("a grid is a list of rows, each a string or a list of letters")
    cells = [graphemes(row) if isinstance(row, str) else row for row in rows]
    if not (cells and cells[0]):
        raise InputError("a grid has at least one cell")
    for number, row in enumerate(cells, 1):
        if len(row) != len(cells[0]):
            raise InputError(f"row {number} has {len(row)} cells, and row 1 has {len(cells[0])}")
        if not all(cell is None or isinstance(cell, str) for cell in row):
            raise InputError(f"row {number} has a cell that is neither text nor None")
    return tuple(tuple([None if cell in _HOLES else cell for cell in row]) for row in cells)


def is_excerpt(part: Grid, whole: Grid) -> bool:
    """Whether a grid is a smaller window on another."""
    height, width = len(part), len(part[0])
    return (height, width) != (len(whole), len(whole[0])) and any(
        all(row == whole[top + down][left : left + width] for down, row in enumerate(part))
        for top in range(len(whole) - height + 1)
        for left in range(len(whole[0]) - width + 1)
    )
