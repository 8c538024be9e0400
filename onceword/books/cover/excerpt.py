"""The piece of a grid that a cover shows: a full rectangle, with whole words in it."""

from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import product
from typing import NamedTuple

from onceword.core.puzzle import PlacedWord
from onceword.core.rules import COMPASS, FORWARD, Step, mirrored
from onceword.render.book_puzzle import BookPuzzle
from onceword.render.view import length_of

Cell = tuple[int, int]

_MOST_STARTS = 10
_ABOVE, _BELOW, _LEFT, _RIGHT = (-1, 0), (1, 0), (0, -1), (0, 1)
_GROWTHS = (
    ((_ABOVE, _LEFT, _BELOW, _RIGHT), ()),
    ((_ABOVE, _LEFT), (_BELOW, _RIGHT)),
    ((_ABOVE, _RIGHT), (_BELOW, _LEFT)),
    ((_BELOW, _LEFT), (_ABOVE, _RIGHT)),
    ((_BELOW, _RIGHT), (_ABOVE, _LEFT)),
)
"""The sides on which a rectangle grows in turn, and those that follow when it can no longer."""
_WORTH_OF_FILLING = 14  # As many words as it is worth to fill the room.
_WORTH_OF_BACKWARD = 0.3


class Wanted(NamedTuple):
    """The best size of an excerpt, the most words to mark, and the way in which people read."""

    rows: int
    cols: int
    words: int
    right_to_left: bool


class Found(NamedTuple):
    step: Step
    cells: Sequence[Cell]


class Frame(NamedTuple):
    rows: range
    cols: range

    def holds(self, word: Found) -> bool:
        return all(r in self.rows and c in self.cols for r, c in (word.cells[0], word.cells[-1]))


@dataclass(frozen=True)
class Excerpt:
    entry: BookPuzzle
    frame: Frame
    words: Sequence[Found]


def best_excerpt(entries: Sequence[BookPuzzle], wanted: Wanted) -> Excerpt:
    """The one that best fills the room, with most words that read forwards, in most directions."""
    names = mirrored(FORWARD) if wanted.right_to_left else FORWARD
    forward = {COMPASS[name] for name in names}

    def merit(excerpt: Excerpt) -> tuple[bool, float]:
        steps = [word.step for word in excerpt.words]
        worth = sum(1 if step in forward else _WORTH_OF_BACKWARD for step in [*steps, *set(steps)])
        return bool(steps), worth + _WORTH_OF_FILLING * _filling(excerpt.frame, wanted)

    return max((each for entry in entries for each in _excerpts(entry, wanted, forward)), key=merit)


def _filling(frame: Frame, wanted: Wanted) -> float:
    """1 for the wanted size, and less for any other."""
    rows, cols = len(frame.rows) / wanted.rows, len(frame.cols) / wanted.cols
    return min(rows, 1 / rows) * min(cols, 1 / cols)


def _excerpts(entry: BookPuzzle, wanted: Wanted, forward: set[Step]) -> Iterator[Excerpt]:
    """Each grows from a word, or from a cell if every word's rectangle has a hole."""
    grid = entry.puzzle.grid
    cells = {(r, c) for r, row in enumerate(grid) for c, letter in enumerate(row) if letter}
    words = [_found(word) for word in entry.puzzle.words if not word.secret]
    words.sort(key=lambda word: word.step not in forward)
    spans = (_round(word.cells) for word in words)
    starts = [frame for frame in spans if cells.issuperset(product(*frame))]
    starts = starts or [_round([cell]) for cell in sorted(cells)[:: len(cells) // _MOST_STARTS + 1]]
    pairs = product(starts[:_MOST_STARTS], _GROWTHS)
    for frame in dict.fromkeys(_grown(start, growth, cells, wanted) for start, growth in pairs):
        inside = list(filter(frame.holds, words))
        ahead = [word for word in inside if word.step in forward]
        yield Excerpt(entry, frame, (ahead if len(ahead) > 1 else inside)[: wanted.words])


def _found(word: PlacedWord) -> Found:
    """One that wraps runs off the grid here, and so is in no frame."""
    down, across = word.step
    cells = [(word.row + n * down, word.col + n * across) for n in range(length_of(word))]
    return Found(word.step, cells)


def _round(cells: Sequence[Cell]) -> Frame:
    return Frame(*(range(min(line), max(line) + 1) for line in zip(*cells, strict=True)))


def _grown(
    frame: Frame, growth: Sequence[Sequence[Step]], cells: set[Cell], wanted: Wanted
) -> Frame:
    rows, cols = frame
    for sides in map(deque, growth):
        while sides:
            down, across = side = sides.popleft()
            is_short = len(rows) < wanted.rows if down else len(cols) < wanted.cols
            if is_short and cells.issuperset(product(_beyond(rows, down), _beyond(cols, across))):
                rows, cols = _longer(rows, down), _longer(cols, across)
                sides.append(side)
    return Frame(rows, cols)


def _beyond(stretch: range, way: int) -> Sequence[int]:
    """The line next to it on that side; with no side, its own lines."""
    return [stretch.stop if way > 0 else stretch.start - 1] if way else stretch


def _longer(stretch: range, way: int) -> range:
    return range(stretch.start + min(way, 0), stretch.stop + max(way, 0))
