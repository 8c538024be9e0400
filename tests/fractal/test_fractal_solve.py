import json
from pathlib import Path
from random import Random

import fractal_twin
import pytest

from onceword import InputError, Unknown, fractal

SMALL = {"rules": {"A": ["AB", "BC"], "B": ["CA", "AB"], "C": ["BB", "CA"]}, "grid": ["AB"]}


def spelt(data, word):
    cells = [
        (word.row + i * word.step[0], word.col + i * word.step[1]) for i in range(len(word.letters))
    ]
    return "".join(
        fractal_twin.letter_at(data["rules"], data["grid"], word.level, *c) for c in cells
    )


def test_the_shared_cases(shared):
    for path in sorted((shared / "cases/fractal").glob("*.json")):
        data = json.loads(path.read_text())
        if "expected" in data:
            words = fractal.solve(path).words
            assert {word.letters: word.level for word in words} == data["expected"]
            assert all(spelt(data, word) == word.letters for word in words if word.level)


def test_the_letters_left_over(shared):
    solution = fractal.solve(shared / "cases/fractal/in-the-details.json")
    assert solution.leftover == "SUMEACHWORDSLEVELXMARKSSPOT"


@pytest.mark.parametrize(("side", "deepest"), [(2, 5), (3, 3)])
@pytest.mark.parametrize("seed", range(25))
def test_levels_copies_and_ancestors_equal_brute_force(seed, side, deepest):
    rng = Random(seed)
    alphabet = "ABCDE"[: rng.randint(2, 5)]

    def text(length):
        return "".join(rng.choices(alphabet, k=length))

    rules = {letter: [text(side) for _ in range(side)] for letter in alphabet}
    cols = rng.randint(1, 3)
    data = {"rules": rules, "grid": [text(cols) for _ in range(rng.randint(1, 2))]}
    levels = [fractal_twin.level(rules, data["grid"], n) for n in range(1, deepest + 1)]
    for word in fractal.solve(data, [text(length) for length in (1, 2, 3, 3, 4, 5, 7)]).words:
        found = (fractal_twin.copies(grid, word.letters) for grid in levels)
        level, paths = next(((n, p) for n, p in enumerate(found, 1) if p), (None, ()))
        if level:
            scale = side ** (level - 1)
            assert (word.level, word.count) == (level, len(paths))
            assert set(word.ancestors) == {(r // scale, c // scale) for p in paths for r, c in p}
        else:
            assert word.level is None or word.level > deepest
        assert word.level is None or spelt(data, word) == word.letters


def test_any_window_equals_the_built_level():
    whole = fractal_twin.level(SMALL["rules"], SMALL["grid"], 5)
    window = fractal.load(SMALL).window(5, range(3, 12), range(13, 32))
    assert [list(row) for row in window] == [row[13:32] for row in whole[3:12]]


def test_a_lower_level_is_read_back_to_level_1():
    second = fractal_twin.level(SMALL["rules"], SMALL["grid"], 2)
    shown = SMALL | {"grid": second, "level": 2}
    assert fractal.solve(shown, ["AB", "CAC"]) == fractal.solve(SMALL, ["AB", "CAC"])


def test_the_command(cli):
    rules = {"A": ["AB", "AA"], "B": ["BB", "BB"], "C": ["CC", "CC"]}
    Path("f.json").write_text(json.dumps({"rules": rules, "grid": ["A"], "words": ["B", "C"]}))
    result = cli("fractal", "solve", "f.json", "--json")
    first, second = json.loads(result.stdout)["words"]
    assert result.exit_code == 1
    assert [first[key] for key in ("level", "row", "col", "step")] == [2, 0, 1, [0, 1]]
    assert second["level"] is None
    result = cli("fractal", "solve", "f.json", "aa")
    assert result.exit_code == 0
    assert result.stdout.startswith("AA  level 2, row ")
    assert "(one of 3 copies on that level)" in result.stdout


def test_a_file_typed_another_way_is_the_same_puzzle():
    typed = {
        "Rules": {"a": "ab/bc", "b": [["c", "a"], ["a", "b"]], "c": ["b b", "c a"]},
        "Grid": ["", "a, b"],
        "Words": "cab, a-b",
        "remark": 1,
    }
    assert fractal.load(typed) == fractal.load(SMALL | {"words": ["CAB", "AB"]})


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"grid": ["AD"]}, "no rule for D, in row 1 of the grid"),
        (
            {"rules": {"A": ["AB", "BC"], "B": ["AA", "AA"]}},
            "no rule for C, in row 2 of the block of A",
        ),
        ({"rules": SMALL["rules"] | {"B": ["AB", "A"]}}, "the block of B is ragged"),
        ({"rules": SMALL["rules"] | {"B": ["ABC"] * 3}}, "that of A is 2×2"),
        ({"rules": {"A": ["A"]}}, "at least 2×2"),
        ({"grid": ["AB", "A"]}, "the grid is ragged"),
        ({"words": ["CAT"]}, "'CAT' has T, which is outside the alphabet"),
        ({"version": 2}, "version 2 needs a newer"),
        ({"level": 0}, "whole number from 1"),
        ({"grid": ["A" * 201]}, "past the limit"),
        ({"rules": None}, "recover"),
    ],
)
def test_bad_files_name_their_fault(change, cause):
    with pytest.raises(InputError, match=cause):
        fractal.solve(SMALL | {"words": ["AB"]} | change)


def test_a_search_that_runs_out_does_not_say_never(shared):
    with pytest.raises(Unknown):
        fractal.solve(shared / "cases/fractal/lcm-n26.json", ["ZCY"], time_limit=0.001)
