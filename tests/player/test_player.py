"""The browser player, played in Chromium."""

import json
import re
from dataclasses import replace
from functools import cache

import pytest
from playing import PHONE, Visitor, book_html, points_of, solve
from playwright.sync_api import expect

import onceword
from onceword import PlacedWord, Puzzle

WORDS = ["grid", "found", "level", "planet"]
HOSTILE = "</script><img src=x onerror=alert(1)><!--<script> $title {word}"
KINDS = {
    "classic": {},
    "wrapping": {"wrap": True},
    "any angle": {"directions": "any", "size": 12},
    "any angle, wrapping": {"directions": "any", "wrap": True},
}
NESTED = Puzzle(
    grid=tuple(
        map(tuple, ["RAINBOWXXXX", "STARXXXXXXX", "XXXXXRAINXX", "RATSXXXXXXX", "CONSTRUCTOR"])
    ),
    words=tuple(
        PlacedWord(text, text.upper(), row, col, (0, 1))
        for text, row, col in [
            ("rainbow", 0, 0),
            ("rain", 2, 5),
            ("star", 1, 0),
            ("rats", 3, 0),
            ("constructor", 4, 0),
        ]
    ),
)


@cache
def made(kind):
    return onceword.generate(WORDS, **{"size": 7, "seed": 3, **KINDS[kind]})


@pytest.mark.parametrize("device", ["mouse", "touch", "keyboard"])
@pytest.mark.parametrize("kind", KINDS)
def test_a_puzzle_is_played_to_the_end_across_a_reload(visit, kind, device):
    puzzle = made(kind)
    visitor = visit(puzzle, phone=device == "touch", no_reveal=device == "keyboard")
    for turn, word in enumerate(puzzle.words):
        if turn == 2:
            visitor.page.reload()
        assert visitor.text("count") == f"{turn}/4"
        assert visitor.page.get_by_role("dialog").count() == 0
        visitor.enter(word, device, turn)
    victory = visitor.page.get_by_role("dialog").inner_text()
    assert all(text in victory for text in ("4/4", "100%", f"{puzzle.rows}×{puzzle.cols}"))


def test_a_word_is_dragged_over_an_edge_onto_the_copies(visit):
    word = PlacedWord("cat", "CAT", 1, 3, (0, 1))
    grid = tuple(map(tuple, ["XXXXX", "TXXCA", "XXXXX"]))
    visitor = visit(Puzzle(grid=grid, words=(word,), rules=onceword.Rules(wrap=True)))
    assert visitor.page.locator("[data-row]").count() == 15
    assert visitor.page.inner_text('[data-copy-row="1"][data-copy-col="5"]') == "T"
    visitor.drag((1, 3), (1, 5))
    assert visitor.text("count") == "1/1"


def test_two_letters_preview_the_rest_at_any_angle(visit):
    visitor = visit(made("any angle, wrapping"))
    word = next(word for word in visitor.puzzle.words if word.text == "planet")
    visitor.click(*points_of(word)[:2])
    assert visitor.text("status").split()[-6:] == list("PLANET")
    assert visitor.page.locator(".mark.preview").count() == 1
    visitor.page.keyboard.press("Escape")
    assert visitor.page.locator(".mark").count() == 0
    visitor.drag(*map(visitor.home, points_of(word)[:2]))
    visitor.click(points_of(word)[-1])
    assert (visitor.text("count"), visitor.text("accuracy")) == ("1/4", "100%")


@pytest.mark.parametrize("picks", [(0, -1), (0, 1, -1)])
def test_a_false_start_at_any_angle_does_not_block_the_next_word(visit, picks):
    word = PlacedWord("cat", "CAT", 0, 0, (1, 2))
    grid = tuple(map(tuple, ["CXXXX", "XXAXX", "XXXXT"]))
    visitor = visit(Puzzle(grid=grid, words=(word,), rules=onceword.Rules(directions="any")))
    visitor.click((2, 1), (2, 2), *(points_of(word)[pick] for pick in picks))
    assert visitor.text("count") == "1/1"


@pytest.mark.parametrize("picks", [(0, -1), (0, 1, -1)])
def test_a_word_on_a_gapped_step_can_be_found(visit, picks):
    options = {"size": 9, "wrap": True, "directions": "any", "seed": 1}
    visitor = visit(onceword.generate(["pluto"], pin=["pluto@1,1,2,-7"], **options))
    visitor.click(*(points_of(visitor.puzzle.words[0])[pick] for pick in picks))
    assert visitor.text("count") == "1/1"


