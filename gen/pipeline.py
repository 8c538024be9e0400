"""From a request to a verified puzzle.

place (CP-SAT) -> prove unique (SAT) -> fill -> verify (direct search)
   ^------------------ nogoods -----------'
"""

from contextlib import suppress
from dataclasses import replace
from random import Random

from onceword.core import prices
from onceword.core.budget import Budget
from onceword.core.errors import Impossible, Note, Unknown
from onceword.core.puzzle import PlacedWord, Puzzle
from onceword.core.request import Layout, Quota, Request, Word
from onceword.gen.camouflage import camouflaged
from onceword.gen.candidates import Candidates
from onceword.gen.fill import Filler
from onceword.gen.placer import Placer
from onceword.gen.refusals import refuse_at_any_size
from onceword.solvers.verify import verify

_SHARE_WITHOUT_GAPS = 0.8
_SECONDS_FOR_FEWER_GAPS = 2.0


def any_puzzle(request: Request, budget: Budget, start: Layout | None = None) -> Puzzle:
    """A puzzle. Raises `Impossible` on a proof that there is none, or else `Unknown`."""
    refuse_at_any_size(request)
    rng = Random(request.seed)
    placer = Placer(request, rng, budget, start or {})
    while True:
        layout = placer.place()
        filler = Filler(request, layout, rng)
        if nogoods := filler.fill(budget):
            placer.learn(layout, nogoods)
        elif cells := camouflaged(request, layout, filler.cells, rng, budget):
            return verified_puzzle(request, layout, cells)
        else:  # That is no proof against the layout, so it makes no nogood.
            budget.spend(prices.setup(request))
            if spare := [request.words[at] for at in sorted(layout) if request.words[at].optional]:
                with suppress(Impossible):  # The packer would lay that word again, so it goes.
                    return any_puzzle(_less(request, rng.choice(spare)), budget)
            placer = Placer(request, rng, budget, {})


def _less(request: Request, unwanted: Word) -> Request:
    return replace(request, words=tuple(word for word in request.words if word != unwanted))


def make_puzzle(request: Request, budget: Budget, start: Layout | None = None) -> Puzzle:
    """The same, with as few words as can be on steps that seem to skip cells."""
    if request.gaps_for is not None or not request.board.gapped_steps:
        return any_puzzle(request, budget, start)
    gapless = request.without_gaps()
    with suppress(Impossible, Unknown):
        return any_puzzle(gapless, budget.portion(budget.left * _SHARE_WITHOUT_GAPS), start)
    usable, words = Candidates(gapless).usable, enumerate(request.words)
    if forced := [word for at, word in words if not (word.optional or usable(at))]:
        with suppress(Impossible, Unknown):
            return any_puzzle(request.without_gaps(but=forced), budget.portion(budget.left / 2))
    puzzle, gapped = any_puzzle(request, budget, start), request.board.gapped_steps
    spare = budget.portion(_SECONDS_FOR_FEWER_GAPS)
    for most in range(len(forced) + 1, sum(word.step in gapped for word in puzzle.words)):
        bounds = (*request.bounds, Quota(name="few gaps", steps=gapped, most=most))
        with suppress(Impossible, Unknown):
            spare.spend()
            return any_puzzle(replace(request, bounds=bounds), spare.portion(spare.left / 3))
    return puzzle


def verified_puzzle(request: Request, layout: Layout, cells: list[str | None]) -> Puzzle:
    """The grid with its key, and a note for each excused copy."""
    puzzle = _assemble(request, layout, cells)
    excused = verify(puzzle, request)
    return replace(puzzle, notes=tuple(_excuse(*pair) for pair in excused))


def _assemble(request: Request, layout: Layout, cells: list[str | None]) -> Puzzle:
    answers = []
    for index in sorted(layout):
        word, where = request.words[index], request.board.occurrence(layout[index])
        answers.append(PlacedWord(word.text, "".join(word.letters), *where, word.secret, word.clue))
    return Puzzle(
        grid=request.shape.grid(cells),
        words=tuple(answers),
        rules=request.rules,
        camouflage=request.camouflage,
        absent=tuple("".join(word.letters) for word in request.absent),
        seed=request.seed,
    )


def _excuse(word: Word, host: Word) -> Note:
    text = f"{word.text!r} can also be read inside {host.text!r}; it has a place of its own"
    return Note("nested", text)
