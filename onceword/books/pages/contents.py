"""The table of contents: every title, in as many columns as save pages."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from itertools import chain, groupby, pairwise, product
from math import ceil, floor
from typing import NamedTuple

from onceword.books.pages.leaves import Draft, Leaf
from onceword.books.pages.text_pages import flowed, page_heading
from onceword.render.blocks import Block, height_of, paginate, row, stack
from onceword.render.book_puzzle import BookPuzzle
from onceword.render.drawing import LEAST_LINE, Box, Colour, Curve, Mark, PathStep
from onceword.render.lettering import Lettering

_COLUMNS = (1, 2, 3)
_MOST_WRAPPED = 0.25  # The share of titles that may take a second line in narrow columns.

# In multiples of the type size.
_LEADINGS = (2.0, 1.7, 1.45)
_BETWEEN_COLUMNS = 1.8
_ABOVE_SECTION = 0.6
_INDENT = 0.8
_DOT_PITCH, _DOT = 0.4, 0.1


class _Entry(NamedTuple):
    title: str
    page: int
    is_topic: bool = False


Column = list[Block]


def contents(draft: Draft) -> Iterator[Leaf]:
    """Of the tables with the fewest pages, that with the largest type and the fewest columns."""
    edition, entries = draft.edition, list(_entries(draft.leaves))
    heading = page_heading(draft, edition.say("book_contents"))
    tables = (
        _Table(draft, entries, height_of(heading), lettering, columns, leading)
        for lettering in (edition.body, replace(edition.body, size=edition.small.size))
        for columns, leading in product(_COLUMNS, _LEADINGS)
    )
    table = min((each for each in tables if each.is_readable), key=lambda each: len(each.pages))
    for columns in table.pages:
        blocks = [*heading, table.side_by_side(columns)]
        yield from flowed(draft, "contents", blocks, "the table of contents", None)
        heading = []


def _entries(leaves: Sequence[Leaf]) -> Iterator[_Entry]:
    """Each leaf that asks to be listed, and the titles of the puzzles from there to the next."""
    starts = [page for page, leaf in enumerate(leaves, 1) if leaf.listed_as is not None]
    for start, end in pairwise([*starts, len(leaves) + 1]):
        section = leaves[start - 1].listed_as or ""
        yield _Entry(section, start)
        topics = [
            _Entry(_title_of(puzzle), page, is_topic=True)
            for page, leaf in enumerate(leaves[start - 1 : end - 1], start)
            if leaf.kind == "puzzle"
            for puzzle in leaf.puzzles
        ]
        for title, (first, *_) in groupby(topics, lambda topic: topic.title):
            if title and title != section:
                yield first


def _title_of(entry: BookPuzzle) -> str:
    """A list's puzzles share a line. One that stands apart from its list has its own."""
    title = entry.puzzle.title
    return entry.topic or (title and f"{entry.number}. {title}")


