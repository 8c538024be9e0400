import json
import subprocess
import sys
from itertools import product
from pathlib import Path
from random import Random

import fractal_twin
import pytest

from onceword import InputError, Unknown, fractal

SMALL = {"rules": {"A": ["AB", "BC"], "B": ["CA", "AB"], "C": ["BB", "CA"]}, "grid": ["AB"]}
DEEP = fractal_twin.two_cycles("ABCDEFGHIJKLM", "NOPQRSTUVWXY")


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


def test_the_letters_left_over_in_the_details(shared):
    solution = fractal.solve(shared / "cases/fractal/in-the-details.json")
    assert solution.leftover == "SUMEACHWORDSLEVELXMARKSSPOT"


@pytest.mark.parametrize(("left", "right"), [("ABCDEFGHIJKLM", "NOPQRSTUVWXY"), ("ABCD", "NOPQRS")])
def test_two_cycles_meet_where_arithmetic_says(left, right):
    meetings = {}
    for n in range(len(left) * len(right)):
        meetings.setdefault(left[n % len(left)] + right[n % len(right)], n)
    words = map("".join, product(left, right))
    for word in fractal.solve(fractal_twin.two_cycles(left, right), words).words:
        if (n := meetings.get(word.letters)) is None:
            assert (word.level, word.count, word.ancestors) == (None, 0, ())
        else:
            assert (word.level, word.row, word.col, word.step) == (n + 1, 0, 2**n - 1, (0, 1))
            assert (word.count, word.ancestors) == (1, ((0, 0), (0, 1)))


@pytest.mark.parametrize("side", [2, 3])
def test_deep_levels_and_never_equal_a_search_forwards(side):
    levels = set()
    for seed in range(12):
        rng = Random(seed)
        # One common letter makes the words of the others rare, and so deep or absent.
        cells = iter(rng.choices("ABCDEZ", [1, 1, 1, 1, 1, side], k=6 * side * side))
        rows = map("".join, zip(*[cells] * side, strict=True))
        rules = {letter: [next(rows) for _ in range(side)] for letter in "ABCDEZ"}
        data = {"rules": rules, "grid": ["AB", "CD"]}
        words = ["".join(rng.choices("ABCDE", k=length)) for length in (2, 2, 3, 3, 3, 3, 4, 4)]
        for word in fractal.solve(data, words).words:
            assert word.level == fractal_twin.least_level(rules, data["grid"], word.letters)
            levels.add(word.level)
    assert {None, 1, 2, 3, 4, 5, 7} <= levels


def test_the_letters_left_over_are_those_that_no_word_descends_from():
    puzzle = fractal_twin.two_cycles("ABC", "NO") | {"grid": ["CZAN", "OBZZ"]}
    assert fractal.solve(puzzle, ["CN", "OB"]).leftover == "CZZZ"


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


def test_levels_that_cannot_be_read_back_are_noted():
    solution = fractal.solve(SMALL | {"grid": ["ABC"], "level": 4}, ["CBA"])
    assert solution.words[0].level == 4
    assert [note.kind for note in solution.notes] == ["search"]


def test_solving_loads_no_solver_and_no_drawing_library(tmp_path):
    (tmp_path / "f.json").write_text(json.dumps(SMALL))
    command = [sys.executable, "-X", "importtime", "-m", "onceword", "fractal", "solve"]
    run = subprocess.run([*command, tmp_path / "f.json", "AB"], capture_output=True, check=True)
    loaded = {line.split("|")[-1].strip() for line in run.stderr.decode().splitlines()}
    assert "click" in loaded
    assert not loaded & {"pysat", "ortools", "numpy", "PIL", "reportlab", "fontTools"}


def test_a_fault_in_a_file_is_led_by_its_name(cli):
    Path("grid").write_text(json.dumps(SMALL | {"grid": ["AB", "A"]}))
    assert "grid: the grid is ragged" in cli("fractal", "solve", "grid", "AB").stderr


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
        ({"words": ["--"]}, "'--' has no letters"),
        ({"words": 3}, "must be a list of words"),
        ({"grid": None}, "must be a list of rows"),
        ({"grid": []}, "the grid is empty"),
        ({"grid": [1]}, "must hold text"),
        ({"rules": ["AB"]}, "must map each letter"),
        ({"rules": {"AB": ["AB", "AB"]}}, "for one letter"),
        ({"format": "onceword-puzzle"}, "its format is"),
        ({"version": 2}, "version 2 needs a newer"),
        ({"level": 0}, "whole number from 1"),
        ({"grid": ["A" * 201]}, "past the limit"),
        ({"rules": None}, "recover"),
    ],
)
def test_bad_files_name_their_fault(change, cause):
    with pytest.raises(InputError, match=cause):
        fractal.solve(SMALL | {"words": ["AB"]} | change)


def test_a_search_that_runs_out_does_not_say_never():
    assert fractal.solve(DEEP, ["MY"]).words[0].level == 13 * 12
    with pytest.raises(Unknown, match="MY"):
        fractal.solve(DEEP, ["MY"], time_limit=0.001)
