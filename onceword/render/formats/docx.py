"""A puzzle as a DOCX file that can be edited: the grid is a table, and all else is text."""

from dataclasses import replace
from math import ceil
from typing import TYPE_CHECKING

from onceword.core.captions import rules_in_words
from onceword.core.errors import InputError
from onceword.core.puzzle import Puzzle
from onceword.render.columns import width
from onceword.render.formats.text import covered
from onceword.render.key import hint_lines, key_lines
from onceword.render.view import View, in_order, listed_lines, one_line
from onceword.spec.look import PAPERS

if TYPE_CHECKING:
    from onceword.render.formats.docx_parts import Writer

_MOST_COLUMNS = 63  # Word's limit for a table.
_LARGEST_CELL = 36.0
_LETTER_SHARE = 0.65  # Of a cell's side, unless the letters would then be too small.
_FULLEST_SHARE = 0.85
_LEADING = 1.42
_CHARACTER = 0.5  # The width of an average character, as a share of the type size.


def puzzle_docx(puzzle: Puzzle, view: View) -> bytes:
    """The puzzle's page, then a page of hints and one of the solution, if the view asks."""
    from onceword.render.formats.docx_parts import MARGIN, Writer

    paper = PAPERS[view.paper or "letter"]
    room, height = (side - 2 * MARGIN for side in paper)
    text, title = (16, 24) if view.large_print else (11, 20)
    name, listed = one_line(puzzle.title), listed_lines(puzzle, view)
    rules, key = _rules(puzzle, view), key_lines(puzzle, view, full=True).shown
    height -= _LEADING * (2 * text + title * (_depth([name or " "], title, room) + 1))
    lines = _depth(listed, text, room) + len(rules) * 2 + 2 * view.name_line
    numbered = not puzzle.rules.classic or view.hints == "starts"
    least = 20 if view.large_print else 7
    side, letter = _cell_and_letter(puzzle, least, room, height - _LEADING * text * lines, numbered)
    sizes = {
        "Title": title,
        "Text": text,
        "Letter": letter,
        "Number": 9 + 3 * view.large_print,
        "Gap": 4,
    }
    if view.solution:
        height -= _LEADING * text * _depth(key, text, room)
        small, sizes["Answer"] = _cell_and_letter(puzzle, min(least, 16), room, height, True)
    writer = Writer(paper, name, sizes)
    if view.name_line:
        writer.blanks(view.wording.say("name"), view.wording.say("date"))
    if name:
        writer.paragraph(name, "Title", after=10)
    for sentence in rules:
        writer.paragraph(sentence, after=6)
    writer.grid(_letters(puzzle, view), side, numbered)
    writer.columns(listed, _column_count(listed, text, room))
    if view.hints:
        hints = hint_lines(puzzle, view).shown
        _new_page(writer, name, view.wording.say("hints"))
        writer.columns(hints, _column_count(hints, text, room))
    if view.solution:
        _new_page(writer, name, view.wording.say("solution"))
        writer.grid(_letters(puzzle, view, view.hide_fill), small, True, covered(puzzle))
        writer.columns(key, _column_count(key, text, room))
    return writer.saved()


def _new_page(writer: "Writer", title: str, heading: str) -> None:
    writer.turn_page()
    writer.paragraph(f"{title} – {heading}" if title else heading, "Title", after=10)


def _rules(puzzle: Puzzle, view: View) -> list[str]:
    """What a solver of classic puzzles would not assume."""
    rules, say = puzzle.rules, view.wording.say
    stated = rules_in_words(replace(puzzle.rules, wrap=False))
    limited = rules.max_step or rules.directions not in ("all", "any")
    sentences = {
        f"{stated[0].upper()}{stated[1:]}.": limited,
        say("rule_any"): rules.any_angle,
        say("rule_wrap"): rules.wrap,
        say("rule_count", count=len(in_order(puzzle))): view.list == "none",
    }
    return [sentence for sentence, applies in sentences.items() if applies]


def _letters(puzzle: Puzzle, view: View, hide_fill: bool = False) -> list[list[str | None]]:
    kept = covered(puzzle) if hide_fill else None
    return [
        [
            cell and (view.letter(cell) if kept is None or (r, c) in kept else "")
            for c, cell in enumerate(row)
        ]
        for r, row in enumerate(puzzle.grid)
    ]


def _cell_and_letter(
    puzzle: Puzzle, least: int, room: float, height: float, numbered: bool
) -> tuple[float, float]:
    """The side of a cell and its type size. A long list runs on rather than shrink the letters."""
    rows, columns = len(puzzle.grid) + numbered, len(puzzle.grid[0]) + numbered
    tightest = least / _FULLEST_SHARE
    most = min(_MOST_COLUMNS, int(room / tightest))
    if columns > most:
        advice = "drop --large-print" if least > 7 else "write another format"
        raise InputError(
            f"a DOCX page has room for {most - numbered} columns of {least} pt letters, and this "
            f"grid has {columns - numbered}; use a smaller --size, or {advice}"
        )
    side = min(_LARGEST_CELL, room / columns, max(height / rows, tightest, 14))
    return side, max(least, int(side * _LETTER_SHARE))


def _column_count(items: list[str], size: float, room: float) -> int:
    widest = max(map(width, items), default=0) * size * _CHARACTER + 14
    return max(1, min(4, int(room / widest)))


def _depth(items: list[str], size: float, room: float) -> int:
    """About how many lines the items take in their columns."""
    lines = sum(ceil(width(item) * size * _CHARACTER / room) for item in items)
    return ceil(lines / _column_count(items, size, room))
