"""Taking the numbers and bullets off the items of a list."""

import re
from itertools import pairwise

_BULLET = re.compile(r"(?:[-*+–—>]\s+(?:\[[ xX]?\]\s+)?|\[ ?\]\s*|[•◦▪■□●○‣·☐✓➢\uf0b7]\s*)(?=\S)")
_TIGHT_BULLET = re.compile(r"[-*](?=\w[^*]*$)")
_MARKED_NUMBER = re.compile(r"[(#\[]?(\d{1,6})(?:\s*[.):\]–-]+\s+|[.):\]](?=[^\W\d]))")
_PLAIN_NUMBER = re.compile(r"#?(\d{1,6})(?:\s+|-)(?=\S)")
_LETTER = re.compile(r"\(?([a-zA-Z])[.)]\s+")
_MARK_ALONE = re.compile(r"[-*•◦▪●○\uf0b7]|\(?\d{1,6}[.)]")


def without_mark_fields(rows: list[list[str]]) -> list[list[str]]:
    """Rows of fields, less a first field that is only a bullet or the row's number."""
    firsts = [row[0] for row in rows if len(row) > 1]
    numbers = [int(first) for first in firsts if first.isdecimal() and len(first) <= 6]
    numbered = 2 * len(numbers) > len(rows) > 1 and _count_up(numbers)
    return [
        row[1:]
        if len(row) > 1 and (_MARK_ALONE.fullmatch(row[0]) or (numbered and row[0].isdecimal()))
        else row
        for row in rows
    ]


def without_marks(items: list[str]) -> list[str]:
    """The items less their bullets, and less their numbers if those count up."""
    items = _cut(items, [_BULLET.match(item) for item in items])
    if all(marks := [_TIGHT_BULLET.match(item) for item in items]):
        return _cut(items, marks)
    marks = [_MARKED_NUMBER.match(item) for item in items]
    if (numbers := [int(mark[1]) for mark in marks if mark]) and _count_up(numbers):
        return _cut(items, marks)
    # "7 Dwarfs" and "A. Lincoln" are words, so these marks must run from the start with no gap.
    marks = [_PLAIN_NUMBER.match(item) for item in items]
    if _run_from_one([int(mark[1]) for mark in marks if mark], len(items)):
        return _cut(items, marks)
    marks = [_LETTER.match(item) for item in items]
    if _run_from_one([ord(mark[1].lower()) - ord("a") + 1 for mark in marks if mark], len(items)):
        return _cut(items, marks)
    return items


def _count_up(numbers: list[int]) -> bool:
    """Whether numbers rise, perhaps anew in each group, or would if read down the columns."""
    if len(set(numbers)) == 1:
        return numbers == [1]
    rising = all(a < b or b == 1 for a, b in pairwise(numbers))
    return rising or sorted(numbers) == list(range(1, len(numbers) + 1))


def _run_from_one(numbers: list[int], items: int) -> bool:
    most = len(numbers) >= max(2, items - 1)
    return most and numbers == list(range(1, len(numbers) + 1))


def _cut(items: list[str], marks: list[re.Match[str] | None]) -> list[str]:
    return [item[mark.end() :] if mark else item for item, mark in zip(items, marks, strict=True)]
