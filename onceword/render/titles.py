"""A book's title, set large and never broken inside a phrase such as "Word Search"."""

import re
from collections.abc import Sequence
from dataclasses import replace

from onceword.catalog.wording import Wording
from onceword.render.blocks import Block, height_of
from onceword.render.lettering import Lettering, sizes_down

_TIE = "\xa0"
_GAP = re.compile(rf"[^\S{_TIE}]+")
_AFTER_A_COLON = re.compile(r"(?<=\w)\s?:\s+|\s+[-–—|]\s+")
_MOST_EVEN_LINES = 3
_MINOR_SHARE = 0.52  # The size of a title's lesser words, against that of its chief ones.
_AIRING = 0.2  # Smaller lines stand a little further apart, for their size.
_NARROWING = 0.96

_Part = tuple[str, float]
"""Some of a title's words, and their share of the type size."""


def book_title(
    text: str, lettering: Lettering, width: float, height: float, least: float, wording: Wording
) -> list[Block]:
    """Even lines, as large as the room and the lettering's size allow.

    What follows a colon or a dash is smaller. So are the words round "Word Search" in a long title.
    """
    phrases, text = _phrases(wording), _tied(text, wording)
    chief, tail = _chief_and_tail(text)
    blocks = _fitted([(chief, 1), (tail, _MINOR_SHARE)], lettering, width, height, least)
    is_long = len(blocks) > _MOST_EVEN_LINES + bool(tail)
    if is_long and phrases and (found := re.search(rf"\S*{_pattern(phrases[0])}\S*", chief)):
        lead, rest = chief[: found.start()], text[found.end() :]
        is_subject = len(lead.strip()) <= len(found[0])  # As in "Dinosaur Word Search".
        parts = [(lead, 1 if is_subject else _MINOR_SHARE), (found[0], 1), (rest, _MINOR_SHARE)]
        return _fitted(parts, lettering, width, height, least)
    return blocks


def even_text(
    text: str, lettering: Lettering, width: float, height: float, least: float, wording: Wording
) -> list[Block]:
    """The same in one size of type, as for a subtitle."""
    return _fitted([(_tied(text, wording), 1)], lettering, width, height, least)


def _phrases(wording: Wording) -> list[str]:
    return list(filter(str.strip, wording.say("book_unbroken").splitlines()))


def _tied(text: str, wording: Wording) -> str:
    for phrase in _phrases(wording):
        text = re.sub(_pattern(phrase), lambda found: _GAP.sub(_TIE, found[0]), text)
    return re.sub(r" (?=[:;!?»])", _TIE, text).strip()  # French sets a space before these.


def _pattern(phrase: str) -> str:
    """It has no end, so it also matches the start of a plural."""
    return r"(?i:\b" + r"[^\S\n]+".join(map(re.escape, phrase.split())) + ")"


def _chief_and_tail(text: str) -> tuple[str, str]:
    """The mark between them stays, as a printer wants the title just as it is listed."""
    found = _AFTER_A_COLON.search(text)
    return (text[: found.end()], text[found.end() :]) if found else (text, "")


def _fitted(
    parts: Sequence[_Part], lettering: Lettering, width: float, height: float, least: float
) -> list[Block]:
    for size in sizes_down(round(lettering.size), least):
        typed = [
            (replace(lettering, size=max(least, round(share * size))), _GAP.split(line.strip()))
            for text, share in parts
            for line in text.splitlines()
            if line.strip()
        ]
        if size > least and any(max(map(each.width, words)) > width for each, words in typed):
            continue
        blocks = [
            replace(each, leading=each.leading * (size / each.size) ** _AIRING).line(line)
            for each, words in typed
            for line in _even_lines(words, each, width)
        ]
        if height_of(blocks) <= height:
            break
    return blocks


def _even_lines(words: Sequence[str], lettering: Lettering, width: float) -> list[str]:
    widest = max(map(lettering.width, words))
    if widest > width:
        return lettering.wrap(" ".join(words), width)
    lines = _filled(words, lettering, width)
    while len(lines) > 1 and (width := width * _NARROWING) >= widest * _NARROWING:
        if len(narrower := _filled(words, lettering, width)) > len(lines):
            break
        lines = narrower
    return [line.replace(_TIE, " ") for line in lines]


def _filled(words: Sequence[str], lettering: Lettering, width: float) -> list[str]:
    lines = [words[0]]
    for word in words[1:]:
        if lettering.width(joined := f"{lines[-1]} {word}") <= width:
            lines[-1] = joined
        else:
            lines.append(word)
    return lines
