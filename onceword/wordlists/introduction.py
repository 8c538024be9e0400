"""The unmarked lines at a file's top that are no entries: a title, a label, an instruction."""

import re
from itertools import pairwise, takewhile
from typing import NamedTuple

from onceword.tables.sheet import Cell, Row
from onceword.wordlists.column_names import name_of, names_words
from onceword.wordlists.entries import (
    BULLET,
    NUMBER,
)
from onceword.wordlists.lines import is_row_of_words
from onceword.wordlists.looks import (
    SENTENCE,
    before_clue,
    has_clue,
    has_list_form,
    is_wide,
    stand_apart,
    title_in,
)
from onceword.wordlists.named_lists import (
    Account,
    choice,
    question,
    quoted,
)

MOST_TITLE_ROWS = 5
_LINES_TO_COMPARE = 200  # Enough to show what a list looks like.
_SETTING = re.compile(r"[^\W\d]+( [^\W\d]+)? ?[:=] ?\d\S*")


class _Differences(NamedTuple):
    """The ways in which a line is unlike the entries below it."""

    gap: bool
    case: bool
    form: bool
    length: bool
    wording: bool


def introduction_of(rows: list[Row], names: dict[Cell, str], account: Account) -> dict[Cell, str]:
    """The lines at the top that are no entries, though nothing marks them."""
    top = _top_lines(rows, names)
    for at in reversed(range(len(top))):
        unmarked = [cell for cell in top[: at + 1] if cell not in names]
        below = [row for row in rows[at + 1 : _LINES_TO_COMPARE] if row[0] not in names]
        if not (unmarked and below):
            continue
        differences = [_differences(cell, rows[top.index(cell) + 1][0], below) for cell in unmarked]
        if top[at] in names:
            ends = _are_no_list(unmarked, is_top=at == 1, under_a_label=names_words(top[at].bare))
            ends = ends and (top[at].bare.endswith(":") or top[0] in unmarked)
        elif names_words(top[at].bare):
            ends = _heads_the_words(unmarked, differences, below[0][0], account)
        else:
            titles = list(filter(None, map(_name_above, unmarked)))
            may_be = not (titles and any(map(names.get, top[:at]))) and not any(
                map(str.islower, titles)
            )
            ends = may_be and all(map(any, differences)) and sum(differences[-1]) > 1
        if ends:
            return {cell: _name_above(cell) for cell in unmarked}
    if not rows or rows[0][0] in names:
        return {}
    first = rows[0][0]
    if account.stated.header:
        return {first: "" if is_wide(rows[0]) else title_in(first.bare)}
    if top and len(rows) > 2 and not names:
        gap, case, *_ = _differences(first, rows[1][0], rows[1:_LINES_TO_COMPARE])
        if gap or (case and not any(row[0].bare[0].isupper() for row in rows[1:])):
            advice = f"{quoted([first.bare])} is read as a word; if it is a title, pass --header"
            account.warn(first.origin, advice, "header")
    return {}


def _top_lines(rows: list[Row], names: dict[Cell, str]) -> Row:
    """The first few lines, up to one that has the form of entries: a number, a clue, or several."""
    unmarked = [row for row in rows[:_LINES_TO_COMPARE] if row[0] not in names]
    are_clued = sum(has_clue(row) for row in unmarked if _name_above(row[0])) > 1

    def may_introduce(row: Row) -> bool:
        cell = row[0]
        if cell in names or _SETTING.fullmatch(cell.bare):
            return True
        is_led = NUMBER.match(cell.bare) or BULLET.match(cell.bare)
        return not (
            is_led or is_wide(row) or (has_list_form(row) and (are_clued or "=" in cell.bare))
        )

    return [row[0] for row in takewhile(may_introduce, rows[:-1][: MOST_TITLE_ROWS + 1])]


def _are_no_list(lines: Row, *, is_top: bool, under_a_label: bool) -> bool:
    """Whether the lines above a heading are a title, or settings, or phrases over "Words:"."""
    are_phrases = under_a_label and all(" " in line.bare for line in lines)
    return is_top or are_phrases or not any(map(_name_above, lines[1:] or lines))


def _heads_the_words(
    lines: Row, differences: list[_Differences], first_word: Cell, account: Account
) -> bool:
    """Whether the last of these lines, such as "Word", is a label. It may be a word of the list."""
    *above, label = lines
    is_unlike = any(differences[-1]) or " " in label.bare
    if (is_unlike and len(above) == 1) or all(map(any, differences[:-1])) or account.stated.header:
        return True
    if len(above) == 1 and label.bare[0].isupper():
        raise question(
            label.origin,
            f"{label.bare!r} could head the list, or be one of its words",
            choice(f"the words start at {first_word.bare!r}", header=True),
            choice(f"they start at {above[0].bare!r}", header=False),
        )
    return False


def _name_above(cell: Cell) -> str:
    is_aside = _SETTING.fullmatch(cell.bare) or (
        SENTENCE.fullmatch(cell.bare) and not has_list_form([cell])
    )
    return "" if is_aside else title_in(cell.bare)


def _differences(cell: Cell, next_line: Cell, below: list[Row]) -> _Differences:
    text, words = cell.bare, [row[0].bare for row in below]
    usual_gap = max((lower[0].row - upper[0].row for upper, lower in pairwise(below)), default=1)
    gap = next_line.row - cell.row > usual_gap
    longest, kinds = max(len(before_clue(word).split()) for word in words), name_of(text).kinds
    is_sentence = bool(SENTENCE.fullmatch(text)) and not any(map(SENTENCE.fullmatch, words))
    is_bare = not (has_list_form([cell]) or text[0].islower())
    numbered = text[-1].isdigit() and not any(word[-1].isdigit() for word in words)
    return _Differences(
        gap=gap,
        case=stand_apart([text], words) or (cell.bold and not any(row[0].bold for row in below)),
        form=is_sentence
        or (is_bare and (all(map(has_list_form, below)) or is_row_of_words(below))),
        length=len(text.split()) > longest + (not gap) or (numbered and "group" in kinds),
        wording=is_bare and " " in text and bool(kinds & {"word", "answer", "group"}),
    )
