"""A puzzle from any file that `check` reads."""

from collections.abc import Iterator
from dataclasses import replace

from onceword.catalog.languages import load_language
from onceword.checking.cases import asked_for, case_for
from onceword.checking.validator import Case, Validator
from onceword.core.errors import InputError, Note
from onceword.core.files import Source, source_name
from onceword.core.puzzle import PlacedWord, Puzzle
from onceword.puzzle_file import check_key
from onceword.reading.reader import read_puzzles
from onceword.reading.sighting import Reading, Sighting
from onceword.spec.option import flag_of
from onceword.spec.puzzle import LoadSpec, PromiseSpec


def load_puzzle(source: Source, spec: LoadSpec) -> Puzzle:
    """One of our own puzzles as it is stored, or another's with a key worked out from its grid."""
    name = source_name(source)
    reading = read_puzzles(source, spec.encoding, has_grid=bool(spec.words_file))
    sighting, notes = chosen(reading, spec.page, name)
    if sighting.puzzle:
        check_key(sighting.puzzle, name)
        unused = (note.within(name) for note in _overruled(spec, sighting.puzzle))
        return replace(sighting.puzzle, notes=(*notes, *unused))
    try:
        asked = asked_for(source, spec)
        puzzle = _solved(case_for(sighting, spec.part(PromiseSpec), asked.entries))
    except InputError as error:
        raise error.within(name) from None
    return replace(puzzle, notes=notes + puzzle.notes)


def chosen(reading: Reading, page: int | None, name: str) -> tuple[Sighting, tuple[Note, ...]]:
    """The first puzzle of a file or of one page, with remarks on what is passed over."""
    sightings = [each for each in reading.sightings if page in (None, each.page)]
    faults = [
        f"{name}, page {at}: {why}" if at else f"{name}, {why}"
        for at, why in reading.unreadable
        if page in (None, at)
    ]
    if not sightings:
        place = name if page is None else f"{name}, page {page}"
        none = f"{place}: no puzzle was found, as there is no grid with one row of letters a line"
        raise InputError(faults[0] if faults else none)
    notes = [*(Note("reading", fault) for fault in faults), *reading.notes]
    if len(sightings) > 1:
        notes.append(Note("reading", f"{name} holds {len(sightings)} puzzles; this is the first"))
    return sightings[0], tuple(notes)


def _overruled(spec: LoadSpec, puzzle: Puzzle) -> Iterator[Note]:
    """A note on each option for reading another's file that differs from what ours states."""
    rules = spec.rules(load_language(puzzle.language), puzzle.rules)
    differs = {
        "words_file": spec.has_words,
        "language": spec.language not in (None, puzzle.language),
        "keep_accents": spec.keep_accents not in (None, puzzle.keep_accents),
        "directions": rules.directions != puzzle.rules.directions,
        "max_step": spec.max_step not in (None, puzzle.rules.max_step),
        "wrap": rules.wrap != puzzle.rules.wrap,
    }
    for name in filter(differs.get, differs):
        flag = flag_of(name, spec.options[name])
        yield Note("option", f"{flag} has no effect, as the file states its own", name)


def _solved(case: Case) -> Puzzle:
    validator, request = Validator(case, answers=True), case.request
    faults = [f"{finding.word} {finding.detail}".strip() for finding in validator.findings()]
    key = []
    for index, word in enumerate(request.words):
        letters = "".join(word.letters)
        if not (placement := validator.answer(index)):
            raise InputError(f"{letters} is not in the grid; `onceword repair` can place it")
        place = request.board.occurrence(placement)
        key.append(PlacedWord(word.text, letters, *place, word.secret, word.clue))
    return Puzzle(
        grid=request.shape.grid(case.cells),
        words=tuple(key),
        title=case.sighting.title,
        rules=request.rules,
        language=case.language.code,
        keep_accents=case.keep_accents,
        notes=tuple(Note("fault", fault) for fault in faults),
    )
