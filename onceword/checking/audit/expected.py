"""What a book should show of a puzzle, worked out from the stored puzzle and the settings.

None of this is shared with the code that draws, so that a slip there is found.
"""

import re
import unicodedata
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from functools import partial
from hashlib import sha256
from typing import Any, NamedTuple

from onceword.catalog.languages import load_language
from onceword.catalog.wording import DIRECTIONS, Wording
from onceword.core.geometry import Shape, board_for, is_skewed
from onceword.core.letters import graphemes, is_mark, visible
from onceword.core.puzzle import PlacedWord, Puzzle
from onceword.core.vowels import is_vowel

Row = list[tuple[int, int, str]]
"""The row, column and letter of each cell that shows one."""

Span = tuple[int, int, int, int, int]
"""The top, left, bottom and right cell within an outline; then 1 if it falls, -1 if it rises."""

DISGUISED = ("scrambled", "no-vowels")

_LEAST_BORDER = 2  # The rows and columns that --tiled repeats on each side.


class Item(NamedTuple):
    """One entry of a list, of hints or of a key. `form` is its worded part, with # for numbers."""

    word: str
    text: str
    form: str = ""


class Trace(NamedTuple):
    """A word's small grid: the lines of its caption, and the cell of each letter."""

    word: str
    caption: tuple[str, ...]
    path: list[tuple[int, int]]


@dataclass(frozen=True, kw_only=True)
class Settings:
    """The page settings that bear on puzzles. The defaults are those of a folder's manifest."""

    list: str = "words"
    hints: str | None = None
    lowercase: bool = False
    hide_fill: bool = False
    tiled: bool = False
    no_reveal: bool = False
    worksheets: bool = False
    word_bank: bool = False
    first_letters: bool = False
    instruction: str = ""
    """The user's own."""
    level: int = 0
    has_tasks: bool = False
    """Printed by a release that numbers clues, and knows a number search."""
    disguises: Mapping[str, str] = field(default_factory=dict)
    """By a word's letters, its scrambled or vowel-less entry on one page, if that is sound."""
    digits: str = "length"
    """The key of the phrase for a number's length."""
    is_early: bool = False
    """Printed by a release that gave no blanks and no small grids."""
    least_border: bool = False
    """Printed by one whose --tiled border took no notice of the steps."""
    wording: Wording = field(default_factory=Wording)
    forms: Collection[str] | None = None
    """Where the wording is not on record, the forms that the book is seen to use."""
    own: Mapping[int, "Settings"] = field(default_factory=dict)
    """By number, those of each puzzle that does not look as the book's others do."""

    @staticmethod
    def of(output: Mapping[str, Any]) -> "Settings":
        stated, has_tasks = output["settings"], "length_numbers" in output["phrases"]
        reworded = {"length", "length_numbers"} & set(stated.get("wording", ()))
        own = {
            int(number): Settings.of({"settings": stated | look, "phrases": output["phrases"]})
            for number, look in output.get("own", {}).items()
        }
        return Settings(
            own=own,
            no_reveal=bool(stated.get("no_reveal")),
            list=str(stated.get("list", "words")),
            hints=str(stated.get("hints", "")) or None,
            lowercase=bool(stated.get("lowercase")),
            hide_fill=bool(stated.get("hide_fill")),
            tiled=bool(stated.get("tiled")),
            worksheets=bool(stated.get("worksheets")),
            word_bank=bool(stated.get("word_bank")),
            first_letters=bool(stated.get("first_letters")),
            instruction=str(stated.get("instruction") or ""),
            has_tasks=has_tasks,
            digits="length_numbers" if has_tasks and reworded != {"length"} else "length",
            is_early="traces" not in output["phrases"],
            least_border="traces" not in output["phrases"],
            wording=Wording({key: str(phrase) for key, phrase in output["phrases"].items()}),
        )

    def at_levels(self, levels: Mapping[int, int]) -> "Settings":
        """With the level of each of these worksheets, by its number."""
        own = {n: replace(self.of_puzzle(n), level=levels[n]) for n in levels if self.worksheets}
        return replace(self, own={**self.own, **own})

    def of_puzzle(self, number: int) -> "Settings":
        return self.own.get(number, self)

    @property
    def is_numbered(self) -> bool:
        return self.list in DISGUISED or (self.list == "clues" and self.has_tasks)

    def knows(self, item: Item) -> bool:
        """A step is worded in parts, so "up-right" is known from "up" and "right"."""
        return self.forms is None or _parts(item.form) <= _parts(" ".join(self.forms))


def _parts(form: str) -> set[str]:
    return set(re.findall(r"[^\s,-]+", form))


