"""Our own files, checked alone: a sound one passes, a damaged one never does, and flags apply."""

import json
from collections import Counter
from dataclasses import replace
from random import Random

import docx
import pypdfium2
import pytest

import onceword
from onceword.books.printing import Printed, edition_for
from onceword.core.errors import InputError
from onceword.core.rules import Rules
from onceword.render.book_puzzle import BookPuzzle
from onceword.render.view import cells_of, covered
from onceword.spec.book import book_spec

LIST = """word,clue
horse,It neighs
rabbit,A long clue: one that has to run on to a second line in a column of the list
sea lion,
1984,Orwell's year
007,Bond's number
kayak,Boat number 3
Apollo 11,
"""
KINDS = ("pdf", "docx", "book", "worksheets")


@pytest.fixture
def make(tmp_path):
    (tmp_path / "list.csv").write_text(LIST)
    return lambda **rules: onceword.generate(
        words_file=tmp_path / "list.csv", **{"seed": 1, "size": 13} | rules
    )


@pytest.fixture
def printed(tmp_path):
    """The file of one kind that shows some puzzles, whether or not they are sound."""

    def write(kind, *puzzles, solution=True, **look):
        path = tmp_path / ("p.docx" if kind == "docx" else "p.pdf")
        if kind in ("pdf", "docx"):
            onceword.save(puzzles[0], path, solution=solution, **look)
        else:
            options = {"worksheets": kind == "worksheets" or None, "wrap": puzzles[0].rules.wrap}
            spec = book_spec(look | options)
            entries = [BookPuzzle(number=n, puzzle=each) for n, each in enumerate(puzzles, 1)]
            path.write_bytes(Printed(edition_for(spec), entries).files()[0]["book.pdf"])
        return path

    return write


def faults(report):
    return {(f.kind, f.word) for f in report.findings if f.severity == "error"}


def with_letters(puzzle, letters):
    rows = enumerate(puzzle.grid)
    grid = (tuple(letters.get((r, c), cell) for c, cell in enumerate(row)) for r, row in rows)
    return replace(puzzle, grid=tuple(grid))


def without_horse(puzzle):
    (cells,) = (cells for word, cells in cells_of(puzzle) if word.text == "horse")
    return with_letters(puzzle, dict.fromkeys(cells[1:4], "Q"))


def with_007_twice(puzzle):
    used = covered(puzzle)
    runs = (
        [(r, c + i) for i in range(3)] for r in range(puzzle.rows) for c in range(puzzle.cols - 2)
    )
    free = next(r for r in runs if used.isdisjoint(r) and all(puzzle.grid[a][b] for a, b in r))
    return with_letters(puzzle, dict(zip(free, "007", strict=True)))


def with_horse_keyed_wrongly(puzzle):
    other = next(word for word in puzzle.words if word.text == "rabbit")
    place = {"row": other.row, "col": other.col, "step": other.step}
    words = (replace(word, **place) if word.text == "horse" else word for word in puzzle.words)
    return replace(puzzle, words=tuple(words))


@pytest.mark.parametrize("seed", range(14))
def test_any_look_and_rules_pass_when_sound_and_fail_when_damaged(make, printed, seed):
    pick, kind = Random(seed).choice, KINDS[seed % len(KINDS)]
    rules = {
        "directions": pick(["all", "forward", "E,S", "any"]),
        "wrap": pick([False, True]),
        "title": pick([None, "Pets", "1984"]),
        "secret": pick([None, ["zebra"]]),
        **pick([{}, {"size": "11x15"}, {"size": 15, "shape": "heart"}]),
    }
    rules["max_step"] = pick([None, 2]) if rules["directions"] == "any" else None
    look = {
        "list": pick(["words", "clues", "clues", "lengths", "none"]),
        "hints": pick([None, "starts", "steps"]),
        "hide_fill": pick([False, True]),
        "lowercase": pick([False, True]),
        "tiled": pick([False, True]) and rules["wrap"] and kind != "docx",
        **({"puzzles_per_page": pick([1, 2])} if kind == "book" else {}),
    }
    puzzle = make(seed=seed, **rules)
    others = [] if kind in ("pdf", "docx") else [make(seed=seed + 100, **rules)]

    def verdict(first):
        return onceword.check(printed(kind, first, *others, **look), expect=1 + len(others))

    sound = verdict(puzzle)
    assert (sound.status, sound.notes) == (0, ()), onceword.summarise(sound)
    assert {each.words for each in sound.puzzles} == {len(puzzle.words)}
    assert onceword.load(printed(kind, puzzle, *others, **look)).rules == puzzle.rules
    assert ("missing", "HORSE") in faults(verdict(without_horse(puzzle)))
    assert ("duplicate", "007") in faults(verdict(with_007_twice(puzzle)))
    assert ("key-mismatch", "HORSE") in faults(verdict(with_horse_keyed_wrongly(puzzle)))


