"""Which language a list is in, judged by its letters, and how its words are then spelt."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache
from math import log

from onceword.catalog.languages import (
    ENGLISH,
    builtin_blocklist,
    is_unlisted,
    languages_in,
    load_language,
    unlisted_in,
)
from onceword.catalog.themes import load_theme, theme_names
from onceword.core.errors import Note
from onceword.core.language import Language
from onceword.core.letters import Letters, letters_and_digits, script_of
from onceword.core.spelling import Speller

# Shares of a Latin list's entries that have a letter beyond A to Z. Fewer are borrowed words.
_LEAST_SHARE = 0.05
_LEAST_SHARE_IF_UNLISTED = 0.2
_MOST_SHARE_OF_LOANS = 0.3  # Up to this share, they may be foreign words in an English list.
_LEAST_SHARE_KNOWN = 1 / 3  # Fewer English words may be ones that languages share, like "lion".
_DOUBT_OF_THE_REST = 4  # By so much log-likelihood, the other entries may seem English by chance.
# Of such entries, a language may leave one in this many unexplained, if there are at least four.
_ENTRIES_FOR_A_STRAY = 20
_FEWEST_WITH_A_STRAY = 4
_WEIGHT_OF_A_STRANGER = 0.004  # In percent of running text, for a letter that a language lacks.
# Added to the log-likelihood of English where the accents may all be those of names, as in Bogotá.
_BENEFIT_OF_NAMES = 12
# Added to that of the language of a list's whole file, since a short list is weak evidence.
_BENEFIT_OF_THE_FILE = 12


def choose_speller(
    texts: Sequence[str],
    code: str | None,
    keep_accents: bool | None = None,
    of_the_file: Language | None = None,
) -> tuple[Speller, list[Note]]:
    """The speller for a new puzzle, with a note on each choice that was left open.

    `of_the_file` is the likeliest language of all the lists that these texts came with.
    """
    language, notes = language_for(texts, code), []
    if code is None and of_the_file and _may_be_in(of_the_file, texts, language):
        language = of_the_file
    if code is None and language.code != ENGLISH:
        choice = f"are {language.name} ({language.code}); --language chooses another"
        if is_unlisted(language):
            choice = "are in no built-in language, so the fill follows the words"
        notes.append(Note("read-as", f"By their letters, the words {choice}", "language"))
    if keep_accents is None and (rude := _rude_when_folded(texts, language)):
        why = f"Accents are kept, as {rude!r} would be a rude word without them"
        return Speller(language, keep_accents=True), [*notes, Note("read-as", why, "keep_accents")]
    return Speller(language, bool(keep_accents)), notes


def language_for(texts: Iterable[str], code: str | None) -> Language:
    """The language named or, with no code, the likeliest for these entries."""
    if code is not None:
        return load_language(code)
    texts = list(dict.fromkeys(texts))
    usual = usual_language(texts)
    if usual.code == ENGLISH:
        return _latin_language(texts, usual)
    if is_unlisted(usual):
        return usual
    text = " ".join(texts)
    fitting = (each for each in languages_in(usual.script) if _has_every_letter(each, text))
    return next(fitting, unlisted_in(usual.script))


def usual_language(texts: Iterable[str]) -> Language:
    """The first language of the script that most letters are in."""
    english, text = load_language(ENGLISH), " ".join(texts)
    if text.isascii():
        return english
    scripts = Counter(map(script_of, filter(str.isalpha, letters_and_digits(text))))
    script = max(sorted(scripts), key=scripts.__getitem__, default=english.script)
    return next(iter(languages_in(script)), load_language("und"))


def _may_be_in(language: Language, texts: Sequence[str], likeliest: Language) -> bool:
    """Whether a list fits the language of its file nearly as well as it fits its likeliest."""
    if language.script != likeliest.script or is_unlisted(language):
        return False
    english = load_language(ENGLISH)
    if language.script != english.script:
        return _has_every_letter(language, " ".join(texts))
    if any(_marked_letters(text, english) - _written(language).keys() for text in texts):
        return False
    typed = _latin_letters(texts)
    return _likelihood(language, typed) + _BENEFIT_OF_THE_FILE >= _likelihood(likeliest, typed)


def _has_every_letter(language: Language, text: str) -> bool:
    own = {letter for letter in language.letters(text) if script_of(letter) == language.script}
    return own <= dict(language.frequencies).keys()


def _latin_language(texts: list[str], english: Language) -> Language:
    """English, unless several entries have letters that speak for another language."""
    marked = {text: marks for text in texts if (marks := _marked_letters(text, english))}
    if len(marked) < max(2, _LEAST_SHARE * len(texts)):
        return english
    strays = max(len(marked) // _ENTRIES_FOR_A_STRAY, len(marked) >= _FEWEST_WITH_A_STRAY)
    fitting = [
        language
        for language in languages_in(english.script)
        if sum(not marks <= _written(language).keys() for marks in marked.values()) <= strays
    ]
    if not fitting:
        is_foreign = len(marked) >= _LEAST_SHARE_IF_UNLISTED * len(texts)
        return unlisted_in(english.script) if is_foreign else english
    typed, plain = _latin_letters(texts), _latin_letters(t for t in texts if t not in marked)
    if len(marked) <= _MOST_SHARE_OF_LOANS * len(texts):
        # A few foreign words would outweigh the rest, so the rest must bear the language out.
        if sum(text.lower() in _theme_words() for text in texts) >= _LEAST_SHARE_KNOWN * len(texts):
            return english
        least = _likelihood(english, plain) - _DOUBT_OF_THE_REST
        fitting = [language for language in fitting if _likelihood(language, plain) >= least]
    scores = {language: _likelihood(language, typed) for language in (english, *fitting)}
    if 2 * len(marked) <= len(texts) and all(map(str.istitle, marked)):
        scores[english] += _BENEFIT_OF_NAMES
    return max(scores, key=scores.__getitem__)


def _marked_letters(text: str, english: Language) -> set[str]:
    """An entry's Latin letters beyond A to Z, but for those of words that English has borrowed."""
    if text.isascii():
        return set()
    words = re.findall(r"\w+", unicodedata.normalize("NFC", text))
    own = letters_and_digits(" ".join(w for w in words if w.lower() not in english.borrowed))
    return {letter for letter in own if not letter.isascii() and _is_latin(letter)}


