"""Word lists as people type them and as spreadsheets save them."""

from collections.abc import Iterator

from onceword.core.errors import InputError, Note
from onceword.core.files import is_json, parse_json
from onceword.core.puzzle import Entry, WordList
from onceword.tables.lines import (
    SEPARATORS,
    Line,
    filled_lines,
    records,
    split_fields,
)
from onceword.wordlists.entries import parse_entry
from onceword.wordlists.headers import Header, find_header, is_column_name, is_marked, title_of
from onceword.wordlists.numbering import without_mark_fields, without_marks


def parse_word_list(text: str, name: str, *, header: bool | None = None) -> WordList:
    """The entries of a list. `header` says whether it has one; None leaves that to its look."""
    lines, separator = filled_lines(text, name)
    words = (
        _from_json(text, name) if is_json(text) else list_in_lines(lines, name, separator, header)
    )
    if not words.entries:
        hint = "; if its header is a word, pass --no-header" if words.notes else ""
        raise InputError(f"{name} holds no words{hint}")
    return words


def _from_json(text: str, name: str) -> WordList:
    items = parse_json(text, name)
    if not isinstance(items, list) or not all(isinstance(item, str) for item in items):
        raise InputError(f'{name} is JSON, but not a plain list of words such as ["cat", "dog"]')
    return WordList(tuple(parse_entry(t, f"{name}, item {n}") for n, t in enumerate(items, 1)))


def list_in_lines(
    lines: list[Line], name: str, separator: str | None, header: bool | None
) -> WordList:
    """The entries of these lines, which may be none."""
    top = Header() if header is False else find_header(lines, separator)
    if header and not top.length:
        top = Header(1)
    headings, body = lines[: top.length], lines[top.length :]
    if top.roles:
        words = _from_sheet(body, name, top, lines[top.length - 1])
    else:
        if header is not False:
            headings += filter(is_marked, body)
            body = [_without_label(line) for line in body if not is_marked(line)]
        words = _from_items(body, name, separator)
    notes = [f"{line.where(name)}: skipped the header {line.quoted}" for line in headings]
    if notes and header is None:
        notes[0] += " (--no-header reads it as words)"
    if header is None and not headings and _first_stands_apart(body):
        hint = "is read as a word; if it is a title, pass --header"
        notes.append(f"{body[0].where(name)}: {body[0].quoted} {hint}")
    titles = (title_of(line) for line in headings if body and line.number < body[0].number)
    return WordList(
        words.entries,
        next(filter(None, titles), words.title),
        (*(Note("reading", n) for n in notes), *words.notes),
    )


def _without_label(line: Line) -> Line:
    """The line less the label of "Words: cat, dog"."""
    label, _, rest = line.text.partition(":")
    return Line(line.number, rest) if rest and is_column_name(label) else line


def _first_stands_apart(lines: list[Line]) -> bool:
    if len(lines) < 3:
        return False
    first, second, third = lines[:3]
    alone = _separator([first]) is None
    return alone and (
        second.number - first.number > third.number - second.number
        or _separator(lines[1:]) is not None
    )


def _from_items(lines: list[Line], name: str, separator: str | None) -> WordList:
    """The entries of lines in which every field is one."""
    separator = separator or _separator(lines)
    rows = without_mark_fields([_items(line.text, separator) for line in lines])
    origins = [line.where(name) for line, row in zip(lines, rows, strict=True) for _ in row]
    items = without_marks([item for row in rows for item in row])
    notes = [
        f"{line.where(name)}: {line.quoted} is one entry, as most lines have no comma"
        for line in lines
        if separator is None and _has(line, ",")
    ]
    return WordList(
        tuple(map(parse_entry, items, origins)), notes=tuple(Note("reading", n) for n in notes)
    )


def _separator(lines: list[Line]) -> str | None:
    """The separator that most lines have. A comma must be on more than half of them."""
    counts = {mark: sum(_has(line, mark) for line in lines) for mark in SEPARATORS}
    # A wrapped list ends its lines with a comma, and its last line may hold one word.
    wrapped = all(line.text.rstrip().endswith(",") for line in lines[:-1])
    if 2 * counts[","] <= len(lines) and not wrapped:
        counts[","] = 0
    best = max(counts, key=counts.__getitem__)
    return best if counts[best] else None


def _has(line: Line, separator: str) -> bool:
    return separator in line.bare and len(_items(line.text, separator)) > 1


def _items(text: str, separator: str | None) -> list[str]:
    """The entries on one line. A separator inside a clue is part of that clue."""
    text = text.strip(SEPARATORS + " ")
    fields = [field for field in split_fields(text, separator or "\t") if field]
    with_clue = [" = " in field for field in fields]
    in_clue = with_clue[:1] == [True] and not any(with_clue[1:]) and not text.startswith('"')
    return [text] if in_clue else fields


def _from_sheet(lines: list[Line], name: str, top: Header, names: Line) -> WordList:
    """The entries of a table whose header says what each column holds."""
    labels = split_fields(names.text, top.separator or ",")
    notes = [
        f"{names.where(name)}: ignored the column {label!r}"
        for label, role in zip(labels, top.roles, strict=True)
        if label and role not in ("word", "clue", "theme")
    ]
    entries: list[Entry] = []
    themes: set[str] = set()
    for line, fields in _records(lines, name, top):
        cells = [(role, field) for role, field in zip(top.roles, fields, strict=False) if field]
        words = [field for role, field in cells if role == "word"]
        clue = next((field for role, field in cells if role == "clue"), None)
        if fields == labels or not words or (line.bare.startswith("# ") and len(cells) == 1):
            notes.append(f"{line.where(name)}: skipped {line.quoted}, which holds no word")
            continue
        themes.update(field for role, field in cells if role == "theme")
        origin = line.where(name)
        entries += [Entry(w, clue, origin) if clue else parse_entry(w, origin) for w in words]
    return WordList(
        tuple(entries),
        themes.pop() if len(themes) == 1 else None,
        tuple(Note("reading", n) for n in notes),
    )


def _records(lines: list[Line], name: str, top: Header) -> Iterator[tuple[Line, list[str]]]:
    """Each record of a sheet, which may not be wider than its header."""
    last_named = max(index for index, role in enumerate(top.roles) if role)
    for line, fields in records(lines, name, top.separator or ","):
        if any(map(str.strip, fields[last_named + 1 :])):
            raise InputError(
                f"{line.where(name)}: there are more fields than the header names; "
                f"put double quotes round a field that holds {top.separator!r}"
            )
        yield line, [" ".join(field.split("\n")).strip() for field in fields]
