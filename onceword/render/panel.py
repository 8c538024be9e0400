"""A puzzle, its solution or its hints, as a block that fits a box.

Sizes depend on the shape, the rules and the texts alone, so they are known before any solving.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property, partial
from math import floor, inf
from typing import NamedTuple

from onceword.core.puzzle import Puzzle
from onceword.core.roles import Role
from onceword.render.bank import bank_block
from onceword.render.blocks import Block, DoesNotFit, height_of, row, stack
from onceword.render.drawing import LEAST_TEXT, Box
from onceword.render.fact import fact_block
from onceword.render.grid import GridPlan
from onceword.render.legend import legend
from onceword.render.lettering import sizes_down
from onceword.render.listing import PITCH, Listing, set_list, set_questions
from onceword.render.masthead import Titles, heading, masthead
from onceword.render.message import answer_block, blanks_block
from onceword.render.passage import passage_lines, set_passage
from onceword.render.places import hint_lines, key_lines
from onceword.render.task import banked
from onceword.render.view import DISGUISED, NUMBERED, View, drawn_list, in_order, length_of

_LARGEST_CELL = 60.0
_IN_LINE = 0.7  # A grid that takes this much of the width has its title and fact in line with it.
_SIDE_TITLE = 0.3  # Of a panel's width.
_KEPT_FOR_LINES = 0.8  # Of a book's type sizes, at least, where it has lines to write on.
_AMPLE = 12  # Letters of this size are large enough for any key.


class Sizes(NamedTuple):
    letter_size: float
    list_size: float


@dataclass(frozen=True, kw_only=True)
class Panel(Block):
    letter_size: float
    list_size: float


def least_sizes(view: View) -> Sizes:
    letters, text = (20.0, 16.0) if view.large_print else (LEAST_TEXT, LEAST_TEXT)
    return Sizes(max(letters, view.letter_size or 0), text)


def most_sizes(view: View) -> Sizes:
    return Sizes(inf, max(view.design.list.largest, 20 * view.large_print))


def puzzle_plan(puzzle: Puzzle, view: View) -> GridPlan:
    """The unsolved grid, numbered if hints or a key will name its rows and columns."""
    numbered = view.hints or not puzzle.rules.classic
    return GridPlan(puzzle, view, False, max(8, least_sizes(view).list_size) if numbered else 0)


def puzzle_panel(
    puzzle: Puzzle, box: Box, view: View, titles: Titles, most: Sizes | None = None
) -> Panel:
    """The grid with its list and rules, in type no larger than `most`.

    The lines for answers give way where they have no room, or would cost a book too much.
    """
    fit = partial(_puzzle_panel, puzzle, box, view, titles, most)
    if view.list in NUMBERED:
        with suppress(DoesNotFit):
            lined = fit(lined=True)
            if titles.number is None:
                return lined
            bare, share = fit(lined=False), 1 if most else _KEPT_FOR_LINES
            kept = min(lined.letter_size / bare.letter_size, lined.list_size / bare.list_size)
            return lined if kept >= share else bare
    return fit(lined=False)


def _puzzle_panel(
    puzzle: Puzzle, box: Box, view: View, titles: Titles, most: Sizes | None, *, lined: bool
) -> Panel:
    least, items = least_sizes(view), drawn_list(puzzle, view)
    size = min(26, box.width / 19, box.height / 21)

    most, blanks = most or most_sizes(view), blanks_block(puzzle, view, box, least.list_size)

    def ends(area: Box, fact_size: float) -> list[Block]:
        return [
            masthead(titles, area, view, size, least.list_size),
            fact_block(view, area, least.list_size, fact_size),
        ]

    def between(top: Block, fact: Block) -> Fitting:
        room = box.below(height_of([top, blanks, fact]))
        return Fitting(puzzle_plan(puzzle, view), room, items, least, most, lined=lined)

    fact_size = most.list_size
    if view.fact:  # It is set no larger than the list that it leaves room for.
        fact_size = between(*ends(box, least.list_size)).best[0].listing.size
    top, fact = ends(box, fact_size)
    fitting = between(top, fact)
    if (width := fitting.width()) >= _IN_LINE * box.width:
        narrowed = ends(replace(box, width=width), fact_size)
        top, fact = (
            replace(row([(width, narrow)]), height=wide.height)
            if narrow.height <= wide.height
            else wide
            for wide, narrow in zip([top, fact], narrowed, strict=True)
        )
    panel = fitting.panel(top, items, stack(blanks, fact))
    return replace(panel, draw=panel.playing("puzzle").draw)


def solution_panel(
    puzzle: Puzzle,
    box: Box,
    view: View,
    title: str,
    caption: str = "",
    *,
    least: float = LEAST_TEXT,
    full_key: bool = False,
) -> Panel:
    """The grid with each word outlined. With `full_key`, classic words' starts are listed too.

    Each answer has its question beside it, unless that would make a small key smaller.
    """
    fit = partial(_solution_panel, puzzle, box, view, title, caption, least, full_key)
    short = fit(paired=False)
    if view.list in NUMBERED:
        with suppress(DoesNotFit):
            paired = fit(paired=True)
            if paired.letter_size >= min(short.letter_size, _AMPLE):
                return paired
    return short


def _solution_panel(
    puzzle: Puzzle,
    box: Box,
    view: View,
    title: str,
    caption: str,
    least: float,
    full_key: bool,
    *,
    paired: bool,
) -> Panel:
    size = min(26, round(box.width / 20), round(box.height / 21))
    plan = GridPlan(puzzle, view, True, least if full_key or not puzzle.rules.classic else 0)
    key = key_lines(puzzle, view, full=full_key, paired=paired)
    most = Sizes(inf, min(12, box.width // 36))

    def under(top: Block, area: Box) -> Panel:
        foot = answer_block(puzzle, view, area, least)
        room = area.below(top.height + foot.height)
        return Fitting(plan, room, key.widest, Sizes(least, least), most).panel(
            top, key.shown, foot
        )

    try:
        panel = under(heading(title, caption, box.width, view, size, least), box)
    except DoesNotFit:
        # Half a page is wide and low, so a title at its side leaves the grid more room.
        side = _SIDE_TITLE * box.width
        top = heading(title, caption, side - least, view, size, least)
        if box.width < box.height or top.height > box.height:
            raise
        panel = under(Block(0), replace(box, width=box.width - side))
        top = stack(Block(max(0, panel.height - top.height) / 2), top)
        columns = [(side - least, top), (least, Block(0)), (box.width - side, panel)]
        both = row(columns, turned=view.language.right_to_left)
        panel = replace(panel, height=both.height, draw=both.draw)
    return replace(panel, draw=panel.playing("solution").draw)


def hints_panel(puzzle: Puzzle, box: Box, view: View, title: str, caption: str = "") -> Panel:
    """Each listed word's start, or its step."""
    least, lines = least_sizes(view).list_size, hint_lines(puzzle, view)
    size = min(26, round(box.width / 20))
    top = heading(title, caption, box.width, view, size, least)
    listing = fit_hints(lines.widest, box.below(top.height), view)
    block = stack(top, listing.block(lines.shown)).playing("hints")
    if block.height > box.height:
        raise DoesNotFit(f"the hints do not fit at {least:g} pt; use fewer words or a larger page")
    return Panel(block.height, block.draw, letter_size=listing.size, list_size=listing.size)


