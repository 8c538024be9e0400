"""Whether an answer key, or a solution grid, is true of its puzzle."""

from collections.abc import Iterator, Sequence
from math import gcd

from onceword.checking.case import Case, Finding
from onceword.core.captions import place_in_words
from onceword.core.geometry import Board, Placement
from onceword.reading.sighting import KeyLine, Pair

Copies = Sequence[Sequence[Placement]]
Convention = tuple[int, bool]
"""The number of the first row, and whether the column is written before the row."""

_CONVENTIONS: tuple[Convention, ...] = ((0, False), (1, False), (1, True), (0, True))


def key_faults(case: Case, copies: Copies) -> Iterator[Finding]:
    """The lines that are wrong under the convention that makes the most of them right."""
    if not case.key:
        return
    board, stated = case.request.board, case.sighting.stated
    readings = [
        [*some, *map(board.reversed, some)] if word.letters == word.letters[::-1] else some
        for word, some in zip(case.request.words, copies, strict=True)
    ]
    wrong: list[tuple[int, KeyLine]] = list(case.key)
    best = _CONVENTIONS[0]
    for convention in _CONVENTIONS[:1] if stated and stated.key_is_exact else _CONVENTIONS:
        failing = _failing(case, readings, convention, stop_at=len(wrong))
        if len(failing) < len(wrong):
            wrong, best = failing, convention
        if not wrong:
            break
    for word, line in wrong:
        row, col = _points(line, best)[0]
        said = f"the key says row {row + 1}, column {col + 1}"
        yield _mismatch(case, word, copies[word], f"is not as its key has it: {said}")
    keyed = {word for word, _ in case.key}
    for word in range(len(copies)):
        if word not in keyed and 2 * len(keyed) > len(copies):
            yield _mismatch(case, word, copies[word], "has no line in the key")


def solution_faults(case: Case, copies: Copies) -> Iterator[Finding]:
    """A solution must show the puzzle's own letters, and among them every word."""
    if not (solution := case.solution):
        return
    shape = case.request.shape
    if (len(solution), len(solution[0])) != (shape.rows, shape.cols):
        size = f"{len(solution)}×{len(solution[0])}"
        yield Finding(kind="key-mismatch", detail=f"the solution is {size}, and the puzzle {shape}")
        return
    shown = [letter for row in solution for letter in row]
    changed = {cell for cell, letter in enumerate(shown) if letter not in (None, case.cells[cell])}
    for word, some in enumerate(copies):
        if some and not any(all(shown[c] == case.cells[c] for c in path) for path, _ in some):
            changed.difference_update(cell for path, _ in some for cell in path)
            yield _mismatch(case, word, some, "is not shown in the solution")
    if changed:
        points = shape.points_of(sorted(changed))
        first = f"row {points[0][0] + 1}, column {points[0][1] + 1}"
        detail = f"the solution has other letters than the puzzle, the first in {first}"
        yield Finding(kind="key-mismatch", detail=detail, cells=(points,))


def _failing(
    case: Case, readings: Copies, convention: Convention, stop_at: int
) -> list[tuple[int, KeyLine]]:
    board, failing = case.request.board, []
    for word, line in case.key:
        points = _points(line, convention)
        if not any(_describes(board, points, line, copy) for copy in readings[word]):
            failing.append((word, line))
            if len(failing) == stop_at:
                break
    return failing


def _points(line: KeyLine, convention: Convention) -> list[Pair]:
    base, column_first = convention
    if line.order:
        column_first = line.order == "column first"
    return [(b - base, a - base) if column_first else (a - base, b - base) for a, b in line.points]


def _describes(board: Board, points: list[Pair], line: KeyLine, copy: Placement) -> bool:
    cols, path = board.shape.cols, copy.path
    if divmod(path[0], cols) != points[0]:
        return False
    if line.step and (gcd(*line.step) != 1 or board.shortest(line.step) != copy.step):
        return False
    if len(points) <= 2:
        return len(points) == 1 or divmod(path[-1], cols) == points[1]
    return list(board.shape.points_of(path)) == points


def _mismatch(case: Case, word: int, copies: Sequence[Placement], what: str) -> Finding:
    board = case.request.board
    places = tuple(map(board.occurrence, copies))
    return Finding(
        kind="key-mismatch",
        word="".join(case.request.words[word].letters),
        occurrences=places,
        detail=what + "".join(f"; it stands at {place_in_words(place)}" for place in places[:1]),
        cells=tuple(board.shape.points_of(path) for path, _ in copies),
    )
