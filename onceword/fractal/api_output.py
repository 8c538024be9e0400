"""Write a fractal puzzle: its file, or its sheet and solution."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Unpack

from onceword.core.budget import Budget
from onceword.core.errors import InputError
from onceword.core.files import Source, write_atomically
from onceword.core.limits import check_count
from onceword.core.option import checked
from onceword.fractal import sections
from onceword.fractal.api_solve import load
from onceword.fractal.file import dump_fractal
from onceword.fractal.puzzle import LARGEST_GRID, Fractal
from onceword.fractal.sections import Section
from onceword.fractal.solving import first_level_of, solve
from onceword.fractal.text import sections_text
from onceword.fractal.view_options import FORMATS, FractalViewOptions
from onceword.render.view import View
from onceword.spec.settings import Settings
from onceword.writers import drawn, format_for, view_for


def dumps(fractal: Fractal, **options: Unpack[FractalViewOptions]) -> bytes:
    """The content of the puzzle's file in some `format`, text by default. Text is UTF-8."""
    settings = checked(options, FractalViewOptions)
    return whole(load(fractal), format_for(None, settings, FORMATS), settings)


def save(fractal: Fractal, path: Source, **options: Unpack[FractalViewOptions]) -> None:
    """Write the puzzle, whole or not at all, in the format that the file's extension names."""
    settings = checked(options, FractalViewOptions)
    write_atomically(path, whole(load(fractal), format_for(path, settings, FORMATS), settings))


def whole(fractal: Fractal, format: str, settings: Settings) -> bytes:
    """The puzzle's file, or its sheet with any solution."""
    hidden = bool(settings.get("hide_rules") and fractal.rules)
    shown = _without_rules(fractal) if hidden else fractal
    if format == "json":
        return dump_fractal(shown).encode()
    view = view_for(settings, "en")
    content = [sections.sheet(shown, view, fractal.block if hidden else None)]
    if view.solution:
        solved = solve(fractal, Budget(settings.get("time_limit")))
        content.append(sections.solution(solved, view, with_rules=hidden))
    return written(content, format, view)


def written(content: Sequence[Section], format: str, view: View) -> bytes:
    if format == "text":
        return sections_text(content, view).encode()
    from onceword.fractal.pages import section_pages

    pages = [
        page
        for index, section in enumerate(content)
        for page in section_pages(
            section, view, cropped=format != "pdf", name_line=view.name_line and not index
        )
    ]
    return drawn(format, pages, view, content[0].title)


def _without_rules(fractal: Fractal) -> Fractal:
    """Level 2 alone. The seed goes too, as the rules could be made again from it."""
    top = first_level_of(fractal)
    if top.level > 2:
        raise InputError(f"--hide-rules shows level 2, and this puzzle starts on level {top.level}")
    check_count(max(top.size_at(2)), LARGEST_GRID, "rows or columns on level 2")
    grid = top.grid if top.level == 2 else top.expanded(top.grid)
    return replace(top, rules={}, grid=grid, level=2, seed=None)
