"""How a puzzle is to be shown, whatever the format: its cells and its list."""

import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from onceword.catalog.languages import load_language
from onceword.core.errors import Note
from onceword.core.geometry import Shape, board_for
from onceword.core.language import Language
from onceword.core.letters import graphemes
from onceword.core.nesting import nested_pairs
from onceword.core.puzzle import PlacedWord, Puzzle
from onceword.render.typeface import Typeface
from onceword.spec.look import PLAIN, FontSpec, LookSpec, TextSpec
from onceword.spec.puzzle import SingleSpec
from onceword.spec.style import Style, load_style

Rows = Sequence[Sequence[str | None]]

_MOST_PAIRS_NAMED = 2
_HEAVIEST_KEY = 450

PLAINER = Note(
    "print",
    "the pages are plainer than their style, as the puzzles need the room;"
    " smaller grids or lists would bring it back",
    "style",
)


class Typefaces(NamedTuple):
    text: Typeface
    title: Typeface
    grid: Typeface
    list: Typeface
    key: Typeface
    """The grid's, but never bold: outlines run close round its letters."""


class View(LookSpec):
    """A look, with the language, the style and the typefaces that it is set in."""

    language: Language
    design: Style
    typefaces: Typefaces
    name_line: bool = False
    every_rule: bool = False
    """Whether a puzzle's page tells even the usual rules, since no other page does."""
    theme: str | None = None
    """The built-in theme of the puzzle, if that is known."""
    level: int = 0
    """From 1, among worksheets of the same words."""

    @property
    def typeface(self) -> Typeface:
        """That of running text."""
        return self.typefaces.text

    def plainer(self) -> Iterator["View"]:
        """This view, and then those to try where a page has no room for all of its style."""
        for design in self.design.plainer():
            yield self if design == self.design else self.restyled(design)

    def restyled(self, design: Style) -> "View":
        language = self.typeface.language
        typefaces = (replace(each, language=language) for each in _typefaces(design, self))
        return replace(self, design=design, typefaces=Typefaces(*typefaces))

    def letter(self, cell: str) -> str:
        return self.language.lower(cell) if self.lowercase else cell

    def suited_to(self, puzzles: Sequence[Puzzle]) -> "View":
        """The view in which a collection of fonts gives the face for these puzzles' language."""
        text = "".join(p.title + "".join(word.text for word in p.words) for p in puzzles)
        if text.isascii() or all(isinstance(each.source, str) for each in self.typefaces):
            return self
        from onceword.render.face import east_asian_language

        language = east_asian_language(text)
        suited = (replace(each, language=language) for each in self.typefaces)
        return replace(self, typefaces=Typefaces(*suited))


def view_for(look: TextSpec, language_code: str) -> View:
    """How the look would show a puzzle in this language."""
    whole = look.part(LookSpec)
    design = load_style(whole.style or PLAIN)
    return whole.part(
        View,
        language=load_language(language_code),
        design=design,
        typefaces=_typefaces(design, whole),
        name_line=bool(whole.paper) if whole.name_line is None else whole.name_line,
        theme=look.theme if isinstance(look, SingleSpec) else None,
    )


def _typefaces(design: Style, look: FontSpec) -> Typefaces:
    """The style's; or the user's own font at the style's weights."""
    parts, bold = (design.text, design.title, design.grid, design.list), design.text.bold_weight
    typefaces = [Typeface(part.font, part.weight, max(part.weight, bold)) for part in parts]
    typefaces.append(Typeface(design.grid.font, min(design.grid.weight, _HEAVIEST_KEY), bold))
    if look.font:
        typefaces = [replace(t, source=Path(look.font), face=look.font_face) for t in typefaces]
    return Typefaces(*typefaces)


def in_order(puzzle: Puzzle, *, secret: bool = False) -> list[PlacedWord]:
    """The listed words, and if asked the secret ones, as a reader would look them up."""
    words = [word for word in puzzle.words if secret or not word.secret]
    return sorted(words, key=lambda word: (word.secret, unicodedata.normalize("NFD", word.letters)))


def listed_lines(puzzle: Puzzle, view: View) -> list[str]:
    """What stands beside the grid: words, clues, lengths or nothing."""
    return [] if view.list == "none" else [label for label, _ in labelled(puzzle, view)]


def drawn_list(puzzle: Puzzle, view: View) -> list[str]:
    """The same, with words in capitals if the style has them so."""
    lines = listed_lines(puzzle, view)
    if view.design.list.capitals and view.list == "words" and not view.lowercase:
        return [view.language.in_capitals(line, keep_accents=puzzle.keep_accents) for line in lines]
    return lines


def labelled(puzzle: Puzzle, view: View) -> list[tuple[str, PlacedWord]]:
    """Each listed word with what the solver is told of it, in an order that tells no more."""
    words = in_order(puzzle)
    if view.list in ("lengths", "none"):
        words.sort(key=length_of)
        return [(view.wording.say("length", count=length_of(word)), word) for word in words]
    pairs = [(one_line(word.text), word) for word in words]
    if view.list != "clues":
        return pairs
    pairs = [
        (f"{one_line(word.clue)} ({length_of(word)})" if word.clue else text, word)
        for text, word in pairs
    ]
    return sorted(pairs, key=lambda pair: pair[0].casefold())


def rules_for_one_reading(puzzle: Puzzle, view: View) -> list[str]:
    """Which of two copies to ring, where a message hangs on it. Only listed words are named."""
    pairs, say = nested_pairs(puzzle) if puzzle.message else (), view.wording.say
    hidden = view.list != "words" or any(word.secret for pair in pairs for word in pair)
    if pairs and (hidden or len(pairs) > _MOST_PAIRS_NAMED):
        return [say("rule_apart_unnamed")]
    return [say("rule_apart", word=one_line(w.text), host=one_line(h.text)) for w, h in pairs]


def is_shaped(puzzle: Puzzle) -> bool:
    return any(None in row for row in puzzle.grid)


def rules_for_a_shape(puzzle: Puzzle, view: View) -> list[str]:
    """Where the edges are, if a shape wraps."""
    return [view.wording.say("rule_wrap_shape")] if puzzle.rules.wrap and is_shaped(puzzle) else []


def length_of(word: PlacedWord) -> int:
    """The number of cells that the word covers."""
    return len(graphemes(word.letters))


def one_line(text: str) -> str:
    return " ".join(text.split())


def cells_of(puzzle: Puzzle) -> Iterator[tuple[PlacedWord, list[tuple[int, int]]]]:
    """Each word, in the order of the key, with the row and column of each letter."""
    board = board_for(Shape.of(puzzle.grid), puzzle.rules)
    for word in in_order(puzzle, secret=True):
        yield word, board.points(word.row, word.col, word.step, length_of(word))


def covered(puzzle: Puzzle) -> set[tuple[int, int]]:
    """The row and column of every cell that a word stands on."""
    return {cell for _, cells in cells_of(puzzle) for cell in cells}


def shown_rows(puzzle: Puzzle, view: View, *, hide_fill: bool = False) -> Rows:
    """The grid in the view's case. A hole in the shape is None, and a hidden letter is ""."""
    if not (hide_fill or view.lowercase):
        return puzzle.grid
    kept = covered(puzzle) if hide_fill else None
    return [
        [
            cell and (view.letter(cell) if kept is None or (r, c) in kept else "")
            for c, cell in enumerate(row)
        ]
        for r, row in enumerate(puzzle.grid)
    ]
