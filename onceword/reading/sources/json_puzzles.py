"""The puzzles in any program's JSON or JSON Lines, found by their structure."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from onceword.core.errors import InputError, Note
from onceword.core.files import parse_json, plain_name
from onceword.core.limits import MOST_PUZZLES, check_count
from onceword.core.puzzle import Entry, Grid
from onceword.core.rules import COMPASS
from onceword.puzzle_file import FORMAT, has_key, puzzle_from
from onceword.reading.sighting import KeyLine, Reading, Sighting
from onceword.reading.sources.json_grids import RawGrid, letters_in
from onceword.reading.sources.json_keys import Fields, is_secret, key_line, word_in

MOST_NESTING = 32

_WORDS_NAME = re.compile("words|wordlist|bank|dictionary|entries|clues|terms|^list$")
_KEY_NAME = re.compile("key|answer|solution|solved|place|position|location|found")
_OTHER_NAME = re.compile(
    "forbid|block|banned|exclu|direction|orientation|tags|alphabet|secret|bonus"
)
_DROPPED_NAME = re.compile("unplaced|notplaced|notfound|skipped|dropped|failed")
_SOLUTION_NAME = re.compile("solution|solved|answer|key")
_UNKNOWN_KEY = Note("reading", "its answer key is in no known form, and was not checked")
_ONLY_STARTS = Note("reading", "where its key has no known direction, only the start was checked")
_FILLED = re.compile(r"[^\s\ufeff]")
# Half of a surrogate pair could not be printed. The group is what must stay as it is.
_ESCAPES = r"(?i)(\\\\|\\ud[89ab]\w\w\\ud[c-f]\w\w)|\\ud[89a-f]\w\w"


@dataclass
class _Record:
    """A grid or an Onceword puzzle, and the objects that it stands in, from the nearest out."""

    content: RawGrid | Fields | None
    is_solution: bool = False
    scopes: list[Fields] = field(default_factory=list)
    solution: RawGrid | None = None


def read_json_puzzles(text: str, name: str) -> Reading:
    """Every puzzle in the text. Where there are several, `page` is each one's number."""
    values = list(_values(text, name))
    try:
        records = _records(values[0] if len(values) == 1 else values, "", 0)
        check_count(len(records), MOST_PUZZLES, "puzzles")
    except InputError as error:
        raise error.within(name) from error
    sightings, unreadable, notes = [], [], list[Note]()
    for number, record in enumerate(records, 1):
        page = number if len(records) > 1 else None
        try:
            sightings.append(_sighting(record, name, page, notes))
        except InputError as error:
            unreadable.append((page, error))
    return Reading(tuple(sightings), tuple(unreadable), tuple(dict.fromkeys(notes)))


def _values(text: str, name: str) -> Iterator[Any]:
    """One JSON value or more, each after the other."""
    decode, at = json.JSONDecoder().raw_decode, 0
    text = text.lstrip("\ufeff")
    if re.search(r"\\u[dD][89a-fA-F]", text):
        text = re.sub(_ESCAPES, lambda escape: escape[1] or r"\ufffd", text)
    while found := _FILLED.search(text, at):
        start = found.start()
        try:
            value, at = decode(text, start)
        except (ValueError, RecursionError):
            # Read again alone and on its own line number, for the message.
            value = parse_json("\n" * text.count("\n", 0, start) + text[start:], name)
            at = len(text)
        yield value


def _records(value: Any, name: str, depth: int) -> list[_Record]:
    if depth > MOST_NESTING:
        raise InputError(
            f"its JSON is nested past the limit of {MOST_NESTING} levels", kind="limit"
        )
    if isinstance(value, dict) and value.get("format") == FORMAT:
        return [_Record(value)]
    letters, plain = letters_in(value, name), plain_name(name)
    if letters and (letters.sure or not (_WORDS_NAME.search(plain) or _OTHER_NAME.search(plain))):
        return [_Record(letters, bool(_SOLUTION_NAME.search(plain)))]
    if isinstance(value, dict):
        return _object_records(value, depth)
    if not isinstance(value, list):
        return []
    found = [_records(item, "", depth + 1) for item in value]
    # An object with the same fields as a puzzle beside it is a puzzle that lost its grid.
    pairs = list(zip(value, found, strict=True))
    kinds = {frozenset(item) for item, records in pairs if records and isinstance(item, dict)}
    for item, records in pairs:
        if kinds and not records and isinstance(item, dict):
            lost = frozenset(item) in kinds or any(_WORDS_NAME.search(k.lower()) for k in item)
            records += [_Record(None)] * lost
    return [record for records in found for record in records]


