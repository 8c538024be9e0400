"""One puzzle at other sizes than its words would take, and the largest that its page has room for.

No size is worked out here: the real layout is asked, with a puzzle that stands in for the order.
"""

from bisect import bisect_left
from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import cycle, islice
from math import ceil

from onceword.core.errors import Impossible, InputError
from onceword.core.letters import Letters
from onceword.core.puzzle import PlacedWord, Puzzle
from onceword.core.request import Crossings, Order, Request, Word
from onceword.gen.candidates import Candidates
from onceword.gen.refusals import refuse_unusable_words
from onceword.gen.sizing import square, with_room_for_camouflage
from onceword.render.blocks import DoesNotFit
from onceword.render.drawing import LEAST_TEXT
from onceword.resolve import Resolver

Layout = Callable[[Puzzle, float | None], object]
"""Lays out a puzzle's pages with letters of at least some size, or raises `DoesNotFit`."""

# Letters a cell. The search still places a packed list readily, if its words are free to cross.
_TIGHT, _PACKED = 0.85, 1.0
_AXES_TO_PACK = 3
_LEAST_SIDE = 5
_THINNINGS = (1, 0.9, 0.8, 0.7, 0.6, 0.5, 0.4)


class LettersTooLarge(DoesNotFit):
    """No grid that holds the words has room for the stated letters."""

    largest: int | None = None
    """The largest size that would do, if any would."""


@dataclass(frozen=True)
class Page:
    """Where a puzzle is to be printed. It must fit `own`, and should fit the `others` too."""

    own: Layout
    others: Sequence[Layout] = ()
    letter_size: float | None = None

    @property
    def own_alone(self) -> "Page":
        return replace(self, others=())

    def with_letters(self, size: float) -> "Page":
        return replace(self, letter_size=size)

    def prints(self, order: Order) -> bool:
        return self.holds(stand_in_for(order))

    def holds(self, puzzle: Puzzle) -> bool:
        try:
            for layout in (*self.others, self.own):
                layout(puzzle, self.letter_size)
        except InputError as error:  # No size mends another fault, and printing reports it.
            return not isinstance(error, DoesNotFit)
        return True


