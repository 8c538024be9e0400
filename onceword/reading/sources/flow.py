"""Paragraphs and tables laid one below the other, as pages of positioned text."""

from collections.abc import Iterable
from dataclasses import replace

from onceword.core.errors import InputError
from onceword.reading.pages import Style, TextPage, Token
from onceword.reading.sources.text import text_tokens

MOST_TOKENS = 1_000_000
MOST_SPAN = 1_000
MOST_PAGES = 5_000

TableCell = tuple[int, int, str]
"""A row and a column, both from 0, and the text there."""


class Flow:
    """A document as it is read. Lines follow each other; other blocks have a blank row round."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.has_pictures = False
        self._pages: list[TextPage] = []
        self._tokens: list[Token] = []
        self._lines: list[str] = []
        self._pictures: list[tuple[float, bytes]] = []
        self._top = 0.0
        self._count = 0

    def line(self, text: str) -> None:
        """Add a paragraph or an item of a list. An empty one ends the block."""
        if text.strip():
            self._spend(1)
            self._lines.append(text.replace("\xa0", " "))
        else:
            self.gap()

    def gap(self) -> None:
        lines, self._lines = self._lines, []
        if sum(map(_is_spaced_row, lines)) > 1:
            self.plain_text("\n".join(lines))
        else:
            self._block(_cell(row, 0, text) for row, text in enumerate(lines))

    def styled(self, text: str, style: Style) -> None:
        """Add a block of one line, such as a heading."""
        self.gap()
        if text.strip():
            self._spend(1)
            self._block([_cell(0, 0, text)._replace(style=style)])

    def table(self, cells: Iterable[TableCell]) -> None:
        self.gap()
        self._block(_cell(*cell) for cell in cells if cell[2].strip())

    def picture(self, data: bytes) -> None:
        """It takes no room, and does not part the lines round it."""
        self._pictures.append((self._top + len(self._lines), data))

    def plain_text(self, text: str) -> None:
        """Add text whose spaces and line ends are its layout."""
        self.gap()
        self._block(text_tokens(text))

    def span(self, given: str | None) -> int:
        """How many rows or columns a cell covers, by the attribute that says so."""
        digits = (given or "").strip()
        span = int(digits[:9]) if digits.isdecimal() else 1
        self.limit(span, MOST_SPAN, "cells in one span")
        self._spend(span)
        return max(span, 1)

    def new_page(self) -> None:
        self.gap()
        if self._tokens or self.has_pictures:
            page = TextPage(len(self._pages) + 1, tuple(self._tokens), self.has_pictures)
            self._pages.append(replace(page, embedded=tuple(self._pictures)))
        self.limit(len(self._pages), MOST_PAGES, "pages")
        self._tokens, self._pictures, self._top, self.has_pictures = [], [], 0, False

    def pages(self) -> list[TextPage]:
        """All the pages. A single one has no number."""
        self.new_page()
        if len(self._pages) == 1:
            return [replace(self._pages[0], number=None)]
        return self._pages

    def limit(self, count: int, most: int, what: str) -> None:
        if count > most:
            message = f"{self.name} has more than the limit of {most:,} {what}"
            raise InputError(message, kind="limit")

    def _block(self, tokens: Iterable[Token]) -> None:
        if moved := [token._replace(y=token.y + self._top) for token in tokens]:
            self._tokens += moved
            self._top = max(token.y + token.height for token in moved) + 1

    def _spend(self, count: int) -> None:
        self._count += count
        self.limit(self._count, MOST_TOKENS, "cells and lines")


def _cell(row: int, column: int, text: str) -> Token:
    return Token(" ".join(text.split()), column, row, 1, 1, whole=True)


def _is_spaced_row(text: str) -> bool:
    parts = text.split()
    return len(parts) > 2 and all(len(part) == 1 for part in parts[1:])
