"""A right answer is never a miss."""

from functools import cache

import pytest
from playing import points_of

import onceword
from onceword import PlacedWord, Puzzle, Rules


@cache
def space(**options):
    return onceword.generate(theme="space", seed=3, **options)


def one_word(text, row, col, step, size=12, **rules):
    grid = [["X"] * size for _ in range(size)]
    word = PlacedWord(text, text.upper(), row, col, step)
    for (r, c), letter in zip(points_of(word), word.letters, strict=True):
        grid[r % size][c % size] = letter
    grid[size - 1][:2] = "OK"
    words = (word, PlacedWord("ok", "OK", size - 1, 0, (0, 1)))
    return Puzzle(grid=tuple(map(tuple, grid)), words=words, rules=Rules(**rules))


POLARIS = one_word("polaris", 4, 9, (0, 1), wrap=True)


@pytest.mark.parametrize("preset", ["knight", "torus"])
def test_trying_a_step_costs_nothing(visit, preset):
    visitor = visit(space(preset=preset))
    total = len(visitor.puzzle.words)
    for count, word in enumerate(visitor.puzzle.words, 1):
        first, second, *_, last = points_of(word)
        visitor.click((5, 5), (4, 6), first, second, last)
        assert visitor.score == (f"{count}/{total}", "100%"), word


@pytest.mark.parametrize(
    "picks",
    [
        [(3, 3), (4, 4), (5, 6), (6, 8), (7, 10)],
        [(4, 4), (5, 5), (5, 6), (7, 10)],
        [(0, 0), (1, 1), (2, 2), (1, 3), (4, 4), (7, 10)],
    ],
)
def test_a_change_of_mind_costs_nothing(visit, picks):
    visitor = visit(one_word("cats", 4, 4, (1, 2), directions="any"))
    visitor.click(*picks)
    assert visitor.score == ("1/2", "100%")


def test_a_found_words_last_letter_starts_no_other_word(visit):
    words = (PlacedWord("cat", "CAT", 0, 0, (0, 1)), PlacedWord("toe", "TOE", 0, 2, (1, 0)))
    visitor = visit(Puzzle(grid=tuple(map(tuple, ["CAT", "XXO", "XXE"])), words=words))
    visitor.click((0, 0), (0, 2), (2, 2))
    assert visitor.score == ("1/2", "100%")
    visitor.click((0, 2))
    assert visitor.score == ("2/2", "100%")


@pytest.mark.parametrize(
    "trial",
    [[(0, 0), (1, 1)], [(3, 3), (4, 4)], [(4, 4), (0, 1)], [(2, 2), (3, 3)], [(6, 0), (5, 2)]],
)
def test_a_word_may_start_on_the_path_that_was_tried(visit, trial):
    visitor = visit(one_word("cats", 4, 4, (1, 2), directions="any"))
    visitor.click(*trial, (4, 4), (5, 6), (7, 10))
    assert visitor.score == ("1/2", "100%")


def test_a_wrong_last_letter_is_still_a_miss(visit):
    visitor = visit(one_word("cats", 4, 4, (1, 2), directions="any"))
    visitor.click((0, 0), (1, 1), (3, 3), (11, 0), (11, 1))
    assert visitor.score == ("1/2", "50%")


@pytest.mark.parametrize("preset", ["knight", "torus", "wrap", "hard"])
def test_a_word_is_tapped_letter_by_letter(visit, preset):
    visitor = visit(space(preset=preset), phone=True)
    for word in visitor.puzzle.words[:4]:
        visitor.tap(*points_of(word))
    assert visitor.score == (f"4/{len(visitor.puzzle.words)}", "100%")


@pytest.mark.parametrize("swipe", [(-30, 0), (0, -30), (-14, -14), (60, 60)])
def test_a_swipe_on_a_zoomed_grid_keeps_the_first_letter(visit, swipe):
    visitor = visit(one_word("comet", 2, 2, (1, 1), size=30), phone=True)
    visitor.press("Zoom")
    assert visitor.text("status").startswith("Tap")
    visitor.tap((2, 2))
    x, y = visitor.centre((5, 4))
    visitor.touch(*[(x + swipe[0] * n / 4, y + swipe[1] * n / 4) for n in range(5)])
    visitor.cell((6, 6)).tap()
    assert visitor.score == ("1/2", "100%")


@pytest.mark.parametrize("stop", [(4, 11), (4, 12)])
@pytest.mark.parametrize("rest", ["tap", "drag"])
def test_a_drag_that_stops_at_the_edge_can_be_finished(visit, stop, rest):
    visitor = visit(POLARIS, phone=True)
    visitor.swipe((4, 9), stop)
    assert visitor.score == ("0/2", "100%") and "P\xa0O\xa0L\xa0A\xa0R" in visitor.text("status")
    visitor.tap((4, 3)) if rest == "tap" else visitor.swipe((4, 0), (4, 3))
    assert visitor.score == ("1/2", "100%")


def test_a_tap_that_slips_is_a_tap(visit):
    visitor = visit(one_word("comet", 2, 2, (1, 1), size=15), phone=True)
    for point in ((2, 2), (6, 6)):
        (x, y), side = visitor.centre(point), visitor.box(point)["width"]
        visitor.touch((x + side / 2 - 1, y), (x + side / 2 + 5, y))
    assert visitor.score == ("1/2", "100%")


def test_a_wrapped_word_is_previewed_the_short_way(visit):
    visitor = visit(one_word("mars", 4, 10, (0, 1), wrap=True))
    visitor.click((4, 10))
    visitor.page.mouse.move(*visitor.centre((4, 1)))
    drawn = visitor.page.get_attribute(".mark.selected .body", "d")
    assert "M0 4L1 4" in drawn and "M5 4" not in drawn


def test_a_drag_in_a_direction_that_is_not_allowed_finds_nothing(visit):
    visitor = visit(one_word("orbit", 4, 3, (0, 1), size=8, directions=("E", "S")))
    visitor.drag((4, 3), (1, 7))
    assert visitor.score == ("0/2", "100%")
    visitor.drag((4, 3), (3, 7))
    assert visitor.score == ("1/2", "100%")


@pytest.mark.parametrize("directions, step", [("all", (0, 1)), ("any", (1, 2))])
@pytest.mark.parametrize(
    "taps",
    [
        [(3, 1), 0, 1, 2, 3, 4],
        [(2, 6), 0, 1, 2, 3, 4],
        [0, 1, 1, 2, 3, 4],
        [0, 1, (9, 0), 2, 3, 4],
        [0, 2, 3, 4],
    ],
    ids=["after a neighbour", "after a letter in line", "one twice", "one astray", "one left out"],
)
def test_a_word_tapped_letter_by_letter_outlasts_a_slip(visit, directions, step, taps):
    visitor = visit(one_word("comet", 2, 2, step, directions=directions), phone=True)
    letters = dict(enumerate(points_of(visitor.puzzle.words[0])))
    visitor.tap(*(letters.get(tap, tap) for tap in taps))
    assert visitor.score == ("1/2", "100%")


def test_a_first_letter_that_was_given_up_finds_nothing(visit):
    visitor = visit(one_word("comet", 2, 2, (0, 1)), phone=True)
    visitor.tap((2, 2), (5, 0), (9, 1), (2, 6))
    assert visitor.score == ("0/2", "100%")
