"""Books as printed: what a reader, and a print service, find in the PDF files."""

import json
import re
from collections import defaultdict
from dataclasses import replace
from itertools import pairwise, product
from typing import NamedTuple

import pypdfium2 as pdfium
import pytest
import twin
from PIL import Image, ImageOps

import onceword
from onceword.books.pages.paging import lay_out
from onceword.books.pages.preflight import check_format, check_interior
from onceword.books.printing import Printed, edition_for
from onceword.render.book_puzzle import BookPuzzle
from onceword.render.drawing import Box, Letters, Line, Page, Rect, Text
from onceword.render.typeface import Typeface
from onceword.spec.book import book_spec

SMALL = {"theme": "animals", "size": 10, "count": 8, "directions": "all", "seed": 1, "jobs": 1}


class Character(NamedTuple):
    text: str
    x: float
    y: float
    size: float


def edition_of(options):
    return edition_for(book_spec(options), options.get("title", ""))


def make(folder, **options):
    result = onceword.book(folder, **SMALL | options)
    return result, pdfium.PdfDocument((folder / "book.pdf").read_bytes())


def text_of(page):
    return " ".join(page.get_textpage().get_text_range().split())


def characters(page):
    text = page.get_textpage()
    for index in range(text.count_chars()):
        if (letter := text.get_text_range(index, 1)).strip():
            left, bottom, right, _ = text.get_charbox(index, loose=True)
            size = pdfium.raw.FPDFText_GetFontSize(text, index)
            yield Character(letter, (left + right) / 2, round(bottom), size)


def grid_on(page, side):
    """The rows of evenly spaced capitals, their type size, and the lowest one's height."""
    lines = defaultdict(list)
    for character in characters(page):
        lines[character.y].append(character)
    rows = [sorted(lines[y], key=lambda c: c.x) for y in sorted(lines, reverse=True)]
    rows = [
        row
        for row in rows
        if len(row) == side and all(c.text.isupper() for c in row)
        if max(gaps := [b.x - a.x for a, b in pairwise(row)]) - min(gaps) < 3
    ]
    return [[c.text for c in row] for row in rows], rows[0][0].size, rows[-1][0].y


def ink_margins(page):
    """The inches of blank paper at the left, top, right and bottom."""
    image = page.render(scale=1, grayscale=True).to_pil().convert("L")
    left, top, right, bottom = ImageOps.invert(image).getbbox()
    return [gap / 72 for gap in (left, top, image.width - right, image.height - bottom)]


def page_with(pdf, pattern):
    return next(n for n, page in enumerate(pdf, 1) if re.search(pattern, text_of(page)))


@pytest.fixture(scope="module")
def novel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("novel") / "book"
    about = {"title": "<b>Beasts</b>", "author": "A. Writer", "isbn": "978-0-00-000000-2"}
    return folder, *make(folder, puzzles=20, trim="6x9", **about)


def test_every_printed_word_is_in_its_printed_grid_exactly_once(novel):
    folder, _, pdf = novel
    for number in range(1, 21):
        page = pdf[3 + number]
        grid, _, foot = grid_on(page, 10)
        listed = page.get_textpage().get_text_bounded(bottom=55, top=foot).split()
        stored = json.loads((folder / "puzzles" / f"{number:04}.json").read_text("utf-8"))
        assert grid == stored["grid"]
        assert sorted(listed) == sorted(
            p for w in stored["words"] for p in w["text"].upper().split()
        )
        for word in stored["words"]:
            assert len(twin.occurrences(grid, word["letters"])) == 1


def test_front_matter_and_preflight_of_a_sound_book(novel):
    _, result, pdf = novel
    assert result.preflight == ()
    assert len(pdf) == result.pages and result.pages % 2 == 0
    assert {page.get_size() for page in pdf} == {(432, 648)}
    assert "<b>Beasts</b>" in text_of(pdf[0])
    assert "© A. Writer" in text_of(pdf[1]) and "978-0-00-000000-2" in text_of(pdf[1])
    assert "Puzzles 5 Animals 5" in text_of(pdf[2]) and "Solutions 25" in text_of(pdf[2])
    assert "forward or backward" in text_of(pdf[3]) and "edge" not in text_of(pdf[3])


@pytest.mark.parametrize("name", ["book.pdf", "cover.pdf"])
def test_all_fonts_are_embedded_and_nothing_is_transparent(novel, name):
    data = (novel[0] / name).read_bytes()
    embedded = {
        pdfium.raw.FPDFFont_GetIsEmbedded(pdfium.raw.FPDFTextObj_GetFont(item))
        for page in pdfium.PdfDocument(data)
        for item in page.get_objects([pdfium.raw.FPDF_PAGEOBJ_TEXT])
    }
    assert embedded == {1}
    assert not re.search(rb"/(SMask|Annots|Outlines|ExtGState|CreationDate)\b", data)


