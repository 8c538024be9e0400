"""A book's folder is never harmed: not by a failure, a slip, a kill or a second run."""

import errno
import io
import json
import os
import shutil
import tempfile
from contextlib import contextmanager, suppress
from io import BytesIO
from itertools import count
from pathlib import Path

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule
from PIL import Image

import onceword

PETS = ["cat", "dog", "hamster", "rabbit", "parrot"]
B = ("book", "--words", "pets.txt", "--puzzles", 3, "-o", "b", "--jobs", 1)


@pytest.fixture
def built(cli):
    """A finished book in `b`, and its files."""
    Path("pets.txt").write_text("\n".join(PETS))
    assert cli(*B, "--seed", 1).exit_code == 0
    return files("b")


def files(folder):
    """All that a user sees of a folder."""
    paths = (path.relative_to(folder) for path in Path(folder).rglob("*") if path.is_file())
    shown = (path for path in paths if not path.parts[0].startswith("."))
    return {path.as_posix(): Path(folder, path).read_bytes() for path in shown}


class Killed(BaseException):
    pass


@contextmanager
def failing(at, error):
    """The `at`-th change to the disk fails. After a kill, no later one happens either."""
    calls = count()

    def guarded(function, changes=lambda *_, **__: True):
        def call(*arguments, **keywords):
            if changes(*arguments, **keywords):
                number = next(calls)
                if number == at or (number > at and isinstance(error, Killed)):
                    raise error
            return function(*arguments, **keywords)

        return call

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(io, "open", guarded(io.open, lambda _, mode="r", *a, **k: "r" not in mode))
        patch.setattr(shutil, "copyfile", guarded(shutil.copyfile))
        if not isinstance(error, OSError):  # A full disk refuses only new content.
            for name in ("replace", "rename", "unlink", "rmdir"):
                patch.setattr(os, name, guarded(getattr(os, name)))
        yield


FAILURES = {
    "kill": Killed,
    "ctrl-c": KeyboardInterrupt,
    "full disk": lambda: OSError(errno.ENOSPC, "No space left on device"),
}
STOPPED = (Killed, KeyboardInterrupt, onceword.InputError)


def test_a_run_that_fails_changes_no_file(cli, built):
    failure = cli(*B, "--directions", "E", "--size", 7, "--min-crossings", 3, "--seed", 5)
    assert (failure.exit_code, files("b")) == (1, built)
    assert "3 kept" in cli(*B).stderr and files("b") == built


@pytest.mark.parametrize("failure", FAILURES)
def test_a_run_stopped_at_any_point_leaves_one_whole_book_and_resumes(tmp_path, failure):
    def build(folder, size):
        onceword.book(folder, PETS, puzzles=2, size=size, seed=1, jobs=1, format="html")

    build(tmp_path / "old", 9)
    shutil.copytree(tmp_path / "old", tmp_path / "new")
    build(tmp_path / "new", 10)
    old, new, sizes = files(tmp_path / "old"), files(tmp_path / "new"), set()
    for at in count():
        folder = shutil.copytree(tmp_path / "old", tmp_path / str(at))
        with suppress(*STOPPED), failing(at, FAILURES[failure]()):
            build(folder, 10)
            break
        report = onceword.check(folder)
        [size] = {puzzle.rows for puzzle in report.puzzles}
        sizes.add(size)
        assert report.ok and len(report.puzzles) == 2
        assert files(folder) == (old if size == 9 else new) or (failure, size) == ("kill", 10)
        build(folder, 10)
        assert files(folder) == new
    assert sizes == ({9} if failure == "full disk" else {9, 10})


def test_a_full_disk_loses_no_solved_puzzle(tmp_path):
    def build(folder):
        return onceword.book(folder, PETS, puzzles=2, size=9, seed=1, jobs=1, format="json")

    resumed = []
    for at in count():
        with suppress(*STOPPED), failing(at, FAILURES["full disk"]()):
            build(tmp_path / str(at))
            break
        resumed.append(build(tmp_path / str(at)).kept)
    assert resumed == sorted(resumed) and resumed[-1] == 2


