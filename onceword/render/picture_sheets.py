"""Pages that show built-in pictures with their names."""

from collections.abc import Iterator, Sequence

from onceword.render.art import builtin_art
from onceword.render.drawing import BLACK, INCH, Box, Mark, Page, Text
from onceword.render.typeface import Typeface
from onceword.spec.look import PAPERS

_ACROSS, _DOWN = 8, 12
_MARGIN = INCH / 2
_PICTURE_SIDE = 34
_NAME_SIZE = 7


def picture_sheets(names: Sequence[str]) -> Iterator[Page]:
    width, height = PAPERS["letter"]
    room, typeface = Box(0, 0, width, height).inset(_MARGIN), Typeface()
    for first in range(0, len(names), _ACROSS * _DOWN):
        marks: list[Mark] = []
        for index, name in enumerate(names[first : first + _ACROSS * _DOWN]):
            row, column = divmod(index, _ACROSS)
            x = room.x + (column + 0.5) * room.width / _ACROSS
            box = Box(
                x - _PICTURE_SIDE / 2,
                room.y + row * room.height / _DOWN,
                _PICTURE_SIDE,
                _PICTURE_SIDE,
            )
            baseline = box.bottom + 1.5 * _NAME_SIZE
            marks += builtin_art(name).marks(box, BLACK)
            marks.append(Text(x, baseline, name, _NAME_SIZE, align="center", typeface=typeface))
        yield Page(width, height, marks)
