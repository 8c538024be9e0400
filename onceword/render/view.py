"""How a puzzle is to be shown, whatever the format: its cells, list, key and hints."""

import unicodedata
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from onceword.catalog.languages import load_language
from onceword.core.files import Source
from onceword.core.geometry import Shape, board_for
from onceword.core.language import Language
from onceword.core.letters import graphemes
from onceword.core.nesting import nested_pairs
from onceword.core.puzzle import PlacedWord, Puzzle
from onceword.core.rules import Step
from onceword.render.typeface import Typeface
from onceword.spec.look import PLAIN, LookSpec, TextSpec
from onceword.spec.puzzle import SingleSpec
from onceword.spec.style import Style, load_style

Rows = Sequence[Sequence[str | None]]

_MOST_PAIRS_NAMED = 2


class Typefaces(NamedTuple):
    text: Typeface
    title: Typeface
    grid: Typeface
    list: Typeface


class View(LookSpec):
    """A look, with the language, the style and the typefaces that it is set in."""

    language: Language
    design: Style
    typefaces: Typefaces
    name_line: bool = False
    theme: str | None = None
    """The built-in theme of the puzzle, if that is known."""

    @property
    def typeface(self) -> Typeface:
        """That of running text."""
        return self.typefaces.text

    def letter(self, cell: str) -> str:
        return self.language.lower(cell) if self.lowercase else cell


def view_for(look: TextSpec, language_code: str) -> View:
    """How the look would show a puzzle in this language."""
    whole = look.part(LookSpec)
    design = load_style(whole.style or PLAIN)
    return whole.part(
        View,
        language=load_language(language_code),
        design=design,
        typefaces=_typefaces(design, whole.font),
        name_line=bool(whole.paper) if whole.name_line is None else whole.name_line,
        theme=look.theme if isinstance(look, SingleSpec) else None,
    )


def _typefaces(design: Style, own: Source | None) -> Typefaces:
    """The style's; or the user's own font at the style's weights."""
    parts = design.text, design.title, design.grid, design.list
    bold = design.text.bold_weight
    return Typefaces(
        *(Typeface(Path(own) if own else p.font, p.weight, max(p.weight, bold)) for p in parts)
    )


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


class Lines(NamedTuple):
    """A list, and the same list at its widest, wherever its words may come to stand."""

    shown: list[str]
    widest: list[str]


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


def key_names(puzzle: Puzzle, view: View) -> list[str]:
    """Each word as the key calls it. At any angle, it has the number of its small grid."""
    names = [
        view.wording.say("secret", word=word.text) if word.secret else one_line(word.text)
        for word in in_order(puzzle, secret=True)
    ]
    if puzzle.rules.any_angle:
        return [f"{number}. {name}" for number, name in enumerate(names, 1)]
    return names


def key_lines(puzzle: Puzzle, view: View, *, full: bool = False) -> Lines:
    """What a solved grid does not show by itself; if `full`, every word's start and step."""
    pairs = list(zip(key_names(puzzle, view), in_order(puzzle, secret=True), strict=True))
    if full or not puzzle.rules.classic:
        return _with_places(pairs, puzzle, view, "start_and_step")
    names = [name for name, word in pairs if word.secret or view.list != "words"]
    return Lines(names, names)


def hint_lines(puzzle: Puzzle, view: View) -> Lines:
    kind = "step" if view.hints == "steps" else "start"
    return _with_places(labelled(puzzle, view), puzzle, view, kind)


def _with_places(
    pairs: list[tuple[str, PlacedWord]], puzzle: Puzzle, view: View, kind: str
) -> Lines:
    def place(row: object, column: object, step: str) -> str:
        if kind == "step":
            return step
        return view.wording.say(kind, row=row, column=column, step=step)

    widest = place(_zeros(puzzle.rows), _zeros(puzzle.cols), widest_step(puzzle, view))
    return Lines(
        [f"{name}: {place(w.row + 1, w.col + 1, step_phrase(w.step, view))}" for name, w in pairs],
        [f"{name}: {widest}" for name, _ in pairs],
    )


def widest_step(puzzle: Puzzle, view: View) -> str:
    """A phrase as wide as that of any step which the rules allow."""
    rules, side = puzzle.rules, max(puzzle.rows, puzzle.cols)
    count = _zeros(rules.max_step or side if rules.any_angle else 1)
    steps = [step_phrase((down, across), view, count) for down in (-1, 1) for across in (-1, 1)]
    return max(steps, key=lambda step: view.typeface.width(step, 1))


def _zeros(number: int) -> str:
    """As many of the widest digit as the number has digits."""
    return "0" * len(str(number))


def step_phrase(step: Step, view: View, count: str = "") -> str:
    down, across = step
    keys = "step_down" if down > 0 else "step_up", "step_right" if across > 0 else "step_left"
    return " ".join(
        view.wording.say(key, count=count or abs(part))
        for key, part in zip(keys, step, strict=True)
        if part
    )
