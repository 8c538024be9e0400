"""A user's picture made ready for a page."""

from functools import lru_cache
from io import BytesIO
from math import ceil, log, sqrt
from pathlib import Path
from typing import NamedTuple

from PIL import Image, ImageOps

from onceword.core.errors import InputError
from onceword.core.files import read_bytes
from onceword.core.pictures import load_picture
from onceword.render.drawing import INCH, Picture

_MOST_DPI = 600
_SIZE_STEP = sqrt(2)
"""A picture shrinks by whole steps, so that boxes of nearly one size share one copy."""
_PAPER_LEVEL = 248
"""A pixel this light is margin. JPEG leaves white a little uneven."""
_LOSSLESS_ALLOWANCE = 1.5
"""PNG may be so many times the size of JPEG. Line art passes, and photographs do not."""
_MOST_REMEMBERED = 512


class Encoded(NamedTuple):
    data: bytes
    format: str
    """Either "png" or "jpeg"."""
    width: int
    height: int
    is_grey: bool
    """Then it prints in black ink alone."""

    def pixels(self) -> bytes:
        """Row after row, with a byte for each ink."""
        return Image.open(BytesIO(self.data)).tobytes()


def read_image(file: Path) -> tuple[bytes, float]:
    """The bytes of an image file, and its width over its height once it is trimmed."""
    if file.suffix.lower() in (".svg", ".svgz"):
        fault = f"{file} is an SVG drawing, which cannot be placed; export it as PNG"
        raise InputError(fault, kind="file")
    try:
        status = file.stat()
    except (OSError, ValueError):
        return _read(file, None)  # Reading it says what is wrong.
    return _read(file, (status.st_ino, status.st_mtime_ns, status.st_size))


def encoded(picture: Picture) -> Encoded:
    """The picture upright, laid on white and cropped to its box, at no more than 600 dpi."""
    box = picture.box
    across, down = _size(picture.data, picture.trimmed)
    pixels_a_point = min(across / box.width, down / box.height)
    steps = max(0, ceil(log(pixels_a_point * INCH / _MOST_DPI, _SIZE_STEP)))
    scale = pixels_a_point / _SIZE_STEP**steps
    size = max(1, round(box.width * scale)), max(1, round(box.height * scale))
    return _encoded(picture.data, picture.trimmed, size)


@lru_cache(maxsize=_MOST_REMEMBERED)
def _read(file: Path, version: object) -> tuple[bytes, float]:
    """`version` keeps a file that has changed from being remembered as it was."""
    data = read_bytes(file)
    try:
        image = _on_white(data, True)
    except InputError:
        load_picture(data, str(file))  # This raises it again, with the file's name.
        raise
    if not _inked(image):
        fault = f"{file} is all white or transparent, and would not show on paper"
        raise InputError(fault, kind="file")
    return data, image.width / image.height


@lru_cache(maxsize=_MOST_REMEMBERED)
def _size(data: bytes, trimmed: bool) -> tuple[int, int]:
    return _on_white(data, trimmed).size


@lru_cache(maxsize=1)  # Decoded pictures are large.
def _on_white(data: bytes, trimmed: bool) -> Image.Image:
    image = load_picture(data, "the picture")
    flat = Image.new("RGB", image.size, "white")
    flat.paste(image, mask=image)
    return flat.crop(_inked(flat)) if trimmed else flat


def _inked(image: Image.Image) -> tuple[int, int, int, int] | None:
    """The box round all that is darker than paper, if anything is."""
    return image.point(lambda level: level < _PAPER_LEVEL).getbbox()


@lru_cache(maxsize=_MOST_REMEMBERED)
def _encoded(data: bytes, trimmed: bool, size: tuple[int, int]) -> Encoded:
    image = ImageOps.fit(_on_white(data, trimmed), size)
    is_grey = image.convert("L").convert("RGB") == image
    image = image.convert("L") if is_grey else image
    jpeg, png = BytesIO(), BytesIO()
    image.save(jpeg, "JPEG", quality=95, subsampling=0)
    image.save(png, "PNG", compress_level=3)
    if png.tell() <= jpeg.tell() * _LOSSLESS_ALLOWANCE:
        return Encoded(png.getvalue(), "png", *size, is_grey)
    return Encoded(jpeg.getvalue(), "jpeg", *size, is_grey)
