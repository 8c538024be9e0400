"""Fallback, variable fonts, collections, licences and quotes. The small fonts are built here."""

import re
import string
import zlib
from dataclasses import replace
from io import BytesIO
from xml.etree import ElementTree

import pypdfium2
import pytest
from fontTools import varLib
from fontTools.designspaceLib import DesignSpaceDocument
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.t2CharStringPen import T2CharStringPen
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib import TTCollection, TTFont
from PIL import Image

import onceword
from onceword.core.quotes import typographic
from onceword.render import typeface as typefaces
from onceword.render.drawing import Letters, Page, Text
from onceword.render.formats.pdf import write_pdf
from onceword.render.formats.png import write_png
from onceword.render.formats.svg import write_svg
from onceword.render.typeface import Typeface

LATIN = string.ascii_letters + string.digits + " .,:"
ASIAN = "ねこいぬ고양이개猫马貓馬駅"


def bars(family="Bars", weight=400, *, letters=LATIN, cff=False, rights=0, italic=False):
    """A font of upright bars, each half as thick as the weight. Small letters are 400 high."""
    names = {ord(letter): f"u{ord(letter):04X}" for letter in letters}
    heights = {name: 400 if chr(code).islower() else 800 for code, name in names.items()}
    heights = {".notdef": 0, **heights, "u0020": 0}
    builder, outlines = FontBuilder(1000, isTTF=not cff), {}
    builder.setupGlyphOrder(list(heights))
    builder.setupCharacterMap(names)
    for name, height in heights.items():
        pen = T2CharStringPen(600, None) if cff else TTGlyphPen(None)
        if height:
            pen.moveTo((0, 0))
            for point in (0, height), (weight // 2, height), (weight // 2, 0):
                pen.lineTo(point)
            pen.closePath()
        outlines[name] = pen.getCharString() if cff else pen.glyph()
    called = f"{family.replace(' ', '')}-{weight}{'It' * italic}"
    if cff:
        builder.setupCFF(called, {}, outlines, {})
    else:
        builder.setupGlyf(outlines)
    builder.setupHorizontalMetrics(dict.fromkeys(heights, (600, 0)))
    builder.setupHorizontalHeader(ascent=800, descent=-200)
    builder.setupNameTable({"familyName": family, "styleName": "Regular", "psName": called})
    builder.setupOS2(usWeightClass=weight, fsType=rights)
    builder.setupPost(italicAngle=-12 * italic)
    return builder.font


def variable(lightest, boldest, **options):
    """Its default is the lightest."""
    space = DesignSpaceDocument()
    limits = {"minimum": lightest, "default": lightest, "maximum": boldest}
    space.addAxisDescriptor(name="weight", tag="wght", **limits)
    for weight in lightest, boldest:
        space.addSourceDescriptor(font=bars(weight=weight, **options), location={"weight": weight})
    space.addInstanceDescriptor(styleName="Regular", location={"weight": 400})
    return varLib.build(space)[0]


@pytest.fixture
def saved(tmp_path):
    def save(*fonts):
        collection, path = TTCollection(), tmp_path / "own.ttf"
        collection.fonts = list(fonts)
        (collection if fonts[1:] else fonts[0]).save(path)
        return path

    return save


@pytest.fixture(scope="module")
def pets():
    return onceword.generate(["cat", "dog"], size=4, seed=1, title="Pets")


def line(text, typeface, bold=False):
    return [Page(400, 100, [Text(10, 90, text, 100, bold, typeface=typeface)])]


def font_names(pdf):
    return sorted(re.findall(r"/FontName /(?:[A-Z]{6}\+)?([\w-]+)", pdf.decode("latin-1")))


def font_files(pdf):
    streams = re.findall(rb"(?:/Length1|/OpenType)[^>]*>>\s*stream\n(.*?)\nendstream", pdf, re.S)
    return [TTFont(BytesIO(zlib.decompress(stream))) for stream in streams]


def text_of(pdf):
    return " ".join(page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(pdf))


def in_fallback(text, typeface):
    glyphs = typeface.shape(text).glyphs
    return "".join(glyph.text for glyph in glyphs if glyph.font is not typeface.font()).strip()


@pytest.mark.parametrize(
    ("text", "fallen"),
    [
        ("Plain words", ""),
        ("The Łódź tram", "Łódź"),
        ("un l'œuf dur", "l’œuf"),
        ("Zoo Ζώα 12 Zoo", "Ζώα 12"),
        ("Mother's Day!", "’ !"),
        ("ねこŁódź", "Łódź"),
    ],
)
def test_whole_words_fall_back_and_are_read_back(saved, text, fallen):
    own = Typeface(saved(bars(letters=LATIN + ASIAN)))
    assert in_fallback(text, own).replace(" ", "") == fallen.replace(" ", "")
    assert text_of(write_pdf(line(text, own))) == text.replace("'", "’")


def test_the_fallback_matches_the_weight_and_is_loaded_only_when_needed(monkeypatch):
    asked, load = [], typefaces.family_file
    monkeypatch.setattr(typefaces, "family_file", lambda *key: asked.append(key[0]) or load(*key))
    lexend = Typeface("Lexend")
    assert font_names(write_pdf(line("Zoo", lexend.for_letters("ZO")))) == ["Lexend-Regular"]
    assert set(asked) == {"Lexend"}
    assert font_names(write_pdf(line("Zoo חי", lexend, True))) == ["FiraGO-Bold", "Lexend-Bold"]


def test_a_grid_is_wholly_in_one_font(saved):
    own = Typeface(saved(bars()))
    pages = [Page(99, 99, [Letters(0, 0, 20, ["AB", "CŁ"], 12, typeface=own)])]
    same = [Page(99, 99, [replace(pages[0].marks[0], typeface=Typeface())])]
    assert write_pdf(pages) == write_pdf(same)
    assert write_svg(pages) == write_svg(same)
    assert own.for_letters("ABC") == own


def test_what_neither_font_has_is_an_error(saved):
    with pytest.raises(onceword.InputError, match=r"own\.ttf has no glyph for '漢'"):
        Typeface(saved(bars())).require(["Ζώα 漢"])


def test_middles_come_from_the_outlines(saved):
    own = Typeface(saved(bars(letters=LATIN + ASIAN)))
    assert (own.cap_middle, own.small_middle) == (0.4, 0.2)
    assert own.for_letters("ねこ").small_middle == 0.4
    hebrew = own.for_letters("אבגדהלק")
    assert Typeface().small_middle < hebrew.cap_middle < Typeface().cap_middle


@pytest.mark.parametrize("cff", [False, True])
def test_a_variable_font_is_regular_and_as_bold_as_it_goes(saved, cff):
    own = Typeface(saved(variable(100, 600, cff=cff)))
    for bold, name, thickness in (False, "Bars-Regular", 200), (True, "Bars_600wght", 300):
        pages = line("H", own, bold)
        pdf = write_pdf(pages)
        assert font_names(pdf) == [name]
        assert not {"fvar", "CFF2"} & set(font_files(pdf)[0].keys())
        ink = Image.open(BytesIO(write_png(pages, dpi=72))).convert("L").point(lambda v: v < 128)
        assert ink.getbbox() == pytest.approx((10, 10, 10 + thickness / 10, 90), abs=1)
        path = ElementTree.fromstring(write_svg(pages)).find(".//{*}path").get("d")
        assert f"L{thickness} 800" in path


def test_a_static_font_serves_for_both_and_is_embedded_once(saved, pets):
    assert font_names(onceword.dumps(pets, format="pdf", font=saved(bars()))) == ["Bars-400"]


def test_a_collection_gives_its_regular_face_and_the_bold_sibling_or_one_named(saved, pets):
    font = saved(bars(italic=True), bars(weight=100), bars(weight=700), bars(), bars("Rods", 700))

    def names(**options):
        return font_names(onceword.dumps(pets, format="pdf", font=font, **options))

    assert names() == ["Bars-400", "Bars-700"]
    assert names(font_face="rods") == ["Rods-700"]
    assert names(font_face="Bars-100") == ["Bars-100"]
    with pytest.raises(onceword.InputError, match=r"no face 'Poles'; it has Bars-400It, .*Rods"):
        names(font_face="Poles")


@pytest.mark.parametrize(
    ("word", "region"),
    [("ねこ", "JP"), ("고양", "KR"), ("猫马", "SC"), ("貓馬", "TC"), ("猫駅", "JP")],
)
def test_a_collections_face_follows_the_language(saved, pets, word, region):
    regions = "HK", "TC", "SC", "KR", "JP"
    font = saved(*(bars(f"Bars {each}", letters=LATIN + ASIAN) for each in regions))
    pdf = onceword.dumps(replace(pets, title=word), format="pdf", font=font)
    assert font_names(pdf) == [f"Bars{region}-400"]


@pytest.mark.parametrize(("rights", "said"), [(0x2, "forbids embedding it"), (0x208, "bitmaps")])
def test_a_font_that_may_not_be_embedded_is_refused_once(saved, pets, tmp_path, rights, said):
    font = saved(bars(rights=rights))
    with pytest.raises(onceword.InputError, match=said):
        onceword.dumps(pets, format="svg", font=font)
    with pytest.raises(onceword.InputError) as caught:
        onceword.book(tmp_path / "b", words=["cat", "dog"], puzzles=1, size=4, font=font, jobs=1)
    assert str(caught.value).count(said) == 1
    assert onceword.dumps(pets, format="docx", font=font)  # It only names the font.


@pytest.mark.parametrize(("rights", "whole"), [(0x4, False), (0x6, False), (0x108, True)])
def test_a_font_that_may_not_be_subset_is_embedded_whole(saved, rights, whole):
    pdf = write_pdf(line("A", Typeface(saved(bars(rights=rights)))))
    outlines = font_files(pdf)[0]["glyf"]
    drawn = sum(outlines[name].numberOfContours for name in outlines.glyphOrder)
    assert drawn == (len(LATIN) - 1 if whole else 1)
    assert (b"/FontName /Bars" in pdf) == whole


@pytest.mark.parametrize(("faces", "kept"), [(1, 0.8), (1, 0.01), (2, 0.8)])
def test_a_font_that_is_cut_short_is_refused(saved, pets, faces, kept):
    font = saved(*[bars(), bars(weight=700)][:faces])
    whole = font.read_bytes()
    font.write_bytes(whole[: int(kept * len(whole))])
    with pytest.raises(onceword.InputError, match=r"own\.ttf is damaged: the end"):
        onceword.dumps(pets, format="svg", font=font)


def test_a_web_font_is_named_as_one(saved, pets):
    font = bars()
    font.flavor = "woff"
    with pytest.raises(onceword.InputError, match=r"is a web font.*\.ttf or \.otf"):
        onceword.dumps(pets, format="pdf", font=saved(font))


QUOTED = [
    "Mother’s Day",
    "’Tis the dogs’ day",
    "The ’90s and the 1980’s, class of ’05",
    "Rock ’n’ roll",
    "Starts with ‘N’",
    "“a ‘b’”",
    "“’Twas so,” she said (“twice”)—“Wait—”",
    "‘Round the world’ and ’round we go",
    'He is 6\'2" on a 12" stool',
    "“I am 6'2\" and live at number 12”",
    "Orwell’s “1984” and ‘Catch 22’",
    'צה"ל ג\'ירפה "שלום"',
    'The army is צה"ל, and “שלום” is peace',
    "他说“你好”。",
]


@pytest.mark.parametrize("curled", QUOTED)
def test_quotes_are_curled_however_the_lines_break(curled):
    typed = curled.translate(str.maketrans("‘’“”", "''\"\""))
    assert typographic(typed) == curled
    if not re.search("[一-鿿]", curled):
        widest = max(Typeface().widths(curled.split(), 10))
        assert " ".join(map(typographic, Typeface().wrap(typed, 10, widest + 1))) == curled


def test_a_book_with_quotes_prints_them_curled_and_passes_check(tmp_path):
    words = ["Mother's Day", '"Hi"', "’tis"]
    options = {"puzzles": 1, "size": 10, "seed": 1, "jobs": 1}
    onceword.book(tmp_path / "b", words=words, title='"Mum\'s" Book', **options)
    text = text_of((tmp_path / "b/book.pdf").read_bytes())
    assert "mother’s day" in text.lower()
    assert not {"'", '"'} & set(text)
    assert "Mother's Day" in "".join(file.read_text() for file in tmp_path.rglob("*.json"))
    assert onceword.check(tmp_path / "b").ok
    assert onceword.check((tmp_path / "b/book.pdf").rename(tmp_path / "lone.pdf")).ok
