"""Plant the words, then mend the draft fault by fault."""

from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import replace
from random import Random

from onceword.core import prices
from onceword.core.budget import Budget
from onceword.core.errors import Unknown
from onceword.core.geometry import Shape, board_for
from onceword.core.letters import Letters
from onceword.core.request import Word
from onceword.core.rules import Rules
from onceword.fractal.model import Planting
from onceword.fractal.plots import Cause, Plot, draw_plot
from onceword.fractal.puzzle import Fractal, Point, Rows
from onceword.fractal.request import FractalRequest
from onceword.fractal.solving import FirstLevel, FractalSearcher
from onceword.solvers.sat import Formula
from onceword.solvers.search.searcher import Searcher

_SECONDS_PER_SOLVE = 0.7
_STRAYS_PER_PLOT = 40
_REDRAWS = 30


class Drafter:
    """One try at a request. `trouble` counts, over all tries, how often each word was moved."""

    def __init__(
        self, request: FractalRequest, formula: Formula, rng: Random, trouble: Counter[Word]
    ) -> None:
        self._request, self._rng, self._trouble = request, rng, trouble
        self._planting = Planting(formula, request.weights, request.size, request.block, rng)
        if request.hide_rules:
            self._planting.show_every_letter()
        self._hosts = {word: request.host_of(word) for word in request.levels}
        self._plots: dict[Word, Plot] = {}
        self._switches: dict[Word, int] = {}
        self._strays: Counter[Word] = Counter()

    def faultless(self, budget: Budget) -> Fractal | None:
        """Rules and a grid without a fault, or None if a fresh start is the better hope."""
        for word in dict.fromkeys(self._hosts.values()):
            self._plant(word)
        for _ in range(_REDRAWS + len(self._plots)):
            outcome = self._mended(budget)
            if not isinstance(outcome, Word):
                return outcome
            self._trouble[outcome] += 1
            self._planting.uproot(self._switches[outcome])
            self._plant(outcome)
        return None

    def _plant(self, word: Word) -> None:
        plot = draw_plot(word, self._request, self._rng)
        self._plots[word], self._strays[word] = plot, 0
        self._switches[word] = self._planting.plant(word.letters, plot)

    def _mended(self, budget: Budget) -> Fractal | Word | None:
        """A draft without a fault, or a word to move, or None if no word is to blame."""
        while True:
            try:
                draft = self._planting.solve(budget.portion(_SECONDS_PER_SOLVE))
            except Unknown:
                return None
            if not draft:
                clashing = self._planting.clashing()
                words = [word for word, switch in self._switches.items() if switch in clashing]
                return self._rng.choice(words) if words else None
            if not self._forbid_faults(draft, budget):
                return draft
            ((word, strays),) = self._strays.most_common(1)
            if strays > _STRAYS_PER_PLOT:
                return word

    def _forbid_faults(self, draft: Fractal, budget: Budget) -> bool:
        """Whether there were any."""
        rude = blocked_words(draft, self._request.blocked, self._plots.values(), budget)
        found: list[tuple[Cause, int | None]]
        found = [(fault, None) for fault in (*dull_blocks(draft), *rude)]
        searcher = FractalSearcher(draft)
        for word, host in self._hosts.items():
            if fault := stray_copy(draft, searcher, word.letters, self._plots[host], budget):
                self._strays[host] += 1
                found.append((fault, self._switches[host]))
        for fault, switch in found:
            self._planting.forbid(fault, switch)
        return bool(found)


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
