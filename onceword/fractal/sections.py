"""What a fractal puzzle's pages hold, whether they are typed or drawn.

A section is the sheet, the solution, a window of some level, or a word's descent.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import chain

from onceword.core.captions import digits
from onceword.core.puzzle import PlacedWord, Puzzle
from onceword.fractal.puzzle import Fractal, FractalSolution, FractalWord, Point, Rows
from onceword.render.places import step_phrase
from onceword.render.view import View, one_line

_LONGEST_NUMBER, _DIGITS_KEPT = 30, 6
_FIRST_LEVELS, _LAST_LEVELS = 3, 6
_STAND_INS = "123456789#%&@+="


@dataclass(frozen=True)
class Patch:
    """A rectangle of letters. Any `word` is outlined, and lies on the `marked` cells."""

    rows: Rows
    marked: frozenset[Point] = frozenset()
    word: PlacedWord | None = None
    block: int = 0
    """The side of the blocks to rule it into, or 0."""
    numbered: bool = False
    label: str = ""


@dataclass(frozen=True)
class Card:
    label: str
    patch: Patch
    lines: Sequence[str] = ()


@dataclass(frozen=True)
class RuleTable:
    label: str
    rules: Mapping[str, Rows]


@dataclass(frozen=True)
class Words:
    label: str
    words: Sequence[str]


@dataclass(frozen=True)
class Example:
    """Each card grows into the next."""

    label: str
    cards: Sequence[Card]


@dataclass(frozen=True)
class Blanks:
    """Room to write the message, whose words have these lengths."""

    lengths: Sequence[int]

    @property
    def stand_in(self) -> Puzzle:
        """An ordinary puzzle with the same blanks, and nothing of the answer."""
        return Puzzle(grid=(), words=(), message=" ".join("X" * n for n in self.lengths))


Part = str | Patch | RuleTable | Words | Example | Blanks
Item = str | Card


@dataclass(frozen=True)
class Section:
    """The `parts` share one page, a patch taking the spare room. The `items` run on after."""

    title: str
    caption: str = ""
    parts: Sequence[Part] = ()
    items: Sequence[Item] = ()


def sheet(fractal: Fractal, view: View, block: int | None = None) -> Section:
    """The puzzle. Where it has no rules, `block` is the side of their blocks, if that is known."""
    say = view.wording.say
    parts: list[Part]
    if fractal.rules:
        parts = [
            say("fractal_how", level=fractal.level),
            RuleTable(say("fractal_rules"), fractal.rules),
            Patch(fractal.grid, label=say("fractal_level", level=fractal.level)),
        ]
        example = Example(say("fractal_example"), _growth(fractal, view))
    else:
        shape = f"{block}×{block}" if block else say("fractal_square")
        how = say("fractal_how_hidden", level=fractal.level, block=shape)
        parts = [how, Patch(fractal.grid, block=block or 0)]
        example = Example(say("fractal_made_up"), _growth(_made_up(fractal, block or 2), view))
    if fractal.words:
        parts.append(Words(say("fractal_words"), sorted(fractal.words)))
    parts.append(example)
    if fractal.blanks:
        top = fractal.at_first_level().level if fractal.rules else 1
        parts += [say("fractal_cross_out", level=top), Blanks(fractal.blanks)]
    return Section(_title(fractal, view), parts=parts)


def solution(solved: FractalSolution, view: View, *, with_rules: bool) -> Section:
    """The first level with the ancestors marked, then each word where it first stands."""
    say, top = view.wording.say, solved.fractal
    ancestors = frozenset(cell for word in solved.words for cell in word.ancestors)
    parts: list[Part] = [RuleTable(say("fractal_rules"), top.rules)] if with_rules else []
    parts += [say("fractal_ancestors", level=top.level), Patch(top.grid, ancestors, numbered=True)]
    items: list[Item] = []
    if solved.message:
        items.append(say("fractal_message", message=solved.message))
    elif solved.leftover:
        items.append(say("fractal_leftover", letters=solved.leftover))
    words = sorted(solved.words, key=lambda word: (word.level or 0, word.letters))
    items += [_answer(top, word, view) for word in words if word.level]
    items += [say("fractal_never", word=word.letters) for word in words if not word.level]
    items += [line for word in words if word.level for line in _in_full(word, view)]
    return Section(_title(top, view), say("solution"), parts, [*items, *solved.notes])


def window(fractal: Fractal, level: int, corner: Point, rows: Rows, view: View) -> Section:
    parts: list[Part] = [_corner(corner, view), Patch(rows, numbered=corner == (0, 0))]
    return Section(_title(fractal, view), view.wording.say("fractal_level", level=level), parts)


def word_descent(solved: FractalSolution, view: View) -> Section:
    """The only word's ancestors level by level, without the middle of a long descent."""
    top, [word] = solved.fractal, solved.words
    assert word.level, "the word appears"
    say, levels = view.wording.say, range(top.level, word.level + 1)
    skipped = levels[_FIRST_LEVELS:-_LAST_LEVELS]
    shown = [here for here in levels if len(skipped) < 2 or here not in skipped]
    items: list[Item] = [
        Card(say("fractal_level", level=here), patch, [_corner(corner, view)])
        for here, (corner, patch) in zip(shown, _descent(top, word, shown), strict=True)
    ]
    if len(shown) < len(levels):
        items.insert(_FIRST_LEVELS, say("fractal_skipped", first=skipped[0], last=skipped[-1]))
    caption = say("fractal_word_level", word=word.letters, level=word.level)
    parts = [*_particulars(word, view), say("fractal_descent")]
    return Section(
        _title(top, view), caption, parts, [*items, *_in_full(word, view), *solved.notes]
    )


