"""Grids written a row a line, with nothing between their letters."""

from collections import Counter
from collections.abc import Iterator
from itertools import groupby, pairwise

from onceword.reading.pages import Token
from onceword.reading.recognise.lattice import Placed, grid_of, pitch_of
from onceword.reading.recognise.rows import (
    HOLES,
    between,
    could_be_cells,
    letters_of,
    lines_of,
    middle,
)


def unspaced_grids(text: list[Token], least: int) -> tuple[list[Placed], list[Token]]:
    """The first stack of lines of one length, and any later one of the same size."""
    grids: list[Placed] = []
    used: set[Token] = set()
    stacks = list(_stacks(text))
    if least == 1:
        stacks = [stack for stack in stacks if len(stack) > 1] or sorted(
            stacks, key=lambda s: -len(s[0].text)
        )
    for stack in stacks:
        rows = [letters_of(token.text) for token in stack]
        width = Counter(map(len, rows)).most_common(1)[0][0]
        fitting = [index for index, row in enumerate(rows) if len(row) == width]
        first, end = fitting[0], fitting[-1] + 1
        if min(width, len(fitting)) < least or len(fitting) < 0.66 * (end - first):
            continue
        # A line that is one letter off is a damaged row, unless the grid is square without it.
        if end - first != width:
            first -= first > 0 and abs(len(rows[first - 1]) - width) == 1
            end += end == len(rows) - 1 and abs(len(rows[end]) - width) == 1
        rows, stack = rows[first:end], stack[first:end]
        if grids and (len(rows), width) != (len(grids[0].grid), len((*grids[0].grid, ())[0])):
            continue
        top = stack[0]
        placed = Placed((), top.x, middle(top), top.x + top.width, middle(stack[-1]))
        if len(fitting) < len(rows):
            grids.append(placed.ragged(zip(map(middle, stack), rows, strict=True), width))
        elif not all(map(HOLES.issuperset, rows)):
            grids.append(placed._replace(grid=grid_of(rows)))
        used.update(stack)
        if damaged := _damaged_row(text, stack[-1], width):
            fault = f"{damaged.text[:40]!r} is not a row of letters"
            grids[-1:] = [placed.spoilt(fault, middle(damaged))]
    return grids, [token for token in text if token not in used]


def _damaged_row(text: list[Token], last: Token, width: int) -> Token | None:
    """A line just below a grid that would be a row but for a stray mark inside it."""
    below = between(text, middle(last), middle(last) + 1.5 * last.height)
    unbroken = (token for token in below if len(token.text) == width and " " not in token.text)
    return next((token for token in unbroken if not could_be_cells(token.text[:-1])), None)


def _stacks(text: list[Token]) -> Iterator[list[Token]]:
    """Evenly spaced lines that each begin with one unbroken run of letters in one case."""

    def kind(token: Token) -> bool | None:
        if " " in token.text or not could_be_cells(token.text):
            return None
        return token.text.istitle() and token.text.isalpha() and len(token.text) > 2

    for titled, group in groupby((line[0] for line in lines_of(text)), kind):
        if titled is not False:
            continue
        tokens = list(group)
        pitch = pitch_of([token.y for token in tokens])
        stack = tokens[:1]
        for above, below in pairwise(tokens):
            if below.y - above.y > 1.4 * pitch:
                yield stack
                stack = []
            stack.append(below)
        yield stack
