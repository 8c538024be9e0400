"""Stage 1, round by round: propose a hint and candidates, solve, and widen the pool on failure."""

from dataclasses import replace
from functools import cached_property
from random import Random

from onceword.core import prices
from onceword.core.budget import Budget
from onceword.core.errors import Impossible
from onceword.core.request import Bounds, Layout, Request
from onceword.gen.candidates import Candidates
from onceword.gen.packing.packer import Packer
from onceword.gen.refusals import refuse_on_this_board
from onceword.solvers import Verdict
from onceword.solvers.clashes import Nogood
from onceword.solvers.models.placement import PlacementModel, Shortlists

_FEWEST, _FEW = 2, 4  # Candidates a word round a hint with no known flaw, and round one in doubt.
_WITHIN_REACH = 2  # So few candidates seldom mend a hint that misses its wishes by more.
_FIRST_EFFORT = 0.05  # Seconds of packing; each failure doubles it.
_FIRST_SEARCHES = 10  # On a large board, packing also gets time for this many searches.
_CLEAR_RUN = 1.0  # The effort up to which a tight list is left to the packer.
_SOLVER_SHARE, _SOLVER_SHARE_IF_SMALL = 0.3, 40  # CP-SAT's time, as a multiple of the effort.
_SMALL_POOL = 12_000  # Letters. A complete pool this small is worth solving at once.
_LARGEST_POOL = 1_500_000  # Letters: this keeps memory under 1 GB.
_ROUNDS_BEFORE_A_SMALL_POOL = 8


def is_small(request: Request, candidates: Candidates) -> bool:
    """Whether the complete model is small enough to settle the request, as a rule."""
    return _complete_size(request, candidates) <= _SMALL_POOL


def _complete_size(request: Request, candidates: Candidates) -> int:
    return sum(candidates.count(at) * len(word.letters) for at, word in enumerate(request.words))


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
        self._words = range(len(request.words))
        self._nogoods: list[Nogood] = []
        self._complete_model: PlacementModel | None = None
        self._effort = _FIRST_EFFORT
        self._head_start = _FIRST_SEARCHES * prices.clash_search(request)
        self._rounds = 0

    def place(self) -> Layout:
        """The next layout. Raises `Impossible` on a proof, and `Unknown` when the budget ends."""
        while True:
            self._budget.spend()
            hint: Layout = {}
            if not self._settled_on_the_complete_model():
                hint = self._packer.pack(self._budget.portion(self._effort + self._head_start))
                if self._packer.satisfied and (layout := self._solve_near(hint)) is not None:
                    return layout
            if self._worth_widening() and (layout := self._solve_widely(hint)) is not None:
                return layout
            self._effort *= 2
            self._evict_the_blamed(hint, self._nogoods)

    def learn(self, layout: Layout, nogoods: list[Nogood]) -> None:
        """Take in why a layout had no fill. What is not blamed stays as the next hint."""
        self._rounds += 1
        self._nogoods += nogoods
        if self._complete_model:
            for nogood in nogoods:
                self._complete_model.forbid(nogood)
        self._packer.adopt(layout)
        self._evict_the_blamed(layout, nogoods)

    def _solve_near(self, hint: Layout) -> Layout | None:
        """Solve over a few candidates a word, giving up wishes only as far as needed."""
        request = self._request
        missed = {each: each.missed_by(request.count(each, hint)) for each in request.wishes}
        attempts: list[list[Bounds]] = [[bounds for bounds in missed if not missed[bounds]]]
        if 0 < sum(missed.values()) <= _WITHIN_REACH:
            attempts.insert(0, list(missed))
        in_doubt = len(attempts) > 1 or self._nogoods
        model = self._model(request, self._sample(hint, _FEW if in_doubt else _FEWEST))
        answers = (self._solve(model, request.demands + wishes, hint) for wishes in attempts)
        return next((answer for answer in answers if not isinstance(answer, Verdict)), None)

    def _solve_widely(self, hint: Layout) -> Layout | None:
        """Solve with no wishes, over as many candidates as the effort so far justifies."""
        room = min(_LARGEST_POOL, max(_SMALL_POOL, self._effort / 8 / prices.MODEL_LETTER))
        if not self._complete_model and self._complete_size <= room:
            pool = [self._candidates.every(word) for word in self._words]
            for options in pool:
                self._rng.shuffle(options)  # The solver's own seed gives no variety.
            self._complete_model = self._model(self._strict, pool)
        letters = sum(len(word.letters) for word in self._request.words)
        width = max(_FEW, int(room / letters))
        model = self._complete_model or self._model(self._strict, self._sample(hint, width))
        answer = self._solve(model, self._request.demands, hint)
        if answer is Verdict.INFEASIBLE and self._complete_model:
            raise Impossible(self._refusal())
        return None if isinstance(answer, Verdict) else answer

    def _solve(self, model: PlacementModel, bounds: list[Bounds], hint: Layout) -> Layout | Verdict:
        # A small complete model can settle the question either way, so it gets most of the time.
        small = model is self._complete_model and self._complete_size <= _SMALL_POOL
        share = _SOLVER_SHARE_IF_SMALL if small else _SOLVER_SHARE
        allowance = max(self._effort * share, 0.05) + 1e-4 * len(self._words)
        seed = self._rng.getrandbits(30)
        return model.solve(bounds, self._budget.portion(allowance), hint, seed)

    def _sample(self, hint: Layout, width: int) -> Shortlists:
        pool = []
        for word in self._words:
            hinted = [hint[word]] if word in hint else []
            drawn = self._candidates.sample(word, width - len(hinted), self._rng)
            pool.append(list(dict.fromkeys(hinted + drawn)))
        return pool

    def _model(self, request: Request, pool: Shortlists) -> PlacementModel:
        letters = sum(len(options) * len(options[0].path) for options in pool if options)
        self._budget.spend(letters * prices.MODEL_LETTER + len(self._nogoods) * prices.MODEL_NOGOOD)
        model = PlacementModel(request, pool)
        for nogood in self._nogoods:
            model.forbid(nogood)
        return model

    def _worth_widening(self) -> bool:
        """A tight list on a large board is the packer's to solve, so it first gets a clear run."""
        patient = self._packer.satisfied or self._effort > _CLEAR_RUN
        return patient or self._complete_size <= _SMALL_POOL

    def _settled_on_the_complete_model(self) -> bool:
        """On a tiny board, the packer soon has nothing to add."""
        tried = self._complete_model or self._rounds >= _ROUNDS_BEFORE_A_SMALL_POOL
        return bool(tried) and self._effort < 1 and self._complete_size <= _SMALL_POOL / 4

    @cached_property
    def _complete_size(self) -> int:
        return _complete_size(self._request, self._candidates)

    def _evict_the_blamed(self, layout: Layout, nogoods: list[Nogood]) -> None:
        laid = self._request.letters_laid(layout)
        for nogood in nogoods:
            if laid and nogood.letters <= laid.items() and nogood.layout in (None, layout):
                self._packer.vacate([cell for cell, _ in nogood.letters] or laid)

    def _refusal(self) -> str:
        request = self._request
        names = " and ".join(bounds.name for bounds in request.demands)
        asked = f" with {names}" if names else ""
        if self._nogoods:
            return (
                f"every way to place these words in {request.shape}{asked} leaves a second copy"
                " of a word, or a word that must be absent"
            )
        return f"there is no way to place these words in {request.shape}{asked}"
