"""What can be seen on each page of a PDF, in the order in which it was drawn: lines and outlines.

Text that is invisible, cropped off, or under a box or a picture is not there. y runs down.
"""

import ctypes
import re
from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass
from operator import add, sub
from typing import Any, NamedTuple

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from onceword.core.letters import is_leftward, visible
from onceword.reading.sources.pdf import characters, each_page, opened

_Glyph = tuple[float, float, str]
"""Its middle, its width and its text."""

_CORNERS = 5  # The most points in a rectangle's path: it may end where it began.
_PALEST = 240  # Of 255. Paler ink is paper.
_HYPHENS = str.maketrans("\x02\ufffe", "--")  # PDFium's marks for one that ends a line.
_DEEPEST = 15  # Forms within forms.
_COLOUR = [ctypes.c_uint() for _ in "rgba"]  # Only used under PDFium's lock.
_INTO_COLOUR = list(map(ctypes.byref, _COLOUR))


@dataclass(slots=True)
class Line:
    """Text on one baseline, from left to right and without spaces."""

    text: str
    xs: Sequence[float]
    """The middle of each character's glyph."""
    widths: Sequence[float]
    """Of each glyph."""
    y: float
    height: float


class Outline(NamedTuple):
    """A stroked path that is more than one straight line."""

    left: float
    top: float
    right: float
    bottom: float
    slope: int
    """1 if it is longest along the falling diagonal, -1 along the rising one, and else 0."""


class Ink(NamedTuple):
    lines: list[Line]
    outlines: list[Outline]


_Run = tuple[list[_Glyph], float, float, float]
"""A text object's glyphs, baseline, height and type size."""


class _Cover(NamedTuple):
    turn: int
    left: float
    bottom: float
    right: float
    top: float


def pdf_ink(data: bytes, name: str) -> list[Ink]:
    with opened(data, name) as document, closing(each_page(document)) as pages:
        return [_ink(page, text) for _, page, text in pages]


def _ink(page: Any, text: Any) -> Ink:
    turns: dict[bytes, int] = {}  # When each visible text object is drawn.
    covers, outlines = [], []
    fills, strokes = ctypes.c_int(), ctypes.c_int()
    for turn, (part, kind, matrix) in enumerate(_parts(page.raw, None)):
        if kind == raw.FPDF_PAGEOBJ_TEXT:
            seen = raw.FPDFTextObj_GetTextRenderMode(part) != raw.FPDF_TEXTRENDERMODE_INVISIBLE
            if seen and _shows(raw.FPDFPageObj_GetFillColor, part, _PALEST):
                turns[bytes(part)] = turn
        elif kind == raw.FPDF_PAGEOBJ_IMAGE:
            covers.append(_cover(turn, part, matrix))
        elif kind == raw.FPDF_PAGEOBJ_PATH and (count := raw.FPDFPath_CountSegments(part)) > 2:
            raw.FPDFPath_GetDrawMode(part, fills, strokes)
            if strokes and _shows(raw.FPDFPageObj_GetStrokeColor, part, _PALEST):
                outlines.append((turn, _outline(part, count, _placed(part, matrix))))
            if fills and count <= _CORNERS and _shows(raw.FPDFPageObj_GetFillColor, part):
                covers.append(_cover(turn, part, matrix))
    shown = [
        each
        for turn, each in outlines
        if not (
            _is_covered(turn, each.left, -each.top, covers)
            and _is_covered(turn, each.right, -each.bottom, covers)
        )
    ]
    return Ink(_lines(_runs(text, turns, covers, page.get_cropbox())), shown)


def _parts(holder: Any, matrix: Any, depth: int = 0) -> Iterator[tuple[Any, int, Any]]:
    """Each object with its kind, and the matrix of the forms that it is in, if any."""
    count = raw.FPDFFormObj_CountObjects if depth else raw.FPDFPage_CountObjects
    get = raw.FPDFFormObj_GetObject if depth else raw.FPDFPage_GetObject
    for index in range(count(holder)):
        kind = raw.FPDFPageObj_GetType(part := get(holder, index))
        if kind != raw.FPDF_PAGEOBJ_FORM:
            yield part, kind, matrix
        elif depth < _DEEPEST:
            yield from _parts(part, _placed(part, matrix), depth + 1)


