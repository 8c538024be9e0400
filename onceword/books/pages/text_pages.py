"""The pages round the puzzles: copyright, the publisher's text and notes."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from onceword.books.pages.leaves import Draft, Leaf
from onceword.render.blocks import Block, DoesNotFit, height_of, paginate, stack
from onceword.render.drawing import (
    Align,
    Box,
    underline,
)
from onceword.render.lettering import Lettering
from onceword.render.ornaments import is_centred, ornament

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
    """The title of a text page, over the style's ornament."""
    if not text:
        return []
    edition, view, size = draft.edition, draft.edition.view, 2 * draft.edition.body.size
    centred = is_centred(view)
    start: Align = "right" if edition.bound_on_right else "left"
    lettering = Lettering(view.typefaces.title, size, align="center" if centred else start)
    title = lettering.title(text, draft.room.width, 4 * size, edition.size(9))
    return [*title, ornament(view, size, centred=centred), Block(0.4 * size)]


def copyright_page(draft: Draft) -> Leaf:
    edition, box, small = draft.edition, draft.room, draft.edition.small
    owner = edition.say("book_copyright", author=edition.author) if edition.author else ""
    notice = edition.copyright or f"{owner}\n\n{edition.say('book_rights')}"
    isbn = edition.say("book_isbn", isbn=edition.isbn) if edition.isbn else ""
    blocks = replace(small, bold=True).lines(edition.title, box.width)
    for text in filter(None, [notice, isbn]):
        blocks += [Block(0.7 * small.size), *small.prose(text, box.width)]
    return Leaf("copyright", within(blocks, box, "the text of the copyright page", at=1), None)


def own_pages(draft: Draft, *, at_back: bool) -> Iterator[Leaf]:
    for page in draft.edition.pages:
        if (page.place == "back") != at_back:
            continue
        if page.file and (finished := draft.edition.own_pages.get(page.file)):
            for index, own in enumerate(finished):
                yield Leaf("own", Block(0), None, None if index else page.title or None, own=own)
        else:
            blocks = page_heading(draft, page.title)
            blocks += draft.edition.body.prose(page.text or "", draft.room.width)
            yield from flowed(draft, "text", blocks, repr(page.title), page.title or None)


def notes_page(draft: Draft) -> Leaf:
    """Ruled lines, for the page that makes the count even."""
    blocks = page_heading(draft, draft.edition.say("book_notes"))
    ruled = Block(_RULED_LINE, lambda box: [underline(box)])
    blocks += [ruled] * int((draft.room.height - height_of(blocks)) / _RULED_LINE)
    return Leaf("notes", within(blocks, draft.room, "the heading of the notes"))
