"""A page's lines, and those parts of them that are single letters in a row."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import groupby, pairwise
from operator import attrgetter, itemgetter
from string import ascii_uppercase
from typing import NamedTuple

from onceword.core.letters import graphemes
from onceword.reading.pages import BLANK, MAY_COMBINE, Token

HOLES = frozenset(".#_-*•∙'\u2019" + BLANK)

SINGLE_SPACED = 1.9  # From one line to the next, in heights of a line.

Line = list[Token]

_NUMBERED = re.compile(r"(\d{1,4})[.:)]? (.+?)(?: \1)?")
_LABEL = re.compile(r"\d[\d.]*[:)]?(?: |$)")
_MARKER = re.compile(r"\d{1,3}(?:\.\d+)?")
_DUTCH_IJ = re.compile(r"(?<!\S)(?:IJ|ij)(?!\S)")  # One letter, which may have one cell.
_NOT_A_CELL = re.compile(r"""[!"$%&()+,/:;<=>?@\[\\\]^`{|}~☐□○]""")


class Row(NamedTuple):
    """Cells on one line, with the x of the middle of each."""

    y: float
    height: float
    xs: Sequence[float]
    cells: list[str]


def middle(token: Token) -> float:
    return token.y + token.height / 2


def are_in_line(one: Token, other: Token) -> bool:
    """Whether some of one lies straight above or below the other."""
    return one.x < other.x + other.width and other.x < one.x + one.width


def between(text: list[Token], top: float, bottom: float) -> list[Token]:
    """Of tokens in reading order, those whose middles lie between two heights."""
    return text[bisect_right(text, top, key=middle) : bisect_left(text, bottom, key=middle)]


def lines_of(tokens: Iterable[Token]) -> list[Line]:
    """The tokens from top to bottom, and in each line from left to right."""
    lines: list[Line] = []
    reach = float("-inf")
    for y, token in sorted([(t.y + t.height / 2, t) for t in tokens], key=itemgetter(0)):
        if y > reach:
            lines.append([token])
            reach = y + 0.2 * token.height
        else:
            lines[-1].append(token)
    for line in lines:
        if len(line) > 1:
            line.sort(key=attrgetter("x"))
    return lines


def letters_of(text: str) -> list[str]:
    return list(graphemes(text) if not text.isascii() and MAY_COMBINE.search(text) else text)


@lru_cache(maxsize=1 << 10)
def could_be_cells(text: str) -> bool:
    return not _NOT_A_CELL.search(text)


def rows_and_text(tokens: Sequence[Token]) -> tuple[list[Row], list[Token]]:
    """The rows of single letters, less any row and column numbers; and all the other text."""
    rows, text = [], []
    for line in _without_numbering(lines_of(tokens)):
        letters = [token.text for token in line] if len(line) > 2 else []
        if letters and len(joined := "".join(letters)) == len(line) and joined.isalpha():
            # Most lines of a typeset page are just a row of letters.
            xs: Sequence[float] = [token.x + token.width / 2 for token in line]
            rows.append(Row(middle(line[-1]), line[-1].height, xs, letters))
            continue
        parts = []
        for token in line:
            if part := _cells(token):
                parts.append(part)
                last = token
            else:
                text.append(token)
        if len(parts) == 1:
            rows.append(Row(middle(last), last.height, *parts[0]))
        elif parts:
            xs, cells = [x for xs, _ in parts for x in xs], [c for _, cs in parts for c in cs]
            rows.append(Row(middle(last), last.height, xs, cells))
    return rows, text


def _cells(token: Token) -> tuple[Sequence[float], list[str]] | None:
    text = token.text
    if "IJ" in text or "ij" in text:
        text = _DUTCH_IJ.sub("Ĳ", text)
    size, plain = len(text), text.isascii()
    if size == 1 or (not plain and size < 12 and len(letters_of(text)) == 1):
        return ((token.x + token.width / 2,), [text]) if could_be_cells(text) else None
    if plain and text[1:2] != " ":
        return None
    cells = text.split()
    if not (plain and text[::2].isalpha() and text[1::2].isspace()):
        if not could_be_cells(text):
            return None
        crowded = size - text.count(" ") > len(cells)
        if crowded and (plain or any(len(letters_of(cell)) > 1 for cell in cells)):
            return None
    if token.whole:
        return _spread(token.x + 0.5, 1, len(cells)), cells
    unit = token.width / size
    return _spread(token.x + unit / 2, 2 * unit, len(cells)), cells


