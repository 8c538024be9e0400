"""The packing search. It only proposes: its layout is a hint, and CP-SAT has the last word.

A greedy pass spreads the words over the directions and the grid. If that leaves words over or
bounds unmet, annealed ruin-and-recreate takes over: lift the words that touch a small window,
and put unplaced words back, in random order, where they overlap most.
"""

from collections.abc import Iterable, Iterator
from itertools import islice
from math import exp, inf
from random import Random

from onceword.core import prices
from onceword.core.budget import Budget
from onceword.core.geometry import Cell, Path, Placement
from onceword.core.request import Layout, Request
from onceword.gen.candidates import Candidates
from onceword.gen.packing.chooser import Chooser
from onceword.gen.packing.partial_layout import PartialLayout
from onceword.solvers.clashes import ClashSearch

_HOT, _COLD = 1.1, 0.5
_PER_WORD, _PER_CELL = 2.0, 0.8
_PER_UNIT_MISSED, _PER_CELL_OFF_THE_COVER = 3.0, 1.0
_LAG_ALLOWED = 0.15
_WINDOW = 3
_TRIES_TO_AVOID = 4
_MOST_RETRIED = 5  # Unplaced words that one move tries; more moves beat longer ones.


class Packer:
    """Keeps one layout, and improves it each time it is asked."""

    def __init__(self, request: Request, candidates: Candidates, rng: Random) -> None:
        self._request = request
        self._rng = rng
        self._partial = PartialLayout(request)
        self._chooser = Chooser(request, candidates, self._partial, rng)
        self._words = [word for word in range(len(request.words)) if candidates.usable(word)]
        self._optional = [word.optional for word in request.words]
        self._pinned = {word for word in self._words if request.words[word].pin}
        self._cover = request.cover
        self._crossing_demands = request.crossing_demands
        self._quota_demands = [(i, q) for i, q in enumerate(self._partial.quotas) if not q.wish]

    @property
    def satisfied(self) -> bool:
        """Whether the layout holds every word that it must, within the demanded bounds."""
        return not (self._partial.letters_owed or self._missed() or self._off_the_cover())

    def pack(self, budget: Budget) -> Layout:
        """The layout, once it is satisfying and spells nothing by chance, or the budget ends."""
        self._spread()
        for temperature in self._cooling(budget):
            if not self.satisfied:
                self._move(temperature)
            elif self._evict_clashes(budget):
                self._spread()
            else:
                self._avoid()
                break
        return dict(self._partial.layout)

    def pack_most(self, budget: Budget) -> Layout:
        """The fullest satisfying layout met before the budget ends; empty if there was none."""
        layout, best = self._partial.layout, dict[int, Placement]()
        self._spread()
        for temperature in self._cooling(budget):
            if len(layout) > len(best) and self.satisfied and not self._evict_clashes(budget):
                best = dict(layout)
            if len(best) == len(self._words):
                break
            self._move(temperature)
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
        crowds = [crowd for crowd in crowds if self._pinned.isdisjoint(crowd)] or [[]]
        fewest = min(map(len, crowds))
        for word in list(self._rng.choice([crowd for crowd in crowds if len(crowd) == fewest])):
            self._chooser.ban(word, self._partial.lift(word))

    def _cooling(self, budget: Budget) -> Iterator[float]:
        """A temperature for each move, falling until the budget ends."""
        whole, on_the_clock = budget.left, budget.clock_left
        yield _HOT
        while True:
            budget.charge(self._chooser.take_work() + prices.PACKER_MOVE)
            if budget.exhausted:
                return
            to_go = budget.left / whole
            if on_the_clock < inf:  # A machine so slow that the clock will stop it must still cool.
                to_go = min(to_go, budget.clock_left / on_the_clock + _LAG_ALLOWED)
            yield _COLD * (_HOT / _COLD) ** to_go

    def _evict_clashes(self, budget: Budget) -> bool:
        """Break up what is spelt by chance where no fill could help; say if there was any."""
        request, layout = self._request, dict(self._partial.layout)
        budget.charge(prices.clash_search(request))
        found = ClashSearch(request, layout).clashes(request.bare_grid(layout))
        clashes = list(islice(found, len(layout)))
        covered = request.letters_laid(layout) if clashes else {}
        for clash in clashes:
            # A clash made by a message alone goes when words move, and its letters with them.
            self.vacate(
                [cell for cell in clash.path if cell in covered]
                or [self._rng.choice(list(covered))]
            )
        return bool(clashes)

    def _avoid(self) -> None:
        """Move words that together spell an avoided one, if the layout stays as good as it is."""
        request, partial = self._request, self._partial
        if not request.avoided or request.message:
            return

        def spelt(layout: Layout) -> list[Path]:
            return ClashSearch(request, layout).avoided(request.bare_grid(layout))

        def wishes_missed(layout: Layout) -> int:
            return sum(wish.missed_by(request.count(wish, layout)) for wish in request.wishes)

        best = dict(partial.layout)
        paths = spelt(best)
        for _ in range(_TRIES_TO_AVOID):
            if not paths:
                return
            for path in paths:
                self.vacate(path)
            self._spread()
            new = dict(partial.layout)
            if (
                self.satisfied
                and len(new) >= len(best)
                and wishes_missed(new) <= wishes_missed(best)
                and len(left := spelt(new)) < len(paths)
                and not any(ClashSearch(request, new).clashes(request.bare_grid(new)))
            ):
                best, paths = new, left
            self.adopt(best)

    def _spread(self) -> None:
        """Lay the missing words, the hardest to place first; then make more of them cross."""
        partial = self._partial
        missing = sorted(self._missing(), key=self._ease)
        for done, word in enumerate(missing):
            if self._has_room_for(word) and (
                placement := self._chooser.comfortable(word, to_come=len(missing) - done)
            ):
                partial.lay(word, placement)
        if self._chooser.wants_crossings:
            for word in self._rng.sample(list(partial.layout), len(partial.layout)):
                before, old = partial.crossings, partial.lift(word)
                new = self._chooser.comfortable(word, 1) if partial.crossings == before else None
                partial.lay(word, new or old)
                if not self._chooser.wants_crossings:
                    break

    def _ease(self, word: int) -> tuple[bool, int]:
        """Pinned words, then needed ones from the longest, then others from the shortest."""
        length = len(self._request.words[word].letters)
        if self._optional[word]:
            return True, 0 if self._cover else length
        return word not in self._pinned, -length

    def _move(self, temperature: float) -> None:
        partial, before = self._partial, self._score()
        waiting = self._missing()
        if len(waiting) > _MOST_RETRIED:
            waiting = sorted(waiting, key=self._optional.__getitem__)[:_MOST_RETRIED]
        lifted = {word: partial.lift(word) for word in self._words_in_a_window()}
        waiting += lifted
        waiting.sort(key=lambda word: self._optional[word] + self._rng.random())
        laid = []
        for done, word in enumerate(waiting):
            if self._has_room_for(word) and (
                placement := self._chooser.snug(word, to_come=len(waiting) - done)
            ):
                partial.lay(word, placement)
                laid.append(word)
        loss = before - self._score()
        if loss > 0 and self._rng.random() > exp(-loss / temperature):
            for word in laid:
                partial.lift(word)
            for word, placement in lifted.items():
                partial.lay(word, placement)

    def _has_room_for(self, word: int) -> bool:
        if self._cover and self._optional[word]:
            return self._partial.cells_used < self._cover.least
        return True

    def _words_in_a_window(self) -> list[int]:
        shape, random = self._request.shape, self._rng.random
        row, col = divmod(shape.cells[int(random() * len(shape.cells))], shape.cols)
        height, width = 1 + int(random() * _WINDOW), 1 + int(random() * _WINDOW)
        rows = range(max(0, row - height // 2), min(shape.rows, row + (height + 1) // 2))
        cols = range(max(0, col - width // 2), min(shape.cols, col + (width + 1) // 2))
        words_at = self._partial.words_at
        words = {word for r in rows for c in cols for word in words_at[r * shape.cols + c]}
        return sorted(words - self._pinned)

    def _missing(self) -> list[int]:
        layout, random = self._partial.layout, self._rng.random
        return sorted([word for word in self._words if word not in layout], key=lambda _: random())

    def _missed(self) -> int:
        partial, missed = self._partial, 0
        for bounds in self._crossing_demands:
            missed += bounds.missed_by(partial.crossings)
        for index, quota in self._quota_demands:
            missed += quota.missed_by(partial.tallies[index])
        return missed

    def _off_the_cover(self) -> int:
        """A missing word counts as covering its letters, or leaving it out would pay."""
        covered = self._partial.cells_used + self._partial.letters_owed
        return self._cover.missed_by(covered) if self._cover else 0

    def _score(self) -> float:
        partial = self._partial
        return (
            _PER_WORD * len(partial.layout)
            + partial.letters_laid
            - _PER_CELL * partial.cells_used
            - _PER_UNIT_MISSED * self._missed()
            - _PER_CELL_OFF_THE_COVER * self._off_the_cover()
        )
