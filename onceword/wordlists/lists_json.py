"""JSON with titles and lists of words."""

import re
from dataclasses import replace
from typing import Any

from onceword.core.errors import InputError
from onceword.core.files import by_plain_name, parse_json
from onceword.core.geometry import parse_size
from onceword.core.puzzle import Entry
from onceword.wordlists.entries import packed_entries, parse_entry
from onceword.wordlists.headers import column_role
from onceword.wordlists.named_lists import Collection, NamedList, named, read_each

_LISTS = ("puzzles", "lists", "themes", "categories", "topics", "data", "items")
_TITLES = ("title", "name", "theme", "topic", "category", "puzzle")
_WORDS = ("words", "wordlist", "entries", "list", "answers")
_CAPTIONS = ("caption", "subtitle", "description")
_EXAMPLE = '{"Pets": ["cat", "dog"]} or [{"title": "Pets", "words": ["cat", "dog"]}]'


def parse_json_lists(text: str, name: str) -> Collection:
    """The lists in a mapping of titles to words, a list of objects, or an object round either."""
    value, title = parse_json(text, name), ""
    inner = _field(value, _LISTS)
    if isinstance(inner, dict) or (isinstance(inner, list) and not _are_words(inner)):
        value, title = inner, _text(_field(value, _TITLES))
    elif isinstance(value, dict) and isinstance(value.get("title"), str) and not _is_list(value):
        title = value.pop("title")
    if not (lists := read_each(lambda member: _named_list(*member), _members(value, name))):
        raise InputError(f"{name} holds no words")
    return Collection(tuple(lists), title)


def _members(value: Any, name: str) -> list[tuple[str, Any, str]]:
    """Each list with its key, and its place for a message."""
    if isinstance(value, list) and not _are_words(value):
        return [("", item, f"{name}, list {n}") for n, item in enumerate(value, 1)]
    if isinstance(value, list) and any(_field(item, _TITLES[2:]) for item in value):
        themes: dict[str, list[Any]] = {}
        for item in value:
            themes.setdefault(_text(_field(item, _TITLES[2:])), []).append(item)
        value = themes
    elif not isinstance(value, dict) or _is_list(value):
        return [("", value, name)]
    return [(key, item, f"{name}, list {key!r}") for key, item in value.items()]


def _is_list(value: dict[str, Any]) -> bool:
    """Whether an object is one list, and not several of which one is called "Words"."""
    lists = sum(isinstance(item, list) for item in value.values())
    titled = isinstance(_field(value, _TITLES), str)
    return _field(value, _WORDS) is not None and (lists <= 1 or titled)


def _are_words(items: list[Any]) -> bool:
    return not any(isinstance(item, list) or _field(item, _WORDS) is not None for item in items)


def _named_list(key: str, item: Any, where: str) -> NamedList:
    words = _field(item, _WORDS) if isinstance(item, dict) else item
    if isinstance(words, str) and (words is not item or "," in words):
        entries = packed_entries(words, where)
    elif isinstance(words, list):
        entries = [_entry(word, f"{where}, item {n}") for n, word in enumerate(words, 1)]
    elif isinstance(words, dict):
        entries = [Entry(word, _text(clue) or None, where) for word, clue in words.items()]
    else:
        raise InputError(f"{where} is not a list of words; write {_EXAMPLE}")
    if not (entries := [entry for entry in entries if entry.text]):
        raise InputError(f"{where} holds no words")
    return replace(
        named(_text(_field(item, _TITLES)) or key.strip(), entries),
        size=_size(_field(item, ("size", "gridsize")), where),
        count=_count(_field(item, ("count",)), where),
        caption=_text(_field(item, _CAPTIONS)),
    )


def _entry(item: Any, origin: str) -> Entry:
    if isinstance(item, dict):
        roles = {column_role(key): _text(value) for key, value in item.items()}
        if word := roles.get("word") or roles.get("answer"):
            return Entry(word, roles.get("clue") or None, origin)
    elif type(item) in (str, int):
        return parse_entry(str(item), origin)
    raise InputError(f'{origin} is not a word; write "cat" or {{"word": "cat", "clue": "A pet"}}')


def _size(value: Any, where: str) -> tuple[int, int] | None:
    try:
        return None if value is None else parse_size(_whole(value))
    except InputError as error:
        raise error.within(f"{where}: its size is not valid") from None


def _count(value: Any, where: str) -> int | None:
    if value is not None and not re.fullmatch(r"[1-9]\d{0,8}", str(_whole(value))):
        raise InputError(f"{where}: its count must be a whole number above 0, not {value!r}")
    return None if value is None else int(value)


def _whole(value: Any) -> Any:
    return int(value) if isinstance(value, float) and value.is_integer() else value


def _field(item: Any, keys: tuple[str, ...]) -> Any:
    """The value of the first of these keys that an object has, in any case and spacing."""
    values = by_plain_name(item) if isinstance(item, dict) else {}
    return next((values[key] for key in keys if key in values), None)


def _text(value: Any) -> str:
    return str(value).strip() if type(value) in (str, int) else ""
