"""An order for a puzzle: a request, with the freedom that the user left to the generator."""

from dataclasses import dataclass

from onceword.core.errors import Note
from onceword.core.outline import Outline
from onceword.core.request import Request, Word


@dataclass(frozen=True, kw_only=True)
class Draw:
    """The words of a request that came from a pool, and the others that may replace them."""

    drawn: tuple[Word, ...]
    spares: tuple[Word, ...]
    whole_pool: bool
    """Whether no other word was on offer, so that a failure with these is a proof."""
    keeps_count: bool = True
    """Whether just as many words must be placed as were drawn."""

    @property
    def leaves_a_choice(self) -> bool:
        return bool(self.spares) or not self.keeps_count


@dataclass(frozen=True, kw_only=True)
class Order:
    """If `grows`, the request's size is only the first to try."""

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
    time_limit: float | None = None
    title: str = ""
    language: str = "en"
    keep_accents: bool = False
    blocklist: bool = True
    notes: tuple[Note, ...] = ()
