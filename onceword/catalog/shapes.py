"""Shapes, by name or from a file."""

import os
from functools import cache
from pathlib import Path

from onceword.catalog.builtin import builtin_name, builtin_names, builtin_text
from onceword.catalog.masks import IMAGE_SUFFIXES, parse_drawing, parse_image, parse_mask
from onceword.core.files import Source, read_bytes, read_text, source_name
from onceword.core.geometry import parse_size
from onceword.core.limits import check_size
from onceword.core.outline import Outline, mask_rows
from onceword.core.rules import Rules

Size = int | str | tuple[int, int]

_PREVIEW_SIDE = 15


def shapes(size: Size = _PREVIEW_SIDE) -> dict[str, tuple[str, ...]]:
    """Every built-in shape by name, as the rows of a text mask of this size."""
    return {name: preview(name, size) for name in shape_names()}


def shape_names() -> tuple[str, ...]:
    return builtin_names("configs", "shapes")


def preview(shape: Source, size: Size | None = None) -> tuple[str, ...]:
    """The cells that `--shape` and `--size` give, as the rows of a text mask."""
    outline = load_outline(located_shape(shape))
    if size is None:
        size = (outline.height, outline.width) if outline.has_own_size else _PREVIEW_SIDE
    rows, cols = parse_size(size)
    check_size(rows, cols, Rules())
    return mask_rows(outline.shape(rows, cols))


def located_shape(shape: Source, folder: Path = Path()) -> Source:
    """A built-in's name, or else a `Path`. The name wins over a file that is called the same."""
    if not isinstance(shape, str):
        return folder / shape
    if shape.strip().lower() not in shape_names() and (
        shape == "-" or any(mark in shape for mark in "./\\") or os.path.lexists(folder / shape)
    ):
        return shape if shape == "-" else folder / shape
    return builtin_name("configs", "shapes", shape)


def is_builtin(shape: Source) -> bool:
    return shape in shape_names()


def load_outline(shape: Source, encoding: str = "utf-8") -> Outline:
    """The outline of a built-in shape, an image or a text mask."""
    if is_builtin(shape):
        return _builtin_outline(str(shape))
    if Path(shape).suffix.lower() in IMAGE_SUFFIXES:
        return parse_image(read_bytes(shape), source_name(shape))
    return parse_mask(read_text(shape, encoding), source_name(shape))


@cache
def _builtin_outline(name: str) -> Outline:
    return parse_drawing(builtin_text("configs", "shapes", name, "toml"))