def _title(fractal: Fractal, view: View) -> str:
    return one_line(fractal.title) or view.wording.say("fractal_title")


def _growth(fractal: Fractal, view: View) -> list[Card]:
    """The top left corner on two or three levels, with its first letter's descendants marked."""
    rows: Rows = (fractal.grid[0][:2],)
    cards = []
    for depth in range(3 if fractal.block == 2 else 2):
        side = fractal.block**depth
        marked = frozenset((row, col) for row in range(side) for col in range(side))
        label = view.wording.say("fractal_level", level=fractal.level + depth)
        cards.append(Card(label, Patch(rows, marked)))
        rows = fractal.expanded(rows)
    return cards


def _made_up(fractal: Fractal, block: int) -> Fractal:
    """A tiny puzzle in two signs that the real one does not use."""
    used = set(chain(*fractal.grid, *fractal.words))
    signs = sorted(_STAND_INS, key=used.__contains__)[:2]
    rules = {
        sign: tuple(tuple(signs[index ^ (r < c)] for c in range(block)) for r in range(block))
        for index, sign in enumerate(signs)
    }
    return Fractal(rules=rules, grid=(tuple(signs),))


def _answer(top: Fractal, word: FractalWord, view: View) -> Card:
    assert word.level, "the word appears"
    [(_, patch)] = _descent(top, word, [word.level])
    label = view.wording.say("fractal_word_level", word=word.letters, level=word.level)
    lines = _particulars(word, view)
    if word.level > top.level and word.count == 1:
        cells = " ".join(f"({row + 1},{col + 1})" for row, col in word.ancestors)
        lines.append(view.wording.say("fractal_from", level=top.level, cells=cells))
    return Card(label, patch, lines)


def _descent(
    top: Fractal, word: FractalWord, shown: Iterable[int]
) -> Iterator[tuple[Point, Patch]]:
    """For each level `shown`, a window round the word's ancestors, and its top left cell.

    The levels must rise: each window is grown from the one before, so all take one pass.
    """
    assert word.level and word.step, "the word appears"
    known, down, across = top, 0, 0
    for level in shown:
        shrink, growth = top.block ** (word.level - level), top.block ** (level - known.level)
        down, across = down * growth, across * growth
        cells = [(row // shrink - down, col // shrink - across) for row, col in word.path]
        rows, cols = map(_with_margin, zip(*cells, strict=True), known.size_at(level))
        known = replace(known, grid=known.window(level, rows, cols), level=level)
        down, across = down + rows.start, across + cols.start
        marked = [(row - rows.start, col - cols.start) for row, col in cells]
        placed = PlacedWord(word.letters, word.letters, *marked[0], word.step)
        outlined = placed if level == word.level else None
        yield (down, across), Patch(known.grid, frozenset(marked), outlined)


def _with_margin(lines: tuple[int, ...], limit: int) -> range:
    return range(max(0, min(lines) - 1), min(limit, max(lines) + 2))


def _particulars(word: FractalWord, view: View) -> list[str]:
    copies = view.wording.say("fractal_copies", count=_brief(word.count, view))
    return [_place(word, view, lambda number: _brief(number, view)), *[copies] * (word.count > 1)]


def _in_full(word: FractalWord, view: View) -> Iterator[str]:
    """The word's place, if it was cut short elsewhere."""
    if (place := _place(word, view, digits)) != _particulars(word, view)[0]:
        yield view.wording.say("fractal_in_full", word=word.letters, place=place)


def _place(word: FractalWord, view: View, written: Callable[[int], str]) -> str:
    assert word.step, "the word appears"
    row, column = (written(number + 1) for number in word.path[0])
    step = step_phrase(word.step, view.wording)
    return view.wording.say("start_and_step", row=row, column=column, step=step)


def _corner(corner: Point, view: View) -> str:
    row, column = (_brief(number + 1, view) for number in corner)
    say = view.wording.say
    return say("fractal_corner", place=say("start", row=row, column=column))


def _brief(number: int, view: View) -> str:
    text = digits(number)
    if len(text) <= _LONGEST_NUMBER:
        return text
    start, end = text[:_DIGITS_KEPT], text[-_DIGITS_KEPT:]
    return view.wording.say("fractal_long_number", start=start, end=end, count=f"{len(text):,}")
