"""What is known of a puzzle that was read from a picture, beyond its letters."""

from base64 import b64encode
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Self

if TYPE_CHECKING:
    from PIL.Image import Image

SURE = 0.9
"""A cell with less confidence is doubtful."""

Point = tuple[float, float]


@dataclass(frozen=True, eq=False)
class Picture:
    """The picture of one grid."""

    original: Callable[[], "Image"]
    """All of it, as its file shows it."""
    view: bytes
    """A JPEG of the puzzle, upright and flat, with a frame round all that is doubtful."""
    size: tuple[int, int]
    """Its rows and columns."""
    fault: str = ""
    """Why its reading cannot be trusted at all."""


class Glimpse(str):
    """A letter of a picture. As a string, it passes through the recogniser like any cell."""

    confidence: float
    centre: Point
    """In the pixels of the original."""
    picture: Picture

    def __new__(cls, letter: str, confidence: float, centre: Point, picture: Picture) -> Self:
        glimpse = super().__new__(cls, letter)
        glimpse.confidence, glimpse.centre, glimpse.picture = confidence, centre, picture
        return glimpse

    def __reduce__(self) -> tuple[type[str], tuple[str]]:
        """Only the letter goes to another process, and not the whole file behind its picture."""
        return str, (str(self),)


@dataclass(frozen=True, kw_only=True)
class AsRead:
    """A puzzle's reading: how sure each cell is, and which of its texts are in doubt."""

    confidences: dict[tuple[int, int], float] = field(repr=False)
    listed: tuple[str, ...] = ()
    doubtful_words: tuple[str, ...] = ()
    shaky_words: tuple[str, ...] = ()
    """Those that are sure enough if the grid holds them, but not to be called missing."""
    doubtful_in_solution: frozenset[tuple[int, int]] = frozenset()
    is_key_doubtful: bool = False
    view: bytes = field(default=b"", repr=False)
    """That of its `Picture`. Empty if its grid is text."""

    @property
    def address(self) -> str:
        """One that holds the view."""
        return f"data:image/jpeg;base64,{b64encode(self.view).decode()}"

    @property
    def doubtful(self) -> tuple[tuple[int, int], ...]:
        return tuple(cell for cell, confidence in self.confidences.items() if confidence < SURE)
