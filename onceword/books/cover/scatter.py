"""The themes' pictures, strewn where a cover has nothing else."""

from collections.abc import Iterator, Sequence
from itertools import cycle, product

from onceword.books.cover.art import spread
from onceword.books.cover.faces import meet
from onceword.books.cover.jacket import Jacket
from onceword.books.cover.palette import stands_out
from onceword.books.pages.preflight import extent_of
from onceword.catalog.pictures import NO_PICTURE
from onceword.render.art import Art, art_for, stock_art
from onceword.render.drawing import Box, Mark, PlainMark, Stamp, Text, ungrouped

_SIDES = (3.9, 2.9, 2.2)  # In units. The larger are placed first.
_TURNS = (-14, 10, 18, -8, 6)
_STRIDE = 0.6  # In units, between the places that are tried.
_APART = 0.25  # Of a picture's side.
_MOST_THEMES = 8


def scattered(jacket: Jacket, face: Box, others: Sequence[Mark], *clear: Box) -> list[Mark]:
    """They keep off the other marks, and off the boxes."""
    if not jacket.style.pictures or jacket.edition.view.picture == NO_PICTURE:
        return []
    taken = [*(_berth(mark, jacket.unit) for mark in ungrouped(others)), *clear]
    places = sorted(_places(face.inset(0.8 * jacket.unit), taken, jacket.unit), key=lambda b: b.y)
    arts, marks = _arts(jacket), list[Mark]()
    style, palette = jacket.style, jacket.palette
    inks = [ink for ink in (style.dark, style.light) if stands_out(ink, palette.ground)]
    looks = zip(places, cycle(_TURNS), cycle([*inks, *inks[::-1]] or [palette.text]))
    for count, (box, turn, ink) in enumerate(looks):
        index, art = divmod(count, len(arts))
        drawn = arts[art].marks(box, ink, index, turn)
        marks += [mark for mark in drawn if isinstance(mark, Stamp)]
    return marks


def _berth(mark: PlainMark, unit: float) -> Box:
    return extent_of(mark).inset(-(0.9 if isinstance(mark, Text) else 0.25) * unit)


def _arts(jacket: Jacket) -> list[Art]:
    """The user's own image is left to the pages: it would need a ground of its own."""
    edition, entries = jacket.edition, spread(jacket.puzzles, _MOST_THEMES)
    arts = [art_for(edition.view, edition.title)]
    arts += [art_for(edition.view_of(each), each.topic or each.puzzle.title) for each in entries]
    drawn = [art for art in arts if art and isinstance(art.main, str)]
    return list(dict.fromkeys(drawn)) or [stock_art()]


def _places(room: Box, taken: list[Box], unit: float) -> Iterator[Box]:
    """From the top down, and from both edges inwards."""
    stride = _STRIDE * unit
    for side in (each * unit for each in _SIDES):
        downs = range(int((room.height - side) / stride) + 1)
        acrosses = range(int((room.width - side) / 2 / stride) + 1)
        for across, down in product(acrosses, downs):
            for x in room.x + across * stride, room.right - side - across * stride:
                box = Box(x, room.y + down * stride, side, side)
                if not any(meet(box, other) for other in taken):
                    taken.insert(0, box.inset(-_APART * side))
                    yield box
