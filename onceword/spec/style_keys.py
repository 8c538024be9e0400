"""The kinds of key that the tables of a style are made of."""

from typing import Any

from onceword.spec.look import parse_colour
from onceword.spec.option import option

Colour = tuple[int, int, int]


def colour_key(help: str, *, repeatable: bool = False) -> Any:
    return option("text", help, parse=parse_colour, repeatable=repeatable)


def choice_key(help: str, *choices: str) -> Any:
    return option("text", help, choices=choices)


def number_key(help: str, least: float, most: float) -> Any:
    return option("number", f"{help} From {least:g} to {most:g}.", least=least, most=most)
