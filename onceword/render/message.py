"""A hidden message: its instruction and blanks for the puzzle, and its answer for the key."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from onceword.core.letters import graphemes, is_mark, visible
from onceword.core.puzzle import Puzzle
from onceword.core.quotes import typographic
from onceword.render.blocks import Block, stack
from onceword.render.drawing import Box, Group, Line, Mark, Text
from onceword.render.lettering import Lettering, sizes_down
from onceword.render.typeface import reads_right_to_left
from onceword.render.view import View, one_line

BLANK = "_"

Slots = Sequence[str]
"""For each letter a `BLANK`, with the punctuation between. A space parts two words."""

_MIRRORED = str.maketrans("()[]{}<>«»", ")(][}{><»«")
_LARGEST_TYPE = 15
_SHARE_OF_PAGE = 0.2  # Blanks shrink, as far as they may, until they take no more.
# In multiples of the type size.
_WIDTHS = {BLANK: 1.5, " ": 1.1}
_PUNCTUATION_WIDTH = 0.8
_STROKE = 1.2
_LINE = 1.8


def instruction(puzzle: Puzzle, view: View) -> str:
    """Secret words cover cells too, so the solver must know to find them."""
    secrets, say = sum(word.secret for word in puzzle.words), view.wording.say
    return " ".join([say("message_how"), *[say("message_secret", count=secrets)] * bool(secrets)])


def words_of(puzzle: Puzzle, view: View) -> list[Slots]:
    """The slots of each word. A blank is a cell of the grid, so ß has two, and a syllable one."""

    def count(text: str) -> int:
        return len(view.language.letters(text, keep_accents=puzzle.keep_accents))

    words, read, counted = [], "", 0
    for word in (puzzle.message or "").split():
        slots: list[str] = []
        for has_letters, run in groupby(graphemes(word), lambda each: count(each) > 0):
            characters = list(run)
            read += "".join(characters)
            if has_letters:  # Counted from the start, as letters may join across a space.
                slots += [BLANK] * (count(read) - counted)
                counted = count(read)
            else:
                slots += [each for each in characters if _is_punctuation(each)]
        words.append(slots)
    return [slots for slots in words if slots]


def _is_punctuation(character: str) -> bool:
    return bool(visible(character)) and not is_mark(character[0]) and character != BLANK


def in_lines(words: Sequence[Slots], room: float) -> list[Slots]:
    """Lines no wider than `room` times the type size. Only a word wider than that is broken."""
    lines: list[list[str]] = []
    for word in words:
        if lines and _width([*lines[-1], " ", *word]) <= room:
            lines[-1] += [" ", *word]
            continue
        lines.append([])
        for slot in word:
            if lines[-1] and _width([*lines[-1], slot]) > room:
                lines.append([])
            lines[-1].append(slot)
    return list(lines)


def typed_blanks(puzzle: Puzzle, view: View, columns: int) -> list[str]:
    """The blanks as lines of about so many characters, for text that others set."""
    room = columns * _WIDTHS[BLANK] / 2.2  # A blank takes two characters, and a space as many.
    # Blanks have no direction of their own, so a mark gives them the message's.
    lead = "\N{RIGHT-TO-LEFT MARK}" * reads_right_to_left(puzzle.message or "")
    return [lead + " ".join(line) + lead for line in in_lines(words_of(puzzle, view), room)]


def blanks_block(puzzle: Puzzle, view: View, box: Box, least: float) -> Block:
    """The instruction over the blanks, with a gap above. Empty if there is no message."""
    if not puzzle.message:
        return Block(0)
    # Each mark is drawn alone, and could not tell then whether it opens a quotation.
    curled = replace(puzzle, message=typographic(puzzle.message))
    words, turned = words_of(curled, view), reads_right_to_left(puzzle.message)
    for size in sizes_down(min(_LARGEST_TYPE, box.width // 30), least):
        lines = in_lines(words, box.width / size)
        if len(lines) * _LINE * size <= _SHARE_OF_PAGE * box.height:
            break

    def draw(area: Box) -> Iterator[Mark]:
        strokes: list[Mark] = []
        punctuation: list[Mark] = []
        way, half = -1 if turned else 1, _STROKE * size / 2
        for number, line in enumerate(lines, 1):
            x = area.centre[0] - way * _width(line) * size / 2
            y = area.y + (number * _LINE - 0.25) * size
            for slot in line:
                advance = way * _width([slot]) * size
                middle, x = x + advance / 2, x + advance
                if slot == BLANK:
                    strokes.append(Line(middle - half, y, middle + half, y))
                elif slot != " ":
                    shown = slot.translate(_MIRRORED) if turned else slot
                    punctuation.append(
                        Text(middle, y, shown, size, align="center", typeface=view.typeface)
                    )
        yield Group("blanks", strokes)
        yield from punctuation

    small = Lettering(
        view.typeface,
        max(least, min(size - 2, 11)),
        False,
        "center",
        view.design.colours.quiet,
        1.3,
    )
    told = small.lines(instruction(puzzle, view), box.width)
    return stack(Block(small.size), *told, Block(len(lines) * _LINE * size, draw))


def answer_block(puzzle: Puzzle, view: View, box: Box, least: float) -> Block:
    """The message under its label, with a gap above. Empty if there is none."""
    if not puzzle.message:
        return Block(0)
    size = max(least, min(13, box.width // 32))
    bold = Lettering(view.typeface, size, True, "center", leading=1.3)
    label = replace(bold, size=max(least, size - 3), bold=False, colour=view.design.colours.quiet)
    return stack(
        Block(0.8 * size),
        *label.lines(view.wording.say("message"), box.width),
        stack(*bold.lines(one_line(puzzle.message), box.width)).playing("message"),
    )


def _width(slots: Slots) -> float:
    return sum(_WIDTHS.get(slot, _PUNCTUATION_WIDTH) for slot in slots)
