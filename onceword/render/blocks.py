"""The one way to lay out a page: blocks, stacked, set side by side and poured into pages.

A block knows its height when it is made, and draws nothing until it is given a box. So a whole
book can be measured first, and any one page drawn alone.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import TypeVar

from onceword.core.errors import InputError
from onceword.core.roles import Role
from onceword.render.drawing import Box, Group, Mark

Choice = TypeVar("Choice")
Made = TypeVar("Made")


class DoesNotFit(InputError):
    """Something has no room on its page, even in the least type that is allowed."""

    kind = "no-room"


def with_room(choices: Iterable[Choice], make: Callable[[Choice], Made]) -> tuple[Choice, Made]:
    """The first choice for which there is room, and what it made; or else the last refusal."""
    for choice in choices:
        try:
            return choice, make(choice)
        except DoesNotFit as error:
            refusal = error
    raise refusal


@dataclass(frozen=True)
class Block:
    """A strip that is never split. One with nothing to `draw` is a gap."""

    height: float
    draw: Callable[[Box], Iterable[Mark]] | None = None
    keep_with_next: bool = False

    def marks(self, box: Box) -> list[Mark]:
        """The block drawn across the top of the box."""
        return list(self.draw(Box(box.x, box.y, box.width, self.height))) if self.draw else []

    def playing(self, role: Role) -> "Block":
        """The same block, with its marks in a group."""
        return Block(self.height, lambda box: [Group(role, self.marks(box))], self.keep_with_next)


def height_of(blocks: Iterable[Block]) -> float:
    return sum(block.height for block in blocks)


def stack(*blocks: Block) -> Block:
    """The blocks, one under another."""

    def draw(box: Box) -> Iterator[Mark]:
        for block in blocks:
            yield from block.marks(box)
            box = box.below(block.height)

    return Block(height_of(blocks), draw)


def row(columns: Sequence[tuple[float, Block]], *, turned: bool = False) -> Block:
    """Blocks of these widths side by side, together in the middle, with their tops in line.

    If `turned`, they run from right to left.
    """

    def draw(box: Box) -> Iterator[Mark]:
        x = box.centre[0] - sum(width for width, _ in columns) / 2
        for width, block in columns:
            left = 2 * box.centre[0] - x - width if turned else x
            yield from block.marks(Box(left, box.y, width, box.height))
            x += width

    return Block(max(block.height for _, block in columns), draw)


def paginate(blocks: Iterable[Block], height: float) -> list[list[Block]]:
    """The blocks of each page. A gap may hang over the foot of a page, so that none begins one."""
    pages: list[list[Block]] = [[]]
    for block in blocks:
        page = pages[-1]
        if page and block.draw and height_of(page) + block.height > height:
            pages.append([])
            while len(page) > 1 and page[-1].keep_with_next:
                pages[-1].insert(0, page.pop())
        pages[-1].append(block)
    return pages
