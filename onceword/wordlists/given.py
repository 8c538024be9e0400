"""The words that a spec gives: as arguments, in a file, with a flag, or to be blocked."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache

from onceword.catalog.languages import builtin_blocklist, sensitive_words
from onceword.core.errors import Note
from onceword.core.files import Source
from onceword.core.letters import Letters
from onceword.core.limits import MOST_POOL_WORDS, check_count
from onceword.core.puzzle import Entry, WordList
from onceword.core.spelling import Speller
from onceword.spec.puzzle import ListFileSpec, PromiseSpec, WordsSpec
from onceword.wordlists.entries import parse_entry

_LIKE_A_FILE = re.compile(r"(?i)\.(txt|csv|tsv|json|words)$")
_LIKE_A_LIST = re.compile(r"[^\W\d][,;]\w|[,;].*[,;]")


def given_words(spec: WordsSpec) -> WordList:
    """The words given one by one, then those of the file. A lone "-" is standard input."""
    typed, sources = list(spec.words), [spec.words_file] if spec.words_file else []
    if typed == ["-"] and "-" not in sources:
        sources.append(typed.pop())
    lists = [_read(source, spec) for source in sources]
    entries = (*map(parse_entry, typed), *(entry for each in lists for entry in each.entries))
    check_count(len(entries), MOST_POOL_WORDS, "entries")
    title = next((each.title for each in lists if each.title), None)
    notes = (*_slips(entries[: len(typed)]), *(note for each in lists for note in each.notes))
    return WordList(entries, title, notes)


def flagged_entries(flag: str, texts: Iterable[str]) -> list[Entry]:
    """The entries of a repeatable flag such as --absent."""
    return [parse_entry(text, flag) for text in texts]


def blocked_words(spec: PromiseSpec, speller: Speller) -> tuple[tuple[Letters, ...], list[Note]]:
    """The built-in blocklist with the user's own, and notes on reading those."""
    blocked = () if spec.no_blocklist else builtin_blocked(speller)
    if not spec.blocklist:
        return blocked, []
    stated = ListFileSpec(encoding=spec.encoding, layout="list")
    lists = [_read(source, stated) for source in spec.blocklist]
    own, _ = speller.words(entry for each in lists for entry in each.entries)
    check_count(len(own), MOST_POOL_WORDS, "blocked words")
    notes = [note for each in lists for note in each.notes]
    return tuple(dict.fromkeys([*blocked, *(word.letters for word in own)])), notes


@lru_cache(maxsize=16)
def builtin_blocked(speller: Speller) -> tuple[Letters, ...]:
    return _spelt(builtin_blocklist(speller.language.code), speller)


@lru_cache(maxsize=16)
def builtin_avoided(speller: Speller) -> tuple[Letters, ...]:
    return _spelt(sensitive_words(speller.language.code), speller)


def _spelt(texts: tuple[str, ...], speller: Speller) -> tuple[Letters, ...]:
    # With accents kept, the fill can still spell a word without them.
    return tuple(
        dict.fromkeys([*map(speller.letters, texts), *map(speller.language.letters, texts)])
    )


def _read(source: Source, stated: ListFileSpec) -> WordList:
    from onceword.wordlists.collection import read_list

    return read_list(source, stated)


def _slips(typed: Iterable[Entry]) -> Iterator[Note]:
    """Notes on arguments that were probably not meant as one word."""
    for entry in typed:
        if _LIKE_A_FILE.search(entry.text):
            advice = "is taken as a word; to read a file, put --words before it"
            yield Note("entry", f"{entry.text!r} {advice}", "words")
        elif _LIKE_A_LIST.search(entry.text):
            advice = "is one entry; give several words as separate arguments"
            yield Note("entry", f"{entry.text!r} {advice}", "words")
