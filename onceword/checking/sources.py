"""Check puzzles from any generator: a grid in memory, files, or whole folders."""

import os
from collections.abc import Iterable, Iterator, Sequence
from contextlib import nullcontext
from dataclasses import replace
from functools import partial
from itertools import chain, islice
from pathlib import Path
from typing import Unpack

from onceword.books.folder import is_book_folder
from onceword.catalog.languages import language_for
from onceword.checking.cases import case_for, read_cases
from onceword.checking.judging import judged, judged_all
from onceword.checking.report import Report, Unreadable, report_html, report_json, report_text
from onceword.core.check_options import CheckOptions
from onceword.core.errors import InputError
from onceword.core.files import Source, check_destination, source_name, write_atomically
from onceword.core.option import checked
from onceword.core.processes import Progress, core_count, process_pool
from onceword.core.puzzle import Puzzle
from onceword.reading.reader import Rows, is_excerpt, read_puzzles, sighting_of
from onceword.spec.settings import Settings, rules_from
from onceword.words import Speller, as_arguments, blocked_words, given_words

_QUICK_EXTENSIONS = (".txt", ".text", ".csv", ".tsv", ".json", ".jsonl", ".ndjson", ".html", ".htm")
_SLOW_EXTENSIONS = (".pdf", ".docx", ".xlsx")
_EXTENSIONS = _QUICK_EXTENSIONS + _SLOW_EXTENSIONS
_WORTH_A_POOL = 200  # Text files. One of the slow kinds counts for a hundred.
_LARGEST_CHUNK = 100
_COVER = "cover.pdf"

Target = Source | Report
"""A named file or a book (a `Path`), a file met in a folder, or a word on something skipped."""


def check(
    subject: Source | Sequence[os.PathLike[str]] | Puzzle | Rows,
    words: Iterable[str] = (),
    *,
    report: Source | None = None,
    progress: Progress | None = None,
    **options: Unpack[CheckOptions],
) -> Report:
    """The verdict on a grid, a puzzle, a file or folder, or a list of `Path`s.

    A grid is a list of rows, each a string or a list of letters. `words` is the list that was
    asked for. `report` names an HTML file to write, with each fault drawn on its grid.
    """
    settings = checked(options, CheckOptions) | as_arguments(words)
    sources = _sources(subject)
    if "-" in sources and settings.get("words_file") == "-":
        raise InputError("the puzzle and the words cannot both come from standard input")
    asked = given_words(settings)
    _refuse_bad_flags(settings)
    if asked.entries:
        settings["asked"] = replace(asked, notes=())
    if sources:
        lists = [*settings.get("blocklist", ()), *filter(None, [settings.get("words_file")])]
        if report:
            check_destination(report, [*sources, *lists])
        parts = _check_sources(sources, [report, *lists], settings, progress)
    else:
        case = case_for(sighting_of(subject), settings, asked.entries)
        parts = [Report(puzzles=(judged(case, "grid", settings),))]
    result = Report(
        puzzles=tuple(chain.from_iterable(part.puzzles for part in parts)),
        unreadable=tuple(chain.from_iterable(part.unreadable for part in parts)),
        expected=settings.get("expect"),
        notes=(*asked.notes, *chain.from_iterable(part.notes for part in parts)),
    )
    if report:
        write_atomically(report, report_html(result).encode(errors="replace"))
    return result


def summarise(report: Report, *, json: bool = False, colour: bool = False) -> str:
    """What `onceword check` prints."""
    return report_json(report) if json else report_text(report, colour=colour)


def _sources(subject: object) -> list[Source]:
    if isinstance(subject, str | os.PathLike):
        return [subject]
    if isinstance(subject, Sequence) and all(isinstance(each, os.PathLike) for each in subject):
        return ["-" if os.fspath(each) == "-" else each for each in subject]
    return []


def _refuse_bad_flags(settings: Settings) -> None:
    """A slip in the flags is one error, not a fault of every file."""
    language = language_for((), settings.get("language"))
    rules_from(settings, language)
    blocked_words(settings, Speller(language))


def _check_sources(
    sources: list[Source],
    leave_out: list[Source | None],
    settings: Settings,
    progress: Progress | None,
) -> list[Report]:
    skipped = {Path(path).resolve() for path in leave_out if path}
    groups = [_targets(source, skipped) for source in sources]
    reports = iter(list(_check_all(list(chain.from_iterable(groups)), settings, progress)))
    parts = []
    for source, group in zip(sources, groups, strict=True):
        found = list(islice(reports, len(group)))
        if not any(part.puzzles or part.unreadable for part in found):
            found = [
                Report(unreadable=(Unreadable(source_name(source), None, "it holds no puzzle"),))
            ]
        parts += found
    return _without_pictures(parts, settings)


def _without_pictures(parts: list[Report], settings: Settings) -> list[Report]:
    """The parts, with a note for each file that only shows a piece of a puzzle, as covers do."""
    grids = [puzzle.grid for part in parts for puzzle in part.puzzles]

    def settled(part: Report) -> Report:
        if part.puzzles or not grids or [each.kind for each in part.unreadable] != ["no-list"]:
            return part
        name = part.unreadable[0].source
        if not Path(name).is_file():
            return part
        seen = read_puzzles(name, settings.get("encoding", "utf-8")).sightings
        # Elsewhere a whole grid with no list may be a puzzle that has lost its words.
        if seen and Path(name).name.lower() == _COVER and seen[0].grid in grids:
            return Report(notes=(f"{name} is skipped: it only shows a checked grid",))
        if seen and any(is_excerpt(seen[0].grid, grid) for grid in grids):
            return Report(notes=(f"{name} is skipped: it only shows a piece of a checked grid",))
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
            yield Report(notes=(f"{entry.path} is skipped: it is not a kind of file that is read",))


def _check_all(
    targets: list[Target],
    settings: Settings,
    progress: Progress | None,
) -> Iterator[Report]:
    slow = sum(
        os.fspath(target).lower().endswith(_SLOW_EXTENSIONS)
        for target in targets
        if not isinstance(target, Report)
    )
    jobs = min(settings.get("jobs", core_count()), len(targets))
    one = partial(_check_one, settings=settings)
    in_parallel = jobs > 1 and len(targets) + 100 * slow >= _WORTH_A_POOL
    with process_pool(jobs) if in_parallel else nullcontext() as pool:
        chunk = 1 if slow else min(_LARGEST_CHUNK, len(targets) // (4 * jobs) + 1)
        reports = pool.map(one, targets, chunksize=chunk) if pool else map(one, targets)
        for done, report in enumerate(reports, 1):
            if progress:
                progress(done, len(targets))
            yield report


def _check_one(source: Target, settings: Settings) -> Report:
    if isinstance(source, Report):
        return source
    name = source_name(source)
    try:
        if isinstance(source, Path) and is_book_folder(source):
            from onceword.checking.audit import check_book

            return check_book(Path(source), settings)
        cases, reading = read_cases(
            source, settings, named=source == "-" or isinstance(source, Path)
        )
    except InputError as error:
        return Report(unreadable=(Unreadable.of(name, None, error),))
    if cases or reading.unreadable:
        return judged_all(cases, reading, name, settings)
    return Report(notes=(f"{name} is skipped: it holds no puzzle",))
