"""What a puzzle's page gives besides its list, against the stored puzzle and the settings."""

import re
from collections.abc import Iterator, Sequence
from functools import partial

from onceword.catalog.languages import load_language
from onceword.checking.audit.expected import Item, Settings
from onceword.checking.audit.misprints import fault
from onceword.checking.audit.panels import Lattice, index_of, text_end
from onceword.checking.report import Finding
from onceword.core.captions import cell_in_words
from onceword.core.passage import without_marks
from onceword.core.puzzle import Puzzle
from onceword.reading.sources.ink import Ink, Line

_LEVEL_OF_CORNERS = {3: 2, 4: 3}
"""A triangle marks level 2 and a square level 3. A circle, of many points, marks level 1."""


def passage_faults(puzzle: Puzzle, lines: Sequence[Line]) -> Iterator[Finding]:
    """The whole text, with just the listed words standing out, and then its reference."""
    text = without_marks(puzzle.passage or "")
    start = index_of(Item("", text), lines)
    if start is None:
        yield fault("the passage is not there as it is stored")
        return
    end, after = text_end(text, lines, start), lines[start:]
    yield from bold_faults(puzzle, [word for line in after for word in line.stressed])
    reference = (puzzle.reference or "").split()
    if (
        reference
        and reference != puzzle.title.split()
        and index_of(Item("", " ".join(reference)), lines, end) is None
    ):
        yield fault(f"the reference {puzzle.reference!r} is not there")


def bold_faults(puzzle: Puzzle, bold: Sequence[str]) -> Iterator[Finding]:
    spell = partial(load_language(puzzle.language).letters, keep_accents=puzzle.keep_accents)
    shown = {"".join(spell(text)): text for text in bold}
    listed = [word.letters for word in puzzle.words if not word.secret]
    yield from (fault("is not bold in the passage", word) for word in listed if word not in shown)
    for letters in shown.keys() - listed:
        yield fault(f"{shown[letters]!r} is bold in the passage, and is no listed word")


def first_letter_faults(
    puzzle: Puzzle, lattice: Lattice, ink: Ink, *, are_due: bool
) -> Iterator[Finding]:
    due = {(word.row, word.col): word for word in puzzle.words if are_due and not word.secret}
    places = (lattice.cell(x, y) for x, y, side in ink.spots if side < lattice.pitch)
    cells = {(round(down), round(across)) for down, across in places}
    shaded = {(r, c) for r, c in cells if 0 <= r < puzzle.rows and 0 <= c < puzzle.cols}
    for cell in sorted(due.keys() - shaded):
        yield fault("does not have its first letter shaded", due[cell].letters, [cell])
    for r, c in sorted(shaded - due.keys()):
        yield fault(f"the letter in {cell_in_words(r, c)} should not be shaded", cells=[(r, c)])


def instruction_faults(settings: Settings, above: Sequence[Line]) -> Iterator[Finding]:
    told = settings.instruction.strip()
    if settings.worksheets and told and index_of(Item("", told), above) is None:
        yield fault(f"the instruction {told!r} is not there")


def level_faults(
    settings: Settings, ink: Ink, above: Sequence[Line], *, solved: bool
) -> Iterator[Finding]:
    """A sheet has its level's mark, and only its key names the level."""
    marked = _LEVEL_OF_CORNERS.get(ink.level_corners, 1) if ink.level_corners else 0
    if settings.level and marked != settings.level:
        yield fault(f"the mark in the corner is not that of level {settings.level}")
    if marked and solved and not any(re.search(rf"·\D*{marked}", line.text) for line in above):
        yield fault(f"the key does not say level {marked}, as its mark does")
