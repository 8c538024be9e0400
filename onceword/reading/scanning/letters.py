"""Reading cut-out glyphs, and telling which of the readings are in doubt.

The network reads lines, so glyphs are packed into tight ones. They are shuffled first: in a row
that nearly spells a word, it might read that word.
"""

from collections import Counter
from collections.abc import Callable, Sequence
from itertools import accumulate
from typing import NamedTuple

import cv2
import numpy as np

from onceword.reading.scanning.glyphs import Cell, Glyphs
from onceword.reading.scanning.ink import Pixels, at_full_strength
from onceword.reading.scanning.network import LINE_HEIGHT, frames_of

Chances = dict[str, float]
Fold = Callable[[str], str]
"""The letter that a character stands for in some grid, or "" if none."""

_UNREAD = "X"  # A cell must have some letter. This one has no confidence.
_NARROWEST = 14  # Pixels. The network may pass over a letter that has less room.
_IN_A_LINE = 20
_BEYOND_DOUBT = 0.99  # Any other is read again, among other neighbours.
_LOOKS = ((27, 3), (32, 5), (24, 4))  # The height of a letter and the gap, in each reading.
_CLEARLY_CASED = "ABDEFGHMNQRT"
_AS_CAPITALS = dict(zip("l1|!ǀ丨0〇ΑΒΕΖΗΙΚΜΝΟΡΤΥΧ", "IIIIIIOOABEZHIKMNOPTYX", strict=True))
_AS_SMALL = dict.fromkeys("I1|ǀ丨Ι", "l") | {"0": "o", "〇": "o", "9": "g", "α": "a", "ɑ": "a"}
_AS_DIGITS = dict.fromkeys("Il|", "1") | dict.fromkeys("Oo", "0")


class Read(NamedTuple):
    letter: str
    confidence: float


def read_cells(glyphs: Glyphs, cells: Sequence[Cell]) -> dict[Cell, Read]:
    first = chances_of(glyphs, cells)
    fold = _fold_for([likeliest(each)[0] for each in first])
    readings = {cell: [folded(each, fold)] for cell, each in zip(cells, first, strict=True)}
    unsure = [cell for cell in cells if likeliest(readings[cell][0])[1] < _BEYOND_DOUBT]
    if len(unsure) < 0.7 * len(cells) or len(cells) < 100:  # Otherwise there is no hope.
        for look in range(1, len(_LOOKS)):
            for cell, each in zip(unsure, chances_of(glyphs, unsure, look, cells), strict=True):
                readings[cell].append(folded(each, fold))
    return {cell: _agreed(each) for cell, each in readings.items()}


def chances_of(
    glyphs: Glyphs, cells: Sequence[Cell], look: int = 0, others: Sequence[Cell] = ()
) -> list[Chances]:
    """What each cell may show. Some of the `others` keep it company, if it has too little."""
    if not cells:
        return []
    shuffle = np.random.default_rng(look).permutation
    company = [others[at] for at in shuffle(len(others))[: max(4, len(cells) // 2)]]
    packed = [*cells, *company]
    order = shuffle(len(packed))
    chances: dict[int, Chances] = {}
    for line in np.array_split(order, -(-len(order) // _IN_A_LINE)):
        pieces = [_piece(glyphs, packed[at], *_LOOKS[look]) for at in line]
        chances.update(zip(line, _read_line(pieces), strict=True))
    return [chances[at] for at in range(len(cells))]


def likeliest(chances: Chances) -> tuple[str, float]:
    return max(chances.items(), key=lambda each: each[1], default=("", 0.0))


def folded(chances: Chances, fold: Fold) -> Chances:
    total: Chances = {}
    for character, chance in chances.items():
        if letter := fold(character):
            total[letter] = total.get(letter, 0) + chance
    return total


def _agreed(readings: list[Chances]) -> Read:
    letters = sorted({letter for each in readings for letter in each})
    means = {x: sum(each.get(x, 0) for each in readings) / len(readings) for x in letters}
    letter, confidence = likeliest(means)
    return Read(letter or _UNREAD, min(1, confidence))


def _piece(glyphs: Glyphs, cell: Cell, height: int, gap: int) -> Pixels:
    """A glyph as a stretch of a line."""
    top, bottom = glyphs.band
    scale = height / max(bottom - top, 4)
    inked = np.flatnonzero(glyphs.is_ink[cell].any(axis=0))
    left, right = (inked[0], inked[-1] + 1) if len(inked) else (0, 8)
    width = max(_NARROWEST, round((right - left) * scale) + gap)
    down = (LINE_HEIGHT + height) / 2 - scale * bottom
    placing = np.array([[scale, 0, (width - scale * (left + right)) / 2], [0, scale, down]])
    ink = at_full_strength(glyphs.ink[cell])
    return cv2.warpAffine(ink, placing, (width, LINE_HEIGHT), flags=cv2.INTER_LINEAR)


def _read_line(pieces: list[Pixels]) -> list[Chances]:
    margin = np.zeros((LINE_HEIGHT, 8), np.uint8)
    frames = frames_of(np.hstack([margin, *pieces, margin]))
    ends = np.array(list(accumulate((piece.shape[1] for piece in pieces), initial=margin.shape[1])))
    middles = (ends[1:] + ends[:-1]) / 2
    chances: list[Chances] = [{} for _ in pieces]
    for frame in frames:
        own = chances[int(np.abs(middles - frame.x).argmin())]
        for character, chance in frame.chances.items():
            if character.strip():
                own[character] = own.get(character, 0) + chance
    return list(map(_as_one_letter, chances))


def _as_one_letter(chances: Chances) -> Chances:
    """A letter may be in two frames. And as one is known to be there, "none" counts for little."""
    total = sum(chances.values())
    return {c: p / (total + 0.15 * max(0, 1 - total)) for c, p in chances.items()}


def _fold_for(read: list[str]) -> Fold:
    """A grid has digits, capitals or small letters throughout, which settles O, 0, I and l."""
    counts = Counter(read)
    capitals = sum(counts[each] for each in _CLEARLY_CASED)
    small = sum(counts[each] for each in _CLEARLY_CASED.lower())
    if sum(counts[each] for each in "23456789") > max(capitals + small, len(read) / 3):
        return lambda c: _AS_DIGITS.get(c, c if c.isdecimal() else "")
    if min(capitals, small) > 0.15 * (capitals + small):
        return lambda c: "" if c in "Il" else latin(c)
    if small > capitals:
        return lambda c: latin(_AS_SMALL.get(c, c).lower())
    return lambda c: latin(_AS_CAPITALS.get(c, c if c == "ß" else c.upper()))


def latin(letter: str) -> str:
    """The letter, or else "". The network knows other scripts too, but too poorly."""
    return letter if len(letter) == 1 and letter.isalpha() and letter < "\u0250" else ""
