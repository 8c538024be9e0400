"""The front of a cover: its heading, its art and its foot."""

from collections.abc import Sequence
from dataclasses import replace

from onceword.books.cover.art import framed_picture, puzzle_art
from onceword.books.cover.decor import card, frame, ornament
from onceword.books.cover.jacket import Jacket
from onceword.books.cover.palette import Palette
from onceword.books.cover.scatter import scattered
from onceword.render.blocks import Block, DoesNotFit, stack
from onceword.render.drawing import INCH, Box, Capsule, Mark, Picture, Rect

_LEAST_ART = 0.2  # Of the height.
_SQUEEZES = (1, 0.75, 0.5)  # Of the text's room, until the art has its own.
FRAME_INSET = 0.3 * INCH


def front(jacket: Jacket) -> list[Mark]:
    style, face, unit = jacket.style, jacket.faces.front, jacket.unit
    box = face.inset(FRAME_INSET + 2 * unit if style.frame else max(0.4 * INCH, 2 * unit))
    gap = (2.6 if style.title_on == "band" else 1.5) * unit
    heading, foot = _texts(jacket, box, gap)
    spare = box.height - heading.height - foot.height - gap
    if style.title_place == "above":
        top, room = box, Box(box.x, box.y + heading.height + gap, box.width, spare)
        band_top, band_bottom = 0.0, room.y - gap / 2
    else:
        top, room = box.below(spare + gap), replace(box, height=spare)
        band_top, band_bottom = top.y - gap / 2, jacket.faces.sheet.bottom
    band = replace(jacket.faces.with_bleed(face), y=band_top, height=band_bottom - band_top)
    marks = [
        *_art(jacket, room, band),
        *([Rect(band, 0, style.panel, None)] if style.title_on == "band" else []),
        *heading.marks(top),
        *foot.marks(box.below(box.height - foot.height)),
    ]
    return [*frame(jacket, face.inset(FRAME_INSET)), *scattered(jacket, face, marks), *marks]


def _texts(jacket: Jacket, box: Box, gap: float) -> tuple[Block, Block]:
    for squeeze in _SQUEEZES:
        room = replace(box, height=squeeze * box.height)
        heading, foot = _heading(jacket, room), _foot(jacket, room)
        if heading.height + foot.height + gap <= (1 - _LEAST_ART) * box.height:
            return heading, foot
    raise DoesNotFit(
        "the text of the front cover is too long to fit: shorten it, or choose a larger --trim"
    )


def _art(jacket: Jacket, room: Box, band: Box) -> list[Mark]:
    """Over a band, a picture on the ground fills all the rest of the face."""
    style, image = jacket.style, jacket.edition.cover_image
    if image and (style.art_on, style.title_on, style.title_place) == ("ground", "band", "below"):
        return [Picture(replace(band, y=0, height=band.y), image)]
    width = style.art_width * room.width
    room = replace(room, x=room.centre[0] - width / 2, width=width)
    return framed_picture(jacket, room, image) if image else puzzle_art(jacket, room)


def _heading(jacket: Jacket, box: Box) -> Block:
    style, unit = jacket.style, jacket.unit
    palette = jacket.palette if style.title_on == "ground" else jacket.on(style.panel)
    padding = 1.4 * unit if style.title_on == "card" else 0
    width = box.width - 2 * padding
    size, room = style.title_size * jacket.breadth, style.title_room * box.height
    blocks = jacket.title(size, palette.text, width, room)
    if subtitle := jacket.edition.subtitle_for(len(jacket.puzzles)):
        blocks.append(ornament(jacket, 0.7 * unit, palette.accent))
        if style.subtitle_on == "band":
            ink = jacket.on(style.panel).accent
            lines = jacket.lines(subtitle, 1.9 * unit, ink, width, box.height / 10)
            blocks += [Block(0.6 * unit), _on_a_band(jacket, lines)]
        else:
            blocks += jacket.lines(subtitle, 1.4 * unit, palette.accent, width, box.height / 10)
    return _on_a_card(jacket, stack(*blocks), padding) if padding else stack(*blocks)


def _on_a_band(jacket: Jacket, lines: Sequence[Block]) -> Block:
    """It runs from the spine off the outer edge."""
    padded = stack(Block(0.7 * jacket.unit), *lines, Block(0.7 * jacket.unit))

    def draw(box: Box) -> list[Mark]:
        band = replace(jacket.faces.with_bleed(jacket.faces.front), y=box.y, height=box.height)
        return [Rect(band, 0, jacket.style.panel, None), *padded.marks(box)]

    return Block(padded.height, draw)


def _on_a_card(jacket: Jacket, text: Block, padding: float) -> Block:
    def draw(box: Box) -> list[Mark]:
        radius = jacket.style.corners * jacket.breadth
        return [*card(jacket, box, jacket.style.panel, radius, -1), *text.marks(box.inset(padding))]

    return Block(text.height + 2 * padding, draw)


def _foot(jacket: Jacket, box: Box) -> Block:
    style, edition, unit = jacket.style, jacket.edition, jacket.unit
    is_on_band = (style.title_on, style.title_place) == ("band", "below")
    palette = jacket.on(style.panel) if is_on_band else jacket.palette
    badge = edition.say("book_large_print") if edition.view.large_print else ""
    blocks = []
    if badge.casefold() not in edition.title.casefold():
        blocks += [Block(0.9 * unit), _badge(jacket, badge, palette)]
    if edition.author:
        name = jacket.lines(edition.author, 1.4 * unit, palette.text, box.width, box.height / 11)
        blocks += [Block(0.9 * unit), *name]
    return stack(*([Block(0.6 * unit), *blocks] if blocks else []))


def _badge(jacket: Jacket, text: str, palette: Palette) -> Block:
    lettering = replace(jacket.lettering(1.35 * jacket.unit, palette.ground), align="center")
    half = lettering.width(text) / 2

    def draw(box: Box) -> list[Mark]:
        (middle, y), radius = box.centre, box.height / 2
        reach = half + radius
        x = {"left": box.x + reach, "center": middle, "right": box.right - reach}[jacket.align]
        pill = Capsule(x - half, y, x + half, y, radius, palette.accent, None)
        return [pill, lettering.text(text, replace(box, x=x, width=0))]

    return Block(1.8 * lettering.size, draw)
