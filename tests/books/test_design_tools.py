"""A book as slides and as assets: what the files hold, and how they share the folder."""

import csv
import json
from itertools import chain
from pathlib import Path
from xml.etree import ElementTree

import pypdfium2 as pdfium
import pytest
from fontTools.ttLib import TTFont
from PIL import Image
from pptx import Presentation

import onceword

PETS = ["cat", "dog", "owl"]
AWKWARD = {"caption": "=1+1", "fact": "<b>Owls</b> & co", "title": "@home"}


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def build(format, folder="b", words=PETS, **options):
    usual = {"puzzles": 2, "size": 5, "seed": 1, "jobs": 1}
    small = {} if options.get("worksheets") or format in ("html", "json") else {"trim": "5x8"}
    return onceword.book(folder, words, format=format, **usual | small | options)


def names(folder):
    return sorted(file.name for file in Path(folder).iterdir())


def texts(slide):
    return [shape.text_frame.text for shape in slide.shapes if shape.has_text_frame]


def grids(slide):
    boxes = (shape.text_frame.text for shape in slide.shapes if shape.name == "Grid")
    return [[row.split("\t")[1:] for row in box.split("\n")] for box in boxes]


def stored_grid(number):
    return [list(row) for row in onceword.load(f"b/puzzles/{number:04}.json").grid]


def merged():
    with Path("b/assets/merge.csv").open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def test_slides_are_the_pages_of_the_pdf_as_text_that_stays_text():
    build("pdf", **AWKWARD)
    build("pptx", **AWKWARD)
    deck, pdf = Presentation("b/book.pptx"), pdfium.PdfDocument("b/book.pdf")
    assert (deck.slide_width.inches, deck.slide_height.inches) == (5, 8)
    for slide, page in zip(deck.slides, pdf, strict=True):
        printed = page.get_textpage().get_text_range()
        assert sorted("".join("".join(texts(slide)).split())) == sorted("".join(printed.split()))
    first = next(slide for slide in deck.slides if grids(slide))
    assert grids(first) == [stored_grid(1)]
    assert {"=1+1", "<b>Owls</b> & co"} <= set("\n".join(texts(first)).split("\n"))
    assert len(first.shapes) < 25
    bold = TTFont("b/fonts/LibreBaskerville-Bold.ttf")
    assert [bold["name"].getDebugName(n) for n in (1, 2)] == ["Libre Baskerville", "Bold"]
    assert (bold["OS/2"].usWeightClass, "fvar" in bold) == (700, False)
    assert onceword.check(Path("b")).ok


def test_a_letter_of_a_slide_stands_where_the_pdf_has_it():
    build("pdf", worksheets=True)
    build("pptx", worksheets=True)
    slides = Presentation("b/book.pptx").slides
    assert (len(slides), Path("b/cover.pptx").exists()) == (4, False)
    [box] = (shape for shape in slides[0].shapes if shape.name == "Grid")
    stop = int(box.element.xpath(".//a:tab/@pos")[4])
    x, top = (box.left + stop) / 12700, 792 - box.top.pt
    text = pdfium.PdfDocument("b/book.pdf")[0].get_textpage()
    assert text.get_text_bounded(x - 2, top - 30, x + 2, top - 15).strip() == stored_grid(1)[0][4]


def test_a_right_to_left_line_is_marked_so_and_a_grid_is_not():
    build("pptx", words=["שלום", "ילד"], worksheets=True, puzzles=1)
    shapes = Presentation("b/book.pptx").slides[0].shapes
    ways = {shape.name: set(shape.element.xpath(".//a:pPr/@rtl")) for shape in shapes}
    assert (ways["ילד"], ways["Grid"]) == ({"1"}, {"0"})


@pytest.mark.parametrize("format", ["pptx", "assets"])
def test_the_same_input_gives_the_same_bytes_and_a_folder_that_checks(format):
    for folder in "ab":
        build(format, folder, puzzles=1)
    assert Path("a/manifest.json").read_bytes() == Path("b/manifest.json").read_bytes()
    assert onceword.check(Path("b")).ok


