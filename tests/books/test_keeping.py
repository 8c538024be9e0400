"""Which stored puzzles a later run keeps, and that each step of a book can be called alone."""

import json
import shutil
from collections import Counter
from dataclasses import replace
from pathlib import Path

import pytest

import onceword
from onceword.books.plan import Plan
from onceword.books.printing import Printed, edition_for
from onceword.books.solving import solve
from onceword.catalog import presets, themes
from onceword.render.drawing import Text
from onceword.spec.book import book_spec

PETS = ["cat", "dog", "hamster", "rabbit", "guinea pig"]
POOL = sorted({word for theme in onceword.themes() for word in theme.words if word.isalpha()})
POOL = [word for word in POOL if word.islower() and len(word) == 5][:40]


@pytest.fixture
def make(tmp_path):
    def run(words=(), **options):
        return onceword.book(tmp_path / "b", words, **{"format": "json", "jobs": 1} | options)

    return run


def stored(book):
    folder = getattr(book, "folder", book)
    return [json.loads(path.read_bytes()) for path in sorted(folder.glob("puzzles/*.json"))]


def grids(book):
    return [puzzle["grid"] for puzzle in stored(book)]


def test_a_record_holds_only_what_was_stated(make):
    book = make(PETS, seed=7, preset="Easy", size=9, wrap=False, title="T", time_limit=9, puzzles=2)
    assert stored(book)[1]["book"]["record"] == {
        "version": 1,
        "seed": 7,
        "list": ["CAT", "DOG", "GUINEAPIG", "HAMSTER", "RABBIT"],
        "options": {"preset": "easy", "size": [9, 9], "wrap": False},
        "repeat": 2,
    }


def test_typing_order_and_clues_change_the_list_but_not_the_grid(make):
    before = grids(make(PETS))
    book = make(["Guinea-Pig = It squeaks", *reversed(PETS[:-1])], caption="New", time_limit=20)
    assert (book.remade, grids(book)) == ((), before)
    word = stored(book)[0]["words"][-1]
    assert (word["text"], word["clue"]) == ("Guinea-Pig", "It squeaks")
    assert onceword.check(book.folder).ok


@pytest.mark.parametrize("options", [{}, {"count": 3}], ids=["list", "pool"])
def test_a_mended_title_keeps_the_grids(make, options):
    def sections(title):
        return [{"title": name, "words": PETS, "puzzles": 2} | options for name in ("Pets", title)]

    before = grids(make(sections=sections("Ptes")))
    book = make(sections=sections("Pets"))
    assert (book.remade, grids(book)) == ((), before)
    assert [puzzle["title"] for puzzle in stored(book)] == [f"Pets {n}" for n in range(1, 5)]


@pytest.mark.parametrize(
    "change",
    [
        {"seed": 2},
        {"size": 11},
        {"directions": "forward"},
        {"secret": ["owl"]},
        {"absent": ["rat"]},
        {"fill": "uniform"},
        {"shape": "circle"},
        {"no_blocklist": True},
        {"language": "de"},
        {"pin": ["cat@1,1,0,1"]},
        {"max_crossings": 0},
    ],
    ids=lambda change: next(iter(change)),
)
def test_what_is_stated_of_a_grid_remakes_it(make, change):
    make(PETS, seed=1)
    assert make(PETS, **{"seed": 1} | change).remade == ("puzzle 1",)
    assert make(PETS, **{"seed": 1} | change).remade == ()


def test_the_users_files_are_known_by_their_content(make, tmp_path):
    def run(name, mask, blocked):
        (tmp_path / f"{name}.mask").write_text(mask, newline="")
        (tmp_path / f"{name}.txt").write_text(blocked)
        files = {"shape": tmp_path / f"{name}.mask", "blocklist": tmp_path / f"{name}.txt"}
        return make(["cat", "dog"], **files).remade

    run("a", "#####\n" * 4 + "####.\n", "rat\nbat")
    assert run("b", "#####\r\n" * 4 + "####.\r\n", "BAT\nRAT") == ()
    assert run("b", "#####\n" * 4 + ".####\n", "rat\nbat") == ("puzzle 1",)
    assert run("b", "#####\n" * 4 + ".####\n", "rat\nhat") == ("puzzle 1",)


def test_a_release_that_changes_what_is_built_in_remakes_and_reorders_nothing(make, monkeypatch):
    options = {"puzzles": 6, "preset": "easy", "order": "difficulty"}
    before = stored(make(**options))
    names, easy = themes.theme_names(), presets.load_preset("easy")
    monkeypatch.setattr("onceword.books.plan.theme_names", lambda: names[::2])
    monkeypatch.setattr(
        "onceword.books.supplies.load_theme",
        lambda name: replace(themes.load_theme(name), words=tuple(POOL)),
    )
    monkeypatch.setattr("onceword.resolve.load_preset", lambda _: replace(easy, size=11))
    monkeypatch.setattr("onceword.resolve.blocked_words", lambda *_: ((("E", "E"),), []))
    monkeypatch.setattr(
        "onceword.books.solving.difficulty", lambda p: onceword.Difficulty(-p.seed, "easy", ())
    )
    assert stored(make(**options)) == before
    longer = stored(make(**options | {"puzzles": 7}))
    assert len(longer[0]["grid"]) == 8 and [p["grid"] for p in longer[1:]] == [
        puzzle["grid"] for puzzle in before
    ]


