"""What can be seen on a PDF's page. Every reader of PDFs starts from this.

Text that is cropped off, invisible or covered is not there, and text drawn twice is there once.
Where colour or a later mark leaves a doubt, the page is rendered with the text and without it.
"""

import ctypes
import math
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import Any

import pypdfium2.raw as raw

from onceword.core.pdfium import unchecked
from onceword.core.roles import TAG_PREFIX
from onceword.reading.sources.pdf_marks import Bounds, Figure, Glyph, Mark, Tag, Writing

_DEEPEST = 15  # Forms within forms.
_CORNERS = 5  # The most points in a rectangle's path: it may end where it began.
_FAINTEST = 15  # Of 255. Ink that differs less from the paper is not seen.
LEAST_SCAN = 0.8  # Of the page's area.
_PIXELS = 1_600  # Along the longer side of a rendered page.
_BANDS = 64  # Strips of a page, so that a glyph is tried only against the covers near it.
_SAME_PLACE = 0.3  # Of a glyph's width, and of its height.
_STRIP = 8  # Points. Upright strips, so that a glyph is compared only with those near it.
_HYPHENS = str.maketrans("\x02\ufffe", "--")  # PDFium's marks for one that ends a line.
_RGBA = (ctypes.c_uint * 4)()  # Only used under PDFium's lock.
_INTO_RGBA = tuple(ctypes.byref(_RGBA, at * ctypes.sizeof(ctypes.c_uint)) for at in range(4))

# These are called for every letter of a book.
_kind_of = unchecked(raw.FPDFPageObj_GetType)
_count_marks = unchecked(raw.FPDFPageObj_CountMarks)
_fill_of = unchecked(raw.FPDFPageObj_GetFillColor)
_stroke_of = unchecked(raw.FPDFPageObj_GetStrokeColor)
_mode_of = unchecked(raw.FPDFTextObj_GetTextRenderMode)
_object_at = unchecked(raw.FPDFText_GetTextObject)
_box_at = unchecked(raw.FPDFText_GetLooseCharBox)
_origin_at = unchecked(raw.FPDFText_GetCharOrigin)
_is_unmapped_at = unchecked(raw.FPDFText_HasUnicodeMapError)
_angle_at = unchecked(raw.FPDFText_GetCharAngle)

_Places = defaultdict[str, dict[int, list[Glyph]]]
"""The glyphs so far, by their text and their strip."""


@dataclass(frozen=True)
class ShownPage:
    number: int
    bounds: Bounds
    writings: list[Writing]
    """In the order in which PDFium would read them."""
    transcript: list[Writing]
    """Unseen text that says what a picture shows, as OCR leaves it."""
    figures: list[Figure]
    pictures: list[Bounds]
    """Images, and forms, which may be drawings."""


def shown_page(number: int, page: Any, text: Any) -> ShownPage:
    drawn = _Drawn(page)
    writings = list(_writings(text, drawn.texts, drawn.bounds))
    seen, transcript = _Sight(page, drawn, writings).sorted_out()
    figures = [figure for figure in drawn.figures if not drawn.hides(figure)]
    pictures = [*drawn.images, *drawn.forms]
    places: _Places = defaultdict(dict)
    seen, transcript = _once(seen, places), _once(transcript, places)
    return ShownPage(number, drawn.bounds, seen, transcript, figures, pictures)


