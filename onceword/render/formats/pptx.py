"""Pages as slides: text stays text, figures become shapes, and art becomes pictures.

The shapes are written as DrawingML (ECMA-376, part 1), since python-pptx has no curves.
"""

import re
from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from html import escape
from io import BytesIO
from itertools import count, groupby, pairwise
from math import ceil, log2
from typing import Any

from pptx import Presentation
from pptx.opc.constants import RELATIONSHIP_TYPE
from pptx.oxml import parse_xml
from pptx.oxml.ns import nsdecls

from onceword.render.drawing import (
    Box,
    Colour,
    Figure,
    Letters,
    Notation,
    Page,
    PdfPage,
    Picture,
    PlainMark,
    Stamp,
    Text,
    path_of,
)
from onceword.render.font import Font
from onceword.render.formats.office import EPOCH, timeless
from onceword.render.formats.png import transparent_png, write_png
from onceword.render.formats.pptx_text import TextLine, text_boxes
from onceword.render.pictures import encoded
from onceword.render.typeface import reads_right_to_left
from onceword.render.view import one_line

_EMU = 12_700  # To a point.
_DEGREE = 60_000
_BLANK_LAYOUT = 6
_LONGEST_PROPERTY = 255
_LEAST_BOLD = 550
_LINE, _DESCENT = 1.2, 0.24
"""A slide's usual line, and the part of any line under its baseline, as shares of the size."""
_SPARE = 1.5
"""A box is so much wider than its text, which then keeps its lines even in a wider font."""
_SPARE_CELLS = 0.25
_MOST_TABS = 32  # The format allows a paragraph no more.
_PEN = Notation("moveTo %f %f;", "lnTo %f %f;", "cubicBezTo %f %f %f %f %f %f;", "close;")
_ALIGN = {"left": "l", "center": "ctr", "right": "r"}
_SERIF = re.compile(r"(?i)baskerville|(?<!sans )serif")


def write_pptx(pages: Sequence[Page], *, title: str = "", author: str = "") -> bytes:
    """A slide for each page. They are all of one size. The same pages give the same bytes."""
    deck = _Deck(pages[0].width, pages[0].height)
    for page in pages:
        deck.add(page)
    return deck.finish(title, author)


