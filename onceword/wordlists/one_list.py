"""The rows of a sheet as one list: its header, and then every cell or the named columns."""

from dataclasses import replace

from onceword.core.errors import InputError, Note
from onceword.core.puzzle import Entry, WordList
from onceword.tables.sheet import Cell, Row, Sheet, columns_of, sniff
from onceword.wordlists.columns import Table, are_clues, named_table, themed_entries
from onceword.wordlists.entries import cell_entries, items_of, without_mark_cells
from onceword.wordlists.headers import header_length, is_marked, names_words, title_of
from onceword.wordlists.named_lists import remark


def one_list(sheet: Sheet, header: bool | None) -> WordList:
    """The entries of a sheet. `header` says whether it has one; None leaves that to its look."""
    notes: list[Note] = []
    headings, body, titles = [], sheet.rows, []
    if table := header is not False and named_table(sheet):
        headings = [*table.titles, table.names]
        found = [pair for pair in themed_entries(table, notes) if pair[1]]
        entries = [entry for _, entries in found for entry in entries]
        themes = {theme for theme, _ in found if theme}
        titles = [*map(title_of, table.titles), *(themes if len(themes) == 1 else ())]
    else:
        if header is not False:
            top = header_length(body) or int(bool(header))
            headings = [*body[:top], *filter(is_marked, body[top:])]
            body = [_without_label(row) for row in body[top:] if not is_marked(row)]
            titles = [title_of(row) for row in headings if body and row[0].row < body[0][0].row]
        if header is None and not headings and _first_stands_apart(sheet):
            hint = "is read as a word; if it is a title, pass --header"
            notes.append(remark(body[0][0].origin, f"{_quoted(body[0])} {hint}"))
        entries = _entries(replace(sheet, rows=body), notes)
    if not entries:
        hint = "; if its header is a word, pass --no-header" if headings else ""
        raise InputError(f"{sheet.name} holds no words{hint}")
    skipped = [remark(row[0].origin, f"skipped the header {_quoted(row)}") for row in headings]
    if skipped and header is None:
        skipped[0] = Note("reading", f"{skipped[0]} (--no-header reads it as words)", "header")
    return WordList(tuple(entries), next(filter(None, titles), None), (*skipped, *notes))


def _entries(sheet: Sheet, notes: list[Note]) -> list[Entry]:
    """Every cell as an entry, unless a table's second column holds clues."""
    mark = _separator(sheet)
    if not mark and "," in sheet.marks:
        notes += [
            remark(row[0].origin, f"{_quoted(row)} is one entry, as most lines have no comma")
            for row in sheet.rows
            if "," in row[0].text and _parts_entries(row[0].text, ",")
        ]
    rows = sheet.rows
    if mark or (sheet.marks and not sheet.tab):  # A line of text may be in quotes.
        rows = [row for (line,) in rows if (row := _split(line, mark or sheet.marks[0]))]
    # Years beside their clues rise as row numbers do, but they have four digits.
    if sheet.marks or not (_have_clues(rows) and len(rows[0][0].text) == 4):
        rows = without_mark_cells(rows)
    if sheet.marks or not _have_clues(rows):
        return cell_entries([cell for row in rows for cell in row])
    notes.append(remark(sheet.name, "its second column is read as clues"))
    found = themed_entries(Table(rows).with_roles("word", "clue"), notes)
    return [entry for _, entries in found for entry in entries]


def _have_clues(rows: list[Row]) -> bool:
    words, *others = columns_of(rows) or [[]]
    return len(others) == 1 and 2 * len(words) > len(rows) > 1 and are_clues(others[0], words)


def _separator(sheet: Sheet) -> str | None:
    """What parts the entries. A comma that was not declared must be on most of the lines."""
    lines = sheet.lines
    # A wrapped list ends its lines with a comma, and its last line may hold one word.
    sure = sheet.marks == "," or all(line.rstrip().endswith(",") for line in lines[:-1])
    return sniff(lines, _parts_entries, sheet.marks, {",": 1 if sure else len(lines) // 2 + 1})


def _parts_entries(line: str, mark: str) -> bool:
    return len(items_of(line, mark)) > 1


def _split(line: Cell, mark: str) -> Row:
    items = enumerate(items_of(line.text, mark), 1)
    return [Cell(line.row, column, text, line.origin) for column, text in items]


def _without_label(row: Row) -> Row:
    """The row less the label of "Words: cat, dog"."""
    label, _, rest = row[0].text.partition(":")
    return [row[0]._replace(text=rest), *row[1:]] if rest and names_words(label) else row


def _first_stands_apart(sheet: Sheet) -> bool:
    """Whether the first row has one entry, above a gap or above rows of several."""

    def are_wide(rows: list[Row]) -> bool:
        return any(len(row) > 1 for row in rows) or bool(_separator(replace(sheet, rows=rows)))

    if len(sheet.rows) < 3 or are_wide(sheet.rows[:1]):
        return False
    first, second, third = (row[0].row for row in sheet.rows[:3])
    return second - first > third - second or are_wide(sheet.rows[1:])


def _quoted(row: Row) -> str:
    """The start of a row, for a message."""
    text = ", ".join(cell.bare for cell in row)
    return repr(text if len(text) <= 40 else text[:40] + "…")
