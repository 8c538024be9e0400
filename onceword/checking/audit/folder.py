"""Check a book's folder: each stored puzzle by its own rules, and its files against those."""

from collections import defaultdict
from dataclasses import replace
from pathlib import Path

from onceword.books.folder import FILES_OF, MANIFEST, BookFolder
from onceword.books.outputs import PageRecord
from onceword.checking.audit.expected import Settings
from onceword.checking.audit.misprints import UNSOUND_JSON, Comparison, Misprint, Puzzles, fault
from onceword.checking.audit.recorded import compare_recorded
from onceword.checking.audit.unrecorded import compare_unrecorded
from onceword.checking.cases import judged, read_cases
from onceword.checking.report import CheckedPuzzle, Finding, Report, Unreadable
from onceword.core.errors import InputError
from onceword.core.files import read_bytes, read_text
from onceword.core.puzzle import Puzzle, WordList
from onceword.reading.sources.ink import pdf_ink
from onceword.spec.puzzle import CheckSpec


def check_book(path: Path, spec: CheckSpec, given: WordList | None) -> Report:
    """One verdict for each stored puzzle, which takes in what the book shows of it.

    The first puzzle's also has the faults that are no one puzzle's.
    """
    folder, unreadable = BookFolder(path), []
    puzzles: dict[int, Puzzle] = {}
    verdicts: dict[int, CheckedPuzzle] = {}
    for file in folder.puzzle_files:
        try:
            cases, _ = read_cases(file, spec, given)
        except InputError as error:
            unreadable.append(Unreadable.of_file(str(file), error))
            continue
        try:
            if len(cases) != 1 or not cases[0].sighting.puzzle:
                raise InputError("it is not a puzzle file")
            verdicts[int(file.stem)] = judged(cases[0], str(file), strict=spec.strict)
            puzzles[int(file.stem)] = cases[0].sighting.puzzle
        except InputError as error:
            unreadable.append(Unreadable.of(str(file), None, error))
    findings = defaultdict[int, list[Finding]](list)
    for name in _made(folder) if puzzles else ():
        try:
            pages, misprints = _compared(folder, name, puzzles)
        except InputError as error:
            unreadable.append(Unreadable.of_file(str(folder.file(name)), error))
            continue
        source = str(folder.file(name))
        verdicts |= {
            n: replace(verdicts[n], source=source, page=pages[n]) for n in puzzles.keys() & pages
        }
        for number, page, finding in misprints:
            place = f"{name}, page {page}" if page else name
            detail = f"{finding.detail} ({place})" if finding.word else f"{place}: {finding.detail}"
            owner = number if number in puzzles else min(puzzles)
            findings[owner].append(replace(finding, detail=detail))
    return Report(
        puzzles=tuple(
            replace(verdict, findings=(*findings[number], *verdict.findings))
            for number, verdict in verdicts.items()
        ),
        unreadable=tuple(unreadable),
    )


def _made(folder: BookFolder) -> list[str]:
    """The files that a run made. Of a folder of version 1, only the report may tell."""
    told = {"book.pdf": folder.report.get("pages"), "cover.pdf": folder.report.get("preflight")}
    names = (*FILES_OF["html"], *FILES_OF["pdf"])
    return [name for name in names if name in folder.checksums or told.get(name)]


def _compared(folder: BookFolder, name: str, puzzles: Puzzles) -> Comparison:
    file = folder.file(name)
    if not file.is_file():
        return {}, [Misprint(0, None, fault("the file is missing; make the book again"))]
    if name == "cover.pdf":  # It may be the publisher's own, so it only has to open.
        pdf_ink(read_bytes(file), str(file))
        return {}, []
    try:
        output = folder.outputs.get(file.suffix[1:], {})
        settings = Settings.of(output) if "phrases" in output else None
        records = list(map(PageRecord.parse, output.get("pages", ())))
    except (*UNSOUND_JSON, InputError):
        raise InputError(
            f"{folder.file(MANIFEST)} is damaged: its 'outputs' cannot be read"
        ) from None
    if name == "book.html":
        from onceword.checking.audit.played import compare_html

        hides_key = bool(output["settings"].get("no_reveal")) if settings else None
        return compare_html(read_text(file), puzzles, settings, hides_key)
    inks = pdf_ink(read_bytes(file), str(file))
    if settings:
        return compare_recorded(inks, records, puzzles, settings)
    count, preflight = map(folder.report.get, ("pages", "preflight"))
    return compare_unrecorded(inks, puzzles, count=count, is_bound=bool(preflight))
