"""A table whose columns have roles, by their names or by `--columns`."""

from collections.abc import Container
from dataclasses import dataclass, field, replace
from itertools import groupby, pairwise, zip_longest
from typing import cast, get_args

from onceword.catalog.builtin import builtin_names
from onceword.core.errors import InputError
from onceword.core.letters import unaccented
from onceword.spec.puzzle import Role, Setting
from onceword.tables.sheet import Cell, Row, columns_of
from onceword.wordlists.column_names import letter_of, name_of
from onceword.wordlists.entries import (
    are_clues,
    are_spaced,
    holds_list,
    is_packed,
    most,
)
from onceword.wordlists.introduction import MOST_TITLE_ROWS
from onceword.wordlists.looks import is_marked
from onceword.wordlists.named_lists import Account, choice, question, quoted
from onceword.wordlists.puzzle_columns import setting_of

_OPTIONAL_ROLES: tuple[Role, ...] = ("clue", "title")


@dataclass(frozen=True)
class Table:
    """Rows of cells, under any titles and column names."""

    rows: list[Row]
    titles: list[Row] = field(default_factory=list)
    names: Row = field(default_factory=list)
    roles: dict[int, Role] = field(default_factory=dict)
    """By a column's number."""
    numbering: int | None = None
    """The column that numbers the puzzles."""
    settings: dict[int, Setting] = field(default_factory=dict)
    """The columns that set each puzzle's options."""

    def columns(self, role: Role) -> list[int]:
        return sorted(number for number, each in self.roles.items() if each == role)

    def cells(self, role: Role) -> Row:
        return [cell for row in self.rows for cell in row if self.roles.get(cell.column) == role]

    def texts(self, column: int) -> list[str]:
        return [cell.text for row in self.rows for cell in row if cell.column == column]

    def with_roles(self, *roles: Role) -> "Table":
        numbers = [column[0].column for column in columns_of(self.rows)]
        return replace(self, roles=dict(zip(numbers, roles, strict=False)))

    @property
    def starts_anew(self) -> bool:
        """Whether the column names come again under a heading, as in Markdown."""
        names = [cell.text for cell in self.names]
        return any(
            is_marked(upper) and [cell.text for cell in lower] == names
            for upper, lower in pairwise(self.rows)
        )

    @property
    def has_a_list_a_row(self) -> bool:
        """Whether there are several columns of words, or rows that run on, or lists in cells."""
        words = self.columns("word")
        runs_on = max(self.roles) in words and any(row[-1].column > words[-1] for row in self.rows)
        return len(words) > 1 or runs_on or self.is_packed

    @property
    def has_own_rows(self) -> bool:
        """Whether its options show that each row is a puzzle, though it has no titles."""
        return bool(self.settings) and self.has_a_list_a_row

    @property
    def is_packed(self) -> bool:
        """Whether a cell holds a whole list. It must, where each title has only the one."""
        cells = self.cells("word")
        titles = [cell.text for cell in self.cells("title")]
        is_alone = len(set(titles)) == len(titles) == len(cells) and not self.columns("clue")
        texts = [cell.text for cell in cells]
        is_list = most([holds_list(text, 2) for text in texts]) or are_spaced(texts)
        has_a_long_one = any(holds_list(text, 3) for text in texts)
        return is_packed(cells) or (is_list and (is_alone or has_a_long_one))


def names_row(rows: list[Row], account: Account) -> int | None:
    """Which of the first rows holds column names, if any does."""
    if account.stated.header is False:
        return None
    for index, row in enumerate(rows[: MOST_TITLE_ROWS + 1]):
        under = rows[index + 1] if index + 1 < len(rows) else []
        # An exported table has no name over its row numbers.
        is_wide = len(row) > 1 or (
            under and under[0].column < row[0].column and are_counts(under[:1])
        )
        if is_wide and are_names(row, account):
            return index
        # A title may have a second cell, such as a date, but then it is narrower than the table.
        is_title = len(row) < 2 or is_marked(row[:1]) or len(row) == 2 < max(map(len, rows))
        if not (is_title or (under and under[0].row > row[0].row + 1)):
            break
    return None


