"""The pages round the puzzles: title, copyright, part titles, own text and notes."""

from collections.abc import Sequence
from dataclasses import replace

from onceword.books.pages.edition import Frame, TextPage
from onceword.books.pages.leaves import Leaf
from onceword.books.pages.typeset import (
    Block,
    Style,
    display,
    flowed,
    heading,
    height_of,
    lines,
    prose,
    rule,
    stacked,
)
from onceword.render.drawing import DARK_GREY, GREY, Box, Capsule, Circle, Mark

_RULED_LINE = 28


def title_page(frame: Frame, puzzles: int) -> Leaf:
    edition, box = frame.edition, frame.box(1)
    unit = box.width / 30

    def centred(text: str, size: float, share: float, *, bold: bool = False) -> list[Block]:
        room = replace(box, height=box.height * share)
        return display(edition, text, room, Style(edition.size(size), bold, "center"))

    blocks = [
        *centred(edition.title, round(3.1 * unit), 0.34, bold=True),
        Block(unit),
        *centred(edition.subtitle_for(puzzles), round(1.25 * unit), 0.14),
        Block(2.5 * unit),
        _ornament(min(1.3 * unit, box.height / 30), rows=5),
        Block(2.5 * unit),
        *centred(edition.author, round(1.3 * unit), 0.1, bold=True),
    ]
    return Leaf(stacked(blocks, box, "the text of the title page", at=0.4))


def copyright_page(frame: Frame) -> Leaf:
    edition, box = frame.edition, frame.box(2)
    style = Style(edition.small_size)
    owner = edition.say("book_copyright", author=edition.author) if edition.author else ""
    notice = edition.copyright or f"{owner}\n\n{edition.say('book_rights')}"
    isbn = edition.say("book_isbn", isbn=edition.isbn) if edition.isbn else ""
    blocks = lines(edition, edition.title, box.width, replace(style, bold=True))
    for text in filter(None, [notice, isbn]):
        blocks += [Block(0.7 * style.size), *prose(edition, text, box.width, style)]
    return Leaf(stacked(blocks, box, "the text of the copyright page", at=1))


def part_title(frame: Frame, number: int, title: str, notes: Sequence[str] = ()) -> Leaf:
    """The page that opens a section, or the solutions."""
    edition, box = frame.edition, frame.box(number)
    unit = box.width / 30
    room = replace(box, height=box.height / 4)
    blocks = [
        *display(edition, title, room, Style(round(2.4 * unit), bold=True, align="center")),
        Block(unit),
        _ornament(unit, rows=1),
        Block(unit),
    ]
    for note in notes:
        style = Style(edition.body_size, align="center", colour=DARK_GREY)
        blocks += [*lines(edition, note, box.width * 0.85, style), Block(style.size / 2)]
    return Leaf(stacked(blocks, box, f"the title page of {title!r}", at=0.38))


def text_pages(frame: Frame, first: int, page: TextPage) -> list[Leaf]:
    edition, box = frame.edition, frame.box(first)
    body = prose(edition, page.text, box.width, Style(edition.body_size))
    return flowed([*heading(edition, page.title, box), *body], frame, first, repr(page.title))


def notes_page(frame: Frame, number: int) -> Leaf:
    """Ruled lines, for the page that makes the count even."""
    edition = frame.edition
    box = frame.box(number)
    blocks = heading(edition, edition.say("book_notes"), box)
    ruled = Block(_RULED_LINE, lambda strip: [rule(strip)])
    blocks += [ruled] * int((box.height - height_of(blocks)) / _RULED_LINE)
    return Leaf(stacked(blocks, box, "the heading of the notes"), running_title="")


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
