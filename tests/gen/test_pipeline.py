"""The whole pipeline: its verdicts and its puzzles."""

import json
from collections import Counter
from dataclasses import replace

import pytest
import twin
from tiny_requests import brute_layouts, has_a_fill, request_for, tiny_request

import onceword
from onceword import Impossible
from onceword.core.budget import Budget
from onceword.gen.pipeline import make_puzzle
from onceword.solvers.models.uniqueness import UniquenessModel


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
    assert any(note.kind == "nested" and "CHART" in note for note in puzzle.notes)


def test_the_sat_model_finishes_a_fill_that_redrawing_does_not(monkeypatch):
    mended, mend = [], UniquenessModel.refill
    monkeypatch.setattr(UniquenessModel, "refill", lambda *given: mended.append(mend(*given)))
    request = request_for(["FOX"], 8, 8, "FOX", ["XXX", "FFF", "OFO"], blocked=(tuple("OOO"),))
    for seed in range(5):
        assert faults(make_puzzle(replace(request, seed=seed), Budget()), request.blocked) == []
    assert mended
