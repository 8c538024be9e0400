"""Dense grids, quotas, pins and hidden messages."""

import json
from itertools import combinations
from random import Random

import pytest
import twin

import onceword
from onceword.core.budget import Budget
from onceword.core.geometry import Shape
from onceword.core.request import Quota, Request, Word
from onceword.core.rules import Rules
from onceword.gen.candidates import Candidates
from onceword.solvers import Verdict
from onceword.solvers.models.placement import PlacementModel

WORDS = [
    "anchor", "basket", "candle", "dolphin", "engine", "forest", "garden", "harbor", "island",
    "jacket", "kitten", "lantern", "marble", "needle", "orange", "pencil", "rocket", "saddle",
]  # fmt: skip
TORUS = {"wrap": True, "directions": "any", "max_step": 3}


def sound(puzzle):
    data = json.loads(onceword.dumps(puzzle, format="json"))
    assert twin.faults(data) == []
    return data


def paths(puzzle):
    return {
        word.letters: twin.walk(
            puzzle.rows, puzzle.cols, (word.row, word.col), word.step, len(word.letters), True
        )
        for word in puzzle.words
    }


def leftover(puzzle):
    covered = {cell for path in paths(puzzle).values() for cell in path}
    cells = ((r, c, cell) for r, row in enumerate(puzzle.grid) for c, cell in enumerate(row))
    return "".join(cell for r, c, cell in cells if cell and (r, c) not in covered)


def wraps(puzzle, word):
    start, length = (word.row, word.col), len(word.letters)
    return twin.walk(puzzle.rows, puzzle.cols, start, word.step, length, False) is None


def skewed(step):
    return max(map(abs, step)) > 1


def tiny_words(seed, count):
    rng = Random(seed)
    return sorted({"".join(rng.choices("ABC", k=rng.choice([2, 3]))) for _ in range(count)})


def solvable(rows, cols, words):
    mask = [["#"] * cols] * rows
    return any(any(twin.fills(mask, layout, "Z")) for layout in twin.layouts(mask, list(words)))


@pytest.mark.parametrize("seed", range(3))
def test_every_word_wrapped_and_skewed_with_many_crossings(seed):
    bounds = {"min_wrapped": 18, "min_skewed": 18, "min_crossings": 15}
    puzzle = onceword.generate(WORDS, size=12, seed=seed, **TORUS, **bounds)
    sound(puzzle)
    assert all(wraps(puzzle, word) and skewed(word.step) for word in puzzle.words)
    assert twin.crossings(paths(puzzle)) >= 15


def test_quotas_mix_with_a_shape_and_a_pin():
    options = {"shape": "circle", "size": 14, "min_wrapped": 4, "min_skewed": 6, **TORUS}
    puzzle = onceword.generate(WORDS[:9], pin=["anchor@7,3,0,1"], seed=1, **options)
    sound(puzzle)
    assert puzzle.grid[0][0] is None
    assert (puzzle.words[0].row, puzzle.words[0].col, puzzle.words[0].step) == (6, 2, (0, 1))
    assert sum(wraps(puzzle, word) for word in puzzle.words) >= 4
    assert sum(skewed(word.step) for word in puzzle.words) >= 6


def test_a_pinned_word_joins_the_list_and_the_grid_reaches_it():
    puzzle = onceword.generate(["cat", "dog"], pin=["zebra@20,1,0,1", "zoo@20,1,-1,0"], seed=1)
    assert "".join(puzzle.grid[19][:5]) == "ZEBRA"
    assert [puzzle.grid[row][0] for row in (19, 18, 17)] == list("ZOO")
    assert len(sound(puzzle)["words"]) == 4


@pytest.mark.parametrize(
    ("flags", "status", "cause"),
    [
        (["--pin", "cat@1,1,0,1", "--pin", "dog@1,1,1,0"], 1, "row 1, column 1"),
        (["--pin", "cat@1,5,0,1"], 1, "no such path"),
        (["--pin", "cat@1,1,0,2"], 1, "no such path"),
        (["--pin", "cat@1,1,0,1", "--pin", "cat@2,1,0,1"], 2, "two places"),
        (["--pin", "cat@0,0,0,1"], 2, "count from 1"),
        (["--pin", "cat"], 2, "WORD@ROW,COL,DR,DC"),
        (["--min-wrapped", 1], 2, "needs --wrap"),
        (["--min-skewed", 1], 2, "needs --directions any"),
        (["--wrap", "--min-wrapped", 3], 1, "more than the 2 words"),
        (["--message", "hi"], 1, "exactly 19"),
        (["--message", "x" * 20], 1, "exactly 19"),
        (["--message", "..."], 2, "no letters"),
        (["--message", "hi", "--alphabet", "ab"], 2, "whole fill"),
    ],
)
def test_refusals_name_their_cause(cli, flags, status, cause):
    result = cli("generate", "cat", "dog", "--size", 5, *flags)
    assert result.exit_code == status
    assert cause in result.stderr


