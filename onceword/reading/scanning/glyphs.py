"""A lattice drawn flat and cut into cells, each with just the ink of its own letter."""

from dataclasses import dataclass, replace
from functools import cached_property

import cv2
import numpy as np

from onceword.reading.scanning.ink import Blobs, Ink, Pixels, grown, ink_of, long_lines
from onceword.reading.scanning.lattices import Lattice

Cell = tuple[int, int]

_CELL = 48  # Pixels, on its shorter side.
_MIDDLE = 0.36  # Of a cell, from its centre. The centre of a letter is no farther out.
_RULED = 0.3  # Likewise. A line that is farther out is a rule, and not a stroke.


@dataclass(frozen=True)
class Glyphs:
    """The first two axes of each array are the rows and the columns."""

    ink: Pixels
    """Each cell's pixels, less its rules, and less any mark that leaves its letter free."""
    is_ink: Pixels
    is_any_ink: Pixels
    """With all that is no part of the letter, straight lines apart."""
    is_found: Pixels
    """Whether the lattice has a blob there."""
    is_marked: Pixels
    """Whether a mark that is larger than a cell covers the place of the letter."""
    is_shaded: Pixels
    """Whether the edge of a shadow runs through it, which may wipe out a stroke."""
    is_covered: Pixels
    """Whether its middle is mostly as dark as ink."""
    centres: Pixels
    """Where each lies in the picture."""

    def turned(self, turns: int) -> "Glyphs":
        """By quarter turns anticlockwise."""
        arrays = {name: np.rot90(getattr(self, name), turns) for name in self.__dataclass_fields__}
        for name in "ink", "is_ink", "is_any_ink":
            arrays[name] = np.rot90(arrays[name], turns, axes=(2, 3))
        return replace(self, **arrays)

    @property
    def is_clean(self) -> Pixels:
        return self.is_found & ~self.is_marked & (self.amounts > 0)

    @cached_property
    def stands_as_a_letter(self) -> Pixels:
        """Whether a cell's ink is as tall as a letter, and apart from that round it."""
        top, bottom = self.band
        lines = self.is_any_ink[:, :, max(0, round(top)) : round(bottom) + 1]
        density, eighth = lines.mean(axis=2), lines.shape[3] // 8
        beside = np.maximum(density[..., :eighth].mean(2), density[..., -eighth:].mean(2))
        edges = self.is_any_ink[:, :, [0, 1, -2, -1]].mean(axis=(2, 3))
        middle = density[..., 2 * eighth : -2 * eighth].mean(axis=2)
        is_apart = np.maximum(beside, edges) < 0.45 * middle
        is_tall = lines.any(axis=3).mean(axis=2) > 0.55
        amounts = self.is_any_ink.sum(axis=(2, 3))
        return is_apart & is_tall & (amounts > 0.25 * np.median(amounts[self.is_found]))

    @cached_property
    def amounts(self) -> Pixels:
        """Each cell's ink, as a share of that of a usual letter."""
        amounts = self.is_ink.sum(axis=(2, 3))
        return amounts / max(1, np.median(amounts[self.is_found]))

    @cached_property
    def band(self) -> tuple[float, float]:
        """The top of the taller letters within their cells, and the line on which most stand."""
        lines: Pixels = np.max(self.is_ink[self.is_clean], axis=2)
        if not len(lines):
            return 0, self.ink.shape[2]
        heights = lines.shape[1] - lines[:, ::-1].argmax(axis=1) - lines.argmax(axis=1)
        bottom = float(np.median(lines.argmax(axis=1) + heights))
        return bottom - float(np.percentile(heights, 80)), bottom