@pytest.mark.parametrize("formats", [["pdf"], ["json", "pdf"]])
def test_your_own_cover_in_a_folder_of_version_1_is_kept(tmp_path, formats):
    folder = shutil.copytree(Path(__file__).parent / "stored" / "book-1", tmp_path / "b")
    (folder / "book.pdf").write_text("the interior")
    (folder / "cover.pdf").write_text("my own cover")
    words = [*PETS, "goldfish"]
    for format in (*formats, "pdf"):
        book = onceword.book(folder, words, size=9, no_blocklist=True, format=format, jobs=1)
        assert book.kept == 1
    assert [path.read_text() for path in folder.glob("earlier/*/cover.pdf")] == ["my own cover"]


def test_a_run_that_changes_a_grid_first_keeps_the_whole_book(cli, built):
    assert "kept in " + str(Path("b/earlier/1")) in cli(*B, "--size", 12).stderr
    assert files("b/earlier/1") == built
    cli(*B, "--size", 12, "--title", "New", "--puzzles", 4)
    assert [path.name for path in Path("b/earlier").iterdir()] == ["1"]
    cli(*B, "--size", 12)
    assert files("b/earlier/1") == built and "puzzles/0004.json" in files("b/earlier/2")
    assert len(onceword.check("b").puzzles) == len(onceword.check(".").puzzles) == 3


@pytest.mark.parametrize("words", [PETS, ("--theme", "pets")], ids=["list", "theme"])
def test_forgotten_words_do_not_replace_a_book(cli, words):
    cli("book", *words, "-o", "b", "--format", "json")
    before = files("b")
    for flags in ((), ("--dry-run",), ("--seed", 2)):
        result = cli("book", "--title", "New", "-o", "b", *flags)
        assert result.exit_code == 2 and "has other words" in result.stderr
    assert files("b") == before


def test_forgotten_words_do_not_replace_a_book_of_version_1(tmp_path):
    shutil.copytree(Path(__file__).parent / "stored" / "book-1", tmp_path / "b")
    with pytest.raises(onceword.InputError, match="has other words"):
        onceword.book(tmp_path / "b")


def test_a_book_of_the_built_in_themes_needs_no_words(tmp_path):
    options = {"format": "json", "jobs": 1, "puzzles": 2}
    onceword.book(tmp_path / "a", **options)
    assert len(onceword.book(tmp_path / "a", preset="easy", seed=1, **options).remade) == 2
    onceword.book(tmp_path / "b", sections=[{"words": PETS}], format="json")
    assert onceword.book(tmp_path / "b", sections=[{"words": PETS}, {}], **options).kept == 1


def test_the_users_own_files_are_kept(cli, built):
    Path("b/cover.pdf").write_text("mine")
    Path("b/cover.yours.pdf").write_text("mine too")
    Path("b/puzzles/2024.json").write_bytes(built["puzzles/0001.json"])
    Path("b/puzzles/0004.json").write_text("{}")
    result = cli(*B, "--puzzles", 4)
    assert "kept as cover.yours-2.pdf" in result.stderr and "0004.json is your own" in result.stderr
    now = files("b")
    assert (now["cover.yours-2.pdf"], now["cover.yours.pdf"]) == (b"mine", b"mine too")
    assert (now["puzzles/0004.yours.json"], now["cover.pdf"][:4]) == (b"{}", b"%PDF")
    cli(*B, "--puzzles", 2)
    assert files("b")["puzzles/2024.json"] == built["puzzles/0001.json"]
    assert cli("check", "b", "--expect", 2).exit_code == 0


@pytest.mark.parametrize(
    ("was", "now"),
    [('"cat"', '"rat"'), ("{", ""), ('"title": ""', '"title": "Mine"')],
    ids=["word", "cut", "title"],
)
def test_an_edited_puzzle_is_kept_beside_the_books_own(cli, built, was, now):
    edited = built["puzzles/0002.json"].replace(was.encode(), now.encode())
    Path("b/puzzles/0002.json").write_bytes(edited)
    assert "0002.json was changed" in cli(*B).stderr
    after = {name: data for name, data in files("b").items() if not name.startswith("earlier")}
    assert after == built | {"puzzles/0002.yours.json": edited}


def test_an_edit_that_is_in_nobodys_way_stays_the_users(cli, built):
    edited = built["puzzles/0003.json"].replace(b"\n", b"\r\n")
    Path("b/puzzles/0003.json").write_bytes(edited)
    assert "3 kept" in cli(*B).stderr and files("b")["puzzles/0003.json"] == edited
    cli(*B, "--puzzles", 2)
    assert files("b")["puzzles/0003.yours.json"] == edited


