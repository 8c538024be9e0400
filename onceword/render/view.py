"""How a puzzle is to be shown, whatever the format."""

import unicodedata

from onceword.catalog.languages import load_language
from onceword.core.files import Source, read_bytes, source_name
from onceword.core.language import Language
from onceword.core.letters import graphemes
from onceword.core.puzzle import PlacedWord, Puzzle
from onceword.render.typeface import Typeface
from onceword.spec.look import LookSpec, TextSpec


class View(LookSpec):
    """A look, with the language and the typeface that it is set in."""

    language: Language
    typeface: Typeface
    name_line: bool = False

    def letter(self, cell: str) -> str:
        return self.language.lower(cell) if self.lowercase else cell


def view_for(look: TextSpec, language_code: str) -> View:
    """How the look would show a puzzle in this language."""
    whole = look.part(LookSpec)
    return whole.part(
        View,
        language=load_language(language_code),
        typeface=load_typeface(whole.font),
        name_line=bool(whole.paper) if whole.name_line is None else whole.name_line,
    )


def load_typeface(file: Source | None) -> Typeface:
    """The font in a file, or else the built-in one."""
    if file is None:
        return Typeface()
    from onceword.render.font import Font

    return Typeface(Font(read_bytes(file), source_name(file)))


def in_order(puzzle: Puzzle, *, secret: bool = False) -> list[PlacedWord]:
    """The listed words, and if asked the secret ones, as a reader would look them up."""
    words = [word for word in puzzle.words if secret or not word.secret]
    return sorted(words, key=lambda word: (word.secret, unicodedata.normalize("NFD", word.letters)))


def listed_lines(puzzle: Puzzle, view: View) -> list[str]:
    """What stands beside the grid: words, clues, lengths or nothing."""
    return [] if view.list == "none" else [label for label, _ in labelled(puzzle, view)]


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


def length_of(word: PlacedWord) -> int:
    """The number of cells that the word covers."""
    return len(graphemes(word.letters))


def one_line(text: str) -> str:
    return " ".join(text.split())
