"""Telling the titles, headings and column names of a word list from its words."""

import re
from dataclasses import dataclass

from onceword.tables.lines import SEPARATORS, Line, split_fields

_WORDS = re.compile(
    r"((my|the|hidden|search|spelling|vocabulary) )?words?( ?(list|bank)| to find)?|list of words"
    r"|palabras?|mots?|wort|wörter|parol[ae]|palavras?|woord(en)?|słow[oa]|kelime(ler)?"
    r"|λ[έε]ξ(η|ει[ςσ])|слов[оа]|מילה|מילים|كلمة|كلمات"
)
# Alone on a line these are likely to be words, so they count only beside other column names.
_ROLES = {
    "word": _WORDS,
    "answer": re.compile(r"answers?|terms?|entry|entries|vocab(ulary)?|solutions?|names?|text"),
    "clue": re.compile(
        r"(clue|hint|definition|meaning|question|description|translation|pista|indice)s?"
        r"|hinweis|définition|definición"
    ),
    "theme": re.compile(r"(theme|topic|title|puzzle|list)( name)?|category|subject|group"),
    "other": re.compile(
        r"|no|nr|n|n°|num|number|id|index|length|letters|level|difficulty|grade|week|notes?"
        r"|comments?|count|frequency|score|language|date|type|example|part of speech"
    ),
}
MOST_TITLE_LINES = 5


@dataclass(frozen=True)
class Header:
    """How many lines a list's header takes and, for a sheet, what its columns hold."""

    length: int = 0
    separator: str | None = None
    roles: tuple[str, ...] = ()


def find_header(lines: list[Line], separator: str | None) -> Header:
    """The header that ends in column names or a closing colon, with the lines above it."""
    for index, line in enumerate(lines[: MOST_TITLE_LINES + 1]):
        last = index == len(lines) - 1
        for candidate in separator or SEPARATORS:
            roles = column_roles(split_fields(line.text, candidate))
            in_list = last or not _are_titles(lines[:index], line)
            if roles and not (in_list and "unknown" in roles):
                return Header(index + 1, candidate, roles)
        if not last and is_column_name(line.bare) and _are_titles(lines[:index], line):
            return Header(index + 1)
    # Under one line, a lone heading introduces the list; among several, it starts a group.
    marked = [index for index, line in enumerate(lines[:-1]) if is_marked(line)]
    introduces = marked == [1] and lines[1].bare.endswith(":") and _are_titles(lines[:1], lines[1])
    return Header(2 if introduces else 0)


def is_marked(line: Line) -> bool:
    """Whether a line starts with # (but not as in "#1 Dad"), or ends with a colon and no clue."""
    text = line.bare
    return bool(re.match(r"#(?!\d)", text)) or (text.endswith((":", "：")) and " = " not in text)


def is_column_name(text: str) -> bool:
    return bool(_WORDS.fullmatch(_plain(text)))


def title_of(line: Line) -> str | None:
    """The title that a heading gives, unless it only names columns."""
    for separator in SEPARATORS:
        fields = [field for field in split_fields(line.text, separator) if field]
        if len(fields) > 1 and (separator != "," or column_roles(fields)):
            return None
    text = re.sub(r"(?i)^title\s*:", "", line.bare.lstrip("# ")).rstrip(":：").strip()
    return text if any(map(str.isalnum, text)) and not is_column_name(text) else None


def stand_apart(titles: list[str], words: list[str]) -> bool:
    """Whether all these texts are in a letter case that hardly any of the words has."""

    def case(text: str) -> tuple[bool, bool]:
        return text[:1].islower(), text.isupper()

    cases = {case(title) for title in titles}
    alike = sum(case(word) in cases for word in words)
    return not any(small for small, _ in cases) and 5 * alike < len(words)


def _are_titles(above: list[Line], names: Line) -> bool:
    """Whether lines look like titles, and not like the start of a list that holds "word"."""
    above = [line for line in above if not is_marked(line)]
    if any(len(re.findall(r"[\t;,]+", line.bare)) > 1 for line in above):
        return False
    if len(above) <= 1 or is_marked(names):
        return True
    set_apart = names.number - above[-1].number > above[1].number - above[0].number
    return set_apart or all(" " in line.bare for line in above)


def column_roles(fields: list[str]) -> tuple[str, ...]:
    """The role of each column, or nothing if these fields are not column names."""
    roles = [column_role(field) if field else "" for field in fields]
    named = [role for role in roles if role]
    if "word" not in roles and "answer" in roles and "unknown" not in roles:
        roles[roles.index("answer")] = "word"
    # An unnamed first column holds the row numbers of an exported table.
    enough = len(named) > 1 or roles[:2] == ["", "word"]
    known = 2 * named.count("unknown") <= len(named)
    return tuple(roles) if "word" in roles and enough and known else ()


def column_role(field: str) -> str:
    name = _plain(field)
    return next((role for role, names in _ROLES.items() if names.fullmatch(name)), "unknown")


def _plain(name: str) -> str:
    """A column's name without its case, marks and number: "Word_2:" is "word"."""
    words = re.sub(r"[\s_#*.:：-]+", " ", name.casefold().replace("(s)", ""))
    return re.sub(r"(?<=\D)\(?\d+\)? ?$", "", words).strip()
