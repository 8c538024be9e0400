"""A few of the book's own pages, drawn small."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from onceword.books.cover.jacket import Jacket
from onceword.books.pages.leaves import Pages
from onceword.books.pages.preflight import extent_of, holds
from onceword.render.drawing import (
    INCH,
    SHARE_BEFORE,
    WHITE,
    Box,
    Capsule,
    Circle,
    Curve,
    Letters,
    Line,
    Mark,
    Page,
    Picture,
    PlainMark,
    Rect,
    Stamp,
    Text,
)

LEAST_HEIGHT = 1.3 * INCH
_GAP = 0.07  # Of a sample's width.


def sample_indices(pages: Pages, chosen: int | None) -> list[int]:
    """The first puzzle or the chosen one, another from the middle, and a page of solutions."""
    puzzles = [index for index, leaf in enumerate(pages.leaves) if leaf.kind == "puzzle"]
    first = pages.index_of("puzzle", chosen)
    others = [index for index in puzzles if index != first]
    return [first, *others[len(others) // 2 :][:1], pages.index_of("solution")]


def row_height(jacket: Jacket, count: int, width: float) -> float:
    """Of so many samples that fill a width."""
    across, down = jacket.edition.trim
    return width / (count + _GAP * (count - 1)) * down / across


def sample_row(jacket: Jacket, pages: Sequence[Page], box: Box) -> Iterator[Mark]:
    """They take no roles, so none is read as a puzzle."""
    spread = len(pages) + _GAP * (len(pages) - 1)
    scale = min(box.height / pages[0].height, box.width / spread / pages[0].width)
    width, height = scale * pages[0].width, scale * pages[0].height
    lead = SHARE_BEFORE[jacket.align]
    x, y = box.x + lead * (box.width - spread * width), box.centre[1] - height / 2
    for page in pages[::-1] if jacket.edition.bound_on_right else pages:
        paper, whole = Box(x, y, width, height), Box(0, 0, page.width, page.height)
        yield Rect(paper, 0, WHITE, None)
        yield from (_shrunk(m, x, y, scale) for m in page.marks if holds(whole, extent_of(m)))
        yield Rect(paper, stroke=jacket.style.dark)
        x += (1 + _GAP) * width


def _shrunk(mark: PlainMark, left: float, top: float, scale: float) -> PlainMark:
    def at(x: float, y: float) -> tuple[float, float]:
        return left + scale * x, top + scale * y

    def box_of(box: Box) -> Box:
        return Box(*at(box.x, box.y), scale * box.width, scale * box.height)

    def path(numbers: Sequence[float]) -> tuple[float, ...]:
        return tuple((top if n % 2 else left) + scale * each for n, each in enumerate(numbers))

    if isinstance(mark, Stamp | Picture):
        return replace(mark, box=box_of(mark.box))
    if isinstance(mark, Text | Letters):
        x, y = at(mark.x, mark.y)
        mark = replace(mark, x=x, y=y, size=scale * mark.size)
        return replace(mark, cell=scale * mark.cell) if isinstance(mark, Letters) else mark
    mark = replace(mark, weight=scale * mark.weight)
    match mark:
        case Rect():
            return replace(mark, box=box_of(mark.box), radius=scale * mark.radius)
        case Curve():
            return replace(mark, steps=tuple((step, path(points)) for step, points in mark.steps))
        case Circle():
            x, y = at(mark.x, mark.y)
            return replace(mark, x=x, y=y, radius=scale * mark.radius)
        case Line() | Capsule():
            x1, y1, x2, y2 = path((mark.x1, mark.y1, mark.x2, mark.y2))
            mark = replace(mark, x1=x1, y1=y1, x2=x2, y2=y2)
            return replace(mark, radius=scale * mark.radius) if isinstance(mark, Capsule) else mark
