import json

import fractal_twin
import pypdfium2
import pytest

from onceword import Impossible, InputError, Unknown, fractal
from onceword.core.errors import VerificationError
from onceword.fractal.generating import Drafter

RIVER = {"otter": 1, "trout": 1, "stream": 1, "heron": 2, "willow": 3}
FEW_LETTERS = ["senator:1", "treason:1", "nearest:1", "stone:3"]
SMALL = {"rules": {"A": ["AB", "BA"], "B": ["BB", "AA"]}, "grid": ["AAB", "BAB"], "words": ["AAB"]}


@pytest.fixture(scope="module")
def river():
    return fractal.generate(RIVER, message="Go with the flow!", seed=0)


@pytest.mark.parametrize(
    ("words", "options"),
    [
        (RIVER, {}),
        ({"otter": 1, "trout": 1, "heron": 2}, {"block": 3, "size": 5}),
        ({"otter": 1, "trout": 1, "rout": 1, "weir": 1}, {}),
        ({"heron": 2, "willow": 3}, {}),
    ],
    ids=["mixed", "given size", "only level 1", "none on level 1"],
)
def test_the_cells_that_are_no_ancestor_spell_the_message(words, options):
    puzzle = fractal.generate(words, message="Go with the flow!", seed=1, **options)
    assert fractal_twin.leftover(puzzle.rules, puzzle.grid, puzzle.words) == "GOWITHTHEFLOW"
    levels = [fractal_twin.least_level(puzzle.rules, puzzle.grid, word) for word in puzzle.words]
    assert levels == list(words.values())
    assert "size" not in options or puzzle.size_at(1) == (5, 5)


def test_a_message_beside_a_deep_word():
    puzzle = fractal.generate(RIVER | {"kingfisher": 86}, message="été 2013 deep down", seed=0)
    solution = fractal.solve(puzzle)
    assert (solution.words[-1].level, solution.message) == (86, "ETE 2013 DEEP DOWN")


def test_a_draft_that_misses_the_message_is_never_returned(monkeypatch):
    draft = fractal.load(SMALL)
    monkeypatch.setattr(Drafter, "faultless", lambda *_: draft)
    with pytest.raises(VerificationError, match="not the message"):
        fractal.generate({"aab": 1}, message="abb")


def test_the_file_keeps_the_message_and_solve_gives_it(river, cli):
    fractal.save(river, "river.json")
    assert fractal.load("river.json") == river
    assert cli("fractal", "solve", "river.json").stdout.endswith("Message: GO WITH THE FLOW\n")
    answers = json.loads(cli("fractal", "solve", "river.json", "--json").stdout)
    assert answers["message"] == "GO WITH THE FLOW"
    other_words = fractal.solve(river, ["otter"])
    assert (other_words.message, other_words.notes) == ("", ())


def test_the_sheet_has_blanks_and_only_the_key_has_the_answer(river):
    sheet = fractal.dumps(river).decode()
    assert [word.count("_") for word in sheet.splitlines()[-1].split("  ")] == [2, 4, 3, 4]
    assert "WITH THE" not in sheet
    with pypdfium2.PdfDocument(fractal.dumps(river, format="pdf", solution=True)) as pdf:
        sheet, key = (page.get_textpage().get_text_range() for page in pdf)
    assert "spell a message" in sheet
    assert ("WITH THE FLOW" in sheet, "WITH THE FLOW" in key) == (False, True)


@pytest.mark.parametrize(("stated", "spelt"), [("b, ab", "B AB"), ("abb", ""), ("ba", "")])
def test_a_stated_message_is_checked(stated, spelt):
    solution = fractal.solve(SMALL | {"message": stated})
    assert (solution.message, len(solution.notes)) == (spelt, not spelt)


@pytest.mark.parametrize("extra", [{"message": 5}, {"blanks": "x"}, {"blanks": [10**9]}])
def test_other_data_under_these_keys_is_ignored(extra):
    assert fractal.load(SMALL | extra) == fractal.load(SMALL)


def test_a_solvers_copy_leaks_nothing_and_still_gives_the_key(cli, tmp_path):
    flags = "--hide-rules", "--message", "rest at ease near a tree", "--seed", 1
    assert cli("fractal", "generate", *FEW_LETTERS, *flags, "-o", "copy.json").exit_code == 0
    stored = json.loads((tmp_path / "copy.json").read_text())
    assert set(stored) == {"format", "version", "grid", "level", "words", "blanks"}
    made = fractal.generate(FEW_LETTERS, hide_rules=True, message=flags[2], seed=1)
    assert made == fractal.load("copy.json")
    sheet = cli("fractal", "show", "copy.json").stdout
    key = cli("fractal", "show", "copy.json", "--solution").stdout
    assert sheet.count("_") == len("restateasenearatree")
    for secret in "Rules:", "REST AT EASE NEAR A TREE":
        assert (secret in sheet, secret in key) == (False, True)


@pytest.mark.parametrize(
    ("options", "error", "cause"),
    [
        ({"message": "?!"}, InputError, "no letters"),
        ({"message": "zoo", "hide_rules": True}, InputError, "no word has Z"),
        ({"message": "hi", "size": 10}, Impossible, "leave at least 73 cells"),
        ({"message": "a" * 900}, Impossible, "leave at most 894 cells"),
        ({"message": "a" * 28, "size": 6}, Unknown, "Leave out --size"),
    ],
)
def test_a_message_that_cannot_be_used(options, error, cause):
    with pytest.raises(error, match=cause):
        fractal.generate(RIVER, **options)


def test_the_search_ends_when_no_rectangle_suits():
    with pytest.raises(Unknown, match="just fill"):
        fractal.generate(["otter:1", "trout:1"], message="Go with the flow!", seed=1)
