"""What is wrong with each entry of a list, for showing beside it."""

from collections.abc import Iterator, Sequence

from onceword.catalog.choosing import choose_speller
from onceword.core.errors import InputError
from onceword.core.puzzle import Entry
from onceword.core.request import Word
from onceword.spec.puzzle import RulesSpec

_MOST_COMPARED = 300  # A longer list is a pool, whose draws avoid words inside others.


def entry_faults(entries: Sequence[Entry], spec: RulesSpec) -> Iterator[tuple[int, bool, str]]:
    """Each faulty entry's index, whether the fault stops the puzzle, and the cause."""
    speller, _ = choose_speller([each.text for each in entries], spec.language, spec.keep_accents)
    words: dict[str, tuple[int, Word]] = {}
    for index, entry in enumerate(entries):
        try:
            (word,), _ = speller.words([Entry(entry.text, entry.clue)])
        except InputError as error:
            yield index, True, str(error)
            continue
        first, same = words.setdefault(word.both_ways[0], (index, word))
        if first != index:
            yield index, False, f"it has the same letters as {same.text!r}, so they are one entry"
    for index, word in words.values() if len(words) <= _MOST_COMPARED else ():
        hosts = (host for _, host in words.values() if host is not word and host.spells(word))
        if host := next(hosts, None):
            yield index, False, f"it can also be read inside {host.text!r}"
