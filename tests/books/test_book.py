"""The batch engine: dealing, storing, resuming and running on many workers."""

import io
import json
import re
import socket
import subprocess
import sys
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
import twin

import onceword
from onceword.cli.output import progress_bar

PETS = ["cat", "dog", "hamster", "rabbit", "parrot", "goldfish"]
FRUIT = ["apple", "mango", "cherry", "lemon", "peach", "papaya"]
TOOLS = ["hammer", "wrench", "chisel", "drill", "pliers", "clamp"]
POOL = sorted({word for theme in onceword.themes() for word in theme.words if word.isalpha()})
POOL = [word for word in POOL if word.islower() and 4 <= len(word) <= 7][:60]


@pytest.fixture
def lists(tmp_path):
    folder = tmp_path / "lists"
    folder.mkdir()
    for name, words in {"pets": PETS, "fruit": FRUIT, "tools": TOOLS}.items():
        (folder / f"{name}.txt").write_text("\n".join(words))
    return folder


def contents(folder):
    files = (path for path in Path(folder).rglob("*") if path.is_file())
    found = {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}
    return {name: found[name] for name in found if not name.startswith((".", "earlier/"))}


def puzzles(folder):
    return [json.loads(path.read_bytes()) for path in sorted(Path(folder).glob("puzzles/*"))]


def texts(puzzle):
    return [word["text"] for word in puzzle["words"]]


def make(folder, **options):
    return onceword.book(folder, **{"format": "json", "jobs": 1, "seed": 1} | options)


def test_each_list_makes_a_sound_puzzle(tmp_path, lists):
    make(tmp_path / "out", words_file=lists)
    made = puzzles(tmp_path / "out")
    assert [(p["title"], texts(p)) for p in made] == [
        ("Fruit", FRUIT), ("Pets", PETS), ("Tools", TOOLS)
    ]  # fmt: skip
    assert [twin.faults(puzzle) for puzzle in made] == [[], [], []]
    report = json.loads((tmp_path / "out/report.json").read_text())
    assert [(p["seed"], p["verdict"]) for p in report["puzzles"]] == [
        (puzzle["seed"], "solved") for puzzle in made
    ]
    assert not list((tmp_path / "out").glob("book.*"))


def test_lists_share_the_puzzles_and_are_numbered(tmp_path, lists):
    make(tmp_path / "out", words_file=lists, puzzles=5)
    titles = [puzzle["title"] for puzzle in puzzles(tmp_path / "out")]
    assert titles == ["Fruit 1", "Fruit 2", "Pets 1", "Pets 2", "Tools"]


@pytest.mark.parametrize("count", [10, 7])
def test_a_pool_repeats_no_word_until_it_is_used_up(tmp_path, count):
    onceword.book(tmp_path, POOL, count=count, puzzles=20, format="json", jobs=1, seed=3)
    uses = Counter(dict.fromkeys(POOL, 0))
    for puzzle in puzzles(tmp_path):
        uses.update(texts(puzzle))
        assert len(puzzle["words"]) == count
        assert max(uses.values()) - min(uses.values()) <= 1


def test_a_pool_avoids_a_repeat_before_it_avoids_a_nested_pair(tmp_path):
    pool = ["rain", "rainbow", "train", "brain"]
    onceword.book(tmp_path, pool, count=2, puzzles=2, format="json", jobs=1, seed=1)
    assert sorted(word for puzzle in puzzles(tmp_path) for word in texts(puzzle)) == sorted(pool)


def test_no_two_grids_are_the_same(tmp_path):
    options = {"size": 2, "format": "json", "jobs": 1, "seed": 1}
    onceword.book(tmp_path / "a", ["ab", "cd"], puzzles=12, **options)
    assert len({str(puzzle["grid"]) for puzzle in puzzles(tmp_path / "a")}) == 12
    assert onceword.book(tmp_path / "a", ["ab", "cd"], puzzles=12, **options).remade == ()
    with pytest.raises(onceword.Unknown, match="differs from the earlier"):
        onceword.book(tmp_path / "b", ["ab"], puzzles=3, **options | {"size": "1x2"})


