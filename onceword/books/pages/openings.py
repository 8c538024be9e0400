"""The pages that open a book, a section and the solutions."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from onceword.books.pages.leaves import Draft, Leaf
from onceword.books.pages.text_pages import within
from onceword.render.art import Art, art_for
from onceword.render.blocks import Block, height_of, row
from onceword.render.drawing import BLACK, GREY, Box, Capsule, Circle, Colour, Mark
from onceword.render.lettering import Lettering
from onceword.render.ornaments import border, border_depth, ground, ink_on, ornament, ruled_frame
from onceword.render.titles import book_title

_MOST_PICTURES = 4
_PUZZLES_TRIED = 12
_BAND = 0.36  # Of the page's height.


def title_page(draft: Draft) -> Leaf:
    edition, opening = draft.edition, _Opening(draft)
    unit = opening.unit
    subtitle = opening.text(edition.subtitle_for(len(draft.puzzles)), 1.25 * unit, 0.14)
    pictures = [art_for(edition.view_of(e), e.title) for e in draft.puzzles[:_PUZZLES_TRIED]]
    below = [
        opening.pictures(pictures) or _word_search(min(1.3 * unit, opening.box.height / 30), 5),
        Block(2.5 * unit),
        *opening.text(edition.author, 1.3 * unit, 0.1, bold=True),
    ]
    above = opening.title(edition.title, 3.3 * unit, 0.34)
    body = opening.page(above, [*subtitle, Block(2.5 * unit), *below], "the title page", pictures)
    return Leaf("title", body, None, is_framed=opening.is_framed)


def part_title(draft: Draft, kind: str, title: str, notes: Sequence[str] = ()) -> Leaf:
    """The page that opens a section, or the solutions."""
    edition, opening = draft.edition, _Opening(draft)
    members = [each for each in draft.puzzles if each.section == title][:_PUZZLES_TRIED]
    pictures = [art_for(edition.view_of(each), each.title) for each in members]
    quiet = replace(edition.body, align="center", colour=edition.view.design.colours.quiet)
    unit = opening.unit
    below = [opening.pictures(pictures) or _word_search(unit, 1), Block(1.5 * unit)]
    for note in notes:
        below += [*quiet.lines(note, 0.85 * opening.box.width), Block(quiet.size / 2)]
    above = opening.title(title, 2.6 * unit, 0.25)
    body = opening.page(above, below, f"the title page of {title!r}", pictures)
    return Leaf(kind, body, None, title, is_framed=opening.is_framed)


class _Opening:
    """A title over other matter, dressed as the style says. `box` is the room inside the dress."""

    def __init__(self, draft: Draft) -> None:
        self._edition, self._view, self._room = draft.edition, draft.edition.view, draft.room
        self._dress = self._view.design.page.opening
        self.is_framed = self._dress in ("frame", "border")
        inset = {"frame": 0.07, "band": 0.05}.get(self._dress, 0) * draft.room.width
        self.box = draft.room.inset(
            1.3 * border_depth(draft.room.width) if self._dress == "border" else inset
        )
        self.unit = self.box.width / 30

    def title(self, text: str, size: float, share: float) -> list[Block]:
        view = self._view
        ink = ink_on(view.design.colours.accent) if self._dress == "band" else BLACK
        lettering = Lettering(view.typefaces.title, size, False, "center", ink, 1.2)
        height, least = share * self.box.height, self._edition.size(9)
        return book_title(text, lettering, self.box.width, height, least, view.wording)

    def text(self, text: str, size: float, share: float, *, bold: bool = False) -> list[Block]:
        lettering = replace(self._edition.lettering(round(size), bold), align="center")
        return lettering.title(text, self.box.width, share * self.box.height, self._edition.size(9))

    def pictures(self, arts: Sequence[Art | None]) -> Block | None:
        """A row of the first few that differ, if there are any."""
        shown = list({art.main: art for art in arts if art}.values())[:_MOST_PICTURES]
        side = min((8 if len(shown) == 1 else 4.2) * self.unit, self.box.height / 6)
        colour = self._view.design.colours.picture
        columns = [(side + 2 * self.unit, _picture(art, side, colour)) for art in shown]
        return row(columns) if shown else None

    def page(
        self, above: list[Block], below: list[Block], what: str, arts: Sequence[Art | None]
    ) -> Block:
        view, box, unit, what = self._view, self.box, self.unit, f"the text of {what}"
        inset, band = box.x - self._room.x, 0.0
        if self._dress == "band":
            band = max(_BAND * box.height, height_of(above))
            band = min(band, box.height - height_of(below) - 3 * unit - inset)
            top = within(above, replace(box, height=band), what, at=0.6)
            blocks = [replace(top, height=band), Block(inset + 3 * unit), *below]
            body = within(blocks, box, what)
        else:
            is_plain = view.design.title.ornament == "rule"
            rule = Block(0) if is_plain else ornament(view, 2.2 * unit, centred=True)
            blocks = [*above, Block(0.5 * unit), rule, Block(unit), *below]
            body = within(blocks, box, what, at=0.42)

        def draw(room: Box) -> Iterator[Mark]:
            if self._dress == "frame":
                yield from ruled_frame(room, view.design.colours.accent)
            elif self._dress == "border":
                yield from border(view, next(filter(None, arts), None), room)
            elif self._dress == "band":
                top, radius = (
                    replace(room, height=band + 2 * inset),
                    view.design.grid.corners * unit,
                )
                yield ground(top, view.design.colours.accent, 2 * radius)
            yield from body.marks(room.inset(inset))

        return Block(self._room.height, draw)


def _picture(art: Art, side: float, colour: Colour) -> Block:
    return Block(
        side, lambda box: art.marks(Box(box.centre[0] - side / 2, box.y, side, side), colour)
    )


def _word_search(pitch: float, rows: int) -> Block:
    """A field of dots with a found word or two."""
    found = [((0, 2), (0, 4))] if rows == 1 else [((4, 0), (0, 4)), ((3, 3), (3, 6))]

    def draw(box: Box) -> list[Mark]:
        def point(row: int, col: int) -> tuple[float, float]:
            return box.x + box.width / 2 + (col - 3) * pitch, box.y + (row + 0.5) * pitch

        dots: list[Mark] = [
            Circle(*point(row, col), pitch / 10, fill=GREY, stroke=None)
            for row in range(rows)
            for col in range(7)
        ]
        return dots + [
            Capsule(*point(*start), *point(*end), 0.34 * pitch, weight=1.25) for start, end in found
        ]

    return Block(rows * pitch, draw)
