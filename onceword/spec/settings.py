"""Options from the caller laid over those from a config file."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from onceword.catalog.languages import load_language
from onceword.catalog.presets import load_preset
from onceword.catalog.shapes import is_shape_file, load_outline
from onceword.catalog.themes import load_theme
from onceword.core.errors import InputError
from onceword.core.files import Source, read_text, source_name
from onceword.core.language import Language
from onceword.core.option import checked, declared
from onceword.core.options import ConfigKeys
from onceword.core.rules import Rules, parse_directions
from onceword.spec.config import Config, parse_config

Settings = Mapping[str, Any]
"""Checked values by option name. An option that is not set has no key."""

WORD_SOURCES = ("words", "words_file", "theme", "pool")
_NAMED: dict[str, Callable[[str], object]] = {
    "language": load_language,
    "preset": load_preset,
    "shape": load_outline,
    "theme": load_theme,
}


def with_config(options: Settings) -> dict[str, Any]:
    """The options, filled in from the file that their `config` names."""
    given = {name: value for name, value in options.items() if name != "config"}
    if "config" not in options:
        return given
    source = options["config"]
    return overlaid(config_settings(read_config(source, given), source), given)


def read_config(source: Source, flags: Settings) -> Config:
    return parse_config(read_text(source, flags.get("encoding", "utf-8")), source_name(source))


def config_settings(config: Config, source: Source, group: type = ConfigKeys) -> dict[str, Any]:
    """The checked values of a config, its paths taken from the config's own folder."""
    values = dict(config.values)
    if isinstance(values.get("words"), str):
        values["words_file"] = values.pop("words")
        config = replace(config, lines=config.lines | {"words_file": config.lines.get("words", 0)})
    if isinstance(values.get("blocklist"), bool):
        values["no_blocklist"] = not values.pop("blocklist")
    settings = checked(values, group, config.where)
    folder = Path(source).parent
    for name, value in settings.items():
        option = declared(group)[name]
        if option.kind == "path" and (name != "shape" or is_shape_file(value, folder)):
            settings[name] = (
                tuple(folder / v for v in value) if option.repeatable else folder / value
            )
        elif name in _NAMED:
            try:
                for each in split_names(value) if option.repeatable else [value]:
                    _NAMED[name](each)
            except InputError as error:
                raise InputError(f"{config.where(name)}: {error}") from None
    return settings


def split_names(values: Iterable[str]) -> list[str]:
    """The names of a repeatable option, each value of which may hold several with commas."""
    return [name.strip() for value in values for name in value.strip(", ").split(",")]


def overlaid(under: Settings, over: Settings) -> dict[str, Any]:
    """Both sets of options. Those above also displace what would only contradict them."""
    displaced = set(WORD_SOURCES) if any(name in over for name in WORD_SOURCES) else set()
    if "directions" in over and parse_directions(over["directions"]) != "any":
        displaced.add("max_step")
    if over.get("max_crossings", 1e9) < under.get("min_crossings", 0):
        displaced.add("min_crossings")
    if over.get("min_crossings", 0) > under.get("max_crossings", 1e9):
        displaced.add("max_crossings")
    return {name: value for name, value in under.items() if name not in displaced} | dict(over)


def rules_from(settings: Settings, language: Language, inherited: Rules | None = None) -> Rules:
    """The rules that the settings give, with a preset's or a stored puzzle's for the rest."""
    base = inherited or Rules()
    under = {"directions": base.directions, "wrap": base.wrap, "max_step": base.max_step}
    both = overlaid(under, settings)
    directions = parse_directions(both["directions"], right_to_left=language.right_to_left)
    return Rules(directions, both["wrap"], both.get("max_step"))
