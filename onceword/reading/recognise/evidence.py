"""A quick look for a word in a grid, to settle how a list is to be read. It judges nothing."""

import unicodedata
from functools import cached_property

from onceword.core.puzzle import Grid


class Evidence:
    def __init__(self, grid: Grid) -> None:
        self._grid = grid

    def shows(self, text: str) -> bool:
        """Whether the text's letters stand in a straight line."""
        letters = _plain("".join(filter(str.isalnum, text)))
        return len(letters) > 1 and (letters in self._lines or letters[::-1] in self._lines)

    @cached_property
    def _lines(self) -> str:
        rows = ("".join([cell[0] if cell else " " for cell in row]) for row in self._grid)
        flat, stride = " ".join(rows) + " ", len(self._grid[0]) + 1
        steps = (1, stride - 1, stride, stride + 1)
        return _plain(" ".join(flat[start::step] for step in steps for start in range(step)))


def _plain(text: str) -> str:
    if not text.isascii():
        text = "".join(
            c for c in unicodedata.normalize("NFD", text) if not unicodedata.combining(c)
        )
    return text.casefold()
