"""The README, the pages under docs/ and --help are true of the program.

A page's examples run in order, in one empty folder, as a reader would follow them. A block that
follows "as `NAME`:" is saved under that name. A command must succeed, unless its comment says
`# status N`. Books of 100 puzzles are made with 12.
"""

import json
import re
import shlex
import subprocess
import tempfile
import tomllib
import webbrowser
from itertools import dropwhile
from pathlib import Path
from random import Random

import click
import pytest

import onceword
from onceword.cli.commands import main

ROOT = Path(__file__).resolve().parents[1]
README = ROOT / "README.md"
PAGES = [README, *sorted((ROOT / "docs").glob("*.md"))]
FENCE = re.compile(r"(?:as\s`([^`]+)`:\n\n)?^```(\w*)\n(.*?)^```$", re.DOTALL | re.MULTILINE)
NOT_RUN = (
    "python3 -m venv ",  # Installation, which .ci/run does.
    "dask scheduler ",  # Daemons.
)
"""How the only examples that are not run begin."""

each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


@pytest.fixture(autouse=True)
def the_same_drawn_seeds(monkeypatch):
    """The examples name no seed, as a user would not; their test must still repeat."""
    monkeypatch.setattr("secrets.randbelow", Random(1).randrange)


def examples(page):
    """The name to save it as, the language and the text of each fenced block that is run."""
    blocks = FENCE.findall(page.read_text("utf-8"))
    return [block for block in blocks if not block[-1].startswith(NOT_RUN)]


def prose(page):
    return FENCE.sub("", page.read_text("utf-8"))


def run_line(cli, line):
    """What a line prints. Onceword runs in this process, and what feeds it in a shell."""
    feed, found, arguments = line.partition("onceword ")
    fed = subprocess.check_output(["sh", "-c", feed.removesuffix("| ")]) if feed else b""
    if not found:
        return fed.decode()
    words = shlex.split(arguments.replace("--puzzles 100 ", "--puzzles 12 "), comments=True)
    target = words[-1] if words[-2:-1] == [">"] else None
    result = cli(*(words[:-2] if target else words), input=fed)
    status = re.search(r"# status (\d+)", line)
    assert result.exit_code == (int(status[1]) if status else 0), f"{line}\n{result.output}"
    if target:
        Path(target).write_bytes(result.stdout_bytes)
    return result.output


def load_toml(cli, text):
    Path("example.toml").write_text(text, "utf-8")
    of_a_book = tomllib.loads(text).keys() & {"pages", "sections"} or "book_" in text
    command = "book --theme pets --dry-run" if of_a_book else "generate"
    run_line(cli, f"onceword {command} --config example.toml")


def load_json(cli, text):
    """Give a file to the command that reads it, or hold a sample of output against real output."""
    Path("example.json").write_text(text, "utf-8")
    data = json.loads(text)
    if data.get("format") == "onceword-puzzle":
        run_line(cli, "onceword check example.json")
    elif data.get("format") == "onceword-fractal":
        run_line(cli, "onceword fractal solve example.json")
    elif "title" in data:
        run_line(cli, "onceword book --words example.json --dry-run")
    else:
        grid = ["CATX", "XXXX"]
        if "ok" in data:
            printed = onceword.summarise(onceword.check(grid, ["hen"]), json=True)
        else:
            printed = onceword.describe(onceword.find(grid, ["cat"]), json=True)
        assert keys_of(data) == keys_of(json.loads(printed))


def keys_of(data):
    if isinstance(data, dict):
        return {key: keys_of(value) for key, value in data.items()}
    return keys_of(data[0]) if isinstance(data, list) and data else None


@pytest.mark.parametrize(
    "page", [page for page in PAGES if examples(page)], ids=lambda page: page.name
)
def test_every_example_runs(page, cli, monkeypatch, tmp_path):
    monkeypatch.setattr(webbrowser, "open", lambda _: True)
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    names = {}
    for file, language, text in examples(page):
        if file:
            Path(file).write_text(text, "utf-8")
        elif language == "sh":
            for line in filter(None, text.splitlines()):
                run_line(cli, line)
        elif language == "console":
            line, _, shown = text.removeprefix("$ ").partition("\n")
            assert re.sub(" +\n", "\n", run_line(cli, line)) == shown
        elif language == "python":
            exec(text, names)
        elif language == "toml":
            load_toml(cli, text)
        elif language == "json":
            load_json(cli, text)
        else:
            assert language == "text"
            assert not text.startswith("onceword "), "a command belongs in an sh block"