def test_the_keyboard_starts_on_a_letter_of_a_shape(visit):
    word = PlacedWord("cat", "CAT", 1, 0, (0, 1))
    visitor = visit(Puzzle(grid=((None, "X", None), tuple("CAT")), words=(word,)))
    visitor.page.keyboard.press("Tab")
    expect(visitor.cell((0, 1))).to_be_focused()
    solve(visitor, "keyboard")


def test_the_last_tap_presses_nothing_on_the_victory_screen(visit):
    def listen(page):
        page.add_init_script("addEventListener('click', () => console.log('a stray click'))")

    visitor = visit(replace(NESTED, words=NESTED.words[1:2]), phone=True, prepare=listen)
    visitor.tap((2, 5), (2, 8))
    expect(visitor.page.get_by_role("dialog")).to_be_visible()


def test_a_crooked_drag_snaps_and_a_wrong_one_is_a_miss(visit):
    visitor = visit(NESTED)
    visitor.drag((0, 0), (1, 6))
    visitor.drag((1, 5), (1, 8))
    assert (visitor.text("count"), visitor.text("accuracy")) == ("1/5", "50%")
    struck = visitor.page.locator("#words .found bdi")
    expect(struck).to_have_text("rainbow")
    expect(struck).to_have_css("text-decoration-line", "line-through")


@pytest.mark.parametrize("no_reveal", [False, True])
def test_a_copy_inside_another_word_is_no_find_and_no_miss(visit, no_reveal):
    visitor = visit(NESTED, no_reveal=no_reveal)
    visitor.drag((0, 0), (0, 3))
    assert "elsewhere" in visitor.text("status")
    visitor.drag((1, 0), (1, 3))
    visitor.drag((1, 3), (1, 0))
    assert (visitor.text("count"), visitor.text("accuracy")) == ("1/5", "100%")
    solve(visitor)
    assert (visitor.text("count"), visitor.text("accuracy")) == ("5/5", "100%")


def test_words_that_share_a_cell_both_stay_selectable(visit):
    words = (PlacedWord("cat", "CAT", 0, 0, (0, 1)), PlacedWord("cow", "COW", 0, 0, (1, 0)))
    solve(visit(Puzzle(grid=tuple(map(tuple, ["CAT", "OXX", "WXX"])), words=words)))


def test_a_secret_word_is_a_bonus_and_the_message_comes_at_the_end(visit, tmp_path):
    words = (PlacedWord("cat", "CAT", 0, 0, (0, 1)), PlacedWord("dog", "DOG", 2, 0, (0, 1), True))
    grid = (tuple("CAT"), ("H", None, "I"), tuple("DOG"))
    puzzle = Puzzle(grid=grid, words=words, message="Hi!")
    visitor = visit(puzzle, no_reveal=True)
    assert visitor.page.locator("[data-row]").count() == 8
    assert not re.search("dog|Hi!", visitor.text("app"))
    visitor.enter(words[1])
    assert "secret" in visitor.text("status")
    assert visitor.text("count") == "0/1"
    solve(visitor)
    assert "Hi!" in visitor.text("victory")
    assert not onceword.check(tmp_path / "puzzle.html").puzzles[0].findings
    solve(visit(puzzle))


@pytest.mark.parametrize("words", [["שלום", "ספר"], ["किताब", "पानी"]])
def test_other_scripts_play_in_a_grid_that_is_not_mirrored(visit, words):
    visitor = visit(onceword.generate(words, size=6, seed=1), no_reveal=True)
    assert visitor.centre((0, 0)) < visitor.centre((0, 1))
    solve(visitor)


@pytest.mark.parametrize(
    "script",
    [
        "Object.defineProperty(window, 'localStorage', {get() { throw new Error('blocked') }})",
        "Storage.prototype.setItem = () => { throw new Error('full') }",
        """const read = Storage.prototype.getItem;
        Storage.prototype.getItem = function (name) {
            return read.call(this, name) ?? '{"found": [null]}' }""",
    ],
)
def test_the_game_works_where_storage_does_not(visit, script):
    solve(visit(made("classic"), prepare=lambda page: page.add_init_script(script)))


def test_pause_hides_the_grid_and_stops_the_clock(visit):
    visitor = visit(made("classic"), prepare=lambda page: page.clock.install())
    visitor.page.clock.fast_forward("02:00")
    visitor.press("Pause")
    expect(visitor.cell((0, 0))).to_be_hidden()
    visitor.page.clock.fast_forward("10:00")
    visitor.press("Resume")
    assert visitor.text("time").startswith("2:")
    visitor.press("Pause")
    visitor.page.reload()
    assert visitor.text("time").startswith("2:")
    visitor.press("Resume")
    solve(visitor)


