"""What a fractal puzzle is to hold, and the proofs that it cannot."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, replace
from itertools import permutations
from random import Random

from onceword.core.budget import Budget
from onceword.core.errors import Impossible, Unknown, VerificationError
from onceword.core.letters import Letters
from onceword.core.request import Word
from onceword.fractal.drafts import Drafter
from onceword.fractal.puzzle import Fractal
from onceword.fractal.recovering import recover
from onceword.fractal.solving import solve
from onceword.solvers.sat import Formula


@dataclass(frozen=True, kw_only=True)
class FractalRequest:
    """`levels` is where each word is first to stand; the keys of `weights` are the alphabet."""

    levels: Mapping[Word, int]
    weights: Mapping[str, float]
    blocked: tuple[Letters, ...]
    size: int
    block: int
    seed: int
    title: str
    hide_rules: bool

    def host_of(self, word: Word) -> Word:
        """The longest word of the same level that spells this one, which may be itself."""
        peers = (other for other, level in self.levels.items() if level == self.levels[word])
        return max((other for other in peers if other.spells(word)), key=lambda w: len(w.letters))

    def refuse_if_impossible(self) -> None:
        for word, level in self.levels.items():
            if len(word.letters) > (side := self.size * self.block ** (level - 1)):
                raise Impossible(
                    f"{word.text} has {len(word.letters)} letters, and level {level} is only"
                    f" {side}×{side}. Give it a later level, or use a larger --size",
                    conflict=(word.text,),
                )
        for (outer, early), (inner, late) in permutations(self.levels.items(), 2):
            if early < late and outer.spells(inner):
                raise Impossible(
                    f"{inner.text} stands inside {outer.text}, so it would appear on level {early},"
                    f" before level {late}. Give it an earlier level, or leave one of them out",
                    conflict=(inner.text, outer.text),
                )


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
