"""The fixed phrases on a page, and a user's replacements for them."""

import re
import tomllib
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from difflib import get_close_matches
from functools import cache

from onceword.catalog.builtin import builtin_names, builtin_text
from onceword.catalog.languages import ENGLISH
from onceword.core.errors import InputError, Note
from onceword.core.letters import why_not_text
from onceword.core.rules import COMPASS

COUNTED_STEPS = ("step_up", "step_down", "step_left", "step_right")
DIRECTIONS = {step: f"direction_{name.lower()}" for name, step in COMPASS.items()}
"""The key of each compass step's phrase."""

_COUNTING = {"step_both": "{rows} {columns}"} | dict.fromkeys(DIRECTIONS.values(), "")
"""The defaults for a user who has reworded the counted steps, and wants no English among them."""

_FIELD = re.compile(r"\{([^{}]*)\}")


@cache
def worded_languages() -> tuple[str, ...]:
    """The codes of those that have every phrase, with English first."""
    return tuple(sorted(builtin_names("configs", "wordings"), key=ENGLISH.__ne__))


@cache
def phrases(language: str = ENGLISH) -> Mapping[str, str]:
    """Every phrase by its key, in English if the language has none."""
    code = language if language in worded_languages() else ENGLISH
    return tomllib.loads(builtin_text("configs", "wordings", code, "toml"))


@dataclass(frozen=True)
class Wording:
    """`replaced` holds the user's phrases by key; the rest are those of the `language`."""

    replaced: Mapping[str, str] = field(default_factory=dict, hash=False)
    language: str | None = field(default=None, compare=False)
    """It is no option of its own. Until `or_in` settles it, it is English."""

    def __post_init__(self) -> None:
        if not isinstance(self.replaced, Mapping):
            raise InputError('expected a table of phrases, such as solution = "Lösung"')
        for key, phrase in self.replaced.items():
            _check(str(key), phrase)

    def phrase(self, key: str) -> str:
        """The phrase, with each {field} still open."""
        counts = key in _COUNTING and self.replaces(COUNTED_STEPS)
        return self.replaced.get(key, (_COUNTING if counts else phrases(self.own_language))[key])

    def or_in(self, language: str | None) -> "Wording":
        return self if self.language else replace(self, language=language)

    @property
    def own_language(self) -> str:
        """That of the phrases which are not replaced."""
        return self.language if self.language and self.language in worded_languages() else ENGLISH

    def notes(self) -> Iterator[Note]:
        if self.language not in (None, self.own_language) and not self.replaced:
            text = "the pages are in English, as Onceword has no phrases in this language;"
            yield Note("print", f"{text} a config's [wording] table replaces them", "wording")

    def replaces(self, keys: Iterable[str]) -> bool:
        """Whether any of these phrases is the user's."""
        return not self.replaced.keys().isdisjoint(keys)

    def say(self, key: str, /, **fields: object) -> str:
        """The phrase, with each {field} filled in."""
        return _FIELD.sub(lambda match: str(fields[match[1]]), self.phrase(key))


def _check(key: str, phrase: object) -> None:
    if key not in phrases():
        near = get_close_matches(key, phrases(), 1)
        advice = f"did you mean {near[0]}?" if near else f"there are {', '.join(phrases())}"
        raise InputError(f"there is no phrase {key!r}; {advice}")
    if not isinstance(phrase, str):
        raise InputError(f"{key}: expected text, not {phrase!r}")
    if fault := why_not_text(phrase):
        raise InputError(f"{key}: {fault}")
    known = dict.fromkeys(_FIELD.findall(phrases()[key]))
    for name in _FIELD.findall(phrase):
        if name not in known:
            fields = ", ".join(f"{{{each}}}" for each in known) or "none"
            raise InputError(f"{key} has no field {{{name}}}; it has {fields}")
