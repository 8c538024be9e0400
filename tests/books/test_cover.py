"""Covers: the drawn one in each style, and the publisher's own."""

import shutil
from dataclasses import replace
from functools import cache
from itertools import product
from pathlib import Path

import pypdfium2 as pdfium
import pytest
from PIL import Image

import onceword
from onceword.books.cover.faces import Faces
from onceword.books.cover.preflight import check_cover
from onceword.books.printing import Printed, edition_for
from onceword.catalog.wording import Wording
from onceword.render.book_puzzle import BookPuzzle
from onceword.render.drawing import Capsule, Circle, Letters, Page, Picture, Rect, Text
from onceword.render.lettering import Lettering
from onceword.render.titles import book_title
from onceword.render.typeface import Typeface
from onceword.spec.book import book_spec
from onceword.spec.style import style_names

PETS = ("cat", "dog", "hen", "mouse")
LONG = "The Ultimate LARGE PRINT Book of word searches for Adults and Seniors"
BOOK = ("book", "cat", "dog", "--size", "5", "--seed", "1", "--jobs", "1", "--trim", "5x8")


@cache
def puzzle_of(words=PETS, **options):
    return onceword.generate(list(words), **{"size": 8, "seed": 1} | options)


def edition_of(options):
    return edition_for(book_spec(options), options.get("title", ""))


def printed_of(puzzles=None, **options):
    entries = [BookPuzzle(number=n, puzzle=p) for n, p in enumerate(puzzles or [puzzle_of()], 1)]
    return Printed(edition_of(options), entries)


def text_of(page):
    return " ".join(page.get_textpage().get_text_range().split())


def marks_of(printed, kind):
    return [mark for mark in printed.cover.page().marks if isinstance(mark, kind)]


def said(printed):
    return " ".join(mark.text for mark in marks_of(printed, Text))