def _placed(part: Any, outer: Any) -> Any:
    raw.FPDFPageObj_GetMatrix(part, own := raw.FS_MATRIX())
    matrix = pdfium.PdfMatrix.from_raw(own)
    return matrix.multiply(outer) if outer else matrix


def _shows(colour_of: Any, part: Any, palest: int = 255) -> bool:
    red, green, blue, alpha = _COLOUR
    if not colour_of(part, *_INTO_COLOUR):
        return True
    return alpha.value > 127 and min(red.value, green.value, blue.value) <= palest


def _outline(path: Any, count: int, matrix: Any) -> Outline:
    x, y, xs, ys = ctypes.c_float(), ctypes.c_float(), [], []
    into_x, into_y = ctypes.byref(x), ctypes.byref(y)
    a, b, c, d, e, f = matrix.get()
    for index in range(count):
        raw.FPDFPathSegment_GetPoint(raw.FPDFPath_GetPathSegment(path, index), into_x, into_y)
        across, up = x.value, y.value
        xs.append(a * across + c * up + e)
        ys.append(-b * across - d * up - f)
    falls, rises = (max(map(way, xs, ys)) - min(map(way, xs, ys)) for way in (add, sub))
    return Outline(
        min(xs), min(ys), max(xs), max(ys), (falls > 1.1 * rises) - (rises > 1.1 * falls)
    )


def _cover(turn: int, part: Any, matrix: Any) -> _Cover:
    raw.FPDFPageObj_GetBounds(part, *(edges := [ctypes.c_float() for _ in range(4)]))
    box = [edge.value for edge in edges]
    return _Cover(turn, *(matrix.on_rect(*box) if matrix else box))


def _is_covered(turn: int, x: float, up: float, covers: list[_Cover]) -> bool:
    return any(c.turn > turn and c.left < x < c.right and c.bottom < up < c.top for c in covers)


def _runs(text: Any, turns: dict[bytes, int], covers: list[_Cover], crop: Any) -> list[_Run]:
    handle, box, x, y = text.raw, raw.FS_RECTF(), ctypes.c_double(), ctypes.c_double()
    object_of, box_of, into_box = (
        raw.FPDFText_GetTextObject,
        raw.FPDFText_GetLooseCharBox,
        ctypes.byref(box),
    )
    least_x, least_y, most_x, most_y = crop
    runs: dict[int, _Run] = {}
    for found in re.finditer(r"\S", characters(text).translate(_HYPHENS)):
        index, character = found.start(), found[0]
        turn = turns.get(bytes(object_of(handle, index)))
        if turn is None:
            continue
        box_of(handle, index, into_box)
        left, right = box.left, box.right
        if turn not in runs:
            raw.FPDFText_GetCharOrigin(handle, index, x, y)
            runs[turn] = [], y.value, box.top - box.bottom, raw.FPDFText_GetFontSize(handle, index)
        glyphs, baseline, height, _ = runs[turn]
        middle, up = (left + right) / 2, baseline + height / 4
        if not (least_x < middle < most_x and least_y < up < most_y):
            continue
        if covers and _is_covered(turn, middle, up, covers):
            continue
        if glyphs and glyphs[-1][0] == middle:
            character = glyphs.pop()[2] + character
        glyphs.append((middle, right - left, character))
    return [runs[turn] for turn in sorted(runs) if runs[turn][0]]


def _lines(runs: list[_Run]) -> list[Line]:
    joined: list[_Run] = []
    for glyphs, baseline, height, size in runs:
        if joined and joined[-1][3] == size and abs(joined[-1][1] - baseline) < 0.3 * height:
            joined[-1][0].extend(glyphs)
        else:
            joined.append((glyphs, baseline, height, size))
    lines = (_line(sorted(glyphs), -baseline, height) for glyphs, baseline, height, _ in joined)
    return [line for line in lines if line.text]


def _line(glyphs: list[_Glyph], y: float, height: float) -> Line:
    xs, widths, texts = zip(*glyphs, strict=True)
    text = "".join(texts)
    if text.isascii() and len(text) == len(xs):
        return Line(text, xs, widths, y, height)
    # PDFium gives the characters of a ligature as they are read.
    shown = [each[::-1] if any(map(is_leftward, each)) else each for each in map(visible, texts)]
    places = [x for x, each in zip(xs, shown, strict=True) for _ in each]
    return Line("".join(shown), places, widths, y, height)
