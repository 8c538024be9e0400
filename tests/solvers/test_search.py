"""The direct searcher against the shared cases and its brute-force twin."""

import json
from itertools import product
from random import Random

import pytest
import twin
from tiny_requests import random_rules

import onceword
from onceword import Rules
from onceword.core.geometry import Shape, board_for
from onceword.solvers.search.searcher import Searcher

# The last two have letters of several code points that begin alike.
ALPHABETS = ["A", "AB", "ABC", "ABCDE", ("क", "कि", "की"), ("E", "E\u0331", "𐐀")]


def random_grid(rng, alphabet):
    rows, cols = rng.choice([1, 2, 3, 4, 5, 6, 8]), rng.choice([1, 2, 3, 4, 5, 6, 9])
    holes = rng.choice([0, 0, 0.2])
    return [
        [None if rng.random() < holes else rng.choice(alphabet) for _ in range(cols)]
        for _ in range(rows)
    ]


def random_words(rng, alphabet, count):
    words = [tuple(rng.choices(alphabet, k=rng.randint(2, 6))) for _ in range(count)]
    return (*words, words[0][:2] + words[0][:1], words[0][:2] + words[0][1::-1])


def assert_equals_twin(grid, words, rules, counted):
    rows, cols = len(grid), len(grid[0])
    searcher = Searcher(board_for(Shape.of(grid), rules), [cell for row in grid for cell in row])
    shortest = twin.steps(rows, cols, "any", rules.wrap)
    found = [[] for _ in words]
    for index, (cells, step) in searcher.find(words, counted=counted):
        path = tuple(divmod(cell, cols) for cell in cells)
        assert step in shortest
        assert path == twin.walk(rows, cols, path[0], step, len(path), rules.wrap)
        assert tuple(grid[r][c] for r, c in path) == words[index]
        found[index].append(twin.undirected(path))
    sheet = twin.Sheet(grid)
    for word, paths in zip(words, found, strict=True):
        assert sorted(paths) == sorted(sheet.find(word, counted=counted, **vars(rules))), word


def test_wrapping_any_angle_cases(shared):
    cases = json.loads((shared / "cases/wrap-any-angle.json").read_text())
    assert len(cases) == 41
    for case in cases:
        found = onceword.find(case["grid"], [case["word"]], directions="any", wrap=True)
        assert (not found.missing) == case["present"], case
        assert bool(twin.occurrences(case["grid"], case["word"], "any", True)) == case["present"]


def test_exercism_cases(shared):
    cases = json.loads((shared / "cases/exercism-word-search.json").read_text())["cases"]
    assert len(cases) == 24
    for case in cases:
        found = onceword.find(case["input"]["grid"], case["input"]["wordsToSearchFor"])
        assert [word.text for word in found.words] == case["input"]["wordsToSearchFor"]
        for word in found.words:
            last, expected = len(word.letters) - 1, case["expected"][word.text]
            ends = [
                {
                    "start": {"row": row + 1, "column": col + 1},
                    "end": {"row": row + 1 + last * down, "column": col + 1 + last * across},
                }
                for row, col, (down, across) in word.occurrences
            ]
            assert ends == ([expected] if expected else []), case["description"]


@pytest.mark.parametrize("seeds", [range(at, at + 150) for at in range(0, 600, 150)])
def test_searcher_equals_twin(seeds):
    for rng in map(Random, seeds):
        alphabet = rng.choice(ALPHABETS)
        grid, words = random_grid(rng, alphabet), random_words(rng, alphabet, 4)
        assert_equals_twin(grid, words, random_rules(rng), counted=rng.random() < 0.5)


@pytest.mark.parametrize("alphabet", ALPHABETS)
def test_a_long_list_equals_twin(alphabet):
    for rng in map(Random, range(6)):
        grid, words = random_grid(rng, alphabet), random_words(rng, alphabet, 200)
        assert_equals_twin(grid, words, Rules(), counted=False)


@pytest.mark.parametrize("wrap", [False, True])
@pytest.mark.parametrize(
    ("directions", "max_step"), [("any", None), ("any", 2), (("NE", "S"), None)]
)
def test_a_grid_with_many_pairs_equals_twin(directions, max_step, wrap):
    rng, (rows, cols) = Random(1), (10, 13) if directions == "any" else (21, 24)
    grid = [rng.choices(["A", "𐐀", None], [9, 9, 1], k=cols) for _ in range(rows)]
    words = tuple(tuple(rng.choices("A𐐀", k=length)) for length in (2, 3, 3, 4, 7, 14))
    assert_equals_twin(grid, words, Rules(directions, wrap, max_step), counted=False)


