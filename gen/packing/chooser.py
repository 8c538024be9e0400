"""Where to put one more word in a layout: comfortably, or as snugly as possible."""

from collections.abc import Iterator, Sequence
from math import inf
from random import Random

from onceword.core import prices
from onceword.core.bitboard import Starts, positions, random_position
from onceword.core.geometry import Cell, Placement, is_skewed
from onceword.core.request import Crossings, Quota, Request
from onceword.core.rules import Step
from onceword.gen.candidates import Candidates, Track
from onceword.gen.packing.partial_layout import PartialLayout, Tiers
from onceword.gen.packing.taste import Costed, Taste

_MOST_STEPS_TRIED = 24
_STEPS_TO_FORCE = 3
_HASTE = 1.5  # Crossings that are owed are sought this much sooner than they would be due.
_FEW = 3  # Flawless places that are enough to choose from.


class Chooser:
    """Chooses placements that lean towards the request's bounds and wishes."""

    def __init__(
        self, request: Request, candidates: Candidates, partial: PartialLayout, rng: Random
    ) -> None:
        self._lengths = [len(word.letters) for word in request.words]
        self._candidates = candidates
        self._tracks = [candidates.tracks(word) for word in range(len(request.words))]
        self._plane = candidates.plane
        self._partial = partial
        self._rng = rng
        crossings = [bounds for bounds in request.bounds if isinstance(bounds, Crossings)]
        self._least_crossings = max((bounds.least for bounds in crossings), default=0)
        self._most_crossings = min((b.most for b in crossings if b.most is not None), default=inf)
        self._demands = [(i, quota) for i, quota in enumerate(partial.quotas) if not quota.wish]
        # With no word to add later, overlapping too much would leave cells for ever uncovered.
        all_needed = not any(word.optional for word in request.words)
        self._least_cover = request.cover.least if request.cover and all_needed else -inf
        self._bounded = bool(self._demands or request.cover) or self._most_crossings < inf
        self._taste = Taste(request, self._plane, rng)
        wished = [(at, quota) for at, quota in enumerate(partial.quotas) if quota.wish]
        self._directions = [(at, q.least, q.most or 0, q.weight) for at, q in wished]
        self._direction_of = dict.fromkeys(request.board.steps, len(wished))
        for direction, (_, quota) in enumerate(wished):
            self._direction_of |= dict.fromkeys(quota.steps or (), direction)
        self._tracks_tried = 0
        self._track_price = prices.track(self._plane.window.bit_length())

    def take_work(self) -> float:
        """The work done since the last call."""
        tried, self._tracks_tried = self._tracks_tried, 0
        return tried * self._track_price

    def charge(self, tracks: int) -> None:
        """Count work that was done for the same search elsewhere."""
        self._tracks_tried += tracks

    def ban(self, word: int, placement: Placement) -> None:
        bit = self._plane.start_bit(placement.path[0])
        self._tracks[word] = tuple(
            (step, starts & ~bit if step == placement.step else starts, shifts)
            for step, starts, shifts in self._tracks[word]
        )

    def comfortable(self, word: int, to_come: int) -> Placement | None:
        """The place that best meets the wishes, of the first few that are tried."""
        return next(self.by_the_wishes(word, to_come, _FEW), None)

    def by_the_wishes(self, word: int, to_come: int, enough: int) -> Iterator[Placement]:
        """Places for the word, the best first. The search stops at `enough` that have no flaw."""
        random, taste, length = self._rng.random, self._taste, self._lengths[word]
        plenty, direction_of = self._plenty(), self._direction_of
        tracks = sorted(
            self._some_tracks(word), key=lambda t: plenty[direction_of[t[0]]] + random()
        )
        shortfall = self._least_crossings - self._partial.crossings
        taste.look_at(self._partial, to_come, must_cross=random() * to_come < _HASTE * shortfall)
        costed, flawless = list[Costed](), 0
        for step, tiers in self._openings(word, tracks, to_come):
            flawless += taste.cost(step, length, tiers, plenty[direction_of[step]], costed)
            if flawless >= enough or not taste.is_choosy:
                break
        self.charge(prices.TRACKS_TO_LAY_A_WORD + prices.TRACKS_TO_JUDGE_A_PLACE * len(costed))
        for _, position, step in sorted(costed):
            placement = self._plane.placement(position, step, length)
            if self._apart(word, placement):
                yield placement

    def snug(self, word: int, to_come: int) -> Placement | None:
        """A place where the word overlaps most."""
        best: list[tuple[Step, Starts]] = []
        most = 0
        for step, tiers in self._openings(word, self._some_tracks(word), to_come):
            overlap = 3 if tiers[3] else 2 if tiers[2] else 1 if tiers[1] else 0
            if overlap > most:
                most, best = overlap, []
            if overlap == most:
                best.append((step, tiers[overlap]))
        if not best:
            return None
        placement = self._pick(word, *best[int(self._rng.random() * len(best))])
        return placement if not most or self._apart(word, placement) else None

    def through(self, word: int, cell: Cell, to_come: int) -> list[Placement]:
        """The places where the word would cover this cell."""
        plane, length = self._plane, self._lengths[word]
        bit, found = plane.bit(cell), list[Placement]()
        for step, tiers in self._openings(word, self._paving_tracks(word), to_come):
            covering = 0
            for shift in plane.track(step, length)[1]:
                covering |= bit >> shift
            found += [plane.placement(at, step, length) for at in positions(covering & tiers[0])]
        self._tracks_tried += prices.TRACKS_TO_PAVE_A_PLACE * len(found)
        return [placement for placement in found if not self._partial.nests(placement)]

    def forceful(self, word: int) -> Placement | None:
        """A place where the word would overlap most, and push few others out."""
        tracks = self._tracks[word]
        some = self._rng.sample(tracks, min(len(tracks), _STEPS_TO_FORCE))
        self._tracks_tried += prices.TRACKS_TO_FORCE_A_WORD * len(some)
        found = [
            (rank, at, starts)
            for at, track in enumerate(some)
            if not self._candidates.objection(word, track[0])
            for rank, starts in enumerate(self._partial.near_fits(word, track))
            if starts
        ]
        if not found:
            return None
        _, at, starts = min(found)
        return self._pick(word, some[at][0], starts)

    def _openings(
        self, word: int, tracks: Sequence[Track], to_come: int
    ) -> Iterator[tuple[Step, Tiers]]:
        """Each step on which the word fits without working against a demanded bound."""
        self._tracks_tried += prices.TRACKS_TO_START_A_WORD + len(tracks)
        fits = self._partial.fits(word, tracks)
        if self._candidates.is_suspect(word):
            fits = (fit for fit in fits if not self._candidates.objection(word, fit[0]))
        return self._within_bounds(word, fits, to_come) if self._bounded else fits

    def _within_bounds(
        self, word: int, fits: Iterator[tuple[Step, Tiers]], to_come: int
    ) -> Iterator[tuple[Step, Tiers]]:
        partial = self._partial
        wanted, full = self._pressing_quotas(to_come)
        most_overlap = min(
            self._most_crossings - partial.crossings,
            partial.cells_used + partial.letters_owed - self._least_cover,
        )
        for step, tiers in fits:
            self._tracks_tried += 1
            allowed = tiers[0]
            for quota in wanted:
                allowed &= self._counting(quota, word, step)
            for quota in full:
                allowed &= ~self._counting(quota, word, step)
            if most_overlap < 3:
                allowed &= ~tiers[max(0, int(most_overlap)) + 1]
            if allowed:
                yield step, tuple([tier & allowed for tier in tiers])

    def _pressing_quotas(self, to_come: int) -> tuple[list[Quota], list[Quota]]:
        """The demanded quotas that the next word should count for, and those it must not."""
        wanted, full = [], []
        for index, quota in self._demands:
            tally = self._partial.tallies[index]
            if self._rng.random() * to_come < quota.least - tally:
                wanted.append(quota)
            elif quota.most is not None and tally >= quota.most:
                full.append(quota)
        return wanted, full

    def _counting(self, quota: Quota, word: int, step: Step) -> Starts:
        if not quota.admits(step):
            return 0
        return ~self._plane.unwrapped(step, self._lengths[word]) if quota.wrapped else -1

    def _some_tracks(self, word: int) -> Sequence[Track]:
        tracks = self._tracks[word]
        if len(tracks) <= _MOST_STEPS_TRIED:
            return tracks
        self._tracks_tried += _MOST_STEPS_TRIED
        return self._rng.sample(tracks, _MOST_STEPS_TRIED)

    def _paving_tracks(self, word: int) -> Sequence[Track]:
        """Skewed words leave gaps between their letters, so few are tried unless demanded."""
        tracks = self._tracks[word]
        straight = [track for track in tracks if not is_skewed(track[0])]
        if len(straight) in (0, len(tracks)) or any(quota.skewed for _, quota in self._demands):
            return self._some_tracks(word)
        return [*straight, self._rng.choice(tracks)]

    def _plenty(self) -> list[int]:
        """What one more word costs in each direction: below 0 if it is short of its share."""
        costs = []
        for at, least, most, weight in self._directions:
            tally = self._partial.tallies[at]
            costs.append(-weight if tally < least else weight * max(0, tally + 1 - most))
        return [*costs, 0]  # The last is for the steps that no wish covers.

    def _pick(self, word: int, step: Step, starts: Starts) -> Placement:
        self._tracks_tried += prices.TRACKS_TO_LAY_A_WORD
        return self._plane.placement(random_position(starts, self._rng), step, self._lengths[word])

    def _apart(self, word: int, placement: Placement) -> bool:
        """Whether it nests with no word. If it does, it is banned: it would win every time."""
        if self._partial.nests(placement):
            self.ban(word, placement)
            return False
        return True
