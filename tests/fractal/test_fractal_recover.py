import json
from itertools import permutations, product
from pathlib import Path
from random import Random
from string import ascii_uppercase

import fractal_twin
import pytest
import twin

from onceword import Impossible, Unknown, fractal

SMALL = {"grid": ["ABCABB", "BCABCA"], "words": ["ABC", "CAB"]}


def random_puzzle(seed, letters, side=2, size=(3, 5), count=5, lengths=(3, 6), levels=3):
    """Rules, level 1 with every letter, and level 2 with words read off the first levels."""
    random, blocks = Random(seed), set()
    while len(blocks) < len(letters) or len(set("".join(map("".join, blocks)))) < len(letters):
        rows = ["".join(random.choices(letters, k=side)) for _ in range(side * len(letters))]
        blocks = set(zip(*[iter(rows)] * side, strict=True))
    rules = dict(zip(letters, random.sample(sorted(blocks), len(letters)), strict=True))
    cells = [*letters, *random.choices(letters, k=size[0] * size[1] - len(letters))]
    random.shuffle(cells)
    grid = ["".join(row) for row in zip(*[iter(cells)] * size[1], strict=True)]
    words = []
    for _ in range(count):
        row = "".join(random.choice(fractal_twin.level(rules, grid, random.randint(1, levels))))
        length = min(len(row), random.randint(*lengths))
        start = random.randint(0, len(row) - length)
        words.append(row[start : start + length])
    second = ["".join(row) for row in fractal_twin.expand(rules, grid)]
    return rules, grid, {"grid": second, "words": words}


def only_on_level_1(rules, words):
    return [word for word in words if not fractal_twin.blocks_can_spell(rules, word)]


def every_naming(rules, grid, words):
    """The rules of each naming under which the solver finds every word."""
    lines = {
        "".join(grid[r][c] for r, c in path)
        for length in {len(word) for word in words}
        for start in product(range(len(grid)), range(len(grid[0])))
        for step in twin.COMPASS.values()
        if (path := twin.walk(len(grid), len(grid[0]), start, step, length, wrap=False))
    }
    letters = "".join(rules)
    on_level_1 = only_on_level_1(rules, words)
    for names in map("".join, permutations(letters)):
        if all(word.translate(str.maketrans(names, letters)) in lines for word in on_level_1):
            tried = dict(zip(names, rules.values(), strict=True))
            renamed = [row.translate(str.maketrans(letters, names)) for row in grid]
            solution = fractal.solve({"rules": tried, "grid": renamed, "words": words})
            if all(word.level for word in solution.words):
                yield tried


def texts(rules):
    return {letter: tuple(map("".join, block)) for letter, block in rules.items()}


def outcome_checked(rules, grid, puzzle):
    """Whether "none", "one" or "many" namings fit. Recovery must agree with trying them all."""
    fitting = list(every_naming(rules, grid, puzzle["words"]))
    if not fitting:
        with pytest.raises(Impossible):
            fractal.recover(puzzle)
        return "none"
    recovery = fractal.recover(puzzle)
    varying = tuple(x for x in rules if len({tried[x] for tried in fitting}) > 1)
    assert texts(recovery.fractal.rules) in fitting
    assert (recovery.in_doubt, recovery.assumed) == (varying, ())
    return "many" if varying else "one"


def test_doubts_agree_with_trying_every_naming_of_a_few_letters():
    outcomes = set()
    for seed, letters, side in product(range(6), ["ABC", "ABCD", "ABCDE"], [2, 3]):
        rules, grid, puzzle = random_puzzle(seed, letters, side, count=1 + 2 * seed)
        if seed % 3 == 0:
            puzzle["words"].append("".join(Random(seed).choices(letters, k=8)))
        outcomes.add(outcome_checked(rules, grid, puzzle))
    assert outcomes == {"none", "one", "many"}


def test_doubts_agree_with_trying_every_naming_of_eight_letters():
    """From eight letters on, recovery guesses words of level 1, and then drops the guesses."""
    outcomes = set()
    for seed in *range(1, 10), 22, 56, 64:  # In the last two, the guesses are wrong.
        options = {"size": (3, 7), "count": 2 + seed % 5, "lengths": (5, 7), "levels": 2}
        rules, grid, puzzle = random_puzzle(seed, "ABCDEFGH", **options)
        puzzle["words"].append(grid[0])
        if seed % 4 == 0:
            puzzle["words"].append("".join(Random(seed).choices("ABCDEFGH", k=8)))
        # Brute force is quick only if words that must stand on level 1 hold most letters.
        if len(set("".join(only_on_level_1(rules, puzzle["words"])))) >= 6:
            outcomes.add(outcome_checked(rules, grid, puzzle))
    assert outcomes == {"none", "one", "many"}


