"""A book's folder under `check`."""

import json
import re
import shutil
from random import Random

import damages
import pypdfium2
import pytest
from PIL import Image

import onceword
from onceword.catalog.wording import phrases
from onceword.render.view import cells_of, in_order, listed_lines, shown_rows


def errors(report):
    return sorted([f.kind, f.word] for f in report.findings if f.severity == "error")


@pytest.fixture(scope="module")
def german_book(tmp_path_factory):
    folder = tmp_path_factory.mktemp("buch")
    words = ["Bär", "Löwe", "Giraffe", "Elefant", "Schildkröte", "Eichhörnchen", "Fuß", "Möwe"]
    onceword.book(
        folder,
        words,
        language="de",
        wording={"book_solutions": "Lösungen", "book_puzzle": "Rätsel {number}"},
        sections=[{"title": "Leicht", "puzzles": 3}, {"preset": "torus", "puzzles": 2}],
        seed=1,
        jobs=1,
    )
    return folder


class TestABookFolder:
    def test_it_checks_clean_with_no_flags(self, german_book):
        report = onceword.check(german_book, expect=5)
        assert (report.findings, report.unreadable, report.status) == ((), (), 0)
        assert all(puzzle.source.endswith("book.pdf") and puzzle.page for puzzle in report.puzzles)

    def test_a_book_that_shows_another_grid_fails(self, german_book, tmp_path):
        shutil.copytree(german_book, tmp_path / "b")
        other = onceword.dumps(onceword.generate(["cat", "dog"], seed=1), format="json")
        (tmp_path / "b/puzzles/0002.json").write_bytes(other)
        verdicts = [puzzle.ok for puzzle in onceword.check(tmp_path / "b").puzzles]
        assert verdicts == [True, False, True, True, True]

    def test_a_lost_puzzle_file_is_no_pass(self, german_book, tmp_path):
        shutil.copytree(german_book, tmp_path / "b")
        (tmp_path / "b/puzzles/0005.json").unlink()
        assert onceword.check(tmp_path / "b").status == 2


LAYOUTS = {
    "sparse solutions side by side": {"hide_fill": True, "solutions_per_page": 4},
    "solutions with cells of two sizes": {"solutions_per_page": 4},
    "numbered rows beside a list": {"puzzles_per_page": 2, "hints": "starts"},
    "lengths": {"puzzles_per_page": 2, "list": "lengths", "solutions_per_page": 4},
    "no list": {"list": "none"},
    "clues": {"list": "clues", "hints": "starts", "hide_fill": True},
}


def small_book(folder, **options):
    presets = ["easy", "knight", "hard", "torus"]
    sections = [{"preset": preset, "puzzles": 1} for preset in presets]
    if options.get("list") == "clues":
        names = ["otter", "badger", "heron", "trout", "beaver", "newt"]
        options["words"] = [f"{name} = River animal of kind {name[0]}" for name in names]
    else:
        options["theme"] = "animals"
    onceword.book(folder, sections=sections, seed=1, jobs=1, **options)


@pytest.mark.parametrize("layout", LAYOUTS)
class TestABooksLayout:
    def test_a_sound_book_passes(self, layout, tmp_path):
        small_book(tmp_path, **LAYOUTS[layout])
        report = onceword.check(tmp_path, expect=4)
        assert (errors(report), report.unreadable, report.status) == ([], (), 0)

    def test_one_wrong_letter_in_each_grid_fails_each(self, layout, tmp_path, monkeypatch):
        def misprinted(puzzle, *args, **options):
            rows = [list(row) for row in shown_rows(puzzle, *args, **options)]
            word = puzzle.words[0]
            rows[word.row][word.col] = "X" if rows[word.row][word.col] == "Q" else "Q"
            return rows

        small_book(tmp_path / "a", **LAYOUTS[layout])
        last = onceword.check(tmp_path / "a").puzzles[-1].page
        monkeypatch.setattr("onceword.render.grid.shown_rows", misprinted)
        small_book(tmp_path / "b", **LAYOUTS[layout])
        books = [
            pypdfium2.PdfDocument((tmp_path / name / "book.pdf").read_bytes()) for name in "ab"
        ]
        for puzzles, solutions in (books, books[::-1]):
            spliced = pypdfium2.PdfDocument.new()
            spliced.import_pages(puzzles, list(range(last)))
            spliced.import_pages(solutions, list(range(last, len(solutions))))
            spliced.save(tmp_path / "a/book.pdf")
            assert [puzzle.ok for puzzle in onceword.check(tmp_path / "a").puzzles] == [False] * 4


