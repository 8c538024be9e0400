"""The instructions, for the rules that a book really uses."""

from collections.abc import Sequence
from dataclasses import replace
from math import hypot

from onceword.books.pages.edition import Edition, Frame
from onceword.books.pages.leaves import Leaf
from onceword.books.pages.misfits import in_runs
from onceword.books.pages.typeset import (
    Block,
    Style,
    flowed,
    heading,
    height_of,
    lines,
    stacked,
)
from onceword.core.book import BookPuzzle
from onceword.core.rules import COMPASS, Rules, Step
from onceword.render.drawing import GREY, Box, Capsule, Circle, Line, Mark

_SIDE = 5
_WAYS = ("E", "W", "S", "N", "SE", "NE", "SW", "NW")
_TASKS = {"clues": "play_clues", "lengths": "play_unlisted", "none": "play_unlisted"}
_ANGLES = [(1, 2), (2, 1), (-1, 2), (-2, 1), (1, -2), (2, -1), (-1, -2), (-2, -1)]


def rule_sentences(edition: Edition, rules: Rules) -> list[str]:
    key = (
        "play_any" if rules.any_angle else "play_all" if rules.directions == "all" else "play_some"
    )
    ways = ", ".join(edition.say(f"play_{way.lower()}") for way in _WAYS if way in rules.compass)
    sentences = [edition.say(key, directions=ways)]
    if rules.max_step is not None:
        sentences.append(edition.say("play_max_step", steps=rules.max_step))
    return [*sentences, edition.say("play_wrap")] if rules.wrap else sentences


def how_to_play(
    frame: Frame, first: int, puzzles: Sequence[BookPuzzle], solutions_page: int
) -> list[Leaf]:
    edition, box = frame.edition, frame.box(first)
    body = Style(edition.body_size)
    gap = Block(body.size)
    keys = [_TASKS.get(edition.view.list, "play_find"), "play_letters"]
    if any(word.secret for entry in puzzles for word in entry.puzzle.words):
        keys.append("play_secret")
    if any(entry.puzzle.message for entry in puzzles):
        keys.append("play_message")
    blocks = heading(edition, edition.say("play_title"), box)
    blocks += [*lines(edition, " ".join(map(edition.say, keys)), box.width, body), gap, gap]
    numbers: dict[Rules, list[int]] = {}
    for entry in puzzles:
        numbers.setdefault(entry.puzzle.rules, []).append(entry.number)
    for rules, used_by in numbers.items():
        label = _label(edition, used_by) if len(numbers) > 1 else ""
        blocks += [_explained(edition, rules, label, box.width), gap, gap]
    ending = lines(edition, edition.say("play_solutions", page=solutions_page), box.width, body)
    tips = _tips(edition, box.width)
    if height_of([*blocks, *tips, *ending]) <= box.height:
        blocks += tips
    return flowed([*blocks, *ending], frame, first, "how to play")


def _tips(edition: Edition, width: float) -> list[Block]:
    body = Style(edition.body_size)
    text = edition.say("play_tips")
    blocks = lines(edition, edition.say("play_tips_title"), width, Style(1.25 * body.size, True))
    for tip in text.splitlines():
        blocks += [Block(body.size / 2), *lines(edition, tip, width, body)]
    return [*blocks, Block(2 * body.size)] if text else []


def _label(edition: Edition, numbers: Sequence[int]) -> str:
    """Such as "Puzzles 1–20, 41–60"."""
    if len(numbers) == 1:
        return edition.say("book_puzzle", number=numbers[0])
    return edition.say("book_puzzle_range", numbers=in_runs(numbers))


def _explained(edition: Edition, rules: Rules, label: str, width: float) -> Block:
    """The rules in words, beside a picture of them."""
    body, side = Style(edition.body_size), width / 4
    indent = side + 1.5 * body.size
    text = lines(edition, label, width - indent, replace(body, bold=True))
    text += lines(edition, " ".join(rule_sentences(edition, rules)), width - indent, body)

    def draw(box: Box) -> list[Mark]:
        beside = Box(box.x + indent, box.y, width - indent, box.height)
        picture = _diagram(rules, box.x + side / 2, box.y + box.height / 2, side / _SIDE)
        return picture + stacked(text, beside, "how to play", at=0.5)

    return Block(max(side, height_of(text)), draw)


def _diagram(rules: Rules, x: float, y: float, pitch: float) -> list[Mark]:
    """A field of dots round (x, y): a word over the edge, or an arrow for each direction."""

    def point(row: float, col: float) -> tuple[float, float]:
        return x + col * pitch, y + row * pitch

    reach = range(-2, 3)
    marks: list[Mark] = [
        Circle(*point(row, col), pitch / 12, fill=GREY, stroke=None)
        for row in reach
        for col in reach
    ]
    steps: list[Step] = [COMPASS[name] for name in rules.compass]
    if rules.wrap and not rules.any_angle:
        down, across = (0, 1) if (0, 1) in steps else steps[0]
        for start, end in ((1, 2), (-2, -1)):
            ends = (*point(start * down, start * across), *point(end * down, end * across))
            marks.append(Capsule(*ends, 0.4 * pitch, weight=1))
            marks += _arrow(*ends, pitch / 4)
        return marks
    tips = [(2 * down, 2 * across) for down, across in steps]
    if rules.any_angle and rules.max_step != 1:
        tips = [*steps, *_ANGLES]
    for row, col in tips:
        marks += _arrow(*point(0, 0), *point(row, col), pitch / 3)
    return marks


def _arrow(x1: float, y1: float, x2: float, y2: float, barb: float) -> list[Mark]:
    length = hypot(x2 - x1, y2 - y1)
    dx, dy = barb * (x2 - x1) / length, barb * (y2 - y1) / length
    tails = [(x1, y1), *((x2 - dx + s * dy, y2 - dy - s * dx) for s in (0.6, -0.6))]
    return [Line(*tail, x2, y2, weight=1.1) for tail in tails]
