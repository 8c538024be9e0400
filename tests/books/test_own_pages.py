"""The publisher's own PDF and image pages in a book."""

from io import BytesIO
from pathlib import Path

import pydyf
import pypdfium2 as pdfium
import pytest
from fpdf import FPDF
from PIL import Image
from pptx import Presentation

import onceword

WIDTH, HEIGHT = 5 * 72, 8 * 72


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def design(pages=1, size=(WIDTH, HEIGHT), x=72, points=12):
    """Each page has a grid of its own, in a font that is not embedded."""
    pdf = FPDF(unit="pt", format=size)
    for number in range(1, pages + 1):
        pdf.add_page()
        pdf.set_font("courier", size=points)
        for row, text in enumerate([f"Mine {number}", "C A T S", "D O G S", "O W L S", "E E L S"]):
            pdf.text(x, 100 + 20 * row, text)
    return pdf


def build(file="own.pdf", folder="b", page=(), **options):
    usual = {
        "size": 5,
        "seed": 1,
        "jobs": 1,
        "trim": "5x8",
        "pages": [{"file": file, **dict(page)}],
    }
    return onceword.book(folder, ["cat", "dog"], **usual | options)


def text_pages():
    return [page.get_textpage() for page in pdfium.PdfDocument("b/book.pdf")]


def problems(book):
    return "\n".join(each for each in book.preflight if "own." in each)


def test_a_pdfs_pages_are_counted_listed_and_checked_and_stay_text():
    design(2).output("own.pdf")
    plain = build(folder="plain", pages=[])
    for folder in "ab":
        book = build(folder=folder, page={"title": "Welcome"})
    texts = [page.get_text_range() for page in text_pages()]
    assert book.pages == plain.pages + 2 == len(texts)
    assert [text[:6] for text in texts[3:5]] == ["Mine 1", "Mine 2"]
    assert [line[-1] for line in texts[2].splitlines() if "Welcome" in line] == ["4"]
    assert Path("a/book.pdf").read_bytes() == Path("b/book.pdf").read_bytes()
    assert onceword.check(Path("b")).ok
    cut = pdfium.PdfDocument(Path("b/book.pdf").read_bytes())
    cut.del_page(4)
    cut.save("b/book.pdf")
    assert "page 5" in str(onceword.check(Path("b")).puzzles[0].findings)


@pytest.mark.parametrize(
    ("more", "bleed", "lefts", "noted"),
    [
        ((0, 0), True, [81, 72], "has no bleed"),
        ((9, 18), True, [72, 72], ""),
        ((9, 18), False, [63, 72], "is cut off"),
        ((18, 18), True, [72, 63], ""),
        ((18, 18), False, [63, 63], "is cut off"),
    ],
)
def test_a_pages_trim_lies_on_the_books(more, bleed, lefts, noted):
    design(2, (WIDTH + more[0], HEIGHT + more[1])).output("own.pdf")
    notes = [note for note in build(bleed=bleed).notes if note.option == "bleed"]
    boxes = [page.get_charbox(0, loose=True) for page in text_pages()[3:5]]
    assert [round(box[0]) for box in boxes] == lefts
    assert [noted in note for note in notes] == [True] * bool(noted)


def test_a_turned_page_is_placed_as_it_is_shown():
    turned = pdfium.PdfDocument(bytes(design(size=(HEIGHT, WIDTH)).output()))
    turned[0].set_rotation(90)
    turned.save("own.pdf")
    assert "margin" not in problems(build())
    shown = (pdfium.PdfDocument(file)[at] for file, at in [("own.pdf", 0), ("b/book.pdf", 3)])
    assert len({page.render().to_pil().tobytes() for page in shown}) == 1


def test_preflight_names_what_a_pdf_lacks():
    pdf = design(x=5, points=5)
    pdf.image(Image.new("RGB", (100, 100)), 72, 300, 72, 72)
    pdf.output("own.pdf")
    found = problems(build())
    for said in ("100 dpi", "not embed the font 'Courier'", "smaller than 7 pt", "in the margin"):
        assert said in found


@pytest.mark.parametrize(("kind", "is_missing"), [("Type3", False), ("TrueType", True)])
def test_a_font_that_the_pdf_draws_itself_is_not_missing(kind, is_missing):
    pdf, glyph = pydyf.PDF(), pydyf.Stream([b"1 0 0 0 1 1 d1 0 0 1 1 re f"])
    pdf.add_object(glyph)
    font = (
        f"<< /Type /Font /Subtype /{kind} /BaseFont /Rare /FontBBox [0 0 1 1] /FirstChar 65"
        " /LastChar 65 /Widths [1] /FontMatrix [1 0 0 1 0 0] /Encoding << /Differences [65 /A] >>"
        f" /CharProcs << /A {glyph.reference.decode()} >> >>"
    )
    content = pydyf.Stream([b"BT /F 12 Tf 100 300 Td (AA) Tj ET"])
    pdf.add_object(content)
    page = {"Type": "/Page", "Parent": pdf.pages.reference, "Contents": content.reference}
    page |= {"MediaBox": f"[0 0 {WIDTH} {HEIGHT}]", "Resources": f"<< /Font << /F {font} >> >>"}
    pdf.add_page(pydyf.Dictionary(page))
    with Path("own.pdf").open("wb") as file:
        pdf.write(file)
    assert ("the font 'Rare'" in problems(build())) == is_missing


@pytest.mark.parametrize(("pixels", "said"), [((1500, 2400), ""), ((500, 800), "at 100 dpi")])
def test_an_image_is_one_page_at_the_back(pixels, said):
    Image.new("L", pixels, 90).save("own.png")
    found = problems(build("own.png", page={"place": "back"}))
    assert said in found if said else not found
    last_two = list(pdfium.PdfDocument("b/book.pdf"))[-2:]
    assert (90, 90, 90) in [page.render(0.1).to_pil().getpixel((1, 1)) for page in last_two]
    assert onceword.check(Path("b")).ok


def test_on_a_slide_it_is_a_picture():
    design().output("own.pdf")
    build(format="pptx")
    [picture] = Presentation("b/book.pptx").slides[3].shapes
    assert (picture.width.inches, picture.height.inches) == (5, 8)
    assert Image.open(BytesIO(picture.image.blob)).convert("L").getextrema() == (0, 255)


def locked(user_password):
    pdf = design()
    pdf.set_encryption(owner_password="owner", user_password=user_password)
    return bytes(pdf.output())


def png(size):
    file = BytesIO()
    Image.new("L", size).save(file, "PNG")
    return file.getvalue()


@pytest.mark.parametrize(
    ("name", "content", "said"),
    [
        ("own.pdf", lambda: design(size=(612, 792)).output(), "8.5 × 11 inches.*make it 5 × 8 in"),
        ("own.png", lambda: png((80, 80)), "80×80 pixels.*1500×2400 pixels.*5.125 × 8.25"),
        ("own.pdf", lambda: design(201).output(), "201 pages.*1 to 200"),
        ("own.pdf", lambda: locked("secret"), "needs a password"),
        ("own.pdf", lambda: locked(""), "is encrypted"),
        ("own.pdf", lambda: design().output()[:200], "is damaged"),
        ("own.jpg", lambda: b"text", "is damaged"),
        ("own.svg", lambda: b"<svg/>", "export it as PDF"),
    ],
)
def test_a_file_that_cannot_be_placed_is_refused_before_any_work(name, content, said):
    Path(name).write_bytes(content())
    with pytest.raises(onceword.InputError, match=f"{name}.*{said}"):
        build(name)
    assert not Path("b").exists()
