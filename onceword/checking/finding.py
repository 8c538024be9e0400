"""Find words in any grid."""

import os
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Unpack

from onceword.catalog.languages import language_for
from onceword.checking.found import Found, FoundWord
from onceword.checking.loading import chosen
from onceword.checking.validator import limited
from onceword.core.errors import InputError
from onceword.core.files import Source, source_name
from onceword.core.geometry import Board, Shape, board_for
from onceword.core.limits import MOST_WORDS, check_count, check_size
from onceword.core.option import checked
from onceword.core.options import FindOptions
from onceword.core.puzzle import Entry, Grid, Occurrence, Puzzle
from onceword.core.request import Word
from onceword.reading.reader import Rows, read_puzzles, sighting_of
from onceword.reading.sighting import Sighting
from onceword.solvers.search.searcher import Searcher
from onceword.spec.settings import Settings, rules_from
from onceword.words import Speller, as_arguments, given_words


def find(
    grid: Source | Puzzle | Rows, words: Iterable[str] = (), **options: Unpack[FindOptions]
) -> Found:
    """Every occurrence of every word. `grid` is a file's name, a puzzle, or a list of rows.

    A file supplies its words where none are given; one of Onceword's own, its rules and language.
    """
    settings = checked(options, FindOptions) | as_arguments(words)
    if grid == "-" and "-" in (settings.get("words_file"), *settings.get("words", ())):
        raise InputError("the grid and the words cannot both come from standard input")
    seen, notes = _read(grid, settings)
    asked = given_words(settings)
    subject, entries, inherited = seen.grid, asked.entries or seen.words, None
    if stated := seen.stated:
        settings = {"language": stated.language, "keep_accents": stated.keep_accents} | settings
        inherited = stated.rules
    if not entries:
        raise InputError("there are no words to find: give them as arguments or with --words")
    language = language_for((entry.text for entry in entries), settings.get("language"))
    rules = rules_from(settings, language, inherited)
    check_size(len(subject), len(subject[0]), rules, finding=True)
    if not rules.classic:
        check_count(len(entries), MOST_WORDS, "words")
    speller = Speller(language, settings.get("keep_accents", False))
    sought, repeats = speller.words(entries)
    found = _search(board_for(Shape.of(subject), rules), subject, sought, speller)
    return Found(grid=subject, rules=rules, words=found, notes=(*notes, *asked.notes, *repeats))


def _search(
    board: Board, grid: Grid, words: Sequence[Word], speller: Speller
) -> tuple[FoundWord, ...]:
    """Where each word stands in someone else's grid, whatever its case and accents."""
    language, keep = speller.language, speller.keep_accents
    spellings = [
        (index, letters)
        for index, word in enumerate(words)
        for letters in language.spellings(word.text, keep_accents=keep)
        if len(letters) > 1
    ]
    searcher = Searcher(board, speller.cells(grid))
    hits = limited(searcher.find(tuple(letters for _, letters in spellings)))
    found: list[dict[Occurrence, int]] = [{} for _ in words]
    for spelling, placement in sorted(hits, key=lambda hit: board.occurrence(hit[1])):
        found[spellings[spelling][0]][board.occurrence(placement)] = len(placement.path)
    return tuple(
        FoundWord(word.text, "".join(word.letters), tuple(lengths), tuple(lengths.values()))
        for word, lengths in zip(words, found, strict=True)
    )


def _read(grid: Source | Puzzle | Rows, settings: Settings) -> tuple[Sighting, Sequence[str]]:
    notes: Sequence[str] = ()
    if isinstance(grid, str | os.PathLike):
        reading = read_puzzles(grid, settings.get("encoding", "utf-8"), any_size=True)
        seen, notes = chosen(reading, None, source_name(grid))
    else:
        seen = sighting_of(grid)
    if seen.puzzle:  # Its secret words are sought too.
        seen = replace(seen, words=tuple(Entry(word.text) for word in seen.puzzle.words))
    return seen, notes
