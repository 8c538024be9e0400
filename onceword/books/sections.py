"""A book's settings, its sections, and the lists that each section reads."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from random import Random
from typing import Any

from onceword.catalog.themes import theme_names
from onceword.core.book_options import BookKeys, SectionKeys
from onceword.core.errors import InputError
from onceword.core.files import Source
from onceword.core.option import only
from onceword.core.puzzle import WordList
from onceword.resolve import theme_list
from onceword.spec.config import Config
from onceword.spec.settings import Settings, config_settings, overlaid, read_config, split_names
from onceword.wordlists.collection import read_lists
from onceword.wordlists.named_lists import NamedList
from onceword.words import given_words

_OF_THE_WHOLE_BOOK = ("title", "puzzles", "seed")
_READING = ("encoding", "header", "layout")


@dataclass(frozen=True)
class Section:
    title: str
    settings: Settings
    puzzles: int | None


@dataclass(frozen=True)
class Topic:
    """One list in one section. `kind` is "own", "pool" or "theme"."""

    source: NamedList
    kind: str


def book_settings(options: Settings) -> tuple[dict[str, Any], list[Section]]:
    """The options over the config; and the sections, whose own keys lie between the two."""
    flags = {name: value for name, value in options.items() if name != "config"}
    source, config, stored = options.get("config", ""), Config("sections", {}), {}
    if source:
        config = read_config(source, flags)
        stored = config_settings(config, source, BookKeys) | {"config_folder": Path(source).parent}
    settings = overlaid(stored, flags)
    tables = settings.get("sections") or [{}]
    owns = [_section_keys(table, n, config, source) for n, table in enumerate(tables, 1)]
    shares = iter(_shares_left(settings.get("puzzles"), owns))
    sections = [
        Section(
            own.get("title", ""),
            overlaid(overlaid(_inherited(stored), _inherited(own)), _inherited(flags)),
            own.get("puzzles") or next(shares),
        )
        for own in owns
    ]
    return settings, sections


def read_topics(section: Section, seed: int) -> tuple[list[Topic], str | None]:
    """The section's lists, and the title that their file gives them all."""
    settings = section.settings
    topics, title = [], None
    if "words" in settings:
        typed = given_words({name: settings[name] for name in settings if name != "words_file"})
        topics.append(Topic(NamedList(typed.title or section.title, typed), "own"))
    for option, kind in (("words_file", "own"), ("pool", "pool")):
        if option in settings:
            reading = {name: settings[name] for name in _READING if name in settings}
            collection = read_lists(settings[option], **reading)
            topics += [Topic(each, kind) for each in collection.lists]
            title = title or collection.title
    names = split_names(settings.get("theme", ()))
    if not (topics or names):
        names = sorted(theme_names(), key=lambda name: Random(f"{seed} {name}").random())
        names = names[: section.puzzles]
    return topics + [_theme(theme_list(name)) for name in names], title


def shared_evenly(total: int, parts: int) -> list[int]:
    return [total // parts + (part < total % parts) for part in range(parts)]


def _theme(words: WordList) -> Topic:
    return Topic(NamedList(words.title or "", words), "theme")


def _inherited(settings: Settings) -> dict[str, Any]:
    keys = only(settings, SectionKeys)
    return {name: value for name, value in keys.items() if name not in _OF_THE_WHOLE_BOOK}


def _section_keys(table: object, number: int, config: Config, source: Source) -> dict[str, Any]:
    if not isinstance(table, Mapping):
        raise InputError(f"{config.where('sections')}: write each section as a [[sections]] table")
    section = config.table("sections", number, dict(table))
    if "seed" in table:
        raise InputError(f"{section.where('seed')}: the seed belongs to the whole book")
    return config_settings(section, source, SectionKeys)


def _shares_left(total: int | None, owns: list[dict[str, Any]]) -> Iterator[int | None]:
    """What the book's count of puzzles leaves for each section that names no count."""
    open_ones = sum("puzzles" not in own for own in owns)
    if total is None:
        return iter([None] * open_ones)
    left = total - sum(own.get("puzzles", 0) for own in owns)
    if left < open_ones or (left and not open_ones):
        raise InputError(
            f"{total} puzzles were asked for, but the sections' own counts come to"
            f" {total - left + open_ones}{' or more' * bool(open_ones)}"
        )
    return iter(shared_evenly(left, open_ones))
