import random
import sys
from collections import Counter
from functools import cache

import pypdfium2
import pytest
from PIL import Image

import onceword
from onceword import InputError
from onceword.reading.reader import read_puzzles
from onceword.reading.recognise.puzzles import recognise
from onceword.reading.sources.text import text_pages

ROWS = ["CATSQZ", "OWLEJV", "DOGXKM", "SEALIO", "HENPBU"]
SPACED = "".join(" ".join(row) + "\n" for row in ROWS)
WORDS = ["cat", "guinea pig", "horse", "sea lion", "t-rex", "crème brûlée"]
ORDERS = {
    "plain": (WORDS, {}),
    "heart": (WORDS, {"shape": "heart", "size": 15}),
    "torus": (WORDS, {"wrap": True, "directions": "any", "size": 13}),
    "hebrew": (["שלום", "ספר", "בית ספר", "חתול"], {}),
    "digits": (["r2d2", "c3po", "1984", "droid"], {"size": 8}),
}


def read(text):
    return recognise(text_pages(text, "a.txt"))


def only(text):
    reading = read(text)
    assert len(reading.sightings) == 1 and not reading.unreadable
    return reading.sightings[0]


def rows(grid):
    return ["".join(cell or "." for cell in row) for row in grid]


def words(sighting):
    return [word.text for word in sighting.words]


@cache
def made(name):
    listed, options = ORDERS[name]
    return onceword.generate(listed, seed=1, title="My pets", **options)


@pytest.mark.parametrize(
    "grid",
    [
        SPACED,
        "\n".join(ROWS) + "\n",
        SPACED.replace(" ", "\t"),
        SPACED.replace(" ", "   "),
        SPACED.replace("A", "\x1b[1;31mA\x1b[0m"),
        "".join(f"+{'---+' * 6}\n| {' | '.join(row)} |\n" for row in ROWS) + "+---" * 6 + "+\n",
        "┌──────┐\n" + "".join(f"│{row}│\n" for row in ROWS) + "└──────┘\n",
        "  1 2 3 4 5 6\n" + "".join(f"{n} {' '.join(row)}\n" for n, row in enumerate(ROWS, 1)),
        "    A B C D E F\n" + "".join(f"{n} | {' '.join(row)}\n" for n, row in enumerate(ROWS)),
    ],
)
def test_grids_however_they_are_drawn(grid):
    seen = only(f"My pets\n\n{grid}\nWords:\ncat\nowl\n")
    assert (rows(seen.grid), words(seen), seen.title) == (ROWS, ["cat", "owl"], "My pets")


@pytest.mark.parametrize(
    ("listed", "expected"),
    [
        ("cat, owl, sea lion, yak", ["cat", "owl", "sea lion", "yak"]),
        ("Words: cat, owl, sea\nlion, yak,\nhen", ["cat", "owl", "sea lion", "yak", "hen"]),
        ("CAT OWL YAK\nDOG HEN", ["CAT", "OWL", "YAK", "DOG", "HEN"]),
        ("cat    sea lion\nowl    yak", ["cat", "owl", "sea lion", "yak"]),
        ("• cat\n• polar bear\n• dove (2)", ["cat", "polar bear", "dove (2)"]),
        ("1. cat\n2. owl\n3. yak", ["cat", "owl", "yak"]),
        ("cat\n\nyak\n\nowl\n\nemu", ["cat", "yak", "owl", "emu"]),
        ("Word List\nyak\nemu\n\nWords can go in any direction.\n\nPage 3", ["yak", "emu"]),
    ],
)
def test_lists_keep_the_words_that_the_grid_lacks(listed, expected):
    assert words(only(f"{SPACED}\n{listed}\n")) == expected


def test_a_key_may_break_its_lines_anywhere():
    key = only(f"{SPACED}\ncat, owl\n\nKey: TAC E @ (1,\n1), *HEN E @\n(1, 5), OWL\nE @ (1, 2)").key
    assert [(line.text, line.points, line.step, line.secret) for line in key] == [
        ("TAC", ((1, 1),), (0, 1), False),
        ("HEN", ((1, 5),), (0, 1), True),
        ("OWL", ((1, 2),), (0, 1), False),
    ]