def test_every_pair_of_a_large_grid_is_tried_once():
    board = board_for(Shape(23, 23), Rules("any", True))
    hits = list(Searcher(board, ["A", "B"] * 264 + ["A"]).find((("A", "B"),)))
    # Both sides are prime, so a step leads from any cell to any other.
    assert len(hits) == len(set(hits)) == 265 * 264


def test_a_search_through_some_cells_misses_nothing_that_covers_one():
    for rng in map(Random, range(400)):
        alphabet = rng.choice(ALPHABETS)
        grid, words = random_grid(rng, alphabet), random_words(rng, alphabet, 4)
        board = board_for(Shape.of(grid), random_rules(rng))
        cells, counted = [cell for row in grid for cell in row], rng.random() < 0.5
        through = set(rng.choices(range(len(cells)), k=3))
        everything, some = (
            [
                (index, twin.undirected(path))
                for index, (path, _) in Searcher(board, cells, only).find(words, counted=counted)
            ]
            for only in (None, through)
        )
        assert set(some) <= set(everything) and len(set(some)) == len(some)
        assert {hit for hit in everything if through & set(hit[1])} <= set(some)


def test_a_second_copy_of_a_known_word_is_never_skipped():
    for rng in map(Random, range(150)):
        grid, words = random_grid(rng, "ABCDE"), random_words(rng, "ABCDE", 4)
        board = board_for(Shape.of(grid), random_rules(rng))
        searcher = Searcher(board, [cell for row in grid for cell in row])
        for word in words:
            if len(hits := list(searcher.find((word,), counted=True))) > 1:
                assert list(searcher.find((word,), counted=True, known=1)) == hits


def test_tallies_count_each_reading_along_the_compass():
    for rng in map(Random, range(60)):
        grid, words = random_grid(rng, "ABC"), tuple(set(random_words(rng, "ABC", 3)))
        board = board_for(Shape.of(grid), random_rules(rng))
        searcher = Searcher(board, [cell for row in grid for cell in row])
        for word in words:
            readings = len(twin.occurrences(grid, word)) * (1 + (word == word[::-1]))
            assert searcher.tally_many(words).get(word, 0) == readings
            assert searcher.tally(["".join(word)]) == [min(readings, 2)]


def test_compass_search_ignores_the_rules():
    for rng in map(Random, range(60)):
        grid, words = random_grid(rng, "AB"), random_words(rng, "AB", 3)
        board = board_for(Shape.of(grid), random_rules(rng))
        searcher = Searcher(board, [cell for row in grid for cell in row])
        found = [
            (index, twin.undirected(tuple(divmod(cell, len(grid[0])) for cell in path)))
            for index, (path, _) in searcher.find_on_compass(words)
        ]
        expected = [(i, path) for i, w in enumerate(words) for path in twin.occurrences(grid, w)]
        assert sorted(found) == sorted(expected)


@pytest.mark.parametrize("max_step", [None, 1, 2, 5, 11, 40])
def test_steps_on_a_torus_are_those_of_coprime_pairs(max_step):
    for rows, cols in product([1, 2, 3, 4, 6, 10, 15], repeat=2):
        board = board_for(Shape(rows, cols), Rules("any", True, max_step))
        assert sorted(board.steps) == sorted(twin.steps(rows, cols, "any", True, max_step))


def test_a_path_that_cannot_fold_is_walked_in_no_other_order():
    for rows, cols in [(5, 5), (6, 6), (7, 7), (4, 8), (6, 10)]:
        board = board_for(Shape(rows, cols), Rules("any", True))
        for step, length in product(board.steps, range(2, 8)):
            if not board.can_fold(length):
                path = board.walk(0, step, length)
                walks = (board.walk(start, by, length) for start in path for by in board.steps)
                assert {each for each in walks if set(each) == set(path)} == {path, path[::-1]}


@pytest.mark.parametrize(
    ("row", "word", "wrap", "count"),
    [
        ("EMEME", "MEME", False, 2),
        ("LEVEL", "LEVEL", False, 1),
        ("YO", "YOYO", False, 0),
        ("YO", "YOYO", True, 1),
    ],
)
def test_what_counts_as_one_occurrence(row, word, wrap, count):
    assert len(onceword.find([row], [word], wrap=wrap).words[0].occurrences) == count
    assert len(twin.occurrences([row], word, wrap=wrap)) == count
