"""A book's folder under `check`."""

import shutil

import pypdfium2
import pytest

import onceword
from onceword.render.view import listed_lines, shown_rows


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
        onceword.save(onceword.generate(["cat", "dog"], seed=1), tmp_path / "b/puzzles/0002.json")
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

    monkeypatch.setattr("onceword.render.panel.listed_lines", less_the_first)
    small_book(tmp_path, puzzles_per_page=2, hints="starts")
    assert [kind for kind, _ in errors(onceword.check(tmp_path))] == ["key-mismatch"] * 4


def test_a_list_that_lost_most_of_its_words_is_not_taken_for_clues(tmp_path, monkeypatch):
    monkeypatch.setattr("onceword.render.panel.listed_lines", lambda *args: listed_lines(*args)[:3])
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
