"""The cover as one page: back, spine and front, with bleed all round."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import product

from onceword.books.pages.edition import Edition
from onceword.books.pages.text_pages import display, within
from onceword.core.puzzle import Puzzle
from onceword.core.rules import COMPASS, FORWARD, Step, mirrored
from onceword.render.blocks import Block, height_of
from onceword.render.drawing import (
    BLACK,
    CAP_MIDDLE,
    INCH,
    WHITE,
    Box,
    Capsule,
    Colour,
    Letters,
    Mark,
    Page,
    Picture,
    Rect,
    Text,
)
from onceword.render.lettering import sizes_down
from onceword.render.view import View, length_of

_GOLD: Colour = (255, 205, 84)
_SPINE_MARGIN = INCH / 16

_INK: Colour = (24, 32, 44)
_SIDE = 10
_PUZZLES_TRIED = 8
_CARD: Colour = (255, 252, 244)
_MARKERS: tuple[Colour, ...] = (
    (255, 205, 84),
    (137, 216, 200),
    (255, 164, 148),
    (166, 200, 255),
    (208, 184, 245),
)

_Span = tuple[int, int, int, int, Step]
"""A word's first row and column, its last, and its step."""


@dataclass(frozen=True)
class Wrap:
    """Where the parts of a cover lie once it is trimmed."""

    sheet: Box
    back: Box
    spine: Box
    front: Box
    barcode: Box

    @staticmethod
    def of(edition: Edition, pages: int) -> "Wrap":
        press, width, height = edition.press, edition.width, edition.height
        bleed, margin = press.bleed * INCH, press.cover_margin * INCH
        back = Box(bleed, bleed, width, height)
        spine = Box(back.right, bleed, press.spine(pages, edition.paper_colour), height)
        front = Box(spine.right, bleed, width, height)
        across, down = (side * INCH for side in press.barcode)
        barcode = Box(back.right - margin - across, back.bottom - margin - down, across, down)
        sheet = Box(0, 0, front.right + bleed, front.bottom + bleed)
        return Wrap(sheet, back, spine, front, barcode)


@dataclass(frozen=True)
class _Palette:
    ground: Colour
    pattern: Colour
    text: Colour
    accent: Colour
    on_accent: Colour

    @staticmethod
    def of(ground: Colour) -> "_Palette":
        red, green, blue = ground
        if 0.3 * red + 0.59 * green + 0.11 * blue > 160:
            return _Palette(ground, _mixed(ground, WHITE, 0.25), _INK, _INK, WHITE)
        return _Palette(ground, _mixed(ground, BLACK, 0.14), WHITE, _GOLD, _INK)


def cover_page(edition: Edition, pages: int, puzzles: Sequence[Puzzle]) -> Page:
    """Without a picture, the art is made from one of the puzzles."""
    wrap, palette = (
        Wrap.of(edition, pages),
        _Palette.of(edition.cover_colour or edition.view.design.cover.colour),
    )
    marks = [
        Rect(wrap.sheet, fill=palette.ground, stroke=None),
        *_pattern(wrap, palette),
        *_front(edition, wrap.front, palette, puzzles),
        *_back(edition, wrap, palette, len(puzzles)),
    ]
    if pages > edition.press.spine_text_above_pages:
        marks += _spine(edition, wrap.spine, palette)
    return Page(wrap.sheet.width, wrap.sheet.height, marks)


def _pattern(wrap: Wrap, palette: _Palette) -> list[Mark]:
    """Large slanting capsules that run off the edges, clear of the spine and the barcode."""
    front, back = wrap.front, wrap.back
    unit = front.width / 10
    tips = [
        (front.x + 1.4 * unit, front.bottom - 0.4 * unit, front.right + unit),
        (front.x + 5.5 * unit, front.bottom - 2 * unit, front.right + unit),
        (front.x + 6.5 * unit, front.bottom - 0.5 * unit, front.right + unit),
        (back.x + 2.5 * unit, back.bottom - 3.5 * unit, -unit),
        (back.x + 3.2 * unit, back.bottom - 1.7 * unit, -unit),
    ]
    return [
        Capsule(x, y, end, y + x - end, 0.7 * unit, fill=palette.pattern, stroke=None)
        for x, y, end in tips
    ]


def _front(edition: Edition, face: Box, palette: _Palette, puzzles: Sequence[Puzzle]) -> list[Mark]:
    unit = min(face.width, face.height * 0.78) / 30
    box = face.inset(max(0.5 * INCH, 2.4 * unit))
    subtitle = edition.subtitle_for(len(puzzles))
    above = [
        *display(edition, box, edition.title, 4.2 * unit, 0.27, palette.text),
        Block(0.5 * unit),
        *display(edition, box, subtitle, 1.35 * unit, 0.1, palette.accent),
        Block(1.4 * unit),
    ]
    below = _badge(edition, unit, palette) if edition.view.large_print else []
    if edition.author:
        author = display(edition, box, edition.author, 1.5 * unit, 0.09, palette.text)
        below += [Block(1.3 * unit), *author]
    height = min(box.width, box.height - height_of(above + below))

    def art(room: Box) -> list[Mark]:
        if edition.cover_image:
            frame = Rect(room, fill=WHITE, stroke=None)
            return [frame, Picture(room.inset(unit / 4), edition.cover_image)]
        square = Box(room.centre[0] - height / 2, room.y, height, height)
        return _puzzle_art(puzzles, square, edition.view_in(puzzles[0].language))

    blocks = [*above, Block(max(height, box.height / 4), art), *below]
    return within(blocks, box, "the text of the front cover", at=0.45).marks(box)


