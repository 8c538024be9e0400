"""Puzzles that are pictures: what is read, what is doubted, and what is refused."""

import json
import subprocess
import sys
from io import BytesIO
from pathlib import Path

import docx
import pypdfium2
import pytest
from fpdf import FPDF
from photographs import FONTS, blotted, centre, degraded, drawn, font, sample
from PIL import Image, ImageDraw, ImageFilter, ImageOps

import onceword
from onceword.catalog.fonts import family_file

ROWS, WORDS, _ = sample(1, size=8, count=4)
GRID = ["".join(row) for row in ROWS]


@pytest.fixture
def check(tmp_path):
    def checked(picture, name="puzzle.png", **options):
        picture.save(tmp_path / name)
        return onceword.check(tmp_path / name, **options)

    return checked


def read(report):
    """Each puzzle's grid and words."""
    assert not report.unreadable
    puzzles = json.loads(onceword.summarise(report, json=True))["puzzles"]
    return [
        ([row.upper() for row in p["grid"]], sorted(map(str.upper, p["listed"]))) for p in puzzles
    ]


def is_read_exactly(report):
    return read(report) == [(GRID, sorted(WORDS))] and report.status == 0


def first_cell_of(word, rows=GRID):
    return onceword.find(rows, [word]).words[0].occurrences[0][:2]


@pytest.mark.parametrize(
    ("look", "name"),
    [
        ({"ruled": True, "boxes": "round"}, "a.png"),
        ({"ink": "white", "paper": "navy", "beside": True}, "a.webp"),
        ({"small": True, "boxes": "square", "face": "Lexend"}, "a.tiff"),
        ({"cell": 26, "face": "mono", "ink": "red", "paper": "lightyellow"}, "A.JPG"),
    ],
)
def test_a_page_is_read_whatever_its_look(check, look, name):
    assert is_read_exactly(check(drawn(ROWS, WORDS, **look), name))


