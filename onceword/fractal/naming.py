"""Namings of the blocks of level 2 under which every word appears.

Blocks are named one at a time. A branch ends when some word cannot appear even if each unnamed
block may be any unused letter, and a different one each time. So no naming that fits is missed.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from onceword.core import prices
from onceword.core.budget import Budget
from onceword.core.letters import Letters
from onceword.fractal.puzzle import Fractal, Rows
from onceword.fractal.search import FractalSearcher

Naming = Mapping[str, int]
"""The number of the block of each letter that has one so far."""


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
            if not searcher.first_level(word, budget):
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
