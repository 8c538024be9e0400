"""The shapes that a word, and its place in an answer key, take in JSON."""

import re
from typing import Any, NamedTuple

from onceword.core.files import by_plain_name
from onceword.core.letters import graphemes, letters_and_digits
from onceword.reading.recognise.keys import step_named
from onceword.reading.sighting import KeyLine, Pair

Fields = dict[str, Any]

_WORDS = ("word", "text", "answer", "term", "original", "name", "value", "clean", "letters")
_STARTS = ("start", "from", "begin", "first", "origin", "position", "pos", "location", "at")
_ENDS = ("end", "to", "last", "stop")
_DIRECTIONS = ("direction", "dir", "orientation", "heading", "step", "delta", "vector", "offset")
_AXES = (("row", "col"), ("row", "column"), ("r", "c"), ("x", "y"))


class Point(NamedTuple):
    """It is `labelled` if the row is known to come first. Programs differ on whether x is one."""

    pair: Pair
    labelled: bool = False


def word_in(item: Any) -> str:
    """The word that a text, an object or a list such as ["CAT", 0, 3, "E"] is about, or ""."""
    if isinstance(item, dict):
        fields = by_plain_name(item)
        named = [fields[name] for name in _WORDS if isinstance(fields.get(name), str)]
        item = named or [v for v in item.values() if isinstance(v, str) and not step_named(v)]
    if isinstance(item, list):
        item = item[0] if item else None
    return str(item).strip() if type(item) in (str, int) else ""


def is_secret(item: Any) -> bool:
    fields = by_plain_name(item) if isinstance(item, dict) else {}
    return any(fields.get(name) is True for name in ("secret", "issecret", "bonus"))


def key_line(word: str, place: Any, width: int) -> KeyLine | None:
    """The line of the key that a value gives for a word, if it says where the word starts."""
    fields = _place_fields(place, word)
    points = _path(fields, width) or _ends(fields, width)
    if not points:
        return None
    labelled, pairs = points[0].labelled, [point.pair for point in points]
    way = next((fields[name] for name in _DIRECTIONS if isinstance(fields.get(name), str)), "")
    step = step_named(way)
    if step is None and len(pairs) == 1 and (delta := _delta(fields)):
        down, across = delta.pair[::-1] if labelled and _is_x_y(fields) else delta.pair
        if labelled:
            step = down, across
        else:
            # Its numbers are in the same unknown order as the start's, and so is this last cell.
            reach = len(graphemes(letters_and_digits(word))) - 1
            pairs.append((pairs[0][0] + reach * down, pairs[0][1] + reach * across))
    return KeyLine(
        text=word,
        points=tuple(pairs),
        step=step,
        order="row first" if labelled else None,
        secret=is_secret(place),
    )


def labelled_point(fields: Fields, affix: str = "") -> Point | None:
    """The point in fields such as row and col, or with an affix start_row, rowStart or x1."""
    for axes in _AXES:
        numbers = [fields.get(affix + axis, fields.get(axis + affix)) for axis in axes]
        if pair := _pair(numbers):
            return Point(pair, labelled=axes[0] != "x")
    return None


def _place_fields(place: Any, word: str) -> Fields:
    """A place as one flat object, whether it was a list, or an object with another inside."""
    if isinstance(place, list):
        parts = place[1:] if place[:1] == [word] else place
        texts = [part for part in parts if isinstance(part, str)]
        rest = [part for part in parts if not isinstance(part, str)]
        numbers = rest[:4] if all(isinstance(part, int) for part in rest) else []
        cells = [numbers[at : at + 2] for at in range(0, len(numbers), 2)] or rest
        return {"path": cells, "direction": texts[0] if texts else None}
    fields = by_plain_name(place) if isinstance(place, dict) else {}
    for name in ("position", "placement", "location", "pos"):
        if isinstance(fields.get(name), dict):
            fields = by_plain_name(fields[name]) | fields
    return fields


def _path(fields: Fields, width: int) -> list[Point]:
    for name, value in fields.items():
        if isinstance(value, list) and value and name not in _STARTS + _ENDS + _DIRECTIONS:
            if _pair(value):
                continue
            points = [_point(cell, width) for cell in value]
            if all(points):
                return [point for point in points if point]
    return []


def _ends(fields: Fields, width: int) -> list[Point]:
    start = _named_point(fields, (*_STARTS, "", "0", "1", "offset"), width)
    end = _named_point(fields, (*_ENDS, "2"), width)
    return [point for point in (start, end) if point] if start else []


def _named_point(fields: Fields, names: tuple[str, ...], width: int) -> Point | None:
    for name in names:
        endings = ("", "pos", "position", "cell", "point", "index", "offset")
        values = (fields.get(name + ending) for ending in endings if name)
        found = (_point(value, width) for value in values if value is not None)
        if point := labelled_point(fields, name) or next(filter(None, found), None):
            return point
    return None


def _point(value: Any, width: int) -> Point | None:
    """A point as an object, a pair, a text such as "3,4", or a count of cells from the first."""
    if isinstance(value, dict):
        return labelled_point(by_plain_name(value))
    if type(value) is int:
        return Point(divmod(value, width), labelled=True)
    pair = _pair(re.findall(r"-?\d+", value) if isinstance(value, str) else value)
    return Point(pair) if pair else None


def _pair(value: Any) -> Pair | None:
    if not isinstance(value, list) or len(value) != 2 or None in value:
        return None
    first, second = (re.fullmatch(r"(-?\d{1,9})(\.0)?", str(number)) for number in value)
    return (int(first[1]), int(second[1])) if first and second else None


def _delta(fields: Fields) -> Point | None:
    """A step given as two numbers, in the order that they are written or labelled."""
    for value in (fields, *(fields.get(name) for name in _DIRECTIONS)):
        if isinstance(value, dict):
            inner = by_plain_name(value)
            affixes = ("d", "delta", "step", "dir", "offset") + ("",) * (value is not fields)
            if point := next(filter(None, (labelled_point(inner, a) for a in affixes)), None):
                return point
        elif pair := _pair(value):
            return Point(pair)
    return None


def _is_x_y(fields: Fields) -> bool:
    inner = (fields[name] for name in _DIRECTIONS if isinstance(fields.get(name), dict))
    return not {"x", "dx"}.isdisjoint(by_plain_name(next(inner, fields)))
