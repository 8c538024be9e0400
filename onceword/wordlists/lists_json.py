"""JSON with titles and lists of words."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any, NamedTuple

from onceword.core.errors import InputError
from onceword.core.files import by_plain_name, parse_json, plain_name
from onceword.core.geometry import parse_size
from onceword.core.puzzle import Entry
from onceword.spec.book import SectionSpec
from onceword.wordlists.column_names import name_of, names_words
from onceword.wordlists.entries import are_spaced, holds_list, most, packed_entries, parse_entry
from onceword.wordlists.named_lists import Account, Collection, NamedList, named, read_each
from onceword.wordlists.puzzle_columns import Settings, Typed, setting_of, with_settings

_GATHERINGS = ("puzzles", "lists", "themes", "categories", "topics", "pages", "sections", "data")
_CAPTIONS = ("caption", "subtitle", "description")
_DEEPEST = 8
_EXAMPLE = '{"Pets": ["cat", "dog"]} or [{"title": "Pets", "words": ["cat", "dog"]}]'


class _Member(NamedTuple):
    """One list as the file has it, with its key, and its place for a message."""

    key: str
    value: Any
    where: str


def parse_json_lists(text: str, name: str, account: Account) -> Collection:
    """Every list of words, however deep it lies, named by its title or else by its key."""
    value = parse_json(text, name)

    def members(member: _Member, depth: int) -> Iterator[_Member]:
        if depth > _DEEPEST:
            raise InputError(f"{name}: its lists lie more than {_DEEPEST} levels deep")
        parts = _parts(member.value, name, account)
        for part in [member] if parts is None else parts:
            yield from [part] if parts is None else members(part, depth + 1)

    found = list(members(_Member("", value, name), 0))
    if not (lists := read_each(lambda member: _named_list(*member), found)):
        raise InputError(f"{name} holds no words; write {_EXAMPLE}")
    if not account.as_one:
        lists = with_settings(lists, list(map(_settings, found)), account)
    if empty := [m.where for m, each in zip(found, lists, strict=True) if each.is_empty]:
        raise InputError(f"{empty[0]} holds no words")
    return Collection(tuple(lists), "" if found[0].value is value else _title(value))


def _settings(member: _Member) -> Settings:
    """The size and the caption are read with the list."""
    keys = member.value.items() if isinstance(member.value, dict) and _is_list(member.value) else ()
    return {
        setting: [Typed(key, _text(value), member.where)]
        for key, value in keys
        if (setting := setting_of(key)) and setting not in ("size", "caption") and _text(value)
    }


def _has_passage(value: dict[str, Any]) -> bool:
    return any(setting_of(key) == "passage" and _text(item) for key, item in value.items())


def _parts(value: Any, name: str, account: Account) -> list[_Member] | None:
    """What may hold lists within a value; None if it is one list."""
    if isinstance(value, list) and any(map(_holds_words, value)) and not _are_entries(value):
        return [_Member("", item, f"{name}, list {n}") for n, item in enumerate(value, 1)]
    parts: dict[str, Any] = {}
    if isinstance(value, list) and any(_field(item, "title") for item in value):
        for item in value:
            parts.setdefault(_text(_field(item, "title")), {"words": []})["words"].append(item)
    elif isinstance(value, dict) and not (_is_list(value) or _are_clues(value)):
        parts = {key: item for key, item in value.items() if _holds_lists(key, item)}
        # Beside "puzzles", anything else is a setting.
        gathered = [key for key in parts if plain_name(key) in _GATHERINGS and _is_deep(parts[key])]
        account.passed += [key for key in parts if gathered and key not in gathered]
        parts = {key: parts[key] for key in gathered} or parts
    else:
        return None
    return [_Member(key, item, f"{name}, list {key!r}") for key, item in parts.items()]


def _holds_words(value: Any) -> bool:
    if isinstance(value, dict):
        packed = isinstance(words := _words(value), str) and holds_list(words, 2)
        return (
            packed
            or _has_passage(value)
            or any(isinstance(item, list | dict) for item in value.values())
        )
    return isinstance(value, list)


def _holds_lists(key: str, value: Any) -> bool:
    is_packed = isinstance(value, str) and holds_list(value, 2) and not name_of(key).whole
    return is_packed or isinstance(value, list | dict)


def _is_deep(value: Any) -> bool:
    """Whether it holds lists, and is not one."""
    items = value.values() if isinstance(value, dict) else value
    return (
        isinstance(value, list | dict) and any(map(_holds_words, items)) and not _are_entries(items)
    )


def _are_entries(items: Iterable[Any]) -> bool:
    """Whether each is like {"word": "cat"}, whatever else it holds."""
    words = [_words(item) for item in items]
    return all(isinstance(word, str) and not holds_list(word, 2) for word in words)


def _are_clues(value: dict[str, Any]) -> bool:
    """Whether an object is like {"cat": "It purrs"}."""
    texts = [item for item in value.values() if isinstance(item, str)]
    return len(texts) == len(value) > 1 and not most([holds_list(text, 2) for text in texts])


def _is_list(value: dict[str, Any]) -> bool:
    """Whether an object is one list, and not several of which one is called "Words"."""
    lists, words = sum(isinstance(item, list) for item in value.values()), _words(value)
    if words is None:
        return _has_passage(value) and not lists
    return not _is_deep(words) and (lists <= 1 or bool(_title(value)))


def _named_list(key: str, item: Any, where: str) -> NamedList:
    words = _words(item) if isinstance(item, dict) and _is_list(item) else item
    has_passage = words is not item and _has_passage(item)
    if words is None and has_passage:
        entries = []
    elif isinstance(words, str) and (words is not item or "," in words):
        entries = packed_entries(words, where, spaced=are_spaced([words]))
    elif isinstance(words, list):
        entries = [_entry(word, f"{where}, item {n}") for n, word in enumerate(words, 1)]
    elif isinstance(words, dict):
        entries = [Entry(word, _text(clue) or None, where) for word, clue in words.items()]
    else:
        raise InputError(f"{where} is not a list of words; write {_EXAMPLE}")
    if not (entries := [entry for entry in entries if entry.text]) and not has_passage:
        raise InputError(f"{where} holds no words")
    item = {} if words is item else item
    return replace(
        named(
            _title(item) or ("" if names_words(key) or key in _GATHERINGS else key.strip()), entries
        ),
        own=SectionSpec(
            size=_size(_keyed(item, ("size", "gridsize")), where),
            count=_count(_keyed(item, ("count",)), where),
            caption=_text(_keyed(item, _CAPTIONS)) or None,
        ),
    )


def _entry(item: Any, origin: str) -> Entry:
    if isinstance(item, dict):
        roles = {name_of(key).kind: _text(value) for key, value in reversed(item.items())}
        if word := roles.get("word") or roles.get("answer") or roles.get("name"):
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


def _field(item: Any, *kinds: str) -> Any:
    """The value under the first key that names one of these kinds, as a column's name would."""
    names = [(name_of(key), value) for key, value in item.items()] if isinstance(item, dict) else []
    return next(
        (v for kind in kinds for name, v in names if name.whole and name.kind == kind), None
    )


def _words(item: Any) -> Any:
    words = _field(item, "word", "answer")
    return _keyed(item, ("list",)) if words is None else words


def _title(item: Any) -> str:
    values = [_keyed(item, ("title", "name")), _field(item, "title"), _field(item, "group")]
    return "" if values[0] == "" else next(filter(None, map(_text, values)), "")


def _keyed(item: Any, keys: tuple[str, ...]) -> Any:
    """The value of the first of these keys that an object has, in any case and spacing."""
    values = by_plain_name(item) if isinstance(item, dict) else {}
    return next((values[key] for key in keys if key in values), None)


def _text(value: Any) -> str:
    return str(value).strip() if type(value) in (str, int) else ""
