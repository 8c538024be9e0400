"""The back of a cover: the title, the blurb, and room for sample pages above the barcode."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from onceword.books.cover.blurb import blurb_blocks
from onceword.books.cover.decor import card, frame, ornament
from onceword.books.cover.front import FRAME_INSET
from onceword.books.cover.jacket import Jacket
from onceword.books.cover.palette import Palette
from onceword.books.cover.samples import LEAST_HEIGHT, row_height
from onceword.books.cover.scatter import scattered
from onceword.render.blocks import Block, DoesNotFit, stack
from onceword.render.drawing import INCH, Box, Mark
from onceword.render.lettering import sizes_down
from onceword.render.typeface import Typeface

_TIGHT = 1.15  # The leading of a blurb that fits in no other way.


class Back(NamedTuple):
    marks: Sequence[Mark]
    samples: Box | None
    """Where the sample pages go, if there is room for them."""


def back(jacket: Jacket, facts: Sequence[str], samples: int) -> Back:
    style, faces, unit = jacket.style, jacket.faces, jacket.unit
    is_on_card = style.title_on == "card"
    palette = jacket.on(style.panel) if is_on_card else jacket.palette
    box = faces.back.inset(max(0.5 * INCH, 3 * unit))
    padding = min(box.x - faces.back.x - FRAME_INSET, 2 * unit)
    clearance = 0.7 * unit + padding * (style.frame or is_on_card)
    box = replace(box, height=faces.barcode.y - clearance - box.y)
    fits = (each for each in _texts(jacket, facts, palette, box) if each.need <= box.height)
    if not (text := next(fits, None)):
        raise DoesNotFit("the blurb is too long to fit: shorten it, or choose a larger --trim")
    spare, gap = box.height - text.block.height, 1.4 * unit
    height = min(spare - gap, row_height(jacket, samples, box.width))
    has_samples = height >= LEAST_HEIGHT
    spare -= height + gap if has_samples else 0
    top = box.below(0.4 * spare)
    row = Box(box.x, top.y + text.block.height + gap + 0.3 * spare, box.width, height)
    outer = box.inset(-padding)
    behind = card(jacket, outer, style.panel, style.corners * jacket.breadth) if is_on_card else []
    marks = [*behind, *frame(jacket, outer), *text.block.marks(top)]
    pictures = scattered(jacket, faces.back, marks, faces.barcode, box)
    return Back([*pictures, *marks], row if has_samples else None)


class _Text(NamedTuple):
    block: Block
    need: float
    """Its height, with any that it keeps for the samples."""


def _texts(jacket: Jacket, facts: Sequence[str], palette: Palette, box: Box) -> Iterator[_Text]:
    """From the best down. The samples give way first, then the facts, the title and the style."""
    edition, unit = jacket.edition, jacket.unit
    heading = _heading(jacket, palette, box)
    largest, easy, least = (edition.size(each) for each in (round(1.1 * unit), 11, 9))
    roomy = replace(edition.lettering(largest), align=jacket.align, colour=palette.text)
    tight = replace(roomy, leading=_TIGHT)
    narrow = tight if edition.font else replace(tight, typeface=Typeface())
    for above, added, lettering, smallest, kept in (
        (heading, facts, roomy, max(easy, round(0.8 * unit)), box.height / 3 + 2 * unit),
        (heading, facts, roomy, easy, LEAST_HEIGHT + 2 * unit),
        (heading, facts, roomy, easy, 0),
        (heading, (), roomy, least, 0),
        *((Block(0), (), each, least, 0) for each in (roomy, tight, narrow)),
    ):
        for size in sizes_down(largest, smallest):
            sized = replace(lettering, size=size)
            block = stack(above, *blurb_blocks(edition, added, sized, box.width, palette.accent))
            yield _Text(block, block.height + kept)


def _heading(jacket: Jacket, palette: Palette, box: Box) -> Block:
    unit, subtitle = jacket.unit, jacket.edition.subtitle or ""
    return stack(
        *jacket.title(2.4 * unit, palette.text, box.width, 0.19 * box.height),
        Block(0.3 * unit * bool(subtitle)),
        *jacket.lines(subtitle, 1.1 * unit, palette.accent, box.width, box.height / 8),
        ornament(jacket, 0.6 * unit, palette.accent),
        Block(0.5 * unit),
    )
