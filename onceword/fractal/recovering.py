"""Recover the rules and level 1 from a level-2 grid and its words."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain, islice, product
from string import ascii_uppercase

from onceword.core.budget import Budget
from onceword.core.errors import Impossible, InputError, Note, Unknown
from onceword.core.letters import Letters, graphemes
from onceword.core.limits import check_count
from onceword.fractal.naming import Blocks, Survey
from onceword.fractal.puzzle import LARGEST_BLOCK, MOST_LETTERS, Fractal, Rows, blocks_of
from onceword.fractal.solving import solve

_SECONDS_PER_RIVAL = 1

Doubt = tuple[set[str], str]
"""Letters in doubt and the reason, in which {} stands for them."""


@dataclass(frozen=True, kw_only=True)
class Recovery:
    """`fractal` has rules and a level-1 grid under which every word is proved to appear."""

    fractal: Fractal
    in_doubt: tuple[str, ...]
    """The letters whose blocks are not proved to be the only ones that fit."""
    assumed: tuple[str, ...]
    """The proof for the other letters takes it that these words stand on level 1."""
    leftover: str
    notes: tuple[Note, ...] = ()


def recover(fractal: Fractal, budget: Budget, name: str = "the puzzle") -> Recovery:
    """A naming of the blocks, each with its own letter, under which every word appears.

    The alphabet is the letters of the grid and the words, and any more of A to Z that are needed.
    """
    if fractal.rules:
        raise InputError(f"{name} already has its rules; `onceword fractal solve` finds its words")
    if fractal.level != 2:
        raise InputError(f"{name} shows level {fractal.level}; rules are recovered from level 2")
    if not fractal.words:
        raise InputError(f'{name} has no "words", and only they can tell which block is whose')
    words = [graphemes(word) for word in fractal.words]
    letters = tuple(sorted(set(chain(*fractal.grid, *words))))
    check_count(len(letters), MOST_LETTERS, "different letters")
    cuts = _cuts(fractal.grid, letters)
    possible = list(cuts)
    for blocks in cuts:
        survey = _surveyed(blocks, words, budget.portion(budget.left * 0.9))
        if survey and survey.naming:
            rivals = [other for other in possible if other is not blocks]
            sides = _other_sides(blocks, rivals, words, letters, budget)
            return _recovery(fractal, survey, [*_doubts(survey, set(letters), budget), *sides])
        if survey and survey.proves_none:
            possible.remove(blocks)
    if not possible:
        raise Impossible("no naming of the blocks lets every word appear; check the grid and words")
    raise Unknown(
        "found neither a naming of the blocks that lets every word appear nor a proof that there"
        " is none. Recovery needs every letter, and several words, to stand on level 1;"
        " a longer --time-limit may help"
    )


def _surveyed(blocks: Blocks, words: Sequence[Letters], budget: Budget) -> Survey | None:
    """The survey, or None if the budget is too small even to start one."""
    try:
        survey = Survey(blocks, words, budget)
        survey.run(budget)
    except Unknown:
        return None
    return survey


def _cuts(grid: Rows, letters: Letters) -> list[Blocks]:
    """Each way to cut the grid that has letters enough, the natural ones first."""
    height, width = len(grid), len(grid[0])
    sides = [side for side in range(2, LARGEST_BLOCK + 1) if not (height % side or width % side)]
    if not sides:
        raise InputError(
            f"a grid of {height}×{width} cannot be cut into square blocks"
            f" of side 2 to {LARGEST_BLOCK}, so it is not a level 2"
        )
    latin = set(letters) <= set(ascii_uppercase)
    spare = [letter for letter in ascii_uppercase if latin and letter not in letters]
    cuts, counts = [], []
    for side in sides:
        rows = blocks_of(grid, side)
        number = {b: i for i, b in enumerate(dict.fromkeys(b for row in rows for b in row))}
        names = tuple(sorted([*letters, *spare[: max(0, len(number) - len(letters))]]))
        counts.append(f"{len(number)} different blocks of {side}×{side}")
        if len(number) <= len(names):
            stand_ins = (block for block in _all_blocks(names, side) if block not in number)
            blocks = (*number, *islice(stand_ins, len(names) - len(number)))
            numbers = tuple(tuple(number[block] for block in row) for row in rows)
            cuts.append(Blocks(names, blocks, numbers))
    if not cuts:
        raise Impossible(
            f"the grid has {' or '.join(counts)}, and only {len(letters) + len(spare)} letters"
            " to name them; check it for a mistyped letter"
        )
    return sorted(cuts, key=lambda cut: not _is_natural(cut, letters))


def _is_natural(cut: Blocks, letters: Letters) -> bool:
    """Whether each letter has a block, and at most one block is left for a letter never seen."""
    return not cut.unseen and len(cut.letters) <= len(letters) + 1


def _all_blocks(letters: Letters, side: int) -> Iterator[Rows]:
    for cells in product(letters, repeat=side * side):
        yield tuple(cells[start : start + side] for start in range(0, len(cells), side))


def _recovery(given: Fractal, survey: Survey, doubts: Sequence[Doubt]) -> Recovery:
    found = survey.blocks.named(survey.naming or {})
    fractal = replace(given, rules=found.rules, grid=found.grid, level=1)
    in_doubt = tuple(sorted({letter for letters, _ in doubts for letter in letters}))
    notes = [note.format(", ".join(sorted(letters))) for letters, note in doubts]
    settled = len(in_doubt) < len(found.rules)
    assumed = tuple(sorted("".join(word) for word in survey.assumed or () if settled))
    if assumed:
        rest = "the other letters have" if in_doubt else "each letter has"
        notes.append(f"{rest} only one block that fits, if level 1 holds {', '.join(assumed)}")
    return Recovery(
        fractal=fractal,
        in_doubt=in_doubt,
        assumed=assumed,
        # Each word has just been found under these rules, so this search is known to end.
        leftover=solve(fractal, Budget()).leftover,
        notes=tuple(Note("search", note) for note in notes),
    )


def _doubts(survey: Survey, known: set[str], budget: Budget) -> list[Doubt]:
    naming, unseen = survey.naming or {}, survey.blocks.unseen
    blockless = {letter for letter, block in naming.items() if block in unseen}
    unsettled = set(naming) if survey.assumed is None else set()
    why = "the search ended before it could settle the blocks of {}"
    if blockless and not unsettled:
        unsettled = set(naming) - survey.pinned(budget)
        why = "with other blocks for the letters that level 1 lacks, those of {} might differ"
    nameless = set(naming) - known
    if len(nameless) == 1 and len(naming) == len(ascii_uppercase):
        nameless = set()  # Just one of A to Z is left for the last block.
    doubts = [
        (blockless, "level 1 has no {}, so no block is shown: the rules hold made-up ones"),
        (nameless, "neither the grid nor a word has {}: any other letter would do"),
        (survey.varying - blockless, "more than one naming fits; they differ on {}"),
        (unsettled - survey.varying - blockless, why),
    ]
    return [(letters, note) for letters, note in doubts if letters]


def _other_sides(
    chosen: Blocks,
    rivals: Sequence[Blocks],
    words: Sequence[Letters],
    letters: Letters,
    budget: Budget,
) -> Iterator[Doubt]:
    """Another size of block puts all in doubt, if it is natural and cannot be ruled out."""
    aside = []
    for rival in rivals:
        size = f"{len(rival.blocks[0])}×{len(rival.blocks[0])}"
        if not _is_natural(rival, letters):
            aside.append(size)
            continue
        survey = _surveyed(rival, words, budget.portion(_SECONDS_PER_RIVAL))
        if not (survey and survey.proves_none):
            yield set(chosen.letters), f"blocks of {size} may fit too, with other rules throughout"
    if aside:
        yield set(), f"blocks of {' or '.join(aside)} are not tried: they are not one to a letter"
