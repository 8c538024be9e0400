"""From an order to a puzzle: the attempts that use the freedom which the order leaves.

An attempt says "impossible" only if it left nothing of that freedom untried. Under `suppress`
its failure passes on to the next attempt; under `_no_proof_if` its proof becomes "unknown".
"""

from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace

from onceword.core import prices
from onceword.core.budget import DEFAULT_SECONDS, Budget
from onceword.core.errors import Impossible, Note, Unknown
from onceword.core.geometry import Shape
from onceword.core.puzzle import Puzzle
from onceword.core.request import Draw, Order, Quota, Request
from onceword.core.weave import with_wishes
from onceword.gen import best
from onceword.gen.candidates import Candidates
from onceword.gen.draw import dealt_without, nesting_words
from onceword.gen.explain.explanation import explained
from onceword.gen.explain.parts import verdict_on
from onceword.gen.pipeline import make_puzzle
from onceword.gen.refusals import (
    lacks_room,
    message_advice,
    refuse_at_any_size,
    refuse_at_this_count,
    refuse_unusable_words,
)
from onceword.gen.sizing import grown, shapes_for_message
from onceword.solvers import Verdict, cpsat

_ANOTHER_DRAW = "but another --seed or --count might draw words that give a puzzle"
_ANOTHER_SIZE = "but another --size might give a puzzle"
_MOST_SIZES, _MOST_SIZES_IN_ALL = 8, 24
_LEAST_SIDE = 3
_ROOMY = 0.9  # Letters a cell, below which --fit first tries for the whole list.
_SECONDS_FOR_A_ROOMY_LIST = 0.3
_SECONDS_TO_DRAW_AGAIN = 10.0
_SEARCHES_FOR_A_FILL = 200  # About the most that a large grid takes at any angle.
_GROWTH = 1.15  # Of a side, after a size that ran out of time.


def fulfil(order: Order) -> Puzzle:
    """The verified puzzle. Raises `Impossible` on a proof that there is none, or `Unknown`."""
    _refuse_without_a_search(order)
    cpsat.load()
    return best.hardest_of(order, _one_puzzle) if order.hardest > 1 else _one_puzzle(order)


def _with_one_reading(order: Order, first: Puzzle, budget: Budget) -> Puzzle:
    """A puzzle in which no drawn word nests, as that could spoil the message; or else the first.

    Either word of a pair may go. The pools that have lost the fewest words are tried first.
    """
    if not (order.message and (pair := nesting_words(order, first))):
        return first
    waiting = deque((order, word) for word in pair)
    while waiting and not budget.exhausted:
        if again := dealt_without(*waiting.popleft()):
            with suppress(Impossible, Unknown):
                puzzle = _search(again, budget.portion(budget.left / 4))
                if not (pair := nesting_words(again, puzzle)):
                    return puzzle
                waiting += ((again, word) for word in pair)
    return first


def _search(order: Order, budget: Budget) -> Puzzle:
    if order.fit:
        return _with_the_most_words(order, budget)
    if order.smallest:
        return _at_the_least_size(order, budget)
    if order.grows:
        return _at_some_size(order, budget)
    try:
        return _at_one_size(order, order.request.shape, budget)
    except Impossible as proof:
        raise explained(stated_request(order), proof, budget, order) from None


def _at_one_size(order: Order, shape: Shape, budget: Budget) -> Puzzle:
    """The words as they were drawn, briefly; then any choice of those and the spares.

    Words that were drawn only to cover every cell seldom do, so they get no try of their own.
    """
    request, draw = with_wishes(replace(order.request, shape=shape)), order.draw
    if not draw:
        return make_puzzle(request, budget)
    if draw.leaves_a_choice and (draw.keeps_count or request.message != ()):
        with suppress(Impossible, Unknown):
            filling = _SEARCHES_FOR_A_FILL * prices.clash_search(request)
            briefly = budget.portion(0.1 + len(request.words) / 100 + filling)
            return make_puzzle(request.without_gaps(), briefly)
        budget.spend()
    request = stated_request(replace(order, request=request))
    try:
        return make_puzzle(request, budget)
    except Impossible:
        with _no_proof_if(not draw.whole_pool or _fill_may_help(request, budget), _ANOTHER_DRAW):
            raise


