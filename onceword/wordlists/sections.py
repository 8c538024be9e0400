"""A file's lines in sections under their headings, and a named list for each section."""

import math
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field, replace

from onceword.core.errors import InputError
from onceword.core.puzzle import Entry
from onceword.tables.sheet import Cell, Row, Sheet
from onceword.wordlists.clues_below import with_clues_joined
from onceword.wordlists.column_names import name_of
from onceword.wordlists.entries import (
    cell_entries,
    most,
)
from onceword.wordlists.headings import headings_in, with_labels_as_headings
from onceword.wordlists.introduction import introduction_of
from onceword.wordlists.lines import is_row_of_words, list_entries
from onceword.wordlists.looks import (
    RULE,
    is_marked,
)
from onceword.wordlists.named_lists import (
    Account,
    Collection,
    named,
    read_each,
)


@dataclass
class Section:
    """The rows under some headings."""

    headings: list[tuple[Cell, str]] = field(default_factory=list)
    """Each with the name that it gives, if any."""
    rows: list[Row] = field(default_factory=list)


def headed_lists(
    sheet: Sheet, account: Account, as_table: Callable[[list[Row]], list[Entry]] = lambda _: []
) -> Collection:
    """A list for each run of entries, named by the heading above it.

    `as_table` gives the entries of a run that has column names of its own.
    """
    sections = sections_of(sheet, account)
    filled = [section for section in sections if section.rows]
    if not filled:
        hint = "; if its header is a word, pass --no-header" if sheet.rows else ""
        raise InputError(f"{sheet.name} holds no words{hint}")
    title, names = _title_and_names(sections, account)
    spaced = all(len(each.rows) == 1 for each in filled) and most(
        [is_row_of_words(each.rows) for each in filled]
    )
    entries = read_each(
        lambda rows: as_table(rows) or list_entries(rows, sheet.marks, account, spaced=spaced),
        (section.rows for section in filled),
    )
    if terms := _headings_as_entries(filled, names, entries, account):
        return Collection((named(title, terms),), title)
    if account.as_one and not title and not sheet.tab:
        title = names[0]
    return Collection(tuple(map(named, names, entries)), title)


def _headings_as_entries(
    sections: list[Section], names: list[str], lists: list[list[Entry]], account: Account
) -> list[Entry]:
    """The headings, if the first line under each is like "Definition: …"."""
    firsts = [entries[0] for entries in lists if entries and entries[0].clue]
    labels = {name_of(first.text) for first in firsts}
    if len(firsts) < max(2, len(lists)) or not all(names):
        return []
    if not all(label.whole and label.kind == "clue" for label in labels):
        return []
    account.how.append("each heading is a word")
    account.passed += [entry.text for entries in lists for entry in entries[1:]]
    cells = [s.rows[0][0]._replace(text=name) for s, name in zip(sections, names, strict=True)]
    words = {word.origin: word for word in cell_entries(cells, account)}
    return [replace(words[first.origin], clue=first.clue) for first in firsts]


def sections_of(sheet: Sheet, account: Account) -> list[Section]:
    if account.stated.header is False:
        return [Section(rows=sheet.rows)]
    rows = list(with_labels_as_headings(with_clues_joined(sheet.rows, account), account))
    names = headings_in(rows, account)
    names |= introduction_of(rows, names, account)
    sections: list[Section] = []
    for row in rows:
        if not sections or (names.get(row[0]) and sections[-1].rows):
            sections.append(Section())
        if row[0] in names:
            sections[-1].headings.append((row[0], names[row[0]]))
        else:
            sections[-1].rows.append(row)
    return sections


def _title_and_names(sections: list[Section], account: Account) -> tuple[str, list[str]]:
    """The file's title, and the name of each section that has entries."""
    are_several = sum(bool(section.rows) for section in sections) > 1
    times = Counter(name for section in sections for _, name in section.headings)
    marked = [{c: name for c, name in s.headings if name and is_marked([c])} for s in sections]
    # Where each list has a marked heading, a bare line under it only describes the list.
    only_marked = are_several and all(m for m, s in zip(marked, sections, strict=True) if s.rows)
    title, names = "", []
    for section, own in zip(sections, marked, strict=True):
        last = max(own).row if only_marked and own else math.inf
        given = {cell: name for cell, name in section.headings if name and cell.row <= last}
        # "Find these:" may follow each title.
        cells = [cell for cell in given if times[given[cell]] == 1] or list(given)
        used = (cells[-1:] if are_several else cells[:1]) if section.rows else []
        names += [given[used[0]] if used else ""] * bool(section.rows)
        if are_several and section is sections[0] and len(cells) > 1:
            title, used = given[cells[0]], [cells[0], *used]
        for cell, name in section.headings:
            if cell in used or RULE.fullmatch(cell.bare):
                continue
            if are_several and cell in cells and section is not sections[0]:
                account.warn(cell.origin, f"the heading {name!r} has no words of its own")
            else:
                account.passed.append(cell.bare)
    return title, names
