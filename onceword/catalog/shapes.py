"""Shapes: a built-in's drawing, a text mask or an image, as an outline."""

import re
import tomllib
from dataclasses import replace
from functools import cache, lru_cache
from itertools import pairwise
from math import ceil, cos, sin, sqrt, tau
from pathlib import Path
from textwrap import dedent
from typing import TYPE_CHECKING

from onceword.catalog.builtin import builtin_names, builtin_text, located
from onceword.core.errors import InputError
from onceword.core.files import Source, read_bytes, read_text, require_plain_text, source_name
from onceword.core.geometry import parse_size
from onceword.core.limits import check_size
from onceword.core.outline import CELL, NO_CELL, Outline, mask_rows
from onceword.core.rules import Rules
from onceword.core.sketch import Sketch, Stroke

Size = int | str | tuple[int, int]

_PREVIEW_SIDE = 15

if TYPE_CHECKING:
    from PIL.Image import Image

_IMAGE_SUFFIXES = (".png", ".jpg", ".jpeg", ".gif", ".bmp", ".webp", ".tif", ".tiff")
_MOST_MEGAPIXELS = 25

_MARKS = dict.fromkeys("#Xx*1█■", CELL) | dict.fromkeys(".0-_·□ ", NO_CELL)
_SEPARATOR = re.compile("[,;\t|]")
_TITLE = re.compile(r"[^\W\d_xX]{2}")
_PIXELS = 480  # An outline's longer side: over twice the largest grid's.
_FINENESS = 4.5  # Straight pieces for a curve one cell long. No corner then shows in print.


def shapes(size: Size = _PREVIEW_SIDE) -> dict[str, tuple[str, ...]]:
    """Every built-in shape by name, as the rows of a text mask of this size."""
    return {name: preview(name, size) for name in shape_names()}


def shape_names() -> tuple[str, ...]:
    return builtin_names("configs", "shapes")


def preview(shape: Source, size: Size | None = None) -> tuple[str, ...]:
    """The cells that `--shape` and `--size` give, as the rows of a text mask."""
    outline = load_outline(located_shape(shape))
    if size is None:
        is_sized = outline.has_own_size or outline.sketch
        size = (outline.height, outline.width) if is_sized else _PREVIEW_SIDE
    rows, cols = parse_size(size)
    check_size(rows, cols, Rules())
    return mask_rows(outline.shape(rows, cols))


def located_shape(shape: Source, folder: Path = Path()) -> Source:
    return shape if shape == "-" else located("shapes", shape, folder)


def is_builtin(shape: Source) -> bool:
    return shape in shape_names()


def load_outline(shape: Source, encoding: str = "utf-8") -> Outline:
    """The outline of a built-in shape, an image or a text mask."""
    if is_builtin(shape):
        return _builtin_outline(str(shape))
    if Path(shape).suffix.lower() in _IMAGE_SUFFIXES:
        return _parse_image(read_bytes(shape), source_name(shape))
    return _parse_mask(read_text(shape, encoding), source_name(shape))


@cache
def _builtin_outline(name: str) -> Outline:
    sketch = builtin_sketch(name)
    outline = Outline.of(mask_rows(sketch.shape(sketch.rows, sketch.cols)))
    return replace(outline, sketch=sketch, least_side=max(sketch.rows, sketch.cols))


def _parse_mask(text: str, name: str) -> Outline:
    """The outline of a text mask, at the size at which it was typed."""
    require_plain_text(text, name)
    # Word processors put an ellipsis for three full stops, and no-break spaces for a run.
    lines = text.replace("…", "...").replace("\xa0", " ").splitlines()
    typed = [(number, line.rstrip()) for number, line in enumerate(lines, 1) if line.strip()]
    if typed and _TITLE.search(typed[0][1]):
        del typed[0]
    rows = _marks_by_row([line for _, line in typed])
    for (number, _), row in zip(typed, rows, strict=True):
        if stray := [mark for mark in row if mark not in _MARKS]:
            raise InputError(
                f"{name}, line {number}: {stray[0]!r} has no meaning in a mask; "
                f"write {CELL} for a cell and {NO_CELL} for none"
            )
    drawn = ["".join(_MARKS[mark] for mark in row) for row in rows]
    if not any(CELL in row for row in drawn):
        raise InputError(f"{name} has no cells; write {CELL} for a cell and {NO_CELL} for none")
    try:
        check_size(len(drawn), max(map(len, drawn)), Rules())
    except InputError as error:
        raise error.within(name) from None
    return Outline.of(drawn, has_own_size=True)


