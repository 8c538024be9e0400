"""`onceword find`."""

import json
from pathlib import Path

import pytest

GRID = "catx\nqrso\ngodm\nlleb\n"


def test_hits_are_marked_and_listed_whatever_the_case(cli):
    result = cli("find", "-", "CAT", "Dog", input=GRID)
    assert result.exit_code == 0
    assert [line.rstrip() for line in result.stdout.splitlines()] == [
        "[c][a][t] x",
        " q  r  s  o",
        "[g][o][d] m",
        " l  l  e  b",
        "",
        "CAT: row 1, column 1, E",
        "Dog: row 3, column 3, W",
    ]


def test_json_counts_from_zero_and_a_missing_word_gives_status_1(cli):
    result = cli("find", "-", "cat", "dog", "--directions", "forward", "--json", input=GRID)
    assert result.exit_code == 1
    assert json.loads(result.stdout)["words"] == [
        {"text": "cat", "letters": "CAT", "occurrences": [{"row": 0, "col": 0, "step": [0, 1]}]},
        {"text": "dog", "letters": "DOG", "occurrences": []},
    ]


def test_tiling_shows_a_wrapping_word_as_one_line(cli):
    assert cli("find", "-", "tar", input="arxt\nqqqq\n").exit_code == 1
    result = cli("find", "-", "tar", "--wrap", "--tiled", input="arxt\nqqqq\n")
    assert " a  r  x [t][a][r] x  t" in result.stdout


@pytest.mark.parametrize("grid", ["CAFÉ\nXXXX\n", "CAFE\nXXXX\n"])
def test_accents_may_be_there_or_not(cli, grid):
    assert "café: row 1, column 1, E" in cli("find", "-", "café", input=grid).stdout


@pytest.mark.parametrize("view", [[], ["--solution", "--lowercase"]])
@pytest.mark.parametrize(
    "order",
    [
        ["--preset", "torus"],
        ["--preset", "easy"],
        ["cat", "guinea   pig", "--title", "A B C"],
        ["cat", "dog", "--size", "9x1", "--title", "Words:"],
        ["cat", "dog", "--size", "1x9"],
        ["日本語", "東京"],
        ["שלום", "ספר"],
        ["çiğ", "ılık", "--language", "tr"],
        ["crêpe", "crepe", "--keep-accents"],
    ],
)
def test_own_text_output_brings_its_words_and_rules(cli, order, view):
    def hits(name, *flags):
        cli("generate", *order, *flags, "--seed", 1, "-o", name)
        result = cli("find", name, "--json")
        assert (result.exit_code, result.stderr) == (0, "")
        return {word["letters"]: word["occurrences"] for word in json.loads(result.stdout)["words"]}

    assert hits("p.txt", *view) == hits("p.json")


def test_a_printed_puzzle_with_only_secret_words_is_read(cli):
    text = cli("generate", "cat", "--secret", "cat", "--solution", "--seed", 1).stdout
    assert cli("find", "-", "cat", input=text.replace("\n", "\r\n")).exit_code == 0


def test_flags_override_a_stored_puzzle(cli):
    cli("generate", "horse", "--directions", "E", "-o", "p.json")
    Path("list.txt").write_text("esroh\n")
    assert cli("find", "p.json", "--words", "list.txt").exit_code == 1
    assert cli("find", "p.json", "--words", "list.txt", "--directions", "all").exit_code == 0


@pytest.mark.parametrize(
    "arguments, grid, cause",
    [
        ([], GRID, "no words"),
        (["q"], GRID, "one letter"),
        (["--words", "-"], GRID, "both"),
        (["cat"], "", "no grid"),
        (["cat"], "A B C\nD E\nF G H\n", "line 2"),
        (["cat"], "A" * 2001, "2000×2000"),
        (["cat", "--directions", "any"], "A" * 201, "200×200"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_bad_input_names_its_cause(cli, arguments, grid, cause):
    result = cli("find", "-", *arguments, input=grid)
    assert result.exit_code == 2 and cause in result.stderr
