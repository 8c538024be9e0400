"""A page as SVG. Letters are outlines, so no font is needed; unseen text lies over them."""

from base64 import b64encode
from collections.abc import Callable, Hashable, Iterator, Sequence
from functools import partial
from html import escape

from onceword.render.drawing import (
    Colour,
    Figure,
    Letters,
    Notation,
    Page,
    Picture,
    PlainMark,
    Stamp,
    Text,
    path_of,
)
from onceword.render.font import EM
from onceword.render.view import one_line

_PEN = Notation("M%.2f %.2f", "L%.2f %.2f", "C%.2f %.2f %.2f %.2f %.2f %.2f", "Z")
_WHOLE = Notation(*(operator.replace(".2f", ".0f") for operator in _PEN))


def write_svg(pages: Sequence[Page], *, title: str = "", on_white: bool = True) -> bytes:
    """The pages, one under another."""
    drawing, body, top = _Drawing(), [], 0.0
    for page in pages:
        body += [f'<g transform="translate(0 {top:.2f})">', *drawing.all(page.marks), "</g>"]
        top += page.height
    width = max(page.width for page in pages)
    lines = [
        '<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink"'
        f' width="{width:.2f}pt" height="{top:.2f}pt" viewBox="0 0 {width:.2f} {top:.2f}"'
        ' stroke-linecap="round" stroke-linejoin="round" font-family="sans-serif">',
        f"<title>{escape(one_line(title))}</title>",
        "<defs>",
        *drawing.definitions,
        "</defs>",
        *['<rect width="100%" height="100%" fill="#fff"/>'] * on_white,
        *body,
        "</svg>\n",
    ]
    return "\n".join(lines).encode()


class _Drawing:
    def __init__(self) -> None:
        self.definitions: list[str] = []
        self._names: dict[Hashable, str] = {}

    def all(self, marks: Sequence[PlainMark]) -> Iterator[str]:
        for mark in marks:
            match mark:
                case Text():
                    yield self._text(mark)
                case Letters():
                    yield from map(self._text, mark.texts())
                case Stamp():
                    yield self._stamp(mark)
                case Picture():
                    yield _picture(mark)
                case _:
                    yield _figure(mark)

    def _defined(self, key: Hashable, path: Callable[[], str], attributes: str = "") -> str:
        """The name of a path, which is written once however often it is used."""
        if key not in self._names:
            name = self._names[key] = f"p{len(self._names)}"
            self.definitions.append(f'<path id="{name}"{attributes} d="{path()}"/>')
        return self._names[key]

    def _stamp(self, mark: Stamp) -> str:
        name = self._defined(mark.emblem, partial(path_of, mark.emblem, _WHOLE))
        matrix = " ".join(f"{number:.5f}" for number in mark.matrix)
        return (
            f'<use xlink:href="#{name}" transform="matrix({matrix})" fill="{_paint(mark.colour)}"/>'
        )

    def _text(self, mark: Text) -> str:
        run, scale, uses = mark.typeface.shape(mark.text, mark.bold), mark.size / EM, []
        for glyph in run.glyphs:
            outline = partial(glyph.font.outline, glyph.id, _WHOLE)
            name = self._defined((glyph.font, glyph.id), outline, ' transform="scale(1 -1)"')
            uses.append(f'<use xlink:href="#{name}" x="{glyph.x}" y="{-glyph.y}"/>')
        lead = mark.lead(run.width * scale)
        x, y = (mark.x, mark.y - lead) if mark.turned else (mark.x - lead, mark.y)
        return (
            f'<g transform="translate({x:.2f} {y:.2f}){" rotate(90)" * mark.turned}'
            f' scale({scale:.5f})" fill="{_paint(mark.colour)}">{"".join(uses)}'
            f'<text font-size="{EM}" textLength="{run.width}" fill-opacity="0">'
            f"{escape(one_line(mark.text))}</text></g>"
        )


def _figure(mark: Figure) -> str:
    return (
        f'<path d="{path_of(mark, _PEN)}" fill="{_paint(mark.fill)}" stroke="{_paint(mark.stroke)}"'
        f' stroke-width="{mark.weight:.2f}"/>'
    )


def _picture(mark: Picture) -> str:
    from onceword.render.pictures import encoded

    box, image = mark.box, encoded(mark)
    address = f"data:image/{image.format};base64,{b64encode(image.data).decode()}"
    return (
        f'<image x="{box.x:.2f}" y="{box.y:.2f}" width="{box.width:.2f}" height="{box.height:.2f}"'
        f' preserveAspectRatio="none" xlink:href="{address}"/>'
    )


def _paint(colour: Colour | None) -> str:
    return f"#{bytes(colour).hex()}" if colour else "none"
