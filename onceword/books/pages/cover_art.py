"""Art for a cover: part of a real puzzle, with a few of its words marked in colour."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import product

from onceword.core.puzzle import Puzzle
from onceword.core.rules import COMPASS, FORWARD, Step, mirrored
from onceword.render.drawing import Box, Capsule, Colour, Letters, Mark, Rect
from onceword.render.view import View, length_of

INK: Colour = (24, 32, 44)
_SIDE = 10
_PUZZLES_TRIED = 8
_CARD: Colour = (255, 252, 244)
_MARKERS: tuple[Colour, ...] = (
    (255, 205, 84),
    (137, 216, 200),
    (255, 164, 148),
    (166, 200, 255),
    (208, 184, 245),
)

_Span = tuple[int, int, int, int, Step]
"""A word's first row and column, its last, and its step."""


@dataclass(frozen=True)
class _Window:
    puzzle: Puzzle
    rows: range
    cols: range
    spans: list[_Span]

    @property
    def merit(self) -> int:
        return len(self.spans) + 2 * len({span[-1] for span in self.spans})


def puzzle_art(puzzles: Sequence[Puzzle], square: Box, view: View) -> list[Mark]:
    """The part of the first few grids where most words read forwards, in most directions."""
    names = mirrored(FORWARD) if view.language.right_to_left else FORWARD
    steps = {COMPASS[name] for name in names}
    windows = (w for puzzle in puzzles[:_PUZZLES_TRIED] for w in _windows(puzzle, steps))
    window = max(windows, key=lambda window: window.merit)
    rows, cols = window.rows, window.cols
    cell = square.width / (max(len(rows), len(cols)) + 0.8)
    x, y = square.centre[0] - len(cols) * cell / 2, square.centre[1] - len(rows) * cell / 2

    def point(row: int, col: int) -> tuple[float, float]:
        return x + (col - cols[0] + 0.5) * cell, y + (row - rows[0] + 0.5) * cell

    markers = [
        Capsule(*point(r1, c1), *point(r2, c2), 0.41 * cell, fill=colour, stroke=None)
        for (r1, c1, r2, c2, _), colour in zip(window.spans, _MARKERS, strict=False)
    ]
    letters = [[view.letter(window.puzzle.grid[r][c] or "") for c in cols] for r in rows]
    return [
        Rect(square, radius=cell / 2, fill=_CARD, stroke=None),
        *markers,
        Letters(x, y, cell, [[c or None for c in row] for row in letters], 0.58 * cell, True, INK),
    ]


def _windows(puzzle: Puzzle, steps: set[Step]) -> Iterator[_Window]:
    spans = [
        (word.row, word.col, word.row + n * word.step[0], word.col + n * word.step[1], word.step)
        for word in puzzle.words
        if word.step in steps and not word.secret and (n := length_of(word) - 1)
    ]
    for rows, cols in product(_stretches(puzzle.rows), _stretches(puzzle.cols)):
        inside = [
            s for s in spans if s[0] in rows and s[2] in rows and s[1] in cols and s[3] in cols
        ]
        yield _Window(puzzle, rows, cols, inside[: len(_MARKERS)])


def _stretches(length: int) -> list[range]:
    side = min(_SIDE, length)
    starts = range(0, length - side + 1, max(1, length // _SIDE))
    return [range(start, start + side) for start in starts]
