"""A request, which is all that the pipeline needs to know, and the order that holds one."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import chain
from math import lcm
from typing import Literal

from onceword.core.errors import Note
from onceword.core.geometry import Board, Cell, Placement, Shape, board_for, is_skewed
from onceword.core.letters import Letters
from onceword.core.outline import Outline
from onceword.core.puzzle import Occurrence
from onceword.core.rules import Rules, Step

Layout = Mapping[int, Placement]
"""The placement of each placed word, by the word's index in the request."""

Weave = Literal["knit", "tight", "loose"]


@dataclass(frozen=True)
class Word:
    """An entry with its grid letters. An optional word may be left out, and then has no rules."""

    text: str
    letters: Letters
    clue: str | None = None
    secret: bool = False
    optional: bool = False
    pin: Occurrence | None = None

    def spells(self, other: "Word") -> bool:
        """Whether the other word stands inside this one, forwards or backwards."""
        return any(text in self.both_ways[0] for text in other.both_ways)

    @cached_property
    def both_ways(self) -> tuple[str, str]:
        """The letters forwards and backwards, spaced so that only whole letters can match."""
        return f" {' '.join(self.letters)} ", f" {' '.join(reversed(self.letters))} "


@dataclass(frozen=True, kw_only=True)
class Bounds:
    """A limit on some count. A wish is dropped before the request is called impossible."""

    name: str
    """For messages only. Logic reads `option`."""
    least: int = 0
    most: int | None = None
    wish: bool = False
    weight: int = 10
    """What each one that a wish misses by costs, beside the weights in `core/weave.py`."""

    @property
    def option(self) -> str:
        """The key of the option that sets such bounds."""
        raise NotImplementedError

    def missed_by(self, count: int) -> int:
        """How far the count lies outside the bounds."""
        return max(0, self.least - count, 0 if self.most is None else count - self.most)


@dataclass(frozen=True, kw_only=True)
class Crossings(Bounds):
    """Bounds on the number of cells that two or more words share."""

    @property
    def option(self) -> str:
        return "min_crossings" if self.least or self.most is None else "max_crossings"


@dataclass(frozen=True, kw_only=True)
class Cover(Bounds):
    """Bounds on the number of cells that words cover. A message leaves just enough free."""

    is_whole: bool = False

    @property
    def option(self) -> str:
        return "no_fill" if self.is_whole else "message"


@dataclass(frozen=True, kw_only=True)
class Quota(Bounds):
    """Bounds on the number of placements that use one of `steps`, and wrap or are skewed."""

    steps: frozenset[Step] | None = None
    wrapped: bool = False
    skewed: bool = False

    @property
    def option(self) -> str:
        if self.wrapped or self.skewed:
            return "min_wrapped" if self.wrapped else "min_skewed"
        return "count" if self.steps is None else "directions"

    def admits(self, step: Step) -> bool:
        return (self.steps is None or step in self.steps) and (not self.skewed or is_skewed(step))

    def counts(self, board: Board, placement: Placement) -> bool:
        path, step = placement
        return self.admits(step) and (not self.wrapped or board.leaves(path[0], step, len(path)))


