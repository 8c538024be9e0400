"""Volumes of a series, one puzzle redone, and what a book says of its repeats."""

import json
from pathlib import Path

import pytest

import onceword

QUICK = {"format": "json", "jobs": 1, "seed": 1}
LISTS = "# Pets\ncat\ndog\n# Birds\nowl\nwren\n# Fish\ncod\neel\n"


@pytest.fixture(autouse=True)
def _in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("lists.txt").write_text(LISTS)


def stored(folder):
    files = sorted(Path(folder).glob("puzzles/*"))
    return {int(file.stem): json.loads(file.read_text("utf-8")) for file in files}


def field(folder, name):
    return [puzzle[name] for puzzle in stored(folder).values()]


def words(folder):
    return [sorted(word["text"] for word in each) for each in field(folder, "words")]


def test_volume_two_has_other_lists_whatever_becomes_of_volume_one():
    book = {"collection": "food,travel", "count": 3, **QUICK}
    onceword.book("one", puzzles=4, **book)
    onceword.book("two", puzzles=4, exclude="one", **book)
    before = stored("two")
    assert len({*field("one", "title"), *field("two", "title")}) == 8
    onceword.book("one", puzzles=12, **book)
    assert onceword.book("two", puzzles=4, **book).kept == 4
    assert onceword.book("two", puzzles=4, exclude="one", **book).kept == 4
    assert stored("two") == before


def test_a_book_that_is_told_of_another_remakes_only_what_they_share():
    book = {"collection": "food", "count": 3, **QUICK}
    onceword.book("one", puzzles=1, **book)
    onceword.book("two", puzzles=3, **book)
    assert onceword.book("two", puzzles=3, exclude="one", **book).kept == 2
    assert field("one", "title")[0] not in field("two", "title")
    Path("one").rename("first")
    assert onceword.book("two", puzzles=3, exclude="first", **book).kept == 3


def test_a_pool_gives_other_words_while_it_has_any():
    pool = [f"{a}{b}x" for a in "bcd" for b in "aeio"]
    onceword.book("one", pool, count=3, puzzles=2, **QUICK)
    book = onceword.book("two", pool, count=3, puzzles=3, exclude="one", **QUICK)
    assert sorted(word for each in words("one") + words("two")[:2] for word in each) == pool
    assert book.repeats.supply == 2
    assert not [grid for grid in field("two", "grid") if grid in field("one", "grid")]


def test_ones_own_lists_are_left_out_with_a_note():
    onceword.book("one", words_file="lists.txt", puzzles=2, **QUICK)
    book = onceword.book("two", words_file="lists.txt", exclude="one", **QUICK)
    assert field("two", "title") == ["Fish"]
    assert any("'Pets', 'Birds'" in note for note in book.notes if note.option == "exclude")
    with pytest.raises(onceword.InputError, match="every list is in 'one', 'two' already"):
        onceword.book("three", words_file="lists.txt", exclude=["one", "two"], **QUICK)


def test_a_list_that_volume_one_lets_go_displaces_none_of_volume_two():
    book = {"words_file": "lists.txt", **QUICK}
    for in_the_first in (2, 1):
        onceword.book("one", puzzles=in_the_first, **book)
        onceword.book("two", puzzles=1, exclude="one", **book)
        assert field("two", "title") == ["Fish"]


def test_a_further_book_is_excluded_though_its_folder_has_the_same_name():
    book = {"words_file": "lists.txt", "puzzles": 1, **QUICK}
    onceword.book("2024/book", **book)
    for folder in ("2025/book", "new"):
        onceword.book(folder, exclude="2024/book", **book)
    onceword.book("new", exclude=["2024/book", "2025/book"], **book)
    assert field("new", "title") == ["Fish"]


@pytest.mark.parametrize("other", ["missing", "lists.txt", "b"])
def test_only_another_finished_book_can_be_excluded(other):
    onceword.book("b", ["cat"], **QUICK)
    with pytest.raises(onceword.InputError, match=r"--exclude|also an input"):
        onceword.book("b", ["cat"], exclude=other, **QUICK)


@pytest.mark.parametrize("format", ["pdf", "html"])
def test_numbers_may_start_anywhere_and_remake_nothing(format):
    book = {"words_file": "lists.txt", **QUICK, "format": format}
    onceword.book("b", **book)
    grids = field("b", "grid")
    assert onceword.book("b", first_number=101, **book).kept == 3
    assert list(stored("b")) == [101, 102, 103] and field("b", "grid") == grids
    for subject in ("b", f"b/book.{format}"):
        report = onceword.check(subject)
        assert report.ok and len(report.puzzles) == 3
    assert "puzzle 103 (Fish)" in onceword.preview_book("b", first_number=101, **book)


@pytest.mark.parametrize(
    "book",
    [
        {"words_file": "lists.txt", "first_number": 2},
        {"theme": "pets", "puzzles": 4, "preset": "easy"},
        {"theme": "pets", "puzzles": 6, "preset": "easy", "order": "difficulty"},
        {"words_file": "lists.txt", "size": "smallest"},
    ],
)
def test_redo_changes_one_grid_and_the_folder_keeps_it(book):
    onceword.book("b", **book, **QUICK)
    seen, listed = [stored("b")], words("b")
    for _ in range(2):
        assert len(onceword.book("b", redo=3, **book, **QUICK).remade) == 1
        now = stored("b")
        assert [number for number in now if now[number] != seen[-1][number]] == [3]
        assert all(now[3]["grid"] != each[3]["grid"] for each in seen)
        assert len(now[3]["grid"]) == len(seen[0][3]["grid"]) and words("b") == listed
        assert not onceword.book("b", **book, **QUICK).remade and stored("b") == now
        seen.append(now)
    assert stored("b/earlier/1") == seen[0]


def test_redo_keeps_the_words_that_fit_chose():
    book = {"words": ["cat", "dog", "hen", "fly", "bus", "pig"], "size": 3, "fit": True, **QUICK}
    onceword.book("b", **book)
    before = words("b"), field("b", "unplaced")
    for _ in range(2):
        redone = onceword.book("b", redo=1, **book)
        assert (words("b"), field("b", "unplaced")) == before
        assert sum(note.kind == "left-out" for note in redone.notes) == 1


def test_redo_needs_a_puzzle_and_is_no_key():
    with pytest.raises(onceword.InputError, match="--redo 1: the book is not made yet"):
        onceword.book("b", ["cat"], redo=1, **QUICK)
    onceword.book("b", ["cat"], puzzles=2, **QUICK)
    with pytest.raises(onceword.InputError, match="--redo 3: the book has puzzles 1 to 2"):
        onceword.book("b", ["cat"], puzzles=2, redo=[1, 3], **QUICK)
    Path("c.toml").write_text("redo = 1")
    with pytest.raises(onceword.InputError, match="line 1: redo is only a flag"):
        onceword.book("b", ["cat"], config="c.toml", **QUICK)


@pytest.mark.parametrize("end", [["--dry-run"], ["-o", "b"]])
def test_the_dry_run_and_the_summary_count_repeats(cli, end):
    pool = ["cat", "dog", "owl", "hen", "eel"]
    said = cli("book", *pool, "--count", "2", "--puzzles", "3", "--format", "json", *end).output
    assert "1 of 5 words repeats, up to 2 times" in said
    assert "The lists can supply 2 puzzles without repeats." in said
