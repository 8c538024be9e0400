"""A passage that stands in place of a list, and where its hidden words are."""

import re
from collections.abc import Callable, Collection, Iterator
from itertools import takewhile
from typing import NamedTuple

from onceword.core.letters import Letters

_MARKED = re.compile(r"\*+([^\s*](?:[^*]*[^\s*])?)\*+")


class Piece(NamedTuple):
    """A stretch of a passage, with the grid letters of the word that it is, if that is hidden."""

    text: str
    letters: str = ""


def marked_words(passage: str) -> list[str]:
    """Those that are typed *so*."""
    return [" ".join(text.split()) for text in _MARKED.findall(passage)]


def without_marks(passage: str) -> str:
    return _MARKED.sub(r"\1", passage)


def word_spans(text: str) -> list[tuple[int, int]]:
    """Where each word starts and ends. An apostrophe or a hyphen parts two words."""
    import regex

    return [match.span() for match in regex.finditer(r"[\p{L}\p{N}][\p{L}\p{M}\p{N}\p{Cf}]*", text)]


def pieces(passage: str, hidden: Collection[str], spell: Callable[[str], Letters]) -> list[Piece]:
    """The whole passage, less its marks. `hidden` holds grid letters.

    A hidden word stands out where it is marked, or else where it first occurs.
    """
    parts = _MARKED.split(passage)
    marked = {at: "".join(spell(parts[at])) for at in range(1, len(parts), 2)}
    unseen = set(hidden).difference(marked.values())
    found = []
    for at, part in enumerate(parts):
        found += [Piece(part, marked[at])] if marked.get(at) in hidden else _at(part, unseen, spell)
    return [piece for piece in found if piece.text]


def _at(text: str, unseen: set[str], spell: Callable[[str], Letters]) -> list[Piece]:
    """The text, cut round each of the unseen words, which are then no longer so."""
    found, done = [], 0
    for start, end, letters in _phrases(text, unseen, spell) if unseen else ():
        if start >= done and letters in unseen:
            unseen.remove(letters)
            found += [Piece(text[done:start]), Piece(text[start:end], letters)]
            done = end
    return [*found, Piece(text[done:])]


def _phrases(
    text: str, hidden: Collection[str], spell: Callable[[str], Letters]
) -> Iterator[tuple[int, int, str]]:
    """Each run of words that begins a hidden word; of those with one start, the longest first."""
    beginnings = {word[:length] for word in hidden for length in range(1, len(word) + 1)}
    spans = word_spans(text)
    for at, (start, _) in enumerate(spans):
        ends = (spans[last][1] for last in range(at, len(spans)))
        runs = ((start, end, "".join(spell(text[start:end]))) for end in ends)
        yield from reversed(list(takewhile(lambda run: run[2] in beginnings, runs)))
