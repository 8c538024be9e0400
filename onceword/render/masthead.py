"""The head of a panel: its title and caption and, over a puzzle, its number and picture."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from onceword.render.art import Art, art_for
from onceword.render.blocks import Block, row, stack
from onceword.render.drawing import BLACK, WHITE, Align, Box, Circle, Colour, Mark, underline
from onceword.render.lettering import Lettering
from onceword.render.ornaments import ground, ink_on, is_centred, ornament
from onceword.render.view import View

_IMAGE_HEIGHT = 0.13  # Of the panel's. A picture of the user's own is worth more room than an icon.


@dataclass(frozen=True)
class Titles:
    """What stands over a puzzle. In a book it has a `number`, and may name its solution's page."""

    title: str
    caption: str = ""
    number: int | None = None
    reference: str = ""
    instruction: str = ""


def heading(title: str, caption: str, width: float, view: View, size: float, least: float) -> Block:
    """The title of a key or of hints, over its caption."""
    lines = _title_lines(title, caption, width, view, size, least)
    return stack(lines, Block(0.5 * max(size, least) if lines.height else 0))


def masthead(titles: Titles, box: Box, view: View, size: float, least: float) -> Block:
    """All that stands over a puzzle's grid, with the gap under it. `size` is a plain title's."""
    look = view.design.title
    size = max(least, round(look.scale * size))
    small = Lettering(view.typeface, max(least, round(0.42 * size)), leading=1.5)
    art, number, above = art_for(view, titles.title), titles.number, Block(0)
    if number is not None:
        label = view.wording.say("book_puzzle", number=number)
        if look.number == "line" and titles.reference:
            above, number = _number_line(label, titles.reference, box.width, view, small), None
            titles = replace(titles, reference="")
        elif not titles.title:
            titles, number = replace(titles, title=label), None
        elif look.number == "line" or (view.large_print and look.number == "label"):
            numbered = view.wording.say("book_numbered", number=number, title=titles.title)
            titles, number = replace(titles, title=numbered), None
        elif look.number == "label":
            quiet = replace(small, align=_align(view), colour=view.design.colours.quiet)
            above, number = quiet.line(label), None
    # Large print has no height to spare for a picture under the title.
    has_ornament = look.number == "label" and not view.large_print and bool(titles.title)
    is_under = has_ornament and is_centred(view) and not isinstance(view.picture, Path)
    head = _Head(view, size, least, number, None if is_under else art).block(titles, box)
    centred = look.align == "centre"
    under = ornament(view, size, centred=centred, art=art if is_under else None)
    under = stack(Block(0.22 * size), under) if has_ornament else Block(0)
    told = Lettering(view.typeface, max(least, round(12 * view.design.text.scale)), leading=1.3)
    lines = replace(told, align=_align(view)).balanced(titles.instruction, box.width)
    foot = [*lines, Block(0.6 * told.size)] if lines else []
    return stack(above, head, under, Block(0.4 * size if head.height else 0), *foot)


@dataclass(frozen=True)
class _Head:
    """The title, between any badge and any picture, on any band."""

    view: View
    size: float
    least: float
    badge: int | None
    art: Art | None

    def block(self, titles: Titles, box: Box) -> Block:
        view, size, band = self.view, self.size, self._band
        pad, side = 0.45 * size * bool(band), (1.45 if view.large_print else 1.6) * size
        tall = max(side, _IMAGE_HEIGHT * box.height) if self._has_image else side
        before = side if self.badge is not None else 0
        after = min(tall * self.art.aspect, 0.26 * box.width) if self.art else 0
        if view.design.title.align == "centre" and not self._has_image:
            before = after = max(before, after)
        gaps = [0.45 * size * bool(each) for each in (before, after)]
        width = box.width - 2 * pad - before - after - sum(gaps)
        caption = " · ".join(filter(None, [titles.caption, titles.reference]))
        ink = ink_on(band) if band else None
        lines = _title_lines(
            titles.title, caption, width, view, size, self.least, ink, _align(view)
        )
        height = max(lines.height, side * (self.badge is not None), tall * bool(self.art))
        if not height:
            return Block(0)

        def middle(block: Block) -> Block:
            return stack(Block((height - block.height) / 2), block)

        columns = [
            (before, middle(Block(side, self._badge if self.badge is not None else None))),
            (gaps[0], Block(0)),
            (width, middle(lines)),
            (gaps[1], Block(0)),
            (after, middle(Block(tall, self._picture))),
        ]
        content = replace(row(columns, turned=view.language.right_to_left), height=height)
        if not band:
            return content
        whole = stack(Block(0.7 * pad), content, Block(0.7 * pad))
        radius = view.design.grid.corners * 0.7 * size
        return Block(whole.height, lambda at: [ground(at, band, radius), *whole.marks(at)])

    @property
    def _has_image(self) -> bool:
        return bool(self.art) and isinstance(self.view.picture, Path)

    @property
    def _band(self) -> Colour | None:
        colours = self.view.design.colours
        return {"tint": colours.tint, "solid": colours.accent}.get(self.view.design.title.band)

    def _badge(self, box: Box) -> Iterator[Mark]:
        view, digits, radius = self.view, str(self.badge), box.height / 2
        disc = WHITE if view.design.title.band == "solid" else view.design.colours.accent
        lettering = Lettering(view.typefaces.title, 1, False, "center", ink_on(disc))
        size = max(self.least, min(radius, 1.5 * radius / lettering.width(digits)))
        yield Circle(*box.centre, radius, disc, None)
        yield replace(lettering, size=size).text(digits, box)

    def _picture(self, box: Box) -> list[Mark]:
        design = self.view.design
        is_dark = self._band is not None and ink_on(self._band) == WHITE
        colour = WHITE if is_dark else design.colours.picture
        inside = box if self._has_image else box.inset(0.06 * box.height)
        return self.art.marks(inside, colour) if self.art else []


def _align(view: View) -> Align:
    if view.design.title.align == "centre":
        return "center"
    return "right" if view.language.right_to_left else "left"


def _number_line(label: str, reference: str, width: float, view: View, small: Lettering) -> Block:
    """The puzzle's number and its solution's page, over a rule."""
    ends: tuple[Align, Align] = ("left", "right")
    first, last = ends[::-1] if view.language.right_to_left else ends
    bold, height = replace(small, size=small.size + 1, bold=True, align=first), 1.7 * small.size
    quiet = replace(small, align=last, colour=view.design.colours.quiet)
    crowded = bold.width(label) + quiet.width(reference) + small.size > width

    def draw(box: Box) -> Iterator[Mark]:
        yield bold.text(label, replace(box, height=height))
        foot = box.below(height * crowded)
        yield quiet.text(reference, foot)
        yield underline(foot, view.design.colours.accent)

    return stack(Block(height * (1 + crowded), draw), Block(0.6 * small.size))


def _title_lines(
    title: str,
    caption: str,
    width: float,
    view: View,
    size: float,
    least: float,
    ink: Colour | None = None,
    align: Align = "center",
) -> Block:
    """A long title is set smaller, and then in more lines."""
    large = Lettering(view.typefaces.title, max(size, least), False, align, ink or BLACK, 1.22)
    quiet = ink or view.design.colours.quiet
    small = Lettering(view.typeface, max(least, round(large.size / 2)), False, align, quiet, 1.3)
    if large.width(title) > width:
        large = replace(large, size=max(least, round(0.8 * large.size)))
    titled = (line.playing("title") for line in large.balanced(title, width))
    return stack(*titled, *small.balanced(caption, width))
