"""What a fractal puzzle's pages hold, whether they are typed or drawn."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from onceword.core.puzzle import PlacedWord
from onceword.fractal.puzzle import Point, Rows


@dataclass(frozen=True)
class Patch:
    """A rectangle of letters. Any `word` is outlined, and lies on the `marked` cells."""

    rows: Rows
    marked: frozenset[Point] = frozenset()
    word: PlacedWord | None = None
    block: int = 0
    """The side of the blocks to rule it into, or 0."""
    numbered: bool = False
    label: str = ""


@dataclass(frozen=True)
class Card:
    label: str
    patch: Patch
    lines: Sequence[str] = ()


@dataclass(frozen=True)
class RuleTable:
    label: str
    rules: Mapping[str, Rows]


@dataclass(frozen=True)
class WordList:
    label: str
    words: Sequence[str]


@dataclass(frozen=True)
class Example:
    """Each card grows into the next."""

    label: str
    cards: Sequence[Card]


Part = str | Patch | RuleTable | WordList | Example
Entry = str | Card


@dataclass(frozen=True)
class Section:
    """The `parts` share one page, a patch taking the spare room. The `entries` run on after."""

    title: str
    caption: str = ""
    parts: Sequence[Part] = ()
    entries: Sequence[Entry] = ()
