"""The rules of a puzzle, said in words beside a picture of its steps."""

from collections.abc import Iterator
from itertools import product
from math import gcd, hypot

from onceword.core.letters import is_mark
from onceword.core.puzzle import Puzzle
from onceword.core.rules import COMPASS, Rules
from onceword.render.blocks import Block, row, stack
from onceword.render.drawing import (
    BLACK,
    GREY,
    LIGHT_GREY,
    Box,
    Circle,
    Group,
    Mark,
    Rect,
    arrow,
)
from onceword.render.lettering import Lettering
from onceword.render.task import task_keys
from onceword.render.view import View, in_order, rules_for_a_shape, rules_for_one_reading, sayer

_MOST_DRAWN = 4  # Rows and columns of steps, each way from the centre.
_DOT_CELL = 7.0
_ROSE = 28.0


def legend(puzzle: Puzzle, view: View, size: float, width: float) -> Block:
    """Empty for a puzzle that needs no explaining, as most classic ones with a list do not."""
    rules, say, turned = puzzle.rules, sayer(puzzle, view), view.language.right_to_left
    sentences, side = [], 0.0
    if rules.any_angle:
        side = (2 * _reach(rules) + 1) * _DOT_CELL
        sentences.append(say("rule_any"))
        if rules.max_step:
            sentences.append(say("rule_max_step", count=rules.max_step))
        all_drawn = _reach(rules) == rules.max_step
        sentences.append(say("rule_steps" if all_drawn else "rule_short_steps"))
    elif rules.wrap or rules.directions != "all" or view.every_rule or view.level:
        side = _ROSE
        sentences.append(say("rule_compass"))
    if rules.wrap:
        sentences += [say("rule_wrap"), *rules_for_a_shape(puzzle, view)]
        sentences += [say("rule_tiled")] * view.tiled
    sentences += rules_for_one_reading(puzzle, view)
    if view.every_rule:
        sentences += _rules_of_the_list(puzzle, view)
    if view.list == "none":
        sentences.append(say("rule_count", count=len(in_order(puzzle))))
    small = Lettering(
        view.typeface, size, False, "right" if turned else "left", view.design.colours.quiet, 1.3
    )
    lines = small.wrap(" ".join(sentences), min(width - side - size, 42 * size))
    if not lines:
        return Block(0)
    text = stack(*map(small.line, lines)).playing("legend")
    height = max(side, text.height)
    columns = [(max(map(small.width, lines)), stack(Block((height - text.height) / 2), text))]
    if side:
        picture = _dots if rules.any_angle else _rose
        columns[:0] = (
            (side, Block(height, lambda box: picture(rules, *box.centre))),
            (size, Block(0)),
        )
    return row(columns, turned=turned)


def _rules_of_the_list(puzzle: Puzzle, view: View) -> Iterator[str]:
    """Those that a book otherwise explains once, under "How to play"."""
    say, (task, *helps) = sayer(puzzle, view), task_keys(puzzle, view)
    if task not in ("task_words", "task_unlisted"):
        yield say("rule_clues" if task == "task_clues" else task)
    yield from map(say, helps)
    if any(_is_parting(character) for word in puzzle.words for character in word.text):
        yield say("rule_letters")
    # A message's instruction already counts them.
    if (secrets := sum(word.secret for word in puzzle.words)) and not puzzle.message:
        yield say("rule_secret", count=secrets)


def _is_parting(character: str) -> bool:
    return not (character.isalnum() or is_mark(character))


def _reach(rules: Rules) -> int:
    return min(rules.max_step or 3, _MOST_DRAWN)


def _rose(rules: Rules, x: float, y: float) -> Iterator[Mark]:
    yield Circle(x, y, 1.3, BLACK, None)
    for down, across in map(COMPASS.__getitem__, rules.compass):
        u, v = (part / hypot(down, across) * (_ROSE / 2 - 1) for part in (across, down))
        yield Group("arrow", arrow((x + 0.3 * u, y + 0.3 * v), (x + u, y + v), 3))


def _dots(rules: Rules, x: float, y: float) -> Iterator[Mark]:
    """A letter's cell, and a dot in each cell where the next letter may stand."""
    reach = _reach(rules)
    for down, across in product(range(-reach, reach + 1), repeat=2):
        u, v = x + across * _DOT_CELL, y + down * _DOT_CELL
        cell = Box(u - _DOT_CELL / 2, v - _DOT_CELL / 2, _DOT_CELL, _DOT_CELL).inset(0.4)
        yield Rect(cell, 1, LIGHT_GREY if down or across else GREY, None)
        if gcd(down, across) == 1:
            yield Circle(u, v, 1.5, BLACK, None)
