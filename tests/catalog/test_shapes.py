"""Built-in shapes, text masks and images."""

import json
import pickle
from dataclasses import replace
from pathlib import Path

import pytest
import twin
from PIL import Image

import onceword
from onceword.catalog.shapes import preview, shape_names, shapes
from onceword.core.puzzle import Entry, WordList
from onceword.gen.fulfil import fulfil
from onceword.resolve import order_for
from onceword.spec.puzzle import PuzzleSpec

LOPSIDED = {"apple", "car", "fish", "house", "moon", "sailboat"}
MASK = ("..###..", ".#####.", "#######", "###.###", "######.")


def cells(puzzle):
    return tuple("".join("#" if letter else "." for letter in row) for row in puzzle.grid)


def made(*words, **options):
    puzzle = onceword.generate(words, seed=1, **options)
    assert twin.faults(json.loads(onceword.dumps(puzzle, format="json"))) == []
    return puzzle


@pytest.mark.parametrize("side", [7, 15, 20])
def test_shapes_are_distinct_and_symmetric_and_have_their_size(side):
    masks = shapes(side)
    assert len(set(masks.values())) == len(masks) >= 24 or side < 12
    for name, rows in masks.items():
        assert max(len(rows), len(rows[0])) == side and "#" in "".join(rows)
        assert name in LOPSIDED or all(row == row[::-1] for row in rows), name


def test_a_shape_starts_at_its_least_good_size_and_a_smaller_one_is_noted():
    assert cells(made("cat", shape="car")) == preview("car") == preview("car", 19)
    assert not made("cat", shape="car", size=19).notes
    small = made("cat", shape="car", size=14)
    assert cells(small) == preview("car", 14)
    assert [(note.kind, note.option) for note in small.notes] == [("print", "size")]


def test_a_list_too_long_for_the_drawing_gets_the_plainer_shape():
    puzzle = made(theme="animals", count=10, shape="car", size=12)
    assert (puzzle.rows, puzzle.cols, len(puzzle.words)) == (12, 12, 10)
    assert [note.kind for note in puzzle.notes] == ["print", "print"]


@pytest.mark.parametrize("name", shape_names())
def test_a_preset_draw_fits_every_shape(name):
    puzzle = made(theme="animals", preset="hard", shape=name)
    assert 14 <= len(puzzle.words) <= 16
    assert cells(puzzle) == preview(name, max(puzzle.rows, puzzle.cols))


def test_the_longest_word_gets_a_path():
    puzzle = made("internationalization", "cat", shape="ring")
    assert cells(puzzle) == preview("ring", len(puzzle.grid))


def test_a_size_is_kept():
    assert cells(made("cat", shape="Heart", size="12x18")) == preview("heart", (12, 18))
    with pytest.raises(onceword.Impossible, match="a line of 12 cells"):
        made("hippopotamus", shape="ring", size=12)


def test_growing_keeps_the_shape():
    order = order_for(PuzzleSpec(shape="star", seed=1), WordList((Entry("hippopotamus"),)))
    assert repr(pickle.loads(pickle.dumps(order))) == repr(order)
    puzzle = fulfil(replace(order, request=replace(order.request, shape=order.outline.shape(9, 9))))
    assert len(puzzle.grid) > 9 and cells(puzzle) == preview("star", len(puzzle.grid))


@pytest.mark.parametrize(
    "text",
    [
        "\n".join(MASK),
        "\ufeffMy shape\r\n\r\n" + "\r\n\r\n".join(MASK),
        "\n".join("   " + " ".join(row) for row in MASK),
        "\n".join(row.replace(".", " ").rstrip() for row in MASK),
        "\n".join(",".join(row).replace(".", "").replace("#", "x") for row in MASK),
        "\n".join("\t".join(row).replace(".", "") for row in MASK),
        "\n".join(";".join(row).replace(".", "0").replace("#", "1") for row in MASK),
    ],
)
def test_a_mask_has_its_own_size_however_it_is_typed(tmp_path, text):
    (tmp_path / "mask.txt").write_bytes(text.encode())
    assert cells(made("cat", "dog", shape=tmp_path / "mask.txt")) == MASK


def test_a_config_finds_its_mask_and_a_size_scales_it(tmp_path):
    (tmp_path / "mask").write_text("\n".join(MASK))
    (tmp_path / "puzzle.toml").write_text('shape = "mask"')
    doubled = tuple("".join(2 * mark for mark in row) for row in MASK for _ in range(2))
    assert cells(made("cat", config=tmp_path / "puzzle.toml", size=14)) == doubled
    (tmp_path / "puzzle.toml").write_text('shape = "star"')
    assert cells(made("cat", config=tmp_path / "puzzle.toml", size=14)) == preview("star", 14)


@pytest.mark.parametrize(
    ("name", "mode", "ground", "ink"),
    [
        ("dark.JPG", "RGB", "white", "navy"),
        ("pale.gif", "RGB", "white", "gold"),
        ("clear.png", "RGBA", (0, 0, 0, 0), "white"),
        ("deep.png", "I;16", 60000, 9000),
    ],
)
def test_an_image_is_cropped_and_keeps_its_proportions(tmp_path, name, mode, ground, ink):
    image = Image.new(mode, (300, 300), ground)
    image.paste(Image.new(mode, (200, 50), ink), (50, 50))
    image.paste(Image.new(mode, (50, 100), ink), (50, 50))
    image.save(tmp_path / name)
    expected = ("########",) * 2 + ("##......",) * 2
    assert cells(made("cat", shape=tmp_path / name, size="20x8")) == expected


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("hart", "unknown shape 'hart': did you mean heart? If not, choose from"),
        ("missing.txt", "cannot read missing.txt"),
        ("stray.txt", "stray.txt, line 2: '?'"),
        ("empty.txt", "empty.txt has no cells"),
        ("wide.txt", "wide.txt: 1×201 is past the limit"),
        ("text.png", "text.png is damaged, or is not an image"),
        ("blank.png", "blank.png has no dark or opaque area"),
        ("huge.png", "huge.png is past the limit of 25 million pixels"),
    ],
)
def test_a_bad_shape_is_named(cli, name, message):
    texts = {"stray.txt": "##\n#?", "empty.txt": "..", "wide.txt": "#" * 201, "text.png": "##"}
    images = {"blank.png": (9, 9), "huge.png": (5001, 5000)}
    if name in texts:
        Path(name).write_text(texts[name])
    if name in images:
        Image.new("1", images[name], 1).save(name)
    result = cli("generate", "cat", "--shape", name)
    assert result.exit_code == 2 and message in result.stderr


def test_the_command_shows_every_shape_and_prints_one_as_a_mask(cli, tmp_path):
    assert set(cli("shapes").stdout.split()) == {"#", *shape_names()}
    (tmp_path / "mask.txt").write_text(cli("shapes", "cat", "--size", "20").stdout)
    assert preview(tmp_path / "mask.txt") == preview("cat", 20)


def test_a_mask_is_never_overwritten_by_its_puzzle(cli, tmp_path):
    (tmp_path / "mask.txt").write_text("###\n###\n")
    assert cli("generate", "cat", "--shape", "mask.txt", "-o", "mask.txt").exit_code == 2
    assert (tmp_path / "mask.txt").read_text() == "###\n###\n"
