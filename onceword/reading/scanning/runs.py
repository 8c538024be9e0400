"""Finding the runs of text on an upright page: letters side by side, with their punctuation."""

import numpy as np

from onceword.reading.scanning.ink import Blobs, Pixels

_SMALLEST = 7  # Pixels.
_MOST_BLOBS = 5_000
_SPACE = 0.95  # Of a line's height. A wider gap parts two columns.


class Run:
    def __init__(self, blob: int, box: Pixels) -> None:
        self.blobs = [blob]
        """With those of any dots, commas and accents."""
        self.tick_box: list[int] = []
        self.left, self.right = int(box[0]), int(box[2])
        self._measure(box[None])

    @property
    def gaps(self) -> Pixels:
        return self.letters[1:, 0] - np.maximum.accumulate(self.letters[:-1, 2])

    def overlaps(self, other: "Run") -> bool:
        is_level = min(self.baseline, other.baseline) > max(self.top, other.top)
        return is_level and min(self.right, other.right) > max(self.left, other.left)

    def is_in_line(self, other: "Run") -> bool:
        is_level = abs(self.baseline - other.baseline) < 0.35 * max(self.height, other.height)
        return is_level or self.is_stacked(other, 8)

    def is_stacked(self, other: "Run", within: float) -> bool:
        """Whether they are flush left or centred, and within so many heights of each other."""
        height = max(self.height, other.height)
        lefts, rights = self.left - other.left, self.right - other.right
        is_aligned = min(abs(lefts), abs(lefts + rights) / 2) < 0.7 * height
        return is_aligned and abs(self.baseline - other.baseline) < within * height

    def take(self, other: "Run") -> None:
        self.blobs += other.blobs
        self.right = max(self.right, other.right)
        self._measure(np.vstack([self.letters, other.letters]))

    def start_after(self, x: float, blobs: Blobs) -> None:
        """All before that is its tick box."""
        if (rest := self.letters[self.letters[:, 2] > x]).size:
            self.tick_box = [each for each in self.blobs if blobs.boxes[each, 2] <= x]
            self.blobs = [each for each in self.blobs if each not in self.tick_box]
            self.left = int(rest[:, 0].min())
            self._measure(rest)

    def _measure(self, letters: Pixels) -> None:
        """Some letters hang below the baseline, and pieces of broken ones end above it."""
        self.letters = letters
        """The box of each blob, from the left."""
        rising = letters[np.argsort(letters[:, 3])]
        widths = np.cumsum(rising[:, 2] - rising[:, 0])
        self.baseline = int(rising[np.searchsorted(widths, 0.3 * widths[-1]), 3])
        self.top = int(letters[:, 1].min())
        self.height = self.baseline - self.top


def runs_of(blobs: Blobs) -> list[Run]:
    """A lone letter is a run too."""
    widths, heights = blobs.sizes.T
    tallest = max(blobs.labels.shape) / 12
    is_letter = (heights >= _SMALLEST) & (heights < tallest) & (widths < 20 * heights)
    letters = np.flatnonzero(is_letter)
    letters = letters[np.argsort(-blobs.areas[letters], kind="stable")[:_MOST_BLOBS]]
    runs = _joined([Run(n, blobs.boxes[n]) for n in letters.tolist()], 0)
    runs = _with_small_marks(runs, blobs, np.flatnonzero(heights < _SMALLEST))
    return _joined(runs, _fixed_pitch(runs))


def _joined(runs: list[Run], pitch: float) -> list[Run]:
    """`pitch` is that of a typewriter's face, whose spaces are wide, in heights of a line."""
    joined: list[Run] = []
    ends = np.zeros((len(runs), 4))  # Of each so far: right, top, baseline and height.
    for run in sorted(runs, key=lambda each: each.left):
        right, top, bottom, height = ends[: len(joined)].T
        own_top, own_bottom, own_height = run.top, run.baseline, run.height
        least, most = np.minimum(height, own_height), np.maximum(height, own_height)
        overlap = np.minimum(bottom, own_bottom) - np.maximum(top, own_top)
        is_near = run.left - right < max(_SPACE, 1.65 * pitch) * most
        fitting = np.flatnonzero(is_near & (overlap > 0.6 * least) & (least > 0.48 * most))
        if len(fitting):
            at = fitting[(right + 2 * height)[fitting].argmax()]
            joined[at].take(run)
            own_height = max(own_height, 0.9 * height[at])
        else:
            at = len(joined)
            joined.append(run)
        ends[at] = joined[at].right, own_bottom - own_height, own_bottom, own_height
    return joined


def _with_small_marks(runs: list[Run], blobs: Blobs, specks: Pixels) -> list[Run]:
    """Each run takes the dots, dashes and accents that lie along it, which are then no runs."""
    lone = [run for run in runs if len(run.blobs) <= 3]
    marks = np.array([*specks, *(n for run in lone for n in run.blobs)], int)
    (left, top, right, bottom), is_free = blobs.boxes[marks].T, np.ones(len(marks), bool)
    for run in sorted(runs, key=lambda each: -len(each.blobs)):
        height = run.height
        is_along = (top > run.top - 0.5 * height) & (bottom < run.baseline + 0.45 * height)
        is_along &= (right > run.left - 0.2 * height) & (left < run.right + 0.7 * height)
        is_mark = (bottom - top < 0.55 * height) & (blobs.areas[marks] > 0.008 * height**2)
        if (own := is_free & is_along & is_mark & ~np.isin(marks, run.blobs)).any():
            run.blobs += marks[own].tolist()
            run.left, run.right = min(run.left, left[own].min()), max(run.right, right[own].max())
            is_free &= ~own
    taken = set(marks[~is_free].tolist())
    return [run for run in runs if not taken.issuperset(run.blobs)]


def _fixed_pitch(runs: list[Run]) -> float:
    """From one letter to the next, in heights of a line, if that is the same for all; or else 0."""
    words = [run for run in runs if len(run.letters) >= 4]
    steps = [np.diff(run.letters[:, ::2].mean(axis=1)) for run in words]
    if not words or np.median([np.std(each) / np.mean(each) for each in steps]) > 0.11:
        return 0
    return float(np.median([s.mean() / run.height for s, run in zip(steps, words, strict=True)]))