def test_recovers_in_the_details_with_no_assumption(shared, cli):
    cases = shared / "cases" / "fractal"
    result = cli("fractal", "recover", cases / "in-the-details-as-published.json", "-o", "out.json")
    assert (result.exit_code, result.stdout) == (0, "")
    assert result.stderr == "Left over: SUMEACHWORDSLEVELXMARKSSPOT\n"
    found, real = fractal.load("out.json"), fractal.load(cases / "in-the-details.json")
    assert (found.rules, found.grid, found.level) == (real.rules, real.grid, 1)


def test_an_assumption_is_stated():
    rules, _, puzzle = random_puzzle(
        1, ascii_uppercase, size=(11, 13), count=40, lengths=(5, 5), levels=1
    )
    puzzle["words"] = [word for word in puzzle["words"] if spelt_by_blocks(rules, word)]
    recovery = fractal.recover(puzzle, time_limit=4)
    assert recovery.assumed
    assert all(word in recovery.notes[-1] for word in recovery.assumed)
    found = texts(recovery.fractal.rules)
    assert all(found[x] == rules[x] for x in rules if x not in recovery.in_doubt)


def spelt_by_blocks(rules, word):
    """Whether a diagonal that takes one letter from each block could spell the word."""
    corners = [{block[r][c] for block in rules.values()} for r, c in [(0, 1), (1, 0)]]
    return any(all(x in corners[(i + n) % 2] for i, x in enumerate(word)) for n in (0, 1))


def test_a_letter_with_no_block_is_in_doubt():
    recovery = fractal.recover({"grid": ["ABCA", "BCAB"], "words": ["AB"]})
    (missing,) = set("ABC") - set(recovery.fractal.grid[0])
    assert missing in recovery.in_doubt
    assert f"level 1 has no {missing}" in recovery.notes[0]


def test_a_missing_block_allows_no_proof():
    with pytest.raises(Unknown):
        fractal.recover({"grid": ["ABCA", "BCAB"], "words": ["CCCACCBCCCAABC"]})


def test_two_sizes_of_block_are_reported():
    recovery = fractal.recover({"grid": ["AAAAAABBBBBB"] * 6, "words": ["AB"]})
    assert recovery.in_doubt == ("A", "B")
    assert any("3×3" in note for note in recovery.notes)


def test_prints_the_puzzle_and_its_doubts(cli):
    result = cli("fractal", "recover", "-", input=json.dumps(SMALL))
    found = json.loads(result.stdout)
    assert fractal_twin.expand(found["rules"], found["grid"]) == list(map(list, SMALL["grid"]))
    assert "In doubt: A, B, C" in result.stderr


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"level": 1}, "in.json shows level 1"),
        ({"Level": 3}, "in.json shows level 3"),
        ({"rules": dict.fromkeys("ABC", ("AB", "BC"))}, "already has its rules"),
        ({"words": []}, 'no "words"'),
        ({"grid": ["ABC", "BCA"]}, "cannot be cut"),
    ],
)
def test_refuses_what_is_not_a_bare_level_2(cli, change, message):
    Path("in.json").write_text(json.dumps(SMALL | change))
    result = cli("fractal", "recover", "in.json")
    assert result.exit_code == 2
    assert message in result.stderr


def test_never_writes_over_its_input(cli):
    Path("in.json").write_text(json.dumps(SMALL))
    assert "also an input" in cli("fractal", "recover", "in.json", "-o", "in.json").stderr
    assert json.loads(Path("in.json").read_text()) == SMALL


def test_blocks_too_many_for_the_letters_cast_no_doubt():
    rules, _, puzzle = random_puzzle(
        18, "ABCDEFGH", size=(10, 10), count=10, lengths=(8, 9), levels=1
    )
    recovery = fractal.recover(puzzle)
    assert (texts(recovery.fractal.rules), recovery.in_doubt) == (rules, ())
    assert "4×4 or 5×5 are not tried" in recovery.notes[0]