def test_assets_are_bare_transparent_grids_and_a_row_of_text_for_each():
    build("assets", **AWKWARD)
    one, two = merged()
    assert [one[key] for key in ("number", "words", "list_3")] == ["1", "cat, dog, owl", "owl"]
    assert (one["caption"], one["fact"], one["book"]) == ("'=1+1", AWKWARD["fact"], "'@home")
    files = [row[key] for row in (one, two) for key in row if key.endswith(("_png", "_svg"))]
    assert names("b/assets") == sorted([*files, "merge.csv", "merge-indesign.txt"])
    puzzle, solution = (Image.open(f"b/assets/0002-{kind}.png") for kind in ("puzzle", "solution"))
    assert (round(puzzle.info["dpi"][0]), puzzle.size) == (300, solution.size)
    assert (puzzle.getpixel((0, 0))[3], puzzle.getchannel("A").getextrema()) == (0, (0, 255))
    svg = ElementTree.parse("b/assets/0002-puzzle.svg")
    assert [text.text for text in svg.findall(".//{*}text")] == [*chain(*stored_grid(2))]
    assert not svg.findall(".//{*}rect")
    assert abs(float(svg.getroot().get("width")[:-2]) / 72 * 300 - puzzle.width) < 1.1
    header, row, _ = Path("b/assets/merge-indesign.txt").read_text("utf-16").splitlines()
    fields = dict(zip(header.split("\t"), row.split("\t"), strict=True))
    assert (fields["@puzzle_png"], fields["caption"]) == ("0001-puzzle.png", "=1+1")


@pytest.mark.parametrize("option", [{"author": "Me"}, {"bleed": True}, {"cover_color": "#102030"}])
def test_what_assets_do_not_show_is_refused(option):
    with pytest.raises(onceword.InputError, match="has no effect on assets"):
        build("assets", **option)


def test_an_edited_deck_is_kept_when_it_is_made_again_and_when_it_is_stale():
    def edit(title):
        deck = Presentation("b/book.pptx")
        deck.core_properties.title = title
        deck.save("b/book.pptx")

    build("pptx")
    edit("First")
    build("html")
    assert Presentation("b/book.pptx").core_properties.title == "First"
    assert any("kept as book.yours.pptx" in note for note in build("pptx").notes)
    edit("Second")
    build("json", puzzles=1)
    kept = [Presentation(f"b/book.yours{n}.pptx").core_properties.title for n in ("", "-2")]
    assert kept == ["First", "Second"]
    assert not {"book.pptx", "cover.pptx", "fonts"} & set(names("b"))


def test_assets_of_a_puzzle_that_is_gone_go_but_the_users_files_stay():
    build("assets")
    Path("b/assets/logo.png").write_text("mine")
    Path("b/assets/0002-puzzle.svg").write_text("recoloured")
    build("assets", puzzles=1)
    assert [name for name in names("b/assets") if "0002" in name] == ["0002-puzzle.yours.svg"]
    assert "0002-solution.png" in names("b/earlier/1/assets")
    notes = build("json", puzzles=1, seed=2).notes
    assert names("b/assets") == ["0002-puzzle.yours.svg", "logo.png"]
    assert sum("is removed" in note for note in notes) == 1


def test_formats_share_a_folder_until_a_setting_makes_one_stale():
    def formats():
        return set(json.loads(Path("b/manifest.json").read_text())["outputs"])

    build("assets", puzzles=1)
    for format in ("pptx", "pdf"):
        build(format, puzzles=1, author="Me")
    assert formats() == {"assets", "pptx", "pdf"}
    build("pdf", puzzles=1, author="You")
    assert (formats(), Path("b/book.pptx").exists()) == ({"assets", "pdf"}, False)


def test_a_folder_may_be_named_as_its_style():
    for _ in range(2):
        made = build("pdf", "kids", style="kids", puzzles=1)
    assert made.kept == 1


@pytest.mark.parametrize(("before", "after"), [(1, 51), (51, 1)])
def test_other_numbers_make_another_formats_files_stale(before, after):
    build("assets", puzzles=1, first_number=before)
    build("json", puzzles=1, first_number=before)
    assert f"{before:04}-puzzle.svg" in names("b/assets")
    build("json", puzzles=1, first_number=after)
    assert not Path("b/assets").exists()


def test_check_vouches_for_no_asset_that_is_edited_or_gone():
    onceword.book("b", ["cat"], puzzles=2, format="assets", trim="4x6", jobs=1)
    first, second = sorted(Path("b/assets").glob("*-solution.svg"))
    second.write_bytes(first.read_bytes())
    assert onceword.check(Path("b")).status == 2
    second.unlink()
    assert onceword.check(Path("b")).status == 1
