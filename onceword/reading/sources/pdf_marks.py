"""A PDF's page as it was drawn: each line of text and each figure, in order, with its grey."""

import ctypes
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from typing import Any, NamedTuple

import pypdfium2.raw as raw

from onceword.core.letters import graphemes, is_leftward
from onceword.reading.sources.pdf import characters, mended

Point = tuple[float, float]
"""Across and down. All places are in points, with y growing downwards."""


class Bounds(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @property
    def centre(self) -> Point:
        return (self.left + self.right) / 2, (self.top + self.bottom) / 2

    @property
    def side(self) -> float:
        return max(self.right - self.left, self.bottom - self.top)

    def holds(self, point: Point) -> bool:
        return self.left < point[0] < self.right and self.top < point[1] < self.bottom


@dataclass(eq=False)
class Mark:
    """It asks PDFium for each fact when that is first wanted, so it must not outlive its page."""

    handle: Any

    @cached_property
    def bounds(self) -> Bounds:
        left, bottom, right, top = edges = [ctypes.c_float() for _ in range(4)]
        raw.FPDFPageObj_GetBounds(self.handle, *edges)
        return Bounds(left.value, -top.value, right.value, -bottom.value)

    @cached_property
    def matrix(self) -> Any:
        raw.FPDFPageObj_GetMatrix(self.handle, matrix := raw.FS_MATRIX())
        return matrix

    def ink(self, getter: Any) -> int:
        """From 0 for black to 255 for white."""
        part, other = ctypes.c_uint(), ctypes.c_uint()
        getter(self.handle, other, part, other, other)
        return part.value


class Figure(Mark):
    def __init__(self, handle: Any) -> None:
        super().__init__(handle)
        fill, stroke = ctypes.c_int(), ctypes.c_int()
        raw.FPDFPath_GetDrawMode(handle, fill, stroke)
        self.filled = not stroke.value
        self.grey = self.ink(
            raw.FPDFPageObj_GetFillColor if self.filled else raw.FPDFPageObj_GetStrokeColor
        )

    @cached_property
    def is_line(self) -> bool:
        return bool(raw.FPDFPath_CountSegments(self.handle) == 2)

    def ends(self) -> Iterator[Point]:
        """Those of a line. Any other figure has both at its centre."""
        x, y, m = ctypes.c_float(), ctypes.c_float(), self.matrix
        for index in range(2):
            if self.is_line:
                raw.FPDFPathSegment_GetPoint(raw.FPDFPath_GetPathSegment(self.handle, index), x, y)
                yield m.a * x.value + m.e, -(m.d * y.value + m.f)
            else:
                yield self.bounds.centre


class Writing(Mark):
    """One line of text, or one row of a grid."""

    def __init__(self, handle: Any, page: Any, spelt: list[tuple[int, str]]) -> None:
        super().__init__(handle)
        self._page, self._spelt = page, spelt
        self.grey = self.ink(raw.FPDFPageObj_GetFillColor)
        self.baseline = -float(self.matrix.f)
        raw.FPDFTextObj_GetFontSize(handle, size := ctypes.c_float())
        self.size = size.value * abs(float(self.matrix.d))

    @cached_property
    def text(self) -> str:
        text = " ".join(mended("".join([part for _, part in self._spelt])).split())
        return text if text.isascii() or not any(map(is_leftward, text)) else self._turned()

    def letters(self) -> Iterator[tuple[str, float]]:
        """Each letter with the x of its middle."""
        box, handle, at = raw.FS_RECTF(), self._page, 0
        spelt = [pair for pair in self._spelt if not pair[1].isspace()]
        for letter in graphemes(mended("".join([part for _, part in spelt]))):
            raw.FPDFText_GetLooseCharBox(handle, spelt[at][0], box)
            left, right = box.left, box.right
            for index, _ in spelt[at + 1 : at + len(letter)]:
                raw.FPDFText_GetLooseCharBox(handle, index, box)
                left, right = min(left, box.left), max(right, box.right)
            at += len(letter)
            yield letter, (left + right) / 2

    def _turned(self) -> str:
        """A line with right-to-left letters, whose order PDFium only half restores."""
        box, seen = raw.FS_RECTF(), []
        for index, part in self._spelt:
            raw.FPDFText_GetLooseCharBox(self._page, index, box)
            if box.right > box.left:
                seen.append((-round(box.left, 2), index, part))
        return _in_reading_order("".join(part for *_, part in sorted(seen)))


def _in_reading_order(leftwards: str) -> str:
    """Text that was read from right to left throughout, with its Latin and digits turned back."""
    import regex

    rightward = r"[\p{Bidi_Class=L}\p{N}]"
    runs = regex.compile(
        rf"{rightward}(?:[^\p{{Bidi_Class=R}}\p{{Bidi_Class=AL}}:()]*{rightward})?"
    )
    return " ".join(runs.sub(lambda run: run[0][::-1], leftwards).split())


def marks_of(page: Any, text: Any) -> list[Figure | Writing]:
    """The marks of a page whose text page is open."""
    handle, owner = text.raw, raw.FPDFText_GetTextObject
    spelt: dict[bytes, list[tuple[int, str]]] = {}
    last = b""

    def owner_of(pair: tuple[int, str]) -> bytes:
        nonlocal last
        if not pair[1].isspace():
            last = bytes(owner(handle, pair[0]))
        return last

    # PDFium has marks of its own for a hyphen that ends a line.
    whole = characters(text).replace("\x02", "-").replace("\ufffe", "-")
    for key, run in groupby(enumerate(whole), owner_of):
        spelt.setdefault(key, []).extend(run)
    marks: list[Figure | Writing] = []
    for index in range(raw.FPDFPage_CountObjects(page.raw)):
        part = raw.FPDFPage_GetObject(page.raw, index)
        if bytes(part) in spelt:
            marks.append(Writing(part, handle, spelt.pop(bytes(part))))
        elif raw.FPDFPageObj_GetType(part) == raw.FPDF_PAGEOBJ_PATH:
            marks.append(Figure(part))
    return marks
