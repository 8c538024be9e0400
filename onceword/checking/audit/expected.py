"""What a book should show of a puzzle, worked out from the stored puzzle and the settings.

None of this is shared with the code that draws, so that a slip there is found.
"""

import re
import unicodedata
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from onceword.catalog.languages import load_language
from onceword.catalog.wording import Wording
from onceword.core.geometry import Shape, board_for, is_skewed
from onceword.core.letters import graphemes, visible
from onceword.core.puzzle import PlacedWord, Puzzle

Row = list[tuple[int, int, str]]
"""The row, column and letter of each cell that shows one."""

Span = tuple[int, int, int, int, int]
"""The top, left, bottom and right cell within an outline; then 1 if it falls, -1 if it rises."""

_BORDER = 2  # The rows and columns that --tiled repeats on each side.


class Item(NamedTuple):
    """One entry of a list, of hints or of a key. `form` is its worded part, with # for numbers."""

    word: str
    text: str
    form: str = ""


@dataclass(frozen=True, kw_only=True)
class Settings:
    """The page settings that bear on puzzles. The defaults are those of a folder's manifest."""

    list: str = "words"
    hints: str | None = None
    lowercase: bool = False
    hide_fill: bool = False
    tiled: bool = False
    worksheets: bool = False
    wording: Wording = field(default_factory=Wording)
    forms: Collection[str] | None = None
    """Where the wording is not on record, the forms that the book is seen to use."""

    @staticmethod
    def of(output: Mapping[str, Mapping[str, object]]) -> "Settings":
        stated = output["settings"]
        return Settings(
            list=str(stated.get("list", "words")),
            hints=str(stated.get("hints", "")) or None,
            lowercase=bool(stated.get("lowercase")),
            hide_fill=bool(stated.get("hide_fill")),
            tiled=bool(stated.get("tiled")),
            worksheets=bool(stated.get("worksheets")),
            wording=Wording({key: str(phrase) for key, phrase in output["phrases"].items()}),
        )

    def knows(self, item: Item) -> bool:
        return self.forms is None or not item.form or item.form in self.forms


def grid_rows(puzzle: Puzzle, *, lowercase: bool, hide_fill: bool = False) -> list[Row]:
    """The rows that show any letter."""
    case = load_language(puzzle.language).lower if lowercase else str
    shown = {cell: visible(case(cell)) for cell in set().union(*puzzle.grid) if cell}
    kept = {cell for path in _paths(puzzle) for cell in path} if hide_fill else None
    rows = (
        [(r, c, shown[cell]) for c, cell in enumerate(row) if cell and (not kept or (r, c) in kept)]
        for r, row in enumerate(puzzle.grid)
    )
    return list(filter(None, rows))


def border_rows(puzzle: Puzzle, *, lowercase: bool) -> list[Row]:
    """The letters of the opposite sides, round a wrapping grid."""
    grid = grid_rows(puzzle, lowercase=lowercase)
    letters = {(r, c): letter for row in grid for r, c, letter in row}
    rows = (
        [
            (r, c, letter)
            for c in range(-_BORDER, puzzle.cols + _BORDER)
            if (r, c) not in letters and (letter := letters.get((r % puzzle.rows, c % puzzle.cols)))
        ]
        for r in range(-_BORDER, puzzle.rows + _BORDER)
    )
    return list(filter(None, rows))


def outlines(puzzle: Puzzle) -> list[tuple[str, Span]]:
    """Each word's: one for each straight stretch, or off the compass one for each letter."""
    found = []
    for word, path in zip(puzzle.words, _paths(puzzle), strict=True):
        down, across = word.step
        stretches: list[list[tuple[int, int]]] = []
        for r, c in path:
            if is_skewed(word.step) or not stretches or stretches[-1][-1] != (r - down, c - across):
                stretches.append([])
            stretches[-1].append((r, c))
        for rows, cols in (zip(*stretch, strict=True) for stretch in stretches):
            slope = down * across if len(rows) > 1 else 0
            found.append((word.letters, (min(rows), min(cols), max(rows), max(cols), slope)))
    return found


def labels(puzzle: Puzzle, settings: Settings) -> list[tuple[PlacedWord, Item]]:
    """Each listed word with what the solver is told of it."""
    pairs = []
    for word in _in_order(puzzle):
        length, item = len(graphemes(word.letters)), Item(word.letters, word.text)
        if settings.list in ("lengths", "none"):
            item = _worded(word, "", settings.wording.say("length", count=length))
        elif settings.list == "clues" and word.clue:
            item = Item(word.letters, f"{word.clue} ({length})")
        if not word.secret:
            pairs.append((word, item))
    if settings.list == "clues":
        pairs.sort(key=lambda pair: " ".join(pair[1].text.split()).casefold())
    return pairs


def listed(puzzle: Puzzle, settings: Settings) -> list[Item]:
    return [] if settings.list == "none" else [item for _, item in labels(puzzle, settings)]


def hints(puzzle: Puzzle, settings: Settings) -> list[Item]:
    kind = "step" if settings.hints == "steps" else "start"
    return [_placed(word, item, kind, settings.wording) for word, item in labels(puzzle, settings)]


def key(puzzle: Puzzle, settings: Settings, *, full: bool = False) -> list[Item]:
    """What stands under a solution. If `full`, even classic words have their places."""
    items = []
    for number, word in enumerate(_in_order(puzzle), 1):
        name = settings.wording.say("secret", word=word.text) if word.secret else word.text
        name = f"{number}. {name}" if puzzle.rules.any_angle else name
        item = Item(word.letters, name, "secret" * word.secret)
        if full or not puzzle.rules.classic:
            items.append(_placed(word, item, "start_and_step", settings.wording))
        elif word.secret or settings.list != "words":
            items.append(item)
    return items


def _in_order(puzzle: Puzzle) -> list[PlacedWord]:
    return sorted(puzzle.words, key=lambda w: (w.secret, unicodedata.normalize("NFD", w.letters)))


def _paths(puzzle: Puzzle) -> list[list[tuple[int, int]]]:
    board = board_for(Shape.of(puzzle.grid), puzzle.rules)
    return [board.points(w.row, w.col, w.step, len(graphemes(w.letters))) for w in puzzle.words]


def _placed(word: PlacedWord, name: Item, kind: str, wording: Wording) -> Item:
    down, across = word.step
    ways = "step_down" if down > 0 else "step_up", "step_right" if across > 0 else "step_left"
    step = " ".join(
        wording.say(way, count=abs(count))
        for way, count in zip(ways, word.step, strict=True)
        if count
    )
    if kind != "step":
        step = wording.say(kind, row=word.row + 1, column=word.col + 1, step=step)
    item = _worded(word, f"{name.text}: ", step)
    return item._replace(form=name.form + item.form)


def _worded(word: PlacedWord, start: str, phrase: str) -> Item:
    return Item(word.letters, start + phrase, re.sub(r"\d+", "#", phrase))
