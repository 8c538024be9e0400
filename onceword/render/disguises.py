"""A list's words scrambled, or without their vowels, so that each fits no other word of it.

They follow from the words alone, so a page can be measured before its puzzle is solved.
"""

from collections.abc import Collection, Iterator, Sequence
from functools import cache, lru_cache
from hashlib import sha256
from itertools import combinations
from typing import NamedTuple

from onceword.catalog.languages import builtin_blocklist, load_language
from onceword.core.letters import Letters
from onceword.core.vowels import is_vowel

BLANK = "_"

_TRIES = 200
_MOST_WEIGHED = 3  # Sets of more letters to give away are built up one letter at a time.


class Disguise(NamedTuple):
    """`in_place` is the word with blanks, where `letters` alone would fit another too."""

    letters: Letters
    in_place: Letters = ()


def shuffled(words: Sequence[str], salt: str, unlike: Sequence[Sequence[str]]) -> list[str]:
    """The same order every time, and none of those that would tell something."""
    order = sorted(words, key=lambda word: sha256(f"{salt} {word}".encode()).digest())
    turns = (order[at:] + order[:at] for at in range(len(order)))
    return next((turn for turn in turns if turn not in unlike), order)


@lru_cache(maxsize=256)
def scrambled(words: tuple[Letters, ...], language: str) -> dict[Letters, Disguise]:
    found, sorted_letters = {}, {word: sorted(word) for word in words}
    for word in words:
        rivals = [w for w in words if w != word and sorted_letters[w] == sorted_letters[word]]
        given = _telling_places(word, rivals, range(len(word)))
        in_place = tuple(letter if at in given else BLANK for at, letter in enumerate(word))
        found[word] = Disguise(_scramble(word, rivals, language), in_place if rivals else ())
    return found


@lru_cache(maxsize=256)
def without_vowels(words: tuple[Letters, ...], language: str) -> dict[Letters, Disguise]:
    """A rude word with blanks still reads as that word, so none of those may fit either."""
    found, skeletons = {}, {word: _skeleton(word) for word in words} | _blocked(language)
    for word in words:
        rivals = [w for w, bones in skeletons.items() if w != word and bones == skeletons[word]]
        vowels = [at for at, letter in enumerate(word) if is_vowel(letter)]
        found[word] = Disguise(_skeleton(word, _telling_places(word, rivals, vowels)))
    return found


def _skeleton(word: Letters, given: Collection[int] = ()) -> Letters:
    return tuple(BLANK if is_vowel(x) and at not in given else x for at, x in enumerate(word))


@cache
def _blocked(language: str) -> dict[Letters, Letters]:
    """Each rude word, with its accents and without, and its skeleton."""
    spell, texts = load_language(language).letters, builtin_blocklist(language)
    words = (spell(text, keep_accents=keep) for text in texts for keep in (False, True))
    return {word: _skeleton(word) for word in words if word}


def _telling_places(word: Letters, rivals: list[Letters], places: Sequence[int]) -> Collection[int]:
    """The fewest places whose letters tell the word from every rival."""

    def left_by(given: Collection[int]) -> int:
        return sum(all(rival[at] == word[at] for at in given) for rival in rivals)

    sets = (each for size in range(_MOST_WEIGHED + 1) for each in combinations(places, size))
    given = next((each for each in sets if not left_by(each)), ())
    while left_by(given):
        given = min(((*given, at) for at in places), key=left_by)
    return given


def _scramble(word: Letters, rivals: list[Letters], language: str) -> Letters:
    letters = set(word)
    rude = ["".join(each) for each in _blocked(language) if letters.issuperset(each)]

    def faults(order: Letters) -> tuple[bool, ...]:
        """The worst first."""
        text = "".join(order)
        is_rude = any(each in text for each in rude)
        return is_rude, order == word, order == word[::-1], order in rivals, order[0] == word[0]

    best = word
    for order in _orders(word):
        best = min(best, order, key=faults)
        if not any(faults(best)):
            break
    return best


def _orders(word: Letters) -> Iterator[Letters]:
    places = [str(at) for at in range(len(word))]
    for attempt in range(_TRIES):
        yield tuple(word[int(at)] for at in shuffled(places, f"{''.join(word)} {attempt}", ()))
