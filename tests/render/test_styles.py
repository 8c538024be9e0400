"""Styles: every page is sound in each, and a user's own is read like a config."""

import json
import shutil
import tomllib
from dataclasses import replace
from itertools import combinations
from pathlib import Path

import pypdfium2 as pdfium
import pytest
from PIL import Image, ImageOps

import onceword
from onceword.books.pages.preflight import extent_of
from onceword.books.printing import Printed, edition_for
from onceword.render.book_puzzle import BookPuzzle
from onceword.render.drawing import Letters, Picture, Stamp, Text
from onceword.spec.book import book_spec

STYLES = ["classic", "modern", "kids", "clear", "plain"]
SMALL = {"theme": "pets", "size": 8, "count": 5, "puzzles": 2, "seed": 1, "jobs": 1}
FACT = "A cat's purr <b>heals</b> bones, they say."
LONG = "Ferris wheel,Cotton candy,Blue ribbon,Livestock barn,Tractor pull,Mother's jam".split(",")  # noqa: SIM905
STORED = Path(__file__).parents[1] / "books" / "stored"


@pytest.fixture(scope="module")
def puzzles():
    made = [
        onceword.generate(LONG, title="A Day at the County Fair, and the Long Drive Home", seed=1),
        onceword.generate(theme="pets", shape="heart", seed=1),
        onceword.generate(["λύκος", "αλεπού"], title="Ζώα", wrap=True, seed=1),
        onceword.generate(["אריה", "נמר"], title="חיות", seed=1),
    ]
    return [BookPuzzle(number=n, puzzle=p, section="AB"[n > 2]) for n, p in enumerate(made, 1)]


def printed(entries, **options):
    return Printed(edition_for(book_spec(options), "Sunday Word Search"), entries)


def texts(folder):
    pdf = pdfium.PdfDocument((folder / "book.pdf").read_bytes())
    return [" ".join(page.get_textpage().get_text_range().split()) for page in pdf]


def overlap(one, other):
    across = min(one.right, other.right) - max(one.x, other.x)
    return min(across, min(one.bottom, other.bottom) - max(one.y, other.y)) > 0.5


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize(
    "options", [{"trim": "6x9", "fact": FACT, "bleed": True}, {"large_print": True}]
)
def test_nothing_overlaps_or_leaves_the_margins(puzzles, style, options):
    book = printed(puzzles, style=style, **options)
    pages = list(book.pages)
    assert [f.problem for f in book.preflight(pages) if f.rule != "page count"] == []
    for page in pages:
        marks = [m for m in page.marks if isinstance(m, Text | Letters | Stamp | Picture)]
        for one, other in combinations(marks, 2):
            assert not overlap(extent_of(one), extent_of(other)), (one, other)


@pytest.mark.parametrize("style", STYLES)
def test_a_book_passes_by_folder_and_alone_and_another_style_remakes_nothing(tmp_path, style):
    onceword.book(tmp_path / "b", format="json", **SMALL)
    book = onceword.book(tmp_path / "b", style=style, fact="CAT DOG\nHEN", **SMALL)
    assert (book.kept, book.remade) == (2, ())
    shutil.copy(tmp_path / "b/book.pdf", tmp_path)
    for source in "b", "book.pdf":
        report = onceword.check(tmp_path / source, expect=2)
        assert (report.status, report.findings) == (0, ())
        assert [(each.rows, each.words) for each in report.puzzles] == [(8, 5)] * 2


def test_a_new_book_is_classic_and_one_from_before_styles_stays_plain(tmp_path):
    onceword.book(tmp_path / "new", **SMALL)
    assert b"Baskerville" in (tmp_path / "new/book.pdf").read_bytes()
    shutil.copytree(STORED / "sections", tmp_path / "old")
    old, config = tmp_path / "old/book", tmp_path / "old/book.toml"
    (old / "book.pdf").write_bytes(b"%PDF as the first release left it")
    for style in None, "classic", None:
        onceword.book(old, config=config, format="pdf", style=style, jobs=1)
        assert (b"Baskerville" in (old / "book.pdf").read_bytes()) == bool(style)


def test_a_page_shows_one_number(tmp_path):
    onceword.book(tmp_path, **SMALL)
    assert texts(tmp_path)[5].startswith("Puzzle 2 Pets ")
    assert "Pets 2" not in " ".join(texts(tmp_path)[3:])
    assert json.loads((tmp_path / "puzzles/0002.json").read_text())["title"] == "Pets 2"


def test_a_fact_belongs_to_its_section(tmp_path):
    onceword.book(tmp_path, sections=[{"fact": FACT}, {}], **SMALL)
    told = [page for page in texts(tmp_path) if "Did you know?" in page]
    assert len(told) == 1 and "A cat’s purr <b>heals</b>" in told[0]


@pytest.mark.parametrize("style", STYLES)
def test_ornament_gives_way_before_a_page_is_refused(style):
    puzzle = onceword.generate(theme="food", size=20, count=24, seed=1)
    book = printed([BookPuzzle(number=1, puzzle=puzzle)], style=style, letter_size=21.5)
    assert book.pages.panels("puzzle")[0].letter_size >= 21.5
    assert any(note.option == "style" for note in book.notes()) == (style not in ("plain", "clear"))