def test_an_edited_pool_keeps_its_puzzles_and_new_draws_avoid_their_words(make):
    before = stored(make(POOL[:30], count=5, puzzles=4, seed=1))
    gone = before[1]["words"][0]["text"]
    pool = [word for word in reversed(POOL) if word != gone]
    book = make(pool, count=5, puzzles=7)
    assert book.remade == ("puzzle 2", "puzzle 5", "puzzle 6", "puzzle 7")
    assert [stored(book)[at] for at in (0, 2, 3)] == [before[at] for at in (0, 2, 3)]
    uses = Counter(word["text"] for puzzle in stored(book) for word in puzzle["words"])
    assert gone not in uses and set(uses.values()) == {1}


def test_a_longer_section_leaves_the_next_alone(make):
    def sections(first):
        return [{"preset": "easy", "puzzles": first}, {"preset": "hard", "puzzles": 2}]

    before = grids(make(theme="animals", sections=sections(1)))
    after = grids(make(theme="animals", sections=sections(2)))
    assert [after[0], *after[2:]] == before


@pytest.mark.parametrize("titles", ["ABC", ["", "", ""]], ids=["titled", "untitled"])
@pytest.mark.parametrize("options", [{}, {"count": 3}], ids=["list", "pool"])
@pytest.mark.parametrize("change", [{"size": 12}, {"puzzles": 3}, {"words": POOL[:5]}], ids=str)
def test_editing_one_of_several_like_sections_leaves_the_others_alone(
    make, titles, options, change
):
    sections = [{"title": title, "words": PETS, "puzzles": 2} | options for title in titles]
    before = grids(make(sections=sections))
    assert grids(make(sections=[sections[0] | change, *sections[1:]]))[-4:] == before[-4:]


def test_removing_one_of_several_like_lists_leaves_the_others_alone(make, tmp_path):
    def run(names):
        lists = {f"Class {name}": PETS for name in names}
        (tmp_path / "lists.json").write_text(json.dumps(lists))
        return grids(make(words_file=tmp_path / "lists.json"))

    before = run("ABC")
    assert run("CB") == [before[2], before[1]]


def test_unfinished_work_outlasts_a_new_list_before_it(make):
    def interrupt(done, total):
        if done == 2:
            raise KeyboardInterrupt

    pets = {"title": "Pets", "words": PETS, "puzzles": 3}
    with pytest.raises(KeyboardInterrupt):
        make(sections=[pets], progress=interrupt)
    assert make(sections=[{"words": POOL[:4]}, pets]).kept == 2


def test_a_plans_error_has_the_kind_of_its_cause(make):
    with pytest.raises(onceword.InputError) as caught:
        make(PETS, min_wrapped=1)
    assert (caught.value.kind, caught.value.option) == ("option", "min_wrapped")


class TestAFolderOfVersion1:
    @pytest.fixture
    def old(self, tmp_path):
        shutil.copytree(Path(__file__).parent / "stored" / "sections", tmp_path / "old")
        return tmp_path / "old"

    def rerun(self, old, **options):
        return onceword.book(old / "book", config=old / "book.toml", jobs=1, **options)

    def test_every_puzzle_is_kept_whole_and_gets_its_record(self, old):
        before, report = stored(old / "book"), (old / "book/report.json").read_bytes()
        for upgrades in (True, False):
            book = self.rerun(old)
            assert (book.kept, book.remade) == (len(before), ())
            assert any("earlier release" in note for note in book.notes) == upgrades
        assert not (old / "book/earlier").exists()
        after = stored(book)
        assert all(puzzle.pop("book")["record"] for puzzle in after)
        assert after == [{k: v for k, v in puzzle.items() if k != "book"} for puzzle in before]
        assert (old / "book/report.json").read_bytes() == report
        assert [note.kind for note in book.notes] == ["nested", "left-out"]

    def test_a_run_that_was_killed_while_numbering_loses_nothing(self, old):
        before = grids(old / "book")
        (old / "book/.unnumbered").mkdir()
        (old / "book/puzzles/0004.json").rename(old / "book/.unnumbered/abc.json")
        assert grids(self.rerun(old)) == before
        assert not (old / "book/.unnumbered").exists()

    @pytest.mark.parametrize(
        ("was", "now", "remade"),
        [
            ('"Pool"', '"Fruit"', 0),
            ("count = 4", "count = 5", 2),
            ("size = 8", "size = 9", 2),
            ('"kiwi"', '"fig"', 2),
            ('"easy"', '"medium"', 3),
            ('"heart"', '"star"', 1),
            ('"ladle"', '"spoon"', 1),
            ('"pan"', '"pot"', 1),
            ("frost@1,1", "frost@2,1", 1),
            ("min_wrapped = 2", "max_step = 2", 1),
            ("Well done", "Good work", 1),
            ("XYZ", "QJK", 1),
            ("hardest = 2", "", 1),
        ],
    )
    def test_only_a_puzzle_that_disagrees_with_the_plan_is_remade(self, old, was, now, remade):
        config = old / "book.toml"
        config.write_text(config.read_text().replace(was, now))
        assert len(self.rerun(old).remade) == remade

    def test_another_seed_keeps_nothing(self, old):
        assert self.rerun(old, seed=4).kept == 0


def test_a_plan_one_puzzle_and_one_page_need_no_folder(make, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    options = {"theme": "pets,farm", "puzzles": 4, "seed": 1}
    plan = Plan(book_spec(options))
    assert [planned.title for planned in plan] == ["Pets 1", "Pets 2", "Farm 1", "Farm 2"]
    third = plan.puzzle(3)
    puzzle = solve(third)
    pages = Printed(edition_for(plan.spec), [plan.entry(third, puzzle, "")]).pages
    page = pages[pages.index_of("puzzle", 3)]
    assert "Farm" in [mark.text for mark in page.marks if isinstance(mark, Text)]
    assert list(tmp_path.iterdir()) == []
    assert onceword.load(make(**options).folder / "puzzles/0003.json") == puzzle