@pytest.mark.parametrize("seed", range(8))
def test_no_faulty_photograph_passes(check, seed):
    fault = ("missing", "duplicate")[seed % 2]
    rows, words, word = sample(seed, size=9, count=4, fault=fault)
    page = drawn(rows, words, FONTS[seed % len(FONTS)], cell=40, ruled=seed % 3 == 0)
    report = check(degraded(page, seed).rotate(90 * (seed // 2), expand=True))
    (puzzle,) = report.puzzles
    wrong = {(r, c) for r in range(9) for c in range(9) if puzzle.grid[r][c] != rows[r][c]}
    assert (puzzle.rows, puzzle.cols) == (9, 9) and wrong <= set(puzzle.as_read.doubtful)
    assert {each.kind for each in report.findings if each.word == word} <= {fault, "uncertain"}
    assert word in [each.word for each in report.findings] and report.status != 0


@pytest.mark.parametrize("at", range(8))
def test_real_pictures_are_read_exactly(check, shared, at):
    file = sorted((shared / "scans").glob("*.[pj]*g"))[at]
    rows, words = (
        part.split() for part in file.with_suffix(".txt").read_text("utf-8").split("\n\n")
    )
    picture = Image.open(file).convert("RGB").rotate(90 * at, expand=True)
    (puzzle,) = check(ImageOps.invert(picture) if at % 3 == 1 else picture, "a.tiff").puzzles
    assert puzzle.rows_as_text == rows
    assert len(set(words) - set(puzzle.as_read.listed)) <= len(words) // 15


def test_a_blot_makes_a_verdict_uncertain_and_is_never_mended_from_the_list(check, tmp_path):
    cell = first_cell_of(WORDS[0])
    report = check(blotted(drawn(ROWS, WORDS), *cell), strict=True, report=tmp_path / "r.html")
    (puzzle,) = json.loads(onceword.summarise(report, json=True))["puzzles"]
    assert puzzle["doubtful"] == [list(cell)] and puzzle["grid"] != GRID and not puzzle["ok"]
    assert {(each.kind, each.severity) for each in report.findings} == {("uncertain", "warning")}
    assert report.status == 2
    page = (tmp_path / "r.html").read_text("utf-8")
    assert "Not fully checked" in page and "data:image/jpeg" in page and "<td><mark>" in page
    (repair,) = onceword.repair(tmp_path / "puzzle.png")
    assert "in doubt" in str(repair.error)


def test_a_pass_is_uncertain_just_if_a_doubtful_cell_could_overturn_it(check):
    rows = ["CATZQXJV", "ZQXJVKWZ", "XJVKWZQX", "VKWZCAKV", "WZQXJVKW", "QXJVKWZQ", "JVKWZQXJ"]
    harmless = check(blotted(drawn(rows, [], title=""), 6, 0), words=["cat"])
    assert harmless.status == 0 and harmless.puzzles[0].as_read.doubtful == ((6, 0),)
    beside_two_letters = blotted(drawn(rows, [], title=""), 3, 6)
    assert "may stand there too" in check(beside_two_letters, words=["cat"]).findings[0].detail
    certain = check(beside_two_letters, words=["cat", "dog"])
    assert [each.kind for each in certain.findings] == ["missing", "uncertain"]
    assert certain.status == 1


@pytest.mark.parametrize(
    "ends", [((0, 0), (0, 7)), ((4, 0), (4, 7)), ((0, 7), (7, 7)), ((1, 1), (5, 5))]
)
def test_a_pen_stroke_is_named(check, ends):
    page = drawn(ROWS, WORDS)
    ImageDraw.Draw(page).line([centre(*end) for end in ends], "navy", 4)
    report = check(page)
    assert report.status == 2 and not report.puzzles
    assert "pen strokes" in report.unreadable[0].reason


@pytest.mark.parametrize(("row", "width"), [(7, 28), (0, 20)])
def test_a_row_under_a_marker_is_not_lost(check, row, width):
    pen = ImageDraw.Draw(page := drawn(ROWS, WORDS))
    pen.line([centre(row, -0.4), centre(row, 7.4)], "black", width)
    assert "pen strokes" in check(page).unreadable[0].reason


def test_letters_near_a_grid_and_a_footer_are_no_part_of_the_puzzle(check):
    page = ImageOps.expand(drawn(ROWS, WORDS), (0, 0, 200, 60), "white")
    pen = ImageDraw.Draw(page)
    for (row, col), letter in zip([(2, 9), (2, 10), (3, 9), (3, 10)], "XKWZ", strict=True):
        pen.text(centre(row, col), letter, "black", font("FiraGO", 30), "mm")
    for x, text in (106, "Animals"), (400, "Solution on page 120"):
        pen.text((x, 15.4 * 48), text, "black", font("FiraGO", 22), "ls")
    (puzzle,) = check(page).puzzles
    assert (puzzle.rows, puzzle.cols) == (8, 8) and "Animals" not in puzzle.as_read.listed


def test_a_word_that_is_struck_out_is_still_checked(check):
    page = drawn(ROWS, [*WORDS, "GIRAFFE"])
    ImageDraw.Draw(page).line([(95, 15 * 48 - 8), (260, 15 * 48 - 8)], "red", 2)
    assert [each.word for each in check(page).findings] == ["GIRAFFE"]


def test_a_blurred_page_is_not_passed_over_in_a_folder(tmp_path):
    drawn(ROWS, WORDS).filter(ImageFilter.GaussianBlur(7)).save(tmp_path / "blurred.png")
    Image.linear_gradient("L").save(tmp_path / "art.png")
    report = onceword.check(tmp_path, jobs=1)
    assert [Path(each.source).name for each in report.unreadable] == ["blurred.png"]


@pytest.mark.parametrize(("ink", "paper"), [("gold", "white"), ("white", "navy")])
def test_a_word_in_another_colour_is_read(check, ink, paper):
    pen = ImageDraw.Draw(page := drawn(ROWS, [*WORDS, ""]))
    x, y = 2.2 * 48, 15 * 48
    pen.rounded_rectangle((x - 12, y - 26, x + 110, y + 10), 8, paper)
    pen.text((x, y), "GIRAFFE", ink, font("FiraGO", 22), "ls")
    assert [each.word for each in check(page).findings] == ["GIRAFFE"]


def test_a_thumb_on_the_list_and_a_cropped_grid_are_noticed(check):
    page = drawn(ROWS, WORDS)
    assert "cut off" in check(page.crop((0, 0, 8 * 48 + 24, page.height))).unreadable[0].reason
    ImageDraw.Draw(page).ellipse((60, 12.5 * 48, 260, 18 * 48), "tan")
    assert check(page).status == 2


def test_what_may_belong_to_the_list_is_saved_with_it(tmp_path, cli):
    page = drawn(ROWS, WORDS, title="")
    ImageDraw.Draw(page).text((100, 60), "PANDA        KOALA", "black", font("FiraGO", 22))
    page.save("a.png")
    assert "may be misread" in cli("render", "a.png", "-o", "a.txt").stderr
    assert {each.word for each in onceword.check("a.txt").findings} == {"PANDA", "KOALA"}


def test_a_small_grid_under_a_large_one_leaves_it_whole(check):
    rows, words, _ = sample(2, size=6, count=3)
    sheet = ImageOps.expand(drawn(ROWS, WORDS), (0, 0, 0, 330), "white")
    sheet.paste(drawn(rows, words, cell=24, title="Mini"), (30, sheet.height - 330))
    assert [each.rows_as_text for each in check(sheet).puzzles] == [GRID, list(map("".join, rows))]


def test_numbers_round_a_grid_are_no_cells(check):
    page = drawn(ROWS, WORDS, title="")
    for at in range(8):
        for place in centre(-1, at), centre(at, -1):
            ImageDraw.Draw(page).text(place, str(at + 1), "black", font("FiraGO", 26), "mm")
    assert is_read_exactly(check(page))


def test_a_row_that_begins_like_the_alphabet_is_no_row_of_labels(check):
    rows = ["AGCDEFDX", *GRID[1:]]
    assert read(check(drawn(rows, WORDS)))[0][0] == rows


def test_small_print_in_a_photograph_is_not_sure_enough_to_be_missing(check):
    page = drawn(ROWS, [*WORDS, "GIRAFFE"], cell=30)
    for picture, kind in (page, "missing"), (degraded(page, 1, shadow=0), "uncertain"):
        assert [f.kind for f in check(picture).findings if f.word == "GIRAFFE"] == [kind]


def test_entries_that_all_but_touch_are_not_called_missing(check):
    rows, words, _ = sample(9_054, size=12, count=8)
    (finding,) = check(drawn(rows, words, "Libre Baskerville", boxes="round")).findings
    assert (finding.word, finding.kind) == ("HIPPOPOTAMUSWEASEL", "uncertain")


def test_each_of_several_grids_gets_its_own_list(check):
    samples = [sample(seed, size=6, count=3) for seed in (2, 3, 4, 5)]
    pages = [
        drawn(rows, words, cell=40, title=f"Puzzle {n}")
        for n, (rows, words, _) in enumerate(samples)
    ]
    sheet = Image.new("RGB", [2 * side for side in pages[0].size], "white")
    for at, page in enumerate(pages):
        sheet.paste(page, (at % 2 * page.width, at // 2 * page.height))
    assert read(check(sheet)) == [(list(map("".join, r)), sorted(w)) for r, w, _ in samples]


def test_one_of_our_own_shapes_is_read(tmp_path):
    puzzle = onceword.generate(WORDS, shape="diamond", size=11, seed=1)
    onceword.save(puzzle, tmp_path / "a.png", style="classic")
    report = onceword.check(tmp_path / "a.png")
    assert report.puzzles[0].grid == puzzle.grid and report.ok


def bare_grid():
    drawn(ROWS, [], title="").save(file := BytesIO(), "PNG")
    return file


def test_a_pdf_may_have_a_picture_for_its_grid_and_text_for_its_list(tmp_path):
    pdf = FPDF()
    pdf.add_page()
    pdf.set_font("helvetica", size=13)
    pdf.image(bare_grid(), 30, 20, 120)
    for at, word in enumerate([*WORDS, "Illegal"]):
        pdf.text(50, 170 + 7 * at, word.title())
    pdf.output(tmp_path / "a.pdf")
    with pypdfium2.PdfDocument(tmp_path / "a.pdf") as turned:
        turned[0].set_rotation(90)
        turned.save(tmp_path / "b.pdf")
    report = onceword.check(tmp_path / "b.pdf")
    assert read(report) == [(GRID, sorted([*WORDS, "ILLEGAL"]))]
    assert [(each.kind, each.word) for each in report.findings] == [("missing", "ILLEGAL")]


def test_a_font_that_names_no_letters_is_read_by_its_looks(tmp_path):
    (tmp_path / "a.ttf").write_bytes(family_file("Atkinson Hyperlegible", 400))
    pdf = FPDF()
    pdf.add_page()
    pdf.add_font("a", fname=tmp_path / "a.ttf")
    pdf.set_font("a", size=16)
    for r, row in enumerate(ROWS):
        for c, letter in enumerate(row):
            pdf.text(50 + 10 * c - pdf.get_string_width(letter) / 2, 40 + 10 * r, letter)
    for at, word in enumerate(WORDS):
        pdf.text(50, 130 + 8 * at, word)
    (tmp_path / "a.pdf").write_bytes(bytes(pdf.output()).replace(b"/ToUnicode", b"/NoUnicode"))
    assert is_read_exactly(onceword.check(tmp_path / "a.pdf"))


def test_a_document_may_have_a_picture_for_its_grid(tmp_path):
    document = docx.Document()
    document.add_heading("Space")
    document.add_picture(bare_grid())
    for word in WORDS:
        document.add_paragraph(word)
    document.save(tmp_path / "a.docx")
    report = onceword.check(tmp_path / "a.docx")
    assert is_read_exactly(report) and report.puzzles[0].title == "Space"
    for line in "", "Pets", "", "C A T X", "D O G X", "H E N X", "", "CAT", "DOG", "HEN":
        document.add_paragraph(line)
    document.save(tmp_path / "a.docx")
    assert [each.words for each in onceword.check(tmp_path / "a.docx").puzzles] == [4, 3]


@pytest.mark.parametrize("name", ["book.pdf", "book.tiff"])
def test_a_scanned_book_is_read_page_by_page(tmp_path, name):
    rows, words, word = sample(2, size=8, count=4, fault="missing")
    pages = [drawn(ROWS, WORDS), Image.new("RGB", (400, 500), "ivory"), drawn(rows, words)]
    pages[0].save(tmp_path / name, save_all=True, append_images=pages[1:])
    steps = []
    report = onceword.check(tmp_path / name, progress=lambda *step: steps.append(step))
    assert [each.page for each in report.puzzles] == [1, 3] and (2, 3) in steps
    assert [(each.kind, each.word) for each in report.findings] == [("missing", word)]
    assert report.status == 1


def test_a_reading_is_saved_as_it_is_and_checked_again(tmp_path, cli):
    rows, words, word = sample(2, size=8, count=4, fault="missing")
    drawn(rows, [*words, "BIRD OF PREY"]).save(tmp_path / "a.png")
    assert cli("render", tmp_path / "a.png", "-o", tmp_path / "a.txt").exit_code == 0
    report = onceword.check(tmp_path / "a.txt")
    assert report.puzzles[0].grid == tuple(map(tuple, rows)) and not report.unreadable
    assert {each.word for each in report.findings} == {word, "BIRDOFPREY"}
    assert (report.puzzles[0].title, report.puzzles[0].words) == ("Word Search", 5)


def test_the_answers_are_drawn_on_a_copy_of_the_picture(tmp_path, cli):
    drawn(ROWS, WORDS).transpose(Image.Transpose.ROTATE_90).save(picture := tmp_path / "a.png")
    assert cli("find", picture, "-o", picture).exit_code == 2
    assert cli("find", picture, WORDS[0], "-o", tmp_path / "b.png").exit_code == 0
    answers = Image.open(tmp_path / "b.png").transpose(Image.Transpose.ROTATE_270)
    colours = answers.convert("HSV").getchannel("S").filter(ImageFilter.BoxBlur(8))
    marked = {(r, c) for r in range(8) for c in range(8) if colours.getpixel(centre(r, c)) > 15}
    row, col, (down, across) = onceword.find(GRID, WORDS[:1]).words[0].occurrences[0]
    assert marked == {(row + i * down, col + i * across) for i in range(len(WORDS[0]))}


def test_too_many_pixels_or_pages_are_refused(tmp_path):
    Image.new("1", (9000, 8000)).save(tmp_path / "large.png")
    page = Image.new("1", (64, 64))
    page.save(tmp_path / "long.pdf", save_all=True, append_images=[page] * 500)
    page.save(tmp_path / "long.tiff", save_all=True, append_images=[page] * 500)
    (tmp_path / "torn.png").write_bytes(bare_grid().getvalue()[:900])
    reasons = [each.reason for each in onceword.check(tmp_path, jobs=1).unreadable]
    causes = "64 million pixels", "500 pages", "500 pages", "damaged"
    assert all(cause in reason for cause, reason in zip(causes, reasons, strict=True))


def test_without_the_extra_it_says_how_to_install_it(tmp_path):
    drawn(ROWS, WORDS).save(tmp_path / "a.png")
    code = "import sys; sys.modules['cv2'] = None; from onceword.cli.main import run; run()"
    result = subprocess.run(
        [sys.executable, "-c", code, "find", tmp_path / "a.png"], capture_output=True, text=True
    )
    assert result.returncode == 2 and "[scan]" in result.stderr
