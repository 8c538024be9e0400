"""The marks that make up a page, and their paths in any format. Units are points; y runs down."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import KW_ONLY, dataclass
from functools import cached_property
from math import cos, hypot, radians, sin
from typing import Literal, NamedTuple

from onceword.core.roles import Role
from onceword.render.typeface import Typeface

Colour = tuple[int, int, int]
"""Red, green and blue, each from 0 to 255."""

Point = tuple[float, float]
Align = Literal["left", "center", "right"]
SHARE_BEFORE: dict[Align, float] = {"left": 0, "center": 0.5, "right": 1}
"""How much of a width lies to the left of each alignment's anchor."""

BLACK: Colour = (0, 0, 0)
DARK_GREY: Colour = (85, 85, 85)
GREY: Colour = (140, 140, 140)
LIGHT_GREY: Colour = (224, 224, 224)
WHITE: Colour = (255, 255, 255)

INCH = 72.0
LEAST_TEXT = 7.0
LEAST_LINE = 0.75
CAP_MIDDLE = 0.345
"""How far the middle of a capital stands above the baseline, as a share of the type size."""

EMBLEM_SIDE = 1000

_KAPPA = 0.5523  # A cubic curve with handles this long is a quarter of a unit circle.


@dataclass(frozen=True)
class Box:
    x: float
    y: float
    width: float
    height: float

    @property
    def right(self) -> float:
        return self.x + self.width

    @property
    def bottom(self) -> float:
        return self.y + self.height

    @property
    def centre(self) -> Point:
        return self.x + self.width / 2, self.y + self.height / 2

    @property
    def corners(self) -> list[Point]:
        """Clockwise from the top left."""
        x, y, right, bottom = self.x, self.y, self.right, self.bottom
        return [(x, y), (right, y), (right, bottom), (x, bottom)]

    def inset(self, margin: float) -> "Box":
        """The box with a margin taken from every side."""
        return Box(
            self.x + margin, self.y + margin, self.width - 2 * margin, self.height - 2 * margin
        )

    def below(self, height: float) -> "Box":
        """The box with this much taken from its top."""
        return Box(self.x, self.y + height, self.width, self.height - height)


@dataclass(frozen=True)
class Text:
    """One line on the baseline `y`. If `turned`, it reads downwards, its letters' tops right."""

    x: float
    y: float
    text: str
    size: float
    bold: bool = False
    align: Align = "left"
    colour: Colour = BLACK
    turned: bool = False
    _: KW_ONLY
    typeface: Typeface

    def lead(self, width: float) -> float:
        """How far before its anchor a line of this width begins."""
        return width * SHARE_BEFORE[self.align]


@dataclass(frozen=True)
class Letters:
    """Rows of letters, each centred in a square cell. `x` and `y` are the top left corner."""

    x: float
    y: float
    cell: float
    rows: Sequence[Sequence[str | None]]
    size: float
    bold: bool = False
    colour: Colour = BLACK
    middle: float = CAP_MIDDLE
    _: KW_ONLY
    typeface: Typeface

    def baseline(self, row: int) -> float:
        return self.y + (row + 0.5) * self.cell + self.middle * self.size

    def sole_typeface(self) -> Typeface:
        return self.typeface.for_letters(set().union(*self.rows))

    def texts(self) -> Iterator[Text]:
        """The same letters, one by one."""
        typeface = self.sole_typeface()
        for r, row in enumerate(self.rows):
            for c, letter in enumerate(row):
                if letter:
                    x, y = self.x + (c + 0.5) * self.cell, self.baseline(r)
                    yield Text(
                        x,
                        y,
                        letter,
                        self.size,
                        self.bold,
                        "center",
                        self.colour,
                        typeface=typeface,
                    )


@dataclass(frozen=True)
class Line:
    """A straight line with round ends."""

    x1: float
    y1: float
    x2: float
    y2: float
    weight: float = LEAST_LINE
    stroke: Colour = BLACK
    fill: None = None


@dataclass(frozen=True)
class Rect:
    box: Box
    radius: float = 0
    fill: Colour | None = None
    stroke: Colour | None = BLACK
    weight: float = LEAST_LINE


@dataclass(frozen=True)
class Capsule:
    """The outline at `radius` round a line. An open end is cut square and left unstroked."""

    x1: float
    y1: float
    x2: float
    y2: float
    radius: float
    fill: Colour | None = None
    stroke: Colour | None = BLACK
    weight: float = LEAST_LINE
    open_start: bool = False
    open_end: bool = False


@dataclass(frozen=True)
class Circle:
    x: float
    y: float
    radius: float
    fill: Colour | None = None
    stroke: Colour | None = BLACK
    weight: float = LEAST_LINE


PathStep = tuple[Literal["move", "line", "curve", "close"], tuple[float, ...]]
"""An operator of a `Notation`, and the x and y of each of its points."""


@dataclass(frozen=True)
class Curve:
    """Any path. It is filled by the non-zero winding rule."""

    steps: tuple[PathStep, ...]
    fill: Colour | None = None
    stroke: Colour | None = BLACK
    weight: float = LEAST_LINE

    @property
    def box(self) -> Box:
        """Round its points, the handles among them."""
        numbers = [number for _, points in self.steps for number in points]
        xs, ys = numbers[::2], numbers[1::2]
        return Box(min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys))


@dataclass(frozen=True, eq=False)
class Emblem:
    """Closed curves within a square of `EMBLEM_SIDE`. A file holds each emblem once."""

    steps: tuple[PathStep, ...]


