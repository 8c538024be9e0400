"""The Python API."""

import pytest

import onceword


def test_the_api_and_the_command_agree(cli):
    puzzle = onceword.generate(["cat", "dog"], size=(6, 7), secret=["hen"], wrap=True, seed=4)
    flags = ("--size", "6x7", "--secret", "hen", "--wrap", "--seed", 4, "--solution")
    assert (
        onceword.dumps(puzzle, solution=True) == cli("generate", "cat", "dog", *flags).stdout_bytes
    )


def test_every_exported_name_loads_and_no_other():
    assert all(getattr(onceword, name).__name__.split(".")[-1] == name for name in onceword.__all__)
    assert set(onceword.__all__) <= set(dir(onceword)) and not hasattr(onceword, "solve")


def test_a_drawn_seed_is_recorded():
    puzzle = onceword.generate()
    assert onceword.generate(seed=puzzle.seed) == puzzle


def test_save_and_load(tmp_path):
    puzzle = onceword.generate(["cat = It purrs", "dog"], title="<Pets> & co", seed=1)
    onceword.save(puzzle, tmp_path / "p.json")
    assert onceword.load(tmp_path / "p.json") == puzzle
    assert puzzle.words[0].clue == "It purrs"


def test_find_takes_a_puzzle_or_rows():
    puzzle = onceword.generate(["horse"], seed=1)
    [placed], [word] = puzzle.words, onceword.find(puzzle).words
    assert word.occurrences == ((placed.row, placed.col, placed.step),)
    assert onceword.find(["CAT", "X.X"], ["cat", "dog"]).missing == ("dog",)


def test_the_outcomes_are_kept_apart():
    with pytest.raises(onceword.Impossible):
        onceword.generate(["horse"], size=4)
    with pytest.raises(onceword.Unknown):
        onceword.generate(theme="food", count=70, size=14, time_limit=0.1, seed=1)


@pytest.mark.parametrize(
    "call, cause",
    [
        (lambda: onceword.generate("cat"), "list of strings"),
        (lambda: onceword.generate(["cat"], sise=5), "did you mean size"),
        (lambda: onceword.generate(["cat"], seed="1"), "whole number"),
        (lambda: onceword.find(["CAT", "DO"], ["cat"]), "row 2"),
        (lambda: onceword.load(""), "name of a file"),
    ],
)
def test_misuse_is_an_input_error(call, cause):
    with pytest.raises(onceword.InputError, match=cause):
        call()


def test_a_file_that_cannot_be_used_gives_an_error_of_that_kind(tmp_path):
    puzzle = onceword.generate(["cat", "dog"], seed=1)
    with pytest.raises(onceword.InputError) as reading:
        onceword.load(tmp_path / "missing.json")
    with pytest.raises(onceword.InputError) as writing:
        onceword.save(puzzle, tmp_path / "missing" / "pets.json")
    assert reading.value.kind == writing.value.kind == "file"


def test_a_refusal_with_a_proof_still_names_its_conflict(tmp_path):
    with pytest.raises(onceword.Impossible) as refusal:
        onceword.generate(["ox", "tiger"], size=3, proof=tmp_path / "why")
    assert refusal.value.conflict == ("'tiger'",)
    assert refusal.value.changes
