"""A fractal puzzle as a file: its sheet, a window of any level, or a word's descent."""

from collections.abc import Sequence
from dataclasses import replace

from onceword.core.budget import Budget
from onceword.core.captions import digits
from onceword.core.errors import InputError
from onceword.core.files import Source
from onceword.core.limits import check_count
from onceword.fractal import sections, solving
from onceword.fractal.file import dump_fractal, words_from
from onceword.fractal.puzzle import DEEPEST_LEVEL, LARGEST_GRID, Fractal, FractalSolution
from onceword.fractal.recovering import recover
from onceword.fractal.sections import Section
from onceword.fractal.spec import FORMATS, FractalShowSpec
from onceword.fractal.text import sections_text
from onceword.render.view import View, view_for
from onceword.writers import drawn, format_for

_USUAL_WINDOW, _LARGEST_WINDOW = 30, 200


def shown(fractal: Fractal, spec: FractalShowSpec, path: Source | None) -> bytes:
    """The content of a file in the format that the spec or else `path` names."""
    format = format_for(path, spec.format, FORMATS)
    parts = {"--level": spec.level, "--at": spec.at, "--size": spec.size, "--word": spec.word}
    if not (flags := [flag for flag, value in parts.items() if value is not None]):
        return _whole(fractal, format, spec)
    _refuse_mixtures(spec, flags)
    view = view_for(replace(spec, name_line=bool(spec.name_line)), "en")
    part = _window if spec.word is None else _descent
    return _written([part(fractal, spec, view)], format, view)


def _refuse_mixtures(spec: FractalShowSpec, flags: list[str]) -> None:
    if spec.word is not None and len(flags) > 1:
        fault = "--word picks its own windows; leave out --level, --at and --size"
    elif spec.solution or spec.hide_rules:
        flag = "--solution" if spec.solution else "--hide-rules"
        fault = f"{flag} is for the sheet, not for {flags[0]}"
    else:
        return
    raise InputError(fault, kind="option")


def _whole(fractal: Fractal, format: str, spec: FractalShowSpec) -> bytes:
    """The puzzle's file, or its sheet with any solution."""
    hidden = bool(spec.hide_rules and fractal.rules)
    puzzle = _without_rules(fractal) if hidden else fractal
    if format == "json":
        return dump_fractal(puzzle).encode()
    view = view_for(spec, "en")
    content = [sections.sheet(puzzle, view, fractal.block if hidden else None)]
    if view.solution:
        solved = _solved(fractal, Budget(spec.time_limit))
        content.append(sections.solution(solved, view, with_rules=not puzzle.rules))
    return _written(content, format, view)


def _solved(fractal: Fractal, budget: Budget) -> FractalSolution:
    """The answers. A solver's copy first has its rules recovered, and any doubts are noted."""
    if fractal.rules:
        return solving.solve(fractal, budget)
    recovery = recover(fractal, budget)
    solved = solving.solve(recovery.fractal, budget)
    return replace(solved, notes=(*recovery.notes, *solved.notes))


def _written(content: Sequence[Section], format: str, view: View) -> bytes:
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
    return drawn(format, pages, content[0].title)


def _without_rules(fractal: Fractal) -> Fractal:
    top = fractal.at_first_level()
    if top.level > 2:
        fault = f"--hide-rules shows level 2, and this puzzle starts on level {top.level}"
        raise InputError(fault, option="hide_rules")
    check_count(max(top.size_at(2)), LARGEST_GRID, "rows or columns on level 2", "hide_rules")
    return top.without_rules()


def _descent(fractal: Fractal, spec: FractalShowSpec, view: View) -> Section:
    words = words_from([spec.word or ""], fractal.rules)
    if not words:
        raise InputError("--word: the word has no letters", kind="option", option="word")
    solved = solving.solve(fractal.with_words(words), Budget(spec.time_limit))
    if solved.words[0].level is None:
        fault = f"{words[0]} never appears, on any level, so it has no descent"
        raise InputError(fault, option="word")
    return sections.word_descent(solved, view)


def _window(fractal: Fractal, spec: FractalShowSpec, view: View) -> Section:
    top, level = fractal.at_first_level(), spec.level or fractal.level
    check_count(level, DEEPEST_LEVEL, "levels", "level")
    if level < top.level:
        fault = f"the levels above {top.level} cannot be worked out from this grid"
        raise InputError(fault, option="level")
    row, col = spec.at or (1, 1)
    height, width = spec.size or (None, None)
    last_row, last_col = top.size_at(level)
    rows = _span(row, height, last_row, f"level {level}", "row")
    cols = _span(col, width, last_col, f"level {level}", "column")
    return sections.window(top, level, (row - 1, col - 1), top.window(level, rows, cols), view)


def _span(first: int, length: int | None, last: int, level: str, line: str) -> range:
    """The lines from `first`, counted from 0. With no `length`, they stop at the edge."""
    length = length or max(1, min(_USUAL_WINDOW, last - first + 1))
    check_count(length, _LARGEST_WINDOW, f"{line}s in a window", "size")
    if first + length - 1 > last:
        raise InputError(f"the window runs past the last {line} of {level}, {line} {digits(last)}")
    return range(first - 1, first - 1 + length)
