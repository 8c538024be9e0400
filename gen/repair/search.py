"""From a faulty grid to a verified puzzle, by changing the fewest cells.

A first repair comes from a few likely placements. A cheaper one is then sought in a relaxation,
where a word may stray from its shortlist for nothing. If even that has none, the count is least.
"""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import chain, islice
from random import Random
from typing import NamedTuple

from onceword.core import prices
from onceword.core.budget import Budget
from onceword.core.errors import Impossible, Unknown
from onceword.core.geometry import Cell
from onceword.core.puzzle import Puzzle
from onceword.core.request import Layout, Request
from onceword.gen.camouflage import camouflaged
from onceword.gen.candidates import Candidates
from onceword.gen.pipeline import verified_puzzle
from onceword.gen.refusals import refuse_at_any_size, refuse_on_this_board
from onceword.gen.repair.shortlists import RepairShortlists
from onceword.solvers import Verdict
from onceword.solvers.clashes import Clash, ClashSearch
from onceword.solvers.models.repair import Proposal, RepairModel
from onceword.solvers.search.searcher import Searcher

PROOF_SECONDS = 1.0
_FIRST_SECONDS = 0.5
_FIRST_CANDIDATES = 40
_GROWTH = 4
_DRAWS = 8
_MOST_CLASHES_A_ROUND = 5_000
_RARE = 1e-6
_CLASHES = {"duplicate": "a second", "absent": "the absent word", "blocked": "the blocked word"}


class Edit(NamedTuple):
    """One changed cell, counted from 0 at the top left, and what the change is for."""

    row: int
    col: int
    old: str
    new: str
    why: str


class Repaired(NamedTuple):
    """A verified puzzle, the cells in which it differs, and whether no fewer would do."""

    puzzle: Puzzle
    edits: tuple[Edit, ...]
    least: bool


class _Repair(NamedTuple):
    layout: Layout
    changes: dict[Cell, str]


def repair_grid(
    cells: Sequence[str | None],
    request: Request,
    budget: Budget,
    proof_seconds: float = PROOF_SECONDS,
) -> Repaired:
    """The nearest sound puzzle found. Raises `Impossible` on a proof of none, or else `Unknown`.

    Once there is a repair, `proof_seconds` of the budget go to bettering it or proving it least.
    """
    refuse_at_any_size(request)
    camouflage, request = request.camouflage, replace(request, camouflage=0)
    widest = replace(request, reuse_cells=request.reuse_cells or request.may_reuse_cells)
    # A word takes a gapped step, or runs over itself, only where that saves a cell or the puzzle.
    stages = list(dict.fromkeys([_with_its_own_gaps(request, cells), widest]))
    stages = [_filling(each, [word.letters for word in request.words]) for each in stages]
    try:
        search, repair, wider = _first_repair(list(cells), stages, budget)
    except Unknown:
        raise Unknown(
            "the search ran out of time with neither a repair nor a proof that there is none."
            " Try a longer --time-limit"
        ) from None
    least = False
    with suppress(Unknown):
        rest = budget.portion(proof_seconds)
        for each in chain([search], (_Search(list(cells), stage) for stage in wider)):
            while repair.changes and (better := each.cheaper(len(repair.changes) - 1, rest)):
                search, repair = each, better
        least = True
    # The grid's own letters may stay, whatever the language's alphabet.
    whole = replace(_filling(widest, [cells]), camouflage=camouflage)
    sound = search.applied(repair)
    hidden = _camouflaged_again(whole, repair.layout, sound, budget)
    edits = {(edit.row, edit.col): edit for edit in search.edits(repair)}
    for cell in (cell for cell, letter in enumerate(hidden) if letter != sound[cell]):
        point = divmod(cell, request.shape.cols)
        edits[point] = Edit(*point, cells[cell] or "", hidden[cell] or "", "keeps the camouflage")
    made = tuple(sorted(edit for edit in edits.values() if edit.old != edit.new))
    return Repaired(verified_puzzle(whole, repair.layout, hidden), made, least and hidden == sound)