def _object_records(value: Fields, depth: int) -> list[_Record]:
    found = {name: _records(item, name, depth + 1) for name, item in value.items()}
    bare = {name: rs[0] for name, rs in found.items() if len(rs) == 1 and not rs[0].scopes}
    sizes = {name: _weight(record.content) for name, record in bare.items()}
    for name, (sure, size) in sizes.items():
        # Beside a surer or larger grid, words of one length are only words.
        if not sure and (False, size) < max(sizes.values()):
            found[name] = []
    for name, records in found.items():
        if len(records) == 1 and _SOLUTION_NAME.search(plain_name(name)):
            records[0].is_solution = True
    records = [record for records in found.values() for record in records]
    if len(records) == 2 and sum(record.is_solution for record in records) == 1:
        puzzle, solved = sorted(records, key=lambda record: record.is_solution)
        if isinstance(solved.content, RawGrid):
            puzzle.solution, records = solved.content, [puzzle]
            puzzle.scopes += solved.scopes
    if not records and _has_spoilt_grid(value):
        records = [_Record(None)]
    scope = {name: item for name, item in value.items() if not found[name]}
    for record in records:
        record.scopes.append(scope)
    return records


def _has_spoilt_grid(value: Fields) -> bool:
    rows = (item for name, item in value.items() if name.lower() in ("grid", "board"))
    has_rows = any(
        isinstance(item, list) and not any(type(row) is int for row in item) for item in rows
    )
    return has_rows and any(_WORDS_NAME.search(name.lower()) for name in value)


def _weight(content: RawGrid | Fields | None) -> tuple[bool, int]:
    if isinstance(content, RawGrid):
        return content.sure, sum(map(len, content.rows))
    return True, 0


def _sighting(record: _Record, name: str, page: int | None, notes: list[Note]) -> Sighting:
    if record.content is None:
        raise InputError("this record looks like a puzzle, but has no grid of letters")
    if isinstance(record.content, dict):
        seen = Sighting.of(puzzle_from(record.content), page)
        return seen if has_key(record.content) else seen.without_key()
    grid = record.content.grid()
    fields = [pair for scope in record.scopes for pair in _flattened(scope)]
    key = _key(fields, grid)
    if not key and any(_KEY_NAME.search(k) and isinstance(v, list | dict) and v for k, v in fields):
        notes.append(_UNKNOWN_KEY.within(name))
    if any(not line.step and len(line.points) == 1 for line in key):
        notes.append(_ONLY_STARTS.within(name))
    secret = {line.text for line in key if line.secret}
    words = _words(fields) or [line.text for line in key]
    titles = (v for k, v in fields if k in ("title", "name", "theme") and isinstance(v, str))
    return Sighting(
        grid=grid,
        words=tuple(Entry(word, origin=name) for word in words if word not in secret),
        key=key,
        title=next(titles, ""),
        page=page,
        solution=record.solution.grid() if record.solution else None,
    )


def _flattened(scope: Fields) -> list[tuple[str, Any]]:
    """An object's fields by their plain names, then those of the objects right inside it."""
    inner = (pair for item in scope.values() if isinstance(item, dict) for pair in item.items())
    return [(plain_name(name), value) for name, value in (*scope.items(), *inner)]


def _members(value: Any) -> list[tuple[str, Any]]:
    """Each word of a list or a mapping, with the value that may say where it is."""
    if isinstance(value, dict):
        return [(word_in(item) if k.isdigit() else k, item) for k, item in value.items()]
    return [(word_in(item), item) for item in value] if isinstance(value, list) else []


def _key(fields: list[tuple[str, Any]], grid: Grid) -> tuple[KeyLine, ...]:
    for name, value in fields:
        members = [(word, place) for word, place in _members(value) if any(map(str.isalpha, word))]
        lines = [key_line(word, place, len(grid[0])) for word, place in members]
        named = _KEY_NAME.search(name) or _WORDS_NAME.search(name)
        if any(lines) and (named or all(line and (line.step or line.points[1:]) for line in lines)):
            return tuple(filter(None, lines))
    return ()


def _words(fields: list[tuple[str, Any]]) -> list[str]:
    """The first list that is named as one of words, or else the longest list of texts."""
    unnamed: list[list[str]] = []
    for name, value in fields:
        if _OTHER_NAME.search(name) or _DROPPED_NAME.search(name):
            continue
        if _WORDS_NAME.search(name):
            items = re.split("[,;\n]", value) if isinstance(value, str) else value
            if isinstance(items, dict) and any(_WORDS_NAME.search(k.lower()) for k in items):
                continue
            if words := [word for word, item in _members(items) if word and not is_secret(item)]:
                return words
        elif isinstance(value, list) and all(isinstance(item, str) for item in value):
            unnamed.append([word for word in value if len(word) > 1 and word not in COMPASS])
    return max(unnamed, key=len, default=[])
