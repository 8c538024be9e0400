"""A hidden message has one reading, however the solver chooses among copies."""

import json
from zipfile import ZipFile

import pypdfium2
import pytest
import twin

import onceword

OWN = ["sun", "venus", "mars", "earth", "pluto", "comet", "saturn"]
NAMED = "You can read “sun” inside “venus”, but it also stands apart. Only the separate one counts."
UNNAMED = "A word that you can read inside another also stands apart. Only the separate one counts."


def stand_twice(puzzle):
    rules = vars(puzzle.rules)
    copies = {
        w.text: twin.occurrences(puzzle.grid, w.letters, **rules, counted=True)
        for w in puzzle.words
    }
    return [text for text, paths in copies.items() if len(paths) > 1]


def text_of(path):
    if path.suffix == ".pdf":
        return " ".join(pypdfium2.PdfDocument(path)[0].get_textpage().get_text_range().split())
    if path.suffix == ".docx":
        return ZipFile(path).read("word/document.xml").decode()
    return path.read_text("utf-8")


@pytest.mark.parametrize("seed", range(4))
def test_spares_do_not_nest(seed):
    pool = ["sun", "venus", "star", "stars", "rats", "moon", "moons", "comet", "orbit", "mars"]
    puzzle = onceword.generate(pool, count=5, size=5, message="look at it", seed=seed)
    assert stand_twice(puzzle) == []


@pytest.mark.parametrize("seed", [3, 5])
def test_a_theme_gives_no_pair(seed):
    puzzle = onceword.generate(theme="space", size=12, message="Time for lunch", seed=seed)
    assert stand_twice(puzzle) == []


@pytest.mark.parametrize("seed", range(4))
def test_a_draw_avoids_copies_at_an_angle(seed):
    pool = ["chart", "cat", "plant", "pat", "dog", "fox"]
    options = {"directions": "any", "wrap": True, "no_blocklist": True}
    puzzle = onceword.generate(pool, count=3, size="3x5", message="kiwi", seed=seed, **options)
    assert stand_twice(puzzle) == []


def test_a_pool_with_no_other_words_gets_the_rule():
    puzzle = onceword.generate(OWN, count=7, message="look up", seed=1)
    assert NAMED in onceword.dumps(puzzle, format="text").decode()


@pytest.mark.parametrize("kind", ["txt", "csv", "pdf", "svg", "docx", "html"])
def test_the_rules_say_which_copy_counts(cli, tmp_path, kind):
    cli("generate", *OWN, "--message", "look up", "--seed", 1, "-o", f"p.{kind}")
    assert NAMED[:40] in text_of(tmp_path / f"p.{kind}")
    if kind != "svg":
        (checked,) = onceword.check(tmp_path / f"p.{kind}", message="look up").puzzles
        assert (checked.words, checked.findings) == (len(OWN), ())


@pytest.mark.parametrize("kind", ["txt", "pdf"])
@pytest.mark.parametrize(
    "hiding", ["--list lengths", "--list none", "--list clues", "--secret sun", "--secret venus"]
)
def test_the_rule_gives_no_word_away(cli, tmp_path, hiding, kind):
    words = [f"{word} = Clue {number}" for number, word in enumerate(OWN)]
    cli("generate", *words, "--message", "look up", "--seed", 1, *hiding.split(), "-o", f"p.{kind}")
    text = text_of(tmp_path / f"p.{kind}")
    assert UNNAMED in text and NAMED[:16] not in text


def test_a_copy_at_an_angle_gets_the_rule():
    options = {"directions": "any", "wrap": True, "size": "1x11", "no_blocklist": True}
    puzzle = onceword.generate(["chart", "cat"], message="zzz", seed=1, **options)
    assert "read “cat” inside “chart”" in onceword.dumps(puzzle, format="text").decode()


def test_there_is_no_rule_without_a_message_or_a_pair():
    for words, message in (OWN, None), (OWN[1:], "look up"):
        puzzle = onceword.generate(words, message=message, seed=1)
        assert "apart" not in onceword.dumps(puzzle, format="text").decode()


def test_a_book_page_has_the_rule(cli, tmp_path):
    cli("book", *OWN, "--message", "look up", "--puzzles", 2, "--seed", 1, "-o", "b")
    pages = pypdfium2.PdfDocument(tmp_path / "b/book.pdf")
    texts = [" ".join(page.get_textpage().get_text_range().split()) for page in pages]
    assert sum(NAMED in text for text in texts) == 2
    assert cli("check", "b").exit_code == cli("check", "b/book.pdf").exit_code == 0
    assert json.loads((tmp_path / "b/puzzles/0001.json").read_text())["message"] == "look up"
