"""The ink of a grey picture, whatever its paper and light, and the blobs that it forms."""

from typing import Any, NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

Pixels = NDArray[Any]

_FAINTEST = 12  # Of 255.
_OVER_NOISE = 2.2  # Ink differs from its paper by so many times what most of the paper does.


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


def ink_of(grey: Pixels, stroke: float, *, is_light: bool | None = None) -> Pixels:
    """How far each pixel is from the paper round it, for marks no thicker than `stroke`.

    Unless it is known which is lighter, the paper is whatever covers most of each area.
    """
    lightest = cv2.morphologyEx(grey, cv2.MORPH_CLOSE, block(stroke))
    darkest = cv2.morphologyEx(grey, cv2.MORPH_OPEN, block(stroke))
    if is_light is not None:
        return grey - darkest if is_light else lightest - grey
    height, width = grey.shape
    step = max(1, round(stroke / 8))
    usual = cv2.medianBlur(np.ascontiguousarray(grey[::step, ::step]), 31).astype(np.float32)
    lean = 2 * usual - lightest[::step, ::step] - darkest[::step, ::step]
    is_dark_ink = cv2.resize(cv2.blur(lean, (9, 9)), (width, height)) >= 0
    return np.where(is_dark_ink, lightest - grey, grey - darkest)


def inked(ink: Pixels, reach: float, share: float = 0.5) -> Pixels:
    """Where the ink has this share of the strongest within reach, and stands out from noise."""
    noise = float(np.median(ink[::5, ::5]))
    strongest = cv2.dilate(ink, block(reach))
    least = cv2.convertScaleAbs(strongest, alpha=share, beta=noise * (1 - share))
    is_ink: Pixels = (ink > least) & (strongest > _FAINTEST + _OVER_NOISE * noise)
    return is_ink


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
