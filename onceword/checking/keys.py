"""Whether an answer key, a hint or a solution grid is true of its puzzle."""

from collections import Counter
from collections.abc import Iterator, Sequence
from math import gcd

from onceword.checking.report import Finding
from onceword.core.captions import cell_in_words, place_in_words, step_in_words
from onceword.core.geometry import Board, Placement
from onceword.core.puzzle import Grid
from onceword.core.request import Request, Word
from onceword.core.spelling import Speller
from onceword.reading.sighting import Hint, KeyLine, Pair

Copies = Sequence[Sequence[Placement]]
Key = Sequence[tuple[int, KeyLine]]
"""Each line of a key, with the index of its word."""
Convention = tuple[int, bool]
"""The number of the first row, and whether the column is written before the row."""

_CONVENTIONS: tuple[Convention, ...] = ((0, False), (1, False), (1, True), (0, True))


def key_faults(request: Request, key: Key, copies: Copies, *, exact: bool) -> Iterator[Finding]:
    """The lines that are wrong under the convention that makes the most of them right."""
    board = request.board
    readings = _readings(request, copies)
    key = [(word, line) for word, line in key if line.points or line.step]
    wrong: Key = key
    best = _CONVENTIONS[0]
    for convention in _CONVENTIONS[:1] if exact else _CONVENTIONS:
        failing = _failing(board, key, readings, convention, stop_at=len(wrong))
        if len(failing) < len(wrong):
            wrong, best = failing, convention
        if not wrong:
            break
    for word, line in wrong:
        said = f"the key says {_said(line, best)}"
        yield _mismatch(request, word, copies[word], f"is not as its key has it: {said}")
    keyed = {word for word, line in key if line.points}
    for word in range(len(copies)):
        if word not in keyed and 2 * len(keyed) > len(copies):
            yield _mismatch(request, word, copies[word], "has no line in the key")


def hint_faults(
    request: Request, hints: Sequence[Hint], speller: Speller, copies: Copies
) -> Iterator[Finding]:
    """Each hint must be true of its word, or of some word as long as its clue says."""
    readings = _readings(request, copies)
    for line, length in hints:
        letters, points = speller.letters(line.text), list(line.points)
        meant = [
            readings[index]
            for index, word in enumerate(request.words)
            if (len(word.letters) == length if length else word.letters == letters)
        ]
        fitting = (_describes(request.board, points, line, c) for some in meant for c in some)
        if all(meant) and not any(fitting):  # A missing word is reported as that.
            detail = f"the hint for {line.text!r} is wrong: it says {_said(line, _CONVENTIONS[0])}"
            yield Finding(kind="key-mismatch", detail=detail)


def list_faults(answers: Sequence[Word], unnamed: Sequence[int]) -> Iterator[Finding]:
    """The words that only a solution names must be those that the list alludes to."""
    wanted = Counter(unnamed)
    for word in answers:
        length = len(word.letters) if wanted[len(word.letters)] else 0
        if wanted[length]:
            wanted[length] -= 1
        else:
            detail = "is in the solution, and not in the puzzle's list"
            yield Finding(kind="key-mismatch", word="".join(word.letters), detail=detail)
    for length in wanted.elements():
        what = f"a word of {length} letters" if length else "a word"
        yield Finding(kind="key-mismatch", detail=f"the solution lacks {what} that is to be found")


def shading_faults(request: Request, shaded: frozenset[Pair], copies: Copies) -> Iterator[Finding]:
    """A solution must mark every word, and nothing else."""
    spare = set(shaded)
    for word, some in enumerate(copies):
        paths = [request.shape.points_of(path) for path, _ in some]
        spare.difference_update(*paths)
        if some and not any(map(shaded.issuperset, paths)):
            yield _mismatch(request, word, some, "is not marked in the solution")
    if spare and all(copies):
        detail = f"the solution marks cells of no word, the first in {cell_in_words(*min(spare))}"
        yield Finding(kind="key-mismatch", detail=detail, cells=(tuple(sorted(spare)),))


def solution_faults(
    request: Request, cells: Sequence[str | None], solution: Grid, copies: Copies
) -> Iterator[Finding]:
    """A solution must show the puzzle's own letters, and among them every word."""
    shape = request.shape
    if (len(solution), len(solution[0])) != (shape.rows, shape.cols):
        size = f"{len(solution)}×{len(solution[0])}"
        yield Finding(kind="key-mismatch", detail=f"the solution is {size}, and the puzzle {shape}")
        return
    shown = [letter for row in solution for letter in row]
    changed = {cell for cell, letter in enumerate(shown) if letter not in (None, cells[cell])}
    for word, some in enumerate(copies):
        if some and not any(all(shown[c] == cells[c] for c in path) for path, _ in some):
            changed.difference_update(cell for path, _ in some for cell in path)
            yield _mismatch(request, word, some, "is not shown in the solution")
    if changed:
        points = shape.points_of(sorted(changed))
        first = cell_in_words(*points[0])
        detail = f"the solution has other letters than the puzzle, the first in {first}"
        yield Finding(kind="key-mismatch", detail=detail, cells=(points,))


def _readings(request: Request, copies: Copies) -> Copies:
    """The copies, and a palindrome's from its other end too."""
    return [
        [*some, *map(request.board.reversed, some)] if word.letters == word.letters[::-1] else some
        for word, some in zip(request.words, copies, strict=True)
    ]


def _said(line: KeyLine, convention: Convention) -> str:
    if not line.points:
        return step_in_words(line.step) if line.step else "nothing"
    return cell_in_words(*_points(line, convention)[0])


def _failing(board: Board, key: Key, readings: Copies, convention: Convention, stop_at: int) -> Key:
    failing = []
    for word, line in key:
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
    if points and divmod(path[0], cols) != points[0]:
        return False
    if line.step and (gcd(*line.step) != 1 or board.shortest(line.step) != copy.step):
        return False
    if len(points) <= 2:
        return len(points) < 2 or divmod(path[-1], cols) == points[1]
    return list(board.shape.points_of(path)) == points


def _mismatch(request: Request, word: int, copies: Sequence[Placement], what: str) -> Finding:
    board = request.board
    places = tuple(map(board.occurrence, copies))
    return Finding(
        kind="key-mismatch",
        word="".join(request.words[word].letters),
        occurrences=places,
        detail=what + "".join(f"; it stands at {place_in_words(place)}" for place in places[:1]),
        cells=tuple(board.shape.points_of(path) for path, _ in copies),
    )
