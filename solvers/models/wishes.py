"""The placement model with an objective: to miss the request's wishes by as little as it can."""

from collections import defaultdict

from onceword.core.bitboard import Starts, plane_for, positions
from onceword.core.budget import Budget
from onceword.core.request import Bounds, Layout, Request
from onceword.core.weave import Lone, Patches, SideBySide, side_by_side
from onceword.solvers import Verdict
from onceword.solvers.cpsat import Literal
from onceword.solvers.models.placement import PlacementModel, Shortlists


class WishModel(PlacementModel):
    """The first candidate of each word is its place in the `hint`, if it has one."""

    def __init__(self, request: Request, shortlists: Shortlists, hint: Layout) -> None:
        super().__init__(request, shortlists)
        self._hint = hint
        self._certain = {
            literals[0]
            for word, literals in enumerate(self._literals_of)
            if len(literals) == 1 and word not in self._placed
        }
        self._model.minimise(
            {miss: wish.weight for wish in request.wishes for miss in self._misses(wish)}
        )

    def improve(self, budget: Budget, seed: int) -> Layout | Verdict:
        return self.solve(self._request.demands, budget, self._hint, seed)

    def _misses(self, wish: Bounds) -> list[Literal]:
        """Variables whose sum is at least as much as the layout misses the wish by."""
        match wish:
            case Lone():
                return self._lone_words()
            case SideBySide():
                return self._pairs_side_by_side()
            case Patches(side=side):
                return self._empty_squares(side)
        return [self._model.distance_from(self._counted(wish), wish.least, wish.most)]

    def _lone_words(self) -> list[Literal]:
        """A candidate needs one of those that cross it, or else its word is lone."""
        lone: dict[int, Literal] = defaultdict(self._model.new_literal)
        for literal, (word, (path, _)) in enumerate(self._candidates):
            spots = zip(path, self._request.words[word].letters, strict=True)
            laying = {other for spot in spots for other in self._suppliers[spot]}
            crossing = laying.difference(self._literals_of[word])
            if crossing.isdisjoint(self._certain):
                self._model.any_of([~literal, lone[word], *sorted(crossing)])
        return list(lone.values())

    def _pairs_side_by_side(self) -> list[Literal]:
        """Two candidates that lie side by side exclude each other, or else their words do so."""
        beside: dict[tuple[int, int], Literal] = defaultdict(self._model.new_literal)
        words, placements = zip(*self._candidates, strict=True)
        for one, other in sorted(side_by_side(self._request.board, placements)):
            if words[one] != words[other]:
                self._model.any_of([~one, ~other, beside[words[one], words[other]]])
        return list(beside.values())

    def _empty_squares(self, side: int) -> list[Literal]:
        """A square needs a candidate in it. One with two words of the hint is taken to be safe."""
        plane = plane_for(self._request.board)
        squares = plane.squares(plane.everywhere, side)
        touched: list[Starts] = [
            squares & ~plane.squares(plane.everywhere & ~plane.mask_over(path), side)
            for _, (path, _) in self._candidates
        ]
        once = safe = 0
        for literal in (self._literals_of[word][0] for word in self._hint):
            safe |= touched[literal] if literal in self._certain else once & touched[literal]
            once |= touched[literal]
        filling: dict[int, list[Literal]] = {square: [] for square in positions(squares & ~safe)}
        for literal, some in enumerate(touched):
            for square in positions(some & ~safe):
                filling[square].append(literal)
        empty = self._model.new_literals(len(filling))
        for miss, literals in zip(empty, filling.values(), strict=True):
            self._model.any_of([miss, *literals])
        return list(empty)
