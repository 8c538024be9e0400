"""Check a book's folder: each stored puzzle by its own rules, and its files against those."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

from onceword.books.folder import FILES_OF, MANIFEST, BookFolder, format_of
from onceword.books.outputs import PageRecord
from onceword.checking.audit.expected import Settings
from onceword.checking.audit.misprints import UNSOUND_JSON, Comparison, Misprint, Puzzles, fault
from onceword.checking.audit.paper import cover_misfit, page_faults, paper_of
from onceword.checking.audit.recorded import compare_recorded
from onceword.checking.audit.unrecorded import compare_unrecorded
from onceword.checking.cases import judged, read_cases
from onceword.checking.report import CheckedPuzzle, Finding, Report, Unreadable
from onceword.core.errors import InputError, Note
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
    findings, notes = defaultdict[int, list[Finding]](list), list[Note]()
    for name in _made(folder) if puzzles else ():
        try:
            pages, misprints = _compared(folder, name, puzzles, notes)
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
    unreadable += _edited(folder)
    return Report(
        puzzles=tuple(
            replace(verdict, findings=(*findings[number], *verdict.findings))
            for number, verdict in verdicts.items()
        ),
        unreadable=tuple(unreadable),
        notes=tuple(notes),
    )


def _edited(folder: BookFolder) -> Iterator[Unreadable]:
    """Slides and assets are not read back, so only those that are as written can pass."""
    for name in folder.checksums:
        is_unread = format_of(name) in ("pptx", "assets") and folder.file(name).is_file()
        if is_unread and not folder.is_as_written(name):
            why = "it was changed since Onceword wrote it, and cannot be read back"
            yield Unreadable(str(folder.file(name)), None, why)


def _made(folder: BookFolder) -> list[str]:
    """The files that a run made. Of a folder of version 1, only the report may tell."""
    told = {"book.pdf": folder.report.get("pages"), "cover.pdf": folder.report.get("preflight")}
    names = (*FILES_OF["html"], *FILES_OF["pdf"])
    made = [n for n in names if n in folder.checksums or (told.get(n) and not folder.outputs)]
    gone = (name for name in folder.checksums if not folder.file(name).is_file())
    return made + [name for name in gone if format_of(name) in ("pptx", "assets")]


def _compared(folder: BookFolder, name: str, puzzles: Puzzles, notes: list[Note]) -> Comparison:
    file = folder.file(name)
    if not file.is_file():
        return {}, [Misprint(0, None, fault("the file is missing; make the book again"))]
    if name == "cover.pdf":
        return {}, _cover_faults(folder, notes)
    try:
        output = folder.outputs.get(file.suffix[1:], {})
        settings = Settings.of(output).at_levels(_levels(folder)) if "phrases" in output else None
        records = list(map(PageRecord.parse, output.get("pages", ())))
    except (*UNSOUND_JSON, InputError):
        raise InputError(
            f"{folder.file(MANIFEST)} is damaged: its 'outputs' cannot be read"
        ) from None
    if name == "book.html":
        from onceword.checking.audit.played import compare_html

        return compare_html(read_text(file), puzzles, settings)
    inks = pdf_ink(read_bytes(file), str(file))
    if settings:
        pages, misprints = compare_recorded(inks, records, puzzles, settings)
    else:
        count, preflight = map(folder.report.get, ("pages", "preflight"))
        guess = partial(compare_unrecorded, inks, puzzles, count=count, is_bound=bool(preflight))
        pages, misprints = _nearest(guess(has_tasks=era) for era in (False, True))
    return pages, [*page_faults(paper_of(file)), *misprints]


def _levels(folder: BookFolder) -> dict[int, int]:
    with suppress(*UNSOUND_JSON):  # A report is not needed to check a book.
        lines = (line for line in folder.report["puzzles"] if "worksheet_level" in line)
        return {int(Path(line["file"]).stem): int(line["worksheet_level"]) for line in lines}
    return {}


def _nearest(comparisons: Iterable[Comparison]) -> Comparison:
    """The first that finds no fault, or else the one that finds the fewest."""
    faulty = []
    for comparison in comparisons:
        if not comparison[1]:
            return comparison
        faulty.append(comparison)
    return min(faulty, key=lambda comparison: len(comparison[1]))


def _cover_faults(folder: BookFolder, notes: list[Note]) -> list[Misprint]:
    """The publisher's own cover may follow another printer's template, so it only gets a note."""
    file, book = folder.file("cover.pdf"), folder.file("book.pdf")
    stated: dict[str, object] = {}
    with suppress(*UNSOUND_JSON):  # A damaged record is reported of book.pdf.
        stated = dict(folder.outputs["pdf"]["settings"])
    cover, misfit = paper_of(file), None
    with suppress(InputError):  # That is reported of book.pdf.
        misfit = cover_misfit(cover, paper_of(book), bleeds=bool(stated.get("bleed")))
    is_own = not cover.is_ours or ("cover_wrap" in stated and folder.is_as_written("cover.pdf"))
    if misfit and is_own:
        notes.append(Note("print", misfit).within(str(file)))
    return [Misprint(0, None, fault(misfit))] if misfit and not is_own else []
