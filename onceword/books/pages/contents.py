"""The table of contents: sections and topics, never a line for each of many puzzles."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from onceword.books.pages.edition import Edition, Frame
from onceword.books.pages.leaves import Leaf
from onceword.books.pages.typeset import Block, Style, flowed, heading, height_of, rule
from onceword.core.book import BookPuzzle
from onceword.render.drawing import Box, Mark

MOST_TOPICS = 60
_ROOMY, _TIGHT = 2.1, 1.55


@dataclass(frozen=True)
class Listing:
    """One line of the contents."""

    title: str
    first: int
    last: int | None = None
    minor: bool = False

    @property
    def pages(self) -> str:
        return str(self.first) if self.last in (None, self.first) else f"{self.first}–{self.last}"


def section_listings(
    title: str, first: int, puzzles: Sequence[BookPuzzle], pages: Sequence[int]
) -> list[Listing]:
    """A section that opens on page `first`, then its topics."""
    listings = [Listing(title, first, pages[-1])]
    for topic, run in groupby(zip(puzzles, pages, strict=True), lambda pair: pair[0].topic):
        numbers = [page for _, page in run]
        if topic and topic != title:
            listings.append(Listing(topic, numbers[0], numbers[-1], minor=True))
    return listings


def contents_pages(frame: Frame, first: int, listings: Sequence[Listing]) -> list[Leaf]:
    """Their count does not depend on the page numbers that they show."""
    edition, box = frame.edition, frame.box(first)
    if sum(listing.minor for listing in listings) > MOST_TOPICS:
        listings = [listing for listing in listings if not listing.minor]
    title = heading(edition, edition.say("book_contents"), box)

    def table(leading: float) -> list[Block]:
        return [row for listing in listings for row in _rows(edition, listing, box.width, leading)]

    filling = (box.height - height_of(title) - 1) / height_of(table(1))
    leading = min(filling, _ROOMY) if filling >= _TIGHT else 1.8
    return flowed([*title, *table(leading)], frame, first, "the table of contents")


def _rows(edition: Edition, listing: Listing, width: float, leading: float) -> list[Block]:
    face, size = edition.typeface, edition.body_size
    style = Style(size, bold=not listing.minor, leading=leading)
    indent = 1.2 * size * listing.minor
    room = width - indent - face.width("000–000", size, True) - size
    *above, last = face.wrap(listing.title, size, room, style.bold) or [""]

    def row(text: str, pages: str) -> Block:
        def draw(box: Box) -> list[Mark]:
            box = Box(box.x + indent, box.y, box.width - indent, box.height)
            title = style.text(text, box)
            if not pages:
                return [title]
            before, after = (
                face.width(part, size, style.bold) + size / 2 for part in (text, pages)
            )
            leader = rule(Box(box.x + before, title.y, box.width - before - after, 0))
            return [title, leader, replace(style, align="right").text(pages, box)]

        return Block(size * leading, draw, keep_with_next=not pages)

    return [*(row(text, "") for text in above), row(last, listing.pages)]
