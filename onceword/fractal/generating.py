"""Generate a fractal puzzle: place the words, mend the draft fault by fault, and verify.

A *draft* is the model's rules and grid. Each fault is traced to the letters that cause it, and
the model is forbidden to keep them all.
"""

from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import replace
from itertools import product
from math import comb
from random import Random

from onceword.core import prices
from onceword.core.budget import Budget
from onceword.core.errors import Unknown, VerificationError
from onceword.core.geometry import Shape, board_for
from onceword.core.letters import Letters
from onceword.core.request import Word
from onceword.core.rules import Rules
from onceword.fractal.first_level import FirstLevel, first_levels
from onceword.fractal.model import FractalModel
from onceword.fractal.placing import Cause, PlaceFinder, Placement, usual_ancestors
from onceword.fractal.puzzle import Fractal, Point, Rows
from onceword.fractal.recovering import recover
from onceword.fractal.request import FractalRequest, Levels, request_for
from onceword.fractal.solving import FractalSearcher, solve
from onceword.fractal.spec import FractalSpec
from onceword.solvers.sat import Formula
from onceword.solvers.search.searcher import Searcher

_SECONDS_PER_SOLVE, _SECONDS_PER_PROOF = 0.7, 5
_STRAYS_PER_PLACEMENT = 40
_REDRAWS, _REDRAWS_PER_PAIR = 30, 2  # Any two words below level 1 may clash.
_CHANCE_OF_THE_LATEST = 0.8


def make(words: Levels, spec: FractalSpec) -> Fractal:
    """The puzzle at level 1, with its rules even if they are to be hidden."""
    request, budget = request_for(words, spec), Budget(spec.time_limit)
    rng = Random(f"fractal {request.seed}")
    spelt = tuple("".join(word.letters) for word in request.levels)
    trouble: Counter[Word] = Counter()
    doubts: list[tuple[str, ...]] = []
    try:
        for first in first_levels(request, rng, budget):
            with Formula() as formula:
                draft = Drafter(request, first, formula, rng, trouble).faultless(budget)
            if not draft:
                continue
            puzzle = replace(draft, words=spelt).with_message(request.message_words)
            if request.hide_rules and (doubt := _in_doubt(puzzle, budget)):
                doubts.append(doubt)
                continue
            _verify(puzzle, request)
            title = request.title or ""
            return replace(puzzle, title=title, seed=request.seed, notes=request.notes)
    except Unknown:
        raise Unknown(_advice(request, trouble, doubts)) from None
    change = "Leave out --size, or change" if request.size else "Change"
    raise Unknown(
        f"no grid was found that these words and a message of {len(request.message_letters)}"
        f" letters would just fill. {change} the words or the length of the message"
    )


def _in_doubt(puzzle: Fractal, budget: Budget) -> tuple[str, ...]:
    """The letters whose blocks a reader of level 2 could name in another way."""
    try:
        recovery = recover(puzzle.without_rules(), budget.portion(_SECONDS_PER_PROOF))
    except Unknown:
        return tuple(puzzle.rules)
    if recovery.in_doubt or recovery.assumed:
        return recovery.in_doubt or tuple(puzzle.rules)  # A proof that assumes is not enough.
    if recovery.fractal.rules != puzzle.rules:
        raise VerificationError("the only rules that fit level 2 are not those that made it")
    return ()


def _verify(puzzle: Fractal, request: FractalRequest) -> None:
    solution = solve(puzzle, Budget())
    for answer, level in zip(solution.words, request.levels.values(), strict=True):
        if (answer.level, answer.count) != (level, 1):
            raise VerificationError(f"{answer.letters} is not first, and once, on level {level}")
    if request.message_letters and solution.leftover != "".join(request.message_letters):
        raise VerificationError(f"the letters left over are {solution.leftover}, not the message")


def _advice(request: FractalRequest, trouble: Counter[Word], doubts: list[tuple[str, ...]]) -> str:
    if doubts:
        fewest = min(doubts, key=len)
        return (
            "no layout was proved to fit just one naming of the blocks; the best left"
            f" {', '.join(fewest)} in doubt. Add long words on level 1 that hold"
            " these letters, or leave out --hide-rules"
        )
    hardest = "".join(
        f" {word.text} on level {request.levels[word]} was the hardest to place."
        for word, _ in trouble.most_common(1)
    )
    size = "a message of another length" if request.message_letters else "another --size"
    return (
        f"the search ran out of time with neither a puzzle nor a proof that there is none.{hardest}"
        f" Try fewer words after level 1, longer words on the deep levels, --block 3, {size}"
        " or a longer --time-limit"
    )