def grid_rows(puzzle: Puzzle, *, lowercase: bool, hide_fill: bool = False) -> list[Row]:
    """The rows that show any letter."""
    case = load_language(puzzle.language).lower if lowercase else str
    shown = {cell: visible(case(cell)) for cell in set().union(*puzzle.grid) if cell}
    kept = {cell for path in _paths(puzzle) for cell in path} if hide_fill else None
    rows = (
        [(r, c, shown[cell]) for c, cell in enumerate(row) if cell and (not kept or (r, c) in kept)]
        for r, row in enumerate(puzzle.grid)
    )
    return list(filter(None, rows))


def border_rows(puzzle: Puzzle, settings: Settings) -> list[Row]:
    """The letters of the opposite sides, round a wrapping grid."""
    grid = grid_rows(puzzle, lowercase=settings.lowercase)
    above = beside = _LEAST_BORDER
    if puzzle.rules.any_angle and not settings.least_border:
        limit = puzzle.rules.max_step or max(puzzle.rows, puzzle.cols)
        steps = [(min(limit, puzzle.rows // 2), min(limit, puzzle.cols // 2)), (above, beside)]
        steps += [word.step for word in puzzle.words]
        above, beside = (max(map(abs, parts)) for parts in zip(*steps, strict=True))
    letters = {(r, c): letter for row in grid for r, c, letter in row}
    rows = (
        [
            (r, c, letter)
            for c in range(-beside, puzzle.cols + beside)
            if (r, c) not in letters and (letter := letters.get((r % puzzle.rows, c % puzzle.cols)))
        ]
        for r in range(-above, puzzle.rows + above)
    )
    return list(filter(None, rows))


def outlines(puzzle: Puzzle) -> list[tuple[str, Span]]:
    """Each word's: one for each straight stretch, or off the compass one for each letter."""
    found = []
    for word, path in zip(puzzle.words, _paths(puzzle), strict=True):
        down, across = word.step
        stretches: list[list[tuple[int, int]]] = []
        for r, c in path:
            if is_skewed(word.step) or not stretches or stretches[-1][-1] != (r - down, c - across):
                stretches.append([])
            stretches[-1].append((r, c))
        for rows, cols in (zip(*stretch, strict=True) for stretch in stretches):
            slope = down * across if len(rows) > 1 else 0
            found.append((word.letters, (min(rows), min(cols), max(rows), max(cols), slope)))
    return found


def asked(puzzle: Puzzle, settings: Settings) -> list[PlacedWord]:
    """The listed words. Where they have numbers, they are in the order of those."""
    words = [word for word in _in_order(puzzle, settings) if not word.secret]
    if settings.list == "clues":
        return sorted(
            words, key=lambda w: " ".join(_told(w, puzzle, settings).text.split()).casefold()
        )
    if settings.list not in DISGUISED:
        return words
    mixed = sorted(words, key=lambda word: sha256(f"list {word.letters}".encode()).digest())
    return mixed[1:] + mixed[:1] if mixed == words else mixed


def _told(word: PlacedWord, puzzle: Puzzle, settings: Settings) -> Item:
    length = len(graphemes(word.letters))
    if settings.list in ("lengths", "none"):
        phrase = settings.digits if _is_of_numbers(puzzle) else "length"
        return _worded(word, "", settings.wording.say(phrase, count=length))
    if settings.list == "no-vowels" and not any(map(is_vowel, graphemes(word.letters))):
        raised = load_language(puzzle.language).in_capitals(
            word.text, keep_accents=puzzle.keep_accents
        )
        return Item(word.letters, word.text if settings.lowercase else raised)
    if settings.list in DISGUISED:
        unsound = "an entry that hides it and fits it alone"
        return Item(word.letters, settings.disguises.get(word.letters, unsound))
    has_clue = settings.list == "clues" and word.clue
    return Item(word.letters, f"{word.clue} ({length})" if has_clue else word.text)


def labels(puzzle: Puzzle, settings: Settings) -> list[tuple[PlacedWord, Item]]:
    """Each listed word with what the solver is told of it."""
    pairs = [(word, _told(word, puzzle, settings)) for word in asked(puzzle, settings)]
    if not settings.is_numbered:
        return pairs
    return [(w, item._replace(text=f"{n}. {item.text}")) for n, (w, item) in enumerate(pairs, 1)]


def bank(puzzle: Puzzle, settings: Settings) -> list[Item]:
    words = asked(puzzle, settings) if settings.word_bank and settings.list != "words" else []
    return [Item(word.letters, word.text) for word in words]


def has_passage(puzzle: Puzzle, settings: Settings) -> bool:
    return bool(puzzle.passage) and settings.list == "words"


def listed(puzzle: Puzzle, settings: Settings) -> list[Item]:
    return [] if settings.list == "none" else [item for _, item in labels(puzzle, settings)]


def hints(puzzle: Puzzle, settings: Settings) -> list[Item]:
    kind = "step" if settings.hints == "steps" else "start"
    return [_placed(word, item, kind, settings.wording) for word, item in labels(puzzle, settings)]


def key(
    puzzle: Puzzle, settings: Settings, *, full: bool = False, paired: bool = False
) -> list[Item]:
    """What stands under a solution. If `full`, even classic words have their places.

    If `paired`, each answer has its question.
    """
    items = []
    for word, name in _names(puzzle, settings):
        if paired and not word.secret and (word.clue or settings.list in DISGUISED):
            name += f" – {_told(word, puzzle, settings).text}"
        item = Item(word.letters, name, "secret" * word.secret)
        if full or not puzzle.rules.classic:
            items.append(_placed(word, item, "start_and_step", settings.wording))
        elif word.secret or settings.list != "words" or puzzle.passage:
            items.append(item)
    return items


def traces(puzzle: Puzzle, settings: Settings) -> list[Trace]:
    if settings.is_early or not puzzle.rules.any_angle:
        return []
    paths, found = dict(zip(puzzle.words, _paths(puzzle), strict=True)), []
    for word, name in _names(puzzle, settings):
        start = settings.wording.say("start", row=word.row + 1, column=word.col + 1)
        caption = name, start, _step(word, settings.wording)
        found.append(Trace(word.letters, caption, paths[word]))
    return found


def instruction(puzzle: Puzzle, settings: Settings) -> str:
    """What the solver is told of the message."""
    told = settings.wording.say("message_how")
    if secrets := sum(word.secret for word in puzzle.words):
        told += " " + settings.wording.say("message_secret", count=secrets)
    return told


def blanks(puzzle: Puzzle) -> tuple[int, set[int]]:
    """How many letters the message has, and how many stand before each space or punctuation."""
    spell = partial(load_language(puzzle.language).letters, keep_accents=puzzle.keep_accents)
    typed = graphemes(puzzle.message or "")
    parting = [
        at
        for at, each in enumerate(typed)
        if each.isspace()
        or (visible(each) and each != "_" and not (spell(each) or is_mark(each[0])))
    ]
    return len(spell("".join(typed))), {len(spell("".join(typed[:at]))) for at in parting}


def _names(puzzle: Puzzle, settings: Settings) -> list[tuple[PlacedWord, str]]:
    """Each word as the key calls it."""
    first, names = asked(puzzle, settings) if settings.is_numbered else [], []
    rest = [word for word in _in_order(puzzle, settings) if word not in first]
    for number, word in enumerate(first + rest, 1):
        name = settings.wording.say("secret", word=word.text) if word.secret else word.text
        has_number = puzzle.rules.any_angle or number <= len(first)
        names.append((word, f"{number}. {name}" if has_number else name))
    return names


def _is_of_numbers(puzzle: Puzzle) -> bool:
    return all(word.letters.isdecimal() for word in puzzle.words)


def _in_order(puzzle: Puzzle, settings: Settings) -> list[PlacedWord]:
    if settings.has_tasks and _is_of_numbers(puzzle):
        return sorted(puzzle.words, key=lambda w: (w.secret, len(w.letters), w.letters))
    return sorted(puzzle.words, key=lambda w: (w.secret, unicodedata.normalize("NFD", w.letters)))


def _paths(puzzle: Puzzle) -> list[list[tuple[int, int]]]:
    board = board_for(Shape.of(puzzle.grid), puzzle.rules)
    return [board.points(w.row, w.col, w.step, len(graphemes(w.letters))) for w in puzzle.words]


def _step(word: PlacedWord, wording: Wording) -> str:
    down, across = word.step
    if word.step in DIRECTIONS and (named := wording.say(DIRECTIONS[word.step])):
        return named
    rows = wording.say("step_down" if down > 0 else "step_up", count=abs(down))
    columns = wording.say("step_right" if across > 0 else "step_left", count=abs(across))
    if not (down and across):
        return rows if down else columns
    return wording.say("step_both", rows=rows, columns=columns)


def _placed(word: PlacedWord, name: Item, kind: str, wording: Wording) -> Item:
    step = _step(word, wording)
    if kind != "step":
        step = wording.say(kind, row=word.row + 1, column=word.col + 1, step=step)
    item = _worded(word, f"{name.text}: ", step)
    return item._replace(form=name.form + item.form)


def _worded(word: PlacedWord, start: str, phrase: str) -> Item:
    return Item(word.letters, start + phrase, re.sub(r"\d+", "#", phrase))
