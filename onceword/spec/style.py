"""A style: the whole look of pages and covers, read from one TOML file.

Each table is a spec, so a key is declared once, with its help. What a file leaves out is as in
`plain`.
"""

import json
from collections.abc import Iterator
from dataclasses import dataclass, replace
from difflib import get_close_matches
from functools import cache
from typing import Any, get_type_hints

from onceword.catalog.builtin import builtin_names, builtin_text
from onceword.catalog.fonts import located_font
from onceword.core.errors import InputError
from onceword.core.files import Source
from onceword.spec.config import Config, parse_config
from onceword.spec.cover_style import CoverStyle
from onceword.spec.edge import checked, read_config
from onceword.spec.look import PLAIN
from onceword.spec.option import Spec, option
from onceword.spec.style_keys import Colour, choice_key, colour_key, ink_key, number_key

_LIGHTEST_LINE, _LIGHTEST_TEXT = 230, 170  # Out of 255. A press loses a grey of under 10%.


class Colours(Spec):
    accent: Colour = ink_key("Frames, bands, badges, rules and ornaments.", _LIGHTEST_LINE)
    quiet: Colour = ink_key("Captions, rules of play and the footer.", _LIGHTEST_TEXT)
    tint: Colour = colour_key("The ground of light bands, the fact box and a bleeding border.")
    picture: Colour = ink_key("Built-in pictures.", _LIGHTEST_LINE)


class TypeStyle(Spec):
    font: Source = option(
        "file", "A built-in family, or a font file beside this one.", locate=located_font
    )
    weight: int = option("integer", "400 is regular, and 700 bold.", least=1, most=1000)


class TextStyle(TypeStyle):
    bold_weight: int = option("integer", "The weight of bold text.", least=1, most=1000)
    scale: float = number_key("The size of running text, against the usual.", 0.7, 1.4)
    least: float = number_key(
        "Lists, rules and keys are no smaller, in points, if there is room.", 7, 24
    )


class TitleStyle(TypeStyle):
    scale: float = number_key("The size of titles, against the usual.", 0.6, 1.6)
    align: str = choice_key("Where titles stand.", "centre", "start")
    band: str = choice_key("The ground behind a puzzle's title.", "none", "tint", "solid")
    number: str = choice_key(
        "A puzzle's number: on a ruled line, as a label over the title, or in a badge.",
        "line",
        "label",
        "badge",
    )
    ornament: str = choice_key(
        "What stands under the titles of text pages.", "rule", "diamond", "bar", "dots"
    )


class GridStyle(TypeStyle):
    letters: float = number_key("The size of the letters, as a share of the cell.", 0.4, 0.8)
    frame: float = number_key("The weight of a full page's frame, in points.", 0.75, 4)
    ruled: bool = option("switch", "A second, thin line inside the frame.")
    corners: float = number_key("The radius of the frame's corners, in cells.", 0, 0.6)


class ListStyle(TypeStyle):
    largest: float = number_key("The largest type of a list, in points.", 7, 30)
    capitals: bool = option("switch", "Words are listed in capitals.")
    ticks: str = choice_key("What a solver ticks.", "none", "ring", "box")
    even: bool = option("switch", "Columns are of one width, and span the grid.")


class PageStyle(Spec):
    margin: float = number_key("More room round the page, as a share of its width.", 0, 0.08)
    footer: str = choice_key("Where the page number stands.", "corner", "centre")
    opening: str = choice_key(
        "The dress of the title page and of dividers.", "none", "frame", "band", "border"
    )
    pictures: bool = option("switch", "A theme or a title brings its picture.")
    border: bool = option("switch", "Those pictures also run round the page.")


class FactStyle(Spec):
    box: str = choice_key("How a fact is set off.", "rules", "frame", "tint")


@dataclass(frozen=True)
class Style:
    description: str
    colours: Colours
    text: TextStyle
    title: TitleStyle
    grid: GridStyle
    list: ListStyle
    page: PageStyle
    fact: FactStyle
    cover: CoverStyle

    def plainer(self) -> Iterator["Style"]:
        """The style itself, and then with less and less of what takes room from a grid."""
        plain = load_style(PLAIN)
        unbordered = replace(self, page=replace(self.page, margin=0, border=False))
        bare = replace(
            unbordered,
            text=replace(self.text, scale=min(1, self.text.scale), least=plain.text.least),
            title=replace(plain.title, font=self.title.font, weight=self.title.weight),
            grid=replace(self.grid, ruled=False, frame=min(self.grid.frame, plain.grid.frame)),
            list=replace(self.list, capitals=False),
            page=replace(unbordered.page, pictures=False, opening="none"),
        )
        narrow = replace(bare, list=replace(plain.list, ticks=self.list.ticks))
        yield from dict.fromkeys([self, unbordered, bare, narrow])


@cache
def _tables() -> dict[str, type[Spec]]:
    return {name: kind for name, kind in get_type_hints(Style).items() if kind is not str}


def style_names() -> tuple[str, ...]:
    return builtin_names("configs", "styles")


def load_style(style: Source) -> Style:
    """A built-in style by its name, or the one in a file by its `Path`."""
    return _builtin(style) if isinstance(style, str) else _style_of(read_config(style))


def style_text(style: Source) -> str:
    """The style as a whole TOML file, with each key explained."""
    load_style(style)
    config = _builtin_config(style) if isinstance(style, str) else read_config(style)
    return "\n".join(_lines(config)) + "\n"


@cache
def _builtin(name: str) -> Style:
    return _style_of(_builtin_config(name))


@cache
def _builtin_config(name: str) -> Config:
    return parse_config(builtin_text("configs", "styles", name, "toml"), name)


def _style_of(config: Config) -> Style:
    for key, value in config.values.items():
        if fault := _why_no_table(key, value):
            raise InputError(f"{config.where(key)}: {fault}", kind="option", option="style")
    plain = _builtin_config(PLAIN)
    tables: dict[str, Any] = {
        name: kind(**_values(plain, name) | _values(config, name))
        for name, kind in _tables().items()
    }
    return Style(config.values.get("description", ""), **tables)


def _why_no_table(key: str, value: object) -> str:
    if key == "description":
        return "" if isinstance(value, str) else "the description must be text"
    if key not in _tables():
        near = "".join(f"did you mean {n}? " for n in get_close_matches(key, _tables(), 1))
        return f"a style has no {key!r}; {near}its tables are {', '.join(_tables())}"
    return "" if isinstance(value, dict) else f"write {key} as a table, under a line [{key}]"


def _values(config: Config, table: str) -> dict[str, Any]:
    def place(key: str) -> str:
        return f"{config.where(f'{table}.{key}')}: {key}"

    return checked(_tables()[table], config.values.get(table, {}), place, config.folder)


def _lines(config: Config) -> Iterator[str]:
    yield f"description = {_toml(config.values.get('description', ''))}"
    for name, kind in _tables().items():
        values = _builtin_config(PLAIN).values[name] | config.values.get(name, {})
        yield f"\n[{name}]"
        for key, each in kind.options.items():
            choices = f" One of {', '.join(each.choices)}." if each.choices else ""
            yield f"# {each.help}{choices}\n{key} = {_toml(values[key])}"


def _toml(value: object) -> str:
    """JSON writes text, numbers, switches and lists as TOML does."""
    return json.dumps(value, ensure_ascii=False)
