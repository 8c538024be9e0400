"""Telling a file's titles, headings and instructions from its entries, by their place and looks."""

import math
import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby, pairwise, takewhile
from typing import NamedTuple

from onceword.core.errors import InputError
from onceword.core.puzzle import Entry
from onceword.tables.sheet import Cell, Row, Sheet
from onceword.wordlists.clues_below import with_clues_joined
from onceword.wordlists.column_names import name_of, names_words
from onceword.wordlists.entries import (
    BULLET,
    CLUE_MARKS,
    NUMBER,
    cell_entries,
    holds_list,
    list_mark,
    most,
)
from onceword.wordlists.lines import is_row_of_words, list_entries
from onceword.wordlists.named_lists import (
    Account,
    Collection,
    choice,
    named,
    question,
    quoted,
    read_each,
)

MOST_TITLE_ROWS = 5
_LINES_TO_COMPARE = 200  # Enough to show what a list looks like.

_FRAMED = re.compile(r"\[([^\[\]]{2,})\]:?|\*\*([^*]+)\*\*:?|[=-]{2,}+ *(\w[^=]{,200}?) *[=-]{2,}")
_LABELLED = re.compile(
    r"([^:：=,;|\t]+?)(?<!\s)\s*"  # A label,
    r"(?:[:：](?!(?<=\d.)\d)|(?<=\s)[-–—](?=\s))"  # a colon (not that of 3:16) or a dash,
    r"\s*(\S.*)"  # and the rest.
)
TABLE_RULE = re.compile(r"(?=.*---)[-:| ]+")
_RULE = re.compile(rf"={{3,}}|\*{{3,}}|_{{3,}}|{TABLE_RULE.pattern}|```\w*")
_BLANK_TO_FILL = re.compile(r"(?:[^\W\d_](?:[^\W_]| )*+[:：]?\s*+[_.]{4,}+[\s,;]*+)++")
_LEGEND = re.compile(r"\*+ ?=.*")  # "* = challenge word"
_SENTENCE = re.compile(r"(\S+ ){3,}\S*[a-zß-ÿа-я]{2}[.!?]")
_SETTING = re.compile(r"[^\W\d]+( [^\W\d]+)? ?[:=] ?\d\S*")
_SEPARATOR = re.compile(r"[,;|\t]|\s{2}")


_Cases = Counter[tuple[bool, bool]]
"""How many texts start small or not, and are all in capitals or not."""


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
    title, names = _names(sections, account)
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
    rows = list(_unfolded(with_clues_joined(sheet.rows, account), account))
    names = _marked_headings(rows) | dict.fromkeys(_greetings(rows), "")
    entries = [row for row in rows if row[0] not in names]
    names |= _unnumbered_headings(entries)
    if not any(map(names.get, (row[0] for row in rows[1:]))):
        names |= _paragraph_headings([row for row in rows if row[0] not in names], account)
    names |= _introduction(rows, names, account)
    sections: list[Section] = []
    for row in rows:
        if not sections or (names.get(row[0]) and sections[-1].rows):
            sections.append(Section())
        if row[0] in names:
            sections[-1].headings.append((row[0], names[row[0]]))
        else:
            sections[-1].rows.append(row)
    return sections


def is_marked(row: Row) -> bool:
    """Whether a row is shown as a heading, starts with # (but not "#1 Dad"), or ends in a colon."""
    text = row[0].bare
    hashed = text.startswith("#") and not text[1:2].isdecimal()
    closed = text.endswith((":", "：")) and " = " not in text and not NUMBER.match(text)
    return len(row) == 1 and (row[0].heading or hashed or closed)


def title_in(text: str) -> str:
    """The title that a heading gives, without its marks; none if it only says that words follow."""
    if framed := _FRAMED.fullmatch(text):
        text = next(filter(None, framed.groups()))
    text = re.sub(r"^#+|\s#+$|[:：]$", "", text).strip()
    if (found := _LABELLED.fullmatch(text)) and _labels_a_title(found):
        text = found[2]
    if text.count('"') == 1 or re.fullmatch(r"[\"“'][^\"“”]+[\"”']", text):
        text = text.strip("\"“”'")
    return "" if names_words(text) or not any(map(str.isalnum, text)) else " ".join(text.split())


