"""The lists in a table: a column for each, a row for each, or a theme beside each word."""

import re
import unicodedata
from dataclasses import replace
from itertools import pairwise

from onceword.core.errors import InputError, Note
from onceword.core.puzzle import Entry, WordList
from onceword.tables.sheet import Cell, Row, Sheet, columns_of, sniff, split_fields
from onceword.wordlists.columns import Table, are_clues, named_table, themed_entries
from onceword.wordlists.entries import cell_entries, is_one_clue, is_packed, packed_entries
from onceword.wordlists.headers import MOST_TITLE_ROWS, column_role, names_words, stand_apart
from onceword.wordlists.named_lists import Collection, alone, named, remark
from onceword.wordlists.one_list import one_list
from onceword.wordlists.sections import are_unmarked, by_headings

_LAYOUTS = {
    "columns": "a column for each puzzle",
    "rows": "a row for each puzzle",
    "pairs": "a theme and a word on each row",
    "list": "one list",
}

_Group = tuple[str, list[Entry]]
"""A list's name and entries."""

_FEWEST_USUAL_WORDS = 8


def find_table(sheet: Sheet, header: bool | None, layout: str | None = None) -> Table | None:
    """The sheet as a table, unless it is only lines. A stated layout makes any text a table."""
    table = None if header is False or layout == "columns" else named_table(sheet)
    if table and (layout or sheet.tabular or table.columns("theme")):
        return _with_theme(table)
    if not (layout or sheet.tabular):
        return None
    if sheet.marks and not sheet.tab:
        mark = sniff(sheet.lines[:50], _parts_cells, sheet.marks)
        if not layout and (not mark or are_unmarked(by_headings(sheet))):
            return None
        sheet = sheet.split(mark or sheet.marks[0])
        # A plain list may have a comma in its clues, and in an entry or two.
        wide = [row for row in sheet.rows if row[-1].column > 1]
        wide = [row for row in wide if row[0].column > 1 or not is_one_clue([c.text for c in row])]
        if not layout and len(wide) < min(3, len(sheet.rows) / 2):
            return None
    if len(columns_of(sheet.rows)) < (1 if layout == "columns" else 2):
        return None
    start = 0 if header is False else _title_rows(sheet.rows)
    return Table(sheet.rows[start:], sheet.rows[:start])


def table_lists(table: Table, sheet: Sheet, header: bool | None, layout: str | None) -> Collection:
    """The lists of a sheet's table, in the layout given or else in the one it appears to have."""
    titles = [row[0] for row in table.titles]
    notes = [remark(cell.origin, f"skipped the title {cell.bare!r}") for cell in titles]
    if table.names:
        by_names = "rows" if len(table.columns("word")) > 1 else "pairs"
        chosen = layout or (by_names if table.columns("theme") else "list")
    else:
        rows = _without_numbering(table.rows, notes)
        chosen = layout or _guess_layout(rows) or _refuse_doubt(rows, sheet.name)
    if chosen == "list":
        found, notes = alone(one_list(_in_cells(table, sheet), header)), []
    else:
        groups = _by_theme(table, notes) if table.names else _groups(rows, chosen, header, notes)
        empty = [name for name, entries in groups if not entries]
        notes += [remark(sheet.name, f"skipped {name!r}, which has no words") for name in empty]
        if not (lists := tuple(named(name, entries) for name, entries in groups if entries)):
            raise InputError(f"{sheet.name} holds no words under its titles")
        found = Collection(lists, titles[0].bare.lstrip("# ") if titles else "")
    if layout is None:
        how = f"read as {_LAYOUTS[chosen]}{found.first_names}; --layout changes that"
        notes.insert(0, remark(sheet.name, how))
    return found.noting(notes)


