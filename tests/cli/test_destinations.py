"""No command replaces a file that it reads, or a part of a book, however the path is spelt."""

import shutil
import webbrowser
from pathlib import Path

import pytest

import onceword
from onceword import fractal

GRID = "C A T X Q\nQ X Q X Q\nC A T X Q\nQ X Q X Q\nD O G X Q\n"


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    top = tmp_path_factory.mktemp("files")
    for name in "lists", "in/deep", "mended":
        (top / name).mkdir(parents=True)
    for name in "list.txt", "list.cnf", "grid.words", "lists/pets.txt", "mended/puzzle-0001.txt":
        (top / name).write_text("cat\ndog\n")
    for name in "grid.txt", "in/deep/grid.txt", "outside.txt":
        (top / name).write_text(GRID)
    (top / "rude.txt").write_text("zebra\n")
    (top / "mask.txt").write_text("#####\n" * 5)
    (top / "c.toml").write_text(
        'words = "list.txt"\nblocklist = ["rude.txt"]\nshape = "mask.txt"\n'
    )
    grids = GRID, GRID.replace("Q", "Z")
    (top / "two.txt").write_text("".join(f"{grid}\nWords:\ncat\ndog\n\n" for grid in grids))
    puzzle = onceword.generate(["cat", "dog"], seed=1)
    onceword.save(puzzle, top / "p.txt")
    onceword.save(puzzle, top / "in/p.html")
    onceword.book(top / "b", ["cat", "dog"], puzzles=2, seed=1, jobs=1)
    onceword.book(top / "b", ["cat", "dog"], puzzles=2, format="html", jobs=1)
    (top / "b/own.toml").write_text('[[pages]]\nfile = "report.json"\n')
    fractal.save(fractal.generate({"otter": 1}, seed=1), top / "river.json")
    links = {"link.txt": "p.txt", "in/link.txt": "../outside.txt", "link.pdf": "b/book.pdf"}
    try:
        for name, target in (links | {"shelf": "b", "pages": "b/puzzles"}).items():
            (top / name).symlink_to(target, target_is_directory="." not in name)
    except OSError:
        pytest.skip("this system makes no links")
    return top


@pytest.fixture(autouse=True)
def _among_the_files(files, tmp_path, monkeypatch):
    shutil.copytree(files, tmp_path, symlinks=True, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(webbrowser, "open", lambda _: True)


def contents():
    return {file: file.read_bytes() for file in Path().rglob("*") if file.is_file()}


@pytest.mark.parametrize(
    "command",
    [
        "check b --report b/book.pdf",
        "check b --report b/puzzles/0002.json",
        "check . --report p.txt",
        "check . --report b/manifest.json",
        "check in --report in/deep/grid.txt",
        "check in --report in/p.html",
        "check in --report outside.txt",
        "check p.txt --report link.txt",
        "check link.txt --report in/../p.txt",
        "check grid.txt --report grid.words",
        "check grid.txt --words list.txt --report list.txt",
        "check grid.txt --blocklist rude.txt --report rude.txt",
        "check p.txt --report b/book.html",
        "play b -o b/book.html",
        "play shelf -o b/puzzles/0001.json",
        "play grid.txt -o grid.words",
        "play --config c.toml -o list.txt",
        "repair grid.txt -o grid.txt",
        "repair grid.txt -o grid.words --format text",
        "repair grid.txt -o b/cover.pdf",
        "repair two.txt --words mended/puzzle-0001.txt --format text -o mended",
        "render grid.txt -o grid.words --format text",
        "render p.txt -o link.txt",
        "render p.txt --config c.toml -o list.txt",
        "render b/puzzles/0001.json -o b/book.pdf",
        "render b/book.pdf -o b/puzzles/0001.json",
        "export --words list.cnf --size 4 -o list.cnf",
        "export cat --size 4 --format dimacs -o b/report.json",
        "generate --words list.cnf --size 2 --proof list",
        "generate --words list.txt -o ./list.txt",
        "generate --config c.toml -o c.toml --format text",
        "generate --config c.toml -o rude.txt",
        "generate --config c.toml -o mask.txt",
        "generate owl --config c.toml -o list.txt",
        "generate cat -o b/book.pdf",
        "generate cat -o link.pdf",
        "generate cat -o shelf/cover.pdf",
        "generate cat -o pages/0001.json",
        "fractal generate otter:1 -o b/book.pdf",
        "fractal show river.json -o river.json",
        "fractal show river.json -o b/report.json",
        "fractal recover river.json -o river.json",
        "book --words b -o b",
        "book --words b/puzzles -o shelf",
        "book --pool pages/0001.json -o b",
        "book --pool pages/0001.json -o b --dry-run",
        "book cat --config b/own.toml -o b",
    ],
)
def test_an_output_that_would_replace_an_input_or_part_of_a_book_is_refused(cli, command):
    before = contents()
    result = cli(*command.split())
    assert result.exit_code == 2
    assert "it is also an input" in result.stderr or "it is part of the book in" in result.stderr
    assert contents() == before


@pytest.mark.parametrize(
    "call",
    [
        lambda puzzle: onceword.save(puzzle, "b/book.pdf"),
        lambda puzzle: onceword.save(puzzle, "list.txt", config="c.toml"),
        lambda puzzle: onceword.play(puzzle, "b/book.html"),
        lambda _: onceword.play("grid.txt", "grid.words"),
        lambda puzzle: onceword.check(puzzle, report="b/book.html"),
        lambda _: onceword.check(GRID.splitlines(), words_file="list.txt", report="list.txt"),
        lambda _: fractal.save(fractal.load("river.json"), "b/report.json"),
        lambda _: onceword.book("lists", words_file="lists"),
    ],
)
def test_python_is_refused_too(call):
    before = contents()
    with pytest.raises(onceword.InputError):
        call(onceword.load("p.txt"))
    assert contents() == before


@pytest.mark.parametrize(
    "command",
    [
        "check b --report b/faults.html",
        "play b -o b/mine.html",
        "generate cat -o b/sample.pdf",
        "generate cat -o in/book.pdf",
        "book --words lists --format json -o lists/out",
        "repair two.txt -o mended",
    ],
)
def test_a_command_may_replace_its_own_earlier_output(cli, command):
    assert [cli(*command.split()).exit_code for _ in range(2)] == [0, 0]


def test_a_books_folder_may_hold_its_list(cli):
    shutil.copy("list.txt", "b/list.txt")
    assert cli("book", "--words", "b/list.txt", "--format", "json", "-o", "b").exit_code == 0
    assert Path("b/list.txt").read_text() == "cat\ndog\n"
