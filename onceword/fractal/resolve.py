"""From words with levels, and a spec, to a fractal puzzle."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import replace

from onceword.catalog.languages import language_for
from onceword.core.budget import Budget
from onceword.core.errors import InputError, Note
from onceword.core.limits import check_count
from onceword.core.puzzle import Entry
from onceword.core.request import Word
from onceword.core.spelling import Speller
from onceword.fractal import generating
from onceword.fractal.puzzle import Fractal
from onceword.fractal.request import FractalRequest
from onceword.fractal.spec import FractalSpec
from onceword.resolve import seed_or_new
from onceword.wordlists.given import builtin_blocked

MOST_WORDS, LONGEST_WORD, DEEPEST_LEVEL = 60, 40, 500
LARGEST_GRID, LARGEST_BLOCK, MOST_LETTERS = 30, 4, 64

_WORD_AND_LEVEL = re.compile(r"([^:]*):\s*([0-9]{1,9})\s*")
_EXAMPLE = "WORD:LEVEL with a level from 1, such as OTTER:3"

Levels = Mapping[str, int] | Iterable[str]
"""Each word's level, as {"otter": 3} or ["otter:3"]."""


def make(words: Levels, spec: FractalSpec) -> Fractal:
    """The puzzle at level 1, with its rules even if they are to be hidden."""
    pairs = _pairs(words)
    speller = Speller(language_for([text for text, _ in pairs], spec.language))
    levels, notes = _levels(pairs, speller)
    request = _request(levels, speller, spec)
    puzzle = generating.generate(request, Budget(spec.time_limit))
    return replace(puzzle, notes=tuple(notes))


def _pairs(words: Levels) -> list[tuple[str, int]]:
    if isinstance(words, str) or not isinstance(words, Iterable):
        raise InputError('words must be a dict such as {"otter": 3} or a list such as ["otter:3"]')
    items = [f"{w}:{n}" for w, n in words.items()] if isinstance(words, Mapping) else list(words)
    if not items:
        raise InputError(f"there are no words; give each as {_EXAMPLE}")
    check_count(len(items), MOST_WORDS, "words")
    pairs = []
    for item in items:
        match = _WORD_AND_LEVEL.fullmatch(str(item))
        if not match or int(match[2]) < 1:
            raise InputError(f"{item!r} is not {_EXAMPLE}")
        check_count(int(match[2]), DEEPEST_LEVEL, "levels")
        pairs.append((match[1].strip(), int(match[2])))
    return pairs


def _levels(pairs: list[tuple[str, int]], speller: Speller) -> tuple[dict[Word, int], list[Note]]:
    words, notes = speller.words(Entry(text) for text, _ in pairs)
    by_letters = {word.letters: word for word in words}
    levels: dict[Word, int] = {}
    for text, level in pairs:
        word = by_letters[speller.letters(text)]
        check_count(len(word.letters), LONGEST_WORD, "letters in a word")
        if levels.setdefault(word, level) != level:
            raise InputError(f"{text!r} is given two levels, {levels[word]} and {level}")
    return levels, notes


def _request(levels: dict[Word, int], speller: Speller, spec: FractalSpec) -> FractalRequest:
    size, block = spec.size, spec.block
    check_count(size, LARGEST_GRID, "rows and columns")
    check_count(block, LARGEST_BLOCK, "rows and columns in a block")
    weights = speller.language.fill_weights([word.letters for word in levels])
    if spec.hide_rules:
        # Nothing would tell apart the blocks of letters that no word has.
        weights = {letter: weights[letter] for word in levels for letter in word.letters}
        _check_hiding(levels, len(weights), size)
    check_count(len(weights), MOST_LETTERS, "different letters")
    return FractalRequest(
        levels=levels,
        weights=weights,
        blocked=builtin_blocked(speller),
        size=size,
        block=block,
        seed=seed_or_new(spec.seed),
        title=spec.title or "",
        hide_rules=spec.hide_rules,
    )


def _check_hiding(levels: dict[Word, int], letters: int, size: int) -> None:
    if 1 not in levels.values():
        raise InputError("--hide-rules needs words on level 1, as they give the blocks their names")
    if letters > size * size:
        raise InputError(
            f"--hide-rules needs all {letters} letters of the words on level 1; use a larger --size"
        )
