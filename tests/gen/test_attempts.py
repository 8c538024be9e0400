"""An attempt that left something untried never says "impossible"."""

from dataclasses import replace
from itertools import permutations

import pytest
from tiny_requests import request_for

from onceword import Impossible, Rules, Unknown
from onceword.core.budget import Budget
from onceword.core.puzzle import Occurrence
from onceword.core.request import Crossings, Order
from onceword.gen.draw import deal
from onceword.gen.fulfil import fulfil
from onceword.gen.packing.packer import Packer
from onceword.gen.pipeline import make_puzzle


@pytest.mark.parametrize("seed", range(3))
def test_a_sample_of_the_candidates_proves_nothing(monkeypatch, seed):
    """Of some 2,000 placements just one crosses both pins, and the packer gives no hint of it."""
    monkeypatch.setattr(Packer, "pack", lambda *_: {})
    monkeypatch.setattr(Packer, "satisfied", True)
    crossings = Crossings(name="two crossings", least=2)
    request = request_for(
        ["BADGER", "BUMPTIOUSLY", "RUMINATIONS"], 20, 20, bounds=(crossings,), seed=seed
    )
    badger, *others = request.words
    pins = Occurrence(3, 2, (1, 0)), Occurrence(3, 7, (1, 0))
    pinned = [replace(word, pin=pin) for word, pin in zip(others, pins, strict=True)]
    placed = make_puzzle(replace(request, words=(badger, *pinned)), Budget()).words[0]
    assert (placed.row, placed.col, placed.step) == (3, 2, (0, 1))


STRANGERS = [f"A{second}{third}" for second, third in permutations("BCDEFGHI", 2)]
PARTNERS = ["WXY", "XYZ"]


def two_in_a_row(pool, **freedom):
    """An order for two words in four cells, which only the partners can share."""
    request = request_for(pool, 1, 4, rules=Rules(("E",)))
    draw = deal(request.words, (), lambda words, _: words == 2)
    return Order(request=replace(request, words=draw.drawn), draw=draw, **freedom)


def test_a_draw_that_is_not_the_whole_pool_proves_nothing():
    with pytest.raises(Unknown, match="another --seed"):
        fulfil(two_in_a_row(STRANGERS + PARTNERS))


def test_the_spares_are_tried_when_the_drawn_words_fail():
    puzzle = fulfil(two_in_a_row(STRANGERS[:10] + PARTNERS))
    assert puzzle.grid == (tuple("WXYZ"),)


def test_the_whole_pool_gives_a_proof():
    with pytest.raises(Impossible):
        fulfil(two_in_a_row(STRANGERS[:10]))


def test_fit_proves_nothing_while_there_are_spares():
    with pytest.raises(Unknown, match="another --seed"):
        fulfil(two_in_a_row(["TIGER", "ZEBRA", "CAT"], fit=True))


def test_a_size_that_fails_gives_way_to_a_larger_one():
    puzzle = fulfil(Order(request=request_for(["CAT", "DOG", "HEN", "PUB"], 3, 3), grows=True))
    assert (puzzle.rows, puzzle.cols) == (4, 4)