def test_hint_reveal_restart_and_undo(visit):
    visitor = visit(NESTED)
    visitor.press("Hint")
    assert visitor.text("status") == "constructor: starts at row 5, column 1."
    visitor.press("Hint")
    assert visitor.text("status") == "constructor: goes on at row 5, column 2."
    visitor.enter(NESTED.words[0])
    visitor.press("Reveal")
    assert visitor.page.locator(".mark.revealed").count() == 4
    assert visitor.page.get_by_role("dialog").count() == 0
    visitor.press("Restart")
    assert (visitor.text("count"), visitor.page.locator(".mark").count()) == ("0/5", 0)
    visitor.press("Undo")
    assert visitor.text("count") == "1/5"


def test_no_reveal_leaves_out_hints_reveal_and_the_key(visit):
    visitor = visit(made("classic"), no_reveal=True)
    assert visitor.page.get_by_role("button").all_inner_texts() == ["Pause", "Restart"]
    (record,) = json.loads(visitor.page.text_content("#puzzles"))
    assert [set(word) for word in record["words"]] == [{"text", "letters"}] * 4
    assert record["seed"] is None


def test_the_view_options_are_honoured(visit):
    visitor = visit(NESTED, lowercase=True, list="lengths", wording={"player_hint": "Tipp"})
    assert visitor.cell((0, 0)).inner_text() == "r"
    assert visitor.text("words").split("\n")[-2:] == ["7 letters", "11 letters"]
    assert visitor.text("hint") == "Tipp"
    visitor.enter(NESTED.words[0])
    assert "7 letters rainbow" in visitor.text("words")
    assert visit(NESTED, list="none").text("words") == ""


def test_a_book_has_a_picker_and_leads_to_the_next_puzzle(visit):
    puzzles = [made("classic"), made("wrapping"), NESTED]
    visitor = visit(puzzles[0], html=book_html(puzzles), phone=True)
    solve(visitor, "touch")
    visitor.press("Next puzzle")
    visitor.page.reload()
    assert (visitor.text("heading"), visitor.text("count")) == ("Puzzle 2", "0/4")
    visitor.press("Puzzles")
    assert visitor.page.locator("#sections h3").all_inner_texts() == ["Part 1", "Part 2"]
    facts = visitor.page.locator("#sections small").all_inner_texts()
    assert facts == ["Easy · 7×7 · ✓ Solved", "Easy · 7×7", "Easy · 5×11"]
    visitor.page.get_by_role("button", name="Puzzle 3").click()
    solve(Visitor(visitor.page, NESTED), "keyboard")


def test_hostile_text_stays_text(visit):
    word = replace(NESTED.words[0], text=HOSTILE)
    puzzle = replace(NESTED, title=HOSTILE, words=(word,), message=HOSTILE)
    visitor = visit(puzzle, wording={"player_hint": "<img src=x>"})
    assert visitor.page.title() == visitor.text("heading") == visitor.text("words") == HOSTILE
    solve(visitor)
    assert visitor.text("victory").count(HOSTILE) == 2
    assert visitor.page.locator("img").count() == 0


def test_the_grid_fits_a_phone_and_a_large_one_zooms(visit):
    visitor = visit(onceword.generate(WORDS, size=15, seed=1), phone=True)
    corner = visitor.cell((14, 14)).bounding_box()
    assert corner["width"] >= 22
    assert corner["x"] + corner["width"] <= PHONE["width"]
    assert visitor.page.evaluate("document.documentElement.scrollHeight") <= PHONE["height"]
    visitor = visit(onceword.generate(WORDS, size=30, seed=1), phone=True)
    visitor.press("Zoom")
    assert visitor.cell((0, 0)).bounding_box()["width"] == 32


@pytest.mark.parametrize("no_reveal", [False, True])
def test_a_book_of_200_is_small_repeatable_and_read_back(tmp_path, no_reveal):
    puzzles = [onceword.generate(theme="animals", size=15, count=20, seed=1)] * 200
    html = book_html(puzzles, no_reveal=no_reveal)
    assert len(html) < 1_000_000
    assert html == book_html(puzzles, no_reveal=no_reveal)
    (tmp_path / "book.html").write_bytes(html)
    report = onceword.check(tmp_path / "book.html")
    assert (len(report.puzzles), report.unreadable) == (200, ())


def test_check_finds_a_fault_in_a_page_without_its_key(cli):
    spoilt = replace(NESTED, words=(PlacedWord("zebra", "ZEBRA", 0, 0, (0, 1)),))
    onceword.save(spoilt, "spoilt.html", no_reveal=True)
    result = cli("check", "spoilt.html")
    assert result.exit_code == 1
    assert "ZEBRA" in result.output.upper()
