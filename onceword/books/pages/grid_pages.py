"""The pages that hold puzzles, hints and solutions."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from itertools import groupby

from onceword.books.pages.edition import Frame
from onceword.books.pages.leaves import Leaf
from onceword.books.pages.misfits import Misfits
from onceword.books.pages.typeset import Style, rule
from onceword.core.book import BookPuzzle
from onceword.render.drawing import BLACK, DARK_GREY, Box, Mark
from onceword.render.layout import DoesNotFit
from onceword.render.panel import Panel, hints_panel, puzzle_panel, solution_panel
from onceword.spec.book import SOLUTIONS_PER_PAGE

PageOf = Mapping[int, int]
"""Page numbers by puzzle number."""

_COMFORTABLE = 8
_GAP = 16


@dataclass(frozen=True)
class GridPages:
    """A puzzle that cannot fit is left off its page, and noted in `misfits`."""

    frame: Frame
    misfits: Misfits

    def puzzles(self, section: Sequence[BookPuzzle], pages: PageOf, solved: PageOf) -> list[Leaf]:
        """A section's pages, all in the largest type that suits every one."""
        edition = self.frame.edition
        # Large print needs the height of the band, so its foot names the solution's page.
        banded = not edition.view.large_print or edition.puzzles_per_page > 1
        bands: dict[int, list[Mark]] = {}
        fits: dict[int, Callable[..., Panel]] = {}
        running: dict[int, str] = {}
        for entry, box in self._places(section, pages, edition.puzzles_per_page):
            page, view = pages[entry.number], edition.view_of(entry.puzzle.language)
            reference = edition.say("book_see_solution", page=solved[entry.number])
            running[page] = entry.section if banded else reference
            heading = entry.puzzle.title if banded else edition.name_of(entry)
            if banded:
                marks, box = self._band(entry, reference, box)
                bands.setdefault(page, []).extend(marks)
            fits[entry.number] = partial(
                puzzle_panel, entry.puzzle, box, view, heading=heading, caption=entry.caption
            )
        panels = self._fitted(fits, "")
        if sizes := [(panel.letter_size, panel.list_size) for panel in panels.values()]:
            ceiling = min(size[0] for size in sizes), min(size[1] for size in sizes)
            for number, size in zip(panels, sizes, strict=True):
                if size != ceiling:
                    panels[number] = fits[number](ceiling=ceiling)
        return [
            Leaf(bands.get(page, []), group, running[page], "puzzle")
            for page, group in _by_page(section, pages, panels)
        ]

    def hints(
        self, puzzles: Sequence[BookPuzzle], pages: PageOf, posed: PageOf, per_page: int
    ) -> list[Leaf]:
        places = self._places(puzzles, pages, per_page)
        fits = {e.number: partial(self._hints, e, box, posed) for e, box in places}
        panels, name = self._fitted(fits, "hints of "), self.frame.edition.say("hints")
        return [Leaf([], group, name, "hints") for _, group in _by_page(puzzles, pages, panels)]

    def solutions(
        self, puzzles: Sequence[BookPuzzle], pages: PageOf, posed: PageOf, per_page: int
    ) -> list[Leaf]:
        fits = {
            entry.number: partial(self._solution, entry, box, posed)
            for entry, box in self._places(puzzles, pages, per_page)
        }
        advice = ", or fewer --solutions-per-page" if per_page > 1 else ""
        panels = self._fitted(fits, "solution of ", advice)
        name = self.frame.edition.say("book_solutions")
        return [Leaf([], group, name, "solution") for _, group in _by_page(puzzles, pages, panels)]

    def solutions_per_page(self, puzzles: Sequence[BookPuzzle]) -> int:
        """The publisher's choice, or the most at which every solution is easy to read."""
        edition = self.frame.edition
        return edition.solutions_per_page or self._most_per_page(puzzles, self._solution)

    def hints_per_page(self, puzzles: Sequence[BookPuzzle]) -> int:
        return self._most_per_page(puzzles, self._hints)

    def _most_per_page(
        self, puzzles: Sequence[BookPuzzle], fit: Callable[[BookPuzzle, Box, PageOf], Panel]
    ) -> int:
        edition = self.frame.edition
        far = {entry.number: edition.press.most_pages for entry in puzzles}
        for count in reversed(SOLUTIONS_PER_PAGE[1:]):
            box = _divided(self.frame.box(1), count)[0]
            with suppress(DoesNotFit):
                if all(fit(e, box, far).letter_size >= edition.size(_COMFORTABLE) for e in puzzles):
                    return count
        return 1

    def _hints(self, entry: BookPuzzle, box: Box, posed: PageOf) -> Panel:
        return self._referring(hints_panel, entry, box, posed)()

    def _solution(self, entry: BookPuzzle, box: Box, posed: PageOf) -> Panel:
        """In large print, smaller type only where the publisher's choice leaves no other way."""
        edition = self.frame.edition
        fit = self._referring(solution_panel, entry, box, posed)
        try:
            return fit(least_size=edition.size(0))
        except DoesNotFit:
            if not (edition.view.large_print and edition.solutions_per_page):
                raise
            return fit(least_size=edition.press.least_text_points)

    def _referring(
        self, panel: Callable[..., Panel], entry: BookPuzzle, box: Box, posed: PageOf
    ) -> Callable[..., Panel]:
        edition = self.frame.edition
        caption = edition.say("book_see_puzzle", page=posed[entry.number])
        view, heading = edition.view_of(entry.puzzle.language), edition.name_of(entry)
        return partial(panel, entry.puzzle, box, view, heading=heading, caption=caption)

    def _places(
        self, puzzles: Sequence[BookPuzzle], pages: PageOf, per_page: int
    ) -> Iterator[tuple[BookPuzzle, Box]]:
        for index, entry in enumerate(puzzles):
            yield entry, _divided(self.frame.box(pages[entry.number]), per_page)[index % per_page]

    def _fitted(
        self, fits: Mapping[int, Callable[[], Panel]], what: str, advice: str = ""
    ) -> dict[int, Panel]:
        panels = {}
        for number, fit in fits.items():
            with self.misfits.noting(number, what, advice):
                panels[number] = fit()
        return panels

    def _band(self, entry: BookPuzzle, reference: str, box: Box) -> tuple[list[Mark], Box]:
        """The puzzle's number and its solution's page over a rule, and the room that is left."""
        edition = self.frame.edition
        size, label = edition.small_size, edition.say("book_puzzle", number=entry.number)
        first = last = replace(box, height=1.7 * size)
        if edition.typeface.width(label + reference, size, True) + size > box.width:
            last = replace(first, y=first.bottom)
        marks: list[Mark] = [
            Style(edition.size(size + 1), bold=True).text(label, first),
            Style(size, align="right", colour=DARK_GREY).text(reference, last),
            rule(last, colour=BLACK),
        ]
        return marks, box.below(last.bottom - box.y + size / edition.puzzles_per_page)


def _divided(box: Box, count: int) -> list[Box]:
    """Equal boxes in reading order: one column of up to two, or else two columns."""
    across = 1 if count <= 2 else 2
    down = count // across
    width, height = (box.width + _GAP) / across, (box.height + _GAP) / down
    return [
        Box(box.x + col * width, box.y + row * height, width - _GAP, height - _GAP)
        for row in range(down)
        for col in range(across)
    ]


def _by_page(
    puzzles: Iterable[BookPuzzle], pages: PageOf, panels: Mapping[int, Panel]
) -> Iterator[tuple[int, dict[int, Panel]]]:
    for page, numbers in groupby((entry.number for entry in puzzles), pages.__getitem__):
        yield page, {number: panels[number] for number in numbers if number in panels}
