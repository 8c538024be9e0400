"""The marks of a PDF's page: writings and figures. Places are in points, and y runs down."""

import ctypes
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import pairwise
from operator import attrgetter
from typing import Any, NamedTuple

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from onceword.core.letters import graphemes, is_leftward
from onceword.core.pdfium import unchecked

Point = tuple[float, float]

# As parts of the height of a line.
WITHIN_WORD = 0.09
_WITHIN_LINE = 0.3

_Name = ctypes.c_char * 128
_font_of = unchecked(raw.FPDFTextObj_GetFont)
_name_of_font = unchecked(raw.FPDFFont_GetBaseFontName)


class Bounds(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @staticmethod
    def around(parts: Iterable["Bounds"]) -> "Bounds":
        left, top, right, bottom = zip(*parts, strict=True)
        return Bounds(min(left), min(top), max(right), max(bottom))

    @property
    def centre(self) -> Point:
        return (self.left + self.right) / 2, (self.top + self.bottom) / 2

    @property
    def area(self) -> float:
        return (self.right - self.left) * (self.bottom - self.top)

    def holds(self, x: float, y: float) -> bool:
        return self.left < x < self.right and self.top < y < self.bottom

    def within(self, other: "Bounds") -> "Bounds":
        return Bounds(*map(max, self[:2], other[:2]), *map(min, self[2:], other[2:]))


class Tag(NamedTuple):
    """One of the groups that Onceword drew. `group` tells it from others of its role."""

    role: str
    group: int


@dataclass(slots=True)
class Mark:
    """One of PDFium's objects. It must not outlive its page."""

    handle: Any
    order: int
    """Later marks cover earlier ones."""
    form: Any
    """The matrix of the forms that it is in, if any."""
    tags: tuple[Tag, ...]
    """From the outermost group inwards."""

    @property
    def bounds(self) -> Bounds:
        raw.FPDFPageObj_GetBounds(self.handle, *(edges := [ctypes.c_float() for _ in range(4)]))
        box = [edge.value for edge in edges]
        left, bottom, right, top = self.form.on_rect(*box) if self.form else box
        return Bounds(left, -top, right, -bottom)

    @property
    def is_bold(self) -> bool:
        """Whether the name of a text's font says so. Many fonts state no true weight."""
        name = _Name()
        _name_of_font(_font_of(self.handle), name, ctypes.c_size_t(len(name)))
        return b"bold" in name.value.lower()

    @property
    def matrix(self) -> Any:
        raw.FPDFPageObj_GetMatrix(self.handle, own := raw.FS_MATRIX())
        matrix = pdfium.PdfMatrix.from_raw(own)
        return matrix.multiply(self.form) if self.form else matrix


@dataclass(slots=True)
class Figure:
    mark: Mark
    is_stroked: bool
    is_line: bool

    def points(self) -> Iterator[Point]:
        path, x, y = self.mark.handle, ctypes.c_float(), ctypes.c_float()
        into_x, into_y = ctypes.byref(x), ctypes.byref(y)
        a, b, c, d, e, f = self.mark.matrix.get()
        for index in range(raw.FPDFPath_CountSegments(path)):
            raw.FPDFPathSegment_GetPoint(raw.FPDFPath_GetPathSegment(path, index), into_x, into_y)
            across, up = x.value, y.value
            yield a * across + c * up + e, -b * across - d * up - f

    def ends(self) -> list[Point]:
        """Those of a line. Any other figure has both at its centre."""
        return list(self.points()) if self.is_line else [self.mark.bounds.centre] * 2


@dataclass(slots=True)
class Glyph:
    text: str
    """A ligature has several characters, in the order in which they are read."""
    left: float
    top: float
    right: float
    bottom: float
    middle: float
    spaced: bool
    """Whether a space comes before it."""


@dataclass(slots=True)
class Writing:
    """Glyphs on the baseline through `x` and `y`, which is `turn` quarter turns clockwise."""

    mark: Mark
    x: float
    y: float
    turn: int
    glyphs: list[Glyph]
    is_mapped: bool = True
    """Whether its font says which characters its glyphs are."""

    @property
    def height(self) -> float:
        return self.glyphs[0].bottom - self.glyphs[0].top

    @property
    def size(self) -> float:
        raw.FPDFTextObj_GetFontSize(self.mark.handle, size := ctypes.c_float())
        return size.value

    def from_the_left(self) -> list[Glyph]:
        return sorted(self.glyphs, key=attrgetter("middle"))

    @property
    def text(self) -> str:
        """As it is read. PDFium only half restores the order of a right-to-left line."""
        text = "".join([" " * glyph.spaced + glyph.text for glyph in self.glyphs]).lstrip()
        if text.isascii() or not any(map(is_leftward, text)):
            return mended(text)
        glyphs, gap = self.from_the_left()[::-1], WITHIN_WORD * self.height
        rest = (" " * (last.left - each.right > gap) + each.text for last, each in pairwise(glyphs))
        return mended(_in_reading_order(glyphs[0].text + "".join(rest)))

    def letters(self) -> list[tuple[str, float]]:
        """Each letter with the x of its middle. A syllable may take several glyphs."""
        if all(len(glyph.text) == 1 and glyph.text.isascii() for glyph in self.glyphs):
            return [(glyph.text, glyph.middle) for glyph in self.glyphs]
        letters: list[Glyph] = []
        for glyph in self.glyphs:
            if letters and len(graphemes(text := letters[-1].text + glyph.text)) == 1:
                last = letters.pop()
                left, right = min(last.left, glyph.left), max(last.right, glyph.right)
                letters.append(replace(last, text=text, left=left, right=right))
            else:
                letters.append(glyph)
        return [(mended(each.text), (each.left + each.right) / 2) for each in letters]


def joined_lines(writings: Iterable[Writing]) -> list[Writing]:
    """In the order of drawing, with those joined that follow on in one size on one baseline."""
    lines: list[Writing] = []
    last_size = None
    for each in sorted(writings, key=lambda writing: writing.mark.order):
        size = each.size
        if size == last_size and abs(lines[-1].y - each.y) < _WITHIN_LINE * each.height:
            lines[-1].glyphs += each.glyphs
        else:
            lines.append(Writing(each.mark, each.x, each.y, each.turn, list(each.glyphs)))
        last_size = size
    return lines


def mended(text: str) -> str:
    if text.isascii():
        return text
    paired = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    return unicodedata.normalize("NFC", paired)


def _in_reading_order(leftwards: str) -> str:
    """Text that was read from right to left throughout, with its Latin and digits turned back."""
    import regex

    rightward = r"[\p{Bidi_Class=L}\p{N}]"
    runs = regex.compile(
        rf"{rightward}(?:[^\p{{Bidi_Class=R}}\p{{Bidi_Class=AL}}:()]*{rightward})?"
    )
    text = runs.sub(lambda run: run[0][::-1], leftwards)
    # PDFium mirrors some brackets and not others. One that starts a word opens; others close.
    return " ".join(regex.sub(r"(?<!\S)\)", "(", text.replace("(", ")")).split())
