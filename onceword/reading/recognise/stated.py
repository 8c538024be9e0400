"""The rules that Onceword states: below a grid in text and CSV, and in a page's legend."""

import re
from collections.abc import Iterable
from dataclasses import replace

from onceword.catalog.wording import Wording, phrases
from onceword.core.errors import InputError
from onceword.core.rules import COMPASS, Rules, parse_directions
from onceword.reading.pages import Token
from onceword.reading.recognise.rows import Line
from onceword.reading.recognise.translations import pattern_of, wordings
from onceword.reading.sighting import Stated

_RULES_START = "Rules: words run "

_STATEMENT = re.compile(
    rf"^{_RULES_START}(?:(?P<all>in all 8 directions)|at any angle|(?P<names>[NESW, ]+?))"
    r"(?:, in steps of up to (?P<step>[1-9]\d{0,99}))?(?P<wrap>, and wrap round the edges)?\.$"
    r"(?:\nLanguage: (?P<language>[\w-]+)(?P<accents>, accents kept)?)?",
    re.MULTILINE,
)


def is_stated(tokens: Iterable[Token]) -> bool:
    """Whether some token begins a statement of rules."""
    return any(token.text.startswith(_RULES_START) for token in tokens)


def statement(lines: list[Line]) -> tuple[Stated, int] | None:
    """What is stated and on which of the lines. Raises InputError for rules that cannot be."""
    for index, line in enumerate(lines):
        if line[0].text.startswith(_RULES_START):
            text = "\n".join(", ".join(t.text for t in part) for part in lines[index : index + 2])
            if found := _STATEMENT.match(text):
                return _stated(found), index
    return None


def rules_of_legend(legend: str, arrows: tuple[str, ...]) -> tuple[Rules, int, bool]:
    """The rules, any count of unlisted words, and whether every sentence is in our own wording."""
    readings = (_as_worded(legend, arrows, wording) for wording in wordings())
    english = next(readings)
    return english if english[2] else next((each for each in readings if each[2]), english)


def _as_worded(legend: str, arrows: tuple[str, ...], wording: Wording) -> tuple[Rules, int, bool]:
    said: dict[str, int] = {}
    for key in phrases() if legend else ():
        if key.startswith(("rule_", "play_some")):
            pattern = pattern_of(wording.phrase(key))
            if found := pattern.search(legend):
                said[key.removesuffix("_numbers")] = int(found.groupdict().get("count", 0))
                arrows = _named(found.groupdict().get("directions", ""), wording) or arrows
                legend = pattern.sub("", legend)
    rules = Rules(parse_directions(arrows or "all"))
    # A DOCX file of the first release names its directions as a text file does.
    runs = legend.strip().partition(".")[0].partition(" ")[2]  # Words do, or numbers.
    if found := _STATEMENT.match(f"Rules: words {runs}."):
        rules, legend = _stated(found).rules, legend.partition(".")[2]
    if "rule_any" in said:
        rules = Rules("any", max_step=said.get("rule_max_step", rules.max_step))
    return replace(rules, wrap="rule_wrap" in said), said.get("rule_count", 0), not legend.strip()


def _named(ways: str, wording: Wording) -> tuple[str, ...]:
    """The points of the compass in a list such as "left to right, down"."""
    patterns = {name: pattern_of(wording.phrase(f"play_{name.lower()}")) for name in COMPASS}
    parts = [part.strip() for part in ways.split(",")]
    return tuple(name for name in COMPASS if any(map(patterns[name].fullmatch, parts)))


def _stated(found: re.Match[str]) -> Stated:
    try:
        directions = parse_directions(found["names"] or ("all" if found["all"] else "any"))
        rules = Rules(directions, bool(found["wrap"]), int(found["step"] or 0) or None)
    except InputError as error:
        raise error.within("its rules are not valid") from None
    language = found["language"] or "en"
    return Stated(rules=rules, language=language, keep_accents=bool(found["accents"]))
