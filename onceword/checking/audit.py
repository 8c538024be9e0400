"""Check a book's folder: each stored puzzle by its own rules, and the book against those."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice
from pathlib import Path

from onceword.books.folder import BookFolder
from onceword.checking.cases import case_for, judged, read_cases
from onceword.checking.report import CheckedPuzzle, Finding, Report, Unreadable
from onceword.checking.validator import Case, solution_findings
from onceword.core.errors import InputError
from onceword.core.files import read_bytes
from onceword.core.puzzle import WordList
from onceword.core.spelling import Speller
from onceword.reading.reader import read_puzzles
from onceword.reading.recognise.puzzles import recognise
from onceword.reading.sighting import Reading, Sighting
from onceword.spec.puzzle import CheckSpec


def check_book(folder: Path, spec: CheckSpec, given: WordList | None) -> Report:
    """One verdict for each stored puzzle, which takes in what the book shows of it."""
    cases: list[tuple[Case, str]] = []
    unreadable: list[Unreadable] = []
    for path in BookFolder(folder).puzzle_files:
        try:
            found, _ = read_cases(path, spec, given)
            if len(found) != 1:
                raise InputError("it is not a puzzle file")
            cases.append((found[0], str(path)))
        except InputError as error:
            unreadable.append(Unreadable.of(str(path), None, error))
    puzzles = [judged(case, source, strict=spec.strict) for case, source in cases]
    for book in filter(Path.is_file, map(BookFolder(folder).file, ("book.html", "book.pdf"))):
        try:
            reading = _read(book)
        except InputError as error:
            unreadable.append(Unreadable.of(str(book), None, error))
            continue
        unreadable += [Unreadable.of(str(book), *page) for page in reading.unreadable]
        shown, extra = _paired([case for case, _ in cases], reading.sightings)
        puzzles = [
            _as_shown(case, verdict, showings, str(book), spec)
            for (case, _), verdict, showings in zip(cases, puzzles, shown, strict=True)
        ]
        unreadable += [
            Unreadable(str(book), s.page, "no stored puzzle has this grid") for s in extra
        ]
    return Report(puzzles=tuple(puzzles), unreadable=tuple(unreadable))


def _read(book: Path) -> Reading:
    if book.suffix != ".pdf":
        return read_puzzles(book)
    from onceword.reading.sources.pdf import pdf_pages

    return recognise(pdf_pages(read_bytes(book), str(book)), as_drawn=True)


def _paired(
    cases: Sequence[Case], sightings: Sequence[Sighting]
) -> tuple[list[list[Sighting]], list[Sighting]]:
    """Each case's sightings, by its grid or else by its turn; and the sightings left over."""
    left = dict(enumerate(sightings))
    shown: list[Sighting | None] = []
    for case in cases:
        alike = (at for at, sighting in left.items() if _same_grid(case, sighting))
        shown.append(left.pop(next(alike, -1), None))
    showings = [[sighting] if sighting else [] for sighting in shown]
    strangers: list[Sighting] = []
    for sighting in left.values():
        # A solution that names the words of a puzzle with clues looks like a puzzle of its own.
        owner = next((at for at, case in enumerate(cases) if _same_grid(case, sighting)), None)
        (strangers if owner is None else showings[owner]).append(sighting)
    rest = iter(strangers)
    return [some or list(islice(rest, 1)) for some in showings], list(rest)


def _same_grid(case: Case, sighting: Sighting) -> bool:
    """A printed shape has no trace of rows or columns that are all holes, so letters decide."""
    cells = Speller(case.language, case.keep_accents).cells(sighting.grid)
    return list(filter(None, cells)) == list(filter(None, case.cells))


def _as_shown(
    case: Case, verdict: CheckedPuzzle, showings: list[Sighting], book: str, spec: CheckSpec
) -> CheckedPuzzle:
    if not showings:
        fault = Finding(kind="key-mismatch", detail=f"the puzzle is not in {book}")
        return replace(verdict, findings=(fault, *verdict.findings))
    faults = [fault for sighting in showings for fault in _differences(case, sighting, spec)]
    return replace(
        verdict, source=book, page=showings[0].page, findings=(*faults, *verdict.findings)
    )


def _differences(case: Case, sighting: Sighting, spec: CheckSpec) -> Iterator[Finding]:
    if not _same_grid(case, sighting):
        yield Finding(kind="key-mismatch", detail="the book's grid is not the stored one")
        return
    speller, words = Speller(case.language, case.keep_accents), case.request.words
    listed = {word.letters for word in words if not word.secret}
    printed = {speller.letters(entry.text) for entry in sighting.words}
    mostly_words = 2 * len(listed & printed) >= len(listed)
    # Otherwise the page shows clues, lengths or nothing.
    if mostly_words or (printed and printed <= listed and not any(word.clue for word in words)):
        for letters in sorted(listed ^ printed):
            where = "stored puzzle" if letters in printed else "book's list"
            yield Finding(
                kind="key-mismatch", word="".join(letters), detail=f"is not in the {where}"
            )
    stored = case.sighting
    if sighting.solution and stored.stated and len(sighting.grid) == len(stored.grid):
        as_printed = case_for(replace(stored, solution=sighting.solution), spec)
        yield from solution_findings(as_printed)
