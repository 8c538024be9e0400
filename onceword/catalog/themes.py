"""The built-in themes."""

from dataclasses import dataclass
from functools import cache

from onceword.catalog.builtin import builtin_names, builtin_text


@dataclass(frozen=True)
class Theme:
    """A built-in word list. `name` is what `--theme` takes."""

    name: str
    title: str
    words: tuple[str, ...]


def themes() -> tuple[Theme, ...]:
    """Every built-in theme, by name."""
    return tuple(map(load_theme, theme_names()))


def theme_names() -> tuple[str, ...]:
    return builtin_names("puzzles", "themes")


@cache
def load_theme(name: str) -> Theme:
    heading, *words = builtin_text("puzzles", "themes", name, "txt").splitlines()
    return Theme(name, heading.removeprefix("#").strip(), tuple(filter(None, words)))
