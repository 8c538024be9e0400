"""The built-in collections of titled lists, by name."""

import tomllib
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache
from importlib.resources import files
from typing import Any

from onceword.catalog.builtin import builtin_name, builtin_names
from onceword.core.letters import unaccented

_ALL = "all"


@dataclass(frozen=True)
class BuiltinCollection:
    """`name` is what `--collection` takes. configs/collections.toml explains the other fields."""

    name: str
    title: str
    book: str
    about: str
    language: str = "en"
    preset: str | None = None
    pictures: Mapping[str, str] = field(default_factory=dict, compare=False)


def every_collection() -> tuple[BuiltinCollection, ...]:
    """Every built-in collection, by name."""
    return tuple(map(load_collection, builtin_names("puzzles", "collections")))


def collection_names(typed: str) -> tuple[str, ...]:
    """The names in a text with commas. "all" is every English one for adults."""
    names: list[str] = []
    for name in map(str.strip, unaccented(typed).strip(", ").split(",")):
        if name == _ALL:
            names += (c.name for c in every_collection() if c.language == "en" and not c.preset)
        else:
            names.append(builtin_name("puzzles", "collections", name))
    return tuple(names)


@cache
def load_collection(name: str) -> BuiltinCollection:
    return BuiltinCollection(name, **_catalog()[name])


@cache
def _catalog() -> dict[str, Any]:
    return tomllib.loads((files("onceword.configs") / "collections.toml").read_text("utf-8"))
