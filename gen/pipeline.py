"""From a request to a verified puzzle.

place (CP-SAT) -> prove unique (SAT) -> fill -> verify (direct search)
   ^------------------ nogoods -----------'
"""

from dataclasses import replace
from random import Random

from onceword.core.budget import Budget
from onceword.core.errors import Note
from onceword.core.puzzle import PlacedWord, Puzzle
from onceword.core.request import Layout, Request, Word
from onceword.gen.fill import Filler
from onceword.gen.placer import Placer
from onceword.gen.refusals import refuse_at_any_size
from onceword.solvers.verify import verify


def make_puzzle(request: Request, budget: Budget, start: Layout | None = None) -> Puzzle:
    """The puzzle. Raises `Impossible` on a proof that there is none, or else `Unknown`."""
    refuse_at_any_size(request)
    rng = Random(request.seed)
    placer = Placer(request, rng, budget, start or {})
    while True:
        layout = placer.place()
        filler = Filler(request, layout, rng)
        if nogoods := filler.fill(budget):
            placer.learn(layout, nogoods)
            continue
        return verified_puzzle(request, layout, filler.cells)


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
        absent=tuple("".join(word.letters) for word in request.absent),
        seed=request.seed,
    )


def _excuse(word: Word, host: Word) -> Note:
    text = f"{word.text!r} can also be read inside {host.text!r}; it has a place of its own"
    return Note("nested", text)
