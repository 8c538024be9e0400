"""The whole pipeline: its verdicts, its puzzles and its last line of defence."""

import json
from collections import Counter
from dataclasses import replace

import pytest
import twin
from tiny_requests import brute_layouts, has_a_fill, request_for, tiny_request

import onceword
from onceword import Impossible, PlacedWord, Puzzle, Rules
from onceword.core.budget import Budget
from onceword.core.errors import VerificationError
from onceword.core.request import Crossings
from onceword.gen import fill
from onceword.gen.pipeline import make_puzzle
from onceword.solvers.models.uniqueness import UniquenessModel
from onceword.solvers.verify import verify


def faults(puzzle, blocked=()):
    return twin.faults(json.loads(onceword.dumps(puzzle, format="json")), blocked)


def check_verdicts(seeds):
    seen = Counter()
    for request in map(tiny_request, seeds):
        solvable = any(has_a_fill(request, layout) for layout in brute_layouts(request))
        try:
            puzzle = make_puzzle(request, Budget())
        except Impossible as proof:
            assert not solvable, request
            seen["by nogoods" if "every way to place" in str(proof) else "impossible"] += 1
        else:
            assert solvable, request
            assert faults(puzzle, request.blocked) == [], request
            needed = {word.text for word in request.words if not word.optional}
            assert needed <= {word.text for word in puzzle.words}
            seen["excused" if puzzle.notes else "solved"] += 1
    return seen


def test_verdicts_equal_brute_force():
    seen = check_verdicts(range(200))
    assert all(seen[kind] for kind in ("solved", "excused", "impossible", "by nogoods")), seen


def test_tiny_cases(shared):
    cases = json.loads((shared / "cases/tiny.json").read_text())
    assert len(cases) == 14
    for case in cases:
        options = {"size": case["size"], "no_blocklist": True, "seed": 1}
        if case["solvable"]:
            puzzle = onceword.generate(case["words"], **options)
            assert sorted(word.text for word in puzzle.words) == sorted(case["words"])
            assert faults(puzzle) == []
        else:
            with pytest.raises(Impossible):
                onceword.generate(case["words"], **options)


@pytest.mark.parametrize("number", range(20))
def test_real_food_lists(shared, number):
    book = json.loads((shared / "samples/fantastic-train/food-lists.json").read_text("utf-8"))
    puzzle = onceword.generate(book["puzzles"][number]["words"], size=16, count=24, seed=number)
    assert (puzzle.rows, puzzle.cols, len(puzzle.words)) == (16, 16, 24)
    assert faults(puzzle) == []


@pytest.mark.parametrize(
    ("word", "absent", "size", "reason"),
    [("CHART", ["CAT"], 13, "CHART.*absent.*CAT"), ("PIPELINE", [], 8, "PIPELINE.*second copy")],
)
def test_a_word_that_spoils_itself_is_impossible(word, absent, size, reason):
    with pytest.raises(Impossible, match=reason):
        onceword.generate([word], absent=absent, size=size, directions="any", wrap=True, seed=1)


def test_a_copy_inside_another_word_is_excused_with_a_warning():
    puzzle = onceword.generate(["CHART", "CAT"], size=13, directions="any", wrap=True, seed=1)
    assert faults(puzzle) == []
    assert len(twin.occurrences(puzzle.grid, "CAT", "any", True)) == 2
    assert any("CAT" in note and "CHART" in note for note in puzzle.notes)


def test_the_sat_model_finishes_a_fill_that_redrawing_does_not(monkeypatch):
    mended, mend = [], UniquenessModel.refill
    monkeypatch.setattr(UniquenessModel, "refill", lambda *given: mended.append(mend(*given)))
    monkeypatch.setattr(fill, "_REDRAWING_ROUNDS", 2)
    request = request_for(["FOX"], 12, 12, fill="FOX", absent=["XXX"], blocked=(tuple("OOO"),))
    assert faults(make_puzzle(request, Budget()), request.blocked) == []
    assert mended


@pytest.mark.parametrize("spelt", ["CAT", "TAC", "DOG", "GOD"])
def test_a_sabotaged_fill_is_never_written(cli, tmp_path, monkeypatch, spelt):
    honest = fill.Filler.fill

    def sabotaged(self, budget):
        row = next(at for at in range(0, 64, 8) if not any(self.cells[at : at + 3]))
        nogoods = honest(self, budget)
        self.cells[row : row + 3] = spelt
        return nogoods

    arguments = ["generate", "cat", "--absent", "dog", "--size", 8, "--seed", 1, "-o", "out.json"]
    monkeypatch.setattr(fill.Filler, "fill", sabotaged)
    result = cli(*arguments)
    assert result.exit_code == 70
    assert "failed verification" in result.stderr
    assert (result.stdout, list(tmp_path.iterdir())) == ("", [])


FORWARD = Rules(("E", "S"))
REQUEST = request_for(
    ["SNOW", "NO"], 3, 4, "BDNOWXY", absent=["BX"], blocked=(tuple("DX"),), rules=FORWARD
)
SNOW, NO = PlacedWord("SNOW", "SNOW", 0, 0, (0, 1)), PlacedWord("NO", "NO", 2, 0, (0, 1))


def puzzle_of(last_row, *words):
    grid = tuple(map(tuple, ["SNOW", "YYYY", last_row]))
    return Puzzle(grid=grid, words=words, rules=FORWARD, absent=("BX",))


def test_verification_passes_a_sound_puzzle():
    puzzle = puzzle_of("NOYY", SNOW, NO)
    assert verify(puzzle, REQUEST) == [REQUEST.words[::-1]]
    assert faults(puzzle, REQUEST.blocked) == []


@pytest.mark.parametrize(
    ("last_row", "words", "message", "kind"),
    [
        ("NOON", [NO], "duplicate word NO", "duplicate"),
        ("NOXB", [NO], "absent word BX", "absent"),
        ("NOXD", [NO], "blocked word DX", "blocked"),
        ("NOYY", [replace(NO, col=1)], "not where the key says", "missing"),
        ("NOYY", [replace(NO, row=3)], "not where the key says", "missing"),
        ("ONYY", [replace(NO, col=1, step=(0, -1))], "rules do not allow", "missing"),
        ("YYYY", [replace(NO, row=0, col=1)], "wholly inside", "nested"),
        ("YYYY", [], "'NO' is missing", None),
        ("NOYY", [NO, NO], "listed twice", None),
        ("NOYZ", [NO], "outside its alphabet", None),
    ],
)
def test_verification_stops_a_broken_puzzle(last_row, words, message, kind):
    puzzle = puzzle_of(last_row, SNOW, *words)
    with pytest.raises(VerificationError, match=message):
        verify(puzzle, REQUEST)
    assert [found for found, _ in faults(puzzle, REQUEST.blocked)] == ([kind] if kind else [])


def test_verification_checks_the_bounds():
    request = replace(REQUEST, bounds=(Crossings(name="--min-crossings 1", least=1),))
    with pytest.raises(VerificationError, match="--min-crossings 1"):
        verify(puzzle_of("NOYY", SNOW, NO), request)
