"""From an order to a puzzle: the loops that change the grid or the draw when one fails."""

from contextlib import suppress
from dataclasses import replace

from onceword.core.budget import DEFAULT_SECONDS, Budget
from onceword.core.errors import Impossible, Unknown
from onceword.core.geometry import Shape
from onceword.core.order import Draw, Order
from onceword.core.puzzle import Puzzle
from onceword.core.request import Quota, Request
from onceword.gen import dense
from onceword.gen.candidates import Candidates
from onceword.gen.explain.explanation import explained, refuse_with_an_explanation
from onceword.gen.hardest import hardest_of
from onceword.gen.pipeline import make_puzzle
from onceword.gen.refusals import (
    message_advice,
    refuse_at_any_size,
    refuse_at_this_count,
    refuse_unusable_words,
)
from onceword.gen.sizing import grown, shapes_for_message
from onceword.gen.wishes import with_wishes
from onceword.solvers import cpsat

_ANOTHER_DRAW = "but another --seed or --count might draw words that give a puzzle"
_MOST_SIZES = 8
_ROOMY = 0.9  # Letters a cell, below which --fit first tries for the whole list.
_SECONDS_FOR_A_ROOMY_LIST = 0.3
_GROWTH = 1.15  # Of a side, after a size that ran out of time.


def fulfil(order: Order) -> Puzzle:
    """The verified puzzle. Raises `Impossible` on a proof that there is none, or `Unknown`."""
    if order.draw:
        _refuse_whatever_is_drawn(order, order.draw)
    elif not order.fit:
        refuse_with_an_explanation(order)
    cpsat.load()
    return hardest_of(order, _one_puzzle) if order.hardest > 1 else _one_puzzle(order)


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


def _refuse_whatever_is_drawn(order: Order, draw: Draw) -> None:
    """Raise `Impossible` for the faults that no other words of the pool could mend."""
    request = dense.with_optional_words(order.request) if order.fit else order.request
    if draw.keeps_count:
        refuse_at_this_count(request)
    search_would_prove_it = draw.whole_pool and not order.fit
    if len(request.words) > len(draw.drawn) and not (order.grows or search_would_prove_it):
        refuse_unusable_words(request, Candidates(request))


def _one_puzzle(order: Order) -> Puzzle:
    searching_on = order.fit or order.smallest
    budget = Budget(order.time_limit, dense.SECONDS if searching_on else DEFAULT_SECONDS)
    try:
        puzzle = _search(order, budget)
    except Unknown as end:
        raise Unknown(f"{end}{_likely_cause(order.request, order.draw)}") from None
    return replace(
        puzzle,
        title=order.title,
        language=order.language,
        keep_accents=order.keep_accents,
        blocklist=order.blocklist,
        message=order.message,
        notes=order.notes + puzzle.notes,
    )


def _search(order: Order, budget: Budget) -> Puzzle:
    request = order.request
    if order.fit:
        return _fullest(order, budget)
    if order.smallest:
        first = _at_some_size(
            order, Budget(order.time_limit and max(order.time_limit, dense.GRACE))
        )
        return dense.least_square(
            request, order.outline, first, lambda shape: _at_one_size(order, shape, budget)
        )
    if order.grows:
        return _at_some_size(order, budget)
    try:
        return _at_one_size(order, request.shape, budget)
    except Impossible as proof:
        raise explained(stated_request(order), proof, budget, order) from None


def _fullest(order: Order, budget: Budget) -> Puzzle:
    """The whole list, with the usual spread and crossings, if that is easy; or else the most."""
    request, draw, reserve = order.request, order.draw, Budget(default=dense.GRACE)
    roomy = sum(len(word.letters) for word in request.words) < _ROOMY * len(request.shape.cells)
    with suppress(Impossible, Unknown):
        if order.grows:
            return _at_some_size(order, budget.portion(budget.left / 2))
        if draw and request.message:
            return _at_one_size(order, request.shape, budget.portion(budget.left / 2))
        if roomy:
            return _at_one_size(order, request.shape, budget.portion(_SECONDS_FOR_A_ROOMY_LIST))
    try:
        return dense.most_words(request, budget, reserve)
    except Impossible as proof:
        if draw and draw.spares:
            raise Unknown(f"{proof}; {_ANOTHER_DRAW}") from None
        if not order.grows:
            raise
        refuse_at_any_size(dense.with_optional_words(request))
        raise Unknown(f"{proof}; but another --size might give a puzzle") from None


def _likely_cause(request: Request, draw: Draw | None) -> str:
    if request.message and not draw and (advice := message_advice(request)):
        return f". The message has {len(request.message)} letters{advice}"
    if request.blocked and len(request.fill) <= 2:
        return ". So few fill letters may always spell a blocked word; try --no-blocklist"
    shortest = min(request.words, key=lambda word: len(word.letters))
    if request.rules.any_angle and len(shortest.letters) == 2:
        return f". At any angle, almost any two of its letters spell {shortest.text!r}"
    return ""


def _at_some_size(order: Order, budget: Budget) -> Puzzle:
    """The puzzle on the first of a few sizes that gives one."""
    request = order.request
    for_message = iter(shapes_for_message(request, order.outline)[1:] if request.message else ())
    shape, patience = request.shape, 2 + len(request.words) / 50
    tried: list[str] = []
    while True:
        tried.append(str(shape))
        at_limit = not grown(shape, request.rules, 1, order.outline)
        try:
            return _at_one_size(order, shape, budget if at_limit else budget.portion(patience))
        except (Impossible, Unknown) as failure:
            if at_limit and len(tried) == 1:
                raise
            budget.spend()
            hard = isinstance(failure, Unknown)
            larger = grown(shape, request.rules, _GROWTH if hard else 1, order.outline)
            following = next(for_message, None) if request.message else larger
            if not following or len(tried) == _MOST_SIZES:
                sizes = ", ".join(tried)
                raise Unknown(
                    f"no puzzle was found in {sizes}, and no other size was tried: {failure}"
                ) from None
            shape, patience = following, patience * (1.3 if hard else 1)


def _at_one_size(order: Order, shape: Shape, budget: Budget) -> Puzzle:
    request, draw = with_wishes(replace(order.request, shape=shape)), order.draw
    if not (draw and draw.leaves_a_choice):
        return make_puzzle(request, budget)
    try:
        return make_puzzle(request, budget.portion(0.1 + len(request.words) / 100))
    except (Impossible, Unknown):
        budget.spend()
    try:
        return make_puzzle(stated_request(replace(order, request=request)), budget)
    except Impossible as proof:
        if draw.whole_pool:
            raise
        raise Unknown(f"{proof}; {_ANOTHER_DRAW}") from None
