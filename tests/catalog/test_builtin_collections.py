"""The built-in collections, and the books that are made of them."""

import json
from collections import Counter
from itertools import permutations
from pathlib import Path

import pytest

import onceword
from onceword.catalog.collections import load_collection
from onceword.catalog.languages import builtin_blocklist, load_language

NAMES = list(onceword.collections())
QUICK = {"format": "json", "jobs": 1, "seed": 1}


def letters(text, name=""):
    return "".join(load_language("es" if name == "espanol" else "en").letters(text))


def puzzles_in(folder):
    return [json.loads(file.read_text("utf-8")) for file in sorted(Path(folder).glob("puzzles/*"))]


def test_there_is_enough_for_whole_books():
    titles = Counter(title for name in NAMES for title in onceword.collection(name))
    english = [onceword.collection(name) for name in NAMES if name != "espanol"]
    assert len(english) >= 10 and max(titles.values()) == 1
    assert len({letters(w) for c in english for words in c.values() for w in words}) >= 5_000


@pytest.mark.parametrize("name", NAMES)
def test_every_list_is_sound_and_makes_a_puzzle_of_all_its_words(name, tmp_path):
    lists = onceword.collection(name)
    rude = {letters(word, name) for word in builtin_blocklist("es" if name == "espanol" else "en")}
    pictures = load_collection(name).pictures
    assert len(lists) >= 30 and pictures.keys() == lists.keys()
    assert {*pictures.values()} <= {each.name for each in onceword.pictures()}
    for title, words in lists.items():
        spelt = [letters(word, name) for word in words]
        assert 20 <= len(words) <= 24 and rude.isdisjoint(spelt), title
        assert not [(a, b) for a, b in permutations(spelt, 2) if a in b or a[::-1] in b], title
    whole = {"count": 20} if name == "children" else {}
    book = onceword.book(tmp_path, collection=name, weave="loose", **QUICK, **whole)
    assert not [note for note in book.notes if note.is_warning and note.option != "size"]
    for (title, words), puzzle in zip(lists.items(), puzzles_in(tmp_path), strict=True):
        placed = {word["text"] for word in puzzle["words"]}
        assert puzzle["title"] == title and placed <= set(words)
        assert len(placed) == whole.get("count", len(words))
        assert puzzle["language"] == ("es" if name == "espanol" else "en")


def test_young_children_get_a_few_short_words(tmp_path):
    onceword.book(tmp_path, collection="children", puzzles=3, **QUICK)
    for puzzle in puzzles_in(tmp_path):
        assert len(puzzle["grid"]) == 7 and puzzle["rules"]["directions"] == ["E", "S"]
        assert 5 <= len(puzzle["words"]) <= 6


def test_several_collections_share_a_book_and_make_its_sections():
    text = onceword.preview_book(collection="Food, travel", puzzles=11, format="json")
    assert (text.count("Food and Drink / "), text.count("Travel / ")) == (6, 5)
    assert "can supply 60 puzzles" in text and "left out" not in text


def test_two_sections_of_one_collection_share_no_list(tmp_path):
    sections = [{"preset": preset, "puzzles": 2} for preset in ("adult-easy", "adult")]
    onceword.book(tmp_path, collection="food", sections=sections, **QUICK)
    assert [each["title"] for each in puzzles_in(tmp_path)] == [*onceword.collection("food")][:4]
    sections[0]["puzzles"] = 3
    assert onceword.book(tmp_path, collection="food", sections=sections, **QUICK).kept == 4


def test_more_puzzles_than_lists_get_a_warning():
    text = onceword.preview_book(collection="food", puzzles=31, format="json")
    assert "Warning: 31 puzzles have 30 new lists to share" in text


def test_a_release_that_changes_a_collection_remakes_nothing(tmp_path, monkeypatch):
    from onceword.books import supplies

    onceword.book(tmp_path, collection="food", puzzles=3, count=3, **QUICK)
    before, later = puzzles_in(tmp_path), supplies.builtin_lists("food")[:0:-1]
    monkeypatch.setattr(supplies, "builtin_lists", lambda _: later)
    assert onceword.book(tmp_path, collection="food", puzzles=3, count=3, **QUICK).kept == 3
    assert puzzles_in(tmp_path) == before


def test_the_command_prints_names_and_lists_that_can_be_read_back(cli):
    assert [line.split()[0] for line in cli("collections").stdout.splitlines()] == NAMES
    Path("mine.txt").write_text(cli("collections", "Español").stdout, "utf-8")
    text = onceword.preview_book(words_file="mine.txt", format="json")
    assert all(title in text for title in onceword.collection("espanol"))
    assert "did you mean nostalgia" in cli("collections", "nostalga").stderr


def test_a_copy_to_edit_keeps_the_grids_of_all_lists_but_the_edited_one(cli):
    book = ["book", "--puzzles", 3, "--format", "json", "--weave", "loose", "--jobs", 1, "-o", "b"]
    cli(*book, "--collection", "food")
    first, *lists = cli("collections", "food").stdout.split("\n\n")[:3]
    Path("mine.txt").write_text("\n\n".join([*lists, f"{first}\nzwieback"]), "utf-8")
    said = cli(*book, "--words", "mine.txt").stderr
    assert "2 kept from before" in said and "Remade puzzle 3" in said
