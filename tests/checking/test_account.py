"""`check` accounts for every piece of text, and the grid has no say in what a text is."""

import json
import os
from functools import cache
from pathlib import Path
from random import Random

import docx
import pypdfium2
import pytest
from PIL import Image
from worksheets import FORMATS, WORDS, Part, as_pdf, laid_out

import onceword

ROWS = ["CATSQZ", "OWLEJV", "DOGWKM", "ZEALIO", "HENPBU", "ZQXJVK"]
GRID = "".join(" ".join(row) + "\n" for row in ROWS)
BLANK = "Q X Z J V K\nK V J Z X Q\n" * 3
LAYOUTS = int(os.environ.get("ONCEWORD_LAYOUTS", "40"))


@cache
def known():
    return onceword.generate(WORDS, size=12, seed=1)


def without(puzzle, words):
    grid = [list(row) for row in puzzle.grid]
    for word in words:
        grid[word.row + word.step[0]][word.col + word.step[1]] = "Q"
    return grid


def missing(report):
    return {finding.word for finding in report.findings if finding.kind == "missing"}


@pytest.mark.parametrize("kind", FORMATS)
def test_any_ordinary_layout_is_read_rightly_or_not_passed(tmp_path, kind):
    puzzle, path, unsure = known(), tmp_path / f"p.{kind}", 0
    count = LAYOUTS // 8 if kind in ("docx", "xlsx") else LAYOUTS
    for seed in range(count):
        lost = Random(seed).sample(puzzle.words, [1, 6, 12][seed % 3])
        statuses = []
        for words in ([], lost):
            grid = without(puzzle, words)
            path.write_bytes(FORMATS[kind](laid_out(puzzle, grid, Random(seed))))
            report = onceword.check(path)
            statuses.append(report.status)
            if report.status != 2:
                assert [each.words for each in report.puzzles] == [len(WORDS)], seed
                assert missing(report) == missing(onceword.check(grid, WORDS)), seed
        assert statuses in ([0, 1], [2, 2]), seed
        unsure += statuses[0] == 2
    assert unsure <= 1 + count // 8


def checked(folder, text, words=()):
    (folder / "a.txt").write_text(text, "utf-8")
    return onceword.check(folder / "a.txt", words)


@pytest.mark.parametrize(
    ("text", "count", "ignored"),
    [
        ("{}\nWords:\ncat\nowl\n\nsea lion\npolar bear", 4, []),
        ("{}\nWords:\ncat\nowl\n\nExtra word: yak", 3, []),
        ("// start\n{}CAT OWL HEN\n// stop", 3, ["// stop"]),
        ("{}\ncat|owl|sea lion", 3, []),
        ("{}\ncat", 1, []),
        ("{}\nCAT OWL", 2, []),
        ("{}\ncat\n7\nowl", 2, []),
        ("{}\n=== WORDS ===\nCAT\nOWL", 2, []),
        ("{}\n**Palabras**\ncat\nowl", 2, []),
        ("{}\nbird of prey\ncat and mouse", 2, []),
        ("{}\nWord  Clue\ncat   purrs\nowl   hoots", 2, ["purrs", "hoots"]),
        ("{}\ncat\n   it likes warm milk\nowl", 2, ["it likes warm milk"]),
        ("{}\ncat\n   It sleeps all day in the sun.\nowl", 2, ["It sleeps all day in the sun."]),
        ("{}\nCAT / OWL / HEN\nWords placed: 3", 3, ["Words placed: 3"]),
        ("{}\n1. cat 2. owl\n3. hen 4. dog", 4, []),
        ("{}\nCAT: CAT\nOWL: OWL IN A TREE", 2, []),
        ("{}\n(1) cat [1, 1] - across\n(2) owl [2, 1] - across", 2, []),
        ("{}\ncat bei (1,1) waagerecht\nowl bei (2,1) waagerecht", 2, []),
        ("{}\nMammals:\ncat\ndog\n\nBirds:\nowl\nhen", 4, ["Mammals:", "Birds:"]),
        ("Pets\n\n\n\ncat\n\nowl\n\nhen\n\n{}\nHave fun!", 3, ["Have fun!"]),
        ("{}\ncat, owl, hen\n\nHints:\nnear the top", 3, ["Hints:", "near the top"]),
    ],
)
def test_a_page_is_read_alike_whatever_its_grid_holds(tmp_path, text, count, ignored):
    for grid in (GRID, BLANK):
        report = checked(tmp_path, text.format(grid))
        assert [(each.words, list(each.ignored)) for each in report.puzzles] == [(count, ignored)]
        assert not report.unreadable and not report.notes
        assert "key-mismatch" not in {each.kind for each in report.findings} or grid == BLANK
    assert len(missing(report)) == count


