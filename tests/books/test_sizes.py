"""The size of grid that a section shares, and the one that large letters leave room for."""

import json

import pytest

import onceword
from onceword.books.plan import Plan
from onceword.books.preview import measured
from onceword.books.printing import edition_for
from onceword.spec.book import book_spec
from onceword.spec.style import style_names

PETS = ["cat", "dog", "hamster", "rabbit"]
TREES = ["oak", "elm", "sycamore", "birch"]
BIRDS = ["owl", "wren", "kingfisher", "heron"]
PHRASE = ["the great wall of northern china", "brick"]


@pytest.fixture
def lists(tmp_path):
    def write(**named):
        (tmp_path / "lists").mkdir(exist_ok=True)
        for name, words in named.items():
            (tmp_path / "lists" / f"{name}.txt").write_text("\n".join(words))
        return {"words_file": tmp_path / "lists", "seed": 1, "jobs": 1}

    return write


def grids(book):
    files = sorted(book.folder.glob("puzzles/*.json"))
    return [json.loads(file.read_bytes())["grid"] for file in files]


def sides(book):
    return list(map(len, grids(book)))


def planned_sides(plan):
    return [planned.order.request.shape.rows for planned in plan]


def test_a_section_takes_the_size_of_its_neediest_list(lists, tmp_path):
    book = onceword.book(tmp_path / "b", **lists(a=PETS, b=TREES, c=BIRDS), format="json")
    assert sides(book) == [10, 10, 10]
    assert not [note for note in book.notes if note.option == "size"]


def test_sections_do_not_share_a_size():
    plan = Plan(book_spec({"sections": [{"words": PETS}, {"words": BIRDS}]}))
    assert planned_sides(plan) == [7, 10]


def test_an_outlier_stands_alone_and_is_named(lists):
    plan = Plan(book_spec(lists(a=PETS, b=TREES, c=PETS, d=TREES, wall=PHRASE)))
    assert planned_sides(plan) == [8, 8, 8, 8, 27]
    (note,) = [note for note in plan.notes if note.option == "size"]
    assert note.startswith("Wall:")


def test_added_lists_take_the_size_of_the_kept_puzzles_where_they_can(lists, tmp_path):
    before = grids(onceword.book(tmp_path / "b", **lists(a=TREES), format="json"))
    book = onceword.book(tmp_path / "b", **lists(b=PETS, c=BIRDS), format="json")
    assert sides(book) == [8, 8, 10]
    assert grids(book)[:1] == before


def test_the_others_follow_a_grid_that_had_to_grow(lists, tmp_path):
    """A row of the preset's ten holds one of these words, and there are eleven."""
    words = [
        "badger",
        "beaver",
        "donkey",
        "ferret",
        "turtle",
        "iguana",
        "jaguar",
        "lizard",
        "monkey",
        "parrot",
        "walrus",
    ]
    options = lists(a=PETS, b=words) | {"preset": "medium", "directions": "E", "format": "json"}
    assert planned_sides(Plan(book_spec(options))) == [10, 10]
    first, second = sides(onceword.book(tmp_path / "b", **options))
    assert first == second > 10


def test_large_letters_choose_one_size_that_prints_in_every_style():
    options = {"theme": "food,art", "preset": "adult", "large_print": True, "letter_size": 30}
    plan = Plan(book_spec(options | {"seed": 1}))
    (side,) = set(planned_sides(plan))
    assert 12 <= side < 15
    for style in style_names():
        edition = edition_for(book_spec(options | {"style": style}))
        assert min(p.letter_size for p in measured(plan, edition).pages.panels("puzzle")) >= 30
    with pytest.raises(onceword.InputError):
        larger = Plan(book_spec(options | {"seed": 1, "size": 17}))
        measured(larger, edition)


def test_large_print_suits_a_small_page_whatever_the_format(tmp_path):
    config = tmp_path / "book.toml"
    config.write_text(
        'theme = "food"\npreset = "adult"\nlarge_print = true\ntrim = "5x8"\nseed = 1'
    )
    as_json, as_pdf = (
        onceword.book(tmp_path / format, config=config, format=format) for format in ("json", "pdf")
    )
    assert grids(as_json) == grids(as_pdf)
    assert sides(as_pdf)[0] < 15


def test_a_list_is_refused_whole_with_the_largest_letters_that_suit_it(lists):
    options = lists(odd=["incomprehensibility", "cat"])
    with pytest.raises(onceword.InputError, match=r"Odd: 'incomprehensibility' has 19") as refusal:
        Plan(book_spec(options | {"letter_size": 36}))
    largest = refusal.value.args[0].partition("--letter-size ")[2].split()[0]
    assert planned_sides(Plan(book_spec(options | {"letter_size": int(largest)}))) == [19]
    with pytest.raises(onceword.InputError):
        Plan(book_spec(options | {"letter_size": int(largest) + 1}))


def test_larger_letters_never_remake_a_kept_grid(tmp_path):
    words = ["incomprehensibility", "cat"]
    before = grids(onceword.book(tmp_path / "b", words, format="json"))
    book = onceword.book(tmp_path / "b", words, letter_size=18)
    with pytest.raises(onceword.InputError, match="another --seed"):
        onceword.book(tmp_path / "b", words, letter_size=36)
    assert (book.remade, grids(book)) == ((), before)


@pytest.mark.parametrize("format", ["pdf", "docx"])
def test_a_single_puzzle_suits_its_paper(cli, tmp_path, format):
    file = tmp_path / f"food.{format}"
    cli(
        "generate",
        "--theme=food",
        "--preset=adult",
        "--paper=letter",
        "--letter-size=36",
        "-o",
        file,
    )
    puzzle = onceword.load(file)
    assert 10 <= puzzle.rows < 15
    assert len(puzzle.words) < 18