@pytest.mark.parametrize("per_page", [1, 2, 4, 6])
def test_puzzles_and_solutions_refer_to_each_other(tmp_path, per_page):
    _, pdf = make(
        tmp_path, puzzles=7, solutions_per_page=per_page, puzzles_per_page=2, style="plain"
    )
    for number in range(1, 8):
        posed = page_with(pdf, rf"Puzzle {number} Solution on")
        solved = page_with(pdf, rf"Puzzle {number}: .*? Puzzle on page {posed}\b")
        assert f"Puzzle {number} Solution on page {solved} " in text_of(pdf[posed - 1])
        assert (posed, solved) == (5 + (number - 1) // 2, 10 + (number - 1) // per_page)


@pytest.mark.parametrize("options", [{"puzzles_per_page": 2}, {"worksheets": True}])
def test_pages_know_where_each_puzzle_is_and_draw_one_alone(options):
    entries = [
        BookPuzzle(
            number=n,
            section="AB"[n > 3],
            puzzle=onceword.generate(["cat", "dog"], size=6, seed=n, title=f"No{n}"),
        )
        for n in range(1, 8)
    ]
    edition = edition_of(options | {"hints": "starts"})
    pages = lay_out(edition, entries)
    for entry, kind in product(entries, ["solution", "hints", "puzzle"]):
        marks = pages[pages.index_of(kind, entry.number)].marks
        assert any(entry.puzzle.title in mark.text for mark in marks if isinstance(mark, Text))
        grids = [mark.rows for mark in marks if isinstance(mark, Letters)]
        assert (entry.puzzle.grid in grids) == (kind != "hints")
    assert list(pages)[-2:] == pages[-2:] == [pages[len(pages) - 2], pages[-1]]


def test_a_puzzle_that_cannot_be_drawn_spoils_only_its_own_page():
    sound = onceword.generate(["cat", "dog"], size=6, seed=1)
    placeless = replace(sound, words=(replace(sound.words[0], row=None),))
    entries = [BookPuzzle(number=n, puzzle=p) for n, p in enumerate([sound, placeless], 1)]
    pages = lay_out(edition_of({"solutions_per_page": 1}), entries)
    assert pages[pages.index_of("solution", 1)].marks
    with pytest.raises(TypeError):
        pages[pages.index_of("solution", 2)]


def test_margins_mirror_and_the_gutter_grows_with_the_page_count():
    puzzle = onceword.generate(["cat", "dog"], size=8, seed=1)
    insides = []
    for count, gutter in (20, 0.375), (140, 0.5), (290, 0.625):
        entries = [BookPuzzle(number=n + 1, puzzle=puzzle) for n in range(count)]
        files, failures, _ = Printed(edition_of({"trim": "5x8"}), entries).files()
        pdf = pdfium.PdfDocument(files["book.pdf"])
        recto, verso = ink_margins(pdf[4]), ink_margins(pdf[5])
        assert failures == []
        assert recto[0] == pytest.approx(verso[2], abs=0.03) and recto[0] >= gutter
        assert min(recto + verso) >= 0.25
        insides.append(recto[0] - gutter)
    assert max(insides) - min(insides) < 0.03


@pytest.mark.parametrize("trim", ["5x8", "5.5x8.5", "7x10", "8x10", "8.5x8.5", "8.27x11.69", "4x6"])
def test_every_trim_keeps_within_its_margins(tmp_path, trim):
    result, pdf = make(tmp_path, trim=trim, title="A Very Long Title Indeed " * 3, hints="starts")
    assert [failure for failure in result.preflight if "the least is 24" not in failure] == []
    assert pdf[0].get_size() == pytest.approx([72 * float(side) for side in trim.split("x")])
    assert all(min(ink_margins(page)) >= 0.25 for page in pdf)


def test_all_of_a_large_print_book_is_large(tmp_path):
    result, pdf = make(tmp_path, puzzles=2, size=15, count=20, large_print=True)
    assert min(character.size for page in pdf for character in characters(page)) >= 16
    assert grid_on(pdf[4], 15)[1] >= 20
    assert not any("large print" in note for note in result.notes)


def test_small_solutions_in_large_print_bring_a_warning(tmp_path):
    result, _ = make(tmp_path, size=15, large_print=True, solutions_per_page=6)
    assert any("large print is 16 pt" in note for note in result.notes)


def test_sections_have_their_rules_explained_and_one_type_size(tmp_path):
    sections = [{"title": "Plain", "puzzles": 3}, {"title": "Round", "wrap": True}]
    _, pdf = make(tmp_path, sections=sections)
    assert "Plain 5 Animals 6 Round 9 Animals 10" in text_of(pdf[2])
    assert "Puzzles 1–3" in text_of(pdf[3]) and "over an edge" in text_of(pdf[3])
    assert len({grid_on(pdf[index], 10)[1] for index in (5, 6, 7)}) == 1


def test_own_text_flows_over_pages_and_loses_no_word(tmp_path):
    words = [f"word{n}" for n in range(1200)]
    (tmp_path / "story.txt").write_text("\r\n".join(words), "utf-8")
    (tmp_path / "book.toml").write_text(
        'pages = [{title = "Story", file = "story.txt"},'
        ' {title = "Thanks", text = "To all.", place = "back"}]\n'
        '[wording]\nbook_contents = "Inhalt"\nbook_solutions = "Lösungen"\n',
        "utf-8",
    )
    _, pdf = make(tmp_path / "out", config=tmp_path / "book.toml", trim="6x9")
    assert re.findall(r"word\d+", " ".join(map(text_of, pdf))) == words
    contents = text_of(pdf[2])
    assert contents.startswith("Inhalt Story 4") and "Lösungen" in contents
    assert f"How to play {page_with(pdf, '^How to play')}" in contents
    assert f"Thanks {page_with(pdf, 'To all')}" in contents


def test_worksheets_come_before_their_keys_with_nothing_else(tmp_path):
    result, pdf = make(tmp_path, worksheets=True, puzzles=3, paper="a4")
    assert ["Name" in text_of(page) for page in pdf] == [True] * 3 + [False] * 3
    assert pdf[0].get_size() == pytest.approx((595.28, 841.89), abs=0.01)
    assert len({str(grid_on(pdf[index], 10)[0]) for index in range(3)}) == 3
    assert result.preflight == () and not (tmp_path / "cover.pdf").exists()


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"size": 25, "large_print": True, "trim": "6x9", "puzzles": 3}, "puzzles 1–3: .*20 pt"),
        ({"size": 30, "solutions_per_page": 6, "trim": "5x8"}, "solution of puzzle 1: .*7 pt"),
        ({"title": "猫", "author": "犬"}, "(?s)title: .*猫.*author: .*犬"),
        ({"blurb": "Long. " * 3000}, "the blurb is too long"),
        ({"trim": "big"}, "not a width and height"),
        ({"trim": "148x210"}, "in inches"),
        ({"solutions_per_page": 3}, "not one of 1, 2, 4, 6"),
        ({"cover_colour": "teal"}, "six hex digits"),
        ({"cover_picture": __file__}, "PNG or JPEG"),
        ({"pages": [{"title": "Empty"}]}, "either a text or a file"),
        ({"pages": [{"file": "nowhere.txt"}]}, "cannot read nowhere.txt"),
        ({"paper": "a4"}, "it is for PDF worksheets"),
    ],
)
def test_what_cannot_be_printed_is_refused_before_any_solving(tmp_path, options, message):
    with pytest.raises(onceword.InputError, match=message):
        make(tmp_path / "out", **options)
    assert not (tmp_path / "out").exists()


