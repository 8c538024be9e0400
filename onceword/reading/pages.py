"""Pages of positioned text: all that a reader of an unstructured file hands to the recogniser."""

import re
from dataclasses import dataclass
from typing import Literal, NamedTuple

from onceword.core.errors import Note

BLANK = "·"
"""A cell of a grid that shows no letter."""

MAY_COMBINE = re.compile("[^\0-\u02ff\u0370-\u0482\u048a-\u052f]")
"""Outside plain Latin, Greek and Cyrillic, several code points may make one letter."""

Style = Literal["", "bold", "aside"]
"""An aside is known to be no part of a list, as a web page's menu is."""


class Token(NamedTuple):
    """A run of text on one line, or one cell of a table. `y` grows downwards; any unit will do.

    A table's cell at row r and column c is Token(text, c, r, 1, 1, whole=True), moved to where
    its table stands. An empty cell has no token.
    """

    text: str
    x: float
    y: float
    width: float
    height: float
    whole: bool = False
    """Whether it is a cell of a table, which is one item even if it holds spaces."""
    style: Style = ""


@dataclass(frozen=True)
class TextPage:
    """`number` counts from 1, and is None in a file that has no pages."""

    number: int | None
    tokens: tuple[Token, ...]
    has_pictures: bool = False
    first_line: int | None = None
    """In a text file, the number of the line whose tokens have y = 0."""
    notes: tuple[Note, ...] = ()
    """What its source passed over. Each names the file."""
    is_scan: bool = False
    """Whether one picture fills it, and it has no words."""
    has_a_plate: bool = False
    """Whether a picture with no text over it is large enough to be a puzzle."""
    is_unsure: bool = False
    """Whether its text is another program's OCR, or in a font that names no letters."""
    embedded: tuple[tuple[float, bytes], ...] = ()
    """In a flowing document, the y and the file of each picture."""
    doubtful: frozenset[str] | None = None
    """If it was read as a picture, the words that may be misread."""
    shaky: frozenset[str] = frozenset()
    fault: str = ""
    """Why it could not be."""
    advice: str = ""
    """How to have its pictures read, if they were not."""

    @property
    def was_scanned(self) -> bool:
        """Whether it was read as a picture."""
        return self.doubtful is not None