def test_a_list_beside_its_grid_is_compared_from_its_first_entry(tmp_path, monkeypatch):
    def less_the_first(puzzle, view):
        return listed_lines(puzzle, view)[1:]

    monkeypatch.setattr("onceword.render.panel.drawn_list", less_the_first)
    small_book(tmp_path, puzzles_per_page=2, hints="starts")
    assert [kind for kind, _ in errors(onceword.check(tmp_path))] == ["key-mismatch"] * 4


def test_a_list_that_lost_most_of_its_words_is_not_taken_for_clues(tmp_path, monkeypatch):
    monkeypatch.setattr("onceword.render.panel.drawn_list", lambda *args: listed_lines(*args)[:3])
    small_book(tmp_path)
    assert not any(puzzle.ok for puzzle in onceword.check(tmp_path).puzzles)


def test_a_column_of_holes_does_not_split_a_books_shape(tmp_path):
    (tmp_path / "mask.txt").write_text("######.######\n" * 8)
    words = ["otter", "heron", "trout", "newt", "frog", "toad"]
    onceword.book(
        tmp_path / "b", words, shape=str(tmp_path / "mask.txt"), puzzles=2, seed=1, jobs=1
    )
    report = onceword.check(tmp_path / "b", expect=2)
    assert (report.status, [puzzle.cols for puzzle in report.puzzles]) == (0, [13, 13])


def told(folder):
    """The errors of a folder that must fail."""
    report = onceword.check(folder)
    assert report.status == 1
    return [f"{f.word} {f.detail}".strip() for f in report.findings if f.severity == "error"]


def random_book(folder, seed, **options):
    """The first random book that fits its pages."""
    rng = Random(seed)
    while True:
        try:
            return onceword.book(folder, **damages.random_options(rng) | options)
        except onceword.InputError as error:
            assert error.kind == "no-room"


def page_kinds(folder):
    manifest = json.loads((folder / "manifest.json").read_text("utf-8"))
    return [page.split()[0] for page in manifest["outputs"]["pdf"]["pages"]]


def as_the_first_release(monkeypatch):
    """The options of its books, which were all bound on the left."""
    monkeypatch.setattr("onceword.books.pages.edition.Edition.bound_on_right", False)
    return {"style": "plain", "fact": None, "bleed": None}


@pytest.mark.parametrize("seed", range(12))
def test_a_sound_book_passes_however_it_is_laid_out_or_saved(tmp_path, monkeypatch, seed):
    recorded = seed % 3
    random_book(tmp_path, seed, **({} if recorded else as_the_first_release(monkeypatch)))
    book, pages = tmp_path / "book.pdf", range(len(page_kinds(tmp_path)))
    assert errors(onceword.check(tmp_path)) == []
    data = book.read_bytes()
    book.write_bytes(damages.in_forms(data) if seed % 2 else damages.with_pages(data, pages))
    if not recorded:
        damages.forget_settings(tmp_path)
    assert errors(report := onceword.check(tmp_path)) == [] and report.status == 0


@pytest.mark.parametrize("seed", range(100, 104))
@pytest.mark.parametrize("recorded", [True, False])
def test_every_damage_to_every_kind_of_page_is_found(tmp_path, monkeypatch, seed, recorded):
    # With no record, neither a publisher's wording nor the length of a sheet's key is known.
    known = {"wording": {}, "worksheets": False}
    options = {} if recorded else as_the_first_release(monkeypatch) | known
    random_book(tmp_path, seed, **options)
    rng, book, kinds = Random(seed), tmp_path / "book.pdf", page_kinds(tmp_path)
    data, pages = book.read_bytes(), list(range(len(kinds)))
    if not recorded:
        damages.forget_settings(tmp_path)
    assert onceword.check(tmp_path).status == 0
    for at, lines in enumerate(damages.contents(data)):
        if kinds[:at].count(kinds[at]) >= 2 and at != pages[-1]:
            continue
        has_panels = kinds[at] in ("puzzle", "hints", "solution")
        orders = [pages[:at] + pages[at + 1 :], [*pages[: at + 1], *pages[at:]]]
        if recorded or kinds[at] in ("puzzle", "solution"):
            other = rng.choice(orders[0])
            orders.append([{at: other, other: at}.get(page, page) for page in pages])
        book.write_bytes(damages.with_pages(data, rng.choice(orders)))
        assert any("page" in each for each in told(tmp_path)), at
        possible = [(find, harm) for find, harm in damages.DAMAGES if has_panels and find(lines)]
        for find, harm in rng.sample(possible, min(3, len(possible))):
            line = rng.choice(find(lines))
            harmed = [*lines[:line], harm(lines[line], rng), *lines[line + 1 :]]
            book.write_bytes(damages.with_content(data, at, harmed))
            said = " ".join(told(tmp_path))
            assert not recorded or re.search(rf"page {at + 1}\b", said), (at, harm, said)