def stand_apart(titles: Sequence[str], words: Sequence[str]) -> bool:
    """Whether all these texts have capitals, in a way that hardly any of the words has."""
    return _are_unusual(titles, _cases(words))


def _cases(texts: Sequence[str]) -> _Cases:
    return Counter((not next(filter(str.isalpha, t), "").isupper(), t.isupper()) for t in texts)


def _are_unusual(titles: Sequence[str], usual: _Cases) -> bool:
    cases = _cases(titles)
    alike = sum(usual[case] for case in cases)
    return not any(small for small, _ in cases) and 5 * alike < usual.total()


def _labels_a_title(found: re.Match[str]) -> bool:
    """Whether a line is like "Title: Farm" or "Puzzle 3: Farm", and not "title: a book's name"."""
    label, rest = found.groups()
    name = name_of(label)
    is_title = name.kind == "title" or name.stem == "puzzle"
    is_clue = label.islower() and rest.islower() and " " in rest
    return name.whole and is_title and ":" in found[0] and not is_clue


def _unfolded(rows: list[Row], account: Account) -> Iterator[Row]:
    """The rows, with each "Pets: cat, dog" or "Words: cat, dog" as a heading and a list."""
    lone = [row[0] for row in rows if len(row) == 1 and not is_marked(row)]
    if account.stated.separator in (*CLUE_MARKS, "none"):
        lone = []
    found = {cell: match for cell in lone if (match := _LABELLED.fullmatch(cell.bare))}
    labels = {cell for cell, match in found.items() if names_words(match[1])}
    others = {c: m for c, m in found.items() if c not in labels and not _labels_a_title(m)}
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
    rules = {number for number, cell in lone.items() if _RULE.fullmatch(cell.bare)}
    framed = [cell for cell in lone.values() if _FRAMED.fullmatch(cell.bare)]
    framed = [] if len(framed) == len(rows) else framed  # Every word is in bold.
    blanks = {number for number, cell in lone.items() if _BLANK_TO_FILL.fullmatch(cell.bare)}
    if most([row[0].row in blanks for row in rows]):  # Each word has a line to copy it on.
        blanks = {number for number in blanks if ":" in lone[number].text}
    names = {}
    for cell in (row[0] for row in rows if len(row) == 1):
        underlined = cell.row + 1 in rules and cell.row - 1 not in numbers
        labelled = (found := _LABELLED.fullmatch(cell.bare)) and _labels_a_title(found)
        if cell.row in rules or cell.row in blanks or _LEGEND.fullmatch(cell.bare):
            names[cell] = ""
        elif (
            is_marked([cell]) or underlined or labelled or (framed and _FRAMED.fullmatch(cell.bare))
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
    usual = _cases(items)
    names = {}
    for is_led, run in groupby(range(len(rows)), lambda at: bool(led[at])):
        places = list(run)
        after = led[places[-1] + 1] if places[-1] + 1 < len(rows) else None
        for at in () if is_led else places:
            cell, above = rows[at][0], rows[at - 1][0] if at else None
            if _SENTENCE.fullmatch(cell.bare):
                names[cell] = ""
            elif after and len(rows[at]) == 1 and _starts_a_run(cell, after, usual, above):
                names[cell] = title_in(cell.bare)
    return names


def _starts_a_run(cell: Cell, after: re.Match[str], usual: _Cases, above: Cell | None) -> bool:
    """A first bullet is often lost in pasting, and a word may be added with no number."""
    if after.re.groups and after[1] in ("1", "a", "A"):
        return True
    if cell.bare[0].islower() or (after.re.groups and not above):
        return False
    set_apart = not above or cell.row > above.row + 1
    return set_apart or _are_unusual([cell.bare], usual)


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
    if any(_is_wide(paragraph[0]) for paragraph in paragraphs) or names_words(titles[-1]):
        return {}
    words = [row[0].bare for paragraph in filled for row in paragraph[1:]]
    by_form = all(_form(paragraph[1]) and not _form(paragraph[0]) for paragraph in filled)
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


class _Differences(NamedTuple):
    """The ways in which a line is unlike the entries below it."""

    gap: bool
    case: bool
    form: bool
    length: bool
    wording: bool


def _introduction(rows: list[Row], names: dict[Cell, str], account: Account) -> dict[Cell, str]:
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
        return {first: "" if _is_wide(rows[0]) else title_in(first.bare)}
    if top and len(rows) > 2 and not names:
        gap, case, *_ = _differences(first, rows[1][0], rows[1:_LINES_TO_COMPARE])
        if gap or (case and not any(row[0].bare[0].isupper() for row in rows[1:])):
            advice = f"{quoted([first.bare])} is read as a word; if it is a title, pass --header"
            account.warn(first.origin, advice, "header")
    return {}


def _top_lines(rows: list[Row], names: dict[Cell, str]) -> Row:
    """The first few lines, up to one that has the form of entries: a number, a clue, or several."""
    unmarked = [row for row in rows[:_LINES_TO_COMPARE] if row[0] not in names]
    are_clued = sum(_has_clue(row) for row in unmarked if _name_above(row[0])) > 1

    def may_introduce(row: Row) -> bool:
        cell = row[0]
        if cell in names or _SETTING.fullmatch(cell.bare):
            return True
        is_led = NUMBER.match(cell.bare) or BULLET.match(cell.bare)
        return not (is_led or _is_wide(row) or (_form(row) and (are_clued or "=" in cell.bare)))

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
        _SENTENCE.fullmatch(cell.bare) and not _form([cell])
    )
    return "" if is_aside else title_in(cell.bare)