def test_the_readme_shows_what_its_first_command_prints(cli):
    command = re.search(r"bin/(onceword generate .*)", README.read_text("utf-8"))[1]
    assert examples(README)[0] == ("", "text", run_line(cli, command))


def test_the_readme_counts_what_is_built_in():
    languages = len(list(ROOT.glob("configs/languages/*.toml")))
    blocklists = len(list(ROOT.glob("configs/blocklists/*.txt")))
    text = " ".join(prose(README).split())
    assert f"{languages} languages and blocklists for {blocklists}," in text
    assert f"{len(onceword.themes())} themes" in text


def test_the_readme_lists_every_page():
    assert set(re.findall(r"^\| \[.*?\]\(docs/(.*?)\)", prose(README), re.MULTILINE)) == {
        page.name for page in PAGES[1:]
    }


def test_the_table_of_presets_is_true():
    page = prose(ROOT / "docs" / "puzzles.md")
    rows = re.findall(r"^\| `([\w-]+)` \| (\d+)×(\d+) \| (\d+)–(\d+) \| (\d+)–(\d+) ", page, re.M)
    assert {row[0] for row in rows} == {each.stem for each in ROOT.glob("configs/presets/*.toml")}
    for preset, *figures in rows:
        height, width, fewest, most, shortest, longest = map(int, figures)
        puzzle = onceword.generate(theme="animals", preset=preset, seed=1)
        assert (puzzle.rows, puzzle.cols) == (height, width)
        assert fewest <= len(puzzle.words) <= most
        assert all(shortest <= len(word.letters) <= longest for word in puzzle.words)


def test_the_manual_names_all_that_is_public():
    named = re.findall(r"`(\w+)", prose(ROOT / "docs" / "python.md"))
    assert set(onceword.__all__) - set(named) == set()


def anchors(page):
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@each_page
def test_every_link_resolves(page):
    for name, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose(page)):
        target = page.parent / name if name else page
        assert target.exists(), name
        assert not anchor or anchor in anchors(target), f"{name}#{anchor}"


def commands(command=main, path=()):
    """Every command, by the words that call it."""
    found = {path: command}
    if isinstance(command, click.Group):
        context = click.Context(command)
        for name in command.list_commands(context):
            found |= commands(command.get_command(context, name), (*path, name))
    return found


def flags_of(command):
    options = [each for each in command.params if isinstance(each, click.Option)]
    return [flag for each in options if not each.hidden for flag in each.opts + each.secondary_opts]


def flags_in(text):
    return set(re.findall(r"(?<![\w-])--[a-z][a-z-]*", text))


def test_the_manual_names_every_flag_and_no_other():
    real = {flag for command in commands().values() for flag in flags_of(command)}
    named = flags_in(" ".join(prose(page) for page in PAGES))
    scripts = flags_in(" ".join(each.read_text("utf-8") for each in ROOT.glob("benchmarks/*.py")))
    assert named - real - scripts - {"--help", "--no-package-lock"} == set()  # The last is npm's.
    assert real - named - {"-o", "--output", "--version"} == set()


@pytest.mark.parametrize("path", commands(), ids=" ".join)
def test_help_lists_each_flag_once_in_short_sections(path, cli):
    lines = list(dropwhile(lambda line: line != "Options:", cli(*path, "-h").stdout.splitlines()))
    terms = [line.split("  ")[1] for line in lines if line.startswith("  -")]
    listed = [word for term in terms for word in re.split("[ ,]", term) if word.startswith("-")]
    assert sorted(listed) == sorted([*flags_of(commands()[path]), "-h", "--help"])
    assert all(section.count("\n  -") <= 20 for section in "\n".join(lines).split("\n\n"))


@pytest.mark.parametrize("group", [(), ("fractal",)])
def test_no_summary_of_a_command_is_cut_short(group, cli):
    summaries = cli(*group, "--help").stdout.partition("Commands:\n")[2].splitlines()
    assert summaries
    assert all(line.endswith(".") and not line.endswith("...") for line in summaries)


def test_the_design_names_only_files_that_exist():
    paths = re.findall(r"`([\w/]+/[\w/.]+|\w+\.py)`", prose(ROOT / "docs" / "design.md"))
    homes = [
        ROOT,
        *(ROOT / "onceword" / each for each in ("", "books", "spec", "reading/scanning")),
    ]
    assert paths
    assert [path for path in paths if not any((home / path).exists() for home in homes)] == []