@dataclass(frozen=True)
class _Table:
    """One way to set the entries. Its length does not depend on their page numbers."""

    draft: Draft
    entries: Sequence[_Entry]
    heading_height: float
    lettering: Lettering
    columns: int
    leading: float

    @property
    def is_readable(self) -> bool:
        """Columns are too narrow if they break a word, or many of the titles."""
        if self.columns == 1:
            return True
        pairs = zip(self.entries, self._lines, strict=True)
        wrapped = [(entry.title, " ".join(lines)) for entry, lines in pairs if lines[1:]]
        is_whole = all(title.split() == joined.split() for title, joined in wrapped)
        return is_whole and len(wrapped) <= _MOST_WRAPPED * len(self.entries)

    @cached_property
    def pages(self) -> list[list[Column]]:
        """The columns of each page, filled one after another."""
        height, count = self.draft.room.height, self.columns
        under_heading = paginate(self._blocks(), height - self.heading_height)
        rest = list(chain.from_iterable(under_heading[count:]))
        later = paginate(rest, height) if rest else []
        return [under_heading[:count], *(later[i : i + count] for i in range(0, len(later), count))]

    def side_by_side(self, filled: Sequence[Column]) -> Block:
        """One page's columns, made as even as they can be."""
        blocks, columns = list(chain.from_iterable(filled)), list(filled)
        tallest = max(map(height_of, map(_trimmed, filled)))
        for height in range(floor(height_of(blocks) / self.columns), ceil(tallest)):
            if len(even := paginate(blocks, height)) <= self.columns:
                columns = even
                break
        columns += [[]] * (self.columns - len(columns))
        gap = _BETWEEN_COLUMNS * self.lettering.size, Block(0)
        parts = [part for each in columns for part in (gap, (self._width, stack(*_trimmed(each))))]
        return row(parts[:0:-1] if self.draft.edition.bound_on_right else parts[1:])

    @cached_property
    def _width(self) -> float:
        """Of one column."""
        gap = _BETWEEN_COLUMNS * self.lettering.size
        return (self.draft.room.width + gap) / self.columns - gap

    @cached_property
    def _bold(self) -> Lettering:
        return replace(self.lettering, bold=True)

    @cached_property
    def _lines(self) -> list[list[str]]:
        """Of each entry. All but its first are indented."""
        indent = _INDENT * self.lettering.size
        beside_number = self._width - self._bold.width("000") - indent
        lines = []
        for title, _, is_topic in self.entries:
            lettering = self.lettering if is_topic else self._bold
            room = beside_number - indent * is_topic
            lines.append(lettering.wrap(title, room - indent * (lettering.width(title) > room)))
        return [each or [""] for each in lines]

    def _blocks(self) -> Iterator[Block]:
        size, entries = self.lettering.size, self.entries
        for at, (entry, lines) in enumerate(zip(entries, self._lines, strict=True)):
            is_followed = at + 1 < len(entries) and entries[at + 1].is_topic
            if at and not entry.is_topic and (is_followed or entries[at - 1].is_topic):
                yield Block(_ABOVE_SECTION * size)
            for index, line in enumerate(lines):
                is_last = index == len(lines) - 1
                indent = _INDENT * size * (entry.is_topic + bool(index))
                draw = partial(self._marks, entry, line, indent, is_last)
                keep = not is_last or (is_followed and not entry.is_topic)
                yield Block(size * self.leading, draw, keep_with_next=keep)

    def _marks(
        self, entry: _Entry, line: str, indent: float, numbered: bool, box: Box
    ) -> Iterator[Mark]:
        """One line of an entry. The last has the leader and the page's number."""
        edition, page = self.draft.edition, str(entry.page)
        lettering, turned = self.lettering if entry.is_topic else self._bold, edition.bound_on_right
        box = replace(box, x=box.x + (0 if turned else indent), width=box.width - indent)
        title = replace(lettering, align="right" if turned else "left").text(line, box)
        yield title
        if not numbered:
            return
        number = replace(lettering, align="left" if turned else "right").text(page, box)
        yield number
        # Counted from the numbers' edge, the dots of all lines stand under one another.
        pitch = _DOT_PITCH * lettering.size
        first = ceil(lettering.width(page) / pitch) + 1
        last = floor((box.width - lettering.width(line)) / pitch) - 1
        if xs := [number.x + n * (pitch if turned else -pitch) for n in range(first, last + 1)]:
            yield _leader(xs, title.y, lettering.size, edition.view.design.colours.quiet)


def _leader(xs: Sequence[float], baseline: float, size: float, colour: Colour) -> Curve:
    """Dots that are drawn as the round ends of tiny strokes, so that they are no text."""
    weight = max(LEAST_LINE, _DOT * size)
    y = baseline - weight / 2
    steps: list[PathStep] = []
    for x in xs:
        steps += [("move", (x, y)), ("line", (x + weight / 10, y))]
    return Curve(tuple(steps), stroke=colour, weight=weight)


def _trimmed(column: Column) -> Column:
    """Without a gap that hangs over its foot."""
    return column[:-1] if column and not column[-1].draw else column
