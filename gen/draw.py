"""Dealing a puzzle its words from a pool, and a book's puzzles theirs from a deck."""

from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import chain, islice
from random import Random

from onceword.core.letters import Letters
from onceword.core.nesting import nested_pairs
from onceword.core.puzzle import Puzzle
from onceword.core.request import Draw, Order, Request, Word
from onceword.gen.candidates import Candidates

_MOST_SPARES = 40


def usable_words(
    request: Request, pool: Iterable[Word], reasons: list[str], any_size: bool
) -> Iterator[Word]:
    """The words that have a place on the board; `reasons` collects why others have none.

    Those that have one only on a gapped step come last.
    """
    gapless, with_gaps = request.without_gaps(), []
    # A word this short fits along the compass, where no other step walks the same cells.
    roomy = min(request.shape.rows, request.shape.cols) - 2 * request.rules.wrap
    if request.absent or request.shape.holes:
        roomy = 0
    for word in pool:
        if request.absent and (spelt := next(filter(word.spells, request.absent), None)):
            reasons.append(f"{word.text!r} spells the absent word {spelt.text!r}")
        elif request.camouflage > 1 and len(word.letters) == 2:
            reasons.append(f"{word.text!r} has two letters, so camouflage would repeat it")
        elif any_size or len(word.letters) <= roomy or _alone(word, gapless).usable(0):
            yield word
        elif reason := _alone(word, request).why_unusable(0):
            reasons.append(reason)
        else:
            with_gaps.append(word)
    yield from with_gaps


def _alone(word: Word, request: Request) -> Candidates:
    return Candidates(replace(request, words=(word,)))


def deal(
    pool: Iterable[Word],
    beside: Sequence[Word],
    enough: Callable[[int, int], bool],
    fresh: Container[Letters] = (),
) -> Draw:
    """Words from the top of the pool until there are `enough(words, letters)`, or it runs out.

    A word that holds another, or stands inside one, is taken only when no others are left;
    if it is `fresh`, when no other fresh ones are.
    """
    rest = iter(pool)
    taken = [text for word in beside for text in word.both_ways]
    passed_over: list[Word] = []
    drawn: list[Word] = []
    letters = 0
    while not enough(len(drawn), letters) and (word := _next(rest, taken, passed_over, fresh)):
        taken += word.both_ways
        drawn.append(word)
        letters += len(word.letters)
    spares = tuple(islice(chain(rest, passed_over), _MOST_SPARES + 1))
    return Draw(
        drawn=tuple(drawn), spares=spares[:_MOST_SPARES], whole_pool=len(spares) <= _MOST_SPARES
    )


def dealt_without(order: Order, unwanted: Word) -> Order | None:
    """The order with one word taken out of its pool, unless too few would be left."""
    draw = order.draw
    assert draw
    kept = [word for word in draw.drawn + draw.spares if word != unwanted]
    fixed = tuple(word for word in order.request.words if word not in draw.drawn)
    again = deal(kept, fixed, lambda words, _: words == len(draw.drawn))
    if len(again.drawn) < (len(draw.drawn) if draw.keeps_count else 1):
        return None
    return replace(
        order,
        request=replace(order.request, words=again.drawn + fixed),
        draw=replace(again, whole_pool=False, keeps_count=draw.keeps_count),
    )


def nesting_words(order: Order, puzzle: Puzzle) -> list[Word]:
    """Those of the pool's words that make up one nested pair of the puzzle, if any do."""
    if not (draw := order.draw):
        return []
    pool = {"".join(word.letters): word for word in draw.drawn + draw.spares}
    pairs = ([pool[w.letters] for w in pair if w.letters in pool] for pair in nested_pairs(puzzle))
    return next(filter(None, pairs), [])


def _next(
    rest: Iterator[Word], taken: list[str], passed_over: list[Word], fresh: Container[Letters]
) -> Word | None:
    for word in rest:
        fresh_one_waits = bool(passed_over) and passed_over[0].letters in fresh
        would_repeat = fresh_one_waits and word.letters not in fresh
        if not (would_repeat or _nests(word, taken)):
            return word
        passed_over.append(word)
        if would_repeat:
            break
    return passed_over.pop(0) if passed_over else None


def _nests(word: Word, taken: list[str]) -> bool:
    text = word.both_ways[0]
    return text in "|".join(taken) or any(map(text.__contains__, taken))


class Deck:
    """A pool that is dealt from again and again, and repeats no word until it is used up.

    Shuffles go by position, so that mending a word's spelling moves no other word.
    `seen` holds the words that the book has used, and is shared by the decks of one list.
    """

    def __init__(self, pool: Sequence[Word], rng: Random, seen: set[Letters]) -> None:
        self._rng = rng
        self._seen = seen
        shuffled = rng.sample(pool, len(pool))
        self.fresh = {word.letters: word for word in shuffled if word.letters not in seen}
        self._spent = [word for word in shuffled if word.letters in seen]

    def __iter__(self) -> Iterator[Word]:
        yield from self.fresh.values()
        yield from self._next_round

    def take(self, words: Iterable[Word]) -> None:
        """Record a deal. One that reached the spent words starts a new round."""
        words = list(words)
        self._seen.update(word.letters for word in words)
        last = [word for word in words if self.fresh.pop(word.letters, None)]
        if len(last) < len(words):
            again = set(words).difference(last)
            rest = [word for word in self._next_round if word not in again] + last
            self.fresh |= {word.letters: word for word in rest}
            self._spent = [word for word in words if word in again]
        else:
            self._spent += last
        self.__dict__.pop("_next_round", None)

    @cached_property
    def _next_round(self) -> list[Word]:
        return self._rng.sample(self._spent, len(self._spent))
