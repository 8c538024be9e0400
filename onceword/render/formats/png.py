"""Pages as one PNG picture."""

import zlib
from collections.abc import Sequence
from contextlib import closing
from io import BytesIO
from math import sqrt
from typing import Any

from PIL import Image

from onceword.core.pdfium import opened_pdf
from onceword.render.drawing import INCH, Page
from onceword.render.formats.pdf import write_pdf

_MOST_PIXELS = 40_000_000


def write_png(pages: Sequence[Page], *, dpi: float = 300) -> bytes:
    """The pages, one under another. Very large ones get fewer dots to the inch."""
    area = max(page.width for page in pages) * sum(page.height for page in pages)
    scale = min(dpi / INCH, sqrt(_MOST_PIXELS / area))
    with opened_pdf(write_pdf(pages)) as document:
        images = [_image(page, scale) for page in document]
    size = max(image.width for image in images), sum(image.height for image in images)
    whole, top = Image.new("RGB", size, "white"), 0
    for image in images:
        whole.paste(image, (0, top))
        top += image.height
    file = BytesIO()
    whole.save(file, "PNG", dpi=(scale * INCH, scale * INCH), compress_level=3)
    return file.getvalue()


def transparent_png(page: Page, *, dpi: float = 300) -> bytes:
    """The page with no paper behind it."""
    with opened_pdf(write_pdf([page])) as document:
        image = _image(document[0], dpi / INCH, fill_color=(0, 0, 0, 0))
    file = BytesIO()
    image.save(file, "PNG", dpi=(dpi, dpi), compress_type=zlib.Z_RLE)  # Quick, on flat colours.
    return file.getvalue()


def _image(page: Any, scale: float, **settings: object) -> Image.Image:
    with closing(page), closing(page.render(scale=scale, **settings)) as bitmap:
        image: Image.Image = bitmap.to_pil()
        return image.copy()  # It may share the bitmap's memory.
