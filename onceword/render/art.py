"""Which pictures go with a puzzle or a book, and their marks in a box."""

from dataclasses import dataclass
from functools import lru_cache
from math import cos, radians, sin
from pathlib import Path

from onceword.catalog.picture_titles import picture_for_title
from onceword.catalog.pictures import NO_PICTURE, stock_pictures, with_companions
from onceword.render.drawing import Box, Colour, Mark, Picture, Stamp
from onceword.render.icons import icon_of
from onceword.render.view import View


@dataclass(frozen=True)
class Art:
    """A main picture and its companions. The main one is a built-in's name, or an image's bytes."""

    main: str | bytes
    companions: tuple[str, ...]
    aspect: float
    """The main picture's width over its height."""

    def marks(self, box: Box, colour: Colour, index: int = 0, turn: float = 0) -> list[Mark]:
        """The main picture, or from 1 on each companion in turn, whole and centred in the box.

        `turn` is in degrees, clockwise. An image stays upright, in its own colours.
        """
        shown = self.companions[(index - 1) % len(self.companions)] if index else self.main
        if isinstance(shown, bytes):
            height = min(box.height, box.width / self.aspect)
            return [Picture(_centred(box, height * self.aspect, height), shown, trimmed=True)]
        across, down = _reach(shown, turn)
        side = min(box.width / across, box.height / down)
        ink = _centred(box, side * across, side * down)
        return [Stamp(_centred(box, side, side), icon_of(shown).emblem, colour, turn, ink)]


def art_for(view: View, title: str) -> Art | None:
    """The stated picture; or, if the style has pictures, that of the theme or of the title."""
    if view.picture == NO_PICTURE:
        return None
    if isinstance(view.picture, str):
        return builtin_art(view.picture)
    if view.picture:
        return _image(Path(view.picture))
    if not view.design.page.pictures:
        return None
    if view.usual_pictures:
        return _builtin(*view.usual_pictures)
    name = picture_for_title(title, view.language.code)
    return builtin_art(name) if name else None


def builtin_art(name: str) -> Art:
    return _builtin(*with_companions(name))


def stock_art() -> Art:
    """Pictures that suit any puzzle."""
    return _builtin(*stock_pictures())


def _builtin(main: str, *companions: str) -> Art:
    across, down = _reach(main, 0)
    return Art(main, companions, across / down)


def _image(file: Path) -> Art:
    from onceword.render.pictures import read_image

    data, aspect = read_image(file)
    return Art(data, stock_pictures(), aspect)


@lru_cache(maxsize=1 << 12)
def _reach(picture: str, turn: float) -> tuple[float, float]:
    """The least width and height about its centre that hold the turned picture, in its sides."""
    a, b, outline = cos(radians(turn)), sin(radians(turn)), icon_of(picture).outline
    return (
        2 * max(abs(a * x - b * y) for x, y in outline),
        2 * max(abs(b * x + a * y) for x, y in outline),
    )


def _centred(box: Box, width: float, height: float) -> Box:
    x, y = box.centre
    return Box(x - width / 2, y - height / 2, width, height)
