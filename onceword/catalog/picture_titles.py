"""The picture that a list's title plainly asks for. No picture is better than a wrong one."""

import tomllib
import unicodedata
from collections.abc import Container, Mapping
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from itertools import groupby
from typing import Any

import regex

Phrase = tuple[str, ...]

_BREAK = ":"
"""It stands for any punctuation that sets off a subtitle."""
_MOST_WORDS = 12
"""A longer title is a sentence, and names nothing plainly."""


@dataclass(frozen=True)
class _Vocabulary:
    """One language's part of configs/picture_titles.toml, which explains the fields."""

    subjects: Mapping[Phrase, str]
    qualifiable: frozenset[Phrase]
    fillers: frozenset[str]
    links: frozenset[str]
    joiners: frozenset[str]
    idioms: tuple[Phrase, ...]
    head_is_first: bool

    def picture(self, title: Phrase) -> str | None:
        if any(_holds(title, idiom) for idiom in self.idioms):
            return None
        if whole := self._named(title):
            return whole
        parts = [part for part in _split(title, self.links) if not self.fillers.issuperset(part)]
        if not parts:
            return None
        if len(parts) == 1 and (whole := self._named(parts[0])):
            return whole
        # "Cats and Dogs" is about both, and "Fish and Chips" about neither.
        pictures = [
            (len(parts) == 1 and self._named(each)) or self._by_head(each)
            for each in _split(parts[0], self.joiners)
        ]
        return pictures[0] if pictures and all(pictures) else None

    def _named(self, words: Phrase) -> str | None:
        """The picture of the longest subject that has only fillers round it."""
        spans = [(start, end) for end in range(len(words) + 1) for start in range(end)]
        for start, end in sorted(spans, key=lambda span: span[0] - span[1]):
            around = *words[:start], *words[end:]
            if words[start:end] in self.subjects and self.fillers.issuperset(around):
                return self.subjects[words[start:end]]
        return None

    def _by_head(self, words: Phrase) -> str | None:
        """The picture of the longest subject at the main end, if other words may qualify it."""
        words = tuple(word for word in words if word not in self.fillers)
        lengths = range(len(words), 0, -1)
        heads = [words[:n] if self.head_is_first else words[-n:] for n in lengths]
        known = [head for head in heads if head in self.subjects]
        return self.subjects[known[0]] if self.qualifiable.intersection(known) else None


def picture_for_title(title: str, language: str) -> str | None:
    vocabulary, words = _vocabulary(language), _words(title)
    return vocabulary.picture(words) if vocabulary and len(words) <= _MOST_WORDS else None


def _words(text: str) -> Phrase:
    """In small letters, without accents, and without numbers such as that of "Dogs 2"."""
    plain = regex.sub(r"\p{M}|\.|['’](?=s\b)", "", unicodedata.normalize("NFKD", text).casefold())
    plain = regex.sub(r"[:(–—]| - ", _BREAK, regex.sub("[&,]", " & ", plain))
    words = regex.findall(rf"\w+|&|{_BREAK}", plain)
    return tuple(word for word in words if not word.isdecimal())


def _split(words: Phrase, at: Container[str]) -> list[Phrase]:
    return [tuple(part) for is_gap, part in groupby(words, at.__contains__) if not is_gap]


def _holds(words: Phrase, phrase: Phrase) -> bool:
    return any(words[start : start + len(phrase)] == phrase for start in range(len(words)))


@cache
def _vocabulary(language: str) -> _Vocabulary | None:
    if not (table := _tables().get(language)):
        return None
    listed = {
        phrase.strip(): picture
        for picture, phrases in table["subjects"].items()
        for phrase in phrases.split(",")
    }
    return _Vocabulary(
        subjects={_words(phrase): picture for phrase, picture in listed.items()},
        qualifiable=frozenset(_words(phrase) for phrase in listed if phrase.startswith("*")),
        fillers=frozenset(_words(table["fillers"])),
        links=frozenset([*_words(table["links"]), _BREAK]),
        joiners=frozenset([*_words(table["joiners"]), "&"]),
        idioms=tuple(filter(None, map(_words, table.get("idioms", "").split(",")))),
        head_is_first=table["head"] == "first",
    )


@cache
def _tables() -> dict[str, Any]:
    return tomllib.loads((files("onceword.configs") / "picture_titles.toml").read_text("utf-8"))
