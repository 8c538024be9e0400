"""Pages are written as PDF, SVG and PNG, and read back."""

import io
import re
import unicodedata
from dataclasses import replace
from itertools import combinations
from pathlib import Path
from xml.etree import ElementTree

import pymupdf_fonts
import pypdfium2
import pytest
from PIL import Image

import onceword
from onceword import InputError
from onceword.core.puzzle import PlacedWord, Puzzle
from onceword.core.rules import Rules
from onceword.render.blocks import DoesNotFit
from onceword.render.drawing import Box, Capsule, Circle, Letters, Text, ungrouped
from onceword.render.masthead import Titles
from onceword.render.panel import Sizes, puzzle_panel, solution_panel
from onceword.render.view import view_for
from onceword.spec.look import LookSpec

BOX = Box(40, 40, 350, 560)
VIEW = view_for(LookSpec(), "en")
PETS = Puzzle(
    title="Pets",
    grid=tuple(map(tuple, ["CATXQ", "DOGZV", "EMUJK", "WYBFH"])),
    words=(
        PlacedWord("dog", "DOG", 1, 0, (0, 1), clue="It barks"),
        PlacedWord("cat", "CAT", 0, 0, (0, 1)),
        PlacedWord("emu", "EMU", 2, 0, (0, 1), secret=True),
    ),
)


def square(side, *words, **fields):
    placed = [PlacedWord(w, "ABC", 0, 0, (0, 1)) if isinstance(w, str) else w for w in words]
    return Puzzle(grid=(("A",) * side,) * side, words=tuple(placed), **fields)


def pages(puzzle, **options):
    return pypdfium2.PdfDocument(onceword.dumps(puzzle, format="pdf", **options))


def texts(puzzle, **options):
    return [page.get_textpage().get_text_range() for page in pages(puzzle, **options)]


def of_kind(kind, panel, box=BOX):
    return [mark for mark in ungrouped(panel.marks(box)) if isinstance(mark, kind)]


def test_the_grid_and_the_sorted_list_are_read_back():
    front, key = texts(PETS, solution=True)
    assert "".join(front.split()) == "PetsCATXQDOGZVEMUJKWYBFHcatdog"
    assert "emu (secret): row 3, column 1; right" in key


def test_letters_are_centred_in_square_cells():
    page = pages(replace(PETS, title=""), list="none")[0].get_textpage()
    centres = {}
    for index in range(page.count_chars()):
        left, bottom, right, _ = page.get_charbox(index, loose=True)
        centres.setdefault(page.get_text_range(index, 1), ((left + right) / 2, bottom))
    pitch = centres["C"][1] - centres["D"][1]
    for r, row in enumerate(PETS.grid):
        for c, letter in enumerate(row):
            expected = centres["C"][0] + c * pitch, centres["C"][1] - r * pitch
            assert centres[letter] == pytest.approx(expected, abs=0.6)


@pytest.mark.parametrize("format", ["pdf", "svg", "png"])
def test_the_same_puzzle_gives_the_same_bytes(format):
    assert onceword.dumps(PETS, format=format) == onceword.dumps(PETS, format=format)


def test_a_pdf_embeds_its_fonts_and_holds_nothing_that_a_printer_refuses():
    data = onceword.dumps(PETS, format="pdf", solution=True)
    assert data.count(b"/Type0") == data.count(b"/FontFile2") == 2
    assert not re.search(rb"/(Annots|Outlines|ExtGState|SMask|CreationDate)", data)


@pytest.mark.parametrize(
    "word", ["crêpe", "office", "θάλασσα", "привет", "שָׁלוֹם", "سلام", "किताब", "น้ำแข็ง"]
)
def test_each_script_is_read_back(word):
    read = texts(square(3, word))[0]
    assert unicodedata.normalize("NFC", word) in unicodedata.normalize("NFC", read)


