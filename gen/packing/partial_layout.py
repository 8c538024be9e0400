"""A layout under construction, kept in bitboards so that a word's fits cost a few ANDs."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache

from onceword.core.bitboard import Mask, Plane, Starts, plane_for
from onceword.core.geometry import Cell, Placement
from onceword.core.request import Quota, Request
from onceword.core.rules import Step
from onceword.gen.candidates import Track
from onceword.gen.packing.fabric import Fabric

Tiers = tuple[Starts, ...]
"""The starts at which a word fits and overlaps at least 0, 1, 2 and 3 letters."""


class PartialLayout:
    """Words are laid and lifted; the counts that bounds look at are kept up to date."""

    def __init__(self, request: Request) -> None:
        self._plane = plane = plane_for(request.board)
        self._board = request.board
        self._bit = _bits_of(plane)
        self._reuses_cells = request.reuse_cells
        self._letters = [word.letters for word in request.words]
        self._owed = [0 if word.optional else len(word.letters) for word in request.words]
        self._free: Mask = plane.everywhere
        self._holding: dict[str, Mask] = defaultdict(int)
        self._quotas_of_step: dict[Step, list[int]] = {}
        self.quotas = [bounds for bounds in request.bounds if isinstance(bounds, Quota)]
        self.tallies = [0] * len(self.quotas)
        self.layout: dict[int, Placement] = {}
        self.words_at: dict[Cell, list[int]] = defaultdict(list)
        self.fabric: Fabric | None = None
        self.crossings = 0
        self.cells_used = 0
        self.letters_laid = 0
        self.letters_owed = sum(self._owed)
        """The letters of the words that must be placed and are not."""

    @property
    def used(self) -> Mask:
        return self._plane.everywhere ^ self._free

    def watch_the_fabric(self, *, on: bool) -> None:
        """Keeping it up to date would slow the search for a dense layout."""
        if on != bool(self.fabric):
            laid = {word: self.lift(word) for word in list(self.layout)}
            self.fabric = Fabric(self._plane) if on else None
            for word, placement in laid.items():
                self.lay(word, placement)

    def lay(self, word: int, placement: Placement) -> None:
        if self.fabric:
            self.fabric.lay(word, placement, self._met(placement))
        self.layout[word] = placement
        for cell, letter in self._letters_on(word, placement):
            words = self.words_at[cell]
            if not words:
                bit = self._bit(cell)
                self._free ^= bit
                self._holding[letter] ^= bit
                self.cells_used += 1
            elif len(words) == 1:
                self.crossings += 1
            words.append(word)
        self._tally(word, placement, +1)

    def lift(self, word: int) -> Placement:
        placement = self.layout.pop(word)
        for cell, letter in self._letters_on(word, placement):
            words = self.words_at[cell]
            words.remove(word)
            if not words:
                bit = self._bit(cell)
                self._free ^= bit
                self._holding[letter] ^= bit
                self.cells_used -= 1
            elif len(words) == 1:
                self.crossings -= 1
        self._tally(word, placement, -1)
        if self.fabric:
            self.fabric.lift(word, placement, self._met(placement))
        return placement

    def fits(self, word: int, tracks: Iterable[Track]) -> Iterator[tuple[Step, Tiers]]:
        """Where the word fits on each of these tracks that has room for it."""
        free, holding = self._free, self._holding
        holds = [holding[letter] for letter in self._letters[word]]
        can_take = [free | mask for mask in holds]
        letters = range(len(holds))
        for step, starts, shifts in tracks:
            for at in letters:
                starts &= can_take[at] >> shifts[at]
                if not starts:
                    break
            else:
                one = two = three = 0
                for at in letters:
                    if overlap := starts & holds[at] >> shifts[at]:
                        three |= two & overlap
                        two |= one & overlap
                        one |= overlap
                yield step, (starts, one, two, three)

    def near_fits(self, word: int, track: Track) -> Tiers:
        """The starts at which the word overlaps some letters and would displace one or two.

        Those that overlap more and displace less come first.
        """
        _, starts, shifts = track
        one = two = wrong = wrong_twice = wrong_thrice = 0
        for letter, shift in zip(self._letters[word], shifts, strict=True):
            right = self._holding[letter] >> shift
            clashing = starts & ~(right | self._free >> shift)
            wrong_thrice |= wrong_twice & clashing
            wrong_twice |= wrong & clashing
            wrong |= clashing
            two |= one & right
            one |= right
        near, less_near = starts & ~wrong_twice, starts & ~wrong_thrice
        return two & near, one & near, two & less_near, one & less_near

    def in_the_way(self, word: int, placement: Placement) -> list[int]:
        """The words that have other letters in its cells."""
        spots = self._letters_on(word, placement)
        taken = (cell for cell, letter in spots if not self._holding[letter] & self._bit(cell))
        return sorted({other for cell in taken for other in self.words_at[cell]})

    def nests(self, placement: Placement) -> bool:
        """Whether the placement would lie wholly inside a word, or hold one."""
        met = self._met(placement)
        if len(met) == len(set(met)) and not self._reuses_cells:
            return False
        cells = set(placement.path)
        return any(
            met.count(word) in (len(cells), len(set(self.layout[word].path))) for word in met
        )

    def quotas_of(self, step: Step) -> list[int]:
        """The indexes of the quotas that a placement on this step may count for."""
        if step not in self._quotas_of_step:
            self._quotas_of_step[step] = [i for i, q in enumerate(self.quotas) if q.admits(step)]
        return self._quotas_of_step[step]

    def _met(self, placement: Placement) -> list[int]:
        """Each word that is in one of its cells, once for each such cell."""
        cells = set(placement.path) if self._reuses_cells else placement.path
        return [word for cell in cells for word in self.words_at[cell]]

    def _letters_on(self, word: int, placement: Placement) -> Iterable[tuple[Cell, str]]:
        letters = zip(placement.path, self._letters[word], strict=True)
        return dict(letters).items() if self._reuses_cells else letters

    def _tally(self, word: int, placement: Placement, change: int) -> None:
        self.letters_laid += change * len(placement.path)
        self.letters_owed -= change * self._owed[word]
        for index in self.quotas_of(placement.step):
            quota = self.quotas[index]
            if not quota.wrapped or quota.counts(self._board, placement):
                self.tallies[index] += change


@lru_cache(maxsize=4)
def _bits_of(plane: Plane) -> Callable[[Cell], Mask]:
    return lru_cache(maxsize=2_500)(plane.bit)
