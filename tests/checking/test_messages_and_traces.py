"""Hidden messages and the small grids of any-angle keys: printed, read back and audited."""

import io
import re
from dataclasses import replace

import docx
import pypdfium2
import pytest

import onceword
from onceword.core.rules import Rules
from onceword.render import message, traces
from onceword.render.drawing import LEAST_TEXT, Group, Letters, Text, ungrouped
from onceword.render.sheet import sheet_pages
from onceword.render.view import view_for
from onceword.spec.look import LookSpec

MESSAGE = "Well done, you've found it all!"
BLANKS = "_ _ _ _   _ _ _ _ ,   _ _ _ ' _ _   _ _ _ _ _   _ _   _ _ _ !"
FORMATS = ("txt", "csv", "pdf", "docx")


@pytest.fixture(scope="module")
def hiding():
    return onceword.generate(theme="animals", size=9, message=MESSAGE, seed=1)


def text_of(puzzle, format, **look):
    data = onceword.dumps(puzzle, format=format, **look)
    if format == "pdf":
        return " ".join(p.get_textpage().get_text_range() for p in pypdfium2.PdfDocument(data))
    if format == "docx":
        return " ".join(each.text for each in docx.Document(io.BytesIO(data)).paragraphs)
    return data.decode().replace("&#x27;", "'")


def as_printed(format):
    return MESSAGE.replace("'", "’") if format in ("pdf", "svg") else MESSAGE


def groups(marks, role):
    for mark in marks:
        if isinstance(mark, Group):
            yield from [mark] if mark.role == role else groups(mark.marks, role)


def pages_of(puzzle, **look):
    return sheet_pages(puzzle, view_for(LookSpec(**look), puzzle.language))


def kinds(report):
    return {finding.kind for finding in report.findings if finding.severity == "error"}


@pytest.mark.parametrize("format", ["text", "csv", "pdf", "svg", "docx"])
def test_only_the_key_gives_the_message(hiding, format):
    front = text_of(hiding, format)
    assert "spell a message" in front
    assert not re.search("well done|found", front, re.IGNORECASE)
    assert as_printed(format) in text_of(hiding, format, solution=True)


@pytest.mark.parametrize(
    ("typed", "language", "blanks"),
    [
        (MESSAGE, "en", BLANKS),
        ("Fuß - cafe\N{COMBINING ACUTE ACCENT}", "de", "_ _ _ _   -   _ _ _ _"),
        ("שָׁלוֹם לך!", "he", "\u200f_ _ _ _   _ _ !\u200f"),
        ("भारत माता", "en", "_ _ _   _ _"),
    ],
)
def test_each_cell_has_a_blank(hiding, typed, language, blanks):
    puzzle = replace(hiding, message=typed, language=language)
    assert blanks in text_of(puzzle, "text").splitlines()
    (drawn,) = groups(pages_of(puzzle)[0].drawing, "blanks")
    assert len(drawn.marks) == blanks.count("_")
    assert (drawn.marks[0].x1 > drawn.marks[1].x1) == (language == "he")


def test_a_long_message_stays_on_the_page(hiding):
    page = pages_of(replace(hiding, message="many words " * 15 + "x" * 70), paper="letter")[0]
    (drawn,) = groups(page.drawing, "blanks")
    assert len(drawn.marks) == 205
    assert all(40 < m.x1 < m.x2 < page.width - 40 and m.y1 < page.height - 40 for m in drawn.marks)


@pytest.mark.parametrize("format", FORMATS)
def test_check_reads_the_message_back(hiding, tmp_path, monkeypatch, format):
    def verdict(puzzle, solution=True):
        onceword.save(puzzle, tmp_path / f"p.{format}", solution=solution)
        return onceword.check(tmp_path / f"p.{format}")

    for report in verdict(hiding, solution=False), verdict(hiding):
        assert (report.status, report.notes, report.puzzles[0].words) == (0, (), len(hiding.words))
    assert onceword.load(tmp_path / f"p.{format}").message == as_printed(format)
    wrong = replace(hiding, message=MESSAGE.replace("done", "gone"))
    assert kinds(verdict(wrong)) == {"message-mismatch"}
    words_of = message.words_of
    monkeypatch.setattr(message, "words_of", lambda *args: words_of(*args)[1:])
    assert kinds(verdict(hiding)) == {"message-mismatch"}


