"""The result of searching a grid."""

from dataclasses import dataclass, field

from onceword.core.puzzle import Grid, Occurrence
from onceword.core.rules import Rules


@dataclass(frozen=True)
class FoundWord:
    """A word that was looked for, with every place where it stands."""

    text: str
    letters: str
    occurrences: tuple[Occurrence, ...]
    lengths: tuple[int, ...] = field(default=(), repr=False)
    """The cells that each occurrence covers: a grid may hold ß in one cell, or SS in two."""


@dataclass(frozen=True, kw_only=True)
class Found:
    """The grid as it was read, the rules it was searched by, and each word's occurrences."""

    grid: Grid
    rules: Rules
    words: tuple[FoundWord, ...]
    notes: tuple[str, ...] = ()

    @property
    def missing(self) -> tuple[str, ...]:
        """The text of each word that stands nowhere."""
        return tuple(word.text for word in self.words if not word.occurrences)
