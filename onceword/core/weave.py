"""The wishes for a layout's look, stated once. The packer and the model both read them."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from math import atan2, ceil, pi, sqrt
from typing import NamedTuple

from onceword.core.bitboard import Mask, plane_for
from onceword.core.geometry import Board, Placement
from onceword.core.request import Bounds, Crossings, Layout, Quota, Request, Weave
from onceword.core.rules import Step

ALONGSIDE = 3
"""Words on one axis lie side by side if this many cells of one share an edge with the other."""

_CROWDED = 0.7  # Letters a cell.
# A patch is large from this many times the side of each word's share of the grid.
_PATCH_SPAN = 1.2


class Weights(NamedTuple):
    """What one miss of each wish costs. A wish that costs nothing is not made."""

    direction: int
    lone: int = 0
    side_by_side: int = 0
    patch: int = 0
    crossing: int = 0


WEIGHTS: dict[Weave, Weights] = {
    "knit": Weights(direction=8, lone=30, side_by_side=24, patch=1),
    "tight": Weights(direction=1, lone=30, side_by_side=15, crossing=10),
    "loose": Weights(direction=8),
}


@dataclass(frozen=True, kw_only=True)
class Look(Bounds):
    """A wish for none of some flaw."""

    most: int | None = 0
    wish: bool = True
    option = "weave"


class Lone(Look):
    """Counts the words that share no cell."""


class SideBySide(Look):
    """Counts the pairs of words that lie side by side."""


@dataclass(frozen=True, kw_only=True)
class Patches(Look):
    """Counts the squares of this side that hold no word."""

    side: int


def with_wishes(request: Request) -> Request:
    """The request with the wishes of its weave, but for any that a demand rules out."""
    words, weights = len(request.words), WEIGHTS[request.weave]
    may_cross = words > 1 and not any(bounds.most == 0 for bounds in request.crossing_demands)
    side = int(_PATCH_SPAN * sqrt(len(request.shape.cells) / words)) + 1
    patch = 0 if is_crowded(request) else weights.patch
    every_crossing = request.letter_count // 2
    wishes = (
        *_even_directions(request.board, words, weights.direction),
        Lone(name="no lone word", weight=weights.lone * may_cross),
        SideBySide(name="no words side by side", weight=weights.side_by_side),
        Patches(name="no large empty patch", side=side, weight=patch),
        Crossings(
            name="many crossings",
            least=every_crossing,
            wish=True,
            weight=weights.crossing * may_cross,
        ),
    )
    return replace(request, bounds=(*request.bounds, *(wish for wish in wishes if wish.weight)))


def is_crowded(request: Request) -> bool:
    """Whether the words leave no patch empty, and some flaws are to be expected."""
    return request.letter_count > _CROWDED * len(request.shape.cells)


def misses(request: Request, layout: Layout) -> dict[Bounds, int]:
    """How far the layout is from each wish that it does not meet."""
    steps = Counter(placement.step for placement in layout.values())

    def count(wish: Bounds) -> int:
        match wish:
            case Quota(steps=frozenset() as admitted, wrapped=False, skewed=False):
                return sum([steps[step] for step in steps if step in admitted])
            case Lone():
                return len(lone_words(layout))
            case SideBySide():
                return len(side_by_side(request.board, list(layout.values())))
            case Patches(side=side):
                plane = plane_for(request.board)
                used = plane.mask_over(request.letters_laid(layout))
                return plane.squares(plane.everywhere & ~used, side).bit_count()
        return request.count(wish, layout)

    return {wish: missed for wish in request.wishes if (missed := wish.missed_by(count(wish)))}


def cost_of(missed: dict[Bounds, int]) -> int:
    return sum(wish.weight * count for wish, count in missed.items())


def lone_words(layout: Layout) -> list[int]:
    users = Counter([cell for path, _ in layout.values() for cell in set(path)])
    shared = {cell for cell, count in users.items() if count > 1}
    return [word for word, (path, _) in layout.items() if shared.isdisjoint(path)]


def side_by_side(board: Board, placements: Sequence[Placement]) -> set[tuple[int, int]]:
    """Each pair of these that lie side by side, by their indexes."""
    plane, pairs = plane_for(board), set()
    on_axis: dict[Step, dict[int, Mask]] = defaultdict(dict)
    for index, (path, step) in enumerate(placements):
        on_axis[board.axes[step]][index] = plane.mask_over(path)
    for masks in (each for each in on_axis.values() if len(each) > 1):
        once = twice = 0
        for mask in masks.values():
            once, twice = once | mask, twice | once & mask
        for index, mask in masks.items():
            flank = plane.beside(mask) & (once & ~mask | twice)
            for other in masks if plane.count(flank) >= ALONGSIDE else ():
                if other != index and plane.count(flank & masks[other]) >= ALONGSIDE:
                    pairs.add((min(index, other), max(index, other)))
    return pairs


@lru_cache(maxsize=64)
def _even_directions(board: Board, words: int, weight: int) -> tuple[Quota, ...]:
    """An equal share for each eighth of the compass that has a step."""
    octants: dict[int, set[Step]] = defaultdict(set)
    for step in board.gapless_steps:
        octants[round(atan2(*step) / (pi / 4)) % 8].add(step)
    return tuple(
        Quota(
            name="an even spread of directions",
            steps=frozenset(steps),
            least=words // len(octants),
            most=ceil(words / len(octants)),
            wish=True,
            weight=weight,
        )
        for _, steps in sorted(octants.items())
    )
