"""Rules, steps and places in words. Text for people counts from 1."""

from decimal import Decimal

from onceword.core.puzzle import Occurrence
from onceword.core.rules import COMPASS_NAMES, Rules, Step


def rules_in_words(rules: Rules) -> str:
    if rules.directions == "all":
        text = "words run in all 8 directions"
    elif rules.directions == "any":
        text = "words run at any angle"
    else:
        text = f"words run {', '.join(rules.directions)}"
    if rules.max_step is not None:
        text += f", in steps of up to {rules.max_step}"
    return f"{text}, and wrap round the edges" if rules.wrap else text


def step_in_words(step: Step) -> str:
    if step in COMPASS_NAMES:
        return COMPASS_NAMES[step]
    down, across = step
    return (
        f"{abs(down)} {'down' if down > 0 else 'up'}"
        f" {abs(across)} {'right' if across > 0 else 'left'}"
    )


def cell_in_words(row: int, col: int) -> str:
    return f"row {row + 1}, column {col + 1}"


def place_in_words(place: Occurrence) -> str:
    return f"{cell_in_words(place.row, place.col)}, {step_in_words(place.step)}"


def counted(count: int, one: str, many: str = "") -> str:
    """The count with its noun, as in "1 word" or "1,920 words"."""
    return f"{count:,} {one if count == 1 else many or one + 's'}"


def digits(number: int) -> str:
    """The number in full. Python refuses to print an int of many digits, but not a Decimal."""
    return f"{Decimal(number):f}"
