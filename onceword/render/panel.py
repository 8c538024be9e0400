"""A puzzle, its solution or its hints, fitted into a box.

Sizes depend on the shape, the rules and the texts alone, so they are known before any solving.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from math import floor, inf
from typing import NamedTuple

from onceword.core.puzzle import Puzzle
from onceword.render.drawing import LEAST_TEXT, Box, Mark
from onceword.render.grid import GridPlan
from onceword.render.heading import Heading, set_heading
from onceword.render.key import Lines, hint_lines, key_lines
from onceword.render.layout import DoesNotFit
from onceword.render.legend import Legend, legend_for
from onceword.render.listing import Listing, set_list
from onceword.render.view import View, listed_lines

LARGE_LETTERS = 20.0
LARGE_TEXT = 16.0
_LARGEST_CELL = 60.0


class Sizes(NamedTuple):
    letter_size: float
    list_size: float


@dataclass(frozen=True)
class Panel:
    """`height` is how much of its box the panel fills, from the top."""

    letter_size: float
    list_size: float
    height: float
    marks: Callable[[], list[Mark]]


def least_sizes(view: View) -> Sizes:
    return Sizes(LARGE_LETTERS, LARGE_TEXT) if view.large_print else Sizes(LEAST_TEXT, LEAST_TEXT)


def puzzle_panel(
    puzzle: Puzzle,
    box: Box,
    view: View,
    *,
    heading: str,
    caption: str = "",
    ceiling: tuple[float, float] | None = None,
) -> Panel:
    """The grid with its list and rules. `ceiling` caps the letter size and the list size."""
    least, items = least_sizes(view), listed_lines(puzzle, view)
    size = min(26, round(box.width / 19), round(box.height / 21))
    top = set_heading(heading, caption, box, view.typeface, size, least.list_size)
    numbered = view.hints or not puzzle.rules.classic
    plan = GridPlan(puzzle, view, False, max(8, least.list_size) if numbered else 0)
    most = Sizes(*ceiling) if ceiling else Sizes(inf, inf)
    largest = min(most.list_size, 20 if view.large_print else 15)
    return _Fitting(plan, top, box, Lines(items, items), least, Sizes(most[0], largest)).panel()


def solution_panel(
    puzzle: Puzzle,
    box: Box,
    view: View,
    *,
    heading: str,
    caption: str = "",
    least_size: float = LEAST_TEXT,
    full_key: bool = False,
) -> Panel:
    """The grid with each word outlined. With `full_key`, classic words' starts are listed too."""
    size = min(26, round(box.width / 20), round(box.height / 21))
    top = set_heading(heading, caption, box, view.typeface, size, least_size)
    numbered = full_key or not puzzle.rules.classic
    plan = GridPlan(puzzle, view, True, least_size if numbered else 0)
    key, least = key_lines(puzzle, view, full=full_key), Sizes(least_size, least_size)
    return _Fitting(plan, top, box, key, least, Sizes(inf, min(12, box.width // 36))).panel()


def hints_panel(
    puzzle: Puzzle,
    box: Box,
    view: View,
    *,
    heading: str,
    caption: str = "",
    least_size: float | None = None,
) -> Panel:
    """Each listed word's start, or its step."""
    least, lines = least_size or least_sizes(view).list_size, hint_lines(puzzle, view)
    top = set_heading(heading, caption, box, view.typeface, min(26, round(box.width / 20)), least)
    for size in _sizes(min(14, box.width // 26), least):
        listing = set_list(lines.widest, size, box.width, view, False, box.height - top.height)
        if top.height + listing.height <= box.height:
            break
    else:
        raise DoesNotFit(f"the hints do not fit at {least:g} pt; use fewer words or a larger page")

    def marks() -> list[Mark]:
        return [*top.marks, *listing.marks(lines.shown, box.centre[0], box.y + top.height, 0)]

    return Panel(size, size, top.height + listing.height, marks)


def _sizes(largest: float, least: float) -> Iterator[float]:
    while largest > least:
        yield largest
        largest -= 1
    yield least


class _Layout(NamedTuple):
    cell: float
    listing: Listing
    legend: Legend
    beside: bool
    """Whether the list stands beside the grid, and not under it."""


@dataclass(frozen=True)
class _Fitting:
    """The search for the sizes at which a grid and its list share a box best."""

    plan: GridPlan
    heading: Heading
    box: Box
    lines: Lines
    least: Sizes
    most: Sizes

    def panel(self) -> Panel:
        least = self.least.letter_size
        for size in _sizes(self.most.list_size, self.least.list_size):
            layout = max(self._layouts(size), key=lambda layout: layout.cell)
            letters = self.plan.letter_size(layout.cell, least)
            height = self._room.height - _spaced(layout.legend.height, size)
            roomy = layout.cell >= 0.94 * self._cell(self.box.width, height) and size <= max(
                0.95 * letters, self.least.list_size, 9
            )
            if letters >= least and (roomy or 0.6 * layout.cell >= 1.45 * size):
                break
        if letters < least:
            raise self._refusal()
        # The cell follows its letters, so that pages with equal letters have equal grids.
        natural, letters = letters, max(least, min(floor(2 * letters) / 2, self.most.letter_size))
        layout = layout._replace(cell=layout.cell * letters / natural)
        height = self.heading.height + self._height(layout) + 3 * self._air(layout)
        return Panel(letters, size, height, lambda: self._marks(layout, letters))

    @property
    def _room(self) -> Box:
        return self.box.below(self.heading.height)

    def _cell(self, width: float, height: float) -> float:
        return min(_LARGEST_CELL, self.plan.cell_within(width, height))

    def _layouts(self, size: float) -> Iterator[_Layout]:
        plan, room, items = self.plan, self._room, self.lines.widest
        small = max(self.least.list_size, min(size - 2, 10))
        legend = legend_for(plan.puzzle, plan.view, small, room.width, plan.solved)
        height = room.height - _spaced(legend.height, size)
        under = set_list(items, size, room.width, plan.view, not plan.solved)
        cell = self._cell(room.width, height - _spaced(under.height, size))
        yield _Layout(cell, under, legend, beside=False)
        if not items or room.width <= height:
            return
        for share in (0.72, 0.64, 0.56):
            cell = self._cell(share * room.width, height)
            rest = room.width - plan.extent(cell)[0] - 1.5 * size
            side = set_list(items, size, rest, plan.view, not plan.solved, tall=height)
            if side.height <= height and side.whole:
                yield _Layout(cell, side, legend, beside=True)
                return

    def _height(self, layout: _Layout) -> float:
        grid, listing = self.plan.extent(layout.cell)[1], layout.listing
        if layout.beside:
            return max(grid, listing.height) + _spaced(layout.legend.height, listing.size)
        return grid + sum(_spaced(h, listing.size) for h in (listing.height, layout.legend.height))

    def _air(self, layout: _Layout) -> float:
        """A puzzle shares out some spare height; solutions line up with their neighbours."""
        spare = self._room.height - self._height(layout)
        return 0 if self.plan.solved else min(spare / 4, layout.listing.size)

    def _marks(self, layout: _Layout, letters: float) -> list[Mark]:
        cell, listing, legend, beside = layout
        room, size = self._room, listing.size
        width, height = self.plan.extent(cell)
        air = self._air(layout)
        centre, top = room.centre[0], room.y + air
        if beside:
            gap = min(3 * size, room.width - width - listing.width)
            left = centre - (width + gap + listing.width) / 2
            middle, y = left + width + gap + listing.width / 2, top
            y += max(0, height - listing.height) / 2
            foot = top + max(height, listing.height)
        else:
            left, middle, y = centre - width / 2, centre, top + height + size + air
            foot = y + listing.height if listing.height else top + height
        return [
            *self.heading.marks,
            *self.plan.marks(left, top, cell, letters),
            *listing.marks(self.lines.shown, middle, y, 0 if beside else width - cell),
            *legend.marks(centre, foot + size + air),
        ]

    def _refusal(self) -> DoesNotFit:
        puzzle, least = self.plan.puzzle, self.least
        widest = self._cell(self.box.width, self._room.height)
        what = f"the {puzzle.rows}×{puzzle.cols} {'solution' if self.plan.solved else 'grid'}"
        if self.plan.letter_size(widest, least.letter_size) < least.letter_size:
            return DoesNotFit(
                f"{what} does not fit with letters of {least.letter_size:g} pt;"
                " use a smaller --size or a larger page"
            )
        return DoesNotFit(
            f"{what} at {least.letter_size:g} pt leaves no room for its {len(self.lines.shown)}"
            f" entries at {least.list_size:g} pt;"
            " use fewer words, a smaller --size or a larger page"
        )


def _spaced(height: float, gap: float) -> float:
    return height and height + gap