@pytest.mark.parametrize(
    "listed",
    [
        "cat\nowl\nhen\n\nyak",
        "cat\nowl\nhen\n\nYAK\nEMU",
        "cat\nowl\nhen\n\nBonus: yak",
        "Words:\ncat\nowl\nhen\n\nToo hard:\nyak",
        "Yak\ncat\nowl\nhen",
    ],
)
def test_ignored_text_like_entries_leaves_a_puzzle_not_fully_checked(tmp_path, listed):
    report = checked(tmp_path, f"{GRID}\n{listed}\n")
    assert (report.status, report.puzzles[0].words, report.findings) == (2, 3, ())
    assert "yak" in report.unreadable[0].reason.lower()
    assert checked(tmp_path, f"{GRID}\n{listed}\n", ["yak", "emu"]).status == 1


@pytest.mark.parametrize("at", range(4))
@pytest.mark.parametrize(
    "entry", ["answers", "circle of life", "word search", "the cat in the hat is back", "yak ____"]
)
def test_an_entry_that_reads_like_a_remark_does_not_pass(tmp_path, entry, at):
    listed = ["cat", "owl", "hen"]
    listed.insert(at, entry)
    assert checked(tmp_path, GRID + "\n" + "\n".join(listed)).status != 0


@pytest.mark.parametrize(
    "listed",
    [
        "Yak Emu Elk\n\nCat Owl Hen\nDog Cat Owl",
        "yak\n\ncat\nowl",
        "YAK\n\nCAT\nOWL",
        "Pets\n\nYak\n\nCat\nOwl",
        "Yak: ox\n\nCat: pet\nOwl: bird",
    ],
)
def test_the_start_of_a_list_is_not_taken_for_a_title(tmp_path, listed):
    assert checked(tmp_path, f"{listed}\n\n{GRID}").status == 2


@pytest.mark.parametrize(
    ("listed", "doubted"),
    [
        ("cat\nowl\n42\nhen", "42"),
        ("cat\nowl\n101", "101"),
        ("cat   owl\n42    hen", "42"),
        ("cat\n   it purrs\nowl", "it purrs"),
        ("Yak", "Yak"),
    ],
)
def test_what_may_be_an_entry_is_named(tmp_path, listed, doubted):
    report = checked(tmp_path, f"{GRID}\n{listed}\n", ["cat"])
    assert (report.status, report.findings) == (2, ())
    assert report.unreadable[0].reason.startswith(repr(doubted))


@pytest.mark.parametrize(
    "text",
    [
        "CAT,OWL\n" + GRID.replace(" ", ","),
        "6,6\n" + "\n".join([*ROWS, "CAT", "OWL"]),
        GRID.replace("O W L", "O W  L") + "\ncat\nowl\n\n12",
    ],
)
def test_a_size_a_page_number_or_a_stray_space_changes_nothing(tmp_path, text):
    report = checked(tmp_path, text)
    assert (report.status, report.puzzles[0].cols, report.puzzles[0].words) == (0, 6, 2)


@pytest.mark.parametrize("margin", ["header", "footer"])
@pytest.mark.parametrize(("text", "status"), [("Words: yak, emu", 1), ("Oak Hill School", 0)])
def test_a_list_in_the_margin_of_a_document_is_checked(tmp_path, margin, text, status):
    document = docx.Document()
    for line in f"{GRID}\ncat\nowl".splitlines():
        document.add_paragraph(line)
    getattr(document.sections[0], margin).paragraphs[0].text = text
    document.save(tmp_path / "a.docx")
    assert onceword.check(tmp_path / "a.docx").status == status


def test_a_clued_entry_that_reads_like_a_form_does_not_pass(tmp_path):
    assert checked(tmp_path, f"{GRID}\ncat: purrs\nowl: hoots\ndate: a fruit").status != 0


@pytest.mark.parametrize("listed", ["Words: cat, Z, yak", "Words:\ncat\nZ\nyak"])
def test_one_odd_entry_is_named_and_stops_nothing(tmp_path, listed):
    report = checked(tmp_path, f"{GRID}\n{listed}\n")
    assert (report.status, missing(report)) == (2, {"YAK"})
    assert "'Z'" in report.unreadable[0].reason


