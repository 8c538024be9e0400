"""Typographic quotation marks and apostrophes, from the straight ones of a keyboard."""

import re

from onceword.core.letters import is_leftward

_OPENING = {"'": "‘", '"': "“"}
_CLOSING = {"'": "’", '"': "”"}
_BEFORE_OPENING = "([{<‘“„«¿¡/-–—=*_"
_BEFORE_CLOSING = ".,;:!?…)’"
_MARKS = re.compile("['\"‘’“”]")

# The apostrophe that begins these stands for lost letters, as in 'tis, '90s and rock 'n' roll.
_ELISION = re.compile(r"(?i)'(?:tis|twas|twere|twould|em|\d0s)\b|(?<=\w\s)'n'?\s\w")
# So does this one, unless a quotation is seen to end after it.
_LIKELY_ELISION = re.compile(r"(?i)'(?:bout|cause|cos|neath|round|till?|twill|[nst]|\d\d)\b")
_END_OF_QUOTATION = re.compile(r"\S['’](?!\w)")


def typographic(text: str) -> str:
    """The text with its straight quotes curled. Doing so again, line by line, changes nothing.

    Feet and inches stay straight. So do the marks of right-to-left text, where they are also the
    geresh and gershayim of Hebrew.
    """
    if not ("'" in text or '"' in text) or is_leftward(next(filter(str.isalpha, text), " ")):
        return text
    characters, unclosed = list(text), set[str]()
    for found in _MARKS.finditer(text):
        at = found.start()
        if found[0] in _OPENING:
            characters[at] = _curled(text, at, characters[at - 1] if at else " ", unclosed)
        for straight, opening in _OPENING.items():
            if characters[at] == opening:
                unclosed.add(straight)
            elif characters[at] == _CLOSING[straight] and not text[at + 1 : at + 2].isalnum():
                unclosed.discard(straight)
    return "".join(characters)


def _curled(text: str, at: int, before: str, unclosed: set[str]) -> str:
    mark, after = text[at], text[at + 1 : at + 2] or " "
    if (before.isspace() or before in _BEFORE_OPENING) and not after.isspace():
        return _CLOSING[mark] if _is_elision(text, at) else _OPENING[mark]
    ends_quotation = mark in unclosed and not after.isalnum()
    if is_leftward(before) and not ends_quotation:
        return mark
    if before.isnumeric() and not after.isalpha():
        is_inches = re.search(r"\d'\s?[\d.]+$", text[:at])
        return _CLOSING[mark] if ends_quotation and not is_inches else mark
    if mark == "'" or mark in unclosed:
        return _CLOSING[mark]
    if after.isalpha() and mark in text[at + 1 :]:  # After a colon, or in a script with no spaces.
        return _OPENING[mark]
    return _CLOSING[mark] if before.isalpha() or before in _BEFORE_CLOSING else mark


def _is_elision(text: str, at: int) -> bool:
    if _ELISION.match(text, at):
        return True
    return bool(_LIKELY_ELISION.match(text, at)) and not _END_OF_QUOTATION.search(text, at + 1)
