import datetime
import json
import zipfile
from itertools import zip_longest

import pytest
from list_files import read_list, read_lists, texts, written
from openpyxl import Workbook
from openpyxl.styles import Font

import onceword
from onceword import InputError

LISTS = {
    "Pets": ["cat", "dog", "guinea pig", "hamster"],
    "Farm Animals": ["cow", "hen", "goat", "sheep", "pig"],
    "Books": ["emma", "1984", "dune"],
}
ROWS = [[name, *words] for name, words in LISTS.items()]
PAIRS = [[name, word] for name, words in LISTS.items() for word in words]
SPARSE = [[name * (not n), word] for name, words in LISTS.items() for n, word in enumerate(words)]
COLUMNS = [list(row) for row in zip_longest(*ROWS, fillvalue="")]
SHEETS = {
    "columns": COLUMNS,
    "numbered columns": [[str(n or "No."), *row] for n, row in enumerate(COLUMNS)],
    "rows": ROWS,
    "named rows": [["Title", *(f"Word {n}" for n in range(1, 6))], *ROWS],
    "rows that run on": [["Theme", "Words"], *ROWS],
    "packed rows": [[name, ", ".join(words)] for name, words in LISTS.items()],
    "named packed rows": [["Theme", "Words"], *([n, ", ".join(w)] for n, w in LISTS.items())],
    "pairs": PAIRS,
    "named pairs": [["Theme", "Word"], *PAIRS],
    "swapped pairs": [["WORD", "CATEGORY"], *(pair[::-1] for pair in PAIRS)],
    "sparse pairs": SPARSE,
    "named sparse pairs": [["Theme", "Word"], *SPARSE],
    "themes on their own rows": [
        row for name, words in LISTS.items() for row in [[name], *(["", w] for w in words)]
    ],
}


@pytest.mark.parametrize("suffix", ["csv", "tsv", "xlsx"])
@pytest.mark.parametrize("layout", SHEETS)
def test_every_layout_gives_the_same_lists(tmp_path, layout, suffix):
    found = read_lists(written(tmp_path / f"a.{suffix}", SHEETS[layout]))
    assert texts(found) == LISTS
    assert "--layout" in found.notes[0]


@pytest.mark.parametrize("suffix", ["csv", "xlsx"])
@pytest.mark.parametrize("layout", SHEETS)
def test_a_title_and_empty_rows_and_columns_change_nothing(tmp_path, layout, suffix):
    first, *rest = [["", *row] for row in SHEETS[layout]]
    found = read_lists(written(tmp_path / f"a.{suffix}", [["My Book"], [], first, [], *rest]))
    assert (texts(found), found.title) == (LISTS, "My Book")


def test_a_sheet_that_reads_both_ways_is_refused_until_told(tmp_path):
    path = written(tmp_path / "a.csv", "pets,cat,dog\nfarm,cow,hen\nsea,eel,cod\n")
    with pytest.raises(InputError, match=r"(?s)--layout columns.*--layout rows"):
        read_lists(path)
    assert texts(read_lists(path, layout="rows"))["farm"] == ["cow", "hen"]
    assert texts(read_lists(path, layout="columns"))["cat"] == ["cow", "eel"]
    assert len(texts(read_lists(path, layout="list"))[""]) == 9


@pytest.mark.parametrize(
    "text",
    [
        'Theme,Word,Clue\nPets,cat,"It purrs, at times"\n,dog,It barks at you\n',
        'Pets,cat,"It purrs, at times"\nPets,dog,It barks at you\n',
        'cat,"It purrs, at times"\ndog,It barks at you\n',
        'Word,Clue\ncat,"It purrs, at times"\ndog,It barks at you\n',
        'Pets,Clues\ncat,"It purrs, at times"\ndog,It barks at you\n',
    ],
)
def test_clues_stay_with_their_words(tmp_path, text):
    (only,) = read_lists(written(tmp_path / "a.csv", text)).lists
    assert [(e.text, e.clue) for e in only.words.entries] == [
        ("cat", "It purrs, at times"),
        ("dog", "It barks at you"),
    ]


