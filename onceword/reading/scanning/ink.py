"""The ink of a grey picture, whatever its paper and light, and the blobs that it forms."""

from typing import Any, NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

Pixels = NDArray[Any]

_OVER_NOISE = 1.7


class Blobs(NamedTuple):
    """Connected ink. Blob n has the label n + 1."""

    labels: Pixels
    boxes: Pixels
    """Left, top, right and bottom."""
    areas: Pixels

    @staticmethod
    def of(inked: Pixels) -> "Blobs":
        _, labels, stats, _ = cv2.connectedComponentsWithStats(inked.astype(np.uint8))
        corners = stats[1:, :2]
        return Blobs(labels, np.hstack([corners, corners + stats[1:, 2:4]]), stats[1:, 4])

    @property
    def sizes(self) -> Pixels:
        """Width and height."""
        return self.boxes[:, 2:] - self.boxes[:, :2]

    @property
    def centres(self) -> Pixels:
        return (self.boxes[:, 2:] + self.boxes[:, :2]) / 2

    def shape_of(self, blob: int) -> Pixels:
        left, top, right, bottom = self.boxes[blob]
        return self.labels[top:bottom, left:right] == blob + 1

    def pixels_of(self, chosen: Pixels) -> Pixels:
        """Where those blobs lie for which `chosen` is true."""
        return np.concatenate([[False], chosen])[self.labels]


class Ink(NamedTuple):
    strength: Pixels
    """How far each pixel is from the paper round it."""
    noise: Pixels
    """How far the paper's own pixels usually are."""
    paper: Pixels
    is_light: Pixels
    """Whether the ink is lighter than its paper there."""

    def inked(self, reach: float, share: float = 0.5, faintest: int = 12) -> Pixels:
        """Where it has this share of the strongest within reach, and that is more than noise."""
        strongest = cv2.dilate(self.strength, block(reach))
        is_real = strongest > cv2.convertScaleAbs(self.noise, alpha=_OVER_NOISE, beta=faintest)
        least = cv2.max(cv2.convertScaleAbs(strongest, alpha=share), self.noise)
        return (self.strength > least) & is_real


def ink_of(grey: Pixels, stroke: float, *, is_light: bool | None = None) -> Ink:
    """That of marks no thicker than `stroke`.

    Unless it is known which is lighter, the paper is whatever covers most of each area.
    """
    lightest = cv2.morphologyEx(grey, cv2.MORPH_CLOSE, block(stroke))
    darkest = cv2.morphologyEx(grey, cv2.MORPH_OPEN, block(stroke))
    step, size = max(1, round(stroke / 8)), grey.shape[::-1]

    def usual(pixels: Pixels) -> Pixels:
        return cv2.medianBlur(np.ascontiguousarray(pixels[::step, ::step]), 31)

    if is_light is None:
        lean = 2.0 * usual(grey) - lightest[::step, ::step] - darkest[::step, ::step]
        is_light = cv2.resize(cv2.blur(lean.astype(np.float32), (9, 9)), size) < 0
    ink = np.where(is_light, grey - darkest, lightest - grey)
    # Where the edge of a shadow crosses a letter, its two parts are to be equally strong.
    paper = np.where(is_light, darkest, lightest)
    light = cv2.add(paper, 20, dtype=cv2.CV_32F)
    evening = np.clip(cv2.blur(light, block(stroke).shape) / light, 0.7, 1.5)
    ink = cv2.multiply(ink, evening, dtype=cv2.CV_8U)
    noise = cv2.resize(cv2.dilate(usual(ink), block(9)), size)
    return Ink(cv2.subtract(ink, noise), noise, paper, np.broadcast_to(is_light, grey.shape))


def long_lines(is_ink: Pixels, length: float, *, across: bool) -> Pixels:
    """The ink of straight lines, level or upright, that may waver by a pixel or two."""
    along, beside = (block(length, 1), block(1, 3)) if across else (block(1, length), block(3, 1))
    widened = cv2.dilate(is_ink.astype(np.uint8), beside)
    lines = cv2.morphologyEx(widened, cv2.MORPH_OPEN, along, borderValue=0)
    return lines > 0


def grown(mask: Pixels, by: int) -> Pixels:
    return cv2.dilate(mask.astype(np.uint8), block(2 * by)) > 0


def at_full_strength(ink: Pixels) -> Pixels:
    """Ink from 0 to 255, less the grey of its paper."""
    faint, strong = np.percentile(ink, (25, 99.5))
    return np.clip((ink - faint) * 255 / max(strong - faint, 1), 0, 255).astype(np.uint8)


def block(width: float, height: float | None = None) -> Pixels:
    """A kernel with a middle pixel."""
    return np.ones((int(height or width) | 1, int(width) | 1), np.uint8)
