"""The `play` command, and books as HTML. The page itself is played in test_player.py."""

import webbrowser
from pathlib import Path

import pytest

import onceword


@pytest.fixture
def opened(monkeypatch, tmp_path):
    """The addresses handed to the browser."""
    addresses = []
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    monkeypatch.setattr(webbrowser, "open", lambda address: addresses.append(address) or True)
    return addresses


def test_a_new_puzzle_is_written_and_opened(cli, opened):
    page = Path(cli("play", "cat", "dog", "--seed", 1).stdout.strip())
    assert opened == [page.as_uri()]
    assert onceword.load(page).grid == onceword.generate(["cat", "dog"], seed=1).grid


def test_a_stored_puzzle_is_opened_and_never_overwritten(cli, opened):
    cli("generate", "cat", "dog", "-o", "p.json")
    assert cli("play", "p.json", "-o", "p.html").exit_code == 0
    assert Path("p.html").read_bytes() == cli("render", "p.json", "--format", "html").stdout_bytes
    assert cli("play", "p.html").stdout == "p.html\n"
    assert cli("play", "p.json", "-o", "p.json").exit_code == 2
    assert "--size is only for a new puzzle" in cli("play", "p.json", "--size", 9).stderr
    assert "cannot read gone.json" in cli("play", "gone.json").stderr
    assert len(opened) == 2


def test_with_no_browser_the_file_is_named(cli, monkeypatch):
    monkeypatch.setattr(webbrowser, "open", lambda _: False)
    result = cli("play", "cat", "-o", "p.html")
    assert (result.exit_code, result.stdout) == (0, "p.html\n")
    assert "no browser" in result.stderr


def test_any_books_folder_can_be_played(cli, opened):
    cli("book", "--puzzles", 3, "--format", "json", "--jobs", 1, "-o", "b")
    assert onceword.check(cli("play", "b").stdout.strip(), expect=3).ok


def test_a_book_of_200_is_under_a_megabyte_and_reads_back(tmp_path):
    sections = [{"preset": "adult", "puzzles": 195}, {"preset": "torus", "puzzles": 5}]
    onceword.book(tmp_path, sections=sections, format="html", seed=1, jobs=1)
    assert (tmp_path / "book.html").stat().st_size < 1_000_000
    assert not list(tmp_path.glob("*.pdf"))
    assert onceword.check(tmp_path / "book.html", expect=200).ok
    assert onceword.check(tmp_path, expect=200).ok
