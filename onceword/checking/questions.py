"""Whether a page's questions, and its shaded first letters, are true of its words."""

import re
from collections.abc import Iterator, Sequence

from onceword.checking.keys import Copies
from onceword.checking.report import Finding
from onceword.core.captions import cell_in_words
from onceword.core.language import Language
from onceword.core.letters import Letters, visible
from onceword.core.request import Request
from onceword.core.spelling import Speller
from onceword.core.vowels import is_vowel
from onceword.reading.sighting import Pair, Question

_IN_PLACE = re.compile(r"([^()]+)(?:\(([^()]+)\))?")


def unscrambles_to(shown: str, word: Letters, language: Language) -> bool:
    """Whether an entry has the word's letters, and any in its brackets stand as in the word."""
    found = _IN_PLACE.fullmatch(visible(shown))
    return found is not None and any(
        sorted(found[1]) == sorted("".join(letters))
        and (not found[2] or _fills(found[2], letters, [True] * len(word)))
        for letters in _in_each_case(word, language)
    )


def fills_to(shown: str, word: Letters, language: Language) -> bool:
    """Whether vowels in an entry's blanks make the word."""
    vowels = [*map(is_vowel, word)]
    return any(_fills(visible(shown), letters, vowels) for letters in _in_each_case(word, language))


def _in_each_case(word: Letters, language: Language) -> list[list[str]]:
    return [[visible(case(letter)) for letter in word] for case in (str, language.lower)]


def _fills(shown: str, letters: Sequence[str], may_be_blank: Sequence[bool]) -> bool:
    places = zip(map(re.escape, letters), may_be_blank, strict=True)
    return bool(re.fullmatch("".join(f"(?:{x}|_)" if may else x for x, may in places), shown))


def question_faults(
    request: Request, questions: Sequence[Question], speller: Speller
) -> Iterator[Finding]:
    """Each must suit its answer, which is a word of the puzzle; or, with no key, some such word."""
    words, language = [word.letters for word in request.words], speller.language
    has_key = any(question.answer for question in questions)

    def suits(question: Question, word: Letters) -> bool:
        if question.length:
            return len(word) == question.length
        is_plain = "_" not in question.text and speller.letters(question.text) == word
        return is_plain or any(
            fits(question.text, word, language) for fits in (fills_to, unscrambles_to)
        )

    for question in questions:
        answer, name = speller.letters(question.answer or ""), f"{question.number}. {question.text}"
        if not any(suits(question, word) for word in words if word == answer or not has_key):
            said = f"its answer in the key, {question.answer!r}" if answer else "any answer"
            yield Finding(kind="key-mismatch", detail=f"{name!r} does not fit {said}")


def first_letter_faults(
    request: Request, shaded: frozenset[Pair], copies: Copies
) -> Iterator[Finding]:
    """Each listed word must start on a shaded cell, and each of those must start a word."""
    spare = set(shaded)
    for word, some in zip(request.words, copies, strict=True):
        ends = (0, -1) if word.letters == word.letters[::-1] else (0,)
        starts = set(request.shape.points_of([path[end] for path, _ in some for end in ends]))
        spare -= starts
        if some and not word.secret and shaded.isdisjoint(starts):
            detail = "does not have its first letter shaded"
            yield Finding(kind="key-mismatch", word="".join(word.letters), detail=detail)
    for row, col in sorted(spare) if all(copies) else ():
        detail = f"no word starts at the shaded letter in {cell_in_words(row, col)}"
        yield Finding(kind="key-mismatch", detail=detail, cells=(((row, col),),))