class _Deck:
    def __init__(self, width: float, height: float) -> None:
        deck: Any = Presentation()
        self._deck, self._width = deck, width
        self._images: dict[Hashable, Any] = {}
        deck.slide_width, deck.slide_height = _emu(width), _emu(height)
        deck.element.sldSz.attrib.pop("type")
        # The template's layouts, placeholders and thumbnail are those of a screen of 4:3.
        self._layout = deck.slide_layouts[_BLANK_LAYOUT]
        for layout in [each for each in deck.slide_layouts if each != self._layout]:
            deck.slide_layouts.remove(layout)
        for shape in [*self._layout.shapes, *deck.slide_master.shapes]:
            shape.element.getparent().remove(shape.element)
        for owner in (deck.part.package, deck.part):
            for name, relation in list(owner._rels.items()):
                if relation.reltype.endswith(("/thumbnail", "/printerSettings")):
                    owner.drop_rel(name)

    def add(self, page: Page) -> None:
        self._slide, self._ids = self._deck.slides.add_slide(self._layout), count(2)
        shapes = [self._own(page)] if page.own else self._shapes(page.marks)
        tree = parse_xml(f"<p:spTree {nsdecls('p', 'a', 'r')}>{''.join(shapes)}</p:spTree>")
        self._slide.shapes.element.extend(list(tree))

    def finish(self, title: str, author: str) -> bytes:
        about = self._deck.core_properties
        about.title, about.author = (one_line(each)[:_LONGEST_PROPERTY] for each in (title, author))
        about.comments, about.last_modified_by = "", "Onceword"
        about.created = about.modified = EPOCH
        return timeless(self._deck.save)

    def _shapes(self, marks: Sequence[PlainMark]) -> Iterator[str]:
        boxes = text_boxes(marks)
        for pen, alike in groupby(enumerate(marks), lambda each: _bare_pen(each[1])):
            run = list(alike)
            if pen:
                yield self._figures([mark for _, mark in run if isinstance(mark, Figure)])
                continue
            for index, mark in run:
                match mark:
                    case Text():
                        yield self._text(boxes[index]) if index in boxes else ""
                    case Letters():
                        yield from self._grid(mark)
                    case Stamp():
                        yield self._stamp(mark)
                    case Picture():
                        yield self._picture(mark)
                    case _:
                        yield self._figures([mark])

    def _named(self, name: str) -> str:
        return f'<p:cNvPr id="{next(self._ids)}" name="{escape(name)}"/>'

    def _text(self, lines: Sequence[TextLine]) -> str:
        first = lines[0].first
        gaps = [below.first.y - above.first.y for above, below in pairwise(lines)]
        pitch = min([_LINE * first.size, *gaps])
        paragraphs = "".join(
            _paragraph(line, pitch, gap - pitch)
            for line, gap in zip(lines, [pitch, *gaps], strict=True)
        )
        least, above = max(line.width for line in lines), pitch - _DESCENT * first.size
        width, height = _SPARE * least + first.size, sum(gaps) + pitch
        left = first.x - first.lead(width)
        wraps = not first.turned and left >= 0 and left + width <= self._width
        if not wraps:  # LibreOffice centres such text, so its box has nothing to spare.
            width, left = least, first.x - first.lead(least)
        box = Box(left, first.y - above, width, height)
        if first.turned:  # A shape turns about its centre.
            x, y = first.x + above - height / 2, first.y - first.lead(width) + width / 2
            box = replace(box, x=x - width / 2, y=y - height / 2)
        return self._text_box(one_line(first.text), box, paragraphs, wraps, 90 * first.turned)

    def _text_box(self, name: str, box: Box, paragraphs: str, wraps: bool, turn: float) -> str:
        return (
            f'<p:sp><p:nvSpPr>{self._named(name)}<p:cNvSpPr txBox="1"/><p:nvPr/></p:nvSpPr>'
            f'<p:spPr>{_placed(box, turn)}<a:prstGeom prst="rect"/><a:noFill/></p:spPr>'
            f'<p:txBody><a:bodyPr wrap="{"square" if wraps else "none"}" lIns="0" tIns="0"'
            f' rIns="0" bIns="0" anchor="t"><a:noAutofit/></a:bodyPr>{paragraphs}</p:txBody></p:sp>'
        )

    def _grid(self, mark: Letters) -> Iterator[str]:
        """A row is a line with a tab stop for each letter, which keeps its place in any font.

        A table would do that too, but a book of them takes LibreOffice minutes to open.
        """
        look = _look(mark.sole_typeface().font(mark.bold), mark.size, mark.colour)
        pitch = min(_LINE * mark.size, mark.cell)
        top = mark.baseline(0) - pitch + _DESCENT * mark.size
        for start in range(0, len(mark.rows[0]), _MOST_TABS):
            rows = [row[start : start + _MOST_TABS] for row in mark.rows]
            middles = ((column + 0.5) * mark.cell for column in range(len(rows[0])))
            stops = "".join(f'<a:tab pos="{_emu(x)}" algn="ctr"/>' for x in middles)
            paragraphs = "".join(
                f'<a:p><a:pPr algn="l" rtl="0">{_spacing(pitch, mark.cell - pitch if index else 0)}'
                f"<a:tabLst>{stops}</a:tabLst></a:pPr>"
                + _run("".join(f"\t{letter or ''}" for letter in row), look)
                + "</a:p>"
                for index, row in enumerate(rows)
            )
            width, height = (len(rows[0]) + _SPARE_CELLS) * mark.cell, len(rows) * mark.cell
            box = Box(mark.x + start * mark.cell, top, width, height - (mark.cell - pitch))
            yield self._text_box("Grid", box, paragraphs, True, 0)

    def _figures(self, marks: Sequence[Figure]) -> str:
        """One shape, in the colours of the first."""
        path = "".join(path_of(mark, _PEN) for mark in marks)
        steps = [
            (name, [float(each) for each in numbers])
            for name, *numbers in map(str.split, path.split(";")[:-1])
        ]
        numbers = [number for _, points in steps for number in points]
        if not numbers:
            return ""
        xs, ys = numbers[::2], numbers[1::2]
        box = Box(min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys))
        drawn = "".join(
            f"<a:{name}>"
            + "".join(
                f'<a:pt x="{_emu(x - box.x)}" y="{_emu(y - box.y)}"/>'
                for x, y in zip(points[::2], points[1::2], strict=True)
            )
            + f"</a:{name}>"
            for name, points in steps
        )
        fill, stroke, weight = marks[0].fill, marks[0].stroke, marks[0].weight
        return (
            f"<p:sp><p:nvSpPr>{self._named('Shape')}<p:cNvSpPr/><p:nvPr/></p:nvSpPr><p:spPr>"
            f'{_placed(box)}<a:custGeom><a:pathLst><a:path w="{max(1, _emu(box.width))}"'
            f' h="{max(1, _emu(box.height))}" fill="{"norm" if fill else "none"}">{drawn}</a:path>'
            f'</a:pathLst></a:custGeom>{_fill(fill)}<a:ln w="{_emu(weight)}" cap="rnd">'
            f"{_fill(stroke)}<a:round/></a:ln></p:spPr></p:sp>"
        )

    def _stamp(self, mark: Stamp) -> str:
        """As a picture, which the file holds once. A border's curves would be on every slide."""
        side = 2 ** ceil(log2(max(mark.box.width, 1)))
        upright = Stamp(Box(0, 0, side, side), mark.emblem, mark.colour)
        png = partial(transparent_png, Page(side, side, [upright]))
        return self._image(upright, png, mark.box, mark.turn)

    def _picture(self, mark: Picture) -> str:
        image = encoded(mark)
        return self._image(image, lambda: image.data, mark.box)

    def _own(self, page: Page) -> str:
        own, whole = page.own, Box(0, 0, page.width, page.height)
        if isinstance(own, PdfPage):
            return self._image(own, partial(write_png, [page]), whole)
        return self._picture(own) if own else ""

    def _image(self, key: Hashable, data: Callable[[], bytes], box: Box, turn: float = 0) -> str:
        if key not in self._images:
            self._images[key] = self._deck.part.package.get_or_add_image_part(BytesIO(data()))
        relation = self._slide.part.relate_to(self._images[key], RELATIONSHIP_TYPE.IMAGE)
        return (
            f"<p:pic><p:nvPicPr>{self._named('Picture')}<p:cNvPicPr/><p:nvPr/></p:nvPicPr>"
            f'<p:blipFill><a:blip r:embed="{relation}"/><a:stretch><a:fillRect/></a:stretch>'
            f'</p:blipFill><p:spPr>{_placed(box, turn)}<a:prstGeom prst="rect"/></p:spPr></p:pic>'
        )


