"""Searches that go on after a first puzzle: for the most words, the least square, the hardest."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from math import ceil, sqrt
from random import Random

from onceword.core.budget import Budget
from onceword.core.errors import Impossible, Note, Unknown
from onceword.core.geometry import Shape
from onceword.core.puzzle import Puzzle
from onceword.core.request import Layout, Order, Quota, Request, Word
from onceword.gen.candidates import Candidates
from onceword.gen.packing.packer import Packer
from onceword.gen.pipeline import make_puzzle
from onceword.gen.placer import SMALL_MODEL
from onceword.gen.refusals import refuse_unless_one_fits
from onceword.gen.sizing import square
from onceword.solvers.difficulty import difficulty

SECONDS = 6.5
"""The budget of --fit and --size smallest, which use it up unless they reach a proof."""

GRACE = 2.0
"""The work allowed for a first puzzle, however short the time limit."""

_PACKING_SHARE, _PACKING_SHARE_IF_SMALL = 0.95, 0.03
_RESERVE_FOR_THE_HINT = 0.75
_EASY_PACKING = 0.9  # Letters a cell that the packer reaches at once.


def most_words(request: Request, budget: Budget, reserve: Budget) -> Puzzle:
    """The fullest puzzle found. `reserve` pays for the first, as packing may use up `budget`."""
    request = with_optional_words(request)
    candidates, gapless = Candidates(request), Candidates(request.without_gaps())
    refuse_unless_one_fits(request, candidates)
    # A small model improves a layout, or proves it best, better than packing can.
    share = _PACKING_SHARE_IF_SMALL if gapless.size <= SMALL_MODEL else _PACKING_SHARE
    packer = Packer(request, gapless, Random(request.seed))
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


def _first_puzzle(request: Request, hint: Layout, budget: Budget, reserve: Budget) -> Puzzle:
    if hint:
        with suppress(Impossible, Unknown):  # With a small alphabet, the hint may have no fill.
            allowance = reserve.portion(reserve.left * _RESERVE_FOR_THE_HINT)
            return make_puzzle(_at_least(request, len(hint)), allowance, hint)
    longer = max(budget, reserve, key=lambda each: min(each.left, each.clock_left))
    try:
        return make_puzzle(_at_least(request, 1), longer)
    except Impossible as proof:
        raise proof.within("leaving words out does not help") from None


def _naming_the_rest(puzzle: Puzzle, words: Sequence[Word], proved: bool) -> Puzzle:
    placed = {word.letters for word in puzzle.words}
    unplaced = tuple(word.text for word in words if "".join(word.letters) not in placed)
    if not unplaced:
        return puzzle
    verdict = "that is proved to be the most" if proved else "that is not proved to be the most"
    text = f"{len(placed)} of {len(words)} words fit; {verdict}. Left out: {', '.join(unplaced)}"
    return replace(puzzle, unplaced=unplaced, notes=(*puzzle.notes, Note("left-out", text, "fit")))


def _at_least(request: Request, words: int) -> Request:
    quota = Quota(name=f"at least {words} of them", least=words)
    return replace(request, bounds=(*request.bounds, quota))


def least_square(order: Order, best: Puzzle, make: Callable[[Shape], Puzzle]) -> Puzzle:
    """A puzzle on the smallest square found below `best`. `make` tries one shape.

    A list may fit a wrapping grid and not the next one up, so every smaller side is tried.
    """
    easy = ceil(sqrt(order.request.letter_count / _EASY_PACKING))
    side, ruled_out = max(best.rows, best.cols), set()
    untried = range(side - 1, 0, -1)
    try:
        for smaller in [easy, *untried] if easy in untried and not order.outline else untried:
            if smaller < side and smaller not in ruled_out:
                try:
                    best, side = make(square(smaller, order.outline)), smaller
                except Impossible:
                    ruled_out.add(smaller)
        note = Note("proved", f"{best.rows}×{best.cols} is proved to be the smallest", "size")
    except Unknown:
        verdict = "is the smallest found, but is not proved to be the least"
        note = Note("search", f"{best.rows}×{best.cols} {verdict}", "size")
    return replace(best, notes=(*best.notes, note))


def hardest_of(order: Order, make: Callable[[Order], Puzzle]) -> Puzzle:
    """The best of the tries. It bears the order's seed, from which all of them follow."""

    def merit(puzzle: Puzzle) -> tuple[int, int, float]:
        """Hardness never costs --fit a word, or --size smallest a row."""
        words = len(puzzle.words) if order.fit else 0
        return words, -puzzle.rows if order.smallest else 0, difficulty(puzzle).score

    clock, seeds = Budget(order.time_limit), Random(f"hardest {order.request.seed}")
    best, made = make(order), 1  # Only the failure of the order's own seed is the order's.
    to_beat = merit(best)
    for _ in range(order.hardest - 1):
        if (left := clock.clock_left) <= 0:
            break
        request = replace(order.request, seed=seeds.getrandbits(63))
        with suppress(Unknown):
            puzzle = make(replace(order, request=request, time_limit=order.time_limit and left))
            made += 1
            if (reached := merit(puzzle)) > to_beat:
                best, to_beat = puzzle, reached
    rating = difficulty(best)
    notes = [Note("score", f"the hardest puzzle tried scores {rating.score} ({rating.level})")]
    if made < order.hardest:
        text = f"--hardest {order.hardest}: there was time for only {made} of the tries"
        notes.append(Note("search", text, "hardest"))
    return replace(best, seed=order.request.seed, notes=(*best.notes, *notes))
