"""Reading the text of an upright page, with each doubt and the sizes that tell a list's lines."""

import re
from dataclasses import dataclass
from itertools import groupby

import cv2
import numpy as np

from onceword.reading.scanning.ink import (
    Blobs,
    Pixels,
    at_full_strength,
    grown,
    ink_of,
    inked,
    long_lines,
)
from onceword.reading.scanning.letters import likeliest
from onceword.reading.scanning.network import LINE_HEIGHT, Frame, frames_of
from onceword.reading.scanning.runs import Run, runs_of

_SURE = 0.85
_LEGIBLE = 0.8  # On average. A line under it is art, unless it stands in line with others.
_HEIGHTS = 27, 33  # Of the letters, in the first reading and in that of a doubtful line.
_MOST_RUNS = 600
_TALL = re.compile("[^acegmnopqrsuvwxyz\\W]")
_ALIKE = str.maketrans("0l1|", "OIII")
_SMALL_LETTERS = 0.73  # Of the height of capitals.


@dataclass
class Text:
    text: str
    left: float
    right: float
    baseline: float
    size: float
    """The height of its capitals."""
    doubtful: tuple[str, ...] = ()
    """Among its words."""
    is_bold: bool = False


@dataclass(eq=False)
class _Line:
    run: Run
    text: Text
    legibility: float
    weight: float
    """The width of its strokes."""


def texts_on(page: Pixels, is_free: Pixels, is_cut: Pixels) -> tuple[list[Text], int]:
    """The texts where the page `is_free`; and the most lone or illegible blobs of one size.

    A word that touches where the picture `is_cut` may go on there.
    """
    side = max(page.shape)
    ink = ink_of(cv2.GaussianBlur(page, (0, 0), 0.7), side / 60) * is_free
    is_ink = inked(ink, side / 50, 0.42)
    for across in True, False:
        is_ink &= ~long_lines(is_ink, side / 9, across=across)
    blobs = Blobs.of(is_ink)
    runs = sorted(runs_of(blobs), key=lambda run: -len(run.letters))
    wide = [run for run in runs if run.right - run.left > 1.15 * run.height][:_MOST_RUNS]
    lines = [_read(run, wide, ink, blobs, is_cut) for run in wide]
    legible = [line for line in lines if line.legibility > _LEGIBLE and _has_words(line.text.text)]
    kept = [line for line in lines if line in legible or _is_among(line, legible)]
    _even_out(kept)
    taken = {id(line.run) for line in kept if line.legibility > _LEGIBLE}
    left = np.array([run.height for run in runs if id(run) not in taken for _ in run.letters])
    unread = max((int((np.abs(left - each) < 0.15 * each).sum()) for each in set(left)), default=0)
    return [line.text for line in kept], unread


def _has_words(text: str) -> bool:
    return sum(character.isalnum() and character < "\u2000" for character in text) >= 2