def test_a_manifest_names_nothing_outside_its_book(cli, built):
    manifest = json.loads(built["manifest.json"])
    Path("mine.json").write_bytes(built["report.json"])
    manifest["files"]["../mine.json"] = manifest["files"]["report.json"]
    Path("b/manifest.json").write_text(json.dumps(manifest))
    assert cli(*B).exit_code == 0 and Path("mine.json").exists()


@pytest.mark.parametrize("is_new", [True, False])
def test_a_second_build_is_told_that_the_folder_is_in_use(tmp_path, is_new):
    def second(done, total):
        with pytest.raises(onceword.InputError, match="in use"):
            onceword.book(tmp_path / "b", PETS, seed=2, format="json")

    if not is_new:
        onceword.book(tmp_path / "b", PETS, seed=3, format="json")
    onceword.book(tmp_path / "b", PETS, seed=1, format="json", progress=second)
    again = onceword.book(tmp_path / "b", PETS, format="json")
    assert (again.seed, again.kept) == (1, 1)


@pytest.mark.parametrize(
    ("flags", "stays"),
    [
        ((), True),
        (("--trim", "6x9"), True),
        (("--title", "New"), False),
        (("--caption", "New"), False),
        (("--lowercase",), False),
        (("--puzzles", 2), False),
    ],
    ids=str,
)
def test_another_formats_file_stays_unless_it_is_stale(cli, built, flags, stays):
    cli(*B, "--format", "html")
    assert files("b")["book.pdf"] == built["book.pdf"]
    assert ("book.html is removed" not in cli(*B, *flags).stderr) == stays
    assert Path("b/book.html").exists() == stays and cli("check", "b").exit_code == 0


def test_a_printed_edition_outlives_a_web_edition_with_another_title(cli, built):
    flags = (*B, "--format", "html", "--title", "Online")
    assert "moved to earlier/: book.pdf" in cli(*flags, "--dry-run").stdout
    assert "book.pdf" not in cli(*B, "--format", "html", "--dry-run").stdout
    cli(*flags)
    assert "book.pdf" not in files("b") and files("b/earlier/1") == built


def test_a_dry_run_names_your_file_that_is_in_the_way(cli, built):
    Path("b/cover.pdf").write_text("mine")
    assert "renamed, as it is yours: cover.pdf" in cli(*B, "--dry-run").stdout


def test_worksheets_leave_no_cover_behind(cli, built):
    cli(*B, "--worksheets")
    assert "cover.pdf" not in files("b")


def test_a_dry_run_says_what_would_be_kept_remade_and_removed(cli):
    def lists(*lines):
        Path("lists.txt").write_text("\n".join(lines))
        return ("book", "--words", "lists.txt", "--format", "json", "-o", "b", "--jobs", 1)

    cli(*lists("A: cat, dog", "B: owl, hen", "C: emu, yak"))
    before, command = files("b"), lists("A: cat, dog", "C: emu, elk")
    lines = cli(*command, "--dry-run").stdout.splitlines()
    assert [line.partition("; ")[2] for line in lines if "×" in line] == ["kept", "to be remade"]
    assert {"To be removed: 0002.json B", "1 kept, 1 to be remade, 1 to be removed."} < {*lines}
    assert files("b") == before
    assert "1 kept from before, 1 removed" in cli(*command).stderr


def test_a_strict_dry_run_fails_as_the_build_would(cli):
    assert cli("book", *PETS, "--dry-run").exit_code == 0
    assert cli("book", *PETS, "--dry-run", "--strict").exit_code == 1


@pytest.mark.parametrize("name", [".DS_Store", "Thumbs.db", "desktop.ini", "._b", ".gitkeep"])
def test_a_folder_with_only_the_systems_litter_is_empty(tmp_path, name):
    (tmp_path / name).write_text("x")
    assert onceword.book(tmp_path, PETS, format="json").puzzles == 1
    assert (tmp_path / name).exists()


WORDS = [word for word in onceword.themes()[1].words if word.isalpha() and len(word) <= 6]
SECTION = st.integers(0, 2)


