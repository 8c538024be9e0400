"""Telling a table of words and their meanings from lists that stand side by side."""

from onceword.core.errors import Change
from onceword.tables.sheet import Row, columns_of
from onceword.wordlists.column_names import letter_of, names_a_language
from onceword.wordlists.entries import are_clues, main_script
from onceword.wordlists.named_lists import choice, quoted


def is_headed_by_languages(rows: list[Row]) -> bool:
    """Whether the top row is like "English, Spanish", and the rest is no list of languages."""
    counts = [sum(names_a_language(cell.text) for cell in row) for row in rows[:2]]
    return len(counts) == 2 and counts[0] > 1 and not counts[1]


def has_unlike_columns(rows: list[Row]) -> bool:
    """Lists side by side look alike. A glossary's columns differ in script, or one holds prose."""
    first, *others = ([cell.text for cell in column] for column in columns_of(rows[1:]))
    scripts = {main_script(column) for column in (first, *others)} - {""}
    return len(scripts) > 1 or any(len(each) > 1 and are_clues(each, first) for each in others)


def glossary_choices(rows: list[Row]) -> list[Change]:
    """The ways to read each row as a word and its clue, with the flags for each."""
    columns = {column[0].column: column for column in columns_of(rows)}
    languages = [cell.column for cell in rows[0] if names_a_language(cell.text)]
    worded = [n for n, column in columns.items() if main_script([cell.text for cell in column])]
    if len(pair := (languages if len(languages) > 1 else worded)[:2]) < 2:
        return []
    if len(columns) > 2 and any(len(columns[number]) < len(rows) for number in pair):
        return []

    def reading(word: int, clue: int, *, header: bool) -> Change:
        roles = dict.fromkeys(columns, "ignore") | {word: "word", clue: "clue"}
        flag = ",".join(f"{letter_of(number)}={role}" for number, role in roles.items())
        words = quoted(cell.text for cell in columns[word][header:])
        options = {"columns": flag} | ({"header": True} if header else {})
        return choice(f"the words are {words} and have clues", **options)

    left, right = pair
    if is_headed_by_languages(rows):
        return [reading(left, right, header=True), reading(right, left, header=True)]
    return [reading(left, right, header=True), reading(left, right, header=False)]