@dataclass(frozen=True, kw_only=True)
class Request:
    """The words, the board and the constraints of one puzzle."""

    words: tuple[Word, ...]
    shape: Shape
    rules: Rules = field(default_factory=Rules)
    fill: tuple[tuple[str, float], ...]
    """Each letter that a free cell may hold, with its weight."""
    absent: tuple[Word, ...] = ()
    blocked: tuple[Letters, ...] = ()
    avoided: tuple[Letters, ...] = ()
    """Words that had better not be spelt by chance. That is a wish, which no proof rests on."""
    bounds: tuple[Bounds, ...] = ()
    message: Letters | None = None
    """What the free cells must spell in reading order, in place of a fill.

    An empty message leaves no cell free, which is not the same as having none.
    """
    camouflage: int = 0
    """The fewest places in which each letter, and each neighbouring pair, of a word may stand."""
    weave: Weave = "knit"
    decoys: bool = False
    fills_from_words: bool = False
    """Whether the fill is the words' own letters, and so changes with them."""
    reuse_cells: bool = False
    gaps_for: frozenset[Letters] | None = None
    """If set, only these words and pinned ones may take a gapped step.

    That narrows the request for one attempt, so its failure is no proof for the user.
    """
    seed: int = 0

    def without_gaps(self, but: Iterable[Word] = ()) -> "Request":
        return replace(self, gaps_for=frozenset(word.letters for word in but))

    def allows_gaps(self, word: Word) -> bool:
        return self.gaps_for is None or bool(word.pin) or word.letters in self.gaps_for

    @property
    def may_reuse_cells(self) -> bool:
        """Whether a word might run over its own cells, as its letters repeat like a path's."""
        circuit = lcm(self.shape.rows, self.shape.cols)
        spelt = [word.letters for word in self.words if self.rules.wrap]
        periods = (at for each in spelt for at in range(1, len(each)) if each[at:] == each[:-at])
        return any(circuit % period == 0 for period in periods)

    @cached_property
    def board(self) -> Board:
        return board_for(self.shape, self.rules)

    @cached_property
    def cover(self) -> Cover | None:
        if self.message is None:
            return None
        cells = len(self.shape.cells) - len(self.message)
        name = "the message" if self.message else "--no-fill"
        return Cover(name=name, least=cells, most=cells, is_whole=not self.message)

    @property
    def letter_count(self) -> int:
        """The letters of all the words."""
        return sum(len(word.letters) for word in self.words)

    @property
    def crossing_demands(self) -> list[Bounds]:
        return [bounds for bounds in self.demands if isinstance(bounds, Crossings)]

    @property
    def demands(self) -> list[Bounds]:
        """The bounds that are more than wishes, a message's among them."""
        return [bounds for bounds in (*self.bounds, self.cover) if bounds and not bounds.wish]

    @property
    def wishes(self) -> list[Bounds]:
        return [bounds for bounds in self.bounds if bounds.wish]

    def count(self, bounds: Bounds, layout: Layout) -> int:
        """The number that these bounds limit."""
        if isinstance(bounds, Crossings):
            return count_crossings(layout.values())
        if not isinstance(bounds, Quota):
            return len(self.letters_laid(layout))
        steps = bounds.steps
        admitted = [each for each in layout.values() if steps is None or each.step in steps]
        return sum(bounds.counts(self.board, placement) for placement in admitted)

    def letters_laid(self, layout: Layout) -> dict[Cell, str]:
        """The letter in each cell that the layout covers."""
        cells = chain.from_iterable([placement.path for placement in layout.values()])
        letters = chain.from_iterable([self.words[word].letters for word in layout])
        return dict(zip(cells, letters, strict=True))

    def letters_fixed(self, layout: Layout) -> dict[Cell, str]:
        """The letters laid, and those of the message in the cells between."""
        laid = self.letters_laid(layout)
        if self.message:
            free = [cell for cell in self.shape.cells if cell not in laid]
            laid.update(zip(free, self.message, strict=True))
        return laid

    def bare_grid(self, layout: Layout) -> list[str | None]:
        """The grid in reading order, with None in every cell that is left to the fill."""
        return list(map(self.letters_fixed(layout).get, range(self.shape.rows * self.shape.cols)))


def count_crossings(placements: Iterable[Placement]) -> int:
    covered: set[Cell] = set()
    shared: set[Cell] = set()
    for path, _ in placements:
        shared |= covered.intersection(path)
        covered.update(path)
    return len(shared)


@dataclass(frozen=True, kw_only=True)
class Draw:
    """The words of a request that came from a pool, and the others that may replace them."""

    drawn: tuple[Word, ...]
    spares: tuple[Word, ...]
    whole_pool: bool
    """Whether no other word or count was on offer, so that a failure with these is a proof."""
    keeps_count: bool = True
    """Whether just as many words must be placed as were drawn."""

    @property
    def leaves_a_choice(self) -> bool:
        return bool(self.spares) or not self.keeps_count


@dataclass(frozen=True, kw_only=True)
class Order:
    """A request, with the freedom that is left to the generator.

    If `grows`, the request's size is only the first to try.
    """

    request: Request
    grows: bool = False
    outline: Outline | None = None
    """What a grid of another size is cut to."""
    draw: Draw | None = None
    fit: bool = False
    """Place as many of the words as can be."""
    smallest: bool = False
    hardest: int = 1
    """Make this many puzzles and keep the hardest."""
    message: str | None = None
    """The request's message as it was typed."""
    passage: str | None = None
    reference: str | None = None
    time_limit: float | None = None
    title: str = ""
    language: str = "en"
    page_language: str | None = None
    keep_accents: bool = False
    blocklist: bool = True
    notes: tuple[Note, ...] = ()
