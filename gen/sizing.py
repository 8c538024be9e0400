"""The size of grid that suits a list."""

from collections import Counter
from collections.abc import Sequence
from itertools import takewhile
from math import ceil, sqrt
from statistics import median_low

from onceword.core.geometry import Shape, board_for
from onceword.core.limits import longest_side
from onceword.core.outline import Outline
from onceword.core.request import Quota, Request
from onceword.core.rules import Rules
from onceword.solvers.giveaways import traces_of

COMFORTABLE = 0.52
"""Letters a cell. With the usual crossings, words then cover about half the grid."""

COVER_PER_LETTER = 0.88
"""Cells covered for each letter of the words, where a message takes all the others."""

LEAST_COVER = 0.7
_COVER_WITH_NO_FILL = 0.96  # Words that leave no gap can seldom cross as well.
# What camouflage readily reaches: cells for each copy of a letter, and copies of pairs for each
# cell that has the compass's four axes.
_CELLS_A_LETTER, _PAIRS_A_CELL = 1.3, 2.2
_TOLERABLE = 0.68  # A preset keeps its size up to here.
_SNUG = 0.6  # A drawn shape spends room on its details, so its words stand closer.
_TIGHT = 0.8  # Past this, words may find no room in a shape.
_LEAST_SIDE = 5


def first_shape(
    request: Request, least_side: int | None, outline: Outline | None, density: float = COMFORTABLE
) -> Shape:
    """The grid to try first for a request whose size is open. `density` is a square's."""
    if request.cover and (shapes := shapes_for_message(request, outline)):
        return shapes[0]
    needed = max(_side_for_pins(request), _side_for_skewed_words(request))
    lengths = [len(word.letters) for word in request.words]
    side = _suitable_side(lengths, request.rules, least_side, density)
    shape = _suitable_shape(lengths, request.rules, side, outline) if outline else Shape(side, side)
    if needed > max(shape.rows, shape.cols):
        return square(min(needed, longest_side(request.rules)), outline)
    return shape


def with_room_for_camouflage(request: Request, outline: Outline | None) -> Shape:
    """The request's grid, grown until it is likely to hold the copies that camouflage needs."""
    shape, least = request.shape, request.camouflage
    if least <= 1 or request.cover:
        return shape
    lengths = Counter(map(len, traces_of(word.letters for word in request.words)))
    axes = len(set(request.board.axes.values()))
    pairs_a_cell = _PAIRS_A_CELL * sqrt(axes / 4)
    needed = least * max(lengths[1] * _CELLS_A_LETTER, lengths[2] / pairs_a_cell)
    while len(shape.cells) < needed and (larger := grown(shape, request.rules, 1, outline)):
        shape = larger
    return shape


def cover_per_letter(request: Request) -> float:
    return COVER_PER_LETTER if request.message else _COVER_WITH_NO_FILL


def square(side: int, outline: Outline | None) -> Shape:
    return outline.shape(side, side) if outline else Shape(side, side)


def shapes_for_message(request: Request, outline: Outline | None) -> list[Shape]:
    """The grids whose cells the words and the message could just fill, the likeliest first."""
    letters, longest = request.letter_count, max(len(word.letters) for word in request.words)
    spelt, limit = len(request.message or ()), longest_side(request.rules)
    sides = range(1, min(letters + spelt, limit) + 1)
    if outline:
        squares = (square(side, outline) for side in sides)
        shapes = list(takewhile(lambda shape: len(shape.cells) <= letters + spelt, squares))
    else:
        shapes = [
            Shape(rows, cols)
            for cols in sides
            for rows in range(1, min(cols, (letters + spelt) // cols) + 1)
        ]

    squareness = 0.4 if spelt else 0.2  # With no free cell, the right area matters more.

    def covered(shape: Shape) -> float:
        return (shape.rows * shape.cols - len(shape.holes) - spelt) / letters

    def awkwardness(shape: Shape) -> float:
        off_square = 1 - shape.rows / shape.cols
        return abs(covered(shape) - cover_per_letter(request)) + squareness * off_square

    possible = (s for s in shapes if covered(s) >= LEAST_COVER and max(s.rows, s.cols) >= longest)
    return sorted(possible, key=awkwardness)


def _side_for_pins(request: Request) -> int:
    """The side of the least square that holds each pinned word, or its start if words wrap."""
    side = 1
    for word in request.words:
        if word.pin:
            row, col, (down, across) = word.pin
            last = 0 if request.rules.wrap else len(word.letters) - 1
            side = max(side, 1 + max(row, col, row + last * down, col + last * across))
    return side


def _side_for_skewed_words(request: Request) -> int:
    """The side of the least square in which enough of the words can take a knight's step."""
    quotas = [each.least for each in request.demands if isinstance(each, Quota) and each.skewed]
    if request.rules.wrap or not quotas:
        return 1
    shortest = sorted(len(word.letters) for word in request.words)[: max(quotas)]
    return 2 * max(shortest, default=1) - 1


def _suitable_shape(lengths: Sequence[int], rules: Rules, side: int, outline: Outline) -> Shape:
    """A roomy shape with this outline and at least this side, within the limit."""
    side = max(side, outline.least_side)
    shape = outline.shape(side, side)
    density = _SNUG if outline.sketch else COMFORTABLE
    while not _suits(shape, lengths, rules, density) and (
        larger := grown(shape, rules, 1.04, outline)
    ):
        shape = larger
    return shape


def _suitable_side(
    lengths: Sequence[int], rules: Rules, least_side: int | None, density: float
) -> int:
    """The side of a roomy square; or `least_side`, if that is not too tight."""
    if least_side and max(lengths) <= least_side and sum(lengths) <= _TOLERABLE * least_side**2:
        return least_side
    side = max(least_side or _LEAST_SIDE, max(lengths), ceil(sqrt(sum(lengths) / density)))
    if rules.any_angle and not rules.wrap and rules.max_step != 1:
        side = max(side, 2 * median_low(lengths) - 1)  # Or few words could take a skewed step.
    return min(side, longest_side(rules))


def _suits(shape: Shape, lengths: Sequence[int], rules: Rules, density: float) -> bool:
    """Whether there are cells enough, and a path for the longest word."""
    has_cells = sum(lengths) <= density * len(shape.cells)
    return has_cells and _has_a_path(shape, rules, max(lengths))


def is_likely_to_hold(request: Request) -> bool:
    """Whether the grid has the cells for the words and any message, and a place for each pin."""
    shape, letters = request.shape, request.letter_count
    if request.cover and not LEAST_COVER * letters <= request.cover.least <= letters:
        return False
    if not request.cover and letters > _TIGHT * len(shape.cells):
        return False
    pinned = ((word.pin, len(word.letters)) for word in request.words if word.pin)
    return _has_a_path(shape, request.rules, max(len(w.letters) for w in request.words)) and all(
        row * shape.cols + col in shape.cells
        and request.board.path(row * shape.cols + col, step, length)
        for (row, col, step), length in pinned
    )


def _has_a_path(shape: Shape, rules: Rules, longest: int) -> bool:
    board = board_for(shape, rules)
    paths = (
        board.path(cell, step, longest) for step in board.gapless_steps for cell in shape.cells
    )
    return any(path and len(set(path)) == longest for path in paths)


def grown(shape: Shape, rules: Rules, factor: float, outline: Outline | None) -> Shape | None:
    """A larger square, or a larger shape with this outline, unless this one is at the limit."""
    now = max(shape.rows, shape.cols)
    side = min(max(now + 1, round(now * factor)), longest_side(rules))
    return square(side, outline) if side > now else None