@dataclass(frozen=True)
class Stamp:
    """An emblem that fills a square box, turned clockwise about its centre by `turn` degrees."""

    box: Box
    emblem: Emblem
    colour: Colour = BLACK
    turn: float = 0
    ink: Box | None = None
    """Round what it draws, where that is known. The square's empty corners may lie outside."""

    @property
    def matrix(self) -> tuple[float, ...]:
        """From the emblem's square to the page, as PDF and SVG both write it."""
        scale, angle = self.box.width / EMBLEM_SIDE, radians(self.turn)
        a, b, half = scale * cos(angle), scale * sin(angle), EMBLEM_SIDE / 2
        x, y = self.box.centre
        return a, b, -b, a, x - (a - b) * half, y - (a + b) * half


@dataclass(frozen=True)
class Picture:
    """The bytes of an image file, cropped about its centre so that it fills the box."""

    box: Box
    data: bytes
    trimmed: bool = False
    """Its empty margins are cut away first."""


@dataclass(frozen=True)
class Group:
    """Marks that play one part together. It changes nothing in how they look."""

    role: Role
    marks: Sequence["Mark"]


Figure = Line | Rect | Capsule | Circle | Curve
PlainMark = Text | Letters | Figure | Stamp | Picture
Mark = PlainMark | Group


def ungrouped(marks: Iterable[Mark]) -> Iterator[PlainMark]:
    for mark in marks:
        if isinstance(mark, Group):
            yield from ungrouped(mark.marks)
        else:
            yield mark


class PdfPage(NamedTuple):
    """A page of a PDF file, at its own size in this box."""

    box: Box
    data: bytes
    at: int


@dataclass(frozen=True)
class Page:
    """Later marks cover earlier ones."""

    width: float
    height: float
    drawing: Sequence[Mark]
    own: Picture | PdfPage | None = None
    """The publisher's finished page, in the place of a drawing."""

    @cached_property
    def marks(self) -> list[PlainMark]:
        return list(ungrouped(self.drawing))


def arrow(
    start: Point,
    end: Point,
    head: float,
    stroke: Colour = BLACK,
    weight: float = LEAST_LINE,
    spread: float = 0.55,
) -> list[Line]:
    """A line with two barbs, `head` long and `spread` times that to either side."""
    (x1, y1), (x2, y2) = start, end
    scale = head / hypot(x2 - x1, y2 - y1)
    u, v = (x2 - x1) * scale, (y2 - y1) * scale
    barbs = [(x2 - u + side * v, y2 - v - side * u) for side in (-spread, spread)]
    return [Line(*point, x2, y2, weight, stroke) for point in (start, *barbs)]


def underline(box: Box, stroke: Colour = GREY, weight: float = LEAST_LINE) -> Line:
    """A line along the foot of a box."""
    return Line(box.x + weight / 2, box.bottom, box.right - weight / 2, box.bottom, weight, stroke)


def polygon(points: Sequence[Point]) -> tuple[PathStep, ...]:
    lines: list[PathStep] = [("line", point) for point in points[1:]]
    return ("move", points[0]), *lines, ("close", ())


def diamond(x: float, y: float, reach: float, colour: Colour) -> Curve:
    points = (x - reach, y), (x, y - reach), (x + reach, y), (x, y + reach)
    return Curve(polygon(points), colour, None)


class Notation(NamedTuple):
    """A format's path operators, as templates for the % operator."""

    move: str
    line: str
    curve: str
    close: str


def path_of(figure: Figure | Emblem, pen: Notation) -> str:
    match figure:
        case Line(x1, y1, x2, y2):
            return pen.move % (x1, y1) + pen.line % (x2, y2)
        case Circle(x, y, radius):
            return _capsule(Capsule(x, y, x, y, radius), pen)
        case Capsule():
            return _capsule(figure, pen)
        case Rect():
            return _rectangle(figure, pen)
        case Curve(steps) | Emblem(steps):
            return "".join(getattr(pen, operator) % points for operator, points in steps)


def _capsule(capsule: Capsule, pen: Notation) -> str:
    x1, y1, x2, y2, radius = capsule.x1, capsule.y1, capsule.x2, capsule.y2, capsule.radius
    length = hypot(x2 - x1, y2 - y1)
    u, v = ((x2 - x1) * radius / length, (y2 - y1) * radius / length) if length else (radius, 0)
    return (
        pen.move % (x1 + v, y1 - u)
        + pen.line % (x2 + v, y2 - u)
        + (pen.move % (x2 - v, y2 + u) if capsule.open_end else _cap(x2, y2, u, v, pen))
        + pen.line % (x1 - v, y1 + u)
        + ("" if capsule.open_start else _cap(x1, y1, -u, -v, pen))
    )


def _cap(x: float, y: float, u: float, v: float, pen: Notation) -> str:
    """Half a circle about (x, y) that bulges towards (u, v)."""
    return _quarter(x, y, v, -u, pen) + _quarter(x, y, u, v, pen)


def _quarter(x: float, y: float, u: float, v: float, pen: Notation) -> str:
    """A quarter circle about (x, y), clockwise from the offset (u, v)."""
    ku, kv = _KAPPA * u, _KAPPA * v
    return pen.curve % (x + u - kv, y + v + ku, x - v + ku, y + u + kv, x - v, y + u)


def _rectangle(rect: Rect, pen: Notation) -> str:
    radius = min(rect.radius, rect.box.width / 2, rect.box.height / 2)
    inner = rect.box.inset(radius)
    path = pen.move % (inner.x, rect.box.y)
    for x, y, u, v in (
        (inner.right, inner.y, 0, -radius),
        (inner.right, inner.bottom, radius, 0),
        (inner.x, inner.bottom, 0, radius),
        (inner.x, inner.y, -radius, 0),
    ):
        path += pen.line % (x + u, y + v) + (_quarter(x, y, u, v, pen) if radius else "")
    return path + pen.close
