"""How a sheet holds its lists: as lines, in named columns, down its columns or along its rows."""

import re
from dataclasses import replace
from itertools import pairwise

from onceword.core.errors import InputError, Question
from onceword.core.puzzle import Entry
from onceword.tables.sheet import SEPARATORS, Cell, Row, Sheet, columns_of, sniff, split_fields
from onceword.wordlists.column_names import name_of, names_words
from onceword.wordlists.entries import (
    CLUE_MARKS,
    are_clues,
    cell_entries,
    is_packed,
    list_mark,
    most,
    packed_entries,
    without_mark_cells,
)
from onceword.wordlists.glossary import (
    glossary_choices,
    has_unlike_columns,
    is_headed_by_languages,
)
from onceword.wordlists.headings import (
    MOST_TITLE_ROWS,
    TABLE_RULE,
    headed_lists,
    sections_of,
    stand_apart,
    title_in,
)
from onceword.wordlists.lines import is_one_clue
from onceword.wordlists.named_lists import (
    Account,
    Collection,
    NamedList,
    choice,
    named,
    question,
    quoted,
)
from onceword.wordlists.table import (
    Table,
    are_names,
    names_row,
    table_lists,
    with_its_roles,
)

_LAYOUTS = {
    "columns": "a column for each puzzle",
    "rows": "a row for each puzzle",
    "pairs": "a title and a word on each row",
}
_LETTER_BULLET = re.compile(r"\s*[o§Ø•]\t")  # As Word's bullets are pasted.
_FEWEST_USUAL_WORDS = 8
_LINES_TO_SNIFF = 50


def sheet_lists(sheet: Sheet, account: Account) -> Collection:
    layout, sheet = account.stated.layout, _with_plain_bullets(sheet)
    if layout in (None, "list") and _has_headed_tables(sheet):
        return _headed_tables(sheet, account)
    if table := layout != "columns" and _named_table(sheet, account):
        if layout in (None, "list") and table.starts_anew:
            rows = [*table.titles, table.names, *table.rows]
            return _headed_tables(replace(sheet, rows=rows, marks=""), account)
        return _collected(table, _by_roles(table, account), sheet, account)
    if not (table := _unnamed_table(sheet, account)):
        return headed_lists(sheet, account)
    if account.stated.columns:
        return _collected(
            table, _by_roles(_under_a_header(table, account), account), sheet, account
        )
    table = _without_numbering(table, account)
    chosen = layout or _guessed_layout(table.rows, sheet, account)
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
    if not layout and (table.columns("title") or table.numbering):
        layout = "rows" if table.has_a_list_a_row else "pairs"
        account.how += [f"{_LAYOUTS[layout]} (--layout changes that)"] * (not account.as_one)
    return table_lists(table, account, by_row=layout == "rows")


def _collected(table: Table, lists: list[NamedList], sheet: Sheet, account: Account) -> Collection:
    for name in (item.name for item in lists if item.name and not item.words.entries):
        account.warn(sheet.name, f"skipped {name!r}, which has no words")
    if not (lists := [item for item in lists if item.words.entries]):
        raise InputError(f"{sheet.name} holds no words under its titles")
    above = [row[0].bare for row in table.titles]
    title = next(filter(None, map(title_in, above)), "")
    account.passed += [text for text in above if title_in(text) != title or not title]
    if len(lists) == 1 and title and not lists[0].name:
        lists = [named(title, lists[0].words.entries)]
    return Collection(tuple(lists), title)


def _named_table(sheet: Sheet, account: Account) -> Table | None:
    """The table under a row of column names near the top, if there is such a row."""

    def parts_names(line: str, mark: str) -> bool:
        fields = split_fields(line, mark)
        row = [Cell(1, 1, field, "") for field in fields if field]
        return any(fields[1:]) and are_names(row, account)

    cut = _in_cells(
        sheet, account, sniff(sheet.lines[: MOST_TITLE_ROWS + 1], parts_names, _marks(sheet))
    )
    if not cut or (index := names_row(cut.rows, account)) is None:
        return None
    return Table(cut.rows[index + 1 :], sheet.rows[:index], cut.rows[index])


