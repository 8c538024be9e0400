"""The page, flat and upright, as its largest grid shows that it lies."""

from collections.abc import Iterator

import cv2
import numpy as np

from onceword.reading.pages import Token
from onceword.reading.pictured import SURE, Glimpse, Picture
from onceword.reading.scanning.grids import Grid
from onceword.reading.scanning.ink import Blobs, Pixels, ink_of
from onceword.reading.scanning.lattices import view_between, viewed
from onceword.reading.scanning.likeness import likeliest_turns
from onceword.reading.scanning.setting import Text

CAPITALS = 0.62  # Of the height of a line.

_VIEW = 1_100  # Pixels.
_DOUBT = (0, 110, 235)


class Sheet:
    def __init__(self, grey: Pixels, grids: list[Grid]) -> None:
        height, width = grey.shape
        if grids:
            lattice = grids[0].lattice
            flat = lattice.indices * lattice.pitch
            view = np.linalg.inv(view_between(flat, lattice.points))
            middle = flat.mean(axis=0)
        else:
            middle, view = np.zeros(2), np.eye(3)
            view[:2] = cv2.getRotationMatrix2D((0, 0), 90 * _turns_of_text(grey), 1)
        # Under a steep perspective, the far side of the table would be vast.
        corners = viewed(np.array([[0, 0], [width, 0], [width, height], [0, height]]), view)
        corners = np.clip(corners, middle - max(grey.shape), middle + max(grey.shape))
        left, top = corners.min(axis=0)
        view = np.array([[1, 0, -left], [0, 1, -top], [0, 0, 1]]) @ view
        size = np.maximum(8, np.ptp(corners, axis=0)).astype(int).tolist()
        self._view = view
        self.pixels = cv2.warpPerspective(grey, view, size, borderMode=cv2.BORDER_REPLICATE)
        self.is_cut = cv2.warpPerspective(np.ones_like(grey), view, size) == 0
        self.is_cut[[0, -1]] = self.is_cut[:, [0, -1]] = True

    def moved(self, token: Token, scale: float) -> Token:
        ends = np.array([[0, 0], [1, 0], [1, 1], [0, 1]]) * [token.width, token.height]
        corners = viewed(scale * (ends + np.array([token.x, token.y])), self._view)
        (left, top), (width, height) = corners.min(axis=0), np.ptp(corners, axis=0)
        # The middle of a token is its baseline.
        return token._replace(x=left, y=top + 0.3 * height, width=width, height=round(height))

    def free_of(self, grids: list[Grid], known: list[Token]) -> Pixels:
        is_free = (~self.is_cut).astype(np.uint8)
        for grid in grids:
            for column, row in grid.covered:
                cv2.fillConvexPoly(is_free, self._cell(grid, column, row, 0.56), 0)
        for token in known:
            top = token.y - 0.3 * token.height
            box = np.array([token.x - 2, top, token.width + 4, token.height], int)
            cv2.rectangle(is_free, box.tolist(), 0, cv2.FILLED)
        return is_free > 0

    def goes_on(self, grid: Grid, unread: Pixels) -> bool:
        """Whether blobs like its letters stand in a row or a column of its lattice, outside it."""
        lattice = grid.lattice
        if not len(unread):
            return False
        to_indices = view_between(viewed(lattice.points, self._view), lattice.indices.astype(float))
        ends = viewed(unread.reshape(-1, 2, 2), to_indices)
        places, heights = ends.mean(axis=1), np.ptp(ends[..., 1], axis=1) / grid.letter_height
        is_alike = (np.abs(places - places.round()) < 0.2).all(axis=1) & (abs(heights - 1) < 0.3)
        is_near = ((places > -2.5) & (places < np.array(lattice.size) + 1.5)).all(axis=1)
        cells = np.unique(places[is_alike & is_near].round(), axis=0)
        counts = (np.unique(cells[:, axis], return_counts=True)[1] for axis in (0, 1))
        return any((each >= max(4, 0.4 * min(lattice.size))).any() for each in counts)

    def cell_tokens(self, grid: Grid, picture: Picture, scale: float) -> Iterator[Token]:
        """On an exact lattice, whatever the bends of the paper."""
        lattice = grid.lattice
        points = viewed(lattice.points, self._view)
        terms = np.column_stack([lattice.indices, np.ones(len(points))])
        fit = np.linalg.lstsq(terms, points)[0]
        across, down = np.linalg.norm(fit[:2], axis=1)  # A solution may be printed upside down.
        middle = (np.array(lattice.size) - 1) / 2
        left, top = middle @ fit[:2] + fit[2] - middle * [across, down]
        height = min(down, across, down * grid.letter_height / CAPITALS)
        for (column, row), (x, y) in zip(lattice.indices.tolist(), lattice.points, strict=True):
            letter, confidence = grid.cells[row, column]
            glimpse = Glimpse(letter, confidence, (x / scale, y / scale), picture)
            place = left + column * across - height / 4, top + row * down - 0.2 * height
            yield Token(glimpse, *place, height / 2, height)

    def view_of(self, grid: Grid, tokens: list[Token], texts: list[Text], grids: int) -> bytes:
        """The grid with its text; or with its surroundings, where a page has several."""
        drawn = cv2.cvtColor(np.where(self.is_cut, 255, self.pixels), cv2.COLOR_GRAY2BGR)
        pitch = grid.lattice.pitch.max()
        pen = max(2, round(pitch / 14))
        doubtful = (cell for cell, read in grid.cells.items() if read.confidence < SURE)
        cv2.polylines(drawn, [self._cell(grid, c, r, 0.5) for r, c in doubtful], True, _DOUBT, pen)
        for text in filter(lambda each: each.doubtful, texts):
            box = np.array(
                [text.run.left, text.baseline - text.size, text.run.right, text.baseline]
            )
            box = (box + 0.3 * text.size * np.array([-1, -1, 1, 1])).astype(int).tolist()
            cv2.rectangle(drawn, box[:2], box[2:], _DOUBT, pen)
        own = viewed(grid.lattice.points, self._view)
        ends = [(t.x + t.width * end, t.y + t.height * end) for t in tokens for end in (0, 1)]
        points = np.vstack([own, np.reshape(ends, (-1, 2))])
        if grids > 1:
            reach = 0.6 * np.ptp(own, axis=0)
            points = np.clip(points, own.min(axis=0) - reach, own.max(axis=0) + reach)
        left, top = np.maximum(0, points.min(axis=0) - pitch).astype(int)
        right, bottom = (points.max(axis=0) + pitch).astype(int)
        shown = drawn[top:bottom, left:right]
        scale = min(1, _VIEW / max(shown.shape))
        shown = cv2.resize(shown, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
        return cv2.imencode(".jpg", shown, [cv2.IMWRITE_JPEG_QUALITY, 70])[1].tobytes()

    def _cell(self, grid: Grid, column: int, row: int, half: float) -> Pixels:
        corners = np.array([column, row]) + half * np.array([[-1, -1], [1, -1], [1, 1], [-1, 1]])
        return viewed(grid.lattice.locate(corners), self._view).round().astype(np.int32)


def _turns_of_text(grey: Pixels) -> int:
    side = max(grey.shape)
    blobs = Blobs.of(ink_of(grey, side / 60).inked(side / 50))
    sizes = blobs.sizes.max(axis=1)
    letters = np.flatnonzero((sizes > 9) & (sizes < side / 15))
    return likeliest_turns(map(blobs.shape_of, letters[:: len(letters) // 150 + 1]))[0]
