"""What is wrong with a draft, each fault traced to the letters that cause it."""

from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import replace

from onceword.core import prices
from onceword.core.budget import Budget
from onceword.core.geometry import Shape, board_for
from onceword.core.letters import Letters
from onceword.core.rules import Rules
from onceword.fractal.plots import Cause, Plot
from onceword.fractal.puzzle import Fractal, Point, Rows
from onceword.fractal.search import FirstLevel, FractalSearcher
from onceword.solvers.search.searcher import Searcher


def dull_blocks(draft: Fractal) -> Iterator[Cause]:
    """Blocks that two letters share, and blocks in which one letter is most of the block."""
    owners: dict[Rows, str] = {}
    for letter, block in draft.rules.items():
        entries = _entries(letter, block)
        if (owner := owners.setdefault(block, letter)) != letter:
            yield Cause({}, entries | _entries(owner, block))
        ((commonest, count),) = Counter(entries.values()).most_common(1)
        if count > len(entries) // 2:
            yield Cause({}, {entry: x for entry, x in entries.items() if x == commonest})


def blocked_words(
    draft: Fractal, blocked: tuple[Letters, ...], plots: Collection[Plot], budget: Budget
) -> Iterator[Cause]:
    """Blocked words on levels 1 and 2, but for those inside a word that was asked for."""
    for level, rows in enumerate((draft.grid, draft.expanded(draft.grid)), 1):
        side = len(rows)
        budget.spend(side * side * prices.FRACTAL_BLOCKLIST_CELL)
        board = board_for(Shape(side, side), Rules())
        searcher = Searcher(board, [letter for row in rows for letter in row])
        for _, placement in searcher.find_on_compass(blocked):
            cells = tuple(divmod(cell, side) for cell in placement.path)
            if not any(_lies_in(Plot(level, cells), plot) for plot in plots):
                yield Plot(level, cells).cause(draft)


def stray_copy(
    draft: Fractal, searcher: FractalSearcher, word: Letters, plot: Plot, budget: Budget
) -> Cause | None:
    """The cause of a copy that comes too early, or on the right level outside the plot."""
    first = searcher.first_level(word, budget)
    assert first, "the word has been planted"
    if first.depth + 1 == plot.level and first.copies == 1:
        return None
    copy = _plot_of(first, word)
    if _lies_in(copy, plot):
        copy = _copy_from_the_far_end(draft, word, budget)
    # What grows from fewer cells than the plot ever has would turn up again by another way.
    return copy.cause(draft, fewest=min(3, len(plot.lineage(1, draft.block)[0])))


def _copy_from_the_far_end(draft: Fractal, word: Letters, budget: Budget) -> Plot:
    def turned(rows: Rows) -> Rows:
        return tuple(row[::-1] for row in rows[::-1])

    rules = {letter: turned(block) for letter, block in draft.rules.items()}
    searcher = FractalSearcher(replace(draft, rules=rules, grid=turned(draft.grid)))
    first = searcher.first_level(word, budget)
    assert first, "turning a puzzle keeps its words"
    copy = _plot_of(first, word)
    last = draft.size_at(copy.level)[0] - 1
    return replace(copy, cells=tuple((last - row, last - col) for row, col in copy.cells))


def _plot_of(first: FirstLevel, word: Letters) -> Plot:
    down, across = first.step
    cells = ((first.row + n * down, first.col + n * across) for n in range(len(word)))
    return Plot(first.depth + 1, tuple(cells))


def _lies_in(part: Plot, whole: Plot) -> bool:
    return part.level == whole.level and set(part.cells) <= set(whole.cells)


def _entries(letter: str, block: Rows) -> dict[tuple[str, Point], str]:
    return {(letter, (r, c)): x for r, row in enumerate(block) for c, x in enumerate(row)}