def _unnamed_table(sheet: Sheet, account: Account) -> Table | None:
    """The sheet as a table, unless it is only lines. A stated layout makes any text a table."""
    stated = account.stated
    if stated.layout not in (None, "list") or stated.columns:
        cut = _as_told(sheet, account)
    else:
        is_table = sheet.tabular or _is_drawn(sheet) or not sheet.is_lines
        may_be = is_table and not _has_headings(sheet, account)
        cut = _as_saved(sheet, account) if may_be else None
    if not cut:
        return None
    start = 0 if stated.header is False else _title_rows(cut.rows)
    return Table(cut.rows[start:], cut.rows[:start])


def _is_drawn(sheet: Sheet) -> bool:
    """Whether a text has a Markdown table, whose top row is a header of some kind."""
    return any("|" in line and TABLE_RULE.fullmatch(line) for line in sheet.lines)


def _as_saved(sheet: Sheet, account: Account) -> Sheet | None:
    """The sheet in several columns, if it has them."""
    mark = sniff(sheet.lines[:_LINES_TO_SNIFF], _parts_cells, _marks(sheet))
    if not (cut := _in_cells(sheet, account, mark)) or len(columns_of(cut.rows)) < 2:
        return None
    # A plain list may have a comma in its clues, and in an entry or two.
    wide = [row for row in cut.rows if row[-1].column > 1]
    wide = [row for row in wide if row[0].column > 1 or not is_one_clue([c.text for c in row], "=")]
    return cut if cut is sheet or len(wide) >= min(3, len(cut.rows) / 2) else None


def _as_told(sheet: Sheet, account: Account) -> Sheet | None:
    """The sheet in cells, by any mark that will do. None if its lines are like "Pets: cat, dog"."""
    layout, lines = account.stated.layout, sheet.lines
    labelled = most(
        [CLUE_MARKS[":"].search(line) or CLUE_MARKS["-"].search(line) for line in lines]
    )
    if layout == "rows" and labelled and sheet.is_lines and not sheet.has_fields:
        return None
    mark = sniff(lines[:_LINES_TO_SNIFF], _parts_cells, _marks(sheet))
    mark = mark or sniff(lines, lambda line, each: CLUE_MARKS[each].search(line), "=-:")
    cut = _in_cells(sheet, account, mark or sheet.marks[:1]) or sheet
    if layout in ("rows", "pairs") and len(columns_of(cut.rows)) < 2:
        fault = f"{sheet.name} has one column, and --layout {layout} needs two or more"
        raise InputError(fault, option="layout")
    return cut


def _marks(sheet: Sheet) -> str:
    return "\t|;," if sheet.marks == SEPARATORS else sheet.marks


def _in_cells(sheet: Sheet, account: Account, mark: str | None) -> Sheet | None:
    """The sheet cut at the stated separator or else at this mark; None if lines have neither."""
    if not (sheet.marks and sheet.is_lines):
        return sheet
    mark = account.stated.separator or mark
    if mark in (None, "none"):
        return None
    if mark in CLUE_MARKS or mark == "space":
        pattern, most_cuts = (re.compile(r"\s+"), 0) if mark == "space" else (CLUE_MARKS[mark], 1)
        rows = [
            [Cell(line.row, n, text, line.origin) for n, text in enumerate(parts, 1) if text]
            for (line,) in sheet.rows
            for parts in [pattern.split(line.bare, most_cuts)]
        ]
        return replace(sheet, rows=rows, marks="")
    lines = [row for row in sheet.rows if not TABLE_RULE.fullmatch(row[0].bare)]
    return replace(sheet, rows=lines).split(mark)


def _has_headings(sheet: Sheet, account: Account) -> bool:
    """Whether lists stand one under another, as in a text file."""
    try:
        sections = sections_of(sheet, Account(account.stated))
    except Question:
        return False
    return sum(any(name for _, name in each.headings) for each in sections if each.rows) > 1


def _parts_cells(line: str, mark: str) -> bool:
    fields = split_fields(line, mark)
    return len(fields) > 1 and (mark == "\t" or not is_one_clue(fields, "="))


