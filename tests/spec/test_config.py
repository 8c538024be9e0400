"""`--config`: flags override the config, which overrides the preset."""

import json
from pathlib import Path

import pytest


@pytest.fixture
def run(cli):
    def with_config(text, *flags):
        Path("folder").mkdir(exist_ok=True)
        Path("folder/c.toml").write_text(text)
        return cli("generate", "--config", "folder/c.toml", "--seed", 1, *flags)

    return with_config


def test_a_config_equals_its_flags(cli, run):
    config = 'words = ["cat", 1984]\nSize = "6x7"\nMax-Crossings = 0\nsolution = true\n'
    flags = ("cat", 1984, "--size", "6x7", "--max-crossings", 0, "--solution", "--seed", 1)
    assert run(config).stdout == cli("generate", *flags).stdout != ""


def test_flags_then_config_then_preset(run):
    config = 'preset = "torus"\nsize = 14\nformat = "json"\n'
    puzzle = json.loads(run(config).stdout)
    assert len(puzzle["grid"]) == 14
    assert puzzle["rules"] == {"directions": "any", "wrap": True, "max_step": 3}
    puzzle = json.loads(run(config, "--size", 13, "--no-wrap", "--directions", "all").stdout)
    assert len(puzzle["grid"]) == 13
    assert puzzle["rules"] == {"directions": "all", "wrap": False, "max_step": None}


def test_words_on_the_command_line_replace_those_of_the_config(run):
    assert "Words:\nowl\n\n" in run('theme = "space"\nwords = ["cat"]', "owl").stdout


def test_paths_start_at_the_config_and_are_never_overwritten(run):
    Path("folder").mkdir()
    Path("folder/list.txt").write_text("heron\n")
    assert run('words = "list.txt"', "-o", "folder/list.txt").exit_code == 2
    assert "Words:\nheron\n\n" in run('words = "list.txt"').stdout


@pytest.mark.parametrize(
    "line, cause",
    [
        ("sise = 9", "did you mean size?"),
        ("size = 1.5", "not a size"),
        ("format = 5", "not one of"),
        ("directions = 5", "not all, forward"),
        ('wrap = "yes"', "true or false"),
        ("count = 0", "below"),
        ("time_limit = nan", "a number"),
        ('preset = "tough"', "choose from"),
        ('words = "a\\u0000"', "name of a file"),
        ('words = ""', "name of a file"),
        ("words = [[1]]", "expected text"),
        ("title = Pets", "quotes"),
    ],
)
def test_a_bad_value_names_its_file_and_line(run, line, cause):
    result = run(f"# Pets\n{line}\n")
    assert result.exit_code == 2
    assert "c.toml, line 2" in result.stderr and cause in result.stderr
