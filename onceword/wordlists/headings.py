"""Which lines of a list are headings, by their marks or by their place among the entries."""

import re
from collections.abc import Iterator
from itertools import groupby

from onceword.tables.sheet import Cell, Row
from onceword.wordlists.column_names import names_words
from onceword.wordlists.entries import (
    CLUE_MARKS,
    holds_list,
    list_mark,
    most,
)
from onceword.wordlists.looks import (
    FRAMED,
    LABELLED,
    RULE,
    SENTENCE,
    Cases,
    are_unusual,
    cases_of,
    has_list_form,
    is_marked,
    is_wide,
    labels_a_title,
    stand_apart,
    title_in,
)
from onceword.wordlists.named_lists import (
    Account,
    choice,
    question,
    quoted,
)

_BLANK_TO_FILL = re.compile(r"(?:[^\W\d_](?:[^\W_]| )*+[:：]?\s*+[_.]{4,}+[\s,;]*+)++")
_LEGEND = re.compile(r"\*+ ?=.*")  # "* = challenge word"


def headings_in(rows: list[Row], account: Account) -> dict[Cell, str]:
    """The lines that head entries or stand aside from them, each with any name that it gives."""
    names = _marked_headings(rows) | dict.fromkeys(_greetings(rows), "")
    names |= _unnumbered_headings([row for row in rows if row[0] not in names])
    if not any(map(names.get, (row[0] for row in rows[1:]))):
        names |= _paragraph_headings([row for row in rows if row[0] not in names], account)
    return names


def with_labels_as_headings(rows: list[Row], account: Account) -> Iterator[Row]:
    """The rows, with each "Pets: cat, dog" or "Words: cat, dog" as a heading and a list."""
    lone = [row[0] for row in rows if len(row) == 1 and not is_marked(row)]
    if account.stated.separator in (*CLUE_MARKS, "none"):
        lone = []
    found = {cell: match for cell in lone if (match := LABELLED.fullmatch(cell.bare))}
    labels = {cell for cell, match in found.items() if names_words(match[1])}
    others = {c: m for c, m in found.items() if c not in labels and not labels_a_title(m)}
    if others or all(match[1].islower() for match in found.values()):
        # "word: a unit of speech" may stand among other clues.
        labels = {cell for cell in labels if holds_list(found[cell][2], 2)}
    is_told = account.stated.layout == "rows"
    lists = set(others) if is_told else _titled_lists(others, sum(map(is_marked, rows[1:])))
    for row in rows:
        if row[0] in labels or row[0] in lists:
            label, rest = found[row[0]].groups()
            yield [row[0]._replace(text=label, heading=True)]
            # The line may end in a quoted entry, which `bare` has opened.
            yield [row[0]._replace(text=rest + '"' * (rest.count('"') % 2))]
        else:
            yield row


def _titled_lists(labelled: dict[Cell, re.Match[str]], headings: int) -> set[Cell]:
    """The lines that are a title and its words. "owl: big, wise" is a word and its clue."""
    lists = {cell: match for cell, match in labelled.items() if holds_list(match[2], 2)}
    are_long = all(holds_list(match[2], 3) for match in lists.values())
    if 4 * len(lists) < 3 * len(labelled) or len(lists) <= headings:
        return set()
    if all(re.search("[:：]", cell.text) for cell in lists):
        are_small = all(match[1].islower() for match in lists.values())
        return set(lists) if are_long or not are_small else set()
    if are_long:
        raise question(
            min(lists).origin,
            f"{quoted([min(lists).bare])} could be a title and its list, or a word and its clue",
            choice("each line is a list", layout="rows"),
            choice("a dash stands before each clue", separator="-"),
        )
    return set()


