"""Reading the text of an upright page, with each doubt and the sizes that tell a list's lines."""

import re
from dataclasses import dataclass
from itertools import groupby

import cv2
import numpy as np

from onceword.reading.pages import Style
from onceword.reading.scanning.ink import (
    Blobs,
    Pixels,
    at_full_strength,
    grown,
    ink_of,
    long_lines,
)
from onceword.reading.scanning.letters import likeliest
from onceword.reading.scanning.network import LINE_HEIGHT, Frame, frames_of
from onceword.reading.scanning.runs import Run, runs_of
from onceword.reading.scanning.ticks import take_off_tick_boxes

_SURE = 0.85
_LEGIBLE = 0.8  # On average. A line under it is art, unless it stands in line with others.
_LOOKS = (27, 1.1), (31, 1.3)  # The height of the letters, and their stretch, in each reading.
_BEYOND_DOUBT = 0.97  # Any other line is read again.
_LEAST_PIXELS = 7.5  # In smaller print, the network is sure of wrong words.
_MOST_RUNS = 600
_SYMBOLS = "\u2190"  # From here on come arrows, boxes, and scripts that are not read.
_TALL = re.compile("[^acegijmnopqrsuvwxyz\\W]")
_NEVER_PLAIN = re.compile("tt|ff|(?<=[A-Z]{2})[Il]|[Il](?=[A-Z]{2})|(?<=[A-Z])[Il](?=[A-Z])")
"""Letters that are joined; and among capitals, where nothing else looks like it, an I or l."""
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
    style: Style = ""


@dataclass(eq=False)
class _Line:
    run: Run
    text: Text
    legibility: float
    weight: float
    """The width of its strokes."""


def texts_on(
    page: Pixels, is_free: Pixels, is_cut: Pixels, enlarged: float
) -> tuple[list[Text], Pixels]:
    """The texts where the page `is_free`; and the boxes of the blobs that are in no legible one.

    A word that touches where the picture `is_cut` may go on there.
    """
    side = max(page.shape)
    ink = ink_of(cv2.GaussianBlur(page, (0, 0), 0.7), side / 60)
    is_ink = ink.inked(side / 50, 0.42) & ink.inked(side / 14, 0.22) & (is_free > 0)
    for across in True, False:
        is_ink &= ~long_lines(is_ink, side / 9, across=across)
    blobs = Blobs.of(is_ink)
    runs = sorted(runs_of(blobs), key=lambda run: -len(run.letters))
    take_off_tick_boxes(runs[:_MOST_RUNS], blobs, ink.strength)
    wide = [run for run in runs if run.right - run.left > 1.15 * run.height][:_MOST_RUNS]
    lines = [_read(run, wide, ink.strength, blobs, is_cut) for run in wide]
    legible = [line for line in lines if line.legibility > _LEGIBLE and _has_words(line.text.text)]
    kept = [line for line in lines if line in legible or _is_among(line, legible)]
    doubted = np.mean([bool(line.text.doubtful) for line in legible] or 0)
    for text in (line.text for line in kept):
        if text.size < _LEAST_PIXELS * enlarged * (1.5 if doubted > 0.25 else 1):
            text.doubtful = tuple(text.text.split())
    _even_out(kept)
    _set_footers_aside(kept)
    taken = {id(line.run) for line in legible}
    unread = [run.letters for run in runs if id(run) not in taken]
    return [line.text for line in kept], np.vstack([np.zeros((0, 4)), *unread])


