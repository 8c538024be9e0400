"""Text that is set in columns."""

from itertools import pairwise

from onceword.reading.pages import Token
from onceword.reading.recognise.rows import Line, lines_of, middle


def columns_in(lines: list[Line]) -> list[list[Token]]:
    """From left to right, the tokens that stand over one another."""
    columns: list[list[Token]] = []
    edge = float("-inf")
    for token in sorted((token for line in lines for token in line), key=lambda token: token.x):
        if token.x >= edge:
            columns.append([])
        columns[-1].append(token)
        edge = max(edge, token.x + token.width)
    return columns


def down_the_columns(lines: list[Line]) -> list[str]:
    """The text of each token, column by column; an entry that runs on to a second line, joined."""
    stacks = [lines_of(column) for column in columns_in(lines)]
    pitch = max((b[0].y - a[0].y for stack in stacks for a, b in pairwise(stack)), default=0)
    texts: list[str] = []
    for stack in stacks:
        texts += [token.text for token in stack[0]]
        for above, line in pairwise(stack):
            if (
                len(line) == 1
                and line[0].height > 1
                and 0.8 < (middle(line[0]) - middle(above[0])) / pitch < 0.86
            ):
                texts[-1] += ("" if texts[-1].endswith("-") else " ") + line[0].text
            else:
                texts += [token.text for token in line]
    return texts
