"""A PDF is read as it is seen, whoever made it; and our own by the roles of its marks."""

import re
import zlib
from dataclasses import replace

import pydyf
import pypdfium2
import pytest

import onceword
from onceword.reading.reader import read_puzzles
from onceword.render.drawing import Box, Group, Letters, Page, Rect, Text
from onceword.render.formats.pdf import write_pdf
from onceword.render.sheet import sheet_pages
from onceword.render.typeface import Typeface
from onceword.render.view import view_for
from onceword.spec.look import LookSpec

ROWS = ["CATXQZ", "WDOGJK", "BIRDVM", "QZXJKV", "FISHQW", "ZQXVJK"]
WORDS = ["cat", "dog", "bird", "fish"]
FONTS = "<< /H << /Type /Font /Subtype /Type1 /BaseFont /Helvetica >> >>"


def typed(text, x, y, size=14):
    return f"BT /H {size} Tf {x} {y} Td ({text}) Tj ET "


def grid(shift=0):
    cells = ((r, c, letter) for r, row in enumerate(ROWS) for c, letter in enumerate(row))
    return "".join(typed(letter, 100 + 30 * c + shift, 700 - 30 * r) for r, c, letter in cells)


PUZZLE = grid() + "".join(typed(word, 100, 480 - 20 * n) for n, word in enumerate(WORDS))
HORSE = typed("horse", 100, 400)
OVER_HORSE = "90 390 100 24 re f "
SCAN = "q 612 0 0 792 0 0 cm /Opaque Do Q "


def drawn(path, content, annotation=None, **entries):
    """Another program's PDF of one page."""
    pdf = pydyf.PDF()

    def added(item):
        pdf.add_object(item)
        return item.reference.decode()

    def pixel(value, **more):
        image = {"Subtype": "/Image", "Width": 1, "Height": 1, "BitsPerComponent": 8}
        return added(pydyf.Stream([value], image | {"ColorSpace": "/DeviceGray"} | more))

    opaque, clear = pixel(b"\xe0"), pixel(b"\x00", SMask=pixel(b"\x00"))
    entries |= {
        "Type": "/Page",
        "Parent": pdf.pages.reference,
        "MediaBox": "[0 0 612 792]",
        "Contents": added(pydyf.Stream([content])),
        "Resources": f"<< /Font {FONTS} /XObject << /Opaque {opaque} /Clear {clear} >>"
        " /ExtGState << /Marker << /BM /Multiply >> >> >>",
    }
    if annotation:
        fields = {"Type": "/Annot", "Rect": "[99 396 180 413]", "F": 4} | annotation
        if "AP" in fields:
            form = {"Subtype": "/Form", "BBox": "[0 0 81 17]", "Resources": f"<< /Font {FONTS} >>"}
            fields["AP"] = f"<< /N {added(pydyf.Stream([typed(fields['AP'], 1, 4)], form))} >>"
        entries["Annots"] = f"[{added(pydyf.Dictionary(fields))}]"
        if "FT" in fields:
            pdf.catalog["AcroForm"] = (
                f"<< /Fields {entries['Annots']} /NeedAppearances true /DR << /Font {FONTS} >> >>"
            )
    pdf.add_page(pydyf.Dictionary(entries))
    with path.open("wb") as file:
        pdf.write(file)
    return path


def seen(path):
    (sighting,) = read_puzzles(path).sightings
    return ["".join(row) for row in sighting.grid], [word.text for word in sighting.words]


@pytest.mark.parametrize(
    ("content", "shows"),
    [
        (HORSE, True),
        ("1 g " + HORSE, False),
        ("3 Tr " + HORSE, False),
        (HORSE + "1 g " + OVER_HORSE, False),
        (HORSE + "q 100 0 0 24 90 390 cm /Opaque Do Q", False),
        (OVER_HORSE + "1 g " + HORSE, True),
        ("1 g 1 Tr " + HORSE, True),
        ("1 g " + HORSE + "0 g " + HORSE, True),
        (HORSE + "q 612 0 0 792 0 0 cm /Clear Do Q", True),
        (HORSE + "/Marker gs 1 1 0 rg " + OVER_HORSE, True),
        (HORSE + "0 0 9 9 re W n 1 g " + OVER_HORSE, True),
    ],
)
@pytest.mark.parametrize("rotation", [0, 90])
def test_a_word_is_read_only_if_it_can_be_seen(tmp_path, content, shows, rotation):
    path = drawn(tmp_path / "p.pdf", PUZZLE + content, Rotate=rotation)
    assert seen(path) == (ROWS, WORDS + ["horse"] * shows)


def test_a_row_outside_the_crop_box_is_not_read(tmp_path):
    assert seen(drawn(tmp_path / "p.pdf", PUZZLE, CropBox="[0 0 612 690]")) == (ROWS[1:], WORDS)


@pytest.mark.parametrize(
    "content", [SCAN + "3 Tr " + PUZZLE, "3 Tr " + PUZZLE + SCAN, PUZZLE + SCAN]
)
def test_the_text_that_ocr_adds_to_a_scan_is_read(tmp_path, content):
    assert seen(drawn(tmp_path / "p.pdf", content)) == (ROWS, WORDS)


