"""The parts that marks play on a page. A drawing names them, and a PDF keeps them as tags."""

from typing import Literal

PanelRole = Literal["puzzle", "hints", "solution"]

Role = Literal[
    "page",  # All that Onceword drew. Whatever has no other role is furniture.
    PanelRole,
    "title",
    "frame",  # Centred on a grid's cells, and clear of them by less than half of one.
    "letters",
    "shading",  # A line along each stretch of a word, or a spot on each of its letters.
    "column-numbers",
    "row-numbers",
    "item",  # One entry of a list, of the hints or of a key, in however many lines.
    "disguise",  # An entry that is scrambled, or has no vowels.
    "bank",  # One word of the word bank.
    "passage",  # One of its lines as it was typed. Each hidden word in it is an item.
    "reference",
    "first-letters",  # A spot under the first letter of each listed word.
    "level",
    "legend",
    "arrow",  # A direction in the legend. Its shaft comes first, drawn from the tail.
    "blanks",  # A line for each letter of a hidden message.
    "message",  # Its answer, in a solution.
    "fact",  # A "Did you know?" box.
    "ground",  # A flat colour, which may run into the margins.
    "trace",  # One word's small grid with its caption. It is no puzzle's grid.
]

TAG_PREFIX = "Onceword_"
