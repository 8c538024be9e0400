"""A page's loose pieces of text, gathered into the lines and boxes that a person would edit."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from onceword.core.quotes import typographic
from onceword.render.drawing import PlainMark, Text
from onceword.render.font import Font
from onceword.render.typeface import reads_right_to_left
from onceword.render.view import one_line

_TOUCHING = 0.3  # In points.
_NEAREST, _FARTHEST = 0.9, 2.6
"""The lines of one box are so far apart, as shares of their size."""


@dataclass
class TextLine:
    """Pieces on one baseline, such as a passage's plain and bold words, each after its gap."""

    pieces: list[tuple[str, Text]]
    index: int
    """Of its last piece among the page's marks."""

    @property
    def first(self) -> Text:
        return self.pieces[0][1]

    @property
    def width(self) -> float:
        last = self.pieces[-1][1]
        return last.x - self.first.x + last.typeface.width(last.text, last.size, last.bold)

    def gap_before(self, mark: Text) -> str | None:
        """Nothing or a space, if the mark goes on from this line."""
        first = self.first
        if (mark.y, _look(mark)) != (first.y, _look(first)) or mark.align != "left" or mark.turned:
            return None
        if reads_right_to_left(mark.text) or reads_right_to_left(first.text):
            return None
        gap = mark.x - first.x - self.width
        space = mark.typeface.width("n n", mark.size) - mark.typeface.width("nn", mark.size)
        return "" if abs(gap) < _TOUCHING else " " if abs(gap - space) < _TOUCHING else None

    def runs(self) -> Iterator[tuple[str, Font]]:
        """The text as it is printed, in stretches of one font."""
        words = []
        for gap, mark in self.pieces:
            own = mark.typeface.font(mark.bold)
            for index, word in enumerate(typographic(one_line(mark.text)).split(" ")):
                glyphs = mark.typeface.shape(word, mark.bold).glyphs
                font = next((glyph.font for glyph in glyphs if glyph.font is not own), own)
                words.append(((" " if index else gap) + word, font))
        for font, alike in groupby(words, lambda word: word[1]):
            yield "".join(text for text, _ in alike), font


def text_boxes(marks: Sequence[PlainMark]) -> dict[int, list[TextLine]]:
    """The lines of each box, by the index of the last mark in it."""
    boxes: list[list[TextLine]] = []
    latest: dict[tuple[object, ...], list[TextLine]] = {}
    for line in _lines(marks):
        mark = line.first
        column = round(mark.x, 1), _look(mark)
        box = latest.get(column)
        if (
            box
            and not mark.turned
            and _NEAREST < (mark.y - box[-1].first.y) / mark.size < _FARTHEST
        ):
            box.append(line)
        else:
            boxes.append([line])
            latest[column] = boxes[-1]
    return {box[-1].index: box for box in boxes}


def _lines(marks: Sequence[PlainMark]) -> list[TextLine]:
    lines: list[TextLine] = []
    for index, mark in enumerate(marks):
        if not (isinstance(mark, Text) and mark.text.strip()):
            continue
        if lines and (gap := lines[-1].gap_before(mark)) is not None:
            lines[-1] = TextLine([*lines[-1].pieces, (gap, mark)], index)
        else:
            lines.append(TextLine([("", mark)], index))
    return lines


def _look(mark: Text) -> tuple[object, ...]:
    return mark.size, mark.colour, mark.align, mark.turned
