"""Plant the words, then mend the draft fault by fault."""

from collections import Counter
from random import Random

from onceword.core.budget import Budget
from onceword.core.errors import Unknown
from onceword.core.request import Word
from onceword.fractal import faults
from onceword.fractal.planting import Planting
from onceword.fractal.plots import Cause, Plot
from onceword.fractal.plotting import draw_plot
from onceword.fractal.puzzle import Fractal
from onceword.fractal.request import FractalRequest
from onceword.fractal.search import FractalSearcher
from onceword.solvers.sat import Formula

_SECONDS_PER_SOLVE = 0.7
_STRAYS_PER_PLOT = 40
_REDRAWS = 30


class Drafter:
    """One try at a request. `trouble` counts, over all tries, how often each word was moved."""

    def __init__(
        self, request: FractalRequest, formula: Formula, rng: Random, trouble: Counter[Word]
    ) -> None:
        self._request, self._rng, self._trouble = request, rng, trouble
        self._planting = Planting(formula, request.weights, request.size, request.block, rng)
        if request.hide_rules:
            self._planting.show_every_letter()
        self._hosts = {word: request.host_of(word) for word in request.levels}
        self._plots: dict[Word, Plot] = {}
        self._switches: dict[Word, int] = {}
        self._strays: Counter[Word] = Counter()

    def faultless(self, budget: Budget) -> Fractal | None:
        """Rules and a grid without a fault, or None if a fresh start is the better hope."""
        for word in dict.fromkeys(self._hosts.values()):
            self._plant(word)
        for _ in range(_REDRAWS + len(self._plots)):
            outcome = self._mended(budget)
            if not isinstance(outcome, Word):
                return outcome
            self._trouble[outcome] += 1
            self._planting.uproot(self._switches[outcome])
            self._plant(outcome)
        return None

    def _plant(self, word: Word) -> None:
        plot = draw_plot(word, self._request, self._rng)
        self._plots[word], self._strays[word] = plot, 0
        self._switches[word] = self._planting.plant(word.letters, plot)

    def _mended(self, budget: Budget) -> Fractal | Word | None:
        """A draft without a fault, or a word to move, or None if no word is to blame."""
        while True:
            try:
                draft = self._planting.solve(budget.portion(_SECONDS_PER_SOLVE))
            except Unknown:
                return None
            if not draft:
                clashing = self._planting.clashing()
                words = [word for word, switch in self._switches.items() if switch in clashing]
                return self._rng.choice(words) if words else None
            if not self._forbid_faults(draft, budget):
                return draft
            ((word, strays),) = self._strays.most_common(1)
            if strays > _STRAYS_PER_PLOT:
                return word

    def _forbid_faults(self, draft: Fractal, budget: Budget) -> bool:
        """Whether there were any."""
        rude = faults.blocked_words(draft, self._request.blocked, self._plots.values(), budget)
        found: list[tuple[Cause, int | None]]
        found = [(fault, None) for fault in (*faults.dull_blocks(draft), *rude)]
        searcher = FractalSearcher(draft)
        for word, host in self._hosts.items():
            if fault := faults.stray_copy(draft, searcher, word.letters, self._plots[host], budget):
                self._strays[host] += 1
                found.append((fault, self._switches[host]))
        for fault, switch in found:
            self._planting.forbid(fault, switch)
        return bool(found)