def test_a_solution_with_a_wrong_letter_is_still_the_solution():
    solution = ["CAT...", "OWL...", "DIG...", "......", "HEN..."]
    dotted = "".join(" ".join(row) + "\n" for row in solution)
    seen = only(f"Answers\n\n{dotted}\nPuzzle\n\n{SPACED}\ncat, owl, dog, hen\n")
    assert (rows(seen.grid), rows(seen.solution)) == (ROWS, solution)


def test_grids_side_by_side_keep_their_own_lists():
    text = "".join(f"{' '.join(row)}       {' '.join(row[::-1])}\n" for row in ROWS)
    left, right = read(f"{text}\ncat               dog\nowl               hen\n").sightings
    assert (rows(left.grid), words(left), words(right)) == (ROWS, ["cat", "owl"], ["dog", "hen"])


def test_prose_holds_no_puzzle():
    reading = read("A note\n\nI saw a cat.\nIt was a big one, I think.\n")
    assert not reading.sightings and not reading.unreadable


@pytest.mark.parametrize("solution", [False, True])
@pytest.mark.parametrize("kind", ["txt", "csv", "pdf", "docx"])
@pytest.mark.parametrize("name", ORDERS)
def test_own_files_read_back(tmp_path, name, kind, solution):
    puzzle, path = made(name), tmp_path / f"p.{kind}"
    tiled = kind == "pdf" and puzzle.rules.wrap
    onceword.save(puzzle, path, solution=solution, tiled=tiled)
    (seen,) = read_puzzles(path).sightings
    assert seen.grid == puzzle.grid and bool(seen.solution) == solution
    assert sorted(words(seen)) == sorted(word.text for word in puzzle.words)
    if kind in ("txt", "csv"):
        assert (seen.stated.rules, seen.stated.language) == (puzzle.rules, puzzle.language)
        key = {(word.text, ((word.row + 1, word.col + 1),), word.step) for word in puzzle.words}
        assert {(k.text, k.points, k.step) for k in seen.key} == (key if solution else set())


def test_without_the_extra_a_scan_is_refused_or_amid_puzzles_reported(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "rapidocr", None)
    Image.new("L", (200, 300)).save(tmp_path / "scan.pdf")
    with pytest.raises(InputError, match=r"\[scan]"):
        read_puzzles(tmp_path / "scan.pdf")
    book = pypdfium2.PdfDocument.new()
    for name in ("plain", "scan", "heart"):
        if name in ORDERS:
            onceword.save(made(name), tmp_path / f"{name}.pdf")
        book.import_pages(pypdfium2.PdfDocument(tmp_path / f"{name}.pdf"))
    book.save(tmp_path / "book.pdf")
    reading = read_puzzles(tmp_path / "book.pdf")
    assert [seen.page for seen in reading.sightings] == [1, 3]
    assert [page for page, _ in reading.unreadable] == [2]


def test_a_published_book(shared):
    reading = read_puzzles(shared / "samples/fantastic-train/food-book.pdf")
    kinds = Counter((len(seen.words), bool(seen.solution)) for seen in reading.sightings)
    assert kinds == {(24, True): 80} and not reading.unreadable


def test_damaged_text_gives_rectangles_and_no_traceback():
    chance = random.Random(1)
    texts = [
        onceword.dumps(made(name), format=kind, solution=True).decode()
        for name in ORDERS
        for kind in ("text", "csv")
    ]
    for _ in range(400):
        text = list(chance.choice(texts))
        for _ in range(chance.randint(1, 30)):
            at = chance.randrange(len(text) + 1)
            text[at : at + chance.randrange(9)] = chance.choice(
                ' \n\t,;:"|.1A\u0301\f'
            ) * chance.randrange(3)
        for seen in read("".join(text)).sightings:
            assert len({len(row) for row in seen.grid}) == 1


@pytest.mark.parametrize("listed", ["Fuß Bär Öl", "사과 바나나 포도"])
def test_a_line_of_words_is_a_list_in_any_script(listed):
    assert words(only(f"{SPACED}\n{listed}\n")) == listed.split()


def test_a_locked_pdf_is_told_from_a_damaged_one(tmp_path):
    from fpdf import FPDF

    pdf = FPDF()
    pdf.add_page()
    pdf.set_encryption(owner_password="a", user_password="b")
    pdf.output(tmp_path / "a.pdf")
    with pytest.raises(InputError, match="needs a password"):
        read_puzzles(tmp_path / "a.pdf")
