"""The puzzle file: JSON that holds a grid, its answer key and its rules."""

import json
import re
import unicodedata
from dataclasses import dataclass
from math import gcd
from typing import Any

from onceword.core.errors import InputError
from onceword.core.geometry import Board, Shape
from onceword.core.letters import graphemes
from onceword.core.puzzle import Grid, Occurrence, PlacedWord, Puzzle
from onceword.core.rules import Rules, parse_directions

FORMAT = "onceword-puzzle"
VERSION = 1

_encode = json.JSONEncoder(ensure_ascii=False).encode
_REQUIRED = object()
_STEP_RULE = "must be two coprime numbers, such as [0, 1]"
_KINDS = {
    str: "text",
    int: "a whole number",
    bool: "true or false",
    list: "a list",
    dict: "an object",
}


def dump_puzzle(puzzle: Puzzle, extra: dict[str, Any] | None = None) -> str:
    """The text of a puzzle file, with one grid row and one word a line."""
    lines = (
        f'  "{key}": {_one_a_line(value) if key in ("grid", "words") else _encode(value)}'
        for key, value in (puzzle_fields(puzzle) | (extra or {})).items()
    )
    return "{\n" + ",\n".join(lines) + "\n}\n"


def puzzle_fields(puzzle: Puzzle, *, with_key: bool = True) -> dict[str, Any]:
    """A puzzle as a JSON object. Without its key, it does not say where the words stand."""
    rules = puzzle.rules
    return {
        "format": FORMAT,
        "version": VERSION,
        "title": puzzle.title,
        "rules": {"directions": rules.directions, "wrap": rules.wrap, "max_step": rules.max_step},
        "language": puzzle.language,
        **({"page_language": puzzle.page_language} if puzzle.page_language else {}),
        **({"keep_accents": True} if puzzle.keep_accents else {}),
        "blocklist": puzzle.blocklist,
        "message": puzzle.message,
        **({"passage": puzzle.passage} if puzzle.passage else {}),
        **({"reference": puzzle.reference} if puzzle.reference else {}),
        **({"camouflage": puzzle.camouflage} if puzzle.camouflage else {}),
        "grid": puzzle.grid,
        "words": [_word_fields(word, with_key) for word in puzzle.words],
        "absent": puzzle.absent,
        "unplaced": puzzle.unplaced,
        "seed": puzzle.seed if with_key else None,  # It would make the key again.
        **({} if with_key else {"key": False}),
    }


def check_key(puzzle: Puzzle, name: str) -> None:
    """Refuse a puzzle whose key does not spell its words."""
    board = Board(Shape.of(puzzle.grid), puzzle.rules)
    for index, word in enumerate(puzzle.words):
        where, length = f"{name}: words[{index}]", len(graphemes(word.letters))
        if gcd(*word.step) != 1:
            raise InputError(f"{where}.step {_STEP_RULE}")
        if not (path := board.path_of(Occurrence(word.row, word.col, word.step), length)):
            raise InputError(f"{where} ({word.text!r}) runs off the grid")
        spelt = "".join(puzzle.grid[row][col] or "" for row, col in board.shape.points_of(path))
        if spelt != word.letters:
            raise InputError(
                f"{where} ({word.text!r}) has a key that spells {spelt}, not {word.letters}"
            )


def has_key(data: dict[str, Any]) -> bool:
    """Whether a puzzle's JSON object says where its words stand."""
    return data.get("key") is not False


def puzzle_from(data: dict[str, Any]) -> Puzzle:
    """The puzzle in a JSON object of our format. Its key may point anywhere."""
    top = _Node(data)
    version = top.get("version", int)
    if not 1 <= version.value <= VERSION:
        advice = "; upgrade Onceword" if version.value > VERSION else ""
        raise version.error(
            f"is {version.value}, but this Onceword reads version {VERSION}{advice}"
        )
    grid, rules = _grid(top.get("grid", list)), _rules(top.get("rules", dict, {}))
    if (camouflage := top.get("camouflage", int, 0)).value < 0:
        raise camouflage.error("must be at least 0")
    return Puzzle(
        grid=grid,
        words=tuple(_word(node, has_key(data)) for node in top.get("words", list).items(dict)),
        title=top.get("title", str, "").value,
        rules=rules,
        language=top.get("language", str, "en").value,
        page_language=top.get("page_language", str, None).value,
        keep_accents=top.get("keep_accents", bool, False).value,
        blocklist=top.get("blocklist", bool, True).value,
        message=top.get("message", str, None).value,
        passage=top.get("passage", str, None).value,
        reference=top.get("reference", str, None).value,
        camouflage=camouflage.value,
        absent=tuple(word.value for word in top.get("absent", list, []).items(str)),
        unplaced=tuple(word.value for word in top.get("unplaced", list, []).items(str)),
        seed=top.get("seed", int, None).value,
    )


