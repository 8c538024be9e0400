"""Search along the 8 compass directions, without wrapping, by joining the lines into one text."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import accumulate
from sys import maxsize
from typing import cast

from ahocorasick import Automaton

from onceword.core.geometry import Cell, Placement
from onceword.core.letters import Letters
from onceword.core.rules import Step

GAP = "\n"
"""Stands for a hole, and for the edge between two lines."""

_Slice = tuple[int, int, int, Step]
"""The start, stop and stride of some lines in the padded grid, and their step."""

_AXES = ((0, 1), (1, 0), (1, 1), (1, -1))
_MANY_WORDS = 150  # From here, one pass with an automaton beats a pass for each word.


def sketch(letters: Sequence[str | None]) -> str:
    """One character for each cell. It loses any marks, so a match may need confirming."""
    if all(letters) and len(whole := "".join(cast("Sequence[str]", letters))) == len(letters):
        return whole
    return "".join([letter[0] if letter else GAP for letter in letters])


@dataclass(frozen=True)
class Lexicon:
    """Words prepared for finding in a text. Get one from `lexicon_for`, to share its tables."""

    words: tuple[Letters, ...]

    def __hash__(self) -> int:
        return hash(self.words[:2])  # A whole blocklist is slow to hash at every search.

    def matches(self, lines: "Lines", known: int = 0) -> Iterator[tuple[int, int]]:
        """The index of a word and its position in the lines' text, for every match.

        Of the first `known` words, one that matches only once may be left out.
        """
        many = len(self.words) >= _MANY_WORDS
        found = self._all_at_once(lines) if many else self._one_by_one(lines.text, known)
        for word, position in found:
            for index in self._by_sketch[word]:
                yield index, position

    def _one_by_one(self, text: str, known: int) -> Iterator[tuple[str, int]]:
        for word, indexes in self._by_sketch.items():
            position = text.find(word)
            if indexes[-1] < known and text.find(word, position + 1) < 0:
                continue
            while position >= 0:
                yield word, position
                position = text.find(word, position + 1)

    def _all_at_once(self, lines: "Lines") -> Iterator[tuple[str, int]]:
        """The automaton knows each word both ways, so it reads only half of the text."""
        end, backwards = len(lines.text) - 1, []
        for last, (word, reverse) in self._automaton.iter(lines.forwards):
            if word:
                yield word, last + 1 - len(word)
            if reverse:
                backwards.append((reverse, end - last))
        yield from reversed(backwards)

    @cached_property
    def _by_sketch(self) -> dict[str, list[int]]:
        indexes: dict[str, list[int]] = defaultdict(list)
        for index, word in enumerate(self.words):
            indexes[sketch(word)].append(index)
        return indexes

    @cached_property
    def _automaton(self) -> Automaton:
        automaton, words = Automaton(), self._by_sketch
        for word in words:
            reverse = word[::-1]
            listed = reverse if reverse in words else None
            automaton.add_word(word, (word, listed))
            automaton.add_word(reverse, (listed, word))
        automaton.make_automaton()
        return automaton


def lexicon_for(words: tuple[Letters, ...]) -> Lexicon:
    return _first_of_its_kind(Lexicon(words))


@lru_cache(maxsize=8)
def _first_of_its_kind(lexicon: Lexicon) -> Lexicon:
    return lexicon


class Lines:
    """Every row, column and diagonal of a grid as one text, followed by its reverse."""

    def __init__(self, cells: str, cols: int, through: Collection[Cell] | None = None) -> None:
        self._cols = cols
        # With a gap after each row, every line is a slice with a fixed stride.
        padded = GAP.join([cells[at : at + cols] for at in range(0, len(cells), cols)]) + GAP
        self._slices = _slices(cols + 1)
        if through is not None and len(through) < cols:
            self._slices = sorted({line for cell in through for line in _lines_through(cell, cols)})
        self._pieces = [padded[first:stop:stride] for first, stop, stride, _ in self._slices]
        self.forwards = GAP.join(self._pieces)
        self.text = f"{self.forwards}{GAP}{self.forwards[::-1]}"

    def placement(self, position: int, length: int) -> Placement:
        """The cells behind a stretch of the text."""
        sign = 1 if 2 * position < len(self.text) else -1
        if sign < 0:
            position = len(self.text) - 1 - position
        piece = bisect_right(self._offsets, position) - 1
        first, _, stride, (down, across) = self._slices[piece]
        row, col = divmod(first + (position - self._offsets[piece]) * stride, self._cols + 1)
        start, move = row * self._cols + col, sign * (down * self._cols + across)
        path = tuple(range(start, start + length * move, move))
        return Placement(path, (sign * down, sign * across))

    @cached_property
    def _offsets(self) -> list[int]:
        return list(accumulate([len(piece) + 1 for piece in self._pieces], initial=0))


@lru_cache(maxsize=8)
def _slices(width: int) -> list[_Slice]:
    return [(first, maxsize, n, axis) for axis, n in _strides(width) for first in range(n)]


@lru_cache(maxsize=1024)
def _lines_through(cell: Cell, cols: int) -> list[_Slice]:
    """The cell's row, and the slices that hold its column and its diagonals."""
    width, at = cols + 1, cell + cell // cols
    row = at - at % width
    (across, _), *others = _strides(width)
    return [(row, row + cols, 1, across), *((at % n, maxsize, n, axis) for axis, n in others)]


def _strides(width: int) -> list[tuple[Step, int]]:
    return [(axis, axis[0] * width + axis[1]) for axis in _AXES]
