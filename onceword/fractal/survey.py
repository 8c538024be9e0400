"""Find a naming of the blocks, and the letters on which other namings differ from it."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import combinations

from onceword.core.budget import Budget
from onceword.core.errors import Unknown
from onceword.core.letters import Letters
from onceword.fractal.first_level import FirstLevelPlaces
from onceword.fractal.naming import Blocks, Namer, Naming

_BEAM_WIDTHS = (1_000, 8_000)
_SMALL_ALPHABET = 7  # All its namings can be tried.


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
