"""What `find` returns, and its forms as JSON and as text."""

import json
import re
from collections.abc import Iterable
from dataclasses import dataclass, field

from onceword.core.captions import place_in_words
from onceword.core.errors import InputError, Note
from onceword.core.geometry import Shape, board_for
from onceword.core.puzzle import Grid, Occurrence
from onceword.core.rules import Rules
from onceword.render.formats.text import marked_lines

_MOST_TILED = 5  # Occurrences of one word.
_MOST_TILED_CELLS = 4_000_000
_BRIGHT = "\x1b[1;32m\\g<0>\x1b[0m"


@dataclass(frozen=True)
class FoundWord:
    """A word that was looked for, with every place where it stands."""

    text: str
    letters: str
    occurrences: tuple[Occurrence, ...]
    lengths: tuple[int, ...] = field(default=(), repr=False)
    """The cells that each occurrence covers: a grid may hold ß in one cell, or SS in two."""


@dataclass(frozen=True, kw_only=True)
class Found:
    """The grid as it was read, the rules it was searched by, and each word's occurrences."""

    grid: Grid
    rules: Rules
    words: tuple[FoundWord, ...]
    notes: tuple[Note, ...] = ()

    @property
    def missing(self) -> tuple[str, ...]:
        """The text of each word that stands nowhere."""
        return tuple(word.text for word in self.words if not word.occurrences)


def described(found: Found, *, tiled: bool, json: bool, colour: bool) -> str:
    if tiled and json:
        raise InputError(
            "--tiled has no effect on JSON; it is for text", kind="option", option="tiled"
        )
    return _as_json(found) if json else _as_text(found, tiled, colour)


def _as_json(found: Found) -> str:
    words = [
        {
            "text": word.text,
            "letters": word.letters,
            "occurrences": [place._asdict() for place in word.occurrences],
        }
        for word in found.words
    ]
    return json.dumps({"words": words}, ensure_ascii=False) + "\n"


def _as_text(found: Found, tiled: bool, colour: bool) -> str:
    """Hits stand in brackets. If `tiled`, each that wraps is also shown as one straight line."""
    board = board_for(Shape.of(found.grid), found.rules)
    marked = {
        point
        for word in found.words
        for place, length in zip(word.occurrences, word.lengths, strict=True)
        for point in board.points(*place, length)
    }
    blocks = [_marked(found.grid, range(board.shape.rows), range(board.shape.cols), marked, colour)]
    blocks.append([line for word in found.words for line in _listed(word)])
    if tiled:
        blocks += [block for word in found.words for block in _tilings(found.grid, word, colour)]
    return "\n\n".join("\n".join(block) for block in blocks) + "\n"


def _listed(word: FoundWord) -> list[str]:
    if len(word.occurrences) < 2:
        return [f"{word.text}: {next(map(place_in_words, word.occurrences), 'not found')}"]
    places = [f"  {place_in_words(place)}" for place in word.occurrences]
    return [f"{word.text}: {len(places)} times", *places]


def _tilings(grid: Grid, word: FoundWord, colour: bool) -> list[list[str]]:
    blocks: list[list[str]] = []
    wrapped = 0
    for place, length in zip(word.occurrences, word.lengths, strict=True):
        line = _straight(place, length)
        rows = _whole_tiles([row for row, _ in line], len(grid))
        cols = _whole_tiles([col for _, col in line], len(grid[0]))
        if len(rows) == len(grid) and len(cols) == len(grid[0]):
            continue
        wrapped += 1
        heading = f"{word.text}: {place_in_words(place)}"
        if wrapped > _MOST_TILED:
            return [*blocks, [f"{word.text}: only the first {_MOST_TILED} that wrap are tiled"]]
        if len(rows) * len(cols) > _MOST_TILED_CELLS:
            blocks.append([f"{heading}; its {len(rows)}×{len(cols)} tiling is too large to show"])
        else:
            blocks.append([heading, *_marked(grid, rows, cols, line, colour)])
    return blocks


def _straight(place: Occurrence, length: int) -> list[tuple[int, int]]:
    return [(place.row + i * place.step[0], place.col + i * place.step[1]) for i in range(length)]


def _whole_tiles(coordinates: list[int], side: int) -> range:
    return range(min(coordinates) // side * side, (max(coordinates) // side + 1) * side)


def _marked(
    grid: Grid, rows: range, cols: range, marks: Iterable[tuple[int, int]], colour: bool
) -> list[str]:
    """The grid, repeated over these rows and columns."""
    tiles = (grid[row % len(grid)] * (len(cols) // len(grid[0])) for row in rows)
    lines = marked_lines(tiles, {(row - rows.start, col - cols.start) for row, col in marks})
    return [re.sub(r"\[[^]]+\]", _BRIGHT, line) for line in lines] if colour else lines
