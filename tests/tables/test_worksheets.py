"""A worksheet is read as it is shown, for lists and for grids."""

import datetime
import re
import zipfile

import pytest
from openpyxl import Workbook

import onceword
from onceword import InputError
from onceword.spec.edge import spec_from
from onceword.spec.puzzle import ListFileSpec
from onceword.wordlists.collection import read_lists

GRID = ["OWLXQZ", "JKVQXZ", "MOLEQJ", "ZQXVKJ", "TOADXQ"]
DAY = datetime.datetime(2021, 3, 7, 14, 5, 9)


@pytest.fixture
def saved(tmp_path):
    def save(rows, change=lambda page: None, edits=()):
        book, path = Workbook(), tmp_path / "a.xlsx"
        for row in rows:
            book.active.append(list(row))
        change(book.active)
        book.save(path)
        with zipfile.ZipFile(path) as archive:
            parts = {name: archive.read(name).decode() for name in archive.namelist()}
        with zipfile.ZipFile(path, "w") as archive:
            for name, text in parts.items():
                for pattern, new in edits:
                    text = re.sub(pattern, new, text)
                archive.writestr(name, text)
        return path

    return save


def read(path, **options):
    return read_lists(path, spec_from(ListFileSpec, options))


def entries(path, **options):
    return [(e.text, e.clue) for item in read(path, **options).lists for e in item.words.entries]


def words(path, **options):
    return [text for text, _ in entries(path, **options)]


def missing(path):
    return [f.word.lower() for each in onceword.check(path).puzzles for f in each.findings]


@pytest.mark.parametrize(
    "hide",
    [
        lambda page: setattr(page.row_dimensions[2], "hidden", True),
        lambda page: setattr(page.row_dimensions[2], "height", 99),
        lambda page: page.row_dimensions.group(2, 2, hidden=True),
    ],
)
def test_a_hidden_row_is_not_there(hide, saved):
    path = saved([["owl"], ["secret"], ["mole"]], hide, [('ht="99"', 'ht="0"')])
    assert words(path) == ["owl", "mole"]
    assert [note.split(": ")[-1] for note in read(path).notes] == ["row 2"]
    assert read(path).lists[0].words.entries[1].origin.endswith("A3")


def test_hidden_columns_keep_the_others_letters_and_pairs(saved):
    rows = [
        ["Word 1", "x", "y", "Clue 1", "Word 2", "Clue 2"],
        ["owl", 1, 2, "hoots", "mole", "digs"],
    ]
    path = saved(rows, lambda page: page.column_dimensions.group("B", "C", hidden=True))
    assert entries(path) == [("owl", "hoots"), ("mole", "digs")]
    assert "digs" in words(path, columns="F=word")


def test_a_grid_closes_up_over_what_is_hidden(saved):
    def hide(page):
        page.row_dimensions[3].hidden = page.column_dimensions["B"].hidden = True

    rows = [row[0] + "Y" + row[1:] for row in GRID]
    path = saved([*rows, [], ["Words"], ["owl"], ["mole"], ["toad"]], hide)
    assert missing(path) == ["mole"]
    assert any("row 3; column B" in note for note in onceword.check(path).notes)


def test_a_merge_shows_its_first_cell_even_if_that_row_is_hidden(saved):
    rows = [["Title", "Word"], ["Wood", "fox"], ["old", "owl"], [None, "mole"], ["Sea", "eel"]]
    merge = ("</sheetData>", '</sheetData><mergeCells><mergeCell ref="A2:A4"/></mergeCells>')
    path = saved(rows, lambda page: setattr(page.row_dimensions[2], "hidden", True), [merge])
    assert [(i.name, len(i.words.entries)) for i in read(path).lists] == [("Wood", 2), ("Sea", 1)]


