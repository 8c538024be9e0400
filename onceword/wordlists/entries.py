"""Entries as people type them: with a clue, a bullet or a number, or several to a line."""

import re
from itertools import pairwise

from onceword.core.puzzle import Entry
from onceword.tables.sheet import SEPARATORS, Row, sniff, split_fields

BULLET = re.compile(r"(?:[-*+–—>]\s+(?:\[[ xX]?\]\s+)?|\[ ?\]\s*|[•◦▪■□●○‣·☐✓➢\uf0b7]\s*)(?=\S)")
_TIGHT_BULLET = re.compile(r"[-*](?=\w[^*]*$)")
_MARKED_NUMBER = re.compile(r"[(#\[]?(\d{1,6})(?:\s*[.):\]–-]+\s+|[.):\]](?=[^\W\d]))")
_PLAIN_NUMBER = re.compile(r"#?(\d{1,6})(?:\s+|-)(?=\S)")
_LETTER = re.compile(r"\(?([a-zA-Z])[.)]\s+")
_MARK_ALONE = re.compile(r"[-*•◦▪●○\uf0b7]|\(?\d{1,6}[.)]")


def parse_entry(text: str, origin: str = "") -> Entry:
    """The entry typed as `word` or as `word = clue`."""
    word, _, clue = text.partition(" = " if " = " in text else "=")
    if not word.strip():
        return Entry(text.strip(), origin=origin)
    return Entry(word.strip(), clue.strip() or None, origin)


def cell_entries(cells: Row) -> list[Entry]:
    """An entry for each cell of a list."""
    texts = _without_marks([cell.line.strip(",; ") or cell.line for cell in cells])
    return [parse_entry(text, cell.origin) for text, cell in zip(texts, cells, strict=True)]


def packed_entries(text: str, origin: str) -> list[Entry]:
    """The entries of a whole list that is typed into one cell or string."""
    mark = sniff([text], str.count) or ","
    fields = text.split("\n") if "\n" in text else split_fields(text, mark)
    items = [item for field in fields if (item := field.strip(SEPARATORS + " "))]
    return [parse_entry(item, origin) for item in _without_marks(items)]


def is_packed(cells: Row) -> bool:
    """Whether most cells hold a whole list, and not a word or a sentence."""

    def holds_list(text: str) -> bool:
        parts = re.split(r"[,;\n]", text)
        return len(parts) > 2 and len(text.split()) <= 2 * len(parts)

    return 2 * sum(holds_list(cell.text) for cell in cells) > len(cells)


def items_of(line: str, mark: str) -> list[str]:
    """The entries on one line."""
    line = line.strip(SEPARATORS + " ")
    fields = [field for field in split_fields(line, mark) if field]
    return [line] if is_one_clue(fields) and not line.startswith('"') else fields


def is_one_clue(fields: list[str]) -> bool:
    """Whether the separators stand inside a clue, as in "cat = small, furry"."""
    return [n for n, field in enumerate(fields) if " = " in field] == [0]


def without_mark_cells(rows: list[Row]) -> list[Row]:
    """The rows, less a first cell that is only a bullet or the row's number."""
    firsts = [row[0].text for row in rows if len(row) > 1]
    numbers = [int(first) for first in firsts if first.isdecimal() and len(first) <= 6]
    numbered = 2 * len(numbers) > len(rows) > 1 and _count_up(numbers)

    def is_mark(text: str) -> bool:
        return bool(_MARK_ALONE.fullmatch(text)) or (numbered and text.isdecimal())

    return [row[1:] if len(row) > 1 and is_mark(row[0].text) else row for row in rows]


def _without_marks(items: list[str]) -> list[str]:
    """The items less their bullets, and less their numbers if those count up."""
    items = _cut(items, BULLET)
    if all(map(_TIGHT_BULLET.match, items)):
        return _cut(items, _TIGHT_BULLET)
    for pattern in (_MARKED_NUMBER, _PLAIN_NUMBER, _LETTER):
        labels = [mark[1].lower() for mark in map(pattern.match, items) if mark]
        numbers = [int(each) if each.isdecimal() else ord(each) - ord("a") + 1 for each in labels]
        # "7 Dwarfs" and "A. Lincoln" are words, so such marks must run from the start with no gap.
        unbroken = numbers == list(range(1, max(2, len(items) - 1, len(numbers)) + 1))
        if unbroken or (pattern is _MARKED_NUMBER and numbers and _count_up(numbers)):
            return _cut(items, pattern)
    return items


def _count_up(numbers: list[int]) -> bool:
    """Whether numbers rise, perhaps anew in each group, or would if read down the columns."""
    if len(set(numbers)) == 1:
        return numbers == [1]
    rising = all(a < b or b == 1 for a, b in pairwise(numbers))
    return rising or sorted(numbers) == list(range(1, len(numbers) + 1))


def _cut(items: list[str], pattern: re.Pattern[str]) -> list[str]:
    return [item[mark.end() :] if (mark := pattern.match(item)) else item for item in items]