def _word_fields(word: PlacedWord, with_key: bool) -> dict[str, Any]:
    fields: dict[str, Any] = {"text": word.text, "letters": word.letters}
    if with_key:
        fields |= {"row": word.row, "col": word.col, "step": word.step}
    if word.secret:
        fields["secret"] = True
    if word.clue:
        fields["clue"] = word.clue
    return fields


def _one_a_line(items: Any) -> str:
    """Neither seam can stand in a value: a cell is one letter, and text has its quotes escaped."""
    seam = '}, {"text"' if items and isinstance(items[0], dict) else "], ["
    text = _encode(items)[1:-1].replace(seam, seam.replace(" ", "\n    "))
    return f"[\n    {text}\n  ]" if items else "[]"


@dataclass(frozen=True)
class _Node:
    """A JSON value that knows its place in the file."""

    value: Any
    path: str = ""

    def error(self, cause: str) -> InputError:
        return InputError(f"{self.path} {cause}")

    def get(self, key: str, kind: type, default: Any = _REQUIRED) -> "_Node":
        """The value under a key. One that is null or missing takes the default, if any."""
        value, path = self.value.get(key), f"{self.path}.{key}".lstrip(".")
        if value is None and default is not _REQUIRED:
            return _Node(default, path)
        if key not in self.value:
            raise _Node(None, path).error("is missing")
        return _Node(value, path).checked(kind)

    def items(self, kind: type) -> list["_Node"]:
        nodes = (_Node(item, f"{self.path}[{i}]") for i, item in enumerate(self.value))
        return [node.checked(kind) for node in nodes]

    def checked(self, kind: type) -> "_Node":
        if type(self.value) is not kind:
            raise self.error(f"must be {_KINDS[kind]}, not {_encode(self.value)[:40]}")
        if isinstance(self.value, str) and re.search("[\ud800-\udfff]", self.value):
            raise self.error("holds half of a Unicode surrogate pair")
        return self


def _rules(node: _Node) -> Rules:
    if isinstance(node.value.get("directions"), list):
        directions = [item.value for item in node.get("directions", list).items(str)]
    else:
        directions = [node.get("directions", str, "all").value]
    wrap, max_step = node.get("wrap", bool, False), node.get("max_step", int, None)
    if max_step.value is not None and max_step.value < 1:
        raise max_step.error("must be at least 1")
    try:
        return Rules(parse_directions(directions), wrap.value, max_step.value)
    except InputError as error:
        raise node.error(f"are not valid: {error}") from error


def _grid(node: _Node) -> Grid:
    rows = node.items(list)
    cell_for: dict[str | None, str | None] = {None: None}
    for row in rows:
        if len(row.value) != len(rows[0].value):
            raise row.error(f"has {len(row.value)} cells, but grid[0] has {len(rows[0].value)}")
        for index, cell in enumerate(row.value):
            if isinstance(cell, list | dict) or cell not in cell_for:
                cell_for[cell] = _letter(_Node(cell, f"{row.path}[{index}]"))
    if len(cell_for) == 1:
        raise node.error("has no letters")
    return tuple(tuple(map(cell_for.__getitem__, row.value)) for row in rows)


def _letter(node: _Node) -> str:
    letters = graphemes(node.checked(str).value)
    if len(letters) != 1 or letters[0].isspace() or unicodedata.category(letters[0][0]) == "Cc":
        raise node.error(f"must be one letter or null, not {_encode(node.value)[:40]}")
    return letters[0]


def _word(node: _Node, keyed: bool) -> PlacedWord:
    text, letters = node.get("text", str).value, graphemes(node.get("letters", str).value)
    row, col, step = _place(node) if keyed else Occurrence(0, 0, (0, 1))
    if len(letters) < 2:
        raise node.get("letters", str).error("must hold at least two letters")
    secret, clue = node.get("secret", bool, False).value, node.get("clue", str, None).value
    return PlacedWord(text, "".join(letters), row, col, step, secret, clue)


def _place(node: _Node) -> Occurrence:
    row, col = node.get("row", int).value, node.get("col", int).value
    step = tuple(part.value for part in node.get("step", list).items(int))
    if len(step) != 2:
        raise node.get("step", list).error(_STEP_RULE)
    return Occurrence(row, col, step)
