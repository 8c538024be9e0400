"""The order of a book's pages: its contents, its dividers, and those that are left out."""

import io
from dataclasses import replace

import pypdfium2 as pdfium
import pytest

import onceword
from onceword.books.pages.paging import lay_out
from onceword.books.pages.preflight import check_interior
from onceword.books.printing import edition_for
from onceword.render.book_puzzle import BookPuzzle
from onceword.render.drawing import Text
from onceword.spec.book import book_spec

PUZZLE = onceword.generate(["cat", "sea dog"], secret=["cow"], size=7, directions="all", seed=1)
LONG = "A long title about all that one may find at the seaside on a cold day in winter"
PARTS = [{"title": title, "puzzles": 2} for title in ("Dawn", "Noon", "Dusk")]


def entries(titles, per_section):
    return [
        BookPuzzle(number=n + 1, puzzle=PUZZLE, section=f"Part {n // per_section}", topic=title)
        for n, title in enumerate(titles)
    ]


def laid_out(titles, per_section=40, **options):
    return lay_out(edition_for(book_spec(options)), entries(titles, per_section))


def texts(pages, kind):
    chosen = (pages[at] for at, leaf in enumerate(pages.leaves) if leaf.kind == kind)
    return [mark for page in chosen for mark in page.marks if isinstance(mark, Text)]


def said(pages, kind):
    return " ".join(mark.text for mark in texts(pages, kind))


def kinds(pages):
    return [leaf.kind for leaf in pages.leaves]


@pytest.mark.parametrize("options", [{}, {"large_print": True}])
def test_the_contents_list_every_title_in_columns(options):
    titles = [LONG, *(f"Theme {n}" for n in range(99))]
    pages = laid_out(titles, **options)
    listed = f"{said(pages, 'contents')} "
    for number, title in enumerate(titles, 1):
        assert f"{title} {pages.index_of('puzzle', number) + 1} " in listed
    assert kinds(pages).count("contents") <= 2 + bool(options)
    assert min(mark.size for mark in texts(pages, "contents")) >= (16 if options else 7)
    assert not list(check_interior(edition_for(book_spec(options)), pages[:5]))


def test_right_to_left_contents_are_mirrored():
    pages = laid_out([f"Theme {n}" for n in range(60)], language="he")
    x = {mark.text: mark.x for mark in texts(pages, "contents")}
    assert x["Theme 0"] > x[str(pages.index_of("puzzle", 1) + 1)] > x["Theme 59"]


def test_a_book_in_order_of_difficulty_lists_each_puzzle(tmp_path):
    onceword.book(tmp_path, theme="pets", puzzles=3, size=8, order="difficulty", seed=1, jobs=1)
    page = pdfium.PdfDocument((tmp_path / "book.pdf").read_bytes())[2]
    assert all(f"{n}. Pets" in page.get_textpage().get_text_range() for n in (1, 2, 3))


@pytest.mark.parametrize("per_section", [1, 2, 3])
@pytest.mark.parametrize("without", ["", "contents"])
def test_dividers_fall_on_odd_pages_where_the_contents_say(per_section, without):
    pages = laid_out("abcdef", per_section, without=without)
    dividers = [(n, leaf) for n, leaf in enumerate(pages.leaves, 1) if leaf.kind.endswith("-title")]
    assert len(dividers) == 6 // per_section + 1 and len(pages) % 2 == 0
    for number, leaf in dividers:
        assert number % 2 and (without or f"{leaf.listed_as} {number}" in said(pages, "contents"))
    blanks = [at for at, kind in enumerate(kinds(pages)) if kind == "blank"]
    assert all(
        not pages[at].marks and pages.leaves[at + 1].kind.endswith("-title") for at in blanks
    )


def test_blank_pages_give_way_to_the_printers_limit():
    edition, puzzles = edition_for(book_spec({})), entries("abcdef", 2)
    spaced = lay_out(edition, puzzles)
    limits = [{"trim": [24, 24], "white": len(spaced) - 2}]
    tight = replace(edition, press=replace(edition.press, most_pages_by_trim=limits))
    assert "blank" in kinds(spaced) and len(lay_out(tight, puzzles)) <= len(spaced) - 2


def test_check_passes_blank_pages_and_misses_none(tmp_path):
    onceword.book(tmp_path, theme="pets", sections=PARTS, size=8, seed=1, jobs=1)
    book = tmp_path / "book.pdf"
    assert onceword.check(tmp_path).status == onceword.check(book, expect=6).status == 0
    source = pdfium.PdfDocument(book.read_bytes())
    whole = list(range(len(source)))
    assert not any(source[at].get_textpage().count_chars() for at in (7, 11))
    for order, cause in [
        (whole[:7] + whole[8:], "page 8 (the blank page) is missing"),
        (whole[:8] + whole[7:], "it repeats page 8 (the blank page)"),
        (whole[:6] + whole[7:], "page 7 (puzzle 2) is missing"),
    ]:
        made, file = pdfium.PdfDocument.new(), io.BytesIO()
        made.import_pages(source, order)
        made.save(file)
        book.write_bytes(file.getvalue())
        (error,) = [each for each in onceword.check(tmp_path).findings if each.severity == "error"]
        assert cause in error.detail


def test_without_dividers_the_contents_lead_to_the_first_pages():
    pages = laid_out("abcd", 2, without=["dividers"])
    assert not {"section-title", "solutions-title", "blank"} & set(kinds(pages))
    solutions = pages.index_of("solution") + 1
    assert f"Part 1 7 c 7 d 8 Solutions {solutions}" in said(pages, "contents")
    assert f"begin on page {solutions}." in said(pages, "how-to-play")


def test_without_how_to_play_each_puzzle_tells_its_rules():
    pages, usual = laid_out("a", without=" How to Play , CONTENTS"), laid_out("a")
    assert kinds(pages)[:3] == ["title", "copyright", "puzzle"]
    for rule in ("directions of the arrows", "Spaces and punctuation", "not listed: 1"):
        assert rule in said(pages, "puzzle") and rule not in said(usual, "puzzle")


def test_a_wrong_name_of_a_page_is_refused():
    with pytest.raises(onceword.InputError, match="'index' is not one of contents, how-to-play"):
        book_spec({"without": "contents,index"})
