"""Stage 1: the packer proposes a hint, and CP-SAT places the words over ever more candidates."""

from dataclasses import replace
from random import Random

from onceword.core import prices
from onceword.core.budget import Budget
from onceword.core.errors import Impossible
from onceword.core.request import Layout, Request
from onceword.gen.candidates import Candidates
from onceword.gen.mending import Mender
from onceword.gen.packing.packer import Packer
from onceword.gen.refusals import refuse_on_this_board
from onceword.solvers import Verdict
from onceword.solvers.clashes import Nogood
from onceword.solvers.models.placement import PlacementModel, Shortlists, price_of

_FEW = 4  # Candidates a word round a hint that a nogood may rule out.
_FOR_LOOKS = 0.25  # Of the budget, so that no wish can cost the puzzle.
_ROUNDS_WITH_WISHES = 4  # After so many layouts with no fill, any that has one will do.
_FIRST_EFFORT = 0.05  # Seconds of packing; each failure doubles it.
_FIRST_SEARCHES = 10  # On a large board, packing also gets time for this many searches.
_CLEAR_RUN = 1.0  # The effort up to which a tight list is left to the packer.
_SOLVER_SHARE, _SOLVER_SHARE_IF_SMALL = 0.3, 40  # CP-SAT's time, as a multiple of the effort.
SMALL_MODEL = 12_000  # Letters. A complete model this small is worth solving at once.
_LARGEST_MODEL = 1_500_000  # Letters: this keeps memory under 1 GB.
_ROUNDS_BEFORE_A_SMALL_MODEL = 8


