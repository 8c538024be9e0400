"""Lines as they were set: in a few exact sizes and at even steps, as the recogniser expects."""

from dataclasses import dataclass
from statistics import mode

import numpy as np

from onceword.reading.pages import Style
from onceword.reading.recognise.wording import case_of, kind_of
from onceword.reading.scanning.lines import Wording
from onceword.reading.scanning.runs import Run


@dataclass(eq=False)
class Text:
    run: Run
    wording: Wording
    baseline: float
    size: float
    """The height of its capitals."""
    weight: float
    """The width of its strokes."""
    doubtful: tuple[str, ...] = ()
    """Among its words."""
    shaky: tuple[str, ...] = ()
    style: Style = ""


def even_out(texts: list[Text]) -> None:
    """Give one size to the lines that were set in one, and one baseline to those side by side."""
    rest = [t for t in texts if any(t.run.is_in_line(o.run) for o in texts if o is not t)]
    while rest:
        sizes = np.array([text.size for text in rest])
        are_close = np.abs(np.log(sizes[:, None] / sizes)) < 0.1
        size = float(np.median(sizes[are_close[are_close.sum(axis=1).argmax()]]))
        usual = [text for text in rest if abs(np.log(text.size / size)) < 0.18]
        odd = [text for text in rest if text not in usual and not _has_its_like(text, rest)]
        alike = [*usual, *(text for text in odd if _is_one_of(text, usual, size))]
        weight = np.median([text.weight for text in alike])
        _space_evenly(alike, size)
        for text in alike:
            text.size, text.style = size, "bold" if text.weight > 1.3 * weight + 0.3 else ""
        rest = [text for text in rest if text not in alike]


def set_footers_aside(texts: list[Text]) -> None:
    """A footer is in another case than the list, and far under it or beside a page's number."""
    listed = [t for t in texts if any(t.run.is_stacked(o.run, 4) for o in texts if o is not t)]
    if 2 * len(listed) > len(texts):
        case = mode(case_of(text.wording.text) for text in listed)
        last = max(text.baseline for text in listed if case_of(text.wording.text) == case)
        foot = max(text.baseline + 5 * text.size for text in listed)
        for text in texts:
            if text.baseline > last + 2 * text.size and kind_of(text.wording.text) == "remark":
                foot = min(foot, text.baseline - text.size)
        for text in texts:
            if text.baseline > foot and case_of(text.wording.text) != case:
                text.style = "aside"


def _has_its_like(text: Text, texts: list[Text]) -> bool:
    """Whether it is in a column of its own size."""
    alike = (each for each in texts if abs(np.log(each.size / text.size)) < 0.1)
    return sum(text.run.is_in_line(each.run) for each in alike) > 2


def _is_one_of(text: Text, others: list[Text], size: float) -> bool:
    """Sizes are measured roughly. Only a line above the others may be larger, as a heading is."""
    in_line = [each for each in others if text.run.is_in_line(each.run)]
    follows = any(each.run.top < text.run.baseline for each in in_line)
    return bool(in_line) and 0.6 < text.size / size < (1.5 if follows else 1)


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
