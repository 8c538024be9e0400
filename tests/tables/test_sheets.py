import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from onceword import InputError
from onceword.tables.sheet import SEPARATORS, sniff, text_sheet

FIELDS = st.just("") | st.from_regex(r'[ab]([ab,;\t" ]{0,3}\n?[ab])?', fullmatch=True)


@given(st.lists(st.lists(FIELDS, max_size=4), max_size=4), st.sampled_from(SEPARATORS))
def test_split_gives_back_the_cells_that_were_saved(rows, mark):
    text = io.StringIO()
    csv.writer(text, delimiter=mark).writerows(rows)
    sheet = text_sheet(text.getvalue(), "a.csv").split(mark)
    saved = [[(n, field) for n, field in enumerate(row, 1) if field] for row in rows if any(row)]
    assert [[(cell.column, cell.text) for cell in row] for row in sheet.rows] == saved


def test_a_cell_is_traced_to_the_line_on_which_its_record_starts():
    sheet = text_sheet('sep=|\n\ncat|"It\npurrs"\ndog\n', "a.txt")
    origins = [cell.origin for row in sheet.split(sheet.marks).rows for cell in row]
    assert origins == ["a.txt, line 3", "a.txt, line 3", "a.txt, line 5"]


def test_an_open_quotation_is_refused():
    with pytest.raises(InputError, match="line 2: a quotation mark"):
        text_sheet('a,b\nc,"d\ne,f', "a.csv").split(",")


@pytest.mark.parametrize(
    ("lines", "fewest", "mark"),
    [
        (["cat", "dog"], {}, None),
        (["Paris, France;Rome, Italy", "Oslo, Norway;Bern"], {}, ";"),
        (["cat,purrs; naps", "dog,barks", "hen,clucks"], {}, ","),
        (["Washington, D.C.", "Rome", "Oslo"], {",": 2}, None),
    ],
)
def test_the_separator_is_the_most_trusted_mark_that_is_common(lines, fewest, mark):
    assert sniff(lines, str.count, fewest=fewest) == mark
