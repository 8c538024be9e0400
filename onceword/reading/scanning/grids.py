"""Which cells of a lattice are its grid, what they show, and whether that can be trusted."""

from collections import Counter
from dataclasses import dataclass
from itertools import pairwise
from string import ascii_uppercase, digits

import numpy as np

from onceword.core.errors import InputError
from onceword.reading.pictured import SURE
from onceword.reading.scanning.glyphs import Cell, Glyphs, glyphs_of
from onceword.reading.scanning.ink import Pixels, grown
from onceword.reading.scanning.lattices import Lattice
from onceword.reading.scanning.letters import Read, chances_of, folded, latin, likeliest, read_cells
from onceword.reading.scanning.likeness import (
    compared,
    is_a_pattern,
    is_dotted,
    likeliest_turns,
    turns_to_match,
)

_MOST_GROWTHS = 40
_MOST_CELLS = 4_000
_SAMPLE = 20
_LEGIBLE = 0.9
_FEWEST_MARKED = 3  # So many marked cells are a stroke, and fewer a blot.
_MOST_DOUBTFUL = 0.2
_SUSPECT = 0.5  # The most confidence in a cell whose ink is marked or odd.
_RECTANGULAR = 0.8  # Of its bounds. A fuller shape that is lopsided is a damaged rectangle.
_INTRICATE = "BEFGHKMPQRSW234568"  # No frame or outline passes for one of these, as for a V.

_MARKED = "pen strokes or other marks cross its grid, so it cannot be read; use a clean copy"
_UNCLEAR = (
    "{} of its {} cells cannot be made out; only clear Latin letters or digits"
    " on plain paper are read"
)


@dataclass(frozen=True)
class Grid:
    cells: dict[Cell, Read]
    """By row and column, from 0."""
    lattice: Lattice
    """Of those cells, upright."""
    letter_height: float
    """As a share of the distance between rows."""
    covered: Pixels
    """The indices of its cells, and of any labels round it."""
    fault: str


def grid_on(grey: Pixels, lattice: Lattice) -> Grid | None:
    """None if the lattice is only a pattern or a list."""
    if np.prod(lattice.size) > _MOST_CELLS:
        raise InputError(f"its grid is past the limit of {_MOST_CELLS:,} cells", kind="limit")
    glyphs = glyphs_of(grey, lattice)
    if is_a_pattern(glyphs.is_ink[glyphs.is_clean]) or _is_a_list(glyphs := _upright(glyphs)):
        return None
    for _ in range(_MOST_GROWTHS):
        members = glyphs.is_found | _overlooked(glyphs)
        if members.sum() == members[1:-1, 1:-1].sum():
            break
        glyphs = glyphs_of(grey, _lattice_of(glyphs, members))
    seen, members = members, _filled_in(glyphs, _trimmed(glyphs, members))
    cells = _cells_of(members)
    read = _with_doubts(glyphs, read_cells(glyphs, cells))
    top, left = np.min(cells, axis=0).tolist()
    return Grid(
        {(row - top, column - left): each for (row, column), each in read.items()},
        _lattice_of(glyphs, members),
        (glyphs.band[1] - glyphs.band[0]) / glyphs.ink.shape[2],
        np.argwhere(seen | members)[:, ::-1] - [left, top],
        _fault(glyphs, members, list(read.values())),
    )


