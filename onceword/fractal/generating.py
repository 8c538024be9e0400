"""From a request to a verified fractal puzzle."""

from collections import Counter
from dataclasses import replace
from random import Random

from onceword.core.budget import Budget
from onceword.core.errors import Unknown, VerificationError
from onceword.core.request import Word
from onceword.fractal.drafts import Drafter
from onceword.fractal.puzzle import Fractal
from onceword.fractal.recovering import recover
from onceword.fractal.request import FractalRequest
from onceword.fractal.solving import solve
from onceword.solvers.sat import Formula

_SECONDS_PER_PROOF = 5


def generate(request: FractalRequest, budget: Budget) -> Fractal:
    """Rules and a level-1 grid. Raises `Impossible` with a proof, or else `Unknown`."""
    request.refuse_if_impossible()
    rng = Random(f"fractal {request.seed}")
    words = tuple("".join(word.letters) for word in request.levels)
    trouble: Counter[Word] = Counter()
    doubts: list[tuple[str, ...]] = []
    try:
        while True:
            budget.spend()
            with Formula() as formula:
                draft = Drafter(request, formula, rng, trouble).faultless(budget)
            if draft:
                puzzle = replace(draft, words=words, title=request.title, seed=request.seed)
                if not (request.hide_rules and (doubt := _in_doubt(puzzle, budget))):
                    break
                doubts.append(doubt)
    except Unknown:
        raise Unknown(_advice(request, trouble, doubts)) from None
    _verify(puzzle, request)
    return puzzle


def without_rules(puzzle: Fractal) -> Fractal:
    """Level 2 alone."""
    return replace(puzzle, rules={}, grid=puzzle.expanded(puzzle.grid), level=2)


def _in_doubt(puzzle: Fractal, budget: Budget) -> tuple[str, ...]:
    """The letters whose blocks a reader of level 2 could name in another way."""
    try:
        recovery = recover(without_rules(puzzle), budget.portion(_SECONDS_PER_PROOF))
    except Unknown:
        return tuple(puzzle.rules)
    if recovery.in_doubt or recovery.assumed:
        return recovery.in_doubt or tuple(puzzle.rules)  # A proof that assumes is not enough.
    if recovery.fractal.rules != puzzle.rules:
        raise VerificationError("the only rules that fit level 2 are not those that made it")
    return ()


def _verify(puzzle: Fractal, request: FractalRequest) -> None:
    answers = solve(puzzle, Budget()).words
    for answer, level in zip(answers, request.levels.values(), strict=True):
        if (answer.level, answer.count) != (level, 1):
            raise VerificationError(f"{answer.letters} is not first, and once, on level {level}")


def _advice(request: FractalRequest, trouble: Counter[Word], doubts: list[tuple[str, ...]]) -> str:
    if doubts:
        fewest = min(doubts, key=len)
        return (
            "no layout was proved to fit just one naming of the blocks; the best left"
            f" {', '.join(fewest)} in doubt. Add long words on level 1 that hold"
            " these letters, or leave out --hide-rules"
        )
    hardest = "".join(
        f" {word.text} on level {request.levels[word]} was the hardest to place."
        for word, _ in trouble.most_common(1)
    )
    return (
        f"the search ran out of time with neither a puzzle nor a proof that there is none.{hardest}"
        " Try fewer words after level 1, longer words on the deep levels, --block 3, another"
        " --size or a longer --time-limit"
    )
