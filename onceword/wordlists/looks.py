"""What the marks, capitals and form of a line say of it: a title, a sentence, or entries."""

import re
from collections import Counter
from collections.abc import Sequence

from onceword.tables.sheet import Row
from onceword.wordlists.column_names import name_of, names_words
from onceword.wordlists.entries import (
    CLUE_MARKS,
    NUMBER,
)

_WORDS_FOR_ONE_ALIKE = 5  # Capitals are unusual if under one word in so many has the like.

FRAMED = re.compile(r"\[([^\[\]]{2,})\]:?|\*\*([^*]+)\*\*:?|[=-]{2,}+ *(\w[^=]{,200}?) *[=-]{2,}")
LABELLED = re.compile(
    r"([^:：=,;|\t]+?)(?<!\s)\s*"  # A label,
    r"(?:[:：](?!(?<=\d.)\d)|(?<=\s)[-–—](?=\s))"  # a colon (not that of 3:16) or a dash,
    r"\s*(\S.*)"  # and the rest.
)
TABLE_RULE = re.compile(r"(?=.*---)[-:| ]+")
RULE = re.compile(rf"={{3,}}|\*{{3,}}|_{{3,}}|{TABLE_RULE.pattern}|```\w*")
SENTENCE = re.compile(r"(\S+ ){3,}\S*[a-zß-ÿа-я]{2}[.!?]")
_SEPARATOR = re.compile(r"[,;|\t]|\s{2}")


Cases = Counter[tuple[bool, bool]]
"""How many texts start small or not, and are all in capitals or not."""


def is_marked(row: Row) -> bool:
    """Whether a row is shown as a heading, starts with # (but not "#1 Dad"), or ends in a colon."""
    text = row[0].bare
    hashed = text.startswith("#") and not text[1:2].isdecimal()
    closed = text.endswith((":", "：")) and " = " not in text and not NUMBER.match(text)
    return len(row) == 1 and (row[0].heading or hashed or closed)


def title_in(text: str) -> str:
    """The title that a heading gives, without its marks; none if it only says that words follow."""
    if framed := FRAMED.fullmatch(text):
        text = next(filter(None, framed.groups()))
    text = re.sub(r"^#+|\s#+$|[:：]$", "", text).strip()
    if (found := LABELLED.fullmatch(text)) and labels_a_title(found):
        text = found[2]
    if text.count('"') == 1 or re.fullmatch(r"[\"“'][^\"“”]+[\"”']", text):
        text = text.strip("\"“”'")
    return "" if names_words(text) or not any(map(str.isalnum, text)) else " ".join(text.split())


def stand_apart(titles: Sequence[str], words: Sequence[str]) -> bool:
    """Whether all these texts have capitals, in a way that hardly any of the words has."""
    return are_unusual(titles, cases_of(words))


def cases_of(texts: Sequence[str]) -> Cases:
    return Counter((not next(filter(str.isalpha, t), "").isupper(), t.isupper()) for t in texts)


def are_unusual(titles: Sequence[str], usual: Cases) -> bool:
    cases = cases_of(titles)
    alike = sum(usual[case] for case in cases)
    return not any(small for small, _ in cases) and _WORDS_FOR_ONE_ALIKE * alike < usual.total()


def labels_a_title(found: re.Match[str]) -> bool:
    """Whether a line is like "Title: Farm" or "Puzzle 3: Farm", and not "title: a book's name"."""
    label, rest = found.groups()
    name = name_of(label)
    is_title = name.kind == "title" or name.stem == "puzzle"
    is_clue = label.islower() and rest.islower() and " " in rest
    return name.whole and is_title and ":" in found[0] and not is_clue


def is_wide(row: Row) -> bool:
    fields = _SEPARATOR.split(text := row[0].bare)
    return (
        len(row) > 1 or "\t" in text or (len(fields) > 1 and len(text.split()) <= 2 * len(fields))
    )


def has_list_form(row: Row) -> bool:
    """Whether a row is more than one bare entry."""
    return is_wide(row) or has_clue(row)


def has_clue(row: Row) -> bool:
    return before_clue(row[0].bare) != row[0].bare


def before_clue(text: str) -> str:
    starts = [found.start() for mark in CLUE_MARKS.values() if (found := mark.search(text))]
    return text[: min(starts, default=None)]