class APublishersFolder(RuleBasedStateMachine):
    """Edits and builds at random. `printed` is each section's request and grids as last seen."""

    @initialize(order=st.sampled_from(["lists", "difficulty"]))
    def first_build(self, order):
        self.folder = Path(tempfile.mkdtemp())
        self.options = {"seed": 1, "order": order, "jobs": 1}
        self.sections = [
            {"title": "List", "words": WORDS[:4], "size": 8, "puzzles": 2},
            {"title": "Pool", "words": WORDS[4:20], "size": 8, "puzzles": 2, "count": 3},
            {"title": "Theme", "theme": "farm", "size": 8, "puzzles": 1},
        ]
        self.printed, self.own = None, {}
        self.build("pdf")

    def teardown(self):
        shutil.rmtree(getattr(self, "folder", ""), ignore_errors=True)

    @rule(at=SECTION, title=st.sampled_from(["List", "Pool", "Pets"]))
    def retitle(self, at, title):
        self.sections[at]["title"] = title

    @rule(
        at=SECTION,
        change=st.sampled_from([{"size": 8}, {"size": 9}, {"puzzles": 1}, {"puzzles": 3}]),
    )
    def ask_for_something_else(self, at, change):
        self.sections[at] |= change

    @rule(at=st.integers(0, 1), word=st.sampled_from(WORDS[20:26]))
    def change_a_word(self, at, word):
        if word not in (words := self.sections[at]["words"]):
            self.sections[at]["words"] = [*words[1:], word]

    @precondition(lambda self: self.is_settled)
    @rule(
        name=st.sampled_from(["cover.pdf", "notes.txt", "puzzles/0009.json", "puzzles/2024.json"])
    )
    def add_a_file(self, name):
        if name not in self.own and (name == "cover.pdf" or not (self.folder / name).exists()):
            Image.new("L", (9, 9)).save(cover := BytesIO(), "PDF")
            self.own[name] = cover.getvalue() if name == "cover.pdf" else f"My {name}".encode()
            (self.folder / name).write_bytes(self.own[name])

    @rule(format=st.sampled_from(["pdf", "html", "json"]))
    def build(self, format):
        self.run(format)
        self.is_settled = True
        self.take_in_the_new_book()

    @rule()
    def fail(self):
        before = self.grids()
        with pytest.raises(onceword.Impossible):
            self.run("json", {"words": ["abc", "def", "ghi", "jkl"], "size": 3})
        assert self.grids() == before

    @rule(at=st.integers(0, 45), failure=st.sampled_from(list(FAILURES)))
    def stop(self, at, failure):
        before = self.grids()
        with suppress(*STOPPED), failing(at, FAILURES[failure]()):
            self.run("html")
        self.is_settled = False
        if self.grids() != before:
            self.take_in_the_new_book()

    @invariant()
    def the_book_is_whole_and_nothing_of_the_users_is_lost(self):
        report = onceword.check(self.folder)
        assert report.ok, onceword.summarise(report)
        assert len(report.puzzles) == sum(len(grids) for _, grids in self.printed)
        now = {data for name, data in files(self.folder).items() if "earlier" not in name}
        assert now >= set(self.own.values())

    def run(self, format, *more):
        onceword.book(self.folder, sections=[*self.sections, *more], format=format, **self.options)

    def grids(self):
        return [puzzle.grid for puzzle in onceword.check(self.folder).puzzles]

    def take_in_the_new_book(self):
        grids = iter(self.grids())
        book = [(dict(s), [next(grids) for _ in range(s["puzzles"])]) for s in self.sections]
        for (was, earlier), (now, later) in zip(self.printed or book, book, strict=True):
            if now["size"] != was["size"]:
                assert {len(grid) for grid in later} == {now["size"]}
            elif now.get("words") == was.get("words"):
                assert len({*earlier} & {*later}) == min(len(earlier), len(later))
            elif "count" in now and now["puzzles"] >= was["puzzles"]:
                gone = set(was["words"]) - set(now["words"])
                whole = [
                    g
                    for g in earlier
                    if not gone or len(onceword.find(g, gone).missing) == len(gone)
                ]
                assert {*whole} <= {*later}
        self.printed = book


TestAPublishersFolder = APublishersFolder.TestCase
TestAPublishersFolder.settings = settings(max_examples=5, stateful_step_count=12)
