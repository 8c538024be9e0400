"""A search may say that it ran out of time only when it has done the work. No clock is read."""

from random import Random
from string import ascii_uppercase

import pytest

import onceword
from onceword.core.budget import DEFAULT_SECONDS, Budget
from onceword.gen import fulfil


@pytest.mark.parametrize("wrap", [False, True])
def test_a_roomy_grid_at_any_angle_takes_a_small_part_of_its_budget(monkeypatch, wrap):
    monkeypatch.setattr(fulfil, "DEFAULT_SECONDS", 2.0)
    rng = Random(1)
    words = ["".join(rng.sample(ascii_uppercase, 7)) for _ in range(150)]
    puzzle = onceword.generate(words, size=50, directions="any", wrap=wrap, seed=1)
    assert len(puzzle.words) == 150


@pytest.mark.parametrize("options", [{}, {"message": "hello"}, {"wrap": True, "directions": "any"}])
def test_the_sizes_that_are_tried_use_up_the_budget(monkeypatch, options):
    spent = []

    def never_finishes(request, budget: Budget):
        spent.append(budget.left)
        budget.spend(budget.left)

    monkeypatch.setattr(fulfil, "make_puzzle", never_finishes)
    with pytest.raises(onceword.Unknown):
        onceword.generate(["apple", "pear", "plum", "cherry", "lemon"], seed=1, **options)
    assert sum(spent) == pytest.approx(DEFAULT_SECONDS)
