"""The pages round the puzzles: titles, copyright, the publisher's text and notes."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from onceword.books.pages.edition import Edition
from onceword.books.pages.leaves import Draft, Leaf
from onceword.render.blocks import Block, DoesNotFit, height_of, paginate, stack
from onceword.render.drawing import (
    BLACK,
    DARK_GREY,
    GREY,
    Box,
    Capsule,
    Circle,
    Colour,
    Mark,
    underline,
)

_RULED_LINE = 28


def within(blocks: Sequence[Block], box: Box, what: str, *, at: float = 0) -> Block:
    """Blocks that must share one box. `at` is the share of the spare height above them."""
    spare = box.height - height_of(blocks)
    if spare < -0.01:
        raise DoesNotFit(f"{what} is too long to fit: shorten it, or choose a larger --trim")
    return stack(Block(spare * at), *blocks)


def flowed(
    draft: Draft, kind: str, blocks: Sequence[Block], what: str, listed_as: str | None
) -> Iterator[Leaf]:
    """As many pages as the blocks need."""
    for page in paginate(blocks, draft.room.height):
        while page and not page[-1].draw:
            page.pop()
        yield Leaf(kind, within(page, draft.room, what), listed_as=listed_as)
        listed_as = None


def page_heading(draft: Draft, text: str) -> list[Block]:
    """The title of a text page, over a rule."""
    if not text:
        return []
    edition, size = draft.edition, 2 * draft.edition.body.size
    title = edition.lettering(size, True).title(text, draft.room.width, 4 * size, edition.size(9))
    return [*title, Block(size / 2, lambda box: [underline(box, BLACK, 1.5)]), Block(size / 2)]


def display(
    edition: Edition,
    box: Box,
    text: str,
    size: float,
    share: float,
    colour: Colour = BLACK,
    bold: bool = True,
) -> list[Block]:
    """A centred title that takes at most this share of the box's height."""
    lettering = replace(edition.lettering(round(size), bold), align="center", colour=colour)
    return lettering.title(text, box.width, box.height * share, edition.size(9))


def title_page(draft: Draft) -> Leaf:
    edition, box = draft.edition, draft.room
    unit, subtitle = box.width / 30, edition.subtitle_for(len(draft.puzzles))
    blocks = [
        *display(edition, box, edition.title, 3.1 * unit, 0.34),
        Block(unit),
        *display(edition, box, subtitle, 1.25 * unit, 0.14, bold=False),
        Block(2.5 * unit),
        _ornament(min(1.3 * unit, box.height / 30), rows=5),
        Block(2.5 * unit),
        *display(edition, box, edition.author, 1.3 * unit, 0.1),
    ]
    return Leaf("title", within(blocks, box, "the text of the title page", at=0.4), None)


def copyright_page(draft: Draft) -> Leaf:
    edition, box, small = draft.edition, draft.room, draft.edition.small
    owner = edition.say("book_copyright", author=edition.author) if edition.author else ""
    notice = edition.copyright or f"{owner}\n\n{edition.say('book_rights')}"
    isbn = edition.say("book_isbn", isbn=edition.isbn) if edition.isbn else ""
    blocks = replace(small, bold=True).lines(edition.title, box.width)
    for text in filter(None, [notice, isbn]):
        blocks += [Block(0.7 * small.size), *small.prose(text, box.width)]
    return Leaf("copyright", within(blocks, box, "the text of the copyright page", at=1), None)


def part_title(draft: Draft, kind: str, title: str, notes: Sequence[str] = ()) -> Leaf:
    """The page that opens a section, or the solutions."""
    edition, box = draft.edition, draft.room
    unit, grey = box.width / 30, replace(edition.body, align="center", colour=DARK_GREY)
    blocks = display(edition, box, title, 2.4 * unit, 0.25)
    blocks += [Block(unit), _ornament(unit, rows=1), Block(unit)]
    for note in notes:
        blocks += [*grey.lines(note, box.width * 0.85), Block(grey.size / 2)]
    return Leaf(kind, within(blocks, box, f"the title page of {title!r}", at=0.38), None, title)


def own_pages(draft: Draft, *, at_back: bool) -> Iterator[Leaf]:
    for page in draft.edition.pages:
        if (page.place == "back") == at_back:
            blocks = page_heading(draft, page.title)
            blocks += draft.edition.body.prose(page.text or "", draft.room.width)
            yield from flowed(draft, "text", blocks, repr(page.title), page.title or None)


def notes_page(draft: Draft) -> Leaf:
    """Ruled lines, for the page that makes the count even."""
    blocks = page_heading(draft, draft.edition.say("book_notes"))
    ruled = Block(_RULED_LINE, lambda box: [underline(box)])
    blocks += [ruled] * int((draft.room.height - height_of(blocks)) / _RULED_LINE)
    return Leaf("notes", within(blocks, draft.room, "the heading of the notes"))


def _ornament(pitch: float, rows: int) -> Block:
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