class _Drawn:
    """A page's objects, through all its forms."""

    def __init__(self, page: Any) -> None:
        left, bottom, right, top = page.get_bbox()
        self.bounds = Bounds(left, -top, right, -bottom)
        self.texts: dict[bytes, Mark] = {}
        self.pale: set[int] = set()
        self.unpainted: set[int] = set()
        """The orders of the texts that would not show on paper, and of those with no ink at all."""
        self.figures: list[Figure] = []
        self.images: list[Bounds] = []
        self.forms: list[Bounds] = []
        self.last_cover = -1
        self._covers = defaultdict[int, list[tuple[int, Bounds]]](list)
        self._tags: dict[bytes, Tag | None] = {}
        self._count = 0
        self._walk(page.raw, None, 0)

    def cover_at(self, x: float, y: float, order: int) -> Bounds | None:
        """The bounds of a box or an image that was drawn over a point later."""
        for later, cover in self._covers.get(self._band(y), ()):
            if later > order and cover.holds(x, y):
                return cover
        return None

    def hides(self, figure: Figure) -> bool:
        if figure.mark.order >= self.last_cover:
            return False
        left, top, right, bottom = figure.mark.bounds
        corners = (left, top), (right, bottom)
        return all(self.cover_at(x, y, figure.mark.order) for x, y in corners)

    def is_transcript(self, writing: Writing) -> bool:
        return writing.mark.order in self.unpainted and _lies_in(writing, self.images)

    def is_under_a_scan(self, writing: Writing) -> bool:
        least = LEAST_SCAN * self.bounds.area
        return _lies_in(writing, (image for image in self.images if image.area >= least))

    def _walk(self, holder: Any, form: Any, depth: int) -> None:
        count = raw.FPDFFormObj_CountObjects if depth else raw.FPDFPage_CountObjects
        get = unchecked(raw.FPDFFormObj_GetObject if depth else raw.FPDFPage_GetObject)
        for index in range(count(holder)):
            kind = _kind_of(part := get(holder, index))
            tagged = _count_marks(part)
            mark = Mark(part, self._count, form, self._tags_of(part, tagged) if tagged else ())
            self._count += 1
            if kind == raw.FPDF_PAGEOBJ_TEXT:
                self._add_text(mark)
            elif kind == raw.FPDF_PAGEOBJ_PATH:
                self._add_path(mark)
            elif kind == raw.FPDF_PAGEOBJ_IMAGE:
                self.images.append(mark.bounds)
                self._add_cover(mark)
            elif kind == raw.FPDF_PAGEOBJ_FORM and depth < _DEEPEST:
                self.forms.append(mark.bounds)
                self._walk(part, mark.matrix, depth + 1)

    def _tags_of(self, part: Any, count: int) -> tuple[Tag, ...]:
        """PDFium gives all the objects of one piece of marked content the same handle for it."""
        tags = []
        for index in range(count):
            key = bytes(handle := raw.FPDFPageObj_GetMark(part, index))
            if key not in self._tags:
                other, _, role = _name_of(handle).partition(TAG_PREFIX)
                self._tags[key] = None if other or not role else Tag(role, len(self._tags))
            if tag := self._tags[key]:
                tags.append(tag)
        return tuple(tags)

    def _add_text(self, mark: Mark) -> None:
        self.texts[bytes(mark.handle)] = mark
        darkness, opacity = _paint(_fill_of, mark)
        if _mode_of(mark.handle) == raw.FPDF_TEXTRENDERMODE_INVISIBLE or not opacity:
            self.unpainted.add(mark.order)
            self.pale.add(mark.order)
        elif darkness * opacity < _FAINTEST:
            self.pale.add(mark.order)

    def _add_path(self, mark: Mark) -> None:
        raw.FPDFPath_GetDrawMode(mark.handle, fills := ctypes.c_int(), strokes := ctypes.c_int())
        points = raw.FPDFPath_CountSegments(mark.handle)
        fill, opacity = _paint(_fill_of, mark) if fills else (0, 0.0)
        stroke = math.prod(_paint(_stroke_of, mark)) if strokes else 0
        if max(fill * opacity, stroke) >= _FAINTEST and points > 1:
            self.figures.append(Figure(mark, stroke >= _FAINTEST, is_line=points == 2))
        if opacity > 0.5 and 2 < points <= _CORNERS:
            self._add_cover(mark)

    def _add_cover(self, mark: Mark) -> None:
        self.last_cover, bounds = mark.order, mark.bounds
        for band in range(self._band(bounds.top), self._band(bounds.bottom) + 1):
            self._covers[band].append((mark.order, bounds))

    def _band(self, y: float) -> int:
        _, top, _, bottom = self.bounds
        return int(_BANDS * (min(bottom, max(top, y)) - top) / (bottom - top or 1))


def _name_of(content_mark: Any) -> str:
    room, length = (ctypes.c_ushort * 64)(), ctypes.c_ulong()
    raw.FPDFPageObjMark_GetName(content_mark, room, ctypes.sizeof(room), length)
    return bytes(room).decode("utf-16-le", "replace").rstrip("\0")


def _paint(colour_of: Any, mark: Mark) -> tuple[int, float]:
    """Darkness, from 0 for white to 255; and opacity, from 0 to 1. A pattern counts as black."""
    return _shade(bytes(_RGBA)) if colour_of(mark.handle, *_INTO_RGBA) else (255, 1.0)


@lru_cache
def _shade(rgba: bytes) -> tuple[int, float]:
    *colour, alpha = memoryview(rgba).cast("I")
    return 255 - min(colour), alpha / 255


def _lies_in(writing: Writing, images: Iterable[Bounds]) -> bool:
    """Onceword's own text is never a picture's transcript."""
    first = writing.glyphs[0]
    middle = first.middle, (first.top + first.bottom) / 2
    return not writing.mark.tags and any(image.holds(*middle) for image in images)


def _characters(text: Any) -> str:
    """The page's characters, one for each of PDFium's indices."""
    count = text.count_chars()
    whole: str = text.get_text_range()
    if len(whole) != count:
        codes = (raw.FPDFText_GetUnicode(text.raw, index) for index in range(count))
        whole = "".join(chr(code) if 0 < code < 0x110000 else " " for code in codes)
    return whole.translate(_HYPHENS)


