"""The table of a style that says how its cover looks."""

from onceword.spec.look import parse_colour
from onceword.spec.option import Spec, option


class CoverStyle(Spec):
    colour: tuple[int, int, int] = option("text", "The ground.", parse=parse_colour)
