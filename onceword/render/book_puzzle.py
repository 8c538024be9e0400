"""A puzzle in its place in a book."""

from dataclasses import dataclass

from onceword.core.puzzle import Puzzle
from onceword.spec.printing import BookPanelSpec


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
    usual_pictures: tuple[str, ...] = ()
    """Those of the built-in theme or list that it is drawn from."""
    list_title: str | None = None
    """The title without the count of its list's puzzles, where that was added."""
    look: BookPanelSpec | None = None
    """Its own, in place of the book's."""
    level: int = 0
    """From 1, among worksheets of the same words. Only the key may name it."""

    @property
    def title(self) -> str:
        """What stands by its number in the book, which is the only number that a page shows."""
        return self.puzzle.title if self.list_title is None else self.list_title
