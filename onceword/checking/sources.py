"""Check puzzles from any generator: a grid in memory, files, or whole folders."""

import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import nullcontext
from dataclasses import replace
from functools import partial
from itertools import chain, islice
from pathlib import Path

from onceword.catalog.choosing import language_for
from onceword.checking.cases import case_for, doubt_about, judged, read_cases
from onceword.checking.report import Report, Unreadable
from onceword.checking.report_page import is_report, report_html
from onceword.core.errors import InputError, Note
from onceword.core.files import (
    Source,
    check_destination,
    files_in,
    is_book_folder,
    source_name,
    words_beside,
    write_atomically,
)
from onceword.core.processes import Progress, process_pool, worker_count
from onceword.core.puzzle import Puzzle, WordList
from onceword.core.rules import Rules
from onceword.core.spelling import Speller
from onceword.reading.reader import Reader, Rows, is_excerpt, read_puzzles, sighting_of
from onceword.spec.puzzle import CheckSpec
from onceword.wordlists.given import blocked_words, given_words

_QUICK_EXTENSIONS = (".txt", ".text", ".csv", ".tsv", ".json", ".jsonl", ".ndjson", ".html", ".htm")
_PICTURES = (".png", ".jpg", ".jpeg", ".webp", ".tif", ".tiff", ".heic")
_SLOW_EXTENSIONS = (".pdf", ".docx", ".xlsx", *_PICTURES)
_EXTENSIONS = _QUICK_EXTENSIONS + _SLOW_EXTENSIONS
_WORTH_A_POOL = 200  # Text files. One of the slow kinds counts for a hundred.
_LARGEST_CHUNK = 100
_COVER = "cover.pdf"

Subject = Source | Sequence[os.PathLike[str]] | Puzzle | Rows
Target = Source | Report
"""A named file or a book (a `Path`), a file met in a folder, or a word on something skipped."""


def check_all(
    subject: Subject,
    spec: CheckSpec,
    report: Source | None,
    progress: Progress | None,
    read: Reader = read_puzzles,
) -> Report:
    """The verdict on all of the subject, which is also drawn in any `report`.

    `progress` counts the files; or of a single file, the pages that are pictures.
    """
    sources = _sources(subject)
    if "-" in sources and spec.words_file == "-":
        raise InputError("the puzzle and the words cannot both come from standard input")
    if report:
        check_destination(report, chain(spec.inputs(), _inputs(sources, report)))
    asked = given_words(spec)
    notes = (*asked.notes, *_tried_flags(spec))
    if isinstance(subject, list | tuple) and not subject:
        parts = [Report(unreadable=(Unreadable("the list", None, "it holds no file or row"),))]
    elif sources:
        given = replace(asked, notes=()) if asked.entries else None
        is_one_file = len(sources) == 1 and not Path(sources[0]).is_dir()
        read = partial(read, progress=progress if is_one_file else None)
        one = partial(_check_one, spec=spec, given=given, read=read)
        parts = _check_sources(sources, [report, *spec.inputs()], one, spec, progress)
    else:
        case = case_for(sighting_of(subject), spec, asked.entries)
        parts = [Report(puzzles=(judged(case, "grid", strict=spec.strict),))]
    result = Report(
        puzzles=tuple(chain.from_iterable(part.puzzles for part in parts)),
        unreadable=tuple(chain.from_iterable(part.unreadable for part in parts)),
        expected=spec.expect,
        notes=(*notes, *chain.from_iterable(part.notes for part in parts)),
    )
    if report:
        write_atomically(report, report_html(result).encode(errors="replace"))
    return result


def _sources(subject: object) -> list[Source]:
    if isinstance(subject, str | os.PathLike):
        return [subject]
    if isinstance(subject, Sequence) and all(isinstance(each, os.PathLike) for each in subject):
        return ["-" if os.fspath(each) == "-" else each for each in subject]
    return []


def _inputs(sources: list[Source], report: Source) -> Iterator[Source]:
    """All that may be read. A folder's files are, unless the one at stake is an earlier report."""
    is_ours = is_report(report)
    for source in sources:
        yield words_beside(source)
        yield from [source] if is_ours else files_in(source, deep=True)


def _tried_flags(spec: CheckSpec) -> list[Note]:
    """A slip in the flags or a blocklist is one error or note, not one for every file."""
    language = language_for((), spec.language)
    spec.rules(language, Rules("any"))  # A file may state the directions that --max-step needs.
    return blocked_words(spec, Speller(language))[1]


