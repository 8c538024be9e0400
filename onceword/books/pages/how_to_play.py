"""The instructions, for the rules that a book really uses."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import product

from onceword.books.pages.edition import Edition
from onceword.books.pages.grid_pages import in_runs
from onceword.books.pages.leaves import Draft, Leaf
from onceword.books.pages.text_pages import flowed, page_heading
from onceword.core.rules import COMPASS, Rules, Step
from onceword.render.blocks import Block, height_of, row, stack
from onceword.render.book_puzzle import BookPuzzle
from onceword.render.drawing import GREY, Box, Capsule, Circle, Mark, Point, arrow
from onceword.render.task import task_keys
from onceword.render.view import is_of_numbers, is_shaped, sayer

_WAYS = ("E", "W", "S", "N", "SE", "NE", "SW", "NW")
_IN_A_BOOK = {
    "task_words": "play_find",
    "task_clues": "play_clues",
    "task_unlisted": "play_unlisted",
}
_ANGLES = [(1, 2), (2, 1), (-1, 2), (-2, 1), (1, -2), (2, -1), (-1, -2), (-2, -1)]


def _sayer(edition: Edition, puzzles: Sequence[BookPuzzle]) -> Callable[..., str]:
    """It speaks of numbers and digits if all of these puzzles have those."""
    if puzzles and all(is_of_numbers(entry.puzzle) for entry in puzzles):
        return sayer(puzzles[0].puzzle, edition.view)
    return edition.say


def rule_sentences(
    edition: Edition, rules: Rules, *, puzzles: Sequence[BookPuzzle] = ()
) -> list[str]:
    say = _sayer(edition, puzzles)
    key = (
        "play_any" if rules.any_angle else "play_all" if rules.directions == "all" else "play_some"
    )
    ways = ", ".join(edition.say(f"play_{way.lower()}") for way in _WAYS if way in rules.compass)
    sentences = [say(key, directions=ways)]
    if rules.max_step is not None:
        sentences.append(edition.say("play_max_step", steps=rules.max_step))
    return [*sentences, say("play_wrap")] if rules.wrap else sentences


def how_to_play(draft: Draft) -> Iterator[Leaf]:
    edition, box, puzzles, body = draft.edition, draft.room, draft.puzzles, draft.edition.body
    gap = Block(body.size)
    say, keys = _sayer(edition, puzzles), ["play_letters"]
    if any(word.secret for entry in puzzles for word in entry.puzzle.words):
        keys.append("play_secret")
    if any(entry.puzzle.message for entry in puzzles):
        keys.append("play_message")
    title = edition.say("play_title")
    blocks = page_heading(draft, title)
    tasks = [*_tasks(edition, puzzles)]
    text = ("\n" if tasks[1:] else " ").join([*tasks, " ".join(map(say, keys))])
    blocks += [*body.lines(text, box.width), gap, gap]
    numbers: dict[Rules, list[int]] = {}
    for entry in puzzles:
        numbers.setdefault(entry.puzzle.rules, []).append(entry.number)
    for rules, used_by in numbers.items():
        label = _label(edition, used_by) if len(numbers) > 1 else ""
        members = [entry for entry in puzzles if entry.puzzle.rules == rules]
        sentences = rule_sentences(edition, rules, puzzles=members)
        if rules.wrap and any(is_shaped(entry.puzzle) for entry in members):
            sentences.append(_sayer(edition, members)("rule_wrap_shape"))
        blocks += [_explained(edition, rules, label, sentences, box.width), gap, gap]
    solutions = draft.page_of("solutions-title" if edition.has("dividers") else "solution")
    ending = body.lines(edition.say("play_solutions", page=solutions), box.width)
    tips = _tips(edition, say("play_tips"), box.width)
    if height_of([*blocks, *tips, *ending]) <= box.height:
        blocks += tips
    return flowed(draft, "how-to-play", [*blocks, *ending], "how to play", title)


def _tasks(edition: Edition, puzzles: Sequence[BookPuzzle]) -> Iterator[str]:
    """What to do, and what help there is. What holds for only some puzzles names them."""
    users: dict[str, list[int]] = {}
    for entry in puzzles:
        say = sayer(entry.puzzle, edition.view)
        for key in task_keys(entry.puzzle, edition.look_of(entry)):
            users.setdefault(say(_IN_A_BOOK.get(key, key)), []).append(entry.number)
    told: dict[tuple[int, ...], list[str]] = {}
    for sentence, numbers in users.items():
        told.setdefault(tuple(numbers), []).extend(filter(None, [sentence]))
    for some, sentences in told.items():
        text, label = " ".join(sentences), _label(edition, some)
        is_for_all = len(some) == len(puzzles) or not text
        yield text if is_for_all else edition.say("play_only", puzzles=label, sentence=text)


def _tips(edition: Edition, text: str, width: float) -> list[Block]:
    body = edition.body
    blocks = edition.lettering(1.25 * body.size, True).lines(edition.say("play_tips_title"), width)
    for tip in text.splitlines():
        blocks += [Block(body.size / 2), *body.lines(tip, width)]
    return [*blocks, Block(2 * body.size)] if text else []


def _label(edition: Edition, numbers: Sequence[int]) -> str:
    """Such as "Puzzles 1–20, 41–60"."""
    if len(numbers) == 1:
        return edition.say("book_puzzle", number=numbers[0])
    return edition.say("book_puzzle_range", numbers=in_runs(numbers))


def _explained(
    edition: Edition, rules: Rules, label: str, sentences: Sequence[str], width: float
) -> Block:
    """The rules in words, beside a picture of them."""
    body, side = edition.body, width / 4
    rest = width - side - 1.5 * body.size
    lines = replace(body, bold=True).lines(label, rest)
    lines += body.lines(" ".join(sentences), rest)
    picture = Block(max(side, height_of(lines)), partial(_diagram, rules))
    text = stack(Block((picture.height - height_of(lines)) / 2), *lines)
    return row([(side, picture), (1.5 * body.size, Block(0)), (rest, text)])


def _diagram(rules: Rules, box: Box) -> Iterator[Mark]:
    """A field of dots, with a word over the edge or an arrow for each direction."""
    (x, y), pitch = box.centre, box.width / 5
    bold_arrow = partial(arrow, weight=1.1, spread=-0.6)

    def point(down: int, across: int) -> Point:
        return x + across * pitch, y + down * pitch

    for cell in product(range(-2, 3), repeat=2):
        yield Circle(*point(*cell), pitch / 12, fill=GREY, stroke=None)
    steps: list[Step] = [COMPASS[name] for name in rules.compass]
    if rules.wrap and not rules.any_angle:
        down, across = (0, 1) if (0, 1) in steps else steps[0]
        for piece in (1, 2), (-2, -1):
            start, end = (point(n * down, n * across) for n in piece)
            yield Capsule(*start, *end, 0.4 * pitch, weight=1)
            yield from bold_arrow(start, end, pitch / 4)
        return
    tips = [(2 * down, 2 * across) for down, across in steps]
    if rules.any_angle and rules.max_step != 1:
        tips = [*steps, *_ANGLES]
    for tip in tips:
        yield from bold_arrow(box.centre, point(*tip), pitch / 3)