def _marked_headings(rows: list[Row]) -> dict[Cell, str]:
    """The lines that say that they are no entries, each with any name that it gives."""
    lone = {row[0].row: row[0] for row in rows if len(row) == 1}
    numbers = {row[0].row for row in rows}
    rules = {number for number, cell in lone.items() if RULE.fullmatch(cell.bare)}
    framed = [cell for cell in lone.values() if FRAMED.fullmatch(cell.bare)]
    framed = [] if len(framed) == len(rows) else framed  # Every word is in bold.
    blanks = {number for number, cell in lone.items() if _BLANK_TO_FILL.fullmatch(cell.bare)}
    if most([row[0].row in blanks for row in rows]):  # Each word has a line to copy it on.
        blanks = {number for number in blanks if ":" in lone[number].text}
    names = {}
    for cell in (row[0] for row in rows if len(row) == 1):
        underlined = cell.row + 1 in rules and cell.row - 1 not in numbers
        labelled = (found := LABELLED.fullmatch(cell.bare)) and labels_a_title(found)
        if cell.row in rules or cell.row in blanks or _LEGEND.fullmatch(cell.bare):
            names[cell] = ""
        elif (
            is_marked([cell]) or underlined or labelled or (framed and FRAMED.fullmatch(cell.bare))
        ):
            names[cell] = title_in(cell.bare)
    return names


def _greetings(rows: list[Row]) -> Row:
    """The "Hi all," that opens a letter, and the "Thanks," and name that close it."""
    cells = [row[0] for row in rows]
    commas = [at for at, cell in enumerate(cells) if cell.text.rstrip().endswith(",")]
    if len(cells) < 4 or commas not in ([0], [0, len(cells) - 2]):
        return []
    if cells[1].row == cells[0].row + 1 or " " not in cells[0].bare or "," in cells[0].bare:
        return []
    return [cells[0], *(cells[-2:] if commas[1:] else [])]


def _unnumbered_headings(rows: list[Row]) -> dict[Cell, str]:
    """In a numbered or bulleted list, the lines with no such mark at which a run of them starts."""
    texts = [row[0].bare + " x" * (len(row) > 1) for row in rows]
    mark = list_mark(texts) or list_mark(texts[1:]) or list_mark(texts[2:])
    led = [mark.match(text) if mark else None for text in texts]
    if sum(map(bool, led)) < max(2, len(rows) / 3):
        return {}
    items = [text[found.end() :] for text, found in zip(texts, led, strict=True) if found]
    usual = cases_of(items)
    names = {}
    for is_led, run in groupby(range(len(rows)), lambda at: bool(led[at])):
        places = list(run)
        after = led[places[-1] + 1] if places[-1] + 1 < len(rows) else None
        for at in () if is_led else places:
            cell, above = rows[at][0], rows[at - 1][0] if at else None
            if SENTENCE.fullmatch(cell.bare):
                names[cell] = ""
            elif after and len(rows[at]) == 1 and _starts_a_run(cell, after, usual, above):
                names[cell] = title_in(cell.bare)
    return names


def _starts_a_run(cell: Cell, after: re.Match[str], usual: Cases, above: Cell | None) -> bool:
    """A first bullet is often lost in pasting, and a word may be added with no number."""
    if after.re.groups and after[1] in ("1", "a", "A"):
        return True
    if cell.bare[0].islower() or (after.re.groups and not above):
        return False
    set_apart = not above or cell.row > above.row + 1
    return set_apart or are_unusual([cell.bare], usual)


def _paragraph_headings(rows: list[Row], account: Account) -> dict[Cell, str]:
    """The first lines of paragraphs, if the flag or their looks make them headings."""
    paragraphs: list[list[Row]] = []
    for row in rows:
        if paragraphs and row[0].row == paragraphs[-1][-1][0].row + 1:
            paragraphs[-1].append(row)
        else:
            paragraphs.append([row])
    filled = [paragraph for paragraph in paragraphs if len(paragraph) > 1]
    if len(filled) < 2 or len(filled) < len(paragraphs) - (len(paragraphs[0]) == 1):
        return {}
    heads = [paragraph[0][0] for paragraph in paragraphs]
    titles = [paragraph[0][0].bare for paragraph in filled]
    if any(is_wide(paragraph[0]) for paragraph in paragraphs) or names_words(titles[-1]):
        return {}
    words = [row[0].bare for paragraph in filled for row in paragraph[1:]]
    by_form = all(
        has_list_form(paragraph[1]) and not has_list_form(paragraph[0]) for paragraph in filled
    )
    if not (account.stated.header or by_form or stand_apart(titles, words)):
        return {}
    if account.as_one and not account.stated.header:
        raise question(
            filled[0][0][0].origin,
            f"{quoted(titles)} could be titles or words",
            choice("each paragraph starts with its title", header=True),
            choice("every line holds words", header=False),
        )
    return {cell: title_in(cell.bare) for cell in heads}
