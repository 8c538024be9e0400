"""A fractal puzzle's answers as text."""

from onceword.core.captions import digits, step_in_words
from onceword.fractal.puzzle import FractalSolution, FractalWord
from onceword.render.columns import padded, width


def answers_text(solution: FractalSolution) -> str:
    column = max(width(word.letters) for word in solution.words) + 2
    level = solution.fractal.level
    lines = [
        padded(word.letters if index == 0 else "", column) + line
        for word in solution.words
        for index, line in enumerate(_answer(word, level))
    ]
    return "\n".join([*lines, "", f"Left over on level {level}: {solution.leftover}"]) + "\n"


def _answer(word: FractalWord, top: int) -> list[str]:
    if word.row is None or word.col is None or word.step is None:
        return ["never appears, on any level"]
    place = f"row {digits(word.row + 1)}, column {digits(word.col + 1)}, {step_in_words(word.step)}"
    again = f" (one of {digits(word.count)} copies on that level)" * (word.count > 1)
    cells = " ".join(f"({row + 1}, {col + 1})" for row, col in word.ancestors)
    return [f"level {word.level}, {place}{again}", f"  from level {top} (row, column): {cells}"]
