"""The rules of a puzzle: its directions, its longest step, and whether words wrap."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from onceword.core.errors import InputError

Step = tuple[int, int]
"""The offset from one letter to the next: rows down, columns right."""

Directions = Literal["all", "any"] | tuple[str, ...]

COMPASS: dict[str, Step] = {
    "N": (-1, 0),
    "NE": (-1, 1),
    "E": (0, 1),
    "SE": (1, 1),
    "S": (1, 0),
    "SW": (1, -1),
    "W": (0, -1),
    "NW": (-1, -1),
}
COMPASS_NAMES = {step: name for name, step in COMPASS.items()}
FORWARD = ("NE", "E", "SE", "S")


@dataclass(frozen=True)
class Rules:
    """Where a word may run. `directions` is "all", "any" or some compass names."""

    directions: Directions = "all"
    wrap: bool = False
    max_step: int | None = None

    def __post_init__(self) -> None:
        if self.max_step is not None and not self.any_angle:
            raise InputError("--max-step needs --directions any", kind="option", option="max_step")

    @property
    def any_angle(self) -> bool:
        return self.directions == "any"

    @property
    def classic(self) -> bool:
        """Whether words run along the compass and stop at the edge."""
        return not (self.wrap or self.any_angle)

    @property
    def compass(self) -> tuple[str, ...]:
        """The names of the compass directions that are allowed."""
        return self.directions if isinstance(self.directions, tuple) else tuple(COMPASS)


def parse_directions(given: str | Iterable[str], *, right_to_left: bool = False) -> Directions:
    """The directions meant by "all", "any", "forward" or a list of compass names."""
    several = isinstance(given, Iterable) and not isinstance(given, str)
    text = ",".join(map(str, given)) if several else str(given)
    names = re.findall(r"[^\s,;]+", text.upper())
    if names == ["ANY"]:
        return "any"
    if names == ["FORWARD"]:
        return mirrored(FORWARD) if right_to_left else FORWARD
    if names == ["ALL"] or set(names) == set(COMPASS):
        return "all"
    if not names or not set(names) <= set(COMPASS):
        raise InputError(
            f"{text!r} is not all, forward, any or a list of the names {', '.join(COMPASS)}"
        )
    return tuple(name for name in COMPASS if name in names)


def mirrored(directions: Directions) -> Directions:
    """The directions with east and west swapped."""
    if isinstance(directions, str):
        return directions
    return parse_directions(name.translate(str.maketrans("EW", "WE")) for name in directions)
