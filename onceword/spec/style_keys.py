"""The kinds of key that the tables of a style are made of."""

from typing import Any

from onceword.core.errors import InputError
from onceword.spec.look import parse_colour
from onceword.spec.option import option

Colour = tuple[int, int, int]


def colour_key(help: str, *, repeatable: bool = False) -> Any:
    return option("text", help, parse=parse_colour, repeatable=repeatable)


def ink_key(help: str, lightest: int) -> Any:
    """A colour that must show on white paper."""

    def parse(text: str) -> Colour:
        if brightness(colour := parse_colour(text)) > lightest:
            raise InputError(f"{text} is too pale to be seen on the page; choose a darker colour")
        return colour

    return option("text", help, parse=parse)


def brightness(colour: Colour) -> float:
    red, green, blue = colour
    return 0.3 * red + 0.59 * green + 0.11 * blue


def choice_key(help: str, *choices: str) -> Any:
    return option("text", help, choices=choices)


def number_key(help: str, least: float, most: float) -> Any:
    return option("number", f"{help} From {least:g} to {most:g}.", least=least, most=most)
