"""Clashes: the copies of words that a puzzle promises not to hold."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple

from onceword.core.geometry import Cell, Path, same_path
from onceword.core.letters import Letters
from onceword.core.request import Layout, Request
from onceword.solvers.search.searcher import Searcher


class Clash(NamedTuple):
    """A path that spells what it must not. `word` indexes the request's words of that kind."""

    kind: Literal["duplicate", "absent", "blocked"]
    word: int
    letters: Letters
    path: Path


@dataclass(frozen=True)
class Nogood:
    """A reason why a layout has no fill, stated so that it holds for every layout.

    No puzzle has all of `letters` in their cells, unless one of the clashes is harmless there
    (the path is the word's own, lies inside another word, or the word is not placed), or a
    word brings to one of the `free` cells a letter that the fill does not have.

    Where a message's letters take part, any change may move them, so the nogood is instead the
    one `layout` as a whole.
    """

    clashes: tuple[Clash, ...] = ()
    letters: frozenset[tuple[Cell, str]] = frozenset()
    free: frozenset[Cell] = frozenset()
    layout: Layout | None = None


_Search = tuple[Searcher, list[tuple[int, Path]]]
"""A grid's searcher, and its stray copies of the blocked words and then the avoided ones."""


class ClashSearch:
    """Finds the clashes in grids that hold one layout."""

    def __init__(self, request: Request, layout: Layout) -> None:
        self._request = request
        self._layout = layout
        self._placed = sorted(layout)
        self._sought = tuple(
            [request.words[word].letters for word in self._placed]
            + [word.letters for word in request.absent]
        )
        self._last: tuple[object, _Search] | None = None

    def clashes(
        self, cells: Sequence[str | None], through: Collection[Cell] | None = None
    ) -> Iterator[Clash]:
        """Every clash; with `through`, at least those that pass through one of these cells."""
        searcher, unwanted = self._search(cells, through)
        for index, (path, _) in searcher.find(self._sought, counted=True, known=len(self._placed)):
            if index >= len(self._placed):
                yield Clash("absent", index - len(self._placed), self._sought[index], path)
                continue
            word = self._placed[index]
            if not (same_path(path, self._layout[word].path) or self._hosts(path) - {word}):
                yield Clash("duplicate", word, self._sought[index], path)
        blocked = self._request.blocked
        for index, path in unwanted:
            if index < len(blocked):
                yield Clash("blocked", index, blocked[index], path)

    def avoided(
        self, cells: Sequence[str | None], through: Collection[Cell] | None = None
    ) -> list[Path]:
        """The paths that spell an avoided word by chance. They break no promise."""
        _, unwanted = self._search(cells, through)
        return [path for index, path in unwanted if index >= len(self._request.blocked)]

    def _search(self, cells: Sequence[str | None], through: Collection[Cell] | None) -> _Search:
        """Blocked and avoided words are found in one pass, which is kept for the second asker."""
        grid = list(cells), None if through is None else list(through)
        if self._last is None or self._last[0] != grid:
            searcher = Searcher(self._request.board, *grid)
            hits = searcher.find_on_compass(self._request.blocked + self._request.avoided)
            unwanted = [(index, path) for index, (path, _) in hits if not self._hosts(path)]
            self._last = grid, (searcher, unwanted)
        return self._last[1]

    def _hosts(self, path: Path) -> set[int]:
        """The words whose placements hold every cell of the path."""
        near = self._users.get(path[0], ())
        return {word for word in near if set(self._layout[word].path).issuperset(path)}

    @cached_property
    def _users(self) -> dict[Cell, tuple[int, ...]]:
        users: dict[Cell, tuple[int, ...]] = {}
        for word, placement in self._layout.items():
            alone = (word,)
            for cell in placement.path:
                users[cell] = users[cell] + alone if cell in users else alone
        return users