def _upright(glyphs: Glyphs) -> Glyphs:
    """Turned the likeliest way in which a sample of it can be read."""
    tried = []
    for turns in likeliest_turns(glyphs.is_ink[glyphs.is_clean]):
        turned = glyphs.turned(turns)
        cells = _cells_of(turned.is_clean)
        cells = cells[:: len(cells) // _SAMPLE + 1]
        sample = chances_of(turned, cells)
        score = np.mean([likeliest(folded(each, str.upper))[1] for each in sample])
        read = [
            (likeliest(each)[0], turned.is_ink[at]) for each, at in zip(sample, cells, strict=True)
        ]
        tried.append((score, turned.turned(turns_to_match(read))))
        if score > _LEGIBLE:
            break
    best = max(score for score, _ in tried)
    return next(turned for score, turned in tried if score > best - 0.08)


def _with_doubts(glyphs: Glyphs, read: dict[Cell, Read]) -> dict[Cell, Read]:
    """The network's confidence, lowered for all that it does not notice."""
    sure = compared(glyphs, read)
    poorness = float(np.mean([each < SURE for each in sure.values()]))
    counts = Counter(each.letter for each in read.values())

    def confidence(cell: Cell, letter: str) -> float:
        may_be_a_speck = poorness > 0.02 and not letter.isascii() and counts[letter] < 3
        is_mistaken = letter in "il" and is_dotted(glyphs.ink[cell]) != (letter == "i")
        if not sure[cell] or glyphs.is_marked[cell] or may_be_a_speck or is_mistaken:
            return min(read[cell].confidence, _SUSPECT)
        # Among many doubts, more are wrong than the network thinks.
        return float(sure[cell] ** max(1, 100 * poorness, 25 * glyphs.is_shaded[cell]))

    return {cell: Read(each.letter, confidence(cell, each.letter)) for cell, each in read.items()}


def _fault(glyphs: Glyphs, members: Pixels, cells: list[Read]) -> str:
    """A shape with many doubts, or a rectangle with blanks, may have lost whole rows too."""
    marked = (members & glyphs.is_marked).sum()
    if marked >= _FEWEST_MARKED or _is_a_side_blacked_out(glyphs, members):
        return _MARKED
    doubtful = sum(each.confidence < SURE for each in cells)
    most = _MOST_DOUBTFUL * len(cells) / (1 if _within_bounds(members).all() else 4)
    is_blank = members & (glyphs.amounts < 0.1)
    is_washed_out = any(is_blank[side].sum() >= _FEWEST_MARKED for side in _sides(members))
    return _UNCLEAR.format(doubtful, len(cells)) if doubtful > most or is_washed_out else ""


def _is_a_side_blacked_out(glyphs: Glyphs, members: Pixels) -> bool:
    """A broad stroke over a whole row looks like a bar, but leaves the grid short of square."""
    rows, columns = _within_bounds(members).shape
    are_covered = [glyphs.is_covered[side].mean() > 0.65 for side in _sides(grown(members, 1))]
    level, upright = sum(are_covered[:2]), sum(are_covered[2:])
    return bool(0 < level + upright < 4 and rows + level == columns + upright)


def _is_a_list(glyphs: Glyphs) -> bool:
    """Words in a typewriter's face stand in columns too, flush left and ragged on the right."""
    found, (height, width) = glyphs.is_found[1:-1, 1:-1], glyphs.ink.shape[2:]
    changes = [b - a for a, b in pairwise(found.sum(axis=1).tolist()) if a != b]
    is_ragged = any(a < 0 < b for a, b in pairwise(changes))
    is_flush = found[:, :3].mean(axis=0).max() > 0.85
    return bool(width < 0.92 * height and found.mean() < 0.9 and is_flush and is_ragged)


def _overlooked(glyphs: Glyphs) -> Pixels:
    """The cells beside the lattice that hold a letter: a faint one, or one that a mark touches."""
    found = glyphs.is_found
    cells = _cells_of(grown(found, 1) & ~found & glyphs.stands_as_a_letter)
    is_letter, is_sure, is_intricate = np.zeros((3, *found.shape), bool)
    for cell, chances in zip(cells, chances_of(glyphs, cells, 0, _cells_of(found)), strict=True):
        letter, chance = likeliest(chances)
        is_letter[cell] = chance > 0.5 and bool(latin(letter) or letter.isdecimal())
        is_sure[cell] = is_letter[cell] and chance > SURE
        is_intricate[cell] = is_sure[cell] and letter.upper() in _INTRICATE
    is_letter &= ~glyphs.is_marked | (is_intricate & glyphs.is_marked).any()
    if found[1:-1, 1:-1].mean() < _RECTANGULAR:
        return is_letter & is_sure
    overlooked = is_letter.copy()
    for side in _sides(np.ones_like(found)):
        is_a_row = is_letter[side].mean() > 0.4 or (is_sure & ~glyphs.is_marked)[side].sum() > 2
        overlooked[side] &= is_a_row
        if glyphs.stands_as_a_letter[side].mean() > 0.6:  # A struck row may not be legible.
            overlooked[side] = glyphs.stands_as_a_letter[side]
    return overlooked


def _trimmed(glyphs: Glyphs, members: Pixels) -> Pixels:
    """Less the strays beside a rectangle, and the numbers or letters that count its lines."""
    members = members.copy()
    for at in range(8):  # Twice round, as strays on one side may hide that another is full.
        rest = members.copy()
        rest[side := _sides(members)[at % 4]] = False
        if rest.sum() < members.sum() / 2:
            continue
        are_strays = members[side].sum() <= 2 and _within_bounds(rest).mean() > 0.9
        if are_strays or (at < 4 and _are_labels(glyphs, _cells_of(members & ~rest))):
            members = rest
    return members


def _are_labels(glyphs: Glyphs, line: list[Cell]) -> bool:
    """A row of the grid may begin much like the alphabet, so all of it is compared with that."""

    def follows(read: list[str], order: str, share: float) -> bool:
        return sum(map(str.__eq__, read, order)) >= max(4, share * len(read))

    def letters(count: int) -> list[str]:
        return [likeliest(each)[0].upper() for each in chances_of(glyphs, line[:count])]

    start = letters(7)
    if follows(start, ascii_uppercase, 0.7):
        return follows(letters(len(ascii_uppercase)), ascii_uppercase, 0.8)
    return any(follows(start, digits[first:], 0.7) for first in range(3))


def _filled_in(glyphs: Glyphs, members: Pixels) -> Pixels:
    """With the holes that are damage to a rectangle, rather than part of a shape."""
    inner, whole = _within_bounds(members), np.zeros_like(members)
    whole[_bounds(members)] = True
    is_framed = min(members[side].mean() for side in _sides(members)) >= 0.6
    if (inner != inner[:, ::-1]).any():
        return whole if is_framed or inner.mean() >= _RECTANGULAR else _bridged(glyphs, members)
    has_a_gap = not (inner.any(axis=0).all() and inner.any(axis=1).all())
    if is_framed and (has_a_gap or inner.mean() > 0.97):
        return whole
    return members | (whole & glyphs.is_marked) if is_framed else _bridged(glyphs, members)


def _bridged(glyphs: Glyphs, members: Pixels) -> Pixels:
    """With each inked hole of a shape that has cells on all four sides."""
    sides = sum(np.roll(members, way, axis).astype(int) for way in (1, -1) for axis in (0, 1))
    return members | ((sides == 4) & glyphs.stands_as_a_letter)


def _bounds(members: Pixels) -> tuple[slice, slice]:
    rows, columns = np.nonzero(members)
    return slice(rows.min(), rows.max() + 1), slice(columns.min(), columns.max() + 1)


def _within_bounds(members: Pixels) -> Pixels:
    return members[_bounds(members)]


def _sides(members: Pixels) -> list[tuple[int | slice, int | slice]]:
    rows, columns = _bounds(members)
    ends = [(rows.start, columns), (rows.stop - 1, columns)]
    return [*ends, (rows, columns.start), (rows, columns.stop - 1)]


def _cells_of(members: Pixels) -> list[Cell]:
    return [(row, column) for row, column in np.argwhere(members).tolist()]


def _lattice_of(glyphs: Glyphs, members: Pixels) -> Lattice:
    return Lattice.of(np.argwhere(members)[:, ::-1], glyphs.centres[members])
