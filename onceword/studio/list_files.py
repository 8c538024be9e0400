"""Lists as the page edits them, and as the JSON file in which the studio keeps them."""

import json
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, get_args

from onceword.core.puzzle import Entry
from onceword.spec.book import SectionSpec
from onceword.spec.edge import checked
from onceword.spec.puzzle import Setting
from onceword.wordlists.entries import parse_entry
from onceword.wordlists.named_lists import NamedList
from onceword.wordlists.puzzle_columns import OPTION_OF

_START = b'{\n "format": "onceword-lists",'
_OWN = {key: OPTION_OF.get(key, key) for key in (*get_args(Setting), "count")}
"""The option that each of a list's own keys sets."""


def shown(listed: NamedList) -> dict[str, Any]:
    own = {key: getattr(listed.own, name) for key, name in _OWN.items()}
    return {
        "title": listed.name,
        "entries": [{"word": e.text, "clue": e.clue or ""} for e in listed.words.entries],
        "own": {key: _typed(value) for key, value in own.items() if value},
    }


def dumped(lists: Sequence[Mapping[str, Any]], title: str) -> bytes | None:
    """Lists with nothing to hide are left out. If no other remains, there is no file."""
    puzzles = [each for each in map(_stored, lists) if each["words"] or "passage" in each]
    file = {"format": "onceword-lists", **({"title": title} if title else {}), "puzzles": puzzles}
    text = json.dumps(file, ensure_ascii=False, indent=1) + "\n"
    return text.encode(errors="replace") if puzzles else None


def is_ours(content: bytes | None) -> bool:
    return bool(content and content.replace(b"\r", b"").startswith(_START))


def _stored(listed: Mapping[str, Any]) -> dict[str, Any]:
    own = {key: value for key, value in listed["own"].items() if value not in ("", None)}
    checked(SectionSpec, {_OWN[key]: value for key, value in own.items()}, str)
    entries = (Entry(e["word"].strip(), e["clue"].strip() or None) for e in listed["entries"])
    return (
        {"title": listed["title"].strip()}
        | own
        | {"words": [_item(entry) for entry in entries if entry.text]}
    )


def _item(entry: Entry) -> object:
    if parse_entry(entry.text) == entry:
        return entry.text
    return {"word": entry.text} | ({"clue": entry.clue} if entry.clue else {})


def _typed(value: object) -> object:
    if isinstance(value, tuple):
        return "x".join(map(str, dict.fromkeys(value)))
    return value.as_posix() if isinstance(value, Path) else value
