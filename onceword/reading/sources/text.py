"""Plain text, CSV and TSV as pages of positioned text. The unit is a character or a field."""

import re
import unicodedata
from collections.abc import Iterator

from onceword.core.errors import InputError
from onceword.core.files import require_plain_text
from onceword.core.letters import graphemes
from onceword.reading.pages import BLANK, MAY_COMBINE, TextPage, Token
from onceword.tables.sheet import SEP_LINE, SEPARATORS, sniff, split_fields

MOST_LINES = 200_000

_COLOURS = re.compile(r"\x1b\[[0-9;?]*[A-Za-z]")
_BOX = re.compile(r"[|\u2500-\u259f]")
_BAR_BETWEEN_WORDS = re.compile(r"\w\w\|\w\w")
_RULED = re.compile(r"[\s|\u2500-\u259f]*(?:[\u2500-\u259f]|[-=+*~:]{3})[-=+*~:|\s\u2500-\u259f]*")
_RUN = re.compile(r"\S+(?: \S+)*")
_GUARDED_FORMULA = re.compile("^'(?=[=+\\-@＝＋－＠])")
_LETTER_FIELDS = {
    mark: re.compile(
        rf'[ "{mark}\d]*[^\s"{mark}][ "]*{mark}[ "{mark}]*[^\s"{mark}]"? *(?:{mark}|$)'
        # Or the grid stands to the right of a column of words.
        rf"|[^{mark}]*{mark}+(?:[^\W\d]{mark}){{3}}"
    )
    for mark in SEPARATORS
}


def text_pages(text: str, name: str) -> list[TextPage]:
    """The text's one page, or its numbered pages if it has form feeds."""
    require_plain_text(text, name)
    if max(text.count("\n"), text.count("\r"), text.count("\f")) > MOST_LINES:
        raise InputError(f"{name} is longer than the limit of {MOST_LINES:,} lines", kind="limit")
    parts = text.rstrip("\f\r\n").split("\f")
    if len(parts) == 1:
        return [TextPage(None, tuple(text_tokens(parts[0])), first_line=1)]
    return [TextPage(number, tuple(text_tokens(part))) for number, part in enumerate(parts, 1)]


def text_tokens(text: str) -> list[Token]:
    """The fields of a table, or else the runs of text that two spaces or more keep apart."""
    text = _COLOURS.sub("", text).replace("\r\r\n", "\n")
    if not text.isascii():
        text = unicodedata.normalize("NFC", text.replace("\ufeff", "").replace("\xa0", " "))
    lines = text.splitlines()
    if declared := lines and SEP_LINE.fullmatch(lines[0]):
        return list(_fields(["", *lines[1:]], declared[1]))
    starts = [line[:60] for line in lines[:300] if "," in line or ";" in line or "\t" in line]
    fewest = dict.fromkeys(SEPARATORS, 2 if len(lines) > 2 else 1)
    if mark := starts and sniff(starts, _parts_letters, fewest=fewest):
        return list(_fields(lines, mark))
    return list(_runs(lines))


def _parts_letters(line: str, mark: str) -> bool:
    if _LETTER_FIELDS[mark].match(line):
        return True
    fields = [] if line.isascii() else line.strip(mark).split(mark)
    return len(fields) > 1 and all(len(graphemes(field)) < 2 for field in fields)


def _fields(lines: list[str], mark: str) -> Iterator[Token]:
    for y, line in enumerate(lines):
        if len(line) > 2 and line[1::2] == mark * (len(line) // 2) == mark * line.count(mark):
            # A row of single characters travels as one run. A space is a blanked letter.
            row = line.rstrip(mark).replace(" ", BLANK).replace(mark, " ")
            yield Token(row, 0.25, y, len(row) / 2, 1)
            continue
        for x, field in enumerate(split_fields(line, mark)):
            if field:
                yield Token(_GUARDED_FORMULA.sub("", field), x, y, 1, 1, True)


def _runs(lines: list[str]) -> Iterator[Token]:
    for y, line in enumerate(lines):
        if not line:
            continue
        if "|" in line or not (line.isascii() and line.lstrip()[:1].isalnum()):
            if _RULED.fullmatch(line):
                continue
            line = _BOX.sub("  " if _BAR_BETWEEN_WORDS.search(line) else " ", line)
        if "\t" in line:
            line = line.replace("\t", " \t").expandtabs()
        bare = line.strip()
        if not line.isascii() and MAY_COMBINE.search(line):
            yield from _measured_runs(line, y)
        elif "  " in bare:
            for run in _RUN.finditer(line):
                yield Token(run[0], run.start(), y, len(run[0]), 1)
        elif bare:
            yield Token(bare, line.find(bare[0]), y, len(bare), 1)


def _measured_runs(line: str, y: int) -> Iterator[Token]:
    """Runs placed as a terminal places them, where a letter may not be one column wide."""
    from rich.cells import cell_len

    spaced = all(len(part) == 1 or len(graphemes(part)) == 1 for part in set(line.split()))
    x = end = 0
    for run in re.finditer(r"\S+", line) if spaced else _RUN.finditer(line):
        x += cell_len(line[end : run.start()])
        width, end = cell_len(run[0]), run.end()
        yield Token(run[0], x, y, 1 if spaced else width, 1)
        x += width
