"""A passage in the place of a list, with its hidden words in bold."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from itertools import accumulate, groupby

from onceword.catalog.languages import load_language
from onceword.core.letters import graphemes
from onceword.core.passage import Piece, pieces
from onceword.core.puzzle import Puzzle
from onceword.core.quotes import typographic
from onceword.render.blocks import Block, stack
from onceword.render.drawing import Box, Group, Line, Mark
from onceword.render.lettering import Lettering
from onceword.render.listing import Listing
from onceword.render.typeface import reads_right_to_left
from onceword.render.view import View, in_order, one_line

Pieces = Sequence[Piece]

_MEASURE = 40  # The longest line that is easy to read, in multiples of the type size.


def passage_lines(puzzle: Puzzle, view: View) -> Sequence[Pieces]:
    """Each line as it was typed; none where a list is shown.

    Any listed word that the passage lacks follows it, so that none is hidden untold.
    """
    return _typed_lines(puzzle) if puzzle.passage and view.list == "words" else ()


def reference_of(puzzle: Puzzle) -> str:
    """Empty where the title says the same."""
    reference = one_line(puzzle.reference or "")
    return "" if reference == one_line(puzzle.title) else reference


@lru_cache(maxsize=64)
def _typed_lines(puzzle: Puzzle) -> Sequence[Pieces]:
    spell = partial(load_language(puzzle.language).letters, keep_accents=puzzle.keep_accents)
    words = {word.letters: word.text for word in in_order(puzzle)}
    found = pieces((puzzle.passage or "").strip(), words, spell)
    lines: list[list[Piece]] = [[]]
    for piece in found:
        first, *rest = (
            [one_line(piece.text)] if piece.letters else re.split(r"\r\n?|\n", piece.text)
        )
        lines[-1].append(piece._replace(text=first))
        lines += [[Piece(text)] for text in rest]
    shown = {piece.letters for piece in found}
    if lacking := [Piece(one_line(text), key) for key, text in words.items() if key not in shown]:
        lines += [[], [each for word in lacking for each in (Piece(", "), word)][1:]]
    return [line if "".join(piece.text for piece in line).strip() else [] for line in lines]


@dataclass(frozen=True, kw_only=True)
class SetPassage(Listing):
    """It stands where a list would, and has no items of its own."""

    lines: Block

    def block(self, items: Sequence[str], spread: float = 0) -> Block:
        def draw(box: Box) -> list[Mark]:
            x = box.centre[0] - self.width / 2
            return self.lines.marks(replace(box, x=x, width=self.width))

        return Block(self.height, draw)


def set_passage(puzzle: Puzzle, view: View, size: float, room: float) -> Listing:
    turned, measure = reads_right_to_left(puzzle.passage or ""), min(room, _MEASURE * size)
    setter = _Setter(Lettering(view.typeface, size, align="right" if turned else "left"), turned)
    wrapped = [setter.wrapped(line, measure) for line in passage_lines(puzzle, view)]
    blocks = [
        stack(*map(setter.line, lines)).playing("passage") if lines else Block(0.6 * size)
        for lines in wrapped
    ]
    quiet = replace(setter.plain, align="left" if turned else "right")
    quiet = replace(quiet, colour=view.design.colours.quiet)
    credit = quiet.wrap(reference_of(puzzle), measure)
    if credit:
        blocks += [Block(0.25 * size), stack(*map(quiet.line, credit)).playing("reference")]
    widths = [setter.width(line) for lines in wrapped for line in lines]
    whole, width = stack(*blocks), max([*widths, *map(quiet.width, credit), 0])
    return SetPassage(view, size, False, (width,), height=whole.height, lines=whole)


@dataclass(frozen=True)
class _Setter:
    plain: Lettering
    turned: bool

    def wrapped(self, typed: Pieces, room: float) -> list[Pieces]:
        lines: list[list[Piece]] = []
        used = 0.0
        for word in self._unbreakable(typed, room):
            if lines and used + self.width(word) <= room:
                lines[-1] += word
                used += self.width(word)
            else:
                lines.append([word[0]._replace(text=word[0].text.lstrip()), *word[1:]])
                used = self.width(lines[-1])
        return [_joined(line) for line in lines]

    def width(self, line: Pieces) -> float:
        return sum(sum(self._advances(piece)) for piece in line)

    def line(self, line: Pieces) -> Block:
        def draw(box: Box) -> Iterator[Mark]:
            way, x = (-1, box.right) if self.turned else (1, box.x)
            for piece in line:
                before, width, after = self._advances(piece)
                if width:
                    yield self._mark(piece, replace(box, x=x + way * before, width=0), way * width)
                x += way * (before + width + after)

        return Block(self.plain.size * self.plain.leading, draw)

    def _mark(self, piece: Piece, at: Box, reach: float) -> Mark:
        # Punctuation alone has no direction, so a mark gives it the passage's.
        lead = "\N{RIGHT-TO-LEFT MARK}" * (self.turned and not reads_right_to_left(piece.text))
        text = replace(self.plain, bold=bool(piece.letters)).text(lead + piece.text.strip(), at)
        if not piece.letters:
            return text
        y, typeface = text.y + 0.15 * text.size, self.plain.typeface
        has_no_bold = typeface.font(True) is typeface.font()
        return Group("item", [text, *[Line(at.x, y, at.x + reach, y)] * has_no_bold])

    def _advances(self, piece: Piece) -> tuple[float, float, float]:
        """Of any space before it, of its text, and of any space after it."""
        plain, text = self.plain, piece.text
        space = plain.width("n n") - plain.width("nn")
        width = plain.typeface.width(text.strip(), plain.size, bool(piece.letters))
        return space * text[:1].isspace(), width, space * (text.lstrip()[-1:].isspace())

    def _unbreakable(self, typed: Pieces, room: float) -> Iterator[list[Piece]]:
        """Each word or hidden phrase, with the space before it and the punctuation round it."""
        curled = typographic("".join(piece.text for piece in typed))
        words: list[list[Piece]] = [[]]
        for piece, end in zip(typed, accumulate(len(piece.text) for piece in typed), strict=True):
            text = curled[end - len(piece.text) : end]
            for part in [text] if piece.letters else re.findall(r"\s*\S+|\s+", text):
                words += [[]] * part[0].isspace()
                words[-1].append(piece._replace(text=part))
        for word in (word for word in words if any(piece.text.strip() for piece in word)):
            if self.width(word) <= room:
                yield word
                continue
            for piece in word:  # As in a script that has no spaces.
                is_whole = piece.letters and self.width([piece]) <= room
                parts = [piece.text] if is_whole else graphemes(piece.text)
                yield from ([piece._replace(text=part)] for part in parts)


def _joined(line: Pieces) -> Pieces:
    runs = groupby(line, lambda piece: piece.letters)
    return [Piece("".join(piece.text for piece in run), letters) for letters, run in runs]
