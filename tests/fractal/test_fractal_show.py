"""Sheets, windows and descents, against levels built by brute force."""

import json
import random
import re
from decimal import Decimal

import fractal_twin as twin
import pypdfium2
import pytest

from onceword import InputError, fractal

LETTERS = "ABCDEFGH"
SMALL = {
    "rules": {"A": ["AB", "CD"], "B": ["DC", "AA"], "C": ["BD", "DA"], "D": ["CC", "BA"]},
    "grid": ["ABC", "DCA"],
    "words": ["CAB", "DAD", "BACA"],
    "seed": 7,
}


def random_puzzle(seed, side):
    rng = random.Random(seed)

    def rows(height, width):
        return ["".join(rng.choices(LETTERS, k=width)) for _ in range(height)]

    return {"rules": {x: rows(side, side) for x in LETTERS}, "grid": rows(3, 4)}


def grid_in(text):
    lines = [line for line in text.splitlines() if re.fullmatch(r"( *\[?[A-Z]\b\]?)+", line)]
    return [re.findall("[A-Z]", line) for line in lines]


def pdf_texts(data):
    pages = pypdfium2.PdfDocument(data)
    return ["".join(page.get_textpage().get_text_range().split()) for page in pages]


def check_descent(puzzle, word):
    """Every window shown is true, and marks the word's ancestors. Returns the levels shown."""
    [found] = fractal.solve(puzzle, [word]).words
    text = fractal.show(puzzle, word=word).decode()
    side = len(puzzle["rules"]["A"])
    cards = re.findall(r"Level (\d+)\nTop left: row (\d+), column (\d+)\n((?:.+\n)+)", text)
    path = [
        (found.row + i * found.step[0], found.col + i * found.step[1]) for i in range(len(word))
    ]
    for level, top, left, body in cards:
        marked, scale = set(), side ** (found.level - int(level))
        for row, line in enumerate(body.splitlines(), int(top) - 1):
            for col, cell in enumerate(re.findall(r"\[?[A-Z]", line), int(left) - 1):
                assert cell[-1] == twin.letter_at(
                    puzzle["rules"], puzzle["grid"], int(level), row, col
                )
                marked |= {(row, col)} if cell[0] == "[" else set()
        assert marked == {(row // scale, col // scale) for row, col in path}
    return [int(card[0]) for card in cards], text


@pytest.mark.parametrize("side", [2, 3])
@pytest.mark.parametrize("seed", range(5))
def test_a_window_is_part_of_the_built_level(seed, side):
    puzzle, rng = random_puzzle(seed, side), random.Random(seed)
    for level in range(1, 5):
        built = twin.level(puzzle["rules"], puzzle["grid"], level)
        top, bottom = sorted(rng.sample(range(len(built) + 1), 2))
        left, right = sorted(rng.sample(range(len(built[0]) + 1), 2))
        size = bottom - top, right - left
        text = fractal.show(puzzle, level=level, at=(top + 1, left + 1), size=size).decode()
        assert grid_in(text) == [row[left:right] for row in built[top:bottom]]


def test_a_place_may_have_more_digits_than_python_parses(cli, tmp_path):
    (tmp_path / "p.json").write_text(json.dumps(SMALL))
    rules, row = SMALL["rules"], 2**14_399
    at = f"{Decimal(row + 1):f},1"
    result = cli("fractal", "show", "p.json", "--level", 14_400, "--at", at, "--size", 1)
    letter = SMALL["grid"][1][0]
    for _ in range(14_399):
        letter = rules[letter][0][0]
    assert grid_in(result.stdout) == [[letter]]
    assert "(4,335 digits)" in " ".join(result.stdout.split())


@pytest.mark.parametrize("side", [2, 3])
@pytest.mark.parametrize("seed", range(5))
def test_a_descent_marks_the_ancestors_on_every_level(seed, side):
    puzzle = random_puzzle(seed, side)
    built = twin.level(puzzle["rules"], puzzle["grid"], 4)
    word = "".join(built[9 + i][9 - i] for i in range(6))
    levels, _ = check_descent(puzzle, word)
    assert levels == list(range(1, fractal.solve(puzzle, [word]).words[0].level + 1))


def test_a_long_descent_leaves_out_its_middle_and_says_so():
    levels, text = check_descent(twin.two_cycles("ABCDEFGHI", "NOPQRSTUVW"), "ES")
    assert levels == [1, 2, 3, *range(81, 87)]
    assert "Levels 4 to 80 are not shown." in text


def test_a_solution_tells_of_never_and_gives_a_long_place_in_full():
    puzzle = twin.two_cycles("ABCDEFGHIJKLM", "NOPQRSTUVWXY") | {"words": ["MY", "AA"]}
    text = " ".join(fractal.show(puzzle, solution=True).decode().split())
    assert "AA never appears" in text
    assert f"MY, in full: row 1, column {2**155};" in text


def test_levels_that_cannot_be_read_back_are_not_shown():
    for options in {"level": 2}, {"hide_rules": True}:
        with pytest.raises(InputError) as refusal:
            fractal.show(SMALL | {"level": 3}, **options)
        assert refusal.value.option in options


def test_the_pdf_holds_the_rules_the_grid_the_words_and_the_answers():
    sheet, *rest = pdf_texts(fractal.dumps(fractal.load(SMALL), format="pdf", solution=True))
    for letter, block in SMALL["rules"].items():
        assert letter + "".join(block) in sheet
    assert "".join(SMALL["grid"]) in sheet
    assert all(word in sheet for word in SMALL["words"])
    assert "".join(map("".join, twin.level(SMALL["rules"], ["AB"], 3))) in sheet
    for word in fractal.solve(SMALL).words:
        place = f"row{word.row + 1},column{word.col + 1};"
        assert re.search(f"{word.letters}:level{word.level}[A-D]+{place}", rest[0])


def test_hidden_rules_leave_level_two_alone():
    puzzle, second = fractal.load(SMALL), twin.level(SMALL["rules"], SMALL["grid"], 2)
    data = json.loads(fractal.dumps(puzzle, format="json", hide_rules=True))
    assert (data["level"], list(map(list, data["grid"]))) == (2, second)
    assert not {"rules", "seed"} & set(data)
    assert grid_in(fractal.dumps(puzzle, hide_rules=True).decode()) == second
    assert grid_in(fractal.show(data).decode()) == second
    sheet, key = pdf_texts(fractal.dumps(puzzle, format="pdf", hide_rules=True, solution=True))
    assert ("Rules" in sheet, "RulesAABCD" in key) == (False, True)


@pytest.mark.parametrize(
    ("name", "start"),
    [("a.json", b"{"), ("a.txt", b"Fractal"), ("a.svg", b"<svg"), ("a.png", b"\x89PNG")],
)
def test_the_extension_picks_the_format(tmp_path, name, start):
    fractal.save(fractal.load(SMALL), tmp_path / name)
    assert (tmp_path / name).read_bytes().startswith(start)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"level": 2, "at": "5,1"}, "last row of level 2, row 4"),
        ({"at": (1, 3), "size": 2}, "last column of level 1, column 3"),
        ({"at": "0,1"}, "counted from 1"),
        ({"at": "7"}, "not a row and a column"),
        ({"level": 20, "size": 201}, "limit of 200"),
        ({"level": 100_001}, "limit of 100,000"),
        ({"word": "CAB", "level": 2}, "picks its own windows"),
        ({"word": "CAT"}, "outside the alphabet"),
        ({"word": "B" * 12}, "never appears"),
        ({"level": 2, "solution": True}, "is for the sheet"),
        ({"level": 2, "format": "json"}, "no effect on JSON"),
    ],
)
def test_bad_requests_name_their_cause(options, cause):
    with pytest.raises(InputError, match=cause):
        fractal.show(SMALL, **options)


def test_the_input_is_never_overwritten(cli, tmp_path):
    (tmp_path / "p.json").write_text(json.dumps(SMALL))
    result = cli("fractal", "show", "p.json", "--hide-rules", "-o", "p.json")
    assert "also an input" in result.stderr
    assert json.loads((tmp_path / "p.json").read_text()) == SMALL
