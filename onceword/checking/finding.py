"""Find words in any grid."""

import os
from collections.abc import Sequence
from dataclasses import replace
from typing import TypeGuard

from onceword.checking.cases import speller_for
from onceword.checking.found import Found, FoundWord
from onceword.checking.loading import chosen, reading_notes
from onceword.checking.validator import limited
from onceword.checking.variants import as_spelt_in, variants
from onceword.core.errors import InputError, Note
from onceword.core.files import Source, check_destination, source_name, write_atomically
from onceword.core.geometry import Shape, board_for
from onceword.core.limits import MOST_WORDS, check_count, check_size
from onceword.core.puzzle import Entry, Grid, Occurrence, Puzzle
from onceword.core.request import Word
from onceword.core.rules import Rules
from onceword.core.spelling import Speller
from onceword.reading.reader import Rows, read_puzzles, sighting_of
from onceword.reading.sighting import Sighting
from onceword.solvers.search.searcher import Searcher
from onceword.spec.puzzle import FindSpec
from onceword.wordlists.given import given_words


def find_words(grid: Source | Puzzle | Rows, spec: FindSpec, output: Source | None = None) -> Found:
    """Every occurrence of every word. What the spec leaves open, the grid's file may state.

    If the grid is a picture, the words are drawn on a copy of it at any `output`.
    """
    if output:
        from onceword.checking.annotating import annotated, picture_format

        format = picture_format(output)
        check_destination(output, [*spec.inputs(), *([grid] if _is_a_file(grid) else [])])
    if grid == "-" and "-" in (spec.words_file, *spec.words):
        raise InputError("the grid and the words cannot both come from standard input")
    seen, notes = _read(grid, spec.encoding)
    asked = given_words(spec)
    subject, entries, inherited = seen.grid, asked.entries or seen.words, None
    if stated := seen.stated:
        keeps = stated.keep_accents if spec.keep_accents is None else spec.keep_accents
        spec = replace(spec, language=spec.language or stated.language, keep_accents=keeps)
        inherited = stated.rules
    if not entries:
        raise InputError("there are no words to find: give them as arguments or with --words")
    speller = speller_for(seen, [entry.text for entry in entries], spec)
    rules = spec.rules(speller.language, inherited)
    check_size(len(subject), len(subject[0]), rules, finding=True)
    if not rules.classic:
        check_count(len(entries), MOST_WORDS, "words")
    sought, repeats = speller.words(entries)
    found = _search(subject, rules, sought, speller)
    notes = (*notes, *reading_notes(seen, with_words=not asked.entries), *asked.notes, *repeats)
    result = Found(grid=subject, rules=rules, words=found, notes=notes)
    if output:
        write_atomically(output, annotated(seen, result, format))
    return result


def _is_a_file(grid: object) -> TypeGuard[Source]:
    return isinstance(grid, str | os.PathLike)


def _search(
    grid: Grid, rules: Rules, words: Sequence[Word], speller: Speller
) -> tuple[FoundWord, ...]:
    """Where each word stands in someone else's grid, whatever its case and accents."""
    grid, _ = as_spelt_in(grid, words, speller, rules)
    board, cells = board_for(Shape.of(grid), rules), speller.cells(grid)
    held = set(cells)
    spellings = [
        (index, letters)
        for index, word in enumerate(words)
        for letters in variants(word.text, speller)
        if held.issuperset(letters)
    ]
    searcher = Searcher(board, cells)
    hits = limited(searcher.find(tuple(letters for _, letters in spellings)))
    found: list[dict[Occurrence, int]] = [{} for _ in words]
    for spelling, placement in sorted(hits, key=lambda hit: board.occurrence(hit[1])):
        found[spellings[spelling][0]][board.occurrence(placement)] = len(placement.path)
    return tuple(
        FoundWord(word.text, "".join(word.letters), tuple(lengths), tuple(lengths.values()))
        for word, lengths in zip(words, found, strict=True)
    )


def _read(grid: Source | Puzzle | Rows, encoding: str) -> tuple[Sighting, Sequence[Note]]:
    notes: Sequence[Note] = ()
    if _is_a_file(grid):
        reading = read_puzzles(grid, encoding, any_size=True)
        seen, notes = chosen(reading, None, source_name(grid))
    else:
        seen = sighting_of(grid)
    if seen.puzzle:  # Its secret words are sought too.
        seen = replace(seen, words=tuple(Entry(word.text) for word in seen.puzzle.words))
    elif seen.unnamed:  # Its solution names the words that its clues stand for.
        seen = replace(seen, words=tuple(Entry(line.text) for line in seen.key) or seen.words)
    return seen, notes
