"""Comparing glyphs by their looks alone: with a typeface, and with each other.

The network reads a letter on its side as readily as an upright one, and a blotted one with the
same confidence as a clean one. So neither question can be put to it.
"""

from collections.abc import Iterable, Mapping
from functools import cache
from itertools import islice
from string import ascii_lowercase, ascii_uppercase, digits

import cv2
import numpy as np
from PIL import Image, ImageDraw

from onceword.reading.scanning.glyphs import Cell, Glyphs
from onceword.reading.scanning.ink import Pixels
from onceword.reading.scanning.letters import Read

_KINDS = ascii_uppercase, ascii_lowercase, digits
_TWINS = 0.03
_SIDE = 20
_MOST_COMPARED = 150


def likeliest_turns(glyphs: Iterable[Pixels]) -> list[int]:
    """Quarter turns anticlockwise, from that after which the glyphs look most like letters."""
    if not (stamps := list(map(_stamp, islice(glyphs, _MOST_COMPARED)))):
        return [0]
    kinds = [np.vstack([_typeset(each) for each in kind]) for kind in _KINDS]
    turned = (np.rot90(stamps, turns, (1, 2)).reshape(len(stamps), -1) for turns in range(4))
    scores = [max((each @ kind.T).max(axis=1).mean() for kind in kinds) for each in turned]
    return np.argsort(scores)[::-1].tolist()


def turns_to_match(read: Iterable[tuple[str, Pixels]]) -> int:
    """The quarter turns after which glyphs look most like the letters that they were read as."""
    scores = np.zeros(4)
    for letter, glyph in read:
        if letter.isascii() and letter.isalnum():
            stamp = _stamp(glyph)
            scores += [(_typeset(letter) @ np.rot90(stamp, n).ravel()).max() for n in range(4)]
    return int(scores.argmax())


def is_dotted(ink: Pixels) -> bool | None:
    """Whether an upright stroke is an i and not an l, if that is plain."""
    profile = ink.max(axis=1).astype(float)
    inked = np.flatnonzero(profile > 0.4 * profile.max())
    if len(inked) < 8:
        return None
    stroke = profile[inked[0] : inked[-1] + 1]
    neck = stroke[len(stroke) // 8 : len(stroke) // 2].min() / np.median(stroke)
    return True if neck < 0.55 else False if neck > 0.7 else None


def is_a_pattern(glyphs: Iterable[Pixels]) -> bool:
    """Whether they are all one figure, as dots or empty boxes are."""
    stamps = np.array([_stamp(each).ravel() for each in islice(glyphs, _MOST_COMPARED)])
    return len(stamps) < 4 or bool(np.percentile(stamps @ stamps.T, 10) > 0.9)


def compared(glyphs: Glyphs, read: Mapping[Cell, Read]) -> dict[Cell, float]:
    """Each cell's confidence, once it is compared with the others of its grid.

    It is none for a glyph that looks more like another letter, or like no other. Exact twins share
    theirs. No letter is changed: a vote among like glyphs would turn a Q into an O.
    """
    cells = [cell for cell in read if glyphs.amounts[cell] > 0.1]
    stamps = np.array([_stamp(glyphs.is_ink[cell]).ravel() for cell in cells])
    letters, sure = map(np.array, zip(*map(read.__getitem__, cells), strict=True))
    distances, is_same = 1 - stamps @ stamps.T, letters[:, None] == letters
    np.fill_diagonal(distances, np.inf)
    own, other = (np.where(each, distances, np.inf).min(axis=1) for each in (is_same, ~is_same))
    usual = float(np.median(own[np.isfinite(own)])) if np.isfinite(own).any() else 0
    is_odd = np.where(
        np.isfinite(own),
        (other < 0.7 * own) & (own > 2 * usual + 0.005) | (own > 8 * usual + 0.12),
        other < 2 * usual + 0.005,
    )
    are_twins = is_same & (distances < np.minimum(_TWINS, other / 4)[:, None])
    shared = (are_twins @ sure + sure) / (are_twins.sum(axis=1) + 1)
    confidences = np.where(is_odd, 0, np.maximum(sure, shared)).tolist()
    return dict.fromkeys(read, 0.0) | dict(zip(cells, confidences, strict=True))


@cache
def _typeset(character: str) -> Pixels:
    """Its stamps, light and bold."""
    stamps = []
    for weight in 0, 1:
        image = Image.new("L", (80, 80))
        ImageDraw.Draw(image).text((15, 15), character, 255, font_size=40, stroke_width=weight)
        stamps.append(_stamp(np.array(image) > 127).ravel())
    return np.array(stamps)


def _stamp(is_ink: Pixels) -> Pixels:
    """A glyph, small and soft, as a unit vector. Only a very narrow one keeps its proportions."""
    left, top, width, height = cv2.boundingRect(is_ink.astype(np.uint8))
    glyph = is_ink[top : top + height, left : left + width].astype(np.float32)
    spare = [(max(0, round(0.6 * max(glyph.shape)) - side) // 2 + 2,) * 2 for side in glyph.shape]
    small = cv2.resize(np.pad(glyph, spare), (_SIDE, _SIDE), interpolation=cv2.INTER_AREA)
    soft = cv2.GaussianBlur(small, (0, 0), 1.1)
    soft -= soft.mean()
    return soft / max(float(np.linalg.norm(soft)), 1e-6)
