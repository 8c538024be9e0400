"""The words that were found in a picture, drawn on that picture."""

import math
from io import BytesIO
from itertools import cycle, pairwise
from pathlib import Path

from PIL import Image, ImageChops, ImageDraw

from onceword.checking.found import Found
from onceword.core.errors import InputError
from onceword.core.files import Source
from onceword.core.geometry import Shape, board_for
from onceword.reading.pictured import Point
from onceword.reading.sighting import Pair, Sighting

_FORMATS = {
    ".png": "PNG",
    ".jpg": "JPEG",
    ".jpeg": "JPEG",
    ".webp": "WEBP",
    ".tif": "TIFF",
    ".tiff": "TIFF",
}
_COLOURS = ("#e6194b", "#1f77e0", "#1aa34a", "#f58211", "#9b30d0", "#00a5b5", "#e020b0")
_TINT, _EDGE = 60, 230  # Opacities, of 255.
_WIDTH = 0.72  # Of a cell.
_FINE = 3  # Pillow draws no soft edges, so each outline is drawn this much larger and shrunk.


def picture_format(path: Source) -> str:
    if not (format := _FORMATS.get(Path(path).suffix.lower())):
        fault = f"{path}: the answers are drawn as a picture, so name a .png or .jpg file"
        raise InputError(fault, kind="option", option="output")
    return format


def annotated(seen: Sighting, found: Found, format: str) -> bytes:
    if not seen.picture:
        fault = "-o draws on a picture, and this grid is none; use `render --solution`"
        raise InputError(fault, kind="option", option="output")
    picture, board = seen.picture.original(), board_for(Shape.of(found.grid), found.rules)
    pitch = min(math.dist(a, b) for a, b in pairwise(seen.centres.values()))
    for word, colour in zip(found.words, cycle(_COLOURS), strict=False):
        for place, length in zip(word.occurrences, word.lengths, strict=True):
            points = board.points(*place, length)
            _outline(picture, points, seen.centres, _WIDTH * pitch, colour)
    try:
        picture.save(content := BytesIO(), format, quality=92)
    except (OSError, ValueError) as error:
        fault = f"the picture cannot be saved as {format} ({error}); name a .png file"
        raise InputError(fault, kind="option", option="output") from error
    return content.getvalue()


def _outline(
    picture: Image.Image, cells: list[Pair], centres: dict[Pair, Point], width: float, colour: str
) -> None:
    """Cells that touch share one outline. Over a jump or an edge, each has its own."""
    xs, ys = zip(*(centres[cell] for cell in cells), strict=True)
    left, top = int(min(xs) - width), int(min(ys) - width)
    size = int(max(xs) + width) - left, int(max(ys) + width) - top
    at = {c: (_FINE * (centres[c][0] - left), _FINE * (centres[c][1] - top)) for c in cells}

    def band(breadth: float, opacity: int) -> Image.Image:
        mask = Image.new("L", (_FINE * size[0], _FINE * size[1]))
        pen, radius = ImageDraw.Draw(mask), _FINE * breadth / 2
        for x, y in at.values():
            pen.ellipse((x - radius, y - radius, x + radius, y + radius), opacity)
        for one, other in pairwise(cells):
            if math.dist(one, other) < 1.5:
                pen.line([at[one], at[other]], opacity, round(2 * radius))
        return mask

    mask = ImageChops.subtract(band(width, _EDGE), band(0.86 * width, _EDGE - _TINT))
    picture.paste(colour, (left, top), mask.reduce(_FINE))
