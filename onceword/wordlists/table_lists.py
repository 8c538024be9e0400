"""The lists in a table whose columns have their roles."""

import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterator
from typing import NamedTuple

from onceword.core.errors import InputError
from onceword.core.puzzle import Entry
from onceword.spec.puzzle import Setting
from onceword.tables.sheet import Cell, Row
from onceword.wordlists.column_names import letter_of, name_of
from onceword.wordlists.entries import (
    are_spaced,
    holds_list,
    list_mark,
    packed_entries,
    parse_entry,
    undressed,
)
from onceword.wordlists.looks import title_in
from onceword.wordlists.named_lists import Account, NamedList, named, quoted
from onceword.wordlists.puzzle_columns import Typed, with_settings
from onceword.wordlists.table import Table, are_counts


def table_lists(table: Table, account: Account, *, by_row: bool) -> list[NamedList]:
    """A list for each title or, `by_row`, for each row."""
    lists: dict[object, list[_Line]] = {}
    for index, line in enumerate(_lines(table, account)):
        same_title = unicodedata.normalize("NFKC", line.title).casefold().rstrip(".:")
        section = [cell.text.casefold() for setting, cell in line.settings if setting == "section"]
        lists.setdefault(index if by_row else (line.number, same_title, *section), []).append(line)
    settings = [defaultdict[Setting, list[Typed]](list) for _ in lists]
    for lines, own in zip(lists.values(), settings, strict=True):
        for setting, cell in (each for line in lines for each in line.settings):
            own[setting].append(cell)
    found = [
        named(lines[0].title, (entry for line in lines for entry in line.entries))
        for lines in lists.values()
    ]
    return with_settings(found, settings, account)


class _Line(NamedTuple):
    """A row's entries, with a number, title and section that hold until others are given."""

    number: str
    title: str
    entries: list[Entry]
    settings: list[tuple[Setting, Typed]]


def _lines(table: Table, account: Account) -> Iterator[_Line]:
    words, clues, titles = table.columns("word"), table.columns("clue"), table.columns("title")
    names, last = {cell.column: cell.text for cell in table.names}, max(table.roles)
    entries_of = _entry_reader(table, account)
    number = title = ""
    settings: dict[Setting, Typed] = {}
    for row in table.rows:
        texts = {cell.column: cell.line for cell in row}
        if texts == names or (len(row) == 1 and row[0].text.startswith("# ")):
            continue
        # A title's words may run on past the last name.
        if row[-1].column > last and not (titles and last in words):
            fault = f"{row[-1].origin}: {row[-1].text!r} stands past the last named column"
            hint = "; name it, or put double quotes round a field that holds a separator"
            raise InputError(fault + hint if names else fault)
        own = dict(_settings_in(row, table, names))
        number, title = texts.get(table.numbering or 0, number), "" if "passage" in own else title
        for column in filter(texts.__contains__, titles):
            title = _title(texts[column], names.get(column, ""))
            number = number if title else texts[column]
        for cell in row:
            if cell.column < last and cell.column not in table.roles and not are_counts([cell]):
                fault = f"{quoted([cell.line])} is left out, as its column has no name"
                account.warn(cell.origin, fault, "columns")
        entries = []
        for cell in (cell for cell in row if min(cell.column, last) in words):
            near = map(texts.get, _clue_columns(cell.column, words, clues))
            entries += entries_of(cell, next(filter(None, near), None))
        if not entries and texts.keys() & clues:
            account.warn(row[0].origin, "this row has a clue but no word")
        settings = {key: cell for key, cell in settings.items() if key == "section"} | own
        yield _Line(number, title, entries, list(settings.items()))


def _settings_in(row: Row, table: Table, names: dict[int, str]) -> Iterator[tuple[Setting, Typed]]:
    for cell in row:
        if setting := table.settings.get(cell.column):
            text = cell.text if setting == "passage" else cell.line
            yield setting, Typed(names.get(cell.column, letter_of(cell.column)), text, cell.origin)


def _entry_reader(table: Table, account: Account) -> Callable[[Cell, str | None], list[Entry]]:
    """What makes entries of a cell and its clue, as suits all the table's words."""
    texts = [cell.text for cell in table.cells("word")]
    if table.is_packed:
        spaced = are_spaced(texts)
        return lambda cell, _: packed_entries(cell.text, cell.origin, spaced=spaced)
    leader = list_mark(texts)
    plain = dict(zip(texts, undressed(texts), strict=True))

    def entries_of(cell: Cell, clue: str | None) -> list[Entry]:
        text = cell._replace(text=plain.get(cell.text, cell.text)).line
        if leader and (found := leader.match(text)):
            text = text[found.end() :]
        if not clue and holds_list(text, 3):
            account.warn(cell.origin, f"{quoted([text])} is one entry; give each word its own row")
        return [Entry(text, clue, cell.origin) if clue else parse_entry(text, cell.origin)]

    return entries_of


def _title(text: str, column_name: str) -> str:
    """A bare number is no title, but "Week" over "3" makes one."""
    if not (text.isdecimal() and len(text) < 4):
        return title_in(text) if text.endswith(":") or text.startswith("# ") else text
    name = name_of(column_name)
    return f"{column_name} {text}" if name.kind == "group" and name.stem != "puzzle" else ""


def _clue_columns(word: int, words: list[int], clues: list[int]) -> list[int]:
    """Where a word's clue may be. If both have several columns, they stand in pairs."""
    if len(words) < 2 or len(clues) < 2:
        return clues
    order = sorted(words + clues, reverse=clues[0] < words[0])
    beside = order[order.index(word) + 1 :] if word in order else []
    return [column for column in beside[:1] if column in clues]