@pytest.mark.parametrize("style", STYLES)
def test_large_print_has_two_keys_a_page_and_letters_over_26_points(style):
    puzzle = onceword.generate(theme="food", size=15, count=20, directions="all", seed=1)
    book = printed([BookPuzzle(number=1, puzzle=puzzle)], style=style, large_print=True)
    assert (book.pages.solutions_per_page, book.solution_size) == (2, 16)
    assert book.pages.panels("puzzle")[0].letter_size >= (22 if style == "kids" else 26)


def test_with_bleed_the_page_grows_and_its_band_reaches_the_edges(tmp_path):
    onceword.book(tmp_path, style="modern", bleed=True, trim="6x9", **SMALL)
    pdf = pdfium.PdfDocument((tmp_path / "book.pdf").read_bytes())
    assert {page.get_size() for page in pdf} == {(441, 666)}
    ink = ImageOps.invert(pdf[4].render(grayscale=True).to_pil().convert("L")).getbbox()
    assert ink[:3] == (0, 0, 441)
    assert onceword.check(tmp_path).status == 0


@pytest.mark.parametrize(("words", "leftward"), [(["cat", "dog"], False), (["אריה", "נמר"], True)])
def test_a_right_to_left_book_has_its_gutter_on_the_right(words, leftward):
    entry = BookPuzzle(number=1, puzzle=onceword.generate(words, seed=1))
    pages = printed([entry, replace(entry, number=2)], style="plain", trim="5x8").pages
    odd, even = (next(m.x for m in pages[at].marks if isinstance(m, Letters)) for at in (4, 5))
    assert (odd < even) == leftward and odd != even


def test_a_picture_of_too_few_pixels_fails_preflight(tmp_path):
    Image.new("RGB", (40, 40), "red").save(tmp_path / "dot.png")
    book = onceword.book(tmp_path / "b", picture=tmp_path / "dot.png", **SMALL)
    assert any("under 300 dpi on page 1" in failure for failure in book.preflight)


@pytest.mark.parametrize("format", ["pdf", "svg"])
def test_a_printed_style_is_that_style_until_it_is_edited(cli, format):
    puzzle, text = onceword.generate(theme="pets", seed=1), cli("styles", "kids").stdout
    Path("mine.toml").write_text(text)
    same = onceword.dumps(puzzle, format=format, style="KIDS")
    assert onceword.dumps(puzzle, format=format, style="mine.toml") == same
    assert tomllib.loads(text)["page"]["border"]
    Path("mine.toml").write_text(text.replace("border = true", "border = false"))
    assert onceword.dumps(puzzle, format=format, style="mine.toml") != same


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("[grid]\n\nletter = 0.5", "line 3: letter: there is no such option; did you mean letters"),
        ("[grid]\nletters = 5", "line 2: letters: 5 is above the greatest value, 0.8"),
        ("[colors]\naccent = '#000000'", "line 1: a style has no 'colors'; did you mean colours"),
        ("[colours]\naccent = 'red'", "line 2: accent: 'red' is not a colour"),
        ("[title]\nfont = 'Comic Sans'", "line 2: font: 'Comic Sans' is no font file"),
        ("[title]\nfont = 'gone.ttf'", "line 2: font: 'gone.ttf' is no font file in"),
        ("[list]\nblocklist = true", "line 2: blocklist: there is no such option"),
        ("[colours]\naccent = '#ffffff'", "line 2: accent: #ffffff is too pale"),
        ("[colours]\nquiet = '#cccccc'", "line 2: quiet: #cccccc is too pale"),
        ("title = 'Mine'", "line 1: write title as a table"),
    ],
)
def test_a_faulty_style_is_named_with_its_line(cli, text, cause):
    Path("mine.toml").write_text(text)
    result = cli("generate", "cat", "--style", "mine.toml", "-o", "p.pdf")
    assert result.exit_code == 2 and cause in result.stderr


def test_a_fact_that_crowds_out_the_grid_is_named(puzzles):
    with pytest.raises(onceword.InputError, match="use a shorter --fact"):
        onceword.dumps(puzzles[2].puzzle, format="svg", paper="a4", fact="Cats purr. " * 1500)


def test_a_sheet_that_sheds_its_border_says_so(tmp_path):
    puzzle = onceword.generate(["cat"], size=14, seed=1)
    look = {"style": "kids", "paper": "letter"}
    assert not onceword.save(puzzle, tmp_path / "p.pdf", **look)
    (note,) = onceword.save(puzzle, tmp_path / "p.pdf", letter_size=30, **look)
    assert note.option == "style"


def test_a_fact_is_no_larger_than_a_crowded_list():
    puzzle = onceword.generate(theme="countries", count=36, size=24, seed=1)
    edition = edition_for(book_spec({"trim": "6x9", "fact": "Whales sing. " * 12}))
    pages = Printed(edition, [BookPuzzle(number=1, puzzle=puzzle)]).pages
    marks = pages[pages.index_of("puzzle")].marks
    fact = {mark.size for mark in marks if isinstance(mark, Text) and "Whales" in mark.text}
    assert max(fact) <= pages.panels("puzzle")[0].list_size + 0.5


def test_the_foot_shows_on_a_dark_bleeding_border(tmp_path, puzzles):
    (style := tmp_path / "s.toml").write_text("[colours]\ntint='#202060'\n[page]\nborder=true")
    pages = Printed(edition_for(book_spec({"style": style, "bleed": True})), puzzles[:1]).pages
    index = pages.index_of("puzzle")
    *_, foot = (m for m in pages[index].marks if isinstance(m, Text) and m.text == str(index + 1))
    assert foot.colour == (255, 255, 255)
