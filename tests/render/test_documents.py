import csv
import io
import zipfile
from dataclasses import replace

import docx
import pypdfium2
import pytest

import onceword
from onceword import InputError
from onceword.core.puzzle import PlacedWord, Puzzle
from onceword.core.rules import Rules
from onceword.reading.recognise.puzzles import recognise
from onceword.reading.sources.text import text_pages

PETS = Puzzle(
    title="Pets",
    grid=(("C", "A", "T"), ("E", None, "O"), ("G", "O", "D")),
    words=(
        PlacedWord("cat", "CAT", 0, 0, (0, 1), clue="It purrs"),
        PlacedWord("dog", "DOG", 2, 2, (0, -1), clue="It barks"),
    ),
)


def written(puzzle, format, **options):
    return onceword.dumps(puzzle, format=format, **options)


def rows(puzzle, **options):
    return list(csv.reader(io.StringIO(written(puzzle, "csv", **options).decode("utf-8-sig"))))


def document(puzzle, **options):
    return docx.Document(io.BytesIO(written(puzzle, "docx", **options)))


def square(side, words):
    placed = tuple(PlacedWord(word, "ABC", 0, 0, (0, 1)) for word in words)
    return Puzzle(title="Title", grid=(("A",) * side,) * side, words=placed)


def cells(table):
    return [[cell.text for cell in row.cells] for row in table.rows]


@pytest.mark.parametrize(
    ("kind", "shown"), [("clues", "It barks (3)"), ("lengths", "3 letters"), ("none", "Rules")]
)
def test_text_without_words_reads_back_with_its_rules_and_no_words(kind, shown):
    text = written(
        replace(PETS, rules=Rules(wrap=True)), "text", list=kind, hints="starts"
    ).decode()
    assert shown in text and "dog" not in text and "row 3, column 3" in text
    (seen,) = recognise(text_pages(text, "a.txt")).sightings
    assert (seen.grid, seen.words, seen.stated.rules.wrap) == (PETS.grid, (), True)


def test_hints_are_not_read_back_as_words():
    text = written(PETS, "text", hints="steps").decode()
    assert text.endswith("Hints:\ncat   right\ndog   left\n")
    (seen,) = recognise(text_pages(text, "a.txt")).sightings
    assert [word.text for word in seen.words] == ["cat", "dog"]


def test_csv_has_a_field_for_each_cell_and_a_key_only_if_asked():
    plain, solved = rows(PETS), rows(PETS, solution=True)
    assert plain[:5] == [["Pets"], [], ["C", "A", "T"], ["E", "", "O"], ["G", "O", "D"]]
    assert plain[6:] == [
        ["Words:"],
        ["cat"],
        ["dog"],
        [],
        ["Rules: words run in all 8 directions."],
    ]
    assert solved[-1] == ["dog", "row 3, column 3, left"]


@pytest.mark.parametrize("text", ["=1+1", "+cat", "-cat", "@cat", " =1+1"])
def test_csv_holds_no_formula(text):
    puzzle = replace(PETS, title=text, words=(replace(PETS.words[0], text=text),))
    fields = [field for row in rows(puzzle, solution=True, hints="steps") for field in row]
    assert fields.count(f"'{text.strip()}") == 4
    assert not any(field.lstrip().startswith(tuple("=+-@")) for field in fields)


def test_docx_grid_is_a_table_of_squares():
    grid, listed = document(PETS, lowercase=True).tables
    assert cells(grid) == [["c", "a", "t"], ["e", "", "o"], ["g", "o", "d"]]
    assert {row.height for row in grid.rows} == {column.width for column in grid.columns}
    assert cells(listed) == [["cat"], ["dog"]]


def test_docx_solution_shades_the_words_on_a_page_of_its_own():
    pages = document(replace(PETS, title="<b>"), solution=True, hide_fill=True, paper="a4")
    solved = pages.tables[2]
    shaded = [cell.text for row in solved.rows for cell in row.cells if "w:shd" in cell._tc.xml]
    assert "".join(shaded) == "CATGOD" and cells(solved)[2] == ["2", "", "", ""]
    turned = [p.text for p in pages.paragraphs if p.paragraph_format.page_break_before]
    assert turned == ["<b> – Solution"]
    assert pages.paragraphs[0].text.split() == ["Name", "Date"]
    assert round(pages.sections[0].page_width.mm) == 210


def test_docx_states_only_rules_that_are_not_classic():
    for wrap in (False, True):
        paragraphs = document(replace(PETS, rules=Rules(wrap=wrap))).paragraphs
        assert any("edge" in paragraph.text for paragraph in paragraphs) == wrap


def test_docx_large_print_is_never_shrunk():
    styles = document(replace(PETS, grid=(("A",) * 20,) * 20), large_print=True).styles
    assert styles["Puzzle Letter"].font.size.pt >= 20
    assert styles["Puzzle List"].font.size.pt >= 16
    with pytest.raises(InputError, match="--large-print"):
        document(replace(PETS, grid=(("A",) * 30,) * 30), large_print=True)


@pytest.mark.parametrize(("side", "count"), [(8, 5), (15, 30), (20, 90), (40, 40)])
def test_docx_letters_are_about_as_large_as_on_a_sheet(side, count):
    puzzle = square(side, ["strawberry"] * count)
    sheet = pypdfium2.PdfDocument(written(puzzle, "pdf", paper="a4"))[0].get_textpage()
    drawn = pypdfium2.raw.FPDFText_GetFontSize(sheet, sheet.get_text_range().index("A"))
    letter = document(puzzle, paper="a4").styles["Puzzle Letter"]
    assert letter.font.size.pt == pytest.approx(drawn, rel=0.1)


def test_docx_runs_a_long_list_on_and_refuses_only_what_is_too_wide():
    words = [f"word {number}" for number in range(600)]
    _, listed = document(square(63, words)).tables
    assert [item for column in zip(*cells(listed), strict=True) for item in column if item] == words
    with pytest.raises(InputError, match="64 columns"):
        document(square(64, words))


@pytest.mark.parametrize(
    "asked",
    [{"theme": "space"}, {"theme": "pets", "wrap": True}, {"words": ["漢字", "日本語", "東京都"]}],
)
def test_docx_reads_back_and_passes(asked, tmp_path):
    puzzle = onceword.generate(**asked, seed=1)
    onceword.save(puzzle, tmp_path / "p.docx", paper="a4")
    report = onceword.check(tmp_path / "p.docx", expect=1, wrap=puzzle.rules.wrap)
    assert report.status == 0
    assert report.puzzles[0].words == len(puzzle.words)


def test_docx_turns_a_hebrew_list_but_never_the_grid():
    puzzle = Puzzle(grid=(("ד", "ג"),), words=(PlacedWord("דג", "דג", 0, 0, (0, 1)),))
    assert ["bidiVisual" in table._tbl.xml for table in document(puzzle).tables] == [False, True]


def test_docx_holds_no_time_of_writing():
    data = written(PETS, "docx")
    assert data == written(PETS, "docx")
    assert {part.date_time[0] for part in zipfile.ZipFile(io.BytesIO(data)).infolist()} == {1980}
