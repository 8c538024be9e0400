"""The marks that show where the words stand."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from math import hypot, sqrt

from onceword.core.geometry import is_skewed
from onceword.core.puzzle import PlacedWord, Puzzle
from onceword.render.drawing import (
    LEAST_LINE,
    LIGHT_GREY,
    Capsule,
    Circle,
    Colour,
    Group,
    Line,
    Mark,
    Point,
)
from onceword.render.view import cells_of

# In cells.
_RADIUS = 0.41
_REACH = 0.47  # From a word's last letter to the tip of its outline.
_BETWEEN_DIAGONALS = sqrt(0.5)
_OVERHANG, _DIAGONAL_OVERHANG = 0.85, 0.62  # In steps, past the edge where a word wraps.

_CLEARANCE = 0.6  # The white between two outlines, as a share of their weight.
_DIAGONAL_GREY: Colour = (200, 200, 200)


@dataclass(frozen=True)
class Answers:
    """A solved grid whose top left corner is at (x, y)."""

    puzzle: Puzzle
    x: float
    y: float
    cell: float

    def marks(self) -> list[Mark]:
        """All shading comes first, so that no word hides another's outline.

        Diagonals are darker and lie on top, which keeps them apart from the words that they cross.
        """
        shading: list[Mark] = []
        outlines: list[Mark] = []
        for word, cells in sorted(cells_of(self.puzzle), key=lambda pair: all(pair[0].step)):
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
        return min(self.cell * _RADIUS, self._half_of(1))

    @cached_property
    def _weight(self) -> float:
        return max(LEAST_LINE, self.cell / 36)

    def _half_of(self, cells: float) -> float:
        """How far each of two outlines may reach into a gap of so many cells, and stay apart."""
        return (cells * self.cell - (1 + _CLEARANCE) * self._weight) / 2

    def _centre(self, row: float, col: float) -> Point:
        return self.x + (col + 0.5) * self.cell, self.y + (row + 0.5) * self.cell

    def _pieces(
        self, word: PlacedWord, cells: list[tuple[int, int]]
    ) -> Iterator[tuple[Line, Capsule]]:
        """A capsule for each straight stretch, left open where it runs over the edge."""
        down, across = word.step
        radius, grey, overhang = self._ring, LIGHT_GREY, _OVERHANG
        if down and across:
            radius = self._half_of(_BETWEEN_DIAGONALS)
            grey, overhang = _DIAGONAL_GREY, _DIAGONAL_OVERHANG
        # An end's centre lies past its letter, so that the curve clears the letter's corners.
        step = self.cell * hypot(down, across)
        past = (min(self.cell * _REACH, self._half_of(1)) - radius) / step
        shaded = overhang - radius / step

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
                    *beyond(first, -shaded if enters else -past),
                    *beyond(last, shaded if leaves else past),
                    2 * radius,
                    grey,
                ),
                Capsule(
                    *beyond(first, -overhang if enters else -past),
                    *beyond(last, overhang if leaves else past),
                    radius,
                    weight=self._weight,
                    open_start=enters,
                    open_end=leaves,
                ),
            )

    def _rings(self, points: list[Point]) -> Iterator[Circle]:
        """A ring for each letter, the first one heavy."""
        for index, point in enumerate(points):
            yield Circle(*point, self._ring, weight=self._weight * (1 if index else 2.2))