def test_the_shared_messages(shared):
    for case in json.loads((shared / "cases/message.json").read_text()):
        puzzle = onceword.generate(
            case["words"], size=case["size"], message=case["message"], seed=1
        )
        assert len(sound(puzzle)["words"]) == len(case["words"])
        assert leftover(puzzle) == "".join(filter(str.isalpha, case["message"])).upper()
        assert puzzle.message == case["message"]


@pytest.mark.parametrize(
    "options",
    [
        {"theme": "animals"},
        {"theme": "food", "size": 12, "shape": "heart"},
        {"theme": "space", "size": 9, "count": 12},
        {"words": WORDS},
        {"words": WORDS[:10], "min_wrapped": 5, **TORUS},
    ],
)
def test_the_words_or_the_size_are_chosen_to_fit_a_message(options):
    puzzle = onceword.generate(message="Well done!", seed=2, **options)
    sound(puzzle)
    assert leftover(puzzle) == "WELLDONE"
    assert len(puzzle.words) == options.get("count", len(puzzle.words))


def test_a_message_that_failed_is_not_said_to_have_a_length_that_should_work():
    words = ["otter", "heron", "badger", "stoat", "weasel"]
    with pytest.raises(onceword.Unknown, match="a little longer or shorter") as end:
        onceword.generate(words, message="smile", seed=1, time_limit=0.5)
    assert "should work" not in str(end.value)


@pytest.mark.parametrize("seed", range(16))
def test_message_verdicts_equal_brute_force(seed):
    rng, mask = Random(seed), [["#"] * 3] * 2
    words, message = tiny_words(seed, 2), "".join(rng.choices("ABC", k=rng.randint(1, 3)))

    def works(layout):
        laid, rest = dict(twin.spots(layout)), iter(message)
        if len(laid) + len(message) != 6:
            return False
        grid = [[laid.get((r, c)) or next(rest) for c in range(3)] for r in range(2)]
        return not list(twin.clashes(grid, layout))

    options = {"size": "2x3", "message": message, "no_blocklist": True, "seed": seed}
    if any(map(works, twin.layouts(mask, words))):
        assert leftover(onceword.generate(words, **options)) == message
    else:
        with pytest.raises(onceword.Impossible):
            onceword.generate(words, **options)


@pytest.mark.parametrize("seed", range(6))
def test_fit_proves_the_same_most_as_brute_force(seed):
    words = tiny_words(seed, 5)
    counts = range(len(words), 0, -1)
    most = next(n for n in counts if any(solvable(2, 3, some) for some in combinations(words, n)))
    puzzle = onceword.generate(words, size="2x3", fit=True, no_blocklist=True, seed=seed)
    sound(puzzle)
    assert len(puzzle.words) == most
    assert sorted([word.text for word in puzzle.words] + list(puzzle.unplaced)) == words
    assert not puzzle.unplaced or "is proved to be the most" in puzzle.notes[-1]


def test_fit_ends_with_its_best_puzzle_and_names_the_rest(cli):
    flags = ["--size", 7, "--fit", "--time-limit", 0.3, "--format", "json", "--secret", "owl"]
    result = cli("generate", *WORDS, "hippopotamus", *flags)
    puzzle = json.loads(result.stdout)
    assert (result.exit_code, twin.faults(puzzle)) == (0, [])
    assert "hippopotamus" in puzzle["unplaced"]
    assert "owl" not in puzzle["unplaced"]
    assert len(puzzle["words"]) + len(puzzle["unplaced"]) == 20
    assert all(word in result.stderr for word in puzzle["unplaced"])
    assert "not proved" in result.stderr


@pytest.mark.parametrize(
    ("options", "end"),
    [
        ({"theme": "animals", "count": 2, "size": 10, "message": "hi"}, onceword.Unknown),
        ({"words": ["cat"], "pin": ["dog@1,1,1,0"], "shape": "circle"}, onceword.Unknown),
        ({"words": ["cat", "dog"], "min_crossings": 1}, onceword.Impossible),
        ({"words": ["cat", "dog"], "size": 10, "message": "hi"}, onceword.Impossible),
    ],
)
def test_fit_claims_no_proof_about_a_draw_or_a_size_of_its_own_choosing(options, end):
    with pytest.raises(end):
        onceword.generate(fit=True, seed=1, time_limit=0.3, **options)


def test_a_count_that_was_not_asked_for_proves_nothing():
    with pytest.raises(onceword.Unknown, match="--count might"):
        onceword.generate(theme="food", size=3, min_crossings=1, seed=3)
    sound(onceword.generate(theme="food", size=3, min_crossings=1, count=2, seed=3))


