"""Languages and their blocklists, by name."""

import tomllib
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cache
from typing import Any

from onceword.catalog.builtin import builtin_names, builtin_text
from onceword.core.language import Language
from onceword.core.letters import letters_and_digits, script_of

_DEFAULT = "en"
_UNDETERMINED = Language("und", "Undetermined")


def language_codes() -> tuple[str, ...]:
    """The codes of the built-in languages, sorted."""
    return builtin_names("configs", "languages")


def language_code(typed: str) -> str:
    return load_language(typed).code


@cache
def load_language(code: str) -> Language:
    """The language with this code, in any letter case and with any region, as in pt-BR."""
    primary = code.strip().lower().replace("_", "-").partition("-")[0]
    if primary == _UNDETERMINED.code:
        return _UNDETERMINED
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
    )


def language_for(texts: Iterable[str], code: str | None) -> Language:
    """The language named or, with no code, the one for the script that most letters are in."""
    if code is not None:
        return load_language(code)
    default = load_language(_DEFAULT)
    text = " ".join(texts)
    if text.isascii():
        return default
    scripts = Counter(map(script_of, filter(str.isalpha, letters_and_digits(text))))
    script = max(sorted(scripts), key=scripts.__getitem__, default=default.script)
    if script == default.script:
        return default
    languages = map(load_language, language_codes())
    return next((language for language in languages if language.script == script), _UNDETERMINED)


def builtin_blocklist(code: str) -> tuple[str, ...]:
    """The words kept out of this language's grids; none if it has no list."""
    return _word_file("blocklists", code)


def sensitive_words(code: str) -> tuple[str, ...]:
    """The words that this language's fill avoids where it can, though they are not rude."""
    return _word_file("sensitive", code)


@cache
def _word_file(folder: str, code: str) -> tuple[str, ...]:
    code = load_language(code).code
    if code not in builtin_names("configs", folder):
        return ()
    lines = map(str.strip, builtin_text("configs", folder, code, "txt").splitlines())
    return tuple(line for line in lines if line and not line.startswith("#"))


def column_words() -> Iterator[tuple[str, str]]:
    """Each word by which any language names a sheet's column, after its kind. English is last."""
    for code in sorted(language_codes(), key=_DEFAULT.__eq__):
        for kind, words in _language_file(code).get("columns", {}).items():
            yield from ((kind, word) for word in words.split())


@cache
def _language_file(code: str) -> dict[str, Any]:
    return tomllib.loads(builtin_text("configs", "languages", code, "toml"))
