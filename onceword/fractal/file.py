"""The fractal puzzle file, and the JSON that `fractal solve` prints."""

import json
import os
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from typing import Any

from onceword.core.captions import digits
from onceword.core.errors import InputError
from onceword.core.files import Source, parse_json, read_text, source_name
from onceword.core.letters import Letters, graphemes, why_not_text
from onceword.core.limits import check_count
from onceword.fractal.puzzle import (
    DEEPEST_LEVEL,
    LARGEST_BLOCK,
    LARGEST_GRID,
    MOST_LETTERS,
    Fractal,
    FractalSolution,
    FractalWord,
    Rows,
)

FORMAT, VERSION = "onceword-fractal", 1
MOST_WORDS, LONGEST_WORD = 1_000, 100

Subject = Fractal | Source | Mapping[str, Any]
"""A puzzle, the name of its file, or what the file would hold."""


def dump_fractal(fractal: Fractal) -> str:
    def lines(items: Iterable[str], brackets: str) -> str:
        return brackets[0] + ",".join(f"\n    {item}" for item in items) + f"\n  {brackets[1]}"

    rules = (f"{_json(letter)}: {_json(_texts(block))}" for letter, block in fractal.rules.items())
    fields = {
        "format": _json(FORMAT),
        "version": _json(VERSION),
        "title": fractal.title and _json(fractal.title),
        "rules": fractal.rules and lines(rules, "{}"),
        "grid": lines(map(_json, _texts(fractal.grid)), "[]"),
        "level": _json(fractal.level),
        "words": _json(fractal.words),
        "message": fractal.message and _json(fractal.message),
        "blanks": not fractal.message and fractal.blanks and _json(fractal.blanks),
        "seed": fractal.seed is not None and _json(fractal.seed),
    }
    return (
        "{\n" + ",\n".join(f'  "{key}": {text}' for key, text in fields.items() if text) + "\n}\n"
    )


def dump_solution(solution: FractalSolution) -> str:
    words = ",\n  ".join(map(_word, solution.words))
    message = solution.message and f', "message": {_json(solution.message)}'
    return f'{{"words": [\n  {words}\n], "leftover": {_json(solution.leftover)}{message}}}\n'


def _word(word: FractalWord) -> str:
    numbers = {"level": word.level, "row": word.row, "col": word.col}
    fields = {"letters": _json(word.letters)}
    fields |= {key: "null" if n is None else digits(n) for key, n in numbers.items()}
    fields |= {"step": _json(word.step), "count": digits(word.count)}
    fields |= {"ancestors": _json(word.ancestors)}
    return "{" + ", ".join(f'"{key}": {text}' for key, text in fields.items()) + "}"


def _texts(rows: Rows) -> list[str]:
    """Each row as one text, spaced only where its letters would otherwise run together."""
    return ["".join(row) if graphemes("".join(row)) == row else " ".join(row) for row in rows]


def _json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)


def read_fractal(subject: Subject, encoding: str, level: int = 1) -> Fractal:
    """The checked puzzle. Its grid shows `level`, unless it says otherwise."""
    if isinstance(subject, Fractal):
        return replace(_fractal_from(vars(subject), level), notes=subject.notes)
    if not isinstance(subject, str | os.PathLike):
        return _fractal_from(subject, level)
    data = parse_json(read_text(subject, encoding), name_of(subject))
    try:
        return _fractal_from(data, level)
    except InputError as error:
        raise error.within(name_of(subject)) from None


def name_of(subject: Subject) -> str:
    """What a message calls it."""
    return source_name(subject) if isinstance(subject, str | os.PathLike) else "the puzzle"


def _fractal_from(data: Any, usual_level: int) -> Fractal:
    """The puzzle in a JSON value. Letters become capitals, unless the rules tell them apart."""
    if not isinstance(data, Mapping):
        raise InputError('a fractal puzzle is an object with "rules", "grid" and "words"')
    data = {str(key).lower(): value for key, value in data.items() if value is not None}
    if data.get("format", FORMAT) != FORMAT:
        raise InputError(f'its format is {data["format"]!r}, not "{FORMAT}"')
    if (version := _whole(data, "version", 1)) > VERSION:
        raise InputError(f"version {version} needs a newer Onceword; this reads version {VERSION}")
    given = data.get("rules", {})
    if not isinstance(given, Mapping):
        raise InputError('"rules" must map each letter to its block, as in {"A": ["AB", "CD"]}')
    fold = _fold_for(given)
    check_count(len(given), MOST_LETTERS, "rules")
    rules = {
        _one_letter(letter, fold): _rows(block, f"the block of {letter}", fold, LARGEST_BLOCK)
        for letter, block in given.items()
    }
    grid = _rows(data.get("grid"), "the grid", fold, LARGEST_GRID)
    if rules:
        _check_rules(rules, grid)
    words = words_from(data.get("words", []), rules)
    level, title = _whole(data, "level", usual_level), str(data.get("title", ""))
    check_count(level, DEEPEST_LEVEL, "levels")
    if fault := why_not_text(title):
        raise InputError(fault)
    seed = data["seed"] if type(data.get("seed")) is int else None
    fractal = Fractal(rules=rules, grid=grid, words=words, level=level, title=title, seed=seed)
    return _with_any_message(fractal, data.get("message"), data.get("blanks"))


