"""The words of a puzzle that can be read inside others, and so could be ringed in two places."""

from functools import lru_cache
from itertools import permutations

from onceword.core.geometry import Shape, board_for
from onceword.core.letters import graphemes
from onceword.core.puzzle import Occurrence, PlacedWord, Puzzle
from onceword.core.request import Word


@lru_cache(maxsize=8)
def nested_pairs(puzzle: Puzzle) -> tuple[tuple[PlacedWord, PlacedWord], ...]:
    """Each word that has a copy inside another, with its host. A mutual pair comes once."""
    board = board_for(Shape.of(puzzle.grid), puzzle.rules)

    def holds(host: Word, word: Word) -> bool:
        if host.spells(word):
            return True
        path = board.paths_can_fold and host.pin and board.path_of(host.pin, len(host.letters))
        return bool(path and any(board.copies_inside(path, host.letters, word.letters)))

    words = [
        (each, set(each.letters), _pinned(each))
        for each in sorted(puzzle.words, key=lambda each: each.letters)
    ]
    pairs: dict[frozenset[PlacedWord], tuple[PlacedWord, PlacedWord]] = {}
    for (inner, needs, word), (outer, has, host) in permutations(words, 2):
        if needs <= has and holds(host, word):
            pairs.setdefault(frozenset((inner, outer)), (inner, outer))
    return tuple(pairs.values())


def _pinned(word: PlacedWord) -> Word:
    place = Occurrence(word.row, word.col, word.step)
    return Word(word.text, tuple(graphemes(word.letters)), pin=place)
