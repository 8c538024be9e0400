"""The texts of an upright page, with all that is in doubt about them."""

import re
from collections.abc import Iterator

import cv2
import numpy as np

from onceword.reading.scanning.ink import (
    Blobs,
    Ink,
    Pixels,
    at_full_strength,
    block,
    grown,
    ink_of,
    long_lines,
)
from onceword.reading.scanning.lines import Wording, wording_of
from onceword.reading.scanning.runs import Run, runs_of
from onceword.reading.scanning.setting import Text, even_out, set_footers_aside
from onceword.reading.scanning.ticks import take_off_tick_boxes

_SURE, _BEYOND_DOUBT = 0.85, 0.98
_LEGIBLE = 0.8  # A line under it is art, unless it stands in line with others.
_LEAST_PIXELS = 7.5  # In smaller print, the network is sure of wrong words.
_MOST_RUNS = 600
_MOST_OVERLOOKED = 30
_TALL = re.compile("[^acegijmnopqrsuvwxyz\\W]")
_SMALL_LETTERS = 0.73  # Of the height of capitals.


def texts_on(
    page: Pixels, is_free: Pixels, is_cut: Pixels, enlarged: float
) -> tuple[list[Text], Pixels]:
    """The texts where the page `is_free`; and the boxes of the blobs that are in no legible one.

    A word that touches where the picture `is_cut` may go on there.
    """
    side, page = max(page.shape), cv2.GaussianBlur(page, (0, 0), 0.7)
    ink = ink_of(page, side / 60)
    is_ink = ink.inked(side / 50, 0.42) & ink.inked(side / 14, 0.22)
    layer = _Layer(ink, is_ink & is_free, is_cut)
    texts = list(map(layer.read, layer.wide[:_MOST_RUNS]))
    for text in _overlooked(page, ink, is_ink, is_free, texts):
        texts = [*(each for each in texts if not each.run.overlaps(text.run)), text]
    legible = list(filter(_is_legible, texts))
    texts = [text for text in texts if text in legible or _is_among(text, legible)]
    grain = cv2.absdiff(page, cv2.GaussianBlur(page, (0, 0), 3 * enlarged))[is_free]
    _doubt(texts, _LEAST_PIXELS * enlarged, is_grainy=np.count_nonzero(grain) > 0.6 * grain.size)
    even_out(texts)
    set_footers_aside(texts)
    taken = {text.run for text in legible}
    unread = [run.letters for run in layer.runs if run not in taken]
    return texts, np.vstack([np.zeros((0, 4)), *unread])


