"""A user's picture made ready for a page."""

from io import BytesIO
from typing import NamedTuple

from PIL import Image, ImageOps

from onceword.core.pictures import load_picture
from onceword.render.drawing import Picture


class Jpeg(NamedTuple):
    data: bytes
    width: int
    height: int
    is_grey: bool
    """Then it prints in black ink alone."""


def as_jpeg(picture: Picture) -> Jpeg:
    """The picture upright, laid on white and cropped to its box, at its own resolution."""
    image = load_picture(picture.data, "the picture")
    flat = Image.new("RGB", image.size, "white")
    flat.paste(image, mask=image)
    box = picture.box
    scale = min(image.width / box.width, image.height / box.height)
    size = max(1, round(box.width * scale)), max(1, round(box.height * scale))
    file = BytesIO()
    fitted = ImageOps.fit(flat, size)
    is_grey = fitted.convert("L").convert("RGB") == fitted
    fitted.convert("L" if is_grey else "RGB").save(file, "JPEG", quality=95, subsampling=0)
    return Jpeg(file.getvalue(), *size, is_grey)
