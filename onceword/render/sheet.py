"""The pages of one puzzle: the puzzle, its hints and its solution."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

from onceword.core.puzzle import Puzzle
from onceword.render.drawing import DARK_GREY, GREY, INCH, Align, Box, Line, Mark, Page, Text
from onceword.render.layout import DoesNotFit
from onceword.render.panel import (
    Panel,
    hints_panel,
    least_sizes,
    puzzle_panel,
    solution_panel,
)
from onceword.render.view import View
from onceword.spec.look import PAPERS

Fitted = TypeVar("Fitted")

_MARGIN = 0.6 * INCH
_NAME_LINE = 40.0
_GROWTH = 1.15
_LARGEST_SIDE = 200 * INCH  # PDF readers show no more.


def sheet_pages(puzzle: Puzzle, view: View, *, cropped: bool = False) -> list[Page]:
    return [draw() for _, draw in sheets(puzzle, view, cropped=cropped).values()]


def sheets(
    puzzle: Puzzle, view: View, *, heading: str | None = None, cropped: bool = False
) -> dict[str, tuple[Panel, Callable[[], Page]]]:
    """The puzzle, then its hints and its solution if the view asks for them.

    Without a paper size, a page is A4 or as much larger as it needs; `cropped` cuts its blank foot.
    """
    title = puzzle.title if heading is None else heading

    def titled(key: str) -> tuple[str, str]:
        phrase = view.wording.say(key)
        return (title, phrase) if title.strip() else (phrase, "")

    def solution(box: Box) -> Panel:
        least = least_sizes(view).list_size
        panel = partial(solution_panel, puzzle, box, view, least_size=least)
        heading, caption = titled("solution")
        try:
            return panel(heading=heading, caption=caption, full_key=not view.large_print)
        except DoesNotFit:
            return panel(heading=heading, caption=caption)

    def hints(box: Box) -> Panel:
        heading, caption = titled("hints")
        return hints_panel(puzzle, box, view, heading=heading, caption=caption)

    front = partial(puzzle_panel, puzzle, view=view, heading=title)
    pages = {"puzzle": _page(front, view, cropped, view.name_line)}
    if view.hints:
        pages["hints"] = _page(hints, view, cropped)
    if view.solution:
        pages["solution"] = _page(solution, view, cropped)
    return pages


def _page(
    fit: Callable[[Box], Panel], view: View, cropped: bool, name_line: bool = False
) -> tuple[Panel, Callable[[], Page]]:
    inside, panel = fitted(fit, view, name_line)
    return panel, lambda: page_round(inside, panel.marks(), panel.height, view, cropped, name_line)


def fitted(fit: Callable[[Box], Fitted], view: View, name_line: bool) -> tuple[Box, Fitted]:
    """The inside of the first page on which `fit` succeeds, and what it made."""
    width, height = PAPERS[view.paper or "a4"]
    while True:
        inside = Box(0, 0, width, height).inset(_MARGIN)
        try:
            return inside, fit(inside.below(_NAME_LINE * name_line))
        except DoesNotFit as error:
            if view.paper:
                raise DoesNotFit(f"{error}; without --paper, the page grows to fit") from None
            if width == _LARGEST_SIDE:
                raise
            width, height = (min(side * _GROWTH, _LARGEST_SIDE) for side in (width, height))


def page_round(
    inside: Box, marks: list[Mark], filled: float, view: View, cropped: bool, name_line: bool
) -> Page:
    """The page with these marks, which take the height `filled` under any name line."""
    short = cropped and not view.paper
    foot = inside.y + _NAME_LINE * name_line + filled if short else inside.bottom
    head = _name_line(inside, view) if name_line else []
    return Page(inside.right + _MARGIN, foot + _MARGIN, [*head, *marks])


def _name_line(box: Box, view: View) -> list[Mark]:
    size = max(11, least_sizes(view).list_size)
    way, edge = (-1, box.right) if view.language.right_to_left else (1, box.x)
    align: Align = "left" if way > 0 else "right"
    marks: list[Mark] = []
    for key, start, end in ("name", 0, 0.62), ("date", 0.66, 1):
        label, y = view.wording.say(key), box.y + size
        x, stop = edge + way * start * box.width, edge + way * end * box.width
        taken = view.typeface.width(label, size) + 0.5 * size
        if taken > 0.8 * abs(stop - x):
            raise DoesNotFit(f"the wording {label!r} leaves no room to write; shorten it")
        marks.append(Text(x, y, label, size, align=align, colour=DARK_GREY))
        marks.append(Line(x + way * taken, y + 2, stop, y + 2, colour=GREY))
    return marks
