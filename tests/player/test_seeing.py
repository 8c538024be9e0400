"""What a player needs is in view."""

from dataclasses import replace
from functools import cache
from itertools import pairwise

import pypdfium2
import pytest
from playing import book_html, points_of, solve
from playwright.sync_api import expect

import onceword

ON_ITS_SIDE = [{"width": 640, "height": 360}, {"width": 667, "height": 320}]


@cache
def space(**options):
    return onceword.generate(theme="space", seed=3, **options)


def turned(screen):
    return lambda page: page.set_viewport_size(screen)


@pytest.mark.parametrize("preset", ["knight", "torus", "wrap"])
def test_the_rules_come_first_with_an_example(visit, preset):
    visitor = visit(space(preset=preset), phone=True)
    assert all(map(visitor.in_view, ["#rules", "#example", "#board", "#words li", "#restart"]))
    assert visitor.page.locator("#rules").bounding_box()["y"] < visitor.box((0, 0))["y"]
    assert visitor.page.locator("#example text").all_text_contents()[:3] == ["1", "2", "3"]


def test_a_secret_word_and_a_message_are_announced(visit):
    visitor = visit(replace(space(secret="zebra"), message="Hi"), phone=True)
    assert visitor.in_view("#extras")
    assert "secret word" in visitor.text("extras") and "message" in visitor.text("extras")
    expect(visit(space(), phone=True).page.locator("#extras")).to_be_hidden()


def test_a_chosen_word_is_shown_alone_with_its_letters_in_order(visit):
    visitor = visit(space(preset="knight"), phone=True)
    visitor.enter(found := visitor.puzzle.words[0], "touch", 3)
    visitor.press("Reveal")
    expect(visitor.page.locator("#undo")).to_be_focused()
    for word in (found, visitor.puzzle.words[5]):
        visitor.page.get_by_role("button", name=f"{word.text} ,").tap()
        assert visitor.page.locator(".mark").count() == 1
        for number, (row, col) in enumerate(points_of(word), 1):
            badge = f'.badge[transform="translate({col + 0.4} {row - 0.4})"]'
            assert visitor.page.text_content(badge) == str(number)


def test_a_missed_secret_word_can_be_revealed_after_a_win(visit):
    visitor = visit(onceword.generate(["cat", "dog"], secret=["zebra"], seed=1))
    solve(visitor)
    visitor.press("Close")
    visitor.press("Reveal")
    assert "zebra" in visitor.text("words")
    assert visitor.page.locator(".mark.revealed").count() == 1
    visitor.press("Result")
    assert "Answers seen" not in visitor.text("victory")


def test_a_hint_scrolls_into_view_on_a_zoomed_grid(visit):
    visitor = visit(onceword.generate(["cat"], size=30, pin=["cat@29,27,0,1"], seed=1), phone=True)
    visitor.press("Zoom")
    visitor.press("Hint")
    expect(visitor.cell((28, 26))).to_be_in_viewport(ratio=1)


@pytest.mark.parametrize("screen", ON_ITS_SIDE, ids=str)
def test_a_phone_on_its_side_shows_every_control(visit, screen):
    puzzle = onceword.generate(["cat", "dog"], size=30, wrap=True, secret=["zebra"], seed=1)
    visitor = visit(puzzle, html=book_html([puzzle] * 2), phone=True, prepare=turned(screen))
    tools = ["#open-picker", "#pause", "#hint", "#reveal", "#restart", "#zoom", "#words li"]
    assert [tool for tool in tools if not visitor.in_view(tool)] == []
    boxes = [each.bounding_box() for each in visitor.page.locator(".scores dl > div").all()]
    assert all(a["x"] + a["width"] + 8 <= b["x"] for a, b in pairwise(boxes))
    visitor.press("Hint")
    solve(visitor, "keyboard")
    assert visitor.in_view("#victory-title") and visitor.in_view("#next")
    assert visitor.page.evaluate("victory.scrollHeight - victory.clientHeight") == 0


@pytest.mark.parametrize("key", ["Enter", "Space"])
def test_a_held_key_does_not_close_the_victory_screen(visit, key):
    visitor = visit(onceword.generate(["cat"], size=3, pin=["cat@1,1,0,1"], seed=1))
    visitor.type((0, 0))
    for each in ("ArrowRight", "ArrowRight"):
        visitor.page.keyboard.press(each)
    for _ in range(4):
        visitor.page.keyboard.down(key)
    visitor.page.keyboard.up(key)
    expect(visitor.page.locator("#victory")).to_be_visible()


@pytest.mark.parametrize("paper", ["A4", "Letter"])
@pytest.mark.parametrize("landscape", [False, True])
@pytest.mark.parametrize("preset", ["medium", "torus"])
def test_a_small_puzzle_prints_on_one_page(visit, preset, landscape, paper):
    visitor = visit(space(preset=preset))
    visitor.enter(visitor.puzzle.words[0])
    with pypdfium2.PdfDocument(visitor.page.pdf(format=paper, landscape=landscape)) as printed:
        assert len(printed) == 1
        text = printed[0].get_textpage().get_text_range()
    # With some fonts, PDFium takes each letter for a line.
    assert all("".join(word.text.split()) in "".join(text.split()) for word in visitor.puzzle.words)


def test_a_revealed_secret_word_is_scrolled_into_view(visit):
    puzzle = onceword.generate(theme="space", preset="torus", secret=["aliens"], seed=1)
    visitor = visit(puzzle, phone=True)
    solve(visitor, "touch")
    visitor.press("Close")
    visitor.press("Reveal")
    expect(visitor.page.locator("#words .secret")).to_be_in_viewport(ratio=0.9)
