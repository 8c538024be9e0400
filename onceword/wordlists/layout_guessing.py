"""Which way the lists run in a table that has no column names, or else a question."""

from itertools import pairwise

from onceword.core.errors import Question
from onceword.tables.sheet import Cell, Row, Sheet, columns_of
from onceword.wordlists.column_names import name_of
from onceword.wordlists.entries import (
    are_clues,
    is_packed,
    list_mark,
    without_mark_cells,
)
from onceword.wordlists.glossary import (
    glossary_choices,
    has_unlike_columns,
    is_headed_by_languages,
)
from onceword.wordlists.looks import TABLE_RULE, stand_apart
from onceword.wordlists.named_lists import (
    Account,
    choice,
    question,
    quoted,
)

_FEWEST_USUAL_WORDS = 8


def has_markdown_table(sheet: Sheet) -> bool:
    """Whether a text has a Markdown table, whose top row is a header of some kind."""
    return any("|" in line and TABLE_RULE.fullmatch(line) for line in sheet.lines)


def guessed_layout(rows: list[Row], sheet: Sheet, account: Account) -> str:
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
    if has_markdown_table(sheet) and not likely:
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
    if any(map(names_clues, rows[0][1:2])):
        return "columns"
    inner = [cell for row in rows[1:] for cell in row]
    if len(columns[0]) == 1 and look_like_titles(rows[0][1:], inner):
        return "columns"
    if len(columns) <= 3 and _are_themes(columns[0], columns[1]):
        return "pairs"
    if _are_led(rows[0]) or (without_mark_cells(rows)[0] != rows[0] and len(columns) % 2 == 0):
        return "list"
    if _are_led(inner):
        return "columns"
    if len(columns) == 2 and is_packed(columns[1]):
        return "rows"
    if len(columns) == 2 and are_clue_cells(columns[1], columns[0]):
        return "list"
    return None


def _are_led(cells: Row) -> bool:
    """Whether cells have numbers or bullets, which no title has."""
    texts = [cell.line for cell in cells]
    return bool(cells and (mark := list_mark(texts)) and all(map(mark.match, texts)))


def are_clue_cells(cells: Row, words: Row) -> bool:
    return are_clues([cell.text for cell in cells], [cell.text for cell in words])


def _titled_side(rows: list[Row]) -> str | None:
    """The layout, if either the top row or the first column looks unlike the other cells."""
    top, side = rows[0][1:], [row[0] for row in rows[1:]]
    inner = [cell for row in rows[1:] for cell in row[1:]]
    sides = [
        name for name, edge in (("columns", top), ("rows", side)) if look_like_titles(edge, inner)
    ]
    return sides[0] if len(sides) == 1 else None


def look_like_titles(cells: Row, words: Row) -> bool:
    if not cells or not words:
        return False
    bold = all(cell.bold for cell in cells) and 2 * sum(word.bold for word in words) < len(words)
    numbered = all(
        name_of(c.text).kind in ("title", "group") and c.text[-1].isdigit() for c in cells
    )
    return bold or numbered or stand_apart([c.text for c in cells], [w.text for w in words])


def names_clues(cell: Cell) -> bool:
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
