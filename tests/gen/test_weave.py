"""The look of a layout, judged by the brute-force twin."""

from collections import Counter
from dataclasses import replace
from itertools import product
from random import Random
from statistics import fmean

import pytest
import twin

import onceword
from onceword.core.budget import Budget
from onceword.core.geometry import Shape
from onceword.core.request import Request, Word
from onceword.core.rules import Rules
from onceword.core.weave import Patches, cost_of, lone_words, misses, side_by_side, with_wishes
from onceword.gen.candidates import Candidates
from onceword.gen.pipeline import make_puzzle
from onceword.solvers import Verdict
from onceword.solvers.models.wishes import WishModel

WORDS = sorted(
    {
        word.lower()
        for theme in onceword.themes()
        for word in theme.words
        if word.isascii() and word.isalpha() and 4 <= len(word) <= 8
    }
)


def made(count, puzzles=12, **options):
    return [
        onceword.generate(Random(seed).sample(WORDS, count), seed=seed, **options)
        for seed in range(puzzles)
    ]


def mean(measure, puzzles):
    return fmean(measure(twin.paths_of(puzzle)) for puzzle in puzzles)


def crossings(paths):
    return twin.crossings(dict(enumerate(path for path, _ in paths)))


def commonest_direction(paths):
    return max(Counter(step for _, step in paths).values())


@pytest.mark.parametrize(
    "rules", [{}, {"wrap": True}, {"directions": "any"}, {"wrap": True, "directions": "any"}]
)
def test_a_layout_is_knit(rules):
    puzzles = made(20, size=15, **rules)
    assert mean(crossings, puzzles) >= 15
    assert mean(twin.lone, puzzles) <= 0.2 and mean(twin.side_by_side, puzzles) <= 0.2
    assert mean(lambda paths: twin.largest_patch(15, 15, paths), puzzles) <= 3.5
    assert max(commonest_direction(twin.paths_of(puzzle)) for puzzle in puzzles) <= 4


def test_few_words_cross_and_still_reach_over_a_large_grid():
    puzzles = made(30, 8, size=30)
    assert mean(twin.lone, puzzles) <= 0.2
    assert mean(lambda paths: twin.largest_patch(30, 30, paths), puzzles) <= 7


def test_a_tight_layout_crosses_more():
    puzzles = made(20, 2, size=15, weave="tight")
    assert mean(crossings, puzzles) >= 24
    assert mean(twin.lone, puzzles) == 0 and mean(twin.side_by_side, puzzles) <= 2


def test_a_loose_layout_has_only_even_directions():
    puzzles = made(16, size=15, weave="loose")
    assert mean(commonest_direction, puzzles) == 2 and mean(twin.lone, puzzles) > 5


@pytest.mark.parametrize("weave", ["knit", "tight"])
@pytest.mark.parametrize("most", [0, 3])
def test_wishes_give_way_to_a_flag_as_little_as_they_can(weave, most):
    puzzles = made(10, 2, size=14, weave=weave, max_crossings=most)
    assert mean(crossings, puzzles) == most
    assert mean(twin.lone, puzzles) <= 10 - 1.6 * most and mean(twin.side_by_side, puzzles) == 0


def test_words_with_no_letter_in_common_are_still_placed():
    puzzle = onceword.generate(["cat", "dog", "hen", "pub"], size=5, seed=1)
    assert twin.lone(twin.paths_of(puzzle)) == 4


def test_cp_sat_improves_the_packers_hints(monkeypatch):
    def flaws():
        puzzles = made(24, size=14)
        return mean(twin.lone, puzzles) + mean(twin.side_by_side, puzzles)

    monkeypatch.setattr("onceword.gen.mending._FRESH_STARTS", 0)  # The packer has just one try.
    with_the_solver = flaws()
    monkeypatch.setattr(WishModel, "improve", lambda *_: Verdict.UNKNOWN)
    assert with_the_solver < 0.6 * flaws()


def tiny_request(rng, **options):
    texts = {"".join(rng.choices("ABC", k=rng.randint(3, 4))) for _ in range(4)}
    words = tuple(Word(text, tuple(text)) for text in sorted(texts))
    return with_wishes(Request(words=words, shape=Shape(6, 7), fill=(), **options))


@pytest.mark.parametrize("seed", range(20))
def test_flaws_are_counted_as_the_twin_counts_them(seed):
    rng = Random(seed)
    request = tiny_request(rng, rules=Rules(rng.choice(["any", ("E", "SE", "W", "NW")])))
    candidates = Candidates(request)
    for _ in range(30):
        layout = {word: candidates.sample(word, 1, rng)[0] for word in range(len(request.words))}
        paths = [(request.shape.points_of(path), step) for path, step in layout.values()]
        assert len(lone_words(layout)) == twin.lone(paths)
        assert len(side_by_side(request.board, list(layout.values()))) == twin.side_by_side(paths)
        side = twin.largest_patch(6, 7, paths)
        wishes = tuple(Patches(name="", side=each) for each in (side, side + 1))
        assert list(misses(replace(request, bounds=wishes), layout)) == [wishes[0]]


@pytest.mark.parametrize("weave", ["knit", "tight", "loose"])
@pytest.mark.parametrize("seed", range(6))
def test_the_model_misses_no_more_than_the_best_choice_of_candidates(weave, seed):
    rng = Random(seed)
    request = tiny_request(rng, weave=weave)
    candidates, words = Candidates(request), range(len(request.words))
    shortlists = [list(dict.fromkeys(candidates.sample(word, 6, rng))) for word in words]

    def is_sound(layout):
        spots = {
            spot
            for word, (path, _) in layout.items()
            for spot in zip(path, request.words[word].letters, strict=True)
        }
        paths = {word: path for word, (path, _) in layout.items()}
        return len(spots) == len(dict(spots)) and not twin.nested(paths)

    layouts = filter(is_sound, (dict(enumerate(each)) for each in product(*shortlists)))
    answer = WishModel(request, shortlists, {}).improve(Budget(), 0)
    assert cost_of(misses(request, answer)) == min(cost_of(misses(request, x)) for x in layouts)


@pytest.mark.parametrize("weave", ["knit", "tight"])
def test_wishes_leave_most_of_a_small_budget_to_the_puzzle(weave):
    for seed in range(6):
        words = (Word(text, tuple(text.upper())) for text in Random(seed).sample(WORDS, 22))
        request = Request(words=tuple(words), shape=Shape(14, 14), fill=(("Q", 1.0),), weave=weave)
        puzzle = make_puzzle(with_wishes(replace(request, seed=seed)), Budget(default=0.025))
        assert len(puzzle.words) == 22
