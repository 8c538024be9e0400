"""The ways in which other people's grids spell a word: Ü as UE, IJ in one cell, and so on."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from itertools import chain
from string import ascii_letters

from onceword.core.geometry import Cell, Shape, board_for
from onceword.core.letters import Letters
from onceword.core.puzzle import Grid
from onceword.core.request import Word
from onceword.core.rules import Rules
from onceword.core.spelling import Speller
from onceword.solvers.search.searcher import Searcher

_SPELT_OUT = str.maketrans({"Ä": "AE", "Ö": "OE", "Ü": "UE", "Å": "AA", "Æ": "AE", "Ø": "OE"})
_PLAIN = frozenset(ascii_letters)
_DUTCH_IJ = "Ĳ"
_JOINER = "-"
"""Stands for any cell between the parts of an entry: a hyphen, an apostrophe or a blank."""
_BETWEEN_PARTS = re.compile(r"[\s\-\u2010-\u2015'\u2018\u2019\u02bc]+")
WITH_COUNT = re.compile(r"(.*\S)\s*\((?:[x×]\s*)?([1-9]\d?)\s*[x×]?\)")


def without_count(text: str) -> str:
    """`dove`, of `dove (2)`."""
    return match[1] if (match := WITH_COUNT.fullmatch(text)) else text


def variants(text: str, speller: Speller) -> list[Letters]:
    """Each way to spell an entry, Onceword's own first."""
    if text.isascii() and text.isalnum() and "IJ" not in text.upper():
        return [speller.letters(text)]
    ways = _variants_of_a_part(text, speller)
    if len(parts := [part for part in _BETWEEN_PARTS.split(text) if speller.letters(part)]) > 1:
        for spelt in zip(*(_variants_of_a_part(part, speller) for part in parts), strict=True):
            ways.append(tuple(chain.from_iterable((_JOINER, *part) for part in spelt))[1:])
    return [letters for letters in dict.fromkeys(ways) if len(letters) > 1]


def _variants_of_a_part(text: str, speller: Speller) -> list[Letters]:
    usual, *compact = speller.language.spellings(text, keep_accents=speller.keep_accents)
    capitals = unicodedata.normalize("NFC", text).upper()
    spelt_out = capitals.translate(_SPELT_OUT)
    with_ij = " ".join(usual).replace("I J", _DUTCH_IJ).split()
    return [
        usual,
        compact[0] if compact else usual,
        usual if spelt_out == capitals else speller.letters(spelt_out),
        tuple(with_ij),
    ]


def standing(grid: Grid, texts: Sequence[str], speller: Speller) -> int:
    """How many of the entries can be read along the compass, in any of their spellings."""
    ways = [(text, letters) for text in texts for letters in variants(text, speller)]
    searcher = Searcher(board_for(Shape.of(grid), Rules()), speller.cells(grid))
    hits = searcher.find_on_compass(tuple(letters for _, letters in ways))
    return len({ways[index][0] for index, _ in hits})


def as_spelt_in(
    grid: Grid, words: Sequence[Word], speller: Speller, rules: Rules
) -> tuple[Grid, list[Word]]:
    """The words as this grid spells them, and the grid with the hyphens that they run through.

    A reader cannot tell a hyphen's cell from a hole, but a word that runs across it can.
    """
    shown = set(chain.from_iterable(grid))
    if shown <= _PLAIN and "".join([word.text for word in words]).isascii():
        return grid, list(words)
    cells = speller.cells(grid)
    gaps = {cell for cell in set(cells) if not (cell and speller.letters(cell))}
    cells = [_JOINER if cell in gaps else cell for cell in cells]
    held = set(cells)
    ways = [list(filter(held.issuperset, variants(word.text, speller))) for word in words]
    sought = tuple(chain.from_iterable(some for some in ways if len(some) > 1 or _is_joined(some)))
    whole = Shape(len(grid), len(grid[0]))
    hits = Searcher(board_for(whole, rules), cells).find(sought, counted=True) if sought else ()
    covered: dict[Letters, set[Cell]] = defaultdict(set)
    for index, (path, _) in hits:
        covered[sought[index]].update(path)
    marked, spelt = list(chain.from_iterable(grid)), []
    for word, some in zip(words, ways, strict=True):
        unjoined = (letters for letters in some if _JOINER not in letters)
        letters = next(chain(filter(covered.__contains__, some), unjoined), word.letters)
        spelt.append(replace(word, letters=letters))
        for cell in covered.get(letters, ()):
            if cells[cell] == _JOINER:
                marked[cell] = _JOINER
    return whole.grid(marked), spelt


def with_joiners_of(grid: Grid, solution: Grid) -> Grid:
    """The solution with the hyphens of its grid, which were read as holes there too."""
    if (len(grid), len(grid[0])) != (len(solution), len(solution[0])):
        return solution
    return tuple(
        tuple(_JOINER if cell == _JOINER else seen for cell, seen in zip(*rows, strict=True))
        for rows in zip(grid, solution, strict=True)
    )


def _is_joined(ways: list[Letters]) -> bool:
    return any(_JOINER in letters for letters in ways)
