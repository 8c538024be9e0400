"""The page's forms, from the declared options. Only their names and places are given here."""

import re
from collections.abc import Iterator
from functools import cache
from typing import Any

from onceword.catalog.builtin import builtin_names
from onceword.catalog.collections import every_collection
from onceword.catalog.languages import language_codes, load_language
from onceword.catalog.pictures import pictures
from onceword.catalog.presets import load_preset
from onceword.catalog.shapes import shape_names
from onceword.catalog.themes import themes
from onceword.core.files import MOST_MEGABYTES
from onceword.spec.book import BookSpec, SectionSpec
from onceword.spec.option import Option, Spec
from onceword.spec.puzzle import CheckSpec
from onceword.spec.style import load_style, style_names

SOURCES = ("words", "words_file", "pool", "theme", "collection", "passage", "numbers")

_PANELS = {
    "words": ("Words",),
    "rules": ("Grid and rules", "Placement", "Fill", "Solving"),
    "look": ("Help for the solver", "Appearance"),
    "details": ("Contents", "Printing"),
}
"""The headings that are folded away on each."""
_IN_VIEW = {
    "words": {"puzzles": "Number of puzzles", "count": "Words in each puzzle", "language": ""},
    "rules": {
        "preset": "Difficulty",
        "levels": "Levels of the same words",
        "size": "Grid size",
        "message": "Hidden message",
        "shape": "",
    },
    "look": {
        "style": "",
        "large_print": "",
        "list": "The list shows",
        "word_bank": "",
        "first_letters": "Mark first letters",
        "lowercase": "Small letters",
        "picture": "",
    },
    "details": {
        "title": "",
        "subtitle": "",
        "author": "",
        "trim": "Trim size",
        "paper": "",
        "instruction": "",
        "blurb": "Back cover text",
        "cover_colour": "Cover color",
        "pages": "Your own pages",
    },
}
"""The common options, with a publisher's name for any whose own is not that."""
_LABELS = {
    "isbn": "ISBN",
    "paper_colour": "Paper color",
    "cover_wrap": "Your own cover",
    "secret": "Secret words",
    "absent": "Absent words",
    "pin": "Pinned words",
    "exclude": "Earlier volumes",
    "without": "Pages to leave out",
    "words_file": "The words that were asked for",
    "expect": "Number of puzzles",
    "sensitive": "Report sensitive words",
} | {name: label for panel in _IN_VIEW.values() for name, label in panel.items() if label}
_WITH_THEIR_OWN_SCREEN = ("words", "pool", "theme", "collection", "worksheets", "wording")
_NOT_FOR_A_BROWSER = ("config", "scheduler", "jobs", "redo", "format", "sections", "words_file")
_SUGGESTED = {
    "trim": ["8.5x11", "8x10", "7x10", "6x9", "5.5x8.5", "5x8", "8.5x8.5", "a4", "a5"],
    "directions": ["all", "forward", "E,S", "any"],
    "size": ["10", "12", "15", "20", "smallest"],
}
_SHOWN_BY_THEIR_CHOICES = ("preset", "style", "shape", "picture", "list", "pages", "words_file")
_HELP = {
    "size": "Such as 15, or 12x20 for rows and columns, or smallest.",
    "count": "Each puzzle draws so many words from its list.",
    "cover_colour": "Such as #1d4e89.",
} | dict.fromkeys(_SHOWN_BY_THEIR_CHOICES, "")
"""Where that of the flag would not do."""
_LONG_TEXTS = ("blurb", "copyright", "passage", "fact")


def may_be_set(name: str, *, in_a_section: bool = False) -> bool:
    return name not in _NOT_FOR_A_BROWSER and not (in_a_section and name == "seed")


@cache
def catalog() -> dict[str, Any]:
    """All that the page needs to know, whatever the project."""
    in_view = {name: panel for panel, names in _IN_VIEW.items() for name in names}
    by_heading = {heading: panel for panel, headings in _PANELS.items() for heading in headings}
    fields = [
        _field(name, option, BookSpec)
        | {"panel": in_view.get(name) or by_heading[option.heading], "inView": name in in_view}
        | {"inSections": name in SectionSpec.options and may_be_set(name, in_a_section=True)}
        for name, option in BookSpec.options.items()
        if may_be_set(name) and name not in (*_WITH_THEIR_OWN_SCREEN, "strict")
    ]
    order = [*in_view]
    fields.sort(key=lambda each: order.index(str(each["name"])) if each["inView"] else len(order))
    checked = (each for each in CheckSpec.options.items() if each[0] not in ("words", "jobs"))
    return {
        "fields": fields,
        "checkFields": [_field(name, option, CheckSpec) for name, option in checked],
        "styles": [{"name": n, "about": load_style(n).description} for n in style_names()],
        "samples": [{"name": "hard", "about": ""}],
        "shapes": [{"name": name, "about": ""} for name in shape_names()],
        "pictures": [
            {"name": each.name, "about": " ".join([each.subject, *each.words])}
            for each in pictures()
        ],
        "themes": [{"name": each.name, "title": each.title, "about": ""} for each in themes()],
        "collections": [
            {"name": each.name, "title": each.title, "about": each.about}
            for each in every_collection()
        ],
        "sources": SOURCES,
        "mostMegabytes": MOST_MEGABYTES,
    }


def _field(name: str, option: Option, kind: type[Spec]) -> dict[str, Any]:
    default = option.default if isinstance(option.default, str | int) else ""
    return {
        "name": name,
        "label": _LABELS.get(name) or name.replace("_", " ").capitalize(),
        "kind": "long" if name in _LONG_TEXTS else option.kind,
        "help": _HELP.get(name, re.sub(r"\bN\b", "so many", option.help)),
        "heading": option.heading,
        "unset": option.unset or str(default),
        "least": option.least,
        "most": option.most,
        "choices": list(_choices(name, option)),
        "suggestions": _SUGGESTED.get(name, []),
        "repeatable": option.repeatable,
        "negatable": option.negatable,
        "spellings": option.spellings,
        "outputs": [output for output in kind.outputs if option.works_for(output)],
    }


def _choices(name: str, option: Option) -> Iterator[tuple[object, str]]:
    if name == "preset":
        presets = {each: load_preset(each) for each in builtin_names("configs", "presets")}
        rising = sorted(presets.items(), key=lambda p: (not p[1].rules.classic, p[1].size))
        yield from ((each, preset.about) for each, preset in rising)
    elif name == "language":
        languages = sorted(map(load_language, language_codes()), key=lambda each: each.name)
        yield from ((each.code, each.name) for each in languages)
    else:
        yield from ((each, str(each).replace("-", " ").capitalize()) for each in option.choices)