@pytest.mark.parametrize("shift", [0, 0.4, -1])
def test_text_that_is_drawn_twice_is_read_once(tmp_path, shift):
    content = PUZZLE + typed("hill", 100, 400) + grid(shift) + typed("hill", 100 + shift / 2, 400)
    assert seen(drawn(tmp_path / "p.pdf", content)) == (ROWS, [*WORDS, "hill"])


FIELD = {"Subtype": "/Widget", "FT": "/Tx", "T": "(w)", "V": "(horse)", "DA": "(/H 14 Tf 0 g)"}


@pytest.mark.parametrize(
    ("annotation", "shows"),
    [
        ({"Subtype": "/FreeText", "AP": "horse"}, True),
        ({"Subtype": "/FreeText", "AP": "horse", "F": 2}, False),
        (FIELD | {"AP": "horse"}, True),
        (FIELD, True),
    ],
)
def test_fields_and_annotations_are_read_unless_hidden(tmp_path, annotation, shows):
    assert seen(drawn(tmp_path / "p.pdf", PUZZLE, annotation)) == (ROWS, WORDS + ["horse"] * shows)


@pytest.fixture
def ours(tmp_path):
    """A puzzle's sheets, with a function applied to each mark."""
    puzzle = onceword.generate(WORDS, directions="E,S", size=8, seed=1)
    view = view_for(LookSpec(solution=True), "en")

    def write(change=lambda mark: mark, *more):
        def changed(mark):
            if isinstance(mark, Group):
                return Group(mark.role, list(map(changed, mark.marks)))
            return change(mark)

        pages = [
            Page(page.width, page.height, [*more, *map(changed, page.drawing)])
            for page in sheet_pages(puzzle, view)
        ]
        (tmp_path / "p.pdf").write_bytes(write_pdf(pages))
        return tmp_path / "p.pdf"

    write.puzzle, write.page = puzzle, sheet_pages(puzzle, view)[0]
    return write


def test_our_page_is_read_in_any_colours_and_among_any_furniture(ours):
    def white(mark):
        is_text = isinstance(mark, Text | Letters)
        return replace(mark, colour=(255, 255, 255), bold=True) if is_text else mark

    night = Rect(Box(0, 0, 600, 850), fill=(10, 20, 70))
    furniture = (
        Text(50, 830, "Horses sleep standing", 9, typeface=Typeface()),
        Letters(5, 5, 9, ["ABCD"] * 4, 7, typeface=Typeface()),
    )
    path = ours(white, night, *furniture)
    report = onceword.check(path, expect=1)
    assert (report.status, report.notes, report.puzzles[0].words) == (0, (), 4)
    assert onceword.load(path).rules == ours.puzzle.rules


def test_a_list_item_of_ours_that_cannot_be_seen_is_not_read(ours):
    def whitened(mark):
        is_dog = isinstance(mark, Text) and mark.text == "dog"
        return replace(mark, colour=(255, 255, 255)) if is_dog else mark

    assert seen(ours(whitened))[1] == ["bird", "cat", "fish"]
    assert not onceword.check(ours(whitened)).ok


def test_tags_name_only_roles(ours):
    streams = re.findall(rb"(?s)stream\n(x.*?)\nendstream", ours().read_bytes())
    content = b"".join(map(zlib.decompress, streams))
    assert content.count(b"EMC") == len(re.findall(rb"\n/Onceword_[a-z-]+ BMC", content)) > 20
    assert b"BDC" not in content


def stamped(path, content):
    """The file with some more content over its first page, as an editor would add it."""
    stamp = drawn(path.with_name("stamp.pdf"), content)
    with pypdfium2.PdfDocument(path.read_bytes()) as pdf, pypdfium2.PdfDocument(stamp) as source:
        page = pdf[0]
        page.insert_obj(source.page_as_xobject(0, pdf).as_pageobject())
        page.gen_content()
        pdf.save(path)
    return path


def test_text_that_is_added_to_our_page_is_checked_or_reported(ours):
    top = ours.page.height
    cat = next(m for m in ours.page.marks if isinstance(m, Text) and m.text == "cat")
    report = onceword.check(stamped(ours(), typed("horse", cat.x, top - cat.y - 20)))
    assert ("missing", "HORSE") in {(f.kind, f.word) for f in report.findings}

    report = onceword.check(stamped(ours(), typed("Class 4b", 20, 15)))
    assert (report.status, report.notes, report.puzzles[0].ignored) == (0, (), ("Class 4b",))
    aside = typed("horse", 20, 35) + typed("goat", 20, 18)
    assert onceword.check(stamped(ours(), aside)).status == 2

    cells = next(mark for mark in ours.page.marks if isinstance(mark, Letters))
    x, y, side = cells.x, top - cells.y - cells.cell, cells.cell
    letter = typed("7", x + side / 3, y + side / 3, side / 2)
    assert onceword.check(stamped(ours(), letter)).status == 2
    patched = stamped(ours(), f"1 g {x} {y} {side} {side} re f 0 g {letter}")
    assert seen(patched)[0][0] == "7" + "".join(ours.puzzle.grid[0][1:])


def test_a_page_that_lost_its_tags_is_read_like_any_other(ours, monkeypatch):
    monkeypatch.setattr("onceword.render.formats.pdf.TAG_PREFIX", "Other_")
    (sighting,) = read_puzzles(ours()).sightings
    assert (sighting.grid, sighting.stated) == (ours.puzzle.grid, None)
