"""--no-fill: every cell belongs to a word."""

import pytest
import twin

import onceword
from onceword.puzzle_file import puzzle_fields

FRUIT = ["apple", "banana", "cherry", "grape", "lemon", "mango", "melon", "peach", "orange"]


def bare_cells(puzzle):
    assert twin.faults(puzzle_fields(puzzle)) == []
    covered = {cell for path, _ in twin.paths_of(puzzle) for cell in path}
    return {cell for cell, letter in twin.Sheet(puzzle.grid).at.items() if letter} - covered


@pytest.mark.parametrize("options", [{}, {"wrap": True}, {"pin": ["apple@1,1,0,1"]}], ids=str)
def test_a_list_gets_a_size_that_it_fills(options):
    puzzle = onceword.generate(FRUIT, no_fill=True, seed=1, **options)
    assert (bare_cells(puzzle), len(puzzle.words), puzzle.message) == (set(), len(FRUIT), None)


def test_a_book_s_grids_get_words_that_fill_them_and_are_kept(tmp_path):
    options = {"theme": "animals", "size": 7, "puzzles": 2, "format": "json", "seed": 1, "jobs": 1}
    assert [onceword.book(tmp_path, no_fill=True, **options).kept for _ in range(2)] == [0, 2]
    for file in (tmp_path / "puzzles").iterdir():
        assert bare_cells(onceword.load(file)) == set()


def test_a_preset_s_grid_shrinks_to_what_the_pool_can_cover(tmp_path):
    (tmp_path / "pool.txt").write_text("\n".join([*FRUIT, "plum", "pear", "lime", "kiwi", "fig"]))
    options = {"preset": "adult", "puzzles": 1, "format": "json", "seed": 1, "jobs": 1}
    onceword.book(tmp_path / "book", pool=tmp_path / "pool.txt", no_fill=True, **options)
    puzzle = onceword.load(tmp_path / "book" / "puzzles" / "0001.json")
    assert (bare_cells(puzzle), puzzle.rows) == (set(), 6)


def test_too_few_letters_are_refused_with_changes_that_work():
    options = {"size": 3, "no_fill": True, "seed": 1}
    with pytest.raises(onceword.Impossible, match="cover at most 6") as refusal:
        onceword.generate(["cat", "dog"], **options)
    assert [each.options for each in refusal.value.changes] == [{"size": "2x3"}, {"no_fill": False}]


@pytest.mark.parametrize("other", [{"message": "hi"}, {"fill": "words"}, {"size": "smallest"}])
def test_it_contradicts_other_fills(other):
    with pytest.raises(onceword.InputError, match="--no-fill"):
        onceword.generate(FRUIT, no_fill=True, **other)