def test_worksheets_are_named_by_their_tab_or_a_bold_cell(tmp_path):
    book = Workbook()
    for row in (["Sea"], ["Eel"], ["Washington, D.C."]):
        book.active.append(row)
    book.active["A1"].font = Font(bold=True)
    for name, words in LISTS.items():
        page = book.create_sheet(name)
        for word in words:
            page.append([None, word])
    book["Books"].sheet_state = "hidden"
    book.save(tmp_path / "a.xlsx")
    found = read_lists(tmp_path / "a.xlsx")
    assert list(texts(found)) == ["Sea", "Pets", "Farm Animals"]
    assert texts(found)["Sea"] == ["Eel", "Washington, D.C."]
    assert found.lists[1].words.entries[1].origin.endswith("a.xlsx, sheet 'Pets', cell B2")
    assert "hidden" in found.notes[1]


def test_a_read_me_worksheet_is_no_list(tmp_path):
    book = Workbook()
    book.active.title = "Read me"
    book.active.append(["Exported today"])
    book.create_sheet("Pets").append(["cat", "dog"])
    book.save(tmp_path / "a.xlsx")
    assert texts(read_lists(tmp_path / "a.xlsx")) == {"Pets": ["cat", "dog"]}


def test_a_column_with_only_a_title_is_not_a_theme_for_the_others(tmp_path):
    found = read_lists(written(tmp_path / "a.csv", "Pets,Farm,Sea\n,cow,eel\n,hen,cod\n"))
    assert texts(found) == {"Farm": ["cow", "hen"], "Sea": ["eel", "cod"]}
    assert any("'Pets', which has no words" in note for note in found.notes)


def test_a_theme_is_the_same_however_it_is_typed(tmp_path):
    path = written(tmp_path / "a.csv", "Theme,Word\nCafé,tea\ncafe\u0301.,cake\n")
    assert texts(read_lists(path)) == {"Café": ["tea", "cake"]}


def test_bad_workbooks_are_refused_by_cause(tmp_path):
    with pytest.raises(InputError, match="cell A2 is stored as a date"):
        read_lists(written(tmp_path / "a.xlsx", [["cat"], [datetime.date(2020, 5, 4)]]))
    for size, cause in ((9, "not a readable XLSX"), (65 << 20, "limit of 64 MB")):
        with zipfile.ZipFile(tmp_path / "b.xlsx", "w", zipfile.ZIP_DEFLATED) as archive:
            archive.writestr("xl/workbook.xml", bytes(size))
        with pytest.raises(InputError, match=cause):
            read_lists(tmp_path / "b.xlsx")


@pytest.mark.parametrize("joint", ["\n", ", "])
@pytest.mark.parametrize(
    "form",
    ["# {}\n{}", "{}:\n{}", "[{}]\n{}", "**{}**\n{}", "{}\n---\n{}", "Theme: {}\n{}", "{}\n{}"],
)
def test_headings_start_lists(tmp_path, form, joint):
    text = "\n\n".join(form.format(name, joint.join(words)) for name, words in LISTS.items())
    assert texts(read_lists(written(tmp_path / "a.txt", text))) == LISTS


def test_a_heading_may_share_its_line_and_the_file_may_have_a_title(tmp_path):
    lines = ["# My Book", *(f"{name}: {', '.join(words)}" for name, words in LISTS.items())]
    found = read_lists(written(tmp_path / "a.txt", "\n".join(lines)))
    assert (texts(found), found.title) == (LISTS, "My Book")
    assert found.lists[1].words.entries[0].origin.endswith("a.txt, line 3")


@pytest.mark.parametrize("suffix", ["txt", "csv"])
def test_a_plain_list_has_no_name(tmp_path, suffix):
    path = written(tmp_path / f"a.{suffix}", "cat\ndog\n\nWashington, D.C.\nhen\n")
    assert texts(read_lists(path)) == {"": ["cat", "dog", "Washington, D.C.", "hen"]}


