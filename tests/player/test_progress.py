"""A game is never lost."""

import json

import pytest
from playing import Visitor, book_html, solve
from playwright.sync_api import expect

import onceword
from onceword import PlacedWord, Puzzle

NAMES = ["cat", "dog", "hen", "owl", "pig"]


def rows_of(names):
    words = (PlacedWord(name, name.upper(), row, 0, (0, 1)) for row, name in enumerate(names))
    return Puzzle(grid=tuple(tuple(f"{name.upper()}X") for name in names), words=tuple(words))


FIVE = rows_of(NAMES)
BOOK = [rows_of([name]) for name in NAMES]


def find(visitor, count):
    for word in visitor.puzzle.words[:count]:
        visitor.enter(word)


def second_tab(visitor):
    page = visitor.page.context.new_page()
    page.goto(visitor.page.url)
    return Visitor(page, visitor.puzzle)


def turn_to(visitor, number):
    visitor.press("Puzzles")
    visitor.page.get_by_role("button", name=f"Puzzle {number}").click()
    return Visitor(visitor.page, BOOK[number - 1])


@pytest.mark.parametrize("hears", [True, False])
def test_an_old_tab_overwrites_nothing(visit, hears):
    def prepare(page):
        page.clock.install()
        if not hears:  # As when the browser has frozen the tab.
            page.add_init_script("addEventListener('storage', e => e.stopImmediatePropagation())")

    first = visit(BOOK[0], html=book_html(BOOK), prepare=prepare)
    second = second_tab(first)
    solve(second)
    second.page.close()
    first.page.clock.run_for(2000)
    first.page.reload()
    first.press("Puzzles")
    assert first.text("solved-count") == "1 of 5 solved"


def test_two_tabs_play_one_game(visit):
    first = visit(FIVE)
    second = second_tab(first)
    second.enter(FIVE.words[0])
    expect(first.page.locator("#count")).to_have_text("1/5")
    first.enter(FIVE.words[1])
    expect(second.page.locator("#count")).to_have_text("2/5")
    second.page.close()


@pytest.mark.parametrize(
    "presses",
    [
        ["Restart", "Restart", "Undo"],
        ["Restart", "reload", "Hint", "Restart", "Undo"],
        ["Reveal", "reload", "Undo"],
        ["Reveal", "Restart", "Undo", "Undo"],
        ["Restart", "Reveal", "Undo", "Undo"],
    ],
)
def test_undo_leads_back_to_the_game(visit, presses):
    visitor = visit(FIVE, phone=True)
    find(visitor, 4)
    for name in presses:
        visitor.page.reload() if name == "reload" else visitor.press(name)
    assert visitor.text("count") == "4/5"
    visitor.enter(FIVE.words[4], "touch")
    assert ("Answers seen" in visitor.text("victory")) == ("Reveal" in presses)


def test_a_restart_does_not_hide_a_peek(visit):
    visitor = visit(BOOK[0])
    visitor.press("Reveal")
    visitor.press("Restart")
    solve(visitor)
    assert "Answers seen" in visitor.text("victory")


def test_a_revealed_puzzle_is_marked_and_skipped_and_can_be_taken_back(visit):
    visitor = visit(BOOK[0], html=book_html(BOOK))
    turn_to(visitor, 4).press("Reveal")
    solve(turn_to(visitor, 3))
    visitor.press("Next puzzle")
    assert visitor.text("heading") == "Puzzle 5"
    visitor.press("Puzzles")
    assert "Answers shown" in visitor.page.get_by_role("button", name="Puzzle 4").inner_text()
    visitor.press("Close")
    fourth = turn_to(visitor, 4)
    fourth.press("Undo")
    solve(fourth)


def test_each_form_of_the_list_has_its_own_game(visit, tmp_path):
    visitor = visit(FIVE)
    find(visitor, 2)
    for form, count in (("none", "0/5"), ("lengths", "0/5"), ("words", "2/5")):
        onceword.save(FIVE, tmp_path / "puzzle.html", list=form)
        visitor.page.reload()
        assert visitor.text("count") == count
        visitor.enter(FIVE.words[4])


def test_a_pause_and_a_hint_outlast_a_reload(visit):
    visitor = visit(FIVE)
    visitor.press("Hint")
    visitor.press("Pause")
    visitor.page.reload()
    expect(visitor.cell((0, 0))).to_be_hidden()
    visitor.press("Resume")
    assert visitor.page.locator(".mark.hint").count() == 1
    visitor.press("Hint")
    assert visitor.text("status") == "cat: goes on at row 1, column 2."


@pytest.mark.parametrize("form", ["words", "lengths"])
@pytest.mark.parametrize("revealed", [False, True])
def test_a_game_saved_by_the_first_release_goes_on(visit, form, revealed):
    found = [{"word": 1, "run": {"start": [1, 0], "step": [0, 1], "length": 3}}]
    saved = {"found": found, "misses": 1, "hints": 2, "milliseconds": 61_000}
    saved |= {"revealed": revealed, "solved": False}
    visitor = visit(FIVE, list=form)
    visitor.page.evaluate(
        "saved => { localStorage.clear(); localStorage['onceword:20ba18ef6cc31d59'] = saved;"
        " Storage.prototype.setItem = () => {} }",
        json.dumps(saved),
    )
    visitor.page.reload()
    assert visitor.score == ("1/5", "50%") and visitor.text("time").startswith("1:0")
    if revealed:
        visitor.press("Undo")
    solve(visitor)


def test_two_windows_side_by_side_count_each_second_once(visit):
    first = visit(FIVE, prepare=lambda page: page.clock.install(time=0))
    first.page.clock.pause_at(60)
    first.press("Restart")
    first.page.clock.run_for(250)  # The two windows tick in turn.
    second = second_tab(first)
    for _ in range(24):
        first.page.clock.run_for(250)
    assert first.text("time") in ("0:05", "0:06")
    second.page.close()
