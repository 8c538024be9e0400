"""A fractal puzzle as plain text: its sections, and the answers that `fractal solve` prints."""

import textwrap
from collections.abc import Iterable, Sequence
from itertools import zip_longest

from onceword.core.captions import digits, step_in_words
from onceword.fractal.puzzle import FractalSolution, FractalWord
from onceword.fractal.sections import Blanks, Card, Example, Part, Patch, RuleTable, Section, Words
from onceword.render.formats.text import grid_lines, in_columns, marked_lines, padded, width
from onceword.render.message import instruction, typed_blanks
from onceword.render.view import View

_ROOM, _GAP = 78, 3


def sections_text(sections: Iterable[Section], view: View) -> str:
    blocks = []
    for section in sections:
        blocks.append([line for line in (section.title, section.caption) if line])
        blocks += [_lines(part, view) for part in section.parts]
        blocks += [_lines(item, view) for item in section.items]
    return "\n\n".join("\n".join(map(str.rstrip, block)) for block in blocks) + "\n"


def _lines(part: Part | Card, view: View) -> list[str]:
    match part:
        case str():
            # A long number stays in one piece, so that it can be copied.
            return textwrap.wrap(part, _ROOM, break_long_words=False)
        case Patch():
            return [f"{part.label}:"] * bool(part.label) + _patch(part, view)
        case Card():
            return [part.label, *part.lines, *_patch(part.patch, view)]
        case Words():
            return [f"{part.label}:", *in_columns(list(map(view.letter, part.words)), _ROOM)]
        case Example():
            return [f"{part.label}:", *_abreast([_lines(card, view) for card in part.cards])]
        case Blanks():
            told = _lines(instruction(part.stand_in, view), view)
            return [*told, *typed_blanks(part.stand_in, view, _ROOM)]
        case RuleTable():
            rules = [
                _abreast([[f"{view.letter(letter)} →"], _patch(Patch(block), view)], gap=1)
                for letter, block in part.rules.items()
            ]
            count = max(1, (_ROOM + _GAP) // (width(rules[0][0]) + _GAP))
            bands = [_abreast(rules[i : i + count]) for i in range(0, len(rules), count)]
            return [f"{part.label}:", *(line for band in bands for line in (*band, ""))][:-1]


def _patch(patch: Patch, view: View) -> list[str]:
    rows = [[view.letter(letter) for letter in row] for row in patch.rows]
    return marked_lines(rows, patch.marked) if patch.marked else grid_lines(rows)


def _abreast(columns: Sequence[Sequence[str]], gap: int = _GAP) -> list[str]:
    widths = [max(map(width, column)) for column in columns]
    rows = zip_longest(*columns, fillvalue="")
    return [(" " * gap).join(map(padded, row, widths)) for row in rows]


def answers_text(solution: FractalSolution) -> str:
    column = max(width(word.letters) for word in solution.words) + 2
    level = solution.fractal.level
    lines = [
        padded(word.letters if index == 0 else "", column) + line
        for word in solution.words
        for index, line in enumerate(_answer(word, level))
    ]
    lines += ["", f"Left over on level {level}: {solution.leftover}"]
    if solution.message:
        lines.append(f"Message: {solution.message}")
    return "\n".join(lines) + "\n"


def _answer(word: FractalWord, top: int) -> list[str]:
    if not word.step:
        return ["never appears, on any level"]
    row, col = word.path[0]
    place = f"row {digits(row + 1)}, column {digits(col + 1)}, {step_in_words(word.step)}"
    again = f" (one of {digits(word.count)} copies on that level)" * (word.count > 1)
    cells = " ".join(f"({row + 1}, {col + 1})" for row, col in word.ancestors)
    return [f"level {word.level}, {place}{again}", f"  from level {top} (row, column): {cells}"]