def table_words(table: Table, sheet: Sheet, header: bool | None) -> WordList:
    """All the words of a sheet's table as one list, unless its titles would become words."""
    rows = table.rows
    layout = None if table.names else _guess_layout(rows)
    words = one_list(_in_cells(table, sheet) if layout == "list" else sheet, header)
    guessing = header is None and not table.names and len(rows) > 2
    if guessing and (layout == "pairs" or _titled_side(rows)):
        corner = rows[0][0].text
        if any(corner in (entry.text, entry.text.split(",")[0]) for entry in words.entries):
            raise InputError(
                f"{sheet.name} holds several lists with titles such as {corner!r}; give it to "
                "`onceword book`, or pass --no-header to read every cell as a word"
            )
    return words


def _in_cells(table: Table, sheet: Sheet) -> Sheet:
    return sheet if table.names else replace(sheet, rows=table.titles + table.rows, marks="")


def _parts_cells(line: str, mark: str) -> bool:
    fields = split_fields(line, mark)
    return len(fields) > 1 and not is_one_clue(fields)


def _title_rows(rows: list[Row]) -> int:
    """How many lone cells stand above a table."""
    last = max(row[-1].column for row in rows)
    wide = [index for index, row in enumerate(rows) if len(row) > 1]
    start = min(wide or (index for index, row in enumerate(rows) if row[0].column == last))
    first, *rest = rows[start]
    # A lone cell is a theme if a word, perhaps with its clue, is indented under it.
    is_word = not rest or (len(rest) == 1 and are_clues(rest, [first]) and not is_packed(rest))
    if start and is_word and first.column > rows[start - 1][0].column:
        start -= 1
    return 0 if start > MOST_TITLE_ROWS else start


def _with_theme(table: Table) -> Table:
    """The table, with a first column such as "Week" for its themes if it has no other."""
    first = table.names[0]
    role = table.roles[first.column]
    spare = role == "answer" or (role == "unknown" and len(table.columns("word")) > 1)
    if not table.columns("theme") and (spare or re.match(r"(?i)week|level|grade", first.text)):
        return replace(table, roles=table.roles | {first.column: "theme"})
    return table


def _without_numbering(rows: list[Row], notes: list[Note]) -> list[Row]:
    """The rows less a first column that only counts them."""
    first, *others = columns_of(rows)
    texts = [cell.text.rstrip(".)") for cell in first[column_role(first[0].text) == "other" :]]
    counted = any(texts == [str(n + start) for n in range(len(texts))] for start in (0, 1))
    if not (counted and len(others) > 1 and len(texts) >= max(2, len(rows) - 1)):
        return rows
    notes.append(remark(first[0].origin, "ignored the column of row numbers"))
    rows = [[cell for cell in row if cell.column != first[0].column] for row in rows]
    return [row for row in rows if row]


def _refuse_doubt(rows: list[Row], name: str) -> str:
    def shown(cells: Row) -> str:
        return ", ".join(repr(cell.text) for cell in cells[:3])

    raise InputError(
        f"{name}: its lists could run down or across; pass --layout columns if the titles are "
        f"{shown(rows[0])}, --layout rows if they are {shown(columns_of(rows)[0])}, "
        "or --layout list if it is all one list",
        option="layout",
    )


def _groups(rows: list[Row], layout: str, header: bool | None, notes: list[Note]) -> list[_Group]:
    """The lists of a table that has no column names."""
    if header and layout != "columns":
        notes.append(remark(rows[0][0].origin, "skipped the header row"))
        rows = rows[1:]
    if layout == "pairs":
        return _by_theme(Table(rows).with_roles("theme", "word", "clue"), notes) if rows else []
    lines = columns_of(rows) if layout == "columns" else rows
    if header is False:
        return [("", _entries(line)) for line in lines]
    groups: list[_Group] = []
    for index, (head, *cells) in enumerate(lines):
        if layout == "columns" and head.row != rows[0][0].row:
            raise InputError(f"{head.origin}: the column of {head.text!r} has no title")
        if layout == "columns" and index and _names_clues(head):
            clues = {cell.row: cell.line for cell in cells}
            words = lines[index - 1][1:]
            groups[-1][1][:] = [Entry(w.line, clues.get(w.row), w.origin) for w in words]
        else:
            label = cells and names_words(cells[0].text) and _look_like_titles(cells[:1], cells[1:])
            groups.append((head.line.rstrip(":"), _entries(cells[bool(label) :])))
    return groups