def _writings(text: Any, marks: dict[bytes, Mark], page: Bounds) -> Iterator[Writing]:
    """All the text within the page's bounds, seen or not."""
    handle, box, x, y = text.raw, raw.FS_RECTF(), ctypes.c_double(), ctypes.c_double()
    into_box, into_x, into_y = map(ctypes.byref, (box, x, y))
    least_x, least_y, most_x, most_y = page
    writing, spaced = None, True
    for index, character in enumerate(_characters(text)):
        if character.isspace():
            spaced = True
            continue
        if not (mark := marks.get(bytes(_object_at(handle, index)))):
            continue
        _box_at(handle, index, into_box)
        left, top, right, bottom = box.left, -box.top, box.right, -box.bottom
        middle = (left + right) / 2
        if not (least_x < middle < most_x and least_y < (top + bottom) / 2 < most_y):
            continue
        glyph = Glyph(character, left, top, right, bottom, middle, spaced)
        spaced = False
        # Text that is set downwards, as Japanese may be, leaves its baseline.
        if writing and writing.mark is mark and (writing.turn or top < writing.y):
            if (last := writing.glyphs[-1]).middle == middle and last.top == top:
                last.text += character
            else:
                writing.glyphs.append(glyph)
            continue
        _origin_at(handle, index, into_x, into_y)
        turn = round(angle / (math.pi / 2)) % 4 if (angle := _angle_at(handle, index)) else 0
        is_mapped = _is_unmapped_at(handle, index) != 1
        yield (writing := Writing(mark, x.value, -y.value, turn, [glyph], is_mapped))


class _Sight:
    """Which glyphs leave a trace on the page."""

    def __init__(self, page: Any, drawn: _Drawn, writings: list[Writing]) -> None:
        self._page, self._drawn, self._writings = page, drawn, writings
        self._doubts = {
            id(glyph): doubt
            for writing in writings
            if writing.mark.order < drawn.last_cover or writing.mark.order in drawn.pale
            for glyph in writing.glyphs
            if (doubt := self._doubt(glyph, writing.mark))
        }

    def sorted_out(self) -> tuple[list[Writing], list[Writing]]:
        """What can be seen of the writings; and the unseen ones that transcribe a picture."""
        if not self._doubts:
            return self._writings, []
        seen, transcript = [], []
        for writing in self._writings:
            if self._drawn.is_transcript(writing):
                transcript.append(writing)
            elif glyphs := list(filter(self._shows, writing.glyphs)):
                seen.append(replace(writing, glyphs=glyphs))
            elif self._drawn.is_under_a_scan(writing):
                transcript.append(writing)
        return seen, transcript

    def _doubt(self, glyph: Glyph, mark: Mark) -> Bounds | None:
        """Where the glyph must leave a trace, if it may not."""
        cover = self._drawn.cover_at(glyph.middle, (glyph.top + glyph.bottom) / 2, mark.order)
        if not (cover or mark.order in self._drawn.pale):
            return None
        bounds = Bounds(glyph.left, glyph.top, glyph.right, glyph.bottom)
        return bounds.within(cover or bounds)

    def _shows(self, glyph: Glyph) -> bool:
        if not (where := self._doubts.get(id(glyph))):
            return True
        traces, pixel_of = self._traces
        corners = pixel_of(where.left, -where.top), pixel_of(where.right, -where.bottom)
        (left, right), (top, bottom) = (
            sorted(min(max(0, pixel), _PIXELS) for pixel in axis)
            for axis in zip(*corners, strict=True)
        )
        # The pixels at its edge are shared with what lies outside.
        box = left + 1, top + 1, max(left + 2, right - 1), max(top + 2, bottom - 1)
        return bool(traces.crop(box).getextrema()[1] >= _FAINTEST)

    @cached_property
    def _traces(self) -> tuple[Any, Any]:
        """A picture of what the texts in doubt add to the page; and each point's pixel in it."""
        from PIL import ImageChops

        doubted = {w.mark.order for w in self._writings for g in w.glyphs if id(g) in self._doubts}
        # PDFium reads only the first of two texts in one place, such as a halo and its letters.
        certain = {writing.mark.order for writing in self._writings} - doubted
        handles = [mark.handle for mark in self._drawn.texts.values() if mark.order not in certain]
        scale, pictures = _PIXELS / max(1, *self._page.get_size()), []
        for is_drawn in (False, True):
            for handle in handles:
                raw.FPDFPageObj_SetIsActive(handle, is_drawn)
            with closing(self._page.render(scale, grayscale=True, draw_annots=False)) as bitmap:
                pictures.append(bitmap.to_pil().copy())
                pixel_of = bitmap.get_posconv(self._page).to_bitmap
        return ImageChops.difference(*pictures), pixel_of


def _once(writings: list[Writing], places: _Places) -> list[Writing]:
    """The writings, less each that only repeats glyphs in their places."""
    kept = []
    for writing in writings:
        is_new = False
        for glyph in writing.glyphs:
            strips, strip = places[glyph.text], int(glyph.middle / _STRIP)
            if not is_new:
                is_alone = not (strip in strips or strip - 1 in strips or strip + 1 in strips)
                is_new = is_alone or not _repeats(glyph, strips, strip)
            strips.setdefault(strip, []).append(glyph)
        if is_new:
            kept.append(writing)
    return kept


def _repeats(glyph: Glyph, strips: dict[int, list[Glyph]], strip: int) -> bool:
    across = _SAME_PLACE * (glyph.right - glyph.left)
    down = _SAME_PLACE * (glyph.bottom - glyph.top)
    for near in strip - 1, strip, strip + 1:
        for each in strips.get(near, ()):
            if abs(each.bottom - glyph.bottom) < down and abs(each.middle - glyph.middle) < across:
                return True
    return False