def _title_rows(rows: list[Row]) -> int:
    """How many lone cells stand above a table."""
    last = max(row[-1].column for row in rows)
    wide = [index for index, row in enumerate(rows) if len(row) > 1]
    start = min(wide or (index for index, row in enumerate(rows) if row[0].column == last))
    first, *rest = rows[start]
    # A lone cell is a list's title if a word, perhaps with its clue, is indented under it.
    is_word = not rest or (len(rest) == 1 and _are_clues(rest, [first]) and not is_packed(rest))
    if start and is_word and first.column > rows[start - 1][0].column:
        start -= 1
    return 0 if start > MOST_TITLE_ROWS else start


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
        if layout == "columns" and index and _names_clues(head):
            clues = {cell.row: cell.line for cell in cells}
            words = lines[index - 1][1:]
            lists[-1] = named(
                lists[-1].name, [Entry(w.line, clues.get(w.row), w.origin) for w in words]
            )
        else:
            label = cells and names_words(cells[0].text) and _look_like_titles(cells[:1], cells[1:])
            lists.append(named(head.line.rstrip(":"), _entries(cells[bool(label) :], account)))
    return lists


def _entries(cells: Row, account: Account) -> list[Entry]:
    if len(cells) == 1 and (is_packed(cells) or (account.stated.layout and "," in cells[0].text)):
        return packed_entries(cells[0].text, cells[0].origin)
    return cell_entries(cells, account) if cells else []


def _guessed_layout(rows: list[Row], sheet: Sheet, account: Account) -> str:
    """The layout of a table that has no column names.

    Where only looks or lengths tell the titles, a book shows the guess on its pages. One list
    would lose those cells unseen, so it gets a question. With nothing to go by it takes them all.
    """
    columns = columns_of(rows)
    if is_headed_by_languages(rows):
        raise _about_layout(rows, sheet)
    if plain := _plain_layout(rows, columns):
        return plain
    likely = _titled_side(rows)
    if _is_drawn(sheet) and not likely:
        raise _about_layout(rows, sheet)
    starts_small = rows[0][0].text[0].islower()
    if starts_small and not (likely or sheet.has_fields):
        return "list"
    if has_unlike_columns(rows):
        raise _about_layout(rows, sheet)
    if not likely and sheet.has_fields:
        by_length = None if starts_small else _by_length(len(rows), len(columns))
        likely = _by_gaps(rows, columns) or by_length
    if account.as_one and (not likely or account.stated.header is not None):
        return likely if likely and account.stated.header else "list"
    if likely and not account.as_one:
        return likely
    raise _about_layout(rows, sheet)


def _about_layout(rows: list[Row], sheet: Sheet) -> Question:
    side, glossaries = columns_of(rows)[0], glossary_choices(rows)
    other = "it could hold words with their clues" if glossaries else "it could have none"
    return question(
        sheet.name,
        f"its titles could run across or down, or {other}",
        choice(f"the titles are {quoted(cell.text for cell in rows[0])}", layout="columns"),
        choice(f"they are {quoted(cell.text for cell in side)}", layout="rows"),
        choice("every cell is a word", layout="list"),
        *glossaries,
    )


def _plain_layout(rows: list[Row], columns: list[Row]) -> str | None:
    """The layout, if what the cells hold leaves no doubt of it."""
    if len(columns) == 1 or (len(rows) == 1 and not is_packed(rows[0][-1:])):
        return "list"
    if any(map(_names_clues, rows[0][1:2])):
        return "columns"
    inner = [cell for row in rows[1:] for cell in row]
    if len(columns[0]) == 1 and _look_like_titles(rows[0][1:], inner):
        return "columns"
    if len(columns) <= 3 and _are_themes(columns[0], columns[1]):
        return "pairs"
    if _are_led(rows[0]) or (without_mark_cells(rows)[0] != rows[0] and len(columns) % 2 == 0):
        return "list"
    if _are_led(inner):
        return "columns"
    if len(columns) == 2 and is_packed(columns[1]):
        return "rows"
    if len(columns) == 2 and _are_clues(columns[1], columns[0]):
        return "list"
    return None


def _are_led(cells: Row) -> bool:
    """Whether cells have numbers or bullets, which no title has."""
    texts = [cell.line for cell in cells]
    return bool(cells and (mark := list_mark(texts)) and all(map(mark.match, texts)))


def _are_clues(cells: Row, words: Row) -> bool:
    return are_clues([cell.text for cell in cells], [cell.text for cell in words])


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
    numbered = all(
        name_of(c.text).kind in ("title", "group") and c.text[-1].isdigit() for c in cells
    )
    return bold or numbered or stand_apart([c.text for c in cells], [w.text for w in words])


def _names_clues(cell: Cell) -> bool:
    name = name_of(cell.text)
    return name.whole and name.kind == "clue" and not cell.text.islower()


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
