"""The built-in shapes as they were first drawn: plainer, and mostly with more cells.

They serve a list that is too long for the drawing at its size. The puzzles of a book that kept no
records are known by them too.
"""

import tomllib
from collections.abc import Iterator
from functools import cache
from math import sqrt

from onceword.catalog.builtin import builtin_text
from onceword.core.outline import CELL, NO_CELL, Outline

_PIXELS = 480
_UNITS = 12  # A drawing's side.


@cache
def former_outline(name: str) -> Outline | None:
    """Its `fill` figures less its `cut` ones; or None for a shape that came later."""
    drawing = tomllib.loads(builtin_text("configs", "former", "shapes", "toml")).get(name)
    if not drawing:
        return None
    rows = [[NO_CELL] * _PIXELS for _ in range(_PIXELS)]
    for key, mark in (("fill", CELL), ("cut", NO_CELL)):
        for figure in drawing.get(key, ()):
            for y, left, right in _runs(figure):
                rows[y][left:right] = mark * (right - left)
    if drawing.get("mirrored"):
        rows = [row[: _PIXELS // 2] + row[: _PIXELS // 2][::-1] for row in rows]
    return Outline.of(["".join(row) for row in rows])


def _runs(figure: str) -> Iterator[tuple[int, int, int]]:
    """The row, start and end of each run of pixels inside a figure such as "box 0,0 6,12"."""
    kind, *pairs = figure.split()
    points = [[float(n) * _PIXELS / _UNITS for n in pair.split(",")] for pair in pairs]
    for row in range(_PIXELS):
        edges = [min(max(round(x), 0), _PIXELS) for x in _edges(kind, points, row + 0.5)]
        for left, right in zip(edges[::2], edges[1::2], strict=True):
            yield row, left, right


def _edges(kind: str, points: list[list[float]], y: float) -> list[float]:
    """Where a level line crosses the figure's edge, from left to right."""
    if kind == "polygon":
        return sorted(
            x1 + (x2 - x1) * (y - y1) / (y2 - y1)
            for (x1, y1), (x2, y2) in zip(points, points[1:] + points[:1], strict=True)
            if (y1 < y) != (y2 < y)
        )
    (left, top), (right, bottom) = points
    if not top < y < bottom:
        return []
    fullness = {"box": 1, "ellipse": sqrt(1 - ((2 * y - top - bottom) / (bottom - top)) ** 2)}[kind]
    middle, reach = (left + right) / 2, fullness * (right - left) / 2
    return [middle - reach, middle + reach]