def _has_words(text: str) -> bool:
    return sum(map(str.isalnum, text)) >= 2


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
    text, doubts, legibility = _reading(strip, run.baseline - top, height, run)
    foreign &= ~np.isin(labels - 1, run.tick_box)
    core = np.s_[run.top - top + height // 5 : run.baseline - top - height // 5]
    is_covered = (foreign & grown(own, height // 3))[core].sum() > 0.04 * height**2
    is_spoilt = is_covered or (is_cut[area] & grown(own, height // 4 + 2)).any()
    if all(len(word) == 1 for word in text.split()):  # Spaced letters would pass for a row.
        text, doubts = text.replace(" ", ""), [any(doubts)] * bool(text)
    text = _in_one_case(text)
    doubtful = (
        word for word, doubt in zip(text.split(), doubts, strict=True) if doubt or is_spoilt
    )
    size = run.height / (1 if _TALL.search(text) else _SMALL_LETTERS)
    edge = (own & grown(~own, 1)).sum()
    return _Line(
        run,
        Text(text, run.left, run.right, run.baseline, size, tuple(doubtful)),
        legibility,
        float(2 * own.sum() / max(1, edge)),
    )


def _reading(strip: Pixels, baseline: int, height: int, run: Run) -> tuple[str, list[bool], float]:
    """The text, whether each of its words is in doubt, and how legible it is."""
    has_spaces = any(run.gaps > 0.12 * height + 1.7 * np.median(run.gaps.tolist() or 0))
    parts = Blobs.of(strip > 70).sizes[:, 1]
    pieces = int((parts > 0.65 * height).sum())  # It has no fewer characters.

    def read(look: tuple[int, float]) -> tuple[str, list[float]]:
        frames = frames_of(_scaled(strip, baseline, height, *look))
        return _decoded(frames, has_spaces=has_spaces or len(run.letters) < 4)

    def merit(reading: tuple[str, list[float]]) -> tuple[bool, float]:
        return len(reading[0].replace(" ", "")) >= pieces, min(reading[1], default=0)

    first = second = read(_LOOKS[0])
    if merit(first) < (True, _BEYOND_DOUBT) and np.mean(first[1] or 0) > 0.6:
        second = read(_LOOKS[1])
    other, best = sorted([first, second], key=merit)
    doubts = _doubts(*best)
    if not merit(best)[0]:
        doubts = [True] * len(doubts)
    elif merit(other)[0]:
        agreed = other[0].translate(_ALIKE).upper().replace(" ", "")
        words = best[0].translate(_ALIKE).upper().split()
        doubts = [doubt or word not in agreed for word, doubt in zip(words, doubts, strict=True)]
    return best[0], doubts, float(np.mean(best[1] or 0))


def _height_among(run: Run, others: list[Run]) -> int:
    """A word such as "cow" has no tall letter, and would pass for a smaller "COW"."""
    if np.ptp(run.letters[:, 1]) > 0.15 * run.height:
        return run.height
    near = [each.height for each in others if each is not run and _are_in_line(run, each)]
    usual = int(np.median(near or 0))
    return usual if 0.6 * usual < run.height < 0.85 * usual else run.height


def _are_in_line(one: Run, other: Run) -> bool:
    is_level = abs(one.baseline - other.baseline) < 0.35 * max(one.height, other.height)
    return is_level or _are_stacked(one, other, 8)


def _are_stacked(one: Run, other: Run, within: float) -> bool:
    """Whether they are flush left or centred, and within so many heights of each other."""
    height = max(one.height, other.height)
    lefts, rights = one.left - other.left, one.right - other.right
    is_aligned = min(abs(lefts), abs(lefts + rights) / 2) < 0.7 * height
    return is_aligned and abs(one.baseline - other.baseline) < within * height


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


def _doubts(text: str, confidences: list[float]) -> list[bool]:
    """Whether each word is in doubt."""
    least = np.array([_SURE * character.isalnum() for character in text])
    for excused in _NEVER_PLAIN.finditer(text):
        least[slice(*excused.span())] = 0.4
    is_doubtful = np.array(confidences) < least
    return [any(is_doubtful[slice(*word.span())]) for word in re.finditer(r"\S+", text)]


def _in_one_case(text: str) -> str:
    """Mend the characters that look the same as another in the case of their word."""

    def mended(match: re.Match[str]) -> str:
        word = match[0]
        clear = re.sub("[0l1IcosuvwxzCOSUVWXZ]", "", word[1:])
        if (clear or word[1:]).isupper() and not re.search("[2-9]", word):
            return word.translate(_ALIKE).upper()
        if clear.islower() and not re.search("[1-9]", word):
            return word[0].replace("0", "O") + word[1:].replace("I", "l").replace("0", "o").lower()
        return word

    return re.sub(r"\w{2,}", mended, text)


def _is_among(line: _Line, legible: list[_Line]) -> bool:
    """Whether an illegible line stands where one of a list would."""
    run = line.run
    usual = np.median([each.run.height for each in legible] or np.inf)
    alike = (
        o.run for o in legible if all(0.6 < h / usual < 1.45 for h in (run.height, o.run.height))
    )
    if not 1.8 < (run.right - run.left) / run.height < 20 or not any(
        _are_stacked(run, r, 4) for r in alike
    ):
        return False
    text = line.text
    text.text = " ".join(re.findall(r"[^\W_]+", text.text))
    text.text = text.text if _has_words(text.text) else "illegible"
    text.doubtful = tuple(text.text.split())
    return True


def _even_out(lines: list[_Line]) -> None:
    """Give one size to the lines that were set in one, and one baseline to those side by side."""
    rest = [
        line for line in lines if any(_are_in_line(line.run, o.run) for o in lines if o is not line)
    ]
    while rest:
        sizes = np.array([line.text.size for line in rest])
        are_close = np.abs(np.log(sizes[:, None] / sizes)) < 0.1
        size = float(np.median(sizes[are_close[are_close.sum(axis=1).argmax()]]))
        usual = [line.run for line in rest if abs(np.log(line.text.size / size)) < 0.18]
        is_alike = [line.run in usual or _is_one_of(line, usual, size) for line in rest]
        alike = [line for line, flag in zip(rest, is_alike, strict=True) if flag]
        weight = np.median([line.weight for line in alike])
        _space_evenly([line.text for line in alike], size)
        for line in alike:
            line.text.size = size
            line.text.style = "bold" if line.weight > 1.3 * weight + 0.3 else ""
        rest = [line for line, flag in zip(rest, is_alike, strict=True) if not flag]


def _set_footers_aside(lines: list[_Line]) -> None:
    """A logo or an address stands in no column, far under all that does."""
    stacked = [
        line
        for line in lines
        if any(_are_stacked(line.run, each.run, 4) for each in lines if each is not line)
    ]
    foot = max((line.text.baseline + 5 * line.text.size for line in stacked), default=np.inf)
    for line in lines:
        if (
            line.text.baseline > foot
            and line.text.text.count(",") < 2
            and len(stacked) > len(lines) / 2
        ):
            line.text.style = "aside"


def _is_one_of(line: _Line, others: list[Run], size: float) -> bool:
    """Sizes are measured roughly. Only a line above the others may be larger, as a heading is."""
    in_line = [each for each in others if _are_in_line(line.run, each)]
    follows = any(each.top < line.run.baseline for each in in_line)
    return bool(in_line) and 0.6 < line.text.size / size < (1.5 if follows else 1)


def _space_evenly(texts: list[Text], size: float) -> None:
    """A bent page must not make one line of a list seem the continuation of another."""
    levels: list[list[Text]] = []
    for text in sorted(texts, key=lambda each: each.baseline):
        if not levels or text.baseline - levels[-1][-1].baseline > 0.55 * size:
            levels.append([])
        levels[-1].append(text)
    heights = [float(np.mean([text.baseline for text in level])) for level in levels]
    gaps = np.diff(heights)
    usual = np.median(gaps.tolist() or 1)
    gaps = np.where(np.abs(gaps / usual - 1) < 0.13, usual, gaps)
    for level, height in zip(levels, np.cumsum([heights[0], *gaps]), strict=True):
        for text in level:
            text.baseline = height
