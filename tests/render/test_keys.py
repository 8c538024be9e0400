"""Keys that are easy to read: their outlines, and their directions in plain words."""

import math
from dataclasses import replace
from itertools import combinations

import pytest

import onceword
from onceword.core.puzzle import PlacedWord
from onceword.core.rules import COMPASS
from onceword.render.answers import Answers
from onceword.render.drawing import LEAST_LINE, Capsule

PUZZLE = onceword.generate(["cat", "dog"], size=7, directions="all", wrap=True, seed=1)
PLAIN = {
    "N": "up", "NE": "up-right", "E": "right", "SE": "down-right",
    "S": "down", "SW": "down-left", "W": "left", "NW": "up-left",
}  # fmt: skip


def with_words(*places):
    """The puzzle, with the three letters at each row, column and step as its words."""
    words = []
    for row, col, (down, across) in places:
        text = "".join(PUZZLE.grid[(row + n * down) % 7][(col + n * across) % 7] for n in range(3))
        words.append(PlacedWord(text=text, letters=text, row=row, col=col, step=(down, across)))
    return replace(PUZZLE, words=tuple(words))


def spine(capsule):
    across, down = capsule.x2 - capsule.x1, capsule.y2 - capsule.y1
    return [(capsule.x1 + across * n / 60, capsule.y1 + down * n / 60) for n in range(61)]


@pytest.mark.parametrize("cell", [9, 14, 23, 60])
@pytest.mark.parametrize("step", [(0, 1), (1, 1)])
def test_words_side_by_side_or_end_to_end_have_white_between_their_outlines(cell, step):
    beside = (0, 1) if step[0] else (1, 0)
    puzzle = with_words((0, 0, step), (*beside, step), (3 * step[0], 3, step))
    capsules = [mark for mark in Answers(puzzle, 0, 0, cell).marks() if isinstance(mark, Capsule)]
    assert len(capsules) == 3 and all(each.weight >= LEAST_LINE for each in capsules)
    for one, other in combinations(capsules, 2):
        apart = min(math.dist(a, b) for a in spine(one) for b in spine(other))
        assert apart - one.radius - other.radius - one.weight > 0.4
    assert min(each.radius for each in capsules) > 0.28 * cell


def text_of(puzzle, **options):
    return onceword.dumps(puzzle, format="text", solution=True, hints="steps", **options).decode()


@pytest.mark.parametrize("way", PLAIN)
def test_each_direction_has_plain_words(way):
    text = text_of(with_words((3, 3, COMPASS[way])))
    assert f"   {PLAIN[way]}\n" in text and text.endswith(f"row 4, column 4, {PLAIN[way]}\n")


@pytest.mark.parametrize(
    ("wording", "said"),
    [
        ({"step_down": "{count} runter", "step_right": "{count} rechts"}, "1 runter 1 rechts"),
        ({"step_down": "{count} runter", "direction_se": "schräg"}, "schräg"),
        ({"direction_se": ""}, "1 down, 1 right"),
    ],
)
def test_a_users_own_words_for_steps_get_no_english_among_them(wording, said):
    text = text_of(with_words((3, 3, (1, 1))), wording=wording)
    assert f"   {said}\n" in text and text.endswith("row 4, column 4, SE\n")


@pytest.mark.parametrize("format", ["txt", "csv", "pdf", "docx"])
@pytest.mark.parametrize("directions", ["SE,W", "any"])
def test_check_reads_the_steps_and_finds_a_wrong_one(tmp_path, monkeypatch, format, directions):
    puzzle = onceword.generate(["cat", "dog"], size=7, directions=directions, wrap=True, seed=1)
    file = tmp_path / f"key.{format}"

    def status():
        file.write_bytes(
            onceword.dumps(puzzle, format=format.replace("txt", "text"), solution=True)
        )
        return onceword.check(file).status

    assert status() == 0
    wrong = "5 up, 3 left" if directions == "any" else "up-left"
    for module in ("places", "formats.text"):
        monkeypatch.setattr(f"onceword.render.{module}.step_phrase", lambda *_: wrong)
    assert status() == 1