def _fill_may_help(request: Request, budget: Budget) -> bool:
    """Whether the letters of words that were not drawn might make a fill, where these do not."""
    fill = {letter: 1.0 for word in request.words for letter in word.letters}
    if not request.fills_from_words or fill.keys() == dict(request.fill).keys():
        return False
    return verdict_on(replace(request, fill=tuple(fill.items())), budget) is not Verdict.INFEASIBLE


def _without_gaps(order: Order) -> Order:
    """For an attempt that has a better way out than a gapped step, such as a larger grid."""
    return replace(order, request=order.request.without_gaps())


def _with_the_most_words(order: Order, budget: Budget) -> Puzzle:
    """The whole list, with the usual spread and crossings, if that is easy; then the most."""
    request, draw, reserve = order.request, order.draw, Budget(default=best.GRACE)
    gapless = _without_gaps(order)
    with suppress(Impossible, Unknown):
        if order.grows:
            return _at_some_size(order, budget.portion(budget.left / 2))
        if draw and request.cover:
            return _at_one_size(order, request.shape, budget.portion(budget.left / 2))
        if request.letter_count < _ROOMY * len(request.shape.cells):
            return _at_one_size(gapless, request.shape, budget.portion(_SECONDS_FOR_A_ROOMY_LIST))
    has_spares = bool(draw and draw.spares)
    if order.grows and not has_spares:
        refuse_at_any_size(best.with_optional_words(request))
    with _no_proof_if(order.grows, _ANOTHER_SIZE), _no_proof_if(has_spares, _ANOTHER_DRAW):
        return best.most_words(request, budget, reserve)


def _at_the_least_size(order: Order, budget: Budget) -> Puzzle:
    """Some size that gives a puzzle; then each smaller square."""
    first = _at_some_size(order, Budget(order.time_limit and max(order.time_limit, best.GRACE)))
    return best.least_square(order, first, lambda shape: _at_one_size(order, shape, budget))


def _at_some_size(order: Order, budget: Budget) -> Puzzle:
    """The first size; then a few others. The only proof is that the largest is too small."""
    request, shape = order.request, order.request.shape
    if not grown(shape, request.rules, 1, order.outline):
        try:
            return _at_one_size(order, shape, budget)
        except Impossible:
            with _no_proof_if(not lacks_room(stated_request(order)), _ANOTHER_SIZE):
                raise
    for_message = deque(shapes_for_message(request, order.outline)[1:] if request.cover else ())
    patience, tried, gapless = 2 + len(request.words) / 50, [], _without_gaps(order)
    unsettled = 0  # Of the sizes for a message, those that are ruled out at once do not count.
    while True:
        tried.append(str(shape))
        is_last = (unsettled == _MOST_SIZES - 1 or len(tried) == _MOST_SIZES_IN_ALL) or not (
            for_message if request.cover else grown(shape, request.rules, 1, order.outline)
        )
        if is_last:  # It gets all that is left, but for one more attempt on gapped steps.
            patience = budget.left / 2 if request.board.gapped_steps else budget.left
        try:
            return _at_one_size(gapless, shape, budget.portion(patience))
        except (Impossible, Unknown) as failure:
            budget.spend()
            hard = isinstance(failure, Unknown)
            unsettled += hard or not request.cover
            larger = grown(shape, request.rules, _GROWTH if hard else 1, order.outline)
            following = for_message.popleft() if for_message else larger
            if is_last or not following:
                if request.board.gapped_steps:
                    with suppress(Impossible, Unknown):
                        return _at_one_size(order, request.shape, budget)
                ending = f"no puzzle was found in {', '.join(tried)}, and no other size was tried"
                raise Unknown(f"{ending}: {failure}") from (None if hard else failure)
            shape, patience = following, patience * (1.3 if hard else 1)


