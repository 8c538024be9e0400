"""Decoys: near-misses of the words, laid in the free cells before the fill is proved."""

from collections import defaultdict
from collections.abc import Mapping
from itertools import cycle, islice
from random import Random
from typing import NamedTuple

from onceword.core.geometry import Cell
from onceword.core.letters import Letters
from onceword.core.request import Layout, Request

_SHARE_OF_FREE_CELLS = 0.85
_PATHS_TRIED = 16
_TRUE_OPENING = 2  # A decoy that goes wrong any sooner misleads nobody.


class Decoy(NamedTuple):
    """Letters to lay, except that the one at `wrong` must be any other than itself."""

    letters: Letters
    wrong: int


def decoys(
    request: Request, layout: Layout, laid: Mapping[Cell, str], rng: Random
) -> dict[Cell, str]:
    """Letters of the fill for some free cells. Copies that they form by chance are not sought."""
    sought = [*(request.words[index] for index in sorted(layout)), *request.absent]
    words = [word.letters for word in sought if len(word.letters) > _TRUE_OPENING]
    rng.shuffle(words)
    grid, free = _Grid(request, laid, rng), len(request.shape.cells) - len(laid)
    for word in islice(cycle(words), free // 2 + 1):
        if len(grid.added) >= _SHARE_OF_FREE_CELLS * free:
            break
        grid.lay(_decoy_of(word, rng))
    return grid.added


def _decoy_of(word: Letters, rng: Random) -> Decoy:
    """The word with one wrong letter in its later half; or just its opening, up to that letter."""
    wrong = rng.randrange(max(_TRUE_OPENING, len(word) // 2), len(word))
    return Decoy(word if rng.random() < 0.5 else word[: wrong + 1], wrong)


class _Grid:
    """The grid while decoys are laid. Each goes where it borrows the most letters."""

    def __init__(self, request: Request, laid: Mapping[Cell, str], rng: Random) -> None:
        self._board = request.board
        self._weights = dict(request.fill)
        self._rng = rng
        self._letter_at: dict[Cell, str] = {}
        self._cells_of: dict[str, list[Cell]] = defaultdict(list)
        self._write(laid)
        self.added: dict[Cell, str] = {}

    def lay(self, decoy: Decoy) -> None:
        choices = filter(None, [self._new_letters(decoy) for _ in range(_PATHS_TRIED)])
        letters = min(choices, key=len, default={})
        self._write(letters)
        self.added |= letters

    def _write(self, letters: Mapping[Cell, str]) -> None:
        self._letter_at |= letters
        for cell, letter in letters.items():
            self._cells_of[letter].append(cell)

    def _new_letters(self, decoy: Decoy) -> dict[Cell, str] | None:
        """What the decoy adds to the grid on a random path, if it can stand there."""
        path = self._random_path(decoy.letters)
        if not path or len(set(path)) < len(path):
            return None
        new = {}
        for at, (cell, letter) in enumerate(zip(path, decoy.letters, strict=True)):
            if held := self._letter_at.get(cell):
                if (held == letter) == (at == decoy.wrong):
                    return None
            elif at != decoy.wrong:
                if letter not in self._weights:
                    return None
                new[cell] = letter
        if path[decoy.wrong] not in self._letter_at:
            others = [each for each in self._weights if each != decoy.letters[decoy.wrong]]
            if not others:
                return None
            weights = [self._weights[each] for each in others]
            (new[path[decoy.wrong]],) = self._rng.choices(others, weights)
        return new

    def _random_path(self, letters: Letters) -> tuple[Cell, ...] | None:
        """A path on one of the puzzle's steps; most lead through a letter that is there already."""
        board, rng = self._board, self._rng
        if not board.gapless_steps:
            return None
        at, (down, across) = rng.randrange(len(letters)), rng.choice(board.gapless_steps)
        known = self._cells_of[letters[at]]
        through = rng.choice(known if known and rng.random() < 0.7 else board.shape.cells)
        back = board.path(through, (-down, -across), at + 1)
        return board.path(back[-1], (down, across), len(letters)) if back else None