def _badge(edition: Edition, unit: float, palette: _Palette) -> list[Block]:
    text = edition.say("book_large_print")
    bold = edition.lettering(round(1.2 * unit), True)
    bold, half = replace(bold, align="center", colour=palette.on_accent), bold.width(text) / 2

    def draw(box: Box) -> list[Mark]:
        x, y = box.centre
        pill = Capsule(x - half, y, x + half, y, box.height / 2, fill=palette.accent, stroke=None)
        return [pill, bold.text(text, box)]

    return [Block(unit), Block(1.8 * bold.size, draw)] if text else []


def _back(edition: Edition, wrap: Wrap, palette: _Palette, count: int) -> list[Mark]:
    unit = wrap.back.width / 30
    box = wrap.back.inset(max(0.5 * INCH, 3.5 * unit))
    box = replace(box, height=wrap.barcode.y - unit - box.y)
    above = [
        *display(edition, box, edition.title, 2.2 * unit, 0.2, palette.text),
        Block(unit / 2),
        *display(edition, box, edition.subtitle_for(count), 1.1 * unit, 0.2, palette.accent),
        Block(2 * unit),
    ]
    blurb = edition.blurb or edition.say("book_blurb")
    for size in sizes_down(round(0.95 * unit), edition.size(9)):
        lettering = replace(edition.lettering(size), align="center", colour=palette.text)
        body = lettering.prose(blurb, box.width)
        if height_of(above + body) <= box.height:
            break
    return within(above + body, box, "the blurb", at=0.35).marks(box)


def _spine(edition: Edition, spine: Box, palette: _Palette) -> list[Mark]:
    """The title and the author, or the title alone, if it can be read there."""
    x, y = spine.centre
    tallest = min(20, (spine.width - 2 * _SPINE_MARGIN) / 1.1)
    for text in (" · ".join(filter(None, [edition.title, edition.author])), edition.title):
        size = min(tallest, (spine.height - INCH) / max(1, edition.typeface.width(text, 1, True)))
        if size >= edition.press.least_text_points:
            return [
                Text(
                    x - CAP_MIDDLE * size,
                    y,
                    text,
                    size,
                    True,
                    "center",
                    palette.text,
                    True,
                    typeface=edition.typeface,
                )
            ]
    return []


def _mixed(colour: Colour, other: Colour, share: float) -> Colour:
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(colour, other, strict=True))
    return red, green, blue


@dataclass(frozen=True)
class _Window:
    puzzle: Puzzle
    rows: range
    cols: range
    spans: list[_Span]

    @property
    def merit(self) -> int:
        return len(self.spans) + 2 * len({span[-1] for span in self.spans})


def _puzzle_art(puzzles: Sequence[Puzzle], square: Box, view: View) -> list[Mark]:
    """The part of the first few grids where most words read forwards, in most directions."""
    names = mirrored(FORWARD) if view.language.right_to_left else FORWARD
    steps = {COMPASS[name] for name in names}
    windows = (w for puzzle in puzzles[:_PUZZLES_TRIED] for w in _windows(puzzle, steps))
    window = max(windows, key=lambda window: window.merit)
    rows, cols = window.rows, window.cols
    cell = square.width / (max(len(rows), len(cols)) + 0.8)
    x, y = square.centre[0] - len(cols) * cell / 2, square.centre[1] - len(rows) * cell / 2

    def point(row: int, col: int) -> tuple[float, float]:
        return x + (col - cols[0] + 0.5) * cell, y + (row - rows[0] + 0.5) * cell

    markers = [
        Capsule(*point(r1, c1), *point(r2, c2), 0.41 * cell, fill=colour, stroke=None)
        for (r1, c1, r2, c2, _), colour in zip(window.spans, _MARKERS, strict=False)
    ]
    letters = [[view.letter(window.puzzle.grid[r][c] or "") for c in cols] for r in rows]
    return [
        Rect(square, radius=cell / 2, fill=_CARD, stroke=None),
        *markers,
        Letters(
            x,
            y,
            cell,
            [[c or None for c in row] for row in letters],
            0.58 * cell,
            True,
            _INK,
            typeface=view.typefaces.grid,
        ),
    ]


def _windows(puzzle: Puzzle, steps: set[Step]) -> Iterator[_Window]:
    spans = [
        (word.row, word.col, word.row + n * word.step[0], word.col + n * word.step[1], word.step)
        for word in puzzle.words
        if word.step in steps and not word.secret and (n := length_of(word) - 1)
    ]
    for rows, cols in product(_stretches(puzzle.rows), _stretches(puzzle.cols)):
        inside = [
            s for s in spans if s[0] in rows and s[2] in rows and s[1] in cols and s[3] in cols
        ]
        yield _Window(puzzle, rows, cols, inside[: len(_MARKERS)])


def _stretches(length: int) -> list[range]:
    side = min(_SIDE, length)
    starts = range(0, length - side + 1, max(1, length // _SIDE))
    return [range(start, start + side) for start in starts]
