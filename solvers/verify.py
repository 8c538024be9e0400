"""Stage 4: check a finished puzzle against its request, trusting nothing that came before.

It repeats the rules that `clashes.py` applies, on purpose: a slip there must not pass here.
"""

from collections import defaultdict
from itertools import pairwise, product
from typing import NoReturn

from onceword.core.errors import VerificationError
from onceword.core.geometry import Cell, Path, Placement, Shape
from onceword.core.puzzle import Occurrence, Puzzle
from onceword.core.request import Request, Word
from onceword.solvers.search.searcher import Searcher


def verify(puzzle: Puzzle, request: Request) -> list[tuple[Word, Word]]:
    """Raise `VerificationError` unless the puzzle keeps every promise and every constraint.

    Returns each word that has an excused copy, with the word that holds the copy.
    """
    verifier = _Verifier(puzzle, request)
    verifier.check_placements()
    excused = verifier.count_copies()
    verifier.check_blocked_words()
    verifier.check_bounds()
    verifier.check_fill()
    verifier.check_camouflage()
    return [(request.words[word], request.words[host]) for word, host in sorted(excused)]


class _Verifier:
    def __init__(self, puzzle: Puzzle, request: Request) -> None:
        self._request = request
        if Shape.of(puzzle.grid) != request.shape or puzzle.rules != request.rules:
            self._fail("the grid has the wrong shape or rules")
        self._cells = [letter for row in puzzle.grid for letter in row]
        self._searcher = Searcher(request.board, self._cells)
        self._layout = self._read_key(puzzle)
        self._words_at: dict[Cell, list[int]] = defaultdict(list)
        for word, (path, _) in self._layout.items():
            for cell in path:
                self._words_at[cell].append(word)

    def check_placements(self) -> None:
        board = self._request.board
        for index, word in enumerate(self._request.words):
            if index not in self._layout:
                if not word.optional:
                    self._fail(f"{word.text!r} is missing")
                continue
            path, step = self._layout[index]
            if step not in board.allowed_steps:
                self._fail(f"{word.text!r} takes a step that the rules do not allow")
            if len(set(path)) < len(path) and not self._request.reuse_cells:
                self._fail(f"{word.text!r} uses a cell twice")
            if word.pin and path != board.path_of(word.pin, len(path)):
                self._fail(f"{word.text!r} is not where it was pinned")
            if self._hosts(path, but=index):
                self._fail(f"{word.text!r} lies wholly inside another word")

    def count_copies(self) -> set[tuple[int, int]]:
        """A placed word stands once, and an absent one never. Returns the excused, with hosts."""
        placed, excused = list(self._layout), set()
        words = [self._request.words[index] for index in placed] + list(self._request.absent)
        sought = tuple([word.letters for word in words])
        for found, (path, _) in self._searcher.find(sought, counted=True, known=len(placed)):
            if found >= len(placed):
                self._fail(f"it holds the absent word {''.join(sought[found])}")
            word = placed[found]
            if self._layout[word].path not in (path, path[::-1]):
                if not (hosts := self._hosts(path, but=word)):
                    self._fail(f"it holds the duplicate word {''.join(sought[found])}")
                excused.add((word, min(hosts)))
        return excused

    def check_blocked_words(self) -> None:
        blocked = self._request.blocked
        for found, (path, _) in self._searcher.find_on_compass(blocked):
            if not self._hosts(path):
                self._fail(f"it holds the blocked word {''.join(blocked[found])}")

    def check_bounds(self) -> None:
        for bounds in self._request.demands:
            if bounds.missed_by(self._request.count(bounds, self._layout)):
                self._fail(f"it does not meet {bounds.name}")

    def check_fill(self) -> None:
        request, cells, covered = self._request, self._cells, self._words_at
        fill = tuple([cells[cell] for cell in request.shape.cells if cell not in covered])
        if request.message is not None:
            if fill != request.message:
                self._fail("the unused cells do not spell the message")
        elif not set(fill) <= dict(request.fill).keys():
            self._fail("the fill holds a letter from outside its alphabet")

    def check_camouflage(self) -> None:
        if (least := self._request.camouflage) <= 1:
            return
        words = [self._request.words[index].letters for index in self._layout]
        cells_of = defaultdict(list)
        for cell, held in enumerate(self._cells):
            cells_of[held].append(cell)
        for letter in {letter for word in words for letter in word}:
            if len(cells_of[letter]) < least:
                self._fail(f"the letter {letter} stands in fewer than {least} cells")
        for first, second in {pair for word in words for pair in pairwise(word)}:
            if not self._stands_beside(cells_of[first], second, least):
                self._fail(f"the pair {first}{second} stands in fewer than {least} places")

    def _stands_beside(self, cells: list[Cell], letter: str, times: int) -> bool:
        """Whether the letter is a step before or after these cells in so many places."""
        board, places = self._request.board, set()
        for cell, (down, across), way in product(cells, board.steps, (1, -1)):
            path = board.path(cell, (way * down, way * across), 2)
            if path and path[1] != cell and self._cells[path[1]] == letter:
                places.add(frozenset(path))
                if len(places) == times:
                    return True
        return False

    def _read_key(self, puzzle: Puzzle) -> dict[int, Placement]:
        words, board, cells = self._request.words, self._request.board, self._cells
        unread = {"".join(word.letters): index for index, word in enumerate(words)}
        layout = {}
        for answer in puzzle.words:
            if (index := unread.pop(answer.letters, None)) is None:
                self._fail(f"{answer.letters} was not asked for, or is listed twice")
            letters = words[index].letters
            path = board.path_of(Occurrence(answer.row, answer.col, answer.step), len(letters))
            if path is None or tuple([cells[cell] for cell in path]) != letters:
                self._fail(f"{answer.letters} is not where the key says")
            layout[index] = Placement(path, answer.step)
        return layout

    def _hosts(self, path: Path, but: int | None = None) -> list[int]:
        """The placed words, but for one, that cover every cell of the path."""
        near = self._words_at.get(path[0], ())
        return [word for word in near if word != but and set(path) <= set(self._layout[word].path)]

    def _fail(self, fault: str) -> NoReturn:
        raise VerificationError(
            f"the puzzle for seed {self._request.seed} failed verification: {fault}."
            " This is a bug in Onceword; nothing was written"
        )
