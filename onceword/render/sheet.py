"""Loose sheets of paper, and the sheets of one puzzle."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import TypeVar

from onceword.core.puzzle import Puzzle
from onceword.render.blocks import Block, DoesNotFit, stack, with_room
from onceword.render.drawing import GREY, INCH, Align, Box, Line, Mark, Page, Text
from onceword.render.levels import level_mark
from onceword.render.masthead import Titles
from onceword.render.ornaments import border_depth, border_for
from onceword.render.panel import Panel, hints_panel, least_sizes, puzzle_panel, solution_panel
from onceword.render.task import sheet_instruction
from onceword.render.traces import trace_panels
from onceword.render.view import NUMBERED, View
from onceword.spec.look import PAPERS

Fitted = TypeVar("Fitted")

MARGIN = 0.6 * INCH
NAME_LINE = 40.0
BLANKS = ("name", 0, 0.62), ("date", 0.66, 1)
"""Each phrase of the name line, and the shares of the width at which its blank starts and ends."""
_BORDER_MARGIN = 0.4 * INCH
_GROWTH = 1.15
_LARGEST_SIDE = 200 * INCH  # PDF readers show no more.


@dataclass(frozen=True)
class Sheet:
    """`inside` lies within the margins and any `border`. `head` is the name line or a gap."""

    inside: Box
    head: Block
    cropped: bool
    border: Callable[[Box], Iterable[Mark]] | None = None
    level: int = 0

    @property
    def room(self) -> Box:
        return self.inside.below(self.head.height)

    def page(self, body: Block) -> Page:
        foot = self.room.y + body.height if self.cropped else self.inside.bottom
        paper = Box(0, 0, self.inside.right + self.inside.x, foot + self.inside.y)
        marks = stack(self.head, body).marks(self.inside)
        marks += self.border(paper.inset(_BORDER_MARGIN)) if self.border else ()
        marks += [level_mark(self.level, paper)] if self.level else []
        return Page(paper.width, paper.height, marks)


def sheet_for(
    fit: Callable[[Box], Fitted],
    view: View,
    *,
    name_line: bool = False,
    cropped: bool = False,
    border: Callable[[Box], Iterable[Mark]] | None = None,
) -> tuple[Sheet, Fitted]:
    """The first sheet on which `fit` succeeds, and what it made.

    Without a paper size, that is A4 or as much larger as needed; `cropped` cuts its blank foot.
    """
    width, height = PAPERS[view.paper or "a4"]
    while True:
        margin = MARGIN + view.design.page.margin * width
        if border:
            margin = _BORDER_MARGIN + border_depth(width - 2 * _BORDER_MARGIN)
        inside = Box(0, 0, width, height).inset(margin)
        try:
            fitted = fit(inside.below(NAME_LINE * name_line))
        except DoesNotFit as error:
            if view.paper:
                raise error.followed_by("; without --paper, the page grows to fit") from None
            if width == _LARGEST_SIDE:
                raise
            width, height = (min(side * _GROWTH, _LARGEST_SIDE) for side in (width, height))
        else:
            head = _name_line(inside.width, view) if name_line else Block(0)
            return Sheet(inside, head, cropped and not view.paper, border, view.level), fitted


def puzzle_sheets(
    puzzle: Puzzle, view: View, title: str, *, cropped: bool = False
) -> dict[str, tuple[Sheet, Panel]]:
    """The "puzzle", then its "hints" and its "solution" if the view asks for them."""

    def titles(key: str) -> tuple[str, str]:
        phrase = view.wording.say(key)
        if view.level and key == "solution":
            phrase += f" · {view.wording.say('sheet_level', level=view.level)}"
        return (title, phrase) if title.strip() else (phrase, "")

    def solution(box: Box) -> Panel:
        least = least_sizes(view).list_size
        panel = partial(solution_panel, puzzle, box, view, *titles("solution"), least=least)
        try:
            return panel(full_key=not (view.large_print or view.list in NUMBERED))
        except DoesNotFit:
            return panel()

    on = partial(sheet_for, view=view, cropped=cropped)
    over = Titles(title, instruction=sheet_instruction(puzzle, view))
    sheets = {
        "puzzle": on(
            lambda box: puzzle_panel(puzzle, box, view, over),
            name_line=view.name_line,
            border=border_for(view, puzzle.title),
        )
    }
    if view.hints:
        sheets["hints"] = on(lambda box: hints_panel(puzzle, box, view, *titles("hints")))
    if view.solution:
        sheets["solution"] = on(solution)
    return sheets


def trace_sheets(
    puzzle: Puzzle, view: View, title: str, *, cropped: bool = False
) -> list[tuple[Sheet, Block]]:
    """The small grids that follow the solution of an any-angle puzzle."""
    name, least = title.strip() or view.wording.say("solution"), least_sizes(view).list_size
    sheet, panels = sheet_for(
        lambda box: trace_panels(puzzle, box, view, name, least), view, cropped=cropped
    )
    return [(sheet, panel) for panel in panels]


def sheet_pages(puzzle: Puzzle, view: View, *, cropped: bool = False) -> list[Page]:
    """In as much of the style as the paper has room for."""
    return with_room(view.plainer(), partial(_pages, puzzle, cropped=cropped))[1]


def sheds_its_style(puzzle: Puzzle, view: View) -> bool:
    return with_room(view.plainer(), partial(_pages, puzzle, cropped=False))[0] is not view


def _pages(puzzle: Puzzle, view: View, *, cropped: bool) -> list[Page]:
    sheets = puzzle_sheets(puzzle, view, puzzle.title, cropped=cropped)
    traces = trace_sheets(puzzle, view, puzzle.title, cropped=cropped) if view.solution else []
    return [sheet.page(panel) for sheet, panel in (*sheets.values(), *traces)]


def _name_line(width: float, view: View) -> Block:
    size, turned = max(11, least_sizes(view).list_size), view.language.right_to_left
    blanks = []
    for key, start, end in BLANKS:
        label = view.wording.say(key)
        taken = view.typeface.width(label, size) + 0.5 * size
        if taken > 0.8 * (end - start) * width:
            raise DoesNotFit(f"the wording {label!r} leaves no room to write; shorten it")
        blanks.append((label, start * width, taken, end * width))

    def draw(box: Box) -> Iterator[Mark]:
        way, edge, y = -1 if turned else 1, box.right if turned else box.x, box.y + size
        align: Align = "right" if turned else "left"
        for label, start, taken, end in blanks:
            yield Text(
                edge + way * start,
                y,
                label,
                size,
                align=align,
                colour=view.design.colours.quiet,
                typeface=view.typeface,
            )
            yield Line(edge + way * (start + taken), y + 2, edge + way * end, y + 2, stroke=GREY)

    return Block(NAME_LINE, draw)
