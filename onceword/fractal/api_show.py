"""Show a fractal puzzle's sheet, a window of any level, or a word's descent."""

import os
from dataclasses import replace
from typing import Unpack

from onceword.core.budget import Budget
from onceword.core.captions import digits
from onceword.core.errors import InputError
from onceword.core.files import Source, check_destination, write_atomically
from onceword.core.limits import check_count
from onceword.core.option import checked, only
from onceword.core.options import parse_size
from onceword.fractal import sections
from onceword.fractal.api_output import whole, written
from onceword.fractal.api_solve import Subject, load
from onceword.fractal.file import words_from
from onceword.fractal.puzzle import DEEPEST_LEVEL, LARGEST_WINDOW, Fractal
from onceword.fractal.sections import Section
from onceword.fractal.solving import first_level_of, solve
from onceword.fractal.view_options import FORMATS, PartOptions, ShowOptions, parse_place
from onceword.render.view import View
from onceword.spec.settings import Settings
from onceword.writers import format_for, view_for

_USUAL_WINDOW = 30


def show(subject: Subject, path: Source | None = None, **options: Unpack[ShowOptions]) -> bytes:
    """The sheet; or with `level`, `at` or `size` a window; or with `word` that word's descent.

    The content comes back, as UTF-8 text by default, and is also written to any `path`.
    """
    settings = checked(options, ShowOptions)
    format = format_for(path, settings, FORMATS)
    _refuse_mixtures(settings, format)
    if path:
        inputs = (subject, settings.get("font"))
        check_destination(path, [file for file in inputs if isinstance(file, str | os.PathLike)])
    fractal = load(subject, encoding=settings.get("encoding", "utf-8"))
    if only(settings, PartOptions):
        view = view_for({"name_line": False} | settings, "en")
        part = _descent if "word" in settings else _window
        content = written([part(fractal, settings, view)], format, view)
    else:
        content = whole(fractal, format, settings)
    if path:
        write_atomically(path, content)
    return content


def _refuse_mixtures(settings: Settings, format: str) -> None:
    parts = [f"--{name}" for name in only(settings, PartOptions)]
    if "word" in settings and len(parts) > 1:
        raise InputError("--word picks its own windows; leave out --level, --at and --size")
    for name in ("solution", "hide_rules"):
        if parts and settings.get(name):
            raise InputError(f"--{name.replace('_', '-')} is for the sheet, not for {parts[0]}")
    if parts and format == "json":
        raise InputError(f"{parts[0]} is shown as text, pdf, svg or png, not as json")


def _descent(fractal: Fractal, settings: Settings, view: View) -> Section:
    words = words_from([settings["word"]], fractal.rules)
    if not words:
        raise InputError("--word: the word has no letters")
    solved = solve(replace(fractal, words=words), Budget(settings.get("time_limit")))
    [word] = solved.words
    if word.level is None:
        raise InputError(f"{word.letters} never appears, on any level, so it has no descent")
    section = sections.word_descent(solved.fractal, word, view)
    return replace(section, entries=[*section.entries, *solved.notes])


def _window(fractal: Fractal, settings: Settings, view: View) -> Section:
    top, level = first_level_of(fractal), settings.get("level", fractal.level)
    check_count(level, DEEPEST_LEVEL, "levels")
    if level < top.level:
        raise InputError(f"the levels above {top.level} cannot be worked out from this grid")
    row, col = parse_place(settings.get("at", (1, 1)))
    height, width = parse_size(settings["size"]) if "size" in settings else (None, None)
    last_row, last_col = top.size_at(level)
    rows = _span(row, height, last_row, f"level {level}", "row")
    cols = _span(col, width, last_col, f"level {level}", "column")
    return sections.window(top, level, (row - 1, col - 1), top.window(level, rows, cols), view)


def _span(first: int, length: int | None, last: int, level: str, line: str) -> range:
    """The lines from `first`, counted from 0. With no `length`, they stop at the edge."""
    length = length or max(1, min(_USUAL_WINDOW, last - first + 1))
    check_count(length, LARGEST_WINDOW, f"{line}s in a window")
    if first + length - 1 > last:
        raise InputError(f"the window runs past the last {line} of {level}, {line} {digits(last)}")
    return range(first - 1, first - 1 + length)