class Placer:
    """Hands out layouts, each avoiding all that the nogoods so far rule out."""

    def __init__(self, request: Request, rng: Random, budget: Budget, start: Layout) -> None:
        self._request = request
        self._strict = replace(request, bounds=tuple(b for b in request.bounds if not b.wish))
        self._rng = rng
        self._budget = budget
        self._candidates = Candidates(request)
        refuse_on_this_board(request, self._candidates)
        self._packer = Packer(request, self._candidates, rng)
        self._packer.adopt(start)
        self._mender = Mender(request, self._packer, rng, budget.portion(budget.left * _FOR_LOOKS))
        self._words = range(len(request.words))
        self._nogoods: list[Nogood] = []
        self._complete_model: PlacementModel | None = None
        self._effort = _FIRST_EFFORT
        self._head_start = _FIRST_SEARCHES * prices.clash_search(request)
        self._rounds = 0
        self._is_to_tighten = request.weave == "tight" and bool(request.wishes)

    def place(self) -> Layout:
        """The next layout. Raises `Impossible` on a proof, and `Unknown` when the budget ends."""
        attempts = (
            self._near_the_hint,
            self._over_every_candidate,  # Only this one leaves nothing out, so only it can refuse.
            self._over_a_wide_sample,
        )
        while True:
            self._budget.spend()
            hint: Layout = {}
            if self._packing_helps():
                hint = self._packed()
            for attempt in attempts:
                if not isinstance(answer := attempt(hint), Verdict):
                    return answer
            self._effort *= 2
            self._evict_the_blamed(hint, self._nogoods)

    def _packed(self) -> Layout:
        hint = self._packer.pack(self._budget.portion(self._effort + self._head_start))
        if self._is_to_tighten and self._packer.satisfied:
            self._is_to_tighten = False
            self._packer.tighten(self._budget.portion(self._budget.left * _FOR_LOOKS))
            return self._packed()
        return hint

    def _near_the_hint(self, hint: Layout) -> Layout | Verdict:
        """CP-SAT mends what the hint misses of the wishes, or else only checks it."""
        if not (self._packing_helps() and self._packer.satisfied):
            return Verdict.UNKNOWN
        heeds_wishes = self._request.wishes and self._rounds < _ROUNDS_WITH_WISHES
        if heeds_wishes and (better := self._mender.mended(hint, self._nogoods)):
            return better
        width = _FEW if self._nogoods else 1
        return self._solve(self._model(self._sample(hint, width)), hint)

    def _over_every_candidate(self, hint: Layout) -> Layout | Verdict:
        """The complete model with no wishes, once the effort so far justifies its size."""
        if not self._worth_widening() or self._candidates.size > self._affordable_size():
            return Verdict.UNKNOWN
        if not self._complete_model:
            shortlists = [self._candidates.every(word) for word in self._words]
            for shortlist in shortlists:
                self._rng.shuffle(shortlist)  # The solver's own seed gives no variety.
            self._complete_model = self._model(shortlists)
        if (answer := self._solve(self._complete_model, hint)) is Verdict.INFEASIBLE:
            raise self._proof()
        return answer

    def _over_a_wide_sample(self, hint: Layout) -> Layout | Verdict:
        """Until then, as many candidates as the effort does justify."""
        if not self._worth_widening() or self._complete_model:
            return Verdict.UNKNOWN
        width = max(_FEW, int(self._affordable_size() / self._request.letter_count))
        return self._solve(self._model(self._sample(hint, width)), hint)

    def learn(self, layout: Layout, nogoods: list[Nogood]) -> None:
        """Take in why a layout had no fill. What is not blamed stays as the next hint."""
        self._rounds += 1
        self._nogoods += nogoods
        if self._complete_model:
            for nogood in nogoods:
                self._complete_model.forbid(nogood)
        self._packer.adopt(layout)
        self._evict_the_blamed(layout, nogoods)

    def _solve(self, model: PlacementModel, hint: Layout) -> Layout | Verdict:
        # A small complete model can settle the question either way, so it gets most of the time.
        small = model is self._complete_model and self._candidates.size <= SMALL_MODEL
        share = _SOLVER_SHARE_IF_SMALL if small else _SOLVER_SHARE
        allowance = max(self._effort * share, 0.05) + 1e-4 * len(self._words)
        seed = self._rng.getrandbits(30)
        return model.solve(self._request.demands, self._budget.portion(allowance), hint, seed)

    def _sample(self, hint: Layout, width: int) -> Shortlists:
        shortlists = []
        for word in self._words:
            hinted = [hint[word]] if word in hint else []
            more = width - len(hinted)
            drawn = self._candidates.sample(word, more, self._rng) if more else []
            shortlists.append(list(dict.fromkeys(hinted + drawn)))
        return shortlists

    def _model(self, shortlists: Shortlists) -> PlacementModel:
        self._budget.spend(price_of(shortlists, len(self._nogoods)))
        model = PlacementModel(self._strict, shortlists)
        for nogood in self._nogoods:
            model.forbid(nogood)
        return model

    def _worth_widening(self) -> bool:
        """A tight list on a large board is the packer's to solve, so it first gets a clear run."""
        patient = self._packer.satisfied or self._effort > _CLEAR_RUN
        return patient or self._candidates.size <= SMALL_MODEL

    def _packing_helps(self) -> bool:
        """On a tiny board, the packer soon has nothing to add to the complete model."""
        tried = self._complete_model or self._rounds >= _ROUNDS_BEFORE_A_SMALL_MODEL
        return not (tried and self._effort < 1 and self._candidates.size <= SMALL_MODEL / 4)

    def _affordable_size(self) -> float:
        return min(_LARGEST_MODEL, max(SMALL_MODEL, self._effort / 8 / prices.MODEL_LETTER))

    def _evict_the_blamed(self, layout: Layout, nogoods: list[Nogood]) -> None:
        laid = self._request.letters_laid(layout)
        for nogood in nogoods:
            if laid and nogood.letters <= laid.items() and nogood.layout in (None, layout):
                self._packer.vacate([cell for cell, _ in nogood.letters] or laid)

    def _proof(self) -> Impossible:
        shape, demands = self._request.shape, self._request.demands
        asked = f" with {' and '.join(bounds.name for bounds in demands)}" if demands else ""
        reason = f"there is no way to place these words in {shape}{asked}"
        if self._nogoods:
            reason = (
                f"every way to place these words in {shape}{asked} leaves a second copy"
                " of a word, or a word that must be absent"
            )
        return Impossible(reason, named_options=[bounds.option for bounds in demands])
