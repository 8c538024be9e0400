"""The placement model, its candidates and its nogoods, against brute force."""

from collections import Counter
from dataclasses import replace
from itertools import islice
from random import Random

import pytest
import twin
from tiny_requests import (
    as_twin_layout,
    brute_layouts,
    has_a_fill,
    mask_of,
    request_for,
    tiny_request,
)

from onceword.core.budget import Budget
from onceword.core.geometry import Placement
from onceword.core.request import Crossings, Quota
from onceword.core.rules import Rules
from onceword.gen.candidates import Candidates
from onceword.gen.fill import Filler
from onceword.solvers import Verdict
from onceword.solvers.clashes import Nogood
from onceword.solvers.models.placement import PlacementModel

FRUIT = ["APPLE", "BANANA", "CHERRY", "GRAPE", "LEMON", "MELON", "ORANGE", "PEACH", "PEAR", "PLUM"]
MOST_LAYOUTS = 150


def every_candidate(request):
    candidates = Candidates(request)
    return [candidates.every(word) for word in range(len(request.words))]


def solutions(request, shortlists, nogoods=()):
    """Every layout of the model, found by ruling out one after another."""
    model, found = PlacementModel(request, shortlists), []
    for nogood in nogoods:
        model.forbid(nogood)
    while not isinstance(layout := model.solve(request.bounds, Budget(default=0.25)), Verdict):
        found.append(layout)
        model.forbid(Nogood(layout=layout))
    assert layout is Verdict.INFEASIBLE
    return found


def tally(layouts):
    return Counter(frozenset(layout.items()) for layout in layouts)


def small_cases(requests):
    """Each request that has few enough layouts, with those layouts."""
    for request in requests:
        layouts = list(islice(brute_layouts(request), MOST_LAYOUTS + 1))
        if len(layouts) <= MOST_LAYOUTS:
            yield request, layouts


def twin_paths(request):
    """Every path that the twin allows, even one that spoils its own word."""
    mask, rules, cols = mask_of(request), vars(request.rules), request.shape.cols

    def placement(points):
        path = tuple(row * cols + col for row, col in points)
        return Placement(path, request.board.counted_step(*path[:2]))

    return [
        list(map(placement, twin.placements(mask, word.text, request.reuse_cells, **rules)))
        for word in request.words
    ]


def check_solutions(requests):
    seen = Counter()
    for request, layouts in small_cases(requests):
        found = [as_twin_layout(request, each) for each in solutions(request, twin_paths(request))]
        assert tally(found) == tally(layouts), request
        if layouts:
            seen.update(
                wrap=request.rules.wrap,
                bounds=bool(request.bounds),
                optional=any(word.optional for word in request.words),
                nested=any(a.spells(b) for a in request.words for b in request.words if a != b),
                reused=any(
                    len(set(path)) < len(path) for each in layouts for path in each.values()
                ),
            )
    return seen


def check_nogoods(requests):
    seen = Counter()
    for request, layouts in small_cases(requests):
        accepted = tally(layout for layout in layouts if has_a_fill(request, layout))
        shortlists, nogoods = every_candidate(request), {}
        for layout in solutions(request, shortlists):
            reasons = Filler(request, layout, Random(0)).fill(Budget())
            assert bool(reasons) != has_a_fill(request, as_twin_layout(request, layout)), request
            nogoods.update(dict.fromkeys(reasons))
        left = [as_twin_layout(request, each) for each in solutions(request, shortlists, nogoods)]
        assert tally(left) == accepted, request
        if accepted:
            seen.update(clash.kind for nogood in nogoods for clash in nogood.clashes)
            seen.update(free=sum(bool(nogood.free) for nogood in nogoods))
    return seen


def test_the_models_solutions_are_those_of_brute_force():
    yoyo = request_for(["YOYO", "OX"], 2, 3, rules=Rules(wrap=True), reuse_cells=True)
    seen = check_solutions([yoyo, *map(tiny_request, range(200))])
    assert all(seen[kind] for kind in ("wrap", "bounds", "optional", "nested", "reused")), seen


def test_nogoods_leave_exactly_the_layouts_that_have_a_fill():
    seen = check_nogoods(map(tiny_request, range(200)))
    assert all(seen[kind] for kind in ("duplicate", "absent", "blocked", "free")), seen


def test_a_quota_counts_wrapped_words():
    quota = Quota(name="wrapped", wrapped=True, least=1)
    request = request_for(["ABC"], 1, 5, rules=Rules(("E",), wrap=True), bounds=(quota,))
    paths = sorted(layout[0].path for layout in solutions(request, every_candidate(request)))
    assert paths == [(3, 4, 0), (4, 0, 1)]


def assert_sound(request, layout, least, most):
    paths = as_twin_layout(request, layout)
    laid = twin.spots(paths)
    assert len(paths) == len(request.words)
    assert len(dict(laid)) == len(laid)
    assert not twin.nested(paths)
    assert least <= twin.crossings(paths) <= most


@pytest.mark.parametrize("rules", [Rules(), Rules("any", wrap=True)])
def test_random_candidates_and_no_hint_make_a_puzzle(rules):
    bounds = (Crossings(name="crossings", least=4, most=6),)
    request, rng = request_for(FRUIT, 11, 11, rules=rules, bounds=bounds), Random(1)
    candidates = Candidates(request.without_gaps())
    shortlists = [
        list(dict.fromkeys(candidates.sample(word, 60, rng))) for word in range(len(FRUIT))
    ]
    layout = PlacementModel(request, shortlists).solve(bounds, Budget())
    assert_sound(request, layout, 4, 6)
    filler = Filler(request, layout, rng)
    assert filler.fill(Budget()) == []
    grid = request.shape.grid(filler.cells)
    assert all(len(twin.occurrences(grid, word, **vars(rules))) == 1 for word in FRUIT)


@pytest.mark.parametrize(
    ("starts", "least", "most"),
    [
        pytest.param((0, 5, 11), 1, 2, id="too few crossings"),
        pytest.param((0, 5, 5), 0, 9, id="two letters in a cell"),
        pytest.param((0, 1, 10), 0, 9, id="a word inside another"),
        pytest.param((0, 11, 10), 0, 0, id="too many crossings"),
    ],
)
def test_a_hint_that_breaks_a_constraint_is_repaired(starts, least, most):
    request = request_for(["SNOW", "NOW", "ON"], 5, 5)
    request = replace(request, bounds=(Crossings(name="crossings", least=least, most=most),))
    every = every_candidate(request)
    hint = {
        word: next(each for each in every[word] if (each.path[0], each.step) == (start, (0, 1)))
        for word, start in enumerate(starts)
    }
    with pytest.raises(AssertionError):
        assert_sound(request, hint, least, most)
    layout = PlacementModel(request, every).solve(request.bounds, Budget(), hint)
    assert_sound(request, layout, least, most)
