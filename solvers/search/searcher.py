"""The direct searcher: every occurrence of every word. It uses no solver and no model."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import cached_property

from onceword.core.geometry import Board, Cell, Path, Placement
from onceword.core.letters import Letters
from onceword.solvers.search.lines import Lines, lexicon_for, sketch
from onceword.solvers.search.pairs import PairSearch

Hit = tuple[int, Placement]
"""The index of a word, and a place where it stands."""


class Searcher:
    """Searches one grid, given in reading order with None for a hole or an empty cell.

    With `through`, it may skip the occurrences that pass through none of those cells.
    """

    def __init__(
        self, board: Board, cells: Sequence[str | None], through: Collection[Cell] | None = None
    ) -> None:
        self._board = board
        self._cells = cells
        self._through = through
        self._sketch = sketch(cells)

    def find(
        self, words: tuple[Letters, ...], *, counted: bool = False, known: int = 0
    ) -> Iterator[Hit]:
        """Each occurrence on the rules' own steps; if `counted`, on the compass as well.

        The first `known` words stand in the grid, and one that does so just once may be skipped.
        """
        board = self._board
        if not board.rules.classic:
            return self._confirmed(words, self._by_pairs(words, counted, known))
        steps = board.counted_steps if counted else board.steps
        hits = (hit for hit in self._along_lines(words, known) if hit[1].step in steps)
        return self._confirmed(words, hits)

    def find_on_compass(self, words: tuple[Letters, ...]) -> Iterator[Hit]:
        """Each occurrence in the 8 directions without wrapping, whatever the rules."""
        return self._confirmed(words, self._along_lines(words))

    def tally(self, texts: Iterable[str]) -> list[int]:
        """How often each text can be read in the 8 directions without wrapping; 2 stands for more.

        It is quick, as it traces no cells. It is blind to marks, and reads a palindrome twice.
        """
        find = self._lines.text.find
        return [0 if (at := find(text)) < 0 else 1 + (find(text, at + 1) > 0) for text in texts]

    def tally_many(self, words: tuple[Letters, ...]) -> dict[Letters, int]:
        """The same in full, for a long list that is sought in many grids, such as a blocklist."""
        tally: dict[Letters, int] = {}
        for index, _ in lexicon_for(words).matches(self._lines):
            tally[words[index]] = tally.get(words[index], 0) + 1
        return tally

    def _confirmed(self, words: tuple[Letters, ...], hits: Iterator[Hit]) -> Iterator[Hit]:
        """The hits whose marks match too, a palindrome's two readings counted as one."""
        cells = self._cells
        palindromes: set[tuple[int, Path]] = set()
        for index, placement in hits:
            word, path = words[index], placement.path
            if tuple([cells[cell] for cell in path]) != word:
                continue
            if word == word[::-1]:
                if (index, path[::-1]) in palindromes:
                    continue
                palindromes.add((index, path))
            yield index, placement

    def _along_lines(self, words: tuple[Letters, ...], known: int = 0) -> Iterator[Hit]:
        lines, lexicon, through = self._lines, lexicon_for(words), self._through
        # With `through`, the known copy may be on a skipped line.
        matches = lexicon.matches(lines, known if through is None else 0)
        if through is not None:
            news = {self._cells[cell] for cell in through}
            matches = (match for match in matches if not news.isdisjoint(words[match[0]]))
        for index, position in matches:
            yield index, lines.placement(position, len(words[index]))

    def _by_pairs(self, words: tuple[Letters, ...], counted: bool, known: int) -> Iterator[Hit]:
        search = PairSearch(self._board, self._sketch, self._through, counted=counted)
        for index, word in enumerate(words):
            if len(word) == 1:  # As "Ä" is, in a grid that does not spell it "AE".
                yield from ((index, placement) for _, placement in self._along_lines((word,)))
                continue
            for placement in search.placements(sketch(word), known=index < known):
                yield index, placement

    @cached_property
    def _lines(self) -> Lines:
        return Lines(self._sketch, self._board.shape.cols, self._through)
