"""The marks that show where the words stand."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from math import hypot

from onceword.core.geometry import is_skewed
from onceword.core.puzzle import PlacedWord, Puzzle
from onceword.render.drawing import (
    LEAST_LINE,
    LIGHT_GREY,
    Capsule,
    Circle,
    Group,
    Line,
    Mark,
    Point,
)
from onceword.render.view import cells_of

# In cells.
_RADIUS = 0.4
_OVERHANG = 0.85


@dataclass(frozen=True)
class Answers:
    """A solved grid whose top left corner is at (x, y)."""

    puzzle: Puzzle
    x: float
    y: float
    cell: float

    def marks(self) -> list[Mark]:
        """All shading comes first, so that no word hides another's outline."""
        shading: list[Mark] = []
        outlines: list[Mark] = []
        for word, cells in cells_of(self.puzzle):
            if is_skewed(word.step):
                points = [self._centre(*cell) for cell in cells]
                shading += [Circle(*point, self._ring, LIGHT_GREY, None) for point in points]
                outlines += self._rings(points)
            else:
                for shade, outline in self._pieces(word, cells):
                    shading.append(shade)
                    outlines.append(outline)
        return [Group("shading", shading), *outlines]

    @cached_property
    def _ring(self) -> float:
        return self.cell * _RADIUS

    @cached_property
    def _weight(self) -> float:
        return max(LEAST_LINE, self.cell / 32)

    def _centre(self, row: float, col: float) -> Point:
        return self.x + (col + 0.5) * self.cell, self.y + (row + 0.5) * self.cell

    def _pieces(
        self, word: PlacedWord, cells: list[tuple[int, int]]
    ) -> Iterator[tuple[Line, Capsule]]:
        """A capsule for each straight stretch, left open where it runs over the edge."""
        down, across = word.step
        overhang = _OVERHANG if not (down and across) else 0.62
        shaded = overhang - _RADIUS / hypot(down, across)

        def shift(i: int) -> tuple[int, int]:
            return cells[i][0] - i * down, cells[i][1] - i * across

        def beyond(i: int, steps: float) -> Point:
            return self._centre(cells[i][0] + steps * down, cells[i][1] + steps * across)

        for _, stretch in groupby(range(len(cells)), shift):
            places = list(stretch)
            first, last = places[0], places[-1]
            enters, leaves = first > 0, last < len(cells) - 1
            yield (
                Line(
                    *beyond(first, -shaded * enters),
                    *beyond(last, shaded * leaves),
                    2 * self._ring,
                    LIGHT_GREY,
                ),
                Capsule(
                    *beyond(first, -overhang * enters),
                    *beyond(last, overhang * leaves),
                    self._ring,
                    weight=self._weight,
                    open_start=enters,
                    open_end=leaves,
                ),
            )

    def _rings(self, points: list[Point]) -> Iterator[Circle]:
        """A ring for each letter, the first one heavy."""
        for index, point in enumerate(points):
            yield Circle(*point, self._ring, weight=self._weight * (1 if index else 2.2))