def are_names(row: Row, account: Account) -> bool:
    """Whether a row names columns. One of titles, or of words, may have a "word" in it too."""
    if any(_is_called(cell, key) for cell in row for key, _ in account.stated.columns or ()):
        return True
    names = [name_of(cell.text) for cell in row if not cell.text.isdecimal()]
    kinds, whole = {name.kind for name in names}, {name.kind for name in names if name.whole}
    settings = [setting_of(cell.text) for cell in row if not cell.text.isdecimal()]
    known = sum(
        bool(setting) or name.kind not in ("unknown", "filler")
        for name, setting in zip(names, settings, strict=True)
    )
    if "passage" in settings and 2 * known > len(names):
        return True
    if len(names) < len(row):  # "Theme, 1, 2, 3"
        return len(names) == 1 and bool(whole & {"title", "group"}) and row[0].text.isalpha()
    if "word" in whole:
        return 2 * known >= len(names) or bool(whole & {"title", "clue", "group"})
    if holders := {name.stem for name in names if name.kind in ("word", "answer", "name")}:
        if kinds & {"title", "clue"}:
            return 2 * known > len(names)
        return known == len(names) > len(holders) == 1 and bool(
            whole & {"count", "group", "ignore"}
        )
    return "title" in whole and "unknown" in kinds and len(names) <= 3


def with_its_roles(table: Table, account: Account) -> Table:
    """The table with a role for every column. One that may matter, unknown, brings a question."""
    stated, settings = _stated_roles(table, account)
    names = {cell.column: cell for cell in table.names if cell.column not in stated}
    kinds = {number: _kind(name, table) for number, name in names.items()}
    settings |= {n: setting for n, name in names.items() if (setting := setting_of(name.text))}
    kinds |= {
        n: _as_kind(settings[n], kinds[n], settings.values()) for n in settings.keys() & kinds
    }
    kinds |= dict.fromkeys(_copies([n for n in kinds if kinds[n] == "word"], table), "ignore")
    if not table.names:
        numbers = [column[0].column for column in columns_of(table.rows)]
        rest = "unknown" if {"word", "passage"} & {*stated.values(), *settings.values()} else "word"
        kinds = {number: rest for number in numbers if number not in stated}
    roles = _roles(kinds, stated, has_titles=account.stated.layout in ("rows", "pairs"))
    spare = [number for number in kinds if number not in roles]
    numbering = next((n for n in spare if n in names and _numbers_puzzles(names[n], table)), None)
    roles.update(dict.fromkeys(spare, "ignore"))
    settings = {} if account.as_one else _not_only_titles(settings, roles, table)
    table = replace(table, roles=roles, numbering=numbering, settings=settings)
    counters = {*settings, *(n for n, name in names.items() if _may_number_puzzles(name))}
    spare = [number for number in spare if number not in settings]
    account.unused.update(cell for cell in table.cells("ignore") if cell.column not in counters)
    unknown = [number for number in spare if kinds[number] == "unknown" and _matters(number, table)]
    if unknown or not (table.columns("word") or "passage" in settings.values()):
        raise _about_columns(table, unknown or spare, account)
    account.passed += [names[number].text for number in spare if number in names]
    for role in ("word", "clue", "title"):
        if called := quoted(name.text for name in table.names if roles[name.column] == role):
            account.how.append(f"{role}s from {called}")
    return table


def _as_kind(setting: Setting, by_its_name: str, every: Container[Setting]) -> str:
    """Sections or levels may serve as the titles of lists that have none, but not of passages."""
    if "passage" in every or setting not in ("section", "level"):
        return "count"
    return "runs" if setting == "section" else by_its_name


def _not_only_titles(
    settings: dict[int, Setting], roles: dict[int, Role], table: Table
) -> dict[int, Setting]:
    """A column that gives the titles sets nothing, unless it names presets."""
    presets = builtin_names("configs", "presets")
    return {
        number: setting
        for number, setting in settings.items()
        if roles[number] != "title"
        or (setting == "level" and all(text.lower() in presets for text in table.texts(number)))
    }


def _roles(kinds: dict[int, str], stated: dict[int, Role], *, has_titles: bool) -> dict[int, Role]:
    """Each role goes to the columns with the likeliest kind of name for it."""
    roles = dict(stated)

    def free(*likeliest: str) -> list[int]:
        found = ([n for n in kinds if kinds[n] == kind and n not in roles] for kind in likeliest)
        return next(filter(None, found), [])

    def give(role: Role, numbers: list[int]) -> None:
        roles.update(dict.fromkeys(numbers, role))

    give("word", free("word") if "word" in roles.values() else free("word", "answer", "name"))
    is_wide = list(roles.values()).count("word") > 1
    if "clue" not in roles.values():
        give("clue", free("clue") if is_wide else free("clue")[:1])
    if "title" not in roles.values():
        first = [number for number in kinds if kinds[number] != "count"][:1]
        leads = (
            first and first[0] not in roles and (has_titles or is_wide or free("group") == first)
        )
        # Of "Category, Title", the last is the puzzle's own.
        give("title", free("title", "name", "runs")[-1:] or (first if leads else []))
    if has_titles and "word" not in roles.values():
        give("word", free("unknown"))
    return roles


