"""A page that was drawn one panel after another: a heading, a whole grid, and then its text.

The order of drawing parts grids that their places alone cannot: sparse ones side by side, or a
shape with a column of holes. Where each letter lies in its grid is still read from its place.
"""

from collections.abc import Sequence
from itertools import pairwise

from onceword.reading.pages import Token
from onceword.reading.recognise.grids import is_grid, is_solid
from onceword.reading.recognise.lattice import Placed, place
from onceword.reading.recognise.rows import Line, is_cells, lines_of, middle, rows_and_text

Panel = tuple[Placed, list[Line], list[Line]]
"""A grid with the lines above it, and those beside and below it."""


def drawn_panels(tokens: Sequence[Token]) -> list[Panel]:
    """The panels of tokens that come as they were drawn; none if the page was not drawn so."""
    grids: list[Placed] = []
    texts: list[list[Token]] = [[]]
    letters: list[Token] = []
    for run in _runs(tokens):
        rows, text = rows_and_text(run)
        if all(map(_is_numbers, run)):
            if rows and is_solid(rows):  # A grid of digits cannot be told from its numbering.
                return []
        elif is_grid(rows):
            grids.append(place(rows, []))
            texts.append([])
        else:
            texts[-1] += text
            letters += filter(is_cells, run)
    if any(grid.fault or any(_touches(letter, grid) for letter in letters) for grid in grids):
        return []
    cuts = [len(text) - _heading_length(text) for text in texts[:-1]] + [len(texts[-1])]
    return [
        (grid, lines_of(texts[at][cuts[at] :]), lines_of(texts[at + 1][: cuts[at + 1]]))
        for at, grid in enumerate(grids)
    ]


def _runs(tokens: Sequence[Token]) -> list[list[Token]]:
    """The cells that follow one another together, and every other token alone."""
    runs = [[token] for token in tokens[:1]]
    for last, token in pairwise(tokens):
        if not _follows(last, token):
            runs.append([])
        runs[-1].append(token)
    return runs


def _follows(last: Token, token: Token) -> bool:
    if not (is_cells(last) and is_cells(token)):
        return False
    growth = token.height / last.height
    if _is_numbers(last) or _is_numbers(token):  # Labels come before the cells, numbering after.
        return 0.98 < growth < 1.02 and token.y > last.y - last.height / 2
    return 0.75 < growth < 1.33


def _is_numbers(token: Token) -> bool:
    return token.text.replace(" ", "").isdecimal()


def _centre(token: Token) -> float:
    return token.x + token.width / 2


def _touches(token: Token, grid: Placed) -> bool:
    reach = token.height
    return (
        grid.left - reach < _centre(token) < grid.right + reach
        and grid.top - reach < middle(token) < grid.bottom + reach
    )


def _heading_length(text: list[Token]) -> int:
    """How many of the last tokens are centred over one another, none larger than the one above."""
    length = len(text[-1:])
    for lower, upper in pairwise(reversed(text)):
        centred = abs(_centre(upper) - _centre(lower)) < 0.2 * lower.height
        close = 0 < lower.y - upper.y < 1.5 * upper.height
        if not (centred and close and upper.height > 0.98 * lower.height):
            break
        length += 1
    return length