def _read(run: Run, others: list[Run], ink: Pixels, blobs: Blobs, is_cut: Pixels) -> _Line:
    height = _height_among(run, others)
    left, top = max(0, run.left - height // 2), max(0, run.baseline - round(1.45 * height))
    area = np.s_[top : run.baseline + height // 2, left : run.right + height // 2]
    labels = blobs.labels[area]
    own = np.isin(labels - 1, run.blobs)
    foreign = (labels > 0) & ~own
    strip = at_full_strength(
        ink[area] * (grown(own, height // 5 + 1) & ~(grown(foreign, 1) & ~own))
    )
    readings = []
    for wanted in _HEIGHTS:
        readings.append(_decoded(frames_of(_scaled(strip, run.baseline - top, height, wanted))))
        if not any(_doubts(*readings[0])) or np.mean(readings[0][1] or 0) < 0.6:
            break
    text, confidences = max(readings, key=lambda each: min(each[1], default=0))
    doubts = _doubts(text, confidences)
    words = text.split()
    if len({each.translate(_ALIKE).upper().replace(" ", "") for each, _ in readings}) > 1:
        doubts = [
            any(flags) or word not in readings[0][0] or word not in readings[-1][0]
            for word, *flags in zip(words, doubts, strict=True)
        ]
    core = np.s_[run.top - top + height // 5 : run.baseline - top - height // 5]
    is_covered = (foreign & grown(own, height // 3))[core].sum() > 0.04 * height**2
    is_spoilt = is_covered or (is_cut[area] & grown(own, height // 4 + 2)).any()
    text = _in_one_case(text)
    doubtful = (
        word for word, doubt in zip(text.split(), doubts, strict=True) if doubt or is_spoilt
    )
    size = run.height / (1 if _TALL.search(text) else _SMALL_LETTERS)
    edge = (own & grown(~own, 1)).sum()
    return _Line(
        run,
        Text(text, run.left, run.right, run.baseline, size, tuple(doubtful)),
        float(np.mean(confidences or 0)),
        float(2 * own.sum() / max(1, edge)),
    )


def _height_among(run: Run, others: list[Run]) -> int:
    """A word such as "cow" has no tall letter, and would pass for a smaller "COW"."""
    if np.ptp(run.letters[:, 1]) > 0.15 * run.height:
        return run.height
    near = [each.height for each in others if each is not run and _are_in_line(run, each)]
    usual = int(np.median(near or 0))
    return usual if 0.6 * usual < run.height < 0.85 * usual else run.height


def _are_in_line(one: Run, other: Run) -> bool:
    slack, down = 0.7 * max(one.height, other.height), abs(one.baseline - other.baseline)
    lefts, rights = one.left - other.left, one.right - other.right
    is_stacked = min(abs(lefts), abs(lefts + rights) / 2) < slack and down < 12 * slack
    return is_stacked or down < 0.5 * slack


def _scaled(strip: Pixels, baseline: int, height: int, wanted: int) -> Pixels:
    scale = wanted / height
    smooth = cv2.GaussianBlur(strip, (0, 0), max(0.3, 0.45 / scale))
    placing = np.array(
        [[scale, 0, 0], [0, scale, (LINE_HEIGHT + wanted) / 2 - 1 - scale * baseline]]
    )
    return cv2.warpAffine(smooth, placing, (max(32, round(strip.shape[1] * scale)), LINE_HEIGHT))


def _decoded(frames: list[Frame]) -> tuple[str, list[float]]:
    """The text, and the confidence in each of its characters."""
    text, confidences = "", list[float]()
    tops = [likeliest(frame.chances)[0] for frame in frames]
    for character, group in groupby(range(len(frames)), tops.__getitem__):
        indices = list(group)
        if character.strip():
            key = _key(character)
            alike = ([p for c, p in frames[at].chances.items() if _key(c) == key] for at in indices)
            text, confidences = text + character, [*confidences, max(map(sum, alike))]
            continue
        if character and text[-1:].strip():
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


def _doubts(text: str, confidences: list[float]) -> list[bool]:
    """For each word. In one of capitals, nothing but an I looks like an l."""
    doubts = []
    for word in re.finditer(r"\S+", text):
        is_upper = word[0].replace("l", "").isupper() and len(word[0]) > 2
        own = zip(word[0], confidences[word.start() :], strict=False)
        doubts.append(
            any(c.isalnum() and p < (0.4 if is_upper and c in "Il" else _SURE) for c, p in own)
        )
    return doubts


def _in_one_case(text: str) -> str:
    """Mend the characters that look the same as another in the case of their word."""

    def mended(match: re.Match[str]) -> str:
        word = match[0]
        clear = re.sub("[0l1IcosuvwxzCOSUVWXZ]", "", word[1:])
        if clear.isupper() and not re.search("[2-9]", word):
            return word.translate(_ALIKE).upper()
        if clear.islower() and not re.search("[1-9]", word):
            return word[0].replace("0", "O") + word[1:].replace("I", "l").replace("0", "o").lower()
        return word

    return re.sub(r"\w{2,}", mended, text)


def _is_among(line: _Line, legible: list[_Line]) -> bool:
    """Whether an illegible line stands where one of a list would."""
    run = line.run
    alike = (each.run for each in legible if 0.65 < run.height / each.run.height < 1.4)
    if run.right - run.left < 1.8 * run.height or sum(_are_in_line(run, r) for r in alike) < 2:
        return False
    text = line.text
    text.text = " ".join(re.findall(r"[^\W_]+", text.text))
    text.text = text.text if _has_words(text.text) else "illegible"
    text.doubtful = tuple(text.text.split())
    return True


def _even_out(lines: list[_Line]) -> None:
    """Give one size to the lines that were set in one, and one baseline to those side by side."""
    rest = lines
    while rest:
        sizes = np.array([line.text.size for line in rest])
        are_close = np.abs(np.log(sizes[:, None] / sizes)) < 0.1
        size = float(np.median(sizes[are_close[are_close.sum(axis=1).argmax()]]))
        is_alike = np.abs(np.log(sizes / size)) < 0.18
        alike = [line for line, flag in zip(rest, is_alike, strict=True) if flag]
        weight = np.median([line.weight for line in alike])
        for line in alike:
            line.text.size, line.text.is_bold = size, bool(line.weight > 1.3 * weight + 0.3)
        rest = [line for line, flag in zip(rest, is_alike, strict=True) if not flag]
    level = last = -np.inf
    for text in sorted((line.text for line in lines), key=lambda each: each.baseline):
        level = level if text.baseline - last < 0.45 * text.size else text.baseline
        last, text.baseline = text.baseline, level
