"""From a book's settings and puzzles to its plan and its PDF files."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from onceword.books.editions import edition_for
from onceword.books.pages.cover import cover_page
from onceword.books.pages.layout import lay_out
from onceword.books.pages.leaves import Pages
from onceword.books.pages.preflight import Failure, check_cover, check_format, check_interior
from onceword.core.book import BookPuzzle
from onceword.render.drawing import Page
from onceword.render.formats.pdf import write_pdf
from onceword.spec.settings import Settings


@dataclass(frozen=True, kw_only=True)
class PrintPlan:
    """What a book comes to on paper. Sizes are in points, one for each puzzle."""

    pages: int
    letter_sizes: tuple[float, ...]
    list_sizes: tuple[float, ...]
    solution_size: float
    solutions_per_page: int
    warnings: tuple[str, ...] = ()
    preflight: tuple[Failure, ...] = ()


class Printer:
    """Prints books by some settings. Bad settings are refused when it is made."""

    def __init__(self, settings: Settings) -> None:
        self._edition = edition_for(settings)
        self._worksheets: bool = settings.get("worksheets", False)

    def plan(self, puzzles: Sequence[BookPuzzle]) -> PrintPlan:
        """The plan, with no grid drawn. `InputError` names all that cannot be printed."""
        layout = self._lay_out(puzzles)
        return self._plan(layout, self._cover(layout, puzzles))

    def print(self, puzzles: Sequence[BookPuzzle]) -> tuple[PrintPlan, dict[str, bytes]]:
        """The plan, with the preflight of all that was drawn, and the files by name."""
        layout = self._lay_out(puzzles)
        pages, cover = list(layout), self._cover(layout, puzzles)
        plan, files = self._plan(layout, cover), {"book.pdf": self._pdf(pages)}
        if cover:
            files["cover.pdf"] = self._pdf([cover])
            plan = replace(plan, preflight=(*plan.preflight, *check_interior(self._edition, pages)))
        return plan, files

    def _lay_out(self, puzzles: Sequence[BookPuzzle]) -> Pages:
        return lay_out(self._edition, puzzles, worksheets=self._worksheets)

    def _cover(self, layout: Pages, puzzles: Sequence[BookPuzzle]) -> Page | None:
        if self._worksheets:
            return None
        return cover_page(self._edition, len(layout), [entry.puzzle for entry in puzzles])

    def _plan(self, layout: Pages, cover: Page | None) -> PrintPlan:
        edition, pages = self._edition, len(layout)
        solution_size = min(panel.letter_size for panel in layout.panels("solution"))
        failures = (
            (*check_format(edition, pages), *check_cover(edition, cover, pages)) if cover else ()
        )
        return PrintPlan(
            pages=pages,
            letter_sizes=tuple(panel.letter_size for panel in layout.panels("puzzle")),
            list_sizes=tuple(panel.list_size for panel in layout.panels("puzzle")),
            solution_size=solution_size,
            solutions_per_page=layout.solutions_per_page,
            warnings=tuple(self._warnings(solution_size)),
            preflight=failures,
        )

    def _warnings(self, solution_size: float) -> Iterator[str]:
        large = self._edition.press.large_print_points
        if self._edition.view.large_print and solution_size < large:
            yield (
                f"the solutions are set at {solution_size:.3g} pt, and large print is {large:g} pt"
                " or more; lower --solutions-per-page, or leave it out"
            )

    def _pdf(self, pages: Sequence[Page]) -> bytes:
        edition = self._edition
        return write_pdf(pages, edition.typeface, title=edition.title, author=edition.author)