def glyphs_of(grey: Pixels, lattice: Lattice) -> Glyphs:
    """The lattice's cells, and a ring of cells round them."""
    columns, rows = (side + 2 for side in lattice.size)
    centres = lattice.locate(np.dstack(np.meshgrid(np.arange(columns), np.arange(rows))) - 1)
    pitch = lattice.pitch
    cell = np.round(_CELL * pitch / pitch.min()).astype(int)
    flat = _flattened(grey, lattice, cell, pitch.min() / _CELL)
    is_found = np.zeros((rows, columns), bool)
    is_found[lattice.indices[:, 1] + 1, lattice.indices[:, 0] + 1] = True
    # The outer cells of a dark grid on white paper have the same ink as the inner ones.
    are_light = cv2.resize(ink_of(flat, 0.5 * _CELL).is_light.astype(np.uint8), (columns, rows))
    ink = ink_of(flat, 0.5 * _CELL, is_light=bool(are_light[is_found].mean() > 0.5))
    is_ink = _inked(ink, cell)
    lines = [long_lines(is_ink, 1.6 * cell[axis], across=not axis) for axis in (0, 1)]
    rules = _rules(lines, cell) | _ruling(ink.strength, cell)
    blobs = Blobs.of(is_ink & ~rules)
    is_letter, is_mark = _sorted_out(blobs, cell)

    def cut(pixels: Pixels) -> Pixels:
        return pixels.reshape(rows, cell[1], columns, cell[0]).swapaxes(1, 2)

    letters, marks = blobs.pixels_of(is_letter), blobs.pixels_of(is_mark)
    is_marked = _marked(cut(letters), cut(marks), is_found)
    own = letters | (marks & np.repeat(np.repeat(is_marked, cell[1], 0), cell[0], 1))
    # A hairline may be too weak to hold its letter together, but lies where letters do.
    place = grown(cut(letters)[is_found].mean(axis=0) > 0.04, 2)
    is_free = ~(grown(marks | rules, 2) & ~own)
    own |= ink.inked(0.7 * _CELL, 0.3) & np.tile(place, is_found.shape) & is_free & grown(own, 10)
    shown = cut(ink.strength * (grown(own, 5) & is_free))
    paper = cut(ink.paper)[:, :, place] if place.any() else np.zeros((rows, columns, 1))
    is_shaded = np.ptp(paper, axis=2) > 0.4 * shown.max(axis=(2, 3))
    unlined = cut(is_ink & ~(rules | lines[0] | lines[1]))
    is_covered = _covered(cut(flat), paper, np.median(shown[is_found].max(axis=(1, 2))))
    return Glyphs(shown, cut(own), unlined, is_found, is_marked, is_shaded, is_covered, centres)


def _flattened(grey: Pixels, lattice: Lattice, cell: Pixels, shrinking: float) -> Pixels:
    coarse = 8  # Points along a cell that are located. Those between them are interpolated.
    size = np.array(lattice.size) + 2
    axes = ((np.arange(side * coarse) + 0.5) / coarse - 1.5 for side in size)
    places = lattice.locate(np.dstack(np.meshgrid(*axes))).astype(np.float32) - 0.5
    smooth = cv2.GaussianBlur(grey, (0, 0), max(0.3, 0.5 * shrinking))
    exact = cv2.resize(places, (size * cell).tolist())
    return cv2.remap(smooth, exact, np.empty(0), cv2.INTER_CUBIC, borderMode=cv2.BORDER_REPLICATE)


