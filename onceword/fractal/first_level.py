"""Choose the size of level 1, and have the ordinary placer lay the words that stand on it."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from math import ceil, floor
from random import Random
from typing import NamedTuple

from onceword.core import prices
from onceword.core.budget import Budget
from onceword.core.errors import Impossible, Unknown
from onceword.core.geometry import Shape
from onceword.core.letters import Letters
from onceword.core.request import Request, Word
from onceword.core.weave import with_wishes
from onceword.fractal.placing import Placement, usual_ancestors
from onceword.fractal.request import LARGEST_GRID, FractalRequest
from onceword.gen.pipeline import any_puzzle
from onceword.gen.sizing import COVER_PER_LETTER, LEAST_COVER

_SECONDS_PER_SIZING = 1.0
_SHARE_RESERVED = 0.7  # Of the deeper words' ancestors. The others lie on words of level 1.
_MOST_ANCESTORS = 2  # As a multiple of the usual number: a diagonal has more than a row.
_SQUARENESS, _RESERVE = 0.4, 0.2  # What these count for in a sizing, beside the words' cover.


@dataclass(frozen=True)
class FirstLevel:
    shape: Shape
    placements: Mapping[Word, Placement]


class Sizing(NamedTuple):
    """A size, and how many cells to leave free for the ancestors of deeper words."""

    shape: Shape
    reserved: int = 0


def first_levels(request: FractalRequest, rng: Random, budget: Budget) -> Iterator[FirstLevel]:
    """One layout after another, while some size may suit the message.

    Raises `Impossible` on a proof, and `Unknown` when the budget ends.
    """
    if not request.message_letters:
        while True:
            yield _laid(request, Sizing(Shape(request.side, request.side)), rng, budget)
    sizings, tries = _sizings(request), 0
    while sizings:
        tries += 1
        budget.spend(prices.FRACTAL_SIZING)
        # The more tries have failed, the further down the list it is worth looking.
        sizing = rng.choice(sizings[:tries])
        try:
            yield _laid(request, sizing, rng, budget.portion(_SECONDS_PER_SIZING))
        except Impossible:
            sizings.remove(sizing)
        except Unknown:
            continue


def _laid(request: FractalRequest, sizing: Sizing, rng: Random, budget: Budget) -> FirstLevel:
    budget.spend()
    words = tuple(word for word in request.hosts if request.levels[word] == 1)
    if not words:
        return FirstLevel(sizing.shape, {})
    ordinary = Request(
        words=words,
        shape=sizing.shape,
        fill=tuple(request.weights.items()),
        blocked=request.blocked,
        message=_padded(request, sizing.reserved, rng) or None,
        seed=rng.getrandbits(30),
    )
    answers, placements = any_puzzle(with_wishes(ordinary), budget).words, {}
    for word, answer in zip(words, answers, strict=True):
        (down, across), steps = answer.step, range(len(word.letters))
        path = tuple((answer.row + n * down, answer.col + n * across) for n in steps)
        placements[word] = Placement(1, path)
    return FirstLevel(sizing.shape, placements)


def _padded(request: FractalRequest, reserved: int, rng: Random) -> Letters:
    """The message with a stand-in for each reserved cell, so that the placer leaves those too."""
    letters = list(request.message_letters)
    for stand_in in rng.choices(list(request.weights), k=reserved):
        letters.insert(rng.randint(0, len(letters)), stand_in)
    return tuple(letters)


def _sizings(request: FractalRequest) -> list[Sizing]:
    """The ways in which the words' ancestors and the message could fill a grid, the best first."""
    lengths = [len(word.letters) for word in request.hosts if request.levels[word] == 1]
    deeper = [word for word in request.hosts if request.levels[word] > 1]
    letters, ancestors = sum(lengths), sum(usual_ancestors(word, request) for word in deeper)
    covers = range(max([ceil(LEAST_COVER * letters), *lengths]), letters + 1)
    wanted = ancestors * (_SHARE_RESERVED if letters else 1)
    ranked = []
    for shape in _shapes(request):
        for cover in covers:
            reserved = shape.rows * shape.cols - len(request.message_letters) - cover
            if floor(wanted / 2) <= reserved <= _MOST_ANCESTORS * ancestors:
                awkwardness = (
                    (abs(cover / letters - COVER_PER_LETTER) if letters else 0)
                    + _SQUARENESS * (1 - shape.rows / shape.cols)
                    + _RESERVE * (abs(reserved / wanted - 1) if wanted else 0)
                )
                ranked.append((awkwardness, Sizing(shape, reserved)))
    return [sizing for _, sizing in sorted(ranked, key=lambda pair: pair[0])]


def _shapes(request: FractalRequest) -> list[Shape]:
    """The square that was asked for, or each rectangle that is wide enough for every word."""
    if request.size:
        return [Shape(request.size, request.size)]
    scales = {word: request.block ** (level - 1) for word, level in request.levels.items()}
    narrowest = max(ceil(len(word.letters) / scale) for word, scale in scales.items())
    widths = range(narrowest, LARGEST_GRID + 1)
    return [Shape(rows, cols) for cols in widths for rows in range(2, cols + 1)]
