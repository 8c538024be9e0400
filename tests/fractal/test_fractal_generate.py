import json
from pathlib import Path

import fractal_twin
import pytest

from onceword import Impossible, InputError, Unknown, fractal
from onceword.catalog.languages import builtin_blocklist
from onceword.core.errors import VerificationError
from onceword.fractal.generating import Drafter

EXAMPLES = Path(__file__).parents[2] / "puzzles" / "fractal"
RIVER = {"otter": 1, "heron": 2, "willow": 3, "pike": 4}


def assert_levels_by_brute_force(puzzle, levels):
    for number in range(1, max(levels) + 1):
        grid = fractal_twin.level(puzzle.rules, puzzle.grid, number)
        for word, level in zip(puzzle.words, levels, strict=True):
            if number <= level:
                assert len(fractal_twin.copies(grid, word)) == (number == level), (word, number)


def levels_and_counts(puzzle):
    return [(word.level, word.count) for word in fractal.solve(puzzle).words]


@pytest.mark.parametrize(("block", "size", "seed"), [(2, 10, 0), (2, 5, 1), (3, 5, 2)])
def test_each_word_first_stands_once_on_its_level(block, size, seed):
    puzzle = fractal.generate(RIVER, block=block, size=size, seed=seed)
    assert (puzzle.size_at(1), puzzle.block) == ((size, size), block)
    assert len(set(puzzle.rules.values())) == 26
    assert_levels_by_brute_force(puzzle, list(RIVER.values()))


@pytest.mark.parametrize(("level", "block"), [(8, 2), (86, 2), (86, 3), (500, 2)])
def test_a_deep_word(level, block):
    puzzle = fractal.generate({"otter": 1, "kingfisher": level}, block=block, seed=1)
    assert levels_and_counts(puzzle) == [(1, 1), (level, 1)]
    deep = fractal.solve(puzzle).words[1]
    cells = [(deep.row + n * deep.step[0], deep.col + n * deep.step[1]) for n in range(10)]
    read = (fractal_twin.letter_at(puzzle.rules, puzzle.grid, level, *cell) for cell in cells)
    assert "".join(read) == "KINGFISHER"


@pytest.mark.parametrize("level", [7, 8, 86])
def test_a_deep_word_stands_on_no_earlier_level(level):
    puzzle = fractal.generate({"heron": level}, size=4, seed=1)
    assert fractal_twin.least_level(puzzle.rules, puzzle.grid, "HERON") == level


@pytest.mark.parametrize("grid", [["BN"], ["ZZ"], ["ANAN"]], ids=["early", "never", "twice"])
def test_a_faulty_draft_is_never_returned(grid, monkeypatch):
    draft = fractal.load(fractal_twin.two_cycles("AB", "N") | {"grid": grid})
    monkeypatch.setattr(Drafter, "faultless", lambda *_: draft)
    with pytest.raises(VerificationError):
        fractal.generate({"bn": 2})


def test_words_inside_others_and_palindromes():
    words = {"rain": 2, "rainbow": 2, "stop": 3, "pots": 3, "level": 3, "bow": 1}
    assert_levels_by_brute_force(fractal.generate(words, size=6, seed=0), list(words.values()))


def test_another_alphabet():
    puzzle = fractal.generate(["выдра:1", "цапля:3"], size=6, seed=0)
    assert "Ж" in puzzle.rules
    assert "A" not in puzzle.rules
    assert_levels_by_brute_force(puzzle, [1, 3])


def test_a_seed_repeats_its_puzzle():
    first = fractal.generate(RIVER)
    typed = [f"{word}:{level}" for word, level in RIVER.items()]
    assert fractal.generate(typed, seed=first.seed) == first
    assert fractal.generate(RIVER, seed=first.seed + 1).grid != first.grid


def test_the_fill_is_natural_and_clean():
    puzzle = fractal.generate({"classic": 1, "heron": 86}, size=16, seed=0)
    letters = [letter for row in puzzle.grid for letter in row]
    assert sum(map(letters.count, "ETAOIN")) > 5 * sum(map(letters.count, "JQXZ"))
    short = [word.upper() for word in builtin_blocklist("en") if len(word) <= 4]
    for number in 1, 2:
        grid = fractal_twin.level(puzzle.rules, puzzle.grid, number)
        for word in short:
            assert len(fractal_twin.copies(grid, word)) == (number == 1 and word in "CLASSIC")


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["kingfishers:1"], "only 10×10"),
        (["rainbow:2", "wob:3"], "wob stands inside rainbow"),
    ],
)
def test_impossible_comes_with_its_proof(words, cause):
    with pytest.raises(Impossible, match=cause):
        fractal.generate(words)


