"""Presets, by name."""

import tomllib
from dataclasses import dataclass
from functools import cache

from onceword.catalog.builtin import builtin_name, builtin_text
from onceword.core.rules import Rules, parse_directions


@dataclass(frozen=True)
class Preset:
    """A size, rules, and the words that a draw takes. Directions are for left-to-right scripts."""

    rules: Rules
    size: int
    word_count: range
    word_length: range
    min_crossings: int
    wrapped_share: float
    """The least share of the words that wrap."""
    skewed_share: float
    camouflage: int
    about: str


def preset_name(typed: str) -> str:
    return builtin_name("configs", "presets", typed)


@cache
def load_preset(name: str) -> Preset:
    data = tomllib.loads(builtin_text("configs", "presets", name, "toml"))
    (fewest, most), (shortest, longest) = data["word_count"], data["word_length"]
    return Preset(
        Rules(parse_directions(data["directions"]), data.get("wrap", False), data.get("max_step")),
        size=data["size"],
        word_count=range(fewest, most + 1),
        word_length=range(shortest, longest + 1),
        min_crossings=data.get("min_crossings", 0),
        wrapped_share=data.get("wrapped_share", 0),
        skewed_share=data.get("skewed_share", 0),
        camouflage=data.get("camouflage", 0),
        about=data["about"],
    )
