"""A puzzle as it was seen in someone's file, with all that the file says about it."""

from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple

from onceword.core.errors import InputError, Note
from onceword.core.puzzle import Entry, Grid, Puzzle
from onceword.core.rules import Rules, Step
from onceword.reading.pictured import AsRead, Picture, Point

Pair = tuple[int, int]


@dataclass(frozen=True, kw_only=True)
class KeyLine:
    """One line of an answer key, with its numbers as they were written.

    `points` is the first cell, the first and the last, every cell, or none. Whether they count
    from 0 or 1 is never known; which number is the row is known only if the file labels them.
    """

    text: str
    points: tuple[Pair, ...]
    step: Step | None = None
    order: Literal["row first", "column first"] | None = None
    secret: bool = False


class Hint(NamedTuple):
    """A start or a step. Beside a clue or a count of letters, it has only its word's `length`."""

    line: KeyLine
    length: int | None


class Question(NamedTuple):
    """A numbered entry, with any key's answer. Only a clue states its answer's `length`."""

    number: int
    text: str
    length: int | None
    answer: str | None


@dataclass(frozen=True, kw_only=True)
class Stated:
    """What a file that Onceword wrote says of its own puzzle."""

    rules: Rules
    rules_are_known: bool = True
    """False if a page gives them in other words than ours."""
    language: str | None = "en"
    """A printed page names none."""
    keep_accents: bool | None = None
    blocklist: bool = True
    absent: tuple[str, ...] = ()
    message: str | None = None
    camouflage: int = 0
    key_is_exact: bool = False
    """Whether the key is known to count from 0, row first."""


@dataclass(frozen=True, kw_only=True)
class Sighting:
    """A grid as it stands, in any letter case. `words` is empty if no list goes with it."""

    grid: Grid
    words: tuple[Entry, ...] = ()
    key: tuple[KeyLine, ...] = ()
    unnamed: tuple[int, ...] | None = None
    """If the list is known to be whole: the length of each word that it only alludes to, or 0."""
    hints: tuple[Hint, ...] = ()
    questions: tuple[Question, ...] = ()
    firsts: frozenset[Pair] = frozenset()
    """The cells that are shaded as first letters."""
    passage: str = ""
    """With its hidden words *marked*."""
    reference: str = ""
    title: str = ""
    page: int | None = None
    """Counted from 1. In a file of JSON records, the record's number."""
    solution: Grid | None = None
    """The grid printed as this one's solution, with None wherever it shows no letter."""
    shaded: frozenset[Pair] | None = None
    """The cells that the solution marks, if that is known."""
    blanks: int | None = None
    """How many it has for the letters of a message, if Onceword printed it."""
    stated: Stated | None = None
    puzzle: Puzzle | None = None
    """The whole of one of Onceword's puzzle files, its key not yet checked."""
    ignored: tuple[str, ...] = ()
    """The text on its page that was not read as grid, list, key or title."""
    doubtful: tuple[str, ...] = ()
    """As much of that as looks like entries."""
    as_read: AsRead | None = None
    """If it, its list or its solution was a picture."""
    picture: Picture | None = None
    centres: dict[Pair, Point] = field(default_factory=dict)
    """Where each cell lies in that picture."""

    @staticmethod
    def of(puzzle: Puzzle, page: int | None = None) -> "Sighting":
        """One of Onceword's own puzzles, which states all there is to know."""
        return Sighting(
            grid=puzzle.grid,
            words=tuple(Entry(word.text, word.clue) for word in puzzle.words if not word.secret),
            key=tuple(
                KeyLine(text=w.text, points=((w.row, w.col),), step=w.step, secret=w.secret)
                for w in puzzle.words
            ),
            passage=puzzle.passage or "",
            reference=puzzle.reference or "",
            title=puzzle.title,
            page=page,
            puzzle=puzzle,
            stated=Stated(
                rules=puzzle.rules,
                language=puzzle.language,
                keep_accents=puzzle.keep_accents,
                blocklist=puzzle.blocklist,
                absent=puzzle.absent,
                message=puzzle.message,
                camouflage=puzzle.camouflage,
                key_is_exact=True,
            ),
        )

    def without_key(self) -> "Sighting":
        """The same with no key. Its secret words join the list, so that they are still sought."""
        secret = (Entry(line.text) for line in self.key if line.secret)
        return replace(self, words=(*self.words, *secret), key=(), puzzle=None)


@dataclass(frozen=True)
class Reading:
    """A file's puzzles in order; and each page that looks like one but could not be read."""

    sightings: tuple[Sighting, ...]
    unreadable: tuple[tuple[int | None, InputError], ...] = ()
    notes: tuple[Note, ...] = ()
