"""The whole request as one formula, whose models are exactly its puzzles.

It ranges over every path of the board, and takes nothing from the search that makes puzzles.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache

from onceword.core.geometry import Board, Cell, Path, Placement, board_for, same_path
from onceword.core.letters import Letters
from onceword.core.request import Bounds, Crossings, Quota, Request, Word
from onceword.core.rules import Rules, Step
from onceword.solvers.giveaways import Census, Trace, traces_of
from onceword.solvers.models.constraints import TRUE, Constraints

Spot = tuple[Cell, str]
"""A letter in a cell."""

_PREAMBLE = """\
A word search request, stated by Onceword. Its models are the request's puzzles.
It holds the placements, one letter a cell, no word inside another, each word exactly once,
the absent and blocked words, the fill's alphabet or the message, the pins and every bound.
To read a model, keep the lines below whose VARIABLE is true. Rows and columns count from 1.
  cell VARIABLE ROW COL LETTER
  word VARIABLE ROW COL DOWN RIGHT LETTERS"""


def estimated_literals(request: Request) -> int:
    """Roughly the formula's size, found without walking a path."""
    board, cells, alphabet = request.board, len(request.shape.cells), _alphabet(request)

    def letters_on(board: Board, steps: Sequence[Step], words: Sequence[Letters]) -> int:
        lengths = [len(word) for word in words if alphabet.issuperset(word)]
        paths = {length: _count_paths(board, steps, length) for length in set(lengths)}
        return sum(length * paths[length] for length in lengths)

    loose = [word.letters for word in request.words if not word.pin]
    sought = [word.letters for word in request.words + request.absent]
    plain = _plain_board(request)
    tallies = _is_overfull(request) + sum(not isinstance(b, Quota) for b in request.demands)
    return (
        cells * (len(alphabet) + 8 * min(cells, len(request.message or ())))
        + letters_on(board, board.steps, loose) * (3 + 3 * len(request.demands))
        + 25 * cells * sum(map(len, loose)) * tallies
        + letters_on(board, board.counted_steps, sought)
        + letters_on(plain, plain.steps, request.blocked)
    )