@pytest.mark.parametrize(
    ("typed", "seen"),
    [
        ("אב 12 ג", "ג 12 בא"),
        ("abc (אב) גד", "abc (בא) דג"),
        ("אב abc (x) גד", "דג abc (x) בא"),
        ("سل 12 (Zoo)", ")Zoo( 12 لس"),
        ("אב \u2066a b\u2069 ג", "ג a b בא"),
    ],
)
def test_mixed_directions_stand_in_the_order_of_the_unicode_rules(typed, seen):
    """Each glyph keeps the text that was typed, even a bracket that is drawn mirrored."""
    glyphs = VIEW.typeface.shape(typed).glyphs
    assert re.sub("[\u2066\u2069]", "", "".join(glyph.text for glyph in glyphs)) == seen


@pytest.mark.parametrize(
    ("kind", "shown"), [("clues", "It barks (3)"), ("lengths", "3 letters"), ("none", "find: 2")]
)
def test_other_lists_keep_the_words_for_the_key(kind, shown):
    front, hints, key = texts(PETS, list=kind, hints="starts", solution=True)
    assert shown in front
    assert "row 2, column 1" in hints
    assert "dog" in key
    assert "dog" not in front + hints


def test_users_text_stays_text_in_svg():
    title = '<b>&"</text><script>'
    root = ElementTree.fromstring(onceword.dumps(replace(PETS, title=title), format="svg"))
    assert title in [text.text for text in root.iterfind(".//{*}text")]
    assert not root.findall(".//{*}script")


def test_a_worksheet_has_its_paper_and_a_name_line():
    assert pages(PETS, paper="letter")[0].get_size() == (612, 792)
    assert "Name" in texts(PETS, paper="a4")[0]
    assert "Name" not in texts(PETS, paper="a4", name_line=False)[0]
    image = Image.open(io.BytesIO(onceword.dumps(PETS, format="png", paper="letter")))
    assert image.size == pytest.approx((2550, 3300), abs=1)


def test_a_big_grid_grows_its_page_unless_the_paper_is_given():
    assert pages(square(120, "abc"))[0].get_width() > 120 * 7
    with pytest.raises(InputError, match=r"120×120.*without --paper") as refusal:
        pages(square(120, "abc"), paper="a4")
    assert refusal.value.kind == "no-room"


def test_large_print_is_never_shrunk():
    view = view_for(LookSpec(large_print=True), "en")
    panel = puzzle_panel(square(14, *["strawberry"] * 12), BOX, view, Titles("Fruit"))
    assert of_kind(Letters, panel)[0].size >= 20
    assert min(text.size for text in of_kind(Text, panel)) >= 16
    with pytest.raises(DoesNotFit, match="fewer words"):
        puzzle_panel(square(14, *["strawberry"] * 60), BOX, view, Titles("Fruit"))


@pytest.mark.parametrize("box", [BOX, Box(40, 40, 520, 330), Box(0, 0, 250, 420)])
@pytest.mark.parametrize("rules", [Rules(), Rules("any", wrap=True)])
@pytest.mark.parametrize("fit", [puzzle_panel, solution_panel])
def test_long_texts_are_whole_apart_and_inside_the_box(box, rules, fit):
    words = ["Tyrannosaurus skeleton", "W" * 60, "the great hall of the museum " * 3, *"abcdef"]
    title = "A long title about dinosaurs and where to see them " * 2
    titles = [Titles(title, "Look!")] if fit is puzzle_panel else [title, "Look!"]
    panel = fit(square(12, *words, rules=rules), box, VIEW, *titles)
    lines = of_kind(Text, panel, box)
    printed = "".join(line.text for line in lines).replace(" ", "")
    wanted = [title] if fit is solution_panel and rules.classic else [title, *words]
    assert all(text.replace(" ", "") in printed for text in wanted)
    boxes = []
    for line in [*lines, *of_kind(Letters, panel, box)[0].texts()]:
        width = line.typeface.width(line.text, line.size, line.bold)
        ink = Box(line.x - line.lead(width), line.y - 0.7 * line.size, width, 0.9 * line.size)
        assert line.size >= 7
        assert box.x - 0.1 <= ink.x <= ink.right <= box.right + 0.1
        assert box.y <= ink.y <= ink.bottom <= box.bottom
        boxes.append(ink)
    for a, b in combinations(boxes, 2):
        assert a.right <= b.x or b.right <= a.x or a.bottom <= b.y or b.bottom <= a.y