@pytest.mark.parametrize(
    "value",
    [
        LISTS,
        {"title": "My Book", "lists": LISTS},
        [{"Name": name, "Words": words} for name, words in LISTS.items()],
        {"puzzles": [{"title": n, "words": ", ".join(w)} for n, w in LISTS.items()]},
        [{"theme": name, "word": word} for name, word in PAIRS],
    ],
)
def test_json_shapes(tmp_path, value):
    assert texts(read_lists(written(tmp_path / "a.json", json.dumps(value)))) == LISTS


def test_json_names_every_bad_list(tmp_path):
    value = [{"words": ["cat", None]}, {"words": ["cat"], "size": "big"}, {"words": []}]
    with pytest.raises(InputError, match=r"(?s)list 1, item 2.*list 2: its size.*list 3 holds no"):
        read_lists(written(tmp_path / "a.json", json.dumps(value)))


def test_another_tools_json_is_read_as_it_is(shared):
    found = read_lists(shared / "samples/fantastic-train/food-lists.json")
    first = found.lists[0]
    assert (found.title, len(found.lists)) == ("Food & Drinks", 20)
    assert (first.name, first.own.size, first.own.count) == ("Italian Cuisine", (16, 16), 24)


def test_a_folder_is_read_in_natural_order_without_its_litter(tmp_path):
    for name in ("03_farm-animals.txt", "10 Downing Street.txt", ".a.txt", "~$a.xlsx", "a.txt~"):
        written(tmp_path / name, "cow\nhen\n")
    written(tmp_path / "2.txt", "# Pets\ncat\n")
    written(tmp_path / "cover.png", "")
    found = read_lists(tmp_path)
    assert list(texts(found)) == ["Pets", "Farm Animals", "10 Downing Street"]
    (warning,) = [note for note in found.notes if note.is_warning]
    assert "cover.png" in warning


def test_all_bad_files_of_a_folder_are_named_at_once(tmp_path):
    written(tmp_path / "a.txt", "")
    (tmp_path / "b.txt").write_bytes(b"cat\ncaf\xe9\n")
    with pytest.raises(InputError, match=r"(?s)a\.txt holds no words.*b\.txt, line 2"):
        read_lists(tmp_path)


def test_one_list_is_read_from_any_file_that_it_does_not_misread(tmp_path):
    words = [word for _, word in PAIRS]
    for name, content in {
        "a.xlsx": [["Words"], *([word] for word in words)],
        "b.xlsx": SHEETS["named pairs"],
        "c.xlsx": [words[:4], words[4:8], words[8:]],
        "d.json": json.dumps(LISTS),
        "e.txt": "\n".join(f"{name}: {', '.join(each)}" for name, each in LISTS.items()),
    }.items():
        assert [e.text for e in read_list(written(tmp_path / name, content)).entries] == words


@pytest.mark.parametrize("suffix", ["csv", "xlsx"])
@pytest.mark.parametrize("layout", ["columns", "rows", "pairs", "sparse pairs", "packed rows"])
def test_titles_never_become_words_of_one_list(tmp_path, layout, suffix):
    path = written(tmp_path / f"a.{suffix}", SHEETS[layout])
    if layout in ("columns", "rows"):  # Only their capitals tell the titles.
        with pytest.raises(onceword.Question, match=f"--layout {layout}"):
            read_list(path)
    found = read_list(path, layout=layout if layout in ("columns", "rows") else None)
    assert [entry.text for entry in found.entries] == [word for _, word in PAIRS]


@pytest.mark.parametrize("read", [read_list, read_lists])
@pytest.mark.parametrize("form", ["```json\n{}\n```", "// My lists\n{}"])
def test_fenced_or_commented_json_is_refused_not_read_as_words(tmp_path, read, form):
    with pytest.raises(InputError, match=r"lists\.json, line 1, column 1: this is not valid JSON"):
        read(written(tmp_path / "lists.json", form.format(json.dumps(LISTS, indent=1))))


