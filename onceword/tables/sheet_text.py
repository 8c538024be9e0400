"""Handing a sheet to the readers of text, and tracing what they read back to its cells."""

import csv
import io
from dataclasses import replace

from onceword.core.puzzle import Entry, WordList
from onceword.tables.sheet import Sheet, columns_of


def as_text(sheet: Sheet) -> str:
    """The sheet as tab-separated text in which each row keeps its number."""
    numbers = [column[0].column for column in columns_of(sheet.rows)]
    text, done = io.StringIO(), 0
    writer = csv.writer(text, delimiter="\t", lineterminator="\n")
    for row in sheet.rows:
        fields = {cell.column: cell.line for cell in row}
        text.write("\n" * (row[0].row - done - 1))
        if len(numbers) == 1 and "," in row[0].text and ":" not in row[0].text:
            text.write('"{}"\n'.format(fields[numbers[0]].replace('"', '""')))
        else:
            writer.writerow([fields.get(number, "") for number in numbers])
        done = row[0].row
    return text.getvalue()


def with_origins(words: WordList, sheet: Sheet) -> WordList:
    """The list with each entry's line turned back into its cell."""
    rows = {f"{sheet.name}, line {row[0].row}": row for row in sheet.rows}

    def placed(entry: Entry) -> Entry:
        row = rows[entry.origin]
        return replace(entry, origin=next((c for c in row if entry.text in c.text), row[0]).origin)

    return replace(words, entries=tuple(map(placed, words.entries)))
