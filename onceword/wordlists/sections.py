"""Lines in which a heading starts each list."""

import re
from dataclasses import replace
from typing import NamedTuple

from onceword.core.errors import InputError
from onceword.tables.sheet import Cell, Row, Sheet
from onceword.wordlists.headers import is_marked, names_words, stand_apart
from onceword.wordlists.named_lists import Collection, NamedList, alone, read_each, remark
from onceword.wordlists.one_list import one_list

_FRAMED = re.compile(
    r"\[([^\[\]]{2,})\]:?|\*\*([^*]+)\*\*:?|[=-]{2,}\s*(\w[^=]*?)\s*[=-]{2,}"
    r"|(?:title|theme|topic|category|puzzle)(?: \d+)?\s*:\s*(\S.*)",
    re.IGNORECASE,
)
_INLINE = re.compile(r"([^:：=,;\t]+)[:：]\s*([^:：]+[,;\t、，][^:：]+)")
_RULE = re.compile(r"={3,}|-{3,}|\*{3,}|_{3,}")


class Section(NamedTuple):
    """The rows under a heading. Those above the first heading have no name."""

    heading: Cell
    name: str
    rows: list[Row]


def headed_lists(sheet: Sheet, header: bool | None, undo: str) -> Collection:
    """A list for each heading, or the one list of lines that have no headings.

    `undo` tells the user how to have them read otherwise.
    """
    sections = [] if header is False else by_headings(sheet) or by_paragraphs(sheet, header)
    filled = [section for section in sections if section.rows]
    if not filled or (len(filled) == 1 and is_marked([filled[0].heading])):
        return alone(one_list(sheet, header))
    first, title, notes = sections[0], "", []
    if not first.rows:
        title = first.name
    elif not first.name and len(first.rows) == 1:
        title = filled.pop(0).heading.bare
        notes.append(
            remark(first.heading.origin, f"{title!r} is read as the title of the whole file")
        )
    notes += [
        remark(heading.origin, f"the heading {name!r} has no words of its own")
        for heading, name, rows in sections
        if not rows
    ]

    def read(section: Section) -> NamedList:
        name = f"{section.heading.origin}: {section.name!r}"
        words = one_list(replace(sheet, name=name, rows=section.rows), None)
        return NamedList(section.name, replace(words, title=section.name or None))

    if not (lists := tuple(read_each(read, filled))):
        raise InputError(f"{sheet.name} holds no words")
    notes.append(remark(sheet.name, f"read as a list under each heading; {undo}"))
    return Collection(lists, title).noting(notes)


def are_unmarked(sections: list[Section]) -> bool:
    """Whether there are several headings that `one_list` would take for words."""
    return sum(bool(name) and not is_marked([heading]) for heading, name, _ in sections) > 1


def by_headings(sheet: Sheet) -> list[Section]:
    """The sections under headings; none if there is no heading."""
    rules = {cell.row for (cell,) in sheet.rows if _RULE.fullmatch(cell.bare)}
    cells = {cell.row: cell for (cell,) in sheet.rows if cell.row not in rules}
    names = {number: name for number, cell in cells.items() if (name := _name(cell))}
    inline = {number: match for number, cell in cells.items() if (match := _inline(cell))}
    sections: list[Section] = []
    for number, cell in cells.items():
        if number in names or (number + 1 in rules and number - 1 not in cells):
            sections.append(Section(cell, names.get(number, cell.bare), []))
        # Under other headings, "cat: small, furry" is an entry and starts no list.
        elif number in inline and len(inline) > len(names):
            name, words = inline[number].groups()
            sections.append(Section(cell, name.strip(), [[cell._replace(text=words)]]))
        else:
            sections = sections or [Section(cell, "", [])]
            sections[-1].rows.append([cell])
    return sections if any(section.name for section in sections) else []


def by_paragraphs(sheet: Sheet, header: bool | None) -> list[Section]:
    """The sections between empty lines, if their first lines are headings by flag or by look."""
    sections: list[Section] = []
    for row in sheet.rows:
        if sections and row[0].row == sections[-1].heading.row + len(sections[-1].rows) + 1:
            sections[-1].rows.append(row)
        else:
            sections.append(Section(row[0], row[0].bare, []))
    filled = [section for section in sections if section.rows]
    if (
        len(filled) < 2
        or not all(rows for *_, rows in sections[1:])
        or names_words(filled[-1].name)
    ):
        return []
    words = [cell.bare for section in filled for (cell,) in section.rows]
    packed = all("," not in name and "," in under[0][0].bare for _, name, under in filled)
    return sections if header or packed or stand_apart([s.name for s in filled], words) else []


def _inline(cell: Cell) -> re.Match[str] | None:
    match = _INLINE.fullmatch(cell.bare) if ":" in cell.text or "：" in cell.text else None
    return match if match and not names_words(match[1]) else None


def _name(cell: Cell) -> str:
    """The name that a heading gives, or nothing if the cell is not one."""
    text = cell.bare
    if framed := _FRAMED.fullmatch(text):
        text = next(filter(None, framed.groups()))
    elif not is_marked([cell]) or names_words(text):
        return ""
    return " ".join(re.sub(r"^#+|\s#+$|[:：]$", "", text).split())
