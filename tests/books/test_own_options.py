"""What may differ from one puzzle of a book to the next: by a sheet's columns, or by section."""

import json
from pathlib import Path

import pypdfium2 as pdfium
import pytest
from PIL import Image

import onceword

QUICK = {"format": "json", "jobs": 1, "seed": 1}
WIDE = """\
Section,Title,Words,Fun Fact,Picture,Shape,Level,Caption,Size,Message
Land,Pets,"cat, dog, hen",Cats purr.,art/me.png,,Easy,At home,,
Sea,Fish,"cod, eel, ray",,fish,heart,,,13,
Land,Trees,"oak, elm, ash",Oaks are old.,,,hard,,4,so tall as
"""
TALL = """\
Section;Title;Word;Fun Fact;Picture;Shape;Level;Caption;Size;Message
Land;Pets;cat;Cats purr.;art/me.png;;Easy;At home;;
;;dog;;;;;;;
;;hen;Cats purr.;;;easy;;;
Sea;Fish;cod;;fish;heart;;;13;
;;eel
;;ray
Land;Trees;oak;Oaks are old.;;;hard;;4;so tall as
;;elm
;;ash
"""
LISTS = [
    {"section": "Land", "title": "Pets", "words": ["cat", "dog", "hen"], "fun_fact": "Cats purr."}
    | {"picture": "art/me.png", "level": "Easy", "caption": "At home"},
    {"section": "Sea", "title": "Fish", "words": ["cod", "eel", "ray"], "picture": "fish"}
    | {"shape": "heart", "size": 13},
    {"section": "Land", "title": "Trees", "words": ["oak", "elm", "ash"], "fact": "Oaks are old."}
    | {"level": "hard", "size": 4, "message": "so tall as"},
]


@pytest.fixture(autouse=True)
def _in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def book_of(text, name="sheet.csv", **options):
    Path(name).write_text(text, "utf-8")
    book = onceword.book("b", words_file=name, **QUICK | options)
    return book, [onceword.load(file) for file in sorted(Path("b/puzzles").iterdir())]


def page_with(text):
    pages = (page.get_textpage().get_text_range() for page in pdfium.PdfDocument("b/book.pdf"))
    return next(page for page in pages if text in page)


@pytest.mark.parametrize(
    ("name", "text"), [("a.csv", WIDE), ("a.csv", TALL), ("a.json", json.dumps(LISTS))]
)
def test_one_sheet_drives_a_book(name, text):
    Path("mine/art").mkdir(parents=True)
    Image.new("RGB", (600, 600), "red").save("mine/art/me.png")
    _, (pets, trees, fish) = book_of(text, f"mine/{name}", format="pdf", preset="medium")
    assert (pets.rules.directions, pets.rows) == (("E", "S"), 8)
    assert (trees.rules.directions, trees.message, trees.rows) == ("all", "so tall as", 4)
    assert (len(fish.rules.directions), fish.cols, fish.grid[-1][0]) == (4, 13, None)
    assert "At home" in page_with("Cats purr.") and "Trees" in page_with("Oaks are old.")
    contents = page_with("Contents")
    assert sorted(["Sea", "Trees", "Land"], key=contents.index) == ["Land", "Trees", "Sea"]
    assert b"/Image" in Path("b/book.pdf").read_bytes()
    assert onceword.check("b").ok


@pytest.mark.parametrize(
    ("column", "first", "second"),
    [("Level", "A1", "B2"), ("Picture", "gone.png", "http://x.y/z"), ("Reference", "p. 3", "p. 4")],
)
def test_a_column_that_does_not_suit_is_ignored_with_a_note(column, first, second):
    book, puzzles = book_of(f"Title,Word,{column}\nPets,cat,{first}\nFish,cod,{second}\n")
    assert [puzzle.rules.directions for puzzle in puzzles] == ["all", "all"]
    assert any(f"{column!r} ({first!r}, {second!r}) is ignored" in note for note in book.notes)