def _check_sources(
    sources: list[Source],
    leave_out: list[Source | None],
    one: Callable[[Target], Report],
    spec: CheckSpec,
    progress: Progress | None,
) -> list[Report]:
    skipped = {Path(path).resolve() for path in leave_out if path}
    groups = [_targets(source, skipped) for source in sources]
    reports = iter(list(_check_targets(list(chain.from_iterable(groups)), one, spec, progress)))
    parts = []
    for source, group in zip(sources, groups, strict=True):
        found = list(islice(reports, len(group)))
        if not any(part.puzzles or part.unreadable for part in found):
            found = [
                Report(unreadable=(Unreadable(source_name(source), None, "it holds no puzzle"),))
            ]
        parts += found
    return _without_pictures(parts, spec)


def _without_pictures(parts: list[Report], spec: CheckSpec) -> list[Report]:
    """The parts, with a note for each file that only shows a piece of a puzzle, as covers do."""
    grids = [puzzle.grid for part in parts for puzzle in part.puzzles]

    def settled(part: Report) -> Report:
        if part.puzzles or not grids or [each.kind for each in part.unreadable] != ["no-list"]:
            return part
        name = part.unreadable[0].source
        if not Path(name).is_file():
            return part
        seen = read_puzzles(name, spec.encoding).sightings
        # Elsewhere a whole grid with no list may be a puzzle that has lost its words.
        if seen and Path(name).name.lower() == _COVER and seen[0].grid in grids:
            return _skipped(name, "it only shows a checked grid")
        if seen and any(is_excerpt(seen[0].grid, grid) for grid in grids):
            return _skipped(name, "it only shows a piece of a checked grid")
        return part

    return list(map(settled, parts))


def _targets(source: Source, skipped: set[Path]) -> list[Target]:
    if source == "-":
        return [source]
    path = Path(source)
    return list(_walk(path, skipped)) if path.is_dir() and not is_book_folder(path) else [path]


def _walk(folder: Path, skipped: set[Path]) -> Iterator[Target]:
    try:
        entries = sorted(os.scandir(folder), key=lambda entry: entry.name)
    except OSError as error:
        yield Report(unreadable=(Unreadable(str(folder), None, error.strerror or "", "file"),))
        return
    names = {path.name for path in skipped if path.parent == folder.resolve()}
    for entry in entries:
        extension = "." + entry.name.rpartition(".")[2].lower()
        if entry.name.startswith((".", "~$")) or entry.name in names or extension == ".words":
            continue
        if entry.is_dir(follow_symlinks=False):
            inside = Path(entry.path)
            yield from [inside] if is_book_folder(inside) else _walk(inside, skipped)
        elif entry.is_file() and extension in _EXTENSIONS:
            yield entry.path
        else:
            yield _skipped(entry.path, "it is not a kind of file that is read")


def _check_targets(
    targets: list[Target],
    one: Callable[[Target], Report],
    spec: CheckSpec,
    progress: Progress | None,
) -> Iterator[Report]:
    slow = sum(
        os.fspath(target).lower().endswith(_SLOW_EXTENSIONS)
        for target in targets
        if not isinstance(target, Report)
    )
    jobs = worker_count(spec.jobs, len(targets))
    in_parallel = jobs > 1 and len(targets) + 100 * slow >= _WORTH_A_POOL
    with process_pool(jobs) if in_parallel else nullcontext() as pool:
        chunk = 1 if slow or not pool else min(_LARGEST_CHUNK, len(targets) // (4 * jobs) + 1)
        reports = pool.map(one, targets, chunksize=chunk) if pool else map(one, targets)
        for done, report in enumerate(reports, 1):
            if progress:
                progress(done, len(targets))
            yield report


def _check_one(source: Target, spec: CheckSpec, given: WordList | None, read: Reader) -> Report:
    if isinstance(source, Report):
        return source
    name, named = source_name(source), source == "-" or isinstance(source, Path)
    try:
        if isinstance(source, Path) and is_book_folder(source):
            from onceword.checking.audit.folder import check_book

            return check_book(source, spec, given)
        cases, reading = read_cases(source, spec, given, has_grid=named and bool(given), read=read)
    except InputError as error:
        return Report(unreadable=(Unreadable.of_file(name, error),))
    if not (cases or reading.unreadable):
        return _skipped(name, "it holds no puzzle")
    puzzles, unreadable = [], [Unreadable.of(name, *page) for page in reading.unreadable]
    for case in cases:
        try:
            puzzles.append(judged(case, name, strict=spec.strict))
        except InputError as error:
            unreadable.append(Unreadable.of(name, case.sighting.page, error))
        if doubt := doubt_about(case):
            unreadable.append(Unreadable(name, case.sighting.page, doubt))
    return Report(puzzles=tuple(puzzles), unreadable=tuple(unreadable), notes=reading.notes)


def _skipped(name: str, why: str) -> Report:
    return Report(notes=(Note("reading", f"{name} is skipped: {why}"),))