def _camouflaged_again(
    request: Request, layout: Layout, cells: list[str | None], budget: Budget
) -> list[str | None]:
    """The mended grid with its camouflage made good, by few changes but not the fewest."""
    rng = Random(request.seed)
    tries = (camouflaged(request, layout, cells, rng, budget) for _ in range(_DRAWS))
    with suppress(Unknown):
        if hidden := next(filter(None, tries), None):
            return hidden
    raise Unknown(
        f"no repair was found that has --camouflage {request.camouflage}. Try a lower one"
    )


def _with_its_own_gaps(request: Request, cells: Sequence[str | None]) -> Request:
    """The request with gapped steps for only the words that stand on no other."""
    if not (gapped := request.board.gapped_steps):
        return request
    hits = Searcher(request.board, cells).find(tuple(word.letters for word in request.words))
    standing = {(word, placement.step in gapped) for word, placement in hits}
    kept = [request.words[word] for word, _ in standing if (word, False) not in standing]
    return request.without_gaps(but=kept)


def _first_repair(
    cells: list[str | None], stages: list[Request], budget: Budget
) -> tuple["_Search", _Repair, list[Request]]:
    """The search and the repair of the first stage that has one, and the stages after it."""
    request, *wider = stages
    try:
        search = _Search(cells, request)
        return search, search.first(budget), wider
    except Impossible:
        if not wider:
            raise
    return _first_repair(cells, wider, budget)


def _filling(request: Request, texts: Sequence[Sequence[str | None]]) -> Request:
    """The request with these letters allowed in its fill."""
    rare = {letter: _RARE for text in texts for letter in text if letter}
    return replace(request, fill=tuple((rare | dict(request.fill)).items()))


def _refuse_misfits(request: Request, candidates: Candidates) -> None:
    """Raise `Impossible` for words with no path, without advising a size: a repair has one."""
    reasons = [
        f"{word.text!r} has {len(word.letters)} letters and cannot fit this {request.shape} grid"
        for index, word in enumerate(request.words)
        if not candidates.steps(index)
    ]
    if reasons:
        raise Impossible("\n".join(reasons))


