"""From a puzzle seen in a file to a case that can be judged, and to its verdict."""

import os
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import chain

from onceword.catalog.choosing import language_for, usual_language
from onceword.catalog.languages import languages_in
from onceword.checking.doubt import weighed
from onceword.checking.report import CheckedPuzzle
from onceword.checking.validator import Case, findings
from onceword.checking.variants import (
    WITH_COUNT,
    as_spelt_in,
    standing,
    with_joiners_of,
    without_count,
)
from onceword.core.captions import counted
from onceword.core.errors import InputError
from onceword.core.files import Source, words_beside
from onceword.core.geometry import Shape
from onceword.core.letters import Letters, graphemes, letters_and_digits, why_not_text
from onceword.core.limits import MOST_LETTERS, MOST_WORDS, check_count, check_size
from onceword.core.puzzle import Entry, WordList
from onceword.core.request import Request, Word
from onceword.core.spelling import Speller
from onceword.reading.pages import MAY_COMBINE
from onceword.reading.reader import Reader, read_puzzles
from onceword.reading.sighting import KeyLine, Reading, Sighting, Stated
from onceword.spec.puzzle import CheckSpec, PromiseSpec, RulesSpec, WordsSpec
from onceword.wordlists.given import blocked_words, builtin_avoided, flagged_entries, given_words
from onceword.wordlists.named_lists import quoted

_NO_LIST = "the grid has no word list; give one with --words, or in NAME.words beside the file"
_UNNAMED = "no list or solution names {} of the puzzle; give all with --words"
_NO_RULES = "its rules are in other words than Onceword's; give --directions, and any --wrap"


def read_cases(
    source: Source,
    spec: PromiseSpec,
    given: WordList | None = None,
    *,
    has_grid: bool = False,
    read: Reader = read_puzzles,
) -> tuple[list[Case], Reading]:
    """The cases of a file. A puzzle that makes no case joins the reading's unreadable ones.

    `given` is the spec's words, if they are read already. `has_grid` lets any size count as one.
    """
    reading = read(source, spec.encoding, has_grid=has_grid)
    asked = given or (asked_for(source, spec) if reading.sightings else WordList(()))
    cases, unreadable = [], list(reading.unreadable)
    for sighting in reading.sightings:
        try:
            cases.append(case_for(sighting, spec, asked.entries))
        except InputError as error:
            unreadable.append((sighting.page, error))
    return cases, Reading(reading.sightings, tuple(unreadable), reading.notes + asked.notes)


def asked_for(source: Source, spec: WordsSpec) -> WordList:
    """The words given, or else those of a file NAME.words beside the puzzle."""
    if spec.has_words:
        return given_words(spec)
    beside = words_beside(source)
    if source == "-" or not os.access(beside, os.F_OK):
        return WordList(())
    return given_words(replace(spec, words_file=beside))


def case_for(sighting: Sighting, spec: PromiseSpec, asked: Sequence[Entry] = ()) -> Case:
    """The case for the listed, asked-for and keyed words. A flag overrides what the file states."""
    sighting = _without_odd_entries(sighting)
    entries = [*sighting.words, *asked]
    if not (entries or sighting.key):
        raise InputError(_NO_LIST, kind="no-list")
    if stated := sighting.stated:
        spec = _with_statement(spec, stated)
        if not stated.rules_are_known and spec.directions is None and spec.wrap is None:
            raise InputError(_NO_RULES, option="directions")
    speller = speller_for(sighting, [each.text for each in entries or sighting.key], spec)
    rules = spec.rules(speller.language, stated.rules if stated else None)
    shape = Shape.of(sighting.grid)
    check_size(shape.rows, shape.cols, rules, finding=True)
    words, copies = _words_and_copies(entries, speller, counts=not stated)
    key = _keyed(sighting.key, words, speller, whole_list=sighting.unnamed is not None)
    if sighting.unnamed and not sighting.solution:
        known = len(words) - len(speller.words(sighting.words)[0])
        if (unknown := len(sighting.unnamed) - known) > 0:
            raise InputError(_UNNAMED.format(counted(unknown, "word")), kind="no-list")
    check_count(len(words), MOST_WORDS, "words")
    absent = speller.words(flagged_entries("--absent", spec.absent))[0] if spec.absent else []
    grid, spelt = as_spelt_in(sighting.grid, [*words, *absent], speller, rules)
    solution = sighting.solution
    if grid != sighting.grid:
        shape, solution = Shape.of(grid), solution and with_joiners_of(grid, solution)
    if sighting.doubtful:
        sought = {word.letters for word in words}
        unsought = [text for text in sighting.doubtful if speller.letters(text) not in sought]
        sighting = replace(sighting, doubtful=tuple(dict.fromkeys(unsought)))
    return Case(
        sighting=sighting,
        request=Request(
            words=tuple(spelt[: len(words)]),
            shape=shape,
            rules=rules,
            fill=(),
            absent=tuple(spelt[len(words) :]),
            blocked=blocked_words(spec, speller)[0],
            avoided=builtin_avoided(speller)
            if isinstance(spec, CheckSpec) and spec.sensitive
            else (),
            message=speller.of_option("message", spec.message),
            camouflage=spec.camouflage or 0,
        ),
        cells=speller.cells(grid),
        copies=tuple([copies.get(word.letters, 1) for word in words]),
        key=key,
        solution=solution and Shape.of(solution).grid(speller.cells(solution)),
        language=speller.language,
        keep_accents=speller.keep_accents,
    )


