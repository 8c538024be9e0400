"""The rules of wrapping, angles and holes, by cases worked out on paper."""

import pytest
import twin

import onceword
from onceword import Rules
from onceword.core.geometry import Shape, board_for

ANY = {"directions": "any"}
WRAP = {"wrap": True}
TORUS = ANY | WRAP


def board(rows, cols, **rules):
    return board_for(Shape(rows, cols), Rules(**rules))


@pytest.mark.parametrize(
    ("rows", "cols", "rules", "count"),
    [
        (9, 9, {}, 8),
        (9, 9, WRAP, 8),
        pytest.param(2, 2, WRAP, 3, id="opposite directions meet"),
        (2, 2, ANY, 8),
        (3, 3, ANY, 16),
        (4, 4, ANY, 32),
        (9, 9, ANY | {"max_step": 1}, 8),
        (9, 9, ANY | {"max_step": 2}, 16),
        (9, 9, TORUS | {"max_step": 3}, 32),
        pytest.param(3, 3, TORUS | {"max_step": 2}, 8, id="knights' steps fall on the compass"),
        # Of each prime p that divides both sides, one step in p × p is lost.
        (5, 5, TORUS, 24),
        (4, 6, TORUS, 18),
        (6, 6, TORUS, 24),
        (12, 12, TORUS, 96),
        (3, 4, TORUS, 12),
    ],
)
def test_the_number_of_steps(rows, cols, rules, count):
    assert len(board(rows, cols, **rules).steps) == count
    assert len(twin.steps(rows, cols, **rules)) == count


@pytest.mark.parametrize(
    ("step", "shortest"),
    [((0, 4), (0, -1)), ((6, 7), (1, 2)), ((2, 2), (2, -3)), ((0, 2), (5, 2)), ((3, 4), (-2, -1))],
)
def test_a_step_on_a_torus_is_named_by_its_shortest_coprime_pair(step, shortest):
    assert board(5, 5, **TORUS).shortest(step) == shortest


@pytest.mark.parametrize(
    ("rows", "word", "rules", "found"),
    [
        pytest.param("ATXC", "CAT", {}, [], id="a flat grid ends at its edge"),
        pytest.param("XXC ATX XXX", "CAT", WRAP, [], id="a row does not run into the next"),
        pytest.param("ATXC XXXX XXXX", "CAT", WRAP, [(0, 3, (0, 1))], id="round the side"),
        pytest.param("TXX XXX CXX AXX", "CAT", WRAP, [(2, 0, (1, 0))], id="round the bottom"),
        pytest.param("AXX XTX XXC", "CAT", WRAP, [(2, 2, (1, 1))], id="round the corner"),
        pytest.param("AEC DBF", "ABCDEF", WRAP, [(0, 0, (1, 1))], id="one diagonal, every cell"),
        pytest.param("ATXC XXXX XXXX", "CAT", WRAP | {"directions": ("W",)}, [], id="one way only"),
        pytest.param("CXXXX XXAXX XXXXT", "CAT", {}, [], id="a knight is off the compass"),
        pytest.param("CXXXX XXAXX XXXXT", "CAT", ANY, [(0, 0, (1, 2))], id="a knight"),
        pytest.param("CXXXX XXAXX XXXXT", "CAT", ANY | {"max_step": 1}, [], id="too long a step"),
        pytest.param("CXAXT XXXXX", "CAT", ANY, [], id="gaps on a flat grid"),
        pytest.param("CXAXTX XXXXXX", "CAT", TORUS, [], id="gaps, and 2 divides both sides"),
        pytest.param("CXAXT XXXXX", "CAT", TORUS, [(0, 0, (2, -3))], id="gaps by a coprime pair"),
        pytest.param("CXAXT XXXXX", "CAT", TORUS | {"max_step": 2}, [], id="that pair is too long"),
        pytest.param("AX XX", "AA", TORUS, [], id="no step stands still"),
        pytest.param("AXX XXX", "AAA", TORUS, [(0, 0, (2, 3))], id="unless the sides are coprime"),
        pytest.param("TAR XXX XXX", "TARTAR", WRAP, [(0, 0, (0, 1))], id="twice round"),
        pytest.param("TAR XXX XXX", "TARTAN", WRAP, [], id="a reused cell keeps its letter"),
        pytest.param("AT.C XXXX XXXX", "CAT", WRAP, [(0, 3, (0, 1))], id="beside a hole"),
        pytest.param("ATC. XXXX XXXX", "CAT", WRAP, [], id="a hole at the edge is not skipped"),
        pytest.param("CA.T XXXX", "CAT", {}, [], id="nor is one inside"),
        pytest.param("C.XXX X.A.X XXX.T", "CAT", ANY, [(0, 0, (1, 2))], id="a knight leaps holes"),
    ],
)
def test_where_a_word_stands(rows, word, rules, found):
    grid = [[None if letter == "." else letter for letter in row] for row in rows.split()]
    assert list(onceword.find(grid, [word], **rules).words[0].occurrences) == found
    assert len(twin.occurrences(grid, word, **rules)) == len(found)


def test_a_path_on_a_torus_folds_into_another_order():
    # Five letters a step apart, and CAT two steps apart: (0, 2) is a step where 13 is odd.
    path = (0, 1, 2, 3, 4)
    assert list(board(13, 13, **TORUS).copies_inside(path, "CHART", "CAT")) == [(0, 2, 4)]
    for other in board(12, 12, **TORUS), board(13, 13, **WRAP), board(13, 13, **ANY):
        assert list(other.copies_inside(path, "CHART", "CAT")) == []


@pytest.mark.parametrize(
    ("start", "step", "path", "wrapped"),
    [
        (0, (1, 1), (0, 5, 10), False),
        (2, (0, 1), (2, 3, 0), True),
        (0, (-1, -1), (0, 11, 6), True),
        (1, (1, 2), (1, 7, 9), True),
    ],
)
def test_a_wrapped_word_is_one_that_leaves_the_rectangle(start, step, path, wrapped):
    torus, flat = board(3, 4, **TORUS), board(3, 4, **ANY)
    assert (torus.path(start, step, 3), torus.leaves(start, step, 3)) == (path, wrapped)
    assert flat.path(start, step, 3) == (None if wrapped else path)


def test_a_copy_counts_along_the_compass_whatever_the_directions():
    forward = board(5, 5, directions=("E", "S"))
    assert set(forward.steps) == {(0, 1), (1, 0)}
    assert set(forward.counted_steps) == set(twin.COMPASS.values())
