"""A picture as positioned tokens: first its grids, and then its text, the same way up."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from itertools import product
from typing import NamedTuple

import cv2
import numpy as np
from PIL import Image

from onceword.reading.pages import Token
from onceword.reading.pictured import Picture
from onceword.reading.scanning.grids import Grid, grid_on
from onceword.reading.scanning.ink import Pixels, ink_of
from onceword.reading.scanning.lattices import lattices_in
from onceword.reading.scanning.setting import Text
from onceword.reading.scanning.sheet import CAPITALS, Sheet
from onceword.reading.scanning.texts import texts_on

_SIDES = 1_600, 2_200  # Pixels. A picture's longer side is brought within these.
_POINTS = 800  # The longer side of a page, in the units of its tokens.
_GRID_LIKE = 40  # So many unread blobs of one size may be a grid.
_NO_GRID = "it may hold a grid, but no rows and columns can be made out; use a clean, sharp picture"
_CUT = "its grid may be cut off by the edge of the picture; use one with a margin round it"
_INCOMPLETE = "its grid seems to go on where it cannot be made out; use a clean, sharp picture"


class Scanned(NamedTuple):
    tokens: tuple[Token, ...]
    doubtful: frozenset[str]
    """Among the words of the tokens."""
    shaky: frozenset[str]
    fault: str
    """Why a picture in which no grid was found may still have one."""
    is_blank: bool


@contextmanager
def _on_one_thread() -> Iterator[None]:
    """OpenCV's threads cost more than they save here, and would not outlive a fork."""
    threads = cv2.getNumThreads()
    cv2.setNumThreads(1)
    try:
        yield
    finally:
        cv2.setNumThreads(threads)


@_on_one_thread()
def scan(
    original: Callable[[], Image.Image], typed: Sequence[Token] = (), *, grids_only: bool = False
) -> Scanned | None:
    """`typed` are texts that are known, placed in the picture's pixels. They are not read again.

    With `grids_only`, a picture that shows no grid is not read, and gives None.
    """
    grey, scale = _grey(original())
    grids = list(_grids(_without(typed, grey, scale)))
    if grids_only and not grids:
        return None
    sheet = Sheet(grey, grids)
    known = [sheet.moved(token, scale) for token in typed]
    texts, unread = texts_on(sheet.pixels, sheet.free_of(grids, known), sheet.is_cut, scale)
    lines, cells = [*known, *map(_token_of, texts)], list[Token]()
    for grid in grids:
        view = sheet.view_of(grid, lines, texts, len(grids))
        fault = (
            _CUT * _is_cut(grid, grey) or grid.fault or _INCOMPLETE * sheet.goes_on(grid, unread)
        )
        picture = Picture(original, view, grid.lattice.size[::-1], fault)
        cells += sheet.cell_tokens(grid, picture, scale)
    unit = _POINTS / max(grey.shape)
    tokens = tuple(_scaled(token, unit) for token in lines + cells)
    doubtful = frozenset(word for text in texts for word in text.doubtful)
    shaky = frozenset(word for text in texts for word in text.shaky)
    fault = _NO_GRID * (not grids and _may_be_a_grid(unread))
    return Scanned(tokens, doubtful, shaky, fault, not (grids or tokens) and _is_blank(grey))


def _is_cut(grid: Grid, grey: Pixels) -> bool:
    """Whether the picture ends within its last cells, or just after those of a short side."""
    lattice, size = grid.lattice, grid.lattice.size

    def has_room(axis: int, way: int, cells: float) -> bool:
        edge = lattice.indices[lattice.indices[:, axis] == (size[axis] - 1) * (way > 0)]
        points = lattice.locate(edge + way * cells * np.eye(2)[axis])
        return bool(((points >= 0) & (points <= grey.shape[::-1])).all(axis=1).mean() > 0.5)

    return any(
        not has_room(axis, way, 0.9 if size[axis] < size[1 - axis] else 0.35)
        for axis, way in product((0, 1), (-1, 1))
        if has_room(axis, -way, 1.5)  # An export may be cropped closely all round.
    )


def _may_be_a_grid(boxes: Pixels) -> bool:
    heights = boxes[:, 3] - boxes[:, 1]
    return any((np.abs(heights - each) < 0.15 * each).sum() >= _GRID_LIKE for each in set(heights))


def _is_blank(grey: Pixels) -> bool:
    return bool(
        np.percentile(ink_of(cv2.blur(grey, (5, 5)), max(grey.shape) / 20).strength, 99) < 16
    )


def _grey(image: Image.Image) -> tuple[Pixels, float]:
    scale = float(np.clip(max(image.size), *_SIDES)) / max(image.size)
    size = [max(8, round(side * scale)) for side in image.size]
    how = cv2.INTER_AREA if scale < 1 else cv2.INTER_CUBIC
    return cv2.resize(np.asarray(image.convert("L")), size, interpolation=how), scale


def _without(typed: Sequence[Token], grey: Pixels, scale: float) -> Pixels:
    bare = grey.copy()
    for token in typed:
        left, top, width, height = (max(0, round(scale * each)) for each in token[1:5])
        if (box := bare[top : top + height + 1, left : left + width + 1]).size:
            box[:] = np.median(box)
    return bare


def _grids(grey: Pixels) -> Iterator[Grid]:
    outlines: list[Pixels] = []
    for lattice in lattices_in(grey):
        centre = lattice.points.mean(axis=0).tolist()
        is_taken = any(cv2.pointPolygonTest(each, centre, False) > 0 for each in outlines)
        if not is_taken and (grid := grid_on(grey, lattice)):
            outlines.append(cv2.convexHull(grid.lattice.points.astype(np.float32)))
            yield grid


def _scaled(token: Token, unit: float) -> Token:
    x, y, width, height = (unit * float(each) for each in token[1:5])
    return Token(token.text, x, y, width, height, style=token.style)


def _token_of(text: Text) -> Token:
    left, width, height = text.run.left, text.run.right - text.run.left, text.size / CAPITALS
    return Token(
        text.wording.text, left, text.baseline - height / 2, width, height, False, text.style
    )
