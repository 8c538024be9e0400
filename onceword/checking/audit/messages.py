"""A hidden message's blanks and answer on a page, against the stored puzzle."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from onceword.checking.audit import expected
from onceword.checking.audit.expected import Item, Settings
from onceword.checking.audit.misprints import fault
from onceword.checking.audit.panels import index_of, text_end
from onceword.checking.report import Finding
from onceword.core.puzzle import Puzzle
from onceword.reading.sources.ink import Ink, Line, Stroke

_APART = 0.6  # The least gap between two runs of blanks, in lengths of a blank.


def answer_faults(puzzle: Puzzle, lines: Sequence[Line]) -> Iterator[Finding]:
    if puzzle.message and index_of(Item("", puzzle.message), lines) is None:
        yield fault(f"the solution does not give the message {puzzle.message!r}")


def blank_faults(
    puzzle: Puzzle, ink: Ink, start: int, end: int, settings: Settings
) -> Iterator[Finding]:
    """The blanks are drawn straight after the instruction, which is among these lines."""
    if not puzzle.message:
        return
    told = expected.instruction(puzzle, settings)
    ends = {text_end(told, ink.lines, at) for at in range(start, end + 1)} - {0}
    if not ends:
        yield fault("the instruction for the message is not there")
        return
    # An empty instruction ends everywhere, and the blanks are the most that are drawn together.
    blanks = max(([each for each in ink.strokes if each.after == at] for at in ends), key=len)
    count, breaks = expected.blanks(puzzle)
    if len(blanks) != count:
        yield fault(f"the message has {len(blanks)} blanks for {count} letters")
    elif not all(
        one.y != other.y or _are_apart(one, other) == (at in breaks)
        for at, (one, other) in enumerate(pairwise(blanks), 1)
    ):
        yield fault("the blanks are not grouped as the words of the message are")


def _are_apart(one: Stroke, other: Stroke) -> bool:
    gap = max(other.left - one.right, one.left - other.right)
    return gap > _APART * (one.right - one.left)
