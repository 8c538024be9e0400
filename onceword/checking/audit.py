"""Check a book's folder: each stored puzzle by its own rules, and its files against those."""

import json
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from onceword.books.folder import FILES_OF, MANIFEST, BookFolder
from onceword.books.outputs import PageRecord
from onceword.catalog.languages import load_language
from onceword.checking import due
from onceword.checking.cases import judged, read_cases
from onceword.checking.due import Settings
from onceword.checking.panels import fault
from onceword.checking.printed import Misprint, Puzzles, by_the_record, displaced
from onceword.checking.report import CheckedPuzzle, Finding, Report, Unreadable
from onceword.checking.unrecorded import as_far_as_can_be
from onceword.core.errors import InputError
from onceword.core.files import read_bytes, read_text
from onceword.core.puzzle import Puzzle, WordList
from onceword.puzzle_file import has_key, puzzle_fields
from onceword.spec.puzzle import CheckSpec

Comparison = tuple[dict[int, int], list[Misprint]]
"""The page of each puzzle, and every fault."""

_UNSOUND = (ValueError, LookupError, TypeError, AttributeError, RecursionError)
"""What JSON of another shape raises."""
_PLAYED = ("title", "rules", "message", "grid")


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
            if len(cases) != 1 or not cases[0].sighting.puzzle:
                raise InputError("it is not a puzzle file")
            puzzles[int(file.stem)] = cases[0].sighting.puzzle
            verdicts[int(file.stem)] = judged(cases[0], str(file), strict=spec.strict)
        except InputError as error:
            unreadable.append(Unreadable.of(str(file), None, error))
    findings = defaultdict[int, list[Finding]](list)
    for name in _made(folder) if puzzles else ():
        try:
            pages, misprints = _compared(folder, name, puzzles)
        except InputError as error:
            unreadable.append(Unreadable.of(str(folder.file(name)), None, error))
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
    if name == "cover.pdf":  # It may be the publisher's own.
        return {}, []
    try:
        output = folder.outputs.get(file.suffix[1:], {})
        settings = Settings.of(output) if "phrases" in output else None
        records = list(map(PageRecord.parse, output.get("pages", ())))
    except (*_UNSOUND, InputError):
        raise InputError(
            f"{folder.file(MANIFEST)} is damaged: its 'outputs' cannot be read"
        ) from None
    if name == "book.html":
        hides_key = bool(output["settings"].get("no_reveal")) if settings else None
        return _played(read_text(file), puzzles, settings, hides_key)
    from onceword.reading.sources.ink import pdf_ink

    inks = pdf_ink(read_bytes(file), str(file))
    if settings:
        return by_the_record(inks, records, puzzles, settings)
    count, preflight = map(folder.report.get, ("pages", "preflight"))
    return as_far_as_can_be(inks, puzzles, count=count, is_bound=bool(preflight))


def _played(
    text: str, puzzles: Puzzles, settings: Settings | None, hides_key: bool | None
) -> Comparison:
    """The player draws its pages from the records in book.html, so those are compared."""
    from onceword.reading.sources.html import embedded_json

    try:
        scripts = map(json.loads, embedded_json(text))
        records = next((each for each in scripts if isinstance(each, list)), [])
        numbers = [int(record["play"]["number"]) for record in records]
        shown = {n: record for n, record in zip(numbers, records, strict=True) if n in puzzles}
        if hides_key is None:
            hides_key = not any(map(has_key, records))
        kinds = [Settings(list=kind) for kind in ("words", "clues", "lengths", "none")]
        tried = [
            [
                Misprint(number, None, finding)
                for number, record in shown.items()
                for finding in _record_faults(record, puzzles[number], each, hides_key)
            ]
            for each in ([settings] if settings else [replace(k, forms=()) for k in kinds])
        ]
    except _UNSOUND:
        return {}, [Misprint(0, None, fault("its puzzles are damaged"))]
    places = [(n, "is missing") for n in puzzles if n not in shown]
    places += [(n, "is repeated") for n in shown if numbers.count(n) > 1]
    places += [(n, "is not stored") for n in numbers if n not in puzzles]
    places += [(numbers[at], "is out of order") for at in displaced(numbers)]
    faults = [Misprint(n, None, fault(f"puzzle {n} {place}")) for n, place in places]
    if "</script>" not in text.rpartition("application/json")[2].partition("</script>")[2]:
        faults.append(Misprint(0, None, fault("its script is missing or cut short")))
    return {number: number for number in shown}, faults + min(tried, key=len)


def _record_faults(
    record: Mapping[str, Any], puzzle: Puzzle, settings: Settings, hides_key: bool
) -> Iterator[Finding]:
    stored, play = (
        json.loads(json.dumps(puzzle_fields(puzzle, with_key=not hides_key))),
        record["play"],
    )
    for name in _PLAYED:
        if record.get(name) != stored[name]:
            yield fault(f"it differs from the stored puzzle in its {name}")
    lower, shown = load_language(puzzle.language).lower, play.get("shown", {})
    small = {
        cell: lower(cell) for row in puzzle.grid for cell in row if cell and lower(cell) != cell
    }
    is_lowercase = settings.lowercase if settings.forms is None else bool(shown)
    if shown != (small if is_lowercase else {}):
        yield fault("its grid is shown in other letters")
    words = {word["letters"]: word for word in record["words"]}
    for word in stored["words"]:
        seen = words.get(word["letters"], {})
        if {name: seen[name] for name in seen.keys() - {"label", "length"}} != word:
            yield fault("is not in the key as it is stored", word["letters"])
    if len(record["words"]) > len(stored["words"]):
        yield fault("its key has more words than are stored")
    yield from _label_faults(record, puzzle, settings)


def _label_faults(
    record: Mapping[str, Any], puzzle: Puzzle, settings: Settings
) -> Iterator[Finding]:
    words, play = {word["letters"]: word for word in record["words"]}, record["play"]
    listed = [record["words"][at] for at in play["order"] if at < len(record["words"])]
    labels = {word["letters"]: word.get("label", word["text"]).split() for word in listed}
    items = [item for _, item in due.labels(puzzle, settings)]
    for item in items:
        label = labels.get(item.word)
        if label is None or (label != item.text.split() and settings.knows(item)):
            yield fault(f"is not in the list as {item.text!r}", item.word)
        elif not settings.knows(item) and label == words[item.word]["text"].split():
            yield fault("is named in a list of lengths", item.word)
    if len(listed) > len(items) or bool(play.get("unlisted")) != (settings.list == "none"):
        yield fault("its list is not shown as it should be")