@pytest.fixture(scope="module")
def pets(tmp_path_factory):
    folder = tmp_path_factory.mktemp("pets")
    words = ["cat = It purrs", "dog = It barks", "hamster", "1984", "007"]
    for look in ({"format": "html"}, {"hints": "starts", "style": "plain"}):
        onceword.book(folder, words, puzzles=3, seed=1, jobs=1, **look)
    return folder


@pytest.fixture(params=["recorded", "first release"])
def folder(request, pets, tmp_path):
    """Pages 5 to 7 are its puzzles, 8 its hints and 10 its solutions."""
    shutil.copytree(pets, tmp_path / "b")
    if request.param == "first release":
        damages.forget_settings(tmp_path / "b")
    assert onceword.check(tmp_path / "b").status == 0
    return tmp_path / "b"


@pytest.mark.parametrize(
    ("order", "cause"),
    [
        ([1, 2, 3, 4, 5, 7, 8, 9, 10], r"page 6 \(puzzle 2\) is missing|no page has puzzle 2"),
        ([1, 2, 3, 4, 5, 6, 6, 7, 8, 9, 10], "page 7: it repeats.* page 6"),
        ([1, 2, 3, 4, 6, 5, 7, 8, 9, 10], "page [56]: .* is out of order"),
        ([1, 2, 3, 4, 5, 6, 7, 8], "solution 1"),
    ],
)
def test_a_page_out_of_place_is_named(folder, order, cause):
    book = folder / "book.pdf"
    book.write_bytes(damages.with_pages(book.read_bytes(), [page - 1 for page in order]))
    said = told(folder)
    assert len(said) <= 4 and any(re.search(cause, each) for each in said)


@pytest.mark.parametrize(
    ("page", "find", "harm", "cause"),
    [
        (6, damages.entries_in, damages.erased, "page 6: nothing of the list is there"),
        (8, damages.entries_in, damages.covered, "page 8: nothing of the hints is there"),
        (10, damages.outlines_in, damages.moved, "CAT is not outlined where it stands"),
    ],
)
def test_a_ruined_page_is_named(folder, page, find, harm, cause):
    data = (folder / "book.pdf").read_bytes()
    lines = damages.contents(data)[page - 1]
    for at in find(lines)[: 5 if page == 8 else None]:
        lines[at] = harm(lines[at], Random(1))
    (folder / "book.pdf").write_bytes(damages.with_content(data, page - 1, lines))
    assert any(cause in each for each in told(folder))


def test_a_letter_printed_over_a_grid_is_found(folder):
    data = (folder / "book.pdf").read_bytes()
    lines = damages.contents(data)[4]
    first, second = damages.rows_in(lines)[:2]
    row = lines[first].partition("Tm")[0] + "Tm" + lines[second].partition("Tm")[2]
    lines += [lines[first - 1], row, "ET"]
    (folder / "book.pdf").write_bytes(damages.with_content(data, 4, lines))
    assert "is printed over row 1" in told(folder)[0]


@pytest.mark.parametrize("name", ["book.pdf", "cover.pdf", "book.html"])
def test_a_file_that_the_run_made_must_be_there(folder, name):
    (folder / name).unlink()
    if name == "book.html" and "outputs" not in (folder / "manifest.json").read_text():
        assert onceword.check(folder).ok  # The first release left no trace of it.
    else:
        assert told(folder) == [f"{name}: the file is missing; make the book again"]


def test_a_page_that_is_upside_down_is_named(folder):
    with pypdfium2.PdfDocument((folder / "book.pdf").read_bytes()) as book:
        book[4].set_rotation(180)
        book.save(folder / "book.pdf")
    assert "book.pdf, page 5: it is turned by 180 degrees" in told(folder)


def test_the_cover_of_another_book_fails_and_your_own_gets_a_note(folder, tmp_path):
    onceword.book(tmp_path / "other", ["cat"], puzzles=1, trim="6x9", seed=1, jobs=1)
    shutil.copy(tmp_path / "other/cover.pdf", folder)
    assert "this book needs about 17.27 × 11.25" in told(folder)[0]
    for size, notes in (((1728, 1125), 0), ((850, 1100), 1)):
        Image.new("L", size).save(folder / "cover.pdf", resolution=100)
        report = onceword.check(folder)
        assert (report.status, len(report.notes)) == (0, notes)


