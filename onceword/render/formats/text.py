"""A puzzle as plain text."""

from collections.abc import Container

from onceword.core.captions import place_in_words, rules_in_words, step_in_words
from onceword.core.geometry import Shape, board_for
from onceword.core.puzzle import Occurrence, PlacedWord, Puzzle
from onceword.render.columns import grid_lines, in_columns, padded, width
from onceword.render.view import View, in_order, labelled, length_of, listed_lines, one_line

_LEAST_WIDTH = 48
_HIDDEN = "·"


def puzzle_text(puzzle: Puzzle, view: View) -> str:
    """The title, grid, list and rules; then hints and the solution, if the view asks for them."""
    grid = _grid(puzzle, view)
    room = max(_LEAST_WIDTH, *map(width, grid))
    listed = in_columns(listed_lines(puzzle, view), room)
    blocks = [
        [one_line(puzzle.title)] if puzzle.title.strip() else [],
        grid,
        [] if view.list == "none" else [list_heading(view), *listed],
        particulars(puzzle),
    ]
    if view.hints:
        blocks.append(["Hints:", *_aligned(hint_rows(puzzle, view))])
    if view.solution:
        blocks.append(["Solution:", *_grid(puzzle, view, only=covered(puzzle))])
        blocks.append(["Key:", *_aligned(key_rows(puzzle))])
    return "\n\n".join("\n".join(block) for block in blocks if block) + "\n"


def list_heading(view: View) -> str:
    """The heading by which a reader of the file tells words from clues and lengths."""
    return f"{view.list.capitalize()}:"


def particulars(puzzle: Puzzle) -> list[str]:
    """The lines that state the rules, the language and the seed."""
    lines = [f"Rules: {rules_in_words(puzzle.rules)}."]
    if puzzle.language != "en" or puzzle.keep_accents:
        lines.append(f"Language: {puzzle.language}{', accents kept' * puzzle.keep_accents}")
    if puzzle.seed is not None:
        lines.append(f"Seed: {puzzle.seed}")
    return lines


def covered(puzzle: Puzzle) -> set[tuple[int, int]]:
    """The row and column of every cell that a word stands on."""
    board = board_for(Shape.of(puzzle.grid), puzzle.rules)
    return {
        point
        for word in puzzle.words
        for point in board.points(word.row, word.col, word.step, length_of(word))
    }


def key_rows(puzzle: Puzzle) -> list[tuple[str, str]]:
    """Each word with its start and step."""
    return [
        (
            one_line(word.text),
            place_in_words(Occurrence(word.row, word.col, word.step)) + " (secret)" * word.secret,
        )
        for word in in_order(puzzle, secret=True)
    ]


def hint_rows(puzzle: Puzzle, view: View) -> list[tuple[str, str]]:
    """What the list says of each word, with its start or its step."""

    def hint(word: PlacedWord) -> str:
        if view.hints == "steps":
            return step_in_words(word.step)
        return view.wording.say("start", row=word.row + 1, column=word.col + 1)

    return [(label, hint(word)) for label, word in labelled(puzzle, view)]


def _grid(puzzle: Puzzle, view: View, only: Container[tuple[int, int]] | None = None) -> list[str]:
    def shown(cell: str | None, point: tuple[int, int]) -> str:
        if cell is None:
            return " "
        return view.letter(cell) if only is None or point in only else _HIDDEN

    return grid_lines(
        [[shown(cell, (r, c)) for c, cell in enumerate(row)] for r, row in enumerate(puzzle.grid)]
    )


def _aligned(rows: list[tuple[str, str]]) -> list[str]:
    column = max((width(label) for label, _ in rows), default=0)
    return [f"{padded(label, column)}   {text}" for label, text in rows]
