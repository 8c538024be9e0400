"""The fixed phrases on a page, and a user's replacements for them."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from difflib import get_close_matches

from onceword.core.book_phrases import BOOK_PHRASES
from onceword.core.errors import InputError
from onceword.core.fractal_phrases import FRACTAL_PHRASES
from onceword.core.letters import why_not_text
from onceword.core.player_phrases import PLAYER_PHRASES

PHRASES = {
    "name": "Name",
    "date": "Date",
    "solution": "Solution",
    "hints": "Hints",
    "length": "{count} letters",
    "secret": "{word} (secret)",
    "start": "row {row}, column {column}",
    "start_and_step": "row {row}, column {column}; {step}",
    "step_up": "{count} up",
    "step_down": "{count} down",
    "step_left": "{count} left",
    "step_right": "{count} right",
    "rule_compass": "Words run in straight lines, in the directions of the arrows.",
    "rule_any": "Words run at any angle: the same step leads from each letter to the next,"
    " and may jump over cells.",
    "rule_max_step": "A step is at most {count} rows and {count} columns.",
    "rule_steps": "The dots show the steps from the middle cell.",
    "rule_short_steps": "The dots show only the shorter steps from the middle cell.",
    "rule_wrap": "A word may run over an edge and come back on the opposite side.",
    "rule_tiled": "The grey letters repeat the opposite side.",
    "rule_count": "Words to find: {count}",
    **BOOK_PHRASES,
    **FRACTAL_PHRASES,
    **PLAYER_PHRASES,
}
_FIELD = re.compile(r"\{([^{}]*)\}")


@dataclass(frozen=True)
class Wording:
    """`replaced` holds the user's phrases by key; the rest are English."""

    replaced: Mapping[str, str] = field(default_factory=dict, hash=False)

    def __post_init__(self) -> None:
        if not isinstance(self.replaced, Mapping):
            raise InputError('expected a table of phrases, such as solution = "Lösung"')
        for key, phrase in self.replaced.items():
            _check(str(key), phrase)

    def phrase(self, key: str) -> str:
        """The phrase, with each {field} still open."""
        return self.replaced.get(key, PHRASES[key])

    def say(self, key: str, /, **fields: object) -> str:
        """The phrase, with each {field} filled in."""
        return _FIELD.sub(lambda match: str(fields[match[1]]), self.phrase(key))


def _check(key: str, phrase: object) -> None:
    if key not in PHRASES:
        near = get_close_matches(key, PHRASES, 1)
        advice = f"did you mean {near[0]}?" if near else f"there are {', '.join(PHRASES)}"
        raise InputError(f"there is no phrase {key!r}; {advice}")
    if not isinstance(phrase, str):
        raise InputError(f"{key}: expected text, not {phrase!r}")
    if fault := why_not_text(phrase):
        raise InputError(f"{key}: {fault}")
    known = dict.fromkeys(_FIELD.findall(PHRASES[key]))
    for name in _FIELD.findall(phrase):
        if name not in known:
            fields = ", ".join(f"{{{each}}}" for each in known) or "none"
            raise InputError(f"{key} has no field {{{name}}}; it has {fields}")