class RequestFormula:
    """A variable for each letter in each cell, and one for each placement of each word."""

    def __init__(self, request: Request) -> None:
        self._request = request
        self._alphabet = _alphabet(request)
        self.constraints = Constraints()
        self.holds: dict[Spot, int] = {}
        self.placements: dict[int, tuple[int, Placement]] = {}
        """The word and the placement that each variable stands for."""
        self._options: list[list[int]] = []
        self._left_out: dict[int, int] = {}
        self._suppliers: dict[Spot, set[int]] = defaultdict(set)

        self._one_letter_per_cell()
        self._one_placement_per_word()
        self._no_word_inside_another()
        self._each_word_once()
        self._no_absent_word()
        self._no_blocked_word()
        if request.message is None:
            self._fill_from_its_alphabet()
        else:
            self._free_cells_spell(request.message)
        if request.camouflage > 1:
            self._no_giveaway()
        for bounds in request.demands:
            self.constraints.between(self._counted(bounds), bounds.least, bounds.most)
        if _is_overfull(request):
            # The rest implies this, but a SAT solver is very slow to count pigeons and holes.
            self.constraints.between(self._nth_in_its_cell(1), 0, len(request.shape.cells))

    def comments(self) -> list[str]:
        """The lines by which a model is read."""
        return [*_PREAMBLE.splitlines(), *_summary(self._request), *self._legend()]

    def _legend(self) -> Iterator[str]:
        request = self._request
        for (cell, letter), variable in self.holds.items():
            row, col = divmod(cell, request.shape.cols)
            yield f"cell {variable} {row + 1} {col + 1} {letter}"
        for variable, (word, placement) in self.placements.items():
            row, col, (down, right) = request.board.occurrence(placement)
            letters = "".join(request.words[word].letters)
            yield f"word {variable} {row + 1} {col + 1} {down} {right} {letters}"

    def _one_letter_per_cell(self) -> None:
        letters = sorted(self._alphabet)
        for cell in self._request.shape.cells:
            spots = {(cell, letter): self.constraints.new_variable() for letter in letters}
            self.constraints.between(spots.values(), 1, 1)
            self.holds |= spots

    def _one_placement_per_word(self) -> None:
        for index, word in enumerate(self._request.words):
            options = [self._new_placement(index, each) for each in self._open_to(word)]
            self._options.append(options)
            if word.optional:
                self._left_out[index] = self.constraints.new_variable()
            self.constraints.between(options + self._unless_left_out(index), 1, 1)

    def _no_word_inside_another(self) -> None:
        for variable, (word, (path, _)) in self.placements.items():
            for host in self._hosts(path, self._request.words[word].letters):
                if self.placements[host][0] != word:
                    self.constraints.require(-variable, -host)

    def _each_word_once(self) -> None:
        """A path that spells a placed word is its placement, or lies inside another word."""
        board = self._request.board
        for index, word in enumerate(self._request.words):
            for path, unspelt in self._copies(board, word.letters):
                excuses = [
                    host
                    for host in self._hosts(path, word.letters)
                    if self.placements[host][0] != index
                    or same_path(self.placements[host][1].path, path)
                ]
                self.constraints.require(*unspelt, *excuses, *self._unless_left_out(index))

    def _no_giveaway(self) -> None:
        """Each letter and pair of a placed word has enough places."""
        request, constraints, holds = self._request, self.constraints, self.holds
        cells, near = request.shape.cells, Census(request.board, ()).near
        is_common: dict[Trace, int] = {}
        for trace in traces_of(word.letters for word in request.words):
            first, last = trace[0], trace[-1]
            places = [holds[cell, first] for cell in cells]
            if len(trace) == 2:
                places = [
                    constraints.both(holds[cell, first], holds[other, last])
                    for cell in cells
                    for other in near(cell)
                    if first != last or cell < other
                ]
            # A trace that is not common may make up its count from stand-ins.
            least = min(request.camouflage, len(places) + 1)
            is_common[trace] = constraints.new_variable()
            stand_ins = [constraints.either([-is_common[trace]]) for _ in range(least)]
            constraints.between(places + stand_ins, least, None)
        for index, word in enumerate(request.words):
            for trace in traces_of([word.letters]):
                constraints.require(is_common[trace], *self._unless_left_out(index))

    def _no_absent_word(self) -> None:
        for word in self._request.absent:
            for _, unspelt in self._copies(self._request.board, word.letters):
                self.constraints.require(*unspelt)

    def _no_blocked_word(self) -> None:
        for letters in sorted(self._request.blocked):
            for path, unspelt in self._copies(_plain_board(self._request), letters):
                self.constraints.require(*unspelt, *self._hosts(path, letters))

    def _fill_from_its_alphabet(self) -> None:
        fill = dict(self._request.fill)
        for spot, variable in self.holds.items():
            if spot[1] not in fill:
                self.constraints.require(-variable, *sorted(self._suppliers[spot]))

    def _free_cells_spell(self, message: Letters) -> None:
        """`before[n]` is true if the cells so far have used n letters of the message."""
        require, cells = self.constraints.require, self._request.shape.cells
        before = {0: TRUE}
        for done, cell in enumerate(cells, 1):
            users = [v for letter in self._alphabet for v in self._suppliers[cell, letter]]
            covered = self.constraints.either(sorted(users))
            fewest = max(0, len(message) - (len(cells) - done))
            viable = range(fewest, min(done, len(message)) + 1)
            after = {used: self.constraints.new_variable() for used in viable}
            for used, state in before.items():
                require(-state, -covered, after.get(used, -TRUE))
                require(-state, covered, after.get(used + 1, -TRUE))
                if used < len(message):
                    require(-state, covered, self.holds[cell, message[used]])
            before = after

    def _counted(self, bounds: Bounds) -> list[int]:
        """A variable for each letter or word, true if it counts towards the bounds."""
        if isinstance(bounds, Crossings):
            return self._nth_in_its_cell(2)
        if not isinstance(bounds, Quota):
            return self._nth_in_its_cell(1)
        board, either = self._request.board, self.constraints.either
        return [
            either([v for v in some if bounds.counts(board, self.placements[v][1])])
            for some in self._options
        ]

    def _nth_in_its_cell(self, nth: int) -> list[int]:
        """A variable for each letter of each word, true if its word is the nth to use its cell.

        As many letters come first as there are covered cells, and second as there are crossings.
        """
        either, both = self.constraints.either, self.constraints.both
        used: dict[Spot, list[int]] = {}  # Item n: at least n words so far lay the spot.
        counted = []
        for word, options in zip(self._request.words, self._options, strict=True):
            for at, letter in enumerate(word.letters):
                ways = []
                for cell, placements in self._first_visits(options, at).items():
                    here = either(placements)
                    before = used.get((cell, letter), [TRUE] + [-TRUE] * nth)
                    reached = [both(here, fewer) for fewer in before[:-1]]
                    ways.append(both(reached[-1], -before[-1]))
                    used[cell, letter] = [TRUE, *map(either, zip(before[1:], reached, strict=True))]
                counted.append(either(ways))
        return counted

    def _first_visits(self, options: list[int], at: int) -> dict[Cell, list[int]]:
        """The placements by the cell of one letter, less those that have used the cell before."""
        visits = defaultdict(list)
        for variable in options:
            path = self.placements[variable][1].path
            if path.index(path[at]) == at:
                visits[path[at]].append(variable)
        return visits

    def _open_to(self, word: Word) -> Iterator[Placement]:
        board, length = self._request.board, len(word.letters)
        pinned = word.pin and board.path_of(word.pin, length)
        for placement in _placements(board, board.steps, length):
            allowed = self._request.reuse_cells or len(set(placement.path)) == length
            if allowed and (not word.pin or placement.path == pinned):
                yield placement

    def _new_placement(self, word: int, placement: Placement) -> int:
        variable = self.constraints.new_variable()
        self.placements[variable] = word, placement
        for spot in zip(placement.path, self._request.words[word].letters, strict=True):
            self.constraints.require(-variable, self.holds[spot])
            self._suppliers[spot].add(variable)
        return variable

    def _unless_left_out(self, word: int) -> list[int]:
        return [self._left_out[word]] if word in self._left_out else []

    def _copies(self, board: Board, letters: Letters) -> Iterator[tuple[Path, list[int]]]:
        """Each path on which a copy counts, with the literals that say it is not spelt there."""
        if self._alphabet.issuperset(letters):
            for path, _ in _placements(board, board.counted_steps, len(letters)):
                yield path, [-self.holds[spot] for spot in zip(path, letters, strict=True)]

    def _hosts(self, path: Path, letters: Letters) -> list[int]:
        """The placements that lay all these letters in these cells."""
        spots = zip(path, letters, strict=True)
        return sorted(set.intersection(*[self._suppliers[spot] for spot in spots]))