def test_mending_a_typo_remakes_only_its_puzzles(tmp_path):
    typed = [POOL[0][:-1] + "q", *POOL[1:]]
    options = {"count": 6, "puzzles": 20, "size": 10, "format": "json", "jobs": 1}
    onceword.book(tmp_path / "a", typed, **options)
    held = [n for n, p in enumerate(puzzles(tmp_path / "a"), 1) if typed[0] in texts(p)]
    again = onceword.book(tmp_path / "a", POOL, **options)
    assert again.remade == tuple(f"puzzle {number}" for number in held) != ()
    uses = Counter(word for puzzle in puzzles(tmp_path / "a") for word in texts(puzzle))
    assert typed[0] not in uses and max(uses.values()) <= 3


def test_adding_and_removing_lists_only_renumbers_the_others(tmp_path, lists):
    make(tmp_path / "a", words_file=lists)
    (lists / "birds.txt").write_text("robin\nheron\nfinch")
    assert make(tmp_path / "a", words_file=lists).remade == ("puzzle 1 (Birds)",)
    (lists / "fruit.txt").unlink()
    result = make(tmp_path / "a", words_file=lists)
    assert (result.remade, result.kept, result.removed) == ((), 3, 1)
    make(tmp_path / "b", words_file=lists)
    assert contents(tmp_path / "a") == contents(tmp_path / "b")


def test_page_settings_remake_nothing_and_a_stale_book_goes(tmp_path, lists):
    make(tmp_path / "out", words_file=lists)
    assert make(tmp_path / "out", words_file=lists, format="pdf", trim="6x9").remade == ()
    make(tmp_path / "out", words_file=lists)
    assert (tmp_path / "out/book.pdf").exists()
    make(tmp_path / "out", words_file=lists, size=12)
    assert not list((tmp_path / "out").glob("*.pdf"))


def test_a_version_1_folder_is_still_known(tmp_path):
    """Stored books rely on the checksum staying as it is."""
    stored = contents(Path(__file__).parent / "stored" / "book-1")
    for name, content in stored.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_bytes(content)
    result = onceword.book(tmp_path, PETS, size=9, no_blocklist=True, format="json", jobs=1)
    assert (result.kept, result.remade, result.seed) == (1, (), 5)


def test_all_bad_lists_are_named_before_anything_is_written(cli, lists):
    (lists / "bad.txt").write_text("owl\nQ\nemu")
    (lists / "long.txt").write_text("hippopotamus\nzebra")
    result = cli("book", "--words", lists, "--size", 9, "-o", "out")
    assert result.exit_code == 2
    assert "bad.txt, line 2" in result.stderr
    assert "'hippopotamus' has 12 letters" in result.stderr
    assert not Path("out").exists()


def test_a_failed_puzzle_is_named_and_no_book_has_a_gap(cli, tmp_path):
    Path("lists.txt").write_text("# Fits\nab\ncd\n# Tight\nabc\ndef\nghi\njkl\n# Also\nef\ngh\n")
    result = cli("book", "--words", "lists.txt", "--size", 3, "-o", "out", "--jobs", 1)
    assert result.exit_code == 1
    assert "puzzle 2 (Tight): " in result.stderr
    assert sorted(contents("out")) == [
        "manifest.json", "puzzles/0001.json", "puzzles/0003.json", "report.json"
    ]  # fmt: skip
    verdicts = [p["verdict"] for p in json.loads(Path("out/report.json").read_text())["puzzles"]]
    assert verdicts == ["solved", "impossible", "solved"]


