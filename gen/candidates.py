"""The placements open to each word, taken by itself."""

from collections import defaultdict
from functools import cached_property, lru_cache
from random import Random

from onceword.core.bitboard import Plane, Shifts, Starts, plane_for, positions, random_position
from onceword.core.captions import place_in_words
from onceword.core.geometry import Placement, same_path
from onceword.core.request import Request, Word
from onceword.core.rules import Step

Track = tuple[Step, Starts, Shifts]
"""A step, the starts from which a word can take it, and the shift of each letter."""


class Candidates:
    """Leaves out only the placements that no puzzle can hold, so all of them make a proof."""

    def __init__(self, request: Request) -> None:
        self._request = request
        self.plane = plane_for(request.board)
        self._objections: dict[tuple[int, Step], str | None] = {}
        self._absent_spelt: dict[int, set[str]] = defaultdict(set)
        self._tracks = [self._tracks_of(word) for word in request.words]
        self._suspect = [self._may_spoil_itself(word) for word in request.words]

    def tracks(self, word: int) -> tuple[Track, ...]:
        """Each step on which the word has a path. `objection` has the last word on each."""
        return self._tracks[word]

    def steps(self, word: int) -> list[Step]:
        return [step for step, _, _ in self._tracks[word]]

    def is_suspect(self, word: int) -> bool:
        """Whether there may be an objection to any of the word's steps."""
        return self._suspect[word]

    def objection(self, word: int, step: Step) -> str | None:
        """Why the word can never take this step, if there is a reason."""
        if not self._suspect[word]:
            return None
        if (word, step) not in self._objections:
            self._objections[word, step] = self._object(word, step)
        return self._objections[word, step]

    def usable(self, word: int) -> bool:
        if not self._suspect[word]:
            return bool(self._tracks[word])
        return any(not self.objection(word, step) for step, _, _ in self._tracks[word])

    def why_unusable(self, word: int) -> str | None:
        """Why the word has no placement at all, if it has none."""
        if self.usable(word):
            return None
        entry, shape = self._request.words[word], self._request.shape
        if reasons := {self.objection(word, step) or "" for step in self.steps(word)}:
            return f"{entry.text!r} {' or '.join(sorted(reasons))} wherever it stands in {shape}"
        if entry.pin:
            place = place_in_words(entry.pin)
            return (
                f"{entry.text!r} cannot stand at {place}: the rules allow no such path in {shape}"
            )
        length = len(entry.letters)
        needs = f"a line of {length} cells" if shape.holes else f"--size {length} or more"
        return f"{entry.text!r} has {length} letters and no path in {shape}; it needs {needs}"

    def absent_spelt(self, word: int) -> set[str]:
        """The absent words that `why_unusable` has named."""
        return self._absent_spelt[word]

    def count(self, word: int) -> int:
        """At least the number of the word's candidates."""
        entry = self._request.words[word]
        if entry.pin:
            return 1
        return _count_paths(self.plane, *self._kind_of(entry))

    @cached_property
    def size(self) -> int:
        """The letters of all the candidates, which is the size of the complete model."""
        words = self._request.words
        return sum(self.count(at) * len(word.letters) for at, word in enumerate(words))

    def every(self, word: int) -> list[Placement]:
        return [
            self.plane.placement(position, step, len(shifts))
            for step, starts, shifts in self._tracks[word]
            if not self.objection(word, step)
            for position in positions(starts)
        ]

    def sample(self, word: int, draws: int, rng: Random) -> list[Placement]:
        """Random candidates, evenly over the steps. Some may repeat."""
        tracks = self._tracks[word]
        return [
            self.plane.placement(random_position(starts, rng), step, len(shifts))
            for step, starts, shifts in (rng.choices(tracks, k=draws) if tracks else ())
            if not self.objection(word, step)
        ]

    def _kind_of(self, word: Word) -> tuple[int, bool, bool]:
        """All that a word's tracks depend on, but for its pin."""
        return len(word.letters), self._request.reuse_cells, self._request.allows_gaps(word)

    def _tracks_of(self, word: Word) -> tuple[Track, ...]:
        tracks = _tracks_for(self.plane, *self._kind_of(word))
        if not word.pin:
            return tracks
        board = self._request.board
        return tuple(
            (step, self.plane.start_bit(path[0]), shifts)
            for step, _, shifts in tracks
            if (path := board.path_of(word.pin._replace(step=step), len(shifts)))
            and path == board.path_of(word.pin, len(shifts))
        )

    def _may_spoil_itself(self, word: Word) -> bool:
        letters = word.letters
        if not self._request.board.paths_can_fold:
            return any(map(word.spells, self._request.absent))
        if any(set(absent.letters) <= set(letters) for absent in self._request.absent):
            return True
        # A second copy differs from the first within two letters, so one of them must repeat.
        return self._request.board.can_fold(len(letters)) and (
            self._request.reuse_cells
            or letters.count(letters[0]) + letters.count(letters[1]) > 2
            or letters[0] == letters[1]
        )

    def _object(self, word: int, step: Step) -> str | None:
        """What a word spells by itself is the same from every start, so one start is tried."""
        board, letters = self._request.board, self._request.words[word].letters
        start = next(positions(self.plane.track(step, len(letters))[0]))
        path = self.plane.placement(start, step, len(letters)).path
        if len(set(zip(path, letters, strict=True))) > len(set(path)):
            return "needs two letters in one cell"
        for absent in self._request.absent:
            if any(board.copies_inside(path, letters, absent.letters)):
                self._absent_spelt[word].add(absent.text)
                return f"spells the absent word {absent.text!r}"
        # A copy on fewer cells might yet be excused by another word; that is left to nogoods.
        copies = board.copies_inside(path, letters, letters)
        if any(set(copy) == set(path) and not same_path(copy, path) for copy in copies):
            return "spells a second copy of itself"
        return None


@lru_cache(maxsize=512)
def _tracks_for(plane: Plane, length: int, reuse_cells: bool, gaps: bool) -> tuple[Track, ...]:
    return tuple(
        (step, starts, shifts)
        for step, shifts in plane.sweep(length)
        if (gaps or step not in plane.board.gapped_steps)
        and (reuse_cells or len(set(shifts)) == length)
        and (starts := plane.track(step, length)[0])
    )


@lru_cache(maxsize=512)
def _count_paths(plane: Plane, length: int, reuse_cells: bool, gaps: bool) -> int:
    tracks = _tracks_for(plane, length, reuse_cells, gaps)
    return sum(starts.bit_count() for _, starts, _ in tracks)
