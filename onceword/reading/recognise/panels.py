"""Sharing out a page's text among its grids."""

from bisect import bisect_left
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from onceword.reading.pages import Token
from onceword.reading.recognise.blocks import are_one_size
from onceword.reading.recognise.keys import split_off_key
from onceword.reading.recognise.lattice import Placed
from onceword.reading.recognise.lists import listing_of
from onceword.reading.recognise.rows import Line, lines_of, middle
from onceword.reading.recognise.wording import case_of, kind_of

_HEADING_LINES = 3


class Panel(NamedTuple):
    placed: Placed
    above: list[Line]
    below: list[Line]
    """With the lines beside the grid."""


def panels_of(shelves: list[list[Placed]], text: list[Token]) -> Iterator[Panel]:
    """Each grid with its own text. No text goes to two."""
    if not shelves:
        return
    tops = [min(placed.top for placed in shelf) for shelf in shelves]
    bands: list[list[Token]] = [[] for _ in range(len(shelves) + 1)]
    for token in text:
        bands[bisect_left(tops, token.y + 1.4 * token.height)].append(token)
    lists_lead = len(shelves) > 1 and _lists_lead(bands, shelves)
    titles = heading_of(lines_of(bands[0])) if len(shelves) > 1 else []
    above = bands[0]
    for shelf, band, ahead in zip(shelves, bands[1:], [*shelves[1:], []], strict=True):
        if ahead and lists_lead:
            leading = _after_the_key(band, max(placed.bottom for placed in shelf))
        else:
            shares = _shared_out(band, ahead) if ahead else []
            leading = [t for lines in shares for line in _next_title(lines, titles) for t in line]
        taken = set(leading)
        below = [token for token in band if token not in taken] if taken else band
        yield from map(Panel, shelf, _shared_out(above, shelf), _shared_out(below, shelf))
        above = leading


def heading_of(above: list[Line]) -> list[Line]:
    """The title over a grid, with the smaller lines under it."""
    last = range(len(above) - 1, max(-1, len(above) - 1 - _HEADING_LINES), -1)
    for index in sorted(last, key=lambda at: -round(above[at][0].height))[:1]:
        title, *beside = above[index]
        before = above[index - 1][0] if index else None
        is_set_off = (
            not before
            or title.y - before.y > 1.5 * title.height
            or title.height > 1.2 * before.height
        )
        if is_set_off and not beside:
            return above[index:]
    return []


def _lists_lead(bands: list[list[Token]], shelves: list[list[Placed]]) -> bool:
    """Whether each list stands above its grid, as the first does while none follows the last."""

    def has_list(tokens: list[Token], grid_top: float) -> bool:
        return bool(listing_of(split_off_key(lines_of(tokens))[1], grid_top).words)

    return has_list(bands[0], shelves[0][0].top) and not has_list(bands[-1], shelves[-1][0].top)


def _after_the_key(band: list[Token], grid_bottom: float) -> list[Token]:
    rest = {token for line in split_off_key(lines_of(band))[1] for token in line}
    end = max([grid_bottom, *(middle(token) for token in band if token not in rest)])
    return [token for token in band if middle(token) > end]


def _next_title(lines: list[Line], first_title: list[Line]) -> list[Line]:
    """The heading at the foot of some lines, unless it may be the end of their list."""
    heading = heading_of(lines)
    if not heading:
        return []
    title, before = heading[0][0], lines[: -len(heading)]
    is_like_the_first = any(_look_alike(title, line[0]) for line in first_title[:1])
    stands_out = any(not _look_alike(title, line[0]) for line in before[-1:])
    is_title = is_like_the_first or stands_out or kind_of(title.text) != "entry"
    return heading if is_title else []


def _look_alike(token: Token, other: Token) -> bool:
    return are_one_size(token, other) and case_of(token.text) == case_of(other.text)


def _shared_out(tokens: list[Token], shelf: list[Placed]) -> list[list[Line]]:
    """For each of some grids side by side, the lines of the tokens that are nearest to it."""
    if len(shelf) == 1:
        return [lines_of(tokens)]
    borders = [(left.right + right.left) / 2 for left, right in pairwise(shelf)]
    shares: list[list[Token]] = [[] for _ in shelf]
    for token in tokens:
        shares[bisect_left(borders, token.x + token.width / 2)].append(token)
    return list(map(lines_of, shares))
