"""The lines of one list as its entries. What parts them is decided for the whole list."""

import re
from collections.abc import Callable, Sequence

from onceword.core.puzzle import Entry
from onceword.tables.sheet import SEPARATORS, Cell, Row, columns_of, sniff, split_fields
from onceword.wordlists.column_names import letter_of
from onceword.wordlists.entries import (
    CLUE_MARKS,
    FEWEST_IN_A_ROW,
    NUMBER,
    are_clues,
    cell_entries,
    have_unmarked_clues,
    list_mark,
    main_script,
    most,
    without_mark_cells,
)
from onceword.wordlists.named_lists import Account, choice, question, quoted

_Cut = Callable[[str], list[str]]

_BEFORE_A_NUMBER = re.compile(r"(?<=[^\s,;|])[\s,;|]+(?=\(?\d{1,3}[.)](?:\s+\S|[^\W\d]))")
_BETWEEN_SEVERAL = re.compile(r"(?<=\S)\s+[-–—/]\s+|(?<=[^\W\d]{2})/(?=[^\W\d]{2})")
_CONJUNCTION = re.compile(r"(?:and|or|&) (\S.*?)\.?")
_FEWEST_PAIRS = 4
_GAP = re.compile(r"(?<![\s.:)=–—-])\s{2,}(?![\s=:–—-])|\u3000")
_LITTLE_WORDS = re.compile(r"(?i)\b(\w\w?|the|and|for|with|los|las|del|les|des|der|die|und|van)\b")


def list_entries(rows: list[Row], marks: str, account: Account, *, spaced: bool) -> list[Entry]:
    """`marks` may part a line. So may spaces, where the file's lists are all `spaced`."""
    if marks and (lines := [row[0] for row in rows if len(row) == 1]):
        cut = _cut_for(lines, marks, account, spaced)
        rows = [row if len(row) > 1 else _cells(row[0], cut) for row in rows]
    rows = without_mark_cells([row for row in rows if row])
    if marks and len(rows) == 1 and (last := _CONJUNCTION.fullmatch(rows[0][-1].text)):
        rows = _without_conjunction(rows, last[1], account)
    if _have_clues(rows, account):
        account.how.append("the second column holds clues")
        words = cell_entries([row[0] for row in rows], account)
        clues = {row[0].origin: row[1].line for row in rows if len(row) > 1}
        return [Entry(word.text, clues.get(word.origin, word.clue), word.origin) for word in words]
    if 1 < len(rows) < sum(map(len, rows)):
        account.how.append("each line holds several")
    return cell_entries([cell for row in rows for cell in row], account)


def is_row_of_words(rows: list[Row]) -> bool:
    """Whether a list is one line, with too many spaces in it to be one entry."""
    return len(rows) == len(rows[0]) == 1 and len(rows[0][0].text.split()) >= FEWEST_IN_A_ROW


def items_of(line: str, mark: str) -> list[str]:
    """The entries on one line."""
    line = line.strip(SEPARATORS + " ")
    fields = [field for field in split_fields(line, mark) if field]
    return [line] if mark != "\t" and is_one_clue(fields) and line[0] != '"' else fields


def is_one_clue(fields: Sequence[str], marks: str = "=-:") -> bool:
    """Whether the separators stand inside a clue, as in "cat = small, furry"."""
    texts = [field[found.end() :] if (found := NUMBER.match(field)) else field for field in fields]
    marked = [any(CLUE_MARKS[mark].search(text) for mark in marks) for text in texts]
    return any(marked[:1]) and not any(marked[1:])


def _without_conjunction(rows: list[Row], word: str, account: Account) -> list[Row]:
    """The one row of "cat, dog, and hen.", with this as its last word."""
    *others, last = rows[0]
    if len(others) < 2 or not all(" " not in cell.text for cell in others):
        return rows
    account.how.append(f"{last.text!r} is read as {word!r}")
    return [[*others, last._replace(text=word)]]


def _cells(line: Cell, cut: _Cut) -> Row:
    first = 1 + line.bare.startswith("|")  # As --columns counts them.
    items = enumerate(filter(None, map(str.strip, cut(line.text))), first)
    return [Cell(line.row, column, text, line.origin) for column, text in items]


