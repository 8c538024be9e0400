"""A finished puzzle, and the words that go into one."""

from dataclasses import dataclass, field
from typing import NamedTuple

from onceword.core.errors import Note
from onceword.core.rules import Rules, Step

Grid = tuple[tuple[str | None, ...], ...]
"""Rows of cells. A cell is one letter as a reader sees it, or None outside the shape."""


class Occurrence(NamedTuple):
    """Where a word stands: its first cell, counted from 0 at the top left, and its step."""

    row: int
    col: int
    step: Step


@dataclass(frozen=True)
class Entry:
    """One item of a word list as the user typed it. `origin` names its file and line."""

    text: str
    clue: str | None = None
    origin: str = field(default="", compare=False)


@dataclass(frozen=True)
class WordList:
    """The entries read from one list, its title if it has one, and remarks on the reading."""

    entries: tuple[Entry, ...]
    title: str | None = None
    notes: tuple[Note, ...] = ()


@dataclass(frozen=True)
class PlacedWord:
    """A line of the answer key. `text` is as typed; `letters` is what stands in the grid."""

    text: str
    letters: str
    row: int
    col: int
    step: Step
    secret: bool = False
    clue: str | None = None


@dataclass(frozen=True, kw_only=True)
class Puzzle:
    """A grid with its answer key. `notes` are warnings about its making, and are not stored."""

    grid: Grid
    words: tuple[PlacedWord, ...]
    title: str = ""
    rules: Rules = field(default_factory=Rules)
    language: str = "en"
    page_language: str | None = None
    """The language as the user stated it. A guess is not sure enough to word the page by."""
    keep_accents: bool = False
    blocklist: bool = True
    message: str | None = None
    passage: str | None = None
    """As it was typed, with any *marks*. It holds the listed words, and is shown in their place."""
    reference: str | None = None
    camouflage: int = 0
    absent: tuple[str, ...] = ()
    unplaced: tuple[str, ...] = ()
    seed: int | None = None
    notes: tuple[Note, ...] = field(default=(), compare=False)

    @property
    def rows(self) -> int:
        return len(self.grid)

    @property
    def cols(self) -> int:
        return len(self.grid[0])
