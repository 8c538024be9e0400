"""Search at any angle, or with wrapping, by pairs of letters: two cells fix a word's step."""

from array import array
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from functools import cached_property, partial
from itertools import product
from typing import TYPE_CHECKING

from onceword.core.geometry import Board, Cell, Placement
from onceword.core.prices import MANY_PAIRS
from onceword.solvers.search.tiling import Pair, Point, tiling_for

if TYPE_CHECKING:
    from onceword.solvers.search.sieve import Sieve

_PAIRS_AT_ONCE = 1 << 15  # Keeps memory small, and lets a caller stop early.
_FEW_PAIRS = 40  # So few are tried sooner than those through the changed cells are found.


Probe = tuple[int, int, int, Sequence[Point]]
"""One way to look for a word: the pairs that it takes, `at`, `way` and the anchors.

The anchors hold the word's letter number `at`, and their partners its letter number `at + way`.
"""


class PairSearch:
    """Searches one sketch. With `through`, it may skip what passes through none of those cells."""

    def __init__(
        self, board: Board, sketch: str, through: Collection[Cell] | None, *, counted: bool
    ) -> None:
        self._tiling = tiling = tiling_for(board, counted)
        self._text = tiling.text(sketch)
        self._points = self._by_letter(tiling.points())
        self._counts = defaultdict(int, {c: len(points) for c, points in self._points.items()})
        self._changed = None
        if through is not None:
            self._changed = self._by_letter(map(tiling.point, set(through)))

    def placements(self, word: str, *, known: bool = False) -> Iterator[Placement]:
        """Each place where the word stands, once. If it is `known` to, one alone may be skipped."""
        seen: set[tuple[int, Cell]] = set()
        for pairs, at, way, anchors in self._probes(word):
            after, before = word[at + 1 :], word[:at][::-1]
            ahead, behind = (after, before) if way > 0 else (before, after)
            batch = _PAIRS_AT_ONCE * len(anchors) // (pairs or 1) + 1
            expected = known and self._counts[word[at]] == len(anchors) <= batch
            for first in range(0, len(anchors), batch):
                spelling = self._spelling(anchors[first : first + batch], way, ahead, behind)
                if len(spelling) > expected:
                    found = sorted(set(self._tiling.starts(spelling, at, way)) - seen)
                    seen.update(found)
                    for rank, start in found:
                        yield self._tiling.placement(rank, start, len(word))

    def _probes(self, word: str) -> list[Probe]:
        """From the word's rarest letter, or from the changed cells if that takes fewer pairs."""
        changed = self._changed
        if changed is not None and changed.keys().isdisjoint(word):
            return []
        counts = list(map(self._counts.__getitem__, word))
        if not (fewest := min(counts)):
            return []
        rarest = counts.index(fewest)
        whole = self._probe(counts, rarest, self._points[word[rarest]])
        if changed is None or whole[0] < _FEW_PAIRS:
            return [whole]
        some = [self._probe(counts, at, changed[c]) for at, c in enumerate(word) if c in changed]
        return some if sum([pairs for pairs, *_ in some]) < whole[0] else [whole]

    def _probe(self, counts: list[int], at: int, anchors: Sequence[Point]) -> Probe:
        """An anchor pairs with each cell that holds its rarer neighbour, or tries each step."""
        goes_on = at + 1 < len(counts) and (at == 0 or counts[at + 1] <= counts[at - 1])
        way = 1 if goes_on else -1
        steps = len(self._tiling.moves(len(counts), way))
        return len(anchors) * min(counts[at + way], steps), at, way, anchors

    def _spelling(self, anchors: Sequence[Point], way: int, ahead: str, behind: str) -> list[Pair]:
        """Each anchor and partner from which these letters run on ahead, and those back."""
        text, home = self._text, self._tiling.home
        moves = self._tiling.moves(len(behind) + 1 + len(ahead), way)
        second, rest = ahead[0], ahead[1:]
        partners = self._points[second]
        if len(anchors) * min(len(partners), len(moves)) >= MANY_PAIRS:
            pairs = self._sieve.likely_pairs(anchors, partners, moves, ahead, behind)
        elif len(moves) < len(partners):
            pairs = [(a, home(a + by)) for a in anchors for by in moves if text[a + by] == second]
        elif rest:
            third = rest[0]
            pairs = [(a, b) for a, b in product(anchors, partners) if text[b + b - a] == third]
        elif behind:
            third = behind[0]
            pairs = [(a, b) for a, b in product(anchors, partners) if text[a + a - b] == third]
        else:
            pairs = list(product(anchors, partners))
        runs_on = self._runs_on
        return [(a, b) for a, b in pairs if runs_on(b, a, behind) and runs_on(a, b, rest)]

    def _runs_on(self, before: Point, last: Point, letters: str) -> bool:
        for letter in letters:
            point = last + last - before
            if self._text[point] != letter:
                return False
            before, last = last, self._tiling.home(point)
        return True

    def _by_letter(self, points: Iterable[Point]) -> Mapping[str, Sequence[Point]]:
        """Arrays are small, and numpy reads them at once."""
        by_letter: dict[str, array[Point]] = defaultdict(partial(array, "q"))
        text = self._text
        for point in points:
            by_letter[text[point]].append(point)
        return by_letter

    @cached_property
    def _sieve(self) -> "Sieve":
        from onceword.solvers.search.sieve import Sieve

        return Sieve(self._tiling, self._text)
