"""Where the words start and which way they run, as a key or the hints say it."""

from typing import NamedTuple

from onceword.catalog.wording import DIRECTIONS, Wording
from onceword.core.puzzle import PlacedWord, Puzzle
from onceword.core.rules import Step
from onceword.render.view import NUMBERED, View, in_order, labelled, one_line, posed


class Lines(NamedTuple):
    """A list, and the same list at its widest, wherever its words may come to stand."""

    shown: list[str]
    widest: list[str]


def key_names(puzzle: Puzzle, view: View, *, paired: bool = False) -> list[tuple[str, PlacedWord]]:
    """Each word as the key calls it. It has the number of its question, or of its small grid.

    If `paired`, its question follows it.
    """
    asked = {word: text for text, word in posed(puzzle, view)} if view.list in NUMBERED else {}
    others = [word for word in in_order(puzzle, secret=True) if word not in asked]
    names = []
    for number, word in enumerate([*asked, *others], 1):
        name = view.wording.say("secret", word=word.text) if word.secret else one_line(word.text)
        if paired and word in asked and (word.clue or view.list != "clues"):
            name += f" – {asked[word]}"
        names.append(
            (f"{number}. {name}" if word in asked or puzzle.rules.any_angle else name, word)
        )
    return names


def key_lines(puzzle: Puzzle, view: View, *, full: bool = False, paired: bool = False) -> Lines:
    """What a solved grid does not show by itself; if `full`, every word's start and step."""
    pairs = key_names(puzzle, view, paired=paired)
    if full or not puzzle.rules.classic:
        return _with_places(pairs, puzzle, view, "start_and_step")
    names = [name for name, word in pairs if word.secret or view.list != "words" or puzzle.passage]
    return Lines(names, names)


def hint_lines(puzzle: Puzzle, view: View) -> Lines:
    kind = "step" if view.hints == "steps" else "start"
    return _with_places(labelled(puzzle, view), puzzle, view, kind)


def _with_places(
    pairs: list[tuple[str, PlacedWord]], puzzle: Puzzle, view: View, kind: str
) -> Lines:
    wording = view.wording

    def place(row: object, column: object, step: str) -> str:
        if kind == "step":
            return step
        return wording.say(kind, row=row, column=column, step=step)

    widest = place(_zeros(puzzle.rows), _zeros(puzzle.cols), widest_step(puzzle, view))
    return Lines(
        [
            f"{name}: {place(w.row + 1, w.col + 1, step_phrase(w.step, wording))}"
            for name, w in pairs
        ],
        [f"{name}: {widest}" for name, _ in pairs],
    )


def widest_step(puzzle: Puzzle, view: View) -> str:
    """A phrase as wide as that of any step which the rules allow."""
    rules, side = puzzle.rules, max(puzzle.rows, puzzle.cols)
    steps = [step_phrase(step, view.wording) for step in DIRECTIONS]
    if rules.any_angle:
        count = _zeros(rules.max_step or side)
        steps += [_counted(step, view.wording, count) for step in DIRECTIONS]
    return max(steps, key=lambda step: view.typeface.width(step, 1))


def _zeros(number: int) -> str:
    """As many of the widest digit as the number has digits."""
    return "0" * len(str(number))


def step_phrase(step: Step, wording: Wording) -> str:
    """Such as "down-right", or "2 down, 1 right"."""
    named = wording.say(DIRECTIONS[step]) if step in DIRECTIONS else ""
    return named or _counted(step, wording)


def _counted(step: Step, wording: Wording, count: str = "") -> str:
    down, across = step
    rows = wording.say("step_down" if down > 0 else "step_up", count=count or abs(down))
    columns = wording.say("step_right" if across > 0 else "step_left", count=count or abs(across))
    if down and across:
        return wording.say("step_both", rows=rows, columns=columns)
    return rows if down else columns
