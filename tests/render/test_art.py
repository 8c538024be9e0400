import random
from dataclasses import replace
from io import BytesIO

import pypdfium2
import pytest
from PIL import Image, ImageDraw, ImageOps

import onceword
from onceword.catalog.picture_titles import picture_for_title
from onceword.catalog.pictures import theme_pictures
from onceword.render.art import art_for, builtin_art, stock_art
from onceword.render.drawing import BLACK, Box, Page
from onceword.render.formats.pdf import write_pdf
from onceword.render.view import view_for
from onceword.spec.edge import spec_from
from onceword.spec.look import LookSpec

NAMES = {each.name for each in onceword.pictures()}


def art(title="", language="en", theme=None, **options):
    view = view_for(spec_from(LookSpec, options), language)
    return art_for(replace(view, usual_pictures=theme_pictures(theme) if theme else ()), title)


def inked(marks):
    """The left, top, right and bottom of what a PDF reader shows on a page of 200 pt."""
    image = pypdfium2.PdfDocument(write_pdf([Page(200, 200, marks)]))[0].render().to_pil()
    return ImageOps.invert(image.convert("L")).point(lambda level: level > 40).getbbox()


def embedded(pdf):
    return [image.get_bitmap().to_pil() for image in pypdfium2.PdfDocument(pdf)[0].get_objects()]


def test_each_theme_has_a_picture_of_its_own_which_its_title_picks_too():
    arts = {theme: art(theme=theme.name, style="kids") for theme in onceword.themes()}
    assert len({each.main for each in arts.values()}) == len(arts)
    for theme, each in arts.items():
        assert 4 <= len(set(each.companions) - {each.main}) <= 6
        assert NAMES.issuperset(each.companions)
        assert art(theme.title, style="kids") == each


def test_every_picture_has_known_companions():
    assert all(NAMES.issuperset(builtin_art(name).companions) for name in NAMES)


@pytest.mark.parametrize(
    ("language", "title", "picture"),
    [
        ("en", "Garden Birds", "bird"),
        ("en", "A Day at the Beach", "beach-umbrella"),
        ("en", "Dogs 2", "dog"),
        ("en", "Hot Dogs", "hot-dog"),
        ("en", "Spring Cleaning", "broom"),
        ("en", "Rock Music", "music-notes"),
        ("en", "Trees of North America", "tree"),
        ("en", "Cats & Dogs", "cat"),
        ("en", "Valentine’s Day", "heart"),
        ("en", "Bible Word Search Puzzles for Adults", "bible"),
        ("es", "Pájaros exóticos", "bird"),
        ("it", "L'estate", "sun"),
        ("de", "Im Garten", "watering-can"),
    ],
)
def test_a_title_picks_its_picture(language, title, picture):
    assert art(title, language, style="kids").main == picture


def test_a_title_that_does_not_plainly_match_picks_none():
    titles = "Texas|Turkey|Bear Market|Prairie Dogs|Fish and Chips|Tree of Life|Boxing Day|Estate"
    titles += "|Office Space|Kansas City|Under the Weather|Word Search Puzzles|Puzzle 7||&"
    assert [title for title in titles.split("|") if picture_for_title(title, "en")] == []
    assert picture_for_title("Fruits de mer", "fr") is None
    assert picture_for_title("Cats", "el") is None


def test_a_stated_picture_wins_in_any_style():
    assert art("Dogs", style="plain") is None
    assert art("Dogs", style="plain", picture="Christmas Tree").main == "christmas-tree"
    assert art("Dogs", style="kids", theme="space", picture="none") is None
    with pytest.raises(onceword.InputError, match="did you mean cat"):
        art(picture="kitten")


@pytest.mark.parametrize("name", ["bat", "balloon", "cat"])
def test_a_picture_is_whole_and_centred_in_its_box(name):
    box = Box(40, 70, 120, 60)
    left, top, right, bottom = inked(builtin_art(name).marks(box, BLACK))
    assert ((left + right) / 2, (top + bottom) / 2) == pytest.approx(box.centre, abs=1.5)
    assert max((right - left) / box.width, (bottom - top) / box.height) == pytest.approx(
        1, abs=0.03
    )
    assert (right - left) / (bottom - top) == pytest.approx(builtin_art(name).aspect, rel=0.06)
    left, top, right, bottom = inked(builtin_art(name).marks(box, BLACK, turn=30))
    assert min(left - box.x, top - box.y, box.right - right, box.bottom - bottom) >= -1