@lru_cache(maxsize=64)
def _spread(first: float, pitch: float, count: int) -> tuple[float, ...]:
    return tuple(first + pitch * index for index in range(count))


def _without_numbering(lines: list[Line]) -> list[Line]:
    # A wrapped line of a key may start with a number, but then a comma or a bracket follows it.
    numbers = [t.text for line in lines for t in line if t.text[:1].isdecimal()]
    if not any(map(_LABEL.match, numbers)):
        return lines
    singles = [
        t for line in lines for t in line if (len(t.text) == 1 and t.text.isalpha()) or _cells(t)
    ]
    letters = [token for token in singles if not token.text[0].isdecimal()]
    # A number in another size than the letters is a label or a page number, and not a cell.
    sizes = {round(height, 1) for height in {token.height for token in letters or singles}}
    least = 1 if 2 * len(letters) > len(singles) else 3
    kept = []
    for line in lines:
        if "".join([token.text for token in line]).isalpha():
            kept.append(line)
            continue
        line = [t for t in line if not _is_marker(t.text) or round(t.height, 1) in sizes]
        labels = " ".join([token.text for token in line]).split()
        is_numbering = len(labels) >= least and _count_up(labels)
        if labels and (not is_numbering or (kept and _goes_on_from(kept[-1], line))):
            kept.append(line)
    return _without_row_numbers(kept)


def _goes_on_from(above: Line, line: Line) -> bool:
    """Whether a lone number stands right under a text, as the next entry of a list would."""
    upper, number = above[0], line[0]
    is_close = number.y - upper.y < SINGLE_SPACED * number.height
    is_lone = len(line) == 1 and len(number.text) > 1 and is_number(number.text)
    return is_lone and is_close and are_in_line(upper, number) and not _cells(upper)


@lru_cache(maxsize=1 << 10)
def _is_marker(text: str) -> bool:
    return bool(_MARKER.fullmatch(text))


def is_number(text: str) -> bool:
    return len(text) < 4 and text.isdecimal()


def _count_up(labels: list[str]) -> bool:
    if not all(map(is_number, labels)):
        return False
    return all((int(b) - int(a)) % 10 == 1 for a, b in pairwise(labels))


def _without_row_numbers(lines: list[Line]) -> list[Line]:
    """The lines less numbers that count their rows from 0 or 1, and letters that head columns."""
    kept: list[Line] = []
    numbered = [(_number_and_rest(line), line) for line in lines]
    for is_numbered, group in groupby(numbered, lambda pair: pair[0] is not None):
        pairs = list(group)
        labels = [found[0] for found, _ in pairs if found]
        if (
            is_numbered
            and len(labels) > 1
            and labels[0] in ("0", "1", "00", "01")
            and _count_up(labels)
        ):
            if kept and _is_alphabet(kept[-1]):
                kept.pop()
            kept += [found[1] for found, _ in pairs if found]
        else:
            kept += [line for _, line in pairs]
    return kept


def _is_alphabet(line: Line) -> bool:
    heads = "".join(token.text for token in line).replace(" ", "").upper()
    return len(heads) > 2 and ascii_uppercase.startswith(heads[:26])


def _number_and_rest(line: Line) -> tuple[str, Line] | None:
    """The number in front of a row of letters, and the row without it."""
    first, *rest = line
    label = first.text.rstrip(".:)")
    if is_number(label) and rest and _cells(rest[0]):
        return label, rest[:-1] if rest[-1].text == label and rest[1:] else rest
    if found := _NUMBERED.fullmatch(first.text):
        unit = 0 if first.whole else first.width / len(first.text)
        width = unit * len(found[2]) or first.width
        row = first._replace(text=found[2], x=first.x + unit * found.start(2), width=width)
        if _cells(row):
            return found[1], [row, *rest]
    return None
