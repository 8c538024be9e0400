"""The lists in a sheet: a column for each, a row for each, or a theme beside each word."""

import re
import unicodedata
from dataclasses import replace

from onceword.core.errors import InputError
from onceword.core.puzzle import Entry, WordList
from onceword.tables.sheet import Row, Sheet, columns_of
from onceword.tables.sheet_text import as_text, with_origins
from onceword.wordlists.entries import packed_entries, parse_entry
from onceword.wordlists.headers import MOST_TITLE_LINES, column_role, column_roles, is_column_name
from onceword.wordlists.headings import parse_headed_lists
from onceword.wordlists.layout_guess import (
    are_clues,
    are_titles,
    guess_layout,
    is_packed,
    names_clues,
)
from onceword.wordlists.named_lists import Collection, alone, named
from onceword.wordlists.numbering import without_marks
from onceword.wordlists.wordlist import parse_word_list

LAYOUTS = {
    "columns": "a column for each puzzle",
    "rows": "a row for each puzzle",
    "pairs": "a theme and a word on each row",
    "list": "one list",
}


def sheet_lists(sheet: Sheet, header: bool | None, layout: str | None) -> Collection:
    """The lists of a sheet, in the layout given or else in the one that it appears to have."""
    if not sheet.rows:
        raise InputError(f"{sheet.name} holds no words")
    if layout == "list":
        return alone(sheet_as_list(sheet, header))
    if layout != "columns" and len(columns_of(sheet.rows)) == 1:
        return _one_column(sheet, header)
    titles, rows = split_titles(sheet.rows) if header is not False else ([], sheet.rows)
    notes = [f"{cell.origin}: skipped the title {cell.text!r}" for cell in titles]
    roles = _roles(rows[0]) if header is not False and layout != "columns" else {}
    if roles:
        chosen = layout or _layout_by_names(roles)
        notes += [
            f"{cell.origin}: ignored the column {cell.text!r}"
            for cell in rows[0]
            if roles[cell.column] not in ("theme", "word", "clue")
        ]
    else:
        rows = _without_numbering(rows, notes)
        chosen = layout or guess_layout(rows) or _refuse_doubt(rows, sheet.name)
    if chosen == "list":
        found, notes = alone(sheet_as_list(sheet, header)), []
    else:
        groups = _groups(rows, chosen, roles, header, notes)
        found = _collection(groups, titles[0].text if titles else "", sheet.name, notes)
    if layout is None:
        names = ", ".join(repr(item.name) for item in found.lists[:3] if item.name)
        names = f" ({names}{', …' * (len(found.lists) > 3)})" if names else ""
        notes.insert(0, f"{sheet.name}: read as {LAYOUTS[chosen]}{names}; --layout changes that")
    return found.noting(notes)


def sheet_as_list(sheet: Sheet, header: bool | None) -> WordList:
    """All the words of a sheet as one list."""
    columns = columns_of(sheet.rows)
    named_columns = _roles(split_titles(sheet.rows)[1][0])
    if len(columns) == 2 and not header and not named_columns and are_clues(*columns[::-1]):
        roles = {columns[0][0].column: "word", columns[1][0].column: "clue"}
        return WordList(tuple(entry for row in sheet.rows for entry in _row_entries(row, roles)))
    return with_origins(parse_word_list(as_text(sheet), sheet.name, header=header), sheet)


def split_titles(rows: list[Row]) -> tuple[Row, list[Row]]:
    """The lone cells above a table, and the table."""
    last = max(row[-1].column for row in rows)
    wide = [index for index, row in enumerate(rows) if len(row) > 1]
    start = min(wide or (index for index, row in enumerate(rows) if row[0].column == last))
    first, *rest = rows[start]
    # A lone cell is a theme if a word, perhaps with its clue, is indented under it.
    is_word = not rest or (len(rest) == 1 and are_clues(rest, [first]) and not is_packed(rest))
    if start and is_word and first.column > rows[start - 1][0].column:
        start -= 1
    start = 0 if start > MOST_TITLE_LINES else start
    return [row[0] for row in rows[:start]], rows[start:]


def _one_column(sheet: Sheet, header: bool | None) -> Collection:
    (cells,) = columns_of(sheet.rows)
    marked = header is not False and not all(cell.bold for cell in cells)
    rows = [
        [cell._replace(text=f"# {cell.text.lstrip('# ')}")]
        if marked and (cell.bold or (cell is cells[0] and cell.text == sheet.tab))
        else [cell]
        for cell in cells
    ]
    found = parse_headed_lists(as_text(replace(sheet, rows=rows)), sheet.name, header)
    lists = (replace(item, words=with_origins(item.words, sheet)) for item in found.lists)
    return replace(found, lists=tuple(lists))


def _roles(row: Row) -> dict[int, str]:
    """What each column holds, or nothing if this row does not name the columns."""
    roles = list(column_roles([cell.text for cell in row]))
    if not roles and re.fullmatch(r"(?i)theme|title|topic|category", row[0].text):
        roles = ["theme", *("word" if c.text.isdecimal() else "" for c in row[1:])]
    if not roles or not all(roles):
        return {}
    for spare in ("answer", "unknown"):
        if "theme" not in roles and roles[0] == spare:
            roles[0] = "theme" if spare == "answer" or roles.count("word") > 1 else spare
    if "theme" not in roles and re.match(r"(?i)week|level|grade", row[0].text):
        roles[0] = "theme"
    # Of "Puzzle, Title", the first holds a number and the last the name.
    themes = [index for index, role in enumerate(roles) if role == "theme"]
    for index in themes[:-1]:
        roles[index] = "other"
    return {cell.column: role for cell, role in zip(row, roles, strict=True)}


