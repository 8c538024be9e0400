"""A person at the player's page, with a mouse, a finger or a keyboard."""

import os
import shutil
from itertools import pairwise

import pytest
from playwright.sync_api import expect

from onceword.core.letters import graphemes
from onceword.player.page import player_html
from onceword.render.book_puzzle import BookPuzzle
from onceword.spec.edge import spec_from
from onceword.spec.look import LookSpec

PHONE = {"width": 360, "height": 640}
DESKTOP = {"width": 1280, "height": 800}
PATIENCE = 20_000  # In milliseconds. Only a failing test waits this long.
_BROWSERS = ("chromium", "chromium-browser", "google-chrome")

_BOX = """([row, col]) => document.querySelector(`[data-row="${row}"][data-col="${col}"]`)
    .getBoundingClientRect().toJSON()"""

# The page that is being left must not save its game again.
_FORGET = "() => { localStorage.clear(); Storage.prototype.setItem = () => {} }"


def chromium_path():
    """Where Chromium is. Without it the test is skipped, or fails if a browser is required."""
    path = next(filter(None, map(shutil.which, _BROWSERS)), None)
    if not path:
        stop = pytest.fail if os.environ.get("ONCEWORD_REQUIRE_BROWSER") else pytest.skip
        stop("there is no Chromium on PATH")
    return path


def points_of(word):
    """Each letter's row and column, counted on past the edges."""
    down, across = word.step
    count = len(graphemes(word.letters))
    return [(word.row + i * down, word.col + i * across) for i in range(count)]


class Tab:
    """A browser tab that notes every error, alert and request as a fault."""

    def __init__(self, browser, phone):
        self.url, self.faults = None, []
        screen = PHONE if phone else DESKTOP
        context = browser.new_context(viewport=screen, has_touch=phone, reduced_motion="reduce")
        page = context.new_page()
        page.set_default_timeout(PATIENCE)
        page.on("console", lambda message: self.faults.append(message.text))
        page.on("pageerror", lambda error: self.faults.append(error))
        page.on("dialog", lambda dialog: (self.faults.append(dialog.message), dialog.dismiss()))
        page.on("request", lambda sent: sent.url == self.url or self.faults.append(sent.url))
        self.page = page

    def open(self, url, faults):
        """Go to a page as if for the first time."""
        if self.url:
            self.page.evaluate(_FORGET)
        self.url, self.faults = url, faults
        self.page.goto(url)


class Visitor:
    def __init__(self, page, puzzle):
        self.page, self.puzzle = page, puzzle

    def text(self, name):
        return self.page.inner_text(f"#{name}")

    def press(self, name):
        self.page.get_by_role("button", name=name, exact=True).click()

    def home(self, point):
        return point[0] % self.puzzle.rows, point[1] % self.puzzle.cols

    def cell(self, point):
        row, col = self.home(point)
        return self.page.locator(f'[data-row="{row}"][data-col="{col}"]')

    def box(self, point):
        return self.page.evaluate(_BOX, self.home(point))

    def centre(self, point):
        """Where a cell is on the screen, or its copy beyond an edge."""
        box, (row, col) = self.box(point), self.home(point)
        return (
            box["x"] + box["width"] * (0.5 + point[1] - col),
            box["y"] + box["height"] * (0.5 + point[0] - row),
        )

    def click(self, *points):
        for point in points:
            self.page.mouse.click(*self.centre(self.home(point)))

    def tap(self, *points):
        for point in points:
            self.page.touchscreen.tap(*self.centre(self.home(point)))

    def drag(self, start, end):
        self.page.mouse.move(*self.centre(start))
        self.page.mouse.down()
        self.page.mouse.move(*self.centre(end), steps=2)
        self.page.mouse.up()

    def swipe(self, start, end):
        self.touch(self.centre(start), self.centre(end))

    def touch(self, *places):
        """Put a finger down at the first place on the screen, and lift it at the last."""
        session = self.page.context.new_cdp_session(self.page)
        kinds = ["touchStart", *["touchMove"] * (len(places) - 1), "touchEnd"]
        for kind, place in zip(kinds, [*places, None], strict=True):
            touches = [dict(zip("xy", place, strict=True))] if place else []
            session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": touches})
        session.detach()

    @property
    def score(self):
        return self.text("count"), self.text("accuracy")

    def in_view(self, selector):
        """Whether all of an element is on the screen."""
        box, screen = self.page.locator(selector).first.bounding_box(), self.page.viewport_size
        sides = (("x", "width"), ("y", "height"))
        return all(-1 <= box[at] <= screen[side] - box[side] + 1 for at, side in sides)

    def type(self, *points):
        """Walk to each cell with the arrow keys, and press Enter there."""
        cursor = self.page.locator('[role="gridcell"][tabindex="0"]')
        here = tuple(int(cursor.get_attribute(f"data-{name}")) for name in ("row", "col"))
        for (row, col), (to_row, to_col) in pairwise([here, *map(self.home, points)]):
            keys = ["ArrowDown"] * (to_row - row) + ["ArrowUp"] * (row - to_row)
            keys += ["ArrowRight"] * (to_col - col) + ["ArrowLeft"] * (col - to_col)
            for key in (*keys, "Enter"):
                self.page.keyboard.press(key)

    def enter(self, word, device="mouse", turn=0):
        """Select a word. Each `turn` starts from the other end; every two change the gesture."""
        points = points_of(word)[:: -1 if turn % 2 else 1]
        first, second, last = map(self.home, (points[0], points[1], points[-1]))
        pick = {"mouse": self.click, "touch": self.tap, "keyboard": self.type}[device]
        if turn % 4 < 2 and device != "keyboard":
            (self.drag if device == "mouse" else self.swipe)(first, last)
        elif self.puzzle.rules.any_angle and turn % 4 != 1:
            pick(first, second, last)
        else:
            pick(first, last)


def book_html(puzzles, **settings):
    entries = [
        BookPuzzle(number=n, puzzle=puzzle, section=f"Part {(n + 1) // 2}", difficulty="easy")
        for n, puzzle in enumerate(puzzles, 1)
    ]
    return player_html(entries, spec_from(LookSpec, settings), "A book")


def solve(visitor, device="mouse"):
    for turn, word in enumerate(visitor.puzzle.words):
        if not word.secret:
            visitor.enter(word, device, turn)
    expect(visitor.page.get_by_role("dialog")).to_be_visible()
