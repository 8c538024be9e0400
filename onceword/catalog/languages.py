"""Languages and their blocklists, by name."""

import tomllib
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from typing import Any

from onceword.catalog.builtin import builtin_names, builtin_text
from onceword.core.language import Language

ENGLISH = "en"

_FIRST_OF_THEIR_SCRIPTS = (ENGLISH, "ru", "ar", "el", "he")
_ALIASES = {"nb": "no", "nn": "no"}
_UNDETERMINED = Language("und", "Undetermined")


def language_codes() -> tuple[str, ...]:
    """The codes of the built-in languages, sorted."""
    return builtin_names("configs", "languages")


def language_code(typed: str) -> str:
    return load_language(typed).code


@cache
def load_language(code: str) -> Language:
    """The language with this code, in any letter case and with any region, as in pt-BR."""
    primary, _, rest = code.strip().lower().replace("_", "-").partition("-")
    if primary == _UNDETERMINED.code:
        return unlisted_in(rest.upper())
    primary = _ALIASES.get(primary, primary)
    data = _language_file(primary)
    return Language(
        code=primary,
        name=data["name"],
        script=data["script"].upper(),
        right_to_left=data.get("right_to_left", False),
        frequencies=tuple(data["frequencies"].items()),
        capitals=tuple(data.get("capitals", {}).items()),
        final_forms=tuple(data.get("final_forms", {}).items()),
        folds=tuple(data.get("folds", {}).items()),
        keeps=data.get("keeps", ""),
        accents=tuple(data.get("accents", {}).items()),
        borrowed=frozenset(data.get("borrowed", "").split()),
        common=frozenset(data.get("common", "").split()),
    )


@cache
def languages_in(script: str) -> tuple[Language, ...]:
    """The built-in languages of a script, the most widely used first."""
    codes = sorted(language_codes(), key=lambda code: code not in _FIRST_OF_THEIR_SCRIPTS)
    return tuple(each for each in map(load_language, codes) if each.script == script)


@cache
def unlisted_in(script: str) -> Language:
    """A language with no file, such as Urdu: it has its script's rules, but no table to fill by."""
    if not (script and (known := languages_in(script))):
        return _UNDETERMINED
    first, code = known[0], f"{_UNDETERMINED.code}-{script.lower()}"
    if first.code == ENGLISH:  # Any accent may make another letter, so none is dropped.
        return replace(_UNDETERMINED, code=code)
    keeps = first.keeps + "".join(dict(first.frequencies))
    return replace(first, code=code, name=_UNDETERMINED.name, frequencies=(), keeps=keeps)


def is_unlisted(language: Language) -> bool:
    return not language.frequencies


def builtin_blocklist(code: str) -> tuple[str, ...]:
    """The words kept out of this language's grids; none if it has no list."""
    return _word_file("blocklists", code)


def sensitive_words(code: str) -> tuple[str, ...]:
    """The words that this language's fill avoids where it can, though they are not rude."""
    return _word_file("sensitive", code)


@cache
def _word_file(folder: str, code: str) -> tuple[str, ...]:
    language = load_language(code)
    # The first test spares a listed language from loading all the others.
    code = ENGLISH if is_unlisted(language) and language == unlisted_in("LATIN") else language.code
    if code not in builtin_names("configs", folder):
        return ()
    lines = map(str.strip, builtin_text("configs", folder, code, "txt").splitlines())
    return tuple(line for line in lines if line and not line.startswith("#"))


def column_words() -> Iterator[tuple[str, str]]:
    """Each word by which any language names a sheet's column, after its kind. English is last."""
    for code in sorted(language_codes(), key=ENGLISH.__eq__):
        for kind, words in _language_file(code).get("columns", {}).items():
            yield from ((kind, word) for word in words.split())


def setting_names() -> Iterator[tuple[str, str]]:
    """Each name by which any language calls a column that sets an option, after its role."""
    for code in sorted(language_codes(), key=ENGLISH.__eq__):
        for setting, names in _language_file(code).get("settings", {}).items():
            yield from ((setting, name) for name in names.split(", "))


@cache
def _language_file(code: str) -> dict[str, Any]:
    return tomllib.loads(builtin_text("configs", "languages", code, "toml"))