def test_a_ceiling_makes_grids_match():
    full = puzzle_panel(square(15, *["strawberry"] * 60), BOX, VIEW, Titles("A"))
    ceiling = Sizes(full.letter_size, full.list_size)
    spare = puzzle_panel(square(15, "fig"), BOX, VIEW, Titles("B"), most=ceiling)
    assert (spare.letter_size, spare.list_size) == ceiling
    assert of_kind(Letters, spare)[0].cell == pytest.approx(of_kind(Letters, full)[0].cell)


def test_a_wrapping_word_is_two_open_pieces():
    puzzle = square(5, PlacedWord("abc", "ABC", 0, 4, (0, 1)), rules=Rules(wrap=True))
    panel = solution_panel(puzzle, BOX, VIEW, title="")
    (grid,), (leaving, entering) = of_kind(Letters, panel), of_kind(Capsule, panel)
    assert (leaving.open_start, leaving.open_end) == (False, True)
    assert (entering.open_start, entering.open_end) == (True, False)
    assert entering.x1 < grid.x < grid.x + 5 * grid.cell < leaving.x2


def test_an_any_angle_word_rings_only_its_own_cells_and_the_first_heavily():
    puzzle = square(5, PlacedWord("abc", "ABC", 0, 0, (1, 2)), rules=Rules("any"))
    panel = solution_panel(puzzle, BOX, VIEW, title="")
    (grid,) = of_kind(Letters, panel)
    rings = [ring for ring in of_kind(Circle, panel) if ring.stroke]
    cells = [((ring.y - grid.y) // grid.cell, (ring.x - grid.x) // grid.cell) for ring in rings]
    assert cells == [(0, 0), (1, 2), (2, 4)]
    assert not of_kind(Capsule, panel)
    assert rings[0].weight > rings[1].weight == rings[2].weight


def test_the_fill_can_be_hidden_and_the_border_tiled():
    assert "Q" not in texts(PETS, solution=True, hide_fill=True)[1]
    assert texts(replace(PETS, rules=Rules(wrap=True)), tiled=True)[0].count("Q") == 4


def test_wording_is_replaced_and_checked():
    assert "Corrigé" in texts(PETS, solution=True, wording={"solution": "Corrigé"})[1]
    with pytest.raises(InputError, match="did you mean solution"):
        pages(PETS, wording={"solutoin": "x"})
    with pytest.raises(InputError, match=r"has no field \{row\.real\}"):
        pages(PETS, wording={"start": "{row.real}"})


def test_a_font_sets_the_title_too(tmp_path):
    font = tmp_path / "mono.ttf"
    font.write_bytes(pymupdf_fonts.myfont("spacemo"))
    data = onceword.dumps(PETS, format="pdf", font=font)
    assert b"SpaceMono" in data
    assert b"FiraGO" not in data


def test_what_cannot_be_printed_is_refused_before_solving(cli):
    impossible = ("--size", 2, "-o", "out.pdf")
    result = cli("generate", "漢字漢字", *impossible)
    assert result.exit_code == 2
    assert re.search(r"'漢' \(U\+6F22.*--font", result.stderr)
    Path("font.ttf").write_text("not a font")
    result = cli("generate", "horse", "--font", "font.ttf", *impossible)
    assert "font.ttf is not a TrueType or OpenType font" in result.stderr
    result = cli("generate", "q" * 200, "--size", 120, "--paper", "a4", "-o", "out.pdf")
    assert "120×120 grid does not fit" in result.stderr
    assert not Path("out.pdf").exists()
