"""One size of grid for each section of a book, wherever the user left the size open.

The size follows from the lists, the kept puzzles and the page. It is in no record, so it never
remakes a puzzle.
"""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import cached_property, partial
from itertools import accumulate
from typing import TYPE_CHECKING

from onceword.books.topics import Planned
from onceword.core.files import Source
from onceword.core.puzzle import Puzzle
from onceword.core.request import Order
from onceword.render.blocks import DoesNotFit, with_room
from onceword.render.book_puzzle import BookPuzzle
from onceword.resizing import Page, Resizable
from onceword.spec.book import BookSpec
from onceword.spec.printing import PrintSpec
from onceword.spec.style import style_names

if TYPE_CHECKING:
    from onceword.books.pages.edition import Edition

_FEW = 5  # At most one puzzle in so many can be an outlier.
_FAR_LARGER = 1.25  # An outlier's side, against the largest of the other puzzles.
_PAGES_OF_TEXT = 20  # Ample for the front matter, in a guess at the book's thickness.

Trials = dict[int, str]
"""Why each page that was tried does not fit, or "". It serves any later plan too."""


class Proofs:
    """The pages on which single puzzles of a book are tried, whatever format is written now."""

    def __init__(
        self,
        spec: BookSpec,
        puzzles: int,
        entry: Callable[[Planned, Puzzle], BookPuzzle],
        trials: Trials,
    ) -> None:
        self._spec, self._entry = spec, entry
        self.most_pages = puzzles * (2 + any(each.hints for each in spec.sections)) + _PAGES_OF_TEXT
        self._editions: dict[Source | None, Edition] = {}
        self._trials = trials
        self._setting = hash((spec.part(PrintSpec, style=None), spec.language, self.most_pages))

    def page_for(self, planned: Planned, *, in_every_style: bool) -> Page:
        """A page may shed its ornament, but in the book's own style it should not have to."""
        own, lay_out = planned.topic.spec.style, partial(self._lay_out, planned)
        others = [partial(lay_out, name) for name in style_names() if name != own]
        wished = [partial(lay_out, own, may_shed=False), *others] if in_every_style else []
        return Page(partial(lay_out, own), wished, planned.topic.spec.letter_size)

    def _lay_out(
        self,
        planned: Planned,
        style: Source | None,
        puzzle: Puzzle,
        letter_size: float | None,
        *,
        may_shed: bool = True,
    ) -> None:
        from onceword.books.pages.paging import lay_out_alone

        entry = self._entry(planned, replace(puzzle, title=planned.title))
        look = replace(planned.topic.look, style=style, letter_size=letter_size)
        edition, entry = self._edition(style), replace(entry, look=look)
        if (trial := hash((self._setting, edition.view.design, entry, may_shed))) in self._trials:
            if refusal := self._trials[trial]:
                raise DoesNotFit(refusal)
            return
        editions = edition.plainer() if may_shed else [edition]
        # A topic's first puzzle is tried once as its sample, and then dealt.
        trials = self._trials if planned.record.repeat == 1 else {}
        try:
            with_room(editions, lambda each: lay_out_alone(each, entry, self.most_pages))
        except DoesNotFit as error:
            trials[trial] = str(error)
            raise
        trials[trial] = ""

    def _edition(self, style: Source | None) -> "Edition":
        from onceword.books.printing import edition_for  # Many books never need it.

        if style not in self._editions:
            spec = replace(self._spec, style=style, sections=(), pages=(), cover_picture=None)
            self._editions[style] = edition_for(spec)
        return self._editions[style]


class SectionSize:
    """What is known of a section's grids, and the side that they are to share.

    In `large_type`, the page may lower that side. Otherwise it only keeps a grid from growing.
    """

    def __init__(self, *, large_type: bool) -> None:
        self.large_type = large_type
        self.kept: Counter[int] = Counter()
        self.needed: Counter[int] = Counter()
        """How many of the new puzzles would take each side if they stood alone."""
        self.samples: list[tuple[Resizable, Page]] = []
        """A puzzle of each topic, if the type is large."""

    @property
    def changes_nothing(self) -> bool:
        return not self.needed or (not self.large_type and self.needed.keys() == {self.side})

    @cached_property
    def side(self) -> int:
        kept = max(self.kept, key=lambda side: (self.kept[side], side), default=None)
        side = kept or neediest(self.needed)
        while not kept and _is_too_large(side, self.samples):
            side -= 1
        return side

    def grow_to_match(self, solved: Mapping[int, int]) -> bool:
        """Take in the sides that the new puzzles came out with. Returns whether the side grew."""
        before = self.side
        if self.kept or neediest(solved) <= before:
            return False
        self.needed = Counter(solved)
        del self.side
        return self.side > before

    def order(self, puzzle: Resizable, page: Page | None) -> Order:
        """The puzzle at the section's side if it can be, and otherwise at its own."""
        if page and self.large_type:
            shared = puzzle.printed_at(self.side, page)
            if not shared and puzzle.with_its_words(self.side):
                shared = puzzle.printed_at(self.side, page.own_alone)
            return shared or puzzle.largest_on(page)
        shared = puzzle.with_its_words(self.side)
        if not shared or (page and self.side > puzzle.side and not page.prints(shared)):
            return puzzle.natural
        return shared


def neediest(sides: Mapping[int, int]) -> int:
    """The largest of the counted sides, but for a few that are far larger than the rest."""
    rising, total = sorted(sides), sum(sides.values())
    so_far = accumulate(sides[side] for side in rising)
    usual = next(s for s, n in zip(rising, so_far, strict=True) if n >= total - total // _FEW)
    return max(side for side in rising if side <= _FAR_LARGER * usual)


def _is_too_large(side: int, samples: Sequence[tuple[Resizable, Page]]) -> bool:
    """Whether a smaller side would win more puzzles than it loses, and more than a few."""
    could_shrink = [(puzzle, page) for puzzle, page in samples if puzzle.least_side < side]
    bearable = max(len(samples) // (2 * _FEW), len(samples) - len(could_shrink))
    misses = (not puzzle.printed_at(side, page, thinned=False) for puzzle, page in could_shrink)
    return any(count > bearable for count in accumulate(misses))