class Drafter:
    """One try at a request. `trouble` counts, over all tries, how often each word was moved."""

    def __init__(
        self,
        request: FractalRequest,
        first: FirstLevel,
        formula: Formula,
        rng: Random,
        trouble: Counter[Word],
    ) -> None:
        self._request, self._shape, self._rng, self._trouble = request, first.shape, rng, trouble
        self._model = FractalModel(formula, request, first.shape, rng)
        for word, placement in first.placements.items():
            self._model.place(word, placement)
        self._finder = PlaceFinder(request, first.shape, rng)
        self._hosts = {word: request.host_of(word) for word in request.levels}
        self._deeper = [word for word in request.hosts if word not in first.placements]
        self._strays: Counter[Word] = Counter()

    def faultless(self, budget: Budget) -> Fractal | None:
        """Rules and a grid without a fault, or None if a fresh start is the better hope."""
        self._place(self._deeper, budget)
        for _ in range(_REDRAWS + _REDRAWS_PER_PAIR * comb(len(self._deeper), 2)):
            if self._spell_the_message():
                outcome = self._mended(budget)
            else:
                outcome = self._any_of(self._deeper)
            if not isinstance(outcome, Word):
                return outcome
            if outcome not in self._deeper:
                return None  # Level 1 is the ordinary placer's to lay again.
            self._trouble[outcome] += 1
            self._model.lift(outcome)
            self._place([outcome], budget)
        return None

    def _place(self, words: list[Word], budget: Budget) -> None:
        """Place each word on its share of the cells that the message does not need."""
        request = self._request
        usual = [usual_ancestors(word, request) for word in words]
        for index, word in enumerate(words):
            free, share = set(self._free_cells()), None
            if request.message_letters:
                spare = len(free) - len(request.message_letters)
                share = round(spare * usual[index] / sum(usual[index:]))
            others = self._model.placements.values()
            placement = self._finder.find(word, others, free, share, budget)
            self._model.place(word, placement)
            self._strays[word] = 0

    def _free_cells(self) -> list[Point]:
        """The cells of level 1 that are no word's ancestor, in reading order."""
        placements, block = self._model.placements.values(), self._request.block
        taken = {cell for placement in placements for cell in placement.ancestors(block)}
        cells = product(range(self._shape.rows), range(self._shape.cols))
        return [cell for cell in cells if cell not in taken]

    def _spell_the_message(self) -> bool:
        """Whether the words leave just the cells for it, if there is one."""
        if letters := self._request.message_letters:
            if len(free := self._free_cells()) != len(letters):
                return False
            self._model.spell(dict(zip(free, letters, strict=True)))
        return True

    def _any_of(self, words: list[Word]) -> Word | None:
        return self._rng.choice(words) if words else None

    def _mended(self, budget: Budget) -> Fractal | Word | None:
        """A draft without a fault, or a word to move, or None if no word is to blame."""
        while True:
            try:
                draft = self._model.solve(budget.portion(_SECONDS_PER_SOLVE))
            except Unknown:
                return None
            if not draft:
                clashing = self._model.clashing()
                words = [word for word in clashing if word in self._deeper]
                # Moving the latest word keeps together those that already agree.
                if words and self._rng.random() < _CHANCE_OF_THE_LATEST:
                    return words[-1]
                return self._any_of(words)
            if not self._forbid_faults(draft, budget):
                return draft
            for word, strays in self._strays.most_common(1):
                if strays > _STRAYS_PER_PLACEMENT:
                    return word

    def _forbid_faults(self, draft: Fractal, budget: Budget) -> bool:
        """Whether there were any."""
        placements = self._model.placements
        rude = _blocked_words(draft, self._request.blocked, placements.values(), budget)
        faults: list[tuple[Cause, Word | None]]
        faults = [(cause, None) for cause in (*_dull_blocks(draft), *rude)]
        searcher = FractalSearcher(draft)
        for word, host in self._hosts.items():
            if cause := _stray_copy(draft, searcher, word.letters, placements[host], budget):
                self._strays[host] += 1
                faults.append((cause, host))
        for fault in faults:
            self._model.forbid(*fault)
        return bool(faults)


def _dull_blocks(draft: Fractal) -> Iterator[Cause]:
    """Blocks that two letters share, and blocks in which one letter is most of the block."""
    owners: dict[Rows, str] = {}
    for letter, block in draft.rules.items():
        entries = _entries(letter, block)
        if (owner := owners.setdefault(block, letter)) != letter:
            yield Cause({}, entries | _entries(owner, block))
        ((commonest, count),) = Counter(entries.values()).most_common(1)
        if count > len(entries) // 2:
            yield Cause({}, {entry: x for entry, x in entries.items() if x == commonest})


def _blocked_words(
    draft: Fractal, blocked: tuple[Letters, ...], placements: Collection[Placement], budget: Budget
) -> Iterator[Cause]:
    """Blocked words on levels 1 and 2, but for those inside a word that was asked for."""
    for level, rows in enumerate((draft.grid, draft.expanded(draft.grid)), 1):
        shape = Shape(*draft.size_at(level))
        budget.spend(shape.rows * shape.cols * prices.FRACTAL_BLOCKLIST_CELL)
        board = board_for(shape, Rules())
        searcher = Searcher(board, [letter for row in rows for letter in row])
        for _, found in searcher.find_on_compass(blocked):
            copy = Placement(level, board.shape.points_of(found.path))
            if not any(map(copy.lies_in, placements)):
                yield copy.cause(draft)


def _stray_copy(
    draft: Fractal, searcher: FractalSearcher, word: Letters, placement: Placement, budget: Budget
) -> Cause | None:
    """The cause of a copy that comes too early, or on the right level outside the placement."""
    first = searcher.find(word, budget)
    assert first.level, "the word has been placed"
    if (first.level, first.count) == (placement.level, 1):
        return None
    copy = Placement(first.level, first.path)
    if copy.lies_in(placement):
        # The searcher gives only the first copy, so look for the last.
        path = FractalSearcher(_upside_down(draft)).find(word, budget).path
        rows, cols = draft.size_at(first.level)
        copy = Placement(first.level, tuple((rows - 1 - row, cols - 1 - col) for row, col in path))
    # What grows from fewer cells than the word ever has would turn up again by another way.
    return copy.cause(draft, fewest=min(3, len(placement.ancestors(draft.block))))


def _upside_down(draft: Fractal) -> Fractal:
    def turned(rows: Rows) -> Rows:
        return tuple(row[::-1] for row in rows[::-1])

    rules = {letter: turned(block) for letter, block in draft.rules.items()}
    return Fractal(rules=rules, grid=turned(draft.grid))


def _entries(letter: str, block: Rows) -> dict[tuple[str, Point], str]:
    return {(letter, (r, c)): x for r, row in enumerate(block) for c, x in enumerate(row)}
