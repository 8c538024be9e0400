"""Scrambled and vowel-less entries. They are read from the page, and held to what they promise."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache

from onceword.catalog.languages import builtin_blocklist, load_language
from onceword.checking.audit import expected
from onceword.checking.audit.expected import Settings
from onceword.checking.questions import fills_to, unscrambles_to
from onceword.core.letters import Letters, graphemes, is_leftward, visible
from onceword.core.puzzle import Puzzle
from onceword.core.vowels import is_vowel
from onceword.reading.sources.ink import Line

_MOST_LINES = 4  # Of one entry.
_SHORT = 3  # A word of so few letters may have no other order that is fit to print.


def with_disguises(puzzle: Puzzle, settings: Settings, lines: Sequence[Line]) -> Settings:
    """The settings with each sound entry that the lines show, in a list, the hints or a key."""
    if settings.list not in expected.DISGUISED:
        return settings
    texts = [line.text for line in lines]
    return with_entries(puzzle, settings, [*texts, *map(_read_from_the_right, texts)])


def with_entries(puzzle: Puzzle, settings: Settings, texts: Sequence[str]) -> Settings:
    if settings.list not in expected.DISGUISED:
        return settings
    words, found = expected.asked(puzzle, settings), {}
    spelt = [graphemes(word.letters) for word in words]
    for number, (word, letters) in enumerate(zip(words, spelt, strict=True), 1):
        for entry in _entries(texts, f"{number}.", f"{visible(word.text)}–"):
            if _is_sound(entry, letters, spelt, puzzle.language, settings.list):
                found[word.letters] = entry
    return replace(settings, disguises=found)


def _entries(texts: Sequence[str], number: str, answer: str) -> Iterator[str]:
    """What may follow a number and any answer, up to any place. The longest comes last."""
    for at, text in enumerate(texts):
        for end in range(at + 1, at + 1 + _MOST_LINES) if text.startswith(number) else ():
            yield "".join(texts[at:end]).removeprefix(number).removeprefix(answer).partition(":")[0]


def _read_from_the_right(text: str) -> str:
    if text.isascii() or not any(map(is_leftward, text)):
        return text
    from bidi import get_display

    turned = str(get_display(text, base_dir="R"))
    return re.sub(r"[()]([^()]*)[()]", r"(\1)", turned)


def _is_sound(entry: str, word: Letters, listed: list[Letters], code: str, kind: str) -> bool:
    """Whether it fits its word and no other, and hides what it can."""
    language, fits = load_language(code), unscrambles_to if kind == "scrambled" else fills_to
    if not fits(entry, word, language):
        return False
    others = [other for other in listed if other != word and len(other) == len(word)]
    if any(fits(entry, other, language) for other in others):
        return False
    if kind == "scrambled":
        is_plain = "_" not in entry and fills_to(entry, word, language)
        return not is_plain or len(word) <= _SHORT or len(set(word)) == 1
    bare = "".join("_" if is_vowel(letter) else letter for letter in word)
    rivals = (*others, *_rude_words(code))
    return entry.count("_") == bare.count("_") or any(
        fills_to(bare, rival, language) for rival in rivals if len(rival) == len(word)
    )


@cache
def _rude_words(code: str) -> set[Letters]:
    spell = load_language(code).letters
    return {spell(t, keep_accents=keep) for t in builtin_blocklist(code) for keep in (False, True)}
