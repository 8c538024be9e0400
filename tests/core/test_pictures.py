"""A picture is read as a viewer shows it, or refused by name: as a cover and as a shape alike."""

import random
import struct
import zlib
from contextlib import suppress
from io import BytesIO
from pathlib import Path

import pytest
from PIL import Image

import onceword
from onceword.core.pictures import load_picture
from onceword.render.drawing import Box, Picture
from onceword.render.pictures import encoded

GREY = 64


def corner(mode, ink, paper):
    """Ink in the left half and the lower half, like an L."""
    image = Image.new(mode, (64, 64))
    image.putdata([paper if x >= 32 > y else ink for y in range(64) for x in range(64)])
    return image


def saved(image, format="PNG", **options):
    file = BytesIO()
    image.save(file, format, **options)
    return file.getvalue()


def pictures():
    plain, palette, turned = corner("L", GREY, 255), corner("P", 1, 0), Image.Exif()
    palette.putpalette([0, 0, 0, GREY, GREY, GREY])
    turned[0x0112] = 6
    return {
        "16-bit.png": saved(corner("I;16", GREY * 257, 65535)),
        "16-bit-clear.png": saved(corner("I;16", GREY * 257, 7), transparency=7),
        "16-bit-big-endian.tif": saved(
            Image.frombytes("I;16B", (64, 64), bytes(b for b in plain.tobytes() for _ in "hl")),
            "TIFF",
        ),
        "float.tif": saved(corner("F", GREY / 255, 1.0), "TIFF"),
        "clear.png": saved(corner("RGBA", (GREY, GREY, GREY, 255), (0, 0, 0, 0))),
        "grey-clear.png": saved(corner("LA", (GREY, 255), (0, 0))),
        "palette.png": saved(palette, transparency=0),
        "palette.gif": saved(palette, "GIF", transparency=0),
        "cmyk.jpg": saved(plain.convert("CMYK"), "JPEG"),
        "cmyk-bad-profile.jpg": saved(plain.convert("CMYK"), "JPEG", icc_profile=b"nonsense"),
        "turned.jpg": saved(plain.rotate(90), "JPEG", exif=turned),
        "turned.tif": saved(plain.rotate(90), "TIFF", exif=turned),
    }


def faulty():
    png, jpeg = saved(corner("L", GREY, 255)), saved(corner("L", GREY, 255), "JPEG")
    head = b"IHDR" + struct.pack(">II", 60_000, 60_000) + png[24:29]
    length = png.index(b"IDAT") - 4
    return {
        "empty.png": (b"", "damaged"),
        "cut.png": (png[:-30], "damaged"),
        "cut.jpg": (jpeg[:-20], "damaged"),
        "chunk.png": (png[:length] + struct.pack(">I", 10) + png[length + 4 :], "damaged"),
        "huge.png": (png[:12] + head + struct.pack(">I", zlib.crc32(head)) + png[33:], "past"),
    }


@pytest.mark.parametrize("name", pictures())
def test_every_kind_of_picture_gives_the_same_cover_and_shape(name, cli):
    data = pictures()[name]
    cover = Image.open(BytesIO(encoded(Picture(Box(0, 0, 72, 72), data)).data)).convert("L")
    quarters = [cover.getpixel((x, y)) for y in (16, 48) for x in (16, 48)]
    assert quarters == pytest.approx([GREY, 255, GREY, GREY], abs=3)
    Path(name).write_bytes(data)
    grid = onceword.generate(["cat"], shape=name, size=4, seed=1).grid
    assert [sum(map(bool, row)) for row in grid] == [2, 2, 4, 4] and grid[0][0]


@pytest.mark.parametrize("flag", ["--cover-picture", "--shape"])
@pytest.mark.parametrize("name", faulty())
def test_a_faulty_picture_is_refused_by_name(name, flag, cli):
    data, cause = faulty()[name]
    Path(name).write_bytes(data)
    result = cli("book", "cat", "dog", flag, name, "-o", "b")
    assert result.exit_code == 2 and f"{name} is {cause}" in result.stderr


def test_random_damage_gives_a_picture_or_a_refusal():
    rng = random.Random(1)
    for name, data in pictures().items():
        for _ in range(15):
            damaged = bytearray(data)
            damaged[rng.randrange(len(data))] = rng.randrange(256)
            with suppress(onceword.InputError):
                assert load_picture(bytes(damaged), name, 1).mode == "RGBA"
