"""The words that a passage hides."""

import re
from dataclasses import replace
from functools import partial

from onceword.catalog.choosing import language_for
from onceword.core.errors import InputError
from onceword.core.language import Language
from onceword.core.passage import marked_words, pieces, without_marks, word_spans
from onceword.core.puzzle import Entry, WordList
from onceword.core.spelling import Speller
from onceword.spec.puzzle import GridSpec
from onceword.wordlists.given import builtin_blocked

USUAL_COUNT = 15
"""The most that are chosen from a passage, unless a count or a preset says otherwise."""

_LONGEST = 15
_FEW = 8  # Words of three letters make up a passage's to so many.
_ELISION = re.compile(r"['’](?!s\b)\w")  # What stands before it is no word, as in "doesn't".


def named_in(passage: str, spec: GridSpec, own: WordList) -> WordList:
    """Those that are marked, and the user's own, each of which the passage must hold."""
    language = language_for([passage], spec.language)
    spell = partial(language.letters, keep_accents=bool(spec.keep_accents))
    wanted = {"".join(spell(entry.text)): entry for entry in own.entries}
    held = {piece.letters for piece in pieces(passage, wanted, spell)}
    if absent := [entry for letters, entry in wanted.items() if letters not in held]:
        lines = (f"{e.origin or '--passage'}: {e.text!r} is not in the passage" for e in absent)
        raise InputError("\n".join(lines), kind="option", option="passage")
    # Words that differ by an accent both go on, so that the speller says if it makes them one.
    accented = partial(language.letters, keep_accents=True)
    entries, seen = list(own.entries), {accented(entry.text) for entry in own.entries}
    for text in marked_words(passage):
        if accented(text) not in seen:
            seen.add(accented(text))
            entries.append(Entry(text, origin="--passage"))
    return replace(own, entries=tuple(entries))


def to_choose_from(passage: str, spec: GridSpec) -> WordList:
    """The passage's telling words; and lesser ones, as far as a count needs them."""
    text = without_marks(passage)
    texts = [text[start:end] for start, end in word_spans(text) if not _ELISION.match(text, end)]
    language = language_for(texts, spec.language)
    words = {"".join(language.letters(each)): each for each in reversed(texts)}
    ranks = {w: _rank(w, words, language) for w in reversed(words) if 2 < len(w) <= _LONGEST}
    if not ranks:
        fault = f"no word of {passage[:30]!r} is fit to hide; mark the words *so*"
        raise InputError(fault, kind="option", option="passage")
    best_first = sorted(ranks, key=lambda word: (ranks[word], -len(word)))
    good, fair = (sum(rank <= worst for rank in ranks.values()) for worst in (0, 1))
    enough = max(good, spec.count or min(fair, _FEW) or _FEW)
    return WordList(tuple(Entry(words[word]) for word in best_first[:enough]))


def _rank(word: str, words: dict[str, str], language: Language) -> int:
    """0 for a word that is good to hide, and more for each worse kind."""
    is_nested = any(word != other and (word in other or word[::-1] in other) for other in words)
    if is_nested or tuple(word) in builtin_blocked(Speller(language)):
        return 3
    return 2 if words[word].lower() in language.common else int(len(word) < 4)