def test_the_example_book_passes_alone(tmp_path):
    onceword.book(tmp_path / "b", config=onceword.init(tmp_path), jobs=1)
    count = len(list((tmp_path / "b" / "puzzles").iterdir()))
    report = onceword.check(tmp_path / "b" / "book.pdf", expect=count)
    assert (report.status, report.notes) == (0, ()), onceword.summarise(report)


@pytest.mark.parametrize("kind", ["pdf", "docx"])
@pytest.mark.parametrize("shown", ["clues", "lengths", "none"])
def test_words_that_cannot_be_known_are_not_checked(make, printed, kind, shown):
    puzzle = make()
    path, words = printed(kind, puzzle, solution=False, list=shown), [w.text for w in puzzle.words]
    assert [each.kind for each in onceword.check(path).unreadable] == ["no-list"]
    assert onceword.check(path, ["sea lion", "Apollo 11", "horse"] * 3).status == 2
    assert onceword.check(path, ["sea lion", "Apollo 11", "horse", "007", "1984"]).status == 2
    assert onceword.check(path, words).status == 0


@pytest.mark.parametrize("kind", ["pdf", "docx"])
@pytest.mark.parametrize("hints", ["starts", "steps"])
def test_a_wrong_hint_is_found(make, printed, kind, hints):
    puzzle = make(directions="E,S")
    words = (replace(w, row=w.col, col=w.row, step=w.step[::-1]) for w in puzzle.words)
    path = printed(kind, replace(puzzle, words=tuple(words)), solution=False, hints=hints)
    assert faults(onceword.check(path)) == {("key-mismatch", "")}


@pytest.mark.parametrize("kind", KINDS)
def test_a_word_that_runs_against_the_printed_rules_is_missing(make, printed, kind):
    path = printed(kind, replace(make(directions="W"), rules=Rules(("E", "S"))))
    assert ("missing", "HORSE") in faults(onceword.check(path))
    assert onceword.check(path, directions="all").ok


def joined(path, *parts):
    """A new PDF, with no metadata, of some pages of each file's content."""
    with pypdfium2.PdfDocument.new() as document:
        for data, pages in parts:
            with pypdfium2.PdfDocument(data) as source:
                document.import_pages(source, pages)
        document.save(path)
    return path


@pytest.mark.parametrize("shown", ["words", "clues", "none"])
def test_a_list_and_its_solution_must_agree(make, printed, tmp_path, shown):
    puzzle = make()
    fewer = replace(puzzle, words=tuple(w for w in puzzle.words if w.text != "horse"))
    whole, less = (printed("pdf", each, list=shown).read_bytes() for each in (puzzle, fewer))
    for first, second, status in (whole, whole, 0), (whole, less, 1), (less, whole, 1):
        path = joined(tmp_path / "joined.pdf", (first, [0]), (second, [1]))
        assert onceword.check(path).status == status


@pytest.mark.parametrize("kind", ["pdf", "book"])
def test_an_erased_list_does_not_pass(make, printed, tmp_path, kind):
    puzzle = make()
    whole = printed(kind, puzzle)
    (verdict,) = onceword.check(whole).puzzles
    data, at = whole.read_bytes(), verdict.page - 1
    bare = printed(
        kind, replace(puzzle, words=tuple(replace(w, secret=True) for w in puzzle.words))
    )
    with pypdfium2.PdfDocument(data) as document:
        rest = list(range(at + 1, len(document)))
    assert not onceword.check(
        joined(tmp_path / "j.pdf", (bare.read_bytes(), [at]), (data, rest))
    ).ok


def test_anothers_pages_among_ours_are_checked_too(make, printed, tmp_path, shared):
    other = shared / "samples" / "fantastic-train" / "food-book.pdf"
    parts = (printed("pdf", make()).read_bytes(), [0, 1]), (other.read_bytes(), list(range(12)))
    theirs = onceword.check(joined(tmp_path / "theirs.pdf", parts[1]))
    both = onceword.check(joined(tmp_path / "both.pdf", *parts))
    assert len(both.puzzles) == 1 + len(theirs.puzzles) > 1


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize(
    ("words", "options", "look"),
    [
        (["123"], {}, {"list": "lengths", "large_print": True}),
        (["123", "4567", "908"], {}, {"hints": "starts", "hide_fill": True}),
        (["cat"], {"size": "1x6"}, {}),
        (["Apollo (11)", "Mercury (planet)", "1. FC", "a: b"], {"secret": ["owl"]}, {}),
        (["חתול", "בית ספר"], {"directions": "any"}, {"list": "lengths", "hints": "steps"}),
        (["חתול = חיה קטנה", "כלב = נובח (הרבה)"], {}, {"list": "clues", "hints": "starts"}),
    ],
)
def test_words_that_look_like_the_furniture_of_a_page_pass(printed, kind, words, options, look):
    puzzle = onceword.generate(words, seed=1, **options)
    report = onceword.check(printed(kind, puzzle, **look))
    assert (report.status, report.notes) == (0, ()), onceword.summarise(report)