@pytest.mark.parametrize("stored", ["", "<v/>", "<v>0</v>"])
def test_a_formula_with_no_saved_value_is_named(stored, saved):
    edits = [("</f>.*?</c>", f"</f>{stored}</c>")]
    with pytest.raises(InputError, match="cell A2 holds a formula"):
        read(saved([["owl"], ["=B9"], ["mole"]], edits=edits))
    report = onceword.check(saved([*GRID, [], ["owl"], ["mole"], ["=B9"]], edits=edits))
    assert not report.ok and "cell A9" in report.unreadable[0].reason


@pytest.mark.parametrize("value", ["", "toad"])
def test_a_formula_is_its_saved_text(value, saved):
    edits = [("><f>B9</f>.*?</c>", f' t="str"><f>B9</f><v>{value}</v></c>')]
    assert words(saved([["owl"], ["mole"], ["=B9"]], edits=edits))[2:] == [value] * bool(value)


def test_escapes(saved):
    rows = [["Word", "Clue"], ["barn_x000D_\nowl", "hoots_x000D_ _xD83E__xDD89_"]]
    assert entries(saved(rows)) == [("barn owl", "hoots 🦉")]


SHOWN = [
    (0.125, "0%", "13%"),
    (2.675, '"$"#,##0.00', "$2.68"),
    (-1234.5, "#,##0.00_);[Red](#,##0.00)", "(1,234.50)"),
    (-1234567, "#,##0", "-1,234,567"),
    (3, "0.00\\ [$€-407]", "3.00 €"),
    (2 / 3, "# ?/?", "2/3"),
    (2.5, "# ??/??", "2 1/2"),
    (2, "# ?/?", "2"),
    (1.5, "?/8", "12/8"),
    (7, "000", "007"),
    (0.5, "#.0#", ".5"),
    (2500000, '0.0,," million"', "2.5 million"),
    (5551234, "[<=9999999]###-####;(###) ###-####", "555-1234"),
    (12345, "0.00E+00", "1.23E+04"),
    (0, '0;-0;"none"', "none"),
    (0.1 + 0.2, "General", "0.3"),
    (1984, "General", "1984"),
    (5, 'General" legs"', "5 legs"),
    ("hoot", '@"!"', "hoot!"),
    ("hoot", ";;;", None),
    (DAY, "dddd, mmmm d, yyyy", "Sunday, March 7, 2021"),
    (DAY, "dd/mm/yy hh:mm:ss", "07/03/21 14:05:09"),
    (DAY, "h:mm AM/PM", "2:05 PM"),
    (datetime.timedelta(hours=30, minutes=2), "[h]:mm", "30:02"),
]


def test_values_are_read_as_their_format_shows_them(saved):
    def give_formats(page):
        for cell, (_, code, _) in zip(page["B"][1:], SHOWN, strict=True):
            cell.number_format = code

    path = saved([["Word", "Clue"], *(["owl", value] for value, *_ in SHOWN)], give_formats)
    assert [clue for _, clue in entries(path)] == [text for *_, text in SHOWN]


def test_what_stands_in_an_unused_column_refuses_nothing(saved):
    rows = [["Word", "Date", "Notes", "Added"], ["owl", DAY, "#N/A", DAY], ["mole", DAY, "=B9"]]
    path = saved(rows, lambda page: setattr(page["D2"], "number_format", "d mmm"))
    assert words(path) == ["owl", "mole"]


def test_a_date_may_be_a_title(saved):
    path = saved([["Title", "Word"], [DAY.date(), "owl"], [None, "mole"]])
    assert [item.name for item in read(path).lists] == ["2021-03-07"]


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ([["Word", "Clue"], [DAY, "a day"]], "A2 is stored as a date"),
        ([["Word", "Clue"], ["owl", "#REF!"]], "B2 holds the error #REF!"),
        ([["owl"], ["#N/A"], ["mole"]], "A2 holds the error #N/A"),
        ([["Puzzle #", "Word"], ["=C1", "owl"], ["=C2", "eel"]], "A2 holds a formula"),
    ],
)
def test_a_cell_that_matters_is_refused(rows, cause, saved):
    with pytest.raises(InputError, match=cause):
        read(saved(rows))
