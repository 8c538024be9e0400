"""Tables whose columns have roles, and the entries in their rows."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from onceword.core.errors import InputError, Note
from onceword.core.puzzle import Entry
from onceword.tables.sheet import Row, Sheet, columns_of, sniff, split_fields
from onceword.wordlists.entries import is_packed, packed_entries, parse_entry
from onceword.wordlists.headers import MOST_TITLE_ROWS, are_titles, column_roles
from onceword.wordlists.named_lists import remark


@dataclass(frozen=True)
class Table:
    """Rows of cells, under any titles and column names. `roles` goes by a column's number."""

    rows: list[Row]
    titles: list[Row] = field(default_factory=list)
    names: Row = field(default_factory=list)
    roles: dict[int, str] = field(default_factory=dict)

    def columns(self, role: str) -> list[int]:
        return [number for number, each in self.roles.items() if each == role]

    def with_roles(self, *roles: str) -> "Table":
        numbers = [column[0].column for column in columns_of(self.rows)]
        return replace(self, roles=dict(zip(numbers, roles, strict=False)))


def named_table(sheet: Sheet) -> Table | None:
    """The table under a row of column names near the top, if there is such a row."""
    mark = sniff(sheet.lines[: MOST_TITLE_ROWS + 1], _parts_names, sheet.marks)
    if sheet.marks and not mark:
        return None
    rows = sheet.split(mark).rows if mark else sheet.rows
    for index, names in enumerate(rows[: MOST_TITLE_ROWS + 1]):
        above, below = sheet.rows[:index], rows[index + 1 :]
        under = below[0] if below else []
        # An exported table has no name over its row numbers.
        exported = under and under[0].column < names[0].column and under[0].text.isdecimal()
        roles = column_roles([cell.text for cell in names]) if len(names) > 1 or exported else []
        first_wide = len(under) > 1 and all(len(row) == 1 for row in rows[:index])
        if roles and ("unknown" not in roles or first_wide or (under and are_titles(above, names))):
            numbers = [cell.column for cell in names]
            return Table(below, above, names, dict(zip(numbers, roles, strict=True)))
    return None


def _parts_names(line: str, mark: str) -> bool:
    fields = split_fields(line, mark)
    return any(fields[1:]) and bool(column_roles(list(filter(None, fields))))


def themed_entries(table: Table, notes: list[Note]) -> Iterator[tuple[str, list[Entry]]]:
    """Each row's theme, which holds until another is named, and its entries."""
    notes += [
        remark(cell.origin, f"ignored the column {cell.text!r}")
        for cell in table.names
        if table.roles[cell.column] not in ("theme", "word", "clue")
    ]
    words, clues, themes = map(table.columns, ("word", "clue", "theme"))
    names, last, theme = [cell.text for cell in table.names], max(table.roles), ""
    rows = [row for row in table.rows if [cell.text for cell in row] != names]
    packed = is_packed([cell for row in rows for cell in row if cell.column in words])
    for row in rows:
        # A theme's words may run on past the last name.
        if row[-1].column > last and not (themes and last in words):
            fault = f"{row[-1].origin}: {row[-1].text!r} stands past the last named column"
            hint = "; name it, or put double quotes round a field that holds a separator"
            raise InputError(fault + hint if names else fault)
        comment = len(row) == 1 and row[0].text.startswith("# ")
        texts = {cell.column: cell.line for cell in row}
        theme = next((texts[number] for number in themes if number in texts), theme)
        entries = []
        for cell in row:
            if min(cell.column, last) in words and not comment:
                near = _clue_columns(cell.column, words, clues)
                clue = next((texts[number] for number in near if number in texts), None)
                if packed:
                    entries += packed_entries(cell.text, cell.origin)
                elif clue:
                    entries.append(Entry(cell.line, clue, cell.origin))
                else:
                    entries.append(parse_entry(cell.line, cell.origin))
        if not entries and any(number not in themes for number in texts):
            notes.append(remark(row[0].origin, "skipped a row that holds no word"))
        yield theme, entries


def _clue_columns(word: int, words: list[int], clues: list[int]) -> list[int]:
    """Where a word's clue may be. If both have several columns, they stand in pairs."""
    if len(words) < 2 or len(clues) < 2:
        return clues
    beside = word + 1 if words[0] < clues[0] else word - 1
    return [beside] if beside in clues else []


def are_clues(cells: Row, words: Row) -> bool:
    """Whether cells hold phrases that are much longer than the words beside them."""

    def length(column: Row) -> float:
        return sum(len(cell.text.split()) for cell in column) / len(column)

    return length(cells) >= 1.5 + length(words) or (length(words) == 1 and length(cells) > 2)