@pytest.mark.parametrize(("size", "count"), [(8, 5), (50, 30)])
def test_each_small_grid_spells_its_word(size, count):
    puzzle = onceword.generate(theme="animals", size=size, count=count, preset="torus", seed=1)
    pages = pages_of(puzzle, solution=True, paper="letter")
    spelt = set()
    for trace in groups([mark for page in pages for mark in page.drawing], "trace"):
        texts = [mark for mark in ungrouped(trace.marks) if isinstance(mark, Text)]
        assert min(text.size for text in texts) >= LEAST_TEXT
        labels = [text for text in texts if text.text.isdecimal() and not text.bold]
        numbers = [text for text in texts if text.text.isdecimal() and text.bold]
        rows = {each.y: int(each.text) - 1 for each in labels}
        cols = {each.x: int(each.text) - 1 for each in labels}
        numbers.sort(key=lambda each: int(each.text))
        spelt.add("".join(puzzle.grid[rows[each.y]][cols[each.x]] for each in numbers))
    assert spelt == {word.letters for word in puzzle.words}


@pytest.mark.parametrize(
    ("rules", "depths"),
    [(Rules(wrap=True), (2, 2)), (Rules("any", True, 3), (3, 3)), (Rules("any", True), (4, 4))],
)
def test_the_border_reaches_as_far_as_the_longest_step(hiding, rules, depths):
    page = pages_of(replace(hiding, rules=rules), tiled=True)[0]
    _, border = (mark.rows for mark in page.marks if isinstance(mark, Letters))
    assert ((len(border) - 9) / 2, (len(border[0]) - 9) / 2) == depths


@pytest.mark.parametrize("format", FORMATS)
def test_a_wrapping_shape_says_where_its_edges_are(tmp_path, format):
    puzzle = onceword.generate(["otter", "heron"], size=11, shape="heart", preset="torus", seed=1)
    assert "rectangle" in text_of(puzzle, format.replace("txt", "text"))
    onceword.save(puzzle, tmp_path / f"p.{format}", solution=True)
    report = onceword.check(tmp_path / f"p.{format}", expect=1)
    assert (report.status, report.notes) == (0, ())


def shifted(each):
    return each._replace(
        numbers={cell: n % len(each.numbers) + 1 for cell, n in each.numbers.items()}
    )


SLIPS = {
    "none": (message, "words_of", lambda words: words),
    "a word's blanks lost": (message, "words_of", lambda words: words[1:]),
    "blanks in the wrong groups": (message, "words_of", lambda words: words[::-1]),
    "another answer": (message, "one_line", lambda text: text[1:]),
    "a small grid lost": (traces, "traces_of", lambda each: each[1:]),
    "letters out of order": (traces, "traces_of", lambda each: [shifted(each[0]), *each[1:]]),
}


@pytest.mark.parametrize("slip", SLIPS)
@pytest.mark.parametrize("look", [{"trim": "6x9"}, {"worksheets": True}], ids=["book", "sheets"])
def test_a_folder_is_compared_with_its_puzzles(tmp_path, monkeypatch, look, slip):
    module, name, change = SLIPS[slip]
    sound = getattr(module, name)
    monkeypatch.setattr(module, name, lambda *args: change(sound(*args)))
    grid = {"size": 8, "directions": "any", "message": MESSAGE}
    onceword.book(tmp_path, theme="animals", puzzles=2, seed=1, jobs=1, **grid, **look)
    assert [each.ok for each in onceword.check(tmp_path).puzzles] == [slip == "none"] * 2
    if slip == "none":
        assert onceword.check(tmp_path / "book.pdf", expect=2).status == 0