def _without_odd_entries(sighting: Sighting) -> Sighting:
    """The puzzle, with each entry of someone else's list that can be no word set aside."""
    odd = [] if sighting.stated else [each.text for each in sighting.words if _is_odd(each.text)]
    if not odd:
        return sighting
    return replace(
        sighting,
        words=tuple(each for each in sighting.words if each.text not in odd),
        ignored=(*sighting.ignored, *odd),
        doubtful=(*sighting.doubtful, *odd),
    )


@lru_cache(maxsize=1 << 13)
def _is_odd(text: str) -> bool:
    is_plain = not MAY_COMBINE.search(text)
    letters = [*filter(str.isalnum, text)] if is_plain else graphemes(letters_and_digits(text))
    return not 2 <= len(letters) <= MOST_LETTERS or bool(why_not_text(text))


def doubt_about(case: Case) -> str:
    """Why a puzzle is not fully checked, if it is not."""
    if not (texts := case.sighting.doubtful):
        return ""
    if all(map(_is_odd, texts)):
        return f"{quoted(texts)} cannot be looked for, as a word has 2 to {MOST_LETTERS} letters"
    them = "them" if len(texts) > 1 else "it"
    return f"{quoted(texts)} may belong to the list; if so, give {them} with --words"


def judged(case: Case, source: str, *, strict: bool) -> CheckedPuzzle:
    found = findings(case)
    found = [replace(each, severity="error") for each in found] if strict else found
    shape, sighting = case.request.shape, case.sighting
    return CheckedPuzzle(
        source=source,
        page=sighting.page,
        title=sighting.title,
        rows=shape.rows,
        cols=shape.cols,
        words=len(case.request.words),
        findings=tuple(weighed(case, found, strict=strict)),
        grid=sighting.grid,
        ignored=sighting.ignored,
        as_read=sighting.as_read if sighting.picture else None,
    )


def speller_for(sighting: Sighting, texts: Sequence[str], spec: RulesSpec) -> Speller:
    """The language stated, or else the likeliest for the words that the grid bears out."""
    likely = Speller(language_for(texts, spec.language), bool(spec.keep_accents))
    usual = likely if spec.language else replace(likely, language=usual_language(texts))
    if not sighting.stated or sighting.stated.language:
        if likely == usual:
            return usual
        # Many generators drop every accent, whatever the language.
        return max(likely, usual, key=lambda speller: standing(sighting.grid, texts, speller))
    # A page of ours names no language, so it gets the first whose alphabet its grid is in.
    shown = set(filter(None, chain.from_iterable(sighting.grid)))
    if "".join([*shown, *texts]).isascii():
        return usual
    languages = [likely.language, *([] if spec.language else languages_in(usual.language.script))]
    keeps = (False, True) if spec.keep_accents is None else (spec.keep_accents,)

    def misfits(speller: Speller) -> int:
        language, cells = speller.language, speller.cells((tuple(shown),))
        folded = sum(
            cell != language.cell(seen, keep_accents=True)
            or seen not in (cell, language.lower(cell or ""))
            for seen, cell in zip(shown, cells, strict=True)
        )
        return folded + len(set(chain.from_iterable(map(speller.letters, texts))).difference(cells))

    return min((Speller(each, keep) for keep in keeps for each in languages), key=misfits)


@lru_cache(maxsize=16)
def _with_statement(spec: PromiseSpec, stated: Stated) -> PromiseSpec:
    return replace(
        spec,
        language=spec.language or stated.language,
        keep_accents=stated.keep_accents if spec.keep_accents is None else spec.keep_accents,
        no_blocklist=spec.no_blocklist or not stated.blocklist,
        absent=(*stated.absent, *spec.absent),
        message=(stated.message or None) if spec.message is None else spec.message,
        camouflage=stated.camouflage if spec.camouflage is None else spec.camouflage,
    )


def _words_and_copies(
    entries: list[Entry], speller: Speller, *, counts: bool
) -> tuple[list[Word], dict[Letters, int]]:
    """`dove (2)` is to stand twice, unless the number after every word is just its length."""
    if not (counts and ")" in [entry.text[-1:] for entry in entries]):
        return speller.words(entries)[0], {}
    matches = [WITH_COUNT.fullmatch(entry.text) for entry in entries]
    copies = {speller.letters(match[1]): int(match[2]) for match in matches if match}
    if len(copies) > 1 and all(len(letters) == times for letters, times in copies.items()):
        copies = {}
    plain = (replace(entry, text=without_count(entry.text)) for entry in entries)
    return speller.words(plain)[0], copies


def _keyed(
    lines: Sequence[KeyLine], words: list[Word], speller: Speller, *, whole_list: bool
) -> tuple[tuple[int, KeyLine], ...]:
    """Each line with its word. A word that only the key names is added to `words`.

    It is a secret if the key says so, or beside a list that may leave secrets unmarked.
    """
    if not lines:
        return ()
    indexes = {word.letters: index for index, word in enumerate(words)}
    spelt = [speller.letters(line.text) for line in lines]
    backwards = sum(each[::-1] in indexes for each in spelt) > sum(map(indexes.__contains__, spelt))
    keyed, has_a_list = [], bool(words) and not whole_list
    for line, letters in zip(lines, spelt, strict=True):
        text = line.text
        if backwards and not whole_list:
            text, letters = "".join(reversed(graphemes(text))), letters[::-1]
        if letters not in indexes:
            (word,), _ = speller.words([Entry(text, origin="the answer key")])
            indexes[letters] = len(words)
            words.append(replace(word, secret=line.secret or has_a_list))
        keyed.append((indexes[letters], line))
    return tuple(keyed)