def test_a_cover_that_does_not_open_is_no_pass(folder):
    (folder / "cover.pdf").write_bytes(b"")
    assert [each.source for each in onceword.check(folder).unreadable] == [
        str(folder / "cover.pdf")
    ]


def test_the_users_own_files_change_nothing(tmp_path):
    onceword.book(tmp_path, ["cat", "dog"], puzzles=2, seed=1, jobs=1)
    (tmp_path / "earlier").mkdir()
    Image.new("RGB", (40, 40), "red").save(tmp_path / "cover.pdf")
    for name in ("book.html", "book.yours.pdf", "puzzles/2024.json", "earlier/a.pdf"):
        (tmp_path / name).write_text("mine")
    assert onceword.check(tmp_path, expect=2).status == 0


@pytest.mark.parametrize("outputs", [{"pdf": 1}, {"pdf": {"phrases": {}}}, {"pdf": {"pages": [7]}}])
def test_a_damaged_record_is_no_pass(pets, tmp_path, outputs):
    shutil.copytree(pets, tmp_path / "b")
    manifest = tmp_path / "b/manifest.json"
    manifest.write_text(json.dumps(json.loads(manifest.read_text()) | {"outputs": outputs}))
    (unchecked,) = onceword.check(tmp_path / "b").unreadable
    assert "manifest.json is damaged" in unchecked.reason


def test_a_release_that_rewords_its_pages_passes_todays_book(folder, monkeypatch):
    reworded = {**phrases(), "start": "line {row}, place {column}"}
    monkeypatch.setattr("onceword.catalog.wording.phrases", lambda *_: reworded)
    assert onceword.check(folder).status == 0


def less_a_word(puzzle, **options):
    return in_order(puzzle, **options)[1:]


SLIPS = {
    "a word lost everywhere": ("render.view.in_order render.places.in_order", less_a_word),
    "a word too many": ("render.panel.drawn_list", lambda *a: [*listed_lines(*a), "zebra"]),
    "an outline lost": ("render.answers.cells_of", lambda puzzle: list(cells_of(puzzle))[1:]),
    "a wrong step": ("render.places.step_phrase", lambda *args: "1 up"),
    "no hints": ("books.pages.paging.hint_pages", lambda draft: []),
}


@pytest.mark.parametrize("slip", SLIPS)
@pytest.mark.parametrize("list", ["words", "clues"])
def test_a_slip_in_our_own_drawing_is_found(tmp_path, monkeypatch, slip, list):
    for name in SLIPS[slip][0].split():
        monkeypatch.setattr(f"onceword.{name}", SLIPS[slip][1])
    small_book(tmp_path, list=list, hints="steps")
    assert not any(puzzle.ok for puzzle in onceword.check(tmp_path).puzzles)


def set_word(records, **fields):
    records[1]["words"][0].update(fields)


@pytest.mark.parametrize(
    "harm",
    [
        lambda records: records.pop(1),
        lambda records: records.append(records[1]),
        lambda records: records.reverse(),
        lambda records: records[1]["grid"].reverse(),
        lambda records: records[1]["words"].pop(),
        lambda records: records[1]["play"]["order"].pop(),
        lambda records: records[1]["play"].update(unlisted=True),
        lambda records: records[1]["rules"].update(wrap=True),
        lambda records: records[1].clear(),
        lambda records: set_word(records, row=99),
        lambda records: set_word(records, clue="It moos"),
        lambda records: set_word(records, label="cow"),
    ],
)
def test_a_damaged_book_to_play_fails(folder, harm):
    page = (folder / "book.html").read_text("utf-8")
    data = re.search(r'(?s)id="puzzles">(.*?)</script>', page)[1]
    harm(records := json.loads(data))
    (folder / "book.html").write_text(page.replace(data, json.dumps(records)), "utf-8")
    assert all("book.html" in each for each in told(folder))


@pytest.mark.parametrize("list", ["words", "clues", "lengths", "none"])
def test_a_sound_book_to_play_passes(tmp_path, list):
    words = ["Bär = Er  brummt", "007", "Möwe"]
    look = {
        "list": list,
        "lowercase": True,
        "no_reveal": list != "words",
        "wording": damages.WORDING,
    }
    onceword.book(tmp_path, words, puzzles=2, format="html", seed=1, jobs=1, **look)
    assert onceword.check(tmp_path).status == 0
    damages.forget_settings(tmp_path)
    assert onceword.check(tmp_path).status == 0
