"""The table of a style that says how its cover looks."""

from typing import Any

from onceword.spec.look import parse_colour
from onceword.spec.option import Spec, option

Colour = tuple[int, int, int]


def _colour(help: str, **traits: Any) -> Any:
    return option("text", help, parse=parse_colour, **traits)


def _choice(help: str, *choices: str) -> Any:
    return option("text", help, choices=choices)


def _number(help: str, least: float, most: float) -> Any:
    return option("number", f"{help} From {least:g} to {most:g}.", least=least, most=most)


class CoverStyle(Spec):
    colour: Colour = _colour("The ground. Text takes whichever colour is easy to read on it.")
    dark: Colour = _colour("Text on a light colour.")
    light: Colour = _colour("Text on a dark colour, and the card behind the letters.")
    accent: Colour = _colour("The subtitle, the frame, ornaments and the badge.")
    panel: Colour = _colour("A band or card behind text.")
    markers: tuple[Colour, ...] = _colour("One for each word that is marked.", repeatable=True)
    pattern: str = _choice("What lies on the ground.", "none", "capsules", "rays")
    pictures: bool = option("switch", "The themes' pictures are scattered on the front.")
    frame: bool = option("switch", "A ruled frame runs round each face.")
    align: str = _choice("Where text stands.", "centre", "start")
    title_place: str = _choice("Where the title stands, against the art.", "above", "below")
    title_on: str = _choice("What lies behind the title.", "ground", "band", "card")
    subtitle_on: str = _choice("What lies behind the subtitle.", "same", "band")
    title_size: float = _number("The title's largest type, as a share of the width.", 0.05, 0.3)
    title_room: float = _number("The most that it takes of the height.", 0.1, 0.45)
    ornament: str = _choice("What stands under the title.", "none", "diamond", "bar")
    art_on: str = _choice("What lies behind the letters.", "card", "ground")
    art_width: float = _number("The width of the art, as a share of the text's.", 0.5, 1)
    cells: int = option("integer", "The letters across the art.", least=4, most=15)
    corners: float = _number("The radius of a card's corners, as a share of the width.", 0, 0.08)
    tilt: float = _number("The slant of a second card behind each, in degrees.", 0, 6)
