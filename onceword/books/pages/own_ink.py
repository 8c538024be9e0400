"""What a printer would want to know of a finished PDF page: its pictures, fonts and text."""

import ctypes
from collections.abc import Iterator
from math import hypot, inf
from typing import Any, NamedTuple

import pypdfium2.raw as raw
from pypdfium2 import PdfMatrix

from onceword.render.drawing import INCH, Box

_DEEPEST_FORM = 16
_MOST_PIXELS_OF_A_FILL = 2  # Programs stretch so narrow a picture to draw a rule or a gradient.


class OwnInk(NamedTuple):
    """The least dpi and type size, the fonts that are not embedded, and a box round all text."""

    dpi: float = inf
    text_size: float = inf
    missing_fonts: tuple[str, ...] = ()
    text: Box | None = None


def ink_of(page: Any) -> OwnInk:
    dpis, sizes, fonts, corners = [inf], [inf], set[str](), list[tuple[float, float]]()
    for each, outer in _objects(page):
        a, b, c, d, _, _ = _matrix(each).multiply(outer).get()
        across, down = hypot(a, b), hypot(c, d)
        if each.type == raw.FPDF_PAGEOBJ_IMAGE and across and down:
            width, height = each.get_px_size()
            if min(width, height) > _MOST_PIXELS_OF_A_FILL:
                dpis.append(round(min(width / across, height / down) * INCH))
        elif each.type == raw.FPDF_PAGEOBJ_TEXT and _shows_text(each):
            font, size = raw.FPDFTextObj_GetFont(each), ctypes.c_float()
            if not _is_type_3(font):
                raw.FPDFTextObj_GetFontSize(each, size)
                sizes.append(abs(size.value) * down)
                fonts |= set() if raw.FPDFFont_GetIsEmbedded(font) else {_font_name(font)}
            left, bottom, right, top = outer.on_rect(*each.get_bounds())
            corners += [(left, bottom), (right, top)]
    return OwnInk(min(dpis), min(sizes), tuple(sorted(fonts)), _shown_box(page, corners))


def _objects(page: Any) -> Iterator[tuple[Any, Any]]:
    """Each object, with the matrix from the form that holds it to the page."""
    matrices = [PdfMatrix()]
    for each in page.get_objects(max_depth=_DEEPEST_FORM):
        outer = matrices[each.level]
        yield each, outer
        matrices[each.level + 1 :] = [_matrix(each).multiply(outer)]


def _matrix(each: Any) -> Any:
    """A shading has none."""
    matrix = raw.FS_MATRIX(1, 0, 0, 1, 0, 0)
    raw.FPDFPageObj_GetMatrix(each, matrix)
    return PdfMatrix.from_raw(matrix)


def _shows_text(each: Any) -> bool:
    left, bottom, right, top = each.get_bounds()
    is_unseen = raw.FPDFTextObj_GetTextRenderMode(each) == raw.FPDF_TEXTRENDERMODE_INVISIBLE
    return bool(right > left and top > bottom and not is_unseen)


def _is_type_3(font: Any) -> bool:
    """Its letters are drawn in the PDF, at a scale of their own. It has no file, nor a stand-in."""
    length = ctypes.c_size_t()
    raw.FPDFFont_GetFontData(font, None, 0, length)
    return not length.value


def _font_name(font: Any) -> str:
    name = ctypes.create_string_buffer(raw.FPDFFont_GetBaseFontName(font, None, 0))
    raw.FPDFFont_GetBaseFontName(font, name, len(name))
    return name.value.decode(errors="replace")


def _shown_box(page: Any, corners: list[tuple[float, float]]) -> Box | None:
    """Round these points of the page, as it is shown: cropped, turned, and with y running down."""
    if not corners:
        return None
    left, bottom, right, top = page.get_bbox()
    points, width, height = [(x - left, top - y) for x, y in corners], right - left, top - bottom
    for _ in range(page.get_rotation() // 90):
        points, width, height = [(height - y, x) for x, y in points], height, width
    xs, ys = zip(*points, strict=True)
    return Box(min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys))
