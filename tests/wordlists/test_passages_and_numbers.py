"""The words that a passage hides, and the numbers of a number search."""

from pathlib import Path

import pytest

import onceword

VERSE = "The Lord is my shepherd; I shall not want. He doesn't leave me: love and loved ones stay."
QUICK = {"format": "json", "jobs": 1, "seed": 1}


def hidden(*words, **options):
    return {word.text for word in onceword.generate(words, seed=1, **options).words}


def test_marked_words_and_ones_own_are_hidden_and_the_passage_is_stored(tmp_path):
    passage = "By **still waters**,\n  *he* leads; still *he* leads."
    assert hidden("Leads", passage=passage) == {"still waters", "he", "Leads"}
    onceword.save(onceword.generate(passage=passage, reference="Ps 23"), tmp_path / "p.json")
    again = onceword.load(tmp_path / "p.json")
    assert (again.passage, again.reference) == (passage.replace("  ", ""), "Ps 23")


def test_chosen_words_are_the_telling_ones_until_a_count_needs_more():
    telling = {"Lord", "shepherd", "want", "leave", "loved", "ones", "stay"}
    assert hidden(passage=VERSE) == telling
    assert hidden(passage=VERSE, count=3) < telling < hidden(passage=VERSE, count=9)
    assert hidden(passage="Aujourd'hui, l'océan est calme.", language="fr") == {"océan", "calme"}
    assert "shepherd" not in hidden(passage=VERSE, size=6)


@pytest.mark.parametrize(
    ("options", "fault"),
    [
        ({"passage": "A *soft answer"}, "has no partner"),
        ({"passage": VERSE, "words": ["herd"]}, "'herd' is not in the passage"),
        ({"passage": "I am"}, "mark the words"),
        ({"passage": VERSE, "count": 30}, "30 words were asked for"),
        ({"passage": "word " * 3000}, "past the limit"),
        ({"passage": VERSE, "theme": "pets"}, "--passage and --theme both"),
        ({"passage": VERSE, "numbers": 5}, "--passage and --numbers both"),
        ({"reference": "Ps 23"}, "no effect without passage"),
        ({"numbers": "7-5"}, "is not like 6 or 5-7"),
    ],
)
def test_a_bad_request_is_named(options, fault):
    for make in onceword.generate, onceword.preview_book:
        with pytest.raises(onceword.InputError, match=fault):
            make(**options)


def test_a_sheet_of_verses_keeps_its_grids_when_a_comma_is_mended(tmp_path):
    sheet, book = tmp_path / "verses.csv", tmp_path / "b"
    rows = f'Section,Reference,Passage\nOld,Psalm 23,"{VERSE}"\nNew,John 11:35,*Jesus* *wept*\n'
    sheet.write_text(rows)
    onceword.book(book, words_file=sheet, **QUICK)
    sheet.write_text(rows.replace(";", ",").replace("*wept*", "*wept*."))
    assert onceword.book(book, words_file=sheet, **QUICK).kept == 2
    first, second = map(onceword.load, sorted(book.glob("puzzles/*")))
    assert (first.title, len(first.words)) == ("Psalm 23", 7) and "shepherd," in first.passage
    assert second.passage == "*Jesus* *wept*."


@pytest.mark.parametrize(("digits", "lengths"), [("5-7", {5, 6, 7}), (3, {3})])
def test_a_number_search_is_all_digits(digits, lengths):
    puzzle = onceword.generate(numbers=digits, count=15, seed=1)
    assert {len(word.text) for word in puzzle.words} == lengths and len(puzzle.words) == 15
    assert {cell for row in puzzle.grid for cell in row} == set("0123456789")
    assert onceword.check(puzzle).ok and not puzzle.notes


def test_a_book_of_numbers_repeats_none_and_can_grow(tmp_path):
    onceword.book(tmp_path, numbers=4, count=5, puzzles=2, **QUICK)
    assert onceword.book(tmp_path, numbers=4, count=5, puzzles=6, **QUICK).kept == 2
    puzzles = map(onceword.load, Path(tmp_path).glob("puzzles/*"))
    assert len({word.text for puzzle in puzzles for word in puzzle.words}) == 30


@pytest.mark.parametrize(
    ("words", "passage"),
    [([], "Mi *papá* come *papa*"), (["papá", "papa"], "Mi papá come papa")],
)
def test_words_that_differ_by_an_accent_are_never_merged_in_silence(words, passage):
    assert hidden(*words, passage=passage, language="es", keep_accents=True) == {"papá", "papa"}
    merged = onceword.generate(words, passage=passage, language="es", seed=1)
    assert any("have the same letters" in note for note in merged.notes)


def test_a_phrase_of_many_words_is_found_in_the_passage():
    phrase = "to be or not to be that"
    assert hidden(phrase, passage="To be, or not to be, that is the question") == {phrase}
