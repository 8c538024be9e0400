"""The outline round a shaped grid, and the books that have one."""

import json
import shutil
from itertools import pairwise
from pathlib import Path
from random import Random

import numpy as np
import pytest

import onceword
from onceword.catalog.shapes import preview, shape_names
from onceword.core.puzzle import Puzzle
from onceword.core.sketch import MOST_OVERHANG
from onceword.render.drawing import Box
from onceword.render.silhouette import silhouette

CAPSULE = 0.43  # Its radius with its line, in cells.
RANDOM = Random(1)
NOISE = ["".join(RANDOM.choices("#.", (3, 1), k=12)) for _ in range(12)]
MASKS = {name: (name, None) for name in shape_names()} | {
    "small flower": ("flower", 11),
    "large car": ("car", 24),
    "stretched cat": ("cat", "12x20"),
}


def outline(rows):
    grid = tuple(tuple("A" if mark == "#" else None for mark in row) for row in rows)
    return silhouette(Puzzle(grid=grid, words=()), Box(0, 0, len(rows[0]), len(rows)), 1)


def points_along(curve):
    corners = [(kind, complex(*numbers[-2:])) for kind, numbers in curve.steps if numbers]
    pieces = [(a, b) for (_, a), (kind, b) in pairwise(corners) if kind != "move"]
    return np.concatenate([np.linspace(a, b, 2 + int(5 * abs(b - a))) for a, b in pieces])


@pytest.mark.parametrize("name", [*MASKS, "noise"])
def test_no_line_touches_a_letter_or_any_word_that_could_be_ringed(name):
    rows = preview(*MASKS[name]) if name in MASKS else NOISE
    cells = {
        complex(c + 0.5, r + 0.5)
        for r, row in enumerate(rows)
        for c, mark in enumerate(row)
        if mark == "#"
    }
    steps = (0, 1, 1j, 1 + 1j, 1 - 1j)
    words = [a + s * t for a in cells for s in steps if a + s in cells for t in (0.3, 0.5, 0.7)]
    ink = np.concatenate([points_along(curve) for curve in outline(rows)])
    assert np.abs(ink[:, None] - np.array(list(set(words)))).min() > CAPSULE
    for places, side in ((ink.real, len(rows[0])), (ink.imag, len(rows))):
        assert np.abs(places - side / 2).max() <= side / 2 + MOST_OVERHANG + 1e-6


def test_a_circle_is_round_and_a_ring_has_its_hole():
    for name, radii in (("circle", 1), ("ring", 2)):
        rows = preview(name, 16)
        distances = np.sort(np.abs(points_along(outline(rows)[0]) - (8 + 8j)))
        bands = np.split(distances, np.flatnonzero(np.diff(distances) > 1) + 1)
        assert len(bands) == radii and np.ptp(bands[-1]) < 0.02


@pytest.mark.parametrize(
    "options",
    [{"shape": "balloon"}, {"shape": "car", "wrap": True}, {"shape": "star", "hide_fill": True}],
    ids=lambda options: options["shape"],
)
def test_a_shaped_book_passes_by_folder_and_as_a_lone_pdf(cli, tmp_path, options):
    words = ["cat", "dog", "hamster", "rabbit"]
    onceword.book(tmp_path / "b", words, seed=1, jobs=1, title="Pets", **options)
    shutil.copy(tmp_path / "b" / "book.pdf", tmp_path / "lone.pdf")
    assert [cli("check", each).exit_code for each in ("b", "lone.pdf")] == [0, 0]


def test_a_book_of_the_first_release_keeps_its_shapes_unless_another_is_named(tmp_path):
    def rerun(shape):
        folder = tmp_path / shape
        shutil.copytree(Path(__file__).parents[1] / "books" / "stored" / "flower", folder)
        file = folder / "puzzles" / "0001.json"
        before = json.loads(file.read_bytes())["grid"]
        onceword.book(folder, ["cat", "dog"], shape=shape, format="json", jobs=1)
        return json.loads(file.read_bytes())["grid"] == before

    assert rerun("flower") and not rerun("cross")
