"""What a solver is given besides the list: the instruction, the word bank and first letters."""

from onceword.core.puzzle import PlacedWord, Puzzle
from onceword.render.disguises import shuffled
from onceword.render.view import View, in_order, labelled, sayer
from onceword.spec.look import TaskSpec

_TASKS = {
    "words": "task_words",
    "clues": "task_clues",
    "scrambled": "task_scrambled",
    "no-vowels": "task_no_vowels",
    "lengths": "task_unlisted",
    "none": "task_unlisted",
}


def task_keys(puzzle: Puzzle, view: TaskSpec) -> list[str]:
    """The phrases that say what to do, and then what help there is."""
    task = "task_passage" if puzzle.passage and view.list == "words" else _TASKS[view.list]
    helps = {"task_bank": view.word_bank and view.list != "words", "task_first": view.first_letters}
    return [task, *(key for key, is_given in helps.items() if is_given)]


def sheet_instruction(puzzle: Puzzle, view: View) -> str:
    """The user's own; or else a worksheet's."""
    if view.instruction is not None or not view.paper:
        return (view.instruction or "").strip()
    return " ".join(filter(None, map(sayer(puzzle, view), task_keys(puzzle, view))))


def banked(puzzle: Puzzle, view: View) -> list[PlacedWord]:
    """The word bank, in an order that is not the list's."""
    if not view.word_bank or view.list == "words":
        return []
    words = {word.letters: word for word in in_order(puzzle)}
    listed = [word.letters for _, word in labelled(puzzle, view)]
    return [words[each] for each in shuffled(listed, "bank", [listed, list(words)])]


def first_cells(puzzle: Puzzle, view: View) -> list[tuple[int, int]]:
    """Those to shade, in reading order, which tells nothing of whose they are."""
    return sorted({(w.row, w.col) for w in in_order(puzzle)}) if view.first_letters else []
