"""Reading one line of text, with a confidence for each of its words."""

import re
from itertools import groupby
from typing import NamedTuple

import cv2
import numpy as np

from onceword.reading.scanning.ink import Blobs, Pixels
from onceword.reading.scanning.letters import likeliest
from onceword.reading.scanning.network import LINE_HEIGHT, Frame, frames_of
from onceword.reading.scanning.runs import Run

_LOOKS = (27, 1.1), (31, 1.3)  # The height of the letters, and their stretch, in each reading.
_BEYOND_DOUBT = 0.97  # Any other line is read again.
_SYMBOLS = "\u2190"  # From here on come arrows, boxes, and scripts that are not read.
_NEVER_PLAIN = re.compile("tt|ff|(?<=[A-Z]{2})[Il]|[Il](?=[A-Z]{2})|(?<=[A-Z])[Il](?=[A-Z])")
"""Letters that are joined; and among capitals, where nothing else looks like it, an I or l."""
_STROKE = re.compile(r"^[-–—_]+(?=\w)|(?<=\w)[–—_]+$")  # The ends of one through the word.
_ALIKE = str.maketrans("0l1|", "OIII")


class Wording(NamedTuple):
    text: str
    confidences: list[float]
    """One for each word."""
    legibility: float
    """The mean confidence in its characters."""


def wording_of(strip: Pixels, left: int, top: int, height: int, run: Run) -> Wording:
    """The strip is the ink of the run alone, from that corner."""
    usual = np.median(run.gaps.tolist() or 0)
    has_spaces = len(run.letters) < 4 or any(run.gaps > 0.12 * height + 1.7 * usual)
    middles = run.letters[1:, 0] - run.gaps / 2 - left
    spaces = middles[run.gaps > 0.62 * height + 1.5 * usual]  # The network misses wide ones.
    parts = Blobs.of(strip > 70).sizes[:, 1]
    pieces = int((parts > 0.65 * height).sum())  # It has no fewer characters.

    def read(look: tuple[int, float]) -> tuple[str, list[float]]:
        frames = frames_of(_scaled(strip, run.baseline - top, height, *look))
        for x in spaces * look[0] * look[1] / height:
            nearest = frames[int(np.abs([frame.x - x for frame in frames]).argmin())]
            if not likeliest(nearest.chances)[0]:
                nearest.chances[" "] = 1
        return _decoded(frames, has_spaces=has_spaces)

    def merit(reading: tuple[str, list[float]]) -> tuple[bool, float]:
        return len(reading[0].replace(" ", "")) >= pieces, min(reading[1], default=0)

    first = second = read(_LOOKS[0])
    if merit(first) < (True, _BEYOND_DOUBT) and np.mean(first[1] or 0) > 0.6:
        second = read(_LOOKS[1])
    other, best = sorted([first, second], key=merit)
    text, rival = best[0], (other if merit(other)[0] else best)[0]
    agreed = rival.translate(_ALIKE).upper().replace(" ", "") * merit(best)[0]
    words = zip(text.translate(_ALIKE).upper().split(), _of_each_word(*best), strict=True)
    confidences = [confidence * (word in agreed) for word, confidence in words]
    if text and max(map(len, text.split())) == 1:  # Spaced letters would pass for a row of a grid.
        text, confidences = text.replace(" ", ""), [min(confidences)]
    return Wording(_STROKE.sub("", _in_one_case(text)), confidences, float(np.mean(best[1] or 0)))


def _scaled(strip: Pixels, baseline: int, height: int, wanted: int, stretch: float) -> Pixels:
    scale = wanted / height
    smooth = cv2.GaussianBlur(strip, (0, 0), max(0.3, 0.45 / scale))
    down = (LINE_HEIGHT + wanted) / 2 - 1 - scale * baseline
    placing = np.array([[stretch * scale, 0, 0], [0, scale, down]])
    width = max(32, round(strip.shape[1] * stretch * scale))
    return cv2.warpAffine(smooth, placing, (width, LINE_HEIGHT))


def _decoded(frames: list[Frame], *, has_spaces: bool) -> tuple[str, list[float]]:
    """The text, and the confidence in each of its characters."""
    text, confidences = "", list[float]()
    tops = [likeliest(frame.chances)[0] for frame in frames]
    for character, group in groupby(range(len(frames)), tops.__getitem__):
        indices = list(group)
        if character.strip() and character < _SYMBOLS:
            key = _key(character)
            alike = ([p for c, p in frames[at].chances.items() if _key(c) == key] for at in indices)
            text, confidences = text + character, [*confidences, max(map(sum, alike))]
            continue
        is_a_space = frames[indices[0]].chances.get(" ", 0) > (0.3 if has_spaces else 0.9)
        if is_a_space and text[-1:].strip():
            text, confidences = text + " ", [*confidences, 1]
        for at in indices if confidences else ():  # A letter that was all but read.
            beside = {_key(each) for each in tops[max(0, at - 1) : at + 2]}
            lost = (
                p for c, p in frames[at].chances.items() if c.isalnum() and _key(c) not in beside
            )
            last = len(text.rstrip()) - 1
            confidences[last] = min(confidences[last], 1 - sum(lost))
    return text.rstrip(), confidences[: len(text.rstrip())]


def _key(character: str) -> str:
    return character.replace("0", "O").upper()


def _of_each_word(text: str, confidences: list[float]) -> list[float]:
    sure = np.where(list(map(str.isalnum, text)), confidences, 1)
    for excused in _NEVER_PLAIN.finditer(text):
        sure[slice(*excused.span())] /= 0.45
    return [float(sure[slice(*word.span())].min()) for word in re.finditer(r"\S+", text)]


def _in_one_case(text: str) -> str:
    """Mend the characters that look the same as another in the case of their word."""

    def mended(match: re.Match[str]) -> str:
        word = match[0]
        clear = re.sub("[0l1IcosuvwxzCOSUVWXZ]", "", word[1:])
        if (clear or word[1:]).isupper() and not re.search("[2-9]", word):
            return word.translate(_ALIKE).upper()
        if clear.islower() and not re.search("[2-9]|1st", word):
            word = word.replace("1", "l")
            return word[0].replace("0", "O") + word[1:].replace("I", "l").replace("0", "o").lower()
        return word

    return re.sub(r"\w{2,}", mended, text)
