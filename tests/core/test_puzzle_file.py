import json
import re
from dataclasses import replace
from pathlib import Path

import pytest

import onceword
from onceword.core.errors import InputError
from onceword.core.puzzle import PlacedWord, Puzzle
from onceword.core.rules import Rules
from onceword.puzzle_file import dump_puzzle

PETS = Puzzle(
    title="Pets",
    grid=(("C", "A", "T"), ("E", None, "O"), ("G", "O", "D")),
    words=(PlacedWord("cat", "CAT", 0, 0, (0, 1)), PlacedWord("dog", "DOG", 2, 2, (0, -1))),
    seed=7,
)


@pytest.fixture
def loaded(tmp_path, monkeypatch):
    def load(text):
        Path("pets.json").write_text(text, "utf-8")
        return onceword.load("pets.json")

    monkeypatch.chdir(tmp_path)
    return load


def changed(path, value):
    data = node = json.loads(dump_puzzle(PETS))
    for key in path[:-1]:
        node = node[key]
    node[path[-1]] = value
    return json.dumps(data)


def test_the_manual_shows_what_is_written():
    page = (Path(__file__).parents[2] / "docs" / "formats.md").read_text("utf-8")
    shown = re.search(r'```json\n(\{\s*"format": "onceword-puzzle".*?)```', page, re.DOTALL)[1]
    assert json.loads(shown) == json.loads(dump_puzzle(PETS))


@pytest.mark.parametrize("rules", [Rules(("E", "S"), True), Rules("any", True, 2)])
def test_every_field_survives(loaded, rules):
    word = PlacedWord("Tça", "TCA", 0, 2, (0, 1), secret=True, clue='"wraps"')
    puzzle = replace(PETS, words=(word,), rules=rules, keep_accents=True, blocklist=False)
    puzzle = replace(puzzle, language="fr", message="É", absent=("OWL",), unplaced=("emu",))
    assert "Tça" in dump_puzzle(puzzle)
    assert loaded(dump_puzzle(puzzle)) == puzzle


def test_unknown_keys_are_ignored(
    loaded,
):
    assert loaded(changed(["words", 0, "colour"], "red")) == PETS


@pytest.mark.parametrize(
    ("path", "value", "cause"),
    [
        (["version"], 2, "version is 2"),
        (["title"], 5, "title must be text"),
        (["seed"], True, "seed must be a whole number"),
        (["rules", "directions"], ["UP"], "rules are not valid"),
        (["rules", "max_step"], 0, "rules.max_step"),
        (["grid"], [], "grid has no letters"),
        (["grid", 1], ["E"], "grid[1] has 1 cells"),
        (["grid", 1, 0], "EE", "grid[1][0] must be one letter"),
        (["grid", 1, 0], [], "grid[1][0] must be text"),
        (["grid", 0, 1], "U", "words[0] ('cat') has a key that spells CUT"),
        (["words", 0, "row"], -1, "runs off the grid"),
        (["words", 0, "step"], [1, 1], "runs off the grid"),
        (["words", 0, "step"], [0, 0], "words[0].step"),
        (["words", 1], {}, "words[1].text is missing"),
        (["words", 1, "letters"], "D", "two letters"),
        (["absent"], [None], "absent[0]"),
    ],
)
def test_damage_is_named(loaded, path, value, cause):
    with pytest.raises(InputError, match=f"pets.json.*{re.escape(cause)}"):
        loaded(changed(path, value))


def test_loading_refuses_a_key_that_does_not_spell_its_word(tmp_path):
    (tmp_path / "pets.json").write_text(changed(["grid", 0, 1], "U"))
    with pytest.raises(InputError, match=r"pets\.json: words\[0\] .* spells CUT"):
        onceword.load(tmp_path / "pets.json")


@pytest.mark.parametrize("text", ["[" * 100_000, dump_puzzle(PETS)[:-9]], ids=len)
def test_broken_json(loaded, text):
    with pytest.raises(InputError, match="JSON"):
        loaded(text)
