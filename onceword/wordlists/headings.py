"""A text file in which a heading starts each list."""

import re
from dataclasses import dataclass, field, replace

from onceword.core.errors import InputError
from onceword.tables.lines import Line, filled_lines
from onceword.wordlists.headers import is_column_name, is_marked, stand_apart
from onceword.wordlists.named_lists import Collection, NamedList, alone, refuse_all
from onceword.wordlists.wordlist import list_in_lines, parse_word_list

_FRAMED = re.compile(
    r"\[([^\[\]]{2,})\]:?|\*\*([^*]+)\*\*:?|[=-]{2,}\s*(\w[^=]*?)\s*[=-]{2,}"
    r"|(?:title|theme|topic|category|puzzle)(?: \d+)?\s*:\s*(\S.*)",
    re.IGNORECASE,
)
_INLINE = re.compile(r"([^:：=,;\t]+)[:：]\s*([^:：]+[,;\t、，][^:：]+)")
_RULE = re.compile(r"={3,}|-{3,}|\*{3,}|_{3,}")


@dataclass
class _Group:
    heading: Line
    name: str
    lines: list[Line] = field(default_factory=list)


def parse_headed_lists(text: str, name: str, header: bool | None) -> Collection:
    """A list for each heading, or the one list of a text that has no headings."""
    lines, separator = filled_lines(text, name)
    groups = [] if header is False else _by_headings(lines) or _by_paragraphs(lines, header)
    filled = [group for group in groups if group.lines]
    if not filled or (len(filled) == 1 and is_marked(filled[0].heading)):
        return alone(parse_word_list(text, name, header=header))
    title, notes, problems, lists = "", [], [], []
    for group in groups:
        where = group.heading.where(name)
        if group is groups[0] and not group.name and len(group.lines) == 1:
            title = group.lines[0].bare
            notes.append(f"{where}: {title!r} is read as the title of the whole file")
        elif group.lines:
            try:
                lists.append(_named_list(group, name, separator))
            except InputError as error:
                problems.append(str(error))
        else:
            title = title or (group.name if group is groups[0] else "")
            notes.append(f"{where}: the heading {group.name!r} has no words of its own")
    refuse_all(problems)
    if not lists:
        raise InputError(f"{name} holds no words")
    notes.append(f"{name}: read as a list under each heading; --layout list reads it as one")
    return Collection(tuple(lists), title).noting(notes)


def has_inline_headings(text: str, name: str) -> bool:
    """Whether a text has headings that the reader of one list would take for words."""
    groups = _by_headings(filled_lines(text, name)[0])
    return sum(bool(group.name) and not is_marked(group.heading) for group in groups) > 1


def _named_list(group: _Group, name: str, separator: str | None) -> NamedList:
    words = list_in_lines(group.lines, name, separator, None)
    if not words.entries:
        raise InputError(f"{group.heading.where(name)}: {group.name!r} holds no words")
    return NamedList(group.name, replace(words, title=group.name or None))


def _by_headings(lines: list[Line]) -> list[_Group]:
    """The groups under marked headings; none if there is no such heading."""
    rules = {line.number for line in lines if _RULE.fullmatch(line.bare)}
    lines = [line for line in lines if line.number not in rules]
    numbers = {line.number for line in lines}
    # Under marked headings, "cat: small, furry" is an entry and starts no list.
    inline = sum(bool(_inline(line)) for line in lines) > sum(bool(_name(line)) for line in lines)
    groups: list[_Group] = []
    for line in lines:
        underlined = line.number + 1 in rules and line.number - 1 not in numbers
        if heading := _name(line) or (line.bare if underlined else ""):
            groups.append(_Group(line, heading))
        elif inline and (match := _inline(line)):
            groups.append(_Group(line, match[1].strip(), [Line(line.number, match[2])]))
        else:
            groups = groups or [_Group(line, "")]
            groups[-1].lines.append(line)
    return groups if any(group.name for group in groups) else []


def _inline(line: Line) -> re.Match[str] | None:
    match = _INLINE.fullmatch(line.bare)
    return match if match and not is_column_name(match[1]) else None


def _name(line: Line) -> str:
    """The name that a heading gives, or nothing if the line is not one."""
    if framed := _FRAMED.fullmatch(line.bare):
        text = next(filter(None, framed.groups()))
    elif is_marked(line) and not is_column_name(line.bare):
        text = line.bare
    else:
        return ""
    return re.sub(r"^#+|\s#+$|[:：]$", "", text).strip()


def _by_paragraphs(lines: list[Line], header: bool | None) -> list[_Group]:
    """The groups between empty lines, if their first lines are headings by flag or by look."""
    groups: list[_Group] = []
    for index, line in enumerate(lines):
        if index and line.number == lines[index - 1].number + 1:
            groups[-1].lines.append(line)
        else:
            groups.append(_Group(line, line.bare))
    filled = [group for group in groups if group.lines]
    if len(filled) < 2 or not all(group.lines for group in groups[1:]):
        return []
    words = [line.bare for group in filled for line in group.lines]
    packed = all("," not in group.name and "," in group.lines[0].bare for group in filled)
    return groups if header or packed or stand_apart([g.name for g in filled], words) else []