def test_preflight_names_each_failure_and_strict_makes_it_status_1(cli):
    Image.new("RGB", (300, 300), "teal").save("small.png")
    command = ["book", "cat", "dog", "--trim", "9x12", "--cover-picture", "small.png", "-o", "out"]
    result = cli(*command)
    assert result.exit_code == 0
    for problem in "a trim of 9x12", "the least is 24: add 16 pages", "dpi, and the least is 300":
        assert problem in result.stderr
    assert cli(*command, "--strict").exit_code == 1


@pytest.mark.parametrize("paper", ["white", "cream"])
@pytest.mark.parametrize(
    ("trim", "white", "cream"),
    [
        ("5x8", 828, 776),
        ("8x10", 828, 776),
        ("8.25x6", 800, 750),
        ("8.25x8.25", 800, 750),
        ("8.5x8.5", 590, 550),
        ("8.5x11", 590, 550),
        ("8.27x11.69", 780, 730),
        ("8.4x11.5", 590, 550),
    ],
)
def test_preflight_knows_the_most_pages_of_each_trim_and_paper(trim, white, cream, paper):
    edition = edition_of({"trim": trim, "paper_colour": paper})
    most = white if paper == "white" else cream
    assert not list(check_format(edition, most))
    assert [failure.rule for failure in check_format(edition, most + 2)] == ["page count"]


@pytest.mark.parametrize(
    ("mark", "rules"),
    [
        (Text(100, 100, "small", 6.5, typeface=Typeface()), ["text size"]),
        (Line(100, 100, 200, 100, weight=0.5), ["line width"]),
        (Rect(Box(100, 100, 9, 9), fill=(240, 240, 240)), ["grey"]),
        (Text(20, 100, "in the gutter", 10, typeface=Typeface()), ["margins"]),
        (Text(580, 100, "off the edge", 10, typeface=Typeface()), ["margins"]),
        (Text(28, 100, "sound", 7, typeface=Typeface()), []),
    ],
)
def test_preflight_inspects_the_marks(mark, rules):
    failures = check_interior(edition_of({}), [Page(612, 792, [mark])])
    assert [failure.rule for failure in failures] == rules


@pytest.mark.parametrize("rules", [{"wrap": True}, {"directions": "any"}])
def test_a_legend_does_not_shrink_the_list_beside_a_grid(rules):
    puzzle = onceword.generate(theme="animals", size=15, count=16, seed=1, **rules)
    printed = Printed(edition_of({"puzzles_per_page": 2}), [BookPuzzle(number=1, puzzle=puzzle)])
    assert printed.pages.panels("puzzle")[0].list_size >= 9
