"""Finding the runs of text on an upright page: letters side by side, with their punctuation."""

from dataclasses import dataclass

import cv2
import numpy as np

from onceword.reading.scanning.ink import Blobs, Pixels

_SMALLEST = 7  # Pixels.
_MOST_BLOBS = 5_000
_SPACE = 0.85  # Of a line's height. A wider gap parts two columns.
_FEWEST_BOXES = 3


@dataclass
class Run:
    letters: Pixels
    """The box of each blob, from the left."""
    blobs: list[int]
    """With those of any dots, commas and accents."""
    left: int
    right: int

    @property
    def top(self) -> int:
        return int(self.letters[:, 1].min())

    @property
    def baseline(self) -> int:
        """Some letters hang below it, and only small marks end above it."""
        heights = self.letters[:, 3] - self.letters[:, 1]
        return int(self.letters[heights >= 0.62 * heights.max(), 3].min())

    @property
    def height(self) -> int:
        return self.baseline - self.top

    def take(self, other: "Run") -> None:
        self.letters = np.vstack([self.letters, other.letters])
        self.blobs += other.blobs
        self.right = max(self.right, other.right)


def runs_of(blobs: Blobs) -> list[Run]:
    """A lone letter is a run too. Tick boxes are left out."""
    widths, heights = blobs.sizes.T
    tallest = max(blobs.labels.shape) / 12
    is_letter = (heights >= _SMALLEST) & (heights < tallest) & (widths < 12 * heights)
    letters = np.flatnonzero(is_letter)
    letters = letters[np.argsort(-blobs.areas[letters], kind="stable")[:_MOST_BLOBS]]
    letters = np.setdiff1d(letters, _tick_boxes(blobs, letters))
    runs = _joined([Run(blobs.boxes[[n]], [n], *blobs.boxes[n, ::2]) for n in letters.tolist()], 0)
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
            at = fitting[right[fitting].argmax()]
            joined[at].take(run)
            own_height = max(own_height, 0.9 * height[at])
        else:
            at = len(joined)
            joined.append(run)
        ends[at] = joined[at].right, own_bottom - own_height, own_bottom, own_height
    return joined


def _with_small_marks(runs: list[Run], blobs: Blobs, specks: Pixels) -> list[Run]:
    """Each run takes the dots, dashes and accents that lie along it, which are then no runs."""
    lone = [run for run in runs if len(run.blobs) <= 2]
    marks = np.array([*specks, *(n for run in lone for n in run.blobs)], int)
    (left, top, right, bottom), is_free = blobs.boxes[marks].T, np.ones(len(marks), bool)
    for run in sorted(runs, key=lambda each: -len(each.blobs)):
        height = run.height
        is_along = (top > run.top - 0.5 * height) & (bottom < run.baseline + 0.45 * height)
        is_along &= (right > run.left - 0.2 * height) & (left < run.right + 0.7 * height)
        is_mark = (bottom - top < 0.55 * height) & (blobs.areas[marks] > 0.008 * height**2)
        if (own := is_free & is_along & is_mark).any():
            run.blobs += marks[own].tolist()
            run.left, run.right = min(run.left, left[own].min()), max(run.right, right[own].max())
            is_free &= ~own
    taken = set(marks[~is_free].tolist())
    return [run for run in runs if run.blobs[0] not in taken]


def _fixed_pitch(runs: list[Run]) -> float:
    """From one letter to the next, in heights of a line, if that is the same for all; or else 0."""
    words = [run for run in runs if len(run.letters) >= 4]
    steps = [np.diff(run.letters[:, ::2].mean(axis=1)) for run in words]
    if not words or np.median([np.std(each) / np.mean(each) for each in steps]) > 0.085:
        return 0
    return float(np.median([s.mean() / run.height for s, run in zip(steps, words, strict=True)]))


def _tick_boxes(blobs: Blobs, letters: Pixels) -> list[int]:
    """Rings and squares that each lead a text. An O would be closer to the letter after it."""
    left, top, right, bottom = blobs.boxes[letters].T
    found = []
    for at, blob in enumerate(letters.tolist()):
        width, height = blobs.sizes[blob]
        if not 0.85 < width / height < 1.18 or not (fill := _ring_fill(blobs, blob)):
            continue
        middle = (top + bottom) / 2
        in_line = (middle > top[at]) & (middle < bottom[at] + 0.2 * height)
        if (in_line & (left < left[at]) & (right > left[at] - 0.8 * width)).any():
            continue
        after = np.flatnonzero(in_line & (left >= right[at]))
        after = after[np.argsort(left[after])][:5]
        if not len(after):
            continue
        gap, gaps = left[after[0]] - right[at], left[after[1:]] - right[after[:-1]]
        is_apart = gap > 1.5 * np.median(gaps if len(gaps) else 0) + 0.12 * height
        is_large = height > 1.25 * (bottom - top)[after].max() and gap > 0.15 * height
        if fill > 0.9 or is_apart or is_large:
            found.append(blob)
    return found if len(found) >= _FEWEST_BOXES else []


def _ring_fill(blobs: Blobs, blob: int) -> float:
    """How much of its bounds a hollow blob encloses, or 0 for any other."""
    shape = blobs.shape_of(blob).astype(np.uint8)
    outline = cv2.findContours(shape, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]
    filled = cv2.drawContours(shape.copy(), outline, -1, 1, cv2.FILLED)
    is_even = (filled == filled[::-1, ::-1]).mean() > 0.9
    rows, columns = shape.shape
    is_hollow = not shape[rows // 3 : -rows // 3, columns // 3 : -columns // 3].any()
    return float(filled.mean()) if is_even and is_hollow and filled.mean() > 0.7 else 0