@pytest.mark.parametrize("name", ["notes.txt", "manifest.json", "puzzles/0001.json"])
def test_someone_elses_folder_is_left_alone(cli, name):
    Path("out", name).parent.mkdir(parents=True)
    Path("out", name).write_text("{}")
    result = cli("book", "cat", "dog", "-o", "out")
    assert (result.exit_code, contents("out")) == (2, {name: b"{}"})
    assert "not written by Onceword" in result.stderr


def test_titles_never_become_file_names(cli):
    Path("lists.json").write_text(json.dumps({"../x": PETS, "<b>": FRUIT, "=1+1": TOOLS}))
    assert cli("book", "--words", "lists.json", "-o", "a/out", "--jobs", 1).exit_code == 0
    assert [puzzle["title"] for puzzle in puzzles("a/out")] == ["../x", "<b>", "=1+1"]
    assert all(name.startswith("out/") and "x" not in name for name in contents("a"))


def test_sections_have_their_own_rules_and_flags_override_them(cli):
    Path("book.toml").write_text(
        'theme = "animals"\npuzzles = 3\n'
        '[[sections]]\npreset = "easy"\npuzzles = 1\n[[sections]]\npreset = "torus"\nsize = 13\n'
    )
    cli("book", "book.toml", "-o", "out", "--format", "json", "--jobs", 1)
    shown = [(len(p["grid"]), p["rules"]["wrap"]) for p in puzzles("out")]
    assert shown == [(8, False), (13, True), (13, True)]
    cli("book", "book.toml", "-o", "out", "--format", "json", "--jobs", 1, "--size", 11)
    assert [len(puzzle["grid"]) for puzzle in puzzles("out")] == [11, 11, 11]


def test_a_sections_mistake_names_its_own_line(cli):
    Path("book.toml").write_text('[[sections]]\nsize = 9\n\n[[sections]]\nsize = "big"\n')
    result = cli("book", "book.toml", "-o", "out")
    assert result.exit_code == 2
    assert "book.toml, line 5: size" in result.stderr


def test_the_example_builds_as_it_is_and_the_dry_run_foretells_it(cli):
    assert cli("init").exit_code == 0
    assert cli("init").exit_code == 2
    preview = cli("book", "book.toml", "--dry-run", "-o", "out", "--seed", 1).stdout
    assert "rolling pin" in preview
    assert not Path("out").exists()
    assert (
        cli("book", "book.toml", "-o", "out", "--strict", "--seed", 1, "--jobs", 1).exit_code == 0
    )
    report = json.loads(Path("out/report.json").read_text())
    assert report["preflight"] == {"ok": True, "failures": []}
    assert f"30 puzzles, {report['pages']} pages" in preview


def test_strict_makes_a_preflight_failure_status_1(cli):
    assert "Preflight: " in cli("book", *PETS, "-o", "out").stderr
    assert cli("book", *PETS, "-o", "out").exit_code == 0
    assert cli("book", *PETS, "-o", "out", "--strict").exit_code == 1


@pytest.fixture(scope="module")
def expected(tmp_path_factory):
    folder = tmp_path_factory.mktemp("one-job")
    onceword.book(folder, theme="space", puzzles=60, seed=4, jobs=1)
    return contents(folder)


