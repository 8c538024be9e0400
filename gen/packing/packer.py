"""The packing search. It only proposes: its layout is a hint, and CP-SAT has the last word.

A greedy pass lays each word where the wishes would have it. If that leaves words over or demands
unmet, the annealer takes over.
"""

from collections.abc import Iterable
from itertools import islice
from random import Random

from onceword.core import prices
from onceword.core.budget import Budget
from onceword.core.geometry import Cell, Placement
from onceword.core.request import Layout, Request
from onceword.core.weave import Look
from onceword.gen.candidates import Candidates
from onceword.gen.packing.annealer import Annealer
from onceword.gen.packing.chooser import Chooser
from onceword.gen.packing.partial_layout import PartialLayout
from onceword.solvers.clashes import ClashSearch

_GENTLE_MOVES_A_WORD = 2  # Moves that heed the wishes, before all else gives way to overlap.
_TIGHTENING_A_WORD, _MOST_TIGHTENING = 0.012, 5.0  # Seconds.
_TRIES_TO_AVOID, _ROOM_TO_AVOID = 4, 0.95  # With fewer letters a cell than this.


class Packer:
    """Keeps one layout, and improves it each time it is asked."""

    def __init__(self, request: Request, candidates: Candidates, rng: Random) -> None:
        self._request = request
        self._rng = rng
        self._partial = PartialLayout(request)
        self._chooser = Chooser(request, candidates, self._partial, rng)
        self._words = [word for word in range(len(request.words)) if candidates.usable(word)]
        self._annealer = Annealer(request, self._words, self._partial, self._chooser, rng)
        self._has_looks = any(isinstance(wish, Look) for wish in request.wishes)
        self._has_looks &= not self._annealer.paver
        self._gentle_moves = _GENTLE_MOVES_A_WORD * len(self._words) * self._has_looks
        is_roomy = request.letter_count < _ROOM_TO_AVOID * len(request.shape.cells)
        self._tries_to_avoid = _TRIES_TO_AVOID * (is_roomy and not request.cover)

    @property
    def satisfied(self) -> bool:
        return self._annealer.satisfied

    def pack(self, budget: Budget) -> Layout:
        """The layout, once it is satisfying and spells nothing by chance, or the budget ends."""
        self._spread()
        for temperature in self._annealer.cooling(budget):
            if not self.satisfied:
                self._gentle_moves -= 1
                self._partial.watch_the_fabric(on=self._gentle_moves >= 0)
                self._annealer.move(temperature)
            elif self._evict_clashes(budget):
                self._spread()
            else:
                break
        return dict(self._partial.layout)

    def alternatives(self, word: int, count: int) -> list[Placement]:
        """The best other places for a word of the layout, given where the others are."""
        self._partial.watch_the_fabric(on=True)
        old = self._partial.lift(word)
        best = list(islice(self._chooser.by_the_wishes(word, 1, count), count))
        self._partial.lay(word, old)
        return best

    def pack_most(self, budget: Budget) -> Layout:
        """The fullest satisfying layout met before the budget ends; empty if there was none."""
        layout, best = self._partial.layout, dict[int, Placement]()
        self._spread()
        for temperature in self._annealer.cooling(budget):
            if len(layout) > len(best) and self.satisfied and not self._evict_clashes(budget):
                best = dict(layout)
            if len(best) == len(self._words):
                break
            self._annealer.move(temperature)
        return best

    def adopt(self, layout: Layout) -> None:
        """Go on from another layout."""
        partial = self._partial
        for word in [word for word, old in partial.layout.items() if layout.get(word) != old]:
            partial.lift(word)
        for word, placement in layout.items():
            if word not in partial.layout:
                partial.lay(word, placement)

    def vacate(self, cells: Iterable[Cell]) -> None:
        """Empty one of these cells, unless one is empty already. Its words will not return."""
        crowds = [self._partial.words_at[cell] for cell in sorted(cells)]
        crowds = [crowd for crowd in crowds if self._annealer.pinned.isdisjoint(crowd)] or [[]]
        fewest = min(map(len, crowds))
        for word in list(self._rng.choice([crowd for crowd in crowds if len(crowd) == fewest])):
            self._chooser.ban(word, self._partial.lift(word))

    def _evict_clashes(self, budget: Budget) -> bool:
        """Break up what is spelt by chance where no fill could help; say if there was any."""
        request, layout = self._request, dict(self._partial.layout)
        budget.charge(prices.clash_search(request))
        search, cells = ClashSearch(request, layout), request.bare_grid(layout)
        paths = [clash.path for clash in islice(search.clashes(cells), len(layout))]
        if self._tries_to_avoid and (avoided := search.avoided(cells)):
            self._tries_to_avoid -= 1
            paths += avoided
        covered = request.letters_laid(layout) if paths else {}
        for path in paths:
            # A clash made by a message alone goes when words move, and its letters with them.
            self.vacate(
                [cell for cell in path if cell in covered] or [self._rng.choice(list(covered))]
            )
        return bool(paths)

    def tighten(self, budget: Budget) -> None:
        """Go on moving words for more crossings, and end with the best layout that was met."""
        budget = budget.portion(min(_TIGHTENING_A_WORD * len(self._words), _MOST_TIGHTENING))
        self._partial.watch_the_fabric(on=True)
        best, to_beat = dict(self._partial.layout), self._annealer.score()
        for temperature in self._annealer.cooling(budget):
            self._annealer.move(temperature)
            if self._annealer.score() > to_beat and self.satisfied:
                best, to_beat = dict(self._partial.layout), self._annealer.score()
        self.adopt(best)

    def _spread(self) -> None:
        """Lay the missing words, the hardest to place first."""
        partial = self._partial
        partial.watch_the_fabric(on=self._has_looks)
        missing = sorted(self._annealer.missing(), key=self._ease)
        if paver := self._annealer.paver:  # Pins have no choice, so they go down before it starts.
            unpinned = [word for word in missing if word not in self._annealer.pinned]
            self._lay_comfortably([word for word in missing if word in self._annealer.pinned])
            paver.pave(unpinned)
        else:
            self._lay_comfortably(missing)

    def _lay_comfortably(self, missing: list[int]) -> None:
        for done, word in enumerate(missing):
            if self._annealer.has_room_for(word) and (
                placement := self._chooser.comfortable(word, to_come=len(missing) - done)
            ):
                self._partial.lay(word, placement)

    def _ease(self, word: int) -> tuple[bool, int]:
        """Pinned words, then needed ones from the longest, then others from the shortest."""
        length = len(self._request.words[word].letters)
        if self._request.words[word].optional:
            return True, 0 if self._request.cover else length
        return word not in self._annealer.pinned, -length
