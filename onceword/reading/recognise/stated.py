"""The rules and language that Onceword's text and CSV state below a grid."""

import re
from collections.abc import Iterable

from onceword.core.rules import Rules, parse_directions
from onceword.reading.pages import Token
from onceword.reading.recognise.rows import Line
from onceword.reading.sighting import Stated

RULES_START = "Rules: words run "

_STATEMENT = re.compile(
    rf"^{RULES_START}(?:(?P<all>in all 8 directions)|at any angle|(?P<names>[NESW, ]+?))"
    r"(?:, in steps of up to (?P<step>[1-9]\d{0,99}))?(?P<wrap>, and wrap round the edges)?\.$"
    r"(?:\nLanguage: (?P<language>[\w-]+)(?P<accents>, accents kept)?)?",
    re.MULTILINE,
)


def is_stated(tokens: Iterable[Token]) -> bool:
    """Whether some token begins a statement of rules."""
    return any(token.text.startswith(RULES_START) for token in tokens)


def statement(lines: list[Line]) -> tuple[Stated, int] | None:
    """What is stated and on which of the lines. Raises InputError for rules that cannot be."""
    for index, line in enumerate(lines):
        if line[0].text.startswith(RULES_START):
            text = "\n".join(", ".join(t.text for t in part) for part in lines[index : index + 2])
            if found := _STATEMENT.match(text):
                directions = parse_directions(found["names"] or ("all" if found["all"] else "any"))
                rules = Rules(directions, bool(found["wrap"]), int(found["step"] or 0) or None)
                language = found["language"] or "en"
                return Stated(
                    rules=rules, language=language, keep_accents=bool(found["accents"])
                ), index
    return None
