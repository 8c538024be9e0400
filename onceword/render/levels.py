"""The mark that tells a teacher the level of a sheet, and a pupil nothing."""

from onceword.render.drawing import GREY, Box, Circle, Curve, Group, Mark, polygon

_FROM_THE_EDGE = 23.0  # Outside any border, and within a printer's reach.
_HALF = 3.2


def level_mark(level: int, paper: Box) -> Mark:
    """A circle, a triangle or a square in the top right corner."""
    box = Box(paper.right - _FROM_THE_EDGE, _FROM_THE_EDGE, 0, 0).inset(-_HALF)
    shapes: list[Mark] = [
        Circle(*box.centre, _HALF, stroke=GREY),
        Curve(polygon([(box.centre[0], box.y), *box.corners[2:]]), stroke=GREY),
        Curve(polygon(box.corners), stroke=GREY),
    ]
    return Group("level", [shapes[level - 1]])
