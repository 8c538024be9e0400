"""The one reader of a user's pictures."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from io import BytesIO

from PIL import Image, ImageOps

from onceword.core.errors import InputError

_LEVELS = range(1 << 16)


def load_picture(data: bytes, name: str, most_megapixels: int = 175, page: int = 1) -> Image.Image:
    """The picture as a viewer shows it: upright, and in RGBA of 8 bits."""
    with _opened(data, name, most_megapixels) as image:
        _turn_to(image, page, most_megapixels)
        return _in_8_bits(ImageOps.exif_transpose(image) or image).convert("RGBA")


def page_sizes(
    data: bytes, name: str, most_megapixels: int, most_pages: int
) -> list[tuple[int, int]]:
    """No pixel is decoded. Only a TIFF has pages: other files' frames are previews or a film."""
    with _opened(data, name, most_megapixels) as image:
        count = getattr(image, "n_frames", 1) if image.format == "TIFF" else 1
        if count <= most_pages:
            return [_turn_to(image, page, most_megapixels) for page in range(1, count + 1)]
    raise InputError(f"{name} is past the limit of {most_pages} pages", kind="limit")


def _turn_to(image: Image.Image, page: int, most_megapixels: int) -> tuple[int, int]:
    if page > 1:
        image.seek(page - 1)
    if image.width * image.height > most_megapixels * 1_000_000:
        raise Image.DecompressionBombError
    return image.size


@contextmanager
def _opened(data: bytes, name: str, most_megapixels: int) -> Iterator[Image.Image]:
    try:
        with warnings.catch_warnings(action="ignore"):  # Of its size, or of odd metadata.
            image = Image.open(BytesIO(data))
            if image.format == "EPS":  # Pillow would run it, with Ghostscript.
                raise ValueError
            yield image
    except (Image.DecompressionBombError, MemoryError):
        fault = f"{name} is past the limit of {most_megapixels} million pixels"
        raise InputError(fault, kind="limit") from None
    except Exception as error:  # Each of Pillow's decoders fails in its own ways.
        fault = f"{name} is damaged, or is not an image; save it as PNG or JPEG"
        raise InputError(fault, kind="file") from error


def _in_8_bits(image: Image.Image) -> Image.Image:
    """Mend the modes that `convert` would clip or discolour."""
    if image.mode == "F":
        is_unit = image.getextrema()[1] <= 1  # type: ignore[operator]
        return image.point(lambda level: level * 255) if is_unit else image
    if image.mode.startswith("I"):
        clear, deep = image.info.get("transparency"), image.convert("I")
        grey = deep.point([level >> 8 for level in _LEVELS], "L")
        alpha = deep.point([255 * (level != clear) for level in _LEVELS], "L")
        return Image.merge("RGBA", (grey, grey, grey, alpha))
    if image.mode == "CMYK" and (profile := image.info.get("icc_profile")):
        from PIL import ImageCms

        with suppress(ImageCms.PyCMSError):
            screen = ImageCms.createProfile("sRGB")
            return (
                ImageCms.profileToProfile(image, BytesIO(profile), screen, outputMode="RGB")
                or image
            )
    return image
