"""The player's page, with its style, its script and its puzzles inside it."""

import json
import re
from collections.abc import Sequence
from functools import cache
from hashlib import sha256
from html import escape
from importlib.resources import files
from string import Template
from typing import Any

from onceword.catalog.wording import phrases
from onceword.core.puzzle import Puzzle
from onceword.puzzle_file import puzzle_fields
from onceword.render.book_puzzle import BookPuzzle
from onceword.render.passage import passage_lines, reference_of
from onceword.render.task import banked, first_cells, task_keys
from onceword.render.view import (
    View,
    for_numbers,
    is_of_numbers,
    labelled,
    length_of,
    one_line,
    rules_for_one_reading,
    rules_of_direction,
    sayer,
    view_for,
)
from onceword.spec.look import PlayerSpec

# Each module stands after those that it imports.
_MODULES = (
    "dom", "geometry", "words", "progress", "game", "storage", "selection", "marks", "board",
    "pointer", "keyboard", "example", "panel", "victory", "picker", "session", "main",
)  # fmt: skip
_STYLES = ("base", "layout", "board", "list", "dialogs", "print")
_LINKAGE = re.compile(r'^import \{[^}]*\} from "\./\w+\.js";\n|^export ', re.MULTILINE)
_SHARED_PHRASES = ("bank", "book_puzzles", "hints", "play_title", "secret", "start")


def player_html(
    puzzles: Sequence[BookPuzzle], look: PlayerSpec, title: str = "", author: str = ""
) -> bytes:
    """A page on which the puzzles can be played. Two or more get a picker."""
    wording = look.wording.or_in(puzzles[0].puzzle.page_language)
    view_in, look = cache(view_for), look.part(PlayerSpec, wording=wording)

    def view_of(entry: BookPuzzle) -> View:
        own = entry.look.part(PlayerSpec, wording=wording) if entry.look else look
        return view_in(own, entry.puzzle.language)

    view = view_of(puzzles[0])
    title = title or (puzzles[0].puzzle.title if len(puzzles) == 1 else "")
    said = {key: view.wording.phrase(key) for key in _phrase_keys()}
    if any(is_of_numbers(each.puzzle) for each in puzzles):
        said |= {f"{k}_numbers": view.wording.phrase(for_numbers(k, view.wording)) for k in said}
    records = [_record(each, view_of(each), len(puzzles) > 1) for each in puzzles]
    page = Template(_source("page.html")).substitute(
        {key: escape(phrase) for key, phrase in said.items()},
        title=escape(one_line(title) or sayer(puzzles[0].puzzle, view)("book_title")),
        author=author and f'\n<meta name="author" content="{escape(author)}">',
        byline=author and f'\n      <p id="author" dir="auto">{escape(author)}</p>',
        language=escape(view.language.code) if wording.replaced else wording.own_language,
        style="\n".join(_source(f"{name}.css") for name in _STYLES),
        script=_script(),
        phrases=_json(said),
        puzzles="[\n" + ",\n".join(map(_json, records)) + "\n]",
    )
    return page.encode()


def _phrase_keys() -> list[str]:
    own = (key for key in phrases() if key.startswith("player_") and not key.endswith("_numbers"))
    return [*own, *_SHARED_PHRASES]


def _source(name: str) -> str:
    return files("onceword.player").joinpath(name).read_text(encoding="utf-8")


def _script() -> str:
    """The modules as one: sharing a scope, they need no imports or exports."""
    return "\n".join(_LINKAGE.sub("", _source(f"{name}.js")) for name in _MODULES)


def _json(value: object) -> str:
    """JSON that cannot end the script element in which it stands."""
    return json.dumps(value, ensure_ascii=False, separators=(",", ":")).replace("<", "\\u003c")


def _record(entry: BookPuzzle, view: View, in_book: bool) -> dict[str, Any]:
    """A puzzle file's fields, and under `play` what only the player needs."""
    puzzle = entry.puzzle
    fields = puzzle_fields(puzzle, with_key=not view.no_reveal)
    name = sha256(_json([entry.number, fields]).encode()).hexdigest()[:16]
    listed = labelled(puzzle, view)
    labels = {word: label for label, word in listed}
    for word, record in zip(puzzle.words, fields["words"], strict=True):
        if labels.get(word, word.text) != word.text:
            record["label"] = labels[word]
        if length_of(word) != len(word.letters):
            record["length"] = length_of(word)
    letters = sorted({cell for row in puzzle.grid for cell in row if cell})
    passage = passage_lines(puzzle, view)
    optional = {
        "section": entry.section,
        "title": in_book and one_line(entry.title),
        "caption": entry.caption,
        "difficulty": entry.difficulty and _level(entry.difficulty, view),
        "rules": _rules(puzzle, view),
        "shown": {cell: view.letter(cell) for cell in letters if view.letter(cell) != cell},
        "unlisted": view.list == "none",
        "bank": [puzzle.words.index(word) for word in banked(puzzle, view)],
        "firsts": first_cells(puzzle, view),
        "passage": passage,
        "reference": passage and reference_of(puzzle),
        "numbers": is_of_numbers(puzzle),
        "rightToLeft": view.language.right_to_left,
    }
    play = {
        "id": name,
        "number": entry.number,
        "list": view.list,
        "heading": _heading(entry, view, in_book),
        "order": [puzzle.words.index(word) for _, word in listed],
    }
    return fields | {"play": play | {key: value for key, value in optional.items() if value}}


def _heading(entry: BookPuzzle, view: View, in_book: bool) -> str:
    title, say = one_line(entry.title), view.wording.say
    if not in_book:
        return title or sayer(entry.puzzle, view)("book_title")
    return say("book_numbered" if title else "book_puzzle", number=entry.number, title=title)


def _level(level: str, view: View) -> str:
    return view.wording.say(f"level_{level}") if f"level_{level}" in phrases() else level


def _rules(puzzle: Puzzle, view: View) -> str:
    """What a solver must be told. A classic puzzle needs no explaining."""
    say, (task, *helps) = sayer(puzzle, view), task_keys(puzzle, view)
    sentences = [say(f"player_{task}")] if f"player_{task}" in phrases() else []
    sentences += [say(key) for key in helps if key == "task_first"]
    return " ".join(
        sentences + rules_of_direction(puzzle, view) + rules_for_one_reading(puzzle, view)
    )
