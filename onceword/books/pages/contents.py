"""The table of contents."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby, pairwise
from typing import NamedTuple

from onceword.books.pages.leaves import Draft, Leaf
from onceword.books.pages.text_pages import flowed, page_heading
from onceword.render.blocks import Block, height_of
from onceword.render.drawing import Box, Mark, underline

_MOST_TOPICS = 60
_ROOMY, _TIGHT = 2.1, 1.55  # The leading with which the lines may fill one page.


class _Line(NamedTuple):
    title: str
    first: int
    last: int
    is_topic: bool = False


def contents(draft: Draft) -> Iterator[Leaf]:
    lines = list(_lines(draft.leaves))
    if sum(line.is_topic for line in lines) > _MOST_TOPICS:
        lines = [line for line in lines if not line.is_topic]
    title = page_heading(draft, draft.edition.say("book_contents"))

    def table(leading: float) -> list[Block]:
        return [block for line in lines for block in _blocks(draft, line, leading)]

    filling = (draft.room.height - height_of(title) - 1) / height_of(table(1))
    leading = min(filling, _ROOMY) if filling >= _TIGHT else 1.8
    return flowed(draft, "contents", [*title, *table(leading)], "the table of contents", None)


def _lines(leaves: Sequence[Leaf]) -> Iterator[_Line]:
    """Each leaf that asks to be listed, and the topics of the puzzles from there to the next."""
    starts = [page for page, leaf in enumerate(leaves, 1) if leaf.listed_as is not None]
    for start, end in pairwise([*starts, len(leaves) + 1]):
        title = leaves[start - 1].listed_as or ""
        topics = [
            (entry.topic, page)
            for page, leaf in enumerate(leaves[start - 1 : end - 1], start)
            for entry in leaf.puzzles
            if leaf.kind == "puzzle"
        ]
        yield _Line(title, start, topics[-1][1] if topics else start)
        for topic, run in groupby(topics, lambda pair: pair[0]):
            pages = [page for _, page in run]
            if topic and topic != title:
                yield _Line(topic, pages[0], pages[-1], is_topic=True)


def _blocks(draft: Draft, line: _Line, leading: float) -> list[Block]:
    """How many there are does not depend on the page numbers."""
    lettering = replace(draft.edition.body, bold=not line.is_topic)
    size, indent = lettering.size, 1.2 * lettering.size * line.is_topic
    room = draft.room.width - indent - replace(lettering, bold=True).width("000–000") - size
    *above, last = lettering.wrap(line.title, room) or [""]

    def block(text: str, pages: str) -> Block:
        def draw(box: Box) -> Iterator[Mark]:
            box = Box(box.x + indent, box.y, box.width - indent, box.height)
            yield (title := lettering.text(text, box))
            if pages:
                before, after = (lettering.width(part) + size / 2 for part in (text, pages))
                yield underline(Box(box.x + before, title.y, box.width - before - after, 0))
                yield replace(lettering, align="right").text(pages, box)

        return Block(size * leading, draw, keep_with_next=not pages)

    pages = str(line.first) if line.first == line.last else f"{line.first}–{line.last}"
    return [*(block(text, "") for text in above), block(last, pages)]