def art_of(printed):
    """The rows of letters on the front, and what each capsule among them spells."""
    layers = marks_of(printed, Letters)
    x, y, cell = layers[0].x, layers[0].y, layers[0].cell
    rows = [
        ["".join(filter(None, inks)) for inks in zip(*row, strict=True)]
        for row in zip(*(layer.rows for layer in layers), strict=True)
    ]
    marked = []
    for each in marks_of(printed, Capsule):
        if each.radius < cell / 2 and y < each.y1 < y + cell * len(rows):
            r1, r2 = (int((end - y) / cell) for end in (each.y1, each.y2))
            c1, c2 = (int((end - x) / cell) for end in (each.x1, each.x2))
            n = max(abs(r2 - r1), abs(c2 - c1))
            cells = ((r1 + (r2 - r1) * k // n, c1 + (c2 - c1) * k // n) for k in range(n + 1))
            marked.append("".join(rows[r][c] for r, c in cells))
    return rows, marked


def is_piece_of(rows, grid):
    return any(
        [list(row[c : c + len(rows[0])]) for row in grid[r : r + len(rows)]] == rows
        for r, c in product(range(len(grid)), range(len(grid[0])))
    )


def brightness(colour):
    parts = [p / 12.92 if p <= 0.04045 else ((p + 0.055) / 1.055) ** 2.4 for p in colour]
    return 0.05 + 0.2126 * parts[0] + 0.7152 * parts[1] + 0.0722 * parts[2]


@pytest.mark.parametrize(
    ("count", "colour", "thickness"), [(20, "white", 0.002252), (90, "cream", 0.0025)]
)
def test_cover_is_a_full_wrap_with_spine_text_only_when_thick(count, colour, thickness):
    puzzle = onceword.generate(["cat", "dog"], size=8, seed=1)
    entries = [BookPuzzle(number=n + 1, puzzle=puzzle) for n in range(count)]
    settings = {"trim": "6x9", "paper_colour": colour, "title": "Pets", "blurb": "Buy me."}
    printed = Printed(edition_of(settings), entries)
    pages = len(printed.pages)
    (cover,) = pdfium.PdfDocument(printed.cover.pdf(()))
    size = 72 * (12.25 + pages * thickness), 72 * 9.25
    assert cover.get_size() == pytest.approx(size, abs=0.01)
    assert "Buy me." in text_of(cover)
    assert text_of(cover).count("Pets") == 2 + (pages > 79)


def test_preflight_keeps_cover_text_from_the_edges_and_the_barcode():
    edition = edition_of({})
    faces, safe = Faces.of(edition, 100), Text(100, 100, "x", 12, typeface=Typeface())
    x, y = faces.barcode.centre
    marks = [safe, replace(safe, x=15), replace(safe, x=x, y=y), replace(safe, x=faces.spine.x)]
    cover = Page(faces.sheet.width, faces.sheet.height, marks)
    assert [failure.rule for failure in check_cover(edition, cover, 100)] == ["cover"] * 3


@pytest.mark.parametrize("style", style_names())
def test_each_style_keeps_a_long_title_whole_and_within_the_rules(style):
    printed = printed_of(style=style, trim="5x8", title=LONG, author="A. Setter", large_print=True)
    assert not list(printed.cover.failures())
    assert said(printed).count(LONG) == 2
    lines = [mark.text for mark in marks_of(printed, Text)]
    assert not [line for line in lines if line.endswith(("LARGE", " word")) or line == "word"]


def test_a_title_keeps_the_phrases_of_its_wording_at_any_width():
    wording = Wording({"book_unbroken": "sopa de letras"})
    for width in range(100, 400, 20):
        blocks = book_title(
            "Mi Gran Sopa de Letras", Lettering(Typeface(), 60), width, 900, 9, wording
        )
        box = Faces.of(edition_of({}), 24).front
        assert any("Sopa de Letras" in block.marks(box)[0].text for block in blocks)


@pytest.mark.parametrize("style", style_names())
@pytest.mark.parametrize("colour", [None, "#777777", "#ffffff"])
def test_text_is_easy_to_read_on_any_colour(style, colour):
    printed = printed_of(style=style, cover_colour=colour, author="Ann", large_print=True)
    page = printed.cover.page()
    assert not colour or page.marks[0].fill == tuple(bytes.fromhex(colour[1:]))
    for index, text in enumerate(page.marks):
        if isinstance(text, Text):
            *_, ground = (
                mark.fill
                for mark in page.marks[:index]
                if isinstance(mark, Rect)
                and mark.fill
                and mark.box.x <= text.x <= mark.box.right
                and mark.box.y <= text.y <= mark.box.bottom
            )
            ground = page.marks[index - 1].fill if text.text == "Large print" else ground
            dim, bright = sorted(brightness([p / 255 for p in c]) for c in (text.colour, ground))
            assert bright / dim >= 4.5, text.text


@pytest.mark.parametrize("style", style_names())
def test_a_picture_takes_the_place_of_the_letters(style, tmp_path):
    Image.new("RGB", (40, 40), "red").save(tmp_path / "a.png")
    printed = printed_of(style=style, cover_picture=tmp_path / "a.png")
    assert (len(marks_of(printed, Picture)), marks_of(printed, Letters)) == (1, [])


@pytest.mark.parametrize("style", ["classic", "modern"])
@pytest.mark.parametrize(
    "options",
    [{"shape": "ring", "size": 15}, {"shape": "star", "size": 17}, {"size": "3x5"}, {"wrap": True}],
)
def test_the_art_is_a_full_rectangle_of_the_grid_with_real_words(style, options):
    puzzle = puzzle_of(PETS[:3], **options)
    rows, marked = art_of(printed_of([puzzle], style=style))
    assert all(map(all, rows)) and is_piece_of(rows, puzzle.grid)
    assert marked and set(marked) <= {word.letters for word in puzzle.words}


def test_the_cover_puzzle_is_the_art_and_a_sample():
    puzzles = [puzzle_of(), puzzle_of(seed=2), puzzle_of(seed=3), puzzle_of(seed=4)]
    for number in (2, 4):
        printed, grid = printed_of(puzzles, cover_puzzle=number), puzzles[number - 1].grid
        assert is_piece_of(art_of(printed)[0], grid)
        added = printed.cover.page(printed.pages).marks[len(printed.cover.page().marks) :]
        first = next(mark for mark in added if isinstance(mark, Letters))
        assert tuple(map(tuple, first.rows)) == grid
    with pytest.raises(onceword.InputError, match="--cover-puzzle from 1 to 4"):
        printed_of(puzzles, cover_puzzle=5)


def test_bullets_align_and_take_the_place_of_the_facts():
    blurb = f"Good fun.\n- Fine\n\n* Two {'and more ' * 12}\n• Three\n\n-5 degrees outside"
    printed = printed_of(blurb=blurb, style="classic")
    items = [m for m in marks_of(printed, Text) if m.text.startswith(("Fine", "T", "and", "more"))]
    assert len(items) > 3 and len({(mark.x, mark.align) for mark in items}) == 1
    dots = [dot.x for dot in marks_of(printed, Circle)]
    assert dots == dots[:1] * 3
    assert "-5 degrees" in said(printed) and "proved" not in said(printed)


def test_the_facts_are_those_of_this_book():
    printed = printed_of([puzzle_of()] * 3, large_print=True)
    size = int(printed.pages.panels("puzzle")[0].letter_size)
    for fact in "3 word search puzzles", f"letters of {size} pt", "just once":
        assert fact in said(printed)
    nested = said(printed_of([puzzle_of(("snow", "snowman"))]))
    assert "just once" not in nested and "Large print" not in nested
    assert "Full solutions" not in said(printed_of(language="de", blurb="Viel Spaß."))


@pytest.mark.parametrize("style", style_names())
def test_samples_keep_off_the_barcode_and_give_way_to_a_long_blurb(style):
    def papers(blurb):
        printed = printed_of([puzzle_of()] * 2, style=style, trim="5x8", blurb=blurb)
        added = printed.cover.page(printed.pages).marks[len(printed.cover.page().marks) :]
        faces = Faces.of(edition_of({"trim": "5x8"}), len(printed.pages))
        boxes = {mark.box for mark in added if isinstance(mark, Rect)}
        assert all(box.bottom < faces.barcode.y and box.right < faces.spine.x for box in boxes)
        return [box for box in boxes if box.height / box.width == pytest.approx(8 / 5)]

    assert len(papers("Short.")) == 3
    assert papers("Many happy hours of puzzles. " * 65) == []


def test_a_right_to_left_book_has_its_front_on_the_left():
    puzzle = puzzle_of(("חתול", "כלב"), language="he")
    printed = printed_of([puzzle], language="he")
    faces = Faces.of(edition_of({"language": "he"}), len(printed.pages))
    assert marks_of(printed, Letters)[0].x < faces.spine.x < faces.barcode.x
    assert faces.barcode.right < faces.back.centre[0]
    assert not list(printed.cover.failures())


def own_pdf(path, width, height, pages=1):
    document = pdfium.PdfDocument.new()
    for _ in range(pages):
        document.new_page(72 * width, 72 * height)
    document.save(path)


@pytest.mark.parametrize(
    ("name", "size", "problem"),
    [
        ("a.pdf", (0, 8.25), None),
        ("a.pdf", (0.03, 8.25), "does not fit"),
        ("a.pdf", (0, 8), "8.000 inches, which does not fit"),
        ("a.pdf", (0, 8.25, 2), "has 2 pages"),
        ("a.png", (0, 2475), None),
        ("a.png", (0, 825), "prints at 100 dpi"),
        ("a.png", (0.2, 825), "825 pixels, which does not fit"),
    ],
)
def test_your_own_cover_is_held_to_the_size_of_the_book(tmp_path, name, size, problem):
    path, (extra, height, *pages) = tmp_path / name, size
    width = 10.25 + len(printed_of(trim="5x8").pages) * 0.002252
    if name == "a.pdf":
        own_pdf(path, width + extra, height, *pages)
    else:
        Image.new("1", (round((width + extra) * height / 8.25), height)).save(path)
    cover = printed_of(trim="5x8", cover_wrap=path).cover
    failures = list(cover.failures())
    assert [problem in each.problem for each in failures] == [True] * bool(problem)
    if problem and not pages:
        assert f"{width:.3f} × 8.250 inches" in failures[0].remedy
        assert f"{int(width * 300) + 1}×2475 pixels" in failures[0].remedy
        (page,) = pdfium.PdfDocument(cover.pdf(()))
        shown = (width + extra, height if name == "a.pdf" else 8.25)
        assert page.get_size() == pytest.approx([72 * side for side in shown], abs=0.5)


def test_your_own_cover_is_used_and_never_harmed(cli):
    cli(*BOOK, "--trim", "6x9", "-o", "other")
    cli(*BOOK, "-o", "b")
    mine = Path(shutil.copy("other/cover.pdf", "b/cover.pdf")).read_bytes()
    assert "also an input" in cli(*BOOK, "--cover-wrap", "b/cover.pdf", "-o", "b").stderr
    Path("b/cover.pdf").rename("b/mine.pdf")
    command = (*BOOK, "--cover-wrap", "b/mine.pdf", "-o", "b", "--strict")
    tried, made = cli(*command, "--dry-run"), cli(*command)
    assert (tried.exit_code, made.exit_code) == (1, 1)
    assert "does not fit" in tried.stdout and "does not fit" in made.stderr
    assert Path("b/cover.pdf").read_bytes() == Path("b/mine.pdf").read_bytes() == mine
    report = onceword.check("b")
    assert (report.status, [note.kind for note in report.notes]) == (0, ["print"])
    assert "has no effect with --cover-wrap" in cli(*command, "--blurb", "Hello").stderr


def test_check_allows_for_the_bleed_of_the_pages(cli):
    cli(*BOOK, "--bleed", "-o", "b")
    assert pdfium.PdfDocument("b/book.pdf")[0].get_size() == (369, 594)
    assert onceword.check("b").status == 0