def test_whole_numbers_in_json_may_have_a_decimal_point(tmp_path):
    text = '[{"title": "Pets", "words": ["cat", "dog"], "size": 12.0, "count": 2.0}]'
    (pets,) = read_lists(written(tmp_path / "lists.json", text)).lists
    assert (pets.own.size, pets.own.count) == ((12, 12), 2)
    with pytest.raises(InputError, match="its size is not valid"):
        read_lists(written(tmp_path / "lists.json", text.replace("12.0", "12.5")))


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.txt", "[Pets]\n1.\tcat\n2.\tdog\n[Farm]\n1.\tcow\n2.\then\n"),
        ("a.csv", 'Theme,Words\nPets,"cat, dog, cow"\nFarm,"hen,,"\n'),
        ("a.csv", "Theme,1,2\nPets,cat,dog\nFarm,cow,hen\n"),
        ("a.csv", "cat,It purrs a lot\ndog,It barks a lot\ncow,It gives milk\nhen,It lays eggs\n"),
        ("a.csv", "cat = small, furry\ndog = big, loud\ncow = big, slow\nhen = small, loud\n"),
        (
            "a.xlsx",
            [["Word 1", "Clue 1", "Word 2", "Clue 2"], [], ["cat", "a", "dog"], ["cow", "", "hen"]],
        ),
    ],
)
def test_a_puzzle_and_a_book_find_the_same_entries(tmp_path, name, content):
    path = written(tmp_path / name, content)
    entries = read_list(path).entries
    assert [entry.text for entry in entries] == ["cat", "dog", "cow", "hen"]
    assert entries == tuple(e for item in read_lists(path).lists for e in item.words.entries)


@pytest.mark.parametrize(
    "text",
    [
        "Word 1,Clue 1,Word 2,Clue 2\ncat,purrs,dog,barks",
        "Hint,Word,Hint 2,Word 2\npurrs,cat,barks,dog",
    ],
)
def test_each_word_of_a_row_has_the_clue_beside_it(tmp_path, text):
    entries = read_list(written(tmp_path / "a.csv", text)).entries
    assert [(e.text, e.clue) for e in entries] == [("cat", "purrs"), ("dog", "barks")]


def test_no_header_reads_a_column_of_phrases_as_words(tmp_path):
    path = written(tmp_path / "a.csv", "cod,great white shark\neel,blue ringed octopus\n")
    assert "clues" in read_list(path).notes[0]
    assert len(read_list(path, header=False).entries) == 4


def test_entries_of_a_worksheet_name_their_cells(tmp_path):
    found = read_list(written(tmp_path / "a.xlsx", [["Word", "Word 2"], ["catfish", "cat"]]))
    assert [entry.origin[-7:] for entry in found.entries] == ["cell A2", "cell B2"]


@pytest.mark.parametrize(
    ("numbers", "first"), [(("1066", "1492"), "1066"), (("11.", "12."), "ice cream cone")]
)
def test_years_are_words_and_row_numbers_are_not(tmp_path, numbers, first):
    rows = list(zip(numbers, ["ice cream cone", "a long sea voyage"], strict=True))
    assert read_list(written(tmp_path / "a.xlsx", rows)).entries[0].text == first


def test_titles_above_a_column_name_are_not_a_list(tmp_path):
    found = read_lists(
        written(tmp_path / "a.txt", "Pets\nYear 3\n\nWords\ncat\ndog\nhen\ncow\nowl\npig")
    )
    assert list(texts(found)) == ["Pets"]
    assert texts(found)["Pets"][0] == "cat"


def test_check_takes_no_word_of_a_list_for_a_title_by_its_looks_alone(tmp_path):
    (tmp_path / "asked.txt").write_text("cat\ndog, owl\n\npig\nhen, fox\n")
    with pytest.raises(onceword.Question, match="--no-header"):
        onceword.check(["DOG", "OWL", "HEN", "FOX"], words_file=tmp_path / "asked.txt")
    report = onceword.check(["DOG", "OWL", "HEN"], words_file=tmp_path / "asked.txt", header=False)
    assert {finding.word for finding in report.findings} >= {"CAT", "PIG"}
