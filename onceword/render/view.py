"""How a puzzle is to be shown, whatever the format: its cells and its list."""

import re
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import accumulate, pairwise
from pathlib import Path
from typing import NamedTuple

from onceword.catalog.languages import load_language
from onceword.catalog.pictures import theme_pictures
from onceword.catalog.wording import Wording, phrases
from onceword.core.errors import Note
from onceword.core.geometry import Shape, board_for
from onceword.core.language import Language
from onceword.core.letters import graphemes
from onceword.core.nesting import nested_pairs
from onceword.core.puzzle import PlacedWord, Puzzle
from onceword.core.vowels import is_vowel
from onceword.render.disguises import BLANK, scrambled, shuffled, without_vowels
from onceword.render.typeface import Typeface
from onceword.spec.look import PLAIN, FontSpec, LookSpec, TextSpec
from onceword.spec.puzzle import SingleSpec
from onceword.spec.style import Style, load_style

Rows = Sequence[Sequence[str | None]]

DISGUISED = ("scrambled", "no-vowels")
NUMBERED = ("clues", *DISGUISED)
"""The lists whose entries are questions."""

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
    usual_pictures: tuple[str, ...] = ()
    """Those of the puzzle's built-in theme or list, if that is known; the main one first."""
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
    theme = look.theme if isinstance(look, SingleSpec) else None
    return whole.part(
        View,
        language=load_language(language_code),
        design=design,
        typefaces=_typefaces(design, whole),
        name_line=bool(whole.paper) if whole.name_line is None else whole.name_line,
        usual_pictures=theme_pictures(theme) if theme else (),
    )


def view_of(puzzle: Puzzle, look: TextSpec) -> View:
    """How the look shows a puzzle that is in no book."""
    view = view_for(look, puzzle.language).suited_to([puzzle])
    return replace(view, wording=view.wording.or_in(puzzle.page_language))


def _typefaces(design: Style, look: FontSpec) -> Typefaces:
    """The style's; or the user's own font at the style's weights."""
    parts, bold = (design.text, design.title, design.grid, design.list), design.text.bold_weight
    typefaces = [Typeface(part.font, part.weight, max(part.weight, bold)) for part in parts]
    typefaces.append(Typeface(design.grid.font, min(design.grid.weight, _HEAVIEST_KEY), bold))
    if look.font:
        typefaces = [replace(t, source=Path(look.font), face=look.font_face) for t in typefaces]
    return Typefaces(*typefaces)


def is_of_numbers(puzzle: Puzzle) -> bool:
    return bool(puzzle.words) and all(word.letters.isdecimal() for word in puzzle.words)


def for_numbers(key: str, wording: Wording) -> str:
    """The key of the phrase for a number search, unless the user has reworded only the other."""
    own = f"{key}_numbers"
    return own if own in phrases() and wording.replaces([own]) >= wording.replaces([key]) else key


def sayer(puzzle: Puzzle, view: View) -> Callable[..., str]:
    """Like `Wording.say`, but it speaks of numbers and digits where the puzzle has those."""
    wording = view.wording
    if not is_of_numbers(puzzle):
        return wording.say
    return lambda key, **fields: wording.say(for_numbers(key, wording), **fields)


def in_order(puzzle: Puzzle, *, secret: bool = False) -> list[PlacedWord]:
    """The listed words, and if asked the secret ones, as a reader would look them up."""
    words = [word for word in puzzle.words if secret or not word.secret]
    if is_of_numbers(puzzle):
        return sorted(words, key=lambda word: (word.secret, len(word.letters), word.letters))
    return sorted(words, key=lambda word: (word.secret, unicodedata.normalize("NFD", word.letters)))


def listed_lines(puzzle: Puzzle, view: View) -> list[str]:
    """What stands beside the grid: words, clues, lengths or nothing."""
    return [] if view.list == "none" else [label for label, _ in labelled(puzzle, view)]


def drawn_list(puzzle: Puzzle, view: View) -> list[str]:
    """The same, with words in capitals if the style has them so."""
    lines = listed_lines(puzzle, view)
    return in_list_case(lines, puzzle, view) if view.list == "words" else lines


def in_list_case(words: list[str], puzzle: Puzzle, view: View) -> list[str]:
    if view.design.list.capitals and not view.lowercase:
        return [view.language.in_capitals(word, keep_accents=puzzle.keep_accents) for word in words]
    return words


