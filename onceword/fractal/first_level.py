"""Where words could stand on a level 1 of unnamed blocks, and what that would name the blocks."""

from collections.abc import Iterator, Sequence
from functools import cache
from heapq import nlargest
from itertools import product

from onceword.core import prices
from onceword.core.bitboard import positions
from onceword.core.budget import Budget
from onceword.core.letters import Letters
from onceword.core.rules import COMPASS
from onceword.fractal.naming import Blocks, Naming


class FirstLevelPlaces:
    """A partial naming is held as a bit for each pair of a letter and its block."""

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


_Beam = dict[int, tuple[int, int, tuple[Letters, ...]]]
"""For each partial naming: the letters placed, the pairs barred and the words placed."""


def _best(beam: _Beam, width: int, budget: Budget) -> _Beam:
    """A letter that names a new block is no evidence, so only the others count."""
    budget.spend(len(beam) * prices.NAMING_RANK)

    def evidence(pairs: int) -> tuple[int, int]:
        placed, _, words = beam[pairs]
        return placed - pairs.bit_count() - len(words), -len(words)

    return {pairs: beam[pairs] for pairs in nlargest(width, beam, key=evidence)}
