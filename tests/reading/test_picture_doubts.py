"""Pictures among text, and what a doubtfully read word can overturn."""

import pickle
from dataclasses import replace
from io import BytesIO
from itertools import product

import docx
import pytest
from fpdf import FPDF
from photographs import drawn, sample
from PIL import ImageFilter

import onceword
from onceword.catalog.fonts import family_file
from onceword.checking.cases import case_for, judged
from onceword.core.puzzle import Entry
from onceword.reading.pages import TextPage, Token
from onceword.reading.pictured import AsRead, Glimpse, Picture
from onceword.reading.recognise.puzzles import recognise
from onceword.reading.sighting import Sighting
from onceword.spec.puzzle import CheckSpec

ROWS, WORDS, _ = sample(1, size=8, count=4)


def kinds(rows, words, doubtful, **options):
    read = AsRead(confidences={}, listed=words, doubtful_words=doubtful)
    seen = Sighting(grid=tuple(map(tuple, rows)), words=tuple(map(Entry, words)), as_read=read)
    puzzle = judged(case_for(seen, CheckSpec(**options)), "", strict=False)
    return {each.word: each.kind for each in puzzle.findings}


@pytest.mark.parametrize(
    ("rows", "word"), [(["DOVEQ", "XZXZX", "DOVEQ"], "dove (2)"), (["BAERq", "XZXZé"], "Bär")]
)
def test_a_word_stays_doubtful_however_the_grid_spells_it(rows, word):
    assert not kinds(rows, (word,), ())
    assert list(kinds(rows, (word,), (word,)).values()) == ["uncertain"]


def test_a_copy_inside_a_doubtful_word_is_no_certain_duplicate():
    rows, words = ["CATTLE", "XZXZXZ", "QQQCAT"], ("cat", "cattie")
    assert kinds(rows, words, ())["CAT"] == "duplicate"
    assert kinds(rows, words, ("cattie",))["CAT"] == "uncertain"
    assert kinds(rows, ("cat", "horses"), ("horses",))["CAT"] == "duplicate"


def test_a_doubtful_word_may_explain_a_wrong_message():
    found = kinds(["CATS", "HIYA"], ("cat",), ("cat",), message="hiya")
    assert found == {"CAT": "uncertain", "HIYA": "uncertain"}


def page_of(number, rows, words, doubtful):
    picture = Picture(None, b"", (len(rows), len(rows[0])))
    cells = [
        Token(Glimpse(x, 1, (c, r), picture), 20 * c, 20 * r, 6, 12)
        for r, row in enumerate(rows)
        for c, x in enumerate(row)
    ]
    listed = [Token(word, 0, 200 + 16 * at, 50, 12) for at, word in enumerate(words)]
    return TextPage(number, (*cells, *listed), doubtful=frozenset(doubtful))


def test_a_list_that_only_the_solution_has_keeps_its_doubts():
    pages = [page_of(1, ROWS, [], []), page_of(5, ROWS[:-1], WORDS, WORDS[:1])]
    (puzzle,) = recognise(pages).sightings
    assert puzzle.as_read.doubtful_words == (WORDS[0],)


@pytest.mark.parametrize("look", [{"height": 15}, {"style": "bold"}])
def test_an_entry_that_only_measures_like_a_heading_is_doubtful(look):
    page = page_of(1, ROWS, WORDS, [])
    first = Token("GIRAFFE", 0, 183, 50, 12)._replace(**look)
    (puzzle,) = recognise([replace(page, tokens=(*page.tokens, first))]).sightings
    assert puzzle.as_read.doubtful_words == ("GIRAFFE",)


def test_two_lines_that_are_taken_for_one_entry_are_not_called_missing():
    page = page_of(1, ROWS, [], [])
    places = product((0, 100), (200, 225, 255, 280))
    words = ["bison", "ostrich", "jaguar", "koala", "tiger", "heron", "goat", "badger"]
    lines = [Token(word, x, y, 40, 19) for word, (x, y) in zip(words, places, strict=True)]
    (puzzle,) = recognise([replace(page, tokens=(*page.tokens, *lines))]).sightings
    assert "tiger heron" in puzzle.as_read.shaky_words


def test_a_letter_of_a_picture_can_leave_its_process():
    assert pickle.loads(pickle.dumps(Glimpse("A", 1, (0, 0), Picture(None, b"", (4, 4))))) == "A"


def test_a_text_grid_is_no_picture_for_spelling_webp(tmp_path):
    (tmp_path / "a.txt").write_text("CATQZXJVWEBP\n" + "ZQXJVKWZQXJV\n" * 4)
    assert onceword.check(tmp_path / "a.txt", words=["cat"]).status == 0


def typeset(pdf, list_font="helvetica"):
    pdf.set_font("helvetica", size=16)
    for r, row in enumerate(ROWS):
        for c, letter in enumerate(row):
            pdf.text(50 + 10 * c - pdf.get_string_width(letter) / 2, 40 + 10 * r, letter)
    pdf.set_font(list_font, size=16)
    for at, word in enumerate(WORDS):
        pdf.text(50, 130 + 8 * at, word)


def test_a_grid_of_text_is_read_once_beside_a_font_that_names_no_letters(tmp_path):
    (tmp_path / "a.ttf").write_bytes(family_file("Atkinson Hyperlegible", 400))
    pdf = FPDF()
    pdf.add_page()
    pdf.add_font("a", fname=tmp_path / "a.ttf")
    typeset(pdf, "a")
    (tmp_path / "a.pdf").write_bytes(bytes(pdf.output()).replace(b"/ToUnicode", b"/NoUnicode"))
    report = onceword.check(tmp_path / "a.pdf")
    assert [(each.cols, each.words) for each in report.puzzles] == [(8, 4)] and report.ok


def blurred():
    drawn(ROWS, WORDS).filter(ImageFilter.GaussianBlur(7)).save(file := BytesIO(), "JPEG")
    return file


def test_ocr_does_not_vouch_for_a_scan_that_cannot_be_made_out(tmp_path):
    pdf = FPDF()
    pdf.add_page()
    pdf.image(blurred(), 0, 0, 210, 297)
    pdf.text_mode = "INVISIBLE"
    typeset(pdf)
    pdf.output(tmp_path / "a.pdf")
    assert onceword.check(tmp_path / "a.pdf").status == 2


def test_a_blurred_puzzle_in_a_document_is_not_taken_for_art(tmp_path):
    document = docx.Document()
    document.add_heading("Space")
    document.add_picture(blurred())
    document.save(tmp_path / "a.docx")
    assert "may hold a grid" in onceword.check(tmp_path / "a.docx").unreadable[0].reason
