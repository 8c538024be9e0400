"""What a place for one more word would do to the layout's look, by the weights of the wishes."""

from functools import lru_cache, reduce
from operator import or_
from random import Random

from onceword.core.bitboard import Mask, Plane, Shifts, Starts, positions, random_position
from onceword.core.request import Crossings, Request
from onceword.core.rules import Step
from onceword.core.weave import ALONGSIDE, Lone, Patches, SideBySide, is_crowded
from onceword.gen.packing.fabric import Fabric
from onceword.gen.packing.partial_layout import PartialLayout, Tiers

_MOST_STARTS = 3  # Judged on each step.
_SPARSE = 0.4
_LEAST_CLUSTER = 3  # Words.
# In the units of the wishes' weights, in which a cell that is next to a word costs 1.
_A_CROSSING, _ROOM_SAVED, _WHIM = 3.0, 9.0, 1.5

Costed = tuple[float, int, Step]
"""A cost, with the position of the start and the step."""


class Taste:
    """Costs the starts on one step. `look_at` must come first, after any change to the layout."""

    def __init__(self, request: Request, plane: Plane, rng: Random) -> None:
        self._plane, self._rng = plane, rng
        weights = {type(wish): wish.weight for wish in request.wishes}
        self._lone, self._beside = weights.get(Lone, 0), weights.get(SideBySide, 0)
        crowded = is_crowded(request)
        self._always_crosses = bool(self._lone or crowded)
        self._crossing = max(weights.get(Crossings, 0), _ROOM_SAVED if crowded else _A_CROSSING)
        self._is_sparse = request.letter_count < _SPARSE * len(request.shape.cells)
        sides = [wish.side for wish in request.wishes if isinstance(wish, Patches)]
        self._patch = max(sides, default=0)
        self._fabric: Fabric | None = None
        self._used: Mask = 0
        self._near: Mask = 0
        self._far: Mask = 0
        self._crosses = self.is_choosy = False

    def look_at(self, partial: PartialLayout, to_come: int, *, must_cross: bool) -> None:
        self._fabric, self._used = partial.fabric, partial.used
        self._crosses = must_cross or self._always_crosses
        self.is_choosy = self._crosses or bool(self._fabric)
        if not self.is_choosy:  # Words that touch spell others by chance, and must then move.
            self._far = self._plane.everywhere & ~self._plane.around(self._used)
        elif self._patch:
            self._near = reach = self._plane.around(self._used)
            for _ in range(self._patch // 2 - 1):
                reach = self._plane.around(reach)
            self._far = self._plane.everywhere & ~reach
            if self._is_sparse and not must_cross and self._starts_a_cluster(to_come):
                self._crosses = False

    def cost(self, step: Step, length: int, tiers: Tiers, base: float, into: list[Costed]) -> int:
        """Cost a few starts, each at `base` or so. Returns how many of them leave no flaw."""
        if not self.is_choosy:
            into.append((base, self._apart_from_others(tiers[0], step, length), step))
            return 1
        fabric, used, near, far = self._fabric, self._used, self._near, self._far
        random, (pattern, shifts) = self._rng.random, _pattern(self._plane, step, length)
        flank, lone_cells = (fabric.flank(step), fabric.lone_cells) if fabric else (0, 0)
        lone, crossing = (self._lone, self._crossing) if self._crosses else (0, 0)
        # Two cells of a slanting word may lie along three of another.
        alongside = ALONGSIDE - 1 if step[0] and step[1] else ALONGSIDE
        flawless = 0
        for position in self._some_starts(tiers, shifts, lone_cells):
            cells = pattern << position
            crossings, beside = (cells & used).bit_count(), (cells & flank).bit_count()
            closeness = beside + (cells & near).bit_count() - (cells & far).bit_count()
            cost = base + closeness + _WHIM * random() - crossing * crossings
            if not crossings:
                cost += lone
            elif cells & lone_cells:
                cost -= lone
            if beside >= alongside:
                cost += self._beside * (1 + beside - alongside)
            elif crossings or not (lone and used):
                flawless += 1
            into.append((cost, position, step))
        return flawless

    def _apart_from_others(self, starts: Starts, step: Step, length: int) -> int:
        """A start with as many of the word's letters clear of other words as is easily had."""
        for shift in _pattern(self._plane, step, length)[1]:
            starts = starts & self._far >> shift or starts
        return random_position(starts, self._rng)

    def _starts_a_cluster(self, to_come: int) -> bool:
        """Words that all hang together would leave patches that those to come cannot reach."""
        if to_come < _LEAST_CLUSTER or not self._fabric or self._fabric.lone_words:
            return False
        patches = self._plane.count(self._far) / self._patch**2
        return self._rng.random() * to_come < patches

    def _some_starts(self, tiers: Tiers, shifts: Shifts, lone_cells: Mask) -> list[int]:
        """A few of the most promising kinds: through a lone word, through several, or outwards."""
        anywhere, crossing, twice, thrice = tiers
        if not (self._crosses and crossing):
            ends_far = self._far >> shifts[0] & self._far >> shifts[-1]
            return self._sample(anywhere & ends_far or anywhere, _MOST_STARTS)
        if crossing.bit_count() <= _MOST_STARTS:
            return list(positions(crossing))
        rescuing = crossing & reduce(or_, [lone_cells >> s for s in shifts]) if lone_cells else 0
        outwards = crossing & (self._far >> shifts[0] | self._far >> shifts[-1])
        starts = self._sample(rescuing, 2) + self._sample(thrice or twice, _MOST_STARTS - 1)
        return starts + self._sample(outwards or crossing, max(1, _MOST_STARTS - len(starts)))

    def _sample(self, starts: Starts, count: int) -> list[int]:
        if starts.bit_count() <= count:
            return list(positions(starts))
        return [random_position(starts, self._rng) for _ in range(count)]


@lru_cache(maxsize=4096)
def _pattern(plane: Plane, step: Step, length: int) -> tuple[Mask, Shifts]:
    """The cells that a word covers from the start at bit 0, and the shift of each."""
    _, shifts = plane.track(step, length)
    return sum({1 << shift for shift in shifts}), shifts
