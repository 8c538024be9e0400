"""Dense grids: the most words in a given grid, and the least grid for given words."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from math import ceil, sqrt
from random import Random

from onceword.core.budget import Budget
from onceword.core.errors import Impossible, Unknown
from onceword.core.geometry import Shape
from onceword.core.outline import Outline
from onceword.core.puzzle import Puzzle
from onceword.core.request import Layout, Quota, Request, Word
from onceword.gen.candidates import Candidates
from onceword.gen.packing.packer import Packer
from onceword.gen.pipeline import make_puzzle
from onceword.gen.placer import is_small
from onceword.gen.refusals import why_unusable
from onceword.gen.sizing import square

SECONDS = 6.5
"""The default budget of both searches, which always use it up unless they reach a proof."""

GRACE = 2.0
"""The work allowed for a first puzzle, however short the time limit."""

_PACKING_SHARE, _PACKING_SHARE_IF_SMALL = 0.95, 0.03
_RESERVE_FOR_THE_HINT = 0.75
_MOST_REASONS = 20
_EASY_PACKING = 0.9  # Letters a cell that the packer reaches at once.


def most_words(request: Request, budget: Budget, reserve: Budget) -> Puzzle:
    """The fullest puzzle found. `reserve` pays for the first, as packing may use up `budget`."""
    request = with_optional_words(request)
    candidates = Candidates(request)
    _refuse_if_none_has_a_place(request, candidates)
    # A small model improves a layout, or proves it best, better than packing can.
    share = _PACKING_SHARE_IF_SMALL if is_small(request, candidates) else _PACKING_SHARE
    packer = Packer(request, candidates, Random(request.seed))
    hint = packer.pack_most(budget.portion(budget.left * share))
    best = _first_puzzle(request, hint, budget, reserve)
    proved = True
    try:
        while len(best.words) < sum(map(candidates.usable, range(len(request.words)))):
            best = make_puzzle(_at_least(request, len(best.words) + 1), budget, hint)
    except (Impossible, Unknown) as end:
        proved = isinstance(end, Impossible)
    return _naming_the_rest(best, request.words, proved)


def with_optional_words(request: Request) -> Request:
    """The request as --fit reads it: only secret and pinned words must be placed."""
    words = tuple(replace(word, optional=not (word.secret or word.pin)) for word in request.words)
    return replace(request, words=words)


def least_square(
    request: Request, outline: Outline | None, best: Puzzle, make: Callable[[Shape], Puzzle]
) -> Puzzle:
    """A puzzle on the smallest square found below `best`. `make` tries one shape.

    A list may fit a wrapping grid and not the next one up, so every smaller side is tried.
    """
    letters = sum(len(word.letters) for word in request.words)
    easy = ceil(sqrt(letters / _EASY_PACKING))
    side, ruled_out = max(best.rows, best.cols), set()
    untried = range(side - 1, 0, -1)
    try:
        for smaller in [easy, *untried] if easy in untried and not outline else untried:
            if smaller < side and smaller not in ruled_out:
                try:
                    best, side = make(square(smaller, outline)), smaller
                except Impossible:
                    ruled_out.add(smaller)
        verdict = "is proved to be the smallest"
    except Unknown:
        verdict = "is the smallest found, but is not proved to be the least"
    return replace(best, notes=(*best.notes, f"{best.rows}×{best.cols} {verdict}"))


def _refuse_if_none_has_a_place(request: Request, candidates: Candidates) -> None:
    words = range(len(request.words))
    if not any(map(candidates.usable, words)):
        reasons = [why_unusable(request, candidates, word) for word in words[:_MOST_REASONS]]
        raise Impossible("\n".join(["not even one of the words fits", *reasons]))


def _first_puzzle(request: Request, hint: Layout, budget: Budget, reserve: Budget) -> Puzzle:
    if hint:
        with suppress(Impossible, Unknown):  # With a small alphabet, the hint may have no fill.
            allowance = reserve.portion(reserve.left * _RESERVE_FOR_THE_HINT)
            return make_puzzle(_at_least(request, len(hint)), allowance, hint)
    longer = max(budget, reserve, key=lambda each: min(each.left, each.clock_left))
    try:
        return make_puzzle(_at_least(request, 1), longer)
    except Impossible as proof:
        raise Impossible(f"leaving words out does not help: {proof}") from None


def _naming_the_rest(puzzle: Puzzle, words: Sequence[Word], proved: bool) -> Puzzle:
    placed = {word.letters for word in puzzle.words}
    unplaced = tuple(word.text for word in words if "".join(word.letters) not in placed)
    if not unplaced:
        return puzzle
    verdict = "that is proved to be the most" if proved else "that is not proved to be the most"
    note = f"{len(placed)} of {len(words)} words fit; {verdict}. Left out: {', '.join(unplaced)}"
    return replace(puzzle, unplaced=unplaced, notes=(*puzzle.notes, note))


def _at_least(request: Request, words: int) -> Request:
    quota = Quota(name=f"at least {words} of them", least=words)
    return replace(request, bounds=(*request.bounds, quota))