def _differences(cell: Cell, next_line: Cell, below: list[Row]) -> _Differences:
    text, words = cell.bare, [row[0].bare for row in below]
    usual_gap = max((lower[0].row - upper[0].row for upper, lower in pairwise(below)), default=1)
    gap = next_line.row - cell.row > usual_gap
    longest, kinds = max(len(_before_clue(word).split()) for word in words), name_of(text).kinds
    is_sentence = bool(_SENTENCE.fullmatch(text)) and not any(map(_SENTENCE.fullmatch, words))
    is_bare = not (_form([cell]) or text[0].islower())
    numbered = text[-1].isdigit() and not any(word[-1].isdigit() for word in words)
    return _Differences(
        gap=gap,
        case=stand_apart([text], words) or (cell.bold and not any(row[0].bold for row in below)),
        form=is_sentence or (is_bare and (all(map(_form, below)) or is_row_of_words(below))),
        length=len(text.split()) > longest + (not gap) or (numbered and "group" in kinds),
        wording=is_bare and " " in text and bool(kinds & {"word", "answer", "group"}),
    )


def _is_wide(row: Row) -> bool:
    fields = _SEPARATOR.split(text := row[0].bare)
    return (
        len(row) > 1 or "\t" in text or (len(fields) > 1 and len(text.split()) <= 2 * len(fields))
    )


def _form(row: Row) -> bool:
    """Whether a row is more than one bare entry."""
    return _is_wide(row) or _has_clue(row)


def _has_clue(row: Row) -> bool:
    return _before_clue(row[0].bare) != row[0].bare


def _before_clue(text: str) -> str:
    starts = [found.start() for mark in CLUE_MARKS.values() if (found := mark.search(text))]
    return text[: min(starts, default=None)]


def _names(sections: list[Section], account: Account) -> tuple[str, list[str]]:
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
            if cell in used or _RULE.fullmatch(cell.bare):
                continue
            if are_several and cell in cells and section is not sections[0]:
                account.warn(cell.origin, f"the heading {name!r} has no words of its own")
            else:
                account.passed.append(cell.bare)
    return title, names