def _with_any_message(fractal: Fractal, message: object, blanks: object) -> Fractal:
    """A file may use these keys for data of its own, which is ignored like any unknown key."""
    cells = len(fractal.grid) * len(fractal.grid[0])
    if message and isinstance(message, str) and not why_not_text(message):
        fold = _fold_for(fractal.rules)
        typed = (_letters(word, '"message"', fold) for word in message.split())
        words = [tuple(x for x in word if x[0].isalnum() or x in fractal.rules) for word in typed]
        fractal = fractal.with_message(list(filter(None, words)))
    elif isinstance(blanks, list | tuple) and all(type(n) is int and n > 0 for n in blanks):
        fractal = replace(fractal, blanks=tuple(blanks))
    return fractal if sum(fractal.blanks) <= cells else fractal.with_message(())


def _check_rules(rules: dict[str, Rows], grid: Rows) -> None:
    first, side = next((letter, len(block)) for letter, block in rules.items())
    for letter, block in rules.items():
        size = f"the block of {letter} is {len(block)}×{len(block[0])}"
        if len(block) != len(block[0]) or len(block) < 2:
            raise InputError(f"{size}; a block is square, and at least 2×2")
        if len(block) != side:
            raise InputError(f"{size}, and that of {first} is {side}×{side}")
    places = {f"the block of {letter}": block for letter, block in rules.items()}
    for place, rows in (places | {"the grid": grid}).items():
        for number, row in enumerate(rows, 1):
            if stray := [letter for letter in row if letter not in rules]:
                raise InputError(f"there is no rule for {stray[0]}, in row {number} of {place}")


def _rows(value: Any, what: str, fold: Callable[[str], str], largest: int) -> Rows:
    lines = value.replace("/", "\n").splitlines() if isinstance(value, str) else value
    if not isinstance(lines, list | tuple):
        raise InputError(f'{what} must be a list of rows, such as ["AB", "CD"]')
    rows = tuple(filter(None, (_letters(line, what, fold) for line in lines)))
    if not rows:
        raise InputError(f"{what} is empty")
    check_count(max(len(rows), len(rows[0])), largest, f"rows or columns in {what}")
    for number, row in enumerate(rows, 1):
        if len(row) != len(rows[0]):
            lengths = f"row {number} has {len(row)} letters, and row 1 has {len(rows[0])}"
            raise InputError(f"{what} is ragged: {lengths}")
    return rows


def words_from(value: Any, rules: Mapping[str, Rows]) -> tuple[str, ...]:
    """The different words of a list, each in the letters of the rules."""
    fold = _fold_for(rules)
    texts = value.split(",") if isinstance(value, str) else value
    if not isinstance(texts, list | tuple):
        raise InputError('"words" must be a list of words')
    check_count(len(texts), MOST_WORDS, "words")
    words = []
    for text in texts:
        typed = _letters(text, '"words"', fold)
        letters = [letter for letter in typed if letter[0].isalnum() or letter in rules]
        check_count(len(letters), LONGEST_WORD, "letters in a word")
        if typed and not letters:
            raise InputError(f"the word {text!r} has no letters")
        if stray := [letter for letter in letters if rules and letter not in rules]:
            raise InputError(f"the word {text!r} has {stray[0]}, which is outside the alphabet")
        words.append("".join(letters))
    return tuple(dict.fromkeys(filter(None, words)))


def _letters(line: Any, what: str, fold: Callable[[str], str]) -> Letters:
    if isinstance(line, list | tuple) and all(isinstance(cell, str) for cell in line):
        line = " ".join(line)
    if not isinstance(line, str) or why_not_text(line):
        raise InputError(f"{what} must hold text, not {_json(line)[:40]!r}")
    return tuple(
        fold(letter) for part in line.replace(",", " ").split() for letter in graphemes(part)
    )


def _one_letter(key: str, fold: Callable[[str], str]) -> str:
    if len(letters := _letters(key, '"rules"', fold)) != 1:
        raise InputError(f"a rule is for one letter, not for {key!r}")
    return letters[0]


def _fold_for(rules: Mapping[str, object]) -> Callable[[str], str]:
    return str if len({letter.upper() for letter in rules}) < len(rules) else _capital


def _capital(letter: str) -> str:
    return letter.upper() if len(letter.upper()) == len(letter) else letter


def _whole(data: dict[str, Any], key: str, default: int) -> int:
    value = data.get(key, default)
    if type(value) is not int or value < 1:
        raise InputError(f'"{key}" must be a whole number from 1, not {_json(value)[:40]}')
    return value
