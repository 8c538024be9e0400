"""Entries as people type them."""

from onceword.core.puzzle import Entry
from onceword.tables.lines import SEPARATORS, split_fields
from onceword.wordlists.numbering import without_marks


def parse_entry(text: str, origin: str = "") -> Entry:
    """The entry typed as `word` or as `word = clue`."""
    word, _, clue = text.partition(" = " if " = " in text else "=")
    if not word.strip():
        return Entry(text.strip(), origin=origin)
    return Entry(word.strip(), clue.strip() or None, origin)


def packed_entries(text: str, origin: str) -> list[Entry]:
    """The entries of a whole list that is typed into one cell or string."""
    separator = next((mark for mark in "\n" + SEPARATORS if mark in text), ",")
    fields = text.split("\n") if separator == "\n" else split_fields(text, separator)
    items = [item for field in fields if (item := field.strip(SEPARATORS + " "))]
    return [parse_entry(item, origin) for item in without_marks(items)]
