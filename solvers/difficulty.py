"""How hard a finished puzzle is, by a model of how a person scans. It uses no solver.

The reader takes the cheapest way into each word, which is its rarest letter or pair. Each place of
that is a lead, from which the reader tries each step and reads on while the letters match. The
weights are a judgement, and are not fitted to timings of people.
"""

from bisect import bisect_right
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import chain
from math import ceil, log2

from onceword.core.bitboard import Mask, Plane, Starts, plane_for
from onceword.core.geometry import Board, Placement, Shape, board_for, is_skewed
from onceword.core.letters import Letters, graphemes, is_leftward
from onceword.core.puzzle import Occurrence, Puzzle
from onceword.core.request import count_crossings
from onceword.core.rules import Step
from onceword.solvers.giveaways import Census, traces_of

LEVELS = ("easy", "medium", "hard", "expert", "fiendish")
_LEVEL_STARTS = (8, 19, 35, 46)
_MOST_STEPS_FOLLOWED = 128  # An opening spread over a longer step does not catch the eye.
_LEADS_A_PAIR = 2  # A pair is harder to spot than a letter.
_LEADS_THAT_HIDE = 4  # With fewer, a word is found at once however it wraps or skews.


@dataclass(frozen=True)
class Difficulty:
    """A model's estimate. `terms` names each part of the score, with its points."""

    score: float
    level: str
    terms: tuple[tuple[str, float], ...]


def difficulty(puzzle: Puzzle) -> Difficulty:
    """The puzzle's score and level, from its grid, rules and key alone."""
    terms = tuple((name, round(points, 1)) for name, points in _terms(puzzle).items())
    score = round(sum(points for _, points in terms), 1)
    return Difficulty(score, LEVELS[bisect_right(_LEVEL_STARTS, score)], terms)


def _terms(puzzle: Puzzle) -> dict[str, float]:
    board = board_for(Shape.of(puzzle.grid), puzzle.rules)
    cells = list(chain.from_iterable(puzzle.grid))
    words = [graphemes(word.letters) for word in puzzle.words]
    key = [
        Placement(path, word.step)
        for word, letters in zip(puzzle.words, words, strict=True)
        if (path := board.path_of(Occurrence(word.row, word.col, word.step), len(letters)))
    ]
    tally, count = Counter(cells), max(1, len(words))
    way = -1 if 2 * sum(is_leftward(word[0][0]) for word in words) > len(words) else 1
    leads = _leads(Census(board, cells), words)
    looks = len(board.steps) * sum(max(0, each - 1) for each in leads)  # One lead is the word.
    hidden = sum(min(1, each / _LEADS_THAT_HIDE) ** 2 for each in leads) / count
    wrapped = sum(board.leaves(path[0], step, len(path)) for path, step in key)
    trails = [_from_rarest_letter(word, tally) for word in words]
    return {
        "scanning": 4 * log2(1 + looks / 50),
        "false_starts": 3 * log2(1 + false_starts(board, cells, trails) / count),
        # Straight up is reversed too; any other step is judged by its way across.
        "reversed": 10 * sum((across * way, down) < (0, 0) for _, (down, across) in key) / count,
        "wrapped": 15 * hidden * wrapped / count,
        "skewed": 20 * hidden * sum(is_skewed(step) for _, step in key) / count,
        "crossings": 20 * count_crossings(key) / max(1, sum(map(len, words))),
    }


def _leads(census: Census, words: Sequence[Letters]) -> list[int]:
    """For each word, the places to look at by its cheapest way in."""
    places = cache(lambda pair, most: len(census.places(pair, most)))
    leads = []
    for word in words:
        fewest = min(len(census.cells_of[letter]) for letter in word)
        for pair in (trace for trace in traces_of([word]) if len(trace) == 2):
            fewest = min(fewest, _LEADS_A_PAIR * places(pair, ceil(fewest / _LEADS_A_PAIR)))
        leads.append(fewest)
    return leads


def _from_rarest_letter(word: Letters, tally: Counter[str | None]) -> Letters:
    """The word as it is read from its rarest letter, towards its farther end."""
    at = min(range(len(word)), key=lambda at: tally[word[at]])
    return max(word[at:], word[at::-1], key=len)


def false_starts(board: Board, cells: Sequence[str | None], words: Sequence[Letters]) -> int:
    """The letters, after the first, that match along a trail which then fails to spell its word."""
    plane, steps = plane_for(board), _followed_steps(board)
    masks = _masks(plane, cells, {letter for word in words for letter in word})
    wasted = 0
    opening: Letters = ()
    trails: list[dict[Step, Starts]] = [dict.fromkeys(steps, plane.window)]
    counts = [0]  # Entry n of both lists is for the opening's first n letters.
    for word in sorted(words):  # Sorted, so that a word takes over the trails of a shared opening.
        while word[: len(opening)] != opening:
            opening = opening[:-1]
        del trails[len(opening) + 1 :], counts[len(opening) + 1 :]
        for letter in word[len(opening) :]:
            trails.append(_read_on(plane, trails[-1], masks[letter], len(trails)))
            counts.append(sum(map(int.bit_count, trails[-1].values())))
        opening = word
        wasted += sum(matching - counts[-1] for matching in counts[2:])
    return wasted


def _read_on(
    plane: Plane, trails: dict[Step, Starts], letter: Mask, length: int
) -> dict[Step, Starts]:
    """The trails that have this letter as their `length`-th."""
    longer = {}
    for step, starts in trails.items():
        room, shifts = plane.track(step, length)
        if room and (matching := starts & room & letter >> shifts[-1]):
            longer[step] = matching
    return longer


def _masks(plane: Plane, cells: Sequence[str | None], letters: set[str]) -> dict[str, Mask]:
    numbers: dict[str | None, int] = {letter: at for at, letter in enumerate(letters, 1)}
    text = "".join([chr(numbers.get(cell, 0)) for cell in cells])
    return {
        letter: plane.mask_of(text.translate("0" * at + "1" + "0" * (len(letters) - at)))
        for at, letter in enumerate(letters, 1)
    }


@lru_cache(maxsize=16)
def _followed_steps(board: Board) -> list[Step]:
    by_length = sorted(board.steps, key=lambda step: step[0] ** 2 + step[1] ** 2)
    return by_length[:_MOST_STEPS_FOLLOWED]