def _kind(name: Cell, table: Table) -> str:
    if name.text.isdecimal():
        return "word"
    kind = name_of(name.text).kind
    if kind in ("unknown", "filler"):
        cells = [cell for row in table.rows for cell in row if cell.column == name.column]
        return "count" if are_counts(cells) else "unknown"
    if kind == "group" and _are_runs(table.texts(name.column)) and name != table.names[0]:
        return "runs"
    return kind


def _are_runs(texts: list[str]) -> bool:
    """Whether like texts stand together in several runs, as those of a "Week" column do."""
    runs = [text for text, _ in groupby(texts)]
    return 1 < len(runs) == len(set(runs)) <= len(texts) / 2


def _copies(columns: list[int], table: Table) -> list[int]:
    """The columns that only spell an earlier one again, as a grid would hold it."""
    spelled: dict[tuple[str, ...], int] = {}
    for column in columns:
        words = ("".join(filter(str.isalnum, text.upper())) for text in table.texts(column))
        spelled.setdefault(tuple(words), column)
    return [n for n in columns if n not in spelled.values() and len(table.texts(n)) > 1]


def are_counts(cells: Row) -> bool:
    texts = [cell.text for cell in cells if cell.holds in ("text", "paragraph")]
    return not any(character.isalpha() for text in texts for character in text)


def _may_number_puzzles(cell: Cell) -> bool:
    name = name_of(cell.text)
    return {"group", "count"} == name.kinds or name.stem == "puzzle"


def _numbers_puzzles(cell: Cell, table: Table) -> bool:
    """Whether a column such as "Puzzle #" gives several rows one number."""
    is_named, texts = _may_number_puzzles(cell), table.texts(cell.column)
    return is_named and all(map(str.isdecimal, texts)) and len(set(texts)) < len(table.rows)


def _matters(column: int, table: Table) -> bool:
    """Whether a column could hold more words, or the titles or clues that the table lacks."""
    texts = table.texts(column)
    if not any(character.isalpha() for text in texts for character in text):
        return False
    words = [text for number in table.columns("word") for text in table.texts(number)]
    is_varied = 2 * len(set(texts)) > len(texts)
    if words and are_clues(texts, words):
        return is_varied and not (table.columns("clue") or table.has_a_list_a_row)
    return is_varied or not table.columns("title")


def _is_called(cell: Cell, key: str) -> bool:
    return unaccented(cell.line.rstrip(":")) == unaccented(key)


def _stated_roles(table: Table, account: Account) -> tuple[dict[int, Role], dict[int, Setting]]:
    roles: dict[int, Role] = {}
    settings: dict[int, Setting] = {}
    numbers = [column[0].column for column in columns_of([table.names, *table.rows])]
    for key, role in account.stated.columns or ():
        called = [cell.column for cell in table.names if _is_called(cell, key)]
        found = called or [number for number in numbers if letter_of(number) == key.upper()]
        if role in get_args(Setting):
            settings |= dict.fromkeys(found, cast(Setting, role))
            role = "ignore"
        roles |= dict.fromkeys(found, cast(Role, role))
        account.columns_found.update([key] if found else [])
    return roles, settings


def _about_columns(table: Table, unknown: list[int], account: Account) -> InputError:
    place = (table.names or table.rows[0])[0].origin
    if not unknown:
        return InputError(f"{place}: no column holds words", option="columns")
    names = {cell.column: cell.line for cell in table.names if not set(cell.line) & set(',="')}
    first, *others = [names.get(number, letter_of(number)) for number in unknown]
    kept = [f"{key}={role}" for key, role in account.stated.columns or ()]

    def columns(*roles: Role) -> str:
        given = zip_longest([first, *others], roles, fillvalue="ignore")
        return ",".join([*kept, *(f"{name}={role}" for name, role in given)])

    open_roles: list[Role] = ["word"]
    if table.columns("word"):
        open_roles += [role for role in _OPTIONAL_ROLES if not table.columns(role)]
    choices = [choice(f"it holds {role}s", columns=columns(role)) for role in open_roles]
    if table.columns("word"):
        choices.append(choice("it is not wanted", columns=columns("ignore")))
    elif others and not table.columns("clue"):
        choices.append(choice(f"{others[0]!r} holds their clues", columns=columns("word", "clue")))
    doubt = f"the column {first!r} ({quoted(table.texts(unknown[0]))}) is not understood"
    doubt += f", and nor is {quoted(others)}" * bool(others)
    asked = question(place, doubt, *choices)
    more = f"\nA book also takes the roles {', '.join(get_args(Setting))}"
    return asked if account.as_one else asked.followed_by(more)