@pytest.mark.parametrize("fit", [False, True])
def test_a_secret_word_with_no_place_is_refused_whatever_is_drawn(fit):
    with pytest.raises(onceword.Impossible, match="'hippopotamus' has 12 letters"):
        onceword.generate(theme="food", size=8, secret=["hippopotamus"], fit=fit, seed=1)


def test_fit_says_why_no_word_fits():
    with pytest.raises(onceword.Impossible, match="'anchor' has 6 letters"):
        onceword.generate(WORDS, size=4, fit=True)


@pytest.mark.parametrize("fit", [False, True])
def test_an_open_size_leaves_room_for_the_skewed_words(fit):
    words, rules = ["cat", "owl", "hippopotamus"], {"directions": "any", "max_step": 2}
    puzzle = onceword.generate(words, min_skewed=3, fit=fit, seed=1, **rules)
    assert [skewed(word["step"]) for word in sound(puzzle)["words"]] == [True] * 3


def test_a_theme_gives_words_enough_for_a_quota():
    puzzle = onceword.generate(theme="space", size=9, wrap=True, min_wrapped=9, seed=1)
    sound(puzzle)
    assert sum(wraps(puzzle, word) for word in puzzle.words) >= 9


def test_a_quota_above_the_count_is_refused_without_a_search():
    with pytest.raises(onceword.Impossible, match="more than the 2 words"):
        onceword.generate(theme="space", count=2, wrap=True, min_wrapped=3, time_limit=0.01)


@pytest.mark.parametrize("seed", range(6))
def test_smallest_proves_the_same_side_as_brute_force(seed):
    words = tiny_words(seed, 3)
    puzzle = onceword.generate(words, size="smallest", no_blocklist=True, seed=seed)
    sound(puzzle)
    assert puzzle.notes[-1].endswith("is proved to be the smallest")
    assert not any(solvable(side, side, words) for side in range(1, puzzle.rows))


def test_smallest_says_when_it_has_no_proof():
    puzzle = onceword.generate(WORDS, size="smallest", time_limit=1, seed=1)
    assert len(sound(puzzle)["words"]) == len(WORDS)
    assert puzzle.rows < onceword.generate(WORDS, seed=1).rows
    assert "not proved" in puzzle.notes[-1]


def test_the_mathematicians_fit_13_by_13(shared):
    names = (shared / "cases/mathematicians.txt").read_text().split()
    assert len(sound(onceword.generate(names, size=13, seed=1))["words"]) == 27


class TestCpSatAlone:
    """Random candidates and no hint."""

    @staticmethod
    def solve(words, width, optional=False, **fields):
        entries = tuple(Word(word, tuple(word.upper()), optional=optional) for word in words)
        request = Request(words=entries, fill=(("Z", 1.0),), **fields)
        candidates, rng = Candidates(request), Random(1)
        pool = [list(dict.fromkeys(candidates.sample(n, width, rng))) for n in range(len(words))]
        return PlacementModel(request, pool).solve(request.demands, Budget())

    def test_wrapped_and_skewed(self):
        bounds = (Quota(name="w", least=5, wrapped=True), Quota(name="s", least=5, skewed=True))
        rules = Rules("any", wrap=True, max_step=2)
        layout = self.solve(WORDS[:5], 40, shape=Shape(12, 12), rules=rules, bounds=bounds)
        for path, step in layout.values():
            assert skewed(step)
            assert twin.walk(12, 12, divmod(path[0], 12), step, len(path), False) is None

    @pytest.mark.parametrize("length", [10, 12])
    def test_message(self, length):
        words = ["cat", "trap", "part", "acts"]
        layout = self.solve(words, 80, shape=Shape(5, 5), message=("X",) * length)
        assert len({cell for path, _ in layout.values() for cell in path}) == 25 - length

    def test_fit(self):
        def at_least(count):
            words, bounds = ["cat", "dog", "owl", "emu", "yak"], (Quota(name="n", least=count),)
            return self.solve(words, 200, optional=True, shape=Shape(3, 3), bounds=bounds)

        assert len(at_least(3)) == 3
        assert at_least(4) is Verdict.INFEASIBLE


def test_a_short_list_finds_the_one_size_that_suits_its_message():
    words = ["otter", "heron", "badger", "stoat", "weasel"]
    puzzle = onceword.generate(words, message="smile", seed=1)
    assert len(puzzle.words) == 5
    assert ("no squarer one" in " ".join(puzzle.notes)) == (puzzle.rows < 3)


def test_a_pin_outside_its_shape_gets_no_advice_on_camouflage():
    with pytest.raises(onceword.OncewordError) as raised:
        onceword.generate(["otter"], pin=["otter@1,1,1,1"], shape="heart", camouflage=3, seed=1)
    assert "otter" in str(raised.value) and "amouflage" not in str(raised.value)
