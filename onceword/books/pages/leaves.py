"""A book that is laid out, but not drawn."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import overload

from onceword.render.drawing import Mark, Page
from onceword.render.panel import Panel


@dataclass(frozen=True)
class Leaf:
    """A page before it is drawn. With no `running_title` it shows no number."""

    marks: list[Mark]
    panels: Mapping[int, Panel] = field(default_factory=dict)
    running_title: str | None = None
    kind: str = "text"


@dataclass(frozen=True)
class Pages(Sequence[Page]):
    """A bound book or a set of worksheets. `pages[index]` draws that page, and no other."""

    leaves: Sequence[Leaf]
    draw: Callable[[int], Page]
    solutions_per_page: int = 1
    """What most puzzles have; a section may differ."""

    def __len__(self) -> int:
        return len(self.leaves)

    @overload
    def __getitem__(self, index: int) -> Page: ...
    @overload
    def __getitem__(self, index: slice) -> list[Page]: ...
    def __getitem__(self, index: int | slice) -> Page | list[Page]:
        chosen = range(len(self))[index]
        return self.draw(chosen) if isinstance(chosen, int) else list(map(self.draw, chosen))

    def index_of(self, kind: str, number: int) -> int:
        """Where a puzzle's "puzzle", "hints" or "solution" is, counted from 0."""
        return self._indices[kind, number]

    def panels(self, kind: str) -> list[Panel]:
        """Each puzzle's panel of that kind, which has its type sizes."""
        return [each for leaf in self.leaves if leaf.kind == kind for each in leaf.panels.values()]

    @cached_property
    def _indices(self) -> dict[tuple[str, int], int]:
        return {(leaf.kind, n): i for i, leaf in enumerate(self.leaves) for n in leaf.panels}