def test_the_rule_for_a_word_inside_another_is_understood(printed):
    puzzle = onceword.generate(["sun", "venus"], wrap=True, size="3x5", message="well done", seed=1)
    assert onceword.check(printed("pdf", puzzle)).ok and onceword.check(printed("docx", puzzle)).ok


def test_text_that_is_added_to_a_docx_is_read(make, printed):
    path = printed("docx", make(), solution=False)
    document = docx.Document(path)
    document.tables[1].add_row().cells[0].text = "giraffe"
    document.save(path)
    assert faults(onceword.check(path)) == {("missing", "GIRAFFE")}


@pytest.mark.parametrize("kind", ["pdf", "docx"])
@pytest.mark.parametrize(
    ("words", "options"),
    [
        ("niño árbol canción", {"language": "es"}),
        ("ışık inek çiçek", {"language": "tr"}),
        ("pâté pâte élève", {"keep_accents": True}),
        ("שלום חתול ארנב", {"wrap": True}),
    ],
)
def test_a_page_names_no_language_and_passes_in_any(printed, kind, words, options):
    puzzle = onceword.generate(words.split(), seed=1, **options)
    report = onceword.check(printed(kind, puzzle))
    assert (report.status, report.puzzles[0].words, report.notes) == (0, 3, ())


@pytest.mark.parametrize("kind", ["pdf", "docx"])
def test_rules_in_another_wording_must_be_given(make, printed, kind):
    wording = {"rule_wrap": "Über den Rand.", "start_and_step": "Reihe {row}, Platz {column}"}
    path = printed(kind, make(wrap=True), wording=wording)
    assert onceword.check(path).status == 2
    report = onceword.check(path, wrap=True)
    assert report.ok and Counter(note.kind for note in report.notes) == {"reading": 1}


@pytest.mark.parametrize("flags", [[], ["--json"], ["--report", "r.html"]])
@pytest.mark.parametrize("names", [[], ["photo.jpg", ".DS_Store"]])
def test_a_folder_with_no_puzzle_is_status_2(cli, tmp_path, flags, names):
    (tmp_path / "empty").mkdir()
    for name in names:
        (tmp_path / "empty" / name).write_text("x")
    result = cli("check", "empty", *flags)
    assert result.exit_code == 2 and "holds no puzzle" in result.stdout


def test_an_empty_list_of_paths_is_status_2(tmp_path):
    assert onceword.check([], report=tmp_path / "r.html").status == 2
    assert "Not fully checked" in (tmp_path / "r.html").read_text()


@pytest.mark.parametrize("name", ["p.txt", "p.csv", "p.json", "p.html", "p.pdf", "b"])
def test_a_flag_overrides_just_its_part_of_the_stated_rules(cli, name):
    made = ["horse", "rabbit", "--directions", "W", "--wrap", "--min-wrapped", 2, "--seed", 1]
    command = ["book", "--puzzles", 1, "--format", "json"] if name == "b" else ["generate"]
    assert cli(*command, *made, "--size", 7, "-o", name).exit_code == 0
    for flags, status in [
        ([], 0),
        (["--directions", "E"], 1),
        (["--directions", "W,N"], 0),
        (["--no-wrap"], 1),
        (["--wrap"], 0),
        (["--max-step", 2], 2),
    ]:
        assert cli("check", name, *flags).exit_code == status, flags


def test_max_step_language_and_accents_override_too(tmp_path):
    path = tmp_path / "p.json"
    onceword.save(onceword.generate(["horse"], directions="any", min_skewed=1, seed=1), path)
    assert [onceword.check(path, max_step=most).status for most in (1, 50)] == [1, 0]
    onceword.save(onceword.generate(["año", "ano"], language="es", seed=1), path)
    assert [onceword.check(path, language=code).status for code in ("es", "en")] == [0, 1]
    onceword.save(onceword.generate(["pâté", "pate"], keep_accents=True, seed=1), path)
    assert [onceword.check(path, keep_accents=keep).status for keep in (True, False)] == [0, 1]


def test_render_repair_and_play_take_the_flags_too(cli, tmp_path, monkeypatch):
    monkeypatch.setattr("webbrowser.open", lambda _: True)
    made = ["horse", "--directions", "W", "--absent", "cow", "--seed", 1]
    cli("generate", *made, "-o", "p.json")
    cli("book", *made, "--puzzles", 1, "--format", "json", "-o", "b")
    shown = json.loads(cli("render", "p.json", "--wrap", "--format", "json").stdout)
    assert (shown["rules"]["directions"], shown["rules"]["wrap"]) == (["W"], True)
    assert shown["absent"] == ["COW"]
    with pytest.raises(InputError, match="HORSE is not in the grid"):
        onceword.load("p.json", directions="E")
    (mended,) = onceword.repair("p.json", directions="E")
    assert mended.edits and mended.puzzle.rules == Rules(("E",))
    for subject in "p.json", "b":
        assert cli("play", subject, "--directions", "W,N", "-o", "out.html").exit_code == 0
        assert onceword.load(tmp_path / "out.html").rules == Rules(("N", "W"))
