"""Telling the titles, headings and column names of a word list from its words."""

import re

from onceword.tables.sheet import Row

MOST_TITLE_ROWS = 5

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


def column_role(name: str) -> str:
    plain = _plain(name)
    return next((role for role, names in _ROLES.items() if names.fullmatch(plain)), "unknown")


def column_roles(names: list[str]) -> list[str]:
    """The role of each column, or nothing if these texts are not column names."""
    roles = [column_role(name) for name in names]
    if roles[:1] == ["theme"] and names[0].isalpha() and "".join(names[1:]).isdecimal():
        return ["theme", *["word"] * len(names[1:])]
    # Of "Puzzle, Title", the first holds a number and the last the name.
    while roles.count("theme") > 1:
        roles[roles.index("theme")] = "other"
    if "word" not in roles and "answer" in roles and "unknown" not in roles:
        roles[roles.index("answer")] = "word"
    return roles if "word" in roles and 2 * roles.count("unknown") <= len(roles) else []


def names_words(text: str) -> bool:
    return bool(_WORDS.fullmatch(_plain(text)))


def _plain(name: str) -> str:
    """A column's name without its case, marks and number: "Word_2:" is "word"."""
    words = re.sub(r"[\s_#*.:：-]+", " ", name.casefold().replace("(s)", ""))
    return re.sub(r"(?<=\D)\(?\d+\)? ?$", "", words).strip()


def is_marked(row: Row) -> bool:
    """Whether a row is shown as a heading, starts with # (but not "#1 Dad"), or ends in a colon."""
    text = row[0].bare
    hashed = text.startswith("#") and not text[1:2].isdecimal()
    closed = text.endswith((":", "：")) and row[-1].bare.endswith((":", "：")) and " = " not in text
    return row[0].heading or hashed or closed


def are_titles(above: list[Row], names: Row) -> bool:
    """Whether rows look like titles, and not like the start of a list that holds "word"."""
    above = [row for row in above if not is_marked(row)]
    if any(len(row) > 2 or len(re.findall(r"[\t;,]+", row[0].bare)) > 1 for row in above):
        return False
    if len(above) <= 1 or is_marked(names):
        return True
    set_apart = names[0].row - above[-1][0].row > above[1][0].row - above[0][0].row
    return set_apart or all(any(" " in cell.bare for cell in row) for row in above)


def header_length(rows: list[Row]) -> int:
    """How many rows introduce a list: titles, and then a line such as "Words" or "Find these:"."""
    for index, row in enumerate(rows[:-1][: MOST_TITLE_ROWS + 1]):
        if len(row) == 1 and names_words(row[0].bare) and are_titles(rows[:index], row):
            return index + 1
    # Under one line, a lone heading introduces the list; among several, it starts a section.
    second = len(rows) > 2 and rows[1][-1].bare.endswith(":") and are_titles(rows[:1], rows[1])
    return 2 if second and list(filter(is_marked, rows[:-1])) == [rows[1]] else 0


def title_of(row: Row) -> str:
    """The title that a header row gives, unless it only names columns."""
    text = re.sub(r"(?i)^title\s*:", "", row[0].bare.lstrip("# ")).rstrip(":：").strip()
    several = len(row) > 1 or "\t" in text or ";" in text
    return text if any(map(str.isalnum, text)) and not (several or names_words(text)) else ""


def stand_apart(titles: list[str], words: list[str]) -> bool:
    """Whether all these texts are in a letter case that hardly any of the words has."""

    def case(text: str) -> tuple[bool, bool]:
        return text[:1].islower(), text.isupper()

    cases = {case(title) for title in titles}
    alike = sum(case(word) in cases for word in words)
    return not any(small for small, _ in cases) and 5 * alike < len(words)
