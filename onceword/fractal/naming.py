"""Give each block of level 2 a letter, so that every word appears.

Words on level 1 name the blocks that they cover (`FirstLevelPlaces`). The other blocks are named
one at a time (`Namer`). A `Survey` runs both, to find a naming and all that differs in its rivals.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from heapq import nlargest
from itertools import combinations, product

from onceword.core import prices
from onceword.core.bitboard import positions
from onceword.core.budget import Budget
from onceword.core.errors import Unknown
from onceword.core.letters import Letters
from onceword.core.rules import COMPASS
from onceword.fractal.puzzle import Fractal, Rows
from onceword.fractal.solving import FractalSearcher

Naming = Mapping[str, int]
"""The number of the block of each letter that has one so far."""

_Beam = dict[int, tuple[int, int, tuple[Letters, ...]]]
"""For each partial naming: the letters placed, the pairs barred and the words placed."""

_BEAM_WIDTHS = (1_000, 8_000)
_SMALL_ALPHABET = 7  # All its namings can be tried.


@dataclass(frozen=True)
class Blocks:
    """Level 1 as a grid of block numbers. There are as many `blocks` as `letters`."""

    letters: Letters
    blocks: tuple[Rows, ...]
    grid: tuple[tuple[int, ...], ...]

    @property
    def unseen(self) -> range:
        """The numbers of the blocks that stand in for those which level 2 does not show."""
        return range(max(map(max, self.grid)) + 1, len(self.blocks))

    def named(self, naming: Naming) -> Fractal:
        """The puzzle at level 1, with any unnamed blocks given the unused letters in order."""
        names = {block: letter for letter, block in naming.items()}
        unnamed = [block for block in range(len(self.blocks)) if block not in names]
        names |= zip(unnamed, [x for x in self.letters if x not in naming], strict=True)
        rules = {letter: self.blocks[block] for block, letter in names.items()}
        return Fractal(
            rules={letter: rules[letter] for letter in self.letters},
            grid=tuple(tuple([names[block] for block in row]) for row in self.grid),
        )


class Namer:
    """Completes namings, and misses none that fits.

    A branch ends when some word cannot appear even if each unnamed block may be any unused
    letter, and a different one each time.
    """

    def __init__(self, blocks: Blocks, words: Sequence[Letters]) -> None:
        self._blocks, self._words = blocks, sorted(words, key=len, reverse=True)
        uses = Counter(x for block in blocks.blocks for row in block for x in row)
        self._order = sorted(blocks.letters, key=lambda letter: -uses[letter])
        self._cells = len(blocks.grid) * len(blocks.grid[0])

    def first_level_words(self) -> list[Letters]:
        """The words that no blocks spell, however they are laid: only level 1 can hold them."""
        if self._blocks.unseen:
            return []
        searcher = FractalSearcher(self._blocks.named({}), free=self._blocks.letters)
        return [word for word in self._words if not searcher.has_parent(word)]

    def may_fit(self, naming: Naming, budget: Budget) -> bool:
        """False only if no completion of the naming fits. It is exact for a whole naming."""
        budget.spend(self._cells * prices.NAMING_CELL)
        free = [letter for letter in self._blocks.letters if letter not in naming]
        searcher = FractalSearcher(self._blocks.named(naming), free=free)
        for index, word in enumerate(self._words):
            budget.spend(prices.NAMING_WORD)
            if not searcher.appears(word, budget):
                # The word that ends one branch is the likeliest to end the next.
                self._words.insert(0, self._words.pop(index))
                return False
        return True

    def completions(
        self, naming: Naming, wanted: Callable[[Naming], bool], budget: Budget
    ) -> Iterator[Naming]:
        """Each whole naming that extends this one and fits, but for branches not `wanted`."""
        if not (wanted(naming) and self.may_fit(naming, budget)):
            return
        letter = next((letter for letter in self._order if letter not in naming), None)
        if letter is None:
            yield naming
            return
        for block in sorted(set(range(len(self._order))) - set(naming.values())):
            yield from self.completions({**naming, letter: block}, wanted, budget)


class FirstLevelPlaces:
    """Where words could stand on a level 1 of unnamed blocks, and what that would name them.

    A partial naming is held as a bit for each pair of a letter and its block.
    """

    def __init__(self, blocks: Blocks, words: Sequence[Letters], budget: Budget) -> None:
        self._blocks, self._count = blocks, len(blocks.letters)
        self._number = {letter: index for index, letter in enumerate(blocks.letters)}
        self._rivals = cache(self._rivals_of)
        self._places = {word: self._places_of(word, budget) for word in words}

    def likeliest(self, certain: Sequence[Letters], width: int, budget: Budget) -> list[Letters]:
        """The words that join the `certain` ones with the most coincidences; longest first."""
        beam: _Beam = {0: (0, 0, ())}
        others = [word for word in self._places if word not in certain]
        for word in (*certain, *sorted(others, key=lambda w: (-len(w), len(self._places[w])))):
            places, grown = self._places[word], {} if word in certain else dict(beam)
            budget.spend(len(beam) * len(places) * prices.NAMING_PLACE)
            for pairs, (placed, barred, words) in beam.items():
                for more in [more for more in places if not more & barred]:
                    if placed + len(word) > grown.get(pairs | more, (0,))[0]:
                        state = placed + len(word), barred | places[more], (*words, word)
                        grown[pairs | more] = state
                if len(grown) > 20 * width:
                    grown = _best(grown, width, budget)
            beam = _best(grown, width, budget)
        return list(next(iter(beam.values()))[2][len(certain) :]) if beam else []

    def namings(self, words: Sequence[Letters], budget: Budget) -> Iterator[Naming]:
        """Every least naming under which all these words stand on level 1."""
        stack, seen = [(0, 0, 0)], set()
        while stack:
            done, pairs, barred = stack.pop()
            if (done, pairs) in seen:
                continue
            seen.add((done, pairs))
            if done == len(words):
                named = (divmod(pair, self._count) for pair in positions(pairs))
                yield {self._blocks.letters[letter]: block for letter, block in named}
                continue
            places = self._places[words[done]]
            budget.spend(len(places) * prices.NAMING_PLACE + prices.NAMING_BRANCH)
            stack += [(done + 1, pairs | p, barred | places[p]) for p in places if not p & barred]

    def _places_of(self, word: Letters, budget: Budget) -> dict[int, int]:
        """The pairs of each line that repeats as the word does, and the pairs that they bar."""
        grid, last = self._blocks.grid, len(word) - 1
        rows, cols = range(len(grid)), range(len(grid[0]))
        budget.spend(len(rows) * len(cols) * len(COMPASS) * prices.NAMING_LINE)
        places, different = {}, len(set(word))
        for row, col, (down, across) in product(rows, cols, COMPASS.values()):
            if row + last * down in rows and col + last * across in cols:
                line = [grid[row + i * down][col + i * across] for i in range(len(word))]
                pairs = set(zip(word, line, strict=True))
                if len(pairs) == len(set(line)) == different:
                    bits = barred = 0
                    for letter, block in pairs:
                        bits |= 1 << self._number[letter] * self._count + block
                        barred |= self._rivals(self._number[letter], block)
                    places[bits] = barred
        return places

    def _rivals_of(self, letter: int, block: int) -> int:
        count = self._count
        same_block = sum(1 << other * count + block for other in range(count))
        return same_block ^ ((1 << count) - 1) << letter * count


def _best(beam: _Beam, width: int, budget: Budget) -> _Beam:
    """A letter that names a new block is no evidence, so only the others count."""
    budget.spend(len(beam) * prices.NAMING_RANK)

    def evidence(pairs: int) -> tuple[int, int]:
        placed, _, words = beam[pairs]
        return placed - pairs.bit_count() - len(words), -len(words)

    return {pairs: beam[pairs] for pairs in nlargest(width, beam, key=evidence)}


class Survey:
    """`naming` fits, and so does one that differs from it on each letter of `varying`.

    If `assumed` is not None, no other letter varies while those words stand on level 1.
    """

    def __init__(self, blocks: Blocks, words: Sequence[Letters], budget: Budget) -> None:
        self.blocks = blocks
        self.naming: Naming | None = None
        self.varying: set[str] = set()
        self.assumed: list[Letters] | None = None
        self._namer = Namer(blocks, words)
        self._certain = self._namer.first_level_words()
        self._places = FirstLevelPlaces(blocks, words, budget)

    @property
    def proves_none(self) -> bool:
        """Whether no naming fits. Blocks that level 2 does not show would allow no such proof."""
        return not self.naming and self.assumed == [] and not self.blocks.unseen

    def run(self, budget: Budget) -> None:
        """Assume the likeliest words of level 1, then ever fewer of them, as the budget allows."""
        if len(self.blocks.letters) <= _SMALL_ALPHABET:
            self._exhaust([], budget)
            return
        for width in _BEAM_WIDTHS:
            words = self._places.likeliest(self._certain, width, budget)
            while not self.naming and self._exhaust(words, budget.portion(budget.left / 2)):
                if not words:
                    return
                if not self.naming:
                    words = words[:-1]
            if self.naming:
                self._assume_less(words, budget)
                return
        self._exhaust([], budget)

    def pinned(self, budget: Budget) -> set[str]:
        """The letters whose blocks the assumed words settle with no help from deeper ones."""
        pairs = set((self.naming or {}).items())
        try:
            for naming in self._places.namings(self.assumed or (), budget):
                pairs &= set(naming.items())
        except Unknown:
            return set()
        return {letter for letter, _ in pairs}

    def _assume_less(self, words: list[Letters], budget: Budget) -> None:
        part = budget.portion(budget.left / 4)
        # Where a letter has no block, only words on level 1 can settle the others.
        while self.assumed and not self.blocks.unseen and self._exhaust(words := words[:-1], part):
            pass
        if self.assumed != []:
            with suppress(Unknown):
                self._try_swaps(budget.portion(budget.left / 4))

    def _try_swaps(self, budget: Budget) -> None:
        """The nearest rivals, which may well break the assumption."""
        naming = self.naming or {}
        for one, other in combinations(naming, 2):
            swapped = {**naming, one: naming[other], other: naming[one]}
            if self._is_news(swapped) and self._namer.may_fit(swapped, budget):
                self.varying |= {one, other}

    def _exhaust(self, words: list[Letters], budget: Budget) -> bool:
        """Whether every naming with these words on level 1 was accounted for within the budget."""
        try:
            for start in self._places.namings([*self._certain, *words], budget):
                for naming in self._namer.completions(start, self._is_news, budget):
                    first = self.naming = self.naming or naming
                    self.varying |= {x for x in naming if naming[x] != first[x]}
        except Unknown:
            return False
        if self.naming or not words:
            self.assumed = words
        return True

    def _is_news(self, naming: Naming) -> bool:
        """Whether a completion could be the first naming, or put another letter in doubt."""
        first = self.naming
        return not first or any(
            naming.get(letter) != first[letter] for letter in first.keys() - self.varying
        )