class _Layer:
    """The runs that one way of telling ink from paper gives."""

    def __init__(self, ink: Ink, is_ink: Pixels, is_cut: Pixels) -> None:
        self._ink, self._blobs, self._is_cut = ink, Blobs.of(_without_rules(is_ink)), is_cut
        self.runs = sorted(runs_of(self._blobs), key=lambda run: -len(run.letters))
        take_off_tick_boxes(self.runs[:_MOST_RUNS], self._blobs, ink.strength)
        self.wide = [run for run in self.runs if run.right - run.left > 1.15 * run.height]

    def read(self, run: Run) -> Text:
        height = self._height_of(run)
        left, top = max(0, run.left - height // 2), max(0, run.baseline - round(1.45 * height))
        area = np.s_[top : run.baseline + height // 2, left : run.right + height // 2]
        labels = self._blobs.labels[area]
        own = np.isin(labels - 1, run.blobs)
        foreign = (labels > 0) & ~own
        strip = self._ink.strength[area] * (
            grown(own, height // 5 + 1) & ~(grown(foreign, 1) & ~own)
        )
        wording = wording_of(at_full_strength(strip), left, top, height, run)
        # Art, a thumb or the edge of the picture may hide some of it, or the next line.
        foreign &= ~np.isin(labels - 1, run.tick_box)
        core = np.s_[run.top - top + height // 5 : run.baseline - top - height // 5]
        edges = cv2.morphologyEx(self._ink.paper[area], cv2.MORPH_GRADIENT, block(height / 4))
        if (
            (foreign & grown(own, height // 3))[core].sum() > 0.04 * height**2
            or (self._is_cut[area] & grown(own, height // 4 + 2)).any()
            or (grown(own, height // 8) & (edges > 0.25 * strip.max())).sum() > 0.03 * height**2
        ):
            wording = wording._replace(confidences=[0] * len(wording.confidences))
        size = run.height / (1 if _TALL.search(wording.text) else _SMALL_LETTERS)
        weight = 2 * own.sum() / max(1, (own & grown(~own, 1)).sum())
        return Text(run, wording, run.baseline, size, weight)

    def _height_of(self, run: Run) -> int:
        """A word such as "cow" has no tall letter, and would pass for a smaller "COW"."""
        if np.ptp(run.letters[:, 1]) > 0.15 * run.height:
            return run.height
        near = [each.height for each in self.wide if each is not run and run.is_in_line(each)]
        usual = int(np.median(near or 0))
        return usual if 0.6 * usual < run.height < 0.85 * usual else run.height


def _without_rules(is_ink: Pixels) -> Pixels:
    """A line that strikes a word out stays, or that would fall into halves."""
    length = max(is_ink.shape) / 9
    is_ink = is_ink & ~long_lines(is_ink, length, across=False)
    level = long_lines(is_ink, length, across=True)
    lines, rest = Blobs.of(level), is_ink & ~level
    count = len(lines.areas) + 1
    above, below = (
        np.bincount(lines.labels[np.roll(rest, way, axis=0)], minlength=count)[1:]
        for way in (1, -1)
    )
    return is_ink & ~lines.pixels_of(np.minimum(above, below) < 0.06 * lines.sizes[:, 0])


def _overlooked(
    page: Pixels, ink: Ink, is_ink: Pixels, is_free: Pixels, texts: list[Text]
) -> Iterator[Text]:
    """Words in a pale colour beside dark ones, and words on a label of the other shade."""
    side = max(page.shape)
    pale = ink._replace(strength=ink.strength * ~grown(is_ink, 3))
    is_light = bool(ink.is_light[is_ink & is_free].sum() > (is_ink & is_free).sum() / 2)
    labels = grown(ink_of(page, side / 130).is_light != is_light, side // 100)
    on_labels = ink_of(page, side / 130, is_light=not is_light)
    legible = [text.run for text in texts if _is_legible(text) and min(text.wording.confidences)]
    for other, where in (pale, is_free), (on_labels, labels & is_free):
        if not (is_new := where & other.inked(side / 100, 0.45, faintest=24)).any():
            continue
        layer = _Layer(other, is_new, ~where)
        runs = [r for r in layer.wide if len(r.letters) > 2 and not any(map(r.overlaps, legible))]
        for text in map(layer.read, runs[:_MOST_OVERLOOKED]):
            if text.wording.legibility > 0.9 and sum(map(str.isalpha, text.wording.text)) > 2:
                legible.append(text.run)
                yield text


def _is_legible(text: Text) -> bool:
    return text.wording.legibility > _LEGIBLE and sum(map(str.isalnum, text.wording.text)) > 1


def _is_among(text: Text, legible: list[Text]) -> bool:
    """Whether an illegible line stands where one of a list would."""
    run, usual = text.run, np.median([each.run.height for each in legible] or np.inf)

    column = (
        each.run
        for each in legible
        if 0.6 < each.run.height / usual < 1.45
        and abs(each.run.baseline - run.baseline) < 5 * usual
    )
    is_in_line = any(run.is_stacked(o, 4) or abs(run.left - o.left) < 1.5 * usual for o in column)
    is_a_line = 0.6 < run.height / usual < 1.8 and 1.8 < (run.right - run.left) / run.height < 20
    return bool(is_in_line and is_a_line)


def _doubt(texts: list[Text], least_size: float, *, is_grainy: bool) -> None:
    """Where the print is poor, more is misread than the network thinks."""
    doubts = [0 < min(each.wording.confidences) < _SURE for each in filter(_is_legible, texts)]
    spoilt = [each.run for each in texts if not all(each.wording.confidences)]
    is_poor = sum(doubts) > max(1, 0.15 * len(doubts))
    for text in texts:
        if not _is_legible(text):
            words = re.findall(r"[^\W_]{2,}", text.wording.text) or ["illegible"]
            text.wording = Wording(" ".join(words), [0] * len(words), 0)
        is_small = text.size < least_size * (1.5 if is_poor else 1)
        is_a_piece = any(_may_be_one_word(text.run, run) for run in spoilt)
        least = np.inf if is_small or is_a_piece else _BEYOND_DOUBT if is_poor else _SURE
        sure = list(zip(text.wording.text.split(), text.wording.confidences, strict=True))
        text.doubtful = tuple(word for word, confidence in sure if confidence < least)
        is_faint = (is_grainy or is_poor) and text.size < 1.7 * least_size
        may_be_two = len(sure) > 1 and _reaches_a_column(text.run, texts)
        least = np.inf if is_faint or may_be_two else _BEYOND_DOUBT
        text.shaky = tuple(word for word, confidence in sure if confidence < least)


def _reaches_a_column(run: Run, texts: list[Text]) -> bool:
    """A long entry that all but touches the next column is read as one with its neighbour."""
    near = (each.run for each in texts if abs(each.run.baseline - run.baseline) < 7 * run.height)
    lefts = sorted(each.left for each in near if run.left + 3 * run.height < each.left < run.right)
    return bool((np.diff(lefts) < 0.3 * run.height).any())


def _may_be_one_word(one: Run, other: Run) -> bool:
    """If something hides the letters between them."""
    gap = max(one.left, other.left) - min(one.right, other.right)
    return abs(one.baseline - other.baseline) < 0.35 * one.height and 0 < gap < 2.5 * one.height
