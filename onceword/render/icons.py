"""The outlines of the built-in pictures, from the icon fonts that qtawesome ships."""

import json
from functools import cache
from importlib.metadata import distribution
from pathlib import Path
from typing import NamedTuple

import uharfbuzz as hb

from onceword.catalog.pictures import load_builtin
from onceword.render.drawing import EMBLEM_SIDE, Emblem, PathStep, Point

_FILE_STEMS = {"fa": "fontawesome6-solid-webfont", "mdi": "materialdesignicons6-webfont"}
_SAMPLES = 3
"""At so many points a curve is measured. Its handles would overstate it."""


class Icon(NamedTuple):
    emblem: Emblem
    outline: tuple[Point, ...]
    """Points along its edge, from its centre, as shares of the emblem's side."""


@cache
def icon_of(picture: str) -> Icon:
    """The picture centred in an emblem's square, which its longer side fills."""
    drawn = _glyph(*load_builtin(picture).icon.split(":"))
    points = _along(drawn)
    xs, ys = zip(*points, strict=True)
    side = max(max(xs) - min(xs), max(ys) - min(ys))
    middle_x, middle_y = (max(xs) + min(xs)) / 2, (max(ys) + min(ys)) / 2

    def centred(x: float, y: float) -> Point:
        return (x - middle_x) / side, (middle_y - y) / side

    def placed(numbers: tuple[float, ...]) -> tuple[float, ...]:
        shares = (share for point in _paired(numbers) for share in centred(*point))
        return tuple((0.5 + share) * EMBLEM_SIDE for share in shares)

    emblem = Emblem(tuple((operator, placed(numbers)) for operator, numbers in drawn))
    return Icon(emblem, tuple(centred(*point) for point in points))


def _glyph(icon_set: str, name: str) -> list[PathStep]:
    font, codes = _icon_font(icon_set)
    steps: list[PathStep] = []
    draw = hb.DrawFuncs()
    draw.set_move_to_func(lambda *args: steps.append(("move", args[:-1])))
    draw.set_line_to_func(lambda *args: steps.append(("line", args[:-1])))
    draw.set_cubic_to_func(lambda *args: steps.append(("curve", args[:-1])))
    draw.set_close_path_func(lambda _: steps.append(("close", ())))
    font.draw_glyph(font.get_nominal_glyph(int(codes[name], 16)), draw, None)
    return steps


@cache
def _icon_font(icon_set: str) -> tuple[hb.Font, dict[str, str]]:
    """A font, and each icon's code in hex. Importing qtawesome would need Qt."""
    folder = Path(str(distribution("qtawesome").locate_file("qtawesome/fonts")))
    stem = _FILE_STEMS[icon_set]
    font, codes = max(folder.glob(f"{stem}-*.ttf")), max(folder.glob(f"{stem}-charmap-*.json"))
    return hb.Font(hb.Face(font.read_bytes())), json.loads(codes.read_bytes())


def _along(steps: list[PathStep]) -> list[Point]:
    """Points on the inked path. The fonts hold stray moves, which draw nothing."""
    points: list[Point] = []
    start = 0.0, 0.0
    for operator, numbers in steps:
        ahead = _paired(numbers)
        if operator == "curve":
            points += (_on_curve([start, *ahead], n / _SAMPLES) for n in range(_SAMPLES + 1))
        elif operator == "line" and ahead != [start]:
            points += start, *ahead
        start = ahead[-1] if ahead else start
    return points


def _on_curve(handles: list[Point], share: float) -> Point:
    (x0, y0), (x1, y1), (x2, y2), (x3, y3) = handles
    rest = 1 - share
    a, b, c, d = rest**3, 3 * rest**2 * share, 3 * rest * share**2, share**3
    return a * x0 + b * x1 + c * x2 + d * x3, a * y0 + b * y1 + c * y2 + d * y3


def _paired(numbers: tuple[float, ...]) -> list[Point]:
    return list(zip(numbers[::2], numbers[1::2], strict=True))