def _inked(ink: Ink, cell: Pixels) -> Pixels:
    """Less faint rules and creases. But a cell with nothing else may hold a pale letter."""
    near = ink.inked(0.7 * _CELL, 0.45)
    is_ink = near & ink.inked(2 * _CELL, 0.3)
    cells = is_ink.reshape(-1, cell[1], is_ink.shape[1] // cell[0], cell[0])
    middles = cells[:, cell[1] // 4 : -cell[1] // 4, :, cell[0] // 4 : -cell[0] // 4]
    is_empty = np.broadcast_to(middles.mean(axis=(1, 3), keepdims=True) < 0.03, cells.shape)
    return is_ink | (near & ink.inked(2 * _CELL, 0.12) & is_empty.reshape(is_ink.shape))


def _rules(lines: list[Pixels], cell: Pixels) -> Pixels:
    """Of the level and the upright lines, those that run between the cells."""
    rules = np.zeros_like(lines[0])
    for axis in 0, 1:
        places = (np.arange(rules.shape[axis]) + 0.5) / cell[1 - axis]
        rules |= lines[axis] & np.expand_dims(np.abs(places % 1 - 0.5) > _RULED, 1 - axis)
    return rules


def _ruling(ink: Pixels, cell: Pixels) -> Pixels:
    """Where nearly every cell has a rule, though that may be too faint or broken to be a line."""
    cells = ink.reshape(-1, cell[1], ink.shape[1] // cell[0], cell[0])[1:-1, :, 1:-1]
    strong = np.percentile(cells, 98)
    bands = []
    for axis in 0, 1:
        level = np.percentile(cells.mean(axis=(3, 1)[axis]), 50, axis=((0, 2), (0, 1))[axis])
        places = (np.arange(len(level)) + 0.5) / len(level)
        is_aside = np.abs(places - 0.5) > _RULED + 0.08
        band = is_aside & (level > 0.06 * strong) & (level > 2 * level.min() + 1)
        band |= np.roll(band, 1) | np.roll(band, -1)
        bands.append(np.resize(band, ink.shape[axis]))
    ys, xs = np.indices(cell[::-1].tolist()) / cell[::-1, None, None] - 0.5
    shared = np.percentile(cells, 20, axis=(0, 2)) > 0.3 * strong  # A ring, or a tile's corners.
    figure = grown(shared & (np.hypot(xs, ys) > _MIDDLE), 1)
    return bands[0][:, None] | bands[1] | np.tile(figure, np.array(ink.shape) // cell[::-1])


def _sorted_out(blobs: Blobs, cell: Pixels) -> tuple[Pixels, Pixels]:
    """Which blobs are letters or parts of one, and which are marks that run over several cells."""
    sizes, places = blobs.sizes / cell, blobs.centres / cell
    offsets = np.abs(places % 1 - 0.5)
    is_single = sizes.max(axis=1) < 1.1
    is_central = is_single & (offsets < _MIDDLE).all(axis=1)
    bodies = is_central & (sizes.max(axis=1) > 0.15)
    if not bodies.any():
        return bodies, ~is_single
    area, extent = np.median(blobs.areas[bodies]), np.median(sizes[bodies], axis=0)
    is_accent = (offsets.min(axis=1) < 0.15) & (offsets.max(axis=1) < 0.48) & (sizes < 0.45).all(1)
    is_pair = ~is_single & (np.sort(sizes) < [1.15 * extent.max(), 2.05]).all(axis=1)
    beside_a_body = grown(blobs.pixels_of(bodies & (blobs.areas > 0.25 * area)), _CELL // 8)
    is_attached = np.bincount(blobs.labels[beside_a_body], minlength=len(bodies) + 1)[1:] > 0
    is_pair &= blobs.areas > 0.22 * blobs.sizes.prod(axis=1)
    is_pair &= (blobs.areas > 1.5 * area) & (offsets.max(axis=1) > _MIDDLE)  # Two that touch.
    is_letter = ((is_central | is_accent) & is_attached & (blobs.areas > 0.035 * area)) | is_pair
    return is_letter, ~is_single & ~is_pair


def _marked(letters: Pixels, marks: Pixels, is_found: Pixels) -> Pixels:
    place = letters[is_found].mean(axis=0) > 0.12
    free, covered = ((each & place).sum(axis=(2, 3)) for each in (letters, marks))
    usual = max(1, np.median(free[is_found]))
    return (covered > 0.15 * usual) & (covered > 0.7 * free)


def _covered(cells: Pixels, paper: Pixels, strength: float) -> Pixels:
    """A cell of the ring is compared with the paper of the cell inside it."""
    _, _, height, width = cells.shape
    middles = cells[:, :, height // 3 : -height // 3, width // 3 : -width // 3]
    inner = np.pad(np.median(paper[1:-1, 1:-1], axis=2), 1, "edge")
    return (np.abs(middles - inner[..., None, None]) > 0.6 * strength).mean(axis=(2, 3)) > 0.55