def _by_theme(table: Table, notes: list[Note]) -> list[_Group]:
    groups: dict[str, _Group] = {}
    for theme, entries in themed_entries(table, notes):
        key = unicodedata.normalize("NFKC", theme).casefold().rstrip(".:")
        groups.setdefault(key, (theme, []))[1].extend(entries)
    return list(groups.values())


def _entries(cells: Row) -> list[Entry]:
    if len(cells) == 1 and is_packed(cells):
        return packed_entries(cells[0].text, cells[0].origin)
    return cell_entries(cells)


def _guess_layout(rows: list[Row]) -> str | None:
    """The layout of a sheet that has no column names, or None if it could be read either way."""
    columns = columns_of(rows)
    if len(columns) == 1 or (len(rows) == 1 and not is_packed(rows[0][-1:])):
        return "list"
    if any(map(_names_clues, rows[0][1:2])):
        return "columns"
    if len(columns[0]) == 1 and _look_like_titles(
        rows[0][1:], [c for row in rows[1:] for c in row]
    ):
        return "columns"
    if len(columns) <= 3 and _are_themes(columns[0], columns[1]):
        return "pairs"
    if len(columns) == 2 and is_packed(columns[1]):
        return "rows"
    if len(columns) == 2 and are_clues(columns[1], columns[0]):
        return "list"
    return _titled_side(rows) or _by_gaps(rows, columns) or _by_length(len(rows), len(columns))


def _titled_side(rows: list[Row]) -> str | None:
    """The layout, if either the top row or the first column looks unlike the other cells."""
    top, side = rows[0][1:], [row[0] for row in rows[1:]]
    inner = [cell for row in rows[1:] for cell in row[1:]]
    sides = [
        name for name, edge in (("columns", top), ("rows", side)) if _look_like_titles(edge, inner)
    ]
    return sides[0] if len(sides) == 1 else None


def _look_like_titles(cells: Row, words: Row) -> bool:
    if not cells or not words:
        return False
    bold = all(cell.bold for cell in cells) and 2 * sum(word.bold for word in words) < len(words)
    numbered = all(column_role(cell.text) == "theme" and cell.text[-1].isdigit() for cell in cells)
    return bold or numbered or stand_apart([c.text for c in cells], [w.text for w in words])


def _names_clues(cell: Cell) -> bool:
    return bool(re.fullmatch(r"(?i)(clue|hint|definition)s?", cell.text))


def _are_themes(first: Row, second: Row) -> bool:
    """Whether a column repeats its cells, or has one only now and then."""
    if 3 * len({cell.text.casefold() for cell in first}) <= 2 * len(first):
        return True
    starts = {cell.row for cell in first}
    beside = [cell.row in starts for cell in second]
    sparse = 2 * len(first) <= len(second) and not any(a and b for a, b in pairwise(beside))
    return sparse and first[0].row <= second[0].row


def _by_gaps(rows: list[Row], columns: list[Row]) -> str | None:
    """Lists of unequal length leave gaps at their ends, and so in the middle of the other way."""
    row_numbers = [row[0].row for row in rows]
    column_numbers = [column[0].column for column in columns]
    down = sum(column[-1].row != row_numbers[len(column) - 1] for column in columns)
    across = sum(row[-1].column != column_numbers[len(row) - 1] for row in rows)
    if bool(down) == bool(across):
        return None
    layout = "rows" if down else "columns"
    # One empty cell inside a list looks the same, so the lengths must not say otherwise.
    return layout if _by_length(len(rows), len(columns)) in (None, layout) else None


def _by_length(height: int, width: int) -> str | None:
    """The longer way, if the shorter would give too few words for a puzzle."""
    short, long = sorted((height - 1, width - 1))
    if short >= _FEWEST_USUAL_WORDS or long < 2 * short or long == short:
        return None
    return "columns" if height > width else "rows"