def test_line_art_is_trimmed_laid_on_white_and_kept_exact(tmp_path):
    drawing = Image.new("RGBA", (300, 300))
    ImageDraw.Draw(drawing).ellipse((20, 40, 219, 139), outline="black", width=5)
    drawing.save(tmp_path / "oval.png")
    own = art(picture=tmp_path / "oval.png")
    marks = own.marks(Box(50, 50, 100, 100), BLACK)
    assert inked(marks) == pytest.approx((50, 75, 150, 125), abs=1)
    (stored,) = embedded(write_pdf([Page(200, 200, marks)]))
    expected = ImageOps.invert(drawing.getchannel("A")).crop((20, 40, 220, 140))
    assert stored.convert("L").tobytes() == expected.tobytes()
    assert own.companions == (stock_art().main, *stock_art().companions)


def test_a_photograph_is_stored_once_at_no_more_than_600_dpi(tmp_path):
    noise = Image.frombytes("RGB", (120, 80), random.Random(1).randbytes(120 * 80 * 3))
    noise.resize((1200, 800)).save(tmp_path / "photo.jpg")
    own = art(picture=tmp_path / "photo.jpg")
    pages = [Page(200, 200, own.marks(Box(0, 0, side, side), BLACK)) for side in (54, 56, 58)]
    pdf = write_pdf(pages)
    assert pdf.count(b"/Image") == 1
    assert 300 <= embedded(pdf)[0].width / (54 / 72) <= 600


def test_an_image_that_changes_is_read_again(tmp_path):
    for width in (20, 300):
        Image.new("L", (width, 10)).save(tmp_path / "bar.png")
        assert art(picture=tmp_path / "bar.png").aspect == width / 10


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("gone.png", "no such file"),
        ("torn.png", "damaged"),
        ("logo.svg", "export it as PNG"),
        ("white.png", "would not show"),
    ],
)
def test_an_unusable_image_is_named_with_the_cause(tmp_path, name, cause):
    whole = BytesIO()
    Image.linear_gradient("L").save(whole, "PNG")
    (tmp_path / "torn.png").write_bytes(whole.getvalue()[:100])
    Image.new("RGBA", (9, 9), (255, 255, 255, 128)).save(tmp_path / "white.png")
    (tmp_path / "logo.svg").write_text("<svg/>")
    with pytest.raises(onceword.InputError, match=f"{name}.*{cause}"):
        art(picture=tmp_path / name)


def test_pictures_are_searched_by_whole_words_and_drawn_with_their_names(cli, tmp_path):
    found = [line.split()[0] for line in cli("pictures", "cats").stdout.splitlines()]
    assert found == ["cat", "cat-face"]
    assert cli("pictures", "cats", "-o", tmp_path / "cats.pdf").exit_code == 0
    page = pypdfium2.PdfDocument(tmp_path / "cats.pdf")[0]
    assert page.get_textpage().get_text_range().split() == found
    missed = cli("pictures", "unicron")
    assert (missed.exit_code, "unicorn" in missed.stderr) == (1, True)
    assert cli("pictures", "-o", tmp_path / "cats.png").exit_code == 2


def test_a_style_is_printed_and_sampled_as_a_file_of_ones_own(cli, tmp_path):
    listed = dict(line.split(maxsplit=1) for line in cli("styles").stdout.splitlines())
    assert listed == onceword.styles()
    assert {"classic", "modern", "kids", "clear", "plain"} <= listed.keys()
    (tmp_path / "house.toml").write_text(cli("styles", "kids").stdout)
    assert cli("styles", tmp_path / "house.toml", "-o", tmp_path / "house.pdf").exit_code == 0
    pages = pypdfium2.PdfDocument(tmp_path / "house.pdf")
    assert len(pages) == 3
    assert "house" in pages[0].get_textpage().get_text_range().lower()
    assert b"Fredoka" in (tmp_path / "house.pdf").read_bytes()
