"""Numbered lines and their fields: what the readers of word lists and of grids share."""

import csv
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from onceword.core.errors import InputError
from onceword.core.files import require_plain_text

SEPARATORS = "\t;,"
"""In order of trust: a comma may be part of an entry, but a tab hardly ever is."""

_PADDING = SEPARATORS + ' "\u3000\u200b\ufeff'


class Line(NamedTuple):
    """A line of a file, counted from 1."""

    number: int
    text: str

    def where(self, name: str) -> str:
        return f"{name}, line {self.number}"

    @property
    def bare(self) -> str:
        """The text without the quotes and empty fields that a spreadsheet puts round it."""
        return self.text.strip(_PADDING)

    @property
    def quoted(self) -> str:
        """The start of the text, for a message."""
        return repr(self.bare if len(self.bare) <= 40 else self.bare[:40] + "…")


def filled_lines(text: str, name: str) -> tuple[list[Line], str | None]:
    """The lines that hold something, and the separator if Excel's `sep=` line names one."""
    require_plain_text(text, name)
    # Joined files have a BOM inside, and a line end converted twice is still one line end.
    texts = text.replace("\ufeff", "").replace("\r\r\n", "\n").replace("\xa0", " ").splitlines()
    lines = [line for line in map(Line._make, enumerate(texts, 1)) if line.bare.strip()]
    declared = lines and re.fullmatch(r'"?sep=([^\w"])"?[\s;,]*', lines[0].text, re.IGNORECASE)
    return (lines[1:], declared[1]) if declared else (lines, None)


def split_fields(text: str, separator: str) -> list[str]:
    """The trimmed fields of one line. Quotes that are not CSV quoting stay in the text."""
    fields = text.split(separator)
    if '"' in text:
        tidy = re.sub(rf'" +(?={re.escape(separator)}|$)', '"', text)
        with suppress(csv.Error):
            (fields,) = csv.reader([tidy], delimiter=separator, skipinitialspace=True, strict=True)
    return list(map(str.strip, fields))


def records(lines: list[Line], name: str, separator: str) -> Iterator[tuple[Line, list[str]]]:
    """Each record of a sheet with its first line: a quoted field may run over several."""
    texts = (line.text + "\n" for line in lines)
    reader = csv.reader(texts, delimiter=separator, skipinitialspace=True)
    while reader.line_num < len(lines):
        line = lines[start := reader.line_num]
        try:
            fields = next(reader)
        except csv.Error as error:
            raise InputError(f"{line.where(name)}: {error}") from error
        quotes = sum(part.text.count('"') for part in lines[start : reader.line_num])
        if quotes % 2 and any("\n" in field for field in fields):
            raise InputError(f"{line.where(name)}: a quotation mark is never closed")
        if reader.line_num == start + 1:
            fields = split_fields(line.text, separator)
        yield line, list(map(str.strip, fields))
