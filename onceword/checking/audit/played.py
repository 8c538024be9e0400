"""A book to play: the records in book.html, from which the player draws its pages."""

import json
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

from onceword.catalog.languages import load_language
from onceword.checking.audit import expected
from onceword.checking.audit.disguises import with_entries
from onceword.checking.audit.expected import Settings
from onceword.checking.audit.misprints import (
    UNSOUND_JSON,
    Comparison,
    Misprint,
    Puzzles,
    displaced,
    fault,
)
from onceword.checking.audit.tasks import bold_faults
from onceword.checking.report import Finding
from onceword.core.letters import visible
from onceword.core.passage import without_marks
from onceword.core.puzzle import Puzzle
from onceword.puzzle_file import has_key, puzzle_fields
from onceword.reading.sources.html import embedded_json

_SHOWN_FIELDS = ("title", "rules", "message", "grid")


def compare_html(text: str, puzzles: Puzzles, settings: Settings | None) -> Comparison:
    """With no `settings`, the list is taken to be of the kind that gives the fewest faults."""
    try:
        scripts = map(json.loads, embedded_json(text))
        records = next((each for each in scripts if isinstance(each, list)), [])
        numbers = [int(record["play"]["number"]) for record in records]
        shown = {n: record for n, record in zip(numbers, records, strict=True) if n in puzzles}
        guess = Settings(no_reveal=not any(map(has_key, records)), forms=())
        kinds = [replace(guess, list=kind) for kind in ("words", "clues", "lengths", "none")]
        kinds.append(replace(guess, list="clues", has_tasks=True))
        tried = [
            [
                Misprint(number, None, finding)
                for number, record in shown.items()
                for finding in _record_faults(record, puzzles[number], each.of_puzzle(number))
            ]
            for each in ([settings] if settings else kinds)
        ]
    except UNSOUND_JSON:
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
    record: Mapping[str, Any], puzzle: Puzzle, settings: Settings
) -> Iterator[Finding]:
    stored = json.loads(json.dumps(puzzle_fields(puzzle, with_key=not settings.no_reveal)))
    play = record["play"]
    for name in _SHOWN_FIELDS:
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
    yield from _task_faults(record, puzzle, settings)


def _task_faults(
    record: Mapping[str, Any], puzzle: Puzzle, settings: Settings
) -> Iterator[Finding]:
    play = record["play"]
    banked = sorted(record["words"][at]["letters"] for at in play.get("bank", ()))
    if banked != sorted(item.word for item in expected.bank(puzzle, settings)):
        yield fault("its word bank is not just its listed words")
    firsts = {(w.row, w.col) for w in puzzle.words if settings.first_letters and not w.secret}
    if set(map(tuple, play.get("firsts", ()))) != firsts:
        yield fault("its shaded letters are not the first of each listed word")
    if expected.has_passage(puzzle, settings):
        pieces = [piece for line in play.get("passage", ()) for piece in line]
        if not visible("".join(text for text, _ in pieces)).startswith(
            visible(without_marks(puzzle.passage or ""))
        ):
            yield fault("the passage is not there as it is stored")
        yield from bold_faults(puzzle, [text for text, letters in pieces if letters])
        reference = (puzzle.reference or "").split()
        if play.get("reference", "").split() != reference * (reference != puzzle.title.split()):
            yield fault("its reference is not the stored one")


def _label_faults(
    record: Mapping[str, Any], puzzle: Puzzle, settings: Settings
) -> Iterator[Finding]:
    words, play = {word["letters"]: word for word in record["words"]}, record["play"]
    listed = [record["words"][at] for at in play["order"] if at < len(record["words"])]
    labels = {word["letters"]: word.get("label", word["text"]).split() for word in listed}
    shown = [visible("".join(label)) for label in labels.values()]
    items = [item for _, item in expected.labels(puzzle, with_entries(puzzle, settings, shown))]
    for item in items:
        label = labels.get(item.word)
        if label is None or (
            visible("".join(label)) != visible(item.text) and settings.knows(item)
        ):
            yield fault(f"is not in the list as {item.text!r}", item.word)
        elif not settings.knows(item) and label == words[item.word]["text"].split():
            yield fault("is named in a list of lengths", item.word)
    if len(listed) > len(items) or bool(play.get("unlisted")) != (settings.list == "none"):
        yield fault("its list is not shown as it should be")
