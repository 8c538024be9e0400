"""Stage 4: check a finished puzzle against its request, trusting nothing that came before."""

from collections.abc import Iterator
from itertools import chain

from onceword.core.errors import VerificationError
from onceword.core.geometry import Placement, Shape
from onceword.core.puzzle import Occurrence, Puzzle
from onceword.core.request import Layout, Request, Word
from onceword.solvers.clashes import ClashSearch


def verify(puzzle: Puzzle, request: Request) -> list[tuple[Word, Word]]:
    """Raise `VerificationError` unless the puzzle keeps every promise and every constraint.

    Returns each word that has an excused copy, with the word that holds the copy.
    """
    if Shape.of(puzzle.grid) != request.shape or puzzle.rules != request.rules:
        raise _failure(request, "the grid has the wrong shape or rules")
    cells = [letter for row in puzzle.grid for letter in row]
    layout = _read_key(puzzle, request, cells)
    audit = ClashSearch(request, layout)
    faults = chain(
        _word_faults(request, layout, audit), _grid_faults(request, layout, audit, cells)
    )
    if fault := next(faults, None):
        raise _failure(request, fault)
    return [(request.words[word], request.words[host]) for word, host in sorted(audit.excused)]


def _failure(request: Request, fault: str) -> VerificationError:
    return VerificationError(
        f"the puzzle for seed {request.seed} failed verification: {fault}."
        " This is a bug in Onceword; nothing was written"
    )


def _read_key(puzzle: Puzzle, request: Request, cells: list[str | None]) -> Layout:
    indexes = {"".join(word.letters): index for index, word in enumerate(request.words)}
    layout = {}
    for answer in puzzle.words:
        if (index := indexes.pop(answer.letters, None)) is None:
            raise _failure(request, f"{answer.letters} was not asked for, or is listed twice")
        letters = request.words[index].letters
        path = request.board.path_of(Occurrence(answer.row, answer.col, answer.step), len(letters))
        if path is None or tuple([cells[cell] for cell in path]) != letters:
            raise _failure(request, f"{answer.letters} is not where the key says")
        layout[index] = Placement(path, answer.step)
    return layout


def _grid_faults(
    request: Request, layout: Layout, audit: ClashSearch, cells: list[str | None]
) -> Iterator[str]:
    for clash in audit.clashes(cells):
        yield f"it holds the {clash.kind} word {''.join(clash.letters)}"
    for bounds in request.demands:
        if bounds.missed_by(request.count(bounds, layout)):
            yield f"it does not meet {bounds.name}"
    covered = request.letters_laid(layout)
    fill = tuple([cells[cell] for cell in request.shape.cells if cell not in covered])
    if request.message is not None:
        if fill != request.message:
            yield "the unused cells do not spell the message"
    elif not set(fill) <= dict(request.fill).keys():
        yield "the fill holds a letter from outside its alphabet"


def _word_faults(request: Request, layout: Layout, audit: ClashSearch) -> Iterator[str]:
    steps = set(request.board.placing_steps)
    for index, word in enumerate(request.words):
        if index not in layout:
            if not word.optional:
                yield f"{word.text!r} is missing"
            continue
        path, step = layout[index]
        if step not in steps:
            yield f"{word.text!r} takes a step that the rules do not allow"
        if len(set(path)) < len(path) and not request.reuse_cells:
            yield f"{word.text!r} uses a cell twice"
        if word.pin and path != request.board.path_of(word.pin, len(path)):
            yield f"{word.text!r} is not where it was pinned"
        if audit.hosts(path) != {index}:
            yield f"{word.text!r} lies wholly inside another word"
