"""The placements that a repair considers for each word, widened as the search needs them."""

from collections import Counter
from operator import ne

from onceword.core import prices
from onceword.core.budget import Budget
from onceword.core.geometry import Placement
from onceword.core.puzzle import Occurrence
from onceword.core.request import Request
from onceword.gen.candidates import Candidates
from onceword.solvers.clashes import Clash
from onceword.solvers.search.searcher import Searcher

_COST_OF_BREAKING_A_WORD = 6


class RepairShortlists:
    """A shortlist for each word, which starts with the places where the word stands already."""

    def __init__(self, request: Request, cells: list[str | None], candidates: Candidates) -> None:
        self._request = request
        self._cells = cells
        self._candidates = candidates
        self._ranked: dict[int, list[Placement]] = {}
        self.by_word = self._standing()
        self.layout = self._apart()
        """A place for each word that stands somewhere, neither inside another word nor round it."""
        self._users = Counter(cell for path, _ in self.layout.values() for cell in path)

    def words_making(self, clash: Clash) -> list[int]:
        """The words of which one must move, if the clash is spelt by words' letters alone."""
        if not self._users.keys() >= set(clash.path):
            return []
        return [word for word, (path, _) in self.layout.items() if set(path) & set(clash.path)]

    def add_likeliest(self, word: int, count: int, budget: Budget) -> bool:
        """Add the word's most promising placements. Returns whether it now has them all."""
        ranked = self._rank(word, budget)
        self.by_word[word] |= dict.fromkeys(ranked[:count])
        return count >= len(ranked)

    def add_within(self, word: int, most: int, budget: Budget) -> None:
        """Add every placement of the word that changes at most so many cells."""
        letters = self._request.words[word].letters
        for placement in self._rank(word, budget) if most else ():  # It has those that change none.
            if sum(map(ne, map(self._cells.__getitem__, placement.path), letters)) <= most:
                self.by_word[word][placement] = None

    def add_hosts(self, clash: Clash) -> None:
        """Add every placement that would make the clash harmless, so that forbidding it is fair."""
        board, spots = self._request.board, set(zip(clash.path, clash.letters, strict=True))
        row, col = divmod(clash.path[0], board.shape.cols)
        for index, word in enumerate(self._request.words):
            if clash.kind == "absent" or not set(clash.letters) <= set(word.letters):
                continue
            offsets = [at for at, letter in enumerate(word.letters) if letter == clash.letters[0]]
            for step in self._candidates.steps(index):
                for offset in offsets:
                    start = board.points(row, col, (-step[0], -step[1]), offset + 1)[-1]
                    path = board.path_of(Occurrence(*start, step), len(word.letters))
                    if path and spots <= set(zip(path, word.letters, strict=True)):
                        self.by_word[index][Placement(path, step)] = None

    def _standing(self) -> list[dict[Placement, None]]:
        words = tuple(word.letters for word in self._request.words)
        standing: list[dict[Placement, None]] = [{} for _ in words]
        steps = [set(self._candidates.steps(word)) for word in range(len(words))]
        for word, placement in Searcher(self._request.board, self._cells).find(words):
            if placement.step in steps[word]:
                standing[word][placement] = None
        return standing

    def _apart(self) -> dict[int, Placement]:
        words, layout = self._request.words, {}
        taken: list[set[int]] = []
        for word in sorted(range(len(words)), key=lambda word: -len(words[word].letters)):
            for placement in self.by_word[word]:
                own = set(placement.path)
                if not any(own <= other or other <= own for other in taken):
                    layout[word] = placement
                    taken.append(own)
                    break
        return layout

    def _rank(self, word: int, budget: Budget) -> list[Placement]:
        """Every placement, by the cells that it changes. One that a word stands on counts more."""
        if word not in self._ranked:
            budget.spend(self._candidates.count(word) * prices.REPAIR_PLACEMENT)
            own = self.layout[word].path if word in self.layout else ()
            cells, covered = self._cells, self._users - Counter(own)
            letters = self._request.words[word].letters

            def price(placement: Placement) -> int:
                return sum(
                    1 + _COST_OF_BREAKING_A_WORD * (cell in covered)
                    for cell, letter in zip(placement.path, letters, strict=True)
                    if cells[cell] != letter
                )

            self._ranked[word] = sorted(self._candidates.every(word), key=price)
        return self._ranked[word]