def _layout_by_names(roles: dict[int, str]) -> str:
    kinds = list(roles.values())
    return "list" if "theme" not in kinds else "rows" if kinds.count("word") > 1 else "pairs"


def _without_numbering(rows: list[Row], notes: list[str]) -> list[Row]:
    """The rows less a first column that only counts them."""
    first, *others = columns_of(rows)
    texts = [cell.text.rstrip(".)") for cell in first[column_role(first[0].text) == "other" :]]
    counted = any(texts == [str(n + start) for n in range(len(texts))] for start in (0, 1))
    if not (counted and len(others) > 1 and len(texts) >= max(2, len(rows) - 1)):
        return rows
    notes.append(f"{first[0].origin}: ignored the column of row numbers")
    rows = [[cell for cell in row if cell.column != first[0].column] for row in rows]
    return [row for row in rows if row]


def _refuse_doubt(rows: list[Row], name: str) -> str:
    def shown(cells: Row) -> str:
        return ", ".join(repr(cell.text) for cell in cells[:3])

    raise InputError(
        f"{name}: its lists could run down or across; pass --layout columns if the titles are "
        f"{shown(rows[0])}, --layout rows if they are {shown(columns_of(rows)[0])}, "
        "or --layout list if it is all one list"
    )


def _groups(
    rows: list[Row], layout: str, roles: dict[int, str], header: bool | None, notes: list[str]
) -> list[tuple[str, list[Entry]]]:
    """Each list's name and entries."""
    if roles:
        names = [cell.text for cell in rows[0]]
        return _by_theme([row for row in rows if [c.text for c in row] != names], roles, notes)
    if header and layout != "columns":
        notes.append(f"{rows[0][0].origin}: skipped the header row")
        rows = rows[1:]
    if layout == "pairs":
        numbers = [column[0].column for column in columns_of(rows)]
        return _by_theme(rows, dict(zip(numbers, ("theme", "word", "clue"), strict=False)), notes)
    lines = columns_of(rows) if layout == "columns" else rows
    if header is False:
        return [("", _entries(line)) for line in lines]
    for line in lines:
        if line[0].row != rows[0][0].row and layout == "columns":
            raise InputError(f"{line[0].origin}: the column of {line[0].text!r} has no title")
    return _with_clue_lines(lines)


def _with_clue_lines(lines: list[Row]) -> list[tuple[str, list[Entry]]]:
    """A list for each line of cells, except that one headed "Clue" serves the line before it."""
    groups: list[tuple[str, list[Entry]]] = []
    for index, (head, *cells) in enumerate(lines):
        down = all(cell.column == head.column for cell in cells)
        if index and down and names_clues(head):
            clues = {cell.row: cell.line for cell in cells}
            words = lines[index - 1][1:]
            groups[-1][1][:] = [Entry(w.line, clues.get(w.row), w.origin) for w in words]
        else:
            labelled = cells and is_column_name(cells[0].text) and are_titles(cells[:1], cells[1:])
            groups.append((head.line.rstrip(":"), _entries(cells[bool(labelled) :])))
    return groups


def _by_theme(
    rows: list[Row], roles: dict[int, str], notes: list[str]
) -> list[tuple[str, list[Entry]]]:
    """The entries under each theme, which holds until another is named."""
    groups: dict[str, tuple[str, list[Entry]]] = {}
    theme = ""
    words = [cell for row in rows for cell in row if roles.get(cell.column) == "word"]
    packed = is_packed(words)
    for row in rows:
        given = next((cell.line for cell in row if roles.get(cell.column) == "theme"), "")
        theme = given or theme
        entries = _row_entries(row, roles, packed)
        if not entries and len(row) > bool(given):
            notes.append(f"{row[0].origin}: skipped a row that holds no word")
        key = unicodedata.normalize("NFKC", theme).casefold().rstrip(".:")
        groups.setdefault(key, (theme, []))[1].extend(entries)
    return list(groups.values())


def _row_entries(row: Row, roles: dict[int, str], packed: bool = False) -> list[Entry]:
    """The words of a row. They may run on past the last column name, if that names words."""
    last = max(roles)
    if row[-1].column > last and roles[last] != "word":
        raise InputError(f"{row[-1].origin}: {row[-1].text!r} stands past the last named column")
    cells = [(roles.get(min(cell.column, last)), cell) for cell in row]
    entries: list[Entry] = []
    clue = next((cell.line for role, cell in cells if role == "clue"), None)
    for role, cell in cells:
        if role == "clue" and entries:
            entries[-1] = replace(entries[-1], clue=cell.line)
        elif role == "word" and packed:
            entries += packed_entries(cell.text, cell.origin)
        elif role == "word":
            entries.append(parse_entry(cell.line, cell.origin))
    return [replace(entries[0], clue=clue)] if clue and len(entries) == 1 else entries


def _entries(cells: Row) -> list[Entry]:
    if len(cells) == 1 and is_packed(cells):
        return packed_entries(cells[0].text, cells[0].origin)
    texts = without_marks([cell.line for cell in cells])
    return [parse_entry(text, cell.origin) for text, cell in zip(texts, cells, strict=True)]


def _collection(
    groups: list[tuple[str, list[Entry]]], title: str, name: str, notes: list[str]
) -> Collection:
    notes += [f"{name}: skipped {key!r}, which has no words" for key, words in groups if not words]
    if not (lists := tuple(named(key, words) for key, words in groups if words)):
        raise InputError(f"{name} holds no words under its titles")
    return Collection(lists, title.lstrip("# "))
