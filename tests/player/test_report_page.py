"""The fault report, as a browser shows and prints it."""

import re
from dataclasses import replace

import pypdfium2
import pytest
from playwright.sync_api import expect

import onceword
from onceword import PlacedWord, Puzzle


@pytest.fixture
def report_on(visit, tmp_path):
    def open_report(*arguments, **options):
        onceword.check(*arguments, report=tmp_path / "report.html", **options)
        return visit(None, html=(tmp_path / "report.html").read_bytes()).page

    return open_report


def printed(page):
    with pypdfium2.PdfDocument(page.pdf()) as document:
        return [each.get_textpage().get_text_range() for each in document]


def test_a_books_report_opens_with_its_verdict_and_the_pages_to_mend(report_on, shared):
    page = report_on(shared / "samples/fantastic-train/food-book.pdf")
    assert page.inner_text("h1") == "Not passed"
    links = page.locator(".index a:visible")
    assert links.all_inner_texts() == ["Page 33", "Page 36", "Page 38", "Page 72"]
    links.last.click()
    expect(page.get_by_role("heading", name=re.compile("^Page 72")).first).to_be_in_viewport()
    assert len(printed(page)) <= 4


def test_warnings_are_folded_apart_from_errors(report_on):
    page = report_on(["CATX", "SHIT", "XXXX"], ["cat", "zebra"])
    assert page.locator(".kind:visible").all_inner_texts() == ["missing"]
    page.click("#warnings summary")
    assert page.locator("#warnings .kind").first.inner_text() == "blocked"


def test_a_near_miss_shows_its_wrong_letter_and_the_right_one(report_on):
    page = report_on(["HORXE", "QQQQQ", "QQQQQ"], ["horse"])
    assert page.locator(".grid .wrong").text_content() == "XS"
    assert page.locator(".grid .at").all_text_contents() == ["H1", "O", "R", "E"]
    expect(page.get_by_text("a wrong letter")).to_be_visible()


@pytest.mark.parametrize("side", [30, 60])
def test_no_grid_is_split_over_two_printed_pages(report_on, tmp_path, side):
    rows = ("Q" * side, *["V" * side] * (side - 2), "J" * side)
    puzzle = Puzzle(grid=tuple(map(tuple, rows)), words=(PlacedWord("cat", "CAT", 0, 0, (0, 1)),))
    for number in range(3):
        onceword.save(replace(puzzle, title=f"No. {number}"), tmp_path / f"{number}.json")
    pages = printed(report_on(sorted(tmp_path.glob("*.json"))))
    assert sum(text.count("Q") for text in pages) == 3 * side
    assert all(text.count("Q") == text.count("J") for text in pages)


def test_a_report_says_when_nothing_failed_but_something_went_unchecked(report_on, tmp_path):
    (tmp_path / "a.txt").write_text("C A T X\nQ Q Q Q\nV V V V\nJ J J J\n")
    assert report_on(tmp_path / "a.txt").inner_text("h1") == "Not fully checked"


def test_of_a_large_grid_the_part_round_the_fault_is_drawn(report_on):
    page = report_on(["Q" * 100] * 99 + ["Q" * 95 + "HORXE"], ["horse"])
    assert page.locator(".grid tr").count() == 61
    assert page.locator(".grid .wrong").text_content() == "XS"
