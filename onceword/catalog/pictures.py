"""The built-in pictures: their names, their icons, and which of them belong together."""

import tomllib
from dataclasses import dataclass
from difflib import get_close_matches
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import Any

from onceword.catalog.builtin import name_or_path
from onceword.core.errors import InputError
from onceword.core.files import Source

NO_PICTURE = "none"
_MOST_COMPANIONS = 5
_MOST_SUGGESTED = 5


@dataclass(frozen=True)
class BuiltinPicture:
    """A built-in picture. `name` is what `--picture` takes, and `words` also find it."""

    name: str
    subject: str
    words: tuple[str, ...]
    icon: str
    """The icon set and the name there, such as "fa:cat"."""


def pictures(word: str | None = None) -> tuple[BuiltinPicture, ...]:
    """Every built-in picture, by subject; or those that a word finds."""
    wanted = _as_name(word or "").split("-")
    return tuple(each for each in _by_name().values() if all(_is_found(each, w) for w in wanted))


def load_builtin(name: str) -> BuiltinPicture:
    return _by_name()[name]


def located_picture(picture: Source, folder: Path = Path()) -> Source:
    """A built-in picture's name, `NO_PICTURE`, or else a `Path`."""
    names = {*_by_name(), NO_PICTURE}
    found = name_or_path(picture, names, folder)
    if not isinstance(found, str):
        return found
    if _as_name(found) not in names:
        raise InputError(f"unknown picture {found!r}: {advice_for(found)}")
    return _as_name(found)


def advice_for(typed: str) -> str:
    """What to try in place of a name that is no picture's."""
    found = [each.name for each in pictures(typed)] if typed.strip() else []
    near = (found or get_close_matches(_as_name(typed), _by_name()))[:_MOST_SUGGESTED]
    guess = f"did you mean {' or '.join(near)}? " if near else ""
    return f"{guess}`onceword pictures` lists them all"


def theme_pictures(theme: str) -> tuple[str, ...]:
    """The theme's own picture, and then its companions."""
    return tuple(_catalog()["themes"][theme].split())


def stock_pictures() -> tuple[str, ...]:
    return tuple(_catalog()["stock"].split())


def with_companions(name: str) -> tuple[str, ...]:
    """The picture, and then the companions of its theme, or else those of its subject."""
    for names in map(theme_pictures, _catalog()["themes"]):
        if names[0] == name:
            return names
    subject = load_builtin(name).subject
    kin = _catalog()["companions"].get(subject, "").split() or _catalog()["pictures"][subject]
    others = [each for each in kin if each != name]
    return name, *others[:_MOST_COMPANIONS]


def _as_name(typed: str) -> str:
    return "-".join(typed.lower().replace("_", " ").split())


def _is_found(picture: BuiltinPicture, word: str) -> bool:
    own = *picture.name.split("-"), *picture.subject.split("-"), *picture.words
    return not word or any(
        word in (each, f"{each}s", f"{each}es") or each == f"{word}s" for each in own
    )


@cache
def _catalog() -> dict[str, Any]:
    return tomllib.loads((files("onceword.configs") / "pictures.toml").read_text("utf-8"))


@cache
def _by_name() -> dict[str, BuiltinPicture]:
    found = {}
    for subject, table in _catalog()["pictures"].items():
        for name, line in table.items():
            icon, *words = line.split()
            found[name] = BuiltinPicture(name, subject, tuple(words), icon)
    return found
