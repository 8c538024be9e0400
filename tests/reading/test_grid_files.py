import pytest
from hypothesis import given
from hypothesis import strategies as st

from onceword.reading.recognise.puzzles import recognise
from onceword.reading.sources.text import text_pages

ROWS = ["CATS", "OWLE", "DOGX"]


def read(text):
    return recognise(text_pages(text, "grid.txt"), any_size=True)


def rows(text):
    (sighting,) = read(text).sightings
    return ["".join(cell or "." for cell in row) for row in sighting.grid]


@pytest.mark.parametrize("between", ["", " ", "  ", ",", ", ", ";", "\t"])
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r", "\n\n", " \n"])
@pytest.mark.parametrize("above", ["", "Animals\n", "My pets\n\n", "Pets\n\n\n", "# Puzzle 1\n"])
@pytest.mark.parametrize("below", ["", "\nWords:\nCATS\nOWL\n", "\ncat, owl, dog\n"])
def test_every_way_of_saving_gives_the_same_grid(between, end, above, below):
    assert rows(above + "".join(between.join(row) + end for row in ROWS) + below) == ROWS


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("A", ["A"]),
        ("yo", ["yo"]),
        ("C A T", ["CAT"]),
        ("A\nB\nC", ["A", "B", "C"]),
        ("a.c\n#e_", ["a.c", ".e."]),
        ("A,,C\n,E,", ["A.C", ".E."]),
        ('sep=;\nPets;;\n;;\n"A";"B";\n"C";"D";\n;;', ["AB", "CD"]),
        ("Gem\n\n  A\nB C D\n  E\n\nWords:\nace", [".A.", "BCD", ".E."]),
        ("A   B\n\nC D E\nF", ["A.B", "...", "CDE", "F.."]),
        ("A    \nB C D", ["A..", "BCD"]),
        (" A B\nC D", ["AB", "CD"]),
        ("AB\nCD\n\ncat\ndog\nowl", ["AB", "CD"]),
        ("Pets\nCATS\nOWLE\nDOGX", ROWS),
        (",1,2,3\n1,A,B,C\n2,D,E,F", ["ABC", "DEF"]),
    ],
)
def test_small_grids_and_shapes(text, expected):
    assert rows(text) == expected


def test_a_cell_is_a_grapheme():
    for between in ("", " ", ","):
        text = f"e\u0301{between}कि\nx{between}y"
        assert read(text).sightings[0].grid == (("é", "कि"), ("x", "y"))


def test_skipped_lines_are_told():
    assert read("Pets\n\nABC\nDEF\n\nGHI").notes == (
        "line 1: 'Pets' is not taken as a row",
        "line 6: 'GHI' is not taken as a row",
    )


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("CAT\nOWLE\nDOGX", 1),
        ("CATS\nOWL\nDOGX\nABCD", 2),
        ("CATS\nOWLE\nDOG", 3),
        ("CATS\nOWLE\nDO?X", 3),
        ("C A T\nO W\nD O G", 2),
        ("C A T\nO WL\nD O G", 2),
        ("C A T\nO W L\nD OG", 3),
        ("C,A,T\nO,W\nD,O,G", 2),
        ("C,A,T\nO,W,L\nD;O;G", 3),
    ],
)
def test_a_ragged_grid_names_the_line(text, line):
    reading = read(text)
    assert not reading.sightings and str(reading.unreadable[0][1]).startswith(f"line {line}:")


@given(st.text('AAb\n\n ,;\t."-1\u0301'))
def test_any_text_gives_only_rectangles(text):
    for sighting in read(text).sightings:
        assert len({len(row) for row in sighting.grid}) == 1 and any(map(any, sighting.grid))
