"""What a column's name says that it holds, in any of our languages."""

import re
from functools import cache, lru_cache
from typing import NamedTuple

from onceword.catalog.languages import column_words
from onceword.core.letters import unaccented

# A name has the first of these kinds that any of its parts has, so "Word Count" is no word.
_KINDS = ("ignore", "count", "clue", "title", "word", "answer", "name", "group", "filler")
_OWN_NUMBER = re.compile(r"(?i)(?<=\D)\W*(\b(no|nr)\W*)?\d+\W*$")
_PARTS = re.compile(r"#|[^\W_]+")
_MOST_PARTS = 5
_MOST_CHARACTERS = 100


class Name(NamedTuple):
    """`kinds` holds those of its known parts. It is `whole` if it has no other parts."""

    kinds: frozenset[str] = frozenset()
    whole: bool = False
    stem: str = ""
    """The name without its number: "Word 2" and "word_3" have one stem."""

    @property
    def kind(self) -> str:
        if {"name", "group"} <= self.kinds and "word" not in self.kinds:  # "Puzzle Name"
            return "title"
        return next((kind for kind in _KINDS if kind in self.kinds), "unknown")


@lru_cache(maxsize=1024)
def name_of(text: str) -> Name:
    if len(text) > _MOST_CHARACTERS:
        return Name()
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", _OWN_NUMBER.sub("", text.replace("(s)", "")))
    parts = _PARTS.findall(unaccented(spaced))
    if not 0 < len(parts) <= _MOST_PARTS:
        return Name()
    kinds = [_kinds().get(part) for part in parts]
    return Name(frozenset(filter(None, kinds)), all(kinds), " ".join(parts))


def names_words(text: str) -> bool:
    """Whether a line only says that words follow, as "Words to find:" does."""
    name = name_of(text.lstrip("# "))
    return name.whole and name.kind == "word" and not _OWN_NUMBER.search(text)


def letter_of(column: int) -> str:
    """A column as a spreadsheet calls it."""
    before, last = divmod(column - 1, 26)
    return (letter_of(before) if before else "") + chr(ord("A") + last)


def names_a_language(text: str) -> bool:
    return unaccented(text) in _languages()


@cache
def _kinds() -> dict[str, str]:
    known = {unaccented(word): kind for kind, word in column_words() if kind in _KINDS}
    return {"#": "count"} | known


@cache
def _languages() -> frozenset[str]:
    return frozenset(unaccented(word) for kind, word in column_words() if kind == "language")