@pytest.mark.parametrize("page", ["{1}\n\n{0}\n{2}\n\n", "{1}\n\n{2}\n\n{0}\n", "{0}{2}\n\n"])
def test_each_grid_of_a_page_has_its_own_list(tmp_path, page):
    text = page.format(GRID, "Pets", "cat owl hen") + page.format(GRID, "Wild", "yak emu elk gnu")
    report = checked(tmp_path, text)
    assert [(each.words, each.ok) for each in report.puzzles] == [(3, True), (4, False)]


def test_a_list_that_runs_over_the_page_does_not_pass(tmp_path):
    assert checked(tmp_path, f"{GRID}\ncat\nowl\n\fyak\nemu\n").status == 2
    assert checked(tmp_path, f"{GRID}\ncat\nowl\n\fThe End\n").status == 0
    assert missing(checked(tmp_path, f"{GRID}\fyak\nemu\n")) == {"YAK", "EMU"}


def test_every_report_tells_what_is_ignored(cli):
    Path("p.txt").write_text(f"Pets\n\n{GRID}\ncat, owl\n\nSend <b>yours</b> to us today.\n")
    result = cli("check", "p.txt", "--report", "r.html")
    assert (result.exit_code, result.stderr) == (0, "")
    assert "Ignored 1 piece of text: 'Send <b>" in result.stdout
    assert "Send &lt;b&gt;" in Path("r.html").read_text()
    (puzzle,) = json.loads(cli("check", "p.txt", "--json").stdout)["puzzles"]
    assert puzzle["ignored"] == ["Send <b>yours</b> to us today."]


@pytest.mark.parametrize(
    ("lines", "status"),
    [
        (["owl", "bat", "moth"], 2),
        (["Words: owl, bat"], 2),
        (["Big Animal Puzzles", "For Young Readers", "By Jane Doe"], 0),
        ([], 0),
    ],
)
def test_a_picture_is_an_unchecked_puzzle_only_with_a_list(tmp_path, lines, status):
    sound = as_pdf([Part(list(map(list, ROWS)), is_grid=True), Part([["cat"], ["owl"]])])
    other = as_pdf([Part([list(row[::-1]) for row in ROWS], is_grid=True), Part([["cat, owl"]])])
    book = pypdfium2.PdfDocument.new()
    for data in (sound, as_pdf([Part([[line] for line in lines])]), other):
        book.import_pages(pypdfium2.PdfDocument(data))
    picture, page = pypdfium2.PdfImage.new(book), book[1]
    picture.set_bitmap(pypdfium2.PdfBitmap.from_pil(Image.new("L", (8, 8))))
    picture.set_matrix(pypdfium2.PdfMatrix().scale(40, 40).translate(500, 500))
    page.insert_obj(picture)
    page.gen_content()
    book.save(tmp_path / "book.pdf")
    report = onceword.check(tmp_path / "book.pdf")
    assert (report.status, len(report.puzzles)) == (status, 2)
    assert not any(note.is_warning for note in report.notes)

    (tmp_path / "book.pdf").write_bytes(sound)
    items = "".join(f"<li>{line}" for line in lines)
    menu = "<nav><ul><li>Home<li>Shop<li>Contact</ul></nav>"
    (tmp_path / "web.html").write_text(f"<html>{menu}<img src=a.png><ul>{items}</ul>")
    assert onceword.check(tmp_path).status == status


@pytest.mark.parametrize(
    ("name", "status", "counts", "lost"),
    [
        ("list-in-two-blocks.txt", 1, [5], "POLARBEAR SEALION"),
        ("bonus-word.txt", 1, [4], "ZEBRA"),
        ("same-grid-other-words.txt", 1, [3, 3], "ZEBRA LION TIGER"),
        ("picture-page.pdf", 1, [3, 3], "MOTH"),
        ("bold-heading.pdf", 0, [3], ""),
        ("count-line.pdf", 0, [3], ""),
        ("comment-lines.txt", 0, [3], ""),
        ("key-as-list.txt", 0, [3], ""),
        ("key-foreign.txt", 0, [3], ""),
        ("word-colon-clue.txt", 0, [3], ""),
        ("two-puzzles.txt", 0, [3, 3], ""),
        ("bar-list.pdf", 1, [9], "PIG COW RAM EWE YAK OWL"),
        ("one-letter.txt", 2, [2], ""),
    ],
)
def test_the_shared_faults(shared, name, status, counts, lost):
    report = onceword.check(shared / "faults" / name)
    assert (report.status, [each.words for each in report.puzzles]) == (status, counts)
    assert missing(report) == set(lost.split())
