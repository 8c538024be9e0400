"""The entries of a block of lines. How they are parted is decided for the whole block."""

import re
from itertools import pairwise
from typing import NamedTuple

from onceword.core.errors import Question
from onceword.reading.pages import Token
from onceword.reading.recognise.blocks import Block
from onceword.reading.recognise.columns import columns_in, down_the_columns
from onceword.reading.recognise.rows import Line
from onceword.reading.recognise.wording import (
    LONGEST_ENTRY,
    case_of,
    is_joined,
    labelled,
    unmarked,
)
from onceword.spec.puzzle import ListFileSpec
from onceword.tables.sheet import Cell
from onceword.wordlists.entries import (
    FEWEST_IN_A_ROW,
    are_clues,
    cell_entries,
    holds_list,
    list_mark,
    most,
)
from onceword.wordlists.named_lists import Account

_COMMAS = re.compile(r"[,;、，|•·](?<!^[•·])")
_STROKES = re.compile(r" [-–—/*] ")
_NUMBER_AMID = re.compile(r" (?=\d{1,3}[.)] )")
_AND = re.compile(r"(?:^| )and ")
_PLAIN = re.compile(r"[^\W\d]+(?:[ '-][^\W\d]+)*")
_LENGTH = re.compile(r"\d+ \w+|.+ .+ \(\d+\)")
_QUOTES = "\"'[]"  # As a program prints a list.
_SHORTEST_CLUE = 4  # Words, on average. A column of shorter phrases may be a list.


class Items(NamedTuple):
    entries: list[str]
    clues: list[str]
    """Texts that stand for entries, or beside them."""
    unsure: list[str]
    """Texts that may be either."""
    is_spaced: bool = False
    """Whether only spaces part the entries, so that they could be a sentence or a title."""


def items_of(block: Block) -> Items:
    lines = block.lines
    in_columns = any(len(line) > 1 for line in lines)
    lines, clues, unsure = (_without_clue_columns if in_columns else _without_clue_lines)(block)
    if block.has_clues:
        clues, unsure = clues + unsure, []
    typeset = in_columns or lines[0][0].height > 1
    texts = down_the_columns(lines) if typeset else [line[0].text for line in lines]
    parted = _between_marks(texts, in_columns)
    is_spaced = parted is None and not in_columns and _are_spaced(texts)
    if is_spaced:
        parted = [part for text in texts for part in re.split(r" (?!\()", text)]
    texts = texts if parted is None else parted
    if all(map(_LENGTH.fullmatch, texts)) and not list_mark(texts or [""]):
        return Items([], texts + clues, unsure)
    try:
        return Items(_bare(texts), clues, unsure, is_spaced)
    except Question:
        sure = [text for text in texts if not labelled(unmarked(text))]
        return Items(_bare(sure, "none"), clues, unsure + [t for t in texts if t not in sure])


def _bare(texts: list[str], separator: str | None = None) -> list[str]:
    """The entries without their bullets, numbers and clues, as in any word list."""
    if "".join(texts).isalpha() or all(map(_PLAIN.fullmatch, texts)):
        return texts
    cells = [Cell(row, 1, text, "") for row, text in enumerate(texts, 1)]
    account = Account(ListFileSpec(separator=separator))
    return [entry.text for entry in cell_entries(cells, account)]


def _without_clue_lines(block: Block) -> tuple[list[Line], list[str], list[str]]:
    """The lines less each phrase that is indented under its word; and those, sure and unsure."""
    tokens = block.tokens
    under = [lower for upper, lower in pairwise(tokens) if is_indented(lower, upper)]
    words, phrases = [t for t in tokens if t not in under], [token.text for token in under]
    if (
        not most([" " in phrase for phrase in phrases] or [False])
        or any(unmarked(phrase) != phrase for phrase in phrases)
        or any(abs(word.x - words[0].x) > word.height / 2 for word in words)
        or any(word.text.endswith(",") for word in words)
    ):
        return block.lines, [], []
    lines = [[word] for word in words]
    return (lines, phrases, []) if _words_each(phrases) >= _SHORTEST_CLUE else (lines, [], phrases)


def is_indented(token: Token, other: Token) -> bool:
    return token.x - other.x > other.height


def _without_clue_columns(block: Block) -> tuple[list[Line], list[str], list[str]]:
    """The lines less each column of phrases beside the words; and those, sure and unsure."""
    lines = block.lines
    if block.has_clues and all(len(line) == 2 for line in lines) and len(columns_in(lines)) == 2:
        return [line[:1] for line in lines], [line[1].text for line in lines], []
    if not any(" " in token.text for line in lines for token in line):
        return lines, [], []
    columns = columns_in(lines)
    texts = [[unmarked(token.text) for token in column] for column in columns]
    words = min(texts, key=_words_each)
    clues: list[Token] = []
    unsure: list[Token] = []
    for column, phrases in zip(columns, texts, strict=True):
        is_unlike = case_of(phrases[0]) != case_of(words[0]) and all(" " in p for p in phrases)
        is_wordier = are_clues(phrases, words) or (is_unlike and len(phrases) > 1)
        if is_wordier and not most(list(map(labelled, phrases))):
            (clues if _words_each(phrases) >= _SHORTEST_CLUE else unsure).extend(column)
    if gone := {*clues, *unsure}:
        lines = [kept for line in lines if (kept := [t for t in line if t not in gone])]
    return lines, [token.text for token in clues], [token.text for token in unsure]


def _words_each(texts: list[str]) -> float:
    return sum(text.count(" ") + 1 for text in texts) / len(texts)


def _between_marks(texts: list[str], in_columns: bool) -> list[str] | None:
    """The entries, if commas or such marks part them."""
    if any(map(_NUMBER_AMID.search, texts)):
        return [part.rstrip(",;") for text in texts for part in _NUMBER_AMID.split(text)]
    if len(_STROKES.findall(texts[0])) > 1:
        texts = [_STROKES.sub(", ", f" {text} ").strip(", ") for text in texts]
    heads = [(labelled(text) or (text,))[0] for text in texts]
    marked = [head for head in heads if _COMMAS.search(head)]
    if in_columns:  # There, a comma is mostly part of an entry: "Paris, France".
        marked = [head for head in marked if holds_list(head, 3) or not head[-1].isalnum()]
    if 2 * len(marked) < len(texts) and not any(holds_list(head, 4) for head in marked):
        return None
    # Where lines end in commas, one that does not has been broken inside a phrase.
    wrapped = any(text.endswith(",") for text in texts)
    text = (" " if wrapped else ",").join(texts).removesuffix(".")
    *entries, last = [e for part in _COMMAS.split(text) if (e := part.strip().strip(_QUOTES))] or [
        ""
    ]
    is_phrase = any(" and " in entry for entry in entries) and not last.startswith("and ")
    return entries + list(filter(None, [last] if is_phrase else _AND.split(last, 1)))


def _are_spaced(texts: list[str]) -> bool:
    """Whether the lines are full of words in one case, rather than a phrase each."""
    if list_mark(texts) or any(map(labelled, texts)):
        return False
    counts = [len(text.split()) - text.count(" (") for text in texts]
    if len(texts) > 1 and max(counts) <= LONGEST_ENTRY and most(list(map(is_joined, texts))):
        return False
    if min(counts[:-1] or counts) < FEWEST_IN_A_ROW:
        return max(counts) > LONGEST_ENTRY and 2 * counts.count(1) < len(counts)
    first, *others = [case_of(word) for word in texts[0].split() if word[0] != "("]
    return first != "title" or most([case == first for case in others])