def _bare_pen(mark: PlainMark) -> tuple[Colour, float] | None:
    """Figures with no fill and one pen can be one shape, such as all the outlines of a key."""
    if isinstance(mark, Figure) and mark.stroke and not mark.fill:
        return mark.stroke, mark.weight
    return None


def _paragraph(line: TextLine, pitch: float, before: float) -> str:
    first = line.first
    runs = (_run(text, _look(font, first.size, first.colour)) for text, font in line.runs())
    return (
        f'<a:p><a:pPr algn="{_ALIGN[first.align]}" rtl="{reads_right_to_left(first.text):d}">'
        f"{_spacing(pitch, before)}</a:pPr>{''.join(runs)}</a:p>"
    )


def _run(text: str, look: str) -> str:
    return f"<a:r><a:rPr {look}</a:rPr><a:t>{escape(text)}</a:t></a:r>"


def _look(font: Font, size: float, colour: Colour) -> str:
    """A run's properties, from after the name of their tag. A slide knows only two weights."""
    # A variable font's name in menus is that of its default weight, such as "Fredoka Light".
    family = font.face.family if font.face.axes_at(font.weight) else font.face.menu_name
    kind = 18 if _SERIF.search(family) else 34  # What a missing font is replaced with: a serif?
    named = f'typeface="{escape(family)}" pitchFamily="{kind}"'
    return (
        f'sz="{max(100, round(100 * size))}" b="{font.weight >= _LEAST_BOLD:d}">{_fill(colour)}'
        f"<a:latin {named}/><a:ea {named}/><a:cs {named}/>"
    )


def _spacing(pitch: float, before: float) -> str:
    return (
        f'<a:lnSpc><a:spcPts val="{round(100 * pitch)}"/></a:lnSpc>'
        f'<a:spcBef><a:spcPts val="{round(100 * before)}"/></a:spcBef>'
    )


def _placed(box: Box, turn: float = 0) -> str:
    return (
        f'<a:xfrm rot="{round(turn % 360 * _DEGREE)}"><a:off x="{_emu(box.x)}" y="{_emu(box.y)}"/>'
        f'<a:ext cx="{_emu(box.width)}" cy="{_emu(box.height)}"/></a:xfrm>'
    )


def _fill(colour: Colour | None) -> str:
    if colour is None:
        return "<a:noFill/>"
    return f'<a:solidFill><a:srgbClr val="{bytes(colour).hex().upper()}"/></a:solidFill>'


def _emu(points: float) -> int:
    return round(points * _EMU)