def _cut_for(lines: Row, marks: str, account: Account, spaced: bool) -> _Cut:
    """The first of the ways to part a line that suits the whole list."""
    texts, stated = [line.text for line in lines], account.stated.separator
    if stated == "space":
        return str.split
    if stated:
        whole = stated == "none" or stated in CLUE_MARKS
        return (lambda text: [text]) if whole else (lambda text: split_fields(text, stated))
    items = [item for text in texts for item in _BEFORE_A_NUMBER.split(text.strip())]
    if (
        len(items) > len(texts)
        and list_mark(items) is NUMBER
        and most(list(map(NUMBER.match, items)))
    ):
        return lambda text: _BEFORE_A_NUMBER.split(text.strip())
    if mark := _separator(texts, marks):
        return lambda text: items_of(text, mark)
    if most([len(_BETWEEN_SEVERAL.findall(text)) > 1 for text in texts]):
        return _BETWEEN_SEVERAL.split
    if most([_GAP.search(text.strip()) for text in texts]) and not is_one_clue(texts[:1]):
        return lambda text: _GAP.split(text.strip())
    if _spaces_part(lines, spaced):
        account.how.append("spaces part the entries (--separator none keeps each line whole)")
        return str.split
    for line in lines:
        if "," in marks and "," in line.text and len(items_of(line.text, ",")) > 2:
            fault = f"{quoted([line.bare])} is one entry, as most lines have no comma"
            account.warn(line.origin, f'{fault}; --separator "," parts it', "separator")
    return lambda text: items_of(text, marks[0])  # A line may be in quotes.


def _separator(lines: list[str], marks: str) -> str | None:
    """A comma or a bullet may be part of an entry, so it must stand on most of the lines."""
    # A wrapped list ends its lines with a comma, and its last line may hold one word.
    sure = marks == "," or all(line.rstrip().endswith(",") for line in lines[:-1])
    majority = len(lines) // 2 + 1
    fewest = {",": 1 if sure else majority, "•": majority, "·": majority}
    if marks == SEPARATORS:
        marks = "\t|;,、，،•·"
    return sniff(lines, lambda line, mark: len(items_of(line, mark)) > 1, marks, fewest)


def _spaces_part(lines: Row, spaced: bool) -> bool:
    """Whether spaces part the entries. Phrases have little words, and differ in length."""
    texts = [line.bare for line in lines]
    if list_mark(texts) or any(is_one_clue([text]) or text.startswith('"') for text in texts):
        return False
    if have_unmarked_clues(texts):
        return False
    if spaced and '"' not in lines[0].text:
        return True
    *lengths, last = [len(text.split()) for text in texts]
    alike = len(set(lengths)) == 1 and lengths[0] >= max(last, FEWEST_IN_A_ROW)
    long = most([n > FEWEST_IN_A_ROW for n in lengths]) and min(lengths) >= FEWEST_IN_A_ROW
    little = len(_LITTLE_WORDS.findall(" ".join(texts)))
    if (alike or long) and 10 * little <= sum(lengths) + last:
        raise question(
            lines[0].origin,
            f"{quoted(texts[:1])} could be one entry or several",
            choice("each word is an entry", separator="space"),
            choice("each line is an entry", separator="none"),
        )
    return False


def _have_clues(rows: list[Row], account: Account) -> bool:
    """Whether the second of two columns holds clues. Phrases or translations could be entries."""
    if account.stated.header is False or max(map(len, rows), default=0) != 2:
        return False
    words, *others = ([cell.text for cell in column] for column in columns_of(rows))
    if len(others) != 1 or not 2 * len(words) > len(rows) > 1 or list_mark(others[0]):
        return False
    (second,) = others
    scripts = {main_script(words), main_script(second)} - {""}
    if are_clues(second, words) or len(scripts) > 1:
        return True
    are_phrases = all(" " in text for text in second) and " " not in "".join(words)
    are_pairs = len(second) == len(words) >= _FEWEST_PAIRS and account.stated.layout != "list"
    if are_pairs or (are_phrases and (len(second) > 1 or len(words) >= _FEWEST_PAIRS)):
        left, right = (letter_of(column[0].column) for column in columns_of(rows))
        raise question(
            rows[0][0].origin,
            f"the second column ({quoted(second)}) could hold clues or more entries",
            choice("it holds clues", columns=f"{left}=word,{right}=clue"),
            choice("it holds entries", columns=f"{left}=word,{right}=word"),
        )
    return False
