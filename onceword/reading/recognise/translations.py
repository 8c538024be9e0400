"""Onceword's own phrases, as a page may have them in any built-in language."""

import re
from collections.abc import Iterator
from functools import cache

from onceword.catalog.wording import DIRECTIONS, Wording, worded_languages

_NUMBERS = ("count", "row", "column")


def wordings() -> Iterator[Wording]:
    """English comes first, so that an English page loads no other."""
    return (Wording(language=code) for code in worded_languages())


@cache
def pattern_of(phrase: str) -> re.Pattern[str]:
    """Each field is a group of its name. Spaces and apostrophes may be of any kind."""

    def part(found: re.Match[str]) -> str:
        if (name := found[1]) and found[0] in phrase[: found.start()]:
            return f"(?P={name})"
        if name:
            return f"(?P<{name}>[1-9][0-9]{{0,5}})" if name in _NUMBERS else f"(?P<{name}>.+?)"
        return r"\s*" if found[0].isspace() else "['’]" if found[0] in "'’" else re.escape(found[0])

    return re.compile(re.sub(r"\{(\w+)\}|\s+|.", part, phrase))


def place_in_english(line: str) -> str:
    """A line of a key or of the hints, with any start and step after its colon in English."""
    name, colon, place = line.rpartition(": ")
    for wording in wordings() if colon else ():
        if english := _start(place, wording) or _step(place, wording):
            return f"{name}: {english}"
    return line


def is_said(key: str, text: str) -> bool:
    return any(pattern_of(each.phrase(key)).fullmatch(text) for each in wordings())


def _start(text: str, wording: Wording) -> str | None:
    if found := pattern_of(wording.phrase("start")).fullmatch(text):
        return Wording().say("start", **found.groupdict())
    found = pattern_of(wording.phrase("start_and_step")).fullmatch(text)
    if found and (step := _step(found["step"], wording)):
        return Wording().say("start_and_step", **found.groupdict() | {"step": step})
    return None


def _step(text: str, wording: Wording) -> str | None:
    if named := _one_of(text, wording, *DIRECTIONS.values()):
        return named
    both = pattern_of(wording.phrase("step_both")).fullmatch(text)
    rows = _one_of(both["rows"] if both else text, wording, "step_up", "step_down")
    columns = _one_of(both["columns"] if both else text, wording, "step_left", "step_right")
    if both:
        return rows and columns and Wording().say("step_both", rows=rows, columns=columns)
    return rows or columns


def _one_of(text: str, wording: Wording, *keys: str) -> str | None:
    for key in keys:
        if found := pattern_of(wording.phrase(key)).fullmatch(text):
            return Wording().say(key, **found.groupdict())
    return None