def _summary(request: Request) -> Iterator[str]:
    rules = request.rules
    yield f"size {request.shape.rows} {request.shape.cols}"
    yield f"directions {'any' if rules.any_angle else ','.join(rules.compass)}"
    yield f"wrap {'yes' if rules.wrap else 'no'}"
    if rules.max_step:
        yield f"max-step {rules.max_step}"
    yield from (f"absent {''.join(word.letters)}" for word in request.absent)
    yield from (f"bound {bounds.name}" for bounds in request.demands)


def _is_overfull(request: Request) -> bool:
    letters = sum(len(word.letters) for word in request.words if not word.optional)
    return letters > len(request.shape.cells)


def _alphabet(request: Request) -> set[str]:
    """Every letter that a cell may hold."""
    free = dict(request.fill) if request.message is None else request.message
    return set(free).union(*(word.letters for word in request.words))


def _plain_board(request: Request) -> Board:
    """Blocked words are read along the compass, without wrapping."""
    return board_for(request.shape, Rules())


@lru_cache(maxsize=8)
def _placements(board: Board, steps: tuple[Step, ...], length: int) -> list[Placement]:
    return [
        Placement(path, step)
        for step in steps
        for start in board.shape.cells
        if (path := board.path(start, step, length))
    ]


def _count_paths(board: Board, steps: Sequence[Step], length: int) -> int:
    """The paths in the rectangle, holes or not."""
    reach = 0 if board.rules.wrap else length - 1
    rows, cols = board.shape.rows, board.shape.cols
    return sum(max(0, rows - reach * abs(r)) * max(0, cols - reach * abs(c)) for r, c in steps)