@contextmanager
def _no_proof_if(left_untried: bool, advice: str) -> Iterator[None]:
    try:
        yield
    except Impossible as proof:
        if left_untried:
            raise Unknown(f"{proof}; {advice}") from None
        raise


def _refuse_without_a_search(order: Order) -> None:
    """Raise `Impossible` for the faults that no other size and no other draw could mend."""
    if draw := order.draw:
        request = best.with_optional_words(order.request) if order.fit else order.request
        if draw.keeps_count:
            refuse_at_this_count(request)
        search_would_prove_it = draw.whole_pool and not order.fit
        if len(request.words) > len(draw.drawn) and not (order.grows or search_would_prove_it):
            refuse_unusable_words(request, Candidates(request))
    elif not order.fit:
        try:
            refuse_at_any_size(order.request)
        except Impossible as proof:
            raise explained(order.request, proof, Budget(order.time_limit), order) from None


def _one_puzzle(order: Order) -> Puzzle:
    """The search within its budget, and what the order says of the puzzle beside its grid."""
    searching_on = order.fit or order.smallest
    budget = Budget(order.time_limit, best.SECONDS if searching_on else DEFAULT_SECONDS)
    try:
        puzzle = _search(order, budget)
    except Unknown as end:
        is_explained = isinstance(end.__cause__, Impossible) and end.__cause__.named_words
        cause = "" if is_explained else _likely_cause(order.request, order.draw)
        raise end.followed_by(cause) from None
    puzzle = _with_one_reading(order, puzzle, budget.portion(_SECONDS_TO_DRAW_AGAIN))
    return replace(
        puzzle,
        title=order.title,
        language=order.language,
        page_language=order.page_language,
        keep_accents=order.keep_accents,
        blocklist=order.blocklist,
        message=order.message,
        passage=order.passage,
        reference=order.reference,
        notes=(*order.notes, *puzzle.notes, *_on_a_narrow_grid(order, puzzle)),
    )


def _on_a_narrow_grid(order: Order, puzzle: Puzzle) -> Iterator[Note]:
    if order.grows and order.request.cover and min(puzzle.rows, puzzle.cols) < _LEAST_SIDE:
        size = f"{puzzle.rows}×{puzzle.cols}"
        yield Note("search", f"the grid is {size}, as no squarer one was found; add a word")


def _likely_cause(request: Request, draw: Draw | None) -> str:
    if request.camouflage > 1 and request.cover:
        return f". With {request.cover.name} there is no fill to make camouflage; drop one of them"
    if request.camouflage > 1:
        return f". Camouflage needs free cells; try --camouflage {request.camouflage - 1}"
    if request.message == () and not draw:
        return (
            ". With --no-fill, the grid should have a few cells fewer than the words have letters"
        )
    if request.message and not draw and (advice := message_advice(request)):
        return f". The message has {len(request.message)} letters{advice}"
    if request.blocked and len(request.fill) <= 2:
        return ". So few fill letters may always spell a blocked word; try --no-blocklist"
    shortest = min(request.words, key=lambda word: len(word.letters))
    if request.rules.any_angle and len(shortest.letters) == 2:
        return f". At any angle, almost any two of its letters spell {shortest.text!r}"
    return ""


def stated_request(order: Order) -> Request:
    """All that the order allows at its first size, as one request: a draw is a free choice."""
    request, draw = order.request, order.draw
    if not (draw and draw.leaves_a_choice):
        return request
    drawn = set(draw.drawn)
    fixed = tuple(word for word in request.words if word not in drawn)
    choice = tuple(replace(word, optional=True) for word in draw.drawn + draw.spares)
    count = len(request.words)
    quota = Quota(
        name=f"--count {sum(not word.secret for word in request.words)}", least=count, most=count
    )
    if not draw.keeps_count:
        quota = Quota(name="at least one word", least=1)
    return replace(request, words=fixed + choice, bounds=(*request.bounds, quota))
