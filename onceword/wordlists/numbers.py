"""The numbers of a number search."""

from random import Random

from onceword.core.limits import MOST_POOL_WORDS
from onceword.core.puzzle import Entry, WordList
from onceword.spec.puzzle import GridSpec

USUAL_COUNT = 20

_TO_SPARE = 3  # Numbers in the pool for each one that is drawn.
_UNWELCOME = ("666", "1488")


def number_pool(digits: tuple[int, int], spec: GridSpec, seed: int, puzzles: int = 1) -> WordList:
    """Enough to draw from for so many puzzles. None starts with 0, or reads the same backwards."""
    rng, wanted = Random(f"numbers {seed}"), _TO_SPARE * puzzles * (spec.count or USUAL_COUNT)
    lengths = (rng.randint(*digits) for _ in range(min(wanted, MOST_POOL_WORDS)))
    numbers = dict.fromkeys(str(rng.randrange(10 ** (n - 1), 10**n)) for n in lengths)
    return WordList(
        tuple(
            Entry(number)
            for number in numbers
            if number != number[::-1] and not any(map(number.__contains__, _UNWELCOME))
        )
    )
