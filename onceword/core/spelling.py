"""From entries as they were typed, and cells as they were seen, to grid letters."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from itertools import chain
from string import ascii_uppercase

from onceword.core.errors import InputError, Note
from onceword.core.language import Language
from onceword.core.letters import Letters, why_not_text
from onceword.core.limits import MOST_LETTERS
from onceword.core.puzzle import Entry, Grid
from onceword.core.request import Word

_MOST_NAMED = 50


@dataclass(frozen=True)
class Speller:
    """A language, and whether it is to keep accents."""

    language: Language
    keep_accents: bool = False

    def letters(self, text: str) -> Letters:
        return self.language.letters(text, keep_accents=self.keep_accents)

    def of_option(self, option: str, text: str | None) -> Letters | None:
        """The grid letters of --message or --alphabet, if it is given."""
        if text is None:
            return None
        if not (letters := self.letters(text)):
            raise InputError(f"--{option}: {text!r} has no letters", kind="option", option=option)
        return letters

    def cells(self, grid: Grid) -> list[str | None]:
        """Someone else's grid in reading order, as the letters that words are matched with."""
        cells = list(chain.from_iterable(grid))
        return cells if _unchanged(self).issuperset(cells) else list(map(_matching(self), cells))

    def words(self, entries: Iterable[Entry]) -> tuple[list[Word], list[Note]]:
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
                notes.append(
                    Note("entry", f"{place}{pair} have the same letters, so they are one entry")
                )
                words[word.letters] = replace(first, clue=first.clue or entry.clue)
            else:
                words[word.letters] = word
        if len(faults) > _MOST_NAMED:
            faults[_MOST_NAMED:] = [f"and {len(faults) - _MOST_NAMED:,} more entries like these"]
        if faults:
            raise InputError("\n".join(faults))
        return list(words.values()), notes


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


def _fault(text: str, letters: Letters) -> str | None:
    if len(letters) > MOST_LETTERS:
        return f"{text[:20]!r}… has {len(letters):,} letters, past the limit of {MOST_LETTERS}"
    if len(letters) < 2:
        return f"{text!r} has {'one letter' if letters else 'no letters'}; a word needs two"
    return None
