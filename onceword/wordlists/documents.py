"""Telling a document's remarks from its entries, where tables or numbered items hold those."""

import re
from dataclasses import replace
from itertools import groupby

from onceword.tables.sheet import Cell, Row, Sheet
from onceword.wordlists.entries import BULLET, CLUE_MARKS, NUMBER, holds_list
from onceword.wordlists.named_lists import Account

_SENTENCE = re.compile(r".* .*[^\W\dA-Z]{3}[.!?]|.*_{4}")
_MOST_REMARKS = 2
"""More short lines than this in a row are a list of their own."""


def without_remarks(sheet: Sheet, account: Account) -> Sheet:
    """The document less its remarks. A lone line between two tables heads the second."""
    if account.stated.header is False:
        return sheet
    runs = [(kind, list(rows)) for kind, rows in groupby(sheet.rows, _kind)]
    kinds = ["", *(kind for kind, _ in runs), ""]
    kept: list[Row] = []
    for (kind, rows), above, below in zip(runs, kinds, kinds[2:], strict=False):
        if kind == "paragraph":
            lines = [cell for (cell,) in rows]
            remarks = _remarks(lines, above, below, is_at_the_top=len(kept) == 1)
            account.passed += [cell.bare for cell in remarks]
            rows = [[cell] for cell in lines if cell not in remarks]
            if above == below == "table" and len(rows) == 1 and _is_bare(rows[0][0]):
                rows = [[rows[0][0]._replace(heading=True)]]
        kept += rows
    return replace(sheet, rows=kept)


def _kind(row: Row) -> str:
    cell = row[0]
    if len(row) == 1 and cell.heading:
        return "heading"
    if len(row) > 1 or cell.holds != "paragraph":
        return "table"
    return "item" if NUMBER.match(cell.text) or BULLET.match(cell.text) else "paragraph"


def _remarks(lines: Row, above: str, below: str, *, is_at_the_top: bool) -> Row:
    """Sentences beside a table or after items; phrases under the last table, or under the title."""
    bare = [cell for cell in lines if _is_bare(cell) and not cell.text[0].islower()]
    is_byline = is_at_the_top and above == below == "heading" and len(lines) == 1
    is_footer = above == "table" != below and len(lines) <= _MOST_REMARKS
    if is_byline or is_footer:
        return [cell for cell in bare if " " in cell.text]
    if "table" in (above, below) or above == "item":
        return [cell for cell in bare if _SENTENCE.fullmatch(cell.text)]
    return []


def _is_bare(cell: Cell) -> bool:
    """Whether a line is neither several entries nor a word with its clue."""
    has_clue = "\t" in cell.text or any(mark.search(cell.text) for mark in CLUE_MARKS.values())
    return "____" in cell.text or not (has_clue or holds_list(cell.text, 3))
