"""The marks that show where the words stand."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby, pairwise
from math import hypot

from onceword.core.geometry import is_skewed
from onceword.core.puzzle import PlacedWord, Puzzle
from onceword.render.drawing import (
    GREY,
    LEAST_LINE,
    LEAST_TEXT,
    LIGHT_GREY,
    WHITE,
    Box,
    Capsule,
    Circle,
    Group,
    Line,
    Mark,
    Point,
    Rect,
    Text,
    arrow,
)
from onceword.render.typeface import Typeface
from onceword.render.view import cells_of

LEAST_LABELLED_CELL = 24.0
# In cells.
_RADIUS = 0.4
_LABELLED_RADIUS = 0.34
_OVERHANG = 0.85
_LONGEST_LINK = 3.7


@dataclass(frozen=True)
class Answers:
    """A solved grid whose top left corner is at (x, y)."""

    puzzle: Puzzle
    x: float
    y: float
    cell: float
    typeface: Typeface

    def marks(self) -> list[Mark]:
        """All shading comes first, so that no word hides another's outline."""
        shading: list[Mark] = []
        links: list[Mark] = []
        outlines: list[Mark] = []
        labels: list[Mark] = []
        taken: Counter[Point] = Counter()
        for number, (word, cells) in enumerate(cells_of(self.puzzle), 1):
            if is_skewed(word.step):
                points = [self._centre(*cell) for cell in cells]
                shading += [Circle(*point, self._ring, LIGHT_GREY, None) for point in points]
                links += self._links(word, cells)
                outlines += self._rings(points)
                if self._labelled:
                    labels += self._labels(points, number, taken)
            else:
                for shade, outline in self._pieces(word, cells):
                    shading.append(shade)
                    outlines.append(outline)
        return [Group("shading", shading), *links, *outlines, *labels]

    @cached_property
    def _labelled(self) -> bool:
        return self.puzzle.rules.any_angle and self.cell >= LEAST_LABELLED_CELL

    @cached_property
    def _ring(self) -> float:
        return self.cell * (_LABELLED_RADIUS if self._labelled else _RADIUS)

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

    def _links(self, word: PlacedWord, cells: list[tuple[int, int]]) -> Iterator[Line]:
        """An arrow from each letter to the next, unless labels give the order more clearly."""
        length = hypot(*word.step)
        if self._labelled and length > _LONGEST_LINK:
            return
        down, across = (self._ring * part / length for part in word.step)
        for here, there in pairwise(cells):
            if (there[0] - here[0], there[1] - here[1]) == word.step:
                (x1, y1), (x2, y2) = self._centre(*here), self._centre(*there)
                start, end = (x1 + across, y1 + down), (x2 - across, y2 - down)
                yield from arrow(start, end, self.cell * 0.17, GREY)

    def _rings(self, points: list[Point]) -> Iterator[Circle]:
        """A ring for each letter, the first one heavy."""
        for index, point in enumerate(points):
            yield Circle(*point, self._ring, weight=self._weight * (1 if index else 2.2))

    def _labels(self, points: list[Point], number: int, taken: Counter[Point]) -> Iterator[Mark]:
        """3.2 marks the third word's second letter. Each stands on white, clear of the arrows."""
        for index, (x, y) in enumerate(points, 1):
            label = f"{number}.{index}"
            left = x + (0.38 if taken[x, y] else 0.18) * self.cell
            baseline = y - 0.36 * self.cell + taken[x, y] * LEAST_TEXT
            taken[x, y] += 1
            width = self.typeface.width(label, LEAST_TEXT)
            yield Rect(Box(left - 0.5, baseline - 5.6, width + 1, 6.4), 2, WHITE, None)
            yield Text(left, baseline, label, LEAST_TEXT)