class TestTheSameBytes:
    COMMAND = (sys.executable, "-m", "onceword", "book", "--theme", "space", "--puzzles", "60")

    def test_two_jobs(self, tmp_path, expected):
        subprocess.run([*self.COMMAND, "--seed", "4", "--jobs", "2", "-o", tmp_path], check=True)
        assert contents(tmp_path) == expected

    def test_any_executor(self, tmp_path, expected):
        with ThreadPoolExecutor(3) as threads:
            onceword.book(tmp_path, theme="space", puzzles=60, seed=4, executor=threads)
        assert contents(tmp_path) == expected

    def test_killed_and_resumed_with_the_saved_seed(self, tmp_path, expected):
        with subprocess.Popen([*self.COMMAND, "--seed", "4", "--jobs", "2", "-o", tmp_path]) as run:
            while len(list(tmp_path.glob(".onceword/*.json"))) < 3 and run.poll() is None:
                time.sleep(0.002)
            run.kill()
        assert onceword.book(tmp_path, theme="space", puzzles=60, jobs=1).kept >= 3
        assert contents(tmp_path) == expected

    def test_dask(self, tmp_path, expected):
        pytest.importorskip("distributed")
        with socket.socket() as probe:
            probe.bind(("127.0.0.1", 0))
            port = str(probe.getsockname()[1])
        address, dask = f"tcp://127.0.0.1:{port}", (sys.executable, "-m", "dask")
        local = ("--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0")
        commands = [
            [*dask, "scheduler", "--port", port, *local],
            [*dask, "worker", address, "--nthreads", "1", "--no-nanny", *local],
        ]
        cluster = [subprocess.Popen(command, stderr=subprocess.DEVNULL) for command in commands]
        try:
            remote = [*self.COMMAND, "--seed", "4", "--scheduler", address, "-o", tmp_path]
            subprocess.run(remote, check=True, timeout=180)
        finally:
            for process in cluster:
                process.kill()
                process.wait()
        assert contents(tmp_path) == expected


def test_draws_avoid_nested_pairs_while_the_pool_has_words_to_spare(tmp_path):
    pool = ["rain", "rainbow", "train", "star", "rats", *TOOLS]
    for seed in range(20):
        onceword.book(tmp_path, pool, count=7, format="json", jobs=1, seed=seed)
        assert puzzles(tmp_path)[0]["book"]["warnings"] == []


def test_the_examples_commented_keys_are_real(cli):
    from PIL import Image

    path = onceword.init()
    text, count = re.subn(r"(?m)^# (\w+ = |\[wording)", r"\1", path.read_text())
    path.write_text(text)
    Image.new("RGB", (90, 120)).save("cover.jpg")
    result = cli("book", path, "--dry-run")
    assert (count, result.exit_code) == (6, 0), result.stderr


def test_themes_may_be_listed_with_commas(cli):
    Path("book.toml").write_text('theme = "animals, food"')
    dry_run = ("--dry-run", "--format", "json", "--seed", 1)
    repeated = cli("book", "--theme", "animals", "--theme", "food", *dry_run).stdout
    assert "2 puzzles" in repeated
    assert cli("book", "--theme", "animals,food", *dry_run).stdout == repeated
    assert cli("book", "book.toml", *dry_run).stdout == repeated


def test_a_path_does_not_become_a_word(cli, lists):
    dry_run = ("--dry-run", "--format", "json")
    for path in ("lists", "lists/pets.txt"):
        result = cli("book", path, *dry_run)
        assert result.exit_code == 2
        assert "put --words before it" in result.stderr
    Path("lists/book.toml").write_text('words = "pets.txt"\nsize = 13')
    assert "13×13, 6 words" in cli("book", "lists", *dry_run).stdout
    preview = cli("book", "lists/book.toml", "cat", *dry_run).stdout
    assert "13×13, 1 word\n\n1 puzzle." in preview
    assert "give one config" in cli("book", "lists/book.toml", "b.toml", *dry_run).stderr


def test_resuming_a_first_run_calls_nothing_remade(tmp_path, lists):
    def interrupt(done, total):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        make(tmp_path / "out", words_file=lists, progress=interrupt)
    resumed = make(tmp_path / "out", words_file=lists)
    assert (resumed.puzzles, resumed.kept, resumed.remade) == (3, 1, ())


def test_the_progress_bar_leaves_the_cursor_visible_for_a_kill(monkeypatch):
    class Terminal(io.StringIO):
        def isatty(self):
            return True

    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setattr(sys, "stderr", terminal := Terminal())
    with progress_bar("Solving") as show:
        show(3, 7)
        shown = terminal.getvalue()
    assert "3/7" in shown
    assert shown.rfind("\x1b[?25h") > shown.rfind("\x1b[?25l")
