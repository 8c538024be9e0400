"""The built-in themes."""

from dataclasses import dataclass
from functools import cache

from onceword.catalog.builtin import builtin_name, builtin_names, builtin_text
from onceword.core.puzzle import Entry, WordList


@dataclass(frozen=True)
class Theme:
    """A built-in word list. `name` is what `--theme` takes."""

    name: str
    title: str
    words: tuple[str, ...]

    @property
    def as_list(self) -> WordList:
        return WordList(tuple(map(Entry, self.words)), self.title)


def themes() -> tuple[Theme, ...]:
    """Every built-in theme, by name."""
    return tuple(map(load_theme, theme_names()))


def theme_names() -> tuple[str, ...]:
    return builtin_names("puzzles", "themes")


def theme_name(typed: str) -> str:
    return builtin_name("puzzles", "themes", typed.strip())


@cache
def load_theme(name: str) -> Theme:
    heading, *words = builtin_text("puzzles", "themes", name, "txt").splitlines()
    return Theme(name, heading.removeprefix("#").strip(), tuple(filter(None, words)))