def _marks_by_row(lines: list[str]) -> list[list[str]]:
    """One mark for each cell, whether they are run together, spaced out or in a sheet's fields."""
    if any(_SEPARATOR.search(line.lstrip("\t")) for line in lines):
        return [
            [field.strip(' "') or NO_CELL for field in _SEPARATOR.split(line)] for line in lines
        ]
    lines = dedent("\n".join(lines)).splitlines()
    spaced_out = not any(line[1::2].strip() for line in lines)
    return [list(line[::2] if spaced_out else line) for line in lines]


@lru_cache(maxsize=2)
def _parse_image(data: bytes, name: str) -> Outline:
    """The outline of an image's opaque pixels or, if none is clear, of its dark ones."""
    from PIL import Image

    from onceword.core.pictures import load_picture

    figure = _silhouette(load_picture(data, name, _MOST_MEGAPIXELS))
    figure = figure.crop(figure.getbbox())
    figure.thumbnail((_PIXELS, _PIXELS), Image.Resampling.BOX)
    marks = "".join(CELL if level >= 128 else NO_CELL for level in figure.tobytes())
    if CELL not in marks:
        raise InputError(f"{name} has no dark or opaque area to make cells of")
    rows = [marks[start : start + figure.width] for start in range(0, len(marks), figure.width)]
    return Outline.of(rows, stretches=False)


def _silhouette(image: "Image") -> "Image":
    """The figure in white on black."""
    from PIL import ImageOps

    grey, alpha = image.convert("LA").split()
    if any(alpha.histogram()[:128]):
        return alpha.point(lambda level: 255 * (level >= 128))
    return ImageOps.autocontrast(grey).point(lambda level: 255 * (level < 128))


@cache
def builtin_sketch(name: str) -> Sketch:
    drawing = tomllib.loads(builtin_text("configs", "shapes", name, "toml"))
    rows, cols = parse_size(drawing["size"])

    def strokes(key: str, *, closed: bool) -> tuple[Stroke, ...]:
        drawn = [_stroke(figure) for figure in drawing.get(key, ())]
        if drawing.get("mirrored"):
            drawn = [each for stroke in drawn for each in _with_reflection(stroke)]
        return tuple(
            tuple(point + cols / 2 for point in (*stroke, *stroke[:closed])) for stroke in drawn
        )

    edges, spots = strokes("edges", closed=True), strokes("spots", closed=True)
    return Sketch(rows, cols, edges, spots, strokes("details", closed=False))


def _stroke(figure: str) -> Stroke:
    """The points along "ellipse x,y x,y" or "path x,y ~x,y x,y", where ~ marks a curve's handle."""
    kind, *pairs = figure.split()
    points = [complex(*map(float, pair.lstrip("~").split(","))) for pair in pairs]
    if kind == "ellipse":
        middle, half = (points[0] + points[1]) / 2, (points[1] - points[0]) / 2
        pieces = 4 * _pieces(abs(half.real) + abs(half.imag))
        angles = (tau * i / pieces for i in range(pieces + 1))
        return tuple(middle + complex(half.real * sin(a), half.imag * cos(a)) for a in angles)
    stroke = points[:1]
    for start, end in pairwise(i for i, pair in enumerate(pairs) if not pair.startswith("~")):
        curve = points[start : end + 1]
        pieces = _pieces(sum(abs(b - a) for a, b in pairwise(curve))) if len(curve) > 2 else 1
        stroke += [_bezier(curve, (i + 1) / pieces) for i in range(pieces)]
    return tuple(stroke)


def _pieces(length: float) -> int:
    return ceil(_FINENESS * sqrt(length))


def _bezier(points: list[complex], share: float) -> complex:
    while len(points) > 1:
        points = [a * (1 - share) + b * share for a, b in pairwise(points)]
    return points[0]


def _with_reflection(stroke: Stroke) -> list[Stroke]:
    """A stroke that ends on the axis runs on into its reflection, and one across it has none."""
    reflection = tuple(-point.conjugate() for point in reversed(stroke))
    if any(point.real < 0 for point in stroke):
        return [stroke]
    return [stroke + reflection[1:]] if stroke[-1].real == 0 else [stroke, reflection]
