"""Where a hint misses its wishes, CP-SAT chooses among the other good places of some words."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random

from onceword.core import prices
from onceword.core.budget import Budget
from onceword.core.request import Bounds, Layout, Quota, Request
from onceword.core.weave import (
    Lone,
    Patches,
    SideBySide,
    cost_of,
    is_crowded,
    lone_words,
    misses,
    side_by_side,
)
from onceword.gen.packing.packer import Packer
from onceword.solvers import Verdict
from onceword.solvers.clashes import ClashSearch, Nogood
from onceword.solvers.models.layout import Spot
from onceword.solvers.models.placement import Shortlists, price_of
from onceword.solvers.models.wishes import WishModel

_MOST_ROUNDS, _MOST_ROUNDS_IF_CROWDED = 3, 2
_SECONDS_A_ROUND, _SECONDS_A_WORD = 0.01, 1e-4
_ALTERNATIVES = 6  # For each word that may move.
_BYSTANDERS, _MOST_MOVING = 8, 60  # Words that may move though they have no flaw, and in all.
_BYSTANDERS_A_MISS = 4
_FRESH_STARTS = 4
_TRIES_TO_AVOID = 3


class Mender:
    """It moves the packer's layout about, to learn where else each word could go."""

    def __init__(self, request: Request, packer: Packer, rng: Random, budget: Budget) -> None:
        self._request, self._packer, self._rng, self._budget = request, packer, rng, budget

    def mended(self, hint: Layout, nogoods: Sequence[Nogood]) -> Layout | None:
        """CP-SAT's best layout; None if the hint misses nothing, or there is no answer in time."""
        missed = misses(self._request, hint)
        if not missed:
            return None
        best, least = None, cost_of(missed)
        crowded = is_crowded(self._request)
        for tried in range(_MOST_ROUNDS_IF_CROWDED if crowded else _MOST_ROUNDS):
            if tried:
                hint, missed = self._shaken(best or hint)
            answer = self._solved(hint, missed, nogoods)
            if isinstance(answer, Verdict):
                continue
            # The model does not watch every patch, so its answer is costed afresh.
            if (cost := cost_of(misses(self._request, answer))) <= least:
                best, least = answer, cost
            flawed = lone_words if crowded else self._flawed
            if not (least and flawed(best or hint)):
                break
        return best

    def _spelt_by_chance(self, layout: Layout) -> set[frozenset[Spot]]:
        """The letters with which words together spell a clash, or a word to be avoided."""
        request, laid = self._request, self._request.letters_laid(layout)
        self._budget.charge(prices.clash_search(request))
        search, cells = ClashSearch(request, layout), request.bare_grid(layout)
        paths = [clash.path for clash in search.clashes(cells)] + search.avoided(cells)
        whole = (path for path in paths if all(cell in laid for cell in path))
        return {frozenset((cell, laid[cell]) for cell in path) for path in whole}

    def _solved(
        self, hint: Layout, missed: dict[Bounds, int], nogoods: Sequence[Nogood]
    ) -> Layout | Verdict:
        if self._budget.exhausted:
            return Verdict.UNKNOWN
        shortlists = self._round_the_flaws(hint, missed)
        self._budget.charge(price_of(shortlists, len(nogoods)) * prices.WISHES_FACTOR)
        # Patches are dear to model, and a few moves seldom open one.
        bounds = (b for b in self._request.bounds if b in missed or not isinstance(b, Patches))
        model = WishModel(replace(self._request, bounds=tuple(bounds)), shortlists, hint)
        for nogood in nogoods:
            model.forbid(nogood)
        seconds = _SECONDS_A_ROUND + _SECONDS_A_WORD * len(hint)
        for _ in range(_TRIES_TO_AVOID):
            answer = model.improve(self._budget.portion(seconds), self._rng.getrandbits(30))
            if isinstance(answer, Verdict):
                return answer
            spelt = self._spelt_by_chance(answer)
            if not (news := spelt and spelt - self._spelt_by_chance(hint)):
                return answer
            for letters in sorted(news, key=sorted):
                model.forbid(Nogood(letters=letters))
        return Verdict.UNKNOWN

    def _shaken(self, layout: Layout) -> tuple[Layout, dict[Bounds, int]]:
        """The layout, or a better one in which its flawed words and some others are laid anew."""
        best, least = layout, misses(self._request, layout)
        for _ in range(_FRESH_STARTS):
            stay = layout.keys() - self._to_move(best, least)
            self._packer.adopt({word: best[word] for word in best if word in stay})
            hint = self._packer.pack(self._budget.portion(0))
            missed = misses(self._request, hint)
            if self._packer.satisfied and cost_of(missed) < cost_of(least):
                best, least = hint, missed
        return best, least

    def _round_the_flaws(self, hint: Layout, missed: dict[Bounds, int]) -> Shortlists:
        """Each word's place, and other good ones for those that may move."""
        self._packer.adopt(hint)
        moving = self._to_move(hint, missed) if missed else []
        others = {word: self._packer.alternatives(word, _ALTERNATIVES) for word in moving}
        return [
            list(dict.fromkeys([hint[word], *others.get(word, ())])) if word in hint else []
            for word in range(len(self._request.words))
        ]

    def _to_move(self, layout: Layout, missed: dict[Bounds, int]) -> list[int]:
        """The flawed words, then those of directions that have too many, then any."""
        flawed, words = self._flawed(layout), list(layout)
        quotas = [wish for wish in missed if isinstance(wish, Quota)]
        self._rng.shuffle(flawed)
        self._rng.shuffle(words)
        words.sort(key=lambda word: not any(quota.admits(layout[word].step) for quota in quotas))
        bystanders = min(_BYSTANDERS, _BYSTANDERS_A_MISS * sum(missed.values()) + 2 * len(flawed))
        return list(dict.fromkeys(flawed + words))[: min(len(flawed) + bystanders, _MOST_MOVING)]

    def _flawed(self, layout: Layout) -> list[int]:
        """The words that are lone or side by side, as far as that was wished against."""
        words, kinds = list(layout), set(map(type, self._request.wishes))
        pairs = (
            side_by_side(self._request.board, list(layout.values())) if SideBySide in kinds else ()
        )
        beside = [words[index] for pair in sorted(pairs) for index in pair]
        return (lone_words(layout) if Lone in kinds else []) + beside
