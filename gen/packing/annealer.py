"""Annealed ruin-and-recreate: lift a few words, lay the missing ones, and keep it or undo it.

The words to lift are those near a small window, or those in the way of a missing word. A word that
stays out grows more urgent, until it pushes out others that are easier to place.
"""

from collections.abc import Iterator, Sequence
from math import exp, inf
from random import Random

from onceword.core import prices
from onceword.core.budget import Budget
from onceword.core.geometry import Placement
from onceword.core.request import Request
from onceword.gen.packing.chooser import Chooser
from onceword.gen.packing.partial_layout import PartialLayout
from onceword.gen.packing.paver import Paver

_HOT, _COLD = 1.1, 0.5
_COOLER = 0.4  # Times as hot, where urgency or the wishes keep the layout moving.
_LAG_ALLOWED = 0.15
_PER_WORD, _PER_CELL, _PER_LONE_WORD = 2.0, 0.8, 1.5
_PER_UNIT_MISSED, _PER_CELL_OFF_THE_COVER = 3.0, 1.0
_URGENCY_A_MOVE, _URGENCY_KEPT, _MOVES_TO_FORGET = 0.05, 0.8, 100
_SHARE_FORCED = 0.5
_WINDOW = 3
_PER_BARE_CELL, _PER_LETTER_OWED = 0.5, 0.4  # Where every cell is to be covered.
_SHARE_AT_BARE_CELLS = 0.7
_MOST_RETRIED = 5  # Missing words that one move tries; more moves beat longer ones.


class Annealer:
    """`words` are those that have any place."""

    def __init__(
        self,
        request: Request,
        words: list[int],
        partial: PartialLayout,
        chooser: Chooser,
        rng: Random,
    ) -> None:
        self._shape, self._cover = request.shape, request.cover
        self._words, self._partial, self._chooser, self._rng = words, partial, chooser, rng
        self._optional = [word.optional for word in request.words]
        self.pinned = {word for word in words if request.words[word].pin}
        self._crossing_demands = request.crossing_demands
        self._quota_demands = [(i, q) for i, q in enumerate(partial.quotas) if not q.wish]
        self._only_wants_room = not (request.demands or any(self._optional))
        covers_all = request.cover and request.cover.is_whole
        self.paver = Paver(request, partial, chooser, rng) if covers_all else None
        self._urgency: dict[int, float] = {}
        self._moves = 0

    @property
    def satisfied(self) -> bool:
        """Whether the layout holds every word that it must, within the demanded bounds."""
        return not (self._partial.letters_owed or self._missed() or self._off_the_cover())

    def cooling(self, budget: Budget) -> Iterator[float]:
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

    def move(self, temperature: float) -> None:
        """Words go where they overlap most or, while the fabric is watched, by the wishes."""
        partial, waiting = self._partial, self.missing()
        if len(waiting) > _MOST_RETRIED and not self.paver:
            waiting = sorted(waiting, key=self._optional.__getitem__)[:_MOST_RETRIED]
        if self._only_wants_room:
            self._urge(waiting)
        if self._only_wants_room or (partial.fabric and self.satisfied):
            temperature *= _COOLER
        before = self.score()
        lifted, laid = self._ruin(waiting)
        waiting = [word for word in waiting if word not in laid] + list(lifted)
        waiting.sort(key=lambda word: self._optional[word] + self._rng.random())
        laid += self.paver.pave(waiting) if self.paver else self._lay(waiting)
        loss = before - self.score()
        if urgency := self._urgency:
            loss += sum([urgency.get(word, 0) for word in lifted])
            loss -= sum([urgency.get(word, 0) for word in laid])
        if loss > 0 and self._rng.random() > exp(-loss / temperature):
            for word in laid:
                partial.lift(word)
            for word, placement in lifted.items():
                partial.lay(word, placement)

    def score(self) -> float:
        partial = self._partial
        if self.paver:
            bare = len(self._shape.cells) - partial.cells_used
            missed = _PER_UNIT_MISSED * self._missed()
            return -_PER_BARE_CELL * bare - _PER_LETTER_OWED * partial.letters_owed - missed
        score = partial.letters_laid - _PER_CELL * partial.cells_used
        if partial.fabric:
            score += _PER_WORD * len(partial.layout) - _PER_LONE_WORD * partial.fabric.lone_words
        if self._only_wants_room:
            return score
        return (
            score
            + _PER_WORD * len(partial.layout)
            - _PER_UNIT_MISSED * self._missed()
            - _PER_CELL_OFF_THE_COVER * self._off_the_cover()
        )

    def missing(self) -> list[int]:
        """In random order."""
        layout, random = self._partial.layout, self._rng.random
        return sorted([word for word in self._words if word not in layout], key=lambda _: random())

    def has_room_for(self, word: int) -> bool:
        if self._cover and self._optional[word]:
            return self._partial.cells_used < self._cover.least
        return True

    def _lay(self, waiting: list[int]) -> list[int]:
        """Lay those of the words that find a place, and return them."""
        choose = self._chooser.comfortable if self._partial.fabric else self._chooser.snug
        laid = []
        for done, word in enumerate(waiting):
            if self.has_room_for(word) and (placement := choose(word, len(waiting) - done)):
                self._partial.lay(word, placement)
                laid.append(word)
        return laid

    def _urge(self, missing: list[int]) -> None:
        self._moves += 1
        for word in missing:
            self._urgency[word] = self._urgency.get(word, 0) + _URGENCY_A_MOVE
        if not self._moves % _MOVES_TO_FORGET:
            self._urgency = {word: _URGENCY_KEPT * each for word, each in self._urgency.items()}

    def _ruin(self, missing: list[int]) -> tuple[dict[int, Placement], list[int]]:
        """Lift some words. Returns their places, and any missing word that was laid over them."""
        partial = self._partial
        may_force = missing and self._only_wants_room and not partial.fabric
        if may_force and self._rng.random() < _SHARE_FORCED:
            forced = self._chooser.forceful(word := missing[0])
            if forced and self.pinned.isdisjoint(rivals := partial.in_the_way(word, forced)):
                lifted = {rival: partial.lift(rival) for rival in rivals}
                if partial.nests(forced):
                    return lifted, []
                partial.lay(word, forced)
                return lifted, [word]
        return {word: partial.lift(word) for word in self._words_in_a_window()}, []

    def _words_in_a_window(self) -> list[int]:
        shape, random = self._shape, self._rng.random
        centres: Sequence[int] = shape.cells
        if self.paver and random() < _SHARE_AT_BARE_CELLS:
            centres = self.paver.bare_cells() or centres
        row, col = divmod(centres[int(random() * len(centres))], shape.cols)
        height, width = 1 + int(random() * _WINDOW), 1 + int(random() * _WINDOW)
        rows = range(max(0, row - height // 2), min(shape.rows, row + (height + 1) // 2))
        cols = range(max(0, col - width // 2), min(shape.cols, col + (width + 1) // 2))
        words_at = self._partial.words_at
        words = {word for r in rows for c in cols for word in words_at[r * shape.cols + c]}
        return sorted(words - self.pinned)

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