@cache
def _theme_words() -> set[str]:
    """Some thousands of everyday English words."""
    entries = (entry for name in theme_names() for entry in load_theme(name).as_list.entries)
    return {word for entry in entries for word in entry.text.lower().split() if word.isascii()}


def _latin_letters(texts: Iterable[str]) -> Counter[str]:
    return Counter(filter(_is_latin, letters_and_digits(" ".join(texts))))


def _is_latin(character: str) -> bool:
    return script_of(character) == "LATIN"


@cache
def _written(language: Language) -> dict[str, float]:
    """Every letter of the language's own words, in both cases, with its weight."""
    capitals = dict(language.frequencies + language.accents)
    return capitals | {language.lower(letter): weight for letter, weight in capitals.items()}


def _likelihood(language: Language, typed: Counter[str]) -> float:
    """The logarithm of the chance of these letters, but for a constant."""
    weights = _written(language)
    return sum(n * log(weights.get(letter, _WEIGHT_OF_A_STRANGER)) for letter, n in typed.items())


def _rude_when_folded(texts: Iterable[str], language: Language) -> str | None:
    """An entry that only the loss of an accent makes rude.

    It may be so in this language, or in one for which the accent makes another letter.
    """
    for text in (text for text in texts if not text.isascii()):
        folded, kept = language.letters(text), language.letters(text, keep_accents=True)
        lost = set(kept).difference(folded)
        for reader in languages_in(language.script) if lost else ():
            if reader == language or lost & dict(reader.frequencies).keys():
                as_written, as_folded = _rude_words(reader)
                if folded in as_folded and kept not in as_written:
                    return text
    return None


@cache
def _rude_words(language: Language) -> tuple[set[Letters], set[Letters]]:
    """The blocklist with its accents, and as the language folds it."""
    texts = builtin_blocklist(language.code)
    as_written = {language.letters(text, keep_accents=True) for text in texts}
    return as_written, set(map(language.letters, texts))
