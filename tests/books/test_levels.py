"""Worksheets of the same words at several levels."""

import json
from pathlib import Path

import pytest

import onceword

CLUED = ["otter = It swims", "heron = It wades", "badger = It digs"]
SHEETS = {"worksheets": True, "jobs": 1, "seed": 1}


def made(folder):
    puzzles = [onceword.load(file) for file in sorted(Path(folder, "puzzles").iterdir())]
    looks = json.loads(Path(folder, "manifest.json").read_text())["outputs"]["pdf"]["own"]
    return puzzles, [looks.get(str(number), {}) for number in range(1, len(puzzles) + 1)]


def test_difficulty_rises_and_help_falls(tmp_path):
    onceword.book(tmp_path, CLUED, levels=3, title="River", **SHEETS)
    puzzles, looks = made(tmp_path)
    assert [len(puzzle.rules.compass) for puzzle in puzzles] == [2, 4, 8]
    assert len({(p.title, p.rows, frozenset(w.text for w in p.words)) for p in puzzles}) == 1
    assert looks == [
        {"list": "clues", "word_bank": True, "first_letters": True},
        {"list": "clues", "word_bank": True},
        {"list": "clues"},
    ]
    assert onceword.check(tmp_path).ok


@pytest.mark.parametrize(("stated", "hardest"), [(None, "no-vowels"), ("words", None)])
def test_a_bare_list_loses_its_vowels_unless_told_not_to(tmp_path, stated, hardest):
    onceword.book(tmp_path, ["otter", "heron"], levels=2, list=stated, **SHEETS)
    easy, hard = made(tmp_path)[1]
    assert (easy, hard.get("list")) == ({"first_letters": True}, hardest)


def test_the_levels_of_a_draw_have_its_words_also_when_one_is_added(tmp_path):
    book = {"theme": "pets", "count": 3, **SHEETS}
    onceword.book(tmp_path, levels=2, puzzles=1, **book)
    assert onceword.book(tmp_path, levels=3, puzzles=2, **book).kept == 2
    words = [frozenset(word.text for word in puzzle.words) for puzzle in made(tmp_path)[0]]
    assert words == words[:2] * 3 and not words[0] & words[1]


def test_hebrew_starts_from_the_right(tmp_path):
    onceword.book(tmp_path, ["שלום", "ספר"], levels=2, **SHEETS)
    assert set(made(tmp_path)[0][0].rules.compass) == {"W", "S"}


@pytest.mark.parametrize(
    "other", [{"directions": "all"}, {"worksheets": False}, {"show_difficulty": True}]
)
def test_what_cannot_go_with_levels_is_refused(other):
    with pytest.raises(onceword.InputError) as caught:
        onceword.preview_book(words=CLUED, levels=3, **SHEETS | other)
    assert caught.value.option == "levels"


def test_lists_of_one_name_keep_their_own_words(tmp_path):
    sheet = tmp_path / "verses.csv"
    sheet.write_text("Passage,Fact\nbrown foxes jump,a\nyellow lemons ripen,b\n")
    onceword.book(tmp_path / "b", words_file=sheet, levels=2, **SHEETS)
    puzzles, _ = made(tmp_path / "b")
    assert [min(word.text for word in p.words) for p in puzzles] == ["brown"] * 2 + ["lemons"] * 2


def test_clues_that_give_answers_away_are_named(tmp_path):
    words = [*CLUED, "owl", "friend = A Friend is dear"]
    of_a_sheet = onceword.save(onceword.generate(words), tmp_path / "p.txt", list="clues")
    for notes in (of_a_sheet, onceword.book(tmp_path / "b", words, levels=2, **SHEETS).notes):
        assert ["'owl'" in notes[0], "'friend' holds" in notes[1]] == [True, True]


def test_numbers_keep_their_plain_list(tmp_path):
    onceword.book(tmp_path, numbers=4, count=3, levels=2, **SHEETS)
    assert "list" not in made(tmp_path)[1][1]
