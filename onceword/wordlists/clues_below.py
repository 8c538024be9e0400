"""Clues that stand on the lines below their words."""

import re
from itertools import pairwise

from onceword.tables.sheet import Cell, Row
from onceword.wordlists.entries import BULLET, NUMBER, are_clues, holds_list, most
from onceword.wordlists.lines import is_one_clue
from onceword.wordlists.named_lists import Account

_FEWEST_CARDS = 3
_PROSE = re.compile(r"\b(a|an|the|of|to|in|from|that|with)\b")
_SEPARATOR = re.compile(r"[|;\t]|  ")


def with_clues_joined(rows: list[Row], account: Account) -> list[Row]:
    """The rows, with each such clue moved up to its word."""
    if account.stated.separator or any(len(row) > 1 for row in rows):
        return rows
    lines = [row[0] for row in rows]
    are_cards = _are_cards(lines)
    items: list[tuple[Cell, list[str]]] = []
    for at, line in enumerate(lines):
        if at % 2 if are_cards else items and _continues(line.text, items[-1][0].text):
            items[-1][1].append(line.text.lstrip("> \t"))
        else:
            items.append((line, []))
    if len(items) < len(lines):
        account.how.append("clues stand under their words, or run on there")
    return [[_joined(item, below) if below else item] for item, below in items]


def _are_cards(lines: Row) -> bool:
    """Whether every paragraph is a word over a phrase, as flash cards are pasted."""
    steps = [lower.row - upper.row for upper, lower in pairwise(lines)]
    if len(lines) % 2 or len(lines) < 2 * _FEWEST_CARDS or {*steps[::2]} != {1} or 1 in steps[1::2]:
        return False
    words, clues = [line.bare for line in lines[::2]], [line.bare for line in lines[1::2]]
    if any(not word[0].isalpha() or word.endswith(":") for word in words):
        return False
    if any(map(_SEPARATOR.search, clues)):
        return False
    are_prose = most([_PROSE.search(clue) and not holds_list(clue, 2) for clue in clues])
    return are_prose and are_clues(clues, words)


def _continues(line: str, item: str) -> bool:
    """Whether a line is quoted under an item of a marked list, or is the rest of its clue."""
    if line[:1] not in "> \t" or item.startswith(">") or not _is_led(item):
        return False
    is_indented = len(line) - len(line.lstrip()) > len(item) - len(item.lstrip())
    runs_on = is_indented and line.lstrip()[:1].islower() and not _is_led(line)
    return line.startswith(">") or (runs_on and _has_clue(item))


def _is_led(line: str) -> bool:
    return bool(NUMBER.match(line.lstrip()) or BULLET.match(line.lstrip()))


def _has_clue(item: str) -> bool:
    return is_one_clue([item.strip(" -–—")])


def _joined(item: Cell, below: list[str]) -> Cell:
    joint = " " if _has_clue(item.text) else " = "
    return item._replace(text=item.text + joint + " ".join(below))
