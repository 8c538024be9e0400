"""Whether a sheet or a text is a table, where it is cut into cells, and where it starts."""

import re
from dataclasses import replace

from onceword.core.errors import InputError, Question
from onceword.tables.sheet import SEPARATORS, Cell, Row, Sheet, columns_of, sniff, split_fields
from onceword.wordlists.entries import (
    CLUE_MARKS,
    is_packed,
    most,
)
from onceword.wordlists.introduction import MOST_TITLE_ROWS
from onceword.wordlists.layout_guessing import (
    are_clue_cells,
    has_markdown_table,
)
from onceword.wordlists.lines import is_one_clue
from onceword.wordlists.looks import TABLE_RULE
from onceword.wordlists.named_lists import (
    Account,
)
from onceword.wordlists.sections import sections_of
from onceword.wordlists.table import (
    Table,
    are_names,
    names_row,
)

_LINES_TO_SNIFF = 50


def named_table(sheet: Sheet, account: Account) -> Table | None:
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


def unnamed_table(sheet: Sheet, account: Account) -> Table | None:
    """The sheet as a table, unless it is only lines. A stated layout makes any text a table."""
    stated = account.stated
    if stated.layout not in (None, "list") or stated.columns:
        cut = _as_told(sheet, account)
    else:
        is_table = sheet.tabular or has_markdown_table(sheet) or not sheet.is_lines
        may_be = is_table and not _has_headings(sheet, account)
        cut = _as_saved(sheet, account) if may_be else None
    if not cut:
        return None
    start = 0 if stated.header is False else _title_rows(cut.rows)
    return Table(cut.rows[start:], cut.rows[:start])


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
    is_word = not rest or (len(rest) == 1 and are_clue_cells(rest, [first]) and not is_packed(rest))
    if start and is_word and first.column > rows[start - 1][0].column:
        start -= 1
    return 0 if start > MOST_TITLE_ROWS else start
