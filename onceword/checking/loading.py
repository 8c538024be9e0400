"""A puzzle from any file that `check` reads."""

from collections.abc import Sequence
from dataclasses import replace

from onceword.catalog.languages import load_language
from onceword.checking.cases import asked_for, case_for, doubt_about
from onceword.checking.validator import Case, Validator
from onceword.core.captions import cell_in_words
from onceword.core.errors import InputError, Note
from onceword.core.files import Source, source_name
from onceword.core.outline import NO_CELL
from onceword.core.puzzle import Entry, PlacedWord, Puzzle
from onceword.puzzle_file import check_key
from onceword.reading.pictured import AsRead
from onceword.reading.reader import read_puzzles
from onceword.reading.sighting import Reading, Sighting
from onceword.render.formats.text import grid_lines
from onceword.spec.puzzle import LoadSpec, PromiseSpec

_IF_MISREAD = ". If the picture is misread, `render` it to a .txt file and correct that"


def load_puzzle(source: Source, spec: LoadSpec) -> Puzzle:
    """Our own puzzle as it is stored; or else any, with a key worked out by the rules given."""
    return puzzle_of(*sighted(source, spec), source, spec)


def sighted(source: Source, spec: LoadSpec) -> tuple[Sighting, tuple[Note, ...]]:
    has_grid = bool(spec.words_file)
    reading = read_puzzles(source, spec.encoding, has_grid=has_grid, page=spec.page)
    sighting, notes = chosen(reading, spec.page, source_name(source))
    return sighting, (*notes, *reading_notes(sighting))


def puzzle_of(
    sighting: Sighting, notes: tuple[Note, ...], source: Source, spec: LoadSpec
) -> Puzzle:
    name = source_name(source)
    if stored := sighting.puzzle:
        check_key(stored, name)
        if spec.has_words:
            unused = "--words has no effect, as the file states its own"
            notes += (Note("option", unused, "words_file").within(name),)
    try:
        if stored and not _overrides(spec, stored):
            puzzle = replace(stored, notes=())
        else:
            asked = () if stored else asked_for(source, spec).entries
            puzzle = _solved(case_for(sighting, spec.part(PromiseSpec), asked))
    except InputError as error:
        raise error.within(name) from None
    page_language = spec.page_language if spec.language else puzzle.page_language
    return replace(puzzle, page_language=page_language, notes=notes + puzzle.notes)


def _overrides(spec: LoadSpec, stored: Puzzle) -> bool:
    language = load_language(spec.language or stored.language)
    return (
        spec.rules(language, stored.rules) != stored.rules
        or spec.language not in (None, stored.language)
        or spec.keep_accents not in (None, stored.keep_accents)
    )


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


def reading_notes(sighting: Sighting, *, with_words: bool = True) -> list[Note]:
    """All that may be misread in a picture."""
    read = sighting.as_read or AsRead(confidences={})
    cells = [f"{cell_in_words(r, c)} ({sighting.grid[r][c]})" for r, c in read.doubtful]
    doubts = [*cells, *map(repr, read.doubtful_words * with_words)]
    return [Note("reading", f"these may be misread: {'; '.join(doubts)}")] * bool(doubts)


def transcript(sighting: Sighting, asked: Sequence[Entry]) -> str:
    """A puzzle just as it was read, faults and all, as text to be corrected and read again."""
    rows = grid_lines([[cell or NO_CELL for cell in row] for row in sighting.grid])
    listed = [each.text for each in sighting.words or sighting.key]
    words = [f"- {text}" for text in dict.fromkeys([*listed, *(each.text for each in asked)])]
    blocks = [[sighting.title] * bool(sighting.title), rows, words and ["Words:", *words]]
    return "\n\n".join("\n".join(block) for block in blocks if block) + "\n"


def _solved(case: Case) -> Puzzle:
    validator, request = Validator(case, answers=True), case.request
    faults = [f"{finding.word} {finding.detail}".strip() for finding in validator.findings()]
    key = []
    for index, word in enumerate(request.words):
        letters = "".join(word.letters)
        if not (placement := validator.answer(index)):
            fault = f"{letters} is not in the grid; `onceword repair` can place it"
            raise InputError(fault + _IF_MISREAD * bool(case.sighting.picture))
        place = request.board.occurrence(placement)
        key.append(PlacedWord(word.text, letters, *place, word.secret, word.clue))
    return replace(
        case.sighting.puzzle or Puzzle(grid=(), words=()),
        grid=request.shape.grid(case.cells),
        words=tuple(key),
        title=case.sighting.title,
        passage=case.sighting.passage or None,
        reference=case.sighting.reference or None,
        rules=request.rules,
        language=case.language.code,
        keep_accents=case.keep_accents,
        message=case.sighting.stated.message if case.sighting.stated else None,
        notes=(
            *(Note("reading", doubt) for doubt in [doubt_about(case)] if doubt),
            *(Note("fault", fault) for fault in faults),
        ),
    )