def labelled(puzzle: Puzzle, view: View) -> list[tuple[str, PlacedWord]]:
    """Each listed word with its entry, which has a number if it is a question."""
    pairs = posed(puzzle, view)
    if view.list not in NUMBERED:
        return pairs
    return [(f"{number}. {text}", word) for number, (text, word) in enumerate(pairs, 1)]


def posed(puzzle: Puzzle, view: View) -> list[tuple[str, PlacedWord]]:
    """Each listed word with what the solver is told of it, in an order that tells no more."""
    words = in_order(puzzle)
    if view.list in DISGUISED:
        return _disguised(words, puzzle, view)
    if view.list in ("lengths", "none"):
        words.sort(key=length_of)
        say = sayer(puzzle, view)
        return [(say("length", count=length_of(word)), word) for word in words]
    pairs = [(one_line(word.text), word) for word in words]
    if view.list != "clues":
        return pairs
    pairs = [
        (f"{one_line(word.clue)} ({length_of(word)})" if word.clue else text, word)
        for text, word in pairs
    ]
    return sorted(pairs, key=lambda pair: pair[0].casefold())


def _disguised(words: list[PlacedWord], puzzle: Puzzle, view: View) -> list[tuple[str, PlacedWord]]:
    by_letters, hide = {w.letters: w for w in words}, view.list == "no-vowels"
    spelt = tuple(map(graphemes, by_letters))
    disguises = (without_vowels if hide else scrambled)(spelt, puzzle.language)

    def written(letters: Sequence[str]) -> str:
        """Blanks stand apart, so that they can be counted."""
        return re.sub(f"{BLANK}(?={BLANK})", f"{BLANK} ", "".join(map(view.letter, letters)))

    def entry(word: PlacedWord) -> str:
        letters, in_place = disguises[graphemes(word.letters)]
        if hide and not any(map(is_vowel, graphemes(word.letters))):
            text, accents = one_line(word.text), puzzle.keep_accents
            return text if view.lowercase else view.language.in_capitals(text, keep_accents=accents)
        if in_place:
            return f"{written(letters)} ({written(in_place)})"
        spell = partial(view.language.letters, keep_accents=puzzle.keep_accents)
        ends = [0, *accumulate(len(spell(part)) for part in word.text.split())]
        if not hide or ends[-1] != len(letters):
            return written(letters)
        return one_line(" ".join(written(letters[start:end]) for start, end in pairwise(ends)))

    order = shuffled(list(by_letters), "list", [list(by_letters)])
    return [(entry(by_letters[letters]), by_letters[letters]) for letters in order]


def rules_for_one_reading(puzzle: Puzzle, view: View) -> list[str]:
    """Which of two copies to circle, where a message hangs on it. Only listed words are named."""
    pairs, say = nested_pairs(puzzle) if puzzle.message else (), sayer(puzzle, view)
    hidden = view.list != "words" or any(word.secret for pair in pairs for word in pair)
    if pairs and (hidden or len(pairs) > _MOST_PAIRS_NAMED):
        return [say("rule_apart_unnamed")]
    return [say("rule_apart", word=one_line(w.text), host=one_line(h.text)) for w, h in pairs]


def is_shaped(puzzle: Puzzle) -> bool:
    return any(None in row for row in puzzle.grid)


def rules_of_direction(puzzle: Puzzle, view: View) -> list[str]:
    """Which ways the words run, for a page that has no picture of them."""
    rules, say, sentences = puzzle.rules, sayer(puzzle, view), []
    if rules.any_angle:
        sentences.append(say("rule_any"))
    elif rules.directions != "all":
        ways = ", ".join(say(f"play_{name.lower()}") for name in rules.compass)
        sentences.append(say("play_some", directions=ways))
    if rules.max_step:
        sentences.append(say("rule_max_step", count=rules.max_step))
    if rules.wrap:
        sentences += [say("rule_wrap"), *rules_for_a_shape(puzzle, view)]
    return sentences


def rules_for_a_shape(puzzle: Puzzle, view: View) -> list[str]:
    """Where the edges are, if a shape wraps."""
    return [sayer(puzzle, view)("rule_wrap_shape")] * (puzzle.rules.wrap and is_shaped(puzzle))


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
