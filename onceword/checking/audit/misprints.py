"""What a comparison of a book's file with its stored puzzles gives back."""

from collections.abc import Iterable, Mapping, Sequence
from difflib import SequenceMatcher
from typing import NamedTuple

from onceword.checking.report import Finding
from onceword.core.puzzle import Puzzle

Puzzles = Mapping[int, Puzzle]
"""By number."""

UNSOUND_JSON = (ValueError, LookupError, TypeError, AttributeError, RecursionError)
"""What JSON of another shape raises."""

_NAMES = {
    "puzzle": "puzzle {}",
    "hints": "the hints of puzzle {}",
    "solution": "solution {}",
    "traces": "the small grids of solution {}",
}


class Misprint(NamedTuple):
    """`number` is the puzzle's, and 0 for a fault that is no one puzzle's."""

    number: int
    page: int | None
    finding: Finding


Comparison = tuple[dict[int, int], list[Misprint]]
"""The page of each puzzle, and every fault."""


def fault(detail: str, word: str = "", cells: Iterable[tuple[int, int]] = ()) -> Finding:
    return Finding(kind="key-mismatch", word=word, detail=detail, cells=(tuple(cells),))


def name_of(kind: str, numbers: Sequence[int]) -> str:
    if kind not in _NAMES:
        return f"the {kind.replace('-', ' ')} page"
    return " and ".join(map(_NAMES[kind].format, numbers))


def displaced(order: Sequence[int]) -> list[int]:
    """The places of the few items without which the rest would rise."""
    blocks = SequenceMatcher(None, order, sorted(order), autojunk=False).get_matching_blocks()
    return sorted(set(range(len(order))) - {a + n for a, _, size in blocks for n in range(size)})