class _Search:
    def __init__(self, cells: list[str | None], request: Request) -> None:
        self._cells = cells
        self._request = request
        self._rng = Random(request.seed)
        self._weights = dict(request.fill)
        candidates = Candidates(request)
        _refuse_misfits(request, candidates)
        refuse_on_this_board(request, candidates)
        self._shortlists = RepairShortlists(request, cells, candidates)
        self._words = range(len(request.words))
        self._strays = set(self._words)
        self._clashes: dict[Clash, None] = {}

    def first(self, budget: Budget) -> _Repair:
        """Some repair, from shortlists that widen until they hold one."""
        shortlists = self._shortlists
        unplaced = [word for word in self._words if word not in shortlists.layout]
        clashes = self._clashes_in(_Repair(shortlists.layout, {}), budget)
        if not (unplaced or clashes) and self._spells_message(shortlists.layout):
            return _Repair(shortlists.layout, {})
        self._learn(clashes, budget)
        for word in unplaced:
            shortlists.add_likeliest(word, _FIRST_CANDIDATES, budget)
        for clash in clashes:
            for word in shortlists.words_making(clash):
                shortlists.add_likeliest(word, _FIRST_CANDIDATES // _GROWTH, budget)
        count, seconds, complete = _FIRST_CANDIDATES // _GROWTH, _FIRST_SECONDS, False
        while True:
            answer = self._model((), budget).solve(budget.portion(seconds))
            if isinstance(answer, Proposal):
                if repair := self._settle(answer, budget):
                    return repair
            elif answer is Verdict.UNKNOWN:
                seconds *= _GROWTH
            elif complete:
                raise Impossible(f"no {self._request.shape} grid holds each of these words once")
            else:
                done = [shortlists.add_likeliest(word, count, budget) for word in self._words]
                count, complete = count * _GROWTH, all(done)

    def cheaper(self, most: int, budget: Budget) -> _Repair | None:
        """A repair of at most so many cells, or None on a proof that there is none."""
        strayed = self._strays - self._shortlists.layout.keys()
        while True:
            for word in sorted(strayed):
                self._shortlists.add_within(word, most, budget)
            self._strays -= strayed
            answer = self._model(sorted(self._strays), budget).solve(budget, most)
            if answer is Verdict.INFEASIBLE:
                return None
            if not isinstance(answer, Proposal):
                raise Unknown("the count is not proved least")
            strayed = self._strays - answer.layout.keys()
            if not strayed and (repair := self._settle(answer, budget)):
                return repair

    def applied(self, repair: _Repair) -> list[str | None]:
        return [repair.changes.get(cell, letter) for cell, letter in enumerate(self._cells)]

    def edits(self, repair: _Repair) -> tuple[Edit, ...]:
        cols = self._request.shape.cols
        return tuple(
            Edit(*divmod(cell, cols), self._cells[cell] or "", letter, self._why(cell, repair))
            for cell, letter in sorted(repair.changes.items())
        )

    def _why(self, cell: Cell, repair: _Repair) -> str:
        reasons = [
            f"{'moves' if word in self._shortlists.layout else 'places'} "
            + "".join(self._request.words[word].letters)
            for word, (path, _) in repair.layout.items()
            if cell in path
        ]
        reasons += [
            f"breaks {_CLASHES[clash.kind]} {''.join(clash.letters)}"
            for clash in self._clashes
            if cell in clash.path and tuple(self._cells[at] for at in clash.path) == clash.letters
        ]
        otherwise = "spells the message" if self._request.message else "keeps out a new fault"
        return "; ".join(dict.fromkeys(reasons)) or otherwise

    def _model(self, strays: Sequence[int], budget: Budget) -> RepairModel:
        shortlists = self._shortlists.by_word
        budget.spend(sum(map(len, shortlists)) * prices.REPAIR_CANDIDATE)
        return RepairModel(self._request, self._cells, shortlists, self._clashes, strays)

    def _settle(self, proposal: Proposal, budget: Budget) -> _Repair | None:
        """The proposal with its free letters drawn, or None once its clashes have been learnt."""
        fixed = self._request.letters_fixed(proposal.layout)
        anew = {
            cell: [each for each in self._weights if each != self._cells[cell]] or letters
            for cell, letters in proposal.changes.items()
            if cell not in fixed
        }
        # The solver's letters ignore the weights, so they are the last to be tried.
        by_weight = [proposal.changes | anew] * _DRAWS if anew else []
        for choices in [*by_weight, proposal.changes]:
            repair = _Repair(proposal.layout, {cell: self._draw(choices[cell]) for cell in choices})
            if not (clashes := self._clashes_in(repair, budget)):
                return repair
        self._learn(clashes, budget)
        return None

    def _draw(self, letters: list[str]) -> str:
        return self._rng.choices(letters, [self._weights.get(each, _RARE) for each in letters])[0]

    def _clashes_in(self, repair: _Repair, budget: Budget) -> list[Clash]:
        budget.spend(prices.clash_search(self._request))
        clashes = ClashSearch(self._request, repair.layout).clashes(self.applied(repair))
        return list(islice(clashes, _MOST_CLASHES_A_ROUND))

    def _learn(self, clashes: list[Clash], budget: Budget) -> None:
        for clash in clashes:
            budget.spend(prices.REPAIR_CLASH)
            self._clashes[clash] = None
            self._shortlists.add_hosts(clash)

    def _spells_message(self, layout: Layout) -> bool:
        laid = self._request.letters_laid(layout)
        unused = tuple(self._cells[cell] for cell in self._request.shape.cells if cell not in laid)
        return self._request.message in (None, unused)
