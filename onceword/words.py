"""From what the user typed or saved to words with grid letters."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from itertools import chain
from string import ascii_uppercase
from typing import Any

from onceword.catalog.languages import builtin_blocklist
from onceword.core.errors import InputError
from onceword.core.files import Source
from onceword.core.language import Language
from onceword.core.letters import Letters
from onceword.core.limits import MOST_LETTERS, MOST_POOL_WORDS, check_count
from onceword.core.option import why_not_text
from onceword.core.puzzle import Entry, Grid, WordList
from onceword.core.request import Word
from onceword.spec.settings import Settings
from onceword.wordlists.entries import parse_entry

_MOST_NAMED = 50
_LIKE_A_FILE = re.compile(r"(?i)\.(txt|csv|tsv|json|words)$")
_LIKE_A_LIST = re.compile(r"[^\W\d][,;]\w|[,;].*[,;]")


@dataclass(frozen=True)
class Speller:
    """A language, and whether it is to keep accents."""

    language: Language
    keep_accents: bool = False

    def letters(self, text: str) -> Letters:
        return self.language.letters(text, keep_accents=self.keep_accents)

    def cells(self, grid: Grid) -> list[str | None]:
        """Someone else's grid in reading order, as the letters that words are matched with."""
        cells = list(chain.from_iterable(grid))
        return cells if _unchanged(self).issuperset(cells) else list(map(_matching(self), cells))

    def as_in(self, cells: list[str | None], word: Word) -> Word:
        """The word with a letter such as ß in one cell, if this grid has it so."""
        if word.text.isascii():
            return word
        usual, *compact = self.language.spellings(word.text, keep_accents=self.keep_accents)
        if compact and len(compact[0]) > 1 and set(compact[0]).difference(usual).issubset(cells):
            return replace(word, letters=compact[0])
        return word

    def words(self, entries: Iterable[Entry]) -> tuple[list[Word], list[str]]:
        """One word for each different run of letters, with a warning for each repeat."""
        words: dict[Letters, Word] = {}
        notes, faults, spell = [], [], _spelling(self)
        for entry in entries:
            word, fault = spell(entry.text, entry.clue)
            place = f"{entry.origin}: " if entry.origin else ""
            if fault:
                faults.append(place + fault)
            elif first := words.get(word.letters):
                pair = f"{entry.text!r} and {first.text!r}"
                notes.append(f"{place}{pair} have the same letters, so they are one entry")
                words[word.letters] = replace(first, clue=first.clue or entry.clue)
            else:
                words[word.letters] = word
        if len(faults) > _MOST_NAMED:
            faults[_MOST_NAMED:] = [f"and {len(faults) - _MOST_NAMED:,} more entries like these"]
        if faults:
            raise InputError("\n".join(faults))
        return list(words.values()), notes


def given_words(settings: Settings) -> WordList:
    """The words given one by one, then those of the file. A lone "-" is standard input."""
    typed, sources = list(settings.get("words", ())), []
    if "words_file" in settings:
        sources.append(settings["words_file"])
    if typed == ["-"] and "-" not in sources:
        sources.append(typed.pop())
    lists = [read_word_list(source, settings) for source in sources]
    entries = (*map(parse_entry, typed), *(entry for each in lists for entry in each.entries))
    check_count(len(entries), MOST_POOL_WORDS, "entries")
    title = next((each.title for each in lists if each.title), None)
    notes = (*_slips(entries[: len(typed)]), *(note for each in lists for note in each.notes))
    return WordList(entries, title, notes)


def _slips(typed: Iterable[Entry]) -> Iterator[str]:
    """Remarks on arguments that were probably not meant as one word."""
    for entry in typed:
        if _LIKE_A_FILE.search(entry.text):
            yield f"{entry.text!r} is taken as a word; to read a file, put --words before it"
        elif _LIKE_A_LIST.search(entry.text):
            yield f"{entry.text!r} is one entry; give several words as separate arguments"


def read_word_list(source: Source, settings: Settings) -> WordList:
    from onceword.wordlists.collection import read_list

    return read_list(
        source, encoding=settings.get("encoding", "utf-8"), header=settings.get("header")
    )


def flagged_entries(settings: Settings, name: str) -> list[Entry]:
    """The entries of a repeatable flag such as --absent."""
    return [parse_entry(text, f"--{name}") for text in settings.get(name, ())]


def blocked_words(settings: Settings, speller: Speller) -> tuple[tuple[Letters, ...], list[str]]:
    """The built-in blocklist with the user's own, and remarks on reading those."""
    blocked = () if settings.get("no_blocklist") else _builtin_blocked(speller)
    if not settings.get("blocklist"):
        return blocked, []
    reading = {name: value for name, value in settings.items() if name != "header"}
    lists = [read_word_list(source, reading) for source in settings["blocklist"]]
    own, _ = speller.words(entry for each in lists for entry in each.entries)
    check_count(len(own), MOST_POOL_WORDS, "blocked words")
    notes = [note for each in lists for note in each.notes]
    return _distinct([*blocked, *(word.letters for word in own)]), notes


def as_arguments(words: Iterable[str]) -> dict[str, Any]:
    """The `words` setting for the first argument of an API call."""
    listed = None if isinstance(words, str) or not isinstance(words, Iterable) else list(words)
    if listed is None or not all(isinstance(word, str) for word in listed):
        raise InputError("words must be a list of strings; name a file with words_file=")
    return {"words": listed} if listed else {}


@lru_cache(maxsize=16)
def _builtin_blocked(speller: Speller) -> tuple[Letters, ...]:
    texts = builtin_blocklist(speller.language.code)
    # With accents kept, the fill can still spell a word without them.
    return _distinct([*map(speller.letters, texts), *map(speller.language.letters, texts)])


@lru_cache(maxsize=16)
def _spelling(speller: Speller) -> Callable[[str, str | None], tuple[Word, str | None]]:
    """From a text and its clue to the word and any fault. Puzzles in bulk share most words."""

    @lru_cache(maxsize=1 << 13)
    def spell(text: str, clue: str | None) -> tuple[Word, str | None]:
        letters = speller.letters(text)
        return Word(text, letters, clue), why_not_text(text + (clue or "")) or _fault(text, letters)

    return spell


@lru_cache(maxsize=16)
def _matching(speller: Speller) -> Callable[[str | None], str | None]:
    fold = partial(speller.language.cell, keep_accents=speller.keep_accents)
    return lru_cache(maxsize=1 << 16)(lambda cell: cell and fold(cell))


@lru_cache(maxsize=16)
def _unchanged(speller: Speller) -> frozenset[str | None]:
    """The usual cells that are matched just as they stand."""
    fold = _matching(speller)
    return frozenset(cell for cell in (None, *ascii_uppercase) if fold(cell) == cell)


def _distinct(words: list[Letters]) -> tuple[Letters, ...]:
    return tuple(dict.fromkeys(words))


def _fault(text: str, letters: Letters) -> str | None:
    if len(letters) > MOST_LETTERS:
        return f"{text[:20]!r}… has {len(letters):,} letters, past the limit of {MOST_LETTERS}"
    if len(letters) < 2:
        return f"{text!r} has {'one letter' if letters else 'no letters'}; a word needs two"
    return None