def test_a_search_that_fails_is_not_called_impossible():
    with pytest.raises(Unknown, match="--time-limit"):
        fractal.generate(["abcd:2", "efgh:2", "ijkl:2", "mnop:2", "qrst:2"], size=2, time_limit=0.3)


def test_the_placer_proves_that_level_one_is_too_small():
    with pytest.raises(Impossible, match="at least 12 cells"):
        fractal.generate(["abc:1", "def:1", "ghi:1", "jkl:1"], size=3)


def test_a_crowded_first_level():
    words = ["stream", "willow", "heron", "otter", "trout", "reeds", "water", "newt", "weir"]
    puzzle = fractal.generate(dict.fromkeys(words, 1) | {"pike": 2}, size=7, seed=0)
    assert_levels_by_brute_force(puzzle, [1] * len(words) + [2])


@pytest.mark.parametrize(
    ("words", "options", "cause"),
    [
        ([], {}, "no words"),
        ("otter:1", {}, "must be a dict"),
        (["otter"], {}, "not WORD:LEVEL"),
        (["otter:0"], {}, "not WORD:LEVEL"),
        ({"otter": 1.5}, {}, "not WORD:LEVEL"),
        ([":2"], {}, "no letters"),
        (["otter:1", "Otter:2"], {}, "two levels"),
        (["otter:501"], {}, "limit of 500"),
        (["otter:1"], {"size": 31}, "limit of 30"),
        (["otter:2"], {"hide_rules": True}, "words on level 1"),
    ],
)
def test_bad_input(words, options, cause):
    with pytest.raises(InputError, match=cause):
        fractal.generate(words, **options)


@pytest.mark.parametrize(
    ("options", "kind", "option"),
    [
        ({"size": 31}, "limit", "size"),
        ({"block": 5}, "limit", "block"),
        ({"size": 2, "hide_rules": True}, "option", "hide_rules"),
    ],
)
def test_a_refusal_names_the_option_that_causes_it(options, kind, option):
    with pytest.raises(InputError) as refusal:
        fractal.generate(["heron:1"], **options)
    assert (refusal.value.kind, refusal.value.option) == (kind, option)


def test_a_word_given_twice_is_one_word_and_a_note():
    puzzle = fractal.generate(["pike:1", "Pike:1"], size=4, seed=0)
    assert (puzzle.words, [note.kind for note in puzzle.notes]) == (("PIKE",), ["entry"])


def test_hidden_rules_are_refused_while_letters_could_swap_names():
    with pytest.raises(Unknown, match="in doubt"):
        fractal.generate(["otter:1", "whisk:2"], hide_rules=True, size=6, seed=0, time_limit=2)


def test_hidden_rules_are_recovered(cli):
    words = ["senator:1", "treason:1", "nearest:1", "stone:3"]
    hidden = fractal.generate(words, hide_rules=True, size=7, seed=1)
    assert (hidden.rules, hidden.level, len(hidden.grid)) == ({}, 2, 14)
    key = fractal.dumps(fractal.recover(hidden).fractal, hide_rules=True, solution=True).decode()
    assert "Rules:" in key
    flags = "--hide-rules", "--solution", "--size", 7, "--seed", 1
    assert cli("fractal", "generate", *words, *flags).stdout == key


def test_the_hidden_example_gives_back_the_rules_that_made_it(cli):
    result = cli("fractal", "recover", EXAMPLES / "hidden-rules.json", "-o", "out.json")
    found, answer = fractal.load("out.json"), fractal.load(EXAMPLES / "hidden-rules-answer.json")
    assert (found.rules, found.grid, found.level) == (answer.rules, answer.grid, 1)
    assert (result.exit_code, result.stdout) == (0, "")
    assert result.stderr.endswith(f"Left over: {fractal.solve(answer).leftover}\n")
    assert "In doubt" not in result.stderr


def test_the_deep_example():
    assert max(levels_and_counts(EXAMPLES / "deep.json")) == (86, 1)


def test_the_command_writes_a_file(cli, tmp_path):
    path = tmp_path / "river.json"
    arguments = ["generate", "otter:1", "heron:3", "--size", "6", "--title", "River", "-o", path]
    assert cli("fractal", *arguments).exit_code == 0
    assert json.loads(path.read_text())["title"] == "River"
    assert levels_and_counts(path) == [(1, 1), (3, 1)]
