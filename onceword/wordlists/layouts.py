"""How a sheet holds its lists: as lines, in named columns, down its columns or along its rows."""

import re
from dataclasses import replace
from itertools import pairwise

from onceword.core.errors import InputError
from onceword.core.puzzle import Entry
from onceword.tables.sheet import Row, Sheet, columns_of
from onceword.wordlists.column_names import name_of, names_words
from onceword.wordlists.entries import (
    cell_entries,
    is_packed,
    most,
    packed_entries,
    without_mark_cells,
)
from onceword.wordlists.layout_guessing import (
    guessed_layout,
    look_like_titles,
    names_clues,
)
from onceword.wordlists.looks import title_in
from onceword.wordlists.named_lists import (
    Account,
    Collection,
    NamedList,
    named,
)
from onceword.wordlists.sections import headed_lists
from onceword.wordlists.table import (
    Table,
    names_row,
    with_its_roles,
)
from onceword.wordlists.table_finding import named_table, unnamed_table
from onceword.wordlists.table_lists import table_lists

_LAYOUTS = {
    "columns": "a column for each puzzle",
    "rows": "a row for each puzzle",
    "pairs": "a title and a word on each row",
}
_LETTER_BULLET = re.compile(r"\s*[o§Ø•]\t")  # As Word's bullets are pasted.


def sheet_lists(sheet: Sheet, account: Account) -> Collection:
    layout, sheet = account.stated.layout, _with_plain_bullets(sheet)
    if layout in (None, "list") and _has_headed_tables(sheet):
        return _headed_tables(sheet, account)
    if table := layout != "columns" and named_table(sheet, account):
        if layout in (None, "list") and table.starts_anew:
            rows = [*table.titles, table.names, *table.rows]
            return _headed_tables(replace(sheet, rows=rows, marks=""), account)
        return _collected(table, _by_roles(table, account), sheet, account)
    if not (table := unnamed_table(sheet, account)):
        return headed_lists(sheet, account)
    if account.stated.columns:
        return _collected(
            table, _by_roles(_under_a_header(table, account), account), sheet, account
        )
    table = _without_numbering(table, account)
    chosen = layout or guessed_layout(table.rows, sheet, account)
    if chosen == "list":
        is_cut = not sheet.marks or sheet.has_fields
        cells = replace(sheet, rows=table.titles + table.rows, marks="")
        return headed_lists(cells if is_cut else sheet, account)
    account.how += [] if layout else [f"{_LAYOUTS[chosen]} (--layout changes that)"]
    return _collected(table, _lists(table, chosen, account), sheet, account)


def _has_headed_tables(sheet: Sheet) -> bool:
    """Whether a document has a table, and a heading that follows some entries."""
    are_headings = [len(row) == 1 and row[0].heading for row in sheet.rows]
    return not sheet.is_lines and (False, True) in pairwise(are_headings)


def _headed_tables(sheet: Sheet, account: Account) -> Collection:
    return headed_lists(sheet, account, lambda rows: _table_entries(rows, account))


def _table_entries(rows: list[Row], account: Account) -> list[Entry]:
    if names_row(rows[:1], account) is None:
        return []
    lists = _by_roles(Table(rows[1:], names=rows[0]), account)
    return [entry for item in lists for entry in item.words.entries]


def _with_plain_bullets(sheet: Sheet) -> Sheet:
    """The sheet with "• " for each bullet that a tab would make a column of."""
    found = list(map(_LETTER_BULLET.match, sheet.lines))
    if not (sheet.marks and most(found)):
        return sheet
    rows = [
        [row[0]._replace(text="• " + row[0].text[bullet.end() :]), *row[1:]] if bullet else row
        for row, bullet in zip(sheet.rows, found, strict=True)
    ]
    return replace(sheet, rows=rows, tabular=False)


def _by_roles(table: Table, account: Account) -> list[NamedList]:
    table, layout = with_its_roles(table, account), account.stated.layout
    if not table.columns("word"):  # Each row is a passage.
        layout = "rows"
    elif not layout and (table.columns("title") or table.numbering or table.has_own_rows):
        layout = "rows" if table.has_a_list_a_row else "pairs"
        account.how += [f"{_LAYOUTS[layout]} (--layout changes that)"] * (not account.as_one)
    return table_lists(table, account, by_row=layout == "rows")


def _collected(table: Table, lists: list[NamedList], sheet: Sheet, account: Account) -> Collection:
    for name in (item.name for item in lists if item.name and item.is_empty):
        account.warn(sheet.name, f"skipped {name!r}, which has no words")
    if not (lists := [item for item in lists if not item.is_empty]):
        raise InputError(f"{sheet.name} holds no words under its titles")
    above = [row[0].bare for row in table.titles]
    title = next(filter(None, map(title_in, above)), "")
    account.passed += [text for text in above if title_in(text) != title or not title]
    if len(lists) == 1 and title and not lists[0].name:
        lists = [replace(named(title, lists[0].words.entries), own=lists[0].own)]
    return Collection(tuple(lists), title)


def _under_a_header(table: Table, account: Account) -> Table:
    if not account.stated.header:
        return table
    account.passed.append(", ".join(cell.text for cell in table.rows[0]))
    return replace(table, rows=table.rows[1:])


def _without_numbering(table: Table, account: Account) -> Table:
    """The table less a first column that only counts its rows, or has one number all the way."""
    first, *others = columns_of(table.rows)
    is_named = name_of(first[0].text).kind == "count" or first[0].text == "#"
    texts = [cell.text.rstrip(".)") for cell in first[is_named:]]
    if len(texts) < max(2, len(table.rows) - 1) or not all(
        t.isdecimal() and len(t) < 4 for t in texts
    ):
        return table
    steps = {int(lower) - int(upper) for upper, lower in pairwise(texts)}
    if not others or not (steps == {0} or min(steps) > 0):
        return table
    account.how.append("the first column only counts")
    rows = [[cell for cell in row if cell.column != first[0].column] for row in table.rows]
    return replace(table, rows=[row for row in rows if row])


def _lists(table: Table, layout: str, account: Account) -> list[NamedList]:
    """The lists of a table that has no column names."""
    if layout != "columns":
        table = _under_a_header(table, account)
    if layout == "pairs":
        table = table.with_roles("title", "word", "clue")
        return table_lists(table, account, by_row=False) if table.rows else []
    rows = without_mark_cells(table.rows) if layout == "columns" else table.rows
    lines = columns_of(rows) if layout == "columns" else rows
    if account.stated.header is False:
        return [named("", _entries(line, account)) for line in lines]
    lists: list[NamedList] = []
    for index, (head, *cells) in enumerate(lines):
        if layout == "columns" and head.row != rows[0][0].row:
            raise InputError(f"{head.origin}: the column of {head.text!r} has no title")
        if layout == "columns" and index and names_clues(head):
            clues = {cell.row: cell.line for cell in cells}
            words = lines[index - 1][1:]
            lists[-1] = named(
                lists[-1].name, [Entry(w.line, clues.get(w.row), w.origin) for w in words]
            )
        else:
            label = cells and names_words(cells[0].text) and look_like_titles(cells[:1], cells[1:])
            lists.append(named(head.line.rstrip(":"), _entries(cells[bool(label) :], account)))
    return lists


def _entries(cells: Row, account: Account) -> list[Entry]:
    if len(cells) == 1 and (is_packed(cells) or (account.stated.layout and "," in cells[0].text)):
        return packed_entries(cells[0].text, cells[0].origin)
    return cell_entries(cells, account) if cells else []