def fit_hints(lines: Sequence[str], room: Box, view: View, *, table: bool = False) -> Listing:
    """The lines in the largest type that fits, or else in the least."""
    for size in sizes_down(min(14, room.width // 26), least_sizes(view).list_size):
        listing = set_list(lines, size, room.width, view, False, room.height, table)
        if listing.height <= room.height:
            break
    return listing


class Fit(NamedTuple):
    cell: float
    listing: Listing
    legend: Block
    beside: bool = False
    """Whether the list stands beside the grid, and not under it."""


@dataclass(frozen=True)
class Fitting:
    """The search for the sizes at which a grid and its list share some room best."""

    plan: GridPlan
    room: Box
    items: Sequence[str]
    least: Sizes
    most: Sizes
    tables: bool = False
    """For a word processor: there is no legend, and the list is a table under the grid."""
    lined: bool = False
    """Whether each question has a line to write on."""

    @cached_property
    def best(self) -> tuple[Fit, float]:
        """The fit, and the size of its letters."""
        least = self.least.letter_size
        for size in sizes_down(self.most.list_size, self.least.list_size):
            fit = max(self._fits(size), key=lambda fit: fit.cell)
            letters = self.plan.letter_size(fit.cell, least)
            height = self.room.height - _spaced(fit.legend.height, size)
            roomy = fit.cell >= 0.94 * self._cell(self.room.width, height) and size <= max(
                0.95 * letters, self.least.list_size, 9
            )
            is_wanted = size <= min(self._wanted_text, letters)
            if letters >= least and (roomy or is_wanted or 0.6 * fit.cell >= 1.45 * size):
                break
        if letters < least:
            raise self._refusal()
        # The cell follows its letters, so that pages with equal letters have equal grids.
        natural, letters = letters, max(least, min(floor(2 * letters) / 2, self.most.letter_size))
        return fit._replace(cell=fit.cell * letters / natural), letters

    def width(self) -> float:
        """Of the grid's frame, or of all the room if the list stands beside it."""
        fit, _ = self.best
        return self.room.width if fit.beside else self.plan.extent(fit.cell)[0]

    def panel(self, top: Block, items: Sequence[str], foot: Block) -> Panel:
        """The best fit between two blocks, with these items in the place of those measured."""
        (cell, listing, rules, beside), letters = self.best
        grid, width, size = self.plan.block(cell, letters), self.plan.extent(cell)[0], listing.size
        listed = listing.block(items, 0 if beside else width - cell)
        if beside:
            listed = stack(Block(max(0, grid.height - listed.height) / 2), listed)
            between = min(3 * size, self.room.width - width - listing.width)
            grid = row([(width, grid), (between, Block(0)), (listing.width, listed)])
        under = [block for block in ([rules] if beside else [listed, rules]) if block.height]
        filled = grid.height + sum(block.height + size for block in under)
        # A puzzle shares out some spare height; solutions line up with their neighbours.
        air = 0 if self.plan.solved else min((self.room.height - filled) / 4, size)
        spaced = (each for block in under for each in (Block(size), Block(air), block))
        whole = stack(top, Block(air), grid, *spaced, Block(air if foot.height else 0), foot)
        height = max(whole.height, top.height + filled + 3 * air)
        return Panel(height, whole.draw, letter_size=letters, list_size=size)

    @property
    def _wanted_text(self) -> float:
        """Smaller text is used only to keep the grid's letters as large."""
        return self.plan.view.design.text.least

    def _cell(self, width: float, height: float) -> float:
        return min(_LARGEST_CELL, self.plan.cell_within(width, height))

    def _fits(self, size: float) -> Iterator[Fit]:
        plan, room, items, rules = self.plan, self.room, self.items, Block(0)
        if not (plan.solved or self.tables):
            small = max(self.least.list_size, min(size - 2, 10), min(size, self._wanted_text))
            rules = legend(plan.puzzle, plan.view, small, room.width)
        if (
            not plan.solved
            and (bank := bank_block(plan.puzzle, plan.view, size, room.width)).height
        ):
            rules = stack(bank, Block(size if rules.height else 0), rules)
        height = room.height - _spaced(rules.height, size)
        under = self._set(size, room.width)
        yield Fit(self._cell(room.width, height - _spaced(under.height, size)), under, rules)
        if self.tables or not items or room.width <= height:
            return
        for share in (0.72, 0.64, 0.56):
            cell = self._cell(share * room.width, height)
            rest = room.width - plan.extent(cell)[0] - 1.5 * size
            side = self._set(size, rest, tall=height)
            if side.height <= height and side.whole:
                yield Fit(cell, side, rules, beside=True)
                return

    def _set(self, size: float, room: float, tall: float = 0) -> Listing:
        puzzle, view, solved = self.plan.puzzle, self.plan.view, self.plan.solved
        if self._has_passage:
            return set_passage(puzzle, view, size, room)
        if solved or view.list not in NUMBERED:
            listing = set_list(self.items, size, room, view, not solved, tall, self.tables)
            if view.list not in NUMBERED or listing.height <= listing.depth * PITCH * size:
                return listing
        letters = max(map(length_of, in_order(puzzle)), default=0) * self.lined
        role: Role = "disguise" if view.list in DISGUISED and not solved else "item"
        return set_questions(self.items, size, room, view, letters, self.tables, role)

    @cached_property
    def _has_passage(self) -> bool:
        return not self.plan.solved and bool(passage_lines(self.plan.puzzle, self.plan.view))

    def _refusal(self) -> DoesNotFit:
        puzzle, least = self.plan.puzzle, self.least
        widest = self._cell(self.room.width, self.room.height)
        what = f"the {puzzle.rows}×{puzzle.cols} {'solution' if self.plan.solved else 'grid'}"
        if self.plan.tiled:
            what += " with its --tiled border"
        if puzzle.message:
            what += " and its message" if self.plan.tiled else " with its message"
        has_fact = self.plan.view.fact and not (self.plan.solved or self.tables)
        shorter = "a shorter --fact, " if has_fact else ""
        if self.plan.letter_size(widest, least.letter_size) < least.letter_size:
            return DoesNotFit(
                f"{what} does not fit with letters of {least.letter_size:g} pt;"
                f" use {shorter}a smaller --size or a larger page"
            )
        listed, less = f"{len(self.items)} entries", "fewer words"
        if self._has_passage:
            listed, less = "passage", "a shorter passage"
        elif not self.plan.solved and banked(puzzle, self.plan.view):
            listed += " and their word bank"
        return DoesNotFit(
            f"{what} at {least.letter_size:g} pt leaves no room for its {listed}"
            f" at {least.list_size:g} pt; use {shorter}{less}, a smaller --size or a larger page"
        )


def _spaced(height: float, gap: float) -> float:
    return height and height + gap