@pytest.mark.parametrize(
    ("rows", "fault"),
    [
        ("A,cat,heart\nB,cod,herat\nC,owl,star", "line 3.*did you mean heart"),
        ("A,cat,heart\nA,cod,star\nC,owl,star", "line 3.*'star' differs from 'heart'"),
    ],
)
def test_one_bad_cell_is_named(rows, fault):
    with pytest.raises(onceword.InputError, match=fault):
        book_of(f"Title,Word,Shape\n{rows}\n")


def test_a_stated_size_stands_with_a_note_and_a_new_fact_remakes_nothing():
    sheet = "Title,Word,Size,Dato\nPets,cat,9,One\nFish,cod,,Two\n"
    book, puzzles = book_of(sheet, size=6)
    assert [each.rows for each in puzzles] == [6, 6] and "size" in [n.option for n in book.notes]
    assert book_of(sheet.replace("One", "Three"), size=6)[0].kept == 2


def test_columns_can_be_given_these_roles():
    _, [puzzle] = book_of(
        "Verse,Where\nA *soft* *answer*.,Proverbs 15:1", columns="Verse=passage,B=reference"
    )
    assert (puzzle.title, len(puzzle.words)) == ("Proverbs 15:1", 2)


def test_generate_passes_over_such_columns():
    Path("a.csv").write_text("Word,Fact,Picture\ncat,Cats purr.,cat\ndog,,\n")
    assert [word.text for word in onceword.generate(words_file="a.csv").words] == ["cat", "dog"]


@pytest.mark.parametrize("format", ["pdf", "html"])
def test_any_option_of_a_page_can_differ_by_section(format):
    own = {"list": "lengths", "lowercase": True}
    own |= {"no_reveal": True} if format == "html" else {"style": "kids", "hints": "starts"}
    own |= (
        {"puzzles_per_page": 2, "hide_fill": True, "large_print": True} if format == "pdf" else {}
    )
    sections = [{"words": ["otter"], "puzzles": 2, **own}, {"words": ["heron"]}]
    onceword.book("b", sections=sections, **QUICK | {"format": format})
    assert onceword.check("b").ok
    if format == "pdf":
        assert page_with("5 letters").count("5 letters") == 2 and "Puzzle 3" in page_with("HERON")
        assert b"Fredoka" in Path("b/book.pdf").read_bytes()
    else:
        assert Path("b/book.html").read_text("utf-8").count('"label":"5 letters"') == 2
    manifest = json.loads(Path("b/manifest.json").read_text())
    del manifest["outputs"][format]["own"]["2"]
    Path("b/manifest.json").write_text(json.dumps(manifest))
    assert [puzzle.ok for puzzle in onceword.check("b").puzzles] == [True, False, True]


def test_short_lists_in_cells_are_split_and_a_lone_one_is_pointed_out():
    rows = 'Title,Words\nCities,"New York, Rome"\nCities,"Oslo, Bern"\nPets,"cat, dog, hen"'
    assert [len(puzzle.words) for puzzle in book_of(rows)[1]] == [2, 2, 3]
    book, _ = book_of('Title,Word\nPets,owl\nPets,eel\nPets,"cat, dog, hen"')
    assert any("'cat, dog, hen' is one entry" in note for note in book.notes)


def test_a_passage_takes_no_title_from_above_and_sections_have_any_case():
    rows = "Section,Title,Reference,Passage\nOld,Sheep,Ps 23,*still* waters\nold,,Pr 15,*soft* word"
    assert [puzzle.title for puzzle in book_of(rows)[1]] == ["Sheep", "Pr 15"]
    assert "Old / Pr 15" in onceword.preview_book(words_file="sheet.csv")


def test_levels_may_be_in_the_books_language_and_one_good_picture_makes_the_rest_faults():
    _, puzzles = book_of("Titre,Mot,Niveau\nA,chat,facile\nB,chien,Difficile")
    assert [len(puzzle.rules.compass) for puzzle in puzzles] == [2, 8]
    with pytest.raises(onceword.InputError, match=r"line 3: Image: there is no file a\.png"):
        book_of("Title,Word,Image\nA,cat,cat\nB,dog,a.png\nC,owl,b.png")
