"""A puzzle in its place in a book."""

from dataclasses import dataclass

from onceword.core.puzzle import Puzzle
from onceword.spec.look import PanelSpec


@dataclass(frozen=True, kw_only=True)
class BookPuzzle:
    """Puzzles of one section stand together, and so do those of one list, named by `topic`."""

    number: int
    puzzle: Puzzle
    section: str = ""
    topic: str = ""
    caption: str = ""
    """A line under the title."""
    difficulty: str = ""
    """The level, such as "easy", before any wording."""
    theme: str | None = None
    """The built-in theme that it is drawn from."""
    look: PanelSpec | None = None
    """Its own, in place of the book's."""