class Resizable:
    """The orders that one puzzle could have. `natural` is the one for a page of any size."""

    def __init__(
        self, resolver: Resolver, seed: int, deck: Iterable[Word], fresh: Container[Letters] = ()
    ) -> None:
        self._resolver, self._deal = resolver, (seed, deck, fresh)
        self.natural = resolver.order(seed, deck, fresh)
        self.side = side_of(self.natural)

    def with_its_words(self, side: int, density: float = _TIGHT) -> Order | None:
        """The same words in a grid of this side, if that is likely to hold them."""
        order = self.natural
        if side == self.side:
            return order
        request = replace(order.request, shape=square(side, order.outline))
        if request.cover:
            return None
        if side < self.side and not _is_roomy_enough(request, order, density):
            plainer = None if order.draw else self._resolver.in_a_plainer_shape(order, side, side)
            holds = plainer and _is_roomy_enough(plainer.request, plainer, density)
            return plainer if holds else None
        return replace(order, request=request)

    def at(self, side: int) -> Iterator[Order]:
        """The best order for this side; and then, from a pool, ever lighter draws."""
        is_redrawn = self.natural.draw and side < self.side
        if not is_redrawn and (order := self.with_its_words(side, self._most_density)):
            yield order
        if not self.natural.draw:
            return
        for thinning in _THINNINGS:
            resolver = self._resolver.scaled(side, self.natural.request.shape, thinning)
            with suppress(InputError, Impossible):  # Too few of the words are short enough.
                order = resolver.order(*self._deal)
                if order.request.cover:
                    yield order
                elif _is_roomy_enough(order.request, order, _TIGHT):
                    yield _without_wider_spares(order)

    @cached_property
    def _most_density(self) -> float:
        request = self.natural.request
        caps = [each.most for each in request.demands if isinstance(each, Crossings)]
        crosses_freely = len(set(request.board.axes.values())) >= _AXES_TO_PACK
        is_capped = any(most is not None for most in caps)
        return _PACKED if crosses_freely and not (is_capped or request.shape.holes) else _TIGHT

    @cached_property
    def least_side(self) -> int:
        sides = range(min(_LEAST_SIDE, self.side), self.side)
        return sides.start + bisect_left(sides, True, key=lambda side: any(self.at(side)))

    def printed_at(self, side: int, page: Page, *, thinned: bool = True) -> Order | None:
        orders = islice(self.at(side), None if thinned else 1)
        order = next(filter(page.prints, orders), None)
        if order and order.grows and side < self.side and not page.own_alone.prints(self.natural):
            return replace(order, grows=False)  # It would only grow off the page.
        return order

    def largest_on(self, page: Page) -> Order:
        """The order nearest to the natural one that prints.

        If none does, a stated letter size is refused here, and anything else by the page itself.
        """
        for thinned in (False, True) if self.natural.draw else (False,):
            for asked in (page, page.own_alone) if page.others else (page,):
                for side in range(self.side, self.least_side - 1, -1):
                    if order := self.printed_at(side, asked, thinned=thinned):
                        return order
        *_, tightest = self.at(self.least_side)
        if page.letter_size:
            raise self._refusal(tightest, page.own_alone, page.letter_size)
        return tightest if self.natural.draw else self.natural

    def _refusal(self, tightest: Order, page: Page, wanted: float) -> LettersTooLarge:
        request = tightest.request
        longest = max(request.words, key=lambda word: len(word.letters))
        cause = f"its {len(request.words)} entries have {request.letter_count} letters, and need"
        if len(longest.letters) == self.least_side:
            cause = f"{longest.text!r} has {len(longest.letters)} letters, and needs"
        advice = "shorten or split the list, or use a larger page"
        if largest := largest_letters(
            wanted, lambda size: page.with_letters(size).prints(tightest)
        ):
            advice = f"--letter-size {largest} is the largest that fits; or {advice}"
        refusal = LettersTooLarge(
            f"{cause} a grid of {request.shape}, which does not fit the page with its list and"
            f" letters of {wanted:g} pt; {advice}",
            option="letter_size",
        )
        refusal.largest = largest
        return refusal


def largest_letters(below: float, fits: Callable[[int], bool]) -> int | None:
    """The largest whole size of letters that fits, if any does."""
    sizes = range(ceil(below) - 1, ceil(LEAST_TEXT) - 1, -1)
    return next(iter(sizes[bisect_left(sizes, True, key=fits) :]), None)


def side_of(order: Order) -> int:
    return max(order.request.shape.rows, order.request.shape.cols)


def stand_in_for(order: Order) -> Puzzle:
    """A puzzle with the order's shape, rules and words, but no true answers."""
    request = order.request
    shape, letters = request.shape, cycle(letter for letter, _ in request.fill)
    cells = [None if c in shape.holes else next(letters) for c in range(shape.rows * shape.cols)]
    words = [
        PlacedWord(word.text, "".join(word.letters), 0, 0, (0, 1), word.secret, word.clue)
        for word in request.words
    ]
    return Puzzle(
        grid=shape.grid(cells),
        words=tuple(words),
        title=order.title,
        rules=request.rules,
        language=order.language,
        page_language=order.page_language,
        keep_accents=order.keep_accents,
        message=order.message,
        passage=order.passage,
        reference=order.reference,
    )


def _without_wider_spares(order: Order) -> Order:
    """The page is tried with the drawn words, so none may be swapped for a longer entry."""

    def length(word: Word) -> int:
        return len(word.text) + len(word.clue or "")

    assert order.draw
    longest = max(map(length, order.request.words))
    spares = tuple(word for word in order.draw.spares if length(word) <= longest)
    return replace(order, draw=replace(order.draw, spares=spares, whole_pool=False))


def _is_roomy_enough(request: Request, order: Order, density: float) -> bool:
    shape, longest = request.shape, max(len(word.letters) for word in request.words)
    if request.letter_count > density * len(shape.cells) or longest > max(shape.rows, shape.cols):
        return False
    if with_room_for_camouflage(request, order.outline) != shape:
        return False
    if shape.holes or any(word.pin for word in request.words):
        try:
            refuse_unusable_words(request, Candidates(request))
        except (Impossible, InputError):
            return False
    return True
