"""Solve a whole fractal puzzle."""

from dataclasses import replace

from onceword.core.budget import Budget
from onceword.core.errors import Unknown
from onceword.core.letters import graphemes
from onceword.fractal.puzzle import Fractal, FractalSolution, FractalWord, blocks_of
from onceword.fractal.search import FractalSearcher


def solve(fractal: Fractal, budget: Budget) -> FractalSolution:
    """Each word's least level. The words must be in the letters of the rules."""
    top = first_level_of(fractal)
    searcher = FractalSearcher(top)
    words = tuple(_solved(searcher, word, top.level, budget) for word in top.words)
    used = {cell for word in words for cell in word.ancestors}
    cells = ((r, c, letter) for r, row in enumerate(top.grid) for c, letter in enumerate(row))
    leftover = "".join(letter for r, c, letter in cells if (r, c) not in used)
    notes = (f"the levels above {top.level} cannot be worked out, so they are not searched",)
    return FractalSolution(
        fractal=top, words=words, leftover=leftover, notes=notes * (top.level > 1)
    )


def first_level_of(fractal: Fractal) -> Fractal:
    """The same puzzle shown at level 1, or as near it as the grid has only one reading."""
    side, blocks = fractal.block, list(fractal.rules.values())
    maker = {block: letter for letter, block in fractal.rules.items() if blocks.count(block) == 1}
    while fractal.level > 1 and not (len(fractal.grid) % side or len(fractal.grid[0]) % side):
        rows = blocks_of(fractal.grid, side)
        if not all(block in maker for row in rows for block in row):
            break
        above = tuple(tuple(maker[block] for block in row) for row in rows)
        fractal = replace(fractal, grid=above, level=fractal.level - 1)
    return fractal


def _solved(searcher: FractalSearcher, word: str, level: int, budget: Budget) -> FractalWord:
    try:
        first = searcher.first_level(graphemes(word), budget)
    except Unknown:
        raise Unknown(
            f"the search for {word} ended with neither a level nor a proof that there is none"
        ) from None
    if not first:
        return FractalWord(letters=word)
    return FractalWord(
        letters=word,
        level=level + first.depth,
        row=first.row,
        col=first.col,
        step=first.step,
        count=first.copies,
        ancestors=first.ancestors,
    )
