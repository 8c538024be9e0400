"""The cells from which a word descends, with their neighbours."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from onceword.core.letters import graphemes
from onceword.core.puzzle import PlacedWord
from onceword.fractal.parts import Patch
from onceword.fractal.puzzle import Fractal, Point


def descent(
    fractal: Fractal, word: PlacedWord, level: int, shown: Iterable[int]
) -> Iterator[tuple[Point, Patch]]:
    """For each level `shown`, a window round the ancestors of a word on `level`, and its corner.

    The levels must rise: each window is grown from the one before, so all take one pass.
    """
    down, across = word.step
    length = len(graphemes(word.letters))
    path = [(word.row + i * down, word.col + i * across) for i in range(length)]
    known, top, left = fractal, 0, 0
    for here in shown:
        shrink, growth = fractal.block ** (level - here), fractal.block ** (here - known.level)
        top, left = top * growth, left * growth
        cells = [(row // shrink - top, col // shrink - left) for row, col in path]
        rows, cols = map(_round, zip(*cells, strict=True), known.size_at(here))
        known = replace(known, grid=known.window(here, rows, cols), level=here)
        top, left = top + rows.start, left + cols.start
        marked = frozenset((row - rows.start, col - cols.start) for row, col in cells)
        whole = replace(word, row=word.row - top, col=word.col - left) if here == level else None
        yield (top, left), Patch(known.grid, marked, whole)


def _round(places: tuple[int, ...], limit: int) -> range:
    return range(max(0, min(places) - 1), min(limit, max(places) + 2))
